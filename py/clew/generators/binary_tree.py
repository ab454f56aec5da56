"""The binary tree: every cell opens upward or to the right, at the toss of a coin."""

import numpy as np

from ..arrays import Array
from ..grids import Grid
from ..grids.hex import UP_LEFT
from .parts.carving import Carving, any_direction, carved_in_bands, of_band
from .parts.randomness import COIN, noise
from .parts.rows import RIGHT, UPWARD


def carve(grid: Grid, seed: int) -> Carving:
    def walls(nodes: Array) -> tuple[Array, Array]:
        options = of_band(grid.sides, nodes) & (UPWARD[grid.name] | 1 << RIGHT)
        # A hexagon goes up to the left only where it has no other way.
        options = np.where(options == 1 << UP_LEFT, options, options & (1 << UP_LEFT) - 1)
        directions = any_direction(options, noise(seed, COIN, nodes))
        # The top right cell has no way at all: it is the root.
        return nodes[options > 0], directions[options > 0]

    return carved_in_bands(grid, walls)
