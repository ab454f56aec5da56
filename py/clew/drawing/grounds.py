"""The colour of the floor in each cell: plain, terrain, the wash, or the marks of a replay."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..grids.pieces import label_pieces
from ..model.maze import Maze
from .colours import TERRAIN_SHARES, Theme, mixed, terrain_levels, wash_tints
from .layout import Layout, Window
from .shapes import Fill, Mosaic

_WASH_LEVELS = 60
_WASH_LEVELS_ON_TERRAIN = 24
"""Each takes every tint of the terrain too, and all must be numbered in a byte."""


class Grounds(NamedTuple):
    numbers: Array
    """[node] -> 0 for nothing, or one more than the index of its colour."""
    colours: list[str]

    def painted(self, nodes: Array, colour: str) -> "Grounds":
        """With these nodes in another colour."""
        numbers = self.numbers.copy()
        numbers[nodes] = len(self.colours) + 1
        return Grounds(numbers, [*self.colours, colour])

    def split(self, nodes: Array) -> Iterator[tuple[str, Array]]:
        """Each colour that any of `nodes` has, and where in `nodes` those are."""
        numbers = self.numbers[nodes]
        order = np.argsort(numbers, kind="stable")
        groups = np.split(order, np.bincount(numbers).cumsum())[1:]
        return ((colour, group) for colour, group in zip(self.colours, groups, strict=False) if len(group))


def tinted(maze: Maze, theme: Theme, levels: Array | None, colours: list[str]) -> Grounds:
    """Each node in the colour of its level, deepened by the terrain. The first colour is the floor's."""
    inside = maze.inside.view(np.uint8)
    if maze.costs is not None:
        colours = [mixed(colour, theme.terrain, share) for colour in colours for share in TERRAIN_SHARES]
        depths = terrain_levels(maze.costs, maze.inside)
        levels = depths if levels is None else levels * np.uint8(len(TERRAIN_SHARES)) + depths
    return Grounds(inside if levels is None else (levels + np.uint8(1)) * inside, colours)


def find_grounds(maze: Maze, theme: Theme, has_wash: bool) -> Grounds:
    if not has_wash:
        return tinted(maze, theme, None, [theme.floor])
    count = _WASH_LEVELS if maze.costs is None else _WASH_LEVELS_ON_TERRAIN
    return tinted(maze, theme, wash_levels(maze, count), [theme.floor, *wash_tints(theme, count)])


def wash_levels(maze: Maze, count: int) -> Array:
    """[node] -> from 1 at the start to `count` at the farthest place, or 0 where there is no way."""
    from ..solvers.analysis import distance_map

    distances = distance_map(maze)
    shares = distances.astype(np.float32) / max(int(distances.max()), 1)
    return (shares * (count - 1) + 1.5).astype(np.uint8) * (distances >= 0)


def holes(maze: Maze) -> Array:
    """The cut-out cells that the maze surrounds, such as the middle of an O."""
    flat = maze.grid.flat
    is_out = flat.cells & ~maze.inside[: flat.size]
    pieces = label_pieces(flat.size, *flat.edges(flat.links(is_out)))
    real_sides = Layout(flat).real_sides[flat.tiling.kinds]
    reaches_edge = np.zeros(flat.size, bool)
    reaches_edge[pieces[is_out & (flat.sides != real_sides)]] = True
    return np.flatnonzero(np.tile(is_out & ~reaches_edge[pieces], maze.grid.floors))


def cell_shapes(layout: Layout, grounds: Grounds, paper: str, window: Window) -> Iterator[Fill | Mosaic]:
    """Each cell filled to its edges, unless it has the paper's colour."""
    shown = np.array([0, *(number * (colour != paper) for number, colour in enumerate(grounds.colours, 1))])
    if not shown.any():
        return
    grid, numbers = layout.grid, shown.astype(np.uint8)[grounds.numbers]
    if layout.is_upright:
        for table, (x, y) in zip(numbers.reshape(-1, grid.rows, grid.columns), layout.shifts, strict=True):
            rows, columns = (table := table[: window[0], : window[1]]).shape
            yield Mosaic(
                "ground", grounds.colours, table, x + np.arange(columns + 1), y + np.arange(rows + 1)
            )
        return
    for nodes in layout.node_bands(numbers, window):
        for colour, group in grounds.split(nodes):
            yield Fill("ground", colour, layout.outlines(nodes[group]).segments)
