"""Wilson's algorithm: random walks, with their loops erased, that each end on the maze and join it."""

from ..model.trace import FRONTIER, REACHED, UNSEEN
from .parts.carving import Carving
from .parts.directions import fair_roll
from .parts.randomness import WALK, Dice, random_cell
from .parts.site import Site
from .parts.stepping import Log, paced, replayable, ways_by_roll


def carve(site: Site, seed: int, log: Log | None = None) -> Carving:
    """Loops need no erasing: following the way by which the walk last left each cell skips them."""
    ways = ways_by_roll(site)
    dice = Dice(seed, WALK, fair_roll(site.grid))
    exits, in_maze = bytearray(site.grid.size), bytearray(site.grid.size)
    last_roll = [0] * site.grid.size
    root = random_cell(site.inside, seed)
    in_maze[root] = True
    if log:
        log.stand(root, REACHED)

    for start in paced(site.grid.size):
        if in_maze[start] or not ways[start]:
            continue
        # Walk at random until the maze is met.
        here = start
        shown: dict[int, None] = {}
        for roll in dice.rolls:
            if log:
                _show_step(log, shown, here)
            last_roll[here] = roll
            if in_maze[here := here + ways[here][roll][0]]:
                break

        # Carve along the walk, without its loops.
        end, here, back = here, start, 0
        while here != end:
            entered = back
            step, door, back = ways[here][last_roll[here]]
            exits[here] = entered | door
            in_maze[here] = True
            if log:
                log.carve(here, (step, door, back))
            here += step
        exits[end] |= back

    events = 2 * dice.spent + site.count
    return replayable(exits, events, lambda log: carve(site, seed, log))


def _show_step(log: Log, walk: dict[int, None], here: int) -> None:
    """Extend the walk, an ordered set of cells, to `here`; if that closes a loop, erase it."""
    while here in walk:
        if (cell := walk.popitem()[0]) != here:
            log.mark(cell, UNSEEN)
    walk[here] = None
    log.stand(here, FRONTIER)
