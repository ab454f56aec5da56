"""The user's own outlines, pictures and mazes as text, so that they travel like any other setting."""

import re
from functools import lru_cache
from math import ceil
from urllib.parse import quote, unquote

import numpy as np

from .. import link
from ..arrays import Array
from ..errors import MazeError
from ..model.maze import Maze
from ..model.packing import pack_bits, pack_bytes, unpack_bits, unpack_bytes
from ..work import Work

TEXT, OUTLINE, PICTURE = "text:", "outline:", "picture:"
"""How each begins."""
_OUTLINE_SIDE = 400
_PICTURE_SIDE = 300
"""A start or finish is at most an inch across."""
_BRIGHTNESS = np.array([0.299, 0.587, 0.114], np.float32)
"""Of red, green and blue."""


def maze_text(maze: Maze) -> str:
    return quote(link.encode(Work.from_maze(maze)), safe="")


@lru_cache(64)
def work_in(text: str) -> Work:
    """What a percent-encoded link opens."""
    return link.decode(unquote(text))[0]


def outline_text(stencil: Array) -> str:
    if stencil.ndim != 2 or not stencil.any():
        raise MazeError("An outline must be a 2-D array that is true for inside.")
    small = _shrunk(_cropped(stencil != 0, stencil != 0), _OUTLINE_SIDE, False) >= 0.5
    return f"{OUTLINE}{small.shape[1]}x{small.shape[0]}:{pack_bits(small.ravel())}"


@lru_cache(16)
def outline_in(text: str) -> Array:
    width, height, data = _parts(text, "outline")
    return unpack_bits(data, width * height, "outline's pixels").reshape(height, width)


def picture_text(rgba: Array) -> str:
    """From rows of RGBA bytes. The picture is put on white, cropped and made small."""
    if rgba.ndim != 3 or rgba.shape[2] != 4 or rgba.dtype != np.uint8:
        raise MazeError(f"A picture must be rows of RGBA bytes, not {rgba.dtype} with shape {rgba.shape}.")
    step = max(rgba.shape) // (4 * _PICTURE_SIDE) + 1
    rgba = rgba[::step, ::step]
    on_white = 255 - (255 - rgba[..., :3]) * (rgba[..., 3:] / np.float32(255))
    is_ink = on_white.min(axis=2) < 240
    if not is_ink.any():
        raise MazeError("The picture is blank, or all white.")
    # Sixteen levels of each colour are plenty at this size, and keep the link short.
    levels = np.rint(_shrunk(_cropped(on_white, is_ink), _PICTURE_SIDE, 255) / 17).astype(np.uint8)
    return f"{PICTURE}{levels.shape[1]}x{levels.shape[0]}:{pack_bytes(levels * np.uint8(17))}"


@lru_cache(4)
def picture_in(text: str) -> Array:
    """[row, column, RGB]"""
    width, height, data = _parts(text, "picture")
    return unpack_bytes(data, 3 * width * height, "picture's pixels").reshape(height, width, 3)


def in_grey(rgb: Array) -> Array:
    return np.rint(rgb @ _BRIGHTNESS).astype(np.uint8)


def _parts(text: str, what: str) -> tuple[int, int, str]:
    if not (found := re.fullmatch(r"\w+:([1-9]\d{0,2})x([1-9]\d{0,2}):([\w-]+)", text)):
        raise MazeError(f"The {what} is damaged or cut short.")
    return int(found[1]), int(found[2]), found[3]


def _cropped(pixels: Array, is_ink: Array) -> Array:
    rows, columns = np.flatnonzero(is_ink.any(axis=1)), np.flatnonzero(is_ink.any(axis=0))
    return pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def _shrunk(pixels: Array, side: int, blank: int) -> Array:
    """The means of squares of pixels, at most `side` of them each way."""
    step = ceil(max(pixels.shape[:2]) / side)
    padding = [(0, -length % step) for length in pixels.shape[:2]] + [(0, 0)] * (pixels.ndim - 2)
    padded = np.pad(pixels, padding, constant_values=blank)
    squares = padded.reshape(len(padded) // step, step, -1, step, *pixels.shape[2:])
    return squares.mean(axis=(1, 3), dtype=np.float32)
