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
from ...grids import Grid
from ...model.trace import REACHED, Trace, check_size
from ...progress import report
from .carving import FAIR_ROLL, Carving, bands, of_band
from .randomness import ORDER, below, noise

Way = tuple[int, int, int]
"""A way out of a cell: the offset to the neighbour, the exit bit here, and the exit bit there."""
Ways = tuple[Way, ...]

_ORDER_COUNTS = np.array([factorial(exits.bit_count()) for exits in range(64)], np.int32)


def shuffled_ways(grid: Grid, inside: Array, seed: int) -> list[Ways]:
    """[node] -> its ways in random order. The first that passes a test is a fair pick of all that do."""
    return _ways(grid, inside, lambda ways: list(permutations(ways)), seed)


def ways_by_roll(grid: Grid, inside: Array) -> list[Ways]:
    """[node][a roll below FAIR_ROLL] -> one of its ways, each as likely as the others."""
    return _ways(grid, inside, lambda ways: [ways * (FAIR_ROLL // (len(ways) or 1))])


def _ways(
    grid: Grid, inside: Array, arrange: Callable[[Ways], list[Ways]], seed: int | None = None
) -> list[Ways]:
    """[node] -> an arrangement of its ways: any, given a seed, or else the first. Like cells share them."""
    links = grid.links(inside)
    codes = grid.codes(links)
    present = np.zeros(len(grid.offsets) << grid.degree, bool)
    present[codes] = True
    offsets, backs = grid.offsets.tolist(), grid.backs.tolist()

    arrangements: list[Ways] = []
    firsts = np.zeros(len(present), np.intp)
    for code in np.flatnonzero(present).tolist():
        kind = code >> grid.degree
        ways = [(offsets[kind][d], 1 << d, 1 << backs[kind][d]) for d in range(grid.degree) if code >> d & 1]
        firsts[code] = len(arrangements)
        arrangements += arrange(tuple(ways))
    table = np.fromiter(arrangements, object, len(arrangements))

    by_node: list[Ways] = []
    for nodes in bands(grid, "Preparing"):
        picks = firsts[of_band(codes, nodes)]
        if seed is not None:
            picks += below(noise(seed, ORDER, nodes), _ORDER_COUNTS[of_band(links, nodes)])
        by_node += table[picks].tolist()
    return by_node


def paced(count: int) -> Iterator[int]:
    """Like `range(count)`, but it reports its progress."""

    def stretch(first: int) -> range:
        report("Carving", first / count)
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
