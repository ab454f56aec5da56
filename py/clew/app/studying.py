"""Calls that show how the present maze is made and solved."""

from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import Array
from ..errors import MazeError
from ..model.maze import Maze
from ..model.trace import FRONTIER, REACHED, RETREATED
from ..solvers import SOLVERS, analysis, solve
from ..solvers.best_first import estimate
from . import session
from .scene import Reply, events, result, table_row

_distance_maps: WeakKeyDictionary[Maze, Array] = WeakKeyDictionary()
_HAPPENINGS = {FRONTIER: "joined the frontier", REACHED: "reached", RETREATED: "given up"}


def _distances(maze: Maze) -> Array:
    if maze not in _distance_maps:
        _distance_maps[maze] = analysis.distance_map(maze).ravel()
    return _distance_maps[maze]


def trace(link: str, solver: str) -> Reply:
    """The events of a solver's run or, for "carving", of the generator's."""
    work = session.work_at(link)
    if solver != "carving":
        return {"events": events(work.maze, session.solution_by(link, solver).trace)}
    if work.carving is None:
        raise MazeError("Only a generated maze can replay how it was carved.")
    return {"events": events(work.maze, work.carving.record())}


def compare(link: str, solvers: list[str]) -> Reply:
    work = session.work_at(link)
    best = solve(work.maze, diagonals=work.diagonals)
    return {"rows": [table_row(session.solution_by(link, solver), best) for solver in solvers]}


def inspect(link: str, solver: str, node: int, step: int) -> Reply:
    """Lines of text about one place. A `step` below 0 leaves out the search."""
    maze = session.work_at(link).solution.maze
    lines = ["({},{})".format(*maze.grid.place(node))]
    if not maze.inside[node]:
        return {"lines": [*lines, "Wall" if maze.unit == "block" else "Outside the maze"]}
    distance = int(_distances(maze)[node])
    lines.append("Cut off from the start" if distance < 0 else f"Distance from the start: {distance:,}")
    if maze.costs is not None:
        lines.append(f"Costs {maze.costs[node]} to enter")
    if step < 0 or solver not in SOLVERS:
        return {"lines": lines}

    run = session.solution_by(link, solver).trace
    own = np.flatnonzero(run.nodes == node)
    own = own[run.steps[own] <= step]
    for mark, happening in _HAPPENINGS.items():
        if len(steps := run.steps[own[run.marks[own] == mark]]):
            lines.append(f"Step {steps[0]:,}: {happening}")
    if not len(own):
        lines.append("Not reached yet")
    elif run.costs is not None:
        priority = SOLVERS[solver].priority
        g, h = float(run.costs[own[-1]]), float(estimate(maze, np.array([node]))[0]) * ("h" in priority)
        f = g * ("g" in priority) + h
        lines.append(
            ", ".join(f"{name} = {round(value, 2):.9g}" for name, value in {"g": g, "h": h, "f": f}.items())
        )
    return {"lines": lines}


def heat(link: str) -> Reply:
    distances = _distances(session.work_at(link).solution.maze)
    return {"distances": distances, "farthest": int(distances.max())}


def analyse(link: str) -> Reply:
    return vars(analysis.analyse(session.work_at(link).maze))


def way_on(link: str, node: int) -> Reply:
    """The fewest moves from `node` to a goal, for the game."""
    maze = session.work_at(link).maze
    return result(solve(maze.with_ends(maze.grid.place(node)), "bfs"))


def run_code(link: str, code: str) -> Reply:
    from ..student import attempt

    work = session.work_at(link)
    outcome = attempt(work.maze.with_diagonals() if work.diagonals else work.maze, code)
    return {
        **{name: getattr(outcome, name) for name in ("verdict", "correct", "line")},
        "traceback": outcome.error,
        "row": {**table_row(outcome.solution, outcome.best), "summary": outcome.verdict},
        "events": events(work.maze, outcome.solution.trace),
    }
