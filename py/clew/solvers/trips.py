"""Many trips on one map, which share their set-up."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np

from .. import progress
from ..arrays import Array
from ..errors import MazeError
from ..grids import DiagonalGrid
from ..model.maze import Maze
from ..model.solution import Solution
from ..places import Place
from . import solve
from .cheapest import no_trace
from .fast.corner_graph import CornerGraph
from .fast.many_trips import in_batches
from .search import report

Trip = tuple[Place, Place]

FEW_TRIPS = 8
"""Fewer than this do not repay the set-up."""
MOST_BLOCKS = 2048 * 2048
"""The set-up can take some 200 bytes a block."""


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
    starts, goals = _checked_ends(maze, list(trips))
    is_even = isinstance(searched.grid, DiagonalGrid) and maze.costs is None
    if is_even and len(starts) >= FEW_TRIPS and maze.grid.size <= MOST_BLOCKS:
        costs, route_of = _by_corners(searched, starts, goals)
    else:
        costs, route_of = _one_by_one(searched, starts, goals)

    def solution(number: int) -> Solution:
        own, route = _between(searched, starts[number], goals[number]), route_of(number)
        return Solution(
            own, "cheapest", len(route) > 0, route, lambda: True, no_trace, again=partial(solve, own)
        )

    return Trips(costs, solution)


def _checked_ends(maze: Maze, trips: list[Trip]) -> Array:
    """[start or goal, trip] -> its node."""
    with suppress(TypeError, ValueError):
        # Good ends on a flat lattice are checked all at once. Otherwise each in turn, for the message.
        places = np.array(trips)
        if maze.grid.is_square_lattice and places.shape[1:] == (2, 2):
            nodes = np.ravel_multi_index(tuple(places.T), (maze.height, maze.width))
            if maze.inside[nodes].all():
                return nodes
    return np.array([_checked_trip(maze, trip) for trip in trips], np.intp).reshape(-1, 2).T


def _checked_trip(maze: Maze, trip: Trip) -> list[int]:
    try:
        start, goal = trip
    except (TypeError, ValueError):
        raise MazeError(f"A trip must be a start and a goal, not {str(trip)[:60]}.") from None
    return [maze.grid.node(maze.checked_place(*end)) for end in ((start, "start"), (goal, "goal"))]


def _between(maze: Maze, start: int, goal: int) -> Maze:
    return maze.with_ends(maze.grid.place(start), [maze.grid.place(goal)])


def _one_by_one(maze: Maze, starts: Array, goals: Array) -> tuple[Array, Callable[[int], Array]]:
    costs: list[float] = []
    routes = []
    for start, goal in zip(starts.tolist(), goals.tolist(), strict=True):
        report(len(costs), len(starts))
        with progress.listening(None):
            solution = solve(_between(maze, start, goal))
        costs.append(np.inf if solution.cost is None else solution.cost)
        routes.append(solution.nodes)
    return np.array(costs), routes.__getitem__


def _by_corners(maze: Maze, starts: Array, goals: Array) -> tuple[Array, Callable[[int], Array]]:
    graph, costs = CornerGraph(maze), np.empty(len(starts))
    turning_points: dict[int, Array] = {}
    for numbers, batch in in_batches(graph, starts, goals):
        costs[numbers] = batch.costs
        turning_points.update(zip(numbers.tolist(), batch.turning_points(), strict=True))
        report(len(turning_points), len(starts))
    return costs, lambda number: graph.route_through(turning_points[number])
