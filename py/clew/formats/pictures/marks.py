"""What is drawn on the floor in colour: the start, the goals and a route."""

from math import dist
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...drawing.colours import GOAL_COLOUR, START_COLOUR
from ...model.maze import MAX_GOALS
from .coded import FLOOR_PAINT, WALL_PAINT, Picture, apart
from .cut_up import HALF
from .inks import DISTINCT, Ink, blend, from_hex
from .regions import Box, Patches

PLAIN, GREEN, BLUE, OTHER, RED = range(5)
"""Hues, in the order in which they claim the start."""
_HUE_LIMITS = (0, 33, 75, 185, 265, 335)
_HUES = np.array([OTHER, RED, OTHER, GREEN, BLUE, OTHER, RED], np.uint8)
"""The hue of greys, then from each of those limits onward."""
_CLEWS, _PURE, _PALE = 0, 5, 10
"""A paint is its hue plus one of these. Ends are mostly marked in purer colours than routes and searches."""
_VIVID = 50
"""A colour whose channels differ by less than this is a grey."""
_SAME_HUE = 25
_MOST_DOTS = 4


class Dot(NamedTuple):
    hue: int
    purity: int
    middle: tuple[float, float]


def _hues(colours: Array) -> Array:
    """Degrees round the colour wheel from red; -1 for greys."""
    red, green, blue = colours.T.astype(np.float32)
    degrees = np.degrees(np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue)) % 360
    return np.where(apart(colours, colours[:, [1, 2, 0]]) >= _VIVID, degrees, -1)


def paints(picture: Picture, ink: Ink, is_sharp: bool = False) -> Array:
    """[code] -> its paint. Wall, floor and faint tints are plain, as are their blurs unless `is_sharp`."""
    colours, hues = picture.colours, _hues(picture.colours)
    is_paint = (apart(colours, ink.floor) > DISTINCT) & (ink.strengths <= HALF)
    if not is_sharp:
        is_paint &= (hues >= 0) & ~blend(colours, ink.floor, ink.wall)[1]
        wall_hue = _hues(ink.wall[None])
        is_paint &= (wall_hue < 0) | (abs((hues - wall_hue + 180) % 360 - 180) > _SAME_HUE)
    is_paint[[WALL_PAINT, FLOOR_PAINT]] = False
    is_pure = (hues >= 0) & (colours.min(axis=1) < colours.max(axis=1) / 3)
    table = _HUES[np.searchsorted(_HUE_LIMITS, hues, "right")] + np.where(is_pure, _PURE, _PALE)
    for hue, colour in ((GREEN, START_COLOUR), (RED, GOAL_COLOUR)):
        table[apart(colours, from_hex(colour)) <= 6] = hue + _CLEWS
    return (table * is_paint).astype(np.uint8)


def find_marks(painted: Array, box: Box, pitch: float) -> tuple[list[Dot], Array | None]:
    """The dots in a box of [row, column] -> paint, and a mask of the paints that are drawn out into lines."""
    dots: list[Dot] = []
    lines = None
    part = painted[box]
    for paint in np.flatnonzero(np.bincount(part[part > 0])).tolist():
        patches, hue = Patches(part == paint, diagonal=True), paint % _PURE
        least, most = patches.boxes()
        areas, lengths = patches.areas, (most - least + 1).max(axis=1)
        # The blurred rim of one paint passes for specks and threads of another.
        is_seen = (areas > areas.max() / 4) & (areas > pitch**2 / 50)
        fullness = np.where(lengths < 3 * pitch, 0.4, 0.7)
        is_round = (areas > fullness * lengths**2.0) & (lengths < max(part.shape) / 3)
        is_line = is_seen & (lengths > 2 * pitch) & ~is_round
        if is_line.any() or is_seen.sum() > (
            MAX_GOALS if hue == RED and dots and paint < _PALE else _MOST_DOTS
        ):
            lines = painted == paint if lines is None else lines | (painted == paint)
            continue
        middles = (least + most + 1)[is_seen & (areas > lengths**2.0 / 8)] / 2 + (box[0].start, box[1].start)
        for middle in middles.tolist():
            if all(dot.purity == paint - hue or dist(dot.middle, middle) > pitch / 2 for dot in dots):
                dots.append(Dot(hue, paint - hue, tuple(middle)))
    for purity in (_CLEWS, _PURE):
        if all(choose_ends(purest := [dot for dot in dots if dot.purity <= purity])):
            return purest, lines
    return dots, lines


def choose_ends(dots: list[Dot]) -> tuple[Dot | None, list[Dot]]:
    """Green or blue is the start and red the goals; but any two lone dots are the two ends.

    Several red dots that are paler than the start are a search or a kind of ground.
    """
    dots = sorted(dots, key=lambda dot: dot.hue)
    if len(dots) == 2:
        return dots[0], dots[1:]
    starts = [dot for dot in dots if dot.hue == dots[0].hue < OTHER]
    start, goals = starts[0] if len(starts) == 1 else None, [dot for dot in dots if dot.hue == RED]
    if start and start.purity < _PALE and len(goals) > 1:
        goals = [dot for dot in goals if dot.purity < _PALE]
    return start, goals
