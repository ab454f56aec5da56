"""Eller's algorithm: one row at a time, knowing only which of that row's cells are already connected."""

import numpy as np

from ..arrays import Array
from ..grids import Grid
from .parts.carving import Carving, any_direction, carved_in_bands, of_band
from .parts.randomness import COIN, ORDER, PICK, noise
from .parts.rows import DOWNWARD, RIGHT

Sets = list[list[int]]
"""[column] -> the columns that it is connected with. The members of a set share one list."""


def carve(grid: Grid, seed: int) -> Carving:
    """Join neighbours of different sets at random, then lead every set down at least once."""
    width = grid.columns
    sets: Sets = []

    def walls(nodes: Array) -> tuple[Array, Array]:
        nonlocal sets
        last_row = nodes >= grid.size - width
        joins = (noise(seed, COIN, nodes) < 2**31) | last_row
        urges = (noise(seed, PICK, nodes) >> 2).astype(np.int32) - 2**29
        downs = any_direction(of_band(grid.sides, nodes) & DOWNWARD[grid.name], noise(seed, ORDER, nodes))
        landings = grid.neighbours(nodes, downs) % width
        rows = (values.reshape(-1, width).tolist() for values in (joins, urges, landings))

        opened: list[int] = []  # 2 × node for its right wall, and one more for its way down
        for first, join, urge, landing in zip(nodes[::width].tolist(), *rows, strict=True):
            if first == 0:
                sets = [[column] for column in range(width)]
            opened += [2 * (first + c) for c in range(width - 1) if join[c] and _merge(sets, c, c + 1)]
            if first + width < grid.size:
                sets, columns = _descend(sets, urge, landing)
                opened += [2 * (first + column) + 1 for column in columns]
        cells, is_down = np.divmod(np.array(opened, np.int32), 2)
        return cells, np.where(is_down, downs[cells - nodes[0]], RIGHT)

    return carved_in_bands(grid, walls)


def _descend(sets: Sets, urges: list[int], landings: list[int]) -> tuple[Sets, list[int]]:
    """The next row's sets, and the columns that go down: any with a positive urge, and each set's keenest."""
    next_sets = [[column] for column in range(len(sets))]
    landed: dict[int, int] = {}  # a set's first member -> where the set first came down
    columns = []
    for column, members in enumerate(sets):
        if urges[column] > 0 or len(members) == 1 or column == max(members, key=urges.__getitem__):
            if members[0] not in landed:
                landed[members[0]] = landings[column]
                columns.append(column)
            # Two hexagons of one set may land on the same cell, which would make a loop.
            elif _merge(next_sets, landed[members[0]], landings[column]):
                columns.append(column)
    return next_sets, columns


def _merge(sets: Sets, one: int, other: int) -> bool:
    """Put two columns in one set, unless they already are."""
    larger, smaller = sets[one], sets[other]
    if larger is smaller:
        return False
    if len(larger) < len(smaller):
        larger, smaller = smaller, larger
    larger += smaller
    for column in smaller:
        sets[column] = larger
    return True
