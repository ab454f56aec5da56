"""The left-hand rule."""

from ..model.maze import Maze
from .search import NO_ROUTE, REPORT_EVERY, UNREACHED, Search, new_parents, report, route_to
from .traces import new_log, walk_trace
from .tuning import Tuning

CAME_FULL_CIRCLE = "The solver gave up: it came back to where it began. There may still be a route."


def wall_follower(maze: Maze, tuning: Tuning) -> Search:
    """Walk to a wall, then always take the leftmost exit. Give up on coming full circle.

    Stairs count as two more turnings in the circle of directions. The route is the walk without its
    detours.
    """
    grid, node, goals = maze.grid, maze.start_node, set(maze.goal_nodes)
    offsets, backs, kinds, exits = (
        grid.offsets.tolist(),
        grid.backs.tolist(),
        grid.kinds.data,
        maze.exits.data,
    )
    circle = [*range(grid.degree)] * 2
    # [direction][exits] -> the open directions, clockwise from that one.
    clockwise_from = [grid.open_directions(circle[d + 1 : d + 1 + grid.degree]) for d in range(grid.degree)]
    parents, walk = new_parents(grid, node), new_log(node)
    if node not in goals and not exits[node]:
        return Search(NO_ROUTE, lambda: walk_trace(walk))

    first_node = first_direction = behind = -1
    while node not in goals:
        if first_node >= 0:
            direction = clockwise_from[behind][exits[node]][0]
            if node == first_node and direction == first_direction:
                return Search(NO_ROUTE, lambda: walk_trace(walk), CAME_FULL_CIRCLE)
        elif walls := [d for d in range(grid.degree) if not exits[node] >> d & 1]:
            direction = clockwise_from[walls[0]][exits[node]][0]
            first_node, first_direction = node, direction
        elif parents[node + offsets[kinds[node]][0]] == UNREACHED:
            direction = 0
        else:
            # On a torus, a straight line may never meet a wall.
            return Search(NO_ROUTE, lambda: walk_trace(walk), CAME_FULL_CIRCLE)

        kind = kinds[node]
        ahead, behind = node + offsets[kind][direction], backs[kind][direction]
        walk.append(~ahead if ahead == parents[node] else ahead)
        if parents[ahead] == UNREACHED:
            parents[ahead] = node
            if not ahead % REPORT_EVERY:
                report(len(walk), 2 * grid.size)
        node = ahead
    return Search(route_to(node, parents), lambda: walk_trace(walk))
