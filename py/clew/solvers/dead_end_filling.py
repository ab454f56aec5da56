"""Dead-end filling."""

from collections import deque

import numpy as np

from ..arrays import Array
from ..model.maze import Maze
from ..model.trace import REACHED, RETREATED, Trace, events
from .flood import Flood
from .search import NO_ROUTE, Search
from .tuning import Tuning


def dead_end_filling(maze: Maze, tuning: Tuning) -> Search:
    """Fill each dead end, which may make a dead end of its neighbour. Then search what is left."""
    grid, ends = maze.grid, {maze.start_node, *maze.goal_nodes}
    offsets, backs, kinds = grid.offsets.tolist(), grid.backs.tolist(), grid.kinds.data
    exits, filled = bytearray(maze.exits.data), []

    queue = deque(node for node in range(grid.size) if exits[node].bit_count() == 1 and node not in ends)
    while queue:
        node = queue.popleft()
        filled.append(node)
        if exits[node]:
            direction, kind = exits[node].bit_length() - 1, kinds[node]
            neighbour = node + offsets[kind][direction]
            exits[node] = 0
            exits[neighbour] ^= 1 << backs[kind][direction]
            if exits[neighbour].bit_count() == 1 and neighbour not in ends:
                queue.append(neighbour)
    return search_the_rest(maze, np.frombuffer(exits, np.uint8), np.array(filled, np.int32))


def search_the_rest(maze: Maze, exits: Array, filled: Array) -> Search:
    """Spread breadth first along the `exits` that are left, which may still form loops."""
    flood = Flood(maze.grid, exits, [maze.start_node])
    goal = flood.run(maze.goal_nodes)

    def record() -> Trace:
        walked = flood.order()
        walked = walked if goal is None else walked[: np.argmax(walked == goal) + 1]
        marks = np.repeat(np.array([RETREATED, REACHED], np.uint8), [len(filled), len(walked)])
        return events(np.arange(1, len(marks) + 1), np.concatenate([filled, walked]), marks)

    return Search(NO_ROUTE if goal is None else flood.route_to(goal), record)
