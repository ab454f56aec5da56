"""Filling dead ends thousands at a time, which leaves less for a search to do."""

from collections.abc import Sequence

import numpy as np

from ...arrays import Array, ArrayLike
from ...grids import Grid
from ...model.maze import Maze
from ..dead_end_filling import search_the_rest
from ..search import Search
from ..tuning import Tuning
from .bit_planes import fill_crowded_rounds

FEW = 80
"""With fewer dead ends than this, a round of NumPy calls no longer pays."""
PLANES_FROM = 20_000
"""From this many nodes on, a square grid is worth turning into bit planes."""
_IS_ONE_BIT = bytes(exits.bit_count() == 1 for exits in range(256))


def has_one_exit(exits: Array) -> Array:
    return np.frombuffer(bytearray(exits.data).translate(_IS_ONE_BIT), bool)


class OneWay:
    """Codes for the nodes, and tables that say where a code with just one exit leads."""

    def __init__(self, grid: Grid, exits: Array, spared: ArrayLike) -> None:
        count = len(grid.offsets) << grid.degree
        self.grid = grid
        self.codes = grid.codes(exits).astype(np.min_scalar_type(2 * count - 1))
        # Spared nodes get codes from the tables' second half, where nothing leads anywhere.
        self.codes[np.asarray(spared)] += count
        self.way_out = np.zeros(2 * count, np.intp)
        """[code] -> the offset of its one neighbour."""
        self.way_in = np.zeros(2 * count, self.codes.dtype)
        """[code] -> the bit of that neighbour's exits that leads back."""
        one_exit = (np.arange(len(grid.offsets))[:, None] << grid.degree) + (1 << np.arange(grid.degree))
        self.way_out[one_exit], self.way_in[one_exit] = grid.offsets, 1 << grid.backs


class Filler(OneWay):
    """Closes the way into each dead end, round by round, and spares the nodes in `keep`."""

    def __init__(self, grid: Grid, exits: Array, keep: Sequence[int]) -> None:
        super().__init__(grid, exits, keep)
        self.filled: list[Array] = []
        self._stamps = np.empty(grid.size, self.codes.dtype)
        found = has_one_exit(exits)
        found[list(keep)] = False
        self.dead_ends = np.flatnonzero(found)

    @property
    def exits(self) -> Array:
        """The exits that are left."""
        return (self.codes & (1 << self.grid.degree) - 1).astype(np.uint8, copy=False)

    def fill_round(self) -> None:
        """Fill all of the present dead ends at once."""
        codes = self.codes[self.dead_ends].astype(np.intp)
        mouths, closed = self.dead_ends + self.way_out[codes], self.way_in[codes]
        np.subtract.at(self.codes, mouths, closed)
        self.codes[self.dead_ends] = 0
        self.filled.append(self.dead_ends)
        # Dead ends that share a mouth close different bits of it; the last one speaks for them all.
        self._stamps[mouths] = closed
        is_next = self.way_in[self.codes[mouths].astype(np.intp)].astype(bool)
        is_next &= self._stamps[mouths] == closed
        self.dead_ends = mouths[is_next]

    def fill_while_many(self) -> Array:
        """The exits left once dead ends have become few. Every route that visits no node twice survives."""
        while len(self.dead_ends) >= FEW:
            self.fill_round()
        return self.exits

    def fill_all(self) -> Array:
        """The exits left when there is no dead end."""
        self.fill_while_many()
        codes, way_out, way_in = self.codes.data, self.way_out.tolist(), self.way_in.tolist()
        queue = self.dead_ends.tolist()
        for node in queue:
            if closed := way_in[code := codes[node]]:
                codes[mouth := node + way_out[code]] -= closed
                if way_in[codes[mouth]]:
                    queue.append(mouth)
        self.filled.append(np.array(queue, np.intp))
        return self.exits


def without_most_dead_ends(maze: Maze) -> Array:
    """The exits left after as much filling as is quick."""
    grid, exits, ends = maze.grid, maze.exits, [maze.start_node, *maze.goal_nodes]
    if grid.is_square_lattice and grid.degree == 4 and grid.size >= PLANES_FROM:
        exits = fill_crowded_rounds(grid, exits, ends)
    return Filler(grid, exits, ends).fill_while_many()


def quick_dead_end_filling(maze: Maze, tuning: Tuning) -> Search:
    """The plain loop's search, with the crowded rounds filled at once."""
    filler = Filler(maze.grid, maze.exits, [maze.start_node, *maze.goal_nodes])
    exits = filler.fill_all()
    return search_the_rest(maze, exits, np.concatenate(filler.filled))
