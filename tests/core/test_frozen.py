"""Released links and files open for ever. A failure here means that the code is wrong, not the table."""

from urllib.parse import parse_qsl

import pytest

import clew
from clew import link
from clew.declared import without_effect
from clew.generators import GENERATORS
from clew.generators.parts.outlines import OUTLINES
from clew.grids import GRIDS, SHAPES
from clew.settings.in_links import RECIPE_KEYS
from clew.settings.recipe import DIFFICULTIES, ENDS, Recipe
from clew.solvers import SOLVERS
from core.generator_checks import PERFECT
from frozen_table import FOLDER, frozen_files, frozen_links, path_of, walls_hash

LINKS = [{"shape": "square", **dict(parse_qsl(row["link"]))} for row in frozen_links()]


def facts(maze, solution):
    ends = {"start": list(maze.start), "goals": [list(goal) for goal in maze.goals]}
    return {"walls": walls_hash(maze), **ends, "moves": solution.moves}


def shapes_by(name):
    """The (value, shape) pairs that the table has for a setting."""
    return {(given[name], given["shape"]) for given in LINKS if name in given}


@pytest.mark.parametrize("row", frozen_links(), ids=lambda row: row["link"][:80])
def test_a_link_opens_the_same_maze(row):
    work, _ = link.decode(row["link"])
    assert {"link": row["link"], **facts(work.maze, work.solution)} == row


@pytest.mark.parametrize("row", frozen_files(), ids=lambda row: row["file"])
def test_a_file_opens_the_same_maze(row):
    maze = clew.load(path_of(row))
    assert {"file": row["file"], **facts(maze, clew.solve(maze))} == row


def test_every_generator_is_covered_on_every_shape_that_it_suits():
    assert shapes_by("algorithm") == {
        (name, shape) for name in GENERATORS for shape in GENERATORS[name].shapes
    }


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("mask", OUTLINES),
        ("difficulty", DIFFICULTIES),
        ("challenge", DIFFICULTIES),
        ("ends", ENDS.keys() - {"corners"}),
    ],
)
def test_every_choice_is_covered_on_every_shape(name, values):
    assert shapes_by(name) == {(value, shape) for value in values for shape in SHAPES}


def test_every_setting_is_covered_on_every_shape_that_takes_it():
    for shape in GRIDS:
        own = [given for given in LINKS if given["shape"] == shape]
        edited = {name for given in own if "walls" in given for name in given}
        assert edited >= {"costs", "diagonals" if shape == "blocks" else "cells"}
        if shape in SHAPES:
            suited = [name for name in GENERATORS if shape in GENERATORS[name].shapes]
            idle = set.intersection(
                *(set(without_effect(Recipe(8, 8, name, shape=shape))) for name in suited)
            )
            covered = {name for given in own if "seed" in given for name in given}
            assert covered >= {*RECIPE_KEYS, "start", "goal"} - idle


@pytest.mark.parametrize("setting", ["weave", "floors", "wrap", "hidden"])
def test_every_generator_is_covered_with_every_kind_that_it_takes(setting):
    assert {given["algorithm"] for given in LINKS if setting in given and "seed" in given} == set(PERFECT)


def test_every_solver_and_view_is_covered():
    assert {given["solver"] for given in LINKS if "solver" in given} == SOLVERS.keys()
    for name in link._VIEW_KEYS - link._FREE_KEYS:
        values = {given[name] for given in LINKS if name in given}
        assert values and values >= set(link._VIEW_CHOICES.get(name, ()))


def test_the_files_are_all_listed_and_cover_every_shape_with_and_without_extras():
    assert sorted(map(path_of, frozen_files())) == sorted((FOLDER / "files").iterdir())
    mazes = [clew.load(path_of(row)) for row in frozen_files()]
    assert {maze.shape for maze in mazes if maze.costs is None} == GRIDS.keys()
    rich = [maze for maze in mazes if maze.costs is not None and len(maze.goals) > 1]
    assert {maze.shape for maze in rich if not maze.inside[maze.grid.cells].all()} == GRIDS.keys()
