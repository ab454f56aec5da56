import numpy as np
import pytest
from scipy import ndimage
from scipy.sparse.csgraph import connected_components, shortest_path

import clew
from clew import link
from clew.declared import without_effect
from clew.generators import GENERATORS
from clew.generators.masks import size_for_text, stencil_from_text
from clew.grids import SHAPES
from clew.settings.recipe import DIFFICULTIES, ENDS, Recipe, reconciled
from clew.work import Work
from core.generator_checks import assert_replays
from oracles import least_cost, matrix_of, moves_of

every_shape = pytest.mark.parametrize("shape", SHAPES)


def graph_of(maze):
    return matrix_of(maze, moves_of(maze))


def test_the_defaults_are_division_or_the_backtracker_with_seed_1():
    for shape, algorithm in ("square", "division"), ("hex", "backtracker"):
        plain, named = clew.generate(9, 7, shape=shape), clew.generate(9, 7, algorithm, 1, shape=shape)
        assert np.array_equal(plain.exits, named.exits)
        assert not np.array_equal(plain.exits, clew.generate(9, 7, seed=2, shape=shape).exits)


@every_shape
def test_the_ends_default_to_the_corners(shape):
    maze = clew.generate(9, 7, shape=shape)
    assert (maze.start, *maze.goals) == (((6, 0), (0, 0)) if shape == "polar" else ((0, 0), (6, 8)))


@every_shape
def test_the_goal_can_be_at_the_centre(shape):
    maze = clew.generate(9, 7, shape=shape, ends="centre")
    assert maze.goals == ((0, 0) if shape == "polar" else (3, 4),)


def test_the_centre_of_a_ring_is_on_its_inner_edge():
    maze = clew.generate(21, 21, mask="ring", ends="centre")
    cells = np.argwhere(maze.inside.reshape(21, 21))
    assert np.hypot(*np.subtract(maze.goals[0], 10)) == np.hypot(*(cells - 10).T).min() > 0


@every_shape
@pytest.mark.parametrize("mask", [None, "star"])
@pytest.mark.parametrize("algorithm", ["prim", "backtracker"])
def test_the_farthest_ends_span_the_diameter(shape, mask, algorithm):
    maze = clew.generate(13, 10, algorithm, 3, shape=shape, mask=mask, ends="farthest")
    apart = shortest_path(graph_of(maze), indices=np.flatnonzero(maze.inside))
    assert clew.solve(maze).moves == apart[np.isfinite(apart)].max()


@every_shape
@pytest.mark.parametrize("ends", ENDS)
def test_one_cell_takes_every_setting(shape, ends):
    maze = clew.generate(1, 1, shape=shape, ends=ends, loops=1, terrain=1, difficulty="hard", mask="heart")
    assert clew.solve(maze).path == [(0, 0)]


@every_shape
def test_more_goals_are_distinct_and_the_cheapest_is_reached(shape):
    settings = {"shape": shape, "mask": "moon", "loops": 0.5, "terrain": 0.4}
    one, five = (clew.generate(14, 12, goals=count, **settings) for count in (1, np.int64(5)))
    assert len({five.start, *five.goals}) == 6
    assert five.goals[0] == one.goals[0] and np.array_equal(five.exits, one.exits)
    assert clew.solve(five).cost == least_cost(five, moves_of(five))


def test_goals_can_fill_the_maze_but_no_more():
    assert len(clew.generate(3, 3, goals=8).goals) == 8
    with pytest.raises(clew.MazeError, match="no room for 9 goals"):
        clew.generate(3, 3, goals=9)


def test_the_ends_can_be_given():
    maze = clew.generate(5, 5, start=(2, 1), goals=[(0, 4), (4, 0)])
    assert (maze.start, maze.goals) == ((2, 1), ((0, 4), (4, 0)))


