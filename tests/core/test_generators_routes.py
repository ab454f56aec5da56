"""Routes that are shaped: by a difficulty, or to fill a hidden picture."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from clew import link
from clew.generators.masks import size_for_text, stencil_from_text
from clew.grids import SHAPES
from clew.settings.recipe import DIFFICULTIES, Recipe, reconciled
from clew.work import Work
from core.generator_checks import PERFECT, assert_replays, assert_spanning_tree, distances_from, graph_of


def scores(algorithm, seed, **settings):
    mazes = [clew.generate(20, 20, algorithm, seed, difficulty=level, **settings) for level in DIFFICULTIES]
    return [clew.analyse(maze).difficulty for maze in mazes]


@pytest.mark.parametrize(
    "settings", [{}, {"start": (0, 19), "goals": [(19, 0)]}, {"ends": "centre"}], ids=str
)
def test_hard_scores_three_times_what_easy_does_for_the_ends_in_use(settings):
    for seed in range(12):
        easy, medium, hard = scores("backtracker", seed, **settings)
        assert hard >= 3 * easy and 1.3 * easy < medium < hard / 1.3


@pytest.mark.parametrize(
    ("algorithm", "settings"),
    [
        *((name, {}) for name in PERFECT),
        *(("backtracker", {"shape": shape}) for shape in SHAPES),
        *(
            ("kruskal", kind)
            for kind in [{"weave": 0.5}, {"floors": 2}, {"wrap": "torus"}, {"mask": "heart"}]
        ),
        *(("backtracker", more) for more in [{"loops": 0.5}, {"goals": 3}, {"ends": "farthest"}]),
    ],
    ids=str,
)
def test_every_generator_and_kind_feels_the_difficulty(algorithm, settings):
    easy, medium, hard = scores(algorithm, 1, **settings)
    assert easy < medium < hard and hard > 2.5 * easy


def test_a_hard_maze_is_a_puzzle_and_not_one_long_corridor():
    for seed in range(5):
        analysis = clew.analyse(clew.generate(20, 20, "backtracker", seed, difficulty="hard"))
        assert analysis.moves < 0.65 * 400 and (analysis.difficulty - analysis.moves) / 5 >= 15


@given(
    st.tuples(st.integers(1, 14), st.integers(1, 10)),
    st.sampled_from(PERFECT),
    st.sampled_from(list(SHAPES)),
    st.sampled_from([{}, {"weave": 1}, {"floors": 2}, {"wrap": "torus"}, {"mask": "circle"}]),
    st.sampled_from([{"hidden": "circle"}, *({"difficulty": level} for level in DIFFICULTIES)]),
    st.integers(0, 99),
)
def test_a_shaped_maze_is_perfect_replays_and_travels_in_a_link(size, algorithm, shape, kind, shaping, seed):
    recipe, _ = reconciled(*size, algorithm=algorithm, shape=shape, seed=seed, **kind, **shaping)
    work = Work.from_recipe(recipe)
    assert_spanning_tree(work.maze)
    assert_replays(recipe, work.maze, work.carving)
    assert link.decode(link.encode(work))[0].maze == work.maze
    plain, _ = replace(recipe, difficulty=None, hidden=None).make()
    if work.maze.grid.layers > 1:
        between_layers = [
            {edge for edge in maze.edges() if edge[0][2] != edge[1][2]} for maze in (plain, work.maze)
        ]
        assert between_layers[0] == between_layers[1]


@pytest.mark.parametrize(
    "shaping", [{"difficulty": "hard", "loops": 0.3}, {"hidden": np.tri(9)}], ids=["hard", "hidden"]
)
@pytest.mark.parametrize(
    "ends", [{"start": (3, 3)}, {"goal_places": ((0, 9),)}, {"start": (9, 0), "goal_places": ((4, 4),)}]
)
def test_moving_the_ends_afterwards_keeps_the_walls(shaping, ends):
    work = Work.from_recipe(Recipe(12, 12, "prim", **shaping, **ends))
    moved = link.decode(link.encode(work.with_ends((1, 1), [(2, 7)])))[0]
    assert moved.maze == work.maze.with_ends((1, 1), [(2, 7)])
    assert link.decode(link.encode(moved))[0].maze == moved.maze


def test_a_link_to_a_hard_maze_carves_once_and_does_not_search_again(monkeypatch):
    work = Work.from_recipe(Recipe(100, 100, "backtracker", difficulty="hard"))
    fragment = link.encode(work)
    assert "challenge=hard" in fragment and "difficulty" not in fragment and len(fragment) < 1000
    monkeypatch.setattr("clew.settings.difficulty.Rerouting", None)
    assert link.decode(fragment)[0].maze == work.maze


def test_a_link_written_by_hand_finds_its_walls_and_a_wrong_list_is_refused():
    fragment = "v=1&size=20x20&algorithm=prim&seed={}&challenge=hard"
    work, _ = link.decode(fragment.format(1))
    assert work.maze == clew.generate(20, 20, "prim", difficulty="hard")
    for walls, message in (
        (work.source["rewired"], "another maze"),
        ("zzzzz", "another maze"),
        ("-1", "damaged"),
    ):
        with pytest.raises(clew.MazeError, match=message):
            link.decode(f"{fragment.format(2)}&rewired={walls}")


def hidden_maze(width, height, algorithm, seed, **settings):
    """The maze's graph, the places of the picture, and those of the route."""
    recipe = Recipe(width, height, algorithm, seed, **settings)
    maze, _ = recipe.make()
    graph, picture = graph_of(maze), set(maze.places(np.flatnonzero(recipe.hidden_cells)))
    out, back = distances_from(graph, maze.start), distances_from(graph, maze.goals[0])
    assert maze.has_picture
    return graph, picture, {place for place in graph if out[place] + back[place] == out[maze.goals[0]]}


