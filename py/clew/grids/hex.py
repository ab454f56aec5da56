"""Hexagons with a point on top. Odd rows sit half a cell to the right."""

from math import sqrt

import numpy as np

from ..arrays import Array
from .periodic import Pattern, PeriodicGrid

UP_RIGHT, RIGHT, DOWN_RIGHT, DOWN_LEFT, LEFT, UP_LEFT = range(6)

_SIDE = 1 / sqrt(3)
_HEXAGON = np.array([(0.5, 0), (1, 0.5), (1, 1.5), (0.5, 2), (0, 1.5), (0, 0.5)]) * (1, _SIDE)


class HexGrid(PeriodicGrid):
    name = "hex"
    title = "Hex"
    pattern = Pattern([[0], [1]], [_HEXAGON, _HEXAGON + np.array([0.5, 0])], pitch=(1.0, 1.5 * _SIDE))
    breadth_order = (UP_LEFT, UP_RIGHT, DOWN_LEFT, DOWN_RIGHT, LEFT, RIGHT)
    depth_order = (DOWN_RIGHT, DOWN_LEFT, RIGHT, UP_RIGHT, UP_LEFT, LEFT)

    def least_cost_between(self, rows: Array, columns: Array, goal_row: Array, goal_column: Array) -> Array:
        down = rows - goal_row
        slant = columns - rows // 2 - (goal_column - goal_row // 2)
        return (abs(down) + abs(slant) + abs(down + slant)) // 2
