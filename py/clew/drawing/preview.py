"""Small pictures: how an export will look, and thumbnails."""

from dataclasses import replace
from math import ceil

import numpy as np

from ..model.maze import Maze
from ..model.solution import Solution
from .colours import rgb
from .layout import Layout, Window
from .maze_drawing import MazeDrawing
from .pixels import Picture, paint
from .plan import Plan, legible_scale, plan, route_of
from .png import picture_png
from .raster import draw
from .style import DEFAULT, Style

SIDE = 800
_LEAST_THUMBNAIL_ZOOM = {"cell": 3, "block": 1}


def preview(maze: Maze, solution: Solution | None, format: str, style: Style = DEFAULT) -> bytes:
    """A PNG of at most 800 pixels a side, whatever the format.

    The maze shrinks to fit while it stays legible. After that only its top-left corner is shown, or
    the middle of a polar maze, whose corner is empty.
    """
    full, layout = plan(maze, format, style), Layout(maze.grid)
    if full.on_backdrop:
        photo = draw(maze, solution, replace(full, scale=1)).pixels
        step = ceil(max(photo.shape) / SIDE)
        return picture_png(Picture(photo[::step, ::step], None))
    least = legible_scale(layout)
    scale = min(full.scale, max(full.scale * (SIDE - 1) // max(full.size), least))
    # An SVG looks like a PNG, except that it never shows a backdrop.
    if format == "svg":
        maze, format, scale = replace(maze, backdrop=None), "png", max(scale, least)
    whole = plan(maze, format, replace(full.style, scale=scale))
    size, window, cut = _crop(layout, whole.size, whole.zoom, SIDE)
    small = replace(whole, size=size, origin=whole.origin - cut)
    return picture_png(_plain(maze, solution, small) if small.plain else draw(maze, solution, small, window))


def thumbnail(maze: Maze, solution: Solution | None = None, style: Style = DEFAULT, side: int = 160) -> bytes:
    """A PNG of at most `side` pixels each way, cropped like a preview if the maze is too large to show."""
    layout = Layout(maze.grid, aspect=1)
    margin = 0.5 * (maze.unit == "cell")
    zoom = max(side / (max(layout.extent) + 2 * margin), _LEAST_THUMBNAIL_ZOOM[maze.unit])
    width, height = (max(round((length + 2 * margin) * zoom), 1) for length in layout.extent)
    size, window, cut = _crop(layout, (width, height), zoom, side)
    drawing = MazeDrawing(maze, style, least_line=0.8 / zoom, aspect=1, window=window)
    origin = margin * zoom - cut
    shapes = drawing.shapes(route_of(maze, solution), for_pixels=maze.unit == "block")
    return picture_png(
        paint((shape.placed(zoom, origin, origin) for shape in shapes), size, drawing.paper, 7)
    )


def _crop(
    layout: Layout, size: tuple[int, int], zoom: float, side: int
) -> tuple[tuple[int, int], Window, int]:
    """The cropped size, the cells that it may show, and how many pixels go from its left and top."""
    width, height = (min(length, side) for length in size)
    across, down = (int(side / zoom / pitch) + 3 for pitch in layout.tiling.pitch)
    if layout.is_curved:
        first_floor = size[0] - round((layout.extent[0] - layout.tiling.extent[0]) * zoom)
        cut = max(first_floor - side, 0) // 2
        return (width, height), (down, layout.grid.columns), cut
    return (width, height), (down, across), 0


def _plain(maze: Maze, solution: Solution | None, small: Plan) -> Picture:
    blocks = maze.to_blocks().view(np.uint8)
    blocks.ravel()[maze.block_route(route_of(maze, solution))] = 2
    columns, rows = (np.arange(length) // small.scale for length in small.size)
    return Picture(blocks[rows][:, columns], np.array([rgb(colour) for colour in small.colours], np.uint8))