@pytest.mark.parametrize("algorithm", PERFECT)
def test_the_route_fills_the_picture_and_the_walls_do_not_show_it(algorithm):
    graph, picture, route = hidden_maze(40, 40, algorithm, 1, hidden="heart")
    assert len(route & picture) > 0.92 * len(picture) and len(route - picture) < 0.12 * len(route)

    def looks(places):
        ways = [np.subtract(graph[place], place) for place in places]
        straight = [len(way) == 2 and not way.sum(axis=0).any() for way in ways]
        turns = [len(way) == 2 and way.sum(axis=0).any() for way in ways]
        return np.mean(
            [[len(way) == 1 for way in ways], [len(way) > 2 for way in ways], straight, turns], axis=1
        )

    # Each gap in the picture's edge is a junction of the route, so junctions are the least alike.
    assert (abs(looks(picture) - looks(graph.keys() - picture)) < [0.03, 0.09, 0.06, 0.06]).all()
    sides = [
        (place, (place[0] + d, place[1] + a))
        for place in picture
        for d, a in [(0, 1), (1, 0), (0, -1), (-1, 0)]
    ]
    # About half of any line through a maze is open.
    assert np.mean([other in graph[place] for place, other in sides if other not in picture]) > 0.33


@pytest.mark.parametrize("shape", SHAPES)
def test_a_picture_hides_in_every_shape(shape):
    graph, picture, route = hidden_maze(
        36, 18 if shape == "polar" else 30, None, 2, shape=shape, hidden="star"
    )
    assert len(route & picture) > 0.8 * len(picture) and len(route - picture) < 0.25 * len(route)
    inside, outside = (
        np.mean([len(graph[p]) == 1 for p in part]) for part in (picture, graph.keys() - picture)
    )
    assert inside == pytest.approx(outside, abs=0.05)


@pytest.mark.parametrize(
    "more", [{"ends": "centre"}, {"mask": "circle", "ends": "farthest"}, {"wrap": "torus"}], ids=str
)
def test_a_picture_hides_between_any_ends(more):
    _, picture, route = hidden_maze(30, 30, "kruskal", 3, hidden="diamond", terrain=0.3, **more)
    assert len(route & picture) > 0.9 * len(picture) and len(route - picture) < 0.2 * len(route)


def test_the_route_writes_every_letter_of_a_name():
    size = size_for_text(stencil_from_text("Jim!"), "Jim!", hidden=True)
    _, picture, route = hidden_maze(*size, "wilson", 1, hidden_text="Jim!")
    for quarter in range(4):
        part = {place for place in picture if 4 * place[1] // size[0] == quarter}
        assert len(part & route) > 0.85 * len(part)
