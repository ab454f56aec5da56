"""Segments as the data of SVG paths, written a whole array at a time."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array

_SEGMENTS_PER_PATH = 15_000
"""Keeps a path under Illustrator's limit of 32,000 points."""


def path_data(segments: Array, precision: int, is_closed: bool) -> Iterator[str]:
    """The data of as few paths as will hold them, to the nearest 1 / `precision`, a power of ten."""
    # The nudge keeps two reckonings of one corner from rounding apart.
    points = np.floor(segments * precision + 0.5001)
    if points.shape[1] == 3:
        is_curve = ~np.isnan(points[:, 1, 0])
        points[~is_curve, 1] = 0
    else:
        is_curve = np.zeros(len(points), bool)
    points = points.astype(np.int32)
    lifts = np.flatnonzero((points[1:, 0] != points[:-1, -1]).any(axis=1)) + 1 if is_closed else None
    first = 0
    while first < len(points):
        stop = first + _SEGMENTS_PER_PATH
        if lifts is not None:
            stop = int(lifts[lifts >= stop].min(initial=len(points)))
        yield _commands(points[first:stop], is_curve[first:stop], precision)
        first = stop


def _commands(points: Array, is_curve: Array, precision: int) -> str:
    """Relative commands, with a move only where a segment does not start at the end of the last.

    Each segment is a column of characters with room for every part that a command may need. The parts
    that it does not need are zeros, which are dropped at the end.
    """

    def text(wanted: Array, *parts: str | Array) -> list[Array]:
        rows: list[Array] = []
        for part in parts if wanted.any() else ():
            is_word = isinstance(part, str)
            rows += _word(wanted, str(part)) if is_word else _number(wanted, np.asarray(part), precision)
        return rows

    starts, ends = points[:, 0], points[:, -1]
    move_x, move_y = np.concatenate([starts[:1], starts[1:] - ends[:-1]]).T
    (across, down), (pull_x, pull_y) = (ends - starts).T, (points[:, 1] - starts).T
    moves = (move_x | move_y) != 0
    moves[0] = True
    level, upright = ~is_curve & (down == 0), ~is_curve & (down != 0) & (across == 0)
    slanted = ~(is_curve | level | upright)

    characters = text(moves, "m", move_x, " ", move_y)
    characters += text(level, "h") + text(upright, "v") + text(slanted, "l")
    characters += text(is_curve, "q", pull_x, " ", pull_y, " ")
    characters += text(~upright, across) + text(is_curve | slanted, " ") + text(~level, down)
    return np.array(characters).T.tobytes().translate(None, b"\0").decode("ascii")


def _word(wanted: Array, word: str) -> list[Array]:
    """Rows of character codes that spell the word in each column where it is wanted."""
    return [wanted * np.uint8(code) for code in word.encode()]


def _number(wanted: Array, values: Array, precision: int) -> list[Array]:
    """Likewise for each value over `precision`, with no zeros at the end of a fraction."""

    def digit(numbers: Array, shown: Array) -> Array:
        return (numbers + ord("0")).astype(np.uint8) * shown

    magnitudes = abs(values) * wanted
    rest = magnitudes // precision
    fractions, shown, digits = magnitudes - rest * precision, wanted, []
    while shown.any():
        tens = rest // 10
        digits.append(digit(rest - tens * 10, shown))
        rest, shown = tens, tens > 0
    rows = [*_word(wanted & (values < 0), "-"), *reversed(digits)]
    rows += _word(fractions > 0, "." * bool(fractions.any()))
    while fractions.any():
        precision //= 10
        rows.append(digit(fractions // precision, fractions > 0))
        fractions = fractions % precision
    return rows
