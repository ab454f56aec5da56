"""Calls that give the page a new maze, or change the present one."""

from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..declared import from_text, to_text
from ..errors import MazeError, choose
from ..grids import make_grid
from ..link import decode, seal, split
from ..model import editing
from ..model.maze import Maze
from ..places import parse_place
from ..solvers import SOLVERS, Tuning
from ..work import Work
from . import session
from .canvas import dress_in
from .forms import objection, size_in, whole_number_in
from .scene import Reply, scene


def open_link(link: str) -> Reply:
    session.forget()
    work, view = decode(link)
    dress_in(view)
    return {**scene(work), "view": view}


def share(link: str, view: dict[str, str]) -> Reply:
    """The link with a view. The maze is not needed, so a replaced worker does not make it again."""
    split(shared := seal({**split(link)[0], **view}))
    return {"link": shared}


def blank(settings: dict[str, str], unit: str, solver: str) -> Reply:
    """An empty maze of cells or blocks, of the size in the form's settings."""
    width, height = size_in(settings)
    if unit == "block":
        grid = make_grid("blocks", width, height)
    else:
        floors = whole_number_in(settings.get("floors") or "1", "number of floors")
        grid = make_grid(settings["shape"], width, height, floors, settings.get("wrap") or None)
    return scene(Work.from_maze(editing.blank(grid), solver))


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


def edit(link: str, tool: str, nodes: list[int], directions: list[int], cost: str, solver: str) -> Reply:
    """`solver` is the one that the user chose, which comes back when the last terrain is cleared."""
    work = session.work_at(link)
    maze = work.maze
    if tool == "goals":
        return scene(work.with_ends(None, list(editing.toggle_goal(maze, nodes[-1]).goals)))
    edited = _edited(maze, tool, np.array(nodes, np.int32), np.array(directions, np.uint8), cost)
    if edited == maze:
        return scene(work)
    changed = Work.from_maze(edited, work.solver, work.diagonals, work.tuning)
    if edited.is_uniform != maze.is_uniform:
        changed = replace(changed, solver=solver).kept_exact()
    # The maze is no longer the file's, and an opened picture would hide the edit.
    return {**scene(changed), "backdrop": None, "picture": None, "origin": None}


def _edited(maze: Maze, tool: str, nodes: Array, directions: Array, cost: str) -> Maze:
    if tool == "terrain":
        return editing.paint_terrain(maze, nodes, whole_number_in(cost, "cost"))
    if tool == "stairs":
        return editing.toggle_stairs(maze, int(nodes[-1]))
    if tool == "bridge":
        return editing.toggle_bridge(maze, int(nodes[-1]))
    if tool in ("wall", "erase") and maze.unit == "cell":
        return editing.set_walls(maze, nodes, directions, wall=tool == "wall")
    return (editing.cut_out if tool in ("wall", "cut") else editing.put_back)(maze, nodes)
