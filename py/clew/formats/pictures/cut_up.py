"""Cut a picture into blocks or cells along a lattice."""

from dataclasses import replace

import numpy as np

from ...arrays import Array
from .lattice import Lines
from .layout import Layout
from .regions import Box, Patches, bounds, some_rows, spread

HALF = 127
"""A pixel of greater strength is wall."""
_FEW = 0.1
"""The share of the cells or blocks that may hold a letter, an arrow or a smudge."""
_PROBES = 12
MOST_LETTERS = 8
"""More than this number the cells, or are dirt."""


def probes(starts: Array, stops: Array, size: int, most: int = _PROBES) -> Array:
    """[probe, span] -> pixels spread evenly over each span; its middle one if it holds none."""
    middles = np.floor((starts + stops) / 2)
    first, last = (
        np.where(stops - starts >= 1, end, middles) for end in (np.ceil(starts - 0.5), np.ceil(stops - 1.5))
    )
    count = int(min(most, max(1, (last - first).max() + 1)))
    return np.linspace(first, last, count).round().astype(np.intp).clip(0, size - 1)


def cores(starts: Array, stops: Array, size: int, most: int = _PROBES) -> Array:
    """Probes of each span that keep clear of its blurred ends."""
    inset = (stops - starts) / 6 + 0.4
    return probes(starts + inset, stops - inset, size, most)


def shares(mask: Array, rows: Array, columns: Array) -> Array:
    """[row, column] -> the share of the block's probes that are true."""
    down = sum(mask.take(row, axis=0).view(np.uint8) for row in rows)
    total = sum(np.take(down, column, axis=1).astype(np.uint16) for column in columns)
    return np.divide(total, len(rows) * len(columns), dtype=np.float32)


