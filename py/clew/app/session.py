"""What the worker remembers between calls. It only saves time: every call names its work by link."""

from .. import link
from ..declared import from_text
from ..model.solution import Solution
from ..solvers import Tuning, solve
from ..work import Work

_current: dict[str, Work] = {}
_solutions: dict[tuple[str, Tuning], Solution] = {}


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


def tuning_of(fragment: str, texts: dict[str, str] | None) -> Tuning:
    """Without `texts`, the work's own."""
    return work_at(fragment).tuning if texts is None else Tuning(**from_text(Tuning, texts))


def solution_by(fragment: str, solver: str, tuning: dict[str, str] | None = None) -> Solution:
    work, tuned = work_at(fragment), tuning_of(fragment, tuning)
    if (solver, tuned) == (work.solver, work.tuning):
        return work.solution
    if (solver, tuned) not in _solutions:
        _solutions[solver, tuned] = solve(work.maze, solver, work.diagonals, **vars(tuned))
    return _solutions[solver, tuned]
