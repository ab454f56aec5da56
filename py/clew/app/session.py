"""What the worker remembers between calls. It only saves time: every call names its work by link."""

from .. import link
from ..model.solution import Solution
from ..solvers import solve
from ..work import Work

_current: dict[str, Work] = {}
_solutions: dict[str, Solution] = {}


def forget() -> None:
    """Free the present work, to make room for the next."""
    _current.clear()
    _solutions.clear()


def remember(work: Work) -> str:
    """Make `work` the present one, and return its link."""
    forget()
    _current[fragment := link.encode(work)] = work
    return fragment


def work_at(fragment: str) -> Work:
    if fragment not in _current:
        forget()
        _current[fragment] = link.decode(fragment)[0]
    return _current[fragment]


def solution_by(fragment: str, solver: str) -> Solution:
    work = work_at(fragment)
    if solver == work.solver:
        return work.solution
    if solver not in _solutions:
        _solutions[solver] = solve(work.maze, solver, work.diagonals)
    return _solutions[solver]
