"""Mazes drawn with lines: +--+, o---o, |_| and box-drawing characters. The lines are walls, or passages."""

import re
import unicodedata
from dataclasses import replace

import numpy as np

from ...arrays import Array
from ...grids import BlockGrid
from ..legend import FLOOR, ROUTE, WALL, Role
from ..reading import Hints, Unclear
from ..spelling import code_points
from ..wall_codes import WALLED_IN, codes_of
from .excerpts import Excerpt, runs_of_rows
from .lines import SAMPLE, Line, has_words
from .proposal import Custom, Proposal
from .roles import Roles
from .symbols import SOLID, TRAILS
from .table import Table

_UP, _RIGHT, _DOWN, _LEFT = 1, 2, 4, 8
_MARK = 16
"""Stands, in place of arms, for a letter or another character that is no stroke."""
_UPRIGHT, _LEVEL = _UP | _DOWN, _LEFT | _RIGHT
_ARMS = {"UP": _UP, "RIGHT": _RIGHT, "DOWN": _DOWN, "LEFT": _LEFT, "VERTICAL": _UPRIGHT, "HORIZONTAL": _LEVEL}
_ASCII_ARMS = {"|": _UPRIGHT, "-": _LEVEL, "=": _LEVEL}
_BOX = range(0x2500, 0x2580)
_BLANK = ord(" ")
_FILLS = ("#", "█")
_MAX_PITCH = 12


def find_drawings(lines: list[Line]) -> list[Excerpt]:
    """The runs of lines that have strokes, or posts, and are not prose."""
    starts = [line.text[:SAMPLE] for line in lines]
    barred = [False, *("|" in line.text for line in lines), False]

    def is_drawn(at: int) -> bool:
        text = starts[at]
        is_stroked = barred[at + 1] or re.search(r"[─-╿]|[+o]-|-[+o]|^[+o\s]*[+o] +[+o][+o\s]*$", text)
        is_lid = (barred[at] or barred[at + 2]) and re.search("[-_=]", text)
        if not (is_stroked or is_lid):
            return False
        return text.lstrip().startswith(("|", "+")) or text.endswith("|") or not has_words(text)

    def joins(upper: range, lower: range) -> bool:
        above, below = starts[upper[-1]], starts[lower[0]]
        if any(map(has_words, starts[upper.stop : lower.start])):
            return False
        return bool(re.search("[|│║┃]", below) or ("_" not in above and re.search("[|│║┃]", above)))

    if not any(barred) and all(map(str.isascii, starts)):
        return []
    return runs_of_rows(lines, [len(text) * is_drawn(at) for at, text in enumerate(starts)], joins)


