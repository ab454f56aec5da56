"""From settings to a finished maze."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np

from ..arrays import Array
from ..declared import declared
from ..errors import MazeError, choose
from ..generators import GENERATORS, Carving, Level, Site, carve
from ..generators.features.detours import rewired
from ..generators.features.loops import open_loops
from ..generators.features.terrain import terrain
from ..generators.masks import cells_of_picture, fit_mask, stencil_from_text, stencil_of
from ..grids import Grid, make_grid
from ..model.maze import Maze
from ..places import Place
from .declarations import DIFFICULTIES, RecipeSettings, not_at_default
from .difficulty import MAX_GRADED_CELLS, best_of_nine, links_for_loops, walls_to_change
from .pairings import (
    against_algorithm,
    against_setting,
    default_algorithm,
    in_order_of_precedence,
    suitable_size,
)
from .placing_ends import ENDS, with_more_goals

__all__ = ["DIFFICULTIES", "ENDS", "Recipe", "generate", "reconciled"]


@dataclass(frozen=True, eq=False)
class Recipe(RecipeSettings):
    """Everything that decides a generated maze. Settings that do not go together are refused."""

    @cached_property
    def grid(self) -> Grid:
        """The grid of the maze, but for any crossings."""
        generator = GENERATORS[self.algorithm]
        grid = make_grid(self.shape, self.width, self.height, self.floors, self.wrap)
        if reason := generator.against_size(grid.width, grid.height):
            raise MazeError(reason)
        return make_grid("blocks", self.width, self.height) if generator.makes_blocks else grid

    @cached_property
    def outline(self) -> Array:
        """[node of one floor] -> whether the mask takes it in."""
        mask = self._picture("mask")
        return self.grid.flat.cells if mask is None else fit_mask(self.grid.flat, mask)

    @cached_property
    def hidden_cells(self) -> Array | None:
        """[node] -> whether it is part of the hidden picture."""
        hidden = self._picture("hidden")
        return None if hidden is None else cells_of_picture(self.grid.flat, hidden, self.outline)

    @property
    def generator_settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in GENERATORS[self.algorithm].settings}

    def picture_for(self, name: str, width: int, height: int, shape: str) -> str | Array | None:
        """This recipe's "mask" or "hidden", as that setting for a maze of another size or shape."""
        picture, flat = getattr(self, name), self.grid.flat
        if picture is None or isinstance(picture, str) or len(np.shape(picture)) == 2:
            return picture
        is_same_grid = (shape, height) == (self.shape, flat.height) and (
            shape == "polar" or width == flat.width
        )
        return picture if is_same_grid else stencil_of(flat, np.asarray(picture))

    def make(self, changed_walls: Array | None = None) -> tuple[Maze, Carving]:
        """The maze, and the carving that can replay how it was made.

        `changed_walls` are those that its difficulty changes, if they are known already.
        """
        if self.difficulty and self.grid.size > MAX_GRADED_CELLS:
            raise MazeError(f"A difficulty can be chosen for up to {MAX_GRADED_CELLS:,} cells.")
        if self.difficulty and self.best_of_nine:
            plain = replace(self, difficulty=None, start=None, goal_places=None)
            maze, carving = best_of_nine(
                lambda seed: replace(plain, seed=seed).make(), self.seed, self.difficulty
            )
            return maze.with_ends(self.start, self.goal_places), carving

        site, carving = self._carve()
        if isinstance(carving, Level):
            maze = self._with_ends(carving.maze)
        elif self.difficulty or self.hidden_cells is not None:
            maze, carving = self._with_shaped_route(site, carving, changed_walls)
        else:
            if self.loops:
                carving = open_loops(site.grid, site.links, carving, self.loops, self.seed)
            maze = self._with_ends(Maze.with_default_ends(site.grid, site.inside, carving.exits))
        if self.terrain:
            maze = replace(maze, costs=terrain(maze.grid, maze.inside, self.terrain, self.seed))
        return maze, carving

    def _picture(self, name: str) -> str | Array | None:
        picture, text = getattr(self, name), getattr(self, f"{name}_text")
        return stencil_from_text(text) if picture is None and text else picture

    def _carve(self) -> tuple[Site, Carving]:
        if self.grid.is_flat and not self.weave:
            site = Site(self.grid, self.outline)
            return site, carve(site, self.algorithm, self.seed, **self.generator_settings)
        from ..generators.features.layers import layered_site, routed_through_a_seam

        site = layered_site(self.grid, self.outline, self.weave, self.seed)
        carving = carve(site, self.algorithm, self.seed, **self.generator_settings)
        if self.wrap:
            maze = ENDS["corners"](Maze.with_default_ends(site.grid, site.inside, carving.exits))
            carving = routed_through_a_seam(site, carving, maze, self.seed)
        return site, carving

    def _with_ends(self, maze: Maze) -> Maze:
        maze = with_more_goals(ENDS[self.ends](maze), self.goals, self.seed)
        is_by_hand = self.start is not None or self.goal_places is not None
        return maze.with_ends(self.start, self.goal_places) if is_by_hand else maze

    def _with_shaped_route(self, site: Site, carving: Carving, walls: Array | None) -> tuple[Maze, Carving]:
        """The ends come first here, so "farthest" is measured with every wall open."""
        maze = self._with_ends(Maze.with_default_ends(site.grid, site.inside, site.links))
        maze = replace(maze, passages=carving.exits)
        if self.hidden_cells is not None:
            from ..generators.features.hidden import with_hidden_picture

            carving = with_hidden_picture(site, carving, maze, self.hidden_cells, self.seed)
            return replace(maze, passages=carving.exits, has_picture=True), carving

        assert self.difficulty
        if walls is None:
            walls = walls_to_change(site, maze, self.difficulty, self.seed)
        carving = rewired(site, carving, walls, "difficulty")
        if self.loops:
            links = links_for_loops(site, replace(maze, passages=carving.exits), self.difficulty)
            carving = open_loops(site.grid, links, carving, self.loops, self.seed)
        return replace(maze, passages=carving.exits), carving


