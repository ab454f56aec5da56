"""Hexagons with a point on top. Odd rows sit half a cell to the right."""

from functools import cached_property
from math import sqrt

import numpy as np

from ..arrays import Array
from .grid import Grid

UP_RIGHT, RIGHT, DOWN_RIGHT, DOWN_LEFT, LEFT, UP_LEFT = range(6)

_SIDE = 1 / sqrt(3)
_CORNERS = np.array([(0.5, 0), (1, 0.5), (1, 1.5), (0.5, 2), (0, 1.5), (0, 0.5), (0.5, 0)]) * (1, _SIDE)


class HexGrid(Grid):
    name = "hex"
    degree = 6
    breadth_order = (UP_LEFT, UP_RIGHT, DOWN_LEFT, DOWN_RIGHT, LEFT, RIGHT)
    depth_order = (DOWN_RIGHT, DOWN_LEFT, RIGHT, UP_RIGHT, UP_LEFT, LEFT)
    pitch = (1.0, 1.5 * _SIDE)
    backs = np.array([[3, 4, 5, 0, 1, 2]] * 2, np.uint8)
    outlines = np.array([_CORNERS, _CORNERS + np.array([0.5, 0])])
    middles = np.array([(0.5, _SIDE), (1, _SIDE)])

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        row = self.width
        self.offsets = np.array(
            [[odd - row, 1, odd + row, odd + row - 1, -1, odd - row - 1] for odd in (0, 1)], np.int32
        )
        self.extent = (self.width + 0.5 * (self.height > 1), (1.5 * self.height + 0.5) * _SIDE)

    @cached_property
    def kinds(self) -> Array:
        return np.repeat((np.arange(self.height) % 2).astype(np.uint8), self.width)

    def _find_sides(self) -> Array:
        missing = np.zeros((self.height, self.width), np.uint8)
        missing[0] |= 1 << UP_LEFT | 1 << UP_RIGHT
        missing[-1] |= 1 << DOWN_LEFT | 1 << DOWN_RIGHT
        missing[:, 0] |= 1 << LEFT
        missing[:, -1] |= 1 << RIGHT
        missing[0::2, 0] |= 1 << UP_LEFT | 1 << DOWN_LEFT
        missing[1::2, -1] |= 1 << UP_RIGHT | 1 << DOWN_RIGHT
        return missing ^ 0b111111

    def least_cost(self, nodes: Array, goal: Array) -> Array:
        rows, columns = self.places(nodes)
        goal_row, goal_column = self.places(goal)
        down = rows - goal_row
        slant = columns - rows // 2 - (goal_column - goal_row // 2)
        return (abs(down) + abs(slant) + abs(down + slant)) // 2
