"""The recursive backtracker: a depth-first search that tries the neighbours in random order."""

from ..model.trace import FRONTIER, RETREATED
from .parts.carving import Carving
from .parts.randomness import random_cell
from .parts.site import Site
from .parts.stepping import Log, paced, replayable, shuffled_ways


def carve(site: Site, seed: int, log: Log | None = None) -> Carving:
    """Carve on into any unvisited neighbour; where there is none, back up one cell."""
    ways = shuffled_ways(site, seed)
    exits = bytearray(site.grid.size)
    stack = [random_cell(site.inside, seed)]
    if log:
        log.stand(stack[0], FRONTIER)

    # Every cell is pushed once and popped once.
    for _ in paced(2 * site.count - 1):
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
    return replayable(exits, 3 * site.count, lambda log: carve(site, seed, log))
