"""Where a generated maze's start and goals go."""

from collections.abc import Callable

import numpy as np

from ..arrays import Array
from ..errors import MazeError
from ..generators.parts.randomness import GOAL, in_random_order
from ..model.maze import Maze
from ..solvers.analysis import farthest_node


def _at_corners(maze: Maze) -> Maze:
    """Wrapping makes the corners neighbours, so there the ends lie half the way round from each other."""
    grid = maze.grid
    if not grid.wrap:
        return maze
    height, width = grid.height, grid.width
    top, bottom = (height // 4, height // 4 + height // 2) if grid.wrap == "torus" else (0, height - 1)
    start = _nearest(maze, 2 * top, width // 4 * 2, floor=0)
    goal = _nearest(maze, 2 * bottom, 2 * (width // 4 + width // 2), floor=grid.floors - 1)
    return maze.with_ends(grid.place(start), [grid.place(goal)])


def _to_centre(maze: Maze) -> Maze:
    """The goal moves to the cell nearest the middle of the top floor, where a polar maze has it already."""
    if maze.shape == "polar":
        return maze
    middle = _nearest(maze, maze.height - 1, maze.width - 1, floor=maze.grid.floors - 1)
    return maze.with_ends(goals=[maze.grid.place(middle)])


def _farthest_apart(maze: Maze) -> Maze:
    """Go as far as possible, and from there as far as possible again: exact if there are no loops."""
    one = farthest_node(maze.grid, maze.exits, maze.start_node)
    other = farthest_node(maze.grid, maze.exits, one)
    start, goal = map(maze.grid.place, sorted([one, other]))
    return maze.with_ends(start, [goal])


ENDS: dict[str, Callable[[Maze], Maze]] = {
    "corners": _at_corners,
    "centre": _to_centre,
    "farthest": _farthest_apart,
}


def with_more_goals(maze: Maze, count: int, seed: int) -> Maze:
    """`maze` with goals added at random, to make `count`."""
    if count == 1:
        return maze
    free = _open_ground(maze)
    free[[maze.start_node, *maze.goal_nodes]] = False
    nodes = np.flatnonzero(free)
    if len(nodes) < count - 1:
        raise MazeError(f"This maze has no room for {count} goals.")
    drawn = in_random_order(nodes, seed, GOAL, count - 1)
    return maze.with_ends(goals=[*maze.goals, *map(maze.grid.place, drawn.tolist())])


def _nearest(maze: Maze, half_rows: int, half_columns: int, floor: int) -> int:
    """The node of open ground nearest a point of one floor, which is counted in half cells."""
    rows = (2 * np.arange(maze.height, dtype=np.int32) - half_rows) ** 2
    columns = (2 * np.arange(maze.width, dtype=np.int32) - half_columns) ** 2
    first, size = floor * maze.grid.flat.size, maze.grid.flat.size
    is_open = _open_ground(maze)[first : first + size]
    if not is_open.any():
        is_open = maze.inside[first : first + size]
    return first + int(np.where(is_open, (rows[:, None] + columns).ravel(), np.iinfo(np.int32).max).argmin())


def _open_ground(maze: Maze) -> Array:
    """[node] -> whether an end can be seen there: not at a crossing, and not on stairs."""
    grid = maze.grid
    if grid.crossings is not None:
        return maze.inside & np.tile(grid.crossings == 0, 2)
    return maze.inside & (maze.exits >> grid.flat.degree == 0) if grid.floors > 1 else maze.inside.copy()
