"""Prim's algorithm, in the version that picks among frontier cells rather than among weighted walls."""

import numpy as np

from ..arrays import Array
from ..grids import Grid
from ..model.trace import FRONTIER, REACHED
from .parts.carving import Carving
from .parts.randomness import PICK, Dice, random_cell
from .parts.stepping import Log, paced, replayable, shuffled_ways


def carve(grid: Grid, inside: Array, seed: int, log: Log | None = None) -> Carving:
    """Take any frontier cell, join it to any neighbour in the maze, and add its unseen neighbours."""
    cells = int(np.count_nonzero(inside))
    ways = shuffled_ways(grid, inside, seed)
    exits, marks = bytearray(grid.size), bytearray(grid.size)
    frontier = [random_cell(inside, seed)]

    for _, roll in zip(paced(cells), Dice(seed, PICK).rolls, strict=False):
        # The last cell fills the gap, as the frontier's order does not matter.
        here = frontier[index := roll % len(frontier)]
        frontier[index] = frontier[-1]
        frontier.pop()
        marks[here] = REACHED
        for step, door, back in ways[here]:
            if not (mark := marks[there := here + step]):
                marks[there] = FRONTIER
                frontier.append(there)
                if log:
                    log.mark(there, FRONTIER)
            elif mark == REACHED and not exits[here]:
                exits[here] = door
                exits[there] |= back
                if log:
                    log.mark(there, REACHED, back)
        if log:
            log.stand(here, REACHED, exits[here])
    return replayable(exits, 3 * cells, lambda log: carve(grid, inside, seed, log))
