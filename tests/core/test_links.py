import re
import tracemalloc
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace
from unicodedata import normalize
from urllib.parse import parse_qsl, quote

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import clew
from clew.generators import GENERATORS
from clew.generators.masks import OUTLINES
from clew.link import decode, encode
from clew.settings.recipe import Recipe, reconciled
from clew.solvers import SOLVERS, Tuning
from clew.work import Work
from core.sample_mazes import rough_layered_mazes, rough_mazes, seeds, sides

shares, solvers = st.sampled_from([0, 1, 1e-7, True]) | st.floats(0, 1), st.sampled_from(list(SOLVERS))
stencils = seeds.map(lambda seed: np.eye(5, 6) + np.random.default_rng(seed).random((5, 6)) > 0.6)
views = st.fixed_dictionaries(
    {},
    optional={
        "mode": st.sampled_from(["solve", "compare", "code", "edit", "play"]),
        "replay": st.sampled_from(["search", "carving"]),
        "look": st.sampled_from(["thin", "blocks"]),
        "heat": st.just("1"),
        "route": st.just("hidden"),
        "step": st.integers(0, 10**9 - 1).map(str),
        "versus": st.lists(solvers, min_size=1, max_size=4).map(",".join),
    },
)


@st.composite
def recipes(draw, masks):
    algorithm = draw(st.sampled_from(list(GENERATORS)))
    shape = draw(st.sampled_from(GENERATORS[algorithm].shapes))
    wishes = {
        "seed": st.integers(0, 2**64 - 1),
        "loops": shares,
        "mix": shares,
        "mask": masks,
        "ends": st.sampled_from(["corners", "centre", "farthest"]),
        "terrain": shares,
        "difficulty": st.sampled_from([None, None, None, "easy", "medium", "hard"]),
        "floors": st.sampled_from([1, 1, 2]),
        "weave": st.sampled_from([0, 0, 0.7]),
    }
    size = GENERATORS[algorithm].usual_size or (draw(sides), draw(sides))
    recipe, _ = reconciled(*size, algorithm=algorithm, shape=shape, **draw(st.fixed_dictionaries(wishes)))
    return recipe


def identity(work):
    return work.maze, work.solver, work.diagonals, work.tuning


def assert_round_trip(work, view):
    fragment = encode(work, view)
    assert re.fullmatch(r"[\w=&,.:~%-]+", fragment, re.ASCII)
    opened, seen = decode(f"#{fragment}")
    assert (identity(opened), seen) == (identity(work), view)
    assert encode(opened, view) == fragment


def packed(data):
    return urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


@given(recipes(st.none() | st.sampled_from(list(OUTLINES))), solvers, views)
def test_recipes_come_back(recipe, solver, view):
    assert_round_trip(Work.from_recipe(recipe, solver), view)


@given(recipes(stencils | stencils.map(np.ndarray.tolist)))
def test_drawn_masks_travel_as_their_cells(recipe):
    assume(recipe.mask is not None)
    work = Work.from_recipe(recipe)
    assert "cells" in work.parameters and "mask" not in work.parameters
    assert_round_trip(work, {})


@given(recipes(st.none() | stencils), st.data())
def test_moved_ends_come_back(recipe, data):
    work = Work.from_recipe(recipe)
    places = st.sampled_from([work.maze.grid.place(node) for node in np.flatnonzero(work.maze.inside)])
    moved = work.with_ends(data.draw(places), data.draw(st.lists(places, min_size=1, max_size=4)))
    assert_round_trip(moved, {})


@given(rough_mazes() | rough_layered_mazes(), solvers, views)
def test_walls_outlines_terrain_and_ends_come_back(maze, solver, view):
    assert_round_trip(Work.from_maze(maze, solver), view)


@given(rough_mazes(["blocks"]), solvers)
def test_diagonals_come_back(maze, solver):
    work = Work.from_maze(maze, solver, diagonals=True)
    assert_round_trip(work, {})
    assert encode(Work.from_maze(maze.with_diagonals(), solver)) == encode(work)


