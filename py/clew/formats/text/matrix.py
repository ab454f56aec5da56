"""The matrix file: `width height`, the rows inside the outer wall, then the start and the goal."""

import re
from dataclasses import replace

import numpy as np

from ...errors import MazeError, counted
from ...grids import BlockGrid
from ..legend import FLOOR, WALL, Role, shown
from ..reading import Hints, Reading, Unclear
from ..spelling import code_points
from .choosing import choose, picking
from .cutting import Cutter
from .lines import SAMPLE, Line
from .proposal import Custom, Proposal
from .roles import Roles
from .statements import ROWS_FIRST, StatedEnds, with_ends
from .symbol_grid import propose
from .table import Table

_SIZE, _ENDS = "width height", "startRow startColumn goalRow goalColumn"
_NUMERIC = re.compile(r'[\s,;"]*+-?\d++(?:[\s,;"]+-?\d|$)')
_SKIPPED = re.compile(r'[\s,;"]*+($|(#|//).{0,9}[^\W\d]{3})')
_ADDED_WALL = "The file leaves out the outer wall, which Clew adds: the file's (0,0) is (1,1) here."


def _numbers(line: Line) -> list[int]:
    """The numbers of a short line that holds nothing else, but for a remark after them."""
    text = re.sub(r"(#|//).*|[,;\"]", " ", line.text).split(maxsplit=5)
    return [int(word) for word in text] if all(re.fullmatch(r"-?\d{1,9}", word) for word in text) else []


def _body(lines: list[Line]) -> list[Line]:
    """The lines that are not blank, from the first to the last that begin with a number."""
    numeric = [at for at, (_, text) in enumerate(lines) if _NUMERIC.match(text, 0, SAMPLE)] or [len(lines)]
    return [line for line in lines[numeric[0] : numeric[-1] + 1] if not _SKIPPED.match(line.text)]


def is_matrix(lines: list[Line]) -> bool:
    lines = _body(lines)
    if len(lines) < 3 or len(size := _numbers(lines[0])) != 2 or len(ends := _numbers(lines[-1])) != 4:
        return False
    # In a grid that is four wide, the last row looks much like the ends.
    is_last_row = {*ends} <= {0, 1} and len(re.findall(r"\w+", lines[1].text[:SAMPLE])) == 4
    is_last_row &= sorted(size) != sorted([4, len(lines) - 2])
    return not is_last_row and any(re.fullmatch(r'[01\s,;"]+', text[:SAMPLE]) for _, text in lines[1:-1][-3:])


def read_matrix(lines: list[Line], hints: Hints) -> Reading:
    lines = _body(lines)
    if len(lines) < 3:
        raise MazeError(f"A matrix file needs a line `{_SIZE}`, the rows, and a line `{_ENDS}`.")
    first, *body, last = lines
    for line, form in ((first, _SIZE), (last, _ENDS)):
        if len(_numbers(line)) != len(form.split()):
            raise MazeError(f"Line {line.number} should be `{form}`, not {line.text[:40]!r}.")
    table = _table(first, body)
    if hints.wall not in (None, "0", "1"):
        raise MazeError(f"The wall of a matrix file is 1 or 0, not {hints.wall!r}.")
    ends = StatedEnds(_numbers(last), last.number, prefers_first=True, offset=1)

    def with_wall(wall: str, orders: tuple[str, ...]) -> Proposal:
        legend: dict[str, Role] = {symbol: WALL if symbol == wall else FLOOR for symbol in table.counts}
        inner = propose(Roles(table, legend, hints), Custom.PLAIN, "matrix")
        costs = None if inner.costs is None else np.pad(inner.costs, 1, constant_values=1)
        whole = replace(inner, floor=np.pad(inner.floor, 1), costs=costs, route=None, notes=(_ADDED_WALL,))
        return with_ends(whole, ends._replace(orders=orders))[0]

    wall, other = ("0", "1") if hints.wall == "0" or ("1", FLOOR) in hints.legend else ("1", "0")
    proposal = with_wall(wall, (ROWS_FIRST,))
    if strangers := [symbol for symbol in table.counts if symbol not in ("0", "1", *dict(hints.legend))]:
        where = table.where(table.places(strangers[:1], 1)[0]).capitalize()
        proposal = replace(proposal, doubt=MazeError(f"{where}: {shown(strangers[0])} is neither 0 nor 1."))
    elif proposal.doubt:
        # The format is fixed, so another reading is only offered.
        others = [with_wall(wall, ends.orders), with_wall(other, ends.orders)]
        choices = {
            f"{it.label}, and the ends are {it.counting}": picking(it) for it in others if not it.doubt
        }
        choices |= getattr(proposal.doubt, "choices", {})
        proposal = replace(proposal, doubt=Unclear(str(proposal.doubt), choices))
    return replace(choose([proposal]), wall=wall, other_walls=(other,), other_formats=("grid",))


def _table(size: Line, body: list[Line]) -> Table:
    """The rows, which must be as many and as long as the size says, in either order."""
    width, height = _numbers(size)
    try:
        BlockGrid(width, height)
    except MazeError as error:
        raise MazeError(f"Line {size.number}: {error}") from None
    cutter = Cutter(next((mark for mark in ";,\t " if mark in body[len(body) // 2].text.strip()), ""))
    rows = [cutter.cut(line.text).strip() for line in body]
    if len(rows[len(rows) // 2]) == height != width and len(rows) != height:
        width, height = height, width
    for line, row in zip(body, rows, strict=True):
        if len(row) != width:
            found = f"Line {line.number} has {counted(len(row), 'value')}"
            raise MazeError(f"{found}, but line {size.number} gives a width of {width}.")
    if len(rows) != height:
        found = counted(len(rows), "row")
        raise MazeError(f"Line {size.number} gives a height of {height}, but the file has {found}.")
    return Table(code_points(rows, width), [line.number for line in body], range(width), cutter.names)
