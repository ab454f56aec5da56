"""Which way a mouse faces, in eighths of a turn clockwise from north."""

from collections.abc import Callable, Sequence
from math import tau

import numpy as np

from ...grids import Grid
from ...model.mouse_log import HEADINGS

NORTH = 0
UNCHANGED = -1
"""Stairs leave the heading as it was."""


def headings_of(grid: Grid) -> Callable[[int], Sequence[int]]:
    """For a node: [direction] -> the heading of a mouse that leaves it that way."""
    flat, stairs = grid.flat, [UNCHANGED] * (grid.degree - grid.flat.degree)
    if flat.is_square_lattice:
        everywhere = [*range(0, HEADINGS, HEADINGS // flat.degree), *stairs]
        return lambda node: everywhere
    tiling, nodes = flat.tiling, np.arange(flat.size)
    corners = tiling.project(tiling.origins(nodes)[:, None] + tiling.outlines[flat.kinds])
    outward = (corners[:, :-1] + corners[:, 1:]) / 2 - tiling.centres(nodes)[:, None]
    angles = np.arctan2(outward[..., 0], -outward[..., 1])
    table = (np.rint(angles * HEADINGS / tau).astype(int) % HEADINGS).tolist()
    return lambda node: table[node % flat.size] + stairs


def facing(heading: int, wanted: int) -> tuple[int, float]:
    """The heading after a turn to `wanted`, and how many quarter turns that takes."""
    if wanted == UNCHANGED:
        return heading, 0
    eighths = (wanted - heading) % HEADINGS
    return wanted, min(eighths, HEADINGS - eighths) / 2
