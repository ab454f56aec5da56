"""The solvers, by name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..errors import choose
from ..model.maze import Maze
from ..model.solution import Solution
from .best_first import best_first
from .breadth_first import bidirectional, breadth_first
from .cheapest import cheapest
from .dead_ends import dead_end_fill
from .depth_first import depth_first
from .flood import Flood
from .search import Search
from .tremaux import tremaux
from .wall_follower import wall_follower


def _always(maze: Maze) -> bool:
    return True


def _if_one_route(maze: Maze) -> bool:
    """With one goal and no loop there is only one route to find."""
    if len(maze.goals) > 1:
        return False
    flood = Flood(maze.grid, maze.exits, [maze.start_node])
    flood.run()
    reached = flood.order()
    return int(np.bitwise_count(maze.exits[reached]).sum(dtype=np.int64)) == 2 * (len(reached) - 1)


def _if_uniform(maze: Maze) -> bool:
    return maze.is_uniform or _if_one_route(maze)


@dataclass(frozen=True)
class Solver:
    title: str
    search: Callable[[Maze], Search]
    is_optimal: Callable[[Maze], bool]
    about: str
    priority: str = ""
    """What a best-first solver orders its frontier by: "g", "h" or "g + h"."""


def _best_first(title: str, priority: str, is_optimal: Callable[[Maze], bool], about: str) -> Solver:
    search = partial(best_first, by_cost="g" in priority, by_estimate="h" in priority)
    return Solver(title, search, is_optimal, about, priority)


SOLVERS = {
    "bfs": Solver(
        "Breadth-first search",
        breadth_first,
        _if_uniform,
        "Visits every place one move from the start, then two moves, and so on, like spreading water. "
        "It finds the fewest moves, which is the cheapest route when all moves cost the same.",
    ),
    "dfs": Solver(
        "Depth-first search",
        depth_first,
        _if_one_route,
        "Follows one passage as far as it goes, and backs up to the last choice at a dead end. "
        "It finds a route if there is one, but where there are loops that can be a long one.",
    ),
    "bidirectional": Solver(
        "Bidirectional search",
        bidirectional,
        _if_uniform,
        "Spreads breadth-first from the start and from the goal until the two meet. "
        "It finds the fewest moves, and often visits fewer places than one search would.",
    ),
    "dijkstra": _best_first(
        "Dijkstra's algorithm",
        "g",
        _always,
        "Always visits the frontier place with the least cost from the start, g. "
        "It finds a cheapest route on any terrain, but looks in every direction alike.",
    ),
    "astar": _best_first(
        "A*",
        "g + h",
        _always,
        "Visits the place with the least f: the cost so far, g, plus an estimate of the rest, h. "
        "The estimate is never too high, so it finds a cheapest route, usually sooner than Dijkstra's.",
    ),
    "greedy": _best_first(
        "Greedy best-first",
        "h",
        _if_one_route,
        "Always visits the place that looks nearest to the goal, h, whatever it cost to get there. "
        "It finds a route if there is one, often quickly, but not always a cheap one.",
    ),
    "wall-follower": Solver(
        "Wall follower",
        wall_follower,
        _if_one_route,
        "Walks with its left hand on the wall, and needs no map. That always works in a maze without "
        "loops. With loops it may circle back to where it began, and then it gives up.",
    ),
    "tremaux": Solver(
        "Trémaux's method",
        tremaux,
        _if_one_route,
        "Marks each passage as it walks, turns back where it has been before, and takes no passage a "
        "third time. It finds a route if there is one, though not always the shortest.",
    ),
    "dead-end-fill": Solver(
        "Dead-end filling",
        dead_end_fill,
        _if_uniform,
        "Fills in every dead end, seen from above, until only the route and any loops are left. "
        "A breadth-first pass through the rest then finds the fewest moves.",
    ),
}
_CHEAPEST = Solver("Cheapest route", cheapest, _always, "")


def solve(maze: Maze, algorithm: str | None = None, diagonals: bool = False) -> Solution:
    """Search for a route from the start to a goal; without an `algorithm`, for a cheapest one.

    >>> solve(Maze.from_blocks([[0, 1], [0, 0]])).path
    [(0, 0), (1, 0), (1, 1)]
    """
    solver = _CHEAPEST if algorithm is None else choose(SOLVERS, algorithm, "solver")
    searched = maze.with_diagonals() if diagonals else maze
    search = solver.search(searched)
    solvable = None if search.gave_up else len(search.route) > 0
    guarantee = partial(solver.is_optimal, searched)
    return Solution(searched, algorithm or "cheapest", solvable, search.route, guarantee, search.record)
