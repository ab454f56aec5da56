from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import gaussian_filter
from scipy.sparse.csgraph import shortest_path

from clew import Maze, MazeError, generate, solve
from clew.grids import SHAPES
from clew.model.trace import FRONTIER, REACHED, RETREATED
from clew.solvers import SOLVERS, open_ground
from clew.solvers.corridors import route_by_corridors
from clew.solvers.dead_ends import Filler
from clew.solvers.flood import Flood, distances
from clew.solvers.folding import fill_crowded_rounds
from clew.solvers.jumps import route_by_jumps
from clew.solvers.waves import route_by_waves
from oracles import least_cost, matrix_of, moves_of, textbook_bfs, textbook_dfs

seeds = st.integers(0, 2**32)


def with_random_ends(rng, grid, inside, passages, costs=None):
    inside[0] |= not inside.any()
    ends = [grid.place(node) for node in rng.choice(np.flatnonzero(inside), rng.choice([2, 2, 4]))]
    return Maze(grid, inside, passages, ends[0], ends[1:], costs)


def random_costs(rng, size):
    return rng.integers(1, 10, size, dtype=np.uint8) if rng.random() < 0.5 else None


def random_blocks(rng, most, costly=False):
    """Rooms and rubble, or a lattice with posts at any parity and gaps in its edge."""
    shape = rng.integers(1, most, 2) if rng.random() < 0.3 else rng.integers(most * 3 // 4, most, 2)
    walls = rng.random(shape) < rng.choice([0, 0.1, 0.25, 0.35])
    if rng.random() < 0.5:
        top, left = rng.integers(0, 2, 2)
        walls[1 - top :: 2, 1 - left :: 2] = rng.random(walls[1 - top :: 2, 1 - left :: 2].shape) < 0.02
        walls[top::2, left::2] = True
    walls[0, 0] = walls[0, 0] and not walls.all()
    maze = Maze.from_blocks(walls)
    costs = random_costs(rng, walls.size) if costly else None
    return with_random_ends(rng, maze.grid, maze.inside.copy(), None, costs)


def random_cells(rng, shape, most):
    grid = SHAPES[shape](*rng.integers(1, most, 2))
    nodes, others = grid.edges(grid.sides)
    kept = rng.random(len(nodes)) < rng.choice([0.4, 0.6, 0.8, 1])
    exits = grid.passages(nodes[kept], grid.directions(nodes[kept], others[kept]))
    return with_random_ends(rng, grid, grid.cells.copy(), exits, random_costs(rng, grid.size))


def check(maze, algorithms, diagonals=False):
    moves = moves_of(maze, diagonals)
    best = least_cost(maze, moves)
    for algorithm in algorithms:
        solution = solve(maze, algorithm, diagonals)
        assert solution.path == solve(maze, algorithm, diagonals).path
        if solution.solvable is None:
            assert algorithm == "wall-follower"
            assert best == np.inf or not solution.optimal
            continue
        assert solution.solvable == (best < np.inf), algorithm
        if solution.solvable:
            assert solution.path[0] == maze.start and solution.path[-1] in maze.goals
            assert len(set(solution.path)) == solution.moves + 1
            assert solution.cost == pytest.approx(
                sum(moves[move] for move in pairwise(solution.nodes.tolist()))
            )
            assert solution.optimal or algorithm not in (None, "dijkstra", "astar")
            assert not solution.optimal or solution.cost == pytest.approx(best), algorithm
        if algorithm:
            check_trace(solution)


def check_trace(solution):
    trace = solution.trace
    by_node = np.argsort(trace.nodes, kind="stable")
    same_node = np.diff(trace.nodes[by_node]) == 0
    assert (np.diff(trace.steps[by_node])[same_node] >= 0).all(), solution.algorithm
    assert solution.maze.inside[trace.nodes].all()
    assert np.isin(solution.nodes, trace.nodes).all()


@given(seeds, st.sampled_from(list(SHAPES)))
def test_every_solver_agrees_with_scipy_on_cells(seed, shape):
    check(random_cells(np.random.default_rng(seed), shape, 14), [None, *SOLVERS])


@given(seeds, st.booleans())
def test_every_solver_agrees_with_scipy_on_blocks(seed, diagonals):
    check(random_blocks(np.random.default_rng(seed), 20, costly=True), [None, *SOLVERS], diagonals)


@pytest.mark.parametrize("seed", range(24))
def test_the_vectorised_paths_agree_with_scipy(seed):
    rng = np.random.default_rng(seed)
    algorithms = [None, "bfs", "bidirectional", "dead-end-fill"]
    check(random_blocks(rng, 100, costly=True), algorithms, diagonals=seed % 2 == 0)
    check(random_cells(rng, list(SHAPES)[seed % 4], 60), algorithms)


def places(maze, nodes):
    return [divmod(node, maze.width) for node in nodes.tolist()]


@given(seeds, st.sampled_from([8, 110]))
def test_bfs_is_the_textbook_search(seed, most):
    maze = random_blocks(np.random.default_rng(seed), most)
    visited, queued, route = textbook_bfs(maze.to_blocks(), maze.start, maze.goals)
    solution = solve(maze, "bfs")
    trace = solution.trace
    assert solution.path == route
    assert places(maze, trace.nodes[trace.marks == REACHED]) == visited
    assert places(maze, trace.nodes[trace.marks == FRONTIER]) == queued
    assert trace.length == len(visited)


@pytest.mark.parametrize("seed", range(300))
def test_each_short_cut_gives_the_textbook_route(seed, monkeypatch):
    monkeypatch.setattr(open_ground, "_detours_worth_trying", lambda *_: np.inf)
    maze = random_blocks(np.random.default_rng(seed), 30)
    by_corridors = route_by_corridors(maze, maze.exits, np.flatnonzero(maze.exits))
    assert places(maze, by_corridors) == textbook_bfs(maze.to_blocks(), maze.start, maze.goals)[2]
    maze = maze.with_ends(goals=maze.goals[:1])
    by_detours = open_ground.route_by_detours(maze)
    assert places(maze, by_detours) == textbook_bfs(maze.to_blocks(), maze.start, maze.goals)[2]


@given(seeds, st.sampled_from([6, 70]))
def test_folding_fills_the_dead_ends_that_single_rounds_do(seed, most):
    rng = np.random.default_rng(seed)
    maze = random_cells(rng, "square", most) if seed % 2 else random_blocks(rng, most)
    ends = [maze.start_node, *maze.goal_nodes]
    folded, filler = fill_crowded_rounds(maze.grid, maze.exits, ends), Filler(maze.grid, maze.exits, ends)
    while len(filler.dead_ends) and not np.array_equal(filler.exits, folded):
        filler.fill_round()
    assert np.array_equal(filler.exits, folded)
    assert bool(filler.filled) == bool(len(Filler(maze.grid, maze.exits, ends).dead_ends))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("loops", [0, 0.02])
def test_long_corridors_give_the_route_that_the_queue_does(shape, loops):
    maze = generate(*[60 if shape == "polar" else 150] * 2, "backtracker", shape=shape, loops=loops, goals=2)
    flood = Flood(maze.grid, maze.exits, [maze.start_node])
    expected = flood.crumbs.route_to(flood.run(maze.goal_nodes))
    assert np.array_equal(route_by_corridors(maze, maze.exits, np.flatnonzero(maze.exits)), expected)
    assert np.array_equal(solve(maze, "bfs").nodes, expected)


@pytest.mark.parametrize("seed", range(300))
def test_waves_and_jumps_with_diagonals_agree_with_scipy(seed):
    maze = random_blocks(np.random.default_rng(seed), 24, costly=seed % 4 == 0)
    moves, diagonal = moves_of(maze, diagonals=True), maze.with_diagonals()
    for search in [route_by_waves, route_by_jumps] if maze.costs is None else [route_by_waves]:
        route = search(diagonal, diagonal.exits).tolist()
        cost = sum(moves[move] for move in pairwise(route)) if route else np.inf
        assert cost == pytest.approx(least_cost(maze, moves))


@pytest.mark.parametrize("seed", range(20))
def test_diagonals_through_caves_agree_with_scipy(seed):
    rng = np.random.default_rng(seed)
    walls = gaussian_filter(rng.normal(size=rng.integers(40, 90, 2)), rng.uniform(0.7, 3)) > 0.05
    grid = Maze.from_blocks(walls).grid
    check(with_random_ends(rng, grid, ~walls.ravel(), None), [None], diagonals=True)


@given(seeds)
def test_dfs_is_the_textbook_search(seed):
    maze = random_blocks(np.random.default_rng(seed), 16)
    walk, route = textbook_dfs(maze.to_blocks(), maze.start, maze.goals)
    solution = solve(maze, "dfs")
    trace = solution.trace
    assert solution.path == route
    assert places(maze, trace.nodes[trace.marks == REACHED]) == walk
    left = set(places(maze, trace.nodes[trace.marks == RETREATED]))
    assert left == set(walk) - set(route or [maze.start])


@given(seeds, st.sampled_from(list(SHAPES)))
def test_distances_agree_with_scipy(seed, shape):
    maze = random_cells(np.random.default_rng(seed), shape, 40)
    expected = shortest_path(matrix_of(maze, moves_of(maze)), unweighted=True, indices=maze.start_node)
    assert np.array_equal(
        distances(maze.grid, maze.exits, [maze.start_node]), np.nan_to_num(expected, posinf=-1)
    )


@pytest.mark.parametrize("algorithm", [None, *SOLVERS])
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
