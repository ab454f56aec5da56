"""Tables that turn a node's code, which is its kind and exits, into its moves."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TypeVar

import numpy as np

from ..arrays import Array
from ..grids import Grid
from ..grids.grid import open_directions

Entry = TypeVar("Entry")
Table = tuple[tuple[int, ...], ...]

SOURCE = 1
"""This stands for no move, as does 0, which marks a node that has not been reached."""


class Moves:
    """A grid's moves. Each has a number that fits a byte, so a byte can say how a node was reached."""

    def __init__(
        self, offsets: Table, backs: Table, lengths: tuple[float, ...], orders: tuple[tuple[int, ...], ...]
    ) -> None:
        self._offsets, self._lengths, self._degree = offsets, lengths, len(offsets[0])
        self._breadth_order, self._depth_order = orders
        numbered: dict[tuple[int, int, float], int] = {}
        self.numbers = [
            [numbered.setdefault(move, len(numbered) + 2) for move in zip(*kind, lengths, strict=False)]
            for kind in zip(offsets, backs, strict=True)
        ]
        """[kind][direction] -> the number of that move."""
        self.offset_of = [0, 0, *(offset for offset, _, _ in numbered)]
        self.length_of = [0.0, 0.0, *(length for _, _, length in numbered)]

    def _by_code(self, entries: Sequence[Sequence[Entry]], order: tuple[int, ...]) -> list[tuple[Entry, ...]]:
        """From [kind][direction] -> entry to [code] -> the entries of the open directions, in `order`."""
        ways = open_directions(order, self._degree)
        return [tuple([kind[direction] for direction in way]) for kind in entries for way in ways]

    @cached_property
    def offsets(self) -> list[tuple[int, ...]]:
        """[code] -> what to add to the node to get each neighbour."""
        return self._by_code(self._offsets, self._breadth_order)

    @cached_property
    def depth_first_offsets(self) -> list[tuple[int, ...]]:
        return self._by_code(self._offsets, self._depth_order)

    @cached_property
    def offsets_and_lengths(self) -> list[tuple[tuple[int, float], ...]]:
        entries = [list(zip(kind, self._lengths, strict=False)) for kind in self._offsets]
        return self._by_code(entries, self._breadth_order)

    @cached_property
    def offsets_and_numbers(self) -> list[tuple[tuple[int, int], ...]]:
        entries = [[(self.offset_of[number], number) for number in kind] for kind in self.numbers]
        return self._by_code(entries, self._breadth_order)

    @cached_property
    def number_table(self) -> Array:
        """[code, slot] -> the number of the move, or 0 where it is closed. A row fills one machine word."""
        degree, order = self._degree, np.array(self._breadth_order)
        is_open = np.arange(1 << degree)[:, None] >> order & 1
        table = np.zeros((len(self.numbers), 1 << degree, 4 if degree <= 4 else 8), np.uint8)
        table[:, :, :degree] = is_open * np.array(self.numbers)[:, None, order]
        return table.reshape(-1, table.shape[2])

    @cached_property
    def number_words(self) -> Array:
        """[code] -> that row as one word, which is quicker to look up."""
        return self.number_table.view(f"u{self.number_table.shape[1]}").ravel()

    @cached_property
    def offset_table(self) -> Array:
        """[code, slot] -> the offset of the move, or 0 where it is closed."""
        return np.array(self.offset_of, np.intp)[self.number_table]

    def retrace(self, node: int, came_by: Sequence[int]) -> Array:
        """The nodes from the source to `node`, given the number of the move that reached each."""
        route, offset_of = [node], self.offset_of
        while offset := offset_of[came_by[node]]:
            node -= offset
            route.append(node)
        return np.array(route, np.int32)[::-1]


_shared_moves = lru_cache(maxsize=16)(Moves)


def moves_of(grid: Grid) -> Moves:
    """Grids with the same moves share their tables, which take longer to make than a small search."""
    offsets, backs = (tuple(map(tuple, table.tolist())) for table in (grid.offsets, grid.backs))
    return _shared_moves(offsets, backs, grid.lengths, (grid.breadth_order, grid.depth_order))
