"""What the page's forms show for a work: values as text, settings to hide, and choices to leave out."""

from typing import Any

import numpy as np

from ..declared import names_of, to_text, without_effect
from ..errors import MazeError
from ..generators import GENERATORS
from ..model.maze import Maze
from ..settings.pairings import against_algorithm
from ..settings.recipe import Recipe
from ..solvers import SOLVERS, Tuning
from ..work import Work

PICTURED = ("mask", "hidden")
"""In a form, these are an outline's name, or "text" or "picture"."""
USUAL_SIZE = (24, 18)
_MOST_BLOCKS_TO_COPY = 100 * 100


def recipe_form(work: Work) -> dict[str, Any]:
    """A maze that was not generated gets the recipe of one like it, with no seed."""
    recipe = work.recipe or _recipe_like(work.maze)
    values = {
        **to_text(recipe),
        "width": str(recipe.width),
        "height": str(recipe.height),
        "shape": recipe.shape,
        "seed": str(recipe.seed) if work.recipe else "",
    }
    for name in PICTURED:
        if f"{name}-text" in values:
            values[name] = "text"
        elif isinstance(getattr(recipe, name), np.ndarray):
            values[name] = "picture"
    unsuited = [name for name in GENERATORS if against_algorithm(name, recipe.shape)]
    return {"values": values, "hidden": without_effect(recipe), "unsuited": {"algorithm": unsuited}}


def _recipe_like(maze: Maze) -> Recipe:
    if maze.unit == "cell":
        return Recipe(maze.width, maze.height, shape=maze.shape)
    # A picture's blocks are its pixels, and nobody wants a maze of so many cells.
    return Recipe(maze.width, maze.height) if maze.grid.size <= _MOST_BLOCKS_TO_COPY else Recipe(*USUAL_SIZE)


def size_in(settings: dict[str, str]) -> tuple[int, int]:
    """The width and height in a form. For rings it shows the height alone."""
    height = whole_number_in(settings["height"], "height")
    return height if settings["shape"] == "polar" else whole_number_in(settings["width"], "width"), height


def whole_number_in(text: str, what: str) -> int:
    if not (text := text.strip()):
        raise MazeError(f"The {what} must be a whole number, but it is empty.")
    if not text.isdecimal() or len(text) > 9:
        raise MazeError(f"The {what} must be a whole number, 1 or more, not {text[:40]!r}.")
    return int(text)


def tuning_form(work: Work) -> dict[str, Any]:
    return {
        "values": to_text(work.tuning),
        "hidden": sorted(names_of(Tuning).difference(SOLVERS[work.solver].tunings)),
        "unsuited": {"solver": [name for name in SOLVERS if objection(work, name)]},
    }


def unsuited_looks(maze: Maze) -> list[str]:
    """A weave is always drawn as tubes, and blocks as blocks."""
    if maze.grid.crossings is not None:
        return ["look", "corners"]
    return ["look"] if maze.unit == "block" else []


def unsuited_tools(maze: Maze) -> list[str]:
    """The editor's tools that this maze has no use for."""
    has_floors = maze.grid.floors > 1
    suits = {"stairs": has_floors, "bridge": maze.shape == "square" and not has_floors}
    return [tool for tool, is_suited in suits.items() if not is_suited]


def objection(work: Work, solver: str) -> str:
    """Why a solver does not suit the work's maze; "" if it does."""
    return SOLVERS[solver].objection(work.maze.with_diagonals() if work.diagonals else work.maze)
