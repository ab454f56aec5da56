"""The core's values as the page takes them. web/types.js describes the same shapes."""

from typing import Any

import numpy as np

from ..arrays import Array
from ..drawing.geometry import openings
from ..grids import Grid, PolarGrid
from ..model.maze import Maze
from ..model.solution import Solution
from ..model.trace import REACHED, Trace
from ..work import Work
from . import session

Reply = dict[str, Any]


def scene(work: Work) -> Reply:
    """All that is needed to draw the work, which becomes the present one."""
    maze, solution = work.maze, work.solution
    return {
        "link": session.remember(work),
        "grid": _geometry(maze.grid),
        "exits": maze.exits,
        "inside": maze.inside,
        "costs": maze.costs,
        "walls": _walls(maze),
        "ends": [maze.start_node, *maze.goal_nodes],
        "places": [f"{row},{column}" for row, column in (maze.start, *maze.goals)],
        "solver": work.solver,
        "diagonals": work.diagonals,
        "result": result(solution),
        "recipe": _recipe(work),
    }


def _walls(maze: Maze) -> Array | None:
    """[node] -> the sides with a wall. A cell outside the mask has those that face the maze."""
    if maze.unit == "block":
        return None
    grid, walls = maze.grid, maze.exits ^ (1 << maze.grid.degree) - 1
    outside = grid.cells & ~maze.inside
    if outside.any():
        walls[outside] = (grid.sides & ~grid.links(outside))[outside]
    for node, direction in openings(maze):
        walls[node] ^= 1 << direction
        if grid.sides[node] >> direction & 1:
            walls[grid.neighbours(node, direction)] ^= 1 << grid.backs[grid.kinds[node], direction]
    return walls


def _geometry(grid: Grid) -> Reply:
    names = ("name", "unit", "label", "width", "height", "rows", "columns", "degree", "pitch", "extent")
    return {
        **{name: getattr(grid, name) for name in names},
        **{name: getattr(grid, name).tolist() for name in ("offsets", "outlines", "middles")},
        "kinds": grid.kinds if len(grid.offsets) > 1 else None,
        "spans": grid.spans.tolist() if isinstance(grid, PolarGrid) else None,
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
