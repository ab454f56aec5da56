"""A* from both ends."""

from array import array
from collections.abc import Sequence
from heapq import heappop, heappush
from math import inf

import numpy as np

from ..model.maze import Maze
from .best_first import terrain_of
from .bidirectional import BACKWARD, FORWARD
from .estimates import ROUNDING, Estimate, cheapest_move
from .moves import moves_of
from .priority import Key, key_function
from .search import NO_ROUTE, REPORT_EVERY, Search, new_parents, report, route_to
from .traces import frontier_trace, new_log
from .tuning import Tuning


def bidirectional_astar(maze: Maze, tuning: Tuning) -> Search:
    """One A* heads for the goals and another for the start. They take turns to visit a place.

    A place that both have reached joins up a route. The best such route is a cheapest one as soon as
    the side whose turn it is has no f below its cost.
    """
    grid, start, goals = maze.grid, maze.start_node, maze.goal_nodes
    moves, codes, terrain = moves_of(grid).offsets_and_lengths, grid.codes(maze.exits).data, terrain_of(maze)
    key, rounding = key_function(maze, tuning, "g + h"), ROUNDING * cheapest_move(maze)
    halves = _Half(maze, Estimate(maze, tuning), [start]), _Half(maze, Estimate(maze, tuning, [start]), goals)
    log, costs, sides = new_log(), array("d"), bytearray()

    def note(side: int, entry: int, cost: float) -> None:
        log.append(entry)
        costs.append(cost)
        sides.append(side)

    for side, half in enumerate(halves):
        for source in half.sources:
            heappush(half.frontier, key(0, half.h(source), len(log)))
            note(side, source, 0)
    best, meeting = (0.0, start) if start in goals else (inf, None)

    side = FORWARD
    while (own := halves[side]).frontier:
        node = log[abs(heappop(own.frontier)[-1])]
        if own.visited[node]:
            continue
        so_far, other = own.g[node], halves[1 - side]
        if so_far + own.h(node) >= best - rounding:
            break
        own.visited[node] = True
        note(side, ~node, so_far)
        for offset, length in moves[codes[node]]:
            neighbour = node + offset
            # Going backward, it is the place left that a route would enter.
            cost = so_far + length * terrain[node if side == BACKWARD else neighbour]
            if not own.visited[neighbour] and cost < own.g[neighbour] - rounding:
                own.g[neighbour], own.parents[neighbour] = cost, node
                heappush(own.frontier, key(cost, own.h(neighbour), len(log)))
                note(side, neighbour, cost)
                if cost + other.g[neighbour] < best - rounding:
                    best, meeting = cost + other.g[neighbour], neighbour
        if not node % REPORT_EVERY:
            report(len(log), 2 * grid.size)
        side = 1 - side

    route = NO_ROUTE
    if meeting is not None:
        out, back = (route_to(meeting, half.parents) for half in halves)
        route = np.concatenate([out, back[-2::-1]])
    return Search(route, lambda: frontier_trace(log, costs=costs, sides=sides))


class _Half:
    """What the search from one end knows."""

    def __init__(self, maze: Maze, h: Estimate, sources: Sequence[int]) -> None:
        self.h, self.sources = h.__call__, sources
        self.frontier: list[Key] = []
        self.parents, self.visited = new_parents(maze.grid, *sources), bytearray(maze.grid.size)
        self.g = array("d", [inf]) * maze.grid.size
        for source in sources:
            self.g[source] = 0
