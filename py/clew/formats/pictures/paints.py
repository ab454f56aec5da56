"""The colours that are neither wall nor floor, sorted by hue and purity."""

import numpy as np

from ...arrays import Array
from ...drawing.colours import GOAL_COLOUR, START_COLOUR
from .coded import FLOOR_PAINT, WALL_PAINT, Picture, apart, vividness
from .cut_up import HALF
from .inks import DISTINCT, Ink, blend, from_hex

PLAIN, GREEN, BLUE, CYAN, GREY, YELLOW, ORANGE, PURPLE, RED = range(9)
"""Hues, in the order in which they claim the start."""
_HUE_LIMITS = (0, 22, 45, 75, 165, 195, 265, 335)
_HUES = np.array([GREY, RED, ORANGE, YELLOW, GREEN, CYAN, BLUE, PURPLE, RED], np.uint8)
"""The hue of greys, then from each of those limits onward."""
CLEWS, PURE, PALE = 0, 10, 20
"""A paint is its hue plus one of these. Ends are mostly marked in purer colours than routes and searches."""
_VIVID = 50
"""A colour whose channels differ by less than this is a grey."""
_SAME_HUE = 25


def _hues(colours: Array) -> Array:
    """Degrees round the colour wheel from red; -1 for greys."""
    red, green, blue = colours.T.astype(np.float32)
    degrees = np.degrees(np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue)) % 360
    return np.where(vividness(colours) >= _VIVID, degrees, -1)


def paints(picture: Picture, ink: Ink, is_sharp: bool = False) -> Array:
    """[code] -> its paint. Wall, floor and faint tints are plain, as are their blurs unless `is_sharp`."""
    colours, hues = picture.colours, _hues(picture.colours)
    wall_hue = _hues(ink.wall[None])
    is_paint = (hues >= 0) & ~blend(colours, ink.floor, ink.wall)[1]
    # A shade of the walls' own hue is wall, unless it is far more vivid, as red is beside brown.
    is_vivider = vividness(colours) > vividness(ink.wall[None]) + DISTINCT
    is_paint &= (wall_hue < 0) | is_vivider | (abs((hues - wall_hue + 180) % 360 - 180) > _SAME_HUE)
    is_paint |= is_sharp & (ink.strengths <= HALF)
    is_paint &= apart(colours, ink.floor) > DISTINCT
    is_paint[[WALL_PAINT, FLOOR_PAINT]] = False
    is_pure = (hues >= 0) & (colours.min(axis=1) < colours.max(axis=1) / 3)
    table = _HUES[np.searchsorted(_HUE_LIMITS, hues, "right")] + np.where(is_pure, PURE, PALE)
    for hue, colour in ((GREEN, START_COLOUR), (RED, GOAL_COLOUR)):
        table[apart(colours, from_hex(colour)) <= 6] = hue + CLEWS
    return (table * is_paint).astype(np.uint8)
