"""A picture of textured or ruled tiles, reduced to a pixel for each tile."""

from dataclasses import replace
from itertools import product

import numpy as np

from ...arrays import Array
from .coded import Picture, apart
from .cut_up import cores, probes
from .framing import drawings
from .inks import Palette
from .lattice import OBLONG, Lines, lattices
from .regions import bounds

_ALIKE = 0.7
"""The share of the picture's variance that must be explained for it to count as tiled."""
_LEAST = 6
"""The fewest pixels across a tile, and tiles across a maze."""
_MOST_TILES = 20_000


def untiled(picture: Picture) -> tuple[Picture, float] | None:
    """The mean colour of each tile, and the share of the picture that such tiles explain."""
    edges = np.zeros(picture.codes.shape, bool)
    for channel in picture.colours.T.astype(np.int16):
        levels = picture.look_up(channel)
        for side, marks in ((levels, edges), (levels.T, edges.T)):
            steps = side[1:] - side[:-1]
            # Grain cancels out along a line, and a seam does not.
            along = steps[:, :-3] + steps[:, 1:-2] + steps[:, 2:-1] + steps[:, 3:]
            marks[1:, 1:-2] |= abs(along) > 4 * picture.sharpness
    box = bounds(drawings(edges)[0].strokes)
    for lines in lattices(edges[box], tiles=True):
        rows, columns = (
            _seams(each, span.start, size) for each, span, size in zip(lines, box, edges.shape, strict=True)
        )
        # A tile may have a line across its middle, as bricks do.
        halved = product((rows[::2], rows[1::2], rows), (columns[::2], columns[1::2], columns))
        tilings = [_tiled(picture, *seams) for seams in halved if _could_be_tiles(*seams)]
        best = max((explained for _, explained in tilings), default=0)
        for tiles, explained in tilings:
            if explained > max(_ALIKE, best - 0.01):
                return tiles, min(0.9, explained * float(edges[box].sum() / edges.sum()))
    return None


def _could_be_tiles(rows: Array, columns: Array) -> bool:
    if min(len(rows), len(columns)) < _LEAST or len(rows) * len(columns) > _MOST_TILES:
        return False
    least, most = sorted(np.diff(seams).mean() for seams in (rows, columns))
    return bool(least >= _LEAST and most < OBLONG * least)


def _seams(lines: Lines, start: int, size: int) -> Array:
    """The seams, and one more at each end that has room: an outer wall may melt into its background."""
    middles, numbers = lines.middles, np.arange(len(lines.middles))
    first, last = len(middles) // 4, len(middles) * 3 // 4
    pitch = round((middles[last] - middles[first]) / (last - first), 2)
    seams = round(np.mean(middles - pitch * numbers) + start - 0.5) + pitch * np.arange(-1, len(middles) + 1)
    return seams[(seams > -lines.pitch / 2) & (seams < size + lines.pitch / 2)]


def _tiled(picture: Picture, rows: Array, columns: Array) -> tuple[Picture, float]:
    """The tiles, and the share of the variance that is explained if each is drawn as the mean of its kind."""
    middles, pixels = (
        picture.colours[
            picture.codes[
                where(rows[:-1], rows[1:], len(picture.codes)).T[:, None, :, None],
                where(columns[:-1], columns[1:], picture.codes.shape[1]).T[:, None],
            ]
        ]
        for where in (cores, probes)
    )
    tiles = Picture.of(middles.mean(axis=(2, 3)).astype(np.uint8)).compact()
    kinds = tiles.look_up(np.argmin([apart(tiles.colours, each) for each in Palette(tiles).common], axis=0))
    alike = (pixels[kinds == kind] for kind in np.flatnonzero(np.bincount(kinds.ravel())))
    unexplained = sum(len(each) * each.var(axis=0, dtype=np.float32).mean() for each in alike)
    total = kinds.size * pixels.var(axis=(0, 1), dtype=np.float32).mean()
    down, across = (np.diff(seams).mean() for seams in (rows, columns))
    matrix = picture.matrix @ [[down, 0, rows[0]], [0, across, columns[0]], [0, 0, 1]]
    return replace(tiles, matrix=matrix), float(1 - unexplained / max(total, 1))
