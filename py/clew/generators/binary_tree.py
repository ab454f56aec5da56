"""The binary tree: every cell opens upward or to the right, at the toss of a coin."""

from ..grids import Grid
from ..grids.hex import UP_LEFT
from .parts.carving import Carving
from .parts.directions import one_direction
from .parts.randomness import COIN, noise_list
from .parts.rows import RIGHT, UPWARD
from .parts.wall_by_wall import Walls


def carve(grid: Grid, seed: int) -> Carving:
    """The top right cell can go neither way: it is the tree's root."""
    maze, coins = Walls(grid), noise_list(seed, COIN, grid.size)
    for cell, sides in enumerate(grid.sides.tolist()):
        if options := up_or_right(grid, sides):
            maze.open(cell, one_direction(grid, options, coins[cell]))
    return maze.carving()


def up_or_right(grid: Grid, sides: int) -> int:
    """Those of `sides` that a cell may open. A hexagon goes up to the left only if it has no other way."""
    options = sides & (UPWARD[grid.name] | 1 << RIGHT)
    return options & ~(1 << UP_LEFT) or options
