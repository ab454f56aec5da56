"""Dijkstra's algorithm, A* and greedy search: one loop with different priorities."""

from array import array
from dataclasses import replace
from heapq import heappop, heappush

import numpy as np

from .. import progress
from ..arrays import Array
from ..model.maze import Maze
from ..model.trace import FRONTIER, REACHED, Trace, events
from .search import NO_ROUTE, REPORT_EVERY, ROUNDING, SOURCE, Crumbs, Search

PAGE_BITS = 10


def estimate(maze: Maze, nodes: Array) -> Array:
    """h: for each node, a lower bound on the cost from there to the nearest goal."""
    return maze.grid.least_cost(nodes, np.array(maze.goal_nodes)[:, None]).min(axis=0)


class Estimates(dict[int, list[float]]):
    """[page][node within the page] -> h, worked out as the search gets there."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze

    def __missing__(self, page: int) -> list[float]:
        nodes = np.arange(page << PAGE_BITS, min(page + 1 << PAGE_BITS, self.maze.grid.size))
        self[page] = estimate(self.maze, nodes).tolist()
        return self[page]


def best_first(maze: Maze, *, by_cost: bool, by_estimate: bool, exits: Array | None = None) -> Search:
    """Always visit the frontier node with the least priority: g, the cost so far, h, or their sum.

    Ties go to the smaller h, and then to the node that has waited longest.
    """
    grid, start, goals = maze.grid, maze.start_node, set(maze.goal_nodes)
    crumbs, estimates = Crumbs(grid), Estimates(maze)
    ways = grid.open_directions(grid.breadth_order)
    moves = [
        [(crumbs.strides[kind[d]], kind[d], grid.lengths[d]) for d in way]
        for kind in crumbs.of
        for way in ways
    ]
    codes = grid.codes(maze.exits if exits is None else exits).data
    terrain = None if maze.costs is None else maze.costs.data
    came, closed, best = crumbs.bytes, bytearray(grid.size), array("d", [0.0]) * grid.size
    # The log holds a node when it joins the frontier, and ~node when it is visited.
    log, log_costs = array("i", [start]), array("f", [0.0])
    came[start] = SOURCE
    frontier = [(0.0, 0.0, 0, start)]
    route, arrivals, remaining = NO_ROUTE, 0, 0.0

    while frontier:
        node = heappop(frontier)[3]
        if closed[node]:
            continue
        closed[node] = True
        so_far = best[node]
        log.append(~node)
        log_costs.append(so_far)
        if node in goals:
            route = crumbs.route_to(node)
            break
        for offset, crumb, length in moves[codes[node]]:
            if closed[neighbour := node + offset]:
                continue
            cost = so_far + (length * terrain[neighbour] if terrain else length)
            if came[neighbour] and cost > best[neighbour] - ROUNDING:
                continue
            came[neighbour], best[neighbour] = crumb, cost
            if by_estimate:
                remaining = estimates[neighbour >> PAGE_BITS][neighbour & (1 << PAGE_BITS) - 1]
            arrivals += 1
            heappush(frontier, (cost + remaining if by_cost else remaining, remaining, arrivals, neighbour))
            log.append(neighbour)
            log_costs.append(cost)
            if not arrivals % REPORT_EVERY:
                progress.report("Solving", min(1, arrivals / grid.size))

    return Search(route, lambda: _trace(np.frombuffer(log, np.int32), np.frombuffer(log_costs, np.float32)))


def _trace(log: Array, costs: Array) -> Trace:
    visits = log < 0
    steps = visits.cumsum(dtype=np.int32)
    # Within a step the visit goes last, since that is where the search stands.
    order = np.argsort(2 * steps + visits, kind="stable")
    marks = np.where(visits, np.uint8(REACHED), np.uint8(FRONTIER))
    return replace(events(steps, np.where(visits, ~log, log)[order], marks[order]), costs=costs[order])
