"""Mazes as people type them."""

from ...errors import MazeError
from ..reading import Hints, Reading
from . import grid, line_drawing, matrix
from .source import Source


def read_text(text: str, hints: Hints) -> Reading:
    source = Source.of(text)
    if hints.format == "matrix" if hints.format else matrix.is_matrix(source):
        return matrix.read(source, hints)
    if hints.format == "drawing" if hints.format else not hints.wall and source.has_strokes:
        if reading := line_drawing.read(source, hints):
            return reading
        if hints.format:
            raise MazeError("The file is not a line drawing: it has no strokes at even distances.")
    return grid.read(source, hints)
