"""What an export will be: its style with the defaults filled in, and its measures in pixels."""

from dataclasses import dataclass, replace
from math import ceil

import numpy as np

from ..arrays import Array
from ..errors import MazeError, choose
from ..model.maze import Maze
from ..model.solution import Solution
from .colours import VIVID_ROUTE
from .layout import Layout
from .style import MAX_THICKNESS, Style, visible_route

MAX_PIXELS = 120_000_000

_IS_RASTER = {"bmp": True, "png": True, "svg": False}
_BMP_WALL, _BMP_ROUTE = "#b0b0f0", "#000000"


@dataclass(frozen=True)
class Plan:
    """Lengths are in pixels."""

    style: Style
    """With nothing left as None."""
    scale: int
    colours: tuple[str, str, str]
    """Of the floor, the walls and the route."""
    plain: bool
    """The picture is `to_blocks()` and the route, with nothing added."""
    on_backdrop: bool
    has_doorways: bool
    zoom: int
    """The length of one unit of the layout."""
    origin: float
    """Where the layout's (0, 0) falls, both across and down."""
    size: tuple[int, int]


def route_of(maze: Maze, solution: Solution | None) -> Array:
    """The nodes of the solution's route, provided that it is this maze's."""
    if solution is None:
        return np.empty(0, np.int32)
    if not solution.solves(maze):
        raise MazeError("The solution belongs to another maze.")
    return solution.nodes


def plan(maze: Maze, format: str, style: Style) -> Plan:
    """Settle every choice for one export, without drawing it."""
    backdrop = maze.backdrop if choose(_IS_RASTER, format, "picture format") else None
    is_lattice = maze.grid.is_square_lattice or maze.unit == "block"
    is_tubes = style.draws_tubes(maze)
    thickness = style.wall_share()
    if maze.unit == "block":
        thickness = MAX_THICKNESS
    elif format == "bmp" and style.look == "thin" and not is_tubes:
        thickness = style.thickness or (MAX_THICKNESS if is_lattice else 0.25)
    is_bare = not (backdrop or is_tubes or style.wash or style.is_round(maze))
    plain = format == "bmp" and is_lattice and thickness == MAX_THICKNESS and is_bare

    theme = style.colours()
    floor, wall, route = theme.floor, theme.wall, theme.route
    if format == "bmp" and style.theme == "classic":
        wall = style.wall or _BMP_WALL
        route = style.route or visible_route(_BMP_ROUTE, wall, floor)

    if backdrop:
        scale, route = style.scale or 1, style.route or VIVID_ROUTE
        zoom, origin, size = scale, 0.0, (scale * backdrop.pixels.shape[1], scale * backdrop.pixels.shape[0])
    elif plain:
        scale = style.scale or 1
        zoom, origin = scale * blocks_per_unit(maze), scale * (maze.unit == "cell") / 2
        size = (maze.width * zoom + int(2 * origin), maze.height * zoom + int(2 * origin))
    else:
        layout = Layout(maze.grid)
        scale = style.scale or _default_scale(maze, layout)
        zoom = scale * blocks_per_unit(maze)
        wall_pixels = max(ceil(thickness * layout.breadth * zoom - 0.5), 1) * (maze.unit == "cell")
        margin = zoom * (maze.unit == "cell")
        width, height = (ceil(side * zoom) + wall_pixels + 2 * margin for side in layout.extent)
        origin, size = margin + (wall_pixels // 2 if is_tubes else wall_pixels / 2), (width, height)
    filled = replace(style, scale=scale, thickness=thickness, wall=wall, floor=floor, route=route)
    return Plan(
        filled, scale, (floor, wall, route), plain, bool(backdrop), format != "bmp", zoom, origin, size
    )


def raster_plan(maze: Maze, format: str, style: Style) -> Plan:
    """The plan, provided that its pixels are within the limit."""
    result = plan(maze, format, style)
    width, height = result.size
    if width * height > MAX_PIXELS:
        raise MazeError(
            f"At scale {result.scale} the picture would be {width:,}×{height:,} pixels, and the limit is "
            f"{MAX_PIXELS:,} in all. Choose a smaller scale, or SVG."
        )
    return result


def blocks_per_unit(maze: Maze) -> int:
    return 1 if maze.unit == "block" else 2


def legible_scale(layout: Layout) -> int:
    """The least scale at which thin walls and a route are easy on the eye."""
    return 4 if layout.is_upright and layout.grid.is_flat else 6


def _default_scale(maze: Maze, layout: Layout) -> int:
    """About 1,400 pixels a side; more to stay legible, up to 4,000; and then only what a passage needs."""
    blocks = max(layout.extent) * blocks_per_unit(maze)
    # In steps of four, the default wall is a whole number of pixels.
    roomy = min(24, int(1400 / blocks) // 4 * 4)
    least = 1 if layout.is_upright and maze.grid.crossings is None else 2
    return max(roomy, min(legible_scale(layout), int(4000 / blocks)), least)
