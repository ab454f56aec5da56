"""A maze and its route as text for people, the same in the command and the page."""

from ..model.maze import Maze
from ..model.solution import Solution
from ..places import place_text
from .routes import route_text
from .spelling import join_places, matrix_text

MAX_SHOWN = 130
"""The most blocks a side for which the matrix is shown."""


def shows_matrix(maze: Maze) -> bool:
    """Whether the report is the 0/1 matrix, and so counts blocks. If not, it counts in the maze's unit."""
    return maze.grid.is_square_lattice and max(maze.block_place((maze.height, maze.width))) <= MAX_SHOWN


def matrix_report(maze: Maze) -> str:
    """The 0/1 matrix, or a summary if the maze is too large for it or has none."""
    if shows_matrix(maze):
        return matrix_text(maze)
    start, *goals = (f"({place_text(end)})" for end in (maze.start, *maze.goals))
    kind = "" if maze.grid.is_square_lattice else f"{maze.shape} "
    return f"A {kind}maze of {maze.grid.label}: start {start}, goal {', '.join(goals)}."


def route_report(solution: Solution) -> str:
    """The route as (r,c)->(r,c) in the unit of `matrix_report`, or why there is none."""
    maze = solution.maze
    if not solution.solvable:
        return solution.summary if solution.solvable is None else "No solution"
    if maze.unit == "block" or not shows_matrix(maze):
        return route_text(solution)
    places = divmod(maze.block_route(solution.nodes), 2 * maze.width + 1)
    return join_places(places, "(", ")->")[:-2].decode()


def unit_remark(maze: Maze) -> str | None:
    """Why the report's places differ from the maze's own, if they do."""
    if maze.unit == "block" or not shows_matrix(maze):
        return None
    return "The matrix and its route count blocks, walls included: cell (r,c) is block (2r+1,2c+1)."