@every_shape
def test_loops_only_open_walls_and_remove_their_share_of_dead_ends(shape):
    tree, half, full = (clew.generate(24, 14, "kruskal", shape=shape, loops=share) for share in (0, 0.5, 1))
    assert moves_of(tree).keys() < moves_of(half).keys() < moves_of(full).keys()
    before, after, left = (
        np.count_nonzero(graph_of(maze).getnnz(axis=1) == 1) for maze in (tree, half, full)
    )
    assert after == pytest.approx(before / 2, abs=2)
    # A triangle in a corner has one neighbour, and stays a dead end.
    assert left <= (2 if shape == "triangle" else 0)


@every_shape
def test_terrain_covers_its_share_and_leaves_the_walls_alone(shape):
    plain, hilly = (clew.generate(24, 14, shape=shape, terrain=share) for share in (0, 0.3))
    assert plain.costs is None and np.array_equal(plain.exits, hilly.exits)
    assert set(hilly.costs[hilly.inside]) == {1, 3, 9}
    assert (hilly.costs[hilly.inside] > 1).mean() == pytest.approx(0.3, abs=0.01)


def test_a_mask_in_pieces_gives_one_maze():
    maze = clew.generate(20, 8, mask=[[1, 0, 0, 1, 0, 1], [1, 0, 0, 1, 0, 1]])
    assert not maze.inside.all()
    assert len(set(connected_components(graph_of(maze))[1][maze.inside])) == 1


def test_a_link_with_difficulty_takes_one_of_nine_mazes_and_replays_its_carving():
    works = [
        link.decode(f"v=1&size=8&algorithm=prim&seed=1&loops=0.3&difficulty={level}")[0]
        for level in DIFFICULTIES
    ]
    easy, medium, hard = (clew.analyse(work.maze).difficulty for work in works)
    assert easy < medium < hard
    assert_replays(works[2].recipe, works[2].maze, works[2].carving)
    assert "difficulty=hard" in link.encode(works[2])


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("algorithm", GENERATORS)
def test_any_wishes_reconcile_to_a_recipe_that_says_what_gave_way(shape, algorithm):
    layouts = {"floors": 2}, {"weave": 0.5, "floors": 2}, {"weave": 0.5}, {"hidden": "star"}
    for layout in layouts:
        wishes = {
            "wrap": "torus",
            "loops": 0.2,
            "goals": 2,
            "rooms": 2,
            "rock": 0.4,
            "algorithm": algorithm,
            **layout,
        }
        recipe, reasons = reconciled(15, 13, shape=shape, **wishes)
        assert {name for name in wishes if getattr(recipe, name) != wishes[name]} == reasons.keys() - {"size"}
        assert set(reasons) - {"size", "algorithm"} <= set(without_effect(recipe))
        assert ("size" in reasons) == ((recipe.width, recipe.height) != (15, 13))
        assert recipe.grid.label
    assert clew.solve(recipe.make()[0]).solvable


@pytest.mark.parametrize("name", ["mask", "hidden"])
def test_a_name_travels_in_a_link_with_its_cells(name, monkeypatch):
    work = Work.from_recipe(Recipe(40, 16, **{f"{name}_text": " Al &  Bo "}))
    monkeypatch.setattr("clew.settings.recipe.stencil_from_text", None)
    opened, _ = link.decode(link.encode(work))
    assert opened.maze == work.maze and getattr(opened.recipe, f"{name}_text") == "Al & Bo"

    def refitted(width, height, shape):
        return Recipe(
            width, height, shape=shape, **{name: opened.recipe.picture_for(name, width, height, shape)}
        )

    assert refitted(40, 16, "square").make()[0] == work.maze
    larger = refitted(80, 40, "hex")
    assert 0.1 < (larger.outline if name == "mask" else larger.hidden_cells).mean() < 0.5


