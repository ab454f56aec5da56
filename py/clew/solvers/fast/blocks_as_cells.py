"""Many block mazes are cell mazes drawn in blocks, and can be searched at a quarter of the size."""

from collections.abc import Callable
from itertools import product

import numpy as np

from ...arrays import Array
from ...grids import BlockGrid
from ...grids.square import exits_between
from ...model.maze import Maze, with_midpoints
from ...places import Place

FEW_BLOCKS = 4096
"""Up to this many blocks, looking for a short cut costs more than it saves."""


def route_by_cells(maze: Maze, find_route: Callable[[Maze], Array]) -> Array:
    """`find_route(maze)`, worked out on the cells if the maze is blocks with a wall at every post.

    Each move between cells is two straight moves in blocks, so routes keep their order of length,
    and of direction among equals.
    """
    if maze.unit != "block" or maze.grid.size <= FEW_BLOCKS:
        return find_route(maze)
    floor = maze.inside.reshape(maze.height, maze.width)
    origin = _first_cell(floor)
    ends = _ends_on_cells(maze, floor, origin) if origin else None
    if not origin or not ends:
        return find_route(maze)

    top, left = origin
    inside = np.ascontiguousarray(floor[top::2, left::2])
    height, width = inside.shape
    across, down = floor[top::2, left + 1 :: 2][:, : width - 1], floor[top + 1 :: 2, left::2][: height - 1]
    if np.count_nonzero(inside) < inside.size:
        across, down = across & inside[:, :-1] & inside[:, 1:], down & inside[:-1] & inside[1:]
    start, *goals = [(row // 2, column // 2) for row, column in ends]
    cells = Maze(BlockGrid(width, height), inside.ravel(), exits_between(across, down), start, tuple(goals))
    route = find_route(cells)
    if not len(route):
        return route

    rows, columns = cells.grid.places(route)
    blocks = with_midpoints((2 * rows + top) * maze.width + 2 * columns + left)
    goal = maze.goal_nodes[cells.goal_nodes.index(route[-1])]
    # An end in a gap of the outer wall lies one block beyond its cell.
    head = [maze.start_node] if maze.start_node != blocks[0] else []
    tail = [goal] if goal != blocks[-1] else []
    return np.concatenate([head, blocks, tail], dtype=np.int32, casting="unsafe")


def _first_cell(floor: Array) -> Place | None:
    """The row and column, each 0 or 1, at which the cells begin, if every post between them is wall."""
    for top, left in product((1, 0), repeat=2):
        posts = floor[1 - top :: 2, 1 - left :: 2]
        if posts.size and not posts[:8].any() and not np.count_nonzero(posts.copy()):
            return top, left
    return None


def _ends_on_cells(maze: Maze, floor: Array, origin: Place) -> list[Place] | None:
    """A cell of its own for the start and each goal, provided that no goal gains a move on another."""
    ends = [maze.start, *maze.goals]
    cells = [cell for end in ends if (cell := _cell_of(floor, end, origin))]
    if len(set(cells)) < len(ends):
        return None
    moved = {cell != goal for cell, goal in zip(cells[1:], maze.goals, strict=True)}
    return cells if len(moved) == 1 else None


def _cell_of(floor: Array, end: Place, origin: Place) -> Place | None:
    """The end itself if it is on a cell, or the only cell beside it, as for a gap in the outer wall."""
    row, column = end
    if (row % 2, column % 2) == origin:
        return end
    beside = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    height, width = floor.shape
    cells = [place for place in beside if 0 <= place[0] < height and 0 <= place[1] < width and floor[place]]
    return cells[0] if len(cells) == 1 else None
