"""The Maze value and its checks."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from operator import index
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arrays import Array, ArrayLike
from ..errors import MazeError
from ..grids import BlockGrid, DiagonalGrid, Grid, SquareGrid
from ..grids.square import DOWN, RIGHT, exits_between
from ..places import Place, place_text
from .display import Displayed

if TYPE_CHECKING:
    from .backdrop import Backdrop

MAX_GOALS = 1000
MAX_COST = 255
"""The most that a cost held as a byte can be, and that the editor paints."""

Room = tuple[int, int, int, int]
"""(row, column, height, width)."""


@dataclass(frozen=True, eq=False, repr=False)
class Maze(Displayed):
    """An immutable maze. Its arrays are flat, with one entry for each node of its grid."""

    grid: Grid
    inside: Array
    """Whether the node can be stood on: false for a wall block, and for a cell outside the mask."""
    passages: Array | None
    """The open directions of each cell. A block maze has none: all neighbouring floor is joined."""
    start: Place
    goals: tuple[Place, ...]
    costs: Array | None = None
    """The cost of entering each node, as `checked_costs` gives it; None if it is 1 everywhere."""
    backdrop: "Backdrop | None" = None
    """The picture that it was read from, if the answer is to be drawn on that."""
    rooms: tuple[Room, ...] = ()
    doors: tuple[Place, ...] = ()
    has_picture: bool = False
    """Whether the route fills in a hidden picture."""

    def __post_init__(self) -> None:
        goals = tuple(dict.fromkeys(self.checked_place(goal, "goal") for goal in self.goals))
        if not 1 <= len(goals) <= MAX_GOALS:
            raise MazeError(f"A maze needs from 1 to {MAX_GOALS} goals, not {len(goals)}.")
        object.__setattr__(self, "start", self.checked_place(self.start, "start"))
        object.__setattr__(self, "goals", goals)
        for array in (self.inside, self.passages, self.costs):
            if array is not None:
                array.flags.writeable = False

    def checked_place(self, given: Any, what: str) -> Place:
        """`given` as a place that can be stood on; `what` names it in the error if it is not one."""
        try:
            place = tuple(map(index, given))
        except TypeError:
            place = ()
        if len(place) not in (2, 3):
            raise MazeError(f"The {what} must be a (row, column) of whole numbers, not {given!r}.")
        if not self.inside[node := self.grid.node(place, what)]:
            if not self.grid.cells[node]:
                raise MazeError(f"The {what} ({place_text(place)}) is on layer 1, but no tunnel is there.")
            where = "in a wall" if self.unit == "block" else "outside the maze's outline"
            raise MazeError(f"The {what} ({place_text(place)}) is {where}.")
        return (*place, 0) if self.grid.layers > 1 and len(place) == 2 else place

    def __eq__(self, other: object) -> bool:
        """A backdrop is a picture of the maze, and no part of it."""
        if not isinstance(other, Maze):
            return NotImplemented
        values, arrays = (
            ("grid", "start", "goals", "rooms", "doors", "has_picture"),
            ("inside", "passages", "costs"),
        )
        return self is other or (
            all(getattr(self, name) == getattr(other, name) for name in values)
            and all(np.array_equal(getattr(self, name), getattr(other, name)) for name in arrays)
        )

    def __hash__(self) -> int:
        return hash((self.grid, self.start, self.goals, self._checksum))

    @cached_property
    def _checksum(self) -> int:
        return zlib.crc32((np.packbits(self.inside) if self.passages is None else self.passages).tobytes())

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return Maze, tuple(getattr(self, field.name) for field in fields(self))

    def __repr__(self) -> str:
        return f"<Maze: {self.shape}, {self.grid.label}, from {self.start} to {list(self.goals)}>"

    def _shown(self) -> tuple["Maze", None]:
        return self, None

    @classmethod
    def from_blocks(
        cls,
        walls: ArrayLike,
        start: Place | None = None,
        goals: Iterable[Place] | None = None,
        costs: ArrayLike | None = None,
    ) -> "Maze":
        """A block maze from a 2-D array that is true or 1 for a wall. Its edge is impassable.

        The ends default to the floor nearest the top-left and bottom-right corners. `costs` has the
        same shape, and gives the cost of entering each block.
        """
        blocks = _table(walls, "walls")
        grid = BlockGrid(blocks.shape[1], blocks.shape[0])
        inside = np.logical_not(blocks).ravel()
        terrain = None
        if costs is not None:
            if (table := _table(costs, "costs")).shape != blocks.shape:
                raise MazeError(f"The costs have shape {table.shape}, but the walls have {blocks.shape}.")
            terrain = checked_costs(np.where(inside, table.ravel(), 1))
        return cls.with_default_ends(grid, inside, None, start, goals, terrain)

    @classmethod
    def with_default_ends(
        cls,
        grid: Grid,
        inside: Array,
        passages: Array | None,
        start: Place | None = None,
        goals: Iterable[Place] | None = None,
        costs: Array | None = None,
    ) -> "Maze":
        """A maze whose missing ends are the open places nearest the top left and the bottom right."""
        start = corner(grid, inside) if start is None else start
        goals = [corner(grid, inside, last=True)] if goals is None else goals
        return cls(grid, inside, passages, start, tuple(goals), costs)

    @property
    def shape(self) -> str:
        """The name of the tiling, or "blocks"."""
        return self.grid.name

    @property
    def kind(self) -> str:
        """The shape, and whatever keeps it from being flat: "hex", or "square (torus, 3 floors)"."""
        return f"{self.shape} ({', '.join(self.grid.features)})" if self.grid.features else self.shape

    @property
    def unit(self) -> str:
        """What places and moves count: "cell" or "block"."""
        return self.grid.unit

    @property
    def width(self) -> int:
        return self.grid.width

    @property
    def height(self) -> int:
        return self.grid.height

    @cached_property
    def exits(self) -> Array:
        """[node] -> its open directions, a bit for each."""
        exits = self.grid.links(self.inside) if self.passages is None else self.passages
        exits.flags.writeable = False
        return exits

    @property
    def start_node(self) -> int:
        return self.grid.node(self.start)

    @cached_property
    def goal_nodes(self) -> tuple[int, ...]:
        return tuple(self.grid.node(goal) for goal in self.goals)

    @property
    def is_uniform(self) -> bool:
        """Whether every move costs the same."""
        return self.costs is None and max(self.grid.lengths) == 1

    def edges(self) -> list[tuple[Place, Place]]:
        """Every passage once, as a pair of places."""
        lower, higher = self.grid.edges(self.exits)
        order = np.lexsort((higher, lower))
        return list(zip(self.places(lower[order]), self.places(higher[order]), strict=True))

    def places(self, nodes: Array) -> list[Place]:
        """The place of each node."""
        axes = self.grid.places(nodes)
        side = max(self.grid.rows, self.grid.columns, self.grid.layers)
        if len(nodes) > 4 * side:
            # In a long list it is quicker to share one Python integer for each row or column.
            numbers = np.arange(side).astype(object)
            axes = tuple(numbers[axis] for axis in axes)
        return list(zip(*(axis.tolist() for axis in axes), strict=True))

    def with_diagonals(self) -> "Maze":
        """The same blocks, with diagonal moves allowed."""
        if self.unit != "block":
            raise MazeError("Diagonal moves are for block mazes; this maze has walls between cells.")
        return replace(self, grid=DiagonalGrid(self.width, self.height))

    def without_diagonals(self) -> "Maze":
        return replace(self, grid=BlockGrid(self.width, self.height)) if self.unit == "block" else self

    def with_ends(self, start: Place | None = None, goals: Iterable[Place] | None = None) -> "Maze":
        """The same maze with another start, other goals, or both."""
        start = self.start if start is None else start
        return replace(self, start=start, goals=self.goals if goals is None else tuple(goals))

    def to_blocks(self) -> Array:
        """A 2-D array that is true for a wall. W×H square cells give (2W+1)×(2H+1) blocks."""
        if not self.grid.is_square_lattice:
            raise MazeError(f"Only a flat square maze can be turned into blocks; this one is {self.kind}.")
        outside = ~self.inside.reshape(self.height, self.width)
        if self.unit == "block":
            return outside
        exits = self.exits.reshape(self.height, self.width)
        walls = np.ones((2 * self.height + 1, 2 * self.width + 1), bool)
        walls[1::2, 1::2] = outside
        walls[1::2, 2::2] = exits & 1 << RIGHT == 0
        walls[2::2, 1::2] = exits & 1 << DOWN == 0
        return walls

    def block_place(self, place: Place) -> Place:
        """Where a place of this maze lies in `to_blocks()`."""
        return place if self.unit == "block" else (2 * place[0] + 1, 2 * place[1] + 1)

    def block_route(self, nodes: Array) -> Array:
        """A route through this maze's nodes, as flat indices into `to_blocks()`."""
        if self.unit == "block" or not len(nodes):
            return nodes
        rows, columns = self.grid.places(nodes)
        return with_midpoints((2 * rows + 1) * (2 * self.width + 1) + 2 * columns + 1)


