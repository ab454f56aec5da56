"""Breadth-first search from both ends."""

from collections import deque

import numpy as np

from ..model.maze import Maze
from .moves import moves_of
from .search import NO_ROUTE, UNREACHED, Search, new_parents, route_to
from .traces import frontier_trace, new_log
from .tuning import Tuning

FORWARD, BACKWARD = 0, 1


def bidirectional(maze: Maze, tuning: Tuning) -> Search:
    """Spread from the start and from the goals, a whole level at a time, on the side with the shorter queue.

    While the two searches are apart, each holds everything up to its depth. So wherever they first
    touch, no shorter route can exist.
    """
    start, goals = maze.start_node, maze.goal_nodes
    offsets, codes = moves_of(maze.grid).offsets, maze.grid.codes(maze.exits).data
    parents = new_parents(maze.grid, start), new_parents(maze.grid, *goals)
    log, sides = new_log(start, *goals), bytearray([FORWARD] + [BACKWARD] * len(goals))

    queues, side = (deque([start]), deque(goals)), BACKWARD
    meeting = start if start in goals else None
    while meeting is None and queues[side]:
        if len(queues[1 - side]) <= len(queues[side]):
            side = 1 - side
        queue, own_parents = queues[side], parents[side]
        for _ in range(len(queue)):
            node = queue.popleft()
            log.append(~node)
            for offset in offsets[codes[node]]:
                neighbour = node + offset
                if own_parents[neighbour] == UNREACHED:
                    own_parents[neighbour] = node
                    queue.append(neighbour)
                    log.append(neighbour)
        sides += bytes([side]) * (len(log) - len(sides))
        meeting = next((node for node in queue if parents[1 - side][node] != UNREACHED), None)

    route = NO_ROUTE
    if meeting is not None:
        out, back = (route_to(meeting, own_parents) for own_parents in parents)
        route = np.concatenate([out, back[-2::-1]])
    return Search(route, lambda: frontier_trace(log, sides=sides))
