"""Bytes to mazes and back. A file's format is told by its content, since extensions mislead."""

from collections.abc import Iterable
from pathlib import Path

from ..drawing.style import Style
from ..errors import choose
from ..model.maze import Maze
from ..model.solution import Solution
from ..places import Place
from .files import MAX_FILE_BYTES, FilePath, check_writable, read_bytes, write_whole
from .legend import LegendLike, checked_legend
from .readers import is_picture, read
from .reading import READERS, Hints, Reading, Unclear
from .routes import route_text
from .spelling import matrix_text
from .writers import WRITERS, Writer, format_for

__all__ = [
    "MAX_FILE_BYTES",
    "READERS",
    "WRITERS",
    "Hints",
    "Reading",
    "Unclear",
    "Writer",
    "check_writable",
    "checked_legend",
    "format_for",
    "is_picture",
    "load",
    "matrix_text",
    "read",
    "read_bytes",
    "read_file",
    "route_text",
    "save",
    "save_companions",
    "write",
    "write_whole",
]

_NO_HINTS, _PLAIN = Hints(), Style()


def read_file(path: FilePath, hints: Hints = _NO_HINTS) -> Reading:
    """The maze in a file, and how it was understood."""
    return read(read_bytes(path), hints)


def load(
    path: FilePath,
    *,
    format: str | None = None,
    wall: str | None = None,
    start: Place | None = None,
    goals: Iterable[Place] | None = None,
    legend: LegendLike = (),
    maze: int | None = None,
    crop: tuple[int, int, int, int] | None = None,
) -> Maze:
    """The maze in a file. Each option that is given overrides what the reader would work out."""
    goals = None if goals is None else tuple(goals)
    reading = read_file(path, Hints(format, wall, start, goals, checked_legend(legend), maze, crop))
    if reading.needs_ends:
        raise Unclear("The ends cannot be told. Give them as `start` and `goals`.", {}, reading.legend)
    return reading.maze


def write(maze: Maze, format: str, solution: Solution | None = None, style: Style = _PLAIN) -> bytes:
    """A maze as a file in one of the `WRITERS`' formats, with its route if the format can show one."""
    return choose(WRITERS, format, "format").encode(maze, solution, style)


def save(
    maze: Maze,
    path: FilePath,
    solution: Solution | None = None,
    *,
    format: str | None = None,
    style: Style = _PLAIN,
) -> None:
    """Write a maze to a file, in the format that its extension names unless `format` is given."""
    writer = choose(WRITERS, format or format_for(path), "format")
    write_whole(path, writer.encode(maze, solution, style))
    save_companions(writer, path)


def save_companions(writer: Writer, path: FilePath) -> None:
    """Write the files that belong beside `path`. One that is there may have been repainted, and is kept."""
    for name, data in writer.companions().items():
        if Path(path).is_file() and not (beside := Path(path).resolve().with_name(name)).exists():
            write_whole(beside, data)
