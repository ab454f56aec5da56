"""Depth-first search with backtracking."""

from .. import progress
from ..model.maze import Maze
from .search import NO_ROUTE, REPORT_EVERY, SOURCE, Crumbs, Search, new_walk, walk_trace


def depth_first(maze: Maze) -> Search:
    """Advance to the first neighbour that is new; where there is none, retreat a step."""
    crumbs = Crumbs(maze.grid)
    came, strides, moves = crumbs.bytes, crumbs.strides, crumbs.moves(maze.grid.depth_order)
    codes, goals = maze.grid.codes(maze.exits).data, set(maze.goal_nodes)
    node = start = maze.start_node
    came[start] = SOURCE
    walk = new_walk(start)
    while True:
        for _ in range(REPORT_EVERY):
            if node in goals:
                return Search(crumbs.route_to(node), lambda: walk_trace(walk))
            for offset, crumb in moves[codes[node]]:
                if not came[node + offset]:
                    node += offset
                    came[node] = crumb
                    walk.append(node)
                    break
            else:
                if node == start:
                    return Search(NO_ROUTE, lambda: walk_trace(walk))
                node -= strides[came[node]]
                walk.append(~node)
        progress.report("Solving", len(walk) / (2 * maze.grid.size))
