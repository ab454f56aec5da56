"""Square cells with walls between them."""

from functools import cached_property

import numpy as np

from ..arrays import Array
from .periodic import Pattern, PeriodicGrid
from .tiling import Tiling

UP, RIGHT, DOWN, LEFT = range(4)
_HAS_SIDE = np.s_[1:, :], np.s_[:, :-1], np.s_[:-1, :], np.s_[:, 1:]


def exits_between(across: Array, down: Array) -> Array:
    """Flat exits from `across[r, c]`, open towards column c + 1, and `down[r, c]`, towards row r + 1."""
    across, down = np.ascontiguousarray(across), np.ascontiguousarray(down)
    height, width = across.shape[0], down.shape[1]
    # Eight nodes to a word, since NumPy in the browser goes item by item.
    exits = np.zeros(height * width // 8 + 1, np.uint64)
    for direction, links in enumerate((down, across, down, across)):
        words = np.zeros_like(exits)
        words.view(bool)[: height * width].reshape(height, width)[_HAS_SIDE[direction]] = links
        words <<= direction
        exits |= words
    return exits.view(np.uint8)[: height * width]


class SquareGrid(PeriodicGrid):
    name = "square"
    title = "Square"
    max_side = 4096
    is_square_lattice = True
    pattern = Pattern([[0]], [[(0, 0), (1, 0), (1, 1), (0, 1)]])
    breadth_order: tuple[int, ...] = (UP, DOWN, LEFT, RIGHT)
    depth_order: tuple[int, ...] = (DOWN, RIGHT, UP, LEFT)

    @cached_property
    def tiling(self) -> Tiling:
        middles = np.array([(0.5, 0.5)])
        return Tiling(self.width, self.kinds, self.pattern.outlines, middles, (self.width, self.height))

    def _find_sides(self) -> Array:
        return self.links(np.ones(self.size, bool))

    def links(self, inside: Array) -> Array:
        floor = inside.reshape(self.height, self.width)
        return exits_between(floor[:, :-1] & floor[:, 1:], floor[:-1] & floor[1:])

    def least_cost_between(self, rows: Array, columns: Array, goal_row: Array, goal_column: Array) -> Array:
        return abs(rows - goal_row) + abs(columns - goal_column)
