"""What holds for every generator, on every shape and mask."""

import hashlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import clew
import clew.model.trace
from clew.errors import MazeError
from clew.generators import GENERATORS, MAX_SEED, Site, carve
from clew.generators.features.layers import layered_site
from clew.generators.features.loops import open_loops
from clew.generators.features.terrain import terrain
from clew.generators.masks import OUTLINES, fit_mask, stencil_from_text
from clew.grids import SHAPES, SquareGrid, make_grid
from clew.progress import listening
from clew.settings.recipe import Recipe, reconciled
from core.generator_checks import PERFECT, assert_replays, assert_spanning_tree, graph_of

PAIRINGS = [(name, shape) for name in PERFECT for shape in GENERATORS[name].shapes]
SIZES = [(1, 1), (1, 2), (2, 1), (1, 9), (9, 1), (2, 2), (2, 7), (3, 3), (17, 10)]
KINDS = [
    {"weave": 1},
    {"floors": 3},
    {"wrap": "cylinder"},
    {"wrap": "torus"},
    {"wrap": "torus", "weave": 0.5},
    {"wrap": "cylinder", "floors": 2},
    {"mask": "ring", "weave": 1},
    {"mask": "moon", "floors": 2},
    {"mask": "circle", "wrap": "torus"},
]


def assert_perfect(recipe):
    maze, carving = recipe.make()
    assert_spanning_tree(maze)
    assert_replays(recipe, maze, carving)
    return maze


@pytest.mark.parametrize(("name", "shape"), PAIRINGS)
def test_every_maze_is_a_spanning_tree_that_its_trace_builds(name, shape):
    masks = [*OUTLINES, stencil_from_text("Hi!")]
    for seed, size in enumerate(SIZES):
        for mask in None, masks[(seed + len(name)) % len(masks)]:
            assert_perfect(Recipe(*size, name, seed, shape, mask=mask))
    for seed, kind in enumerate(KINDS):
        recipe, dropped = reconciled(12, 10, algorithm=name, seed=seed, shape=shape, **kind)
        if not dropped:
            assert_perfect(recipe)


@given(
    st.sampled_from(PAIRINGS),
    st.tuples(st.integers(1, 20), st.integers(1, 14)),
    arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=12), fill=st.nothing()).filter(np.any),
    st.sampled_from([{}, *KINDS]),
    st.integers(0, MAX_SEED),
    st.floats(0, 1),
)
def test_any_stencil_and_settings(pairing, size, stencil, kind, seed, share):
    settings = {
        "algorithm": pairing[0],
        "shape": pairing[1],
        "seed": seed,
        "mix": share,
        **kind,
        "mask": stencil,
    }
    tree = assert_perfect(reconciled(*size, **settings)[0])
    recipe, _ = reconciled(*size, **settings, loops=share, terrain=share)
    maze, carving = recipe.make()
    assert set(tree.edges()) <= set(maze.edges())
    assert_replays(recipe, maze, carving)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("division", {"mask": "ring"}),
        ("division", {"weave": 0.5, "wrap": "torus"}),
        ("kruskal", {"shape": "polar", "mask": "star"}),
        ("kruskal", {"shape": "triangle", "wrap": "cylinder"}),
        ("kruskal", {"shape": "octagon"}),
        ("kruskal", {"shape": "cairo"}),
        ("kruskal", {"wrap": "torus"}),
        ("kruskal", {"weave": 1}),
        ("kruskal", {"shape": "hex", "floors": 2}),
        ("backtracker", {"shape": "octagon", "wrap": "torus"}),
        ("blobby-division", {"shape": "cairo", "wrap": "torus"}),
        ("eller", {"shape": "hex"}),
        ("sidewinder", {"shape": "hex", "floors": 2}),
        ("binary-tree", {"mask": "moon"}),
    ],
    ids=str,
)
def test_mazes_of_several_bands(name, settings):
    shares = []
    with listening(lambda _, share: shares.append(share)):
        assert_perfect(Recipe(300, 120, name, 5, **settings))
    assert 0 <= min(shares) < max(shares) <= 1


def events_in_order(carving):
    trace = carving.record()
    return sorted(
        zip(*(a.tolist() for a in (trace.steps, trace.nodes, trace.marks, trace.flips)), strict=True)
    )


