"""Jump point search's rules for which moves can be left out."""

from functools import cache

import numpy as np

from ..arrays import Array
from ..grids.grid import open_directions
from ..grids.square import DOWN, LEFT, RIGHT, UP
from ..model.maze import Maze

NORTH, EAST, SOUTH, WEST = 0, 2, 4, 6
"""The diagonals have the odd numbers between."""
CLOCKWISE = tuple(range(8))
HEADINGS = {(-1, 0): 0, (-1, 1): 1, (0, 1): 2, (1, 1): 3, (1, 0): 4, (1, -1): 5, (0, -1): 6, (-1, -1): 7}
"""The direction of a move of so many rows and columns."""


def compass_offsets(width: int) -> list[int]:
    return [down * width + across for down, across in HEADINGS]


def compass_exits(maze: Maze) -> Array:
    """[node] -> its exits in eight directions. A diagonal's bit is set if the 2×2 square that way is open."""
    if maze.grid.degree == 8:
        return maze.exits
    up, right, down, left = (maze.exits >> way & 1 for way in (UP, RIGHT, DOWN, LEFT))
    width = maze.width
    south_east = right & down & np.roll(down, -1) & np.roll(right, -width)
    south_west, north_east, north_west = (np.roll(south_east, shift) for shift in (1, width, width + 1))
    exits = np.zeros_like(maze.exits)
    for direction, bits in enumerate((up, north_east, right, south_east, down, south_west, left, north_west)):
        exits |= bits << direction
    return exits


@cache
def onward_exits(has_diagonals: bool) -> Array:
    """[heading, compass exits] -> the exits that the place before had no better way to."""
    exits = np.arange(256)
    table = np.zeros((8, 256), np.uint8)
    for heading in CLOCKWISE:

        def turned(eighths: int, heading: int = heading) -> int:
            return 1 << (heading + eighths) % 8

        wanted = np.full(256, turned(0))
        for hand in (1, -1):
            slant, side, slant_behind = turned(hand), turned(2 * hand), turned(3 * hand)
            if heading % 2:
                wanted |= slant
            elif heading in (NORTH, SOUTH) and not has_diagonals:
                wanted |= side
            else:
                # A straight line turns aside only where a wall has just ended: a forced neighbour.
                wanted |= np.where(exits & slant_behind, 0, side | slant * has_diagonals)
        table[heading] = exits & wanted
    return table


@cache
def onward_directions(has_diagonals: bool) -> list[list[tuple[int, ...]]]:
    """The same as tuples of directions."""
    directions = open_directions(CLOCKWISE, 8)
    return [[directions[exits] for exits in row] for row in onward_exits(has_diagonals).tolist()]
