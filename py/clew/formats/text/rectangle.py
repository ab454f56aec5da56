"""Rows of symbols as a rectangle, once their numbering and the blanks around them are settled."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product
from statistics import mode

import numpy as np

from ...arrays import Array
from ...errors import MazeError
from ...grids import BlockGrid
from ..spelling import code_points
from .cutting import Cutter, separator_of
from .lines import SAMPLE, Line, has_words, is_numbers, spread
from .symbols import FLOORS, MARKS, cost_of, has_blank_floor
from .table import Slip, Table

_MOST = 0.7
_BLANK = ord(" ")
_Extent = tuple[list[Line], int, int, list[int]]
"""The rows, the columns at which they begin and end, and the indices of those that end elsewhere."""


def table_of(lines: list[Line], notes: Sequence[Line] = ()) -> Table:
    """The rectangle of symbols that these rows make. If the notes state its width, it is not narrowed."""
    cutter = Cutter(separator_of(spread([text for _, text in lines if text.strip()])))
    cut = _without_numbering([Line(number, cutter.cut(text)) for number, text in lines], cutter)
    if not any(row.strip() for _, row in cut):
        raise MazeError(f"The grid at line {lines[0].number} is empty.")
    if grouped := cutter.grouped():
        number = next((line.number for line in lines if grouped in line.text), lines[0].number)
        whole = re.sub("[.,]", "", grouped)
        raise MazeError(f"Line {number}: is {grouped} a thousand or more? Write {whole}, or {grouped}0.")
    has_blanks = has_blank_floor(spread([row for _, row in cut]))
    cut, left, right, ragged = _margins(cut) if has_blanks else _trimmed(cut)
    # Refuse a huge grid before making it; it may yet be narrowed to half.
    BlockGrid(max(1, (right - left) // 2), len(cut))
    slips = {at: Slip(cut[at].number, len(cut[at].text[left:].rstrip()), right - left) for at in ragged}
    if 4 * len(slips) > len(cut):
        raise MazeError(str(slips[ragged[0]]))
    rows = _evened([row[left:] for _, row in cut], right - left, slips)
    right = left + len(rows[0])
    characters, step = code_points(rows, right - left), 1
    is_stated = any(is_numbers(text) and str(right - left) in text.split() for _, text in notes)
    if has_blanks and not cutter.separator and not is_stated:
        characters, step = _narrowed(characters)
    table = Table(characters, [line.number for line in cut], range(left, right, step), cutter.names)
    table.slips, table.separator = slips, cutter.separator
    table.has_labels = has_words(" ".join(row[:left] + row[right:] for _, row in cut).strip())
    return table


def _evened(rows: list[str], width: int, slips: dict[int, Slip]) -> list[str]:
    """Rows of one length. A ragged one is filled with the side wall, and loses nothing but more of that."""
    evened = [row[:width].ljust(width) for row in rows]
    if not slips:
        return evened
    side = mode(row.rstrip()[-1:] or " " for row in evened)
    ragged = {at: rows[at].rstrip() for at in slips}
    width = max(width, *(len(row.rstrip(side)) + row.endswith(side) for row in ragged.values()))
    evened = [row.ljust(width, row[-1] if row[-1] in FLOORS else side) for row in evened]
    return [ragged[at][:width].ljust(width, side) if at in ragged else row for at, row in enumerate(evened)]


def _trimmed(cut: list[Line]) -> _Extent:
    """Where floor has a symbol, blanks mean nothing, and the rows should be of one length."""
    cut = [Line(number, row.strip()) for number, row in cut if row.strip()]
    width = mode(len(row) for _, row in cut)
    return cut, 0, width, [at for at, (_, row) in enumerate(cut) if len(row) != width]


def _without_numbering(cut: list[Line], cutter: Cutter) -> list[Line]:
    """Leave out a row that numbers the columns, and a column that numbers the rows."""
    body = map(cutter.name, {*"".join(row.lstrip()[1:SAMPLE] for _, row in cut[1:9])})
    # An empty corner marks numbering. Without one, 0 1 2 may be a row, as may 1 2 3 4 among costs.
    has_corner = bool(cutter.separator) and cut[0].text.startswith(" ")
    has_costs = sum(cost_of(symbol) is not None for symbol in body) > 3
    firsts, fewest = (0,) if has_costs and not has_corner else (0, 1), 2 if has_corner else 4

    def counts_up(cells: str) -> bool:
        names = [cutter.name(cell) for cell in cells[:10]]
        numberings = ([str(first + at) for at in range(len(names))] for first in firsts)
        return len(names) >= fewest and names in numberings

    if counts_up(cut[0].text.strip()) and len(cut) > 1:
        cut = cut[1:]
    if counts_up("".join(row.lstrip()[:1] for _, row in cut)) and cut[0].text.strip()[1:]:
        cut = [Line(number, row.lstrip()[1:]) for number, row in cut]
    return cut


def _margins(cut: list[Line]) -> _Extent:
    """Where floor is blank: the rows, and the columns at which the maze begins and ends."""
    filled = [line for line in cut if line.text.strip()]
    extents = {line: (len(line.text) - len(line.text.lstrip()), len(line.text.rstrip())) for line in filled}
    (left, right), agreeing = Counter(extents.values()).most_common(1)[0]
    if agreeing >= _MOST * (len(filled) - 1) and extents[filled[0]] == (0, right - left):
        # Selecting a maze with the mouse misses the indent of its first line.
        first = Line(filled[0].number, " " * left + filled[0].text)
        cut = [first if line is filled[0] else line for line in cut]
        filled[0], extents[first] = first, (left, right)
    lids = [line.text[left:right].ljust(right - left) for line in (filled[0], filled[-1])]
    has_sides = agreeing >= _MOST * len(filled) and 2 * len(filled) > len(cut) and right - left > 2
    is_walled = has_sides and all(4 * lid.count(" ") < len(lid) for lid in lids)
    leftmost, rightmost = min(extents[line][0] for line in filled), max(extents[line][1] for line in filled)
    if not is_walled:
        return cut, *_with_blank_columns(leftmost, rightmost, [row for _, row in cut]), []

    wall = mode(lids[0])

    def is_ragged(line: Line) -> bool:
        end = len(line.text.rstrip())
        if end > right:
            # What stands beside the outer wall is a label, unless it is wall too.
            return wall in line.text[right:] or (end == right + 1 and line.text[right - 1] != " ")
        # A gap in the side wall has floor before it, so it shortens a row by two or more.
        return end == right - 1 and line not in (filled[0], filled[-1]) and line.text[end - 1] not in MARKS

    left = leftmost if any(wall in line.text[:left] for line in filled) else left
    within = [line for line in cut if filled[0].number <= line.number <= filled[-1].number]
    rows = [line for line in within if line.text.strip() or len(line.text) == right]
    return rows, left, right, [at for at, line in enumerate(rows) if is_ragged(line)]


def _with_blank_columns(left: int, right: int, rows: list[str]) -> tuple[int, int]:
    """With no outer wall, blank sides are floor if they pad an open field, or give a lattice an odd width."""
    length = min(map(len, rows))
    if length == max(map(len, rows)) and _is_field([row[left:right] for row in rows]):
        return 0, length
    if (right - left) % 2 == 0 and any(row[::2] != row[1::2] for row in rows):
        return (left - 1, right) if left % 2 else (left, right + (length > right))
    return left, right


def _is_field(rows: list[str]) -> bool:
    """Whether these are obstacles on open ground, and not a lattice of posts."""
    posts = ("".join(row[left::2] for row in rows[top::2]) for top, left in product((0, 1), repeat=2))
    return all(" " in each for each in posts)


def _narrowed(characters: Array) -> tuple[Array, int]:
    """Undo the widening that makes text look square, if widening the result gives the text back."""
    height, width = characters.shape
    if width > 3 and (characters[:, 1::2] == _BLANK).all() and (characters[:, ::2] != _BLANK).mean() > 0.25:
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
