"""A maze without loops, seen as a tree that hangs from one cell."""

from collections import deque

import numpy as np

from ...arrays import Array
from ...grids import Grid


def parents_towards(grid: Grid, exits: Array, root: int) -> Array:
    """[node] -> the next node on a shortest way to `root`. The root, and any node outside, is its own."""
    steps, codes = grid.steps(range(grid.degree)), grid.codes(exits).data
    found = np.arange(grid.size, dtype=np.int32)
    parents, queue = found.data, deque([root])
    while queue:
        node = queue.popleft()
        for step in steps[codes[node]]:
            if parents[child := node + step] == child != root:
                parents[child] = node
                queue.append(child)
    return found


def climb(parents: Array, values: Array) -> tuple[Array, Array]:
    """[node] -> its root, and the sum of `values` from the node up to, but not including, that root.

    Each round doubles the stretch that every node has climbed.
    """
    reached = parents.astype(np.intp)
    sums = np.where(reached == np.arange(len(reached)), 0, values).astype(np.int32)
    while not np.array_equal(further := reached.take(reached), reached):
        sums += sums.take(reached)
        reached = further
    return reached, sums


def way_from_root(parents: Array, node: int) -> Array:
    """The nodes from the root down to `node`."""
    parent_of, way = parents.data, [node]
    while parent_of[node] != node:
        way.append(node := parent_of[node])
    return np.array(way[::-1], np.intp)


def branches(parents: Array, route: Array, values: Array) -> tuple[Array, Array]:
    """[node] -> the place along `route` at which its branch leaves it; and `climb`'s sum up to there."""
    off_route = parents.copy()
    off_route[route] = route
    roots, sums = climb(off_route, values)
    places = np.zeros(len(parents), np.int32)
    places[route] = np.arange(len(route))
    return places.take(roots), sums
