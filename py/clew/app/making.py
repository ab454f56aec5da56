"""Calls that give the page a new maze, or change the present one."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..errors import MazeError, choose
from ..grids import GRIDS, SHAPES
from ..link import decode, encode
from ..model import editing
from ..places import parse_place
from ..settings.recipe import Recipe
from ..work import Work
from . import session
from .scene import Reply, scene


def open_link(link: str) -> Reply:
    session.forget()
    work, view = decode(link)
    return {**scene(work), "view": view}


def share(link: str, view: dict[str, str]) -> Reply:
    return {"link": encode(session.work_at(link), view)}


def generate(
    link: str, settings: dict[str, Any], solver: str, pixels: bytearray | None = None, across: int = 0
) -> Reply:
    """A mask called "drawn" comes from RGBA `pixels`, or else from the outline of the maze at `link`."""
    seed = settings["seed"].strip()
    recipe = Recipe(**{**settings, "seed": int(seed) if seed.isdecimal() and len(seed) < 99 else seed})
    if recipe.mask == "drawn":
        from ..generators.masks import stencil_from_pixels, stencil_of

        if pixels is not None:
            mask = stencil_from_pixels(np.frombuffer(pixels, np.uint8).reshape(-1, across, 4))
        else:
            maze = session.work_at(link).maze
            grid = choose(SHAPES, recipe.shape, "shape")(recipe.width, recipe.height)
            mask = maze.inside if repr(grid) == repr(maze.grid) else stencil_of(maze.grid, maze.inside)
        recipe = replace(recipe, mask=mask)
    session.forget()
    return scene(Work.from_recipe(recipe, solver).kept_exact())


def blank(shape: str, width: int, height: int, solver: str) -> Reply:
    return scene(Work.from_maze(editing.blank(choose(GRIDS, shape, "shape")(width, height)), solver))


def set_solver(link: str, solver: str, diagonals: bool) -> Reply:
    work = session.work_at(link)
    changed = replace(work, solver=solver, diagonals=diagonals)
    return scene(changed.kept_exact() if diagonals and not work.diagonals else changed)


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
