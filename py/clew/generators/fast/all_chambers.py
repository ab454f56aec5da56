"""Recursive division of many chambers at once. It needs a flat square lattice."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...grids import Grid
from ...grids.square import DOWN, LEFT, RIGHT, UP, exits_between
from ...model.trace import UNSEEN, Trace, events
from ...progress import report
from ..division import split_noise
from ..parts.carving import Carving
from ..parts.randomness import PICK, noise

_BATCH = 2**14


class Walls(NamedTuple):
    """Many walls. Each runs right from under its first cell if it is level, or else down from beside it."""

    level: Array
    row: Array
    column: Array
    length: Array
    door: Array
    built: Array
    """How many sides of cells the recursion walls up before it comes to this wall."""


def divide(grid: Grid, seed: int) -> Carving:
    """Draws all walls at once: +1 where a stretch begins and -1 where it ends, then a running sum."""
    width, height, size = grid.width, grid.height, grid.size
    # Level walls are laid out row by row, and after them the upright ones column by column.
    changes = np.zeros(2 * size + 1, np.int8)
    for walls in _walls(width, height, seed):
        first = _where(
            walls.level, walls.row * width + walls.column, size + walls.column * height + walls.row
        )
        door = first + walls.door
        places = np.concatenate([first, door + 1, door, first + walls.length])
        np.add.at(changes, places, np.array([1, -1], np.int8).repeat(2 * len(first)))
    clear = np.cumsum(changes, out=changes) == 0
    down, across = clear[:size].reshape(height, width), clear[size:-1].reshape(width, height).T
    return Carving(exits_between(across.copy()[:, :-1], down[:-1]), lambda: _record(width, height, seed))


def _walls(width: int, height: int, seed: int) -> Iterator[Walls]:
    """Divide a batch of chambers at a time, each across its longer side, until only corridors are left.

    A chamber of h × w cells ends up with (h - 1)(w - 1) sides walled. So every chamber knows its
    place in the depth-first order without waiting for the others, and that place keys its noise.
    """
    total, done = (width - 1) * (height - 1), 0
    pending = [np.array([[0], [0], [height], [width], [0]], np.int32)] if total else []
    while pending:
        top, left, rows, columns, built = pending.pop()
        coin, for_wall, for_door = (bits.view(np.int32) for bits in split_noise(noise(seed, PICK, built)))
        level = rows + coin > columns
        length, depth = np.minimum(rows, columns), np.maximum(rows, columns)
        before = 1 + (for_wall * (depth - 1) >> 15)
        down = before * level
        across = before - down
        yield Walls(level, top + down - level, left + across - ~level, length, for_door * length >> 16, built)

        first = top, left, _where(level, before, rows), _where(level, columns, before), built + length - 1
        second = top + down, left + across, rows - down, columns - across, built + before * (length - 1)
        halves = np.concatenate([*zip(first, second, strict=True)], axis=None).reshape(5, -1)
        halves = halves.take(np.flatnonzero((halves[2] > 1) & (halves[3] > 1)), axis=1)
        if count := halves.shape[1]:
            pending += np.array_split(halves, 2, axis=1) if count > _BATCH else [halves]
        done += int(length.sum()) - len(length)
        report("Carving", done / total)


def _where(condition: Array, these: Array, those: Array) -> Array:
    """As `np.where`, which is several times slower when the condition is unpredictable."""
    return those + (these - those) * condition


def _record(width: int, height: int, seed: int) -> Trace:
    """One step for each wall, in depth-first order. No cell is carved, so none is marked."""
    total = (width - 1) * (height - 1)
    begins_wall, is_level = np.zeros((2, total), bool)
    nodes = np.empty((total, 2), np.int32)
    for walls in _walls(width, height, seed):
        begins_wall[walls.built] = True
        sides = walls.length - 1
        level, row, column, _, door, built = (field.repeat(sides) for field in walls)
        nth = np.arange(len(built)) - (np.cumsum(sides) - sides).repeat(sides)
        cells = row * width + column + (nth + (nth >= door)) * _where(level, np.array(1), np.array(width))
        nodes[built + nth, 0] = cells
        nodes[built + nth, 1] = cells + 1 + level * (width - 1)
        is_level[built + nth] = level
    flips = np.array([[1 << RIGHT, 1 << LEFT], [1 << DOWN, 1 << UP]], np.uint8)[is_level.view(np.uint8)]
    return events(np.cumsum(begins_wall, dtype=np.int32).repeat(2), nodes.ravel(), UNSEEN, flips.ravel())
