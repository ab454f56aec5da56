"""A maze as shapes: the one drawing that every painter paints."""

from collections.abc import Iterator
from functools import cached_property
from math import sqrt

import numpy as np

from ..arrays import Array
from ..model.solution import Solution
from . import blocks, signs, walls
from .colours import are_alike, mixed
from .grounds import Grounds, cell_shapes, find_grounds, holes
from .measures import Measures
from .plan import route_of
from .route import route_lines
from .segments import circles, joined, polygons
from .shapes import Fill, Mosaic, Shape, Stroke, vectors
from .tubes import Tubes

_DIAMOND = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)]) * sqrt(2)
"""Just large enough to hold a circle of radius 1."""
_HOLE_SHADE = 0.16


class MazeDrawing(Measures):
    @cached_property
    def grounds(self) -> Grounds:
        grounds = find_grounds(self.maze, self.theme, self.style.wash)
        if self.is_cut_out and self.paper == self.theme.floor and not self.is_tubes:
            # On white paper a hole would pass for a room.
            return grounds.painted(holes(self.maze), mixed(self.theme.floor, self.theme.wall, _HOLE_SHADE))
        return grounds

    def vectors(self, solution: Solution | None = None, marks: bool = True) -> Iterator[Stroke | Fill]:
        """The maze, its ends unless `marks` is false, and the solution's route, from the bottom up."""
        return vectors(self.shapes(route_of(self.maze, solution), marks=marks, for_pixels=False))

    def shapes(
        self,
        route: Array,
        marks: bool = True,
        for_pixels: bool = True,
        grounds: Grounds | None = None,
        exits: Array | None = None,
        wanted: Array | None = None,
    ) -> Iterator[Shape]:
        """The picture with a route through these nodes. A replay gives its own grounds and exits.

        For pixels, square walls come as mosaics. Tubes are drawn only in the cells that are `wanted`.
        """
        maze, theme = self.maze, self.theme
        grounds = grounds or self.grounds
        exits = maze.exits if exits is None else exits
        if self.style.fills_route(maze) and len(route):
            # The walls must still show. The two ends keep their floor, so that their marks do too.
            colour = mixed(theme.route, theme.floor, 0.5 if are_alike(theme.route, theme.wall) else 0)
            grounds, route = grounds.painted(route[1:-1], colour), route[:0]
        if self.is_tubes:
            wanted = maze.inside if wanted is None else wanted & maze.inside
            between = Grounds(wanted.view(np.uint8), [theme.between_tubes or theme.outside])
            yield from self._floors(between)
            yield from Tubes(self, exits, grounds).shapes(route, wanted)
        else:
            yield from self._floors(grounds)
            yield from (
                Stroke("route", theme.route, lines, self.route_width) for lines in route_lines(self, route)
            )
            if maze.unit == "block":
                yield from self.block_walls(grounds.numbers == 0, for_pixels)
            else:
                yield from self.cell_walls(exits, for_pixels, grounds)
        if maze.grid.floors > 1:
            yield from self._stairs(exits)
        yield from self.labels(exits)
        if marks:
            yield Fill("goal", theme.goal, polygons(self.goals[:, None] + _DIAMOND * self.mark_radius))
            yield Fill("start", theme.start, circles(self.start, self.mark_radius))

    def _floors(self, grounds: Grounds) -> Iterator[Shape]:
        if self.is_round and self.maze.unit == "block":
            table = grounds.numbers.reshape(self.maze.grid.rows, -1)
            grounds = grounds._replace(numbers=blocks.under_rounded_blocks(table).ravel())
        return cell_shapes(self.layout, grounds, self.paper, self.window)

    def block_walls(self, is_wall: Array, for_pixels: bool) -> Iterator[Shape]:
        colour = self.theme.wall
        table = is_wall.reshape(self.maze.grid.rows, -1)[: self.window[0], : self.window[1]]
        if self.is_round:
            yield from (Fill("wall", colour, outlines) for outlines in blocks.rounded_blocks(table))
        elif for_pixels:
            across, down = (np.arange(count + 1.0) for count in table.shape[::-1])
            yield Mosaic("wall", [colour], table.view(np.uint8), across, down)
        else:
            for lines in blocks.block_lines(table):
                yield Stroke("wall", colour, lines, 1, "butt", is_tile=True)

    def cell_walls(self, exits: Array, for_pixels: bool, grounds: Grounds | None) -> Iterator[Shape]:
        """The walls, over the slivers of `grounds` that rounded corners take from one cell to another."""
        maze, layout, colour, width = self.maze, self.layout, self.theme.wall, self.wall_width
        closed = self.closed_sides(exits)
        if self.is_round:
            if grounds and {*grounds.colours} != {self.paper}:
                for _, corners in walls.rounded_walls(maze, layout, closed, self.window):
                    yield from self._slivers(corners, grounds)
            for lines, _ in walls.rounded_walls(maze, layout, closed, self.window):
                yield Stroke("wall", colour, lines, width)
        elif for_pixels and layout.is_upright:
            yield from walls.wall_mosaics(layout, closed, self.window, width, colour)
        else:
            for lines in walls.wall_lines(maze, layout, closed, self.window):
                # Few, long lines make a smaller file, but no quicker a picture.
                few = lines if for_pixels or layout.is_upright else joined(lines)
                yield Stroke("wall", colour, few, width, self.cap)

    def _slivers(self, corners: walls.Corners, grounds: Grounds) -> Iterator[Fill]:
        numbers = grounds.numbers[corners.outer_nodes] * (corners.outer_nodes >= 0) + np.uint8(1)
        for colour, group in Grounds(numbers, [self.paper, *grounds.colours]).split(np.arange(len(numbers))):
            yield Fill("ground", colour, walls.slivers(corners.curves[group]))

    def _stairs(self, exits: Array) -> Iterator[Shape]:
        """Each sign has a rim of plain floor, which sets it off from the route."""
        for nodes in self.layout.node_bands(exits >> self.layout.middle, self.window):
            outlines = signs.stairs(self.layout, nodes, exits, self.stair_radius)
            yield Stroke("ground", self.theme.floor, outlines, max(self.stair_radius / 4, self.least_line))
            yield Fill("sign", self.theme.wall, outlines)

    def labels(self, exits: Array) -> Iterator[Stroke | Fill]:
        """The floors' names, and the numbers at a seam."""
        grid, layout = self.maze.grid, self.layout
        if grid.floors > 1:
            yield from signs.floor_names(layout, self.theme.wall, self.least_line)
        if grid.wrap:
            yield signs.seam_signs(layout, signs.find_seams(layout, exits), self.theme.wall, self.least_line)
