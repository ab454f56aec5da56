"""A fair pick among the directions of a cell."""

from functools import cache

import numpy as np

from ...arrays import Array
from ...grids import Grid
from ...grids.grid import open_directions
from .randomness import below

FAIR_ROLL = 60
"""A die with this many sides chooses evenly among any one to six directions."""
FAIR_ROLL_OF_EIGHT = 840


def fair_roll(grid: Grid) -> int:
    """The sides of a die that chooses evenly among any of the grid's directions."""
    return FAIR_ROLL if grid.degree <= 6 else FAIR_ROLL_OF_EIGHT


def any_direction(grid: Grid, options: Array, chance: Array) -> Array:
    """One of the directions in each set of `options`, picked by the noise `chance`."""
    sides = fair_roll(grid)
    table = np.frombuffer(_directions_by_roll(grid.degree, sides), np.uint8)
    return table[options.astype(np.int32) * sides + below(chance, sides)]


def one_direction(grid: Grid, options: int, chance: int) -> int:
    """As `any_direction`, for a plain loop."""
    sides = fair_roll(grid)
    return _directions_by_roll(grid.degree, sides)[options * sides + (chance * sides >> 32)]


@cache
def _directions_by_roll(degree: int, sides: int) -> bytes:
    """[set of directions * sides + roll] -> one of those directions."""
    sets = open_directions(tuple(range(degree)), degree)
    return b"".join((bytes(directions or (0,)) * sides)[:sides] for directions in sets)
