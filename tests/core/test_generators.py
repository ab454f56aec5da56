"""What holds for every generator, on every shape and mask."""

import hashlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

import clew.model.trace
from clew.errors import MazeError
from clew.generators import GENERATORS, MAX_SEED, carve
from clew.generators.features.loops import open_loops
from clew.generators.features.terrain import terrain
from clew.generators.masks import OUTLINES, fit_mask, stencil_from_text
from clew.grids import SHAPES, BlockGrid, SquareGrid
from clew.progress import listening

PAIRINGS = [(name, shape) for name, generator in GENERATORS.items() for shape in generator.shapes]
SIZES = [(1, 1), (1, 2), (2, 1), (1, 9), (9, 1), (2, 2), (2, 7), (3, 3), (17, 10)]


@pytest.fixture(scope="module")
def layouts():
    """For each shape, every size with every mask."""
    masks = [*OUTLINES, stencil_from_text("Hi!")]
    grids = {shape: [SHAPES[shape](*size) for size in SIZES] for shape in SHAPES}
    return {
        shape: [(g, inside) for g in grids[shape] for inside in [g.cells, *(fit_mask(g, m) for m in masks)]]
        for shape in SHAPES
    }


def assert_spanning_tree(grid, inside, exits):
    assert exits.dtype == np.uint8
    assert not (exits & ~grid.links(inside)).any()
    nodes, others = grid.edges(exits)
    assert np.array_equal(grid.passages(nodes, grid.directions(nodes, others)), exits)
    assert len(nodes) == inside.sum() - 1
    graph = coo_matrix((np.ones(len(nodes)), (nodes, others)), (grid.size, grid.size))
    assert np.ptp(connected_components(graph, directed=False)[1][inside]) == 0


def assert_replays(grid, inside, name, carving):
    trace = carving.record()
    exits = grid.links(inside) * (name == "division")
    np.bitwise_xor.at(exits, trace.nodes, trace.flips)
    assert np.array_equal(exits, carving.exits)
    assert inside[trace.nodes].all()
    assert set(np.diff(trace.steps, prepend=0).tolist()) <= {0, 1}


def dead_ends(exits):
    return np.bitwise_count(exits) == 1


@pytest.mark.parametrize(("name", "shape"), PAIRINGS)
def test_every_maze_is_a_spanning_tree_that_its_trace_builds(name, shape, layouts):
    for seed, (grid, inside) in enumerate(layouts[shape]):
        carving = carve(grid, inside, name, seed)
        assert_spanning_tree(grid, inside, carving.exits)
        assert_replays(grid, inside, name, carving)


@given(
    st.sampled_from(PAIRINGS),
    st.tuples(st.integers(1, 20), st.integers(1, 14)),
    arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=12), fill=st.nothing()).filter(np.any),
    st.integers(0, MAX_SEED),
    st.floats(0, 1),
)
def test_any_stencil_and_settings(pairing, size, stencil, seed, share):
    name, shape = pairing
    grid = SHAPES[shape](*size)
    inside = fit_mask(grid, stencil)
    carving = carve(grid, inside, name, seed, mix=share)
    assert_spanning_tree(grid, inside, carving.exits)
    assert_replays(grid, inside, name, open_loops(grid, inside, carving, share, seed))


@pytest.mark.parametrize(
    ("name", "shape", "mask"),
    [
        ("division", "square", "ring"),
        ("kruskal", "polar", "star"),
        ("kruskal", "triangle", None),
        ("backtracker", "hex", None),
        ("eller", "hex", None),
        ("sidewinder", "hex", None),
        ("binary-tree", "square", "moon"),
    ],
)
def test_mazes_of_several_bands(name, shape, mask):
    grid = SHAPES[shape](700, 140)
    inside = fit_mask(grid, mask) if mask else grid.cells
    shares = []
    with listening(lambda _, share: shares.append(share)):
        carving = carve(grid, inside, name, 5)
    assert 0 <= min(shares) < max(shares) <= 1
    assert_spanning_tree(grid, inside, carving.exits)
    assert_replays(grid, inside, name, carving)


