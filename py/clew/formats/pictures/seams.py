"""Where the seams between a picture's tiles may lie, whatever is drawn on the tiles."""

import numpy as np

from ...arrays import Array
from .coded import Picture, apart
from .regions import some_rows

LEAST_TILE = 5
"""The fewest pixels across a tile, and tiles across a picture."""
_BEATS = 12
"""Over how many tiles a pitch is measured."""


def seams_of(picture: Picture) -> list[list[Array]]:
    """Guesses at the level seams, and guesses at the upright ones."""
    return [
        _seams(picture.colours[side[some_rows(side, 200_000)]]) for side in (picture.codes.T, picture.codes)
    ]


def _pitch(lines: Array) -> float:
    """The distance at whose multiples edges recur along [line, pixel, channel], and not halfway between."""
    length = lines.shape[1]
    edges = np.sqrt(apart(lines[:, 1:], lines[:, :-1]))
    power = abs(np.fft.rfft(edges - edges.mean(axis=1, keepdims=True), 2 * length)) ** 2
    recurrence = np.fft.irfft(power.sum(axis=0))[:length]
    tried = np.exp(np.arange(np.log(LEAST_TILE), np.log(length / LEAST_TILE), 0.5 / length))[:, None]
    lags = tried * np.arange(1, _BEATS + 1)
    on_beat, off_beat = (np.interp(at, np.arange(length), recurrence) for at in (lags, lags - tried / 2))
    # An odd multiple of the pitch keeps time too, but has fewer beats to show for it.
    is_seen = lags < length / 2
    scores = (on_beat - off_beat).sum(axis=1, where=is_seen) / is_seen.sum(axis=1) ** 0.75
    return float(tried[scores.argmax(), 0])


def _seams(lines: Array) -> list[Array]:
    """Edges may recur within a tile, or only in every second or third, so several pitches are tried."""
    length = lines.shape[1]
    sums = np.pad(lines.cumsum(axis=1, dtype=np.float32), ((0, 0), (1, 0), (0, 0))).swapaxes(0, 1)

    def contrast(seams: Array) -> float:
        """The mean of a tile is free of its texture, and differs most from the next if neither is mixed."""
        at = seams[(seams >= 0) & (seams <= length)].round().astype(np.intp)
        means = np.diff(sums[at], axis=0) / np.diff(at)[:, None, None]
        return float((np.diff(means, axis=0) ** 2).sum())

    def in_step(pitch: float) -> Array:
        firsts = np.arange(round(pitch)) - round(pitch) // 2
        guesses = [np.arange(first, length + pitch / 2, pitch) for first in firsts]
        contrasts = np.array([contrast(seams) for seams in guesses])
        # Anywhere between two characters does as well as elsewhere, and the middle is safest.
        reach = len(firsts) // 4
        smoothed = sum(np.roll(contrasts, by) * (reach + 1 - abs(by)) for by in range(-reach, reach + 1))
        return guesses[np.argmax(smoothed)]

    pitches = _pitch(lines) * np.array([2, 1, 1 / 2, 1 / 3])
    return [in_step(pitch) for pitch in pitches[(pitches >= LEAST_TILE) & (pitches <= length / LEAST_TILE)]]
