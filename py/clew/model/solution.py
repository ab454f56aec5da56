"""What a solver found."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..arrays import Array
from ..places import Place
from .maze import Maze
from .trace import Trace


@dataclass(frozen=True, eq=False)
class Solution:
    maze: Maze
    algorithm: str
    solvable: bool | None
    """None if the solver gave up, which says nothing about whether there is a route."""
    nodes: Array = field(repr=False)
    """The route from the start to a goal, as nodes; empty if none was found."""
    guarantee: Callable[[], bool] = field(repr=False)
    record: Callable[[], Trace] = field(repr=False)

    @property
    def unit(self) -> str:
        return self.maze.unit

    @property
    def moves(self) -> int | None:
        return len(self.nodes) - 1 if self.solvable else None

    @cached_property
    def cost(self) -> float | None:
        """The sum over the moves of the cost of the place entered, times √2 for a diagonal."""
        if not self.solvable:
            return None
        grid, costs = self.maze.grid, self.maze.costs
        entered = np.ones(len(self.nodes) - 1) if costs is None else costs[self.nodes[1:]].astype(float)
        if max(grid.lengths) > 1:
            entered *= np.take(grid.lengths, grid.directions(self.nodes[:-1], self.nodes[1:]))
        return float(entered.sum())

    @cached_property
    def optimal(self) -> bool:
        """Whether the algorithm guarantees a cheapest route on this maze."""
        return self.guarantee()

    @cached_property
    def path(self) -> list[Place]:
        """The route as (row, column) pairs, both ends included."""
        rows, columns = self.maze.grid.places(self.nodes)
        if len(rows) > 4 * (side := max(self.maze.grid.rows, self.maze.grid.columns)):
            # On a long route it is quicker to share one Python integer for each row or column.
            rows, columns = np.arange(side).astype(object)[[rows, columns],]
        return list(zip(rows.tolist(), columns.tolist(), strict=True))

    @cached_property
    def trace(self) -> Trace:
        """The search step by step, in the algorithm's true order. It is put together on first use."""
        return self.record()

    @property
    def summary(self) -> str:
        """The result in a sentence."""
        if self.solvable is None:
            return "The solver gave up: it came back to where it began. There may still be a route."
        if self.moves is None or self.cost is None:
            return "No solution: no route joins the start to a goal."
        cost = "" if self.cost == self.moves else f", cost {round(self.cost, 2):.12g}"
        return f"Solved in {self.moves} move{'s' * (self.moves != 1)} ({self.unit}s){cost}."
