"""What is on screen: a maze, where it came from, and how it is solved."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from .declared import from_text, names_of, to_text
from .errors import MazeError, choose
from .generators import Carving
from .grids import DiagonalGrid
from .model.maze import Maze
from .model.parameters import WALL_KEYS, read_ends, read_walls, write_ends, write_walls
from .model.solution import Solution
from .places import Place
from .settings.in_links import RECIPE_KEYS, read_recipe, write_recipe
from .settings.recipe import Recipe
from .solvers import SOLVERS, Tuning, solve

_SOLVING_KEYS = {"solver", "diagonals", *names_of(Tuning)}
_UNTUNED = Tuning()


@dataclass(frozen=True, eq=False)
class Work:
    maze: Maze
    source: Mapping[str, str]
    """The link parameters that give the maze: its recipe, or else its walls."""
    solver: str = "bfs"
    diagonals: bool = False
    recipe: Recipe | None = None
    carving: Carving | None = None
    tuning: Tuning = _UNTUNED

    def __post_init__(self) -> None:
        choose(SOLVERS, self.solver, "solver")
        if self.diagonals and self.maze.unit != "block":
            raise MazeError("Diagonal moves are for block mazes; this maze has walls between cells.")

    @cached_property
    def solution(self) -> Solution:
        return solve(self.maze, self.solver, self.diagonals, **vars(self.tuning))

    @property
    def parameters(self) -> dict[str, str]:
        diagonals = {"diagonals": "1"} if self.diagonals else {}
        return {**self.source, **diagonals, "solver": self.solver, **to_text(self.tuning)}

    def kept_exact(self) -> "Work":
        """With A* in place of breadth-first search where moves differ in cost."""
        uniform = self.maze.is_uniform and not self.diagonals
        return replace(self, solver="astar") if self.solver == "bfs" and not uniform else self

    def with_ends(self, start: Place | None, goals: list[Place] | None) -> "Work":
        maze = self.maze.with_ends(start, goals)
        return replace(self, maze=maze, source={**self.source, **write_ends(maze)})

    @classmethod
    def from_recipe(cls, recipe: Recipe, solver: str = "bfs", tuning: Tuning = _UNTUNED) -> "Work":
        maze, carving = recipe.make()
        source = write_recipe(recipe, maze, carving)
        if recipe.start or recipe.goal_places:
            source |= write_ends(maze)
        return cls(maze, source, solver, False, recipe, carving, tuning)

    @classmethod
    def from_maze(
        cls, maze: Maze, solver: str = "bfs", diagonals: bool = False, tuning: Tuning = _UNTUNED
    ) -> "Work":
        diagonals = diagonals or isinstance(maze.grid, DiagonalGrid)
        return cls(maze.without_diagonals(), write_walls(maze), solver, diagonals, tuning=tuning)

    @classmethod
    def from_parameters(cls, given: Mapping[str, str]) -> "Work":
        """The inverse of `parameters`."""
        source = {name: value for name, value in given.items() if name not in _SOLVING_KEYS}
        has_walls = "walls" in source
        if unknown := sorted(source.keys() - (WALL_KEYS if has_walls else {*RECIPE_KEYS, "start", "goal"})):
            raise MazeError(f"It has a setting that does not belong: {unknown[0][:40]!r}.")
        solver = given.get("solver", "bfs")
        choose(SOLVERS, solver, "solver")
        diagonals = choose({"0": False, "1": True}, given.get("diagonals", "0"), "diagonals setting")
        tuning = Tuning(**from_text(Tuning, given))
        if has_walls:
            work = cls(read_walls(source), source, solver, diagonals, tuning=tuning)
        else:
            start, goals = read_ends(source)
            recipe, maze, carving = read_recipe(source)
            work = cls(maze, write_recipe(recipe, maze, carving), solver, diagonals, recipe, carving, tuning)
            work = work.with_ends(start, goals) if start or goals else work
        return work if "solver" in given else work.kept_exact()
