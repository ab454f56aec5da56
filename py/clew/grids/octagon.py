"""Octagons where row + column is even, with small squares between them."""

from math import sqrt

import numpy as np

from .periodic import Pattern, PeriodicGrid

UP, UP_RIGHT, RIGHT, DOWN_RIGHT, DOWN, DOWN_LEFT, LEFT, UP_LEFT = range(8)

_SIDE = 0.75
_PITCH = _SIDE * (1 + sqrt(0.5))
_NEAR = _SIDE / 2
_FAR = _PITCH - _NEAR


def _corners(reach: float) -> list[tuple[float, float]]:
    """A square whose sides are pushed out to `reach` from its middle, which opens its corners into sides."""
    top, right = [(-_NEAR, -reach), (_NEAR, -reach)], [(reach, -_NEAR), (reach, _NEAR)]
    return top + right + [(-x, -y) for x, y in top + right]


class OctagonGrid(PeriodicGrid):
    name = "octagon"
    title = "Octagon"
    pattern = Pattern([[0, 1], [1, 0]], np.array([_corners(_FAR), _corners(_NEAR)]) + _FAR, (_PITCH, _PITCH))
    breadth_order = (UP, DOWN, LEFT, RIGHT, UP_LEFT, UP_RIGHT, DOWN_LEFT, DOWN_RIGHT)
    depth_order = (DOWN, RIGHT, UP, LEFT, DOWN_RIGHT, UP_RIGHT, UP_LEFT, DOWN_LEFT)
