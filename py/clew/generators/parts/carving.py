"""What a generator returns, and the traces that replay it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...arrays import Array
from ...grids import Grid
from ...model.maze import Maze
from ...model.trace import REACHED, Trace, check_size, events, in_phase, joined
from .wall_arrays import both_sides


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
