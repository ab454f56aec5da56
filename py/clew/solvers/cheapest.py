"""The quickest way to a cheapest route, for when no algorithm is named."""

import numpy as np

from ..arrays import Array
from ..errors import MazeError
from ..grids import DiagonalGrid
from ..model.maze import Maze
from ..model.trace import Trace
from .breadth_first import breadth_first
from .estimates import looks_near
from .fast.bands import Bands
from .fast.buckets import has_whole_costs
from .fast.corridors import is_mostly_corridors, route_by_corridors
from .fast.dead_ends import without_most_dead_ends
from .fast.fewest_moves import quick_breadth_first
from .jump_point import jump_point
from .pruning import EAST, SOUTH
from .search import NO_ROUTE, Search
from .solver import SMALL
from .tuning import Tuning

FIRST_LOOK = 2048
"""So many nodes, and one in 256 more, are visited before any work on the whole maze."""
SAMPLE = 11


def cheapest(maze: Maze, tuning: Tuning) -> Search:
    """A route, and no trace."""
    if isinstance(maze.grid, DiagonalGrid) and not (maze.exits & DiagonalGrid.DIAGONALS).any():
        maze = maze.without_diagonals()
    if maze.is_uniform:
        search = quick_breadth_first if maze.grid.size > SMALL else breadth_first
        return Search(search(maze, tuning).route, no_trace)
    if maze.costs is None and not looks_near(maze) and _suits_jumps(maze):
        return Search(jump_point(maze, tuning).route, no_trace)
    return Search(_route_by_cost(maze), no_trace)


def no_trace() -> Trace:
    raise MazeError("Only a named solver has a trace: choose one, such as bfs or astar.")


def _suits_jumps(maze: Maze) -> bool:
    """Whether obstacles that stand free are so few that jumping round each one beats spreading in bands.

    By Euler's formula they number the straight links, less the blocks and the open 2×2 squares. All
    but the blocks at a corner add nothing to that sum, so a sample tells.
    """
    sample = maze.exits[::SAMPLE].copy()
    # A block with an exit to the south-east is the top left of an open 2×2 square.
    masks = 255, 1 << EAST, 1 << EAST + 1, 1 << SOUTH
    blocks, east, squares, south = (np.count_nonzero(sample & mask) * SAMPLE for mask in masks)
    return bool(east + south - blocks - squares <= 2 * (maze.width + maze.height) + blocks // 200)


def _route_by_cost(maze: Maze) -> Array:
    """Spread from the start. If the goal is not near, fill dead ends, and spread from the goals as well."""
    search, goals = Bands(maze), np.array(maze.goal_nodes)
    search.begin([maze.start_node])
    is_filled = False
    while len(search.frontier):
        search.advance()
        goal = _cheapest_of(goals, search.cost[goals] + search.terrain[goals].astype(float))
        if search.came_by[goal] and search.cost.item(goal) + search.terrain.item(goal) <= search.least_key:
            return search.route_to(goal)
        if not is_filled and search.visits > FIRST_LOOK + maze.grid.size // 256:
            exits, is_filled = without_most_dead_ends(maze), True
            if has_whole_costs(maze) and is_mostly_corridors(exits):
                return route_by_corridors(maze, exits, maze.costs)
            search.follow(exits)
        if is_filled and search.is_wide:
            return _from_both_ends(maze, search)
    return NO_ROUTE


def _from_both_ends(maze: Maze, search: Bands) -> Array:
    """Go on with a second search, from the goals.

    A cheapest route passes through the frontier or is known whole. Once the best route through a node
    that both have reached costs less than twice the least key, there is no better one to find.
    """
    size, ends = maze.grid.size, np.array([maze.start_node, *maze.goal_nodes])
    search.begin(maze.goal_nodes, inward=True)
    while True:
        search.advance()
        outward = search.frontier[search.frontier < size]
        has_run_dry = len(outward) in (0, len(search.frontier))
        nodes = np.concatenate([outward, ends])
        nodes = nodes[np.logical_and(search.came_by[size:][nodes], search.came_by[nodes])]
        if len(nodes):
            totals = search.cost[nodes].astype(float) + search.cost[nodes + size] + search.terrain[nodes]
            if has_run_dry or totals.min() < 2 * search.least_key:
                meeting = _cheapest_of(nodes, totals)
                return np.concatenate([search.route_to(meeting), search.route_to(meeting + size)[-2::-1]])
        elif has_run_dry:
            return NO_ROUTE


def _cheapest_of(nodes: Array, costs: Array) -> int:
    return int(nodes[costs.argmin()])
