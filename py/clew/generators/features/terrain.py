"""Patches of ground that cost more to cross."""

from math import isqrt

import numpy as np

from ...arrays import Array
from ...grids import Grid
from ..parts import positions
from ..parts.randomness import TERRAIN, noise
from ..parts.row_bands import bands, of_band

ROUGH, DEEP = 3, 9

_ONE = 256
_EASED = np.array([t * t * (3 * _ONE - 2 * t) // _ONE**2 for t in range(_ONE)], np.int32)


def terrain(grid: Grid, inside: Array, share: float, seed: int) -> Array | None:
    """Costs from a random landscape: the highest `share` of it is rough, and a third of that is deep."""
    cells = int(np.count_nonzero(inside))
    rough = round(share * cells)
    if not rough:
        return None
    # Larger mazes get patches that are both larger and more numerous.
    spacing = isqrt(isqrt(cells // grid.floors) * positions.UNIT**2) + 2 * positions.UNIT
    heights = np.zeros(grid.size, np.int32)
    for nodes in bands(grid, "Laying terrain"):
        nodes = nodes[of_band(inside, nodes)]
        x, y = _on_the_landscape(grid, nodes)
        # The finer hills are turned by 45°, which hides the grid of posts.
        heights[nodes] = (
            1 + 2 * _hills(x, y, spacing, seed, 0) + _hills(x + y, x - y, spacing * 2 // 3, seed, 1)
        )

    ranked = heights[inside]
    costs = np.ones(grid.size, np.uint8)
    for cost, count in (ROUGH, rough), (DEEP, rough // 3):
        if count:
            ranked.partition(cells - count)
            costs[heights >= ranked[cells - count]] = cost
    return costs


def _on_the_landscape(grid: Grid, nodes: Array) -> tuple[Array, Array]:
    """Each floor takes a stretch of its own. A tunnel shares the ground of its bridge."""
    if grid.layers == 1:
        return positions.centres(grid, nodes)
    layers, beneath = np.divmod(nodes, grid.flat.size)
    x, y = positions.centres(grid, beneath)
    return x, y + layers.astype(np.int32) * (positions.extent(grid)[1] if grid.floors > 1 else 0)


def _hills(x: Array, y: Array, spacing: int, seed: int, layer: int) -> Array:
    """Value noise: random heights at posts `spacing` apart, blended smoothly in between."""
    x, y = x * _ONE // spacing, y * _ONE // spacing
    across, down = _EASED[x & _ONE - 1], _EASED[y & _ONE - 1]
    row = 2**14
    posts = (y // _ONE * row + x // _ONE) * 2 + layer

    def blend(first: Array, second: Array, share: Array) -> Array:
        return first + (second - first) * share // _ONE

    a, b, c, d = (
        (noise(seed, TERRAIN, posts + 2 * step) >> 12).view(np.int32) for step in (0, 1, row, row + 1)
    )
    return blend(blend(a, b, across), blend(c, d, across), down)
