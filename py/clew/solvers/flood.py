"""The breadth-first queue that searches, measures and the heat map all run on."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from ..arrays import Array
from ..grids import Grid
from .moves import SOURCE, moves_of
from .search import REPORT_EVERY, report

WIDE = 36
"""From this many waiting nodes on, a round of NumPy calls beats a scalar loop."""
BATCH = 512


class Flood:
    """Breadth-first search from `sources`, in the exact order of the textbook's queue.

    A stretch of the queue can be expanded all at once without changing that order. So a short queue
    goes through a scalar loop and a long one through NumPy, and the flood switches as it goes.
    """

    def __init__(self, grid: Grid, exits: Array, sources: Sequence[int]) -> None:
        self.grid = grid
        self.moves = moves_of(grid)
        self._came_by = bytearray(grid.size)
        self.came_by = np.frombuffer(self._came_by, np.uint8)
        """[node] -> the number of the move that reached it."""
        self.came_by[list(sources)] = SOURCE
        self.frontier: list[int] | Array = list(sources)
        self.visited: list[Array] = []
        """The nodes taken from the queue, in stretches."""
        self._source_count = len(sources)
        self._codes = grid.codes(exits)
        self._code_view = self._codes.data

    def run(self, goals: Sequence[int] = ()) -> int | None:
        """Spread until a goal is in the queue, and return the first one; None if none is reachable."""
        goal_nodes, count, reported = np.array(goals, np.intp), 0, 0
        while not np.count_nonzero(self.came_by[goal_nodes]):
            if not len(self.frontier):
                return None
            self.advance(BATCH)
            count += len(self.visited[-1])
            if count > reported + REPORT_EVERY:
                report(reported := count, self.grid.size)
        newest, wanted = np.concatenate([*self.visited[-1:], self.frontier]).tolist(), set(goals)
        return next(int(node) for node in newest if node in wanted)

    def advance(self, count: int) -> None:
        """Visit the whole frontier if it is wide, and otherwise the next `count` nodes of the queue."""
        frontier = self.frontier
        if len(frontier) >= WIDE:
            self._advance_together(np.asarray(frontier, np.intp))
            return
        queue = frontier if isinstance(frontier, list) else frontier.tolist()
        came_by, codes, moves = self._came_by, self._code_view, self.moves.offsets_and_numbers
        for node in islice(queue, count):
            for offset, move in moves[codes[node]]:
                if not came_by[neighbour := node + offset]:
                    came_by[neighbour] = move
                    queue.append(neighbour)
        self.visited.append(np.array(queue[:count], np.intp))
        self.frontier = queue[count:]

    def _advance_together(self, frontier: Array) -> None:
        """List every node's neighbours in turn, and keep the first mention of each new one."""
        came_by, offsets, numbers = self.came_by, self.moves.offset_table, self.moves.number_words
        codes = self._codes[frontier].astype(np.intp)
        # A closed direction is a move of 0, which leads to a node that has been reached.
        neighbours = offsets.take(codes, 0).ravel()
        neighbours += frontier.repeat(offsets.shape[1])
        (unreached,) = np.logical_not(came_by[neighbours]).nonzero()
        new, moves = neighbours[unreached], numbers[codes].view(np.uint8)[unreached]
        # Backwards, so that of two writes to one node the earlier stands.
        came_by[new[::-1]] = moves[::-1]
        self.visited.append(frontier)
        self.frontier = new[came_by[new] == moves]

    def route_to(self, node: int) -> Array:
        return self.moves.retrace(node, self._came_by)

    def parents(self, nodes: Array) -> Array:
        """The node that each was reached from; a source is its own parent."""
        return nodes - np.array(self.moves.offset_of, np.int32)[self.came_by[nodes]]

    def first_reached(self, nodes: list[int] | Array) -> int | None:
        """The first of `nodes` that this flood has reached, if any."""
        if isinstance(nodes, list):
            return next(filter(self._came_by.__getitem__, nodes), None)
        reached = nodes[self.came_by.take(nodes) > 0]
        return int(reached[0]) if len(reached) else None

    def order(self) -> Array:
        """Every node that has entered the queue, in order."""
        return np.concatenate([*self.visited, self.frontier], dtype=np.int32, casting="unsafe")

    def distances(self) -> Array:
        """[node] -> its moves from the nearest source, or -1 if it has not entered the queue."""
        order, sources = self.order(), self._source_count
        found = np.full(self.grid.size, -1, np.int32)
        found[order] = np.arange(len(order), dtype=np.int32)
        # Parents stand in the queue in the same order as their children, so each level ends where the
        # children of the level before it do.
        children = np.bincount(found[self.parents(order[sources:])], minlength=len(order))
        queued_after = (children.cumsum(dtype=np.int32) + sources).data
        ends = [0, sources]
        while ends[-1] < len(order):
            ends.append(queued_after[ends[-1] - 1])
        found[order] = np.repeat(np.arange(len(ends) - 1, dtype=np.int32), np.diff(ends))
        return found
