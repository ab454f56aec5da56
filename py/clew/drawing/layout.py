"""Where a grid's cells, sides and doors are drawn. All other drawing asks here, and knows no tiling."""

from collections.abc import Iterator
from functools import cached_property
from math import ceil
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..grids import Grid
from ..grids.tiling import RingTiling
from .segments import bands, lengths, spread

Window = tuple[int, int]
"""How many of each layer's rows and columns to draw, counted from its first."""

LANDSCAPE = 1.4
SEAM_MARGIN = 1
_ARCS_IN_A_TURN = 24
_CIRCULAR = 0.586
"""Two curves whose control points go this far towards a corner make very nearly a quarter circle."""


class Pieces(NamedTuple):
    segments: Array
    owners: Array
    """[segment] -> the index, among the nodes asked about, of the one that it belongs to."""


class Layout:
    """A square cell is one unit across. Floors lie side by side; a tunnel lies under its bridge.

    A *door* is the middle of a side. The side numbered `middle` stands for the cell's centre.
    """

    def __init__(self, grid: Grid, aspect: float = LANDSCAPE) -> None:
        """Floors are arranged to suit a space that is `aspect` times as wide as it is high."""
        self.grid, self.tiling = grid, grid.tiling
        self.is_curved = isinstance(self.tiling, RingTiling)
        self.is_upright = grid.flat.is_square_lattice or grid.unit == "block"
        self.breadth = 1.0 if self.is_upright else 0.8
        """What lines are in proportion to. Other shapes' doors are narrower than their cells."""

        outlines = self.tiling.outlines
        self.middle = outlines.shape[1] - 1
        self._sides = np.stack([outlines[:, :-1], outlines[:, 1:]], axis=2)
        has_length = lengths(np.diff(outlines, axis=1)) > 0
        self.real_sides = np.packbits(has_length, axis=1, bitorder="little")[:, 0]
        """[kind of the tiling] -> the sides that it has. An outline may repeat a corner."""
        middles = self.tiling.middles[:, None]
        self._doors = np.concatenate([self._sides.mean(axis=2), middles], axis=1)
        self._hubs = np.broadcast_to(middles, self._doors.shape).copy()
        if self.is_curved:
            # A way goes round the middle of a ring, and turns off straight through a door.
            self._hubs[..., 0] = self._doors[..., 0]
        self._arrange(aspect)

    def _arrange(self, aspect: float) -> None:
        """Set `extent`, `label_height`, and `shifts`: [layer] -> the (x, y) of its top left."""
        floors, wrap = self.grid.floors, self.grid.wrap
        margins = SEAM_MARGIN * np.array([wrap is not None, wrap == "torus"])
        panel = np.array(self.tiling.extent) + 2 * margins
        self.label_height = float(max(panel[0], 8) / 22) if floors > 1 else 0
        # Whole units keep the walls of every floor on whole pixels.
        heading = ceil(2 * self.label_height)
        panel[1] += heading
        steps = np.ceil(panel + max(self.label_height, 1))

        def extent(across: int) -> Array:
            return steps * (across - 1, ceil(floors / across) - 1) + panel

        across = min(range(1, floors + 1), key=lambda count: max(extent(count) / (aspect, 1)))
        rows, columns = np.divmod(np.arange(self.grid.layers) % floors, across)
        self.shifts = np.stack([columns, rows], axis=1) * steps + margins + (0, heading)
        self.extent: tuple[float, float] = tuple(extent(across).tolist())

    def kinds(self, nodes: Array) -> Array:
        """Each node's kind in the tiling."""
        return self.tiling.kinds[self._beneath(nodes)]

    def _beneath(self, nodes: Array) -> Array:
        return nodes % self.grid.flat.size if self.grid.layers > 1 else nodes

    def node_bands(self, wanted: Array, window: Window | None = None, overlap: int = 0) -> Iterator[Array]:
        """The nodes that are `wanted`, a few rows at a time, with `overlap` more rows either side."""
        grid = self.grid
        height, width = window or (grid.rows, grid.columns)
        for layer, table in enumerate(wanted.reshape(grid.layers, grid.rows, grid.columns)):
            table = table[:height, :width]
            for band in bands(*table.shape):
                top = max(band.start - overlap, 0)
                rows, columns = np.nonzero(table[top : band.stop + overlap])
                yield (rows + (layer * grid.rows + top)) * grid.columns + columns

    def drawn(self, nodes: Array, points: Array) -> Array:
        """Where points are drawn that are given as [node, ..., (x, y)] from each node's origin."""
        for_each = (len(nodes), *[1] * (points.ndim - 2), 2)
        points = self.tiling.project(points + self.tiling.origins(self._beneath(nodes)).reshape(for_each))
        if self.shifts.any():
            points += self.shifts.take(nodes // self.grid.flat.size, axis=0).reshape(for_each)
        return points

    def centres(self, nodes: Array) -> Array:
        return self.drawn(nodes, self.tiling.middles.take(self.kinds(nodes), axis=0))

    def doors(self, nodes: Array, sides: Array) -> Array:
        return self.drawn(nodes, self._look_up(self._doors, nodes, sides))

    def outwards(self, nodes: Array, sides: Array) -> Array:
        """The unit vector that points out through each door."""
        ends = self.drawn(nodes, self.side_lines(nodes, sides))
        across, down = (ends[:, 1] - ends[:, 0]).T
        return np.stack([down, -across], axis=1) / np.maximum(np.hypot(across, down), 1e-9)[:, None]

    @cached_property
    def room(self) -> float:
        """The radius of a disc that fits in any cell."""
        if self.is_curved:
            return self.breadth / 2
        reaches = lengths(self._doors[:, :-1] - self._doors[:, -1:])
        return float(reaches.min())

    def side_lines(self, nodes: Array, sides: Array) -> Array:
        """One side of each node, clockwise, measured from its origin."""
        return self._look_up(self._sides, nodes, sides)

    def _look_up(self, table: Array, nodes: Array, sides: Array) -> Array:
        numbers = self.kinds(nodes).astype(np.intp) * table.shape[1] + sides
        return table.reshape(-1, *table.shape[2:]).take(numbers, axis=0)

    def sides(self, nodes: Array, sides: Array) -> Pieces:
        return self.pieces(nodes, self.side_lines(nodes, sides)[:, None])

    def outlines(self, nodes: Array) -> Pieces:
        return self.pieces(nodes, self._sides.take(self.kinds(nodes), axis=0))

    def ways(self, nodes: Array, entries: Array, exits: Array, is_round: bool) -> Pieces:
        """The line through each cell from one door to another."""
        first, last = (self._look_up(self._doors, nodes, sides) for sides in (entries, exits))
        first_hub, last_hub = (self._look_up(self._hubs, nodes, sides) for sides in (entries, exits))
        if not is_round:
            corners = [first, first_hub, last_hub, last] if self.is_curved else [first, first_hub, last]
            points = np.stack(corners, axis=1)
            return self.pieces(nodes, np.stack([points[:, :-1], points[:, 1:]], axis=2))

        # A door that is its own hub heads for the other's.
        has_first = (first != first_hub).any(axis=1, keepdims=True)
        has_last = (last != last_hub).any(axis=1, keepdims=True)
        halfway = (first + last) / 2
        first_hub, last_hub = (
            np.where(has_first, first_hub, np.where(has_last, last_hub, halfway)),
            np.where(has_last, last_hub, np.where(has_first, first_hub, halfway)),
        )
        turns_back = (abs((first_hub - first) - (last_hub - last)) < 1e-9).all(axis=1, keepdims=True)
        reach = np.where(turns_back, 1, _CIRCULAR)
        before, after = first + reach * (first_hub - first), last + reach * (last_hub - last)
        points = np.stack([first, before, (before + after) / 2, after, last], axis=1)
        return self.pieces(nodes, np.stack([points[:, :3], points[:, 2:]], axis=1))

    def pieces(self, nodes: Array, segments: Array) -> Pieces:
        """Segments given as [node, segment, point, (x, y)] from each node's origin, as they are drawn."""
        each = segments.shape[1]
        segments = segments.reshape(-1, *segments.shape[2:])
        steps = segments[:, -1] - segments[:, 0]
        kept = np.flatnonzero(abs(steps[:, 0]) + abs(steps[:, 1]) > 1e-9)
        segments, owners = segments.take(kept, axis=0), kept // each
        if self.is_curved:
            return self._bent(nodes, segments, owners)
        return Pieces(_straightened(self.drawn(nodes[owners], segments)), owners)

    def _bent(self, nodes: Array, segments: Array, owners: Array) -> Pieces:
        """Cut each segment into short parts, and fit a curve through each one's ends and middle."""
        turns = abs(segments[:, -1, 0] - segments[:, 0, 0]) / self.grid.columns
        counts = np.maximum(np.ceil(turns * _ARCS_IN_A_TURN - 1e-9), 1).astype(np.intp)
        wholes, numbers = spread(counts)
        segments, owners = segments.take(wholes, axis=0), owners[wholes]
        shares = ((numbers[:, None] + (0, 0.5, 1)) / counts[wholes, None])[..., None]
        starts, ends = segments[:, :1], segments[:, -1:]
        points = starts + shares * (ends - starts)
        if segments.shape[1] == 3:
            points += 2 * shares * (1 - shares) * (segments[:, 1:2] - (starts + ends) / 2)
        points = self.drawn(nodes[owners], points)
        points[:, 1] = 2 * points[:, 1] - (points[:, 0] + points[:, 2]) / 2
        has_length = lengths(points[:, 2] - points[:, 0]) > 1e-9
        return Pieces(_straightened(points[has_length]), owners[has_length])


def _straightened(segments: Array) -> Array:
    """Mark as straight the curves that are."""
    if segments.shape[1] == 3:
        (pull_x, pull_y), (across, down) = (segments[:, 1:] - segments[:, :1]).transpose(1, 2, 0)
        segments[abs(pull_x * down - pull_y * across) < 1e-7, 1] = np.nan
    return segments


def each_side(nodes: Array, sides: Array, count: int) -> tuple[Array, Array]:
    """A node and a side for each of the first `count` bits that is set in `sides`."""
    owners, numbers = np.nonzero(sides[:, None] & (1 << np.arange(count)).astype(np.uint8))
    return nodes[owners], numbers
