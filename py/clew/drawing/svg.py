"""The painter of SVG, in plain attributes that every editor reads alike."""

from collections.abc import Iterable, Iterator

from ..errors import MazeError
from ..model.maze import Maze
from ..model.solution import Solution
from .maze_drawing import MazeDrawing
from .paths import path_data
from .plan import plan
from .shapes import Fill, Shape, vectors
from .style import DEFAULT, Style

MAX_CURVED_CELLS = 1_000_000
"""Curves take up to 160 bytes a cell, where straight walls take 3."""

_CAPS = {
    "round": 'stroke-linecap="round" stroke-linejoin="round"',
    "square": 'stroke-linecap="square"',
    "butt": 'stroke-linejoin="round"',
}
_UNSMOOTHED = ' shape-rendering="crispEdges"'
"""For shapes that lie side by side, which would otherwise show seams."""


def encode_svg(maze: Maze, solution: Solution | None = None, style: Style = DEFAULT) -> bytes:
    """The maze as an SVG file."""
    sheet = plan(maze, "svg", style)
    drawing = MazeDrawing(maze, sheet.style)
    cells = int(maze.grid.flat.cells.sum()) * maze.grid.floors if drawing.is_tubes or drawing.is_round else 0
    if cells > MAX_CURVED_CELLS:
        raise MazeError(
            f"An SVG with tubes or rounded corners can have up to {MAX_CURVED_CELLS:,} {maze.unit}s, "
            f"and this maze has {cells:,}. Choose PNG, or plain lines."
        )
    # In these units nearly every coordinate is a short whole number.
    units, precision = (2, 100) if drawing.layout.is_upright else (100, 1)
    per_pixel = units / sheet.zoom
    corner, (width, height) = -sheet.origin * per_pixel, sheet.size
    box = (corner, corner, width * per_pixel, height * per_pixel)
    shapes = (shape.placed(units, 0, 0) for shape in drawing.vectors(solution))
    return document(shapes, box, sheet.size, drawing.paper, precision).encode("ascii")


def document(
    shapes: Iterable[Shape],
    box: tuple[float, float, float, float],
    size: tuple[int, int],
    background: str,
    precision: int = 100,
) -> str:
    """A picture of `size` pixels that shows the `box` (left, top, width, height) of the shapes."""
    left, top, across, down = map(number, box)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}" '
        f'viewBox="{left} {top} {across} {down}">\n'
        f'<rect x="{left}" y="{top}" width="{across}" height="{down}" fill="{background}"/>\n'
    )
    return "".join([head, *elements(shapes, precision), "</svg>\n"])


def elements(shapes: Iterable[Shape], precision: int = 100) -> Iterator[str]:
    """A path or a few for each shape, in its own units, to the nearest 1 / `precision`."""
    for shape in vectors(shapes):
        if isinstance(shape, Fill):
            paint = f'fill="{shape.colour}"' + _UNSMOOTHED * (shape.role == "ground")
        else:
            paint = f'fill="none" stroke="{shape.colour}" stroke-width="{number(shape.width)}" '
            paint += _CAPS[shape.cap] + _UNSMOOTHED * shape.is_tile
        for data in path_data(shape.segments, precision, isinstance(shape, Fill)):
            yield f'<path {paint} d="{data}"/>\n'


def number(value: float) -> str:
    """A short form that is exact enough for any coordinate."""
    return f"{round(float(value), 4) + 0:.12g}"
