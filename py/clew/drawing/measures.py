"""What is settled before any of a maze is drawn: its look, the widths of its lines, and its doorways."""

from functools import cached_property
from math import ceil

import numpy as np

from ..arrays import Array
from ..model.maze import Maze
from .doorways import Doorway, find_doorways
from .layout import LANDSCAPE, Layout, Window
from .shapes import Cap
from .style import DEFAULT, Style

_TUBE_SHARE, _WOVEN_TUBE_SHARE = 0.76, 0.68
"""Of the layout's breadth, from outside to outside. A weave leaves room to see into its tunnels."""
_TUBE_LINE_SHARE = 0.6
"""A tube's two lines stand for one wall, so each is finer."""
_ROUTE_SHARE, _MARK_SHARE, _TUBE_MARK_SHARE, _STAIR_SHARE = 0.38, 0.33, 0.4, 0.5
"""Of the corridor."""
_PORCH_REACH = 0.42
_LEAST_PIXELS_FOR_CURVES = 6


class Measures:
    """All lengths are in the layout's units, in which a square cell is 1 across."""

    def __init__(
        self,
        maze: Maze,
        style: Style = DEFAULT,
        wall_width: float | None = None,
        least_line: float = 0,
        aspect: float = LANDSCAPE,
        zoom: float | None = None,
        window: Window | None = None,
        has_doorways: bool = True,
    ) -> None:
        """With a `zoom`, in pixels to a unit, lines are fitted to pixels and too fine a look is left out."""
        self.maze, self.style, self.theme, self.least_line = maze, style, style.colours(), least_line
        self.layout = Layout(maze.grid, aspect)
        self.window = window or (maze.grid.rows, maze.grid.columns)
        self.has_doorways = has_doorways
        is_fine = zoom is None or zoom >= _LEAST_PIXELS_FOR_CURVES
        self.is_woven = maze.grid.crossings is not None
        self.is_tubes = style.draws_tubes(maze) and (is_fine or self.is_woven)
        self.is_round = style.is_round(maze) and is_fine
        self.cap: Cap = "square" if self.layout.is_upright and not self.is_round else "round"

        self.wall_width, self.corridor = self._wall_and_corridor(wall_width, zoom)
        self.tube_width = self.corridor + 2 * self.wall_width
        self.route_width = max(_ROUTE_SHARE * self.corridor, least_line)
        self.mark_radius = (_TUBE_MARK_SHARE if self.is_tubes else _MARK_SHARE) * self.corridor
        self.stair_radius = _STAIR_SHARE * self.corridor
        if zoom:
            # In a passage of a few pixels, a mark takes all that it can without spilling out.
            self.mark_radius = max(self.mark_radius, min(self.corridor / 2, 1.4 / zoom))
            if self.layout.is_upright:
                # A square route has sharp edges if it leaves whole pixels on either side.
                spare_pixels = int(((self.corridor - self.route_width) * zoom + 0.9) / 2)
                self.route_width = self.corridor - 2 * spare_pixels / zoom
            self.route_width = max(self.route_width, 1 / zoom)

    def _wall_and_corridor(self, wall: float | None, zoom: float | None) -> tuple[float, float]:
        """The width of a wall's line, and the clear width between two."""
        breadth = self.layout.breadth
        if self.maze.unit == "block":
            return 0, breadth
        if wall is None:
            wall = self.style.wall_share() * breadth * (_TUBE_LINE_SHARE if self.is_tubes else 1)
        wall, tube = (
            max(wall, self.least_line),
            breadth * (_WOVEN_TUBE_SHARE if self.is_woven else _TUBE_SHARE),
        )
        if zoom and self.layout.is_upright:
            wall, tube = max(ceil(wall * zoom - 0.5), 1) / zoom, 2 * round(tube * zoom / 2) / zoom
        elif zoom:
            wall = max(wall, 1 / zoom)
        if self.is_tubes:
            wall = min(wall, tube / 3)
            return wall, tube - 2 * wall
        return wall, breadth - wall

    @property
    def box(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of all the ink."""
        reach = _PORCH_REACH if self.is_tubes else self.wall_width / 2
        return -reach, -reach, self.layout.extent[0] + reach, self.layout.extent[1] + reach

    @property
    def start(self) -> Array:
        return self.layout.centres(np.array([self.maze.start_node]))[0]

    @property
    def goals(self) -> Array:
        return self.layout.centres(np.array(self.maze.goal_nodes))

    @cached_property
    def doorways(self) -> list[Doorway]:
        return find_doorways(self.maze, self.layout) if self.has_doorways else []

    @cached_property
    def is_cut_out(self) -> bool:
        maze = self.maze
        return maze.unit == "cell" and not maze.inside.all() and bool((maze.grid.cells > maze.inside).any())

    @property
    def paper(self) -> str:
        """The colour of the background, which the shapes leave to the painter."""
        shows_outside = self.is_cut_out or (self.is_tubes and not self.theme.between_tubes)
        return self.theme.outside if shows_outside else self.theme.floor

    def open_sides(self, exits: Array) -> Array:
        """[node] -> the sides that are drawn open: its exits, and any doorway."""
        opened = exits.copy()
        for doorway in self.doorways:
            opened[doorway.node] |= 1 << doorway.side
        return opened

    def closed_sides(self, exits: Array) -> Array:
        """[node] -> the sides that are drawn as walls."""
        real_sides = self.layout.real_sides
        closed = ~self.open_sides(exits).reshape(self.maze.grid.layers, -1)
        closed &= real_sides[0] if len(real_sides) == 1 else real_sides[self.layout.tiling.kinds]
        return closed.ravel() * self.maze.inside
