"""Where the walls and the terrain lie. Lines are as in `geometry`."""

from collections.abc import Iterator

import numpy as np

from .. import progress
from ..arrays import Array
from ..grids import Grid, SquareGrid
from ..grids.square import DOWN, LEFT, RIGHT, UP
from ..model.maze import Maze
from .geometry import Opening, has_length

Window = tuple[int, int]
"""How many of the grid's rows and columns to draw, counted from its first."""

_BAND_NODES = 1 << 17


def table(maze: Maze, values: Array, window: Window) -> Array:
    """The window's part of a flat array, as [row, column]."""
    return values.reshape(maze.grid.rows, -1)[: window[0], : window[1]]


def _bands(rows: int, columns: int) -> Iterator[slice]:
    """A few rows at a time, which keeps the working arrays small."""
    step = _BAND_NODES // columns + 1
    for top in range(0, rows, step):
        progress.report("Drawing", top / rows)
        yield slice(top, top + step)


def node_bands(maze: Maze, window: Window) -> Iterator[Array]:
    """The window's nodes that are inside the maze, a band at a time."""
    inside = table(maze, maze.inside, window)
    for band in _bands(*inside.shape):
        rows, columns = np.nonzero(inside[band])
        yield (rows + band.start) * maze.grid.columns + columns


def square_walls(maze: Maze, window: Window, opened: list[Opening]) -> tuple[Array, Array]:
    """Flags for the wall above each square cell and for the wall on its left, with the last wall added."""
    closed = ~table(maze, maze.exits, window) * table(maze, maze.inside, window)
    height, width = closed.shape
    for node, direction in opened:
        row, column = maze.grid.place(node)
        closed[row : row + 1, column : column + 1] &= 0xFF ^ 1 << direction
    level, upright = np.zeros((height + 1, width), bool), np.zeros((height, width + 1), bool)
    for walls, direction in (
        (level[:-1], UP),
        (level[1:], DOWN),
        (upright[:, :-1], LEFT),
        (upright[:, 1:], RIGHT),
    ):
        walls |= closed & 1 << direction > 0
    return level, upright


def runs(flags: Array) -> Iterator[Array]:
    """The unbroken stretches of each row of `flags`, as lines along the row's top edge."""
    for band in _bands(*flags.shape):
        padded = np.zeros((len(flags[band]), flags.shape[1] + 2), bool)
        padded[:, 1:-1] = flags[band]
        changes = np.flatnonzero(padded[:, 1:] != padded[:, :-1])
        rows = changes // (flags.shape[1] + 1)
        yield np.stack([changes - rows * (flags.shape[1] + 1), rows + band.start], axis=1).reshape(-1, 2, 2)


def sides(grid: Grid, nodes: Array, directions: Array) -> Array:
    """One side of each node, as a line that runs clockwise round it."""
    by_kind = np.stack([grid.outlines[:, :-1], grid.outlines[:, 1:]], axis=2)
    numbers = grid.kinds[nodes].astype(np.intp) * by_kind.shape[1] + directions
    return by_kind.reshape(-1, 2, 2).take(numbers, axis=0) + grid.origins(nodes)[:, None]


def outlines(grid: Grid, nodes: Array) -> Array:
    """All the sides of each node in turn."""
    count = grid.outlines.shape[1] - 1
    return sides(grid, np.repeat(nodes, count), np.tile(np.arange(count), len(nodes)))


def wall_sides(maze: Maze, window: Window, opened: list[Opening]) -> Iterator[Array]:
    """A line for each wall of a cell maze, a band at a time. The later of two cells draws their wall."""
    grid = maze.grid
    bits = 1 << np.arange(grid.degree, dtype=np.uint8)
    real_sides = (has_length(grid, np.arange(len(grid.outlines))) * bits).sum(axis=1, dtype=np.uint8)
    exits = maze.exits.copy()
    for node, direction in opened:
        exits[node] |= 1 << direction
    for band in node_bands(maze, window):
        closed = ~exits[band] & real_sides[grid.kinds[band]]
        owners, directions = np.nonzero(closed[:, None] & bits)
        nodes = band[owners]
        others = np.where(grid.sides[nodes] & bits[directions], grid.neighbours(nodes, directions), nodes)
        own = (others <= nodes) | ~maze.inside[others]
        yield sides(grid, nodes[own], directions[own])


def wall_runs(maze: Maze, opened: list[Opening]) -> Iterator[Array]:
    """The walls as few, long lines, a band at a time. For blocks these run down the middle of each."""
    whole = (maze.grid.rows, maze.grid.columns)
    if maze.unit == "block":
        walls = maze.to_blocks()
        in_a_row = np.zeros_like(walls)
        in_a_row[:, 1:] = pairs = walls[:, 1:] & walls[:, :-1]
        in_a_row[:, :-1] |= pairs
        level, upright, shift = in_a_row, walls ^ in_a_row, np.array([0, 0.5])
    elif isinstance(maze.grid, SquareGrid):
        level, upright, shift = *square_walls(maze, whole, opened), np.zeros(2)
    else:
        yield from map(_joined, wall_sides(maze, whole, opened))
        return
    yield from (lines + shift for lines in runs(level))
    yield from ((lines + shift)[..., ::-1] for lines in runs(upright.T))


def _joined(lines: Array) -> Array:
    """Merge lines that continue one another.

    Sorted by the endless line that each lies on and then by its place along it, they become neighbours.
    """
    if not len(lines):
        return lines
    steps = lines[:, 1] - lines[:, 0]
    backwards = steps[:, 0] + steps[:, 1] / 1000 < 0
    lines[backwards], steps[backwards] = lines[backwards, ::-1], -steps[backwards]
    (x, y), (across, down) = lines[:, 0].T, steps.T / np.hypot(*steps.T)
    slope, offset, along = down.round(3), (x * down - y * across).round(3), x * across + y * down
    order = np.lexsort((along, offset, slope))
    lines, slope = lines.take(order, axis=0), slope[order]
    gaps = abs(lines[1:, 0] - lines[:-1, 1])
    breaks = np.concatenate([[True], (gaps[:, 0] + gaps[:, 1] > 1e-6) | (slope[1:] != slope[:-1]), [True]])
    return np.stack([lines[breaks[:-1], 0], lines[breaks[1:], 1]], axis=1)
