"""Sidewinder: each row is cut into runs, and every run opens upward from one of its cells."""

from ..grids import Grid
from .parts.carving import Carving
from .parts.directions import one_direction
from .parts.randomness import COIN, HALF, ORDER, PICK, noise_list
from .parts.rows import RIGHT, UPWARD
from .parts.wall_by_wall import Walls


def carve(grid: Grid, seed: int) -> Carving:
    """The top row has nothing above it, so it is a single run."""
    maze, sides = Walls(grid), grid.sides.tolist()
    coins, picks, ways_up = (noise_list(seed, stream, grid.size) for stream in (COIN, PICK, ORDER))
    run: list[int] = []
    for cell in range(grid.size):
        run.append(cell)
        in_top_row, at_right_edge = cell < grid.width, not sides[cell] & 1 << RIGHT
        if not at_right_edge and (in_top_row or coins[cell] >= HALF):
            maze.open(cell, RIGHT)
            continue
        if not in_top_row:
            chosen = run[-1 - (picks[cell] * len(run) >> 32)]
            maze.open(chosen, one_direction(grid, sides[chosen] & UPWARD[grid.name], ways_up[chosen]))
        run = []
    return maze.carving()
