"""Eller's algorithm: one row at a time, knowing only which of that row's cells are already connected."""

from array import array
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..grids import Grid
from .parts.carving import Carving, openings
from .parts.directions import any_direction
from .parts.randomness import COIN, HALF, ORDER, PICK, noise
from .parts.row_bands import BAND, bands, of_band
from .parts.rows import DOWNWARD, RIGHT
from .parts.wall_arrays import named_walls, open_walls, wall_names

Sets = list[list[int]]
"""[column] -> the columns that it is connected with. The members of a set share one list."""


def carve(grid: Grid, seed: int) -> Carving:
    """Join neighbours of different sets at random, then lead every set down at least once."""
    sets = [[column] for column in range(grid.width)]
    opened = array("i")
    for number, row in enumerate(_rows(grid, seed)):
        is_last = number == grid.height - 1
        for column in range(grid.width - 1):
            if (row.joins[column] or is_last) and _merge(sets, column, column + 1):
                opened.append(row.right_walls[column])
        if not is_last:
            sets, columns = _lead_down(sets, row)
            opened.extend([row.lower_walls[column] for column in columns])

    exits, walls = np.zeros(grid.size, np.uint8), np.frombuffer(opened, np.int32)
    for first in range(0, len(walls), BAND):
        open_walls(grid, exits, *named_walls(walls[first : first + BAND]))
    return Carving(exits, lambda: openings(grid, *named_walls(walls)))


class Row(NamedTuple):
    """The walls of a row and its random choices, by column."""

    right_walls: range
    joins: list[bool]
    lower_walls: list[int]
    lots: list[int]
    """A cell goes down if its lot is positive, or is the highest of its set."""
    landings: list[int]
    """The column that it would come down in, which for a hexagon may be another."""


def _lead_down(sets: Sets, row: Row) -> tuple[Sets, list[int]]:
    """The next row's sets, and the columns that go down."""
    lots, landings = row.lots, row.landings
    next_sets = [[column] for column in range(len(sets))]
    landed: dict[int, int] = {}  # a set's first member -> where the set first came down
    columns = []
    for column, members in enumerate(sets):
        if lots[column] > 0 or len(members) == 1 or column == max(members, key=lots.__getitem__):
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


def _rows(grid: Grid, seed: int) -> Iterator[Row]:
    width = grid.width
    for nodes in bands(grid):
        joins = noise(seed, COIN, nodes) < HALF
        lots = (noise(seed, PICK, nodes) >> 2).astype(np.int32) - HALF // 4
        downward = of_band(grid.sides, nodes) & DOWNWARD[grid.name]
        downs = any_direction(grid, downward, noise(seed, ORDER, nodes))
        landings = grid.neighbours(nodes, downs) % width
        tables = (
            values.reshape(-1, width).tolist() for values in (joins, wall_names(nodes, downs), lots, landings)
        )
        for first, *choices in zip(wall_names(nodes[::width], RIGHT).tolist(), *tables, strict=True):
            yield Row(range(first, first + 8 * width, 8), *choices)
