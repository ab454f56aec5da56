"""Rows of symbols as a rectangle, once their numbering and the blanks around them are settled."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

import numpy as np

from ...arrays import Array
from ...errors import MazeError, counted
from ...grids import BlockGrid
from ..spelling import code_points
from .cutting import Cutter, separator_of
from .lines import SAMPLE, Line, is_numbers, spread
from .symbols import MARKS, cost_of, has_blank_floor
from .table import Table

_MOST = 0.7
_BLANK = ord(" ")


def table_of(lines: list[Line], notes: Sequence[Line] = ()) -> Table:
    """The rectangle of symbols that these rows make. If the notes state its width, it is not narrowed."""
    cutter = Cutter(separator_of(spread([text for _, text in lines if text.strip()])))
    cut = _without_numbering([Line(number, cutter.cut(text)) for number, text in lines], cutter)
    if not any(row.strip() for _, row in cut):
        raise MazeError(f"The grid at line {lines[0].number} is empty.")
    has_blanks = has_blank_floor(spread([row for _, row in cut]))
    cut, left, right = _margins(cut) if has_blanks else _trimmed(cut)
    # Refuse a huge grid before making it; it may yet be narrowed to half.
    BlockGrid(max(1, (right - left) // 2), len(cut))
    characters, step = code_points([row[left:right] for _, row in cut], right - left), 1
    is_stated = any(is_numbers(text) and str(right - left) in text.split() for _, text in notes)
    if has_blanks and not cutter.separator and not is_stated:
        characters, step = _narrowed(characters)
    return Table(characters, [line.number for line in cut], range(left, right, step), cutter.names)


def _trimmed(cut: list[Line]) -> tuple[list[Line], int, int]:
    """Where floor has a symbol, blanks mean nothing, and the rows must be of one length."""
    cut = [Line(number, row.strip()) for number, row in cut if row.strip()]
    width = Counter(len(row) for _, row in cut).most_common(1)[0][0]
    for line in cut:
        if len(line.text) != width:
            raise _ragged(line, 0, width)
    return cut, 0, width


def _ragged(line: Line, left: int, right: int) -> MazeError:
    found = counted(len(line.text.rstrip()) - left, "column")
    return MazeError(f"Line {line.number} has {found}, but the other rows have {right - left}.")


def _without_numbering(cut: list[Line], cutter: Cutter) -> list[Line]:
    """Leave out a row that numbers the columns, and a column that numbers the rows."""
    body = {cutter.name(cell) for _, row in cut[1:9] for cell in row.lstrip()[1:SAMPLE]}
    # An empty corner marks numbering. Without one, 0 1 2 may be a row, as may 1 2 3 4 among costs.
    has_corner = bool(cutter.separator) and cut[0].text.startswith(" ")
    has_costs = sum(cost_of(symbol) is not None for symbol in body) > 3
    firsts, fewest = (0,) if has_costs and not has_corner else (0, 1), 2 if has_corner else 4

    def counts_up(cells: str) -> bool:
        names = [cutter.name(cell) for cell in cells[:10]]
        return len(names) >= fewest and any(
            names == [str(first + at) for at in range(len(names))] for first in firsts
        )

    if counts_up(cut[0].text.strip()) and len(cut) > 1:
        cut = cut[1:]
    if counts_up("".join(row.lstrip()[:1] for _, row in cut)) and cut[0].text.strip()[1:]:
        cut = [Line(number, row.lstrip()[1:]) for number, row in cut]
    return cut


def _margins(cut: list[Line]) -> tuple[list[Line], int, int]:
    """Where floor is blank: the rows, and the columns at which the maze begins and ends."""
    filled = [line for line in cut if line.text.strip()]
    extents = {line: (len(line.text) - len(line.text.lstrip()), len(line.text.rstrip())) for line in filled}
    (left, right), agreeing = Counter(extents.values()).most_common(1)[0]
    is_regular = agreeing >= _MOST * (len(filled) - 1)
    if is_regular and extents[filled[0]] == (0, right - left) and len(filled[0].text) < right:
        # Selecting a maze with the mouse misses the indent of its first line.
        first = Line(filled[0].number, " " * left + filled[0].text)
        cut = [first if line is filled[0] else line for line in cut]
        filled[0], extents[first] = first, (left, right)
    lids = [line.text[left:right].ljust(right - left) for line in (filled[0], filled[-1])]
    has_sides = agreeing >= _MOST * len(filled) and 2 * len(filled) > len(cut) and right - left > 2
    is_walled = has_sides and all(4 * lid.count(" ") < len(lid) for lid in lids)
    leftmost, rightmost = min(extents[line][0] for line in filled), max(extents[line][1] for line in filled)
    if not is_walled:
        return cut, *_with_blank_columns(leftmost, rightmost, [row for _, row in cut])

    # What stands beside the outer wall is a label, unless it is wall too.
    wall = Counter(lids[0]).most_common(1)[0][0]
    for line in filled:
        end = extents[line][1]
        # A gap in the side wall has floor before it, so it shortens a row by two or more.
        is_gap = line in (filled[0], filled[-1]) or end < right - 1 or line.text[end - 1] in MARKS
        is_label = wall not in line.text[right:] and (end > right + 1 or line.text[right - 1 : right] == " ")
        if (end > right and not is_label) or (end < right and not is_gap):
            raise _ragged(line, left, right)
    left = leftmost if any(wall in line.text[:left] for line in filled) else left
    within = [line for line in cut if filled[0].number <= line.number <= filled[-1].number]
    return [line for line in within if line.text.strip() or len(line.text) == right], left, right


def _with_blank_columns(left: int, right: int, rows: list[str]) -> tuple[int, int]:
    """With no outer wall, blank sides are floor if they pad an open field, or give a lattice an odd width."""
    length = min(map(len, rows))
    step = 2 if all(row[::2] == row[1::2] for row in rows) else 1
    is_odd_lattice = {left, length - right} <= {0, step} and length // step % 2
    is_padded = length == max(map(len, rows))
    if is_padded and (is_odd_lattice or _is_field([row[left:right:step] for row in rows])):
        return 0, length
    if (right - left) % 2 == 0:
        return (left - 1, right) if left % 2 else (left, right + (length > right))
    return left, right


def _is_field(rows: list[str]) -> bool:
    """Whether these are obstacles on open ground, with neither side walls nor a lattice of posts."""
    sides = "".join(row[0] + row[-1] for row in rows)
    posts = ("".join(row[left::2] for row in rows[top::2]) for top, left in product((0, 1), repeat=2))
    return 4 * sides.count(" ") > len(sides) and all(" " in each for each in posts)


def _narrowed(characters: Array) -> tuple[Array, int]:
    """Undo the widening that makes text look square, if widening the result gives the text back."""
    height, width = characters.shape
    is_filled = characters[:, ::2] != _BLANK
    if (
        (characters[:, 1::2] == _BLANK).all()
        and 4 * np.count_nonzero(is_filled) > is_filled.size
        and width > 3
    ):
        return np.ascontiguousarray(characters[:, ::2]), 2
    # A mark may be written once in its block, among blanks. A wall may not.
    sample = characters[:: height // 10 + 1, :SAMPLE]
    walls = dict(Counter(sample[sample != _BLANK].tolist()).most_common(1))
    marks = [ord(mark) for mark in (*MARKS, ".", "*") if len(mark) == 1 and ord(mark) not in walls]
    for step in (2, 3):
        if width % step == 0 and width > 2 * step and height > 1:
            copies = [characters[:, at::step] for at in range(step)]
            narrow = np.maximum.reduce(copies)
            is_mark = np.isin(narrow, marks)
            if all(((copy == narrow) | is_mark & (copy == _BLANK)).all() for copy in copies):
                return narrow, step
    return characters, 1
