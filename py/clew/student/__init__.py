"""Runs a student's own `solve(maze)`, records what it explores, and checks its route."""

import linecache
import sys
import traceback
from array import array
from dataclasses import dataclass
from itertools import islice, pairwise
from operator import index
from types import ModuleType
from typing import Any

import numpy as np

from ..arrays import Array
from ..errors import MazeError, counted
from ..model.maze import Maze
from ..model.solution import Solution
from ..model.trace import FRONTIER, REACHED, Trace, events
from ..places import Place
from ..solvers import solve
from ..solvers.best_first import PAGE_BITS, Estimates
from ..solvers.search import NO_ROUTE
from .unchaining import BUILTINS, drop_traceback, free_dropped

FILE_NAME = "solver.py"
MAX_DEPTH = 50_000
MAX_RECORDED = 4_000_000
MAX_ROUTE = 5_000_000
MAX_SECONDS = 20
MAX_MEGABYTES = 1024

STARTER = '''from collections import deque


def solve(maze):
    """Return the cells from the start to a goal."""
    came_from = {maze.start: None}
    frontier = deque([maze.start])
    while frontier:
        cell = frontier.popleft()
        if cell in maze.goals:
            route = []
            while cell is not None:
                route.append(cell)
                cell = came_from[cell]
            return route[::-1]
        for neighbour in maze.neighbours(cell):
            if neighbour not in came_from:
                came_from[neighbour] = cell
                frontier.append(neighbour)
    return None
'''


class StudentMaze:
    """The maze as a student's code sees it. Cells are (row, column) tuples."""

    def __init__(self, maze: Maze) -> None:
        grid = maze.grid
        self.start: Place = maze.start
        self.goals: list[Place] = list(maze.goals)
        self._maze = maze
        self._codes, self._steps = grid.codes(maze.exits).data, grid.steps(grid.breadth_order)
        ways = grid.open_directions(grid.breadth_order)
        self._lengths = [[grid.lengths[d] for d in way] for way in ways] * len(grid.offsets)
        self._estimates = Estimates(maze)
        self._seen = bytearray(grid.size)
        # A node when it is first offered as a neighbour, and ~node when its neighbours are asked for.
        self._log = array("i")

    def neighbours(self, cell: Place) -> list[Place]:
        """The cells one move from `cell`. Each call is a step of the replay."""
        free_dropped()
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
        return length * (1 if self._maze.costs is None else int(self._maze.costs[other]))

    def estimate(self, cell: Place) -> float:
        """A cost from `cell` to the nearest goal that is never too high."""
        page, within = divmod(self._node(cell), 1 << PAGE_BITS)
        return self._estimates[page][within]

    def _node(self, cell: Any) -> int:
        try:
            row, column = map(index, cell if isinstance(cell, tuple | list | np.ndarray) else ())
        except (TypeError, ValueError):
            raise MazeError(f"{repr(cell)[:60]} is not a cell: a cell is a (row, column) tuple") from None
        return self._maze.grid.node((row, column), "cell")

    def _bad_move(self, node: int, other: int) -> str:
        grid = self._maze.grid
        if node == other:
            fault = "stays in the same cell"
        elif grid.directions(np.array([node]), np.array([other]))[0] < 0:
            fault = "jumps between cells that do not touch"
        else:
            fault = "crosses a wall"
        return f"the move from {grid.place(node)} to {grid.place(other)} {fault}"

    def _trace(self) -> Trace:
        log = np.array(self._log, np.int32)
        visits = log < 0
        return events(
            visits.cumsum() - visits + 1, np.where(visits, ~log, log), np.where(visits, REACHED, FRONTIER)
        )


@dataclass(frozen=True)
class Attempt:
    solution: Solution
    """It has no route unless the student's was walkable."""
    best: Solution
    verdict: str
    correct: bool
    error: str = ""
    """The traceback, through the student's own lines only."""
    line: int | None = None


