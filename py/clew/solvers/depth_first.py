"""Depth-first search with backtracking."""

import numpy as np

from ..model.maze import Maze
from .moves import moves_of
from .search import REPORT_EVERY, Search, report
from .traces import new_log, walk_trace
from .tuning import Tuning


def depth_first(maze: Maze, tuning: Tuning) -> Search:
    """Advance to the first neighbour that is new; where there is none, retreat. The stack is the route."""
    node, goals = maze.start_node, set(maze.goal_nodes)
    offsets, codes = moves_of(maze.grid).depth_first_offsets, maze.grid.codes(maze.exits).data
    reached, walk = bytearray(maze.grid.size), new_log(node)

    stack, reached[node] = [node], True
    while node not in goals:
        for offset in offsets[codes[node]]:
            if not reached[node + offset]:
                node += offset
                reached[node] = True
                stack.append(node)
                walk.append(node)
                if not node % REPORT_EVERY:
                    report(len(walk), 2 * maze.grid.size)
                break
        else:
            stack.pop()
            if not stack:
                break
            node = stack[-1]
            walk.append(~node)
    return Search(np.array(stack, np.int32), lambda: walk_trace(walk))
