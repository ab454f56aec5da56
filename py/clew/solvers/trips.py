"""Many trips on one map, which share their set-up."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np

from .. import progress
from ..arrays import Array
from ..grids import DiagonalGrid
from ..model.maze import Maze
from ..model.solution import Solution
from ..places import Place
from . import solve
from .cheapest import no_trace
from .fast.corner_graph import CornerGraph
from .fast.many_trips import ManyTrips

Trip = tuple[Place, Place]

FEW_TRIPS = 8
"""Fewer than this do not repay the set-up."""
BATCH_NODES, BATCH_TRIPS = 1 << 22, 2000
"""A batch holds up to this many trips times corners, and this many trips."""


@dataclass(frozen=True, eq=False)
class Trips:
    """Cheapest routes. `trips[i]` is a `Solution`, which is put together when it is asked for."""

    costs: Array
    """[trip] -> its cost, or infinity if it has no route."""
    _solution: Callable[[int], Solution]

    def __len__(self) -> int:
        return len(self.costs)

    def __getitem__(self, number: int) -> Solution:
        return self._solution(range(len(self))[number])


def solve_trips(maze: Maze, trips: Iterable[Trip], diagonals: bool = False) -> Trips:
    """A cheapest route for each (start, goal). Trips with diagonals on even ground share their work.

    >>> found = solve_trips(Maze.from_blocks([[0, 0, 0, 1, 0]]), [((0, 0), (0, 2)), ((0, 0), (0, 4))])
    >>> found.costs.tolist(), found[0].path
    ([2.0, inf], [(0, 0), (0, 1), (0, 2)])
    """
    searched = maze.with_diagonals() if diagonals else maze
    ends = [(maze.checked_place(start, "start"), maze.checked_place(goal, "goal")) for start, goal in trips]
    if isinstance(searched.grid, DiagonalGrid) and maze.costs is None and len(ends) >= FEW_TRIPS:
        return _by_corners(searched, ends)

    costs, routes = [], []
    for done, (start, goal) in enumerate(ends):
        progress.report("Solving", done / len(ends))
        with progress.listening(None):
            solution = solve(searched.with_ends(start, [goal]))
        costs.append(np.inf if solution.cost is None else solution.cost)
        routes.append(solution.nodes)
    return Trips(np.array(costs), lambda number: _solution(searched, ends[number], routes[number]))


def _by_corners(maze: Maze, ends: list[Trip]) -> Trips:
    graph = CornerGraph(maze)
    starts, goals = (np.array(ends, np.intp) @ np.array([maze.width, 1], np.intp)).T
    batch = min(BATCH_TRIPS, BATCH_NODES // (len(graph.corners) + 1) + 1)
    costs, points = [], []
    for first in range(0, len(ends), batch):
        progress.report("Solving", first / len(ends))
        search = ManyTrips(graph, starts[first : first + batch], goals[first : first + batch])
        costs.append(search.costs)
        points += search.turning_points()

    def solution(number: int) -> Solution:
        return _solution(maze, ends[number], graph.route_through(points[number]))

    return Trips(np.concatenate(costs), solution)


def _solution(maze: Maze, trip: Trip, route: Array) -> Solution:
    own = maze.with_ends(trip[0], [trip[1]])
    return Solution(own, "cheapest", len(route) > 0, route, lambda: True, no_trace, again=partial(solve, own))
