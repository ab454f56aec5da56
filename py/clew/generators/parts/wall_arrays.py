"""Many walls at once, each given as a node and a direction."""

import numpy as np

from ...arrays import Array
from ...grids import Grid


def wall_names(nodes: Array, directions: Array | int) -> Array:
    """One number for a node's wall in a direction."""
    return 8 * nodes + directions


def named_walls(names: Array) -> tuple[Array, Array]:
    """The inverse of `wall_names`."""
    return names >> 3, names & 7


def walls_among(grid: Grid, exits: Array, first: int = 0, last: int | None = None) -> tuple[Array, Array]:
    """The node and direction of each passage in `exits`, once: from the lower node, if in this range."""
    upward = np.packbits(grid.offsets > 0, axis=1, bitorder="little").ravel()[grid.kinds[first:last]]
    bits = np.unpackbits(exits[first:last] & upward, bitorder="little")
    return named_walls(np.flatnonzero(bits.view(bool)) + 8 * first)


def both_sides(grid: Grid, nodes: Array, directions: Array) -> tuple[tuple[Array, Array], ...]:
    """The (nodes, exit bits) on the near side of some walls, and those on the far side."""
    sides = directions.astype(np.intp)
    if len(grid.offsets) > 1:
        sides += grid.kinds[nodes].astype(np.intp) * grid.degree
    far = nodes + grid.offsets.ravel()[sides], (1 << grid.backs).ravel()[sides]
    return (nodes, 1 << directions.astype(np.uint8)), far


def open_walls(grid: Grid, exits: Array, nodes: Array, directions: Array) -> None:
    """Open, in `exits`, a wall of each node. The walls must be distinct, and still closed."""
    for side, bits in both_sides(grid, nodes, directions):
        np.add.at(exits, side, bits)


def toggle_walls(grid: Grid, exits: Array, nodes: Array, directions: Array) -> None:
    """Open, in `exits`, each of these walls that is closed, and close each that is open."""
    for side, bits in both_sides(grid, nodes, directions):
        np.bitwise_xor.at(exits, side, bits)
