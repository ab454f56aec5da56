"""Walls as lines between cells, with sharp or rounded corners."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..grids.square import DOWN, LEFT, RIGHT, UP
from ..model.maze import Maze
from .layout import Layout, Window, each_side
from .segments import bands, joined, lengths, together
from .shapes import Mosaic

_CORNER_REACH = 0.42
"""How far from a rounded corner its walls begin to turn."""
_ROWS_AT_A_CORNER = 2


class Corners(NamedTuple):
    curves: Array
    outer_nodes: Array
    """[curve] -> the cell that gains the sliver which the curve cuts off, or -1 beyond the edge."""


def wall_lines(maze: Maze, layout: Layout, walls: Array, window: Window) -> Iterator[Array]:
    """The sides that are set in `walls` as segments, a band at a time. Square ones come as long runs."""
    if layout.is_upright:
        for (level, upright), shift in zip(_square_walls(layout, walls, window), layout.shifts, strict=True):
            yield from (lines + shift for lines in runs(level))
            yield from (lines[..., ::-1] + shift for lines in runs(upright.T))
        return
    for band in layout.node_bands(maze.inside, window):
        nodes, sides, _ = _each_wall(maze, layout, walls, band)
        yield layout.sides(nodes, sides).segments


def wall_mosaics(layout: Layout, walls: Array, window: Window, width: float, colour: str) -> Iterator[Mosaic]:
    """The same for square cells, as blocks with a post wherever a wall ends."""

    def edges(lines: int, first: float) -> Array:
        return (first + np.arange(lines)[:, None] + (-width / 2, width / 2)).ravel()

    for (level, upright), (x, y) in zip(_square_walls(layout, walls, window), layout.shifts, strict=True):
        posts = np.zeros((len(level), upright.shape[1]), bool)
        posts[:, :-1] |= level
        posts[:, 1:] |= level
        posts[:-1] |= upright
        posts[1:] |= upright
        blocks = np.zeros((2 * len(upright) + 1, 2 * level.shape[1] + 1), np.uint8)
        blocks[::2, ::2], blocks[::2, 1::2], blocks[1::2, ::2] = posts, level, upright
        yield Mosaic("wall", [colour], blocks, edges(posts.shape[1], x), edges(len(posts), y))


def _square_walls(layout: Layout, walls: Array, window: Window) -> Iterator[tuple[Array, Array]]:
    """For each floor, flags for the wall above each cell and on its left, with the last wall added."""
    for table in walls.reshape(-1, layout.grid.rows, layout.grid.columns):
        height, width = (table := table[: window[0], : window[1]]).shape
        level, upright = np.zeros((height + 1, width), bool), np.zeros((height, width + 1), bool)
        level[:-1] |= table & 1 << UP > 0
        level[1:] |= table & 1 << DOWN > 0
        upright[:, :-1] |= table & 1 << LEFT > 0
        upright[:, 1:] |= table & 1 << RIGHT > 0
        yield level, upright


def runs(flags: Array) -> Iterator[Array]:
    """The unbroken stretches of each row of `flags`, as lines along the row's top edge."""
    for band in bands(*flags.shape):
        padded = np.zeros((len(flags[band]), flags.shape[1] + 2), bool)
        padded[:, 1:-1] = flags[band]
        changes = np.flatnonzero(padded[:, 1:] != padded[:, :-1])
        rows = changes // (flags.shape[1] + 1)
        yield np.stack([changes - rows * (flags.shape[1] + 1), rows + band.start], axis=1).reshape(-1, 2, 2)


def _each_wall(maze: Maze, layout: Layout, walls: Array, band: Array) -> tuple[Array, Array, Array]:
    """Each wall once: its node, its side, and the node drawn beyond it or -1. The later of two owns it."""
    flat = layout.grid.flat
    nodes, sides = each_side(band, walls[band], layout.middle)
    beneath = nodes % flat.size
    others = np.where(flat.sides[beneath] >> sides & 1, nodes - beneath + flat.neighbours(beneath, sides), -1)
    is_own = (others < nodes) | ~maze.inside[others]
    return nodes[is_own], sides[is_own], others[is_own]


def rounded_walls(
    maze: Maze, layout: Layout, walls: Array, window: Window
) -> Iterator[tuple[Array, Corners]]:
    """Where just two walls meet at an angle, each stops short and a curve joins them."""
    wide_bands = layout.node_bands(maze.inside, window, _ROWS_AT_A_CORNER)
    for band, wide_band in zip(layout.node_bands(maze.inside, window), wide_bands, strict=True):
        if not len(band):
            continue
        nodes, sides, others = _each_wall(maze, layout, walls, wide_band)
        is_in_band = (nodes >= band[0]) & (nodes <= band[-1])
        lines = layout.side_lines(nodes, sides)
        steps = lines[:, 1] - lines[:, 0]
        tips = layout.drawn(nodes, lines)

        # The two ends of wall `w` are numbered 2w and 2w + 1.
        first, second = _lone_pairs(tips.reshape(-1, 2))
        is_angled = abs(_cross(steps[first // 2], steps[second // 2])) > 1e-6
        first, second = first[is_angled], second[is_angled]
        is_cut = np.zeros(2 * len(lines), bool)
        is_cut[first] = is_cut[second] = True
        shares = np.minimum(_CORNER_REACH * layout.breadth / lengths(tips[:, 1] - tips[:, 0]), 0.5)
        lines += (is_cut.reshape(-1, 2) * shares[:, None] * (1, -1))[..., None] * steps[:, None]

        first, second = first[is_in_band[first // 2]], second[is_in_band[first // 2]]
        cut_tips = layout.drawn(nodes, lines).reshape(-1, 2)
        curves = np.stack([cut_tips[first], tips.reshape(-1, 2)[first], cut_tips[second]], axis=1)
        # A wall runs clockwise round its node, which is therefore on its right.
        along = tips[first // 2, 1] - tips[first // 2, 0]
        bends_right = _cross(along, curves[:, 2] - curves[:, 1]) > 0
        outer_nodes = np.where(bends_right, others[first // 2], nodes[first // 2])
        straight = joined(layout.pieces(nodes[is_in_band], lines[is_in_band, None]).segments)
        yield together([straight, curves]), Corners(curves, outer_nodes)


def slivers(curves: Array) -> Array:
    """The outlines between curves and the corners that they cut off."""
    starts, corners, ends = curves.transpose(1, 0, 2)
    none = np.full_like(starts, np.nan)
    points = [starts, corners, ends, ends, none, corners, corners, none, starts]
    return np.stack(points, axis=1).reshape(-1, 3, 2)


def _lone_pairs(points: Array) -> tuple[Array, Array]:
    """The indices of each two points that coincide with one another, and with no third."""
    # The offset keeps a corner that is known to a few decimals off the line between two roundings.
    x, y = np.floor(points.T * 64 + 0.37).astype(np.int64)
    keys = (y << 32) + x
    order = np.argsort(keys, kind="stable")
    firsts = np.flatnonzero(np.diff(keys[order], prepend=-1 << 62, append=1 << 62))
    pairs = firsts[:-1][np.diff(firsts) == 2]
    return order[pairs], order[pairs + 1]


def _cross(first: Array, second: Array) -> Array:
    return first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0]
