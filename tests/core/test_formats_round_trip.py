"""What Clew writes opens again, and damage gives a maze or a MazeError."""

import contextlib
import io
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clew
from clew import Maze, MazeError
from clew.formats import READERS, WRITERS, Hints, load, read, save, write
from clew.grids import SquareGrid
from clew.grids.square import exits_between

MAZE_FORMATS = [name for name, writer in WRITERS.items() if not writer.picture and not writer.route_only]
KEEPS_ALL_GOALS = {"json", "text", "drawing"}
KEEPS_ONE_GOAL = {"matrix", "coordinates"}


@st.composite
def mazes(draw):
    """Cell and block mazes, from solid to wide open, with or without a mask, with ends anywhere."""
    width = draw(st.integers(1, 9))
    height = draw(st.just(width) | st.integers(1, 9))
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    openness = draw(st.sampled_from([0.3, 0.6, 0.85, 1]))
    is_blocks = draw(st.booleans())
    inside = random.random((height, width)) < (openness if is_blocks else draw(st.sampled_from([0.8, 1])))
    inside[0, 0] |= not inside.any()
    across = (random.random((height, width - 1)) < openness) & inside[:, 1:] & inside[:, :-1]
    down = (random.random((height - 1, width)) < openness) & inside[1:] & inside[:-1]
    start, *goals = map(tuple, random.permutation(np.argwhere(inside))[: draw(st.integers(2, 4))].tolist())
    if is_blocks:
        return Maze.from_blocks(~inside, start, goals or [start])
    passages = exits_between(across, down)
    return Maze(SquareGrid(width, height), inside.ravel(), passages, start, tuple(goals or [start]))


def same_walls(maze, again, format):
    walls, found = maze.to_blocks(), again.to_blocks()
    if format == "matrix" and found.shape != walls.shape:
        walls = np.pad(walls, 1, constant_values=True)
    if format in ("maz", "num", "drawing", "hex"):
        # These hold the walls between cells, and no more.
        return all(np.array_equal(walls[at], found[at]) for at in (np.s_[2:-1:2], np.s_[:, 2:-1:2]))
    return np.array_equal(walls, found)


@pytest.mark.parametrize("format", MAZE_FORMATS)
@settings(max_examples=150)
@given(maze=mazes(), solver=st.sampled_from([None, "bfs", "dfs"]))
def test_a_written_maze_opens_again(format, maze, solver):
    if not WRITERS[format].suits(maze):
        with pytest.raises(MazeError, match="holds only"):
            write(maze, format)
        return
    solution = solver and clew.solve(maze, solver)
    again = read(write(maze, format, solution)).maze
    assert same_walls(maze, again, format)

    added = (len(again.to_blocks()) - len(maze.to_blocks())) // 2
    start, *goals = (tuple(np.add(maze.block_place(end), added)) for end in (maze.start, *maze.goals))
    found_start, *found_goals = (again.block_place(end) for end in (again.start, *again.goals))
    if format in KEEPS_ONE_GOAL:
        assert found_start == start
        assert found_goals[0] in goals
    if format in KEEPS_ALL_GOALS and start not in goals and (format != "drawing" or maze.unit == "cell"):
        assert (found_start, {*found_goals}) == (start, {*goals})


@pytest.mark.parametrize("format", MAZE_FORMATS)
@pytest.mark.parametrize("side", [16, 31, 130])
def test_generated_and_masked_mazes_open_again(format, side):
    rows, columns = np.indices((side, side)) - side / 2
    for mask in (None, np.hypot(rows, columns) < side / 2):
        maze = clew.generate(side, side, algorithm="kruskal", seed=side, loops=0.1, mask=mask)
        again = read(write(maze, format, clew.solve(maze))).maze
        assert np.array_equal(again.to_blocks(), maze.to_blocks())


