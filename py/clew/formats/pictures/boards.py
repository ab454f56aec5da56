"""A board: a grid of blocks in a few flat colours. The grid is found from all of its colours at once."""

from collections.abc import Iterator
from math import tau
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from .coded import SAME, Picture, apart, places_of
from .cut_up import cores, probes
from .layout import Layout
from .regions import Box, bounds, in_box, is_outer_wall

_MOST_BLOCKS = 12_000
_MOST_COLOURS = 8
_MOST_PITCHES = 6
_IN_TIME = 0.75
"""How well the edges must keep time with a pitch, beside the best one. Broad ruling blurs the beat."""
_FLUSH = 2
"""A seam within this many pixels of the picture's side is that side."""
_PROBES = 6
"""Along each side of a block. Every pixel of a smaller one is looked at."""
_RULED = 0.9


class Board(NamedTuple):
    layout: Layout
    """With no walls yet."""
    kinds: Array
    """[row, column] -> the number of the block's colour."""
    codes: list[int]
    """[kind] -> its colour's code."""


def boards(picture: Picture) -> Iterator[Board]:
    """The boards that give the picture when they are drawn back, the coarsest first."""
    for page in _grids(picture):
        codes, is_flat = page.sampled(picture.codes), _flat(picture, page)
        level, upright = _lines(picture, page)
        level &= is_flat[1:] & is_flat[:-1]
        upright &= is_flat[:, 1:] & is_flat[:, :-1]
        colours = picture.colours[codes]
        box = _extent(page, picture.codes.shape, colours, level, upright)
        board = _sorted(page.part(box), codes[box], colours[box]) if is_flat[box].all() else None
        if (
            board
            and _is_evenly_ruled(board.kinds, level[box], upright[box])
            and _is_the_subject(board, picture)
        ):
            yield board


def _grids(picture: Picture) -> Iterator[Layout]:
    """Square grids that the edges keep time with, and then the pixels. Outer blocks may be cut off."""
    shape, length = picture.codes.shape, 8 * max(picture.codes.shape)
    counts = [np.bincount(at + 1, minlength=1) for _, at in reversed(picture.edges)]
    phases = np.array([np.fft.rfft(count, length) for count in counts])
    beats = np.arange(2 * length // min(shape), length // 2 + 1)
    in_time = abs(phases[:, beats]).sum(axis=0)
    is_peak = (in_time >= np.append(in_time[1:], 0)) & (in_time > np.append(np.inf, in_time[:-1]))
    peaks = beats[is_peak & (in_time > _IN_TIME * in_time.max(initial=0))][:_MOST_PITCHES]
    for pitch, lags in [*((length / beat, -np.angle(phases[:, beat]) / tau) for beat in peaks), (1, (0, 0))]:
        if picture.codes.size < _MOST_BLOCKS * pitch**2:
            slack = min(_FLUSH, pitch / 4)
            rows, columns = (
                np.arange((lag * pitch - slack) % pitch + slack - pitch, size + pitch - slack, pitch)
                for lag, size in zip(lags, shape, strict=True)
            )
            yield Layout(np.ones((len(rows) - 1, len(columns) - 1), bool), rows, columns)


def _flat(picture: Picture, page: Layout) -> Array:
    """[row, column] -> whether the block is of one colour, but for a rim that may be ruled or blurred."""
    sample = cores if page.room > _PROBES else probes
    down, across = (
        sample(cuts[:-1], cuts[1:], size, _PROBES)
        for cuts, size in zip((page.rows, page.columns), picture.codes.shape, strict=True)
    )
    colours = picture.colours[picture.codes[down[:, None, :, None], across[:, None]]]
    return np.asarray(np.ptp(colours, axis=(0, 1)).max(axis=2) <= SAME)


def _lines(picture: Picture, page: Layout) -> tuple[Array, Array]:
    """Whether the colour changes between the middle of each block and the one below; and the one beside."""
    down, across = page.middle_pixels(picture.codes.shape)
    found = []
    for codes, middles in ((picture.codes.T[across], down), (picture.codes[down], across)):
        colours = picture.colours[codes]
        changes = np.pad(apart(colours[:, 1:], colours[:, :-1]) > SAME, ((0, 0), (1, 0))).cumsum(axis=1)
        found.append(np.diff(changes[:, middles]) > 0)
    return found[0].T, found[1]


def _extent(page: Layout, shape: tuple[int, ...], colours: Array, level: Array, upright: Array) -> Box:
    """The blocks between the outermost lines, and on to each side of the picture that cuts no block."""
    tight, wide = [], []
    for axis, cuts, seams, others in (0, page.rows, level, upright), (1, page.columns, upright, level):
        across, along = bounds(seams)[axis], bounds(others)[axis]
        first, last = min(across.start + 1, along.start), max(across.stop, along.stop)
        is_cut = cuts[0] < -_FLUSH, cuts[-1] > shape[axis] + _FLUSH
        tight.append(slice(first, last))
        wide.append(slice(first if is_cut[0] else 0, last if is_cut[1] else len(cuts) - 1))
    inner, around = colours[tuple(tight)], colours[wide[0].start, wide[1].start]
    # A margin has a colour of its own, or lies round a darker outer wall.
    is_other = apart(inner, around) > SAME
    is_margin = is_other.all() or is_outer_wall(is_other & (inner.sum(axis=2) < around.sum()))
    rows, columns = tight if is_margin else wide
    return rows, columns


def _sorted(layout: Layout, codes: Array, colours: Array) -> Board | None:
    """The board of blocks in these codes and colours, if they are of a few colours."""
    kinds, found = np.full(codes.shape, -1), list[int]()
    while (is_left := kinds < 0).any():
        if len(found) == _MOST_COLOURS:
            return None
        first = np.unravel_index(is_left.argmax(), is_left.shape)
        kinds[is_left & (apart(colours, colours[first]) <= SAME)] = len(found)
        found.append(int(codes[first]))
    return Board(layout, kinds, found)


def _is_the_subject(board: Board, picture: Picture) -> bool:
    """Whether it holds a fair share of the picture's edges. A title bar's letters may have most of them."""
    top, bottom, left, right = *board.layout.rows[[0, -1]], *board.layout.columns[[0, -1]]
    box = slice(top - _FLUSH, bottom + _FLUSH), slice(left - _FLUSH, right + _FLUSH)
    is_within = in_box(places_of(picture.edges), box)
    return bool(is_within.sum() > len(is_within) / 4)


def _is_evenly_ruled(kinds: Array, level: Array, upright: Array) -> bool:
    """Whether lines part all the blocks of each colour, or none. Lines between some are thin walls."""
    is_above, is_beside = kinds[1:] == kinds[:-1], kinds[:, 1:] == kinds[:, :-1]
    alike = np.append(kinds[1:][is_above], kinds[:, 1:][is_beside])
    is_lined = np.append(level[: len(is_above)][is_above], upright[:, : is_beside.shape[1]][is_beside])
    lined = np.bincount(alike, is_lined)
    return bool(((lined == 0) | (lined > _RULED * np.bincount(alike))).all())
