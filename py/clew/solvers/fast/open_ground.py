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


def suits_detours(maze: Maze) -> bool:
    """It needs a flat lattice of blocks, four directions and one goal."""
    return (
        maze.grid.is_square_lattice
        and maze.passages is None
        and maze.grid.degree == 4
        and len(maze.goals) == 1
    )


def route_by_detours(maze: Maze) -> Array | None:
    """The queue's own route; None if it needs too many detours to be found this way.

    Going from the goal to the start, each move either gets nearer or is a *detour*, and the shortest
    route has the fewest detours (Hadlock's algorithm). A row is one integer with a bit for each
    block, and its part right of the start is mirrored, so that nearer is always towards higher bits.
    """
    (start_row, start_column), ((goal_row, goal_column),) = maze.start, maze.goals
    height, width, table = maze.height, maze.width, maze.inside.reshape(maze.height, maze.width)
    left, gap, right = table[:, : start_column + 1], np.zeros((height, 1), bool), table[:, start_column:]
    packed = np.packbits(np.hstack([left, gap, right[:, ::-1]]), axis=1, bitorder="little")
    floor = [int.from_bytes(row, "little") for row in packed]
    bit_of_column = [*range(start_column + 1), *range(width, start_column + 1, -1)]
    # The start's column ends both halves.
    start_bits = 1 << start_column | 1 << width + 1

    # [detours][row] -> the blocks that can be reached with no more than that many.
    levels: list[list[int]] = []
    reached = [0] * height
    reached[goal_row] = 1 << bit_of_column[goal_column]
    while not (levels and levels[-1][start_row] & start_bits):
        if len(levels) > _detours_worth_trying(width, height, height - reached.count(0)):
            return None
        _get_nearer(reached, floor, range(start_row + 1), start_bits)
        _get_nearer(reached, floor, range(height - 1, start_row - 1, -1), start_bits)
        if levels and reached == levels[-1]:
            return NO_ROUTE
        levels.append(reached)
        # One more detour: a move away from the start's column, or away from its row.
        nearer_rows = [*reached[1 : start_row + 1], 0, *reached[start_row:-1]]
        reached = [own | own >> 1 | nearer for own, nearer in zip(reached, nearer_rows, strict=True)]
    return _retrace(maze, levels, bit_of_column)


def _get_nearer(reached: list[int], floor: list[int], rows: range, start_bits: int) -> None:
    """Add to `reached` all that can be got to with no detour, going through `rows` towards the start's."""
    blocks = 0
    for row in rows:
        open_blocks = floor[row]
        blocks = (blocks | reached[row]) & open_blocks
        if blocks:
            # The carry of an addition runs from each block to the end of its open stretch.
            carried = (open_blocks + blocks) ^ open_blocks
            blocks = (blocks | carried) & open_blocks
            if blocks & start_bits:
                blocks |= start_bits
        reached[row] = blocks


def _retrace(maze: Maze, levels: list[list[int]], bit_of_column: list[int]) -> Array:
    """From the start, always the first of up, down, left and right that is on a shortest route.

    A move back towards the start undoes a detour, so it must lead into the level before.
    """
    (row, column), (start_row, start_column) = maze.start, maze.start
    levels, detours = [[0] * maze.height, *levels], len(levels)

    def is_on_route(row: int, column: int, goes_back: bool) -> bool:
        return bool(levels[detours - goes_back][row] >> bit_of_column[column] & 1)

    route, goal, height, width = [maze.start_node], maze.goal_nodes[0], maze.height, maze.width
    while route[-1] != goal:
        if row > 0 and is_on_route(row - 1, column, row > start_row):
            detours -= row > start_row
            row -= 1
        elif row + 1 < height and is_on_route(row + 1, column, row < start_row):
            detours -= row < start_row
            row += 1
        elif column > 0 and is_on_route(row, column - 1, column > start_column):
            detours -= column > start_column
            column -= 1
        else:
            detours -= column < start_column
            column += 1
        route.append(row * width + column)
    return np.array(route, np.int32)
