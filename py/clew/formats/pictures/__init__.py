"""Read mazes from pictures."""

import numpy as np

from ...arrays import Array
from ...errors import MazeError
from ...model.maze import Maze
from ...progress import report
from ..ends import CHOSEN, GAP, finish, in_words
from ..readers import BLOCKS, LATTICE, PIXELS
from ..reading import Hints, Reading
from .colours import Picture, to_hex
from .decoding import MAX_PIXELS, check_size, decode, unpack
from .freehand import read_freehand
from .lattice import Layout
from .layouts import interpret
from .marks import Marks, find_marks
from .masks import rim
from .outline import doors_despite_a_cut, without_outside

__all__ = ["MAX_PIXELS", "check_size", "decode", "read_picture", "read_pixels"]

_NO_HINTS = Hints()


def read_picture(data: bytes, hints: Hints = _NO_HINTS) -> Reading:
    """The maze in a BMP, PNG, GIF, JPEG or WebP file."""
    pixels, palette = unpack(data)
    return _read(Picture(pixels) if palette is None else Picture(pixels, palette), hints)


def read_pixels(pixels: Array, hints: Hints = _NO_HINTS) -> Reading:
    """The maze in an array of bytes: [row, column] of greys, or [row, column, RGB or RGBA]."""
    if pixels.dtype != np.uint8 or pixels.ndim < 2 or pixels.shape[2:] not in ((), (3,), (4,)):
        raise MazeError(
            f"Pixels must be grey, RGB or RGBA bytes, not {pixels.dtype} of shape {pixels.shape}."
        )
    check_size(pixels.shape[1], pixels.shape[0])
    return _read(Picture(pixels), hints)


def _read(picture: Picture, hints: Hints) -> Reading:
    report("Reading the picture", 0.2)
    picture, scheme, layout, page = interpret(picture, hints)
    report("Reading the picture", 0.7)
    if layout is None:
        maze, rule = read_freehand(picture, scheme, page, hints)
        formats = [PIXELS, BLOCKS]
    else:
        maze, rule = _with_ends(layout, find_marks(picture, scheme, layout), hints)
        formats = (
            [LATTICE, BLOCKS]
            if layout.cells
            else [BLOCKS, LATTICE]
            if _holds_cells(layout.floor)
            else [BLOCKS]
        )
        formats.append(PIXELS)
    return Reading(
        maze,
        formats[0],
        rule or "not marked, so pick the start and the goal",
        wall=to_hex(scheme.wall),
        other_walls=tuple(map(to_hex, scheme.others)),
        other_formats=tuple(formats[1:]),
        needs_ends=rule is None,
    )


def _holds_cells(floor: Array) -> bool:
    """Whether blocks are those of a cell maze, to judge by their size and their top left."""
    corner = floor[:99, :99]
    return bool(
        floor.size % 2 and min(floor.shape) > 3 and corner[1::2, 1::2].all() and not corner[::2, ::2].any()
    )


def _with_ends(layout: Layout, marks: Marks, hints: Hints) -> tuple[Maze, str | None]:
    is_unmarked = not (marks.start or marks.goals) and marks.route is None
    if len(layout.signs) == 2 and is_unmarked and not rim(layout.floor).any():
        marks = Marks(layout.signs[0], [layout.signs[1]])
    ends = [marks.start, *marks.goals] if marks.start else marks.goals
    if layout.cells:
        floor, doors = without_outside(layout.floor, ends)
    else:
        floor, doors = layout.floor, doors_despite_a_cut(layout.floor)
    if by_doors := len(doors) == 2 and not ends:
        marks = Marks(doors[0], doors[1:])
    maze, rule = finish(
        floor, hints, cells=layout.cells, start=marks.start, goals=marks.goals, route=marks.route
    )
    if by_doors:
        rule = in_words(CHOSEN if hints.start else GAP, CHOSEN if hints.goals else GAP)
    return maze, rule
