"""What wrapped, stacked and woven grids share: each adds connections to a simpler grid."""

from functools import cached_property

from ..arrays import Array
from ..errors import MazeError
from ..places import Place, place_text
from .grid import Grid
from .tiling import Tiling

MAX_CELLS = 2048 * 2048


class DerivedGrid(Grid):
    is_flat = False

    def __init__(self, base: Grid, feature: str) -> None:
        """`feature` says in words what is added to `base`."""
        self.base, self.features = base, (*base.features, feature)
        self.name, self.title, self.wrap = base.name, base.title, base.wrap
        self.width, self.height, self.rows, self.columns = base.width, base.height, base.rows, base.columns
        self.degree, self.breadth_order, self.depth_order = base.degree, base.breadth_order, base.depth_order
        if self.floors * self.width * self.height > MAX_CELLS or self.size > 2 * MAX_CELLS:
            raise MazeError(
                f"{self.label} is too large: a maze that is not flat can have up to {MAX_CELLS:,} cells."
            )

    @property
    def flat(self) -> Grid:
        return self.base.flat

    @cached_property
    def tiling(self) -> Tiling:
        return self.base.tiling

    @property
    def label(self) -> str:
        return ", ".join([self.flat.label, *self.features])


class LayeredGrid(DerivedGrid):
    """Its places end in a layer. A place without one is on layer 0."""

    def node(self, place: Place, what: str = "place") -> int:
        layer = place[2] if len(place) > 2 else 0
        if not 0 <= layer < self.layers:
            raise MazeError(
                f"The {what} ({place_text(place)}) is outside the maze: "
                f"layers run from 0 to {self.layers - 1}."
            )
        return layer * self.base.size + self.base.node(place[:2], what)

    def places(self, nodes: Array) -> tuple[Array, ...]:
        layers = nodes // self.base.size
        return *self.base.places(nodes - layers * self.base.size), layers

    def place(self, node: int) -> Place:
        layer, beneath = divmod(int(node), self.base.size)
        return *self.base.place(beneath), layer

    def least_cost(self, nodes: Array, goal: Array) -> Array:
        return self.base.least_cost(nodes % self.base.size, goal % self.base.size)
