"""A recipe as the parameters of a link, and back. docs/links.md describes them."""

from collections.abc import Mapping
from dataclasses import replace

from ..declared import from_text, names_of, to_text
from ..errors import MazeError, choose
from ..generators import Carving
from ..grids import SHAPES
from ..model.maze import Maze
from ..model.packing import pack_bits, unpack_bits
from ..places import parse_size
from .recipe import Recipe

RECIPE_KEYS = {"size", *names_of(Recipe), "cells", "hidden-cells", "challenge", "rewired", "made-for"}


def write_recipe(recipe: Recipe, maze: Maze, carving: Carving) -> dict[str, str]:
    """The parameters that give `maze` again. They leave out ends that were placed by hand."""
    parameters = {
        "size": f"{maze.width}x{maze.height}",
        "algorithm": recipe.algorithm,
        "seed": str(recipe.seed),
        **to_text(recipe),
    }
    if not isinstance(recipe.mask, str | None):
        parameters["cells"] = pack_bits(maze.inside)
    return parameters


def read_recipe(given: Mapping[str, str]) -> tuple[Recipe, Maze, Carving]:
    """The inverse of `write_recipe`. Other parameters are passed over."""
    for name in "size", "algorithm", "seed":
        if name not in given:
            raise MazeError(f"It gives no {name}, so it may have been cut short.")
    if "mask" in given and "cells" in given:
        raise MazeError("It gives two outlines: a mask, and cells.")
    recipe = Recipe(*parse_size(given["size"]), **from_text(Recipe, given))
    if "cells" in given:
        grid = choose(SHAPES, recipe.shape, "shape")(recipe.width, recipe.height)
        recipe = replace(recipe, mask=unpack_bits(given["cells"], grid.size, "cells") & grid.cells)
    return recipe, *recipe.make()
