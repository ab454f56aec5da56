"""Many mazes at once."""

import io

import numpy as np
import pytest

import clew
from clew.progress import listening
from core.generator_checks import PERFECT


def assert_maze(batch, number, maze):
    assert np.array_equal(batch.walls[number], maze.to_blocks())
    assert set(np.flatnonzero(batch.routes[number])) == set(maze.block_route(clew.solve(maze).nodes))
    assert batch.starts[number].tolist() == list(maze.block_place(maze.start))
    assert batch.goals[number].tolist() == [list(maze.block_place(goal)) for goal in maze.goals]


@pytest.mark.parametrize(
    ("algorithm", "size", "settings"),
    [
        *((name, (7, 5), {}) for name in PERFECT),
        *(("backtracker", size, {}) for size in [(1, 1), (1, 6), (6, 1), (2, 2), (16, 16)]),
        ("backtracker", (12, 12), {"mask": "ring", "ends": "centre"}),
        ("backtracker", (6, 6), {"start": (2, 2), "goals": [(2, 2)]}),
        ("growing-tree", (6, 6), {"mix": 0.9}),
        (None, (6, 6), {"loops": 0.5, "terrain": 0.4, "goals": 2}),
        ("prim", (6, 6), {"ends": "farthest"}),
        ("micromouse", (6, 6), {}),
        ("caves", (15, 12), {}),
    ],
    ids=str,
)
def test_maze_i_is_what_generate_gives_for_seed_plus_i(algorithm, size, settings):
    first = 2**64 - 60
    batch = clew.generate_many(60, *size, algorithm, first, **settings)
    assert len(batch) == 60 and batch.walls.dtype == batch.routes.dtype == bool
    assert batch.seeds.tolist() == list(range(first, first + 60))
    for number in range(0, 60, 1 if algorithm == "backtracker" else 7):
        assert_maze(batch, number, clew.generate(*size, algorithm, first + number, **settings))


def test_a_batch_of_several_parts_reports_its_progress():
    shares = []
    with listening(lambda _, share: shares.append(share)):
        batch = clew.generate_many(9000, 3, 3, "backtracker")
    assert len(shares) > 2 and shares == sorted(shares) and shares[-1] == 1
    for number in 4095, 4096, 8999:
        assert_maze(batch, number, clew.generate(3, 3, "backtracker", 1 + number))


@pytest.mark.parametrize(("count", "settings"), [(400, {}), (5, {}), (5, {"difficulty": "hard"})])
def test_random_ends_differ_and_are_solved_for(count, settings):
    batch = clew.generate_many(count, 4, 4, "backtracker", random_ends=True, **settings)
    starts, goals = batch.starts // 2, batch.goals[:, 0] // 2
    assert (starts != goals).any(axis=1).all()
    assert count < 400 or len(np.unique(starts, axis=0)) == len(np.unique(goals, axis=0)) == 16
    for number in range(5):
        ends = {"start": tuple(starts[number]), "goals": [tuple(goals[number])]}
        assert_maze(batch, number, clew.generate(4, 4, "backtracker", 1 + number, **ends, **settings))
    assert np.array_equal(batch.starts[:5], clew.generate_many(5, 4, 4, random_ends=True).starts)


def test_distinct_passes_over_repeats_until_there_are_no_more_mazes():
    batch = clew.generate_many(192, 3, 3, "wilson", distinct=True)
    assert len({walls.tobytes() for walls in batch.walls}) == 192 and batch.seeds[-1] > 192
    assert_maze(batch, 191, clew.generate(3, 3, "wilson", int(batch.seeds[191])))
    with pytest.raises(clew.MazeError, match="only 4 different mazes, not 5"):
        clew.generate_many(5, 2, 2, "backtracker", distinct=True)


def test_the_file_holds_every_array():
    batch = clew.generate_many(3, 5, 4, terrain=0.5)
    with np.load(io.BytesIO(batch.npz())) as file:
        assert set(file) == {"walls", "routes", "starts", "goals", "seeds", "costs"}
        assert all(np.array_equal(file[name], getattr(batch, name)) for name in file)
    maze = clew.generate(5, 4, seed=3, terrain=0.5)
    assert batch.costs[2, 1::2, 1::2].ravel().tolist() == maze.costs.tolist()
    assert batch.costs[2][batch.routes[2]].sum() - maze.costs[0] == clew.solve(maze).cost


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"count": 0}, "count must be"),
        ({"count": 10**8}, "8,264,462 mazes of this size"),
        ({"seed": 2**64 - 2}, "first seed must be"),
        *(
            (kind, "square, flat")
            for kind in [{"shape": "hex"}, {"weave": 0.5}, {"floors": 2}, {"wrap": "torus"}]
        ),
        ({"random_ends": True, "start": (0, 0)}, "take the place"),
    ],
)
def test_bad_batches_are_refused(settings, message):
    with pytest.raises(clew.MazeError, match=message):
        clew.generate_many(**{"count": 3, "width": 5, "height": 5, **settings})
