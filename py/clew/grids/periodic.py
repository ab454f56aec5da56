"""Grids that repeat a small pattern of tiles. Tiles that share a side are neighbours."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product

import numpy as np

from ..arrays import Array, ArrayLike
from .grid import Grid
from .tiling import Tiling


class Pattern:
    """The part of a tiling that repeats, and the moves that follow from it."""

    def __init__(
        self, kinds: Sequence[Sequence[int]], corners: ArrayLike, pitch: tuple[float, float] = (1.0, 1.0)
    ) -> None:
        """`corners[kind]` lists a tile's corners clockwise. A repeated corner leaves a direction unused."""
        self.kinds = np.array(kinds, np.uint8)
        self.corners = np.array(corners, float)
        self.pitch = pitch

    @cached_property
    def outlines(self) -> Array:
        return np.concatenate([self.corners, self.corners[:, :1]], axis=1)

    @cached_property
    def moves_and_backs(self) -> tuple[Array, Array]:
        """[kind, direction] -> the (down, across) to the neighbour, (0, 0) for none; and the way back."""
        sides = np.stack([self.outlines[:, :-1], self.outlines[:, 1:]], axis=2)
        moves = np.zeros((*sides.shape[:2], 2), np.int32)
        backs = np.zeros(sides.shape[:2], np.uint8)
        has_length = (sides[:, :, 0] != sides[:, :, 1]).any(axis=-1)
        height, width = self.kinds.shape
        for (row, column), kind in np.ndenumerate(self.kinds):
            for down, across in product((-1, 0, 1), repeat=2):
                other = self.kinds[(row + down) % height, (column + across) % width]
                # A neighbour runs along a shared side in the opposite sense.
                facing = sides[other, :, ::-1] + np.multiply((across, down), self.pitch)
                is_shared = (abs(sides[kind, :, None] - facing) < 1e-9).all(axis=(2, 3))
                directions, ways_back = np.nonzero(is_shared & has_length[kind, :, None])
                moves[kind, directions], backs[kind, directions] = (down, across), ways_back
        return moves, backs


class PeriodicGrid(Grid):
    pattern: Pattern
    can_wrap = True

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.moves, self.backs = self.pattern.moves_and_backs
        self.degree = self.moves.shape[1]
        self.offsets = self.moves[..., 0] * self.width + self.moves[..., 1]

    @cached_property
    def kinds(self) -> Array:
        height, width = self.pattern.kinds.shape
        if height == width == 1:
            return np.zeros(self.size, np.uint8)
        repeats = -(-self.height // height), -(-self.width // width)
        return np.tile(self.pattern.kinds, repeats)[: self.height, : self.width].ravel()

    def _find_sides(self) -> Array:
        return self.sides_within(top_and_bottom=True, left_and_right=True)

    def sides_within(self, top_and_bottom: bool, left_and_right: bool) -> Array:
        """[node] -> the directions of its neighbours, less those beyond the edges named."""
        down, across = self.moves[..., 0], self.moves[..., 1]

        def directions(flags: Array) -> Array:
            return np.packbits(flags, axis=1, bitorder="little")[:, 0]

        kinds = self.kinds.reshape(self.height, self.width)
        sides = directions((down != 0) | (across != 0))[kinds]
        if top_and_bottom:
            sides[0] &= directions(down >= 0)[kinds[0]]
            sides[-1] &= directions(down <= 0)[kinds[-1]]
        if left_and_right:
            sides[:, 0] &= directions(across >= 0)[kinds[:, 0]]
            sides[:, -1] &= directions(across <= 0)[kinds[:, -1]]
        return sides.ravel()

    @cached_property
    def tiling(self) -> Tiling:
        pattern = self.pattern
        # The tiles that reach farthest right and down are in the last two rows and columns.
        rows, columns = np.mgrid[max(0, self.height - 2) : self.height, max(0, self.width - 2) : self.width]
        origins = np.stack([columns, rows], axis=-1) * pattern.pitch
        corners = pattern.corners[self.kinds[rows * self.width + columns]] + origins[:, :, None]
        right, bottom = corners.reshape(-1, 2).max(axis=0).tolist()
        middles = pattern.corners.mean(axis=1)
        return Tiling(self.width, self.kinds, pattern.outlines, middles, (right, bottom), pattern.pitch)

    def least_cost(self, nodes: Array, goal: Array) -> Array:
        rows, columns = self.places(nodes)
        goal_row, goal_column = self.places(goal)
        return self.least_cost_between(rows, columns, goal_row, goal_column)

    def least_cost_between(self, rows: Array, columns: Array, goal_row: Array, goal_column: Array) -> Array:
        """As `least_cost`, for places even beyond the edge. A move goes one row and column at most."""
        return np.maximum(abs(rows - goal_row), abs(columns - goal_column))
