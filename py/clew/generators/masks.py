"""Which cells of a grid a maze is to fill. A *stencil* is a 2-D picture that is true for inside."""

from math import ceil, hypot, isqrt

import numpy as np

from ..arrays import Array
from ..errors import MazeError, choose
from ..grids import SHAPES, Grid
from .parts import positions
from .parts.mask_pieces import join_pieces
from .parts.outlines import OUTLINES, draw_outline
from .parts.row_bands import bands, of_band
from .parts.stencils import NO_TEXT, stencil_from_pixels, stencil_from_text

__all__ = [
    "NO_TEXT",
    "OUTLINES",
    "cells_of_picture",
    "fit_mask",
    "size_for_text",
    "stencil_from_pixels",
    "stencil_from_text",
    "stencil_of",
]

CELLS_A_LETTER = 12
MOST_CELLS_A_LINE = 24
HIDDEN_ENLARGEMENT = 1.5
HIDDEN_MARGIN = 3
"""The cells between a hidden picture and the edge of the maze."""


def fit_mask(grid: Grid, mask: str | Array) -> Array:
    """[node] -> whether it is inside. The cells are one connected piece.

    `mask` is the name of an outline, a stencil, or a flat array that gives the cells themselves.
    """
    return join_pieces(grid, _cells_under(grid, mask))


def cells_of_picture(grid: Grid, picture: str | Array, outline: Array) -> Array:
    """[node] -> whether a hidden picture covers it. It takes what a mask does, but keeps off the edge."""
    margin = min(HIDDEN_MARGIN * positions.UNIT, min(positions.extent(grid)) // 10)
    cells = _cells_under(grid, picture, margin) & outline
    if not cells.any():
        raise MazeError("The hidden picture lies wholly outside the maze's outline.")
    return cells


def _cells_under(grid: Grid, mask: str | Array, margin: int = 0) -> Array:
    if isinstance(mask, str):
        mask = draw_outline(mask, min(8 * (min(positions.extent(grid)) // positions.UNIT + 1), 2000))
    mask = _checked(mask, grid)
    if mask.ndim == 1:
        return mask
    cover = _cover(grid, _cropped(mask), margin)
    # Half of the most, rather than half of a cell, so that a figure in thin lines is not lost.
    return (cover >= (int(cover.max()) + 1) // 2) & grid.cells


def stencil_of(grid: Grid, inside: Array) -> Array:
    """A stencil of these cells, for fitting to another grid."""
    if grid.is_square_lattice:
        return inside.reshape(grid.rows, grid.columns)
    # Every cell votes at its centre, for or against, and the votes are blurred until they meet.
    pixel = positions.UNIT // 2
    width, height = positions.extent(grid)
    votes = np.zeros((height // pixel + 1, width // pixel + 1), np.int16)
    for nodes in bands(grid, "Fitting the mask"):
        nodes = nodes[of_band(grid.cells, nodes)]
        x, y = positions.centres(grid, nodes)
        votes[y // pixel, x // pixel] = np.where(inside[nodes], 1, -1)
    for lines in (votes, votes.T) * 2:
        before = lines.copy(order="K")
        lines[1:] += before[:-1]
        lines[:-1] += before[1:]
    return votes > 0


def _checked(mask: Array, grid: Grid | None = None) -> Array:
    """A stencil, or flags for the nodes of `grid`, as true and false."""
    try:
        mask = np.asarray(mask)
    except ValueError:
        raise MazeError("The rows of the mask differ in length.") from None
    if mask.dtype.kind not in "biuf" or not (mask.ndim == 2 or (grid and mask.shape == (grid.size,))):
        raise MazeError(
            "A mask must be the name of an outline or a 2-D array of true and false, "
            f"not an array of {mask.dtype} with shape {mask.shape}."
        )
    mask = (mask != 0) & grid.cells if grid and mask.ndim == 1 else mask != 0
    if not mask.any():
        raise MazeError("The mask is empty: no part of it is inside.")
    return mask


def _cropped(stencil: Array) -> Array:
    rows, columns = np.flatnonzero(stencil.any(axis=1)), np.flatnonzero(stencil.any(axis=0))
    return stencil[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def _cover(grid: Grid, stencil: Array, margin: int) -> Array:
    """[node] -> how much of a square round its centre is ink, with the stencil centred and made to fit."""
    rows, columns = stencil.shape
    width, height = positions.extent(grid)
    wide, tall = width - 2 * margin, height - 2 * margin
    # `pixels` of the stencil span `length` of the drawing.
    if grid.name == "polar":
        pixels, length = _diameter(stencil), wide
    else:
        pixels, length = (columns, wide) if columns * tall > rows * wide else (rows, tall)
    sums = np.zeros((rows + 1, columns + 1), np.int32)
    sums[1:, 1:] = stencil
    for axis in 0, 1:
        np.cumsum(sums, axis, out=sums)

    def spans(extent: int, count: int) -> tuple[Array, Array, Array]:
        """[x or y of a centre] -> the first pixel under the cell, the one past the last, and how many."""
        middles = (2 * np.arange(extent + 1, dtype=np.int64) - extent) * pixels + count * length
        reach = max(positions.UNIT * pixels - length, 0)
        firsts, ends = (middles - reach - 1) // (2 * length), (middles + reach) // (2 * length) + 1
        return firsts.clip(0, count).astype(np.intp), ends.clip(0, count).astype(np.intp), ends - firsts

    across, down = spans(width, columns), spans(height, rows)
    cover = np.zeros(grid.size, np.uint8)
    for nodes in bands(grid, "Fitting the mask"):
        nodes = nodes[of_band(grid.cells, nodes)]
        x, y = positions.centres(grid, nodes)
        left, right, breadth = (table[x] for table in across)
        top, bottom, depth = (table[y] for table in down)
        ink = sums[bottom, right] - sums[bottom, left] - sums[top, right] + sums[top, left]
        cover[nodes] = -(ink * np.int64(-255) // (breadth * depth))
    return cover


def _diameter(stencil: Array) -> int:
    """The width of the smallest circle about the stencil's middle that holds its ink."""
    rows, columns = stencil.shape
    inked = np.flatnonzero(stencil.any(axis=1)).astype(np.int64)
    margins = (stencil | stencil[:, ::-1]).argmax(axis=1)[inked].astype(np.int64)
    return isqrt(int(((columns - 2 * margins) ** 2 + (2 * inked + 1 - rows) ** 2).max()))


def size_for_text(stencil: Array, text: str, shape: str = "square", hidden: bool = False) -> tuple[int, int]:
    """The width and height at which `stencil`, a picture of `text`, can be read.

    A `hidden` text gets larger letters, for the route to wind in, and room for the margin round it.
    """
    if not text.strip():
        raise MazeError(NO_TEXT)
    figure = _cropped(_checked(stencil))
    letters = max(len(line.strip()) for line in text.splitlines())
    rows, columns = figure.shape
    # Narrow letters, as in "Ill", would make the maze far taller than they need.
    wide = min(letters * CELLS_A_LETTER, MOST_CELLS_A_LINE * len(text.strip().splitlines()) * columns / rows)
    wide *= HIDDEN_ENLARGEMENT if hidden else 1
    tall, margin = wide * rows / columns, 2 * HIDDEN_MARGIN * hidden
    if shape == "polar":
        rings = ceil((hypot(wide, tall) + margin) / 2)
        return rings, rings
    across, down = choose(SHAPES, shape, "shape")(2, 2).tiling.pitch
    return ceil((wide + margin) / across), ceil((tall + margin) / down)
