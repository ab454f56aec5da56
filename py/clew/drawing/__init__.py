"""Mazes as pictures. The encoders are in `bmp`, `png` and `svg`."""

from ..model.maze import Maze
from .plan import plan
from .style import DEFAULT, Style

__all__ = ["Style", "dimensions", "resolved"]


def resolved(maze: Maze, format: str, style: Style = DEFAULT) -> Style:
    """`style` with the defaults filled in for this maze as "bmp", "png" or "svg"."""
    return plan(maze, format, style).style


def dimensions(maze: Maze, format: str, style: Style = DEFAULT) -> tuple[int, int]:
    """The export's width and height in pixels, without drawing it."""
    return plan(maze, format, style).size