def _barriers(strength: Array, paint: Array, level: Lines, along: Array) -> Array:
    """[line, span] -> the strength of the weakest point of whatever lies across the way.

    Where a coloured mark hides part of a wall, the rest of the wall speaks for it, but a speck does not.
    """
    reach = level.thickness / 2 + (level.pitch - level.thickness) / 4
    band = probes(level.middles - reach, level.middles + reach, len(strength), 200)
    crossed, hidden = (np.maximum.reduce([each[row] for row in band])[:, along] for each in (strength, paint))
    weakest = np.where(hidden & (crossed <= HALF), np.uint8(255), crossed).min(axis=1)
    barriers = np.minimum(weakest, np.sort(crossed, axis=1)[:, len(along) * 3 // 4])
    # Where a straight outer wall steps back, a frame or a dark surround lies behind a gap.
    for outer, outwards in ((0, -1), (-1, 1)):
        depths = (strength[np.unique(band[:, outer])[::outwards]][:, along] > HALF).argmax(axis=0).min(axis=0)
        steps = depths - np.median(depths)
        if (steps == 0).mean() > 2 / 3:
            barriers[outer, steps >= max(2, level.thickness / 2)] = 0
    return barriers


def enlarged_blocks(wall: Array, box: Box, also: Array | None = None) -> Layout:
    """The largest squares that the wall is exactly made of, and any other mask `also`."""
    side = int(np.gcd(*wall[box].shape))
    for mask in (wall[box],) if also is None else (wall[box], also[box]):
        # A few rows are enough to show that there is a block to a pixel.
        for part in (mask[some_rows(mask)], mask, mask.T):
            if side > 1:
                edges = np.flatnonzero((part[:, 1:] != part[:, :-1]).any(axis=0)) + 1
                side = int(np.gcd.reduce(edges, initial=side))
    rows, columns = (np.arange(span.start, span.stop + 1, side) for span in box)
    return Layout(~wall[box][::side, ::side], rows, columns)


def unevenly_enlarged(layout: Layout) -> Layout:
    """Pixels that were enlarged by less than three lose their repeated rows and columns."""
    floor, kept = layout.floor, []
    for side in (floor, floor.T):
        sample = side[:, spread(side.shape[1], 400)]
        firsts = np.flatnonzero(np.append(True, (sample[1:] != sample[:-1]).any(axis=1)))
        lengths = np.diff(firsts)[1:-1]
        # Thin walls and broad corridors take turns, which chance repeats do not.
        if (
            len(lengths) < 20
            or lengths.max() > 3
            or lengths.mean() < 1.1
            or (lengths[2:] == lengths[:-2]).all()
        ):
            return layout
        kept.append(np.flatnonzero(np.append(True, (side[1:] != side[:-1]).any(axis=1))))
    rows, columns = (
        np.append(cuts[at], cuts[-1]) for cuts, at in zip((layout.rows, layout.columns), kept, strict=True)
    )
    return Layout(floor[np.ix_(*kept)], rows, columns)


def cut_blocks(strength: Array, paint: Array, rows: Lines, columns: Lines) -> Layout | None:
    """The blocks between these seams; None if many are of two minds, or walls run along the seams."""
    down, across = (
        cores(seams.middles[:-1] + seams.thickness / 2, seams.middles[1:] - seams.thickness / 2, size)
        for seams, size in zip((rows, columns), strength.shape, strict=True)
    )
    filled = shares(strength > HALF, down, across)
    # Just two blocks that are partly filled hold letters.
    is_lettered = (filled > _FEW) & (filled < 1 - _FEW)
    is_lettered &= np.count_nonzero(is_lettered) == 2
    is_marked = is_lettered | (shares(paint, down, across) > 1 / 3)
    floor = (filled < 1 / 2) | is_marked
    if ((abs(filled - 1 / 2) < 1 / 4) & ~is_marked).mean() > _FEW / 5 or floor.all():
        return None
    layout = Layout(
        floor, rows.middles, columns.middles, letters=tuple(map(tuple, np.argwhere(is_lettered).tolist()))
    )
    level = _barriers(strength, paint, rows, across)[1:-1] > HALF
    upright = _barriers(strength.T, paint.T, columns, down)[1:-1] > HALF
    bare = (filled < 1 / 2) & ~is_lettered
    is_barred = np.concatenate([level[bare[1:] & bare[:-1]], upright[bare.T[1:] & bare.T[:-1]]])
    if is_barred.sum() <= 0.9 * len(is_barred):
        return None if rows.thickness or is_barred.any() else layout
    # A title bar or a margin lies beyond the ruling.
    is_ruled = (upright.mean(axis=0)[:, None] > 1 / 2) & (level.mean(axis=0) > 1 / 2)
    return replace(layout, is_ruled=True).part(bounds(is_ruled))


def cut_cells(strength: Array, paint: Array, rows: Lines, columns: Lines) -> Layout | None:
    """The cells between these walls."""
    row_cuts, column_cuts = (
        (middles[:, None] + [-thickness / 2, thickness / 2]).ravel() for middles, thickness in (rows, columns)
    )
    if min(np.diff(row_cuts).min(), np.diff(column_cuts).min()) <= 0:
        return None
    down, across = (
        cores(cuts[1:-1:2], cuts[2::2], size)
        for cuts, size in zip((row_cuts, column_cuts), strength.shape, strict=True)
    )
    filled = shares(strength > HALF, down, across)
    is_solid = filled > 1 - _FEW
    is_lettered = (filled > 0.03) & ~is_solid
    is_lettered &= np.count_nonzero(is_lettered) <= MOST_LETTERS
    # Letters side by side are a word, whose strokes are no walls. A column of them is not.
    least, most = Patches(is_lettered).boxes()
    are_words = (np.diff(most - least) >= 0).all()
    lettered = (least + most) // 2 if are_words else np.argwhere(is_lettered)
    letters = tuple(map(tuple, (2 * lettered + 1).tolist()))
    level, upright = _barriers(strength, paint, rows, across), _barriers(strength.T, paint.T, columns, down).T
    floor = np.zeros((len(row_cuts) - 1, len(column_cuts) - 1), bool)
    floor[1::2, 1::2], floor[::2, 1::2], floor[1::2, ::2] = ~is_solid, level <= HALF, upright <= HALF
    floor[1::2, 2:-1:2] |= is_lettered[:, 1:] & is_lettered[:, :-1]
    # A side with no wall at all has been cropped away, if other walls run up to it.
    for side in (floor, floor[::-1], floor.T, floor.T[::-1]):
        if side[0, 1::2].all() and not side[1, ::2].all():
            side[0] = False
    return None if is_solid.all() else Layout(floor, row_cuts, column_cuts, cells=True, letters=letters)
