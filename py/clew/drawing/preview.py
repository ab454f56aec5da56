"""A small picture of how an export will look."""

from dataclasses import replace

import numpy as np

from ..model.maze import Maze
from ..model.solution import Solution
from .plan import Plan, legible_scale, plan
from .png import picture_png
from .raster import Picture, draw, enlarged
from .style import DEFAULT, Style, rgb

SIDE = 800


def preview(maze: Maze, solution: Solution | None, format: str, style: Style = DEFAULT) -> bytes:
    """A PNG of at most 800 pixels a side, whatever the format.

    The maze shrinks to fit while it stays legible. After that only its top-left corner is shown, or
    the middle of a polar maze, whose corner is empty.
    """
    full = plan(maze, format, style)
    fitting = full.scale * (SIDE - 1) // max(full.size)
    least = 1 if full.on_backdrop else legible_scale(maze)
    scale = min(full.scale, max(fitting, least))
    # An SVG looks like a PNG, except that it never shows a backdrop.
    if format == "svg":
        maze, format, scale = replace(maze, backdrop=None), "png", max(scale, least)
    small = _cropped(maze, plan(maze, format, replace(full.style, scale=scale)))
    return picture_png(_plain(maze, solution, small) if small.plain else draw(maze, solution, small))


def _cropped(maze: Maze, whole: Plan) -> Plan:
    width, height = (min(side, SIDE) for side in whole.size)
    across, down = (int(SIDE / whole.zoom / pitch) + 2 for pitch in maze.grid.pitch)
    if maze.shape != "polar":
        return replace(whole, size=(width, height), window=(down, across))
    origin = whole.origin - (whole.size[0] - width) // 2
    return replace(whole, size=(width, height), window=(down, maze.grid.columns), origin=origin)


def _plain(maze: Maze, solution: Solution | None, small: Plan) -> Picture:
    blocks = maze.to_blocks().view(np.uint8)
    if solution is not None:
        blocks.ravel()[maze.block_route(solution.nodes)] = 2
    palette = np.array([rgb(colour) for colour in (small.floor, small.wall, small.route)], np.uint8)
    return Picture(enlarged(blocks[:SIDE], small.scale, small), palette)
