"""Calls that give the page a new maze, or change the present one."""

from dataclasses import replace

import numpy as np

from ..declared import from_text, to_text
from ..errors import MazeError, choose
from ..grids import GRIDS
from ..link import decode, seal, split
from ..model import editing
from ..places import parse_place
from ..solvers import SOLVERS, Tuning
from ..work import Work
from . import session
from .forms import objection
from .scene import Reply, scene


def open_link(link: str) -> Reply:
    session.forget()
    work, view = decode(link)
    return {**scene(work), "view": view}


def share(link: str, view: dict[str, str]) -> Reply:
    """The link with a view. The maze is not needed, so a replaced worker does not make it again."""
    split(shared := seal({**split(link)[0], **view}))
    return {"link": shared}


def blank(shape: str, width: int, height: int, solver: str) -> Reply:
    return scene(Work.from_maze(editing.blank(choose(GRIDS, shape, "shape")(width, height)), solver))


def set_solver(
    link: str, solver: str, insists: bool, diagonals: bool | None = None, tuning: dict[str, str] | None = None
) -> Reply:
    """Unless the user `insists` on the solver, it gives way where it would miss the cheapest route."""
    work = session.work_at(link)
    texts = {name: text for name, text in (to_text(work.tuning) | (tuning or {})).items() if text}
    heeded = choose(SOLVERS, solver, "solver").heeded(from_text(Tuning, texts))
    work = replace(
        work, solver=solver, diagonals=work.diagonals if diagonals is None else diagonals, tuning=heeded
    )
    if insists and (reason := objection(work, solver)):
        raise MazeError(reason)
    return scene(work if insists else work.kept_exact())


def type_ends(link: str, start: str | None = None, goal: str | None = None) -> Reply:
    """Ends as a user types them; goals are parted by semicolons."""
    goals = None if goal is None else [parse_place(text, "goal") for text in goal.split(";") if text.strip()]
    return scene(
        session.work_at(link).with_ends(None if start is None else parse_place(start, "start"), goals)
    )


def move_end(link: str, end: int, node: int) -> Reply:
    """Move the start (end 0) or a goal (from 1) to `node`."""
    work = session.work_at(link)
    ends = [work.maze.start, *work.maze.goals]
    if node < 0:
        raise MazeError(f"The {'goal' if end else 'start'} cannot go there: that is outside the maze.")
    ends[end] = work.maze.grid.place(node)
    return scene(work.with_ends(ends[0], ends[1:]))


def edit(link: str, tool: str, nodes: list[int], directions: list[int], cost: int) -> Reply:
    work = session.work_at(link)
    maze, stroke = work.maze, np.array(nodes, np.int32)
    if tool == "goals":
        return scene(work.with_ends(None, list(editing.toggle_goal(maze, nodes[-1]).goals)))
    if tool == "terrain":
        edited = editing.paint_terrain(maze, stroke, cost)
    elif tool in ("wall", "erase") and maze.unit == "cell":
        edited = editing.set_walls(maze, stroke, np.array(directions, np.uint8), wall=tool == "wall")
    else:
        edited = (editing.cut_out if tool in ("wall", "cut") else editing.put_back)(maze, stroke)
    if all(
        np.array_equal(getattr(maze, part), getattr(edited, part)) for part in ("inside", "exits", "costs")
    ):
        return scene(work)
    changed = Work.from_maze(edited, work.solver, work.diagonals)
    # An opened picture would hide the edit, so it gives way to the blocks.
    return {**scene(changed.kept_exact() if maze.is_uniform else changed), "backdrop": None}
