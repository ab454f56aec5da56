"""Breadth-first search's route across open ground, found a whole row of blocks at a time."""

import numpy as np

from ...arrays import Array
from ...model.maze import Maze
from ..search import NO_ROUTE

MAX_BITS = 1 << 31
"""Each detour keeps a bit for every block."""


def _detours_worth_trying(width: int, height: int, rows_reached: int) -> int:
    """Past this many a flood is quicker. Among corridors the rows come slowly, which tells early."""
    return min(width // 8, 6 + rows_reached // 2, MAX_BITS // (width * height))


def route_by_detours(maze: Maze) -> Array | None:
    """The route in a block maze with one goal; None if it needs too many detours to be found this way.

    Going from the goal to the start, each move either gets nearer or is a *detour*, and the shortest
    route has the fewest detours (Hadlock's algorithm). A row is one integer with a bit for each
    block, and its part right of the start is mirrored, so that nearer is always towards higher bits.
    Then the carry of one addition spreads along every open stretch of the row.
    """
    (start_row, start_column), ((goal_row, goal_column),) = maze.start, maze.goals
    height, width, table = maze.height, maze.width, maze.inside.reshape(maze.height, maze.width)
    halves = table[:, : start_column + 1], np.zeros((height, 1), bool), table[:, start_column:][:, ::-1]
    floor = [int.from_bytes(row, "little") for row in np.packbits(np.hstack(halves), 1, "little")]
    bit_of = [*range(start_column + 1), *range(width, start_column + 1, -1)]
    # The start's column ends both halves.
    middle = 1 << start_column | 1 << width + 1

    # [detours][row] -> the blocks that can be reached with no more than that many.
    levels: list[list[int]] = []
    seeds = [0] * height
    seeds[goal_row] = 1 << bit_of[goal_column]
    while not (levels and levels[-1][start_row] & middle):
        if len(levels) > _detours_worth_trying(width, height, height - seeds.count(0)):
            return None
        for rows in (range(start_row + 1), range(height - 1, start_row - 1, -1)):
            reached = 0
            for row in rows:
                if reached := (reached | seeds[row]) & (open_blocks := floor[row]):
                    reached = ((open_blocks + reached) ^ open_blocks | reached) & open_blocks
                    if reached & middle:
                        reached |= middle
                seeds[row] = reached
        if levels and seeds == levels[-1]:
            return NO_ROUTE
        levels.append(seeds)
        nearer = [*seeds[1 : start_row + 1], 0, *seeds[start_row:-1]]
        seeds = [own | own >> 1 | beside for own, beside in zip(seeds, nearer, strict=True)]
    return _retrace(maze, levels, bit_of)


def _retrace(maze: Maze, levels: list[list[int]], bit_of: list[int]) -> Array:
    """From the start, always the first of up, down, left and right that is on a shortest route."""
    (row, column), (start_row, start_column), height, width = maze.start, maze.start, maze.height, maze.width
    levels, route, goal = [[0] * height, *levels], [maze.start_node], maze.goal_nodes[0]
    while route[-1] != goal:
        # A move back towards the start undoes a detour, so it must lead into the level before.
        if row and levels[-1 - (back := row > start_row)][row - 1] >> bit_of[column] & 1:
            row -= 1
        elif row + 1 < height and levels[-1 - (back := row < start_row)][row + 1] >> bit_of[column] & 1:
            row += 1
        elif column and levels[-1 - (back := column > start_column)][row] >> bit_of[column - 1] & 1:
            column -= 1
        else:
            back = column < start_column
            column += 1
        if back:
            levels.pop()
        route.append(row * width + column)
    return np.array(route, np.int32)
