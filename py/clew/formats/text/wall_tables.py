"""Tables that give each cell's walls. One is believed only if the maze, drawn back, gives the table."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import permutations

import numpy as np

from ...arrays import Array
from ...errors import MazeError
from ...grids import SquareGrid
from ..reading import Hints, Unclear
from ..wall_codes import EAST, NORTH, SOUTH, WALLED_IN, WEST, codes_of, dispute, floor_of
from .lines import SAMPLE, Line
from .table import Table

_SIDES = (NORTH, EAST, SOUTH, WEST)
_SIDE_NAMES = ("n north up top", "e east right", "s south down bottom", "w west left")
_INITIALS = {"u": "up", "r": "right", "d": "down", "l": "left"}
_CORNER = np.s_[:16, :16]
_SLIPS = 0.1
"""If no more than this share of the cells disagree with a neighbour, they are slips in a table of walls."""


def walls_of(table: Table, hints: Hints) -> Array | None:
    """The floor, if each symbol codes a cell's walls, or each line of four does."""
    height, width = table.characters.shape
    if width == len(_SIDES) < height and table.counts.keys() == {"0", "1"}:
        bits = table.mask(["1"]) @ np.array(_SIDES, np.uint8)
        # Rows of blocks that are much alike would agree as cells by chance.
        widths = range(3, height // 3 + 1) if np.bincount(bits).max() <= height / 3 else ()
        shapes = [(height // across, across) for across in widths if height % across == 0]
        found = (_in_any_order(bits.reshape(shape)) for shape in shapes)
        return next((floor_of(codes) for codes in found if codes is not None and not dispute(codes)), None)
    if (numbers := _numbers_to_15(table)) is None or (codes := _in_any_order(numbers)) is None:
        return None
    if disputed := dispute(codes):
        cell, side = disputed
        message = f"{table.where(cell).capitalize()}: this cell and its {side} neighbour disagree on a wall."
        raise Unclear(message, {"The numbers are costs, not walls": replace(hints, format="grid")})
    return floor_of(codes)


def flagged_ends(table: Table) -> list[str]:
    """The codes of the start and the goal, if one cell has 16 added to its walls, and one 32."""
    singles = [
        symbol for symbol, count in table.counts.items() if count == 1 and re.fullmatch(r"\d\d", symbol)
    ]
    flagged = sorted(symbol for symbol in singles if int(symbol) > WALLED_IN)
    return flagged if [int(symbol) // 16 for symbol in flagged] == [1, 2] else []


def _numbers_to_15(table: Table) -> Array | None:
    """The table as numbers of four bits, if it is that, and is as varied as the cells of a maze are."""
    counts = table.counts
    is_varied = len(counts) > 3 or not counts.keys().isdisjoint("CDcd")
    # Where most cells are 0 or 1, those are blocks, and any letters are marks.
    is_varied &= 2 * (counts.get("0", 0) + counts.get("1", 0)) <= table.characters.size
    if not is_varied or len(counts) > 2 * WALLED_IN or min(table.characters.shape) < 2:
        return None
    base = 2 if all(re.fullmatch("[01]{4}", symbol) for symbol in counts) else 10
    with suppress(ValueError):
        numbers = {it: int(it, 16 if len(it) == 1 or "x" in it.lower() else base) for it in counts}
        numbers |= {flagged: numbers[flagged] & WALLED_IN for flagged in flagged_ends(table)}
        if min(numbers.values()) >= 0 and WEST <= max(numbers.values()) <= WALLED_IN:
            return table.values(numbers, 0).astype(np.uint8)
    return None


def _in_any_order(bits: Array) -> Array | None:
    """Each cell's walls, by the meaning of the four bits that draws back best, if it is all but right."""
    is_set = np.arange(16)[:, None] >> np.arange(4) & 1
    meanings = [(is_set @ sides).astype(np.uint8) for sides in permutations(_SIDES)]

    def share_wrong(meaning: Array) -> float:
        codes = meaning[bits[_CORNER]]
        # Equal neighbours may agree by chance, as in a field of equal costs, and so count for nothing.
        tells = codes != np.roll(codes, 1, axis=1)
        return float(np.mean((codes_of(floor_of(codes)) != codes)[tells])) if tells.any() else 0

    if share_wrong(meaning := min(meanings, key=share_wrong)) > _SLIPS:
        return None
    codes = meaning[bits]
    # The bits stand for walls or for openings, whichever closes the maze.
    around = np.concatenate([codes[0] & NORTH, codes[-1] & SOUTH, codes[:, 0] & WEST, codes[:, -1] & EAST])
    return codes if np.mean(around > 0) > 0.5 else codes ^ WALLED_IN


def right_and_bottom(right: Array, bottom: Array, is_told: bool) -> Array | None:
    """The floor, if two tables of 0 and 1 are the walls to the right of and below each cell."""
    if right.shape != bottom.shape:
        return None
    # Two mazes of blocks in outer walls would pass the first test, and two that are open neither.
    is_closed = right[:, -1].all() or bottom[-1].all()
    are_mazes = right[-1].all() or bottom[0].all()
    if not is_told and (are_mazes or not is_closed):
        return None
    floor = np.zeros((2 * right.shape[0] + 1, 2 * right.shape[1] + 1), bool)
    floor[1::2, 1::2], floor[1::2, 2::2], floor[2::2, 1::2] = True, ~right, ~bottom
    return floor


def listed_cells(lines: list[Line]) -> Array | None:
    """The floor, if each line gives one cell's place and four sides, named in a header or in the line."""
    for at, header in enumerate(lines[:9]):
        text = re.sub(r"\([01] ?= ?[a-z]+\)", "", header.text[:SAMPLE])
        names = _fields(re.sub(r"(?i)\b(cell|pos\w*)\b", "row column", text))
        if _INITIALS.keys() <= {*names}:
            names = [_INITIALS.get(name, name) for name in names]
        axes = [names.index(name) for name in ("row", "r", "y", "column", "col", "c", "x") if name in names]
        sides = [names.index(name) for side in _SIDE_NAMES for name in side.split() if name in names]
        has_values = all(names[place + 1 : place + 2] in (["0"], ["1"]) for place in sides)
        is_keyed = has_values and len(lines) > at + 1
        if is_keyed:
            # Each value follows its name, but for a bare x and y in front.
            axes = [place + 1 for place in axes] or [1, 0]
            sides = [place + 1 for place in sides]
        if len(axes) == 2 and len(sides) == len(_SIDES):
            body = [line for line in lines[at + (not is_keyed) :] if _fields(line.text)]
            if not body:
                raise MazeError(f"Line {header.number} names a cell's place and sides, but no cells follow.")
            return _listed_floor(np.array([_numbers(line, axes + sides) for line in body], np.int32))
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
    """`cells` has a row, a column and the sides north, east, south and west for each."""
    first = cells[:, :2].min(axis=0)
    rows, columns = (cells[:, :2] - first).T
    grid = SquareGrid(int(columns.max()) + 1, int(rows.max()) + 1)
    if (wrong := np.bincount(rows * grid.width + columns, minlength=grid.size) != 1).any():
        cell = first + grid.place(int(wrong.argmax()))
        raise MazeError("The cell in row {}, column {} is missing, or is listed twice.".format(*cell))
    bits = np.zeros((grid.height, grid.width), np.uint8)
    bits[rows, columns] = (cells[:, 2:] > 0) @ np.array(_SIDES, np.uint8)
    # Where rows count upwards, it is the last whose cells are alike to the north.
    north = bits & NORTH
    if np.ptp(north[0]) and not np.ptp(north[-1]):
        bits = bits[::-1]
    if (codes := _in_any_order(bits)) is None or dispute(codes):
        raise MazeError("In this table of cells, some neighbours disagree on the wall between them.")
    return floor_of(codes)
