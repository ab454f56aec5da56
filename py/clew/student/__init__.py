"""Runs a student's own `solve(maze)`, records what it explores, and checks its route."""

import math
from dataclasses import dataclass
from itertools import islice
from types import ModuleType
from typing import Any

import numpy as np

from ..arrays import Array
from ..errors import MazeError, choose, counted
from ..model.maze import Maze
from ..model.solution import Solution
from ..model.trace import REACHED
from ..solvers import solve
from . import student_maze
from .program import Failure, Program, explained, run
from .student_maze import StudentMaze, checked_route, trace_of

REQUIREMENTS = {"any": "Any route", "fewest": "Fewest moves", "cheapest": "Least cost"}
_NO_ROUTE = np.empty(0, np.int32)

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


@dataclass(frozen=True)
class Attempt:
    solution: Solution
    """It has no route unless the student's was walkable."""
    best: Solution
    verdict: str
    fault: str = ""
    """What went wrong, in a word or two for a table."""
    failure: Failure | None = None
    """Why the code did not finish."""

    @property
    def correct(self) -> bool:
        return not self.fault

    @property
    def reached(self) -> int:
        """The number of places whose neighbours the code asked for, and its goal."""
        trace = self.solution.trace
        return int(np.count_nonzero(np.bincount(trace.nodes[trace.marks == REACHED])))

    @property
    def error(self) -> str:
        return self.failure.traceback if self.failure else ""

    @property
    def line(self) -> int | None:
        return self.failure.line if self.failure else None


def attempt(maze: Maze, code: str | Program, require: str = "any") -> Attempt:
    """Run `code` on the maze. It can do anything that Python can, so give it a process of its own."""
    choose(REQUIREMENTS, require, "requirement")
    program = Program(code) if isinstance(code, str) else code
    best, shown = solve(maze), StudentMaze(maze)

    def solution(route: Array = _NO_ROUTE, solvable: bool | None = None) -> Solution:
        return Solution(maze, "yours", solvable, route, lambda: False, lambda: trace_of(shown, route))

    try:
        answer = run(program, "solver", lambda module: _answer(module, shown))
    except BaseException as error:
        failure = explained(error, program)
        return Attempt(
            solution(), best, failure.verdict, "too slow" if failure.is_overtime else "error", failure
        )

    if answer is None or (isinstance(answer, list) and not answer):
        if best.moves is None:
            return Attempt(solution(solvable=False), best, "Correct: this maze has no route.")
        verdict = f"Your code found no route, but one of {counted(best.moves, 'move')} exists."
        if best.moves == 0:
            verdict = "Your code found no route, but the start is a goal: the route is [maze.start]."
        return Attempt(solution(), best, verdict, "missed the route")
    try:
        found = solution(checked_route(maze, answer), True)
    except MazeError as error:
        return Attempt(solution(), best, f"Not a route: {str(error).rstrip('.')}.", "wrong route")
    return Attempt(found, best, *_judged(found, best, require))


def _answer(module: ModuleType, maze: StudentMaze) -> Any:
    if not callable(getattr(module, "solve", None)):
        raise NameError("there is no function solve(maze)")
    answer = module.solve(maze)
    is_sequence = hasattr(answer, "__iter__") and not isinstance(answer, str | dict | set)
    return list(islice(answer, student_maze.MAX_ROUTE + 1)) if is_sequence else answer


def _judged(found: Solution, best: Solution, require: str) -> tuple[str, str]:
    """The verdict on a walkable route, and its fault if it has one."""
    moves = counted(found.moves or 0, "move")
    cost, least = found.cost or 0, best.cost or 0
    is_cheapest = math.isclose(cost, least)
    if require == "fewest":
        fewest = solve(found.maze, "bfs").moves
        if found.moves == fewest:
            return f"Correct: {moves}, and no route is shorter.", ""
        opening = "The cheapest route," if is_cheapest else "A valid route"
        return f"{opening} of {moves}, but the fewest moves are required: {fewest:,}.", "too long"
    if is_cheapest:
        return f"Correct: {moves}, and no route is cheaper.", ""
    excess = f"costs {round(cost, 2):.12g}, which is {cost - least:.6g} more than the cheapest"
    return f"A valid route of {moves}, but it {excess}.", "too dear" if require == "cheapest" else ""