def test_the_mazes_that_links_name_never_change():
    # Generators added later go after these, and get a digest of their own.
    digest, frozen = hashlib.sha256(), list(GENERATORS)[:11]
    for name, shape in (pairing for pairing in PAIRINGS if pairing[0] in frozen):
        grid = SHAPES[shape](23, 17)
        for seed, inside in (1, grid.cells), (MAX_SEED, fit_mask(grid, "heart")):
            digest.update(open_loops(grid, inside, carve(grid, inside, name, seed), 0.3, seed).exits)
            digest.update(terrain(grid, inside, 0.3, seed))
    for shape in SHAPES.values():
        for outline in OUTLINES:
            digest.update(fit_mask(shape(40, 31), outline))
    assert digest.hexdigest()[:16] == "585ed376005b0525"


@pytest.mark.parametrize(
    ("grid", "name", "settings", "message"),
    [
        (
            SHAPES["polar"](5, 5),
            "sidewinder",
            {},
            "Sidewinder cannot make polar mazes: it needs straight rows",
        ),
        (SHAPES["hex"](5, 5), "division", {}, "rectangles"),
        (BlockGrid(5, 5), "prim", {}, "no shape called 'blocks'"),
        (SquareGrid(600, 600), "aldous-broder", {}, "262,144 cells; this maze has 360,000"),
        (SquareGrid(5, 5), "prims", {}, "no generator called 'prims'"),
        (SquareGrid(5, 5), "prim", {"seed": -1}, "seed .* not -1"),
        (SquareGrid(5, 5), "prim", {"seed": 2**64}, "seed"),
        (SquareGrid(5, 5), "growing-tree", {"mix": float("nan")}, "mix .* not nan"),
    ],
)
def test_refusals_give_the_reason(grid, name, settings, message):
    with pytest.raises(MazeError, match=message):
        carve(grid, grid.cells, name, **{"seed": 1, **settings})


@pytest.mark.parametrize("name", GENERATORS)
def test_too_long_a_trace_is_refused(name, monkeypatch):
    monkeypatch.setattr(clew.model.trace, "MAX_EVENTS", 1000)
    grid = SquareGrid(30, 30)
    carving = carve(grid, grid.cells, name, 1)
    with pytest.raises(MazeError, match="too long to replay"):
        carving.record()


@pytest.mark.parametrize("name", ["wilson", "aldous-broder"])
def test_too_long_a_walk_is_refused_before_it_is_logged(name, monkeypatch):
    grid = SquareGrid(60, 60)
    carving = carve(grid, grid.cells, name, 1)
    monkeypatch.setattr(clew.model.trace, "MAX_EVENTS", len(carving.record().nodes) // 2)
    monkeypatch.setattr("clew.generators.parts.stepping.Log", None)
    with pytest.raises(MazeError, match="too long to replay"):
        carving.record()


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("name", ["prim", "backtracker"])
def test_loops_remove_their_share_of_the_dead_ends(name, shape):
    grid = SHAPES[shape](40, 25)
    inside = fit_mask(grid, "star")
    tree = last = carve(grid, inside, name, 3)
    links, before = grid.links(inside), dead_ends(tree.exits).sum()
    curable = (dead_ends(tree.exits) & (tree.exits != links)).sum()
    for share in 0, 0.1, 0.5, 0.8, 1:
        looped = open_loops(grid, inside, tree, share, 3)
        # The last wall opened may cure two.
        assert 0 <= before - dead_ends(looped.exits).sum() - min(round(share * before), curable) <= 1
        assert not (last.exits & ~looped.exits).any()
        assert not (looped.exits & ~links).any()
        last = looped
    assert not (dead_ends(last.exits) & (last.exits != links)).any()


def test_each_loop_is_opened_from_a_cell_that_is_still_a_dead_end():
    grid = SquareGrid(30, 30)
    tree = carve(grid, grid.cells, "prim", 1)
    trace, exits = open_loops(grid, grid.cells, tree, 1, 1).record(), tree.exits.copy()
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


def test_no_terrain_and_bad_shares():
    grid = SquareGrid(1, 1)
    assert terrain(grid, grid.cells, 0, 1) is None
    assert terrain(grid, grid.cells, 1, 1).tolist() == [3]
    with pytest.raises(MazeError, match=r"terrain .* not 2"):
        terrain(grid, grid.cells, 2, 1)
    with pytest.raises(MazeError, match=r"loops .* not -0\.1"):
        open_loops(grid, grid.cells, carve(grid, grid.cells, "prim", 1), -0.1, 1)
