"""One maze on one sheet."""

import numpy as np

from ...errors import MazeError
from ...model.maze import Maze
from ...model.solution import Solution
from ..maze_drawing import MazeDrawing
from ..plan import blocks_per_unit, raster_plan
from ..raster import draw
from ..segments import rectangles
from ..shapes import Fill
from ..style import DEFAULT, Style
from .figure import Figure, word_sign
from .page import INCH, LEAST_LINE, MILLIMETRE, WHITE, Box, Page, Picture

MAX_BLOCKS = 4100
"""Past this many blocks a side, walls are finer than a printer's dots."""
_A4 = 210 * MILLIMETRE, 297 * MILLIMETRE
_MARGIN = 0.55 * INCH
_LEAST_BLOCK = 1.5 * LEAST_LINE
_WIDE = 1.2


def sheet(maze: Maze, solution: Solution | None = None, style: Style = DEFAULT) -> Page:
    """A4, turned sideways for a wide maze; or larger in proportion, where A4 would need too fine a line."""
    drawing = MazeDrawing(maze, style)
    across, down = maze.backdrop.pixels.shape[1::-1] if maze.backdrop else drawing.layout.extent
    width, height = _A4[:: -1 if across > _WIDE * down else 1]
    area = Box(0, 0, width, height).inset(*[_MARGIN] * 4)
    scale = min(area.width / across, area.height / down)
    if maze.backdrop:
        pixels = draw(maze, solution, raster_plan(maze, "png", style)).rgb()
        box = Box(
            area.middle[0] - across * scale / 2,
            area.middle[1] - down * scale / 2,
            across * scale,
            down * scale,
        )
        return Page(width, height, [Picture(pixels, box)])
    if max(across, down) * blocks_per_unit(maze) > MAX_BLOCKS:
        raise MazeError(f"A maze of {maze.grid.label} is too fine to print on one sheet. Export it as SVG.")
    growth = max(_LEAST_BLOCK * blocks_per_unit(maze) / scale, 1)
    page, area = Page(width * growth, height * growth), Box(*(length * growth for length in area))
    # The pale tint round a cut-out maze is for screens.
    if drawing.theme.floor != WHITE:
        edges = np.array([[area.left], [area.top], [area.right], [area.bottom]])
        page.items.append(Fill("ground", drawing.paper, rectangles(*edges)))
        area = area.inset(*[_MARGIN / 2] * 4)
    signs = word_sign("START", 10, drawing.theme.start), word_sign("FINISH", 10, drawing.theme.goal)
    page.items += Figure(maze, area, style, signs).items(solution)
    return page
