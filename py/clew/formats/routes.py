"""A route alone: as places, or as commands for a robot."""

import numpy as np

from ..errors import MazeError
from ..model.maze import Maze
from ..model.solution import Solution
from ..solvers.mouse.headings import headings_of
from .spelling import join_places

_TURNS = (
    "",
    "right 45\n",
    "right\n",
    "right\nright 45\n",
    "right\nright\n",
    "left\nleft 45\n",
    "left\n",
    "left 45\n",
)
"""[eighths of a turn, clockwise] -> the commands."""


def route_text(solution: Solution) -> str:
    """The route as "(1,1)->(1,2)…"; empty if there is none."""
    return join_places(solution.maze.grid.places(solution.nodes), "(", ")->")[:-2].decode()


def _found(solution: Solution | None) -> Solution:
    if solution is None or not solution.solvable:
        why = "solve the maze first" if solution is None else "none was found"
        raise MazeError(f"There is no route to write: {why}.")
    return solution


def write_places(maze: Maze, solution: Solution | None) -> bytes:
    return route_text(_found(solution)).encode() + b"\n"


def write_commands(maze: Maze, solution: Solution | None) -> bytes:
    """Lines of left, right and forward N, for a robot that starts facing up. Diagonals take half turns."""
    found = _found(solution)
    grid, nodes = found.maze.grid, found.nodes
    headings = np.take(headings_of(grid)(0), grid.directions(nodes[:-1], nodes[1:]))
    firsts = np.flatnonzero(np.diff(headings, prepend=-1))
    turns = np.diff(headings[firsts], prepend=0) % len(_TURNS)
    legs = zip(turns.tolist(), np.diff(firsts, append=len(headings)).tolist(), strict=True)
    return "".join([f"{_TURNS[turn]}forward {length}\n" for turn, length in legs]).encode()
