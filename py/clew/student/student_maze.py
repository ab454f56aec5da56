"""The maze as a student's code sees it, and the check of the route that the code returns."""

from array import array
from itertools import pairwise
from operator import index
from typing import Any

import numpy as np

from ..arrays import Array
from ..errors import MazeError
from ..model.maze import Maze
from ..model.trace import FRONTIER, REACHED, Trace, events
from ..places import Place
from ..solvers.estimates import Estimate

MAX_RECORDED = 4_000_000
MAX_ROUTE = 5_000_000


class StudentMaze:
    """Cells are (row, column) tuples or, with floors or bridges, (row, column, layer)."""

    def __init__(self, maze: Maze) -> None:
        grid = maze.grid
        self.start: Place = maze.start
        self.goals: list[Place] = list(maze.goals)
        self._maze = maze
        self._codes, self._steps = grid.codes(maze.exits).data, grid.steps(grid.breadth_order)
        ways = grid.open_directions(grid.breadth_order)
        self._lengths = [[grid.lengths[d] for d in way] for way in ways] * len(grid.offsets)
        self._estimate = Estimate(maze)
        self._seen = bytearray(grid.size)
        # A node when it is first offered as a neighbour, and ~node when its neighbours are asked for.
        self._log = array("i")

    def neighbours(self, cell: Place) -> list[Place]:
        """The cells one move from `cell`. Each call is a step of the replay."""
        node = self._node(cell)
        found = [node + step for step in self._steps[self._codes[node]]]
        if len(self._log) < MAX_RECORDED:
            self._seen[node] = True
            for neighbour in found:
                if not self._seen[neighbour]:
                    self._seen[neighbour] = True
                    self._log.append(neighbour)
            self._log.append(~node)
        return [self._maze.grid.place(neighbour) for neighbour in found]

    neighbors = neighbours

    def cost(self, a: Place, b: Place) -> float:
        """The cost of the move from `a` to its neighbour `b`."""
        node, other = self._node(a), self._node(b)
        steps = self._steps[self._codes[node]]
        if other - node not in steps:
            raise MazeError(self._bad_move(node, other))
        length = self._lengths[self._codes[node]][steps.index(other - node)]
        return length * (1 if self._maze.costs is None else self._maze.costs.item(other))

    def estimate(self, cell: Place) -> float:
        """A cost from `cell` to the nearest goal that is never too high."""
        return self._estimate(self._node(cell))

    def _node(self, cell: Any) -> int:
        try:
            place = tuple(map(index, cell if isinstance(cell, tuple | list | np.ndarray) else ()))
        except TypeError:
            place = ()
        if len(place) != len(self._maze.start):
            parts = "row, column" if self._maze.grid.layers == 1 else "row, column, layer"
            raise MazeError(f"{repr(cell)[:60]} is not a cell: a cell is a ({parts}) tuple")
        return self._maze.grid.node(place, "cell")

    def _bad_move(self, node: int, other: int) -> str:
        grid = self._maze.grid
        if node == other:
            fault = "stays in the same cell"
        elif grid.directions(np.array([node]), np.array([other]))[0] < 0:
            fault = "jumps between cells that do not touch"
        else:
            fault = "crosses a wall"
        return f"the move from {grid.place(node)} to {grid.place(other)} {fault}"


def trace_of(shown: StudentMaze, route: Array) -> Trace:
    """The search so far. As in Clew's own searches, the goal at the end of a route counts as reached."""
    log = np.array(shown._log, np.int32)
    if len(route) and ~route[-1] not in log:
        log = np.append(log, ~route[-1:])
    visits = log < 0
    steps = visits.cumsum() - visits + 1
    return events(steps, np.where(visits, ~log, log), np.where(visits, REACHED, FRONTIER))


def checked_route(maze: Maze, cells: Any) -> Array:
    """The nodes of a route from the start to a goal, or a `MazeError` that says what is wrong with it."""
    if not isinstance(cells, list):
        raise MazeError(f"solve must return a list of cells or None, not {type(cells).__name__}")
    if len(cells) > MAX_ROUTE:
        raise MazeError(f"it has more than {MAX_ROUTE:,} cells")
    shown = StudentMaze(maze)
    nodes: list[int] = []
    for step, cell in enumerate(cells):
        try:
            nodes.append(shown._node(cell))
        except MazeError as error:
            raise MazeError(f"at step {step}, {str(error).replace('The cell', 'the cell', 1)}") from None
    first, last = maze.grid.place(nodes[0]), maze.grid.place(nodes[-1])
    if first != maze.start:
        hint = "; it seems to be backwards" if last == maze.start else ""
        raise MazeError(f"it begins at {first}, but the start is {maze.start}{hint}")
    for step, (node, other) in enumerate(pairwise(nodes), 1):
        if other - node not in shown._steps[shown._codes[node]]:
            raise MazeError(f"at step {step}, {shown._bad_move(node, other)}")
    if last not in maze.goals:
        raise MazeError(f"it ends at {last}, which is not a goal")
    return np.array(nodes, np.int32)
