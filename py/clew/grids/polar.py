"""Rings round a central cell. Positions count clockwise from the top."""

from functools import cached_property

import numpy as np

from ..arrays import Array
from ..errors import MazeError, counted, whole_number
from ..places import Place
from .grid import Grid
from .tiling import RingTiling, Tiling

OUT, SECOND_OUT, CLOCKWISE, IN, ANTICLOCKWISE = range(5)


def _cells_in(ring: int) -> int:
    """A ring doubles its cells once they would be more than about 1.5 wide."""
    return (1, 6, 12)[ring] if ring < 3 else 12 << int(ring // 3).bit_length()


class PolarGrid(Grid):
    """Each ring is a row with as many columns as the outermost has cells.

    A cell of an inner ring spans several columns and is the first node of its span. So the offsets
    to its neighbours come from a short table, as on any other grid.
    The centre's six directions all lead out.
    """

    name = "polar"
    title = "Rings"
    max_side = 1024
    degree = 6
    breadth_order = (IN, OUT, SECOND_OUT, ANTICLOCKWISE, CLOCKWISE, 5)
    depth_order = (OUT, SECOND_OUT, CLOCKWISE, IN, ANTICLOCKWISE, 5)

    def __init__(self, width: int, height: int) -> None:
        """`height` is the number of rings; `width` plays no part."""
        self.width = self.height = self.rows = whole_number(height, "number of rings", 1, self.max_side)
        self.columns = _cells_in(max(1, self.rows - 1))
        self.spans = np.array([self.columns // _cells_in(ring) for ring in range(self.rows)], np.int32)

        kinds = np.zeros((self.rows, self.columns), np.uint8)
        numbers: dict[tuple[int, int, int, int], int] = {}
        spans = [*self.spans.tolist(), 1]
        for ring in range(1, self.rows):
            inner, span, outer = spans[ring - 1 : ring + 2]
            cells = kinds[ring, ::span]
            # Cells differ by their place under the inward neighbour, and at the seam.
            period = inner // span
            groups = [(period + first, slice(first, None, period)) for first in range(period)]
            for position, group in [*groups, (0, slice(1)), (len(cells) - 1, slice(-1, None))]:
                cells[group] = numbers.setdefault((inner, span, outer, position * span), len(numbers) + 1)
        self.kinds = kinds.ravel()
        described = [self._describe_centre(), *(self._describe(*key) for key in numbers)]
        offsets, backs, outlines, middles = zip(*described, strict=True)
        self.offsets, self.backs = np.array(offsets, np.int32), np.array(backs, np.uint8)
        self._outlines, self._middles = np.array(outlines, float), np.array(middles, float)

    @cached_property
    def tiling(self) -> Tiling:
        return RingTiling(self.columns, self.kinds, self._outlines, self._middles, (2 * self.rows,) * 2)

    def _describe_centre(self) -> tuple[object, ...]:
        sixths = [self.columns // 6 * side for side in range(7)]
        return [self.columns + x for x in sixths[:6]], [IN] * 6, [(x, 1) for x in sixths], (0, 0)

    def _describe(self, inner: int, span: int, outer: int, column: int) -> tuple[object, ...]:
        """The offsets, backs, outline and middle of the cell at `column`, given three rings' spans."""
        row = self.columns
        clockwise = span - row if column + span == row else span
        anticlockwise = row - span if column == 0 else -span
        return (
            [row, row + outer, clockwise, -row - column % inner, anticlockwise, 0],
            [IN, IN, ANTICLOCKWISE, column % inner // span, CLOCKWISE, 0],
            [(0, 1), (outer, 1), (span, 1), (span, 0), (0, 0), (0, 1), (0, 1)],
            (span / 2, 0.5),
        )

    @property
    def label(self) -> str:
        return counted(self.rows, "ring")

    @cached_property
    def cells(self) -> Array:
        cells = self.kinds > 0
        cells[0] = True
        return cells

    def _find_sides(self) -> Array:
        by_ring = np.full(self.rows, 1 << CLOCKWISE | 1 << IN | 1 << ANTICLOCKWISE, np.uint8)
        by_ring[:-1] |= 1 << OUT
        by_ring[:-1][self.spans[:-1] > self.spans[1:]] |= 1 << SECOND_OUT
        by_ring[0] = 0b111111 if self.rows > 1 else 0
        return np.repeat(by_ring, self.columns) * self.cells

    def node(self, place: Place, what: str = "place") -> int:
        ring, position = self._on_one_layer(place, what)
        if not 0 <= ring < self.rows:
            limit = f"rings run from 0 to {self.rows - 1}"
        elif not 0 <= position < _cells_in(ring):
            limit = f"positions in ring {ring} run from 0 to {_cells_in(ring) - 1}"
        else:
            return ring * self.columns + position * int(self.spans[ring])
        raise MazeError(f"The {what} ({ring},{position}) is outside the maze: {limit}.")

    def places(self, nodes: Array) -> tuple[Array, ...]:
        rings, columns = super().places(nodes)
        return rings, columns // self.spans[rings]

    def place(self, node: int) -> Place:
        ring, column = super().place(node)
        return ring, column // int(self.spans[ring])

    def least_cost(self, nodes: Array, goal: Array) -> Array:
        return abs(nodes // self.columns - goal // self.columns)
