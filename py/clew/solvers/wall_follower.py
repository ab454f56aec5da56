"""The left-hand rule."""

from .. import progress
from ..model.maze import Maze
from .search import NO_ROUTE, REPORT_EVERY, SOURCE, Crumbs, Search, new_walk, walk_trace


def wall_follower(maze: Maze) -> Search:
    """Walk to a wall, then always take the leftmost exit. Give up on coming full circle.

    The route is the walk without its detours.
    """
    grid, degree = maze.grid, maze.grid.degree
    crumbs = Crumbs(grid)
    came, strides = crumbs.bytes, crumbs.strides
    backs, kinds, exits = grid.backs.tolist(), grid.kinds.data, maze.exits.data
    # [direction behind][exits] -> the open directions, clockwise from behind.
    clockwise = [
        grid.open_directions([(d + turn + 1) % degree for turn in range(degree)]) for d in range(degree)
    ]
    node, goals, all_open = maze.start_node, set(maze.goal_nodes), (1 << degree) - 1
    came[node] = SOURCE
    walk = new_walk(node)
    if node not in goals and not exits[node]:
        return Search(NO_ROUTE, lambda: walk_trace(walk))

    first_node = first_direction = behind = -1
    while True:
        for _ in range(REPORT_EVERY):
            if node in goals:
                return Search(crumbs.route_to(node), lambda: walk_trace(walk))
            if first_node >= 0:
                direction = clockwise[behind][exits[node]][0]
                if node == first_node and direction == first_direction:
                    return Search(NO_ROUTE, lambda: walk_trace(walk), gave_up=True)
            elif exits[node] == all_open:
                direction = 0
            else:
                wall = next(d for d in range(degree) if not exits[node] >> d & 1)
                first_node, first_direction = node, (direction := clockwise[wall][exits[node]][0])
            kind = kinds[node]
            crumb, behind = crumbs.of[kind][direction], backs[kind][direction]
            retreats = strides[crumb] == -strides[came[node]]
            node += strides[crumb]
            came[node] = came[node] or crumb
            walk.append(~node if retreats else node)
        progress.report("Solving", min(1, len(walk) / (2 * grid.size)))
