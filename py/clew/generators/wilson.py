"""Wilson's algorithm: random walks, with their loops erased, that each end on the maze and join it."""

import numpy as np

from ..arrays import Array
from ..grids import Grid
from ..model.trace import FRONTIER, REACHED, UNSEEN
from .parts.carving import FAIR_ROLL, Carving
from .parts.randomness import WALK, Dice, random_cell
from .parts.stepping import Log, paced, replayable, ways_by_roll

_SPARE_BIT = 128


def carve(grid: Grid, inside: Array, seed: int, log: Log | None = None) -> Carving:
    """Loops need no erasing: following the way by which the walk last left each cell skips them."""
    ways = ways_by_roll(grid, inside)
    dice = Dice(seed, WALK, FAIR_ROLL)
    exits, last_roll = bytearray(grid.size), bytearray(grid.size)
    root = random_cell(inside, seed)
    exits[root] = _SPARE_BIT  # It is in the maze before it has any exits.
    if log:
        log.stand(root, REACHED)

    for start in paced(grid.size):
        if exits[start] or not ways[start]:
            continue
        here = start
        shown: dict[int, None] = {}
        for roll in dice.rolls:
            if log:
                _show_step(log, shown, here)
            last_roll[here] = roll
            if exits[here := here + ways[here][roll][0]]:
                break

        end, here, back = here, start, 0
        while here != end:
            entered = back
            step, door, back = ways[here][last_roll[here]]
            exits[here] = entered | door
            if log:
                log.carve(here, (step, door, back))
            here += step
        exits[end] |= back

    exits[root] ^= _SPARE_BIT
    events = 2 * dice.spent + int(np.count_nonzero(inside))
    return replayable(exits, events, lambda log: carve(grid, inside, seed, log))


def _show_step(log: Log, walk: dict[int, None], here: int) -> None:
    """Extend the walk, an ordered set of cells, to `here`; if that closes a loop, erase it."""
    while here in walk:
        if (cell := walk.popitem()[0]) != here:
            log.mark(cell, UNSEEN)
    walk[here] = None
    log.stand(here, FRONTIER)
