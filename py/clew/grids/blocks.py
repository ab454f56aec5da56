"""Squares that are each wall or floor."""

from math import sqrt

import numpy as np

from ..arrays import Array
from ..errors import MazeError
from .square import SquareGrid

MAX_BLOCKS = 8200 * 8200


class BlockGrid(SquareGrid):
    name = "blocks"
    title = "Blocks"
    unit = "block"
    can_wrap = False
    max_side = 20_000

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        if self.size > MAX_BLOCKS:
            raise MazeError(f"{width}×{height} blocks is too large: the limit is {MAX_BLOCKS:,} in all.")


class DiagonalGrid(BlockGrid):
    """Blocks with eight directions. A diagonal needs floor on both sides of it: no corner is cut."""

    breadth_order = (0, 4, 6, 2, 7, 1, 5, 3)
    depth_order = (4, 2, 0, 6, 3, 1, 7, 5)
    lengths = (1.0, sqrt(2)) * 4
    DIAGONALS = 0b10101010
    _MOVES = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.degree, self.moves = 8, np.array([self._MOVES], np.int32)
        self.backs = np.array([[4, 5, 6, 7, 0, 1, 2, 3]], np.uint8)
        self.offsets = np.array([[down * self.width + across for down, across in self._MOVES]], np.int32)

    def links(self, inside: Array) -> Array:
        """Worked out on eight blocks to a word, since NumPy in the browser goes item by item."""
        margin, length = self.width + 1, -(-self.size // 8) * 8
        padded = np.zeros(length + 2 * margin, np.uint8)
        padded[margin : margin + self.size] = inside

        def floor(down: int, across: int) -> Array:
            shifted = padded[margin + down * self.width + across :][:length].copy()
            if across:
                shifted[0 if across < 0 else self.width - 1 :: self.width] = 0
            return shifted.view(np.uint64)

        exits = np.zeros(length // 8, np.uint64)
        straight = {move: floor(*move) for move in self._MOVES[::2]}
        for direction, (down, across) in enumerate(self._MOVES):
            if direction % 2:
                exits |= (floor(down, across) & straight[down, 0] & straight[0, across]) << direction
            else:
                exits |= straight[down, across] << direction
        return (exits & floor(0, 0) * 255).view(np.uint8)[: self.size]

    def least_cost_between(self, rows: Array, columns: Array, goal_row: Array, goal_column: Array) -> Array:
        rows, columns = abs(rows - goal_row), abs(columns - goal_column)
        return np.maximum(rows, columns) + (sqrt(2) - 1) * np.minimum(rows, columns)
