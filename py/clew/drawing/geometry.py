"""Where the openings and the route lie, for the page and for every export.

*Lines* are arrays of [line, end, (x, y)] in a grid's layout, before `Grid.project`. In a polar grid
a line of constant y is an arc.
"""

from math import tau

import numpy as np

from ..arrays import Array
from ..grids import Grid, PolarGrid, SquareGrid
from ..model.maze import Maze

Opening = tuple[int, int]
"""A node, and the direction of the side that is left undrawn."""


def openings(maze: Maze) -> list[Opening]:
    """One open side for each end that touches the outside: the start's first, then the goals'."""
    if maze.unit == "block":
        return []
    found: list[Opening] = []
    for node, sign in [(maze.start_node, 1), *((goal, -1) for goal in maze.goal_nodes)]:
        ranked = []
        for direction in np.flatnonzero(has_length(maze.grid, maze.grid.kinds[node])).tolist():
            beyond = neighbour(maze.grid, node, direction)
            if (beyond is None or not maze.inside[beyond]) and (node, direction) not in found[:1]:
                # The start prefers to face up, then left; a goal down, then right.
                x, y = (sign * doorway(maze.grid, node, direction)[1]).round(6)
                ranked.append((beyond is not None and _hemmed_in(maze, beyond), y, x, direction))
        if ranked:
            found.append((node, min(ranked)[-1]))
    return found


def has_length(grid: Grid, kinds: Array) -> Array:
    """[..., direction] -> whether that kind has such a side. A polar outline repeats some corners."""
    return abs(np.diff(grid.outlines[kinds], axis=-2)).sum(axis=-1) > 0


def neighbour(grid: Grid, node: int, direction: int) -> int | None:
    """The node across one side, or None at the edge of the grid."""
    if isinstance(grid, SquareGrid):
        # `sides` would be worked out for all of a grid that may have millions of cells.
        row, column = grid.place(node)
        present = (row > 0, column < grid.width - 1, row < grid.height - 1, column > 0)[direction]
    else:
        present = grid.sides[node] >> direction & 1
    return node + int(grid.offsets[grid.kinds[node], direction]) if present else None


def doorway(grid: Grid, node: int, direction: int) -> tuple[Array, Array]:
    """The middle of one side in the drawing, and the unit vector that points out through it."""
    side = grid.origins(np.array(node)) + grid.outlines[grid.kinds[node], direction : direction + 2]
    middle = grid.project(side.mean(axis=0))
    outward = middle - grid.centres(np.array(node))
    return middle, outward / np.hypot(*outward)


def _hemmed_in(maze: Maze, node: int) -> bool:
    """Whether a node outside the mask has no straight view of the edge, as in a hole."""
    table = maze.inside.reshape(maze.grid.rows, maze.grid.columns)
    row, column = divmod(node, maze.grid.columns)
    views = [table[row:, column]]
    if not isinstance(maze.grid, PolarGrid):
        views += [table[:row, column], table[row, :column], table[row, column:]]
    return all(view.any() for view in views)


def route_lines(grid: Grid, nodes: Array) -> Array:
    """The route through the middles of `nodes`, as one line for each straight stretch or arc."""
    points = grid.origins(nodes) + grid.middles[grid.kinds[nodes]]
    points = _round_the_rings(grid, points) if isinstance(grid, PolarGrid) else _turning_points(points)
    return np.stack([points[:-1], points[1:]], axis=1)


def _turning_points(points: Array) -> Array:
    keep = np.ones(len(points), bool)
    bends = abs(np.diff(points, 2, axis=0))
    keep[1:-1] = bends[:, 0] + bends[:, 1] > 1e-6
    return points[keep]


def _round_the_rings(grid: PolarGrid, points: Array) -> Array:
    """Corners that take a route along rings, and straight through the middle of each door between them.

    The door is as wide as the outer of the two cells, so that cell gives the angle.
    """
    angles, radii = np.unwrap(points[:, 0], period=grid.columns), points[:, 1]
    before = np.flatnonzero(np.diff(radii))
    doors = angles[before + (radii[before + 1] > radii[before])]
    crossings = np.stack([doors, radii[before], doors, radii[before + 1]], axis=1).reshape(-1, 2)
    centres = np.stack([angles, radii], axis=1)
    return np.concatenate([centres[:1], crossings, centres[-1:]])


def lengths(grid: Grid, lines: Array) -> Array:
    """How long each line is in the drawing."""
    across, down = (lines[:, 1] - lines[:, 0]).T
    if isinstance(grid, PolarGrid):
        across = across * lines[:, 0, 1] * (tau / grid.columns)
    return np.sqrt(across * across + down * down)


def spread(counts: Array) -> tuple[Array, Array]:
    """For groups of these sizes laid end to end: each member's group, and its number within it."""
    groups = np.repeat(np.arange(len(counts)), counts)
    return groups, np.arange(len(groups)) - (np.cumsum(counts) - counts)[groups]


def chopped(lines: Array, pieces: Array) -> Array:
    """Each line cut into its number of equal pieces, rounded up to a whole one."""
    counts = np.maximum(np.ceil(pieces), 1).astype(np.intp)
    if counts.max(initial=1) == 1:
        return lines
    owners, numbers = spread(counts)
    starts = lines[:, 0].take(owners, axis=0)
    steps = ((lines[:, 1] - lines[:, 0]) / counts[:, None]).take(owners, axis=0)
    starts += steps * numbers[:, None]
    return np.stack([starts, starts + steps], axis=1)
