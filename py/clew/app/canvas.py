"""What the page's canvas paints a maze from. web/view/parts.js describes the same shapes."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from ..arrays import Array
from ..declared import from_text, to_text
from ..drawing.atlas import atlas
from ..drawing.colours import TERRAIN_SHARES, THEMES, mark_colours, terrain_levels
from ..drawing.grounds import Grounds, wash_levels
from ..drawing.layout import Layout
from ..drawing.maze_drawing import MazeDrawing
from ..drawing.segments import for_canvas
from ..drawing.shapes import Shape, Stroke, vectors
from ..drawing.signs import STAIR_SIGNS
from ..drawing.style import DEFAULT, Style
from ..drawing.templates import templates
from ..drawing.tubes import TUNNEL_SHADE, Tubes, tube_ways
from ..grids import Grid
from ..grids.derived import LayeredGrid
from ..model.maze import Maze
from . import session

NEAR_CELLS = 2600
MAX_ROUNDED_NODES = 60_000
"""Rounded walls come as finished shapes, and not as templates, so a larger maze's are left sharp."""
STAGE_ASPECT = 1.1
"""Floors are arranged for a stage between a phone's and a desktop's."""
_NARROW = 3
"""With so few columns, a side that leads off the edge can have the offset of one that does not."""

_last_asked = [DEFAULT]
"""A new scene is dressed in the style last asked for, which usually saves the page from asking again."""


def canvas_parts(maze: Maze) -> dict[str, Any]:
    drawing = MazeDrawing(maze, _last_asked[0], aspect=STAGE_ASPECT)
    return {
        "grid": _grid(drawing.layout),
        "exits": maze.exits,
        "inside": maze.inside,
        "terrain": None if maze.costs is None else terrain_levels(maze.costs, maze.inside),
        "walls": _walls(drawing),
        "crossings": maze.grid.crossings,
        "look": _look(drawing),
    }


def dress_in(view: dict[str, str]) -> None:
    """Give the scenes that follow the style of this view."""
    _last_asked[0] = Style(**from_text(Style, view))


def look(link: str, style: dict[str, str]) -> dict[str, Any]:
    dress_in(style)
    drawing = MazeDrawing(session.work_at(link).maze, _last_asked[0], aspect=STAGE_ASPECT)
    return {**_look(drawing), "settings": style}


@lru_cache(maxsize=1)
def _tables(flat: Grid, is_seen_from_afar: bool) -> dict[str, Any]:
    return {"templates": templates(Layout(flat)), "atlas": atlas(flat, is_seen_from_afar)}


def _grid(layout: Layout) -> dict[str, Any]:
    grid = plane = layout.grid
    while isinstance(plane, LayeredGrid):
        plane = plane.base
    return {
        **{name: getattr(grid, name) for name in ("name", "unit", "label", "size", "floors", "wrap")},
        **{name: getattr(grid, name) for name in ("width", "height", "rows", "columns")},
        "extent": layout.extent,
        "floorExtent": layout.tiling.extent,
        "shifts": layout.shifts.tolist(),
        "middle": layout.middle,
        "room": layout.room,
        "isUpright": layout.is_upright,
        "offsets": plane.offsets.tolist(),
        "kinds": plane.kinds if len(plane.offsets) > 1 else None,
        "sides": plane.sides if plane.columns <= _NARROW else None,
        "nearCells": NEAR_CELLS,
        **_tables(grid.flat, layout.extent[0] * layout.extent[1] > NEAR_CELLS),
    }


def _walls(drawing: MazeDrawing) -> Array | None:
    """[node] -> its closed sides and missing stairs. A cut-out cell has the walls that face the maze."""
    maze, grid = drawing.maze, drawing.maze.grid
    if maze.unit == "block":
        return None
    walls = drawing.closed_sides(maze.exits)
    if grid.floors > 1:
        walls |= ~maze.exits & 0b11 << drawing.layout.middle
    if drawing.is_cut_out:
        outside = grid.cells & ~maze.inside
        walls[outside] = (grid.sides & np.tile(grid.flat.sides, grid.layers) & ~grid.links(outside))[outside]
        for node, side, *_, is_clear in drawing.doorways:
            if not is_clear:
                walls[grid.neighbours(node, side)] &= 0xFF ^ 1 << grid.backs[grid.kinds[node], side]
    return walls


def _look(drawing: MazeDrawing) -> dict[str, Any]:
    maze, style, theme = drawing.maze, drawing.style, drawing.theme
    ways = tube_ways(drawing.layout.middle, drawing.is_round)[: 1 << maze.grid.degree]
    rounded, porches = None, []
    if drawing.is_tubes:
        tubes = Tubes(drawing, maze.exits, Grounds(maze.inside.view(np.uint8), [theme.floor]))
        porches = _plain([tubes.porch_walls(), *tubes.porch_floors()])
    elif drawing.is_round and maze.grid.size <= MAX_ROUNDED_NODES:
        is_blocks = maze.unit == "block"
        rounded = _plain(
            drawing.block_walls(~maze.inside, False)
            if is_blocks
            else drawing.cell_walls(maze.exits, False, None)
        )
    return {
        "settings": to_text(style),
        "colours": _colours(style),
        "washColours": theme.wash,
        "darkWashColours": THEMES["night"].wash if style.theme == "classic" else theme.wash,
        "terrainShares": TERRAIN_SHARES,
        "wash": wash_levels(maze, 255) if style.wash else None,
        "showsOutside": drawing.is_cut_out or (drawing.is_tubes and not theme.between_tubes),
        "fillsRoute": style.fills_route(maze),
        "isRound": drawing.is_round,
        "cap": drawing.cap,
        "wallWidth": drawing.wall_width if style.thickness or style.look == "blocks" else None,
        "tubes": {
            "width": drawing.tube_width,
            "corridor": drawing.corridor,
            "ways": ways,
            "shade": TUNNEL_SHADE,
        }
        if drawing.is_tubes
        else None,
        "stairs": [for_canvas(sign * drawing.stair_radius) for sign in STAIR_SIGNS.values()],
        "roundedWalls": rounded,
        "porches": porches,
        "labels": _plain(drawing.labels(maze.exits)),
    }


def _colours(style: Style) -> dict[str, str]:
    """Those that replace the page's own, which follow its light or dark scheme."""
    theme = style.colours()
    if style.theme == "classic" and not (style.wall or style.floor):
        return {"route": style.route} if style.route else {}
    names = ("floor", "wall", "route", "start", "goal", "terrain", "outside")
    between = theme.between_tubes or theme.outside
    return {**{name: getattr(theme, name) for name in names}, "between": between, **mark_colours(theme)}


def _plain(shapes: Iterable[Shape]) -> list[dict[str, Any]]:
    return [
        {
            "role": shape.role,
            "segments": for_canvas(shape.segments),
            **({"width": shape.width, "cap": shape.cap} if isinstance(shape, Stroke) else {}),
        }
        for shape in vectors(shapes)
    ]
