"""Prim's algorithm, in the version that picks among frontier cells rather than among weighted walls."""

from ..model.trace import FRONTIER, REACHED
from .parts.carving import Carving
from .parts.randomness import PICK, Dice, random_cell
from .parts.site import Site
from .parts.stepping import Log, paced, replayable, shuffled_ways


def carve(site: Site, seed: int, log: Log | None = None) -> Carving:
    """Take any frontier cell, join it to any neighbour in the maze, and add its unseen neighbours."""
    ways = shuffled_ways(site, seed)
    exits, marks = bytearray(site.grid.size), bytearray(site.grid.size)
    frontier = [random_cell(site.inside, seed)]

    for _, roll in zip(paced(site.count), Dice(seed, PICK).rolls, strict=False):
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
    return replayable(exits, 3 * site.count, lambda log: carve(site, seed, log))
