"""An entry in the list of solvers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array
from ..declared import declared
from ..errors import choose
from ..model.maze import Maze
from .estimates import Estimate
from .priority import key_function
from .search import Search
from .tuning import DEFAULT_TUNING, Tuning

SMALL = 400
"""Up to this many nodes, a plain loop is as quick as any short cut."""


@dataclass(frozen=True)
class Solver:
    title: str
    search: Callable[[Maze, Tuning], Search]
    """The plain algorithm."""
    is_optimal: Callable[[Maze, Tuning], bool]
    about: str
    short_cut: Callable[[Maze, Tuning], Search | None] | None = None
    """A quicker way to the same route and trace. It gives None for a maze or tuning that it does not suit."""
    objection: Callable[[Maze], str] = lambda maze: ""
    """Why the solver does not suit a maze, in a sentence; empty if it does."""
    tunings: tuple[str, ...] = ()
    """The settings of `Tuning` that it heeds, as links name them."""
    frontier: str = ""
    """What it keeps its places in: "queue", "stack", "heap", or nothing."""
    priority: str = ""
    """What a heap is ordered by, or what bounds the depth: "g", "h" or "g + h"."""

    def heeded(self, given: Mapping[str, Any]) -> Tuning:
        """The tuning for these keywords. All are checked, but only those in `tunings` are kept."""
        if not given:
            return DEFAULT_TUNING
        names = {field: choose(declared(Tuning), field, "solver setting").name for field in given}
        checked = Tuning(**given)
        return Tuning(**{field: getattr(checked, field) for field in given if names[field] in self.tunings})

    def priorities(
        self, maze: Maze, tuning: Tuning, nodes: Array, g: Array, arrivals: Array, backward: bool = False
    ) -> tuple[Array, Array, Array]:
        """For a frontier's nodes: their h, their priority, and the indices that put the next to visit first.

        Arrivals may be numbered in any way that rises with time. `backward` is for a search from the goals.
        """
        tuning = self.heeded(vars(tuning)) if "h" in self.priority else Tuning(heuristic="zero")
        h = Estimate(maze, tuning, [maze.start_node] if backward else None).of(nodes)
        keys = key_function(maze, tuning, self.priority)(g, h, arrivals)
        return h, g * ("g" in self.priority) + h, np.lexsort(keys[::-1])

    def run(self, maze: Maze, tuning: Tuning) -> Search:
        if self.short_cut and maze.grid.size > SMALL and (search := self.short_cut(maze, tuning)):
            return search
        return self.search(maze, tuning)
