"""Triangles that point up where row + column is even, and down where it is odd."""

from functools import cached_property
from math import sqrt

import numpy as np

from ..arrays import Array
from .grid import Grid

# Large enough that a triangle has about as much room inside as a unit square.
_SIDE = 1.5
_HEIGHT = _SIDE * sqrt(3) / 2


class TriangleGrid(Grid):
    """The directions are right, down, left when pointing up, and up, right, left when pointing down."""

    name = "triangle"
    degree = 3
    breadth_order = (0, 1, 2)
    depth_order = (1, 0, 2)
    pitch = (_SIDE / 2, _HEIGHT)
    backs = np.array([[2, 0, 1], [1, 2, 0]], np.uint8)
    outlines = np.array([[(1, 0), (2, 1), (0, 1), (1, 0)], [(0, 0), (2, 0), (1, 1), (0, 0)]]) * pitch
    middles = np.array([(1, 2 / 3), (1, 1 / 3)]) * pitch

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.offsets = np.array([[1, self.width, -1], [-self.width, 1, -1]], np.int32)
        self.extent = ((self.width + 1) * _SIDE / 2, self.height * _HEIGHT)
        if self.width == 1:
            self._turn_sideways()

    def _turn_sideways(self) -> None:
        """One column of upright triangles falls apart into pairs, so they point left and right instead."""
        self.pitch = pitch = (_HEIGHT, _SIDE / 2)
        self.offsets = np.array([[-1, 0, 1], [-1, 1, 0]], np.int32)
        self.backs = np.array([[1, 0, 0], [2, 0, 0]], np.uint8)
        self.outlines = np.array([[(0, 1), (1, 0), (1, 2), (0, 1)], [(0, 0), (1, 1), (0, 2), (0, 0)]]) * pitch
        self.middles = np.array([(2 / 3, 1), (1 / 3, 1)]) * pitch
        self.extent = (_HEIGHT, (self.height + 1) * _SIDE / 2)

    @cached_property
    def kinds(self) -> Array:
        rows, columns = ((np.arange(count) % 2).astype(np.uint8) for count in (self.height, self.width))
        return (rows[:, None] ^ columns).ravel()

    def _find_sides(self) -> Array:
        if self.width == 1:
            rows = np.arange(self.height)
            return ((rows > 0) + (rows < self.height - 1) * (4 - 2 * self.kinds)).astype(np.uint8)
        points_down = self.kinds.reshape(self.height, self.width)
        missing = np.zeros_like(points_down)
        missing[0] |= points_down[0]
        missing[-1] |= (1 - points_down[-1]) * 2
        missing[:, 0] |= 4
        missing[:, -1] |= 1 + points_down[:, -1]
        return missing ^ 0b111

    def least_cost(self, nodes: Array, goal: Array) -> Array:
        rows, columns = self._distances_apart(nodes, goal)
        return rows + columns
