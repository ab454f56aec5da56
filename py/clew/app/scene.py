"""The core's values as the page takes them. web/types.js describes the same shapes."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..generators import GENERATORS
from ..model.maze import Maze
from ..model.solution import Solution
from ..model.trace import REACHED, Trace
from ..work import Work
from . import session
from .canvas import canvas_parts
from .forms import objection, recipe_form, tuning_form, unsuited_looks, unsuited_tools

Reply = dict[str, Any]

MAX_SOLVED_AT_ONCE = 250_000
"""A maze with more nodes is shown first, and solved by a call of its own."""


def scene(work: Work) -> Reply:
    """All that is needed to draw the work, which becomes the present one. An unsuited solver gives way."""
    if objection(work, work.solver):
        work = replace(work, solver="bfs").kept_exact()
    maze = work.maze
    return {
        "link": session.remember(work),
        "title": _title(work),
        **canvas_parts(maze),
        "ends": [maze.start_node, *maze.goal_nodes],
        "places": [",".join(map(str, place)) for place in (maze.start, *maze.goals)],
        "solver": work.solver,
        "tuning": tuning_form(work),
        "diagonals": work.diagonals,
        "isUniform": maze.is_uniform and not work.diagonals,
        "result": result(work.solution) if maze.grid.size <= MAX_SOLVED_AT_ONCE else None,
        "isGenerated": work.recipe is not None,
        "recipe": recipe_form(work),
        "unsuitedLooks": unsuited_looks(maze),
        "unsuitedTools": unsuited_tools(maze),
    }


def _title(work: Work) -> str:
    """A maze's first name in My mazes."""
    size = f"{work.maze.width}×{work.maze.height}"
    if not (recipe := work.recipe):
        return f"Maze {size}"
    return recipe.mask_text or f"{GENERATORS[recipe.algorithm].title} {size}"


def result(solution: Solution) -> Reply:
    return {
        "solver": solution.algorithm,
        "route": solution.nodes.astype(np.int32),
        "solvable": solution.solvable,
        "moves": solution.moves,
        "cost": solution.cost,
        "optimal": solution.optimal,
        "summary": solution.summary,
    }


def table_row(solution: Solution, best: Solution) -> Reply:
    """A solver's line in a comparison."""
    reached = np.zeros(solution.maze.grid.size, bool)
    reached[solution.trace.nodes[solution.trace.marks >= REACHED]] = True
    excess = (
        None if solution.cost is None or best.cost is None else round(max(0, solution.cost - best.cost), 2)
    )
    return {**result(solution), "reached": int(np.count_nonzero(reached)), "excess": excess}


def events(maze: Maze, trace: Trace) -> Reply:
    arrays = {"steps": trace.steps, "nodes": trace.nodes, "marks": trace.marks, "flips": trace.flips}
    mouse = trace.mouse and trace.mouse.as_arrays()
    return {**arrays, "mouse": mouse, "size": maze.grid.size, "length": trace.length}
