"""A recipe as the parameters of a link, and back. docs/links.md describes them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Array
from ..declared import from_text, names_of, to_text
from ..errors import MazeError
from ..generators import Carving
from ..generators.features.detours import Rewired
from ..model.maze import Maze
from ..model.packing import pack_bits, unpack_bits
from ..places import parse_place, parse_size, place_text
from .difficulty import MOST_DETOURS
from .recipe import Recipe

RECIPE_KEYS = {"size", *names_of(Recipe), "cells", "hidden-cells", "challenge", "rewired", "made-for"}
_DRAWN = {"mask": "cells", "hidden": "hidden-cells"}
"""A drawn picture travels as the cells that it came to, since fonts differ between machines."""


def write_recipe(recipe: Recipe, maze: Maze, carving: Carving) -> dict[str, str]:
    """The parameters that give the walls of `maze` again, and any ends that were not placed by hand."""
    parameters = {
        "size": f"{maze.width}x{maze.height}",
        "algorithm": recipe.algorithm,
        "seed": str(recipe.seed),
        **to_text(recipe),
    }
    if "mask" not in parameters and (recipe.mask is not None or recipe.mask_text):
        parameters["cells"] = pack_bits(recipe.outline)
    if "hidden" not in parameters and recipe.hidden_cells is not None:
        parameters["hidden-cells"] = pack_bits(recipe.hidden_cells)
    if recipe.difficulty and not recipe.best_of_nine:
        assert isinstance(carving, Rewired)
        parameters["challenge"] = parameters.pop("difficulty")
        parameters["rewired"] = (
            "_".join(np.base_repr(wall, 36).lower() for wall in carving.walls.tolist()) or "_"
        )
    is_shaped = "challenge" in parameters or maze.has_picture
    if is_shaped and (recipe.start is not None or recipe.goal_places is not None):
        ends = [recipe.start or (), *(recipe.goal_places or ())]
        parameters["made-for"] = "_".join(map(place_text, ends))
    return parameters


def read_recipe(given: Mapping[str, str]) -> tuple[Recipe, Maze, Carving]:
    """The inverse of `write_recipe`. Other parameters are passed over."""
    for name in "size", "algorithm", "seed":
        if name not in given:
            raise MazeError(f"It gives no {name}, so it may have been cut short.")
    settings = {**from_text(Recipe, given), **_difficulty(given), **_ends_made_for(given)}
    recipe = Recipe(*parse_size(given["size"]), **settings)
    flat = recipe.grid.flat
    for name, key in _DRAWN.items():
        if key in given and name in given:
            raise MazeError(f"It gives two outlines: a {name}, and {key}.")
        if key in given:
            drawn: dict[str, Any] = {name: unpack_bits(given[key], flat.size, key) & flat.cells}
            recipe = replace(recipe, **drawn)
        elif f"{name}-text" in given:
            raise MazeError(f"It gives a text without its {key}, so it may have been cut short.")
    return recipe, *recipe.make(_walls(given["rewired"]) if "rewired" in given else None)


def _difficulty(given: Mapping[str, str]) -> dict[str, Any]:
    if "challenge" in given and "difficulty" in given:
        raise MazeError("It gives both a difficulty and a challenge.")
    if "challenge" in given:
        return {"difficulty": given["challenge"]}
    if "rewired" in given:
        raise MazeError("It gives rewired walls without a challenge, so it may have been cut short.")
    return {"best_of_nine": "difficulty" in given}


def _ends_made_for(given: Mapping[str, str]) -> dict[str, Any]:
    """The start, which may be left empty, and then any goals."""
    start, *goals = given.get("made-for", "").split("_")
    return {
        "start": parse_place(start, "start") if start else None,
        "goal_places": tuple(parse_place(goal, "goal") for goal in goals) or None,
    }


def _walls(text: str) -> Array:
    names = [name for name in text.split("_") if name]
    if len(names) > 2 * MOST_DETOURS or not all(re.fullmatch("[0-9a-z]{1,5}", name) for name in names):
        raise MazeError("Its rewired walls are damaged.")
    return np.array([int(name, 36) for name in names], np.int32)
