"""Dijkstra's algorithm, A* and greedy search: one loop with different priorities."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush
from math import inf

from ..model.maze import Maze
from .estimates import ROUNDING, Estimate, cheapest_move
from .moves import moves_of
from .priority import key_function
from .search import NO_ROUTE, REPORT_EVERY, Search, new_parents, report, route_to
from .traces import frontier_trace, new_log
from .tuning import Tuning

Successors = Callable[[int, int], Iterable[tuple[int, float]]]
"""Given a node and its parent: the offset and the length of each move to try."""


def best_first(maze: Maze, tuning: Tuning, priority: str, successors: Successors | None = None) -> Search:
    """Always visit the frontier's place with the least `priority`: "g", "h" or "g + h".

    g is the cost of the best route known to a place, and h the estimate of the rest. A place that is
    found again more cheaply joins the frontier again, and its older entry is passed over.
    """
    grid, start, goals = maze.grid, maze.start_node, set(maze.goal_nodes)
    moves, codes, terrain = moves_of(grid).offsets_and_lengths, grid.codes(maze.exits).data, terrain_of(maze)
    h = Estimate(maze, tuning if "h" in priority else Tuning(heuristic="zero")).__call__
    key, rounding = key_function(maze, tuning, priority), ROUNDING * cheapest_move(maze)
    g, parents, visited = array("d", [inf]) * grid.size, new_parents(grid, start), bytearray(grid.size)
    log, costs = new_log(start), array("d", [0])

    frontier, g[start] = [key(0, h(start), 0)], 0
    while frontier:
        # A key ends in the time of arrival, which is the node's place in the log.
        node = log[entry := abs(heappop(frontier)[-1])]
        if costs[entry] > g[node]:
            continue
        visited[node], so_far = True, g[node]
        log.append(~node)
        costs.append(so_far)
        if node in goals:
            return Search(route_to(node, parents), lambda: frontier_trace(log, costs=costs))
        for offset, length in successors(node, parents[node]) if successors else moves[codes[node]]:
            if visited[neighbour := node + offset]:
                continue
            cost = so_far + length * terrain[neighbour]
            if cost < g[neighbour] - rounding:
                g[neighbour], parents[neighbour] = cost, node
                heappush(frontier, key(cost, h(neighbour), len(log)))
                log.append(neighbour)
                costs.append(cost)
        if not node % REPORT_EVERY:
            report(len(log), 2 * grid.size)
    return Search(NO_ROUTE, lambda: frontier_trace(log, costs=costs))


def terrain_of(maze: Maze) -> Sequence[float]:
    """[node] -> the cost of entering it."""
    return b"\1" * maze.grid.size if maze.costs is None else maze.costs.data
