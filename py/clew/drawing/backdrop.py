"""The answer, drawn on the picture that a maze was read from."""

import numpy as np

from ..arrays import Array
from ..model.backdrop import Backdrop
from ..model.maze import Maze

ROUTE_COLOUR = "#e6004c"
"""Stands out on paper of any usual colour."""
_START, _GOAL, _HALO = (0, 158, 115), (213, 94, 0), (255, 255, 255)
_PENS_ACROSS = 400
"""The route's half-width is at least this small a part of the picture."""


def answered(maze: Maze, route: Array | None, colour: str = ROUTE_COLOUR) -> Array:
    """The maze's backdrop with its ends, and a route through these nodes, as [row, column, RGB] bytes."""
    assert maze.backdrop
    picture, placement = maze.backdrop.pixels.copy(), maze.backdrop.placement
    radius = _pen_radius(maze.backdrop, maze)
    if route is not None and len(route):
        line = placement.middles(route, maze.width)
        _stamp(picture, _filled_in(line, radius / 3), radius, tuple(bytes.fromhex(colour[1:])))
    for nodes, paint in ((maze.goal_nodes, _GOAL), ((maze.start_node,), _START)):
        ends = placement.middles(np.array(nodes), maze.width)
        _stamp(picture, ends, 2.4 * radius + 1, _HALO)
        _stamp(picture, ends, 2.4 * radius, paint)
    return picture


def _pen_radius(backdrop: Backdrop, maze: Maze) -> float:
    """A pen that is easy to see, and yet fits between the walls of a cell."""
    radius = max(1.0, max(backdrop.pixels.shape) / _PENS_ACROSS)
    if maze.unit == "cell":
        corners = backdrop.placement.on_picture(np.arange(2.0), np.arange(2.0))
        radius = max(0.7, float(np.hypot(*np.diff(corners))[0]) / 14)
    return radius


def _filled_in(line: Array, step: float) -> Array:
    """Points along a line of straight pieces, `step` apart."""
    travelled = np.append(0, np.hypot(*np.diff(line, axis=0).T).cumsum())
    stops = np.append(np.arange(0, travelled[-1], step), travelled[-1])
    return np.stack([np.interp(stops, travelled, axis) for axis in line.T], axis=1)


def _stamp(picture: Array, centres: Array, radius: float, colour: tuple[int, ...]) -> None:
    """Paint a disc with a soft edge round each centre."""
    height, width = picture.shape[:2]
    cover = np.zeros(height * width, np.float32)
    across = np.arange(-int(radius) - 1, int(radius) + 2)
    columns = (centres[:, 1:].astype(np.intp) + across).clip(0, width - 1)
    for down in across:
        rows = (centres[:, :1].astype(np.intp) + down).clip(0, height - 1)
        distances = np.hypot(rows + 0.5 - centres[:, :1], columns + 0.5 - centres[:, 1:])
        shares = (radius + 0.5 - distances).clip(0, 1).astype(np.float32)
        np.maximum.at(cover, (rows * width + columns).ravel(), shares.ravel())
    inked = np.flatnonzero(cover)
    pixels, share = picture.reshape(-1, 3), cover[inked, None]
    pixels[inked] = (pixels[inked] * (1 - share) + share * np.array(colour, np.float32)).round()
