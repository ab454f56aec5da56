"""What the page's canvas paints a maze from."""

from typing import Any

from ..arrays import Array
from ..drawing.doorways import find_doorways
from ..drawing.layout import Layout
from ..grids import Grid, PolarGrid
from ..model.maze import Maze


def canvas_parts(maze: Maze) -> dict[str, Any]:
    return {
        "grid": _geometry(maze.grid),
        "exits": maze.exits,
        "inside": maze.inside,
        "costs": maze.costs,
        "walls": _walls(maze),
    }


def _walls(maze: Maze) -> Array | None:
    """[node] -> the sides with a wall. A cell outside the mask has those that face the maze."""
    if maze.unit == "block":
        return None
    grid, walls = maze.grid, maze.exits ^ (1 << maze.grid.degree) - 1
    outside = grid.cells & ~maze.inside
    if outside.any():
        walls[outside] = (grid.sides & ~grid.links(outside))[outside]
    for node, direction, *_ in find_doorways(maze, Layout(grid)):
        walls[node] ^= 1 << direction
        if grid.sides[node] >> direction & 1:
            walls[grid.neighbours(node, direction)] ^= 1 << grid.backs[grid.kinds[node], direction]
    return walls


def _geometry(grid: Grid) -> dict[str, Any]:
    names = ("name", "unit", "label", "width", "height", "rows", "columns", "degree", "pitch", "extent")
    return {
        **{name: getattr(grid, name) for name in names},
        **{name: getattr(grid, name).tolist() for name in ("offsets", "outlines", "middles")},
        "kinds": grid.kinds if len(grid.offsets) > 1 else None,
        "spans": grid.spans.tolist() if isinstance(grid, PolarGrid) else None,
    }
