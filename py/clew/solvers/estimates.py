"""h: the estimate of the cost that remains."""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import sqrt

import numpy as np

from ..arrays import Array
from ..grids import Grid
from ..model.maze import Maze
from .tuning import DEFAULT_TUNING, Tuning

PAGE_BITS = 12
"""Estimates are worked out for 4,096 nodes at a time, as a search gets to them."""
ROUNDING = 1e-9
"""Costs that differ by less than this share of the cheapest move are equal: sums of √2 are rounded."""
NEAR_SHARE = 1000
"""A goal is near if a square that reaches it holds less than one node in this many."""

DISTANCES: dict[str, Callable[[Array, Array], Array]] = {
    "manhattan": np.add,
    "euclidean": np.hypot,
    "octile": lambda across, down: np.maximum(across, down) + (sqrt(2) - 1) * np.minimum(across, down),
    "chebyshev": np.maximum,
}


def cheapest_move(maze: Maze) -> float:
    """The least cost of entering any place."""
    if maze.costs is None:
        return 1.0
    least = maze.costs.argmin()
    return float(maze.costs[least] if maze.inside[least] else maze.costs[maze.inside].min())


def looks_near(maze: Maze) -> bool:
    """Whether a goal is so close, for the size of the maze, that work on every node is unlikely to pay."""
    if maze.grid.size < NEAR_SHARE:
        return False
    moves = maze.grid.least_cost(np.array([maze.start_node]), np.array(maze.goal_nodes)).min()
    return bool(float(moves) ** 2 * NEAR_SHARE < maze.grid.size)


class Estimate:
    """The weighted h from a node to the nearest of `targets`, which are the goals unless given.

    It is a distance counted in moves, times the cost of the cheapest move.
    """

    def __init__(
        self, maze: Maze, tuning: Tuning = DEFAULT_TUNING, targets: Sequence[int] | None = None
    ) -> None:
        self._maze, self._grid, self._tuning = maze, maze.grid, tuning
        self._targets = np.array(maze.goal_nodes if targets is None else targets, np.int32)[:, None]
        self.is_zero = tuning.heuristic == "zero" or not tuning.weight
        self.known = np.zeros(maze.grid.size)
        """[node] -> its h, once its page has been filled."""
        self._view, self._has_page = self.known.data, [self.is_zero] * ((maze.grid.size >> PAGE_BITS) + 1)

    def __call__(self, node: int) -> float:
        """The h of one node. Loops keep this method, since it is quicker to call than its object."""
        if not self._has_page[node >> PAGE_BITS]:
            self.fill_page(node)
        return self._view[node]

    def fill_page(self, node: int) -> slice:
        """Work out h for the nodes numbered near `node`, and say which those are."""
        number = node >> PAGE_BITS
        page = slice(number << PAGE_BITS, min((number + 1) << PAGE_BITS, self._grid.size))
        if not self._has_page[number]:
            self.known[page] = self.of(np.arange(page.start, page.stop, dtype=np.int32))
            self._has_page[number] = True
        return page

    def of(self, nodes: Array) -> Array:
        """The h of many nodes at once."""
        if self.is_zero:
            return np.zeros(len(nodes))
        if self._tuning.heuristic == "auto":
            moves = self._grid.least_cost(nodes, self._targets)
        else:
            moves = self._distances(nodes)
        return (moves.min(axis=0) if len(moves) > 1 else moves[0]) * self.scale

    @cached_property
    def scale(self) -> float:
        return self._tuning.weight * cheapest_move(self._maze)

    def _distances(self, nodes: Array) -> Array:
        """[target, node] -> the named distance between their centres, plus one for each flight of stairs."""
        grid, flat = self._grid, self._grid.flat
        apart = abs(flat.tiling.centres(nodes % flat.size) - flat.tiling.centres(self._targets % flat.size))
        across, down = apart[..., 0], apart[..., 1]
        if grid.wrap:
            across = np.minimum(across, abs(flat.columns * flat.tiling.pitch[0] - across))
        if grid.wrap == "torus":
            down = np.minimum(down, abs(flat.rows * flat.tiling.pitch[1] - down))
        stairs = abs(nodes // flat.size - self._targets // flat.size) if grid.floors > 1 else 0
        return DISTANCES[self._tuning.heuristic](across, down) / self._move_length + stairs

    @cached_property
    def _move_length(self) -> float:
        return 1.0 if self._grid.flat.is_square_lattice else _longest_move(self._grid.flat)

    def is_consistent(self, backward: bool = False) -> bool:
        """Whether no move lowers h by more than it costs. Then h is never too high either."""
        maze, grid, tuning = self._maze, self._grid, self._tuning
        if self.is_zero or (tuning.heuristic == "auto" and tuning.weight <= 1):
            return True
        for first in range(0, grid.size, 1 << PAGE_BITS):
            self.fill_page(first)
        for direction in range(grid.degree):
            nodes = np.flatnonzero(maze.exits & 1 << direction)
            others = grid.neighbours(nodes, direction)
            entered = nodes if backward else others
            costs = grid.lengths[direction] * (1 if maze.costs is None else maze.costs[entered].astype(float))
            if (self.known[nodes] - self.known[others] > costs * (1 + ROUNDING)).any():
                return False
        return True


def _longest_move(flat: Grid) -> float:
    """The greatest distance between the centres of neighbours. Cells of a kind are alike but for rings."""
    one_of_each = flat.kinds.astype(np.int32) << flat.degree | flat.sides
    if flat.name == "polar":
        one_of_each += np.arange(flat.size, dtype=np.int32) // flat.columns * (one_of_each.max() + 1)
    samples = np.zeros(one_of_each.max() + 1, np.int32)
    samples[one_of_each] = np.arange(flat.size, dtype=np.int32)
    longest = 0.0
    for direction in range(flat.degree):
        nodes = samples[flat.sides[samples] & 1 << direction > 0]
        apart = flat.tiling.centres(flat.neighbours(nodes, direction)) - flat.tiling.centres(nodes)
        longest = max(longest, np.hypot(*apart.T).max(initial=0))
    return longest or 1.0
