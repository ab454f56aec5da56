"""Growing tree: keep a list of active cells, and carve on from the newest or from a random one."""

from ..model.trace import FRONTIER, RETREATED
from .parts.carving import Carving
from .parts.randomness import COIN, DICE_SIDES, PICK, Dice, random_cell
from .parts.site import Site
from .parts.stepping import Log, paced, replayable, shuffled_ways


def carve(site: Site, seed: int, mix: float, log: Log | None = None) -> Carving:
    """`mix` is the share of picks that take the newest cell; at 1 this is the backtracker.

    A cell with no unvisited neighbour leaves a gap in the list, since closing it at once is slow.
    """
    ways = shuffled_ways(site, seed)
    coins, picks = Dice(seed, COIN).rolls, Dice(seed, PICK).rolls
    newest = int(mix * DICE_SIDES)
    exits = bytearray(site.grid.size)
    start = random_cell(site.inside, seed)
    active: list[int | None] = [start]
    gaps = 0
    if log:
        log.stand(start, FRONTIER)

    # Every cell is added once and dropped once.
    for _, coin in zip(paced(2 * site.count - 1), coins, strict=False):
        if coin < newest:
            index = -1
            while (here := active[-1]) is None:
                active.pop()
                gaps -= 1
        else:
            while (here := active[index := next(picks) % len(active)]) is None:
                pass

        for step, door, back in ways[here]:
            if not exits[there := here + step]:
                exits[here] |= door
                exits[there] = back
                active.append(there)
                if log:
                    log.carve(here, (step, door, back), FRONTIER)
                break
        else:
            active[index] = None
            gaps += 1
            if 3 * gaps > len(active):
                active, gaps = [cell for cell in active if cell is not None], 0
            if log:
                log.stand(here, RETREATED)
    return replayable(exits, 3 * site.count, lambda log: carve(site, seed, mix, log))
