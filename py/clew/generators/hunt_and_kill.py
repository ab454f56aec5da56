"""Hunt-and-kill: carve on at random until stuck, then hunt from the top for a place to begin again."""

import numpy as np

from ..arrays import Array
from ..grids import Grid
from ..model.trace import REACHED
from .parts.carving import Carving
from .parts.randomness import random_cell
from .parts.stepping import Log, paced, replayable, shuffled_ways


def carve(grid: Grid, inside: Array, seed: int, log: Log | None = None) -> Carving:
    """The hunt takes the first unvisited cell, in reading order, that has a visited neighbour.

    Such cells are flagged as the walk passes them, so the hunt need not scan the whole grid.
    """
    cells = int(np.count_nonzero(inside))
    ways = shuffled_ways(grid, inside, seed)
    exits, prey = bytearray(grid.size), bytearray(grid.size)
    here = hunt_from = random_cell(inside, seed)
    if log:
        log.stand(here, REACHED)

    for _ in paced(cells - 1):
        onward = None
        for way in ways[here]:
            if not exits[there := here + way[0]]:
                onward = onward or way
                prey[there] = True
                if there < hunt_from:
                    hunt_from = there
        if onward:
            step, door, back = onward
        else:
            found = hunt_from = prey.find(True, hunt_from)
            for step, door, back in ways[found]:
                if exits[here := found + step]:
                    step, door, back = -step, back, door
                    break
        if log:
            log.carve(here, (step, door, back))
        exits[here] |= door
        here += step
        exits[here] = back
        prey[here] = False
    return replayable(exits, 2 * cells, lambda log: carve(grid, inside, seed, log))
