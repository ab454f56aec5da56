"""The very route and trace of breadth-first search, without taking nodes one at a time."""

from dataclasses import replace

import numpy as np

from ...arrays import Array
from ...model.maze import Maze
from ...model.trace import FRONTIER, REACHED, Trace, check_size, events, joined
from ..flood import Flood
from ..moves import SOURCE
from ..search import NO_ROUTE, Search, report
from ..tuning import Tuning
from .blocks_as_cells import FEW_BLOCKS, route_by_cells
from .both_ends import route_from_both_ends
from .corridors import is_mostly_corridors, route_by_corridors
from .dead_ends import without_most_dead_ends
from .open_ground import route_by_detours, suits_detours


def quick_breadth_first(maze: Maze, tuning: Tuning, with_costs: bool = False) -> Search:
    """The queue finds the shortest route that comes first in the order of directions.

    That route can be had without visiting every place in turn, so only the trace pays for doing so.
    """
    route = route_by_cells(maze, _route)

    def record() -> Trace:
        flood = Flood(maze.grid, maze.exits, [maze.start_node])
        goal = flood.run(maze.goal_nodes)
        visited = flood.order()
        if goal is not None:
            visited = visited[: np.argmax(visited == goal) + 1]
            if (waiting := len(visited) - 1 - sum(map(len, flood.visited))) > 0:
                flood.advance(waiting)
        trace = _queue_trace(visited, [flood], goal)
        return replace(trace, costs=flood.distances()[trace.nodes].astype(float)) if with_costs else trace

    return Search(route, record)


def _route(maze: Maze) -> Array:
    """Each method suits one kind of maze, and all of them give the same route."""
    is_large = maze.grid.size > FEW_BLOCKS
    if is_large and suits_detours(maze) and (route := route_by_detours(maze)) is not None:
        return route
    exits = without_most_dead_ends(maze)
    if is_mostly_corridors(exits):
        return route_by_corridors(maze, exits)
    if is_large and (route := route_from_both_ends(maze, exits)) is not None:
        return route
    flood = Flood(maze.grid, exits, [maze.start_node])
    goal = flood.run(maze.goal_nodes)
    return NO_ROUTE if goal is None else flood.route_to(goal)


def quick_bidirectional(maze: Maze, tuning: Tuning) -> Search:
    """The plain loop, with a flood for each of its queues."""
    forward = Flood(maze.grid, maze.exits, [maze.start_node])
    backward = Flood(maze.grid, maze.exits, maze.goal_nodes)
    levels = [NO_ROUTE]
    meeting = maze.start_node if maze.start in maze.goals else None
    side, other, count = backward, forward, 0
    while meeting is None and len(side.frontier):
        if len(other.frontier) <= len(side.frontier):
            side, other = other, side
        count += len(side.frontier)
        side.advance(len(side.frontier))
        levels.append(side.visited[-1])
        meeting = other.first_reached(side.frontier)
        if len(levels) % 1024 == 0:
            report(count, maze.grid.size)

    route = NO_ROUTE
    if meeting is not None:
        route = np.concatenate([forward.route_to(meeting), backward.route_to(meeting)[-2::-1]])
    return Search(route, lambda: _queue_trace(np.concatenate(levels), [forward, backward]))


def _queue_trace(visited: Array, floods: list[Flood], goal: int | None = None) -> Trace:
    """A step for each visited node, at which its children join the frontier. A goal has none."""
    check_size(2 * len(visited))
    steps = np.arange(1, len(visited) + 1, dtype=np.int32)
    step_of = np.full(floods[0].grid.size, -1, np.int32)
    step_of[visited] = steps
    if goal is not None:
        step_of[goal] = -1
    parts = []
    for flood in floods:
        queued = flood.order()
        when = np.where(flood.came_by[queued] == SOURCE, 0, step_of[flood.parents(queued)])
        parts.append(events(when[when >= 0], queued[when >= 0], FRONTIER))
    if len(floods) == 1:
        return joined(*parts, events(steps, visited, REACHED))
    # Where the floods touch, a node joins both frontiers, and its events must be in order.
    both = joined(*parts)
    in_time = np.argsort(both.steps, kind="stable")
    joins = events(both.steps[in_time], both.nodes[in_time], FRONTIER)
    trace = joined(joins, events(steps, visited, REACHED))
    is_backward = np.zeros(len(step_of), bool)
    is_backward[np.concatenate([NO_ROUTE, *floods[1].visited])] = True
    sides = np.concatenate([in_time >= len(parts[0].nodes), is_backward[visited]])
    return replace(trace, sides=sides.view(np.uint8))
