"""Tables from which the page looks up the cell and the side under any point, without knowing the tiling.

A *patch* is a rectangle of the drawing, with a linear map from its points to a column and a *band*.
A band is one repeat of the tiling's rows, and has a *tile*: a fine table over one repeat of its columns.
For each spot, a tile names two cells: the one that holds the spot, and then the nearest other.
"""

from functools import cache
from itertools import pairwise, product
from math import tau
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..grids import Grid, PolarGrid
from ..grids.periodic import Pattern, PeriodicGrid
from ..grids.polar import OUT
from ..grids.tiling import Tiling
from .segments import lengths

_FINE_BITS, _COARSE_BITS, _RING_BITS = 7, 5, 6
"""A tile has 2 to this power spots a side."""
_PATCH_TOLERANCE = 0.03
_SMALLEST_PATCH = 1 / 32
_RINGS_WITH_OWN_TILE = 12
_QUARTERS = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])


class Tile(NamedTuple):
    """Each array is [which cell, spot down, spot across]."""

    rows: Array
    columns: Array
    """With `rows`: where the cell is, counted from the first of the repeat."""
    sides: Array
    """Its side that is nearest to the spot."""
    distances: Array
    corner_distances: Array
    """To the second nearest side."""


def atlas(flat: Grid, is_fine: bool) -> dict[str, Any]:
    """The patches as rows of: left, top, right, bottom; then the column and the band at the top left,
    and what each gains in one unit across and in one unit down. Bands are listed from number -1.

    Only a fine atlas is fit to paint walls from. A coarse one just finds cells.
    """
    tiling = flat.tiling
    if isinstance(flat, PolarGrid):
        tiles, band_tiles = _ring_tiles(flat)
        steps = np.concatenate([flat.spans[:1], flat.spans, flat.spans[-1:]])
        bits, band_rows, patches = _RING_BITS, 1, _curved_patches(tiling)
    else:
        assert isinstance(flat, PeriodicGrid)
        band_rows, band_columns = flat.pattern.kinds.shape
        bits = _FINE_BITS if is_fine else 0 if flat.pattern.kinds.size == 1 else _COARSE_BITS
        tiles, band_tiles = [_pattern_tile(flat.pattern, bits)], np.zeros(flat.rows // band_rows + 5)
        steps = np.full(len(band_tiles), band_columns)
        across, down = 1 / tiling.pitch[0], 1 / (tiling.pitch[1] * band_rows)
        right, bottom = np.add(tiling.extent, 0.5)
        patches = np.array([(-0.5, -0.5, right, bottom, -0.5 * across, -0.5 * down, across, 0, 0, down)])
    rows, columns, sides, distances, corner_distances = (
        np.stack(part, axis=1) for part in zip(*tiles, strict=True)
    )
    return {
        "bits": bits,
        "bandRows": band_rows,
        "bandTiles": band_tiles.astype(np.int32),
        "bandColumns": steps.astype(np.int32),
        "patches": patches.astype(np.float64 if len(patches) == 1 else np.float32),
        "closesUp": isinstance(flat, PolarGrid),
        "rows": rows.astype(np.int8),
        "columns": columns.astype(np.int8),
        "sides": sides.astype(np.uint8),
        "distances": distances.astype(np.float32),
        "cornerDistances": corner_distances.astype(np.float32) if flat.is_square_lattice else None,
    }


def _spots(bits: int) -> Array:
    return (np.arange(1 << bits, dtype=np.float32) + 0.5) / (1 << bits)


@cache
def _pattern_tile(pattern: Pattern, bits: int) -> Tile:
    """A spot lies in the cell that it is deepest inside, and depth is its distance from the nearest side."""
    height, width = pattern.kinds.shape
    size = np.multiply((width, height), pattern.pitch)
    x, y = _spots(bits) * float(size[0]), _spots(bits)[:, None] * float(size[1])
    cells = []
    for row, column in product(range(-2, height + 1), range(-2, width + 1)):
        outline = pattern.outlines[pattern.kinds[row % height, column % width]]
        outline = outline + np.multiply((column, row), pattern.pitch)
        if (outline.min(axis=0) > size + 0.1).any() or (outline.max(axis=0) < -0.1).any():
            continue
        depth, second_depth = np.full((2, len(y), len(x)), np.inf, np.float32)
        nearest = np.zeros(depth.shape, np.uint8)
        for side, step in enumerate(np.diff(outline, axis=0)):
            if length := lengths(step):
                (left, top), (across, down) = outline[side].tolist(), (step / length).tolist()
                inward = (y - top) * across - (x - left) * down
                nearest[inward < depth] = side
                second_depth = np.minimum(second_depth, np.maximum(depth, inward))
                depth = np.minimum(depth, inward)
        cells.append((row, column, nearest, depth, second_depth))
    rows, columns, sides, depths, second_depths = map(np.array, zip(*cells, strict=True))
    first = depths.argmax(axis=0)
    second = np.where(np.arange(len(cells))[:, None, None] == first, -np.inf, depths).argmax(axis=0)
    chosen = np.stack([first, second])
    picked = (np.take_along_axis(table, chosen, axis=0) for table in (sides, abs(depths), abs(second_depths)))
    return Tile(rows[chosen], columns[chosen], *picked)


def _ring_tiles(grid: PolarGrid) -> tuple[list[Tile], Array]:
    """A tile for each ring's cell, shared among rings whose cells are nearly alike; and each band's tile."""
    tiling = grid.tiling
    tiles: dict[tuple[float, ...], Tile] = {}
    numbers = []
    for ring, span in enumerate(grid.spans.tolist()):
        outline = tiling.outlines[tiling.kinds[ring * grid.columns]] / (span, 1)
        turn = tau * span / grid.columns
        key = (min(ring, _RINGS_WITH_OWN_TILE), round(6 * turn * ring), outline[1, 0])
        if key not in tiles:
            tiles[key] = _ring_tile(outline, turn * (ring + _spots(_RING_BITS)[:, None]))
        numbers.append(list(tiles).index(key))
    # Beyond the last ring lies the outer half of its outer wall.
    last = tiles[key]
    beyond = np.broadcast_to(_spots(_RING_BITS)[:, None], last.distances.shape)
    rim = Tile(
        last.rows - np.array([0, 1])[:, None, None], last.columns, 0 * last.sides + OUT, beyond, beyond
    )
    return [*tiles.values(), rim], np.array([0, *numbers, len(tiles)])


def _ring_tile(outline: Array, widths: Array) -> Tile:
    """The outline is in shares of the cell, whose width at each row of spots is given."""
    x, y = _spots(_RING_BITS), _spots(_RING_BITS)[:, None]
    distances = []
    for start, end in pairwise(outline):
        (left, top), (right, bottom) = np.minimum(start, end), np.maximum(start, end)
        distance = np.hypot((x - x.clip(left, right)) * widths, y - y.clip(top, bottom))
        distances.append(distance + np.inf if (start == end).all() else distance)
    both = np.stack([distances, distances])
    here = np.zeros((2, len(y), len(x)), np.int8)
    return Tile(here, here, both.argmin(axis=1), both.min(axis=1), both.min(axis=1))


def _curved_patches(tiling: Tiling) -> Array:
    """Squares, each quartered until a linear map is nearly exact on it. None lies across the seam."""
    middle = tiling.extent[0] / 2
    side = middle + 0.5
    corners = middle + (_QUARTERS - 1) * side
    patches = []
    while len(corners):
        centres, nudge = corners + side / 2, side / 1000
        origins = tiling.unproject(centres)
        across, down = ((tiling.unproject(centres + step) - origins) / nudge for step in np.eye(2) * nudge)
        origins -= (across + down) * side / 2
        guesses = origins[:, None] + side * (
            _QUARTERS[:, :1] * across[:, None] + _QUARTERS[:, 1:] * down[:, None]
        )
        errors = lengths(tiling.project(guesses) - corners[:, None] - side * _QUARTERS).max(axis=1)
        is_near = lengths(centres - middle) - side < middle + 0.5
        is_done = (errors < _PATCH_TOLERANCE) | (side < _SMALLEST_PATCH)
        patches.append(np.hstack([corners, corners + side, origins, across, down])[is_near & is_done])
        side /= 2
        corners = (corners[is_near & ~is_done, None] + side * _QUARTERS).reshape(-1, 2)
    return np.concatenate(patches)