@pytest.mark.parametrize(
    "settings",
    [
        {"algorithm": "dungeon"},
        {"hidden": "heart"},
        {"wrap": "torus"},
        {"difficulty": "hard", "start": (3, 3)},
    ],
    ids=str,
)
def test_every_kind_comes_back_as_a_recipe_and_as_walls(settings):
    work = Work.from_recipe(Recipe(21, 21, **settings), "astar", Tuning(heuristic="euclidean", weight=2))
    view = {"theme": "garden", "wall-colour": "#102030", "mode": "compare", "versus": "astar~weight:2,astar"}
    assert_round_trip(work, view)
    assert_round_trip(Work.from_maze(work.maze), {})


@given(st.text(st.characters(exclude_categories=["C", "Zl", "Zp"]), max_size=20).filter(str.strip))
def test_a_names_text_stays_text(text):
    work = Work.from_recipe(Recipe(9, 9, "prim", mask=np.ones((3, 3)), mask_text=text))
    assert_round_trip(work, {})
    assert decode(encode(work))[0].recipe.mask_text == " ".join(normalize("NFC", text).split())


def test_a_hand_written_link_opens_solved():
    work, view = decode("#v=1&size=400x400&algorithm=division&seed=1")
    maze = clew.generate(400, 400, algorithm="division", seed=1)
    assert np.array_equal(work.maze.to_blocks(), maze.to_blocks()) and view == {}
    assert work.solver == "bfs" and work.solution.path == clew.solve(maze).path
    assert len(encode(work)) < 80


def test_without_a_solver_the_route_is_a_cheapest_one():
    assert decode("v=1&size=9x9&algorithm=prim&seed=1&terrain=0.5")[0].solver == "astar"


def test_the_walls_are_packed_as_documented():
    maze = clew.generate(5, 4, "kruskal")
    text = dict(parse_qsl(encode(Work.from_maze(maze))))["walls"]
    bits = np.unpackbits(np.frombuffer(zlib.decompress(urlsafe_b64decode(text + "==")), np.uint8))
    blocks = maze.to_blocks()
    assert bits.tolist() == [*blocks[1::2, 2:-1:2].flat, *blocks[2:-1:2, 1::2].flat, 0]


SAMPLES = {
    "recipe": encode(Work.from_recipe(Recipe(12, 11, "prim", 123, loops=0.25, goals=3)), {"step": "14"}),
    "cells": encode(Work.from_recipe(Recipe(9, 9, "prim", 12, "hex", mask=np.eye(4))), {"mode": "play"}),
    "walls": encode(Work.from_maze(clew.generate(6, 6, shape="polar", mask="star", terrain=0.5))),
    "blocks": encode(Work.from_maze(clew.Maze.from_blocks(np.eye(12)), "astar", True)),
}
every_sample = pytest.mark.parametrize("fragment", SAMPLES.values(), ids=SAMPLES)


@every_sample
def test_every_cut_is_an_error(fragment):
    for length in range(len(fragment)):
        with pytest.raises(
            clew.MazeError, match=r"^This link cannot be opened\. .*(cut short|damaged|belong)"
        ):
            decode(fragment[:length])


@every_sample
def test_every_slip_is_an_error_or_leaves_the_maze_as_it_was(fragment):
    work, view = decode(fragment)
    for at in range(len(fragment) + 1):
        head, tail = fragment[:at], fragment[at:]
        endings = [tail[1:], tail[1::-1] + tail[2:], tail[:1].swapcase() + tail[1:]]
        endings += [letter + rest for letter in "07aZ&=%#+ é\ud800" for rest in (tail, tail[1:])]
        for ending in endings:
            try:
                opened, seen = decode(head + ending)
            except clew.MazeError as error:
                assert str(error).startswith("This link cannot be opened. ")
            else:
                assert (identity(opened), seen) == (identity(work), view)


@every_sample
def test_a_lost_setting_is_an_error_but_percent_encoding_is_not(fragment):
    parts = fragment.split("&")
    for lost in range(2, len(parts)):
        with pytest.raises(clew.MazeError, match="cut short or changed"):
            decode("&".join(parts[:lost] + parts[lost + 1 :]))
    assert identity(decode(quote(fragment, safe="&="))[0]) == identity(decode(fragment)[0])