def reconciled(width: int, height: int, **settings: Any) -> tuple[Recipe, dict[str, str]]:
    """The recipe nearest to these wishes, and for each wish that had to give way, why.

    A form keeps the wishes, so that what gave way comes back when it suits again.
    """
    options = declared(Recipe)
    checked = {name: own.checked(settings.get(name, own.default)) for name, own in options.items()}
    wishes, reasons = SimpleNamespace(**{**settings, **checked}), {}
    if wishes.algorithm and (reason := against_algorithm(wishes.algorithm, wishes.shape)):
        wishes.algorithm, reasons["algorithm"] = None, reason
    wishes.algorithm = wishes.algorithm or default_algorithm(wishes.shape)
    for name in in_order_of_precedence(not_at_default(wishes)):
        if reason := against_setting(name, wishes):
            setattr(wishes, name, options[name].default)
            reasons[options[name].name] = reason
    size, reason = suitable_size(width, height, wishes)
    if reason:
        reasons["size"] = reason
    return Recipe(*size, **vars(wishes)), reasons


def generate(
    width: int,
    height: int,
    algorithm: str | None = None,
    seed: int = 1,
    *,
    start: Place | None = None,
    goals: int | Iterable[Place] = 1,
    **settings: Any,
) -> Maze:
    """A new maze. `goals` is a number of goals or their places; the other settings are `Recipe`'s.

    The algorithm defaults to division for square mazes, and to the backtracker for other shapes.

    >>> generate(4, 3, "kruskal", seed=7).to_blocks().shape
    (7, 9)
    """
    return recipe_for(width, height, algorithm, seed, start=start, goals=goals, **settings).make()[0]


_KEYWORDS = dict.fromkeys(member.name for member in fields(Recipe))


def recipe_for(*size_algorithm_and_seed: Any, goals: int | Iterable[Place] = 1, **settings: Any) -> Recipe:
    """The recipe for `generate`'s arguments."""
    for name in settings:
        choose(_KEYWORDS, name, "setting")
    if isinstance(goals, Iterable):
        return Recipe(*size_algorithm_and_seed, goal_places=tuple(goals), **settings)
    return Recipe(*size_algorithm_and_seed, goals=goals, **settings)
