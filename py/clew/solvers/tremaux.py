"""Trémaux's method: mark each passage as you walk it."""

import numpy as np

from ..model.maze import Maze
from .search import REPORT_EVERY, Search, report
from .traces import new_log, walk_trace
from .tuning import Tuning


def tremaux(maze: Maze, tuning: Tuning) -> Search:
    """Take an unmarked passage, and turn straight back if it leads to a place seen before.

    With none left, leave by the passage of first arrival. No passage is walked more than twice, and
    those walked once are the route.
    """
    grid, node, goals = maze.grid, maze.start_node, set(maze.goal_nodes)
    offsets, backs, kinds = grid.offsets.tolist(), grid.backs.tolist(), grid.kinds.data
    directions = grid.open_directions(grid.depth_order)
    unmarked, seen, walk = bytearray(maze.exits.data), bytearray(grid.size), new_log(node)

    route, seen[node] = [node], True
    while node not in goals:
        if choices := directions[unmarked[node]]:
            direction, kind = choices[0], kinds[node]
            ahead = node + offsets[kind][direction]
            unmarked[node] ^= 1 << direction
            unmarked[ahead] ^= 1 << backs[kind][direction]
            walk.append(ahead)
            if seen[ahead]:
                walk.append(node)
                continue
            node, seen[ahead] = ahead, True
            route.append(node)
            if not node % REPORT_EVERY:
                report(len(walk), 2 * grid.size)
        else:
            route.pop()
            if not route:
                break
            node = route[-1]
            walk.append(~node)
    return Search(np.array(route, np.int32), lambda: walk_trace(walk))
