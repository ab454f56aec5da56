"""From the form's texts to a new maze."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Array
from ..declared import declared, from_text
from ..errors import MazeError
from ..generators import GENERATORS
from ..link import split
from ..model.parameters import read_ends
from ..settings.pairings import GENERAL
from ..settings.recipe import Recipe, reconciled
from ..solvers import Tuning
from ..work import Work
from . import session
from .forms import PICTURED, size_in
from .scene import Reply, scene

_MOVE_THE_ENDS = {"width", "height", "shape", "seed", "floors", "ends", "goals", "mask", "mask-text"}


def generate(
    link: str, settings: dict[str, str], changed: list[str], solver: str, insists: bool, **pictures: Any
) -> Reply:
    """A scene, and under "gaveWay" the settings that did not suit the others.

    `pictures` are RGBA, as `mask_pixels` and `mask_across`, and the same for `hidden`.
    """
    before = split(link)[0] if link else {}
    recipe, gave_way = _recipe(settings, changed, pictures, link)
    if "seed" in before and not _MOVE_THE_ENDS.intersection(changed):
        recipe = _with_ends_of(recipe, before)
    session.forget()
    work = Work.from_recipe(recipe, solver, Tuning(**from_text(Tuning, before)))
    # That a generator's own settings go with it needs no telling.
    told = {name: why if name in ("algorithm", *GENERAL) else "" for name, why in gave_way.items()}
    return {**scene(work if insists else work.kept_exact()), "gaveWay": told}


def _with_ends_of(recipe: Recipe, before: dict[str, str]) -> Recipe:
    """Ends placed by hand stay, unless they may now lie in rock or under a bridge that is gone."""
    start, goals = read_ends(before)
    has_own_plan = any(GENERATORS[name].usual_size for name in (recipe.algorithm, before["algorithm"]))
    if not (start and goals) or has_own_plan:
        return recipe
    if recipe.floors == 1:
        start, *goals = (place[:2] for place in (start, *goals))
    return replace(recipe, start=start, goal_places=tuple(goals))


def _recipe(
    settings: dict[str, str], changed: list[str], pictures: dict[str, Any], link: str
) -> tuple[Recipe, dict[str, str]]:
    given = from_text(Recipe, {name: text.strip() for name, text in settings.items() if text.strip()})
    shape = given.get("shape", "square")
    size = size_in(settings)
    if "algorithm" in changed:
        size = GENERATORS[declared(Recipe)["algorithm"].checked(given["algorithm"])].usual_size or size

    for name in PICTURED:
        text = given.pop(f"{name}_text", "")
        if given.get(name) == "text":
            from ..generators.masks import NO_TEXT, size_for_text

            if not text:
                raise MazeError(NO_TEXT)
            given |= {name: _stencil(pictures, name), f"{name}_text": text}
            if {name, f"{name}-text", "shape"}.intersection(changed) and not {"width", "height"}.intersection(
                changed
            ):
                size = size_for_text(given[name], text, shape, hidden=name == "hidden")
        elif given.get(name) == "picture":
            given[name] = (
                _stencil(pictures, name) if f"{name}_pixels" in pictures else _kept(link, name, size, shape)
            )
    return reconciled(*size, **given)


def _stencil(pictures: dict[str, Any], name: str) -> Array:
    from ..generators.masks import stencil_from_pixels

    pixels = np.frombuffer(pictures[f"{name}_pixels"], np.uint8)
    return stencil_from_pixels(pixels.reshape(-1, pictures[f"{name}_across"], 4))


def _kept(link: str, name: str, size: tuple[int, int], shape: str) -> Array | str | None:
    """A picture that came in a link has no file behind it, so it is taken from the maze on screen."""
    before = session.work_at(link).recipe if link else None
    if not (before and isinstance(getattr(before, name), np.ndarray)):
        raise MazeError("Choose a picture first.")
    return before.picture_for(name, *size, shape)
