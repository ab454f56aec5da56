"""The maze that a plain loop works on, a wall at a time."""

from collections.abc import Iterable

import numpy as np

from ...arrays import Array
from ...grids import Grid
from ...model.trace import REACHED, UNSEEN
from .carving import Carving
from .stepping import Log

Wall = tuple[int, int]
"""A cell and a direction."""


class Walls:
    """Begins with the passages of `exits`, or with every wall standing, and notes each change."""

    def __init__(self, grid: Grid, exits: Array | None = None) -> None:
        self.exits = bytearray(grid.size if exits is None else exits.tobytes())
        self.log = Log()
        self._kinds, self._offsets, self._backs = (
            grid.kinds.tolist(),
            grid.offsets.tolist(),
            grid.backs.tolist(),
        )

    def beyond(self, cell: int, direction: int) -> int:
        return cell + self._offsets[self._kinds[cell]][direction]

    def passages(self, cell: int) -> list[tuple[int, int]]:
        """The direction of each of the cell's passages, and the cell that it leads to."""
        offsets = enumerate(self._offsets[self._kinds[cell]])
        return [
            (direction, cell + offset) for direction, offset in offsets if self.exits[cell] >> direction & 1
        ]

    def open(self, cell: int, direction: int) -> None:
        """Carve a passage, as a step of its own."""
        self._toggle(cell, direction, REACHED)
        self.log.end_step()

    def build(self, walls: Iterable[Wall]) -> None:
        """Close these passages, all in one step."""
        for cell, direction in walls:
            self._toggle(cell, direction, UNSEEN)
        self.log.end_step()

    def carving(self) -> Carving:
        return Carving(np.frombuffer(self.exits, np.uint8), self.log.trace)

    def _toggle(self, cell: int, direction: int, mark: int) -> None:
        kind = self._kinds[cell]
        other, door, back = (
            cell + self._offsets[kind][direction],
            1 << direction,
            1 << self._backs[kind][direction],
        )
        self.exits[cell] ^= door
        self.exits[other] ^= back
        self.log.mark(cell, mark, door)
        self.log.mark(other, mark, back)
