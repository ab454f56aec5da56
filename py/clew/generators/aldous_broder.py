"""The Aldous-Broder algorithm: a random walk that carves into each cell the first time it gets there."""

from ..model.trace import REACHED
from ..progress import report
from .parts.carving import Carving
from .parts.directions import fair_roll
from .parts.randomness import WALK, Dice, random_cell
from .parts.site import Site
from .parts.stepping import Log, replayable, ways_by_roll


def carve(site: Site, seed: int, log: Log | None = None) -> Carving:
    ways = ways_by_roll(site)
    dice = Dice(seed, WALK, fair_roll(site.grid))
    exits = bytearray(site.grid.size)
    here = random_cell(site.inside, seed)
    if log:
        log.stand(here, REACHED)

    for unvisited in range(site.count - 1, 0, -1):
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
            report("Carving", 1 - unvisited.bit_length() / site.count.bit_length())
    return replayable(exits, dice.spent + site.count, lambda log: carve(site, seed, log))
