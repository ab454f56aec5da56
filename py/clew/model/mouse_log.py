"""What a robot mouse did and what it noted, step by step."""

from array import array
from typing import Any

import numpy as np

from ..grids import Grid

WALLS, TEXT, COLOUR = range(3)
"""What a change is to: the walls that the mouse knows round a cell, the cell's text, or its colour."""
HEADINGS = 8
"""Headings count eighths of a turn, clockwise from north."""


class MouseLog:
    """Each `move` begins a step, and what is noted afterwards belongs to it. The first is step 0."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.poses: list[tuple[float, float, int]] = []
        """[step] -> row, column and heading. Half a cell on is 0.5, and rows count on through the layers."""
        self.captions: list[tuple[int, str]] = []
        """The step from which each holds, and what the mouse is then doing."""
        self._changes = array("i")
        self._present: dict[tuple[int, int], int] = {}
        self._words = {"": 0}

    def __len__(self) -> int:
        """The number of steps and changes, by which a caller can bound the log."""
        return len(self.poses) + len(self._changes) // 4

    def move(self, row: float, column: float, heading: int) -> None:
        self.poses.append((row, column, heading % HEADINGS))

    def caption(self, text: str) -> None:
        self.captions.append((self._step, text))

    def wall(self, node: int, direction: int, is_known: bool = True) -> None:
        """Note a wall on one side of a cell, or forget it. The cell beyond has it too."""
        sides = [(node, direction)]
        if self.grid.sides[node] >> direction & 1:
            back = self.grid.backs[self.grid.kinds[node], direction]
            sides.append((int(self.grid.neighbours(node, direction)), int(back)))
        for cell, side in sides:
            others = self._present.get((WALLS, cell), 0) & ~(1 << side)
            self._change(WALLS, cell, others | is_known << side)

    def text(self, node: int, text: str) -> None:
        self._change(TEXT, node, self._words.setdefault(text, len(self._words)))

    def colour(self, node: int, colour: str) -> None:
        """`colour` is #rrggbb, or "" for none."""
        self._change(COLOUR, node, self._words.setdefault(colour, len(self._words)))

    def as_arrays(self) -> dict[str, Any]:
        """A row of "changes" is a step, what changed, a node, and its wall bits or its word's number."""
        return {
            "poses": np.array(self.poses, np.float32),
            "changes": np.array(self._changes, np.int32).reshape(-1, 4),
            "words": list(self._words),
            "captions": self.captions,
        }

    @property
    def _step(self) -> int:
        return max(0, len(self.poses) - 1)

    def _change(self, what: int, node: int, value: int) -> None:
        if self._present.get((what, node), 0) != value:
            self._present[what, node] = value
            self._changes.extend((self._step, what, node, value))
