"""Random numbers that are a hash of (seed, stream, position), the same on every platform.

A link names a maze by its seed, so no number that comes from here may ever change.
"""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from ...arrays import Array

MAX_SEED = 2**64 - 1
START, ORDER, PICK, COIN, WALK, WEIGHT, LOOP_ORDER, LOOP_WALL, TERRAIN = range(9)
"""The streams. Each is unrelated to the others."""
DICE_SIDES = 2**30
"""Python's arithmetic is fastest on numbers below this."""


def _scramble(key: int) -> int:
    """The SplitMix64 mixer."""
    key = (key + 0x9E3779B97F4A7C15) & MAX_SEED
    key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9 & MAX_SEED
    key = (key ^ key >> 27) * 0x94D049BB133111EB & MAX_SEED
    return key ^ key >> 31


def noise(seed: int, stream: int, positions: Array) -> Array:
    """A random uint32 for each position below 2**32. Within a stream, no two positions share a value."""
    high, low = divmod(_scramble(_scramble(int(seed)) ^ stream), 2**32)
    values = positions.astype(np.uint32)
    # Every step can be undone, which is what keeps the values distinct.
    values += low
    values *= 0x9E3779B1
    values ^= values >> 16
    values += high
    values *= 0x7FEB352D
    values ^= values >> 15
    values *= 0x846CA68B
    values ^= values >> 16
    return values


def below(values: Array, limits: Array | int) -> Array:
    """Noise scaled to whole numbers from 0 up to, but not including, `limits`."""
    return (values.astype(np.int64) * limits >> 32).astype(np.int32)


def random_cell(inside: Array, seed: int) -> int:
    """Any one node of `inside`."""
    cells = np.flatnonzero(inside)
    return int(cells[below(noise(seed, START, np.zeros(1)), len(cells))[0]])


class Dice:
    """An endless run of `rolls` from 0 to `sides` - 1 for scalar loops, made a batch at a time."""

    def __init__(self, seed: int, stream: int, sides: int = DICE_SIDES) -> None:
        self.spent = 0
        """How many rolls have been used, not counting the current batch."""
        self.rolls: Iterator[int] = chain.from_iterable(self._batches(seed, stream, sides))

    def _batches(self, seed: int, stream: int, sides: int) -> Iterator[list[int]]:
        while True:
            count = min(max(self.spent, 1024), 16384)
            positions = np.arange(self.spent, self.spent + count, dtype=np.int64)
            yield below(noise(seed, stream, positions), sides).tolist()
            self.spent += count