def propose_drawings(lines: list[Line], hints: Hints) -> list[Proposal]:
    """The strokes as walls, and as passages. There is neither if they do not lie on a lattice."""
    lines = [Line(number, text.rstrip().expandtabs()) for number, text in lines if text]
    lines = _floors_apart(lines) if "_" in lines[-1].text else lines
    width = max(len(line.text) for line in lines)
    BlockGrid(width // 4 + 1, len(lines))
    canvas = code_points([line.text for line in lines], width)
    arms = _arms(canvas)
    rows, columns = _posts(canvas, arms)
    if len({*rows.tolist()}) < 2 or len({*columns.tolist()}) < 2 or np.ptp(rows) < len(lines) - 1:
        return []
    down, across = (int(np.gcd.reduce(np.diff(posts))) for posts in (rows, columns))
    # Box characters may run in neighbouring rows and columns, with no blank corridor between them.
    is_compact = canvas.max() >= _BOX.start and (across > 1 or (arms > 0).mean() > 0.8)
    if max(down, across) > _MAX_PITCH or (min(down, across) == 1 and not is_compact):
        return []

    window = np.s_[:, columns[0] : columns[-1] + 1]
    symbols = np.maximum(canvas * (arms == 0), _BLANK)[window]
    arms = arms[window] | (symbols != _BLANK).view(np.uint8) * _MARK
    contents = _contents(symbols, down, across)
    numbers = [lines[at * down // 2].number for at in range(len(contents))]
    offsets = [columns[0] + at * across // 2 for at in range(contents.shape[1])]
    is_open, broken = np.zeros((2, *contents.shape), bool)
    is_open[::2, 1::2], broken[::2, 1::2] = _openings(arms[::down], across, _RIGHT, _LEFT)
    is_open.T[::2, 1::2], broken.T[::2, 1::2] = _openings(arms.T[::across], down, _DOWN, _UP)

    at_posts = np.full(np.add(contents.shape, 2), _BLANK, contents.dtype)
    at_posts[1::2, 1::2], contents[::2, ::2] = contents[::2, ::2], _BLANK
    table = Table(contents, numbers, offsets, {})
    filled = table.mask(_FILLS)
    # A wall's symbol between the cells shows that the strokes are something else.
    is_packed = table.mask(SOLID)[::2, 1::2].mean() > 1 / 3
    if is_packed or filled.sum() > filled[1::2, 1::2].sum() or (max(filled.shape) < 4 and down > 2):
        return []
    proposals = [_as_walls(table, is_open, broken, hints)]
    if hints.format == "passages" or (len(table.counts) == 1 and not proposals[0].is_enclosed):
        posts = Table(at_posts, [0, *numbers, 0], [0, *offsets, 0], {})
        proposals.append(_as_passages(posts, is_open, hints))
    return [proposal for proposal in proposals if hints.format in (None, proposal.format)]


def _as_walls(table: Table, is_open: Array, broken: Array, hints: Hints) -> Proposal:
    # Numbers in the cells are most often distances, and dots a route that skips the passages.
    given: dict[str, Role] = {symbol: FLOOR for symbol in table.counts if symbol == " " or symbol.isdigit()}
    given |= dict.fromkeys(_FILLS, WALL) | dict.fromkeys(TRAILS, ROUTE)
    roles = Roles(table, given, hints)
    floor = is_open & roles.floor
    floor[1::2, 1::2] = roles.floor[1::2, 1::2]
    doubt = None
    if broken.any():
        where = table.where(divmod(int(broken.argmax()), broken.shape[1])).capitalize()
        choices = {"Take each character for a block": replace(hints, format="grid")}
        doubt = Unclear(f"{where}: this wall is only partly drawn.", choices)
    elif table.counts.keys() - {" ", "S", "G", "#"} and not (floor[2:-1:2].any() or floor[:, 2:-1:2].any()):
        doubt = Unclear(f"The drawing at line {table.numbers[0]} is a table: every cell is walled in.", {})
    hints = replace(hints, format="drawing")
    proposal = Proposal("drawing", floor, hints, "the lines are walls", Custom.USUAL, True, doubt=doubt)
    return roles.marking(proposal)


def _as_passages(posts: Table, is_open: Array, hints: Hints) -> Proposal:
    """Each post is a cell, and each stroke joins two."""
    floor = np.zeros(posts.characters.shape, bool)
    floor[1:-1:2, 2:-1:2], floor[2:-1:2, 1:-1:2] = ~is_open[::2, 1::2], ~is_open[1::2, ::2]
    floor[1::2, 1::2] = codes_of(floor) != WALLED_IN
    custom = Custom.UNUSUAL if hints.format is None else Custom.PLAIN
    passages = replace(hints, format="passages")
    proposal = Proposal("passages", floor, passages, "the lines are passages", custom, True)
    return Roles(posts, {" ": FLOOR}, hints).marking(proposal)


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
    # A stroke that stops halfway through its square stops at a post.
    rows = np.flatnonzero(((arms & _LEVEL > 0) | (arms == _UP) | (arms == _DOWN)).any(axis=1))
    columns = np.flatnonzero(((arms & _UPRIGHT > 0) | (arms == _LEFT) | (arms == _RIGHT)).any(axis=0))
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


def _openings(arms: Array, pitch: int, onward: int, back: int) -> tuple[Array, Array]:
    """Along each line of posts: which walls are absent, and which are only partly drawn."""
    if pitch == 1:
        # A mark has no strokes of its own, so its neighbour's counts for both.
        out, back_in = arms[:, :-1] & onward > 0, arms[:, 1:] & back > 0
        is_open = ~(out & (back_in | (arms[:, 1:] == _MARK)) | back_in & (arms[:, :-1] == _MARK))
        return is_open, np.zeros_like(is_open)
    drawn = [arms[:, at::pitch] & (onward | back) > 0 for at in range(1, pitch)]
    strokes = np.sum(drawn, axis=0, dtype=np.uint8)
    is_door = (strokes == pitch - 2) & ~drawn[pitch // 2 - 1] & (pitch % 2 == 0)
    is_open = (strokes == 0) | is_door
    return is_open, ~is_open & (strokes < strokes.max())


def _contents(canvas: Array, down: int, across: int) -> Array:
    """The first character in each cell and each opening, as a lattice of blocks."""

    def fold(canvas: Array, pitch: int) -> Array:
        folded = np.full((2 * (len(canvas) - 1) // pitch + 1, canvas.shape[1]), _BLANK, canvas.dtype)
        folded[::2] = canvas[::pitch]
        for at in reversed(range(1, pitch)):
            np.copyto(folded[1::2], canvas[at::pitch], where=canvas[at::pitch] != _BLANK)
        return folded

    return np.ascontiguousarray(fold(fold(canvas, down).T, across).T)
