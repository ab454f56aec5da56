"""Triangles that point up where row + column is even, and down where it is odd."""

from math import sqrt

import numpy as np

from ..arrays import Array, ArrayLike
from .periodic import Pattern, PeriodicGrid

# Large enough that a triangle has about as much room inside as a unit square.
_SIDE = 1.5
_HEIGHT = _SIDE * sqrt(3) / 2


def _alternating(corners: ArrayLike, pitch: tuple[float, float]) -> Pattern:
    return Pattern([[0, 1], [1, 0]], np.multiply(corners, pitch), pitch)


_UPRIGHT = _alternating([[(1, 0), (2, 1), (0, 1)], [(0, 0), (2, 0), (1, 1)]], (_SIDE / 2, _HEIGHT))
_SIDEWAYS = _alternating([[(0, 1), (1, 0), (1, 2)], [(0, 0), (1, 1), (0, 2)]], (_HEIGHT, _SIDE / 2))


class TriangleGrid(PeriodicGrid):
    """The directions are right, down, left when pointing up, and up, right, left when pointing down."""

    name = "triangle"
    title = "Triangle"
    pattern = _UPRIGHT
    breadth_order = (0, 1, 2)
    depth_order = (1, 0, 2)

    def __init__(self, width: int, height: int) -> None:
        if width == 1:
            # One column of upright triangles falls apart into pairs, so they point left and right instead.
            self.pattern = _SIDEWAYS
        super().__init__(width, height)

    def least_cost_between(self, rows: Array, columns: Array, goal_row: Array, goal_column: Array) -> Array:
        return abs(rows - goal_row) + abs(columns - goal_column)
