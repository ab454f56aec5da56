"""Hunt-and-kill: carve on at random until stuck, then hunt from the top for a place to begin again."""

from ..model.trace import REACHED
from .parts.carving import Carving
from .parts.randomness import random_cell
from .parts.site import Site
from .parts.stepping import Log, paced, replayable, shuffled_ways


def carve(site: Site, seed: int, log: Log | None = None) -> Carving:
    """The hunt takes the first unvisited cell, in reading order, that has a visited neighbour.

    Such cells are flagged as the walk passes them, so the hunt need not scan the whole grid.
    """
    ways = shuffled_ways(site, seed)
    exits, beside_maze = bytearray(site.grid.size), bytearray(site.grid.size)
    here = hunt_from = random_cell(site.inside, seed)
    if log:
        log.stand(here, REACHED)

    for _ in paced(site.count - 1):
        # Walk on into an unvisited neighbour.
        onward = None
        for way in ways[here]:
            if not exits[there := here + way[0]]:
                onward = onward or way
                beside_maze[there] = True
                if there < hunt_from:
                    hunt_from = there
        if onward:
            step, door, back = onward
        else:
            # Stuck: hunt for an unvisited cell beside the maze, and join it on.
            found = hunt_from = beside_maze.find(True, hunt_from)
            for step, door, back in ways[found]:
                if exits[here := found + step]:
                    step, door, back = -step, back, door
                    break
        if log:
            log.carve(here, (step, door, back))
        exits[here] |= door
        here += step
        exits[here] = back
        beside_maze[here] = False
    return replayable(exits, 2 * site.count, lambda log: carve(site, seed, log))
