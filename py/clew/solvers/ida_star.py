"""Iterative-deepening A*."""

from array import array
from math import inf

import numpy as np

from ..model.maze import Maze
from .best_first import terrain_of
from .estimates import ROUNDING, Estimate, cheapest_move
from .moves import moves_of
from .search import REPORT_EVERY, Search, report
from .traces import new_log, walk_trace
from .tuning import Tuning

MAX_STEPS = 2_000_000
GAVE_UP = (
    f"IDA* gave up at its limit of {MAX_STEPS:,} steps: it remembers only its present route, "
    "so it walks the same places again and again. There may still be a route."
)


def ida_star(maze: Maze, tuning: Tuning) -> Search:
    """Search depth first, but not past a bound on f = g + h. Then raise the bound to the least f refused."""
    start, goals = maze.start_node, set(maze.goal_nodes)
    moves, codes = moves_of(maze.grid).offsets_and_lengths, maze.grid.codes(maze.exits).data
    h, terrain, rounding = Estimate(maze, tuning).__call__, terrain_of(maze), ROUNDING * cheapest_move(maze)
    bound, least_refused = h(start), inf
    walk, costs, bounds = new_log(start), array("d", [0]), array("d", [bound])

    def result(route: list[int], note: str = "") -> Search:
        return Search(np.array(route, np.int32), lambda: walk_trace(walk, costs=costs, bounds=bounds), note)

    stack, on_stack = [(start, 0.0, iter(moves[codes[start]]))], {start}
    while stack[-1][0] not in goals:
        if len(walk) > MAX_STEPS:
            return result([], GAVE_UP)
        node, g, untried = stack[-1]
        for offset, length in untried:
            if (neighbour := node + offset) in on_stack:
                continue
            cost = g + length * terrain[neighbour]
            f = cost + h(neighbour)
            if f <= bound + rounding:
                stack.append((neighbour, cost, iter(moves[codes[neighbour]])))
                on_stack.add(neighbour)
                walk.append(neighbour)
                break
            if f < least_refused:
                least_refused = f
        else:
            if node != start:
                on_stack.remove(stack.pop()[0])
                walk.append(~stack[-1][0])
            elif least_refused == inf:
                return result([])
            else:
                bound, least_refused = least_refused, inf
                stack = [(start, 0.0, iter(moves[codes[start]]))]
                walk.append(start)
        costs.append(stack[-1][1])
        bounds.append(bound)
        if not len(walk) % REPORT_EVERY:
            report(len(walk), MAX_STEPS)
    return result([node for node, _, _ in stack])
