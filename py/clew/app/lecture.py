"""Calls that explain a replay, and that give the lessons and the contest rules."""

from dataclasses import asdict
from weakref import WeakKeyDictionary

import numpy as np

from ..lecture.lessons import LESSONS
from ..lecture.moments import Lecture
from ..lecture.of_generators import CarvingLecture
from ..lecture.of_solvers import SearchLecture
from ..link import encode
from ..solvers import Tuning
from ..solvers.mouse.contest import check_contest_rules
from ..work import Work
from . import session
from .scene import Reply

_lectures: WeakKeyDictionary[Work, dict[tuple[str, Tuning], Lecture]] = WeakKeyDictionary()


def _lecture(link: str, solver: str, tuning: dict[str, str] | None) -> Lecture:
    work, tuned = session.work_at(link), session.tuning_of(link, tuning)
    known = _lectures.setdefault(work, {})
    if (solver, tuned) not in known:
        if solver == "carving" and work.carving and work.recipe:
            known[solver, tuned] = CarvingLecture(work.maze, work.carving.record(), work.recipe.algorithm)
        else:
            known[solver, tuned] = SearchLecture(session.solution_by(link, solver, tuning), tuned)
    return known[solver, tuned]


def explain(
    link: str,
    solver: str,
    step: int,
    nodes: list[int],
    is_guessing: bool,
    tuning: dict[str, str] | None = None,
) -> Reply:
    """`nodes` are those to write in. While the user guesses, the reply also has the right answers."""
    lecture = _lecture(link, solver, tuning)
    moment = lecture.at(step, np.array(nodes, np.int32))
    answers = lecture.next_places(step) if is_guessing and isinstance(lecture, SearchLecture) else []
    return {
        **vars(moment),
        "frontiers": [asdict(frontier) for frontier in moment.frontiers],
        "taken": moment.taken and vars(moment.taken),
        "labels": [vars(label) for label in moment.labels],
        "lines": lecture.script.lines,
        "legend": lecture.legend,
        "answers": answers,
        "length": lecture.history.length,
    }


def lesson_links() -> dict[str, str]:
    """The fragment of each lesson, by its title."""
    return {
        own.title: encode(Work.from_maze(own.maze, own.solver, own.diagonals), {**own.view, "lesson": name})
        for name, own in LESSONS.items()
    }


def lesson(link: str, name: str) -> Reply:
    """A lesson's words, for as long as the maze is its own; and the solver, unless it compares several."""
    work, own = session.work_at(link), LESSONS.get(name)
    if not own or work.maze != own.maze or ("versus" not in own.view and work.solver != own.solver):
        return {}
    number = list(LESSONS).index(name)
    links = [{"title": title, "link": fragment} for title, fragment in lesson_links().items()]
    return {
        "title": own.title,
        "text": own.text,
        "position": f"Lesson {number + 1} of {len(links)}",
        "previous": links[number - 1] if number else None,
        "next": links[number + 1] if number + 1 < len(links) else None,
    }


def contest_rules(link: str) -> Reply:
    maze = session.work_at(link).maze
    return {
        "verdicts": [
            {"rule": verdict.rule, "fault": verdict.fault, "nodes": list(map(maze.grid.node, verdict.places))}
            for verdict in check_contest_rules(maze)
        ]
    }
