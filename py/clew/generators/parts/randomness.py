"""Random numbers that are a hash of (seed, stream, position), the same on every platform.

A link names a maze by its seed, so no number that comes from here may ever change.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np

from ...arrays import Array

MAX_SEED = 2**64 - 1
START, ORDER, PICK, COIN, WALK, WEIGHT, LOOP_ORDER, LOOP_WALL, TERRAIN = range(9)
"""The streams. Each is unrelated to the others."""
FLOOR, STAIRS, CROSSING, TUNNEL, SEAM, ROOM, DOOR, DEAD_END, ROCK, DETOUR, SPECK, DISGUISE, ENDS = range(
    9, 22
)
GOAL, CANDIDATE = 100, 101
FIRST_BLOB = 1000
"""Blobby division takes a stream for each depth, from this one on."""
HALF = 2**31
"""Half of all noise is below this."""
DICE_SIDES = 2**30
"""Python's arithmetic is fastest on numbers below this."""


def _scramble(key: Any) -> Any:
    """The SplitMix64 mixer, for an int or an array of uint64."""
    key = (key + 0x9E3779B97F4A7C15) & MAX_SEED
    key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9 & MAX_SEED
    key = (key ^ key >> 27) * 0x94D049BB133111EB & MAX_SEED
    return key ^ key >> 31


def noise(seed: int | Array, stream: int, positions: Array) -> Array:
    """A random uint32 for each position below 2**32. Within a stream, no two positions share a value.

    Seeds in an array of uint64 broadcast against the positions.
    """
    key = _scramble(_scramble(seed if isinstance(seed, np.ndarray) else int(seed)) ^ stream)
    high, low = np.asarray(key >> 32, np.uint32), np.asarray(key & 2**32 - 1, np.uint32)
    # Every step can be undone, which is what keeps the values distinct.
    values = positions.astype(np.uint32, copy=False) + low
    values *= 0x9E3779B1
    values ^= values >> 16
    values += high
    values *= 0x7FEB352D
    values ^= values >> 15
    values *= 0x846CA68B
    values ^= values >> 16
    return values


def noise_list(seed: int, stream: int, count: int) -> list[int]:
    """The noise at the first `count` positions, for a plain loop."""
    return noise(seed, stream, np.arange(count)).tolist()


def seeds_from(seed: int, stream: int, count: int) -> list[int]:
    """Further seeds, unrelated to this one and to its neighbours."""
    halves = noise_list(seed, stream, 2 * count)
    return [high << 32 | low for high, low in zip(halves[::2], halves[1::2], strict=True)]


def floor_seeds(seed: int, floors: int) -> list[int]:
    return [seed] if floors == 1 else seeds_from(seed, FLOOR, floors)


def in_random_order(nodes: Array, seed: int, stream: int, count: int | None = None) -> Array:
    """The first `count` of `nodes`, or all of them, once they have been shuffled."""
    lots = noise(seed, stream, nodes).astype(np.int64) << 31 | nodes
    if count is not None and count < len(lots):
        lots = np.partition(lots, count)[:count]
    return (np.sort(lots) & 2**31 - 1).astype(np.int32)


def below(values: Array, limits: Array | int) -> Array:
    """Noise scaled to whole numbers from 0 up to, but not including, `limits`."""
    return (values.astype(np.int64) * limits >> 32).astype(np.int32)


def is_within(values: Array, share: float) -> Array:
    """True for about `share` of the noise."""
    return values >> 1 < int(share * HALF)


def random_cell(inside: Array, seed: int) -> int:
    """Any one node of `inside`."""
    return int(random_cells(inside, seed)[0])


def random_cells(inside: Array, seeds: int | Array) -> Array:
    """`random_cell` for each seed."""
    cells = np.flatnonzero(inside)
    return cells[below(noise(seeds, START, np.zeros(1, np.uint32)), len(cells))]


class Dice:
    """An endless run of `rolls` from 0 to `sides` - 1 for scalar loops, made a batch at a time."""

    def __init__(self, seed: int, stream: int, sides: int = DICE_SIDES) -> None:
        self.spent = 0
        """How many rolls have been used, not counting the current batch."""
        self.rolls: Iterator[int] = chain.from_iterable(self._batches(seed, stream, sides))

    def _batches(self, seed: int, stream: int, sides: int) -> Iterator[list[int]]:
        while True:
            count = min(max(self.spent, 512), 16384)
            positions = np.arange(self.spent, self.spent + count, dtype=np.int64)
            yield below(noise(seed, stream, positions), sides).tolist()
            self.spent += count
