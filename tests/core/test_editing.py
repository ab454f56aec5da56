import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components

import clew
from clew.formats.json_file import check_passages
from clew.grids import GRIDS, SHAPES
from clew.grids.square import DOWN, RIGHT, UP
from clew.model import editing
from clew.solvers.analysis import distance_map
from core.sample_mazes import rough_mazes
from frozen_table import walls_hash
from oracles import least_cost, matrix_of, moves_of


def stroke(maze, data):
    cells = st.sampled_from(np.flatnonzero(maze.grid.cells).tolist())
    return np.array(data.draw(st.lists(cells, max_size=12)), np.int32)


def edited(tool, maze, *arguments):
    """The tool's result, checked to be a sound maze that has left the original alone."""
    before = walls_hash(maze)
    result = tool(maze, *arguments)
    assert walls_hash(maze) == before and (result.start, result.goals) == (maze.start, maze.goals)
    check_passages(result.grid, result.inside, result.exits)
    cost = clew.solve(result).cost
    assert (np.inf if cost is None else cost) == least_cost(result, moves_of(result))
    return result


@pytest.mark.parametrize("shape", GRIDS)
def test_a_blank_maze_has_no_inner_walls(shape):
    maze = editing.blank(GRIDS[shape](6, 4))
    assert np.array_equal(maze.exits, maze.grid.sides) and clew.solve(maze).solvable


def test_walls_go_where_they_are_drawn_and_the_outer_wall_stays():
    nodes, directions = np.array([0, 1, 0]), np.array([RIGHT, DOWN, UP], np.uint8)
    blank = editing.blank(GRIDS["square"](2, 2))
    maze = editing.set_walls(blank, nodes, directions, True)
    rows = ["".join(".#"[wall] for wall in row) for row in maze.to_blocks().tolist()]
    assert rows == ["#####", "#.#.#", "#.###", "#...#", "#####"]
    assert np.array_equal(editing.set_walls(maze, nodes, directions, False).exits, blank.exits)


@given(rough_mazes(tuple(SHAPES)), st.booleans(), st.data())
def test_a_stroke_changes_just_its_own_walls(maze, wall, data):
    grid, nodes = maze.grid, stroke(maze, data)
    directions = np.array([data.draw(st.integers(0, grid.degree - 1)) for _ in nodes], np.uint8)
    touched = set()
    for node, direction in zip(nodes.tolist(), directions.tolist(), strict=True):
        other = int(grid.neighbours(node, direction))
        if grid.sides[node] >> direction & 1 and maze.inside[[node, other]].all():
            touched |= {(node, other), (other, node)}
    before, after = moves_of(maze).keys(), moves_of(edited(editing.set_walls, maze, nodes, directions, wall))
    assert after.keys() == (before - touched if wall else before | touched)


@given(rough_mazes(), st.data())
def test_cutting_removes_places_with_their_passages_and_spares_the_ends(maze, data):
    nodes = stroke(maze, data)
    gone, result = (
        set(nodes.tolist()) - {maze.start_node, *maze.goal_nodes},
        edited(editing.cut_out, maze, nodes),
    )
    assert set(np.flatnonzero(result.inside)) == set(np.flatnonzero(maze.inside)) - gone
    assert moves_of(result) == {move: cost for move, cost in moves_of(maze).items() if gone.isdisjoint(move)}


def test_terrain_goes_with_the_place_that_is_cut():
    node = np.array([1])
    maze = editing.paint_terrain(editing.blank(GRIDS["blocks"](3, 3)), node, 9)
    assert editing.cut_out(maze, node).is_uniform


@given(rough_mazes(), st.data())
def test_putting_back_adds_places_and_no_shortcut_between_cells(maze, data):
    nodes = stroke(maze, data)
    result = edited(editing.put_back, maze, nodes)
    assert set(np.flatnonzero(result.inside)) == {*np.flatnonzero(maze.inside), *nodes}
    if maze.unit == "cell":
        assert np.array_equal(*(distance_map(each)[maze.inside] for each in (maze, result)))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("way", [1, -1])
def test_a_stroke_that_touches_the_maze_is_joined_to_it_whichever_way_it_runs(shape, way):
    maze = clew.generate(12, 12, shape=shape, mask="star")
    result = edited(editing.put_back, maze, np.flatnonzero(maze.grid.cells)[::way])
    moves = moves_of(result)
    assert len(set(connected_components(matrix_of(result, moves))[1][maze.grid.cells])) == 1
    assert len(moves) == 2 * (maze.grid.cells.sum() - 1)


@given(rough_mazes(), st.sampled_from([1, 4, 255]), st.data())
def test_painting_sets_the_cost_of_entering(maze, cost, data):
    nodes = stroke(maze, data)
    expected = {move: cost if move[1] in nodes else old for move, old in moves_of(maze).items()}
    assert moves_of(edited(editing.paint_terrain, maze, nodes, cost)) == expected


def test_painting_all_plain_removes_the_terrain_and_bad_costs_are_refused():
    maze, everywhere = clew.generate(5, 5, terrain=0.5), np.arange(25)
    assert editing.paint_terrain(maze, everywhere, 1).costs is None
    for cost in 0, 256, 1.5:
        with pytest.raises(clew.MazeError, match="cost must be a whole number from 1 to 255"):
            editing.paint_terrain(maze, everywhere, cost)


def test_goals_come_and_go_but_one_stays():
    maze = clew.Maze.from_blocks([[0, 1], [0, 0]])
    two = editing.toggle_goal(maze, 2)
    assert two.goals == ((1, 1), (1, 0)) and editing.toggle_goal(two, 3).goals == ((1, 0),)
    with pytest.raises(clew.MazeError, match="needs a goal"):
        editing.toggle_goal(maze, 3)
    with pytest.raises(clew.MazeError, match="in a wall"):
        editing.toggle_goal(maze, 1)


@given(st.integers(0, 99), st.integers(0, 71))
def test_stairs_come_and_go(seed, node):
    maze = clew.generate(6, 4, "prim", seed, floors=3)
    toggled = editing.toggle_stairs(maze, node)
    row, column, floor = maze.grid.place(node)
    lower = min(floor, 1)
    assert set(maze.edges()) ^ set(toggled.edges()) == {((row, column, lower), (row, column, lower + 1))}
    assert editing.toggle_stairs(toggled, node) == maze


def test_a_bridge_adds_a_tunnel_and_can_be_taken_away():
    room = editing.blank(clew.generate(3, 3).grid)
    with pytest.raises(clew.MazeError, match="straight passage"):
        editing.toggle_bridge(room, 4)
    corridor = editing.set_walls(room, np.array([4, 4]), np.array([1, 3], np.uint8), wall=True)
    bridged = editing.toggle_bridge(corridor, 4)
    flat_edges = {((*one, 0), (*other, 0)) for one, other in corridor.edges()}
    assert set(bridged.edges()) == flat_edges | {((1, 0, 0), (1, 1, 1)), ((1, 2, 0), (1, 1, 1))}
    assert set(editing.toggle_bridge(bridged, 4).edges()) == flat_edges
