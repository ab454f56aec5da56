"""From the form's texts to a new maze."""

from contextlib import suppress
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

Size = tuple[int, int]

_MOVE_THE_ENDS = {"shape", "seed", "floors", "ends", "goals", "mask", "mask-text"}


def generate(
    link: str,
    settings: dict[str, str],
    changed: list[str],
    solver: str,
    insists: bool,
    own_size: Size | None = None,
    **pictures: Any,
) -> Reply:
    """A scene, and under "gaveWay" the settings that did not suit the others.

    While a name or a generator decides the size, the user's own is returned as "ownSize", to be passed again.
    `pictures` are RGBA, as `mask_pixels` and `mask_across`, and the same for `hidden`.
    """
    before = split(link)[0] if link else {}
    given = from_text(Recipe, {name: text.strip() for name, text in settings.items() if text.strip()})
    size = size_in(settings)
    given = _with_stencils(given, pictures, link, size)
    needed = _size_needed(reconciled(*size, **given)[0], changed, size)
    if {"width", "height"}.intersection(changed):
        own_size = None
    elif needed:
        shown = (int(settings["width"]), size[1]) if settings["width"].isdecimal() else size
        size, own_size = needed, own_size or (shown if needed != shown else None)
    elif own_size:
        size, own_size = own_size, None
    if given.get("shape") == "polar":
        size = size[1], size[1]
    recipe, gave_way = reconciled(*size, **given)

    session.forget()
    work = _made(recipe, before, changed, solver)
    return {
        **scene(work if insists else work.kept_exact()),
        "gaveWay": {name: _news(name, why, settings, recipe) for name, why in gave_way.items()},
        "ownSize": own_size,
    }


def _size_needed(recipe: Recipe, changed: list[str], size: Size) -> Size | None:
    """The size that a name, rings or a generator call for, if any. Once it has been taken, `size` stands."""
    for name in PICTURED:
        if text := getattr(recipe, f"{name}_text"):
            from ..generators.masks import size_for_text

            is_new = {name, f"{name}-text", "shape"}.intersection(changed)
            return (
                size_for_text(getattr(recipe, name), text, recipe.shape, name == "hidden") if is_new else size
            )
    if recipe.shape == "polar":
        return size
    usual = GENERATORS[recipe.algorithm].usual_size
    return usual and (usual if {"algorithm", "shape"}.intersection(changed) else size)


def _made(recipe: Recipe, before: dict[str, str], changed: list[str], solver: str) -> Work:
    """Ends that were placed by hand stay, if the maze is much the same and still has those places."""
    tuning = Tuning(**from_text(Tuning, before))
    start, goals = read_ends(before) if "seed" in before else (None, None)
    is_same_size = before.get("size") == f"{recipe.width}x{recipe.height}"
    if start and goals and is_same_size and not _MOVE_THE_ENDS.intersection(changed):
        start, *goals = (place if recipe.floors > 1 else place[:2] for place in (start, *goals))
        with suppress(MazeError):
            return Work.from_recipe(replace(recipe, start=start, goal_places=tuple(goals)), solver, tuning)
    return Work.from_recipe(recipe, solver, tuning)


def _news(name: str, reason: str, settings: dict[str, str], recipe: Recipe) -> str:
    """What to tell of a setting that gave way. A generator's own settings go with it untold."""
    if name == "size":
        return reason
    if name == "algorithm":
        wished, taken = GENERATORS[settings[name]], GENERATORS[recipe.algorithm]
        return f"{wished.title} does not suit this shape, so {taken.title} stands in."
    return f"{declared(Recipe)[name].label} is set aside for now. {reason}" if name in GENERAL else ""


def _with_stencils(given: dict[str, Any], pictures: dict[str, Any], link: str, size: Size) -> dict[str, Any]:
    """The recipe's keywords, with pictures in place of the form's "text" and "picture"."""
    for name in PICTURED:
        text = given.pop(f"{name}_text", "")
        if given.get(name) == "text":
            from ..generators.masks import NO_TEXT

            if not text:
                raise MazeError(NO_TEXT)
            given |= {name: _stencil(pictures, name), f"{name}_text": text}
        elif given.get(name) == "picture" and f"{name}_pixels" in pictures:
            given[name] = _stencil(pictures, name)
        elif given.get(name) == "picture":
            given[name] = _kept(link, name, size, given.get("shape", "square"))
    return given


def _stencil(pictures: dict[str, Any], name: str) -> Array:
    from ..generators.masks import stencil_from_pixels

    pixels = np.frombuffer(pictures[f"{name}_pixels"], np.uint8)
    return stencil_from_pixels(pixels.reshape(-1, pictures[f"{name}_across"], 4))


def _kept(link: str, name: str, size: Size, shape: str) -> Array | str | None:
    """A picture that came in a link has no file behind it, so it is taken from the maze on screen."""
    before = session.work_at(link).recipe if link else None
    if not (before and isinstance(getattr(before, name), np.ndarray)):
        raise MazeError("Choose a picture first.")
    return before.picture_for(name, *size, shape)