@pytest.mark.parametrize("shape", ["square", "hex", "triangle", "polar"])
@pytest.mark.parametrize("size", [(1, 1), (1, 4), (9, 7)])
def test_json_holds_any_maze_whole(shape, size):
    plain = clew.generate(*size, seed=3, shape=shape, loops=0.2)
    costs = np.where(plain.inside, np.arange(plain.grid.size) % 254 + 2, 1).astype(np.uint8)
    maze = Maze(plain.grid, plain.inside, plain.passages, plain.start, plain.goals, costs)
    solution = clew.solve(maze)
    data = write(maze, "json", solution)
    again = read(data).maze
    assert repr(again) == repr(maze)
    for name in ("inside", "passages", "costs"):
        assert np.array_equal(getattr(again, name), getattr(maze, name))
    assert json.loads(data)["route"] == [list(place) for place in solution.path]


def test_csv_is_what_numpy_reads():
    # The second would be taken for a maze whose wall is 0, were there no note.
    for walls in (clew.generate(5, 3, seed=1).to_blocks(), np.array([[1, 1, 0], [0, 1, 0], [0, 1, 1]])):
        data = write(Maze.from_blocks(walls), "csv")
        assert np.array_equal(np.loadtxt(io.BytesIO(data), delimiter=","), walls)
        assert np.array_equal(read(data).maze.to_blocks(), walls)


@given(maze=mazes())
def test_commands_drive_a_robot_along_the_route(maze):
    solution = clew.solve(maze)
    if not solution.solvable:
        with pytest.raises(MazeError, match="no route"):
            write(maze, "commands", solution)
        return
    path, (down, across) = [maze.start], (-1, 0)
    for command in write(maze, "commands", solution).decode().splitlines():
        if command in ("left", "right"):
            down, across = (-across, down) if command == "left" else (across, -down)
        else:
            for _ in range(int(command.removeprefix("forward "))):
                path.append((path[-1][0] + down, path[-1][1] + across))
    assert path == solution.path
    assert write(maze, "route", solution).decode() == "->".join(f"({r},{c})" for r, c in path) + "\n"


@pytest.mark.parametrize("format", MAZE_FORMATS)
@settings(max_examples=100)
@given(
    maze=mazes(),
    edits=st.lists(
        st.tuples(
            st.floats(0, 1),
            st.integers(0, 12),
            st.binary(max_size=2) | st.text('019-+|_#SG ,\t\n[]{}"$.─│o', max_size=4).map(str.encode),
        ),
        min_size=1,
        max_size=3,
    ),
    claimed=st.none() | st.sampled_from(list(READERS)),
)
def test_a_damaged_file_gives_a_maze_or_a_message(format, maze, edits, claimed):
    data = write(maze, format if WRITERS[format].suits(maze) else "text")
    for share, cut, insert in edits:
        at = int(share * len(data))
        data = data[:at] + insert + data[at + cut :]
    with contextlib.suppress(MazeError):
        again = read(data, Hints(claimed)).maze
        assert again.inside[again.start_node]


def test_save_picks_the_format_by_extension(tmp_path):
    maze = clew.generate(4, 4, seed=1)
    for name, format in (("A.TXT", "matrix"), ("b.Json", "json"), ("c.maz", "maz"), ("d.bmp", "bmp")):
        save(maze, tmp_path / name)
        assert (tmp_path / name).read_bytes() == write(maze, format)
    assert load(tmp_path / "b.Json", goals=[(1, 2)]).goals == ((1, 2),)
    with pytest.raises(MazeError, match=r"\.json"):
        save(maze, tmp_path / "maze.doc")


def test_a_refusal_leaves_the_old_file_alone(tmp_path):
    path = tmp_path / "maze.maz"
    path.write_text("precious")
    with pytest.raises(MazeError, match="as wide as they are high"):
        save(clew.generate(4, 3, seed=1), path)
    assert path.read_text() == "precious"


def test_files_that_cannot_be_used_are_named(tmp_path):
    with pytest.raises(MazeError, match=r"Cannot read .*absent"):
        load(tmp_path / "absent")
    with pytest.raises(MazeError, match="Cannot write"):
        save(clew.generate(2, 2, seed=1), tmp_path / "absent" / "maze.txt")
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(clew.formats.MAX_FILE_BYTES + 1)
    with pytest.raises(MazeError, match="too large"):
        load(tmp_path / "huge")
