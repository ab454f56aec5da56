"""Who neighbours whom: all that an algorithm sees of a maze's shape."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np

from ..arrays import Array
from ..errors import MazeError, whole_number
from ..places import Place, place_text
from .tiling import Tiling


@cache
def open_directions(order: tuple[int, ...], degree: int) -> list[tuple[int, ...]]:
    return [tuple(d for d in order if exits >> d & 1) for exits in range(1 << degree)]


class Grid:
    """Nodes and their neighbours, as an immutable value.

    Nodes are numbered `(layer * rows + row) * columns + column`. A node has `degree` directions,
    numbered clockwise, and a set of directions is a byte with bit `d` for direction `d`. Nodes of one
    *kind* share the offsets to their neighbours.
    """

    name: str
    title: str
    unit = "cell"
    max_side = 2048
    can_wrap = False
    degree: int
    breadth_order: tuple[int, ...]
    """The order in which breadth-first and best-first searches try the directions."""
    depth_order: tuple[int, ...]
    lengths: tuple[float, ...] = (1.0,) * 8
    """What a move in each direction costs on plain ground."""
    offsets: Array
    """[kind, direction] -> what to add to a node to get its neighbour."""
    backs: Array
    """[kind, direction] -> the direction that leads back from that neighbour."""

    layers = floors = 1
    wrap: str | None = None
    crossings: Array | None = None
    features: tuple[str, ...] = ()
    """In words, what keeps it from being flat."""
    is_flat = True
    """One layer, and no edge that meets another."""
    is_square_lattice = False
    """Flat squares, so that a fast path may treat the nodes as a 2-D array."""

    def __init__(self, width: int, height: int) -> None:
        self.width = self.columns = whole_number(width, "width", 1, self.max_side)
        self.height = self.rows = whole_number(height, "height", 1, self.max_side)

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        """The class and its arguments, by which grids are pickled, compared and hashed."""
        return type(self), (self.width, self.height)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self.__reduce__())

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.name}, {self.label}>"

    @property
    def spec(self) -> dict[str, Any]:
        """The keywords for which `make_grid` gives this grid."""
        size = {"shape": self.name, "width": self.width, "height": self.height}
        return {**size, "floors": self.floors, "wrap": self.wrap, "crossings": self.crossings}

    @property
    def flat(self) -> "Grid":
        """The grid of one layer, unwrapped. Node `n` lies over its node `n % flat.size`."""
        return self

    @cached_property
    def tiling(self) -> Tiling:
        """Where the cells of `flat` lie."""
        raise NotImplementedError

    @property
    def size(self) -> int:
        """The number of nodes."""
        return self.layers * self.rows * self.columns

    @property
    def label(self) -> str:
        """The size, in words."""
        return f"{self.width}×{self.height} {self.unit}s"

    @cached_property
    def kinds(self) -> Array:
        """[node] -> its kind."""
        return np.zeros(self.size, np.uint8)

    @cached_property
    def cells(self) -> Array:
        """[node] -> whether it is a cell. Rings and the layer of tunnels have nodes that are not."""
        return np.ones(self.size, bool)

    @cached_property
    def sides(self) -> Array:
        """[node] -> the directions in which it has a neighbour."""
        return self._find_sides().ravel()

    def _find_sides(self) -> Array:
        raise NotImplementedError

    def node(self, place: Place, what: str = "place") -> int:
        """The node at `place`; `what` names it in the error if there is none."""
        row, column = self._on_one_layer(place, what)
        if not (0 <= row < self.height and 0 <= column < self.width):
            raise MazeError(
                f"The {what} ({row},{column}) is outside the maze: "
                f"rows run from 0 to {self.height - 1} and columns from 0 to {self.width - 1}."
            )
        return row * self.columns + column

    def _on_one_layer(self, place: Place, what: str) -> Place:
        if len(place) != 2:
            raise MazeError(
                f"The {what} ({place_text(place)}) must be a row and a column: this maze is flat."
            )
        return place

    def places(self, nodes: Array) -> tuple[Array, ...]:
        """The rows, the columns and any layers of `nodes`, as users count them."""
        rows = nodes // self.columns
        return rows, nodes - rows * self.columns

    def place(self, node: int) -> Place:
        """The place of one node."""
        return divmod(int(node), self.columns)

    def neighbours(self, nodes: Array | int, directions: Array | int) -> Array:
        """The neighbour of each node in its direction, which must be one of its `sides`."""
        return nodes + self.offsets[self.kinds[nodes] if len(self.offsets) > 1 else 0, directions]

    def directions(self, nodes: Array, others: Array) -> Array:
        """The direction from each node to the other, or -1 where they are not neighbours."""
        found = np.full(len(nodes), -1, np.int8)
        sides = self.sides[nodes]
        for direction in range(self.degree):
            found[(self.neighbours(nodes, direction) == others) & (sides & 1 << direction > 0)] = direction
        return found

    def edges(self, exits: Array) -> tuple[Array, Array]:
        """Each pair of nodes that `exits` joins, once, with the lower node first."""
        lower, higher = [], []
        for direction in np.flatnonzero((self.offsets > 0).any(axis=0)).tolist():
            nodes = np.flatnonzero(exits & 1 << direction > 0).astype(np.int32)
            others = self.neighbours(nodes, direction)
            lower.append(nodes[nodes < others])
            higher.append(others[nodes < others])
        empty = [np.empty(0, np.int32)]
        return np.concatenate(lower or empty), np.concatenate(higher or empty)

    def passages(self, nodes: Array, directions: Array) -> Array:
        """The exits that open each node in its direction, and its neighbour in return."""
        exits = np.zeros(self.size, np.uint8)
        for direction in range(self.degree):
            opened = nodes[directions == direction]
            exits[opened] |= 1 << direction
            # Two cells of a ring share one inward neighbour, so an index may repeat.
            backs = (1 << self.backs[self.kinds[opened], direction]).astype(np.uint8)
            np.bitwise_or.at(exits, self.neighbours(opened, direction), backs)
        return exits

    def links(self, inside: Array) -> Array:
        """The exits that join all neighbouring nodes of `inside`."""
        exits = np.zeros(self.size, np.uint8)
        for direction in range(self.degree):
            nodes = np.flatnonzero(inside & (self.sides & 1 << direction > 0))
            exits[nodes[inside[self.neighbours(nodes, direction)]]] |= 1 << direction
        return exits

    def codes(self, exits: Array) -> Array:
        """[node] -> its kind and exits as one number, the index into `steps` and such tables."""
        if len(self.offsets) == 1:
            return exits
        dtype = np.min_scalar_type((len(self.offsets) << self.degree) - 1)
        return self.kinds.astype(dtype) << self.degree | exits

    def open_directions(self, order: Sequence[int]) -> list[tuple[int, ...]]:
        """[exits] -> the open directions, in `order`."""
        return open_directions(tuple(order), self.degree)

    def steps(self, order: Sequence[int]) -> list[tuple[int, ...]]:
        """[code] -> the offsets of the open neighbours, in `order`; made for scalar loops."""
        ways = self.open_directions(order)
        return [tuple([offsets[d] for d in way]) for offsets in self.offsets.tolist() for way in ways]

    def least_cost(self, nodes: Array, goal: Array) -> Array:
        """A consistent lower bound on the cost of any route from each node to `goal`; they broadcast."""
        raise NotImplementedError
