"""Loops, made by opening dead ends."""

from dataclasses import replace

import numpy as np

from ...arrays import Array
from ...grids import Grid
from ...model.trace import Trace
from ..parts.carving import Carving, followed_by
from ..parts.directions import any_direction
from ..parts.randomness import LOOP_ORDER, LOOP_WALL, noise
from ..parts.wall_arrays import open_walls

_NEVER = 2**32


def open_loops(grid: Grid, links: Array, carving: Carving, share: float, seed: int) -> Carving:
    """Remove `share` of the dead ends: in random order, each that is still one opens a wall of `links`.

    The wall may lead into another dead end and cure that too. So this works out when every dead
    end would be cured, and stops at the moment when enough of them are.
    """
    dead_ends = np.bitwise_count(carving.exits) == 1
    closed = links & ~carving.exits
    nodes = np.flatnonzero(dead_ends & (closed > 0)).astype(np.int32)
    wanted = min(round(float(share) * np.count_nonzero(dead_ends)), len(nodes))
    if not wanted:
        return carving
    turns = noise(seed, LOOP_ORDER, nodes).astype(np.int64)
    directions = any_direction(grid, closed[nodes], noise(seed, LOOP_WALL, nodes))

    beyond = grid.neighbours(nodes, directions)
    helpers = np.flatnonzero(dead_ends[beyond])
    helped = np.searchsorted(nodes, beyond[helpers])
    # A dead end that is cured before its turn opens nothing, which in turn affects later ones.
    opens = np.ones(len(nodes), bool)
    while True:
        cured = turns.copy()
        np.minimum.at(cured, helped, np.where(opens[helpers], turns[helpers], _NEVER))
        if np.array_equal(opens, opens := cured == turns):
            break

    opens &= turns <= np.partition(cured, wanted - 1)[wanted - 1]
    nodes, directions, turns = nodes[opens], directions[opens], turns[opens]
    exits = carving.exits.copy()
    open_walls(grid, exits, nodes, directions)

    def record() -> Trace:
        order = np.argsort(turns, kind="stable")
        return followed_by(grid, carving.record(), nodes[order], directions[order], "loops")

    return replace(carving, exits=exits, record=record)
