"""The recursive backtracker: a depth-first search that tries the neighbours in random order."""

import numpy as np

from ..arrays import Array
from ..grids import Grid
from ..model.trace import FRONTIER, RETREATED
from .parts.carving import Carving
from .parts.randomness import random_cell
from .parts.stepping import Log, paced, replayable, shuffled_ways


def carve(grid: Grid, inside: Array, seed: int, log: Log | None = None) -> Carving:
    """Carve on into any unvisited neighbour; where there is none, back up one cell."""
    cells = int(np.count_nonzero(inside))
    ways = shuffled_ways(grid, inside, seed)
    exits = bytearray(grid.size)
    stack = [random_cell(inside, seed)]
    if log:
        log.stand(stack[0], FRONTIER)

    # Every cell is pushed once and popped once.
    for _ in paced(2 * cells - 1):
        here = stack[-1]
        for step, door, back in ways[here]:
            if not exits[there := here + step]:
                exits[here] |= door
                exits[there] = back
                stack.append(there)
                if log:
                    log.carve(here, (step, door, back), FRONTIER)
                break
        else:
            stack.pop()
            if log:
                log.stand(here, RETREATED)
    return replayable(exits, 3 * cells, lambda log: carve(grid, inside, seed, log))
