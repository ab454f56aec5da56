"""A maze as pixels, for BMP and PNG."""

from ..model.maze import Maze
from ..model.solution import Solution
from .layout import Window
from .maze_drawing import MazeDrawing
from .pixels import SMOOTH, Picture, paint
from .plan import Plan, route_of

_TINY_ZOOM = 8


def draw(maze: Maze, solution: Solution | None, plan: Plan, window: Window | None = None) -> Picture:
    """The picture that `plan` describes."""
    route = route_of(maze, solution)
    if plan.on_backdrop:
        from .backdrop import answered

        photo = answered(maze, route, plan.colours[2])
        return Picture(photo if plan.scale == 1 else photo.repeat(plan.scale, 0).repeat(plan.scale, 1), None)

    drawing = MazeDrawing(maze, plan.style, zoom=plan.zoom, window=window, has_doorways=plan.has_doorways)
    # Tiny cells gain little from soft edges, and a picture of 16 colours is quicker to compress.
    shades = SMOOTH if plan.zoom > _TINY_ZOOM else 1 if drawing.cap == "square" else 3
    shapes = (shape.placed(plan.zoom, plan.origin, plan.origin) for shape in drawing.shapes(route))
    return paint(shapes, plan.size, drawing.paper, shades)
