"""Where cells are drawn, in whole numbers, so that what is decided from it is the same everywhere."""

import numpy as np

from ...arrays import Array
from ...grids import Grid

UNIT = 16
"""About the width of a cell. Centres that are exact fractions fall on it, so none is a near tie to round."""


def extent(grid: Grid) -> tuple[int, int]:
    """The width and height of the drawing."""
    width, height = grid.tiling.extent
    return round(width * UNIT), round(height * UNIT)


def centres(grid: Grid, nodes: Array) -> tuple[Array, Array]:
    """The x and the y of the centre of each node of the flat grid."""
    x, y = np.rint(grid.tiling.centres(nodes).T * UNIT).astype(np.int32, order="C")
    return x, y
