"""The few characters that a drawing needs, as lines, so that no picture depends on a font."""

from functools import cache

import numpy as np

from ..arrays import Array
from .segments import together

_HEIGHT = 8
_SPACING = 1.9
_SPACE = 1.5
_GLYPHS = {
    "0": "2,0 ~4,0 4,3 4,5 ~4,8 2,8 ~0,8 0,5 0,3 ~0,0 2,0",
    "1": "0,1.5 2,0 2,8",
    "2": "0,1.5 ~0.4,0 2,0 ~4,0 4,2 ~4,3.2 2.8,4.6 0,8 4,8",
    "3": "0,1 ~0.6,0 2,0 ~3.8,0 3.8,1.9 ~3.8,3.8 1.6,3.8 ~4,3.8 4,5.9 ~4,8 2,8 ~0.6,8 0,7",
    "4": "3.2,8 3.2,0 0,5.6 4.4,5.6",
    "5": "3.7,0 0.5,0 0.2,3.5 ~1,3 2,3 ~4,3 4,5.5 ~4,8 2,8 ~0.6,8 0,7",
    "6": "3.4,0.3 ~3,0 2.4,0 ~0,0 0,5 ~0,8 2,8 ~4,8 4,5.6 ~4,3.2 2,3.2 ~0.4,3.2 0,5",
    "7": "0,0 4,0 1.2,8",
    "8": "2,3.7 ~0.2,3.7 0.2,1.8 ~0.2,0 2,0 ~3.8,0 3.8,1.8 ~3.8,3.7 2,3.7 ~0,3.7 0,5.8 ~0,8 2,8 ~4,8 4,5.8"
    " ~4,3.7 2,3.7",
    "9": "0.6,7.7 ~1,8 1.6,8 ~4,8 4,3 ~4,0 2,0 ~0,0 0,2.4 ~0,4.8 2,4.8 ~3.6,4.8 4,3",
    "F": "0,8 0,0 4,0; 0,3.9 3.3,3.9",
    "l": "0,-0.3 0,8",
    "o": "2.2,2.6 ~4.4,2.6 4.4,5.3 ~4.4,8 2.2,8 ~0,8 0,5.3 ~0,2.6 2.2,2.6",
    "r": "0,8 0,2.7; 0,5 ~0.4,2.6 2.8,2.6",
    "t": "1,0.8 1,6.4 ~1,8 2.8,8; 0,2.7 2.8,2.7",
}
"""Points as x,y. A tilde marks the control point of a curve, and a semicolon lifts the pen."""
LINE_SHARE = 0.14
"""How thick the pen should be, as a share of the height."""


@cache
def _glyph(character: str) -> Array:
    segments, straight = [], [np.nan, np.nan]
    for line in _GLYPHS[character].split(";"):
        last, control = None, straight
        for word in line.split():
            point = [float(number) for number in word.lstrip("~").split(",")]
            if word.startswith("~"):
                control = point
                continue
            if last:
                segments.append([last, control, point])
            last, control = point, straight
    return np.array(segments)


def written(text: str, height: float) -> tuple[Array, float]:
    """The text's segments, with its top left at (0, 0), and its width."""
    parts, x = [], 0.0
    for character in text:
        if character != " ":
            parts.append(_glyph(character) + np.array([x, 0]))
        x += _SPACING + (_SPACE if character == " " else float(np.nanmax(_glyph(character)[..., 0])))
    return together(parts) * height / _HEIGHT, (x - _SPACING) * height / _HEIGHT
