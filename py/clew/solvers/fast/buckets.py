"""The very route and trace of Dijkstra's algorithm and A*, without a heap of nodes."""

from array import array
from dataclasses import replace
from heapq import heappop, heappush
from math import inf

import numpy as np

from ...arrays import Array
from ...model.maze import Maze
from ...model.trace import REACHED, Trace
from ..best_first import terrain_of
from ..estimates import Estimate
from ..moves import moves_of
from ..search import NO_ROUTE, REPORT_EVERY, Search, new_parents, report, route_to
from ..traces import frontier_trace, new_log
from ..tuning import DEFAULT_TUNING, Tuning
from .fewest_moves import quick_breadth_first


def quick_dijkstra(maze: Maze, tuning: Tuning) -> Search | None:
    """Where all moves cost the same, the heap is a queue."""
    if maze.is_uniform:
        return quick_breadth_first(maze, tuning, with_costs=True)
    return _by_buckets(maze, Estimate(maze, Tuning(heuristic="zero"))) if has_whole_costs(maze) else None


def quick_astar(maze: Maze, tuning: Tuning) -> Search | None:
    return _by_buckets(maze, Estimate(maze)) if tuning == DEFAULT_TUNING and has_whole_costs(maze) else None


def has_whole_costs(maze: Maze) -> bool:
    return max(maze.grid.lengths) == 1 and (maze.costs is None or maze.costs.dtype == np.uint8)


def _by_buckets(maze: Maze, estimate: Estimate) -> Search:
    """Best-first search with a bucket of nodes for each f. It needs whole costs and a consistent h.

    A bucket is sorted once, by h, when its turn comes. A node that joins it later has a smaller h
    than any that are left, and so goes on top, beneath only those that joined in the same step.
    """
    grid, start, goals = maze.grid, maze.start_node, set(maze.goal_nodes)
    offsets, codes, terrain = moves_of(grid).offsets, grid.codes(maze.exits).data, terrain_of(maze)
    h, is_informed = estimate.known, not estimate.is_zero
    g, parents, log = array("d", [inf]) * grid.size, new_parents(grid, start), new_log(start)

    g[start] = 0
    totals, buckets = [estimate(start)], {estimate(start): [start]}
    while totals:
        stack = buckets.pop(f := heappop(totals))
        if is_informed:
            stack.sort(key=h.__getitem__)
        stack.reverse()
        while stack:
            so_far = g[node := stack.pop()]
            if is_informed and so_far + h[node] < f:
                continue
            log.append(~node)
            if node in goals:
                return Search(route_to(node, parents), lambda: _trace(maze, log, np.asarray(g)))
            top = len(stack)
            for offset in offsets[codes[node]]:
                neighbour = node + offset
                if (total := so_far + terrain[neighbour]) < g[neighbour]:
                    g[neighbour], parents[neighbour] = total, node
                    log.append(neighbour)
                    if is_informed:
                        total += h[neighbour] or estimate(neighbour)
                    if total == f:
                        stack.insert(top, neighbour)
                    elif total in buckets:
                        buckets[total].append(neighbour)
                    else:
                        buckets[total] = [neighbour]
                        heappush(totals, total)
            if not node % REPORT_EVERY:
                report(len(log), 2 * grid.size)
    return Search(NO_ROUTE, lambda: _trace(maze, log, np.asarray(g)))


def _trace(maze: Maze, log: "array[int]", g: Array) -> Trace:
    """A node joins the frontier with the g of the node visited in that step, plus its own terrain."""
    trace = frontier_trace(log)
    is_visit = trace.marks == REACHED
    g_of_step = np.concatenate([[0], g[trace.nodes[is_visit]]])
    costs = g_of_step[trace.steps]
    costs[1:] += ~is_visit[1:] * (1 if maze.costs is None else maze.costs[trace.nodes[1:]])
    return replace(trace, costs=costs)
