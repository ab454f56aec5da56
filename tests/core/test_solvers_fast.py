"""Each short cut against the plain loop that it stands in for, or against SciPy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import gaussian_filter
from scipy.sparse.csgraph import dijkstra

from clew import Maze, MazeError, analyse, generate, solve
from clew.solvers import SOLVERS, Tuning, cheapest
from clew.solvers.breadth_first import breadth_first
from clew.solvers.estimates import looks_near
from clew.solvers.fast import bands, both_ends, many_trips, open_ground
from clew.solvers.fast.bit_planes import fill_crowded_rounds
from clew.solvers.fast.corridors import route_by_corridors
from clew.solvers.fast.dead_ends import Filler
from clew.solvers.trips import solve_trips
from core.solver_mazes import (
    KINDS,
    TERRAINS,
    about,
    checked_cost,
    graph_of,
    least_cost,
    random_blocks,
    random_cells,
)

seeds = st.integers(0, 2**32)


def in_order(trace):
    """The events by step, and within a step as they stand."""
    order = np.argsort(trace.steps, kind="stable")
    columns = trace.steps, trace.nodes, trace.marks, trace.costs, trace.sides
    return [column[order].tolist() for column in columns if column is not None]


@pytest.mark.parametrize("algorithm", [name for name, solver in SOLVERS.items() if solver.short_cut])
@pytest.mark.parametrize("kind", [*KINDS, "blocks"])
def test_a_short_cut_gives_the_plain_loops_route_and_trace(algorithm, kind):
    solver = SOLVERS[algorithm]
    for seed, terrain in enumerate(["plain", "plain", "hills", "bytes"]):
        rng = np.random.default_rng([seed, len(kind)])
        maze = random_blocks(rng, 80, terrain) if kind == "blocks" else random_cells(rng, kind, 45, terrain)
        plain, quick = solver.search(maze, Tuning()), solver.short_cut(maze, Tuning())
        if quick is None:
            assert looks_near(maze)
            continue
        assert np.array_equal(quick.route, plain.route)
        if algorithm != "dead-end-fill" or (solve(maze).solvable and is_connected(maze)):
            assert in_order(quick.record()) == in_order(plain.record())


def is_connected(maze):
    """In a tree that is cut off from the ends, it is a matter of order which place is left unfilled."""
    return analyse(maze).unreachable == 0


@pytest.mark.parametrize("seed", range(200))
def test_corridors_and_detours_give_the_queues_route(seed, monkeypatch):
    monkeypatch.setattr(open_ground, "_detours_worth_trying", lambda *_: np.inf)
    maze = random_blocks(np.random.default_rng(seed), 30)
    by_corridors = route_by_corridors(maze, maze.exits)
    assert np.array_equal(by_corridors, breadth_first(maze, Tuning()).route)
    maze = maze.with_ends(goals=maze.goals[:1])
    assert np.array_equal(open_ground.route_by_detours(maze), breadth_first(maze, Tuning()).route)


@given(seeds, st.sampled_from([6, 70]))
def test_bit_planes_fill_the_dead_ends_that_single_rounds_do(seed, most):
    rng = np.random.default_rng(seed)
    maze = random_cells(rng, "square", most) if seed % 2 else random_blocks(rng, most)
    ends = [maze.start_node, *maze.goal_nodes]
    left, filler = fill_crowded_rounds(maze.grid, maze.exits, ends), Filler(maze.grid, maze.exits, ends)
    while len(filler.dead_ends) and not np.array_equal(filler.exits, left):
        filler.fill_round()
    assert np.array_equal(filler.exits, left)
    assert bool(filler.filled) == bool(len(Filler(maze.grid, maze.exits, ends).dead_ends))


@pytest.mark.parametrize("shape", ["square", "hex", "triangle", "polar"])
@pytest.mark.parametrize("loops", [0, 0.02])
def test_long_corridors_give_the_queues_route(shape, loops):
    maze = generate(*[60 if shape == "polar" else 150] * 2, "backtracker", shape=shape, loops=loops, goals=2)
    expected = breadth_first(maze, Tuning()).route
    assert np.array_equal(route_by_corridors(maze, maze.exits), expected)
    assert np.array_equal(solve(maze, "bfs").nodes, expected)


@pytest.mark.parametrize("seed", range(60))
def test_corridors_over_terrain_agree_with_scipy(seed):
    rng, terrain = np.random.default_rng(seed), "hills" if seed % 2 else "bytes"
    maze = (
        random_blocks(rng, 30, terrain)
        if seed % 3
        else random_cells(rng, rng.choice(list(KINDS)), 20, terrain)
    )
    graph, route = graph_of(maze), route_by_corridors(maze, maze.exits, maze.costs)
    assert checked_cost(maze, graph, route) == least_cost(maze, graph)


def test_long_corridors_over_terrain_agree_with_scipy():
    maze = generate(150, 150, "backtracker", loops=0.05, terrain=0.5, goals=2)
    assert checked_cost(maze, graph_of(maze), solve(maze).nodes) == least_cost(maze, graph_of(maze))


@pytest.mark.parametrize("terrain", TERRAINS)
@pytest.mark.parametrize("seed", range(40))
def test_bands_from_both_ends_agree_with_scipy(seed, terrain, monkeypatch):
    monkeypatch.setattr(cheapest, "FIRST_LOOK", 0)
    monkeypatch.setattr(bands, "WIDE", 1 + seed % 9)
    monkeypatch.setattr(bands, "ROUNDS", 1 + seed % 4)
    monkeypatch.setattr(bands, "FIRST_BATCH", 3)
    rng, diagonals = np.random.default_rng([seed, len(terrain)]), seed % 3 == 1
    maze = (
        random_blocks(rng, 30, terrain)
        if seed % 3
        else random_cells(rng, rng.choice(list(KINDS)), 20, terrain)
    )
    graph, route = graph_of(maze, diagonals), solve(maze, diagonals=diagonals).nodes
    assert checked_cost(maze, graph, route) == about(least_cost(maze, graph))


def check_trips(rng, maze, count, diagonals):
    starts, goals = rng.choice(np.flatnonzero(maze.inside), (2, count))
    graph = graph_of(maze, diagonals)
    expected = dijkstra(graph, indices=starts)[np.arange(count), goals]
    found = solve_trips(maze, zip(maze.places(starts), maze.places(goals), strict=True), diagonals)
    assert np.allclose(found.costs, expected, rtol=1e-9, atol=0) and len(found) == count
    for solution, start, goal, cost in zip(found, starts, goals, expected, strict=True):
        assert (solution.maze.start_node, solution.maze.goal_nodes) == (start, (goal,))
        assert checked_cost(solution.maze, graph, solution.nodes) == about(cost)


@pytest.mark.parametrize("seed", range(100))
def test_many_trips_with_diagonals_agree_with_scipy(seed, monkeypatch):
    monkeypatch.setattr(many_trips, "BATCH_TRIPS", 20)
    rng = np.random.default_rng(seed)
    check_trips(rng, random_blocks(rng, 36), 30, diagonals=True)


@pytest.mark.parametrize("seed", range(30))
def test_diagonals_through_caves_agree_with_scipy(seed):
    rng = np.random.default_rng(seed)
    walls = gaussian_filter(rng.normal(size=rng.integers(40, 130, 2)), rng.uniform(0.7, 3)) > 0.05
    check_trips(rng, Maze.from_blocks(walls), 30 if seed % 2 else 3, diagonals=True)


@pytest.mark.parametrize("kind", ["hex", "weave", "floors"])
def test_trips_work_on_any_maze(kind):
    rng = np.random.default_rng(1)
    check_trips(rng, random_cells(rng, kind, 12, "hills", least=6), 10, diagonals=False)


@pytest.mark.parametrize("seed", range(200))
def test_spreading_from_both_ends_gives_the_queues_route(seed, monkeypatch):
    monkeypatch.setattr(both_ends, "NARROW", 0)
    rng = np.random.default_rng(seed)
    maze = random_blocks(rng, 70) if seed % 3 else random_cells(rng, rng.choice(list(KINDS)), 50)
    assert np.array_equal(
        both_ends.route_from_both_ends(maze, maze.exits), breadth_first(maze, Tuning()).route
    )


@pytest.mark.parametrize(
    ("trip", "message"),
    [
        (((0, 0), (0, 1)), r"goal \(0,1\) is in a wall"),
        (((-1, 0), (0, 0)), "start .* is outside"),
        (((0.5, 0), (0, 0)), "whole numbers"),
        (((0, 0),), "a start and a goal"),
    ],
)
def test_a_bad_trip_is_refused_with_the_reason(trip, message):
    with pytest.raises(MazeError, match=message):
        solve_trips(Maze.from_blocks([[0, 1], [0, 0]]), [((0, 0), (1, 1))] * 9 + [trip], diagonals=True)


def test_no_trips_give_no_costs():
    assert solve_trips(Maze.from_blocks([[0]]), [], diagonals=True).costs.tolist() == []
