"""Grids whose opposite edges meet."""

from functools import cached_property, reduce
from itertools import product
from typing import Any

import numpy as np

from ..arrays import Array
from ..errors import MazeError, choose
from .derived import DerivedGrid
from .grid import Grid
from .periodic import PeriodicGrid

WRAPS = {"cylinder": "Left meets right", "torus": "All four edges meet"}
MIN_AROUND = 3
"""With fewer cells round, two would be neighbours twice over."""
FIRST, INNER, LAST = range(3)


class WrappedGrid(DerivedGrid):
    """A cell on an edge has a kind of its own, whose offsets lead round to the other edge."""

    base: PeriodicGrid

    def __init__(self, base: Grid, wrap: str) -> None:
        choose(WRAPS, wrap, "way to wrap")
        if not (base.can_wrap and isinstance(base, PeriodicGrid)):
            raise MazeError(
                f"A {base.name} maze cannot wrap round: only rows of cells have edges that can meet."
            )
        super().__init__(base, wrap)
        self.wrap = wrap
        period_down, period_across = base.pattern.kinds.shape
        _check_round(base, "width", self.width, period_across)
        if wrap == "torus":
            _check_round(base, "height", self.height, period_down)

        offsets = []
        for row_zone, column_zone in product((FIRST, INNER, LAST), repeat=2):
            down = _round_the_edge(base.moves[..., 0], row_zone, self.height)
            across = _round_the_edge(base.moves[..., 1], column_zone, self.width)
            offsets.append(down * self.width + across)
        self.offsets = np.concatenate(offsets).astype(np.int32)
        self.backs = np.tile(base.backs, (len(offsets), 1))

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return WrappedGrid, (self.base, self.wrap)

    @cached_property
    def kinds(self) -> Array:
        rows = _zones(self.height) if self.wrap == "torus" else np.full(self.height, INNER, np.uint8)
        zones = 3 * rows[:, None] + _zones(self.width)
        return zones.ravel() * len(self.base.offsets) + self.base.kinds

    def _find_sides(self) -> Array:
        return self.base.sides_within(top_and_bottom=self.wrap != "torus", left_and_right=False)

    def least_cost(self, nodes: Array, goal: Array) -> Array:
        """The least of the estimates to the goal and to its copies beyond each seam."""
        (rows, columns), (goal_row, goal_column) = self.places(nodes), self.places(goal)
        row_shifts = (-self.height, 0, self.height) if self.wrap == "torus" else (0,)
        estimates = (
            self.base.least_cost_between(rows, columns, goal_row + down, goal_column + across)
            for down, across in product(row_shifts, (-self.width, 0, self.width))
        )
        return reduce(np.minimum, estimates)


def _check_round(base: Grid, side: str, cells: int, period: int) -> None:
    if cells < MIN_AROUND:
        raise MazeError(f"To wrap round, the {side} must be at least {MIN_AROUND}, not {cells}.")
    if cells % period:
        raise MazeError(
            f"For {base.name} cells to meet, the {side} must be a multiple of {period}, not {cells}."
        )


def _zones(count: int) -> Array:
    zones = np.full(count, INNER, np.uint8)
    zones[0], zones[-1] = FIRST, LAST
    return zones


def _round_the_edge(moves: Array, zone: int, count: int) -> Array:
    """Moves along one axis, with those that would leave the grid sent to its other end."""
    leaves = moves == {FIRST: -1, INNER: 0, LAST: 1}[zone]
    return np.where(leaves, moves * (1 - count), moves)
