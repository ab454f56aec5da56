"""The formats that Clew writes, and which mazes each can hold."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..drawing.style import Style
from ..errors import MazeError
from ..grids import SquareGrid
from ..model.maze import Maze
from ..model.solution import Solution
from .readers import module

Need = Callable[[Maze], str | None]
"""Says what a format holds, if this maze is not among that."""


def _square(maze: Maze) -> str | None:
    return None if isinstance(maze.grid, SquareGrid) else f"square mazes, and this one is {maze.shape}"


def _cells(maze: Maze) -> str | None:
    if maze.unit == "cell":
        return None
    walls = maze.to_blocks()
    if maze.width % 2 and maze.height % 2 and min(walls.shape) > 1 and walls[::2, ::2].all():
        outside = walls[1::2, 1::2]
        beside = walls[:-1:2, 1::2] & walls[2::2, 1::2] & walls[1::2, :-1:2] & walls[1::2, 2::2]
        if beside[outside].all():
            return None
    return "mazes with thin walls between cells, and these blocks do not form such a lattice"


def _equal_sides(maze: Maze) -> str | None:
    return None if maze.width == maze.height else f"mazes as wide as they are high, not {maze.grid.label}"


def _listable(maze: Maze) -> str | None:
    """A line for each place soon makes a file too large to open again."""
    side = 2048 if maze.unit == "cell" else 4097
    fits = maze.grid.size <= side * side
    return None if fits else f"mazes of up to {side}×{side} {maze.unit}s, not {maze.grid.label}"


class Writer(NamedTuple):
    title: str
    extensions: tuple[str, ...]
    """Lower case, with the dot."""
    encoder: str
    """The function that does the work, as module:name."""
    needs: tuple[Need, ...] = ()
    media_type: str = "text/plain"
    route_only: bool = False
    """The file holds a route and no maze."""

    @property
    def picture(self) -> bool:
        return self.media_type.startswith("image/")

    def objection(self, maze: Maze) -> str | None:
        """Why the format cannot hold this maze, if it cannot."""
        reason = next(filter(None, (need(maze) for need in self.needs)), None)
        return reason and f"The format “{self.title}” holds only {reason}. JSON holds any maze."

    def suits(self, maze: Maze) -> bool:
        return self.objection(maze) is None

    def encode(self, maze: Maze, solution: Solution | None, style: Style) -> bytes:
        if objection := self.objection(maze):
            raise MazeError(objection)
        if solution is not None and repr(solution.maze.grid) != repr(maze.grid):
            raise MazeError("The solution belongs to another maze.")
        home, name = self.encoder.split(":")
        encoder = getattr(module(home), name)
        return encoder(maze, solution, style) if self.picture else encoder(maze, solution)


WRITERS = {
    "bmp": Writer("BMP picture", (".bmp",), ".drawing.bmp:encode_bmp", media_type="image/bmp"),
    "png": Writer("PNG picture", (".png",), ".drawing.png:encode_png", media_type="image/png"),
    "svg": Writer("SVG drawing", (".svg",), ".drawing.svg:encode_svg", media_type="image/svg+xml"),
    "json": Writer("Clew JSON", (".json",), "json_file:write", media_type="application/json"),
    "matrix": Writer("Matrix file", (".txt",), "matrix:write", (_square,)),
    "csv": Writer("0/1 CSV", (".csv",), "grid:write_csv", (_square,), "text/csv"),
    "text": Writer("# text", (".text",), "grid:write_text", (_square,)),
    "drawing": Writer("Micromouse drawing", (".maze",), "line_drawing:write", (_square, _cells)),
    "maz": Writer(
        "Micromouse .maz",
        (".maz",),
        "micromouse:write_maz",
        (_square, _cells, _equal_sides),
        "application/octet-stream",
    ),
    "num": Writer("Micromouse .num", (".num",), "micromouse:write_num", (_square, _cells, _listable)),
    "map": Writer("Moving AI map", (".map",), "movingai:write", (_square,)),
    "coordinates": Writer(
        "Coordinate list", (".coords",), "coordinates:write", (_square, _equal_sides, _listable)
    ),
    "route": Writer("Route as coordinates", (".route",), "routes:write_places", route_only=True),
    "commands": Writer(
        "Route as commands", (".moves",), "routes:write_commands", (_square,), route_only=True
    ),
}


def format_for(path: str | os.PathLike[str]) -> str:
    """The name of the format that a file's extension stands for."""
    formats = {extension: name for name, writer in WRITERS.items() for extension in writer.extensions}
    if (extension := Path(path).suffix.lower()) not in formats:
        raise MazeError(f"Cannot tell a format from the name {Path(path).name!r}. Use {', '.join(formats)}.")
    return formats[extension]
