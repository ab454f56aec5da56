from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

import clew
from clew.formats import write
from clew.grids import make_grid
from clew.model.editing import blank, set_walls
from clew.model.mouse_log import TEXT, WALLS
from clew.solvers.mouse.contest import check_contest_rules
from clew.solvers.mouse.flood_fill import BACK, FAST_RUN, OUT, Mouse
from core.sample_mazes import rough_mazes, seeds
from oracles import least_cost, moves_of

COMPASS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def quarter_turns(heading, wanted):
    return min((wanted - heading) % 4, (heading - wanted) % 4)


def heading_between(place, other):
    return COMPASS.index((other[0] - place[0], other[1] - place[1]))


def time_of(maze, path, straight, turn):
    moves, heading, time = moves_of(maze), 0, 0
    for place, other in pairwise(path):
        wanted = heading_between(place, other)
        time += straight * moves[maze.grid.node(place), maze.grid.node(other)]
        time += turn * quarter_turns(heading, wanted)
        heading = wanted
    return time


@given(rough_mazes(["square", "blocks"]), st.sampled_from([0.5, 1, 3]), st.sampled_from([0, 0.7, 1, 10]))
def test_the_quickest_route_agrees_with_scipy_on_places_and_headings(maze, straight, turn):
    graph = np.zeros((4 * maze.grid.size,) * 2)
    for (node, other), cost in moves_of(maze).items():
        wanted = heading_between(maze.grid.place(node), maze.grid.place(other))
        for heading in range(4):
            graph[4 * node + heading, 4 * other + wanted] = straight * cost + turn * quarter_turns(
                heading, wanted
            )
    times = dijkstra(csr_matrix(graph), indices=4 * maze.start_node).reshape(-1, 4)
    best = times[list(maze.goal_nodes)].min()

    solution = clew.solve(maze, "quickest", straight_cost=straight, turn_cost=turn)
    assert solution.solvable == np.isfinite(best)
    if solution.solvable:
        assert time_of(maze, solution.path, straight, turn) == pytest.approx(best)
        assert float(solution.summary.rpartition(" ")[2].rstrip(".")) == pytest.approx(best, abs=1e-3)


def test_dear_turns_give_fewer_commands():
    room = blank(make_grid("square", 6, 6)).with_ends((5, 0), [(0, 5)])
    assert write(room, "commands", clew.solve(room, "quickest")) == b"forward 5\nright\nforward 5\n"


@given(rough_mazes())
def test_the_mouse_finds_a_route_whenever_there_is_one(maze):
    solution, moves = clew.solve(maze, "flood-fill"), moves_of(maze)
    assert solution.solvable == np.isfinite(least_cost(maze, moves))
    walk = solution.trace.nodes.tolist()
    assert all(move in moves or move[0] == move[1] for move in pairwise(walk))
    if solution.solvable:
        assert solution.path[0] == maze.start and solution.path[-1] in maze.goals
        assert walk[-len(solution.nodes) :] == solution.nodes.tolist()
        assert [text for _, text in solution.trace.mouse.captions] == [OUT, BACK, FAST_RUN]


@given(seeds)
def test_the_mouse_never_uses_a_wall_that_it_has_not_seen(seed):
    """Up to any step, it does the same in every maze that agrees on the cells that it has stood in."""
    maze, random = clew.generate(9, 9, "kruskal", seed, loops=0.5), np.random.default_rng(seed)
    run = clew.solve(maze, "flood-fill").trace
    steps = random.integers(1, len(run.nodes) + 1)
    unseen = np.ones(maze.grid.size, bool)
    unseen[run.nodes[:steps]] = False
    nodes, others = maze.grid.edges(maze.grid.links(unseen))
    flipped = random.random(len(nodes)) < 0.5
    changes = maze.grid.passages(nodes[flipped], maze.grid.directions(nodes[flipped], others[flipped]))
    other_run = clew.solve(replace(maze, passages=maze.exits ^ changes), "flood-fill").trace
    assert other_run.mouse.poses[:steps] == run.mouse.poses[:steps]


