"""Square cells with walls between them."""

from typing import ClassVar

import numpy as np

from ..arrays import Array
from .grid import Grid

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


class SquareGrid(Grid):
    name = "square"
    max_side = 4096
    degree = 4
    breadth_order: ClassVar[tuple[int, ...]] = (UP, DOWN, LEFT, RIGHT)
    depth_order: ClassVar[tuple[int, ...]] = (DOWN, RIGHT, UP, LEFT)
    backs = np.array([[DOWN, LEFT, UP, RIGHT]], np.uint8)
    outlines = np.array([[(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]], float)
    middles = np.array([(0.5, 0.5)])

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.offsets = np.array([[-self.width, 1, self.width, -1]], np.int32)
        self.extent = (self.width, self.height)

    def _find_sides(self) -> Array:
        return self.links(np.ones(self.size, bool))

    def links(self, inside: Array) -> Array:
        floor = inside.reshape(self.height, self.width)
        return exits_between(floor[:, :-1] & floor[:, 1:], floor[:-1] & floor[1:])

    def least_cost(self, nodes: Array, goal: Array) -> Array:
        rows, columns = self._distances_apart(nodes, goal)
        return rows + columns
