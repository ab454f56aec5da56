"""The gaps in the outer wall at a maze's ends."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..model.maze import Maze
from .layout import Layout, each_side


class Doorway(NamedTuple):
    node: int
    side: int
    middle: Array
    outward: Array
    """A unit vector."""
    is_start: bool
    is_clear: bool
    """It is on the edge of the grid, so that nothing lies beyond it."""


def find_doorways(maze: Maze, layout: Layout) -> list[Doorway]:
    """One open side for each end that touches the outside: the start's first, then the goals'."""
    if maze.unit == "block" or _is_for_a_mouse(maze):
        return []
    grid = maze.grid
    ends = np.array([maze.start_node, *maze.goal_nodes])
    numbers, sides = each_side(np.arange(len(ends)), layout.real_sides[layout.kinds(ends)], layout.middle)
    nodes = ends[numbers]
    is_clear = grid.sides[nodes] >> sides & 1 == 0
    beyond = np.where(is_clear, nodes, grid.neighbours(nodes, sides))
    faces_out = is_clear | ~maze.inside[beyond]
    if grid.crossings is not None:
        faces_out &= grid.crossings[nodes % grid.flat.size] == 0
    middles, outwards = layout.doors(nodes, sides), layout.outwards(nodes, sides)

    def drawback(index: int) -> tuple[float, ...]:
        """The start prefers to face up, then left; a goal down, then right."""
        x, y = outwards[index].round(6) * (-1 if numbers[index] else 1)
        return not is_clear[index] and _is_hemmed_in(maze, layout, int(beyond[index])), y, x

    chosen: dict[int, int] = {}
    for index in sorted(np.flatnonzero(faces_out).tolist(), key=lambda each: (numbers[each], drawback(each))):
        start = chosen.get(0)
        if start is None or (nodes[index], sides[index]) != (nodes[start], sides[start]):
            chosen.setdefault(int(numbers[index]), index)
    return [
        Doorway(int(nodes[at]), int(sides[at]), middles[at], outwards[at], end == 0, bool(is_clear[at]))
        for end, at in chosen.items()
    ]


def _is_for_a_mouse(maze: Maze) -> bool:
    """A contest maze, known by its two-by-two goal, is closed all round."""
    if not (maze.grid.is_square_lattice and len(maze.goals) == 4):
        return False
    return bool((np.ptp(maze.goals, axis=0) == 1).all())


def _is_hemmed_in(maze: Maze, layout: Layout, node: int) -> bool:
    """Whether a node outside the mask has no straight view of the edge, as in a hole."""
    grid = maze.grid
    layer, row, column = np.unravel_index(node, (grid.layers, grid.rows, grid.columns))
    table = maze.inside.reshape(grid.layers, grid.rows, grid.columns)[layer]
    views = [table[row:, column]]
    if not layout.is_curved:
        views += [table[:row, column], table[row, :column], table[row, column:]]
    return all(view.any() for view in views)
