"""Every solver, on every kind of maze, against SciPy."""

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import dijkstra

from clew import Maze, MazeError, generate, solve
from clew.grids import make_grid
from clew.solvers import SOLVERS, Tuning, ida_star
from clew.solvers.estimates import Estimate
from clew.solvers.tuning import HEURISTICS, TIES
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

seeds, kinds, terrains = st.integers(0, 2**32), st.sampled_from(list(KINDS)), st.sampled_from(list(TERRAINS))
SEARCHES = [name for name, solver in SOLVERS.items() if "turn-cost" not in solver.tunings]
"""A mouse has tests of its own."""
INFORMED = ["astar", "bidirectional-astar", "jump-point", "ida-star"]
ALWAYS_CHEAPEST = [None, "dijkstra", *INFORMED]


@pytest.fixture(autouse=True)
def impatient_ida_star(monkeypatch):
    monkeypatch.setattr(ida_star, "MAX_STEPS", 5000)


def check(maze, algorithms, diagonals=False, **tuning):
    graph = graph_of(maze, diagonals)
    best = least_cost(maze, graph)
    for algorithm in algorithms:
        if algorithm and (objection := SOLVERS[algorithm].objection(maze)):
            with pytest.raises(MazeError, match=objection[:30]):
                solve(maze, algorithm, diagonals)
            continue
        solution = solve(maze, algorithm, diagonals, **tuning)
        if solution.solvable is None:
            assert "gave up" in solution.summary
            assert algorithm == "ida-star" or algorithm == "wall-follower"
            assert algorithm == "ida-star" or best == np.inf or not solution.optimal
            continue
        assert solution.solvable == (best < np.inf), algorithm
        if solution.solvable:
            assert solution.cost == about(checked_cost(maze, graph, solution.nodes))
            assert solution.optimal or tuning or algorithm not in ALWAYS_CHEAPEST
            assert not solution.optimal or solution.cost == about(best), algorithm
        if algorithm:
            check_trace(solution)


def check_trace(solution):
    trace = solution.trace
    by_node = np.argsort(trace.nodes, kind="stable")
    same_node = np.diff(trace.nodes[by_node]) == 0
    assert (np.diff(trace.steps[by_node])[same_node] >= 0).all(), solution.algorithm
    assert solution.maze.inside[trace.nodes].all()
    assert solution.algorithm == "jump-point" or np.isin(solution.nodes, trace.nodes).all()


@pytest.mark.parametrize("terrain", TERRAINS)
@pytest.mark.parametrize("kind", KINDS)
def test_every_solver_agrees_with_scipy_on_cells(kind, terrain):
    for seed in range(3):
        rng = np.random.default_rng([seed, len(kind), len(terrain)])
        check(random_cells(rng, kind, 11, terrain), [None, *SEARCHES])


@given(seeds, st.booleans(), st.just("plain") | terrains)
def test_every_solver_agrees_with_scipy_on_blocks(seed, diagonals, terrain):
    check(random_blocks(np.random.default_rng(seed), 26, terrain), [None, *SEARCHES], diagonals)


@pytest.mark.parametrize("terrain", ["plain", "hills", "floats"])
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_grid_agrees_with_scipy_where_short_cuts_apply(kind, terrain):
    rng = np.random.default_rng([len(kind), len(terrain)])
    side = 145 if terrain == "plain" else 90
    with_short_cuts = [name for name in SEARCHES if SOLVERS[name].short_cut]
    algorithms = with_short_cuts if terrain != "floats" else []
    check(random_cells(rng, kind, side + 9, terrain, least=side), [None, *algorithms])


@pytest.mark.parametrize("seed", range(200))
def test_jump_point_search_agrees_with_scipy(seed):
    rng = np.random.default_rng(seed)
    check(random_blocks(rng, 24), ["jump-point"], diagonals=seed % 3 > 0)
    check(random_cells(rng, "square", 12), ["jump-point"])


@pytest.mark.parametrize("heuristic", HEURISTICS)
@given(seeds, kinds, terrains, st.sampled_from([0, 0.5, 1, 1.2, 5]), st.sampled_from(list(TIES)))
def test_a_tuned_search_is_as_cheap_as_it_claims(heuristic, seed, kind, terrain, weight, ties):
    rng, tuning = np.random.default_rng(seed), {"heuristic": heuristic, "weight": weight, "ties": ties}
    if seed % 3:
        check(random_cells(rng, kind, 8, terrain), INFORMED, **tuning)
    else:
        check(random_blocks(rng, 12, terrain if seed % 2 else "plain"), INFORMED, diagonals=True, **tuning)


@pytest.mark.parametrize("heuristic", ["auto", "euclidean", "chebyshev"])
@pytest.mark.parametrize("kind", KINDS)
def test_straight_lines_and_the_grids_own_estimate_are_never_too_high(kind, heuristic):
    for seed in range(3):
        maze = random_cells(np.random.default_rng(seed), kind, 12, "floats", least=6)
        maze = Maze(
            maze.grid, maze.inside, maze.grid.sides, maze.start, maze.goals, maze.costs if seed else None
        )
        nodes, estimate = np.flatnonzero(maze.inside), Estimate(maze, Tuning(heuristic))
        remaining = dijkstra(graph_of(maze).T, indices=maze.goal_nodes, min_only=True)[nodes]
        assert (estimate.of(nodes) <= remaining + 1e-9).all() and estimate.of(nodes).any()
        assert estimate.is_consistent()


