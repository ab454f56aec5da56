"""Tools for the generators that go one cell at a time.

They keep the maze in a bytearray of exits, where a cell that is still 0 has not been visited.
They take a `log`, which is None until a trace is wanted; then the same run is made again.
"""

from array import array
from collections.abc import Callable, Iterator
from itertools import chain, permutations
from math import factorial

import numpy as np

from ...arrays import Array
from ...model.trace import REACHED, Trace, check_size
from ...progress import report
from .carving import Carving
from .directions import fair_roll
from .randomness import ORDER, below, noise
from .row_bands import bands, of_band
from .site import Site

Way = tuple[int, int, int]
"""A way out of a cell: the offset to the neighbour, the exit bit here, and the exit bit there."""
Ways = tuple[Way, ...]

ORDER_COUNTS = np.array([factorial(exits.bit_count()) for exits in range(256)], np.int32)
"""[exits] -> in how many orders they can be tried."""


def shuffled_ways(site: Site, seed: int) -> list[Ways]:
    """[node] -> its ways in random order. The first that passes a test is a fair pick of all that do.

    Required ways go first, so that a corridor that comes to a crossing or to stairs takes them.
    """
    orders, firsts = arrangements(site, all_orders)
    ways: list[Ways] = []
    for nodes in bands(site.grid, "Preparing"):
        picks = below(noise(seed, ORDER, nodes), ORDER_COUNTS[of_band(site.links, nodes)])
        ways += orders[firsts[of_band(site.codes, nodes)] + picks].tolist()
    if site.required is not None:
        required = site.required.tobytes()
        for node in np.flatnonzero(site.required).tolist():
            ways[node] = tuple(sorted(ways[node], key=lambda way: not way[1] & required[node]))
    return ways


def ways_by_roll(site: Site) -> list[Ways]:
    """[node][a roll of the grid's fair die] -> one of its ways, each as likely as the others."""
    sides = fair_roll(site.grid)
    repeated, firsts = arrangements(site, lambda ways: [ways * (sides // (len(ways) or 1))])
    return repeated[firsts[site.codes]].tolist()


def plain_ways(site: Site) -> list[Ways]:
    """[node] -> its ways, clockwise."""
    table, firsts = arrangements(site, lambda ways: [ways])
    return table[firsts[site.codes]].tolist()


def all_orders(ways: Ways) -> list[Ways]:
    return list(permutations(ways))


def arrangements(site: Site, arrange: Callable[[Ways], list[Ways]]) -> tuple[Array, Array]:
    """The arrangements of the ways of each code that the site has; and [code] -> where its own begin."""
    grid = site.grid
    present = np.zeros(len(grid.offsets) << grid.degree, bool)
    present[site.codes] = True
    offsets, backs = grid.offsets.tolist(), grid.backs.tolist()
    directions = grid.open_directions(range(grid.degree))

    found: list[Ways] = []
    firsts = np.zeros(len(present), np.intp)
    for code in np.flatnonzero(present).tolist():
        kind, exits = divmod(code, 1 << grid.degree)
        firsts[code] = len(found)
        found += arrange(tuple([(offsets[kind][d], 1 << d, 1 << backs[kind][d]) for d in directions[exits]]))
    return np.fromiter(found, object, len(found)), firsts


def paced(count: int, task: str = "Carving") -> Iterator[int]:
    """Like `range(count)`, but it reports its progress."""

    def stretch(first: int) -> range:
        report(task, first / count)
        return range(first, min(first + 2**13, count))

    return chain.from_iterable(map(stretch, range(0, count, 2**13)))


class Log:
    """Collects a trace, an event at a time."""

    _ENDS_STEP = 4

    def __init__(self) -> None:
        self._nodes, self._marks, self._flips = array("i"), bytearray(), bytearray()

    def mark(self, node: int, mark: int, flips: int = 0) -> None:
        """Mark a node as part of the step under way."""
        self._nodes.append(node)
        self._marks.append(mark)
        self._flips.append(flips)

    def stand(self, node: int, mark: int, flips: int = 0) -> None:
        """Mark a node, and end the step there."""
        self.mark(node, mark | self._ENDS_STEP, flips)

    def end_step(self) -> None:
        self._marks[-1] |= self._ENDS_STEP

    def carve(self, here: int, way: Way, mark: int = REACHED) -> None:
        """Open a way, mark both its cells, and end the step at the far one."""
        step, door, back = way
        self.mark(here, mark, door)
        self.stand(here + step, mark, back)

    def trace(self) -> Trace:
        check_size(len(self._nodes))
        marks = np.frombuffer(self._marks, np.uint8)
        steps = np.ones(len(marks), np.int32)
        steps[1:] = marks[:-1] >= self._ENDS_STEP
        np.cumsum(steps, out=steps)
        nodes, flips = np.frombuffer(self._nodes, np.int32), np.frombuffer(self._flips, np.uint8)
        return Trace(steps, nodes, marks & self._ENDS_STEP - 1, flips)


def replayable(exits: bytearray, events: int, run_again: Callable[[Log], object]) -> Carving:
    """The result of a run. Its trace would have about `events` events, so too long a one is never begun."""

    def record() -> Trace:
        check_size(events)
        run_again(log := Log())
        return log.trace()

    return Carving(np.frombuffer(exits, np.uint8), record)
