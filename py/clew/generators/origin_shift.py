"""Origin shift: every cell points towards the origin, and the origin wanders."""

import numpy as np

from ..model.trace import FRONTIER, REACHED, UNSEEN
from ..progress import report
from .parts.carving import Carving
from .parts.directions import fair_roll
from .parts.randomness import WALK, Dice
from .parts.site import Site
from .parts.spanning import lightest_tree
from .parts.stepping import Log, Way, plain_ways, replayable, ways_by_roll
from .parts.trees import parents_towards

_NO_ARROW = 0, 0, 0


def carve(site: Site, seed: int, log: Log | None = None) -> Carving:
    """Point the origin at a random neighbour, which loses its own arrow and becomes the origin.

    The arrows are the maze's passages. Once every cell has been the origin, none of the first is left.
    """
    ways, dice = ways_by_roll(site), Dice(seed, WALK, fair_roll(site.grid))
    origin = int(site.inside.argmax())
    arrows = _first_arrows(site, origin)
    visited = bytearray(site.grid.size)
    visited[origin] = True
    if log:
        log.stand(origin, FRONTIER)

    for unvisited in range(site.count - 1, 0, -1):
        for roll in dice.rolls:
            arrows[origin] = way = ways[origin][roll]
            if log:
                _show_shift(log, origin, way, arrows[origin + way[0]], visited)
            if not visited[origin := origin + way[0]]:
                break
        visited[origin] = True
        # Each halving of the unvisited cells takes about as long as the one before.
        if unvisited.bit_count() == 1:
            report("Carving", 1 - unvisited.bit_length() / site.count.bit_length())

    arrows[origin] = _NO_ARROW
    exits = bytearray(site.grid.size)
    for cell, (step, door, back) in enumerate(arrows):
        exits[cell] |= door
        exits[cell + step] |= back
    return replayable(exits, 3 * dice.spent + site.count, lambda log: carve(site, seed, log))


def _first_arrows(site: Site, origin: int) -> list[Way]:
    """A plain maze to begin with: the walls are opened in reading order, which makes a comb."""
    comb = lightest_tree(site.grid, site.links, lambda nodes, _: nodes)
    steps = (parents_towards(site.grid, comb, origin) - np.arange(site.grid.size)).tolist()
    return [
        next((way for way in ways if way[0] == step), _NO_ARROW)
        for ways, step in zip(plain_ways(site), steps, strict=True)
    ]


def _show_shift(log: Log, origin: int, way: Way, lost: Way, visited: bytearray) -> None:
    """Open `way`, and close the passage of the arrow that the new origin loses; they may be the same."""
    step, door, back = way
    lost_step, lost_door, lost_back = lost
    there = origin + step
    if lost_step == -step:
        log.mark(origin, REACHED)
        log.stand(there, FRONTIER)
        return
    log.mark(origin, REACHED, door)
    log.mark(there + lost_step, REACHED if visited[there + lost_step] else UNSEEN, lost_back)
    log.stand(there, FRONTIER, back | lost_door)
