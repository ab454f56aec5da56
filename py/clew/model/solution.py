"""What a solver found."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cached_property, partial
from typing import Any

import numpy as np

from ..arrays import Array
from ..places import Place
from .display import Displayed
from .maze import Maze
from .trace import Trace


@dataclass(frozen=True, eq=False)
class Solution(Displayed):
    maze: Maze
    algorithm: str
    solvable: bool | None
    """None if the solver gave up, which says nothing about whether there is a route."""
    nodes: Array = field(repr=False)
    """The route from the start to a goal, as nodes; empty if none was found."""
    guarantee: Callable[[], bool] = field(repr=False)
    record: Callable[[], Trace] = field(repr=False)
    note: str = ""
    """Why the solver gave up, in a sentence."""
    again: Callable[[], "Solution"] | None = field(default=None, repr=False)
    """Runs the same search anew. It pickles, so that a pickled solution need not hold its trace."""
    remark: str = ""
    """What the solver adds to the summary of a route."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        alike = (self.maze, self.algorithm, self.solvable) == (other.maze, other.algorithm, other.solvable)
        return alike and np.array_equal(self.nodes, other.nodes)

    def __hash__(self) -> int:
        return hash((self.maze, self.algorithm, len(self.nodes)))

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        values = {member.name: getattr(self, member.name) for member in fields(self)}
        if self.again:
            values.update(
                guarantee=partial(_anew, self.again, "optimal"), record=partial(_anew, self.again, "trace")
            )
        else:
            values.update(guarantee=partial(_kept, self.optimal), record=partial(_kept, self.trace))
        return Solution, tuple(values.values())

    def _shown(self) -> tuple[Maze, "Solution"]:
        return self.maze, self

    def solves(self, maze: Maze) -> bool:
        """Whether it belongs to `maze`, searched with diagonals or without."""
        return self.maze is maze or self.maze.without_diagonals() == maze.without_diagonals()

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
        """The places of the route, both ends included."""
        return self.maze.places(self.nodes)

    @cached_property
    def trace(self) -> Trace:
        """The search step by step, in the algorithm's true order. It is put together on first use."""
        return self.record()

    @property
    def summary(self) -> str:
        """The result in a sentence."""
        if self.solvable is None:
            return self.note
        if self.moves is None or self.cost is None:
            return "No solution: no route joins the start to a goal."
        cost = "" if self.cost == self.moves else f", cost {round(self.cost, 2):.12g}"
        solved = f"Solved in {self.moves} move{'s' * (self.moves != 1)} ({self.unit}s){cost}."
        return f"{solved} {self.remark}".rstrip()


def _anew(again: Callable[[], Solution], attribute: str) -> Any:
    return getattr(again(), attribute)


def _kept(value: Any) -> Any:
    return value