def test_the_mouse_senses_only_where_it_stands():
    maze, asked = clew.generate(8, 8, "wilson", loops=0.4), []
    mouse = Mouse(maze, lambda node: asked.append(node) or int(maze.exits[node]))
    assert mouse.explore_to(maze.goal_nodes, OUT) and asked == mouse.walk


@pytest.mark.parametrize("seed", range(4))
def test_the_numbers_at_each_step_are_the_distances_past_the_known_walls(seed):
    maze = clew.generate(7, 6, "backtracker", seed, loops=0.3)
    grid, log = maze.grid, clew.solve(maze, "flood-fill").trace.mouse.as_arrays()
    notes = np.zeros((3, grid.size), int)
    for step in range(len(log["poses"])):
        for _, what, node, value in log["changes"][log["changes"][:, 0] == step]:
            notes[what, node] = value
        assert not (notes[WALLS] & maze.exits).any()
        nodes, others = grid.edges(grid.sides & ~notes[WALLS].astype(np.uint8))
        purpose = [text for since, text in log["captions"] if since <= step][-1]
        target = maze.start_node if purpose == BACK else maze.goal_nodes[0]
        graph = csr_matrix((np.ones(len(nodes)), (nodes, others)), (grid.size,) * 2)
        distances = dijkstra(graph, directed=False, indices=target)
        assert [log["words"][word] for word in notes[TEXT]] == [f"{distance:g}" for distance in distances]


def test_a_maze_too_large_for_the_mouse_is_refused():
    with pytest.raises(clew.MazeError, match="up to 5,184 places"):
        clew.solve(clew.generate(80, 80), "flood-fill")


def faults(maze):
    return {verdict.rule: verdict for verdict in check_contest_rules(maze) if verdict.fault}


@pytest.mark.parametrize("side", [16, 32])
def test_a_generated_contest_maze_meets_every_rule_as_cells_and_as_blocks(side):
    maze = clew.generate(side, side, "micromouse")
    blocks = clew.Maze.from_blocks(
        maze.to_blocks(), maze.block_place(maze.start), map(maze.block_place, maze.goals)
    )
    assert len(check_contest_rules(maze)) == len(check_contest_rules(blocks)) == 8
    assert faults(maze) == faults(blocks) == {}


@pytest.mark.parametrize(
    ("cell", "sides", "wall", "rule", "place"),
    [
        ((0, 15), [2, 3], True, "Every cell", (0, 15)),
        ((15, 0), [1], False, "The start", (15, 0)),
        ((7, 7), [1], True, "hollow", (7, 7)),
        ((7, 7), [0, 3], False, "one entrance", (6, 7)),
    ],
)
def test_a_broken_rule_is_pointed_at(cell, sides, wall, rule, place):
    maze = clew.generate(16, 16, "micromouse")
    broken = set_walls(maze, np.full(len(sides), maze.grid.node(cell)), np.array(sides, np.uint8), wall)
    assert [name for name, verdict in faults(broken).items() if rule in name and place in verdict.places]


def test_an_ordinary_maze_has_one_route_and_falls_to_a_wall_follower():
    found = faults(clew.generate(16, 16, "kruskal", start=(15, 0), goals=[(7, 7)]))
    assert found["There is more than one route"].fault == "There is only one route."
    assert "left-hand" in found["A wall follower does not reach the goal"].fault


def test_an_empty_room_has_bare_posts():
    assert (
        "224 posts"
        in faults(blank(make_grid("square", 16, 16)))["Every post but the centre one has a wall"].fault
    )


@pytest.mark.parametrize("maze", [clew.generate(10, 16), clew.generate(16, 16, shape="hex")], ids=repr)
def test_another_size_or_shape_fails_the_first_rule_alone(maze):
    assert [bool(verdict.fault) for verdict in check_contest_rules(maze)] == [True]
