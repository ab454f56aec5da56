"""Mazes, solutions and errors are values: they compare, hash and pickle."""

import pickle
from dataclasses import replace
from multiprocessing import get_context

import numpy as np
import pytest
from hypothesis import given

import clew
from core.sample_mazes import rough_layered_mazes, rough_mazes
from oracles import moves_of

mazes = rough_mazes() | rough_layered_mazes()


@given(mazes)
def test_a_maze_survives_pickling_and_stays_read_only(maze):
    copy = pickle.loads(pickle.dumps(maze))
    assert copy == maze and len({copy, maze}) == 1 and not copy.inside.flags.writeable


def test_mazes_that_differ_in_anything_are_unequal():
    maze = clew.generate(6, 6, "prim", terrain=0.5)
    others = [
        clew.generate(6, 6, "prim", 2, terrain=0.5),
        maze.with_ends((1, 1)),
        replace(maze, costs=None),
        None,
    ]
    assert maze == clew.generate(6, 6, "prim", terrain=0.5) and maze not in others


@given(mazes)
def test_edges_lists_every_passage_once(maze):
    moves = [tuple(map(maze.grid.node, edge)) for edge in maze.edges()]
    assert sorted(moves + [move[::-1] for move in moves]) == sorted(moves_of(maze))


@pytest.mark.parametrize("solver", ["bfs", "astar", "flood-fill", None])
def test_a_solution_survives_pickling(solver):
    solution = clew.solve(clew.generate(9, 9, "kruskal", loops=0.5), solver)
    copy = pickle.loads(pickle.dumps(solution))
    assert len({copy, solution}) == 1 and (copy.summary, copy.optimal) == (solution.summary, solution.optimal)
    if solver:
        assert np.array_equal(copy.trace.nodes, solution.trace.nodes)


def test_a_solution_is_of_its_own_maze_alone():
    room, other = (clew.Maze.from_blocks(walls) for walls in (np.zeros((3, 3)), np.diag([0, 1, 0])))
    solution = clew.solve(room, diagonals=True)
    assert solution.solves(room) and not solution.solves(other)


def test_an_ambiguous_file_fails_a_pool_and_does_not_hang_it(tmp_path):
    (path := tmp_path / "unclear.txt").write_text("11011\n10011\n11111\n10101\n11101\n")
    with get_context("spawn").Pool(1) as pool, pytest.raises(clew.MazeError) as raised:
        pool.map_async(clew.load, [path]).get(60)
    assert raised.value.choices


@pytest.mark.parametrize(("cost", "total"), [(1.5, 2.5), (1001, 1002), (0.25, 1.25)])
def test_a_cost_may_be_any_positive_number(cost, total):
    assert clew.solve(clew.Maze.from_blocks([[0, 0, 0]], costs=[[1, cost, 1]])).cost == total


@pytest.mark.parametrize("cost", [0, -1, np.nan, np.inf])
def test_other_costs_are_refused(cost):
    with pytest.raises(clew.MazeError, match="above 0"):
        clew.Maze.from_blocks([[0, 0, 0]], costs=[[1, cost, 1]])


def test_notebooks_and_print_show_a_picture():
    maze = clew.generate(4, 3)
    solution = clew.solve(maze)
    assert maze._repr_svg_().count("<svg") == 1 and len(solution._repr_svg_()) > len(maze._repr_svg_())
    assert len(str(maze).splitlines()) == 7 and {"S", "G"} <= set(str(maze)) and str(solution) != str(maze)
