import pickle

import numpy as np
import pytest
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from clew import MazeError
from clew.grids import SHAPES, make_grid

SIZES = [(1, 1), (1, 4), (4, 1), (2, 2), (2, 3), (7, 6), (5, 14)]
FLAT = [make_grid(shape, *size) for shape in SHAPES for size in SIZES]
CROSSINGS = np.zeros((6, 6), np.uint8)
CROSSINGS[1, 1] = CROSSINGS[1, 3] = CROSSINGS[4, 4] = 1
CROSSINGS[2, 2] = CROSSINGS[3, 1] = 2
WRAPPED = [make_grid(s, 6, 4, wrap=wrap) for s in SHAPES if s != "polar" for wrap in ("cylinder", "torus")]
DERIVED = [
    *WRAPPED,
    make_grid("square", 3, 1, wrap="cylinder"),
    *(make_grid(shape, 5, 4, floors=3) for shape in SHAPES if shape != "octagon"),
    make_grid("hex", 5, 4, floors=2, wrap="torus"),
    make_grid("square", 6, 6, crossings=CROSSINGS),
    make_grid("square", 6, 6, crossings=CROSSINGS, wrap="torus"),
]


def pairs(grid):
    return {frozenset(map(grid.place, edge)) for edge in zip(*grid.edges(grid.sides), strict=True)}


def side(grid, node, direction):
    corners = grid.tiling.outlines[grid.kinds[node], direction : direction + 2]
    return (grid.tiling.project(grid.tiling.origins(np.array(node)) + corners).round(6) + 0.0).tolist()


@pytest.mark.parametrize("grid", FLAT, ids=repr)
def test_neighbours_are_the_cells_that_share_a_drawn_side(grid):
    drawn = {}
    for node in np.flatnonzero(grid.cells).tolist():
        for direction in range(grid.degree):
            first, second = map(tuple, side(grid, node, direction))
            if first != second:
                drawn[first, second] = node, direction
    for (first, second), (node, direction) in drawn.items():
        assert bool(grid.sides[node] >> direction & 1) == ((second, first) in drawn)
        if (second, first) in drawn:
            kind = grid.kinds[node]
            assert drawn[second, first] == (node + grid.offsets[kind, direction], grid.backs[kind, direction])
    corners = np.array([corner for corner, _ in drawn])
    assert (corners >= 0).all() and (corners <= np.add(grid.tiling.extent, 1e-6)).all()


@pytest.mark.parametrize("grid", FLAT + DERIVED, ids=repr)
class TestEveryGrid:
    def test_places_name_the_nodes(self, grid):
        nodes = np.flatnonzero(grid.cells)
        places = list(zip(*grid.places(nodes), strict=True))
        assert places == [grid.place(node) for node in nodes]
        assert [grid.node(place) for place in places] == nodes.tolist()

    def test_edges_and_passages_undo_each_other(self, grid):
        nodes, others = grid.edges(grid.sides)
        assert np.array_equal(grid.passages(nodes, grid.directions(nodes, others)), grid.sides)
        assert np.array_equal(grid.links(grid.cells), grid.sides)
        assert 2 * len(pairs(grid)) == np.bitwise_count(grid.sides).sum()

    def test_it_is_one_piece(self, grid):
        nodes, others = grid.edges(grid.sides)
        _, labels = connected_components(coo_matrix((nodes * 0 + 1, (nodes, others)), (grid.size,) * 2))
        assert len(set(labels[grid.cells])) == 1

    def test_the_estimate_is_consistent(self, grid):
        nodes, others = grid.edges(grid.sides)
        for goal in np.flatnonzero(grid.cells)[::5]:
            assert grid.least_cost(np.array([goal]), goal) == 0
            assert (abs(grid.least_cost(nodes, goal) - grid.least_cost(others, goal)) <= 1).all()

    def test_it_is_a_value(self, grid):
        assert len({grid, make_grid(**grid.spec), pickle.loads(pickle.dumps(grid))}) == 1
        assert grid != make_grid("square", 9, 9)


@pytest.mark.parametrize("grid", WRAPPED, ids=repr)
def test_wrapping_folds_a_larger_flat_grid_onto_itself(grid):
    larger = make_grid(grid.name, 3 * grid.width, grid.height * (3 if grid.wrap == "torus" else 1))
    folded = {frozenset((r % grid.height, c % grid.width) for r, c in pair) for pair in pairs(larger)}
    assert pairs(grid) == folded


def test_a_tunnel_takes_two_sides_from_its_bridge():
    edges = pairs(make_grid("square", 6, 6, crossings=CROSSINGS))
    around = {
        place: {other for pair in edges if place in pair for other in pair - {place}}
        for place in [(1, 1, 0), (1, 1, 1)]
    }
    assert around == {(1, 1, 0): {(0, 1, 0), (2, 1, 0)}, (1, 1, 1): {(1, 0, 0), (1, 2, 0)}}


@pytest.mark.parametrize(
    ("shape", "size", "features", "reason"),
    [
        ("polar", (4, 4), {"wrap": "torus"}, "cannot wrap"),
        ("square", (2, 4), {"wrap": "cylinder"}, "at least 3"),
        ("hex", (4, 5), {"wrap": "torus"}, "multiple of 2"),
        ("square", (4, 4), {"wrap": "sphere"}, "cylinder, torus"),
        ("octagon", (4, 4), {"floors": 2}, "none for stairs"),
        ("square", (2048, 2048), {"floors": 2}, "too large"),
        ("hex", (6, 6), {"crossings": CROSSINGS}, "only in a square"),
        ("square", (6, 6), {"crossings": CROSSINGS, "floors": 2}, "one floor"),
        ("square", (6, 6), {"crossings": np.roll(CROSSINGS, -1, 0)}, "edge"),
        ("square", (6, 6), {"crossings": np.pad(np.ones((4, 4)), 1)}, "side by side"),
    ],
)
def test_features_that_do_not_go_together_say_why(shape, size, features, reason):
    with pytest.raises(MazeError, match=reason):
        make_grid(shape, *size, **features)