@pytest.mark.parametrize("text", ["Ada", "Wilhelmina", "Ill", "I", "Two\nlines"])
def test_a_maze_is_sized_to_its_text(text):
    stencil, lines = stencil_from_text(text), text.splitlines()
    width, height = size_for_text(stencil, text)
    stencil = stencil[ndimage.find_objects(stencil.astype(int))[0]]
    assert width / height == pytest.approx(stencil.shape[1] / stencil.shape[0], rel=0.25)
    assert width <= 13 * max(map(len, lines)) and 12 <= height / len(lines) <= 25
    assert "I" in text or width >= 10 * max(map(len, lines))
    for shape in SHAPES:
        cells = Recipe(*size_for_text(stencil, text, shape), shape=shape, mask=stencil).outline.sum()
        assert cells == pytest.approx(stencil.mean() * width * height, rel=0.45)
    with pytest.raises(clew.MazeError, match="text is empty"):
        size_for_text(stencil, " ")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"width": 0}, "width must be a whole number from 1 to 4096, not 0"),
        ({"height": 4097}, "height must be a whole number from 1 to 4096"),
        ({"width": "5"}, "width must be a whole number from 1 to 4096, not '5'"),
        ({"seed": -1}, "seed must be"),
        ({"seed": 2**64}, "seed must be"),
        ({"seed": 1.5}, "seed must be"),
        ({"algorithm": "magic"}, "no generator called 'magic'. Choose from: division"),
        ({"shape": ["hex"]}, "no shape called"),
        ({"shape": "polar", "algorithm": "sidewinder"}, "cannot make polar mazes: it needs straight rows"),
        ({"loops": 1.5}, "loops must be a number from 0 to 1"),
        ({"terrain": float("nan")}, "terrain must be"),
        ({"mix": "0.5"}, "mix must be a number from 0 to 1, not '0.5'"),
        ({"mask": "cat"}, "no outline called 'cat'"),
        ({"hidden": "cat"}, "no outline called 'cat'"),
        ({"mask_text": " "}, "text is empty"),
        ({"mask_text": 7}, "must be a string"),
        ({"mask_text": "Al", "mask": "star"}, "not both"),
        ({"shape": "hex", "algorithm": "division"}, "rectangles"),
        ({"shape": "blocks"}, "no shape called 'blocks'"),
        ({"algorithm": "aldous-broder", "width": 600, "height": 600}, "262,144 cells; this maze has 360,000"),
        ({"weave": 0.5, "shape": "hex"}, "only square mazes can weave"),
        ({"weave": 0.5, "floors": 2}, "floors or weave"),
        ({"floors": 2, "shape": "octagon"}, "none for stairs"),
        ({"wrap": "torus", "shape": "polar"}, "no opposite edges"),
        ({"wrap": "torus", "shape": "hex"}, "multiple of 2"),
        ({"hidden": "heart", "loops": 0.1}, "short cuts"),
        ({"hidden": "heart", "goals": [(1, 1), (2, 2)]}, "one goal"),
        ({"hidden": "heart", "width": 513, "height": 512}, "up to 262,144 cells"),
        ({"rooms": 3}, "is for Dungeon"),
        ({"algorithm": "micromouse"}, "even side from 6 to 64, not 5×5"),
        ({"algorithm": "micromouse", "loops": 0.1}, "takes no loops"),
        ({"algorithm": "dungeon"}, "at least 7×7"),
        ({"algorithm": "dungeon", "width": 21, "height": 21, "rooms": 50}, "of the 50 rooms fit"),
        ({"ends": "middle"}, "no rule for the ends called 'middle'"),
        ({"goals": 0}, "number of goals must be"),
        ({"goals": 2.5}, "number of goals must be"),
        ({"goals": []}, "needs from 1 to 1000 goals"),
        ({"goals": (1, 2)}, r"goal must be a \(row, column\)"),
        ({"start": (5, 0)}, r"start \(5,0\) is outside the maze"),
        ({"difficulty": "evil"}, "no difficulty called 'evil'"),
        ({"difficulty": "hard", "width": 1025, "height": 1024}, "up to 1,048,576 cells"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(clew.MazeError, match=message):
        clew.generate(**{"width": 5, "height": 5, **settings})
