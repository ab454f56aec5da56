"""Finding the rows of a grid among titles, headers and prose, and settling the blanks around them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product

import numpy as np

from ...arrays import Array
from ...errors import MazeError, counted
from ...grids import BlockGrid
from ..spelling import code_points
from .cutting import Cutter, separator_of
from .excerpts import Excerpt, runs_of_rows
from .lines import SAMPLE, Line, has_words, is_numbers, spread
from .symbols import MARKS, cost_of, shows_floor
from .table import Table

_REMARK = re.compile(r"\s//\s*\w.*|(?<=[\d,])\s+#\s*[^\W\d]{3}.*")
_RULE = re.compile(r"\s*([-=_~*`])\1{2,}\s*")


def find_grids(lines: list[Line]) -> list[Excerpt]:
    """The runs of lines that agree in width, more or less, and share a few symbols."""
    lines = [Line(number, _without_remark(text)) for number, text in lines]
    plain = [
        text for text in spread([text for _, text in lines if text.strip(' \t,;"')]) if not has_words(text)
    ]
    used = {symbol for text in plain if not _RULE.fullmatch(text) for symbol in text[:SAMPLE]}
    if not (plain := [text for text in plain if text.strip()[0] in used]):
        return []
    cutter = Cutter(separator_of(plain))
    rows = [cutter.cut(text) for _, text in lines]
    sample = [cutter.cut(text).rstrip() for text in plain]
    widths = Counter(map(len, sample))
    width = max(widths, key=lambda width: width * widths[width])
    sample = [row[:SAMPLE] for row in sample if 2 * len(row) > width]
    uses = Counter(symbol for row in sample for symbol in {*row} - {" "})
    alphabet = {symbol for symbol in uses if uses[symbol] > 1 or len(plain) < 4 or symbol in "#.01"}
    alphabet |= {symbol.swapcase() for symbol in alphabet}
    costs = [symbol for symbol in uses if cost_of(cutter.name(symbol))]
    if len(costs) > 2 and 2 * sum(uses[symbol] for symbol in costs) > uses.total():
        # Any cost belongs among costs, though it occurs only once.
        alphabet |= {*"123456789", *(cell for cell, name in cutter.names.items() if cost_of(name))}
    has_blank_floor = any(" " in row.strip() for row in sample) or not shows_floor("".join(sample))

    def is_row(at: int) -> bool:
        text, row = lines[at].text, rows[at].rstrip()
        symbols = row.lstrip()[:SAMPLE].replace(" ", "")
        if not symbols:
            return False
        if len(row) == width and alphabet.issuperset(symbols):
            return True
        known = alphabet if is_numbers(text) or has_words(text) else alphabet | MARKS
        share = sum(symbol in known for symbol in symbols) / len(symbols)
        if is_numbers(text):
            is_among_equals = any(len(rows[near % len(rows)]) == len(row) > 2 for near in (at - 1, at + 1))
            return (len(row) == width or is_among_equals) and share >= (1 if " " in row.lstrip() else 0.5)
        return share >= 0.5 if len(row) == width else share >= 0.75 and len(rows[at]) > 1

    def joins(upper: range, lower: range) -> bool:
        above, below = rows[upper[-1]].strip(), rows[lower[0]].strip()
        between = rows[upper.stop : lower.start]
        is_piece = min(len(upper), len(lower)) < 3
        if _is_solid(above) and _is_solid(below):
            return is_piece and all(len(row) == len(above) for row in between)
        if any(map(str.strip, between)):
            return all(sum(symbol in alphabet for symbol in row[:SAMPLE]) > 1 for row in between) and (
                has_blank_floor or all(len(row.strip()) == len(above) == len(below) for row in between)
            )
        sides = {row.strip()[:1] + row.strip()[-1:] for row in rows[upper.start + 1 : lower.stop - 1]} - {""}
        return has_blank_floor or (len(above) == len(below) and (is_piece or len(sides) == 1))

    is_listed = [is_row(at) for at in range(len(rows))]
    _add_blank_rows(is_listed, rows, width)
    return runs_of_rows(
        lines, [len(row) * listed for row, listed in zip(rows, is_listed, strict=True)], joins
    )


def _without_remark(text: str) -> str:
    return _REMARK.sub("", text) if "/" in text or ("#" in text and text.lstrip()[0].isdigit()) else text


def _is_solid(row: str) -> bool:
    """Whether a row is one symbol but for a gap or two, as the top and the bottom of an outer wall are."""
    row = row[::2] if row[1::2].isspace() else row
    wall = max({*row[:2], *row[-2:]} - {" "}, key=row.count, default=" ")
    return (
        len(row) > 2
        and 3 * row.count(wall) >= 2 * len(row) - 1
        and len([*filter(None, row.split(wall))]) <= 2
    )


def _add_blank_rows(is_listed: list[bool], rows: list[str], width: int) -> None:
    """With no outer wall the first or last row may be all blank. A lattice has an odd number of rows."""
    listed = [at for at, is_row in enumerate(is_listed) if is_row]
    if listed and not all(
        _is_solid(rows[listed[at]]) and len(rows[listed[at]].strip()) == width for at in (0, -1)
    ):
        beside = [at for at in (listed[0] - 1, listed[-1] + 1) if 0 <= at < len(rows)]
        blank = [at for at in beside if rows[at].isspace() and len(rows[at]) >= width]
        for at in blank if (listed[-1] - listed[0] + len(blank)) % 2 == 0 else ():
            is_listed[at] = True


def table_of(lines: list[Line], notes: Sequence[Line] = ()) -> Table:
    """The rectangle of symbols that these rows make. If the notes state its width, it is not narrowed."""
    cutter = Cutter(separator_of(spread([text for _, text in lines if text.strip()])))
    cut = _without_numbering([Line(number, cutter.cut(text)) for number, text in lines], cutter)
    sample = [row.strip()[:SAMPLE] for row in spread([row for _, row in cut])]
    if has_blank_floor := any(" " in row for row in sample) or not shows_floor("".join(sample)):
        cut, left, right = _margins(cut)
    else:
        cut = [Line(number, row.strip()) for number, row in cut if row.strip()]
        left, right = 0, Counter(len(row) for _, row in cut).most_common(1)[0][0]
        for line in cut:
            if len(line.text) != right:
                raise _ragged(line, left, right)
    # Refuse a huge grid before making it; it may yet be narrowed to half.
    BlockGrid(max(1, (right - left) // 2), len(cut))
    characters, step = code_points([row[left:right] for _, row in cut], right - left), 1
    is_stated = any(is_numbers(text) and str(right - left) in text.split() for _, text in notes)
    if has_blank_floor and not cutter.separator and not is_stated:
        characters, step = _narrowed(characters)
    return Table(characters, [line.number for line in cut], range(left, right, step), cutter.names)


def _ragged(line: Line, left: int, right: int) -> MazeError:
    found = counted(len(line.text.rstrip()) - left, "column")
    return MazeError(f"Line {line.number} has {found}, but the other rows have {right - left}.")


def _without_numbering(cut: list[Line], cutter: Cutter) -> list[Line]:
    """Leave out a row that numbers the columns, and a column that numbers the rows."""
    body = {cutter.name(cell) for _, row in cut[1:9] for cell in row.lstrip()[1:SAMPLE]}
    # Among costs, 1 2 3 4 may be a row like any other.
    firsts = (0,) if sum(cost_of(symbol) is not None for symbol in body) > 3 else (0, 1)

    def counts_up(cells: str) -> bool:
        names = [cutter.name(cell) for cell in cells[:10]]
        return len(names) > 3 and any(
            names == [str(first + at) for at in range(len(names))] for first in firsts
        )

    cut = cut[counts_up(cut[0].text.strip()) :]
    if counts_up("".join(row.lstrip()[:1] for _, row in cut)):
        return [Line(number, row.lstrip()[1:]) for number, row in cut]
    return cut


def _margins(cut: list[Line]) -> tuple[list[Line], int, int]:
    """Where floor is blank: the rows, and the columns at which the maze begins and ends."""
    filled = [line for line in cut if line.text.strip()]
    extents = {line: (len(line.text) - len(line.text.lstrip()), len(line.text.rstrip())) for line in filled}
    (left, right), agreeing = Counter(extents.values()).most_common(1)[0]
    if extents[filled[0]] == (0, right - left):
        # Selecting a maze with the mouse misses the indent of its first line.
        first = Line(filled[0].number, " " * left + filled[0].text)
        cut = [first if line is filled[0] else line for line in cut]
        filled[0], extents[first] = first, (left, right)
    lids = [line.text[left:right].ljust(right - left) for line in (filled[0], filled[-1])]
    if agreeing < 0.7 * len(filled) or any(4 * lid.count(" ") >= len(lid) for lid in lids):
        left, right = min(extents[line][0] for line in filled), max(extents[line][1] for line in filled)
        return cut, *_with_blank_columns(left, right, [row for _, row in cut])

    wall = Counter(lids[0]).most_common(1)[0][0]
    for line in filled:
        end = extents[line][1]
        # A gap in the side wall has floor before it, so it shortens a row by two or more.
        is_gap = end < right - (line not in (filled[0], filled[-1])) or line.text[end - 1] in MARKS
        if wall in line.text[right:] or (end < right and not is_gap):
            raise _ragged(line, left, right)
    # What stands beside the outer wall is a label, unless it is wall too or a mark in front of a gap.
    beside = [line.text[:left].strip() for line in filled], [line.text[right:].strip() for line in filled]
    if any(wall in text or text in MARKS for text in beside[0]):
        left = min(extents[line][0] for line in filled)
    return [line for line in cut if line.text.strip() or len(line.text) == right], left, right


def _with_blank_columns(left: int, right: int, rows: list[str]) -> tuple[int, int]:
    """With no outer wall, blank sides are floor if they pad an open field, or give a lattice an odd width."""
    length = min(map(len, rows))
    step = 2 if all(row[::2] == row[1::2] for row in rows) else 1
    is_odd_lattice = {left, length - right} <= {0, step} and length // step % 2
    if length == max(map(len, rows)) and (
        is_odd_lattice or _is_field([row[left:right:step] for row in rows])
    ):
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
    width = characters.shape[1]
    if width > 2 and (characters[:, 1::2] == ord(" ")).all():
        return np.ascontiguousarray(characters[:, ::2]), 2
    marks = [ord(mark) for mark in (*MARKS, ".", "*") if len(mark) == 1]
    for step in (2, 3):
        if width % step == 0 and width > 2 * step and len(characters) > 1:
            copies = [characters[:, at::step] for at in range(step)]
            narrow = np.maximum.reduce(copies)
            # A mark is written once in its block, among blanks.
            may_differ = np.isin(narrow, marks)
            if all(((copy == narrow) | may_differ & (copy == ord(" "))).all() for copy in copies) and (
                np.count_nonzero(copies[0] != copies[1]) * 4 < narrow.size
            ):
                return narrow, step
    return characters, 1
