"""A route as a line, which goes through each cell from one door to the next."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array
from .measures import Measures
from .segments import bands, merged, polyline


def route_lines(measures: Measures, route: Array, only: Array | None = None) -> Iterator[Array]:
    """The line, a stretch at a time; or its parts in the cells where `only` is true."""
    grid, layout = measures.maze.without_diagonals().grid, measures.layout
    for band in bands(len(route), 1):
        # The nodes on either side of the stretch say by which doors it begins and ends.
        nodes = route[max(band.start - 1, 0) : band.stop + 1]
        sides = grid.directions(nodes[:-1], nodes[1:])
        if (sides < 0).any():
            # A diagonal move has no door.
            yield merged(polyline(layout.centres(nodes)))
            continue
        backs = grid.backs[grid.kinds[nodes[:-1]], sides]
        # Stairs, like the two ends, are at a cell's middle.
        entries = np.minimum(np.concatenate([[layout.middle], backs]), layout.middle)
        exits = np.minimum(np.concatenate([sides, [layout.middle]]), layout.middle)

        is_wanted = np.ones(len(nodes), bool) if only is None else only[nodes]
        is_wanted[0] &= band.start == 0
        is_wanted[-1] &= band.stop == len(route)
        if measures.window != (grid.rows, grid.columns):
            rows, columns = np.divmod(nodes, grid.columns)
            is_wanted &= (rows % grid.rows < measures.window[0]) & (columns < measures.window[1])
        ways = layout.ways(nodes[is_wanted], entries[is_wanted], exits[is_wanted], measures.is_round)
        yield merged(ways.segments)
