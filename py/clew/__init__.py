"""Generate, open, solve and print mazes."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .drawing.style import Style
    from .errors import MazeError
    from .formats import load, save
    from .model.maze import Maze
    from .model.solution import Solution
    from .settings.batch import generate_many
    from .settings.recipe import generate
    from .solvers import solve
    from .solvers.analysis import analyse
    from .solvers.distances import distance_table, way_table
    from .solvers.trips import solve_trips

__all__ = [
    "Maze",
    "MazeError",
    "Solution",
    "Style",
    "analyse",
    "distance_table",
    "generate",
    "generate_many",
    "load",
    "save",
    "solve",
    "solve_trips",
    "way_table",
]

_HOMES = {
    "Maze": "model.maze",
    "MazeError": "errors",
    "Solution": "model.solution",
    "Style": "drawing.style",
    "analyse": "solvers.analysis",
    "distance_table": "solvers.distances",
    "generate": "settings.recipe",
    "generate_many": "settings.batch",
    "load": "formats",
    "save": "formats",
    "solve": "solvers",
    "solve_trips": "solvers.trips",
    "way_table": "solvers.distances",
}


def __getattr__(name: str) -> Any:
    """Import each name on first use, so that the command and the page load only what they need."""
    if name not in _HOMES:
        raise AttributeError(f"module 'clew' has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
