"""Breadth-first search."""

from collections import deque

from ..model.maze import Maze
from .moves import moves_of
from .search import NO_ROUTE, UNREACHED, Search, new_parents, route_to
from .traces import frontier_trace, new_log
from .tuning import Tuning


def breadth_first(maze: Maze, tuning: Tuning) -> Search:
    """Visit the place that has waited longest in the queue, and add its new neighbours at the back."""
    start, goals = maze.start_node, set(maze.goal_nodes)
    offsets, codes = moves_of(maze.grid).offsets, maze.grid.codes(maze.exits).data
    parents, log = new_parents(maze.grid, start), new_log(start)

    queue = deque([start])
    while queue:
        node = queue.popleft()
        log.append(~node)
        if node in goals:
            return Search(route_to(node, parents), lambda: frontier_trace(log))
        for offset in offsets[codes[node]]:
            neighbour = node + offset
            if parents[neighbour] == UNREACHED:
                parents[neighbour] = node
                queue.append(neighbour)
                log.append(neighbour)
    return Search(NO_ROUTE, lambda: frontier_trace(log))
