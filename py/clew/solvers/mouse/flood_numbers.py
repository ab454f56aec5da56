"""A mouse's map: the distance from each place to its targets, past the walls that it knows."""

from collections import deque
from collections.abc import Collection, Iterable
from heapq import heapify, heappop, heappush

import numpy as np

from ...grids import Grid
from ..moves import moves_of

CUT_OFF = 1 << 30


class FloodNumbers:
    def __init__(self, grid: Grid) -> None:
        self._grid, self._offsets = grid, moves_of(grid).offsets
        # A code is a node's kind and exits, so clearing one of its low bits closes that exit.
        self._codes: list[int] = grid.codes(grid.sides).tolist()
        self.numbers = [CUT_OFF] * grid.size

    def fill_from(self, targets: Collection[int]) -> list[int]:
        """Number every place by breadth-first search. Returns the places."""
        self.numbers = numbers = [CUT_OFF] * self._grid.size
        for target in targets:
            numbers[target] = 0
        queue = deque(targets)
        while queue:
            node = queue.popleft()
            for neighbour in self._neighbours(node):
                if numbers[neighbour] == CUT_OFF:
                    numbers[neighbour] = numbers[node] + 1
                    queue.append(neighbour)
        return np.flatnonzero(self._grid.cells).tolist()

    def ways_out(self, node: int) -> list[int]:
        return [direction for direction in self._grid.breadth_order if self._codes[node] >> direction & 1]

    def add_walls(self, node: int, directions: Iterable[int]) -> list[int]:
        """Close these sides, and flood again only where that matters. Returns the places renumbered."""
        grid, beside = self._grid, [node]
        for direction in directions:
            if self._codes[node] >> direction & 1:
                beside.append(neighbour := int(grid.neighbours(node, direction)))
                self._codes[node] ^= 1 << direction
                self._codes[neighbour] ^= 1 << int(grid.backs[grid.kinds[node], direction])
        drained = self._drain(beside)
        self._refill(drained)
        return drained

    def _drain(self, suspects: list[int]) -> list[int]:
        """Wipe each number that has no neighbour one lower, which may leave others without."""
        numbers, drained = self.numbers, []
        while suspects:
            node = suspects.pop()
            if 0 < (number := numbers[node]) < CUT_OFF:
                neighbours = self._neighbours(node)
                if number - 1 not in [numbers[neighbour] for neighbour in neighbours]:
                    numbers[node] = CUT_OFF
                    drained.append(node)
                    suspects += [neighbour for neighbour in neighbours if numbers[neighbour] == number + 1]
        return drained

    def _refill(self, drained: list[int]) -> None:
        """Let the water back in from the places round the drained ones, lowest first."""
        numbers = self.numbers
        shore = {other for node in drained for other in self._neighbours(node) if numbers[other] < CUT_OFF}
        frontier = [(numbers[node], node) for node in shore]
        heapify(frontier)
        while frontier:
            number, node = heappop(frontier)
            for neighbour in self._neighbours(node):
                if numbers[neighbour] == CUT_OFF:
                    numbers[neighbour] = number + 1
                    heappush(frontier, (number + 1, neighbour))

    def _neighbours(self, node: int) -> list[int]:
        return [node + offset for offset in self._offsets[self._codes[node]]]
