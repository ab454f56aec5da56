"""The very route and trace of Dijkstra's algorithm and A*, without a heap of nodes."""

from array import array
from dataclasses import replace
from functools import partial
from heapq import heappop, heappush

import numpy as np

from ...arrays import Array
from ...model.maze import MAX_COST, Maze
from ...model.trace import REACHED, Trace
from ..estimates import Estimate, looks_near
from ..moves import moves_of
from ..search import NO_ROUTE, REPORT_EVERY, Search, report, route_to
from ..traces import frontier_trace, new_log
from ..tuning import DEFAULT_TUNING, Tuning
from .fewest_moves import quick_breadth_first

_VISITED = -1


def quick_dijkstra(maze: Maze, tuning: Tuning) -> Search | None:
    """Where all moves cost the same, the heap is a queue."""
    if maze.is_uniform:
        return quick_breadth_first(maze, tuning, with_costs=True)
    return _by_buckets(maze, Estimate(maze, Tuning(heuristic="zero"))) if _suits_buckets(maze) else None


def quick_astar(maze: Maze, tuning: Tuning) -> Search | None:
    return _by_buckets(maze, Estimate(maze)) if tuning == DEFAULT_TUNING and _suits_buckets(maze) else None


def _suits_buckets(maze: Maze) -> bool:
    return has_whole_costs(maze) and not looks_near(maze)


def has_whole_costs(maze: Maze) -> bool:
    return max(maze.grid.lengths) == 1 and (maze.costs is None or maze.costs.dtype == np.uint8)


def _by_buckets(maze: Maze, estimate: Estimate) -> Search:
    """Best-first search with a bucket of nodes for each f. It needs whole costs and a consistent h.

    A bucket is sorted once, by h, when its turn comes. A node that joins it later has a smaller h
    than any that are left, and so goes on top, beneath only those that joined in the same step.
    """
    size, start, goals = maze.grid.size, maze.start_node, set(maze.goal_nodes)
    offsets, codes = moves_of(maze.grid).offsets, maze.grid.codes(maze.exits).data
    tables, is_informed = _Tables(maze, estimate), not estimate.is_zero
    h, rest, f_of = tables.h, tables.rest, [2 * MAX_COST * size] * size
    log, entries, turns = new_log(), [start], array("q")

    def result(goal: int | None) -> Search:
        log.fromlist(entries)
        route = NO_ROUTE if goal is None else _route(log, size, goal)
        return Search(route, partial(_trace, maze, log, turns, estimate.known))

    tables.fill_page(start)
    f_of[start] = h[start]
    totals, buckets = [h[start]], {h[start]: [start]}
    while totals:
        stack = buckets.pop(f := heappop(totals))
        turns.fromlist([len(log) + len(entries), f])
        if is_informed:
            stack.sort(key=h.__getitem__)
        stack.reverse()
        while stack:
            node = stack.pop()
            if f_of[node] != f:
                continue
            f_of[node] = _VISITED
            entries.append(~node)
            if node in goals:
                return result(node)
            g, top = f - h[node], len(stack)
            for offset in offsets[codes[node]]:
                neighbour = node + offset
                if f_of[neighbour] <= f:
                    continue
                total = g + (rest[neighbour] or tables.fill_page(neighbour))
                if total < f_of[neighbour]:
                    f_of[neighbour] = total
                    entries.append(neighbour)
                    if total == f:
                        stack.insert(top, neighbour)
                    elif total in buckets:
                        buckets[total].append(neighbour)
                    else:
                        buckets[total] = [neighbour]
                        heappush(totals, total)
        if len(entries) > REPORT_EVERY:
            log.fromlist(entries)
            entries.clear()
            report(len(log), 2 * size)
    return result(None)


class _Tables:
    """Lists, which Python reads quickest, filled a page at a time as the search gets there."""

    def __init__(self, maze: Maze, estimate: Estimate) -> None:
        self._maze, self._estimate = maze, estimate
        self.h, self.rest = [0] * maze.grid.size, [0] * maze.grid.size
        """[node] -> its h, and that plus the cost of entering it."""
        self._numbers = np.zeros(0, object)

    def fill_page(self, node: int) -> int:
        """Fill in the page of `node`, and give its `rest`."""
        page = self._estimate.fill_page(node)
        h = self._estimate.known[page].astype(np.intp)
        rest = h + (1 if self._maze.costs is None else self._maze.costs[page])
        if (most := int(rest.max())) >= len(self._numbers):
            # Nodes share one Python integer for each value, which saves most of the memory.
            self._numbers = np.arange(most + most // 4 + 1).astype(object)
        self.rest[page] = self._numbers[rest].tolist()
        if not self._estimate.is_zero:
            self.h[page] = self._numbers[h].tolist()
        return self.rest[node]


def _route(log: "array[int]", size: int, goal: int) -> Array:
    """A node's parent is the one that was being visited when it last joined the frontier."""
    entries, parents = np.frombuffer(log, np.int32), np.empty(size, np.int32)
    (joins,) = (entries >= 0).nonzero()
    visited = np.concatenate([entries[:1], ~entries[entries < 0]])
    parents[entries[joins]] = visited[joins - np.arange(len(joins))]
    return route_to(goal, parents.data)


def _trace(maze: Maze, log: "array[int]", turns: "array[int]", h: Array) -> Trace:
    """`turns` holds, for each bucket, the length of the log when its turn came, and its f."""
    trace = frontier_trace(log)
    (visits,) = (trace.marks == REACHED).nonzero()
    firsts, totals = np.frombuffer(turns, np.int64).reshape(-1, 2).T
    f = totals.repeat(np.diff(trace.steps[firsts - 1], append=len(visits)).astype(np.intp))
    g_of_step = np.concatenate([[0], f - h[trace.nodes[visits]]])
    # A node joins the frontier with the g of the node that is visited, plus its own terrain.
    costs = g_of_step[trace.steps] + (1 if maze.costs is None else maze.costs[trace.nodes])
    costs[0], costs[visits] = 0, g_of_step[1:]
    return replace(trace, costs=costs)
