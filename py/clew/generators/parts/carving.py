"""What a generator returns, and the tools that the vectorised ones share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ...arrays import Array
from ...grids import Grid
from ...model.trace import REACHED, Trace, check_size, events, joined
from ...progress import report
from .randomness import below

FAIR_ROLL = 60
"""A die with this many sides chooses evenly among any one to six directions."""

_CHOICES = np.array(
    [(([d for d in range(6) if options >> d & 1] or [0]) * FAIR_ROLL)[:FAIR_ROLL] for options in range(64)],
    np.uint8,
)


@dataclass(frozen=True)
class Carving:
    """A finished maze, and the means to replay its making."""

    exits: Array
    """[node] -> its open directions, as in `Maze.passages`."""
    record: Callable[[], Trace]
    """Assembles the trace. Undoing all its flips on `exits` gives the outset."""


def bands(grid: Grid, task: str = "Carving", least_rows: int = 1) -> Iterator[Array]:
    """The nodes, a few whole rows at a time, so that working arrays stay within the processor's cache."""
    length = max(least_rows, 2**15 // grid.columns) * grid.columns
    for first in range(0, grid.size, length):
        report(task, first / grid.size)
        yield np.arange(first, min(first + length, grid.size))


def of_band(values: Array, nodes: Array) -> Array:
    """`values[nodes]` for a band, without the cost of looking each one up."""
    return values[nodes[0] : nodes[-1] + 1]


def any_direction(options: Array, chance: Array) -> Array:
    """One of the directions in each set of `options`, picked by the noise `chance`."""
    return _CHOICES.ravel()[options.astype(np.int32) * FAIR_ROLL + below(chance, FAIR_ROLL)]


def both_sides(grid: Grid, nodes: Array, directions: Array) -> tuple[tuple[Array, Array], ...]:
    """The (nodes, exit bits) on the near side of some walls, and those on the far side."""
    sides = directions.astype(np.intp)
    if len(grid.offsets) > 1:
        sides += grid.kinds[nodes].astype(np.intp) * grid.degree
    far = nodes + grid.offsets.ravel()[sides], (1 << grid.backs).ravel()[sides]
    return (nodes, 1 << directions.astype(np.uint8)), far


def open_walls(grid: Grid, exits: Array, nodes: Array, directions: Array) -> None:
    """Open, in `exits`, a wall of each node. The walls must be distinct, and still closed."""
    for side, bits in both_sides(grid, nodes, directions):
        np.add.at(exits, side, bits)


def carved_in_bands(grid: Grid, walls: Callable[[Array], tuple[Array, Array]]) -> Carving:
    """The maze made by opening `walls(nodes)`, which gives nodes and directions, band after band."""
    exits = np.zeros(grid.size, np.uint8)
    for nodes in bands(grid):
        open_walls(grid, exits, *walls(nodes))

    def record() -> Trace:
        check_size(2 * grid.size)
        nodes, directions = map(np.concatenate, zip(*map(walls, bands(grid)), strict=True))
        return openings(grid, nodes, directions)

    return Carving(exits, record)


def openings(grid: Grid, nodes: Array, directions: Array, after: int = 0) -> Trace:
    """The trace of opening a wall of each node in turn, from the step that follows `after`."""
    check_size(2 * len(nodes))
    pairs, flips = np.empty((len(nodes), 2), np.int32), np.empty((len(nodes), 2), np.uint8)
    (pairs[:, 0], flips[:, 0]), (pairs[:, 1], flips[:, 1]) = both_sides(grid, nodes, directions)
    steps = np.arange(after + 1, after + 1 + len(nodes), dtype=np.int32)
    return events(steps.repeat(2), pairs.ravel(), REACHED, flips.ravel())


def followed_by(grid: Grid, trace: Trace, nodes: Array, directions: Array) -> Trace:
    """`trace`, and then the opening of more walls."""
    return joined(trace, openings(grid, nodes, directions, trace.length))