def attempt(maze: Maze, code: str) -> Attempt:
    """Run `code` on the maze. It can do anything that Python can, so give it a process of its own."""
    best, shown = solve(maze), StudentMaze(maze)

    def solution(route: Array = NO_ROUTE, solvable: bool | None = None) -> Solution:
        return Solution(maze, "yours", solvable, route, lambda: False, shown._trace)

    try:
        answer = _run(code, shown)
    except BaseException as error:
        text, line = _describe(error)
        drop_traceback(error)
        where = f" on line {line}" if line else ""
        return Attempt(solution(), best, f"Your code stopped with an error{where}.", False, text, line)

    if answer is None or (isinstance(answer, list) and not answer):
        if best.moves is not None:
            verdict = f"Your code found no route, but one of {counted(best.moves, 'move')} exists."
            return Attempt(solution(), best, verdict, False)
        return Attempt(solution(solvable=False), best, "Correct: this maze has no route.", True)
    try:
        found = solution(_checked_route(StudentMaze(maze), answer), True)
    except MazeError as error:
        return Attempt(solution(), best, f"Not a route: {str(error).rstrip('.')}.", False)
    cost, least, moves = found.cost or 0, best.cost or 0, counted(found.moves or 0, "move")
    if cost - least < 1e-6:
        return Attempt(found, best, f"Correct: {moves}, and no route is cheaper.", True)
    excess = f"costs {round(cost, 2):.12g}, which is {round(cost - least, 2):.12g} more than the cheapest"
    return Attempt(found, best, f"A valid route of {moves}, but it {excess}.", True)


def _run(code: str, maze: StudentMaze) -> Any:
    # Tracebacks find the lines here, and dataclasses look their module up by name.
    linecache.cache[FILE_NAME] = (len(code), None, code.splitlines(keepends=True), FILE_NAME)
    module = sys.modules["solver"] = ModuleType("solver")
    module.__dict__["__builtins__"] = dict(BUILTINS)
    usual_depth = sys.getrecursionlimit()
    sys.setrecursionlimit(MAX_DEPTH + 200)
    try:
        exec(compile(code, FILE_NAME, "exec"), module.__dict__)
        if not callable(getattr(module, "solve", None)):
            raise NameError("there is no function solve(maze)")
        answer = module.solve(maze)
        is_sequence = hasattr(answer, "__iter__") and not isinstance(answer, str | dict | set)
        return list(islice(answer, MAX_ROUTE + 1)) if is_sequence else answer
    finally:
        sys.setrecursionlimit(usual_depth)
        del sys.modules["solver"]


def _describe(error: BaseException) -> tuple[str, int | None]:
    # The student's variables may be what filled the memory.
    traceback.clear_frames(error.__traceback__)
    own = (step for step in traceback.walk_tb(error.__traceback__) if step[0].f_code.co_filename == FILE_NAME)
    frames = traceback.StackSummary.extract(own, limit=-30)
    lines = traceback.format_list(frames)
    if isinstance(error, MemoryError):
        lines.append(f"MemoryError: your code may use up to {MAX_MEGABYTES} MB.\n")
    elif isinstance(error, RecursionError):
        lines.append(f"RecursionError: calls may nest {MAX_DEPTH:,} deep.\n")
    elif isinstance(error, MazeError):
        lines.append(f"ValueError: {error}\n")
    else:
        lines += traceback.format_exception_only(error)
    line = frames[-1].lineno if frames else error.lineno if isinstance(error, SyntaxError) else None
    return "".join(lines)[-10_000:], line


def _checked_route(maze: StudentMaze, cells: Any) -> Array:
    if not isinstance(cells, list):
        raise MazeError(f"solve must return a list of cells or None, not {type(cells).__name__}")
    if len(cells) > MAX_ROUTE:
        raise MazeError(f"it has more than {MAX_ROUTE:,} cells")
    nodes: list[int] = []
    for step, cell in enumerate(cells):
        try:
            nodes.append(maze._node(cell))
        except MazeError as error:
            raise MazeError(f"at step {step}, {str(error).replace('The cell', 'the cell', 1)}") from None
    first, last = (maze._maze.grid.place(node) for node in (nodes[0], nodes[-1]))
    if first != maze.start:
        hint = "; it seems to be backwards" if last == maze.start else ""
        raise MazeError(f"it begins at {first}, but the start is {maze.start}{hint}")
    for step, (node, other) in enumerate(pairwise(nodes), 1):
        if other - node not in maze._steps[maze._codes[node]]:
            raise MazeError(f"at step {step}, {maze._bad_move(node, other)}")
    if last not in maze.goals:
        raise MazeError(f"it ends at {last}, which is not a goal")
    return np.array(nodes, np.int32)
