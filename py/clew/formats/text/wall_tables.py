"""Tables that give each cell's walls. One is believed only if the maze, drawn back, gives the table."""

import re
from contextlib import suppress
from itertools import permutations
from math import isqrt

import numpy as np

from ...arrays import Array
from ...errors import MazeError
from ...grids import SquareGrid
from ..wall_codes import EAST, NORTH, SOUTH, WALLED_IN, WEST, dispute, floor_of
from .lines import SAMPLE, Line
from .table import Table

_SIDES = (NORTH, EAST, SOUTH, WEST)
_SIDE_NAME = re.compile(r"[nesw]|north|east|south|west|up|down|left|right|top|bottom")
_CORNER = np.s_[:16, :16]


def walls_of(table: Table) -> Array | None:
    """The floor, if each symbol codes a cell's walls, or each line of four does in a square maze."""
    height, width = table.characters.shape
    if width == len(_SIDES) and table.counts.keys() == {"0", "1"} and isqrt(height) ** 2 == height > 4:
        return _in_any_order((table.mask(["1"]) @ np.array(_SIDES, np.uint8)).reshape(isqrt(height), -1))
    if not 3 < len(table.counts) <= 2 * WALLED_IN or min(height, width) < 2:
        return None
    base = 2 if all(re.fullmatch("[01]{4}", symbol) for symbol in table.counts) else 10
    with suppress(ValueError):
        codes = {it: int(it, 16 if len(it) == 1 or "x" in it.lower() else base) for it in table.counts}
        if min(codes.values()) >= 0 and WEST <= max(codes.values()) <= WALLED_IN:
            return _in_any_order(table.values(codes, np.uint8(0)))  # type: ignore[arg-type]
    return None


def _in_any_order(bits: Array) -> Array | None:
    """The floor, for the one meaning of the four bits under which all neighbours agree on their walls."""
    for sides in permutations(_SIDES):
        codes = np.array(
            [sum(side for at, side in enumerate(sides) if value >> at & 1) for value in range(16)], np.uint8
        )
        if dispute(codes[bits[_CORNER]]) is None and dispute(walls := codes[bits]) is None:
            # The bits stand for walls or for openings, whichever closes the maze.
            around = np.concatenate(
                [walls[0] & NORTH, walls[-1] & SOUTH, walls[:, 0] & WEST, walls[:, -1] & EAST]
            )
            return floor_of(walls if np.mean(around > 0) > 0.5 else walls ^ WALLED_IN)
    return None


def right_and_bottom(right: Array, bottom: Array, is_told: bool) -> Array | None:
    """The floor, if two tables of 0 and 1 are the walls to the right of and below each cell."""
    if right.shape != bottom.shape:
        return None
    # Two mazes of blocks in outer walls would pass the first test, and two that are open neither.
    is_closed = right[:, -1].all() and bottom[-1].all()
    are_mazes = right[-1].all() and bottom[:, -1].all() and right[0].all() and bottom[:, 0].all()
    if not is_told and (are_mazes or not is_closed):
        return None
    floor = np.zeros((2 * right.shape[0] + 1, 2 * right.shape[1] + 1), bool)
    floor[1::2, 1::2], floor[1::2, 2::2], floor[2::2, 1::2] = True, ~right, ~bottom
    return floor


def listed_cells(lines: list[Line]) -> Array | None:
    """The floor, if a header names a place and four sides, and each line under it gives one cell."""
    for at, header in enumerate(lines[:9]):
        names = _fields(re.sub(r"(?i)\b(cell|pos\w*)\b", "row column", header.text[:SAMPLE]))
        axes = [names.index(name) for name in ("row", "r", "y", "column", "col", "c", "x") if name in names]
        sides = [at for at, name in enumerate(names) if _SIDE_NAME.fullmatch(name)]
        if len(axes) == 2 and len(sides) == len(_SIDES):
            cells = [_numbers(line, axes + sides) for line in lines[at + 1 :] if _fields(line.text)]
            if not cells:
                raise MazeError(f"Line {header.number} names a cell's place and sides, but no cells follow.")
            return _listed_floor(np.array(cells, np.int32))
    return None


def _fields(text: str) -> list[str]:
    return re.findall(r"[\w.+-]+", text.lower().replace("true", "1").replace("false", "0"))


def _numbers(line: Line, columns: list[int]) -> list[int]:
    fields = _fields(line.text)
    with suppress(IndexError, ValueError):
        numbers = [float(fields[column]) for column in columns]
        if all(number.is_integer() and abs(number) < 1e6 for number in numbers):
            return list(map(int, numbers))
    raise MazeError(f"Line {line.number} should give a cell's place and its four sides, as whole numbers.")


def _listed_floor(cells: Array) -> Array:
    """`cells` has a row, a column and four sides for each."""
    first = cells[:, :2].min(axis=0)
    rows, columns = (cells[:, :2] - first).T
    grid = SquareGrid(int(columns.max()) + 1, int(rows.max()) + 1)
    if (wrong := np.bincount(rows * grid.width + columns, minlength=grid.size) != 1).any():
        cell = first + grid.place(int(wrong.argmax()))
        raise MazeError("The cell in row {}, column {} is missing, or is listed twice.".format(*cell))
    bits = np.zeros((grid.height, grid.width), np.uint8)
    bits[rows, columns] = (cells[:, 2:] > 0) @ np.array(_SIDES, np.uint8)
    if (floor := _in_any_order(bits)) is None:
        raise MazeError("In this table of cells, some neighbours disagree on the wall between them.")
    return floor
