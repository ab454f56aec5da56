"""Our own encoder of 24-bit, uncompressed BMP files."""

import struct
from collections.abc import Callable
from functools import lru_cache
from io import BytesIO

import numpy as np

from ..arrays import Array
from ..grids.square import DOWN, RIGHT
from ..model.maze import Maze
from ..model.solution import Solution
from .colours import rgb
from .plan import Plan, raster_plan, route_of
from .style import DEFAULT, Style

_HEADERS = struct.Struct("<2sI4xI" + "IiiHHIIii8x")
_INFO_HEADER_BYTES = 40
_PIXELS_PER_METRE = 3780
_BAND_BYTES = 1 << 17
"""Rows are coloured a band at a time, so that the only large allocation is the file itself."""


def encode_bmp(maze: Maze, solution: Solution | None = None, style: Style = DEFAULT) -> bytes:
    """The maze as a BMP file. By default a square maze is `to_blocks()`, at one pixel to a block."""
    plan = raster_plan(maze, "bmp", style)
    if plan.plain:
        return _file(plan, lambda rows: _write_blocks(rows, maze, route_of(maze, solution), plan))

    from .raster import draw

    picture = draw(maze, solution, plan)
    return _file(plan, lambda rows: _write_picture(rows, *picture))


def _file(plan: Plan, write: Callable[[Array], None]) -> bytes:
    """The file, once `write` has filled its rows of blue, green and red bytes, given from the top down."""
    width, height = plan.size
    stride = (3 * width + 3) // 4 * 4
    length = _HEADERS.size + stride * height
    file = BytesIO(bytes(length))
    file.write(
        _HEADERS.pack(
            *(b"BM", length, _HEADERS.size),
            *(_INFO_HEADER_BYTES, width, height, 1, 24, 0, stride * height),
            *(_PIXELS_PER_METRE, _PIXELS_PER_METRE),
        )
    )
    bottom_up = np.frombuffer(file.getbuffer(), np.uint8, offset=_HEADERS.size).reshape(height, stride)
    write(bottom_up[::-1, : 3 * width])
    # Once the view is gone, BytesIO hands over its buffer without a copy.
    del bottom_up
    return file.getvalue()


def _write_blocks(rows: Array, maze: Maze, nodes: Array, plan: Plan) -> None:
    """Pack eight blocks into a byte, look up all their pixels at once, then lay the route on top.

    Among cells, every other block of a row is known beforehand: a post, or a cell's floor. So a
    byte of the walls between them stands for sixteen blocks.
    """
    floor, wall, route = (bytes(rgb(colour)[::-1]) * plan.scale for colour in plan.colours)
    strips = rows.reshape(-1, plan.scale, rows.shape[1])
    blocks = strips.view(f"V{len(wall)}")
    if maze.unit == "cell" and maze.inside.all():
        exits = maze.exits.reshape(maze.height, maze.width)
        blocks[0] = blocks[:, :, 0] = wall
        inner = strips[1:, :, len(wall) :]
        _look_up(inner[::2], np.packbits(exits & 1 << RIGHT, axis=1), _table(floor + wall, floor + floor))
        _look_up(inner[1::2], np.packbits(exits & 1 << DOWN, axis=1), _table(wall + wall, floor + wall))
    else:
        _look_up(strips, np.packbits(maze.to_blocks(), axis=1), _table(floor, wall))
    if len(nodes):
        nodes = maze.block_route(nodes)
        route_rows = nodes // blocks.shape[2]
        blocks[route_rows, :, nodes - route_rows * blocks.shape[2]] = route


@lru_cache(maxsize=4)
def _table(zero: bytes, one: bytes) -> Array:
    """[byte] -> the pixels of its eight bits."""
    bits = np.unpackbits(np.arange(256, dtype=np.uint8))
    return np.frombuffer(zero + one, np.uint8).reshape(2, -1).take(bits, axis=0).reshape(256, -1)


def _write_picture(rows: Array, pixels: Array, palette: Array | None) -> None:
    if palette is None:
        rows.reshape(pixels.shape)[:] = pixels[..., ::-1]
    else:
        _look_up(rows[:, None], pixels, np.ascontiguousarray(palette[:, ::-1]))


def _look_up(rows: Array, codes: Array, table: Array) -> None:
    """Fill each `rows[r, copy]` with the bytes that `table` gives for `codes[r]`, cut to length."""
    length = rows.shape[2]
    band = _BAND_BYTES // length + 1
    for top in range(0, len(codes), band):
        colours = table.take(codes[top : top + band], axis=0)
        rows[top : top + band] = colours.reshape(len(colours), 1, -1)[..., :length]
