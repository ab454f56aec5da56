"""Copies of a grid, one above another and joined by stairs."""

from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Array
from ..errors import MazeError, whole_number
from .derived import LayeredGrid
from .grid import Grid

MAX_FLOORS = 16
MAX_DEGREE = 8
"""A set of directions is one byte."""


class FloorsGrid(LayeredGrid):
    """Two directions follow those of the base: up a floor, and down."""

    def __init__(self, base: Grid, floors: int) -> None:
        self.layers = self.floors = whole_number(floors, "number of floors", 1, MAX_FLOORS)
        if base.unit == "block":
            raise MazeError("Floors are for mazes of cells; this one is made of blocks.")
        if base.degree + 2 > MAX_DEGREE:
            raise MazeError(
                f"With {base.name} cells there can be only one floor: "
                f"a cell has at most {MAX_DEGREE} ways out, which leaves none for stairs."
            )
        super().__init__(base, f"{floors} floors")
        up, down = base.degree, base.degree + 1
        self.degree += 2
        self.breadth_order += (up, down)
        self.depth_order += (up, down)
        for_each_kind = (len(base.offsets), 1)
        self.offsets = np.hstack(
            [base.offsets, np.tile([base.size, -base.size], for_each_kind)], dtype=np.int32
        )
        self.backs = np.hstack([base.backs, np.tile(np.array([down, up], np.uint8), for_each_kind)])

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return FloorsGrid, (self.base, self.floors)

    @cached_property
    def kinds(self) -> Array:
        return np.tile(self.base.kinds, self.floors)

    @cached_property
    def cells(self) -> Array:
        return np.tile(self.base.cells, self.floors)

    def _find_sides(self) -> Array:
        sides = np.tile(self.base.sides, (self.floors, 1))
        upward = self.base.cells.astype(np.uint8) << self.base.degree
        sides[:-1] |= upward
        sides[1:] |= upward << 1
        return sides

    def least_cost(self, nodes: Array, goal: Array) -> Array:
        return super().least_cost(nodes, goal) + abs(nodes // self.base.size - goal // self.base.size)
