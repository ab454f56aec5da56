"""Who neighbours whom: the tilings, and the wrapping, floors and bridges that can be added to them."""

import numpy as np

from ..arrays import Array
from ..errors import choose, whole_number
from .blocks import BlockGrid, DiagonalGrid
from .cairo import CairoGrid
from .floors import MAX_FLOORS, FloorsGrid
from .grid import Grid
from .hex import HexGrid
from .octagon import OctagonGrid
from .polar import PolarGrid
from .square import SquareGrid
from .triangle import TriangleGrid
from .weave import WeaveGrid
from .wrapped import WRAPS, WrappedGrid

__all__ = [
    "GRIDS",
    "MAX_FLOORS",
    "SHAPES",
    "WRAPS",
    "BlockGrid",
    "DiagonalGrid",
    "Grid",
    "HexGrid",
    "PolarGrid",
    "SquareGrid",
    "TriangleGrid",
    "WeaveGrid",
    "make_grid",
]

SHAPES: dict[str, type[Grid]] = {
    grid.name: grid for grid in (SquareGrid, HexGrid, TriangleGrid, PolarGrid, OctagonGrid, CairoGrid)
}
"""The tilings that a maze of cells can have."""
GRIDS: dict[str, type[Grid]] = {**SHAPES, BlockGrid.name: BlockGrid}


def make_grid(
    shape: str,
    width: int,
    height: int,
    floors: int = 1,
    wrap: str | None = None,
    crossings: Array | None = None,
) -> Grid:
    """The grid with these features, or an error that says why they do not go together."""
    grid = choose(GRIDS, shape, "shape")(width, height)
    if wrap is not None:
        grid = WrappedGrid(grid, wrap)
    if whole_number(floors, "number of floors", 1, MAX_FLOORS) > 1:
        grid = FloorsGrid(grid, floors)
    if crossings is not None:
        grid = WeaveGrid(grid, np.asarray(crossings, np.uint8).tobytes())
    return grid
