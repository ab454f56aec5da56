"""Where in a picture the maze lies, among titles, frames and buttons, and how it is tilted."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from .regions import Box, Patches, bounds, breadth, grown, spread, widened

_MOST_DRAWINGS = 12


class Drawing(NamedTuple):
    body: Array
    """The busiest stroke, and those of about its size that are tangled up with it."""
    core: Box
    """The box round those and the slimmer ones."""
    strokes: Array
    """All of them, and the large strokes within a corridor, such as the rings of a round maze."""


def drawings(mask: Array) -> list[Drawing]:
    """The busiest drawing, and any other that stands apart and is half as busy.

    A stroke is busy if a row of pixels meets it many times, as it meets a maze and not a frame.
    """
    thickness, corridor = breadth(mask), breadth(mask, False)
    patches = Patches(grown(mask, min(thickness + 1, corridor // 4) // 2), diagonal=True)
    if not patches.count:
        return [Drawing(mask, bounds(mask), mask)]
    least, most = patches.boxes()
    spans, meetings = most - least + 1, np.bincount(patches.labels)
    busyness = np.maximum(meetings - 2 * spans[:, 0], 0) + meetings / 8
    is_plain = meetings < 3 * spans[:, 0]

    def gathered(chosen: Array, among: Array, reach: float) -> Array:
        """The chosen strokes, and all that come within reach of their box, except for frames."""
        while True:
            first, last = least[chosen].min(axis=0), most[chosen].max(axis=0)
            is_near = ((least <= last + reach) & (most >= first - reach)).all(axis=1)
            is_frame = is_plain & ((least < first - reach) & (most > last + reach)).all(axis=1)
            if not (more := among & is_near & ~is_frame & ~chosen).any():
                return chosen
            chosen = chosen | more

    found: list[Drawing] = []
    is_left = np.ones(patches.count, bool)
    while (busyness * is_left).max() >= busyness.max() / 2 and len(found) < _MOST_DRAWINGS:
        seed = (busyness * is_left).argmax()
        is_large = is_left & (spans.max(axis=1) >= min(spans[seed].max() / 4, 4 * (corridor + thickness)))
        body = gathered(np.arange(patches.count) == seed, is_left & (spans >= spans[seed] / 3).all(axis=1), 0)
        core = gathered(body, is_large, 0)
        chosen = gathered(core, is_large, 1.5 * corridor + thickness)
        is_left &= ~((least >= least[core].min(axis=0)) & (most <= most[core].max(axis=0))).all(axis=1)
        is_left &= ~is_plain
        is_left &= spans.min(axis=1) > spans[seed].min() / 3
        found.append(
            Drawing(patches.only(body) & mask, bounds(patches.only(core) & mask), patches.only(chosen) & mask)
        )
    return found


def boxes(wall: Array, drawing: Drawing) -> Iterator[Box]:
    """Guesses at the box round a rectangular maze, whose main `strokes` may touch other things."""
    yield drawing.core
    strokes = drawing.strokes
    box = bounds(strokes)
    yield box
    # Ticks and clip art stick out beyond the long lines of an outer wall.
    is_long = [strokes[box].mean(axis=axis) > 0.6 for axis in (1, 0)]
    if is_long[0].any() and is_long[1].any():
        yield _within(box, bounds(is_long[0][:, None] & is_long[1]))
    # A window or a frame in the wall's colour leaves the floor to show where the maze is.
    floor = _within(box, drawings(~wall[box])[0].core)
    yield widened(floor, breadth(wall[floor]), wall.shape)
    inner = widened(box, -2 * breadth(wall[box]) - 2, wall.shape)
    if wall[inner].size:
        yield _within(inner, drawings(wall[inner])[0].core)


def _within(outer: Box, inner: Box) -> Box:
    rows, columns = (slice(a.start + b.start, a.start + b.stop) for a, b in zip(outer, inner, strict=True))
    return rows, columns


def _straight_side(strokes: Array) -> Array | None:
    """The line (a, b, c), with a * row + b * column + c = 0, that most rows of the drawing begin on."""
    rows = np.flatnonzero(strokes.any(axis=1))
    rows = rows[spread(len(rows), 300)]
    columns = strokes[rows].argmax(axis=1)
    if len(rows) < 12:
        return None
    # Try the lines through pairs of points, and then fit one to the points that lie near the best.
    one = spread(len(rows) * 2 // 3, 40)
    other = one + len(rows) // 3
    slopes = (columns[other] - columns[one]) / (rows[other] - rows[one])
    astray = abs(columns[one, None] + slopes[:, None] * (rows - rows[one, None]) - columns)
    is_near = astray < 1.5 + (rows[-1] - rows[0]) / 150
    is_near = is_near[is_near.sum(axis=1).argmax()]
    if is_near.mean() < 1 / 3:
        return None
    down, across = rows[is_near] + 0.5, columns[is_near]
    slope = ((down - down.mean()) * across).mean() / down.var()
    return np.array([slope, -1, across.mean() - slope * down.mean()])


def corners_of(strokes: Array) -> Array | None:
    """The corners of a drawing, anticlockwise from the top left; None unless it has four straight sides."""
    height, width = strokes.shape
    views = (strokes.T, strokes, strokes[::-1].T, strokes[:, ::-1])
    top, left, bottom, right = (_straight_side(view) for view in views)
    if top is None or left is None or bottom is None or right is None:
        return None
    lines = np.array(
        [top[[1, 0, 2]], left, (1, bottom[0], bottom[2] - height), (right[0], 1, right[2] - width)]
    )
    meetings = np.cross(lines, np.roll(lines, -1, axis=0))
    if abs(meetings[:, 2]).min() < 1 / 2:
        return None
    return meetings[:, :2] / meetings[:, 2:]


def straightening(corners: Array) -> tuple[Array, tuple[int, int], Box]:
    """The projection of an upright picture with a margin onto these corners, its size, and their box."""
    lengths = np.hypot(*(np.roll(corners, -1, axis=0) - corners).T)
    height, width = round(max(lengths[::2])), round(max(lengths[1::2]))
    margin = round(max(height, width) / 16)
    top_left, bottom_left, bottom_right, top_right = np.column_stack([corners, np.ones(4)])
    # Weigh three corners so that they add up to the fourth, by Cramer's rule.
    down = bottom_left * (np.cross(bottom_right, top_right) @ top_left)
    across = top_right * (np.cross(bottom_left, bottom_right) @ top_left)
    origin = top_left * (np.cross(bottom_left, bottom_right) @ top_right)
    matrix = np.column_stack([(down - origin) / height, (across - origin) / width, origin])
    shift = np.array([[1, 0, -margin], [0, 1, -margin], [0, 0, 1]])
    box = slice(margin, margin + height), slice(margin, margin + width)
    return matrix @ shift / origin[2], (height + 2 * margin, width + 2 * margin), box
