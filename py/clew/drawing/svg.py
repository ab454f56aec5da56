"""SVG files, in plain attributes that every editor reads alike."""

from collections.abc import Iterable, Iterator

import numpy as np

from ..arrays import Array
from ..grids import Grid, SquareGrid
from ..model.maze import Maze
from ..model.solution import Solution
from . import terrain
from .geometry import openings, route_lines
from .paths import paths, units
from .plan import Plan, plan
from .style import DEFAULT, GOAL_COLOUR, START_COLOUR, Style
from .walls import node_bands, outlines, runs, table, wall_runs

_ROUNDED = 'stroke-linecap="round" stroke-linejoin="round"'
_BUTTED = 'shape-rendering="crispEdges"'
"""For strips that lie side by side, which would otherwise show seams."""


def encode_svg(maze: Maze, solution: Solution | None = None, style: Style = DEFAULT) -> bytes:
    """The maze as an SVG file."""
    layout = plan(maze, "svg", style)
    per_pixel = units(maze.grid) / layout.zoom
    corner, (width, height) = number(-layout.origin * per_pixel), layout.size
    across, down = number(width * per_pixel), number(height * per_pixel)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{corner} {corner} {across} {down}">\n'
        f'<rect x="{corner}" y="{corner}" width="{across}" height="{down}" fill="{layout.floor}"/>\n'
    )
    return "".join([head, *elements(maze, solution, layout), "</svg>\n"]).encode("ascii")


def elements(maze: Maze, solution: Solution | None, layout: Plan) -> Iterator[str]:
    """The terrain, route, marks and walls, measured in `units` from the drawing's top left."""
    grid = maze.grid
    if maze.costs is not None:
        yield from _terrain(maze, terrain.LEVELS[maze.costs] * maze.inside, layout)
    if solution is not None:
        yield from (
            route_path(grid, data, layout) for data in paths(grid, [route_lines(grid, solution.nodes)])
        )
    yield marks(maze, layout)
    yield from (wall_path(grid, data, layout) for data in paths(grid, wall_runs(maze, openings(maze))))


def route_path(grid: Grid, data: str, layout: Plan) -> str:
    return _stroked(data, layout.route, layout.route_width * units(grid) / layout.zoom, _ROUNDED)


def wall_path(grid: Grid, data: str, layout: Plan) -> str:
    if grid.unit == "block":
        return _stroked(data, layout.wall, units(grid), _BUTTED)
    ends = 'stroke-linecap="square"' if isinstance(grid, SquareGrid) else _ROUNDED
    return _stroked(data, layout.wall, layout.wall_width * units(grid) / layout.zoom, ends)


def marks(maze: Maze, layout: Plan) -> str:
    start, *goals = maze.grid.centres(np.array([maze.start_node, *maze.goal_nodes])) * units(maze.grid)
    radius = layout.mark_radius * units(maze.grid) / layout.zoom
    return diamonds(goals, radius) + dot(start, radius)


def number(value: float) -> str:
    """A short form that is exact enough for any coordinate."""
    return f"{round(float(value), 4) + 0:.12g}"


def dot(centre: Iterable[float], radius: float) -> str:
    """The start's mark."""
    x, y = map(number, centre)
    return f'<circle cx="{x}" cy="{y}" r="{number(radius)}" fill="{START_COLOUR}"/>\n'


def diamonds(centres: Iterable[Iterable[float]], radius: float) -> str:
    """The goals' marks, each just large enough to hold a circle of this radius."""
    tip = number(radius * 2**0.5)
    outline = f"m0 -{tip}l{tip} {tip} -{tip} {tip} -{tip} -{tip}z"
    data = "".join(f"M{number(x)} {number(y)}{outline}" for x, y in centres)
    return f'<path d="{data}" fill="{GOAL_COLOUR}"/>\n'


def _stroked(data: str, colour: str, width: float, extra: str) -> str:
    return f'<path fill="none" stroke="{colour}" stroke-width="{number(width)}" {extra} d="{data}"/>\n'


def _terrain(maze: Maze, levels: Array, layout: Plan) -> Iterator[str]:
    grid = maze.grid
    for level, colour in enumerate(terrain.tints(layout.floor)[1:], 1):
        if isinstance(grid, SquareGrid):
            strips = (
                lines + np.array([0, 0.5]) for lines in runs(table(maze, levels == level, layout.window))
            )
            yield from (_stroked(data, colour, units(grid), _BUTTED) for data in paths(grid, strips))
        else:
            cells = (outlines(grid, band[levels[band] == level]) for band in node_bands(maze, layout.window))
            yield from (f'<path fill="{colour}" d="{data}"/>\n' for data in paths(grid, cells))
