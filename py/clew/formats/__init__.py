"""Bytes to mazes and back. A file's format is told by its content, since extensions mislead."""

import os
from collections.abc import Iterable
from pathlib import Path

from ..drawing.style import Style
from ..errors import MazeError, choose
from ..model.maze import Maze
from ..model.solution import Solution
from ..places import Place
from .readers import MAX_FILE_BYTES, READERS, check_size, is_picture, read
from .reading import Hints, Reading, Unclear
from .routes import route_text
from .rows import matrix_text
from .writers import WRITERS, Writer, format_for

__all__ = [
    "MAX_FILE_BYTES",
    "READERS",
    "WRITERS",
    "Hints",
    "Reading",
    "Unclear",
    "Writer",
    "format_for",
    "is_picture",
    "load",
    "matrix_text",
    "read",
    "read_bytes",
    "read_file",
    "route_text",
    "save",
    "write",
]

FilePath = str | os.PathLike[str]
_NO_HINTS, _PLAIN = Hints(), Style()


def read_bytes(path: FilePath) -> bytes:
    """The content of a file that is within the size limit."""
    try:
        with Path(path).open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            check_size(size)
            # A pipe has no size until it is read.
            return file.read(size or MAX_FILE_BYTES + 1)
    except OSError as error:
        raise MazeError(f"Cannot read {os.fspath(path)}: {error.strerror}.") from None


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
) -> Maze:
    """The maze in a file. Each option that is given overrides what the reader would work out."""
    return read_file(path, Hints(format, wall, start, None if goals is None else tuple(goals))).maze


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
    data = write(maze, format or format_for(path), solution, style)
    try:
        Path(path).write_bytes(data)
    except OSError as error:
        raise MazeError(f"Cannot write {os.fspath(path)}: {error.strerror}.") from None
