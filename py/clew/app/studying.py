"""Calls that show how the present maze is made and solved."""

from weakref import WeakKeyDictionary

import numpy as np

from .. import solvers
from ..arrays import Array
from ..errors import MazeError
from ..link import contenders
from ..model.maze import Maze
from ..model.trace import FRONTIER, REACHED, RETREATED
from ..places import place_text
from ..solvers import SOLVERS, analysis
from ..solvers.distances import flow_field
from ..solvers.estimates import Estimate
from . import session
from .forms import objection
from .scene import Reply, events, result, table_row

_distance_maps: WeakKeyDictionary[Maze, Array] = WeakKeyDictionary()
_HAPPENINGS = {FRONTIER: "joined the frontier", REACHED: "reached", RETREATED: "given up"}


def _distances(maze: Maze) -> Array:
    if maze not in _distance_maps:
        _distance_maps[maze] = analysis.distance_map(maze).ravel()
    return _distance_maps[maze]


def solve(link: str) -> Reply:
    return result(session.work_at(link).solution)


def trace(link: str, solver: str, tuning: dict[str, str] | None = None) -> Reply:
    """The events of a solver's run or, for "carving", of the generator's."""
    work = session.work_at(link)
    if solver != "carving":
        return {"events": events(work.maze, session.solution_by(link, solver, tuning).trace)}
    if work.carving is None:
        raise MazeError("Only a generated maze can replay how it was carved.")
    return {"events": events(work.maze, work.carving.record())}


def compare(link: str, versus: str) -> Reply:
    """A row for each solver in `versus`, as links write it; for one that does not suit the maze, only why."""
    work = session.work_at(link)
    best = solvers.solve(work.maze, diagonals=work.diagonals)
    return {
        "rows": [
            {"objection": reason}
            if (reason := objection(work, solver))
            else table_row(session.solution_by(link, solver, tuning), best)
            for solver, tuning in contenders(versus)
        ]
    }


def inspect(link: str, solver: str, node: int, step: int, tuning: dict[str, str] | None = None) -> Reply:
    """Lines of text about one place. A `step` below 0 leaves out the search."""
    maze = session.work_at(link).solution.maze
    lines = [f"({place_text(maze.grid.place(node))})"]
    if not maze.inside[node]:
        return {"lines": [*lines, "Wall" if maze.unit == "block" else "Outside the maze"]}
    distance = int(_distances(maze)[node])
    lines.append("Cut off from the start" if distance < 0 else f"Distance from the start: {distance:,}")
    if maze.costs is not None:
        lines.append(f"Costs {maze.costs[node]:g} to enter")
    if step < 0 or solver not in SOLVERS:
        return {"lines": lines}

    run = session.solution_by(link, solver, tuning).trace
    own = np.flatnonzero(run.nodes == node)
    own = own[run.steps[own] <= step]
    for mark, happening in _HAPPENINGS.items():
        if len(steps := run.steps[own[run.marks[own] == mark]]):
            lines.append(f"Step {steps[0]:,}: {happening}")
    if not len(own):
        lines.append("Not reached yet")
    elif run.costs is not None and (priority := SOLVERS[solver].priority):
        heeded = SOLVERS[solver].heeded(vars(session.tuning_of(link, tuning)))
        is_backward = run.sides is not None and run.sides[own[-1]]
        estimate = Estimate(maze, heeded, [maze.start_node] if is_backward else None)
        g, h = (
            float(run.costs[own[-1]]),
            float(estimate.of(np.array([node], np.int32))[0]) * ("h" in priority),
        )
        parts = {"g": g, "h": h, "f": g * ("g" in priority) + h}
        lines.append(", ".join(f"{name} = {round(value, 2):.9g}" for name, value in parts.items()))
    return {"lines": lines}


def heat(link: str, arrows: bool) -> Reply:
    """Distances from the start; with `arrows`, to the nearest goal, and the way there from each node."""
    work = session.work_at(link)
    maze = work.maze.with_diagonals() if work.diagonals else work.maze
    if not arrows:
        distances = _distances(maze)
        return {"distances": distances, "farthest": int(distances.max())}
    field = flow_field(maze, maze.goal_nodes, terrain=True)
    distances = np.ceil(field.distances).astype(np.int32)
    return {"distances": distances, "farthest": int(distances.max()), "nextNodes": field.next_nodes}


def analyse(link: str) -> Reply:
    return vars(analysis.analyse(session.work_at(link).maze))
