"""Trémaux's method: mark each passage as you walk it."""

from .. import progress
from ..model.maze import Maze
from .search import NO_ROUTE, REPORT_EVERY, SOURCE, Crumbs, Search, new_walk, walk_trace


def tremaux(maze: Maze) -> Search:
    """Take an unmarked passage, and turn straight back if it leads to a place seen before.

    With none left, leave by the passage of first arrival. No passage is walked more than twice, and
    those walked once are the route.
    """
    grid = maze.grid
    crumbs = Crumbs(grid)
    came, strides = crumbs.bytes, crumbs.strides
    ways, backs, kinds = grid.open_directions(grid.depth_order), grid.backs.tolist(), grid.kinds.data
    unmarked, goals = bytearray(maze.exits.data), set(maze.goal_nodes)
    node = start = maze.start_node
    came[start] = SOURCE
    walk = new_walk(start)
    while True:
        for _ in range(REPORT_EVERY):
            if node in goals:
                return Search(crumbs.route_to(node), lambda: walk_trace(walk))
            if choices := ways[unmarked[node]]:
                direction, kind = choices[0], kinds[node]
                crumb = crumbs.of[kind][direction]
                ahead = node + strides[crumb]
                unmarked[node] ^= 1 << direction
                unmarked[ahead] ^= 1 << backs[kind][direction]
                walk.append(ahead)
                if came[ahead]:
                    walk.append(node)
                else:
                    came[node := ahead] = crumb
            elif node == start:
                return Search(NO_ROUTE, lambda: walk_trace(walk))
            else:
                node -= strides[came[node]]
                walk.append(~node)
        progress.report("Solving", min(1, len(walk) / (2 * grid.size)))
