"""Measurements of a 2-D array of booleans: its runs, its connected patches and its outline."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ...arrays import Array
from ...grids.pieces import label_pieces

Box = tuple[slice, slice]
_GOLDEN = 0.6180339887


def spread(length: int, most: int) -> Array:
    """Up to `most` indices in order. The steps are uneven, so that they never keep time with a lattice."""
    if length <= most:
        return np.arange(length)
    return np.sort((np.arange(most) * _GOLDEN % 1 * length).astype(np.intp))


def some_rows(array: Array, pixels: int = 60_000) -> Array:
    """The indices of enough rows to stand for the whole."""
    return spread(len(array), max(24, pixels // array.shape[1]))


def runs(mask: Array) -> tuple[Array, Array]:
    """Where each run of true along a row starts and stops, as row * (width + 1) + column."""
    flat = np.zeros(len(mask) * (mask.shape[1] + 1) + 1, bool)
    flat[1:].reshape(len(mask), -1)[:, :-1] = mask
    changes = np.flatnonzero(flat[1:] != flat[:-1]).astype(np.int32)
    return changes[::2], changes[1::2]


def breadth(mask: Array, value: bool = True) -> int:
    """How broad the strokes of `value` are: the lower quartile of their runs, across and down."""
    whole_runs, all_runs = [], []
    for side in (mask, mask.T):
        starts, stops = runs(side[some_rows(side)] == value)
        stride = side.shape[1] + 1
        all_runs.append(stops - starts)
        whole_runs.append(all_runs[-1][(starts % stride > 0) & (stops % stride < stride - 1)])
    lengths = np.sort(np.concatenate(whole_runs if any(map(len, whole_runs)) else all_runs))
    return int(lengths[len(lengths) // 4]) if len(lengths) else 0


def whole(mask: Array) -> Box:
    return slice(0, mask.shape[0]), slice(0, mask.shape[1])


def bounds(mask: Array) -> Box:
    """The smallest box that holds all that is true; the whole array if nothing is."""
    rows, columns = (np.flatnonzero(mask.any(axis=axis)).tolist() for axis in (1, 0))
    return (slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)) if rows else whole(mask)


def widened(box: Box, margin: int, shape: tuple[int, ...]) -> Box:
    rows, columns = (
        slice(max(0, span.start - margin), min(size, span.stop + margin))
        for span, size in zip(box, shape, strict=False)
    )
    return rows, columns


def in_box(place: Iterable[Any], box: Box) -> Array:
    """Whether a place lies in the box; or each of them, for arrays of rows and of columns."""
    rows, columns = ((at >= span.start) & (at < span.stop) for at, span in zip(place, box, strict=True))
    return np.asarray(rows & columns)


def round_about(place: tuple[int, ...], reach: int, shape: tuple[int, ...]) -> Box:
    row, column = place
    return widened((slice(row, row + 1), slice(column, column + 1)), reach, shape)


def sides(mask: Array, depth: int = 1) -> list[Array]:
    """Clockwise along each side from the top: whether anything within `depth` of it is true."""
    strips = (mask[:depth], mask[:, -depth:].T, mask[-depth:, ::-1], mask[::-1, :depth].T)
    return [np.logical_or.reduce(strip) for strip in strips]


def is_outer_wall(mask: Array, depth: int = 1, gaps: int = 2) -> bool:
    """Whether the edge is true all round, but for a few gaps."""
    ring = np.concatenate(sides(mask, depth))
    return bool(ring.mean() > 2 / 3 and (ring & ~np.roll(ring, 1)).sum() <= gaps)


def grown(array: Array, reach: int, axes: Iterable[int] = (0, 1)) -> Array:
    """The greatest value within a square of side 2 * reach + 1 round each place."""
    array = array.copy()
    for side in (array.swapaxes(0, axis) for axis in axes):
        done = 0
        while done < reach:
            step = min(done + 1, reach - done)
            side[step:] = np.maximum(side[step:], side[:-step])
            side[:-step] = np.maximum(side[:-step], side[step:])
            done += step
    return array


def closed(array: Array, reach: int, axes: Iterable[int] = (0, 1)) -> Array:
    """The array with every gap or dip of up to 2 * reach places filled in."""
    return ~grown(~grown(array, reach, axes), reach, axes)


class Patches:
    """The connected parts of a mask, numbered from zero. With `diagonal`, corners join them too."""

    def __init__(self, mask: Array, diagonal: bool = False) -> None:
        self.height, self.stride = len(mask), mask.shape[1] + 1
        self.starts, self.stops = runs(mask)
        roots = self._join(int(diagonal))
        is_root = roots == np.arange(len(roots))
        self.count = int(is_root.sum())
        self.labels = (np.cumsum(is_root, dtype=np.int32) - 1)[roots]
        """[run] -> its patch."""
        self.areas = np.bincount(self.labels, self.stops - self.starts, self.count)

    def _join(self, slack: int) -> Array:
        """[run] -> the first run of its patch."""
        # Of two runs that touch, one is the first that the other meets in the row above or below.
        pairs = []
        starts = np.append(self.starts, np.int32(2**31 - 1))
        for shift in (-self.stride, self.stride):
            met = np.searchsorted(self.stops, self.starts + (shift - slack), "right")
            touching = np.flatnonzero(starts[met] < self.stops + (shift + slack))
            pairs.append(np.array([touching, met[touching]], np.int32))
        return label_pieces(len(self.starts), *np.concatenate(pairs, axis=1))

    @property
    def joined(self) -> float:
        """The share of the mask that lies in its largest patch."""
        return float(self.areas.max() / self.areas.sum()) if self.count else 0

    def at(self, rows: Array | int, columns: Array | int) -> Array:
        """The patch at each of these places, which must be true in the mask."""
        return self.labels[np.searchsorted(self.stops, rows * self.stride + columns, "right")]

    def boxes(self) -> tuple[Array, Array]:
        """[patch] -> its least (row, column), and its greatest."""
        rows = self.starts // self.stride
        least, most = np.full((2, self.count), 2**30, np.int32), np.zeros((2, self.count), np.int32)
        for axis, first, last in (
            (0, rows, rows),
            (1, self.starts % self.stride, self.stops % self.stride - 1),
        ):
            np.minimum.at(least[axis], self.labels, first)
            np.maximum.at(most[axis], self.labels, last)
        return least.T, most.T

    @property
    def lengths(self) -> Array:
        """[patch] -> the longer side of its box."""
        least, most = self.boxes()
        return np.asarray((most - least + 1).max(axis=1))

    def only(self, chosen: Array) -> Array:
        """The mask of the patches for which `chosen` is true."""
        kept = chosen[self.labels]
        changes = np.stack([self.starts[kept], self.stops[kept]], axis=1).ravel()
        lengths = np.diff(changes, prepend=0, append=self.height * self.stride)
        return np.repeat(np.arange(len(lengths)) % 2 == 1, lengths).reshape(self.height, -1)[:, :-1]

    def largest(self) -> Array:
        """The mask of the largest patch."""
        return self.only(self.areas == self.areas.max(initial=0))


def nearest(mask: Array, point: Iterable[Any], reach: int) -> tuple[int, ...] | None:
    """The true place nearest to a point, if there is one within `reach`."""
    row, column = (int(at) for at in point)
    window = round_about((row, column), reach, mask.shape)
    if min(window[0].stop, window[1].stop) <= 0 or not len(near := np.argwhere(mask[window])):
        return None
    near += (window[0].start, window[1].start)
    row, column = near[((near - (row, column)) ** 2).sum(axis=1).argmin()].tolist()
    return row, column


def outside(wall: Array, reach: int) -> Array:
    """The paper round a drawing: wherever a square of side 2 * reach + 1 can slide to from afar."""
    margin = reach + 1
    room = Patches(~grown(np.pad(wall, margin), reach))
    return grown(room.only(np.arange(room.count) == 0), reach)[margin:-margin, margin:-margin]
