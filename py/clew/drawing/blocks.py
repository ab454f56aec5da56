"""The walls of a maze that is made of blocks."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array
from .segments import bands, polygons, together
from .walls import runs, slivers

_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
"""Clockwise, as (x, y) from a block's centre in half blocks."""


def block_lines(walls: Array) -> Iterator[Array]:
    """Few, long lines down the middle of the walls."""
    in_a_row = np.zeros_like(walls)
    in_a_row[:, 1:] = pairs = walls[:, 1:] & walls[:, :-1]
    in_a_row[:, :-1] |= pairs
    yield from (lines + np.array([0, 0.5]) for lines in runs(in_a_row))
    yield from (lines[..., ::-1] + np.array([0.5, 0]) for lines in runs((walls ^ in_a_row).T))


def rounded_blocks(walls: Array) -> Iterator[Array]:
    """Outlines of the walls, with jutting corners cut off and inner ones filled in.

    Walls that touch only at a corner stay joined there, since no move passes between them.
    """
    padded = np.pad(walls, 1, mode="edge")
    for band in bands(*walls.shape):
        own = walls[band]

        def beside(across: int, down: int, band: slice = band) -> Array:
            return padded[band.start + 1 + down : band.stop + 1 + down, 1 + across :][:, : walls.shape[1]]

        juts = np.stack([own & ~(beside(x, 0) | beside(0, y) | beside(x, y)) for x, y in _CORNERS], axis=-1)
        nooks = np.stack([~own & beside(x, 0) & beside(0, y) for x, y in _CORNERS], axis=-1)
        has_jut, has_nook = np.max(juts, axis=-1), np.max(nooks, axis=-1)
        strips = np.concatenate([*runs(own & ~has_jut)]) + np.array([0, band.start])
        yield together(
            [
                polygons(np.concatenate([strips, strips[:, ::-1] + np.array([0, 1])], axis=1)),
                _cut_blocks(_corner_curves(has_jut, band.start), juts[has_jut]),
                slivers(_corner_curves(has_nook, band.start)[nooks[has_nook]][:, ::-1]),
            ]
        )


def _corner_curves(chosen: Array, top: int) -> Array:
    """[block, corner] -> the clockwise curve from the middle of one side to that of the next."""
    corners = _CORNERS / 2
    before, after = (corners + np.roll(corners, 1, axis=0)) / 2, (corners + np.roll(corners, -1, axis=0)) / 2
    centres = np.argwhere(chosen)[:, ::-1] + (0.5, top + 0.5)
    return centres[:, None, None] + np.stack([before, corners, after], axis=1)


def _cut_blocks(curves: Array, is_cut: Array) -> Array:
    """Blocks' outlines, which follow each corner's curve if it is cut and otherwise go by the corner."""
    by_corner = np.stack([curves[:, :, [0, 0, 1]], curves[:, :, [1, 1, 2]]], axis=2)
    by_corner[..., 1, :] = np.nan
    by_corner[is_cut, 0] = curves[is_cut]
    return by_corner[np.stack([np.ones_like(is_cut), ~is_cut], axis=-1)]


def under_rounded_blocks(numbers: Array) -> Array:
    """Grounds as [row, column], carried one block on under the walls, where a cut corner shows them."""
    padded = np.pad(numbers, 1)
    around = np.maximum.reduce([padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]])
    return np.where(numbers, numbers, around)
