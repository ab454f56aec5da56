"""A cheapest route with diagonals on plain ground, by jump point search."""

from array import array
from functools import cache
from heapq import heappop, heappush
from math import sqrt

import numpy as np

from .. import progress
from ..arrays import Array
from ..grids.grid import open_directions
from ..model.maze import Maze
from .search import NO_ROUTE, REPORT_EVERY, ROUNDING

NORTH, EAST, SOUTH, WEST = 0, 2, 4, 6
CLOCKWISE = tuple(range(8))
ROOT_2 = sqrt(2)


@cache
def onward_exits() -> Array:
    """[direction of arrival, exits] -> the exits that the previous block had no better way to.

    Of the routes that cost the same, only those that take their diagonals first are followed. So a
    straight move turns aside only where a wall has just ended.
    """
    exits = np.arange(256)
    table = np.tile(exits, (8, 1))
    for direction, kept in enumerate(table):
        ahead, *turns = (1 << (direction + turn) % 8 for turn in range(8))
        wanted = ahead | turns[0] | turns[-1] if direction % 2 else np.full(256, ahead)
        if not direction % 2:
            for slant, side, behind in (turns[:3], turns[:-4:-1]):
                wanted |= np.where(exits & behind, 0, slant | side)
        kept &= wanted
    return table


@cache
def _onward_directions() -> list[list[tuple[int, ...]]]:
    ways = open_directions(CLOCKWISE, 8)
    return [[ways[exits] for exits in row] for row in onward_exits().tolist()]


def _stops(maze: Maze, exits: Array) -> list[bytearray]:
    """For north, east, south and west: a byte for each block, 1 where a straight run that way ends.

    North and south are laid out column by column, so that every run is one search of the bytes.
    """
    marked = exits.copy()
    marked[list(maze.goal_nodes)] = 0
    by_rows, by_columns = bytearray(marked.data), bytearray(marked.reshape(maze.height, -1).T.tobytes())
    return [
        layout.translate((onward_exits()[direction] != 1 << direction).tobytes())
        for direction, layout in ((NORTH, by_columns), (EAST, by_rows), (SOUTH, by_columns), (WEST, by_rows))
    ]


def route_by_jumps(maze: Maze, exits: Array) -> Array:
    """A* in which only the blocks where a straight run can turn join the frontier."""
    height, width, start, goals = maze.height, maze.width, maze.start_node, set(maze.goal_nodes)
    north, east, south, west = _stops(maze, exits)
    onward, strides, codes = _onward_directions(), maze.grid.offsets[0].tolist(), exits.data
    rows_to_go, columns_to_go = (
        abs(np.arange(side) - at_goals[:, None]).min(axis=0).tolist()
        for side, at_goals in zip((height, width), np.array(maze.goals).T, strict=True)
    )
    best, parents = array("d", [np.inf]) * maze.grid.size, array("i", [start]) * maze.grid.size
    best[start], count = 0, 0
    frontier = [(0.0, 0.0, start, open_directions(CLOCKWISE, 8)[codes[start]])]

    while frontier:
        _, so_far, node, directions = heappop(frontier)
        if node in goals:
            return _retrace(maze, parents, node)
        if so_far > best[node]:
            continue
        # The blocks along a diagonal are visited at once, without waiting in the frontier.
        visits = [(so_far, node, directions)]
        for so_far, node, directions in visits:
            for direction in directions:
                if direction & 1:
                    end, cost = node + strides[direction], so_far + ROOT_2
                elif direction & 2:
                    end = east.find(1, node + 1) if direction == EAST else west.rfind(1, 0, node)
                    cost = so_far + abs(end - node)
                else:
                    at = node % width * height + node // width
                    rows = (south.find(1, at + 1) if direction == SOUTH else north.rfind(1, 0, at)) - at
                    end, cost = node + rows * width, so_far + abs(rows)
                ways = onward[direction][codes[end]]
                if not (ways or end in goals) or cost > best[end] - ROUNDING:
                    continue
                best[end], parents[end] = cost, node
                if direction & 1 and end not in goals:
                    visits.append((cost, end, ways))
                    continue
                rows, columns = rows_to_go[end // width], columns_to_go[end % width]
                remaining = rows + columns - (2 - ROOT_2) * (rows if rows < columns else columns)
                heappush(frontier, (cost + remaining, cost, end, ways))
        if (count := count + len(visits)) % REPORT_EVERY < len(visits):
            progress.report("Solving", min(1, count / maze.grid.size))
    return NO_ROUTE


def _retrace(maze: Maze, parents: "array[int]", goal: int) -> Array:
    """The route, with the blocks that each jump passed over filled in."""
    ends, start = [goal], maze.start_node
    while ends[-1] != start:
        ends.append(parents[ends[-1]])
    points = np.array(ends[::-1])
    rows, columns = maze.grid.places(points)
    moves = np.maximum(abs(rows[1:] - rows[:-1]), abs(columns[1:] - columns[:-1]))
    strides = (points[1:] - points[:-1]) // moves
    return np.concatenate([[start], strides.repeat(moves)]).cumsum(dtype=np.int32)
