"""A maze as pixels, for BMP and PNG."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..grids import SquareGrid
from ..model.maze import Maze
from ..model.solution import Solution
from . import terrain
from .canvas import Nib, add_crossings, diamond_nib, round_nib, stroke
from .geometry import chopped, lengths, openings, route_lines
from .plan import Plan
from .style import GOAL_COLOUR, START_COLOUR, rgb
from .walls import node_bands, outlines, square_walls, table, wall_sides

_INKS = 4
_ROUTE, _GOAL, _START, _WALL = range(_INKS)
"""The inks. A later one covers an earlier one, so nothing ever hides a wall."""
_LINES_AT_ONCE = 1 << 14
_ARC_PIECES = 4
_SAME_COLOUR = 64
"""The most that a backdrop's red, green or blue may differ from its floor's, and still be floor."""


class Picture(NamedTuple):
    pixels: Array
    """[row, column] -> an index into the palette; or, without one, its red, green and blue."""
    palette: Array | None


def draw(maze: Maze, solution: Solution | None, plan: Plan) -> Picture:
    """The picture that `plan` describes. A pixel's index is its ground, then its ink and that ink's shade."""
    backdrop = maze.backdrop if plan.on_backdrop else None
    grounds = terrain.tints(plan.floor) if maze.costs is not None else [plan.floor]
    # Tiny cells gain little from soft edges, and a picture of 16 colours is quicker to compress.
    wanted = 15 if plan.zoom > 8 or plan.on_backdrop else 1 if isinstance(maze.grid, SquareGrid) else 3
    painter = _Painter(maze, plan, shades=min(wanted, (256 // len(grounds) - 1) // _INKS))
    if backdrop is None:
        painter.draw_walls()
    if solution is not None:
        painter.draw_route(solution.nodes)
    painter.draw_marks()

    if backdrop is not None:
        return Picture(painter.over(backdrop), None)
    codes = np.arange(1 + _INKS * painter.shades)
    if maze.costs is not None:
        painter.pixels += painter.grounds(maze.costs) * len(codes)
    palette = painter.blended(np.array([rgb(colour) for colour in grounds])[:, None], codes)
    return Picture(painter.pixels, palette.reshape(-1, 3))


def enlarged(squares: Array, side: int, plan: Plan, first: int = 0) -> Array:
    """A new picture in which each square is `side` pixels across, less its `first` rows and columns."""
    for axis, length in zip((1, 0), plan.size, strict=True):
        squares = squares.take(np.arange(first, first + length) // side, axis, mode="clip")
    return squares


class _Painter:
    """Fills `pixels` with 0 for no ink, and from 1 up with each ink's shades in turn."""

    def __init__(self, maze: Maze, plan: Plan, shades: int) -> None:
        self.maze, self.grid, self.plan, self.shades = maze, maze.grid, plan, shades
        self.pixels = np.zeros(plan.size[::-1], np.uint8)

    def draw_walls(self) -> None:
        maze, plan = self.maze, self.plan
        opened = openings(maze) if plan.has_openings else []
        solid = np.uint8(self._shades_of(_WALL)[-1])
        if maze.unit == "block":
            self.pixels = enlarged(~table(maze, maze.inside, plan.window) * solid, plan.scale, plan)
        elif isinstance(self.grid, SquareGrid):
            self.pixels = self._square_cells(_as_blocks(*square_walls(maze, plan.window, opened)) * solid)
        else:
            for lines in wall_sides(maze, plan.window, opened):
                self._stroke(lines, plan.wall_width / 2, _WALL)

    def draw_route(self, nodes: Array) -> None:
        for stretch in self._visible_stretches(nodes):
            self._stroke(route_lines(self.grid, stretch), self.plan.route_width / 2, _ROUTE)

    def draw_marks(self) -> None:
        self._mark((self.maze.start_node,), _START, round_nib)
        self._mark(self.maze.goal_nodes, _GOAL, diamond_nib)

    def blended(self, under: Array, codes: Array) -> Array:
        """The colours that these values of `pixels` give on top of the colours `under` them."""
        inks = np.array([rgb(ink) for ink in (self.plan.route, GOAL_COLOUR, START_COLOUR, self.plan.wall)])
        ink, shade = np.divmod(codes.astype(np.intp) - 1, self.shades)
        cover = (codes > 0) * (shade + 1) / self.shades
        return (under + (inks[ink] - under) * cover[:, None]).round().astype(np.uint8)

    def over(self, backdrop: Array) -> Array:
        """The original picture with the ink on its floor.

        The maze's walls may be thicker than the picture's, so whatever looks like floor takes ink too.
        """
        maze, plan = self.maze, self.plan
        picture = enlarged(backdrop[: plan.window[0]], plan.scale, plan)
        rows, columns = np.nonzero(self.pixels)
        under = picture[rows, columns].astype(np.int16)
        free = table(maze, maze.inside, plan.window)[rows // plan.scale, columns // plan.scale]
        if free.any():
            floor = np.sort(under[free], axis=0)[free.sum() // 2]
            free |= abs(under - floor).max(axis=1) < _SAME_COLOUR
        inked = rows[free], columns[free]
        picture[inked] = self.blended(under[free], self.pixels[inked])
        return picture

    def grounds(self, costs: Array) -> Array:
        """[row, column] of pixels -> the number of its tint."""
        maze, plan = self.maze, self.plan
        if isinstance(self.grid, SquareGrid):
            levels = terrain.LEVELS[table(maze, costs, plan.window)] * table(maze, maze.inside, plan.window)
            return enlarged(np.pad(levels, 1), plan.zoom, plan, first=plan.zoom - int(plan.origin))
        changes = np.zeros_like(self.pixels)
        for band in node_bands(maze, plan.window):
            nodes = band[costs[band] > 1]
            lines = outlines(self.grid, nodes)
            pieces = _ARC_PIECES if maze.shape == "polar" else 1
            levels = terrain.LEVELS[costs[nodes]].repeat(self.grid.degree * pieces)
            add_crossings(changes, self._placed(chopped(lines, np.full(len(lines), pieces))), levels)
        return changes.cumsum(axis=1, dtype=np.uint8, out=changes)

    def _square_cells(self, blocks: Array) -> Array:
        """Stretch the rows and columns of blocks to the widths of walls and passages, within a margin."""
        wall = int(self.plan.wall_width)
        blocks = np.pad(blocks, 1)
        for axis in (1, 0):
            widths = np.where(np.arange(blocks.shape[axis]) % 2, wall, self.plan.zoom - wall)
            widths[[0, -1]] = self.plan.zoom
            blocks = blocks.take(np.repeat(np.arange(len(widths)), widths)[: self.pixels.shape[axis]], axis)
        return blocks

    def _visible_stretches(self, nodes: Array) -> Iterator[Array]:
        rows = nodes // self.grid.columns
        visible = (rows < self.plan.window[0]) & (nodes - rows * self.grid.columns < self.plan.window[1])
        for first, last in np.flatnonzero(np.diff(visible, prepend=False, append=False)).reshape(-1, 2):
            yield nodes[first:last]

    def _mark(self, nodes: tuple[int, ...], ink: int, nib: Nib) -> None:
        centres = self.grid.centres(np.array(nodes)) * self.plan.zoom + self.plan.origin
        stroke(self.pixels, np.stack([centres] * 2, axis=1), self.plan.mark_radius, self._shades_of(ink), nib)

    def _stroke(self, lines: Array, radius: float, ink: int) -> None:
        # Pieces about as long as they are wide waste the fewest pixels, and are short enough to make arcs.
        per_unit = self.plan.zoom / max(2 * radius, 3)
        for first in range(0, len(lines), _LINES_AT_ONCE):
            some = lines[first : first + _LINES_AT_ONCE]
            pieces = self._placed(chopped(some, lengths(self.grid, some) * per_unit))
            stroke(self.pixels, pieces, radius, self._shades_of(ink))

    def _placed(self, lines: Array) -> Array:
        return self.grid.project(lines) * self.plan.zoom + self.plan.origin

    def _shades_of(self, ink: int) -> range:
        return range(1 + ink * self.shades, 1 + (ink + 1) * self.shades)


def _as_blocks(level: Array, upright: Array) -> Array:
    """Square walls as blocks, with a post wherever a wall ends."""
    blocks = np.zeros((2 * len(upright) + 1, 2 * level.shape[1] + 1), bool)
    posts = np.zeros((len(level), upright.shape[1]), bool)
    for ends, walls in (
        (posts[:, :-1], level),
        (posts[:, 1:], level),
        (posts[:-1], upright),
        (posts[1:], upright),
    ):
        ends |= walls
    blocks[::2, ::2], blocks[::2, 1::2], blocks[1::2, ::2] = posts, level, upright
    return blocks
