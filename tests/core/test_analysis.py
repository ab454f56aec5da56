from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree, shortest_path

import clew
from clew.solvers.analysis import distance_map
from core.sample_mazes import rough_layered_mazes, rough_mazes
from oracles import matrix_of, moves_of


def graph_of(maze):
    return matrix_of(maze, dict.fromkeys(moves_of(maze), 1))


def drawn(*rows):
    return clew.Maze.from_blocks([[letter == "#" for letter in row] for row in rows])


@given(rough_mazes() | rough_layered_mazes())
def test_the_counts_agree_with_scipy(maze):
    graph, found = graph_of(maze), clew.analyse(maze)
    labels, degrees = connected_components(graph)[1], graph.getnnz(axis=1)
    cut_off = labels[maze.inside & (labels != labels[maze.start_node])]
    assert found.places == maze.inside.sum()
    assert (found.dead_ends, found.junctions) == ((degrees == 1).sum(), (degrees > 2).sum())
    assert found.loops == graph.nnz // 2 - minimum_spanning_tree(graph).nnz
    assert (found.unreachable, found.unreachable_parts) == (len(cut_off), len(set(cut_off)))
    fewest = shortest_path(graph, indices=maze.start_node)[list(maze.goal_nodes)].min()
    if np.isinf(fewest):
        assert (found.moves, found.difficulty) == (None, 0)
    else:
        assert found.moves == fewest if maze.costs is None else found.moves >= fewest


@given(rough_mazes() | rough_layered_mazes())
def test_the_distances_agree_with_scipy(maze):
    expected = np.nan_to_num(shortest_path(graph_of(maze), indices=maze.start_node), posinf=-1)
    assert np.array_equal(distance_map(maze), expected)
    table = clew.distance_table(maze)
    assert all(table[maze.grid.place(node)] == expected[node] for node in np.flatnonzero(maze.grid.cells))
    assert (table >= 0).sum() == (expected >= 0).sum()


@pytest.mark.parametrize("algorithm", ["kruskal", "backtracker"])
def test_the_distances_agree_on_wide_and_narrow_frontiers(algorithm):
    maze = clew.generate(90, 80, algorithm, loops=0.3, start=(40, 45))
    assert np.array_equal(distance_map(maze), shortest_path(graph_of(maze), indices=maze.start_node))


@given(rough_mazes() | rough_layered_mazes())
def test_the_difficulty_is_as_documented(maze):
    route, moves = clew.solve(maze, "bfs" if maze.is_uniform else "astar").nodes.tolist(), set(moves_of(maze))
    for _ in range(3):
        ways = np.bincount([node for node, _ in moves], minlength=maze.grid.size)
        dead = set(np.flatnonzero(ways == 1).tolist()) - {maze.start_node, *maze.goal_nodes}
        moves = {move for move in moves if dead.isdisjoint(move)}
    steps = {*pairwise(route), *pairwise(route[::-1])}
    decoys = [move for move in moves - steps if move[0] in route]
    assert clew.analyse(maze).difficulty == max(len(route) - 1, 0) + 5 * len(decoys)


def test_a_turning_is_a_decoy_once_it_is_four_deep():
    short = drawn(".....", "##.#.", "##.#.", "##.#.", "####.")
    deep = drawn(".....", "##.#.", "##.#.", "##.#.", "##.#.")
    assert (clew.analyse(short).difficulty, clew.analyse(deep).difficulty) == (8, 13)
