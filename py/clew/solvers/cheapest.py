"""The quickest way to a cheapest route, for when no algorithm is named."""

from ..errors import MazeError
from ..model.maze import Maze
from ..model.trace import Trace
from .best_first import best_first
from .fast.fewest_moves import quick_breadth_first
from .search import Search
from .tuning import DEFAULT_TUNING, Tuning


def cheapest(maze: Maze, tuning: Tuning) -> Search:
    if maze.is_uniform:
        return Search(quick_breadth_first(maze, tuning).route, _no_trace)
    return Search(best_first(maze, DEFAULT_TUNING, "g + h").route, _no_trace)


def _no_trace() -> Trace:
    raise MazeError("Only a named solver has a trace: choose one, such as bfs or astar.")
