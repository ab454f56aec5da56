"""The first rounds of dead-end filling on a flat square lattice, 64 nodes at a time."""

from collections.abc import Sequence

import numpy as np

from ...arrays import Array
from ...grids import Grid
from ...grids.square import DOWN, LEFT, RIGHT, UP

LOW_BITS = np.uint64(0x0101010101010101)
EIGHTHS = np.arange(8, dtype=np.uint64)[:, None]
ROUNDS = 4
"""How many rounds pass between counts of what is left."""
SPARSE, FEW = 300, 300
"""Once a round fills less than one node in `SPARSE`, and `FEW` more, a list of the dead ends is quicker."""


def fill_crowded_rounds(grid: Grid, exits: Array, keep: Sequence[int]) -> Array:
    """The exits left once dead ends have become sparse. The nodes in `keep` are spared.

    The nodes are folded in eighths, so that bit `k` of byte `i` stands for node
    `k * length + i`. A *plane* holds one such bit for every node, and a round is a few operations
    on whole planes.
    """
    # An eighth is a whole number of words, and longer than a row.
    width, length = grid.width, 8 * max(grid.size // 64 + 1, grid.width // 8 + 1)
    folded = np.zeros(8 * length, np.uint8)
    folded[: grid.size] = exits
    words = folded.view(np.uint64).reshape(8, -1)
    right, down = (np.bitwise_or.reduce((words >> way & LOW_BITS) << EIGHTHS) for way in (RIGHT, DOWN))
    spared = np.zeros(length // 8, np.uint64)
    for node in keep:
        spared.view(np.uint8)[node % length] |= 1 << node // length

    before, links = np.inf, _count(right) + _count(down)
    while before - links > ROUNDS * (grid.size // SPARSE + FEW):
        for _ in range(ROUNDS):
            left, up = _behind(right, 1), _behind(down, width)
            is_straight, is_bend = (left & right) | (up & down), (left | right) & (up | down)
            stays = is_straight | is_bend | spared
            right &= stays & _ahead(stays, 1)
            down &= stays & _ahead(stays, width)
        before, links = links, _count(right) + _count(down)

    words[:] = 0
    for way, plane in ((UP, _behind(down, width)), (RIGHT, right), (DOWN, down), (LEFT, _behind(right, 1))):
        words |= (plane >> EIGHTHS & LOW_BITS) << way
    return folded[: grid.size]


def _count(plane: Array) -> int:
    return int(np.bitwise_count(plane).sum(dtype=np.int32))


def _behind(plane: Array, offset: int) -> Array:
    """The plane with, at each node, the bit of the node `offset` before it."""
    bits = plane.view(np.uint8)
    return np.concatenate([bits[-offset:] * 2, bits[:-offset]]).view(np.uint64)


def _ahead(plane: Array, offset: int) -> Array:
    """The plane with, at each node, the bit of the node `offset` after it."""
    bits = plane.view(np.uint8)
    return np.concatenate([bits[offset:], bits[:offset] >> 1]).view(np.uint64)
