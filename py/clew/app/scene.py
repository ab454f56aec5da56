"""The core's values as the page takes them. web/types.js describes the same shapes."""

from typing import Any

import numpy as np

from ..model.maze import Maze
from ..model.solution import Solution
from ..model.trace import REACHED, Trace
from ..work import Work
from . import session
from .canvas import canvas_parts

Reply = dict[str, Any]


def scene(work: Work) -> Reply:
    """All that is needed to draw the work, which becomes the present one."""
    maze, solution = work.maze, work.solution
    return {
        "link": session.remember(work),
        **canvas_parts(maze),
        "ends": [maze.start_node, *maze.goal_nodes],
        "places": [f"{row},{column}" for row, column in (maze.start, *maze.goals)],
        "solver": work.solver,
        "diagonals": work.diagonals,
        "result": result(solution),
        "recipe": _recipe(work),
    }


def _recipe(work: Work) -> Reply | None:
    if work.recipe is None:
        return None
    # A seed can be too large for a JavaScript number.
    mask = "drawn" if isinstance(work.recipe.mask, np.ndarray) else work.recipe.mask
    return {**vars(work.recipe), "seed": str(work.recipe.seed), "mask": mask}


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
    return {**arrays, "size": maze.grid.size, "length": trace.length}
