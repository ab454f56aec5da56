"""The Aldous-Broder algorithm: a random walk that carves into each cell the first time it gets there."""

import numpy as np

from ..arrays import Array
from ..grids import Grid
from ..model.trace import REACHED
from ..progress import report
from .parts.carving import FAIR_ROLL, Carving
from .parts.randomness import WALK, Dice, random_cell
from .parts.stepping import Log, replayable, ways_by_roll


def carve(grid: Grid, inside: Array, seed: int, log: Log | None = None) -> Carving:
    cells = int(np.count_nonzero(inside))
    ways = ways_by_roll(grid, inside)
    dice = Dice(seed, WALK, FAIR_ROLL)
    exits = bytearray(grid.size)
    here = random_cell(inside, seed)
    if log:
        log.stand(here, REACHED)

    for unvisited in range(cells - 1, 0, -1):
        for roll in dice.rolls:
            step, door, back = ways[here][roll]
            if not exits[here := here + step]:
                break
            if log:
                log.stand(here, REACHED)
        exits[here - step] |= door
        exits[here] = back
        if log:
            log.carve(here - step, (step, door, back))
        # Each halving of the unvisited cells takes about as long as the one before.
        if unvisited.bit_count() == 1:
            report("Carving", 1 - unvisited.bit_length() / cells.bit_length())
    return replayable(exits, dice.spent + cells, lambda log: carve(grid, inside, seed, log))
