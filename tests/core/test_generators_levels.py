"""Contest mazes, dungeons and caves."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

import clew
from clew.model.trace import UNSEEN
from clew.settings.recipe import Recipe
from core.generator_checks import assert_replays

NORTH, EAST, SOUTH, WEST = HEADINGS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def pieces_of(floor):
    return ndimage.label(floor)[1]


def follower_wins(walls, start, goals, hand):
    place, heading, been = start, 0, set()
    while (place, heading) not in been and place not in goals:
        been.add((place, heading))
        for turn in hand, 0, -hand, 2:
            down, across = HEADINGS[(heading + turn) % 4]
            if not walls[place[0] + down][place[1] + across]:
                place, heading = (place[0] + 2 * down, place[1] + 2 * across), (heading + turn) % 4
                break
    return place in goals


def assert_legal(maze):
    """The contest's rules, read off the blocks alone."""
    walls, side = maze.to_blocks(), maze.width
    start, goals = (2 * side - 1, 1), {(side + down, side + across) for down in (-1, 1) for across in (-1, 1)}
    assert maze.block_place(maze.start) == start and set(map(maze.block_place, maze.goals)) == goals
    assert not walls[1::2, 1::2].any() and pieces_of(~walls) == 1
    assert [not walls[start[0] + down, start[1] + across] for down, across in HEADINGS] == [1, 0, 0, 0]

    centre = walls[side - 2 : side + 3, side - 2 : side + 3]
    assert centre[1:-1, 1:-1].sum() == 1 and (~centre).sum() == 8 + 1
    at_posts = walls[1:-2:2, 2:-1:2] | walls[3::2, 2:-1:2] | walls[2:-1:2, 1:-2:2] | walls[2:-1:2, 3::2]
    assert np.argwhere(~at_posts).tolist() == [[side // 2 - 1] * 2]
    assert not any(follower_wins(walls.tolist(), start, goals, hand) for hand in (-1, 1))

    # Another route: some passage of the shortest can be blocked, and the goal still be reached.
    def is_avoidable(block):
        floor = ~walls
        floor.flat[block] = False
        pieces = ndimage.label(floor)[0]
        return pieces[start] == pieces[side - 1, side - 1]

    passages = maze.block_route(clew.solve(maze).nodes)[1::2]
    assert any(map(is_avoidable, [*passages[len(passages) // 2 :], *passages]))


@pytest.mark.parametrize(("side", "count"), [(16, 1000), (32, 60), (6, 200), (8, 100)])
def test_micromouse_mazes_are_legal(side, count):
    for seed in range(count):
        assert_legal(clew.generate(side, side, "micromouse", seed))


def test_micromouse_routes_are_long_and_the_making_replays():
    moves = []
    for recipe in (Recipe(16, 16, "micromouse", seed) for seed in range(30)):
        maze, carving = recipe.make()
        assert_replays(recipe, maze, carving)
        moves.append(clew.solve(maze).moves)
    # Straight to the centre would be 14 moves.
    assert min(moves) >= 48


def floor_replayed(maze, carving):
    trace, floor = carving.record(), np.zeros(maze.grid.size, bool)
    assert set(np.diff(trace.steps, prepend=0).tolist()) <= {0, 1}
    for node, mark in zip(trace.nodes.tolist(), trace.marks.tolist(), strict=True):
        floor[node] = mark != UNSEEN
    return floor


def assert_level(recipe):
    maze, carving = recipe.make()
    floor = ~maze.to_blocks()
    assert floor.shape == (recipe.height, recipe.width) and pieces_of(floor) == 1
    assert not floor[[0, -1]].any() and not floor[:, [0, -1]].any()
    assert np.array_equal(floor_replayed(maze, carving), maze.inside)
    assert clew.solve(maze).moves > 0
    return maze, floor


def dead_ends_of(floor):
    beside = ndimage.convolve(floor.astype(int), [[0, 1, 0], [1, 0, 1], [0, 1, 0]], mode="constant")
    return np.count_nonzero(floor & (beside == 1))


sizes = st.tuples(st.integers(7, 60), st.integers(7, 40))


@given(sizes, st.integers(0, 99), st.integers(3, 15), st.floats(0, 1))
def test_a_dungeons_rooms_are_open_and_entered_only_by_their_doors(size, seed, room_size, dead_ends):
    maze, floor = assert_level(Recipe(*size, "dungeon", seed, room_size=room_size, dead_ends=dead_ends))
    openings = []
    for top, left, height, width in maze.rooms:
        assert min(height, width) >= 3 and max(height, width) <= room_size
        room = np.zeros_like(floor)
        room[top : top + height, left : left + width] = True
        assert floor[room].all()
        own = np.argwhere(ndimage.binary_dilation(room, np.ones((3, 3))) & ~room & floor).tolist()
        assert 1 <= len(own) <= 3
        openings += map(tuple, own)
    assert maze.rooms and sorted(openings) == sorted(maze.doors)


@pytest.mark.parametrize("size", [(7, 7), (12, 9), (21, 21)])
def test_a_room_in_a_corner_has_a_door_too(size):
    for seed in range(300):
        assert pieces_of(~clew.generate(*size, "dungeon", seed).to_blocks()) == 1


@pytest.mark.parametrize("rooms", [1, 2, 9, 40])
def test_a_dungeon_has_as_many_rooms_as_asked(rooms):
    assert len(assert_level(Recipe(61, 45, "dungeon", rooms=rooms))[0].rooms) == rooms


def test_the_share_of_dead_ends_that_stay():
    none, half, every = (
        dead_ends_of(assert_level(Recipe(81, 61, "dungeon", rooms=12, dead_ends=share))[1])
        for share in (0, 0.5, 1)
    )
    assert none == 0 and every > 50 and half == pytest.approx(every / 2, abs=1)


@given(sizes, st.integers(0, 99), st.floats(0.3, 0.6), st.integers(0, 10))
def test_caves_are_one_piece(size, seed, rock, smoothing):
    assert_level(Recipe(*size, "caves", seed, rock=rock, smoothing=smoothing))


def test_caves_follow_the_majority_rule_and_the_share_of_rock():
    maze, carving = Recipe(60, 40, "caves", smoothing=1).make()
    trace, floors = carving.record(), []
    for first, _ in trace.phases[1:3]:
        floor = np.zeros(maze.grid.size, int)
        floor[trace.nodes[trace.steps < first]] = trace.marks[trace.steps < first] != UNSEEN
        floors.append(floor.reshape(40, 60))
    scattered, smoothed = floors
    assert scattered[1:-1, 1:-1].mean() == pytest.approx(0.52, abs=0.03)
    assert np.array_equal(smoothed, ndimage.convolve(scattered, np.ones((3, 3), int), mode="constant") >= 5)
    airy, tight = (clew.generate(60, 40, "caves", rock=rock).inside.mean() for rock in (0.4, 0.55))
    assert airy > tight + 0.2


@pytest.mark.parametrize("name", ["dungeon", "caves"])
def test_levels_take_an_outline_terrain_and_goals(name):
    maze, floor = assert_level(Recipe(70, 70, name, mask="diamond", terrain=0.3, goals=3, ends="farthest"))
    assert not floor[:12, :12].any() and len(maze.goals) == 3
    assert (maze.costs[maze.inside] > 1).mean() == pytest.approx(0.3, abs=0.02)
    assert bool(maze.rooms) == (name == "dungeon")


def test_the_ends_of_a_lone_room_are_its_corners():
    maze = clew.generate(15, 15, "dungeon", rooms=1, dead_ends=0)
    ((top, left, rows, columns),) = maze.rooms
    assert (maze.start, maze.goals) == ((top, left), ((top + rows - 1, left + columns - 1),))
