"""What a generator returns, and the tools that the vectorised ones share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from ...arrays import Array
from ...grids import Grid
from ...grids.grid import open_directions
from ...model.maze import Maze
from ...model.trace import REACHED, Trace, check_size, events, in_phase, joined
from ...progress import report
from .randomness import below

BAND = 2**15
"""About how many nodes are worked on at a time."""
FAIR_ROLL = 60
"""A die with this many sides chooses evenly among any one to six directions."""
FAIR_ROLL_OF_EIGHT = 840


@dataclass(frozen=True)
class Carving:
    """A finished maze, and the means to replay its making."""

    exits: Array
    """[node] -> its open directions, as in `Maze.exits`."""
    record: Callable[[], Trace]
    """Assembles the trace. Undoing all its flips on `exits` gives the outset."""


@dataclass(frozen=True)
class Level(Carving):
    """The work of a generator that also decides the ends, and perhaps which blocks are floor.

    The trace of a level of blocks has no flips: a block is rock while its mark is UNSEEN.
    """

    maze: Maze


def bands(grid: Grid, task: str = "Carving", least_rows: int = 1) -> Iterator[Array]:
    """The nodes, a few whole rows at a time, so that working arrays stay within the processor's cache."""
    length = max(least_rows, BAND // grid.columns) * grid.columns
    for first in range(0, grid.size, length):
        report(task, first / grid.size)
        yield np.arange(first, min(first + length, grid.size))


def of_band(values: Array, nodes: Array) -> Array:
    """`values[nodes]` for a band, without the cost of looking each one up."""
    return values[nodes[0] : nodes[-1] + 1]


def fair_roll(grid: Grid) -> int:
    """The sides of a die that chooses evenly among any of the grid's directions."""
    return FAIR_ROLL if grid.degree <= 6 else FAIR_ROLL_OF_EIGHT


def any_direction(grid: Grid, options: Array, chance: Array) -> Array:
    """One of the directions in each set of `options`, picked by the noise `chance`."""
    sides = fair_roll(grid)
    table = np.frombuffer(_directions_by_roll(grid.degree, sides), np.uint8)
    return table[options.astype(np.int32) * sides + below(chance, sides)]


def one_direction(grid: Grid, options: int, chance: int) -> int:
    """As `any_direction`, for a plain loop."""
    sides = fair_roll(grid)
    return _directions_by_roll(grid.degree, sides)[options * sides + (chance * sides >> 32)]


@cache
def _directions_by_roll(degree: int, sides: int) -> bytes:
    """[set of directions * sides + roll] -> one of those directions."""
    sets = open_directions(tuple(range(degree)), degree)
    return b"".join((bytes(directions or (0,)) * sides)[:sides] for directions in sets)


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


def toggle_walls(grid: Grid, exits: Array, nodes: Array, directions: Array) -> None:
    """Open, in `exits`, each of these walls that is closed, and close each that is open."""
    for side, bits in both_sides(grid, nodes, directions):
        np.bitwise_xor.at(exits, side, bits)


def openings(grid: Grid, nodes: Array, directions: Array, after: int = 0) -> Trace:
    """The trace of opening a wall of each node in turn, from the step that follows `after`."""
    steps = np.arange(after + 1, after + 1 + len(nodes), dtype=np.int32)
    return toggles(grid, steps, nodes, directions, REACHED)


def toggles(grid: Grid, steps: Array, nodes: Array, directions: Array, mark: int) -> Trace:
    """The trace of opening or closing a side of each node, at its step. Both cells take `mark`."""
    check_size(2 * len(nodes))
    pairs, flips = np.empty((len(nodes), 2), np.int32), np.empty((len(nodes), 2), np.uint8)
    (pairs[:, 0], flips[:, 0]), (pairs[:, 1], flips[:, 1]) = both_sides(grid, nodes, directions)
    return events(steps.repeat(2), pairs.ravel(), mark, flips.ravel())


def followed_by(grid: Grid, trace: Trace, nodes: Array, directions: Array, phase: str) -> Trace:
    """`trace`, and then a step for the opening or closing of each of these walls."""
    return joined(trace, in_phase(phase, openings(grid, nodes, directions, trace.length)))


def closed_up(steps: Array) -> Array:
    """Steps that never fall, renumbered from 1 without gaps."""
    return np.cumsum(np.diff(steps, prepend=-1) > 0, dtype=np.int32)


def wall_names(nodes: Array, directions: Array | int) -> Array:
    """One number for a node's wall in a direction."""
    return 8 * nodes + directions


def named_walls(names: Array) -> tuple[Array, Array]:
    """The inverse of `wall_names`."""
    return names >> 3, names & 7


def walls_among(grid: Grid, exits: Array, first: int = 0, last: int | None = None) -> tuple[Array, Array]:
    """The node and direction of each passage in `exits`, once: from the lower node, if in this range."""
    upward = np.packbits(grid.offsets > 0, axis=1, bitorder="little").ravel()[grid.kinds[first:last]]
    bits = np.unpackbits(exits[first:last] & upward, bitorder="little")
    return named_walls(np.flatnonzero(bits.view(bool)) + 8 * first)
