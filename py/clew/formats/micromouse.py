"""Micromouse files, which give each cell's north, east, south and west walls. y counts up from the bottom."""

import re
from math import isqrt

import numpy as np

from ..arrays import Array
from ..errors import MazeError
from ..grids import SquareGrid
from ..model.maze import Maze
from ..model.solution import Solution
from .ends import finish
from .reading import Hints, Reading
from .spelling import numbers_in, spell
from .wall_codes import EAST, NORTH, SOUTH, WEST, closed_codes, dispute, floor_of

_CONTEST_SIZES = (16 * 16, 32 * 32)
_GAP = r"[ \t,;]++"
_NUM_LINE = rf"\d{{1,6}}{_GAP}\d{{1,6}}(?:{_GAP}[01]){{4}}"
_HEX_BYTE = rb"0[xX]([0-9a-fA-F]{1,2})\b"


def _cell_bytes(data: bytes) -> bytes:
    """A .maz file's bytes, also if they are spelled out as a C array."""
    spelled = re.findall(_HEX_BYTE, data) if len(data) < 20_000 and b"{" in data else []
    return bytes(int(byte, 16) for byte in spelled) if len(spelled) in _CONTEST_SIZES else data


def is_maz(data: bytes) -> bool:
    data = _cell_bytes(data)
    if not data or isqrt(len(data)) ** 2 != len(data) or data.isspace():
        return False
    cells = np.frombuffer(data, np.uint8)
    # Some simulators keep notes of their own in the upper four bits.
    has_notes = len(data) in _CONTEST_SIZES and (cells[: isqrt(len(data))] & WEST).all() and (cells < 9).any()
    return bool(has_notes or 0 < cells.max() < 16)


def read_maz(data: bytes, hints: Hints) -> Reading:
    data = _cell_bytes(data)
    if (side := isqrt(len(data))) ** 2 != len(data) or not data:
        raise MazeError(f"A .maz file has a byte for each cell of a square, and {len(data)} is not a square.")
    return _reading(np.frombuffer(data, np.uint8).reshape(side, side) & 15, "maz", hints)


def is_num(text: str) -> bool:
    """Whether the first lines have six numbers, and are not just a narrow grid of 0 and 1."""
    # A header that names other columns makes it a table of cells.
    initials = "".join(re.findall(r"\b[a-z]|\n", text[:2000].lower()))
    if re.search("(?m)^(?!xynesw)[xyrc]{2}([nesw]{4}|[udlrtb]{4})", initials):
        return False
    lines = [line.strip() for line in text[:2000].split("\n")[:9] if re.match(r"\s*\d", line)]
    cells = [re.split(_GAP, line) for line in lines if re.fullmatch(_NUM_LINE, line)]
    places = {(x, y) for x, y, *_ in cells}
    if not cells or len(places) != len(cells) or 2 * len(cells) <= len(lines):
        return False
    return len(cells) > 4 or all(_is_walled_in(cell, places) for cell in cells)


def _is_walled_in(cell: list[str], places: set[tuple[str, str]]) -> bool:
    x, y = int(cell[0]), int(cell[1])
    around = ((x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y))
    return ("0", "0") in places and all(
        wall == "1" or (str(x), str(y)) in places for wall, (x, y) in zip(cell[2:], around, strict=True)
    )


def read_num(text: str, hints: Hints) -> Reading:
    first = re.search(r"(?m)^[ \t]*\d", text)
    if first is None:
        raise MazeError("A .num file has lines of `x y N E S W`, and this file has none.")
    lines = numbers_in(text, (first.start(), len(text)), _NUM_LINE, "`x y N E S W`").reshape(-1, 6)
    x, y = lines[:, 0], lines[:, 1]
    grid = SquareGrid(int(x.max()) + 1, int(y.max()) + 1)
    listed = np.bincount(x * grid.height + y, minlength=grid.size)
    if (wrong := listed != 1).any():
        cell = int(wrong.argmax())
        fault = "is listed more than once" if listed[cell] else "is missing"
        raise MazeError(f"The cell x={cell // grid.height}, y={cell % grid.height} {fault}.")
    walls = np.empty((grid.width, grid.height), np.uint8)
    walls[x, y] = lines[:, 2] * NORTH + lines[:, 3] * EAST + lines[:, 4] * SOUTH + lines[:, 5] * WEST
    return _reading(walls, "num", hints)


def _reading(walls: Array, format: str, hints: Hints) -> Reading:
    """The maze whose cell at x, y has the walls `walls[x, y]`."""
    codes = walls.T[::-1]
    if format == "num" and dispute(codes) and not dispute(walls.T):
        # Other programs list cells in the same way, but count y from the top.
        codes = walls.T
    if disputed := dispute(codes):
        (row, x), side = disputed
        cell = f"The cell x={x}, y={len(codes) - 1 - row}"
        raise MazeError(f"{cell} and its {side} neighbour disagree on the wall between them.")
    floor = floor_of(codes)
    floor[[0, -1]] = floor[:, [0, -1]] = False
    maze, rules = finish(floor, hints, cells=True, micromouse=True)
    return Reading(maze, format, str(rules))


def _walls(maze: Maze) -> Array:
    """[x, y] -> the walls of that cell."""
    return closed_codes(maze)[::-1].T


def write_maz(maze: Maze, solution: Solution | None) -> bytes:
    return _walls(maze).tobytes()


def write_num(maze: Maze, solution: Solution | None) -> bytes:
    walls = _walls(maze)
    words = [" ".join(f"{code:04b}"[::-1]) + "\n" for code in range(16)]
    words += [f"{number} " for number in range(max(walls.shape))]
    x, y = np.indices(walls.shape, np.int32) + 16
    return spell(np.stack([x, y, walls], axis=-1), words)
