"""The binary tree and sidewinder on many rows at once. They need a flat grid of squares or hexagons."""

from collections.abc import Callable

import numpy as np

from ...arrays import Array
from ...grids import Grid
from ...model.trace import Trace, check_size
from ..binary_tree import up_or_right
from ..parts.carving import Carving, openings
from ..parts.directions import any_direction
from ..parts.randomness import COIN, HALF, ORDER, PICK, below, noise
from ..parts.row_bands import bands, of_band
from ..parts.rows import RIGHT, UPWARD
from ..parts.wall_arrays import open_walls


def binary_tree(grid: Grid, seed: int) -> Carving:
    """No cell's choice depends on another's."""
    options_by_sides = np.array([up_or_right(grid, sides) for sides in range(1 << grid.degree)], np.uint8)

    def walls(nodes: Array) -> tuple[Array, Array]:
        options = options_by_sides.take(of_band(grid.sides, nodes))
        directions = any_direction(grid, options, noise(seed, COIN, nodes))
        return nodes[options > 0], directions[options > 0]

    return _carved_in_bands(grid, walls)


def sidewinder(grid: Grid, seed: int) -> Carving:
    """In reading order, each cell opens one wall: to its right, or else above some cell of its run."""

    def walls(nodes: Array) -> tuple[Array, Array]:
        sides, top_row = of_band(grid.sides, nodes), nodes < grid.columns
        tails = noise(seed, COIN, nodes) < HALF
        ends = np.flatnonzero(tails & ~top_row | (sides & 1 << RIGHT == 0))
        lengths = np.diff(ends, prepend=-1)
        chosen = nodes[0] + ends
        chosen -= below(noise(seed, PICK, chosen), lengths)
        upward = any_direction(grid, grid.sides[chosen] & UPWARD[grid.name], noise(seed, ORDER, chosen))

        nodes, directions = nodes.copy(), np.full(len(nodes), RIGHT, np.uint8)
        nodes[ends], directions[ends] = chosen, upward
        if top_row[0]:
            # The top row is a single run, with nothing above it.
            return np.delete(nodes, ends[0]), np.delete(directions, ends[0])
        return nodes, directions

    return _carved_in_bands(grid, walls)


def _carved_in_bands(grid: Grid, walls: Callable[[Array], tuple[Array, Array]]) -> Carving:
    """The maze made by opening `walls(nodes)`, which gives nodes and directions, band after band."""
    exits = np.zeros(grid.size, np.uint8)
    for nodes in bands(grid):
        open_walls(grid, exits, *walls(nodes))

    def record() -> Trace:
        check_size(2 * grid.size)
        nodes, directions = map(np.concatenate, zip(*map(walls, bands(grid)), strict=True))
        return openings(grid, nodes, directions)

    return Carving(exits, record)