@every_sample
def test_odd_values_in_an_unchecked_link_raise_only_maze_errors(fragment):
    settings = {name: value for name, value in parse_qsl(fragment) if name != "check"}
    refused = 0
    for name in [*settings, "start", "goal", "mask", "costs", "difficulty", "versus", "diagonals"]:
        for odd in "", "-1", "0", "nan", "1e999", "9" * 5000, "²", "1,1_", "99,99", "%00", "eNoDAAAAAAE":
            try:
                decode("&".join(f"{key}={value}" for key, value in {**settings, name: odd}.items()))
            except clew.MazeError as error:
                refused += 1
                assert len(str(error)) < 300
    assert refused > 100


RECIPE, BLOCKS = "v=1&size=5x5&algorithm=prim&seed=1", "v=1&size=4x2&shape=blocks&start=0,0&goal=1,3&walls="


@pytest.mark.parametrize(
    ("fragment", "message"),
    [
        ("v=2&anything=new", "newer version"),
        ("v=10", "newer version"),
        ("v=01&size=5x5", "damaged or not a Clew link"),
        ("section-3", "damaged or not a Clew link"),
        ("v=1&size=5x5&algorithm=prim", "gives no seed"),
        (f"{RECIPE}&seed=2", "twice"),
        (f"{RECIPE}&colour=red", "does not belong: 'colour'"),
        (f"{RECIPE}&goals=1.5", "goals must be a whole number, not '1.5'"),
        (f"{RECIPE}&solver=magic", "no solver called 'magic'"),
        (f"{RECIPE}&goal=5,5", r"goal \(5,5\) is outside"),
        (f"{RECIPE}&diagonals=1", "for block mazes"),
        (f"{RECIPE}&mask=star&cells={packed(bytes([255] * 4))}", "two outlines"),
        (f"{RECIPE}&cells={packed(bytes(4))}", "mask is empty"),
        (f"{RECIPE}&mode=fly", "no mode called 'fly'"),
        (f"{RECIPE}&step=-1", "step must be"),
        (f"{RECIPE}&versus=bfs,bfs,bfs,bfs,bfs", "At most 4"),
        (f"{BLOCKS}!!", "walls are damaged"),
        (BLOCKS + packed(bytes(2)), "walls do not fit its size"),
        (BLOCKS + packed(bytes(1))[:-4], "walls do not fit its size"),
        (BLOCKS + packed(b"\x80"), r"start \(0,0\) is in a wall"),
        (f"{BLOCKS}{packed(bytes(1))}&costs={packed(bytes(8))}", "cost must be"),
        (f"{BLOCKS}{packed(bytes(1))}&seed=1", "does not belong: 'seed'"),
        (
            f"v=1&size=2x1&start=0,0&goal=0,0&walls={packed(bytes(1))}&cells={packed(bytes([128]))}",
            "lead outside",
        ),
    ],
)
def test_the_error_names_the_fault(fragment, message):
    with pytest.raises(clew.MazeError, match=message):
        decode(fragment)


BOMB = packed(bytes(20_000_000))


@pytest.mark.parametrize(
    ("fragment", "message"),
    [
        ("v=1&size=5000x5000&algorithm=division&seed=1", "from 1 to 4096"),
        ("v=1&size=2000&shape=polar&algorithm=prim&seed=1", "from 1 to 1024"),
        ("v=1&size=4096x4096&algorithm=division&seed=1&difficulty=hard", "up to 1,048,576 cells"),
        ("v=1&size=4096x4096&algorithm=division&seed=1&solver=magic", "no solver"),
        (f"v=1&size=9000x9000&shape=blocks&start=0,0&goal=0,0&walls={BOMB}", "too large"),
        (f"v=1&size=99999x99999&start=0,0&goal=0,0&walls={BOMB}", "from 1 to 4096"),
        (BLOCKS + BOMB, "walls do not fit"),
        (f"{BLOCKS}{packed(bytes(1))}&costs={BOMB}", "costs do not fit"),
        (f"{RECIPE}&cells={BOMB}", "cells do not fit"),
    ],
    ids=lambda text: text[:60],
)
def test_a_link_past_the_limits_is_refused_before_allocating(fragment, message):
    tracemalloc.start()
    try:
        with pytest.raises(clew.MazeError, match=message):
            decode(fragment)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


def test_no_link_is_made_that_could_not_be_opened():
    work = decode(RECIPE)[0]
    with pytest.raises(clew.MazeError, match="no view setting called 'zoom'"):
        encode(work, {"zoom": "2"})
    with pytest.raises(clew.MazeError, match="for block mazes"):
        replace(work, diagonals=True)