def with_midpoints(blocks: Array) -> Array:
    """A route that jumps two blocks at a time, with the blocks between filled in."""
    route = np.empty(2 * len(blocks) - 1, np.int32)
    route[::2], route[1::2] = blocks, (blocks[:-1] + blocks[1:]) // 2
    return route


def cells_from_blocks(floor: Array) -> tuple[SquareGrid, Array, Array]:
    """The grid, inside and passages of the cells at the odd rows and columns of a 2-D floor array."""
    inside = np.ascontiguousarray(floor[1:-1:2, 1:-1:2])
    across = floor[1:-1:2, 2:-2:2] & inside[:, :-1] & inside[:, 1:]
    down = floor[2:-2:2, 1:-1:2] & inside[:-1] & inside[1:]
    return SquareGrid(inside.shape[1], inside.shape[0]), inside.ravel(), exits_between(across, down)


def corner(grid: Grid, inside: Array, last: bool = False) -> Place:
    """The open place nearest the top-left corner, or with `last` the bottom-right one.

    In a polar maze these are the first cell of the outermost ring, and the innermost cell. The first
    is on the lowest floor, and the last on the highest.
    """
    if not inside.any():
        raise MazeError("The maze has no floor: it is all wall.")
    if grid.layers > 1:
        layers = inside.reshape(grid.layers, -1)
        in_use = np.flatnonzero(layers.any(axis=1))
        layer = int(in_use[-1 if last and grid.floors > 1 else 0])
        return (*corner(grid.flat, layers[layer], last), layer)
    table = inside.reshape(grid.rows, grid.columns)
    if grid.name == "polar":
        rings = np.flatnonzero(table.any(axis=1))
        ring = int(rings[0 if last else -1])
        return grid.place(ring * grid.columns + int(table[ring].argmax()))
    reach = 4
    while True:
        # A place outside a window of this reach is at least that far from the corner.
        rows, columns = np.nonzero((table[::-1, ::-1] if last else table)[:reach, :reach])
        if len(rows) and (rows + columns).min() < reach:
            row, column = (int(axis[(rows + columns).argmin()]) for axis in (rows, columns))
            return (grid.rows - 1 - row, grid.columns - 1 - column) if last else (row, column)
        reach *= 4


def checked_costs(costs: Array) -> Array | None:
    """Costs as a Maze holds them: bytes if they all fit, or else floats."""
    if (bad := ~((costs > 0) & np.isfinite(costs))).any():
        raise MazeError(f"A cost must be a number above 0, not {costs[bad][0]}.")
    if (costs == 1).all():
        return None
    fits_a_byte = costs.max() <= MAX_COST and (costs.dtype.kind != "f" or (costs == np.floor(costs)).all())
    return costs.astype(np.uint8 if fits_a_byte else np.float64)


def _table(values: ArrayLike, what: str) -> Array:
    try:
        table = np.asarray(values)
    except ValueError:
        raise MazeError(f"The rows of the {what} differ in length.") from None
    if table.ndim != 2 or table.dtype.kind not in "biuf":
        raise MazeError(f"The {what} must be a 2-D array of numbers, not {table.ndim}-D of {table.dtype}.")
    return table
