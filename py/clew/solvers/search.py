"""What the solvers share: their result, and their memory of the way back."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..grids import Grid
from ..model.trace import REACHED, RETREATED, Trace, events

NO_ROUTE = np.empty(0, np.int32)
SOURCE = 1
ROUNDING = 1e-9
"""A route must be cheaper by this much to count as better, since sums of √2 are rounded."""
REPORT_EVERY = 1 << 16
"""How many scalar steps a solver takes between reports of its progress."""


@dataclass(frozen=True)
class Search:
    route: Array
    record: Callable[[], Trace]
    gave_up: bool = False


class Crumbs:
    """A byte for each node that says by which step it was reached: 0 if it was not, 1 for a source.

    `strides[crumb]` is that step's offset, and `of[kind, direction]` the crumb that a move leaves.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        numbers: dict[tuple[int, int], int] = {}
        self.of = [
            [numbers.setdefault(step, len(numbers) + 2) for step in zip(offsets, backs, strict=True)]
            for offsets, backs in zip(grid.offsets.tolist(), grid.backs.tolist(), strict=True)
        ]
        self.strides = [0, 0, *(offset for offset, _ in numbers)]
        self.bytes = bytearray(grid.size)
        self.array = np.frombuffer(self.bytes, np.uint8)

    def moves(self, order: Sequence[int]) -> list[tuple[tuple[int, int], ...]]:
        """[code] -> (offset, crumb) for each open direction, in `order`."""
        ways = self.grid.open_directions(order)
        by_kind = [[(self.strides[crumb], crumb) for crumb in kind] for kind in self.of]
        return [tuple([moves[direction] for direction in way]) for moves in by_kind for way in ways]

    def packed_moves(self) -> Array:
        """[code] -> the crumbs of its moves in breadth order, or 0 where closed, as the bytes of one word."""
        degree, order = self.grid.degree, np.array(self.grid.breadth_order)
        slots = np.zeros((len(self.of), 1 << degree, 4 if degree <= 4 else 8), np.uint8)
        slots[:, :, :degree] = (np.arange(1 << degree)[:, None] >> order & 1) * np.array(self.of)[
            :, None, order
        ]
        return slots.view(f"u{slots.shape[2]}").ravel()

    def parents(self, nodes: Array) -> Array:
        """The node that each was reached from; a source is its own parent."""
        return nodes - np.array(self.strides, np.int32)[self.array[nodes]]

    def route_to(self, node: int) -> Array:
        """The nodes from the source to `node`."""
        crumbs, strides = self.bytes, self.strides
        route = [node]
        while stride := strides[crumbs[node]]:
            node -= stride
            route.append(node)
        return np.array(route, np.int32)[::-1]


def new_walk(start: int) -> "array[int]":
    """A log of where a walker has stood: a node for an advance, and `~node` for a retreat to it."""
    return array("i", [start])


def walk_trace(walk: "array[int]") -> Trace:
    """A step for each move of the walk. A retreat marks the place that it leaves."""
    log = np.frombuffer(walk, np.int32)
    retreats = log < 0
    places = np.where(retreats, ~log, log)
    steps = np.repeat(np.arange(len(log), dtype=np.int32), 1 + retreats.view(np.uint8))
    leaving = np.flatnonzero(steps[:-1] == steps[1:])
    nodes, marks = places[steps], np.full(len(steps), REACHED, np.uint8)
    nodes[leaving], marks[leaving] = places[steps[leaving] - 1], RETREATED
    return events(steps, nodes, marks)
