"""Minimum spanning trees of a grid, by Borůvka's algorithm in whole-array rounds."""

from collections.abc import Callable

import numpy as np

from ...arrays import Array
from ...grids import Grid
from .randomness import WEIGHT, noise
from .row_bands import BAND, bands
from .wall_arrays import named_walls, open_walls, wall_names, walls_among

Weigh = Callable[[Array, Array], Array]
"""Gives a whole number below 2**32 for the wall in a direction of a node, for many at once."""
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
    are settled together at the end. That needs a flat grid; any other is taken whole.
    """
    exits = np.zeros(grid.size, np.uint8)
    if not grid.is_flat or grid.size <= BAND:
        opened, _ = _merge(_walls(grid, links, np.arange(grid.size), weigh), np.full(grid.size, -1))
        open_walls(grid, exits, *_named(opened))
        return exits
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


def random_weights(seed: int, stream: int = WEIGHT) -> Weigh:
    return lambda nodes, directions: noise(seed, stream, wall_names(nodes, directions))


def preferring(weigh: Weigh, *favourites: Array | None) -> Weigh:
    """Weights by which the passages in the first exits come first, then those in the next, and so on."""

    def weights(nodes: Array, directions: Array) -> Array:
        found = weigh(nodes, directions).astype(np.int64)
        for rank, exits in enumerate(reversed(favourites)):
            if exits is not None:
                found += (~exits[nodes] >> directions & 1).astype(np.int64) << 32 + rank
        return found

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
    near, directions = walls_among(grid, links, nodes[0], nodes[-1] + 1)
    weights = weigh(near, directions).astype(np.int64) << _NAME_BITS | wall_names(near, directions)
    return near, grid.neighbours(near, directions), weights


def _named(weights: Array) -> tuple[Array, Array]:
    """The node and the direction of the wall that has each weight."""
    return named_walls((weights & _NAME).astype(np.intp))
