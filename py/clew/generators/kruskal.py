"""Kruskal's algorithm: go through the walls in random order, and open each that parts two pieces.

The result is the minimum spanning tree for random weights. Borůvka's algorithm finds that same
tree in a few whole-array rounds, and sorting its passages by weight gives back Kruskal's order.
"""

import numpy as np

from ..arrays import Array
from ..grids import Grid
from ..model.trace import Trace
from .parts.carving import Carving, followed_by, openings
from .parts.randomness import WEIGHT, noise
from .parts.spanning import Weigh, by_weight, keeping, lightest_tree


def carve(grid: Grid, inside: Array, seed: int) -> Carving:
    """A wall that stays closed changes nothing, so the trace has a step only for each that opens."""
    weigh = _random_weights(seed)
    exits = lightest_tree(grid, grid.links(inside), weigh)
    return Carving(exits, lambda: openings(grid, *by_weight(grid, exits, weigh)))


def cut_to_mask(grid: Grid, inside: Array, whole: Carving, seed: int) -> Carving:
    """The part of a whole grid's maze that is `inside`, with Kruskal's algorithm to rejoin its pieces."""
    links = grid.links(inside)
    kept = whole.exits & links
    weigh = _random_weights(seed)
    exits = lightest_tree(grid, links, keeping(kept, weigh))

    def record() -> Trace:
        trace = whole.record()
        assert trace.flips is not None
        shown = inside[trace.nodes]
        steps, nodes = trace.steps[shown], trace.nodes[shown]
        # Steps that fell wholly outside are closed up.
        steps = np.cumsum(np.diff(steps, prepend=0) > 0, dtype=np.int32)
        cut = Trace(steps, nodes, trace.marks[shown], trace.flips[shown] & links[nodes])
        return followed_by(grid, cut, *by_weight(grid, exits ^ kept, weigh))

    return Carving(exits, record)


def _random_weights(seed: int) -> Weigh:
    return lambda nodes, directions: noise(seed, WEIGHT, 8 * nodes + directions)