@pytest.mark.parametrize(
    ("heuristic", "expected"),
    [("zero", 0), ("manhattan", 7), ("euclidean", 5), ("octile", 1 + 3 * 2**0.5), ("chebyshev", 4)],
)
def test_each_heuristic_is_its_formula(heuristic, expected):
    maze = Maze.from_blocks(np.zeros((4, 5)))
    assert Estimate(maze, Tuning(heuristic, weight=2))(maze.start_node) == pytest.approx(2 * expected)


@pytest.mark.parametrize("algorithm", INFORMED)
def test_the_claim_of_a_cheapest_route_follows_the_settings(algorithm):
    room = Maze.from_blocks(np.zeros((6, 6)))
    assert solve(room, algorithm, heuristic="manhattan").optimal
    assert solve(room, algorithm, diagonals=True, heuristic="euclidean").optimal
    assert solve(room, algorithm, heuristic="zero", weight=9).optimal
    assert not solve(room, algorithm, diagonals=True, heuristic="manhattan").optimal
    assert not solve(room, algorithm, weight=2).optimal
    assert solve(generate(6, 6), algorithm, weight=2).optimal


@pytest.mark.parametrize(
    ("tuning", "message"),
    [
        ({"heuristic": "taxi"}, "no heuristic called 'taxi'"),
        ({"weight": -1}, "weight must be a number from 0"),
        ({"weight": float("nan")}, "weight must be"),
        ({"ties": "coin"}, "no rule for ties"),
        ({"wieght": 2}, "no solver setting called 'wieght'"),
    ],
)
def test_a_bad_tuning_is_refused_with_the_reason(tuning, message):
    with pytest.raises(MazeError, match=message):
        solve(generate(3, 3), "bfs", **tuning)


def test_a_solver_passes_over_tunings_that_it_does_not_list():
    room = Maze.from_blocks(np.zeros((6, 6)))
    plain, tuned = solve(room, "dijkstra"), solve(room, "dijkstra", ties="newest", weight=3)
    assert np.array_equal(plain.trace.nodes, tuned.trace.nodes)


def test_a_pickled_solution_keeps_its_tuning():
    solution = solve(Maze.from_blocks(np.zeros((6, 6))), "astar", ties="oldest", weight=1)
    assert np.array_equal(pickle.loads(pickle.dumps(solution)).trace.nodes, solution.trace.nodes)


def test_ida_star_gives_up_at_its_limit_and_says_so():
    walls = np.zeros((12, 12), bool)
    walls[-2, -2:] = walls[-1, -2] = True
    solution = solve(Maze.from_blocks(walls), "ida-star")
    assert solution.solvable is None and solution.trace.length == ida_star.MAX_STEPS
    assert "gave up at its limit of" in solution.summary


def test_a_wall_follower_gives_up_on_a_torus_with_no_wall():
    grid = make_grid("square", 4, 4, wrap="torus")
    assert solve(Maze(grid, grid.cells, grid.sides, (0, 0), ((2, 2),)), "wall-follower").solvable is None


@pytest.mark.parametrize("algorithm", [None, *SEARCHES])
def test_start_on_the_goal_is_no_moves(algorithm):
    solution = solve(Maze.from_blocks([[0, 0]], (0, 1), [(0, 1)]), algorithm)
    assert (solution.solvable, solution.moves, solution.cost, solution.path) == (True, 0, 0, [(0, 1)])


def test_a_wall_follower_gives_up_on_a_goal_in_the_open():
    maze = Maze.from_blocks(np.zeros((5, 5)), (0, 0), [(2, 2)])
    solution = solve(maze, "wall-follower")
    assert solution.solvable is None
    assert "gave up" in solution.summary


def test_a_wall_follower_in_the_open_first_finds_a_wall():
    assert solve(Maze.from_blocks(np.zeros((7, 7)), (3, 3), [(6, 6)]), "wall-follower").solvable


@pytest.mark.parametrize(
    ("ends", "message"),
    [
        ({"start": (0, 1)}, r"start \(0,1\) is in a wall"),
        ({"goals": [(2, 0)]}, r"goal \(2,0\) is outside"),
        ({"start": (-1, 0)}, "outside"),
        ({"goals": []}, "goals"),
        ({"goals": (1, 1)}, "row, column"),
    ],
)
def test_bad_ends_are_refused_with_the_reason(ends, message):
    with pytest.raises(MazeError, match=message):
        Maze.from_blocks([[0, 1], [0, 0]], **ends)


def test_a_maze_cannot_be_changed():
    walls = np.zeros((2, 2), bool)
    maze = Maze.from_blocks(walls)
    walls[:] = True
    assert not maze.to_blocks().any()
    with pytest.raises(ValueError, match="read-only"):
        maze.exits[0] = 0
