"""Minimum spanning trees of a grid, by Borůvka's algorithm in whole-array rounds."""

from collections.abc import Callable

import numpy as np

from ...arrays import Array
from ...grids import Grid
from .carving import bands, of_band, open_walls

Weigh = Callable[[Array, Array], Array]
"""Gives a whole number from 0 to 2**32 for the wall in a direction of a node, for many at once."""
Walls = tuple[Array, Array, Array]
"""The pieces on either side of each wall, and its weight."""

# A weight's low bits name its wall, as 8 × node + direction. So no two weights are equal.
_NAME_BITS = 28
_NAME = 2**_NAME_BITS - 1
_UNSET = np.iinfo(np.int64).max


def lightest_tree(grid: Grid, links: Array, weigh: Weigh, task: str = "Carving") -> Array:
    """The exits of the lightest tree within `links`; of a tree for each piece, if they are in pieces.

    Each band of rows is first shrunk to its seams, the rows that it shares with the bands next to
    it. Of its other walls, only the lightest tree between those seams can matter. These few walls
    are settled together at the end.
    """
    exits = np.zeros(grid.size, np.uint8)
    row = grid.columns
    remaining: list[Walls] = []
    for band, nodes in enumerate(bands(grid, task, least_rows=16)):
        near, far, weights = _walls(grid, links, nodes, weigh)
        seams = np.full(len(nodes) + row, -1, np.intp)
        if len(nodes) < grid.size:
            seams[:row], seams[-row:] = np.arange(2 * row).reshape(2, row)
        opened, (near, far, weights) = _merge((near - nodes[0], far - nodes[0], weights), seams)
        open_walls(grid, exits, *_named(opened))
        candidates, _ = _merge((near, far, weights), np.full(2 * row, -1))
        kept = np.searchsorted(weights & _NAME, candidates & _NAME)
        remaining.append((near[kept] + band * row, far[kept] + band * row, weights[kept]))
    near, far, weights = map(np.concatenate, zip(*remaining, strict=True))
    opened, _ = _merge((near, far, weights), np.full((len(remaining) + 1) * row, -1))
    open_walls(grid, exits, *_named(opened))
    return exits


def keeping(kept: Array, weigh: Weigh) -> Weigh:
    """Weights by which the passages in the exits `kept` come before all others."""

    def weights(nodes: Array, directions: Array) -> Array:
        closed = kept[nodes] >> directions & 1 == 0
        return (weigh(nodes, directions).astype(np.int64) + 1) * closed

    return weights


def by_weight(grid: Grid, exits: Array, weigh: Weigh) -> tuple[Array, Array]:
    """The nodes and directions of the passages in `exits`, lightest first."""
    return _named(np.sort(np.concatenate([_walls(grid, exits, nodes, weigh)[2] for nodes in bands(grid)])))


def _merge(walls: Walls, seams: Array) -> tuple[Array, Walls]:
    """Borůvka's rounds: every piece opens its lightest wall, and joins the piece beyond.

    `seams[piece]` is -1, or the number of a piece that has to wait because not all its walls are
    here. Returns the weights of the walls opened, and the walls left between the waiting pieces.
    """
    near, far, weights = walls
    opened = [weights[:0]]
    while len(weights):
        lightest = np.full(len(seams), _UNSET, np.int64)
        np.minimum.at(lightest, near, weights)
        np.minimum.at(lightest, far, weights)
        lightest[seams >= 0] = -1
        near_picks, far_picks = lightest[near] == weights, lightest[far] == weights
        # Where both sides pick the same wall, only one of them moves.
        by_near, by_far = np.flatnonzero(near_picks), np.flatnonzero(far_picks & ~near_picks)
        if not len(by_near) + len(by_far):
            break
        opened += weights[by_near], weights[by_far]

        leaders = np.arange(len(seams))
        leaders[near[by_near]] = far[by_near]
        leaders[far[by_far]] = near[by_far]
        survivors = np.flatnonzero((leaders == np.arange(len(seams))) & (lightest != _UNSET))
        while ((higher := leaders[leaders]) != leaders).any():
            leaders = higher

        numbers = np.zeros(len(seams), np.intp)
        numbers[survivors] = np.arange(len(survivors))
        numbers, seams = numbers[leaders], seams[survivors]
        near, far = numbers[near], numbers[far]
        parting = np.flatnonzero(near != far)
        near, far, weights = near[parting], far[parting], weights[parting]
    return np.concatenate(opened), (seams[near], seams[far], weights)


def _walls(grid: Grid, links: Array, nodes: Array, weigh: Weigh) -> Walls:
    """The `links` that lead from a band of `nodes` to higher nodes, in the order of their names."""
    onward = np.packbits(grid.offsets > 0, axis=1, bitorder="little").ravel()[of_band(grid.kinds, nodes)]
    names = np.flatnonzero(np.unpackbits(of_band(links, nodes) & onward, bitorder="little").view(bool))
    names += 8 * nodes[0]
    near, directions = names >> 3, names & 7
    weights = weigh(near, directions).astype(np.int64) << _NAME_BITS | names
    return near, grid.neighbours(near, directions), weights


def _named(weights: Array) -> tuple[Array, Array]:
    """The node and the direction of the wall that has each weight."""
    names = (weights & _NAME).astype(np.intp)
    return names >> 3, names & 7
