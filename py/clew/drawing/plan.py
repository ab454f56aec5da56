"""What an export will be: its style with the defaults filled in, and its measures in pixels."""

from dataclasses import dataclass
from math import ceil

import numpy as np

from ..errors import MazeError, choose
from ..grids import SquareGrid
from ..model.maze import Maze
from .style import Style, rgb

MAX_PIXELS = 120_000_000

_INK = ("#1f2430", "#ffffff", "#e69f00")
_COLOURS = {"bmp": ("#b0b0f0", "#ffffff", "#000000"), "png": _INK, "svg": _INK}
"""Each format's wall, floor and route."""
_VIVID_ROUTE = "#e6004c"
"""For a photograph, and for walls or a floor in the usual route's colour."""


@dataclass(frozen=True)
class Plan:
    """Lengths are in pixels."""

    scale: int
    thickness: float
    wall: str
    floor: str
    route: str
    plain: bool
    """The picture is `to_blocks()` and the route, with nothing added."""
    on_backdrop: bool
    has_openings: bool
    zoom: int
    """The length of one unit of the grid's layout."""
    origin: float
    """Where the drawing's (0, 0) falls, both across and down."""
    size: tuple[int, int]
    window: tuple[int, int]
    """How many of the grid's rows and columns to draw, counted from its first."""
    wall_width: float
    route_width: float
    mark_radius: float

    @property
    def style(self) -> Style:
        return Style(self.scale, self.thickness, self.wall, self.floor, self.route)


def plan(maze: Maze, format: str, style: Style) -> Plan:
    """Settle every choice for one export, without drawing it."""
    wall, floor, route = choose(_COLOURS, format, "picture format")
    square = isinstance(maze.grid, SquareGrid)
    raster = format != "svg"
    on_backdrop = raster and maze.backdrop is not None
    if maze.unit == "block":
        thickness = 0.5
    else:
        thickness = style.thickness or (0.125 if format != "bmp" else 0.5 if square else 0.25)
    plain = format == "bmp" and square and thickness == 0.5 and not on_backdrop
    scale = style.scale or (1 if plain or on_backdrop else _default_scale(maze))
    wall, floor = style.wall or wall, style.floor or floor
    is_hidden = any(max(abs(np.subtract(rgb(route), rgb(colour)))) < 64 for colour in (wall, floor))
    route = style.route or (_VIVID_ROUTE if on_backdrop or is_hidden else route)

    zoom = scale * blocks_per_unit(maze)
    # The other shapes' doors are narrower than their cells, so all their lines are finer.
    breadth = zoom if square else 0.8 * zoom
    wall_width = 0 if maze.unit == "block" else thickness * breadth
    wall_pixels = ceil(wall_width - 0.5) or int(maze.unit == "cell")
    if raster:
        wall_width = wall_pixels if square else max(wall_width, 1)
    room = breadth - wall_width
    if on_backdrop:
        room = max(room, 12, zoom * max(maze.grid.extent) / 60)
    route_width, mark_radius = 0.38 * room, 0.33 * room
    if raster:
        # In a passage of a few pixels, a mark takes all that it can without spilling out.
        mark_radius = max(mark_radius, min(room / 2, 1.4))
        # A square route has sharp edges if it leaves whole pixels on either side.
        route_width = max(route_width, 1) if not square else room - 2 * int((room - route_width + 0.9) / 2)

    margin = 0 if plain or maze.unit == "block" else zoom
    width, height = (ceil(side * zoom) + wall_pixels + 2 * margin for side in maze.grid.extent)
    return Plan(
        scale=scale,
        thickness=thickness,
        wall=wall,
        floor=floor,
        route=route,
        plain=plain,
        on_backdrop=on_backdrop,
        has_openings=format != "bmp",
        zoom=zoom,
        origin=margin + wall_pixels / 2,
        size=(width, height),
        window=(maze.grid.rows, maze.grid.columns),
        wall_width=wall_width,
        route_width=route_width,
        mark_radius=mark_radius,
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


def legible_scale(maze: Maze) -> int:
    """The least scale at which thin walls and a route are easy on the eye."""
    return 4 if isinstance(maze.grid, SquareGrid) else 6


def _default_scale(maze: Maze) -> int:
    """About 1,400 pixels a side; more to stay legible, up to 4,000; and then only what a passage needs."""
    blocks = max(maze.grid.extent) * blocks_per_unit(maze)
    # In steps of four, the default wall is a whole number of pixels.
    roomy = min(24, int(1400 / blocks) // 4 * 4)
    least = 1 if isinstance(maze.grid, SquareGrid) else 2
    return max(roomy, min(legible_scale(maze), int(4000 / blocks)), least)
