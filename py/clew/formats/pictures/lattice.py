"""Find the rows and columns that a picture's walls lie on."""

from collections.abc import Iterator
from itertools import product
from math import tau
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from .regions import breadth, runs, some_rows

OBLONG = 1.3
"""Cells that are this many times as long as they are broad are not square."""
_LEAST_PITCH = 2.4
_PITCH_STEP = 1.035
_STRETCH = 6
"""Edges need keep time only over this many lines, so a page may curl."""
_IN_TIME = 0.5
"""The share of the edges that must keep time with a pitch for it to be worth a try."""


class Lines(NamedTuple):
    """Evenly spaced walls along one axis. If they have no thickness, they are the seams between blocks."""

    middles: Array
    thickness: float

    @property
    def pitch(self) -> float:
        return float(np.diff(self.middles).mean())


class _Axis:
    """Where walls begin and where they end, counted along one axis."""

    def __init__(self, wall: Array) -> None:
        self.size = wall.shape[1]
        edges = runs(wall[some_rows(wall, 500_000)])
        self.counts = np.array([np.bincount(at % (self.size + 1), minlength=self.size + 1) for at in edges])
        # An outer wall may be thicker than the rest, so only its inner face counts.
        self.counts[:, :2] = self.counts[:, -2:] = 0
        self.places = np.flatnonzero(self.counts.any(axis=0))

    def _phases(self, pitches: Array) -> Array:
        """[begin or end, pitch, stretch] -> the sum of its edges, each as the hand of such a clock."""
        angles = (-tau / pitches[:, None] * self.places).astype(np.float32)
        turns = np.zeros((2, len(pitches), len(self.places) + 1), np.complex64)
        counts = self.counts[:, None, self.places].astype(np.float32)
        turns.real[..., 1:], turns.imag[..., 1:] = counts * np.cos(angles), counts * np.sin(angles)
        limits = _STRETCH * pitches[:, None] * np.arange(self.size / _STRETCH / pitches.min() + 2)
        return np.diff(np.take_along_axis(turns.cumsum(axis=2), self.places.searchsorted(limits)[None], 2))

    def pitches(self, least: float, most: float) -> list[float]:
        """The few greatest pitches that the edges keep time with."""
        # On any lattice, most edges crowd into a few places.
        crowded = np.sort(self.counts, axis=1)[:, -self.size // 3 :].sum()
        if least >= most or crowded <= _IN_TIME * self.counts.sum():
            return []
        tried = np.exp(np.arange(np.log(least), np.log(most), np.log(_PITCH_STEP)))
        in_time = abs(self._phases(tried)).sum(axis=(0, 2)) / self.counts.sum()
        is_peak = (in_time >= np.append(in_time[1:], 1)) & (in_time > np.append(0, in_time[:-1]))
        return tried[is_peak & (in_time > _IN_TIME)][::-1][:3].tolist()

    def lines(self, pitch: float) -> Lines:
        """Lines about this far apart, each drawn towards the edges near it."""
        if not len(self.places):
            return Lines(np.array([0.0, self.size]), 0)
        begins, ends = self._phases(np.array([pitch]))
        lag = np.angle((begins * ends.conj()).sum()) % tau
        at = np.arange(self.size + 1)
        middles = self.counts[0] * np.exp(-0.5j * lag) + self.counts[1] * np.exp(0.5j * lag)
        turns = middles * np.exp(-1j * tau / pitch * at)
        reach = int(2 * pitch)
        nearby = np.convolve(turns, np.hanning(2 * reach + 1) ** 2)[reach:-reach]
        drift = np.interp(at, self.places, np.unwrap(np.angle(nearby[self.places])))
        numbers = np.maximum.accumulate(at / pitch + drift / tau)
        # The lines go on at the same pace past both ends.
        numbers = np.concatenate([[numbers[0] - 2], numbers, [numbers[-1] + 2]])
        at = np.concatenate([[-2 * pitch], at, [self.size + 2 * pitch]])
        found = np.interp(np.arange(np.ceil(numbers[0]), numbers[-1]), numbers, at)
        return Lines(found, pitch * lag / tau)

    def walls(self, pitch: float) -> Lines:
        middles, thickness = self.lines(pitch)
        return self._spanning(middles, thickness)

    def seams(self, pitch: float) -> Lines | None:
        """The seams between blocks, if walls begin and end on the same lines, or else halfway between."""
        middles, thickness = self.lines(pitch)
        share = thickness / pitch
        if abs(share - 1 / 2) < 0.09:
            return self._spanning((middles[:, None] + [-thickness / 2, thickness / 2]).ravel(), 0)
        if abs(share - 1 / 2) > 0.3:
            return self._spanning(middles + round(share) * pitch / 2, 0)
        return None

    def _spanning(self, middles: Array, thickness: float) -> Lines:
        first, last = (abs(middles - end).argmin() for end in (thickness / 2, self.size - thickness / 2))
        return Lines(middles[first : last + 1], thickness)


def lattices(wall: Array) -> Iterator[tuple[Lines, Lines]]:
    """Guesses at the level and the upright lines of a mask of wall: square ones first, and coarse ones."""
    thickness, corridor = breadth(wall), breadth(wall, False)
    least = max(_LEAST_PITCH, 0.4 * max(thickness, corridor))
    most = 3 * (thickness + corridor)
    axes = _Axis(wall.T), _Axis(wall)
    down, across = (axis.pitches(least, min(axis.size / 1.5, most)) for axis in axes)
    pairs = list(product(down, across))
    if not any(max(pair) < OBLONG * min(pair) for pair in pairs):
        # Few walls, or a texture, may hide the pitch along one axis.
        pairs += [(pitch, pitch) for pitch in down[:1] + across[:1]]
    pairs = sorted(pairs, key=lambda pair: (max(pair) > OBLONG * min(pair), -min(pair)))[:4]
    for pair in pairs:
        for find in (_Axis.seams, _Axis.walls):
            rows, columns = map(find, axes, pair)
            if rows and columns and min(len(rows.middles), len(columns.middles)) > 2:
                yield rows, columns
        # A route in the walls' colour runs halfway between them, and so halves their pitch.
        if pair in pairs[:2] and rows and columns and min(len(rows.middles), len(columns.middles)) > 8:
            yield Lines(rows.middles[::2], rows.thickness), Lines(columns.middles[::2], columns.thickness)
