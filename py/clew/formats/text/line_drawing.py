"""Mazes drawn with lines: +--+, o---o, |_| and box-drawing characters."""

import re
import unicodedata

import numpy as np

from ...arrays import Array
from ...errors import MazeError
from ...grids import BlockGrid
from ..ends import finish
from ..reading import Hints, Reading
from ..spelling import code_points, is_closed
from .marks import find_marks
from .source import Line, Source, has_words, several_mazes
from .table import Table

_UP, _RIGHT, _DOWN, _LEFT = 1, 2, 4, 8
_UPRIGHT, _LEVEL = _UP | _DOWN, _LEFT | _RIGHT
_ARMS = {"UP": _UP, "RIGHT": _RIGHT, "DOWN": _DOWN, "LEFT": _LEFT, "VERTICAL": _UPRIGHT, "HORIZONTAL": _LEVEL}
_ASCII_ARMS = {"|": _UPRIGHT, "-": _LEVEL, "=": _LEVEL}
_BOX = range(0x2500, 0x2580)
_BLANK = ord(" ")
_FILLS = ("#", "█")
_MAX_PITCH = 12


def read(source: Source, hints: Hints) -> Reading | None:
    """The maze, or None if the strokes do not lie on a lattice."""
    lines, was_parted = _drawn_lines(source.lines)
    if len(lines) < 2:
        return None
    width = max(len(line.text) for line in lines)
    BlockGrid(width // 4 + 1, len(lines))
    canvas = code_points([line.text for line in lines], width)
    arms = _arms(canvas)
    rows, columns = _posts(canvas, arms)
    if not len(rows) or not len(columns) or rows[0] == rows[-1] or columns[0] == columns[-1]:
        return None
    down, across = (int(np.gcd.reduce(np.diff(posts))) for posts in (rows, columns))
    window = np.s_[:, columns[0] : columns[-1] + 1]
    is_compact = canvas.max() >= _BOX.start and (across > 1 or _arms_join(arms))
    is_whole = rows[0] == 0 and rows[-1] == len(lines) - 1
    if max(down, across) > _MAX_PITCH or not is_whole or (min(down, across) == 1 and not is_compact):
        if was_parted:
            raise several_mazes(was_parted)
        return None

    table = Table(
        _contents(np.where(arms > 0, _BLANK, canvas)[window], down, across),
        [lines[at * down // 2].number for at in range(2 * (len(lines) - 1) // down + 1)],
        [columns[0] + at * across // 2 for at in range(2 * (columns[-1] - columns[0]) // across + 1)],
        {},
    )
    filled = table.mask(_FILLS)
    if filled.sum() > filled[1::2, 1::2].sum() or (filled.any() and max(filled.shape) < 4):
        return None
    floor, broken = np.zeros((2, *filled.shape), bool)
    floor[1::2, 1::2] = ~filled[1::2, 1::2]
    floor[::2, 1::2], broken[::2, 1::2] = _openings(arms[window][::down], across, _RIGHT, _LEFT)
    floor.T[::2, 1::2], broken.T[::2, 1::2] = _openings(arms[window].T[::across], down, _DOWN, _UP)
    if broken.any():
        where = table.where(divmod(int(broken.argmax()), broken.shape[1])).capitalize()
        raise MazeError(f"{where}: this wall is only partly drawn.")
    has_entries = table.counts.keys() - {" ", "S", "G", "#"}
    if has_entries and not (floor[2:-1:2].any() or floor[:, 2:-1:2].any()):
        raise MazeError(
            f"The drawing at line {lines[0].number} is a table, not a maze: every cell is walled in."
        )

    spare = [symbol for symbol in table.counts if symbol not in (" ", *_FILLS) and not symbol.isdigit()]
    marks = find_marks(table, spare, hints, step=2)
    is_contest = floor.shape in ((33, 33), (65, 65)) and is_closed(~floor)
    maze, rule = finish(
        floor,
        hints,
        cells=True,
        start=marks.start,
        goals=marks.goals,
        route=marks.route,
        micromouse=is_contest,
    )
    return Reading(maze, "drawing", rule, other_formats=("grid",) * (min(down, across) > 1))


def _drawn_lines(lines: list[Line]) -> tuple[list[Line], int]:
    """The lines from the drawing's top to its bottom, and the line after the first break among them."""
    starts = [line.text[:200] for line in lines]
    barred = [False, *("|" in line.text for line in lines), False]
    drawn = []
    for at, text in enumerate(starts):
        is_stroked = barred[at + 1] or re.search(r"[─-╿]|[+o]-|-[+o]|^[+o\s]*[+o] +[+o][+o\s]*$", text)
        is_lid = (barred[at] or barred[at + 2]) and re.search("[-_=]", text)
        is_prose = has_words(text) and sum(map(str.isalpha, text.replace("o", ""))) > len(text.strip()) / 2
        if (is_stroked or is_lid) and (not is_prose or text.lstrip()[0] in "|+" or text.endswith("|")):
            drawn.append(at)
    if not drawn:
        return [], 0
    span = range(drawn[0], drawn[-1] + 1)
    breaks = {at for at in {*span} - {*drawn} if not starts[at] or has_words(starts[at])}
    kept = [Line(lines[at].number, lines[at].text.rstrip().expandtabs()) for at in span if at not in breaks]
    parted = lines[next(at for at in drawn if at > min(breaks))].number if breaks else 0
    if "_" in kept[-1].text:
        kept = _floors_apart(kept)
    return kept, parted


def _floors_apart(lines: list[Line]) -> list[Line]:
    """An underscore lies at the foot of its line, so it is given a line of its own."""
    halves = []
    for number, text in lines:
        halves.append(Line(number, text.replace("_", " ").replace(".", " ")))
        halves.append(Line(number, re.sub("[^_ ]", " ", text).replace("_", "-")))
    return halves[1:]


def _arms(canvas: Array) -> Array:
    """The directions in which each character's strokes leave its square."""
    arms = np.zeros(canvas.shape, np.uint8)
    for symbol, ways in _ASCII_ARMS.items():
        arms |= (canvas == ord(symbol)).view(np.uint8) * ways
    if canvas.max() >= _BOX.start:
        names = [unicodedata.name(chr(code)).split() for code in _BOX]
        table = np.zeros(_BOX.stop + 1, np.uint8)
        table[_BOX] = [sum(_ARMS.get(word, 0) for word in {*name}) for name in names]
        arms |= table.take(canvas, mode="clip")
    return arms


def _posts(canvas: Array, arms: Array) -> tuple[Array, Array]:
    """The lines and the columns that walls run along, in order; some may be repeated."""
    rows, columns = (np.flatnonzero((arms & way).any(axis)) for way, axis in ((_LEVEL, 1), (_UPRIGHT, 0)))
    if not len(rows) or not len(columns):
        return rows, columns
    top, left = rows[0], columns[0]
    if arms[top, left] or canvas[top, left] == _BLANK:
        return rows, columns
    is_post = canvas == canvas[top, left]
    post_rows = np.flatnonzero(is_post[:, left])
    post_columns = left + np.flatnonzero(is_post[top, left : columns[-1] + 1])
    # Where a post stands at every crossing, strokes between them are a drawn route.
    if min(len(post_rows), len(post_columns)) > 2 and is_post[post_rows][:, post_columns].all():
        rows, columns = rows[-1:], columns[-1:]
    return np.sort(np.append(post_rows, rows)), np.sort(np.append(post_columns, columns))


def _arms_join(arms: Array) -> bool:
    """Whether lines run in neighbouring columns and rows, with no blank corridor between them."""
    return bool((arms > 0).mean() > 0.8)


def _openings(arms: Array, pitch: int, onward: int, back: int) -> tuple[Array, Array]:
    """Along each line of posts: which walls are absent, and which are only partly drawn."""
    if pitch == 1:
        is_open = (arms[:, :-1] & onward == 0) | (arms[:, 1:] & back == 0)
        return is_open, np.zeros_like(is_open)
    drawn = [arms[:, at::pitch] & (onward | back) > 0 for at in range(1, pitch)]
    strokes = np.sum(drawn, axis=0, dtype=np.uint8)
    is_door = (strokes == pitch - 2) & ~drawn[pitch // 2 - 1] & (pitch % 2 == 0)
    is_open = (strokes == 0) | is_door
    return is_open, ~is_open & (strokes < strokes.max())


def _contents(canvas: Array, down: int, across: int) -> Array:
    """The first character in each cell and each opening, as a lattice of blocks. Posts are blank."""

    def fold(canvas: Array, pitch: int) -> Array:
        folded = np.full((2 * (len(canvas) - 1) // pitch + 1, canvas.shape[1]), _BLANK, canvas.dtype)
        folded[::2] = canvas[::pitch]
        for at in reversed(range(1, pitch)):
            np.copyto(folded[1::2], canvas[at::pitch], where=canvas[at::pitch] != _BLANK)
        return folded

    contents = np.ascontiguousarray(fold(fold(canvas, down).T, across).T)
    contents[::2, ::2] = _BLANK
    return contents
