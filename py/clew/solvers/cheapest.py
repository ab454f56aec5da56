"""The quickest way to a cheapest route, for when no algorithm is named."""

import numpy as np

from ..arrays import Array
from ..errors import MazeError
from ..grids import DiagonalGrid
from ..model.maze import Maze
from ..model.trace import Trace
from .best_first import best_first
from .breadth_first import breadth_first
from .dead_ends import without_most_dead_ends
from .jumps import EAST, SOUTH, route_by_jumps
from .search import Search
from .waves import route_by_waves

SAMPLE = 11
"""One block in this many is counted to tell rubble from rooms."""


def cheapest(maze: Maze) -> Search:
    """Fill dead ends, then search what is left by jumps, node by node or in waves, as suits it."""
    if isinstance(maze.grid, DiagonalGrid) and not (maze.exits & DiagonalGrid.DIAGONALS).any():
        maze = maze.without_diagonals()
    if maze.is_uniform:
        return Search(breadth_first(maze).route, _no_trace)
    exits = without_most_dead_ends(maze)
    if maze.costs is None and not _is_rubble(maze, exits):
        return Search(route_by_jumps(maze, exits), _no_trace)
    junctions = np.count_nonzero(np.bitwise_count(exits) > 2)
    if junctions < max(300, int(np.count_nonzero(exits)) // 20):
        return Search(best_first(maze, by_cost=True, by_estimate=True, exits=exits).route, _no_trace)
    return Search(route_by_waves(maze, exits), _no_trace)


def _is_rubble(maze: Maze, exits: Array) -> bool:
    """Whether, with diagonals, so many obstacles stand free that waves beat jumping round each one.

    By Euler's formula they number the straight links, less the blocks and the open 2×2 squares. All
    but the blocks at a corner add nothing to that sum, so a sample tells.
    """
    sample = exits[::SAMPLE].copy()
    # A block with an exit to the south-east is the top left of an open 2×2 square.
    masks = 255, 1 << EAST, 1 << EAST + 1, 1 << SOUTH
    blocks, east, square, south = (np.count_nonzero(sample & mask) * SAMPLE for mask in masks)
    return bool(east + south - blocks - square > 2 * (maze.width + maze.height) + blocks // 200)


def _no_trace() -> Trace:
    raise MazeError("Only a named solver has a trace: choose one, such as bfs or astar.")
