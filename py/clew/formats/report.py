"""A maze and its route as text for people, the same in the command and the page."""

from ..grids import SquareGrid
from ..model.maze import Maze
from ..model.solution import Solution
from . import matrix_text, route_text

MAX_SHOWN = 130
"""The most blocks a side for which the matrix is shown."""


def matrix_report(maze: Maze) -> str:
    """The 0/1 matrix, or a summary if the maze is too large for it or has none."""
    last_row, last_column = maze.block_place((maze.height, maze.width))
    if isinstance(maze.grid, SquareGrid) and max(last_row, last_column) <= MAX_SHOWN:
        return matrix_text(maze).rstrip("\n")
    goals = ", ".join("({},{})".format(*goal) for goal in maze.goals)
    kind = "" if isinstance(maze.grid, SquareGrid) else f"{maze.shape} "
    return f"A {kind}maze of {maze.grid.label}: start ({maze.start[0]},{maze.start[1]}), goal {goals}."


def route_report(solution: Solution) -> str:
    """The route as (r,c)->(r,c), or why there is none."""
    if solution.solvable is None:
        return solution.summary
    return route_text(solution).rstrip("\n") if solution.solvable else "No solution"
