"""Makes one piece of a mask that is in several."""

import numpy as np

from ...arrays import Array
from ...grids import Grid
from .spanning import lightest_tree, preferring
from .wall_arrays import open_walls

_TASK = "Fitting the mask"


def join_pieces(grid: Grid, inside: Array) -> Array:
    """`inside` with short corridors added between its pieces.

    All pieces spread outward at once until they meet. A spanning tree then picks the meeting places
    that are nearest to both sides, and from each a corridor is followed back to the two pieces.
    """
    forest = lightest_tree(grid, grid.links(inside), lambda nodes, _: nodes, _TASK)
    if np.bitwise_count(forest).sum(dtype=np.int64) == 2 * (np.count_nonzero(inside) - 1):
        return inside
    distances, homeward = _spread(grid, inside, forest)

    def gap(nodes: Array, directions: Array) -> Array:
        length = distances[nodes] + distances[grid.neighbours(nodes, directions)]
        # Of equal gaps the lowest wins: letters read best when joined along their feet.
        return (length + 1) * grid.rows - nodes // grid.columns

    meetings = lightest_tree(grid, grid.sides, preferring(gap, forest), _TASK) ^ forest
    joined = inside.copy()
    tips = np.flatnonzero(meetings)
    while len(tips := tips[~joined[tips]]):
        joined[tips] = True
        tips = grid.neighbours(tips, homeward[tips])
    return joined


def _spread(grid: Grid, inside: Array, forest: Array) -> tuple[Array, Array]:
    """Grow `forest` breadth first over the grid. Gives each cell's distance and direction to `inside`."""
    distances = np.where(inside, np.int32(0), np.int32(-1))
    homeward = np.zeros(grid.size, np.uint8)
    frontier = np.flatnonzero(inside & (grid.links(inside) != grid.sides))
    while len(frontier):
        distance, sides, reached = distances[frontier[0]] + 1, grid.sides[frontier], []
        for direction in range(grid.degree):
            nodes = frontier[sides & 1 << direction > 0]
            nodes = nodes[distances[grid.neighbours(nodes, direction)] < 0]
            # Cells of a ring may share their inward neighbour.
            found, first = np.unique(grid.neighbours(nodes, direction), return_index=True)
            distances[found], homeward[found] = distance, grid.backs[grid.kinds[nodes[first]], direction]
            reached.append(found)
        frontier = np.concatenate(reached)
        open_walls(grid, forest, frontier, homeward[frontier])
    return distances, homeward
