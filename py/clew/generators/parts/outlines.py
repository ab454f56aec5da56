"""The built-in masks. Links name them, so they are drawn in whole numbers and may never change."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from ...arrays import Array
from ...errors import choose

_REACH = 1000


def _disc(x: Array, y: Array, radius: int) -> Array:
    return x * x <= radius * radius - y * y


def _mirrored(x: Array, y: Array, *corners: tuple[int, int]) -> Array:
    """The polygon whose right half has these corners, from its top on the axis to its bottom."""
    inside = np.zeros((y.size, x.size), bool)
    for (x0, y0), (x1, y1) in pairwise(corners):
        if y0 != y1:
            # A point is inside if an odd number of sides pass to its right.
            inside ^= abs(x) < np.where((y0 <= y) != (y1 <= y), x0 + (y - y0) * (x1 - x0) // (y1 - y0), 0)
    return inside


def _heart(x: Array, y: Array) -> Array:
    lobes = _disc(abs(x) - 480, y + 400, 520)
    return lobes | _mirrored(x, y, (0, -400), (885, -74), (690, 160), (400, 450), (0, 830))


def _star(x: Array, y: Array) -> Array:
    return _mirrored(x, y, (0, -951), (309, -325), (1000, -225), (500, 263), (618, 951), (0, 626))


OUTLINES: dict[str, Callable[[Array, Array], Array]] = {
    "heart": _heart,
    "star": _star,
    "circle": lambda x, y: _disc(x, y, _REACH),
    "diamond": lambda x, y: abs(x) <= _REACH - abs(y),
    "ring": lambda x, y: _disc(x, y, _REACH) & ~_disc(x, y, 450),
    "moon": lambda x, y: _disc(x, y, _REACH) & ~_disc(x - 520, y + 260, 760),
}
"""Whether each point is inside, given a row of x and a column of y, both from -1000 to 1000."""


def draw_outline(name: str, side: int) -> Array:
    """A square picture of the named outline."""
    twice = np.arange(1 - side, side, 2, dtype=np.int32)
    places = np.sign(twice) * (abs(twice) * _REACH // side)
    return choose(OUTLINES, name, "outline")(places[None, :], places[:, None])