@pytest.mark.parametrize(("name", "shape"), [pair for pair in PAIRINGS if GENERATORS[pair[0]].short_cut])
def test_a_short_cut_gives_the_plain_loops_maze_and_replay(name, shape):
    generator = GENERATORS[name]
    grounds = [SHAPES[shape](*size) for size in [(1, 1), (2, 2), (1, 5), (23, 9)]]
    if not generator.needs_whole_rows:
        kinds = [{"floors": 1 if shape == "octagon" else 2}, {"wrap": None if shape == "polar" else "torus"}]
        layered = [make_grid(shape, 10, 8, **kind) for kind in kinds]
        grounds = [Site(grid, fit_mask(grid, "heart")) for grid in grounds] + [
            layered_site(grid, grid.flat.cells, weave=float(shape == "square"), seed=1) for grid in layered
        ]
    elif shape == "square":
        grounds.append(SquareGrid(300, 120))
    for seed, ground in enumerate(grounds):
        plain, fast = generator.carve(ground, seed), generator.short_cut(ground, seed)
        assert np.array_equal(plain.exits, fast.exits)
        assert events_in_order(plain) == events_in_order(fast)


@pytest.mark.parametrize("name", PERFECT)
def test_every_crossing_is_crossed_both_ways_and_weave_sets_how_many(name):
    counts = []
    for weave in 0.01, 0.5, 1:
        graph = graph_of(clew.generate(24, 24, name, weave=weave))
        tunnels = [place for place in graph if place[2]]
        for row, column, _ in tunnels:
            through = [sorted(graph[row, column, layer]) for layer in (0, 1)]
            assert sorted(through) == [
                [(row - 1, column, 0), (row + 1, column, 0)],
                [(row, column - 1, 0), (row, column + 1, 0)],
            ]
        counts.append(len(tunnels))
    assert counts[0] == 1 and 0.4 < counts[1] / counts[2] < 0.6 and counts[2] > 0.15 * 22 * 22


@pytest.mark.parametrize("name", PERFECT)
@pytest.mark.parametrize(("side", "flights"), [(3, 1), (9, 3), (30, 5)])
def test_floors_have_a_few_stairs_and_loops_add_none(name, side, flights):
    maze = clew.generate(side, side, name, floors=3, loops=0.5, goals=2)
    stairs = [edge for edge in maze.edges() if edge[0][2] != edge[1][2]]
    assert sorted(foot[2] for foot, _ in stairs) == [0] * flights + [1] * flights
    landings = {place for edge in stairs for place in edge}
    assert len(landings) == 2 * len(stairs) and landings.isdisjoint([maze.start, *maze.goals])
    assert (maze.start, maze.goals[0]) == ((0, 0, 0), (side - 1, side - 1, 2))


@pytest.mark.parametrize("name", PERFECT)
def test_passages_cross_the_seams_and_the_ends_are_half_the_way_round(name):
    for wrap, ends in ("cylinder", ((0, 4), (11, 12))), ("torus", ((3, 4), (9, 12))):
        maze = clew.generate(16, 12, name, wrap=wrap)
        jumps = {tuple(abs(np.subtract(*edge)).tolist()) for edge in maze.edges()} - {(0, 1), (1, 0)}
        assert jumps == ({(0, 15), (11, 0)} if wrap == "torus" else {(0, 15)})
        assert (maze.start, *maze.goals) == ends


@pytest.mark.parametrize("wrap", ["cylinder", "torus"])
def test_the_route_of_a_wrapped_maze_crosses_a_seam(wrap):
    for seed, name in enumerate(3 * PERFECT):
        route = clew.solve(clew.generate(16, 16, name, seed, wrap=wrap)).path
        assert abs(np.diff(route, axis=0)).max() == 15


def test_the_backtracker_keeps_its_long_corridors_when_it_weaves():
    maze = clew.generate(60, 60, "backtracker", weave=0.5)
    assert clew.analyse(maze).dead_ends < 0.16 * 60 * 60


