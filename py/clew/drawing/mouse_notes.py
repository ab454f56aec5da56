"""A robot mouse in an animation: the walls that it knows, its numbers, and which way it faces."""

from collections.abc import Iterator
from math import tau

import numpy as np

from ..model.mouse_log import HEADINGS, TEXT, WALLS, MouseLog
from .colours import mark_colours
from .layout import each_side
from .lettering import LINE_SHARE, written
from .maze_drawing import MazeDrawing
from .segments import polygons, together
from .shapes import Fill, Stroke

_ARROWHEAD = np.array([1, -0.7 + 0.75j, -0.25, -0.7 - 0.75j])
"""As complex numbers, pointing right."""
_LEAST_NUMBER_PIXELS = 6


def mouse_shapes(
    drawing: MazeDrawing, log: MouseLog, step: int, ink: str, zoom: int
) -> Iterator[Stroke | Fill]:
    """`ink` is the colour of what the mouse knows, and `zoom` the pixels to a cell."""
    layout, grid, logged = drawing.layout, drawing.maze.grid, log.as_arrays()
    changes = logged["changes"][logged["changes"][:, 0] <= step]
    notes = np.zeros((3, grid.size), np.int32)
    notes[changes[:, 1], changes[:, 2]] = changes[:, 3]
    row, column, heading = log.poses[min(step, len(log.poses) - 1)]
    here = int(row) * grid.columns + int(column)

    # Tubes have no walls to pick out, and with diagonals a direction is not a side.
    if log.grid.degree == grid.degree and not drawing.is_tubes:
        walled = np.flatnonzero(notes[WALLS])
        sides = layout.sides(*each_side(walled, notes[WALLS, walled], layout.middle))
        yield Stroke("wall", ink, sides.segments, drawing.wall_width if grid.unit == "cell" else 0.12)
    if (height := 0.42 * drawing.corridor) * zoom >= _LEAST_NUMBER_PIXELS:
        notes[TEXT, here] = 0
        # A tunnel's number would lie on its bridge's.
        notes[TEXT, grid.floors * grid.flat.size :] = 0
        nodes, numbers = np.flatnonzero(notes[TEXT]), []
        for word, centre in zip(notes[TEXT, nodes].tolist(), layout.centres(nodes), strict=True):
            number, width = written(logged["words"][word], height)
            numbers.append(number + (centre - (width / 2, height / 2)))
        yield Stroke("sign", ink, together(numbers), LINE_SHARE * height)
    corners = _ARROWHEAD * np.exp(1j * tau * (heading / HEADINGS - 0.25)) * 0.48 * drawing.corridor
    points = np.stack([corners.real, corners.imag], axis=1) + layout.centres(np.array([here]))
    yield Fill("sign", mark_colours(drawing.theme)["current"], polygons(points))
