"""The code pane's calls. Those that run code are made in a worker of their own, which is then thrown away."""

import os
from pathlib import Path

from .. import formats
from ..declared import describe
from ..errors import MazeError
from ..link import encode
from ..model.maze import Maze
from ..student import STARTER, attempt, homework, mms
from ..student.chains import Pins
from ..student.program import MAX_DEPTH, MAX_MEGABYTES, MAX_SECONDS, Failure, Program, obey_ticks
from ..work import Work
from . import session
from .scene import Reply, events, table_row

FOLDER = Path("/program")

Files = list[tuple[str, str]]
"""The name and text of each, with the main one first."""


def about() -> Reply:
    return {
        "starters": {"solver.py": STARTER, "Main.py": mms.STARTER},
        "require": describe(homework.Rules)["require"],
        "seconds": MAX_SECONDS,
        "homeworkSeconds": homework.Rules.seconds,
        "megabytes": MAX_MEGABYTES,
        "depth": MAX_DEPTH,
        "moves": mms.Limits.moves,
    }


def prepare() -> Reply:
    pins = Pins()
    pins.install()
    obey_ticks(pins.tidy)
    return {}


def run(link: str, files: Files, require: str = "any") -> Reply:
    program, maze = _program(files, MAX_SECONDS), _maze_at(link)
    if mms.is_for_mms(program.code, (text for _, text in files)):
        return _drive(maze, program)
    outcome = attempt(maze, program, require)
    return {
        **_told(outcome.verdict, outcome.correct, outcome.failure),
        "row": {**table_row(outcome.solution, outcome.best), "failure": outcome.fault or None},
        "events": events(maze, outcome.solution.trace),
    }


def _drive(maze: Maze, program: Program) -> Reply:
    try:
        outcome = mms.run_mouse(maze, program)
    except MazeError as error:
        return {**_told(str(error), False, None), "needsContestMaze": True}
    return {
        **_told(outcome.verdict, outcome.reached, outcome.failure),
        "statistics": outcome.statistics,
        "ends": [outcome.maze.start_node, *outcome.maze.goal_nodes],
        "events": events(maze, outcome.trace),
    }


def _told(verdict: str, is_correct: bool, failure: Failure | None) -> Reply:
    where = {"file": failure.file, "line": failure.line} if failure else {}
    return {
        "verdict": verdict,
        "correct": is_correct,
        "traceback": failure.traceback if failure else "",
        **where,
    }


def homework_mazes(files: Files, own: dict[str, str]) -> Reply:
    """The titles and links of the mazes to try, smallest first. `own` are the teacher's."""
    if mms.is_for_mms(files[0][1], (text for _, text in files)):
        raise MazeError("This program drives a mouse: press Run. The tests are for a function solve(maze).")
    if own:
        titles = homework.smallest_first({title: _maze_at(link) for title, link in own.items()})
        return {"mazes": [{"title": title, "link": own[title]} for title in titles]}
    mazes = homework.standard_mazes()
    return {"mazes": [{"title": title, "link": encode(Work.from_maze(mazes[title]))} for title in mazes]}


def mark(link: str, files: Files, require: str) -> Reply:
    return {"mark": vars(homework.mark(_maze_at(link), _program(files, homework.Rules.seconds), require))}


def link_of(data: memoryview) -> Reply:
    """For a teacher's own maze file."""
    if formats.is_picture(bytes(data)):
        raise MazeError("Open a picture with Open file, check how it was read, and then press Add this maze.")
    return {"link": encode(Work.from_maze(formats.read(bytes(data)).maze))}


def _maze_at(link: str) -> Maze:
    work = session.work_at(link)
    return work.maze.with_diagonals() if work.diagonals else work.maze


def _program(files: Files, seconds: float) -> Program:
    FOLDER.mkdir(exist_ok=True)
    os.chdir(FOLDER)
    for name, text in files:
        (FOLDER / Path(name).name).write_text(text, errors="replace")
    name, code = files[0]
    return Program(code, name, FOLDER, seconds=seconds)
