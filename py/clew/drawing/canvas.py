"""Painting lines and outlines into an array of bytes. Lines are [line, end, (x, y)] in pixels."""

from collections.abc import Callable
from math import ceil, sqrt

import numpy as np

from ..arrays import Array
from .geometry import spread

Nib = Callable[[Array, Array], Array]
"""The shape of a pen, as a measure of distance from its middle."""

_PIXELS_AT_ONCE = 1 << 16


def round_nib(x: Array, y: Array) -> Array:
    return np.sqrt(x * x + y * y)


def diamond_nib(x: Array, y: Array) -> Array:
    return (abs(x) + abs(y)) * sqrt(0.5)


def stroke(pixels: Array, lines: Array, radius: float, shades: range, nib: Nib = round_nib) -> None:
    """Draw short lines in `shades`, which run from faint to solid. A pixel keeps its highest value.

    Every line gets a box of pixels of the same size, so all the boxes are shaded in one go. A pixel
    is covered in proportion to how far its middle lies within the pen's reach of the line.
    """
    if not len(lines):
        return
    reach = (radius + 0.5) / float(nib(np.ones(1), np.zeros(1))[0])
    (x, y), (across, down) = lines[:, 0].T, (lines[:, 1] - lines[:, 0]).T
    lefts, box_width = _boxes(x, across, reach, pixels.shape[1])
    tops, box_height = _boxes(y, down, reach, pixels.shape[0])
    columns, rows = np.arange(box_width)[:, None], np.arange(box_height)[:, None, None]
    corners, offsets = tops * pixels.shape[1] + lefts, rows * pixels.shape[1] + columns
    measures = np.array([lefts + 0.5 - x, tops + 0.5 - y, across, down], np.float32)

    count = _PIXELS_AT_ONCE // offsets.size + 1
    for first in range(0, len(lines), count):
        x, y, across, down = measures[:, first : first + count]
        x, y = x + columns.astype(np.float32), y + rows.astype(np.float32)
        inverse = 1 / np.maximum(across * across + down * down, 1e-9)
        nearest = (x * (across * inverse) + y * (down * inverse)).clip(0, 1)
        distances = nib(x - nearest * across, y - nearest * down)
        levels = ((radius + 0.5) * len(shades) + 0.5 - distances * len(shades)).clip(0, len(shades))
        values = levels.astype(np.uint8).ravel()
        values += (values > 0) * np.uint8(shades.start - 1)
        np.maximum.at(pixels.ravel(), (corners[first : first + count] + offsets).ravel(), values)


def _boxes(starts: Array, steps: Array, reach: float, limit: int) -> tuple[Array, int]:
    """Along one axis: each box's first pixel, moved onto the canvas, and the size that suits them all."""
    size = min(ceil(abs(steps).max() + 2 * reach), limit)
    firsts = np.floor(starts + np.minimum(steps, 0) - reach + 0.5)
    return firsts.clip(0, limit - size).astype(np.intp), size


def add_crossings(changes: Array, lines: Array, values: Array) -> None:
    """Note where the sides of clockwise outlines cross each row of pixels, with each outline's value.

    The running sum along a row then gives the value of the outline that each pixel lies in.
    """
    height, width = changes.shape
    # Outlines that share a corner must agree on which side of a pixel's middle it falls.
    lines = (lines * 256).round() / 256
    (x, y), (across, down) = lines[:, 0].T, (lines[:, 1] - lines[:, 0]).T
    firsts, lasts = np.ceil(lines[..., 1].T - 0.5).clip(0, height).astype(np.intp)
    owners, numbers = spread(abs(lasts - firsts))
    rows = np.minimum(firsts, lasts)[owners] + numbers
    columns = np.ceil(x[owners] + (rows + 0.5 - y[owners]) * across[owners] / down[owners] - 0.5)
    signed = np.where(down < 0, values, -values)[owners]
    seen = columns < width
    np.add.at(changes.ravel(), (rows * width + columns.clip(0).astype(np.intp))[seen], signed[seen])
