"""Recursive division: part the room by a wall with one door, then do the same to both chambers."""

from typing import Any

from ..grids import Grid
from ..grids.square import DOWN, RIGHT
from .parts.carving import Carving
from .parts.randomness import PICK, noise_list
from .parts.wall_by_wall import Walls


def carve(grid: Grid, seed: int) -> Carving:
    """Each chamber is parted across its longer side, until only corridors are left."""
    maze, chances = Walls(grid, grid.sides), noise_list(seed, PICK, grid.size)
    chambers = [(0, 0, grid.height, grid.width)]
    sides_built = 0
    while chambers:
        top, left, rows, columns = chambers.pop()
        if rows < 2 or columns < 2:
            continue
        coin, for_wall, for_door = split_noise(chances[sides_built])
        if rows + coin > columns:
            above = 1 + (for_wall * (rows - 1) >> 15)
            wall = [((top + above - 1) * grid.width + column, DOWN) for column in range(left, left + columns)]
            chambers += (top + above, left, rows - above, columns), (top, left, above, columns)
        else:
            beside = 1 + (for_wall * (columns - 1) >> 15)
            wall = [(row * grid.width + left + beside - 1, RIGHT) for row in range(top, top + rows)]
            chambers += (top, left + beside, rows, columns - beside), (top, left, rows, beside)
        door = for_door * len(wall) >> 16
        del wall[door]
        maze.build(wall)
        sides_built += len(wall)
    return maze.carving()


def split_noise(chance: Any) -> tuple[Any, Any, Any]:
    """A coin that settles a square chamber, 15 bits to place the wall, and 16 to place the door."""
    return chance & 1, chance >> 1 & 0x7FFF, chance >> 16
