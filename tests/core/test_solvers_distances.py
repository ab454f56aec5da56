"""Distances from several sources, and the way to go."""

import numpy as np
import pytest
from scipy.sparse.csgraph import dijkstra

from clew import Maze, MazeError, generate, solve
from clew.solvers.distances import distance_table, flow_field, way_table
from core.solver_mazes import KINDS, TERRAINS, about, graph_of, random_blocks, random_cells


def check_field(maze, diagonals=False):
    graph, sources = graph_of(maze, diagonals), maze.goal_nodes
    field = flow_field(maze.with_diagonals() if diagonals else maze, sources, terrain=True)
    expected = np.nan_to_num(dijkstra(graph.T, indices=sources, min_only=True), posinf=-1)
    assert np.allclose(field.distances, expected, rtol=1e-9, atol=0)
    assert np.array_equal(field.next_nodes < 0, expected < 0)
    assert field.next_nodes[list(sources)].tolist() == list(sources)
    if len(nodes := np.flatnonzero(expected > 0)):
        moves = np.asarray(graph[nodes, field.next_nodes[nodes]]).ravel()
        assert moves.all() and np.allclose(
            moves + expected[field.next_nodes[nodes]], expected[nodes], 1e-9, 0
        )


@pytest.mark.parametrize("terrain", TERRAINS)
@pytest.mark.parametrize("kind", KINDS)
def test_the_field_agrees_with_scipy_on_cells(kind, terrain):
    check_field(random_cells(np.random.default_rng([len(kind), len(terrain)]), kind, 50, terrain))


@pytest.mark.parametrize("terrain", TERRAINS)
@pytest.mark.parametrize("seed", range(6))
def test_the_field_agrees_with_scipy_on_blocks(seed, terrain):
    check_field(random_blocks(np.random.default_rng(seed), 70, terrain), diagonals=seed % 3 > 0)


def test_the_tables_steer_an_agent_along_a_cheapest_route():
    maze = generate(20, 15, "kruskal", loops=0.6, terrain=0.4, goals=3)
    costs, ways = (table(maze, maze.goals, terrain=True) for table in (distance_table, way_table))
    place, paid = maze.start, 0
    while place not in maze.goals:
        place = tuple(ways[place].tolist())
        paid += int(maze.costs[maze.grid.node(place)])
    assert paid == costs[maze.start] == solve(maze).cost


def test_terrain_and_diagonals_count_only_when_asked_for():
    maze = Maze.from_blocks([[0, 0], [0, 0]], costs=[[2, 5], [5, 7]])
    assert distance_table(maze).tolist() == [[0, 1], [1, 2]] and distance_table(maze).dtype == np.int32
    assert distance_table(maze, terrain=True).tolist() == [[0, 2], [2, 7]]
    assert distance_table(maze, diagonals=True)[1, 1] == about(2**0.5)
    assert distance_table(maze, terrain=True, diagonals=True)[1, 1] == about(2 * 2**0.5)


def test_a_table_of_floors_goes_by_row_column_and_layer():
    maze = random_cells(np.random.default_rng(4), "floors", 9, least=5)
    expected = np.nan_to_num(dijkstra(graph_of(maze), indices=maze.start_node), posinf=-1)
    table, ways = distance_table(maze), way_table(maze)
    assert table.shape == (maze.height, maze.width, 3) and ways.shape == (*table.shape, 3)
    assert [table[place] for place in maze.places(np.arange(maze.grid.size))] == expected.tolist()
    assert tuple(ways[maze.start]) == maze.start


@pytest.mark.parametrize(
    ("sources", "message"),
    [([], "at least one source"), ([(0, 1)], r"source \(0,1\) is in a wall"), ((0, 0), "row, column")],
)
def test_bad_sources_are_refused_with_the_reason(sources, message):
    with pytest.raises(MazeError, match=message):
        distance_table(Maze.from_blocks([[0, 1], [0, 0]]), sources)
