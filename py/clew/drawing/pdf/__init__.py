"""Mazes on paper: pages laid out in points, their text, and the painter of PDF."""

from ...model.maze import Maze
from ...model.solution import Solution
from ..style import DEFAULT, Style


def encode_pdf(maze: Maze, solution: Solution | None = None, style: Style = DEFAULT) -> bytes:
    """The maze as a PDF file of one page."""
    from .painter import pages_pdf
    from .sheet import sheet

    return pages_pdf([sheet(maze, solution, style)], "Maze")
