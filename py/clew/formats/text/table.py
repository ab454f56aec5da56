"""Rows of symbols as a rectangle, once the blanks around and between them are settled."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise, product

import numpy as np

from ...arrays import Array
from ...errors import MazeError, counted
from ...grids import BlockGrid
from ...places import Place
from ..spelling import code_points
from .cutting import SAMPLE, Cutter, spread
from .source import Line, several_mazes
from .symbols import MARKS, shows_floor

MAX_SYMBOLS = 40


class Table:
    """A rectangle of symbols that remembers where in the file it came from."""

    def __init__(
        self, characters: Array, numbers: Sequence[int], columns: Sequence[int], names: Mapping[str, str]
    ) -> None:
        self.characters, self.numbers, self.columns = characters, numbers, columns
        self.codes: dict[str, int] = {}
        counts: Counter[str] = Counter()
        # With so few symbols, a pass for each is quicker than sorting or binning.
        flat, seen = characters.ravel(), np.zeros(characters.size, bool)
        while not seen[at := int(seen.argmin())]:
            if len(counts) == MAX_SYMBOLS:
                raise MazeError(f"The grid at line {numbers[0]} has too many different symbols for a maze.")
            symbol = names.get(chr(flat[at]), chr(flat[at]))
            self.codes[symbol] = int(flat[at])
            seen |= flat == flat[at]
            counts[symbol] = int(np.count_nonzero(seen)) - counts.total()
        self.counts = dict(counts.most_common())

    def mask(self, symbols: Iterable[str]) -> Array:
        """Where any of these symbols stands."""
        mask = np.zeros(self.characters.shape, bool)
        for symbol in self.codes.keys() & symbols:
            mask |= self.characters == self.codes[symbol]
        return mask

    def places(self, symbol: str, most: int) -> list[Place]:
        """The first places of a symbol, in reading order."""
        found = np.flatnonzero(self.mask([symbol]))[:most].tolist()
        return [divmod(at, self.characters.shape[1]) for at in found]

    def where(self, place: Place) -> str:
        return f"line {self.numbers[place[0]]}, column {self.columns[place[1]] + 1}"


def make_table(lines: list[Line], rows: list[str], cutter: Cutter) -> Table:
    """The table of these lines, which `cutter` has cut into these rows."""
    trimmed = [row.strip() for row in rows]
    symbols = {symbol for row in spread(trimmed) for symbol in row[:SAMPLE]}
    blank_floor = any(" " in row for row in spread(trimmed)) or not shows_floor(symbols)
    if not blank_floor:
        rows = trimmed
    extents = [(len(row) - len(row.lstrip()), len(row.rstrip())) for row in rows]
    filled = [at for at, row in enumerate(trimmed) if row]
    (indent, width), agreeing = Counter(extents[at] for at in filled).most_common(1)[0]
    lids = [rows[at][indent:width].ljust(width - indent) for at in (filled[0], filled[-1])]
    is_walled = agreeing >= 0.7 * len(filled) and all(4 * lid.count(" ") < len(lid) for lid in lids)
    # A line of blanks as long as a row is floor, where the maze has no outer wall.
    is_floor = [blank_floor and not is_walled and len(row) >= width for row in rows]
    shown = [row or " " * floor for row, floor in zip(trimmed, is_floor, strict=True)]
    _check_blank_lines(shown, lines, may_be_inside=blank_floor or _has_side_walls(trimmed))

    kept = filled if is_walled or not blank_floor else range(len(rows))
    for at in kept if is_walled or not blank_floor else ():
        # A gap in the side wall has floor before it, so it shortens a row by two or more.
        is_gap = extents[at][1] < width - (kept[0] < at < kept[-1]) or trimmed[at][-1] in MARKS
        if extents[at][1] != width and not (blank_floor and is_gap):
            found = counted(extents[at][1] - indent, "column")
            raise MazeError(f"Line {lines[at].number} has {found}, but the other rows have {width - indent}.")
    rows = [rows[at] for at in kept]

    indent, width = min(extents[at][0] for at in filled), max(extents[at][1] for at in filled)
    if blank_floor and not is_walled:
        indent, width = _with_blank_columns(indent, width, rows)
    indent += cutter.counts_up("".join(row[indent : indent + 1] for row in rows))
    # Refuse a huge grid before making it; it may yet be narrowed to half.
    BlockGrid(max(1, (width - indent) // 2), len(rows))
    characters, step = code_points([row[indent:width] for row in rows], width - indent), 1
    if blank_floor and not cutter.separator:
        characters, step = _narrowed(characters)
    return Table(characters, [lines[at].number for at in kept], range(indent, width, step), cutter.names)


def _with_blank_columns(indent: int, width: int, rows: list[str]) -> tuple[int, int]:
    """With no outer wall, blank sides are floor if they pad an open field, or give a lattice an odd width."""
    length = min(map(len, rows))
    step = 2 if all(row[::2] == row[1::2] for row in rows) else 1
    is_odd_lattice = {indent, length - width} <= {0, step} and length // step % 2
    if length == max(map(len, rows)) and (
        is_odd_lattice or _is_field([row[indent:width:step] for row in rows])
    ):
        return 0, length
    if (width - indent) % 2 == 0:
        return (indent - 1, width) if indent % 2 else (indent, width + (length > width))
    return indent, width


def _is_field(rows: list[str]) -> bool:
    """Whether these are obstacles on open ground, with neither side walls nor a lattice of posts."""
    sides = "".join(row[0] + row[-1] for row in rows)
    posts = ("".join(row[left::2] for row in rows[top::2]) for top, left in product((0, 1), repeat=2))
    return 4 * sides.count(" ") > len(sides) and all(" " in each for each in posts)


def _has_side_walls(rows: list[str]) -> bool:
    sides = Counter(row[0] + row[-1] for row in rows if row)
    return max(sides.values()) >= 0.75 * sides.total()


def _check_blank_lines(rows: list[str], lines: list[Line], may_be_inside: bool) -> None:
    """Refuse a blank line that may part two mazes, rather than be a slip or a row of floor."""
    filled = [at for at, row in enumerate(rows) if row]
    for above, below in pairwise(filled[2:-2]):
        if below > above + 1:
            solid = [row.count(row[0]) >= max(3, len(row) - 2) for row in (rows[above], rows[below])]
            if all(solid) or not may_be_inside:
                raise several_mazes(lines[below].number)


def _narrowed(characters: Array) -> tuple[Array, int]:
    """Undo the widening that makes text look square: a space after each symbol, or each one repeated."""
    blank, width = ord(" "), characters.shape[1]
    if width > 2 and (characters[:, 1::2] == blank).all():
        return np.ascontiguousarray(characters[:, ::2]), 2
    marks = {ord(mark) for mark in (*MARKS, ".", "*") if len(mark) == 1}
    for step in (2, 3):
        if width % step == 0 and width > 2 * step:
            groups = characters.reshape(len(characters), -1, step)
            merged = np.maximum.reduce([groups[..., at] for at in range(step)])
            uneven = np.logical_or.reduce([groups[..., at] != merged for at in range(step)])
            if np.count_nonzero(uneven) * 4 < uneven.size and {*merged[uneven].tolist()} <= marks:
                return merged, step
    return characters, 1