def test_the_mazes_that_links_name_never_change():
    digest, released_shapes = hashlib.sha256(), list(SHAPES)[:4]
    for name, shape in PAIRINGS:
        if name in PERFECT[:11] and shape in released_shapes:
            grid = SHAPES[shape](23, 17)
            for seed, inside in (1, grid.cells), (MAX_SEED, fit_mask(grid, "heart")):
                site = Site(grid, inside)
                tree = carve(site, name, seed, **({"mix": 0.5} if name == "growing-tree" else {}))
                digest.update(open_loops(grid, site.links, tree, 0.3, seed).exits)
                digest.update(terrain(grid, inside, 0.3, seed))
    for shape in released_shapes:
        for outline in OUTLINES:
            digest.update(fit_mask(SHAPES[shape](40, 31), outline))
    assert digest.hexdigest()[:16] == "585ed376005b0525"


@pytest.mark.parametrize("name", GENERATORS)
def test_too_long_a_trace_is_refused(name, monkeypatch):
    _, carving = Recipe(40, 40, name).make()
    monkeypatch.setattr(clew.model.trace, "MAX_EVENTS", 500)
    with pytest.raises(MazeError, match="too long to replay"):
        carving.record()


@pytest.mark.parametrize("name", ["wilson", "aldous-broder", "origin-shift"])
def test_too_long_a_walk_is_refused_before_it_is_logged(name, monkeypatch):
    _, carving = Recipe(60, 60, name).make()
    monkeypatch.setattr(clew.model.trace, "MAX_EVENTS", len(carving.record().nodes) // 2)
    monkeypatch.setattr("clew.generators.parts.stepping.Log", None)
    with pytest.raises(MazeError, match="too long to replay"):
        carving.record()


def dead_ends(exits):
    return np.bitwise_count(exits) == 1


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("name", ["prim", "backtracker"])
def test_loops_remove_their_share_of_the_dead_ends(name, shape):
    grid = SHAPES[shape](40, 25)
    inside = fit_mask(grid, "star")
    tree = last = carve(Site(grid, inside), name, 3)
    links, before = grid.links(inside), dead_ends(tree.exits).sum()
    curable = (dead_ends(tree.exits) & (tree.exits != links)).sum()
    for share in 0, 0.1, 0.5, 0.8, 1:
        looped = open_loops(grid, links, tree, share, 3)
        # The last wall opened may cure two.
        assert 0 <= before - dead_ends(looped.exits).sum() - min(round(share * before), curable) <= 1
        assert not (last.exits & ~looped.exits).any()
        assert not (looped.exits & ~links).any()
        last = looped
    assert not (dead_ends(last.exits) & (last.exits != links)).any()


def test_each_loop_is_opened_from_a_cell_that_is_still_a_dead_end():
    grid = SquareGrid(30, 30)
    tree = carve(Site(grid, grid.cells), "prim", 1)
    trace, exits = open_loops(grid, grid.sides, tree, 1, 1).record(), tree.exits.copy()
    added = trace.steps > tree.record().length
    assert added.sum() > 300
    for pair, flips in zip(trace.nodes[added].reshape(-1, 2), trace.flips[added].reshape(-1, 2), strict=True):
        assert dead_ends(exits[pair[0]])
        exits[pair] ^= flips


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("share", [0.1, 0.4, 1])
def test_terrain_covers_its_share_in_patches(shape, share):
    grid = SHAPES[shape](70, 50)
    inside = fit_mask(grid, "heart")
    costs = terrain(grid, inside, share, 2)
    assert costs.dtype == np.uint8
    assert (costs[~inside] == 1).all()
    assert set(costs[inside].tolist()) | {1} == {1, 3, 9}
    assert (costs[inside] > 1).mean() == pytest.approx(share, abs=0.01)
    near, far = (costs[side] for side in grid.edges(grid.links(inside)))
    assert (near == far).mean() > 0.75
    assert (near * far == 9)[near != far].sum() < 0.1 * (near != far).sum()
    assert not np.array_equal(costs, terrain(grid, inside, share, 3))


def test_one_cell_has_no_terrain_or_is_rough():
    grid = SquareGrid(1, 1)
    assert terrain(grid, grid.cells, 0, 1) is None
    assert terrain(grid, grid.cells, 1, 1).tolist() == [3]


def test_each_floor_has_terrain_of_its_own():
    costs = clew.generate(20, 20, floors=2, terrain=0.4).costs.reshape(2, -1)
    assert (costs > 1).any(axis=1).all() and (costs[0] != costs[1]).mean() > 0.2
