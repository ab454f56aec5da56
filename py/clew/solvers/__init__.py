"""The solvers, by name."""

from functools import partial
from typing import Any

from ..errors import MazeError, choose
from ..model.maze import Maze
from ..model.solution import Solution
from . import (
    best_first,
    bidirectional,
    bidirectional_astar,
    breadth_first,
    cheapest,
    dead_end_filling,
    depth_first,
    guarantees,
    ida_star,
    jump_point,
    tremaux,
    wall_follower,
)
from .fast.buckets import quick_astar, quick_dijkstra
from .fast.dead_ends import quick_dead_end_filling
from .fast.fewest_moves import quick_bidirectional, quick_breadth_first
from .mouse import flood_fill, quickest
from .solver import Solver
from .tuning import Tuning

__all__ = ["SOLVERS", "Solver", "Tuning", "solve"]

_INFORMED = ("heuristic", "weight", "ties")
_TIMED = ("straight-cost", "turn-cost")

SOLVERS = {
    "bfs": Solver(
        "Breadth-first search",
        breadth_first.breadth_first,
        guarantees.if_uniform,
        "Visits every place one move from the start, then two moves, and so on, like spreading water. "
        "It finds the fewest moves, which is the cheapest route when all moves cost the same.",
        short_cut=quick_breadth_first,
        frontier="queue",
    ),
    "dfs": Solver(
        "Depth-first search",
        depth_first.depth_first,
        guarantees.if_one_route,
        "Follows one passage as far as it goes, and backs up to the last choice at a dead end. "
        "It finds a route if there is one, but where there are loops that can be a long one.",
        frontier="stack",
    ),
    "bidirectional": Solver(
        "Bidirectional search",
        bidirectional.bidirectional,
        guarantees.if_uniform,
        "Spreads breadth-first from the start and from the goal until the two meet. "
        "It finds the fewest moves, and often visits fewer places than one search would.",
        short_cut=quick_bidirectional,
        frontier="queue",
    ),
    "dijkstra": Solver(
        "Dijkstra's algorithm",
        partial(best_first.best_first, priority="g"),
        guarantees.always,
        "Always visits the frontier place with the least cost from the start, g. "
        "It finds a cheapest route on any terrain, but looks in every direction alike.",
        short_cut=quick_dijkstra,
        frontier="heap",
        priority="g",
    ),
    "astar": Solver(
        "A*",
        partial(best_first.best_first, priority="g + h"),
        guarantees.if_consistent,
        "Visits the place with the least f: the cost so far, g, plus an estimate of the rest, h. "
        "If the estimate is never too high, it finds a cheapest route, usually sooner than Dijkstra's.",
        short_cut=quick_astar,
        tunings=_INFORMED,
        frontier="heap",
        priority="g + h",
    ),
    "greedy": Solver(
        "Greedy best-first",
        partial(best_first.best_first, priority="h"),
        guarantees.if_one_route,
        "Always visits the place that looks nearest to the goal, h, whatever it cost to get there. "
        "It finds a route if there is one, often quickly, but not always a cheap one.",
        tunings=("heuristic", "ties"),
        frontier="heap",
        priority="h",
    ),
    "bidirectional-astar": Solver(
        "Bidirectional A*",
        bidirectional_astar.bidirectional_astar,
        guarantees.if_consistent_both_ways,
        "Runs one A* from the start and another from the goal, in turns. It goes on after they meet, "
        "until no place left could give a cheaper route than the best meeting.",
        tunings=_INFORMED,
        frontier="heap",
        priority="g + h",
    ),
    "jump-point": Solver(
        "Jump point search",
        jump_point.jump_point,
        guarantees.if_consistent,
        "A* that leaps along straight lines, and stops only where a route might have to turn. "
        "On open, even ground it finds a cheapest route with far fewer places in its frontier.",
        objection=jump_point.objection,
        tunings=_INFORMED,
        frontier="heap",
        priority="g + h",
    ),
    "ida-star": Solver(
        "IDA*",
        ida_star.ida_star,
        guarantees.if_consistent,
        "Searches depth first as far as a bound on f = g + h, then raises the bound and starts again. "
        f"It finds a cheapest route with almost no memory, but gives up after {ida_star.MAX_STEPS:,} steps.",
        tunings=("heuristic", "weight"),
        frontier="stack",
        priority="g + h",
    ),
    "wall-follower": Solver(
        "Wall follower",
        wall_follower.wall_follower,
        guarantees.if_one_route,
        "Walks with its left hand on the wall, and needs no map. That always works in a maze without "
        "loops. With loops it may circle back to where it began, and then it gives up.",
    ),
    "tremaux": Solver(
        "Trémaux's method",
        tremaux.tremaux,
        guarantees.if_one_route,
        "Marks each passage as it walks, turns back where it has been before, and takes no passage a "
        "third time. It finds a route if there is one, though not always the shortest.",
    ),
    "dead-end-fill": Solver(
        "Dead-end filling",
        dead_end_filling.dead_end_filling,
        guarantees.if_uniform,
        "Fills in every dead end, seen from above, until only the route and any loops are left. "
        "A breadth-first pass through the rest then finds the fewest moves.",
        short_cut=quick_dead_end_filling,
    ),
    "flood-fill": Solver(
        "Flood-fill mouse",
        flood_fill.flood_fill,
        guarantees.if_one_route,
        "Knows only the walls that it has seen, and always steps to the neighbour that would be nearest "
        "the goal if there were no others. It explores there and back, and then races along the quickest "
        "way that it knows.",
        objection=flood_fill.objection,
        tunings=_TIMED,
    ),
    "quickest": Solver(
        "Quickest run",
        quickest.quickest,
        guarantees.if_one_route,
        "Dijkstra's algorithm on places and headings, for a robot that takes time to turn. "
        "It may take more moves in order to save turns.",
        objection=quickest.objection,
        tunings=_TIMED,
        frontier="heap",
        priority="g",
    ),
}
_CHEAPEST = Solver("Cheapest route", cheapest.cheapest, guarantees.always, "")


def solve(maze: Maze, algorithm: str | None = None, diagonals: bool = False, **tuning: Any) -> Solution:
    """Search for a route from the start to a goal; without an `algorithm`, for a cheapest one.

    `tuning` takes the settings of `Tuning`. A solver passes over those that it has no use for.

    >>> solve(Maze.from_blocks([[0, 1], [0, 0]])).path
    [(0, 0), (1, 0), (1, 1)]
    """
    solver = _CHEAPEST if algorithm is None else choose(SOLVERS, algorithm, "solver")
    settings = solver.heeded(tuning)
    searched = maze.with_diagonals() if diagonals else maze
    if objection := solver.objection(searched):
        raise MazeError(objection)
    search = solver.run(searched, settings)
    solvable = None if search.note else len(search.route) > 0
    guarantee = partial(solver.is_optimal, searched, settings)
    again = partial(solve, maze, algorithm, diagonals, **tuning)
    name = algorithm or "cheapest"
    words = {"note": search.note, "remark": search.remark}
    return Solution(searched, name, solvable, search.route, guarantee, search.record, again=again, **words)
