"""A maze as shapes: the one drawing that every painter paints."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import ceil, sqrt

import numpy as np

from ..arrays import Array
from ..model.maze import Maze
from ..model.solution import Solution
from . import blocks, signs, tubes, walls
from .colours import are_alike, mixed
from .doorways import Doorway, find_doorways
from .grounds import Grounds, cell_shapes, find_grounds, holes
from .layout import LANDSCAPE, Layout, Window
from .plan import route_of
from .segments import bands, circles, joined, merged, polygons, polyline, together
from .shapes import Cap, Fill, Mosaic, Shape, Stroke, vectors
from .style import DEFAULT, Style

_DIAMOND = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)]) * sqrt(2)
"""Just large enough to hold a circle of radius 1."""
_TUBE_LINE_SHARE = 0.6
"""A tube's two lines stand for one wall, so each is finer."""
_TUNNEL_SHADE = 0.3
_PORCH_LENGTH = 0.42
_LEAST_PIXELS_FOR_CURVES = 6


@dataclass(frozen=True)
class Pens:
    """Widths in the layout's units."""

    wall: float
    corridor: float
    """The clear width between two walls."""
    route: float
    mark_radius: float


class MazeDrawing:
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
        self.is_round = style.corners == "round" and is_fine
        self.cap: Cap = "square" if self.layout.is_upright and not self.is_round else "round"
        self.fills_route = style.fills_route(maze)
        self.pens = self._pens(wall_width, zoom)

    def _pens(self, wall: float | None, zoom: float | None) -> Pens:
        breadth = self.layout.breadth
        if wall is None:
            wall = self.style.wall_share() * breadth * (_TUBE_LINE_SHARE if self.is_tubes else 1)
        wall = max(wall, self.least_line)
        is_crisp = zoom is not None and self.layout.is_upright
        if zoom:
            wall = max(ceil(wall * zoom - 0.5) if is_crisp else wall * zoom, 1) / zoom
        if self.maze.unit == "block":
            wall = 0
        corridor = breadth - wall
        if self.is_tubes:
            outer = tubes.TUBE_SHARE * breadth
            if zoom and is_crisp:
                outer = 2 * round(outer * zoom / 2) / zoom
            wall = min(wall, outer / 3)
            corridor = outer - 2 * wall
        route, mark_radius = max(0.38 * corridor, self.least_line), (0.4 if self.is_tubes else 0.33) * corridor
        if zoom:
            # In a passage of a few pixels, a mark takes all that it can without spilling out.
            mark_radius = max(mark_radius, min(corridor / 2, 1.4 / zoom))
            # A square route has sharp edges if it leaves whole pixels on either side.
            spare = int(((corridor - route) * zoom + 0.9) / 2) / zoom
            route = max(corridor - 2 * spare if is_crisp else route, 1 / zoom)
        return Pens(wall, corridor, route, mark_radius)

    @property
    def corridor(self) -> float:
        return self.pens.corridor

    @property
    def mark_radius(self) -> float:
        return self.pens.mark_radius

    @property
    def box(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of all the ink."""
        reach = _PORCH_LENGTH if self.is_tubes else self.pens.wall / 2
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
        return self.theme.outside if self.is_tubes or self.is_cut_out else self.theme.floor

    @cached_property
    def grounds(self) -> Grounds:
        grounds = find_grounds(self.maze, self.theme, self.style.wash)
        if self.is_cut_out and self.paper == self.theme.floor and not self.is_tubes:
            return grounds.painted(holes(self.maze), mixed(self.theme.floor, self.theme.wall, 0.16))
        return grounds

    def openings(self, exits: Array) -> Array:
        """[node] -> the sides that are drawn open: its exits, and any doorway."""
        opened = exits.copy()
        for doorway in self.doorways:
            opened[doorway.node] |= 1 << doorway.side
        return opened

    def closed_sides(self, exits: Array) -> Array:
        """[node] -> the sides that are drawn as walls."""
        real_sides, grid = self.layout.real_sides, self.maze.grid
        closed = ~self.openings(exits).reshape(grid.layers, -1)
        closed &= real_sides[0] if len(real_sides) == 1 else real_sides[self.layout.tiling.kinds]
        return closed.ravel() * self.maze.inside

    def vectors(self, solution: Solution | None = None, marks: bool = True) -> Iterator[Stroke | Fill]:
        """The maze, its ends unless `marks` is false, and the solution's route, from the bottom up."""
        return vectors(self.shapes(route_of(self.maze, solution), marks=marks, mosaics=False))

    def shapes(
        self,
        route: Array,
        marks: bool = True,
        mosaics: bool = True,
        grounds: Grounds | None = None,
        exits: Array | None = None,
    ) -> Iterator[Shape]:
        """The picture with a route through these nodes. A replay gives its own grounds and exits."""
        grounds = grounds or self.grounds
        exits = self.maze.exits if exits is None else exits
        if self.fills_route and len(route):
            is_hidden = are_alike(self.theme.route, self.theme.wall)
            grounds = grounds.painted(route, mixed(self.theme.route, self.theme.floor, 0.5 * is_hidden))
            route = route[:0]
        if self.is_tubes:
            yield from self._tubes(grounds, exits, route)
        else:
            yield from self._floors(grounds)
            yield from self._route(route)
            if self.maze.unit == "block":
                yield from self.block_walls(mosaics)
            else:
                yield from self.walls(exits, mosaics, grounds)
        if self.maze.grid.floors > 1:
            yield from self._stairs(exits)
            yield from signs.floor_names(self.layout, self.theme.wall, self.least_line)
        yield from self.seam_signs(exits)
        if marks:
            yield from self._marks()

    def _floors(self, grounds: Grounds) -> Iterator[Shape]:
        if self.is_round and self.maze.unit == "block":
            table = grounds.numbers.reshape(self.maze.grid.rows, -1)
            grounds = grounds._replace(numbers=blocks.under_rounded_blocks(table).ravel())
        return cell_shapes(self.layout, grounds, self.paper, self.window)

    def block_walls(self, mosaics: bool) -> Iterator[Shape]:
        grid, colour = self.maze.grid, self.theme.wall
        table = ~self.maze.inside.reshape(grid.rows, -1)[: self.window[0], : self.window[1]]
        if self.is_round:
            yield from (Fill("wall", colour, outlines) for outlines in blocks.rounded_blocks(table))
        elif mosaics:
            across, down = (np.arange(count + 1.0) for count in table.shape[::-1])
            yield Mosaic("wall", [colour], table.view(np.uint8), across, down)
        else:
            yield from (Stroke("wall", colour, lines, 1, "butt", True) for lines in blocks.block_lines(table))

    def walls(self, exits: Array, mosaics: bool, grounds: Grounds | None) -> Iterator[Shape]:
        """The walls between cells, over the slivers of `grounds` that rounded corners move."""
        maze, layout, colour, width = self.maze, self.layout, self.theme.wall, self.pens.wall
        closed = self.closed_sides(exits)
        if self.is_round:
            for lines, corners in walls.rounded_walls(maze, layout, closed, self.window):
                if grounds and {*grounds.colours} != {self.paper}:
                    yield from self._slivers(corners, grounds)
                yield Stroke("wall", colour, lines, width)
        elif mosaics and layout.is_upright:
            yield from walls.wall_mosaics(layout, closed, self.window, width, colour)
        else:
            for lines in walls.wall_lines(maze, layout, closed, self.window):
                yield Stroke("wall", colour, lines, width, self.cap)

    def _slivers(self, corners: walls.Corners, grounds: Grounds) -> Iterator[Fill]:
        numbers = (grounds.numbers[corners.outer_nodes] * (corners.outer_nodes >= 0)) + np.uint8(1)
        for colour, group in Grounds(numbers, [self.paper, *grounds.colours]).split(np.arange(len(numbers))):
            yield Fill("ground", colour, walls.slivers(corners.curves[group]))

    def _route(self, route: Array, only: Array | None = None) -> Iterator[Stroke]:
        """The route as a line; or its short parts in the cells where `only` is true."""
        grid, layout = self.maze.without_diagonals().grid, self.layout
        for band in bands(len(route), 1):
            # Each node is drawn from the door that it is entered by to the one that it is left by.
            around = route[max(band.start - 1, 0) : band.stop + 1]
            ahead, behind = np.full((2, len(around)), layout.middle)
            ahead[:-1] = sides = grid.directions(around[:-1], around[1:])
            if (sides < 0).any():
                lines = polyline(layout.centres(around))
                yield Stroke("route", self.theme.route, merged(lines), self.pens.route)
                continue
            behind[1:] = grid.backs[grid.kinds[around[:-1]], sides]
            is_wanted = np.ones(len(around), bool) if only is None else only[around]
            is_wanted[0] &= band.start == 0
            is_wanted[-1] &= band.stop == len(route)
            is_wanted &= self._is_in_window(around)
            doors = np.minimum([behind[is_wanted], ahead[is_wanted]], layout.middle)
            lines = merged(layout.ways(around[is_wanted], doors[0], doors[1], self.is_round).segments)
            if only is None:
                yield Stroke("route", self.theme.route, lines, self.pens.route)
            else:
                yield Stroke("route", self.theme.route, tubes.stretched(lines, 0.08), self.pens.route, "butt")

    def _is_in_window(self, nodes: Array) -> Array:
        rows, columns = np.divmod(nodes, self.maze.grid.columns)
        return (rows % self.maze.grid.rows < self.window[0]) & (columns < self.window[1])

    def _tubes(self, grounds: Grounds, exits: Array, route: Array) -> Iterator[Shape]:
        maze, layout, theme = self.maze, self.layout, self.theme
        opened = self.openings(exits).astype(np.uint16)
        opened[[maze.start_node, *maze.goal_nodes]] |= tubes.STOP
        is_bridge = np.zeros(maze.grid.size, bool)
        if maze.grid.crossings is not None:
            is_bridge[: maze.grid.flat.size] = maze.grid.crossings > 0
        is_low = maze.inside & ~is_bridge

        for role, colour, width in (
            ("wall", theme.wall, self.corridor + 2 * self.pens.wall),
            ("ground", theme.floor, self.corridor),
        ):
            for nodes in layout.node_bands(is_low, self.window):
                lines = tubes.tube_pieces(layout, nodes, opened[nodes], self.is_round).segments
                shut_in = layout.centres(nodes[opened[nodes] & (1 << layout.middle) - 1 == 0])
                yield Stroke(role, colour, together([joined(lines), tubes.hubs(shut_in)]), width, self.cap)
            yield Stroke(role, colour, self.porches(exits, role == "ground"), width, "butt")
        for nodes in layout.node_bands(is_low, self.window):
            yield from self._tube_floors(nodes, opened, grounds)
        yield from self._route(route)

        for nodes in layout.node_bands(is_bridge & maze.inside, self.window) if self.is_woven else ():
            decks = joined(tubes.tube_pieces(layout, nodes, opened[nodes], False).segments)
            yield Stroke("wall", theme.wall, decks, self.corridor + 2 * self.pens.wall, "butt")
            for colour, group in grounds.split(nodes):
                decks = joined(tubes.tube_pieces(layout, nodes[group], opened[nodes[group]], False).segments)
                yield Stroke("ground", colour, tubes.stretched(decks, 0.04), self.corridor, "butt")
        if self.is_woven:
            yield from self._route(route, only=is_bridge)

    def _tube_floors(self, nodes: Array, opened: Array, grounds: Grounds) -> Iterator[Stroke]:
        """The cells that are not the colour of plain floor. A tunnel is in the shade of its bridge."""
        layout = self.layout
        is_tunnel = self.is_woven and len(nodes) > 0 and nodes[0] >= self.maze.grid.flat.size
        for colour, group in grounds.split(nodes):
            if is_tunnel:
                colour = mixed(colour, self.theme.wall, _TUNNEL_SHADE)
            if colour != self.theme.floor:
                some = nodes[group]
                lines = tubes.tube_pieces(layout, some, opened[some], self.is_round).segments
                yield Stroke("ground", colour, lines, self.corridor, "butt")
                capped = layout.centres(some[tubes.has_hub(layout, opened[some], self.is_round)])
                yield Stroke("ground", colour, tubes.hubs(capped), self.corridor, self.cap)

    def porches(self, exits: Array, is_floor: bool) -> Array:
        """Short lines that carry tubes out through doorways and seams. The floor's leave the ends open."""
        nodes, sides = np.array([doorway[:2] for doorway in self.doorways], np.intp).reshape(-1, 2).T
        if self.maze.grid.wrap:
            seams = signs.find_seams(self.layout, exits)
            nodes, sides = np.append(nodes, seams.nodes), np.append(sides, seams.sides)
        doors, outwards = self.layout.doors(nodes, sides), self.layout.outwards(nodes, sides)
        length = self.corridor / 2 + self.pens.wall + 0.02 * is_floor
        return np.stack([doors - 0.02 * outwards * (1 + is_floor), doors + length * outwards], axis=1)

    def _stairs(self, exits: Array) -> Iterator[Shape]:
        for nodes in self.layout.node_bands(exits >> self.layout.middle, self.window):
            outlines = signs.stairs(self.layout, nodes, exits, self.stair_radius)
            yield Stroke("ground", self.theme.floor, outlines, max(self.stair_radius / 4, self.least_line))
            yield Fill("sign", self.theme.wall, outlines)

    @property
    def stair_radius(self) -> float:
        return 0.5 * self.corridor

    def seam_signs(self, exits: Array) -> Iterator[Stroke]:
        if self.maze.grid.wrap:
            seams = signs.find_seams(self.layout, exits)
            yield from signs.seam_signs(self.layout, seams, self.theme.wall, self.least_line)

    def _marks(self) -> Iterator[Fill]:
        radius = self.mark_radius
        yield Fill("goal", self.theme.goal, polygons(self.goals[:, None] + _DIAMOND * radius))
        yield Fill("start", self.theme.start, circles(self.start, radius))
