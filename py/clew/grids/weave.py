"""Square cells, some of which are bridges with a tunnel beneath."""

from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Array
from ..errors import MazeError
from .derived import LayeredGrid
from .grid import Grid
from .square import DOWN, LEFT, RIGHT, UP

ACROSS, UPRIGHT = 1, 2
"""How a tunnel runs: left to right, or up and down."""
_TUNNEL_SIDES = np.array([0, 1 << LEFT | 1 << RIGHT, 1 << UP | 1 << DOWN], np.uint8)
_SETS_OF_SIDES = 16


class WeaveGrid(LayeredGrid):
    """Layer 0 is the surface, and layer 1 holds the tunnels.

    `crossings` gives each surface node 0, ACROSS or UPRIGHT. A tunnel takes over two sides of its
    bridge. A surface cell's kind says which of its sides lead down into a tunnel.
    """

    layers = 2
    crossings: Array

    def __init__(self, base: Grid, crossings: bytes) -> None:
        if base.name != "square" or base.layers > 1:
            raise MazeError("Passages can cross only in a square maze with one floor.")
        super().__init__(base, "with bridges")
        self.crossings = np.frombuffer(crossings, np.uint8)
        self._check_crossings()
        goes_down = np.arange(_SETS_OF_SIDES)[:, None] >> np.arange(self.degree) & 1
        surface = base.offsets[:, None] + goes_down * base.size
        tunnel = base.flat.offsets - base.size
        self.offsets = np.concatenate([surface.reshape(-1, self.degree), tunnel]).astype(np.int32)
        self.backs = np.tile(base.flat.backs, (len(self.offsets), 1))

    def _check_crossings(self) -> None:
        if self.crossings.size != self.base.size or self.crossings.max() > UPRIGHT:
            raise MazeError("The crossings must give 0, 1 or 2 for each cell.")
        bridges = self.crossings.reshape(self.height, self.width) > 0
        if bridges[[0, -1]].any() or bridges[:, [0, -1]].any():
            raise MazeError("A bridge cannot be on the edge of the maze.")
        if (bridges[1:] & bridges[:-1]).any() or (bridges[:, 1:] & bridges[:, :-1]).any():
            raise MazeError("Two bridges cannot be side by side.")

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return WeaveGrid, (self.base, self.crossings.tobytes())

    @cached_property
    def kinds(self) -> Array:
        flat, tunnel_sides = self.flat, _TUNNEL_SIDES[self.crossings]
        surface = self.base.kinds * _SETS_OF_SIDES
        for direction in range(self.degree):
            mouths = flat.neighbours(np.flatnonzero(tunnel_sides & 1 << direction), direction)
            surface[mouths] |= 1 << flat.backs[0, direction]
        return np.concatenate([surface, np.full(flat.size, len(self.offsets) - 1, np.uint8)])

    @cached_property
    def cells(self) -> Array:
        return np.concatenate([self.base.cells, self.crossings > 0])

    def _find_sides(self) -> Array:
        tunnel_sides = _TUNNEL_SIDES[self.crossings]
        return np.concatenate([self.base.sides & ~tunnel_sides, tunnel_sides])
