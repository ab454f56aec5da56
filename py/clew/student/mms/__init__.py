"""Runs a program written for the mms micromouse simulator, unchanged."""

import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...declared import check_settings, setting
from ...errors import counted
from ...model.maze import Maze
from ...model.trace import REACHED, Trace, events
from ..program import MAX_MEGABYTES, MAX_SECONDS, Failure, Program, explained, run
from .simulator import MAX_MOVES, Simulator, as_in_mms
from .wiring import Line, api_module

STARTER = '''import API
from collections import deque

WIDTH, HEIGHT = API.mazeWidth(), API.mazeHeight()
CENTRE = {
    (x, y)
    for x in ((WIDTH - 1) // 2, WIDTH // 2)
    for y in ((HEIGHT - 1) // 2, HEIGHT // 2)
}
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
SENSORS = {-1: API.wallLeft, 0: API.wallFront,
           1: API.wallRight}
walls = set()


def beyond(cell, side):
    across, up = STEPS[side]
    return cell[0] + across, cell[1] + up


def ways_on(cell):
    """Each side with no known wall."""
    for side in range(4):
        x, y = beyond(cell, side)
        is_inside = 0 <= x < WIDTH and 0 <= y < HEIGHT
        if is_inside and (cell, side) not in walls:
            yield side


def look(cell, heading):
    for turn, is_wall in SENSORS.items():
        if is_wall():
            side = (heading + turn) % 4
            walls.add((cell, side))
            walls.add((beyond(cell, side), (side + 2) % 4))
            API.setWall(*cell, "nesw"[side])


def flood():
    """The moves to the centre, past known walls."""
    moves = dict.fromkeys(CENTRE, 0)
    frontier = deque(CENTRE)
    while frontier:
        cell = frontier.popleft()
        API.setText(*cell, moves[cell])
        for side in ways_on(cell):
            if (other := beyond(cell, side)) not in moves:
                moves[other] = moves[cell] + 1
                frontier.append(other)
    return moves


cell, heading = (0, 0), 0
while cell not in CENTRE:
    look(cell, heading)
    moves = flood()
    API.setColor(*cell, "c")
    side = min(ways_on(cell),
               key=lambda way: moves[beyond(cell, way)])
    if (side - heading) % 4 == 3:
        API.turnLeft()
    else:
        for _ in range((side - heading) % 4):
            API.turnRight()
    API.moveForward()
    cell, heading = beyond(cell, side), side
'''


@dataclass(frozen=True)
class Limits:
    moves: int = setting(
        MAX_MOVES, "Moves", "End the run after this many moves and turns.", range=(1, 1_000_000)
    )
    seconds: float = setting(float(MAX_SECONDS), "Seconds", "The time allowed.", range=(0.1, 3600))
    megabytes: int = setting(MAX_MEGABYTES, "Megabytes", "The memory allowed.", range=(32, 65536))

    def __post_init__(self) -> None:
        check_settings(self)


@dataclass(frozen=True)
class MouseRun:
    maze: Maze
    """With the ends that the mouse had."""
    reached: bool
    ended: str
    """"finished", "crash", "limit", "idle", "time" or "error"."""
    moves: int
    statistics: dict[str, float | None]
    verdict: str
    trace: Trace
    failure: Failure | None

    def as_json(self) -> dict[str, Any]:
        return {
            **{name: getattr(self, name) for name in ("reached", "ended", "moves", "verdict")},
            "distance": self.statistics["total-distance"],
            "turns": self.statistics["total-turns"],
            "statistics": self.statistics,
            "start": self.maze.start,
            "goals": self.maze.goals,
            "error": self.failure and self.failure.traceback,
        }


def is_for_mms(main: str, others: Iterable[str] = ()) -> bool:
    """Whether the code drives a mouse, rather than offering `solve(maze)`."""
    if re.search(r"^[ \t]*(import ([\w ]+, *)*|from +)API\b", main, re.MULTILINE):
        return True
    return not re.search(r"^(def +)?solve\b", main, re.MULTILINE) and any(
        "moveForward" in code for code in (main, *others)
    )


def run_mouse(maze: Maze, code: str | Program, max_moves: int = MAX_MOVES) -> MouseRun:
    """Run `code` as mms would. It can do anything that Python can, so give it a process of its own."""
    program = Program(code, "Main.py") if isinstance(code, str) else code
    simulator = Simulator(as_in_mms(maze), max_moves)
    stdin, stdout = Line(simulator, sys.stdout).streams()
    failure = None
    try:
        with redirect_stdout(stdout), _api_for(program, simulator):
            run(program, "__main__", lambda module: None, stdin)
    except SystemExit:
        pass
    except BaseException as error:
        failure = explained(error, program)

    ended, sentence = "finished", "The program finished."
    if simulator.ending:
        ended, sentence = simulator.ending
        failure = _at_the_crash(failure, sentence) if ended == "crash" else None
    elif failure:
        ended, sentence = "time" if failure.is_overtime else "error", failure.verdict
    if simulator.maze != maze:
        sentence += " As in mms, the start was the bottom-left cell and the goal was the centre."
    statistics = simulator.score.statistics()
    steps = np.arange(len(simulator.visits))
    trace = replace(events(steps, simulator.visits, REACHED), mouse=simulator.log)
    verdict = f"{_result(simulator)} {sentence}"
    return MouseRun(
        simulator.maze, simulator.reached, ended, simulator.moves, statistics, verdict, trace, failure
    )


@contextmanager
def _api_for(program: Program, simulator: Simulator) -> Iterator[None]:
    """Supply `API` unless the program has its own. Its pauses are for a watcher, so they are skipped."""
    usual_sleep = time.sleep
    vars(time)["sleep"] = lambda seconds: simulator.wait()
    if not (program.folder and (program.folder / "API.py").exists()):
        sys.modules["API"] = api_module(simulator)
    try:
        yield
    finally:
        time.sleep = usual_sleep
        sys.modules.pop("API", None)


def _at_the_crash(failure: Failure | None, sentence: str) -> Failure | None:
    """The lines that led to the crash, unless the program caught what ended it."""
    if failure is None or not failure.traceback.endswith("RunOver\n"):
        return None
    calls = failure.traceback.rstrip("\n").rpartition("\n")[0]
    return replace(failure, traceback=f"{calls}\n{sentence}\n")


def _result(simulator: Simulator) -> str:
    total, best = simulator.score.total, simulator.score.best
    travel = f"{total.distance:,g} cell{'s' * (total.distance != 1)} and {counted(total.turns, 'turn')}"
    if not simulator.reached:
        return f"The goal was not reached in {travel}."
    best_run = f"; the best run took {best.distance:,g} and {best.turns:,}" if best and best != total else ""
    return f"The goal was reached. The mouse went {travel}{best_run}."
