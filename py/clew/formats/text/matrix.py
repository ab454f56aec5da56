"""The matrix file: `width height`, the rows inside the outer wall, then the start and the goal."""

import re

import numpy as np

from ...errors import MazeError, counted
from ...grids import BlockGrid
from ..ends import finish
from ..reading import Hints, Reading
from ..spelling import code_points
from .cutting import Cutter, separator_of
from .source import Line, Source, first_to_last

_SIZE, _ENDS = "width height", "startRow startColumn goalRow goalColumn"
_NUMERIC = re.compile(r'[\s,;"]*+-?\d++(?:[\s,;"]+-?\d|$)')
_SKIPPED = re.compile(r'[\s,;"]*+($|(#|//).{0,9}[^\W\d]{3})')


def _numbers(line: Line) -> list[int]:
    """The numbers of a short line that holds nothing else, but for a remark after them."""
    text = re.sub(r"(#|//).*|[,;\"]", " ", line.text).split(maxsplit=5)
    return [int(word) for word in text] if all(re.fullmatch(r"-?\d{1,9}", word) for word in text) else []


def _body(source: Source) -> list[Line]:
    """The lines that are not blank, from the first to the last that begin with a number."""
    lines = source.lines
    span = first_to_last(len(lines), lambda at: _NUMERIC.match(lines[at].text))
    return [line for line in lines[span] if not _SKIPPED.match(line.text)]


def is_matrix(source: Source) -> bool:
    lines = _body(source)
    if len(lines) < 3 or len(size := _numbers(lines[0])) != 2 or len(ends := _numbers(lines[-1])) != 4:
        return False
    # In a grid that is four wide, the last row looks much like the ends.
    is_last_row = {*ends} <= {0, 1} and 4 in size and len(re.findall(r"\w+", lines[1].text[:99])) == 4
    is_last_row &= sorted(size) != sorted([4, len(lines) - 2])
    return not is_last_row and any(re.fullmatch(r'[01\s,;"]+', text[:200]) for _, text in lines[1:-1][-3:])


def read(source: Source, hints: Hints) -> Reading:
    lines = _body(source)
    if len(lines) < 3:
        raise MazeError(f"A matrix file needs a line `{_SIZE}`, the rows, and a line `{_ENDS}`.")
    first, *body, last = lines
    for line, form in ((first, _SIZE), (last, _ENDS)):
        if len(_numbers(line)) != len(form.split()):
            raise MazeError(f"Line {line.number} should be `{form}`, not {line.text[:40]!r}.")
    width, height = _numbers(first)
    try:
        BlockGrid(width, height)
    except MazeError as error:
        raise MazeError(f"Line {first.number}: {error}") from None

    cutter = Cutter(separator_of([line.text for line in body[:9]]))
    rows = [cutter.cut(line.text).strip() for line in body]
    if len(rows[len(rows) // 2]) == height != width and len(rows) != height:
        width, height = height, width
    for line, row in zip(body, rows, strict=True):
        if len(row) != width:
            found = counted(len(row), "value")
            raise MazeError(
                f"Line {line.number} has {found}, but line {first.number} gives a width of {width}."
            )
    if len(rows) != height:
        found = f"{counted(len(rows), 'row')} before line {last.number}"
        raise MazeError(f"Line {first.number} gives a height of {height}, but the file has {found}.")
    digits = code_points(rows, width)
    if (bad := digits | 1 != ord("1")).any():
        down, across = divmod(int(bad.argmax()), width)
        found = repr(cutter.name(rows[down][across]))
        raise MazeError(f"Line {body[down].number}, column {across + 1}: {found} is neither 0 nor 1.")

    wall = hints.wall or "1"
    if wall not in ("0", "1"):
        raise MazeError(f"The wall of a matrix file is 1 or 0, not {wall!r}.")
    floor = np.pad(digits != ord(wall), 1)
    ends = _numbers(last)
    for what, (down, across), chosen in (("start", ends[:2], hints.start), ("goal", ends[2:], hints.goals)):
        fits = 0 <= down < height and 0 <= across < width
        if not chosen and not (fits and floor[down + 1, across + 1]):
            where = "in a wall" if fits else f"outside the maze, which is {width} wide and {height} high"
            raise MazeError(f"Line {last.number}: the {what}, row {down} column {across}, is {where}.")
    start, goal = (ends[0] + 1, ends[1] + 1), (ends[2] + 1, ends[3] + 1)
    maze, rule = finish(floor, hints, cells=False, start=start, goals=[goal])
    return Reading(maze, "matrix", rule, wall, ("0" if wall == "1" else "1",), ("grid",))
