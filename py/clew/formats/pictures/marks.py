"""What is drawn on the floor in colour: the start, the goals and a route."""

from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...drawing.colours import GOAL_COLOUR, START_COLOUR
from ...model.maze import MAX_GOALS
from .inks import DISTINCT, Ink, blend, from_hex
from .layouts import HALF
from .masks import Box, Patches
from .picture import FLOOR_PAINT, WALL_PAINT, Picture, apart

PLAIN, CLEW_START, GREEN, BLUE, OTHER, RED, CLEW_GOAL = range(7)
"""Paints, in the order in which they claim the start."""
_HUE_LIMITS = (0, 33, 75, 185, 265, 335)
_PAINTS = np.array([OTHER, RED, OTHER, GREEN, BLUE, OTHER, RED], np.uint8)
"""The paint of greys, then from each of those hues onward."""
_VIVID = 50
"""A colour whose channels differ by less than this is a grey."""
_SAME_HUE = 25


class Dot(NamedTuple):
    paint: int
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
        for known in _hues(np.array([ink.wall, ink.floor])):
            is_paint &= (known < 0) | (abs((hues - known + 180) % 360 - 180) > _SAME_HUE)
    is_paint[[WALL_PAINT, FLOOR_PAINT]] = False
    table = _PAINTS[np.searchsorted(_HUE_LIMITS, hues, "right")] * is_paint
    for paint, colour in ((CLEW_START, START_COLOUR), (CLEW_GOAL, GOAL_COLOUR)):
        table[(apart(colours, from_hex(colour)) <= 6) & is_paint] = paint
    return table


def find_marks(painted: Array, box: Box, pitch: float) -> tuple[list[Dot], Array | None]:
    """The dots in a box of [row, column] -> paint, and a mask of the paints that are drawn out into lines."""
    dots: list[Dot] = []
    lines = None
    part = painted[box]
    present = np.flatnonzero(np.bincount(part[part > 0])).tolist()
    layers = {paint: Patches(part == paint, diagonal=True) for paint in present}
    for paint, patches in layers.items():
        least, most = patches.boxes()
        lengths = (most - least + 1).max(axis=1)
        # The blurred rim of one paint passes for specks and threads of another.
        is_seen = (patches.areas > patches.areas.max() / 4) & (patches.areas > pitch**2 / 50)
        is_round = patches.areas > 0.7 * lengths**2.0
        is_line = is_seen & (lengths > 2 * pitch) & ~(is_round & (lengths < max(part.shape) / 3))
        if is_line.any() or is_seen.sum() > (MAX_GOALS if paint >= RED and dots else 4):
            lines = painted == paint if lines is None else lines | (painted == paint)
            continue
        is_seen &= patches.areas > lengths**2.0 / 8
        middles = (least + most + 1)[is_seen] / 2 + (box[0].start, box[1].start)
        dots += [Dot(paint, (row, column)) for row, column in middles.tolist()]
    # Clew's own marks are the ends, whatever the colour of the route. In other pictures they are mere rims.
    is_own = CLEW_START in layers and layers[CLEW_START].areas.sum() > (part == GREEN).sum() / 3
    return [dot for dot in dots if (dot.paint in (CLEW_START, CLEW_GOAL)) == is_own], lines


def choose_ends(dots: list[Dot]) -> tuple[Dot | None, list[Dot]]:
    """Green or blue is the start and red the goals; but any two lone dots are the two ends."""
    if len(dots) == 2:
        return dots[0], dots[1:]
    starts = [dot for dot in dots if dot.paint == dots[0].paint and dot.paint < OTHER]
    return starts[0] if len(starts) == 1 else None, [dot for dot in dots if dot.paint >= RED]
