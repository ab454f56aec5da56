"""Sidewinder: each row is cut into runs, and every run opens upward from one of its cells."""

import numpy as np

from ..arrays import Array
from ..grids import Grid
from .parts.carving import Carving, any_direction, carved_in_bands, of_band
from .parts.randomness import COIN, ORDER, PICK, below, noise
from .parts.rows import RIGHT, UPWARD


def carve(grid: Grid, seed: int) -> Carving:
    """In reading order, each cell opens one wall: to its right, or else above some cell of its run."""

    def walls(nodes: Array) -> tuple[Array, Array]:
        sides, top_row = of_band(grid.sides, nodes), nodes < grid.columns
        tails = noise(seed, COIN, nodes) < 2**31
        ends = np.flatnonzero(tails & ~top_row | (sides & 1 << RIGHT == 0))
        lengths = np.diff(ends, prepend=-1)
        chosen = nodes[0] + ends
        chosen -= below(noise(seed, PICK, chosen), lengths)
        upward = any_direction(grid.sides[chosen] & UPWARD[grid.name], noise(seed, ORDER, chosen))

        nodes, directions = nodes.copy(), np.full(len(nodes), RIGHT, np.uint8)
        nodes[ends], directions[ends] = chosen, upward
        if top_row[0]:
            # The top row is a single run, with nothing above it.
            return np.delete(nodes, ends[0]), np.delete(directions, ends[0])
        return nodes, directions

    return carved_in_bands(grid, walls)
