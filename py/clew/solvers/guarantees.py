"""When a solver's route is sure to be a cheapest one."""

import numpy as np

from ..model.maze import Maze
from .estimates import Estimate
from .flood import Flood
from .tuning import Tuning


def always(maze: Maze, tuning: Tuning) -> bool:
    return True


def if_one_route(maze: Maze, tuning: Tuning) -> bool:
    """With one goal and no loop there is only one route to find."""
    if len(maze.goals) > 1:
        return False
    flood = Flood(maze.grid, maze.exits, [maze.start_node])
    flood.run()
    reached = flood.order()
    passages = int(np.bitwise_count(maze.exits[reached]).sum(dtype=np.int64)) // 2
    return passages == len(reached) - 1


def if_uniform(maze: Maze, tuning: Tuning) -> bool:
    return maze.is_uniform or if_one_route(maze, tuning)


def if_consistent(maze: Maze, tuning: Tuning) -> bool:
    return Estimate(maze, tuning).is_consistent() or if_one_route(maze, tuning)


def if_consistent_both_ways(maze: Maze, tuning: Tuning) -> bool:
    backward = Estimate(maze, tuning, [maze.start_node])
    is_consistent = Estimate(maze, tuning).is_consistent() and backward.is_consistent(backward=True)
    return is_consistent or if_one_route(maze, tuning)
