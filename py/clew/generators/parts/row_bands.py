"""Large grids are worked on a few rows at a time."""

from collections.abc import Iterator

import numpy as np

from ...arrays import Array
from ...grids import Grid
from ...progress import report

BAND = 2**15
"""About how many nodes are in a band."""


def bands(grid: Grid, task: str = "Carving", least_rows: int = 1) -> Iterator[Array]:
    """The nodes, a few whole rows at a time, so that working arrays stay within the processor's cache."""
    length = max(least_rows, BAND // grid.columns) * grid.columns
    for first in range(0, grid.size, length):
        report(task, first / grid.size)
        yield np.arange(first, min(first + length, grid.size))


def of_band(values: Array, nodes: Array) -> Array:
    """`values[nodes]` for a band, without the cost of looking each one up."""
    return values[nodes[0] : nodes[-1] + 1]
