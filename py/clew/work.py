"""What is on screen: a maze, where it came from, and how it is solved."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from .errors import MazeError, choose
from .generators import Carving
from .grids import GRIDS, SHAPES, DiagonalGrid
from .model.maze import Maze, checked_costs
from .model.packing import pack_bits, pack_bytes, pack_walls, unpack_bits, unpack_bytes, unpack_walls
from .model.solution import Solution
from .places import Place, parse_place, parse_size
from .settings.recipe import Recipe
from .solvers import SOLVERS, solve

_SETTINGS = {
    "shape": str,
    "loops": float,
    "mix": float,
    "mask": str,
    "ends": str,
    "goals": int,
    "terrain": float,
    "difficulty": str,
}
_DEFAULTS = {field.name: field.default for field in fields(Recipe)}
_SHARED_KEYS = {"size", "shape", "cells", "start", "goal", "solver", "diagonals"}
_RECIPE_KEYS = {*_SHARED_KEYS, "algorithm", "seed", *_SETTINGS}
_WALL_KEYS = {*_SHARED_KEYS, "walls", "costs"}


@dataclass(frozen=True, eq=False)
class Work:
    maze: Maze
    source: Mapping[str, str]
    """The link parameters that give the maze: its recipe, or else its walls."""
    solver: str = "bfs"
    diagonals: bool = False
    recipe: Recipe | None = None
    carving: Carving | None = None

    def __post_init__(self) -> None:
        choose(SOLVERS, self.solver, "solver")
        if self.diagonals and self.maze.unit != "block":
            raise MazeError("Diagonal moves are for block mazes; this maze has walls between cells.")

    @cached_property
    def solution(self) -> Solution:
        return solve(self.maze, self.solver, self.diagonals)

    @property
    def parameters(self) -> dict[str, str]:
        return {**self.source, **({"diagonals": "1"} if self.diagonals else {}), "solver": self.solver}

    def kept_exact(self) -> "Work":
        """With A* in place of breadth-first search where moves differ in cost."""
        uniform = self.maze.is_uniform and not self.diagonals
        return replace(self, solver="astar") if self.solver == "bfs" and not uniform else self

    def with_ends(self, start: Place | None, goals: list[Place] | None) -> "Work":
        maze = self.maze.with_ends(start, goals)
        return replace(self, maze=maze, source={**self.source, **_ends_of(maze)})

    @classmethod
    def from_recipe(cls, recipe: Recipe, solver: str = "bfs") -> "Work":
        maze, carving = recipe.make()
        source = {
            "size": f"{maze.width}x{maze.height}",
            "algorithm": recipe.algorithm,
            "seed": str(recipe.seed),
        }
        for name in _SETTINGS:
            value = getattr(recipe, name)
            if name == "mask" and not isinstance(value, str | None):
                source["cells"] = pack_bits(maze.inside)
            elif value != _DEFAULTS[name]:
                source[name] = str(value).removesuffix(".0")
        return cls(maze, source, solver, recipe=recipe, carving=carving)

    @classmethod
    def from_maze(cls, maze: Maze, solver: str = "bfs", diagonals: bool = False) -> "Work":
        source = {"size": f"{maze.width}x{maze.height}", "shape": maze.shape, **_ends_of(maze)}
        if maze.passages is None:
            source["walls"] = pack_bits(~maze.inside)
        else:
            source["walls"] = pack_walls(maze.grid, maze.passages)
            if not np.array_equal(maze.inside, maze.grid.cells):
                source["cells"] = pack_bits(maze.inside)
        if maze.costs is not None:
            source["costs"] = pack_bytes(maze.costs)
        return cls(maze.without_diagonals(), source, solver, diagonals or isinstance(maze.grid, DiagonalGrid))

    @classmethod
    def from_parameters(cls, given: Mapping[str, str]) -> "Work":
        """The inverse of `parameters`."""
        has_walls = "walls" in given
        if unknown := sorted(given.keys() - (_WALL_KEYS if has_walls else _RECIPE_KEYS)):
            raise MazeError(f"It has a setting that does not belong: {unknown[0][:40]!r}.")
        for name in ("size", "start", "goal") if has_walls else ("size", "algorithm", "seed"):
            if name not in given:
                raise MazeError(f"It gives no {name}, so it may have been cut short.")
        if "mask" in given and "cells" in given:
            raise MazeError("It gives two outlines: a mask, and cells.")
        choose(SOLVERS, given.get("solver", "bfs"), "solver")
        diagonals = choose({"0": False, "1": True}, given.get("diagonals", "0"), "diagonals setting")
        start = parse_place(given["start"], "start") if "start" in given else None
        goals = [parse_place(goal, "goal") for goal in given["goal"].split("_")] if "goal" in given else None
        if has_walls:
            maze = _unpack_maze(given, start, goals)
            source = {name: value for name, value in given.items() if name not in ("solver", "diagonals")}
            work = cls(maze, source)
        else:
            work = cls.from_recipe(_parse_recipe(given))
            work = work.with_ends(start, goals) if start or goals else work
        work = replace(work, diagonals=diagonals)
        return replace(work, solver=given["solver"]) if "solver" in given else work.kept_exact()


def _ends_of(maze: Maze) -> dict[str, str]:
    return {
        "start": "{},{}".format(*maze.start),
        "goal": "_".join("{},{}".format(*goal) for goal in maze.goals),
    }


def _parse_recipe(given: Mapping[str, str]) -> Recipe:
    width, height = parse_size(given["size"])
    settings = {}
    for name, parse in {"seed": int, **_SETTINGS}.items():
        if name in given:
            try:
                settings[name] = parse(given[name])
            except ValueError:
                kind = "whole number" if parse is int else "number"
                raise MazeError(f"The {name} must be a {kind}, not {given[name][:40]!r}.") from None
    recipe = Recipe(width, height, given["algorithm"], **settings)
    if "cells" in given:
        grid = choose(SHAPES, recipe.shape, "shape")(width, height)
        recipe = replace(recipe, mask=unpack_bits(given["cells"], grid.size, "cells") & grid.cells)
    return recipe


def _unpack_maze(given: Mapping[str, str], start: Place | None, goals: list[Place] | None) -> Maze:
    grid = choose(GRIDS, given.get("shape", "square"), "shape")(*parse_size(given["size"]))
    if grid.unit == "block":
        inside, passages = ~unpack_bits(given["walls"], grid.size, "walls"), None
    else:
        inside, passages = grid.cells, unpack_walls(grid, given["walls"])
        if "cells" in given:
            inside = unpack_bits(given["cells"], grid.size, "cells") & grid.cells
            if passages[~inside].any():
                raise MazeError("It has passages that lead outside its outline.")
    costs = checked_costs(unpack_bytes(given["costs"], grid.size, "costs")) if "costs" in given else None
    return Maze.with_default_ends(grid, inside, passages, start, goals, costs)
