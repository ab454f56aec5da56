import io
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from clew import Maze, MazeError, generate, solve
from clew.drawing.bmp import encode_bmp
from clew.drawing.png import encode_png
from clew.drawing.style import Style
from clew.formats import read, write
from core.maze_pictures import freehand_maze, saved

RING = np.hypot(*np.mgrid[-1:1:11j, -1:1:11j])
EXTRAS = [
    {},
    {"loops": 1},
    {"goals": 3, "ends": "centre"},
    {"terrain": 0.4},
    {"mask": abs(RING - 0.75) < 0.4},
]
COLOURS = [
    {"wall": "#000000", "route": "#ff0000"},
    {"wall": "#000000", "route": "#888888"},
    {"wall": "#224488", "floor": "#ffffee", "route": "#cc00cc"},
    {"wall": "#ffffff", "floor": "#000000", "route": "#ffff00"},
]
formats = st.sampled_from(["bmp", "png", "svg"])
seeds = st.integers(0, 999)
scales = st.sampled_from([None, 1, 2, 3, 5, 8])


@st.composite
def cell_mazes(draw):
    extra = draw(st.sampled_from(EXTRAS))
    sides = st.integers(6 if extra else 1, 12)
    return generate(draw(sides), draw(sides), algorithm="kruskal", seed=draw(seeds), **extra)


@st.composite
def block_mazes(draw):
    rng = np.random.default_rng(draw(seeds))
    walls = rng.random(rng.integers(6, 16, 2)) < draw(st.sampled_from([0.1, 0.3]))
    walls[2, 2], walls[0, 0] = True, False
    return Maze.from_blocks(np.pad(walls, draw(st.integers(0, 1)), constant_values=draw(st.booleans())))


def assert_opens_again(maze, format, solved, style):
    solution = solve(maze) if solved else None
    again = read(write(maze, format, solution, style)).maze
    assert np.array_equal(again.to_blocks(), maze.to_blocks())
    ends, found = ([each.block_place(end) for end in (each.start, *each.goals)] for each in (maze, again))
    if format != "bmp":
        assert (found[0], set(found[1:])) == (ends[0], set(ends[1:]))
    elif solved and solution.solvable and not style.wall:
        assert {maze.block_place(tuple(solution.path[end])) for end in (0, -1)} <= set(found)


@settings(max_examples=120)
@given(cell_mazes(), formats, st.booleans(), scales, st.sampled_from([None, 0.02, 0.25, 0.5]))
def test_a_cell_maze_opens_again(maze, format, solved, scale, thickness):
    assert_opens_again(maze, format, solved, Style(scale, thickness))


@given(block_mazes(), formats, st.booleans(), scales)
def test_a_block_maze_opens_again(maze, format, solved, scale):
    assert_opens_again(maze, format, solved, Style(scale))


@given(cell_mazes(), formats, st.booleans(), scales, st.sampled_from(COLOURS))
def test_chosen_colours_open_again(maze, format, solved, scale, colours):
    assert read(write(maze, format, solve(maze) if solved else None, Style(scale, **colours))).maze == maze


@pytest.mark.parametrize("extra", [{"mask": "star"}, {"mask": "heart"}, {"mask": "ring"}, {"terrain": 0.4}])
@pytest.mark.parametrize("solved", [False, True])
def test_a_png_without_its_maze_keeps_its_outline_and_its_ends(extra, solved):
    """Release 1.0 wrote such files, and so does any editor."""
    maze = generate(20, 20, "kruskal", seed=1, **extra)
    again = read(encode_png(maze, solve(maze) if solved else None)).maze
    assert np.array_equal(again.exits, maze.exits) and (again.start, again.goals) == (maze.start, maze.goals)


@pytest.mark.parametrize("shape", ["hex", "triangle", "polar"])
def test_another_shape_without_its_maze_opens_as_pixels_between_its_marks(shape):
    maze = generate(7, 6, algorithm="kruskal", shape=shape)
    assert read(write(maze, "bmp")).maze == maze
    reading = read(encode_bmp(maze, None, Style(scale=8)))
    assert (reading.format, reading.ends) == ("picture-pixels", "marked in the file")
    assert solve(reading.maze).solvable


@pytest.mark.parametrize(("shape", "side"), [("hex", 20), ("triangle", 14), ("polar", 16), ("polar", 2)])
@pytest.mark.parametrize("solved", [False, True])
def test_another_shape_in_the_classic_colours_is_solved_between_its_marks(shape, side, solved):
    """Release 1.0 wrote such files: pale walls, and a route far darker than they are."""
    maze = generate(side, side, algorithm="kruskal", shape=shape, seed=1)
    reading = read(encode_bmp(maze, solve(maze) if solved else None))
    assert reading.ends == "marked in the file" and solve(reading.maze).solvable


def test_a_small_room_whose_obstacle_lines_up_is_no_enlargement():
    room = Maze.from_blocks(np.pad(np.ones((2, 2), bool), 4))
    assert read(write(room, "bmp")).maze == room


def test_the_answer_on_a_freehand_picture_opens_with_its_ends_and_its_picture():
    maze = read(freehand_maze(1, "hex")[0]).maze
    again = read(write(maze, "png", solve(maze))).maze
    assert again == maze and again.backdrop.placement == maze.backdrop.placement


def own_chunk(png):
    at = png.rindex(b"clEW") - 4
    return png[at : at + 12 + struct.unpack_from(">I", png, at)[0]]


def test_a_png_that_was_edited_is_read_from_its_pixels_even_if_the_editor_kept_the_maze():
    maze, other = (generate(9, 7, "kruskal", seed=seed) for seed in (1, 2))
    edited = saved(Image.open(io.BytesIO(write(other, "png"))))
    reading = read(edited[:-12] + own_chunk(write(maze, "png")) + edited[-12:])
    assert reading.format == "picture-lattice" and reading.maze == other


def test_an_svg_survives_new_line_ends_but_not_an_edit():
    maze = generate(6, 6, "kruskal", shape="hex", floors=2)
    svg = write(maze, "svg")
    assert read(svg.replace(b"\n", b"\r\n")).maze == maze
    with pytest.raises(MazeError, match="edited since"):
        read(svg.replace(b"</svg>", b'<path d="M0 0H9"/></svg>'))
    with pytest.raises(MazeError, match="only if Clew made it"):
        read(b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>')


def test_a_picture_carries_neither_its_route_nor_its_seed():
    maze = generate(30, 30, "kruskal", seed=987654321, hidden="heart")
    puzzle, answer = (own_chunk(write(maze, "png", solution)) for solution in (None, solve(maze)))
    assert puzzle.rpartition(b"seal=")[0][4:] == answer.rpartition(b"seal=")[0][4:]
    names = {field.partition(b"=")[0] for field in puzzle[8:-4].split(b";")}
    assert names == {b"size", b"shape", b"start", b"goal", b"walls", b"picture", b"seal"}


def test_a_damaged_maze_in_a_sound_picture_is_refused_by_name():
    png = write(generate(5, 5), "png")
    chunk = own_chunk(png)
    body = chunk[4:-4].replace(b"size=5x5", b"size=9x9")
    with pytest.raises(MazeError, match="maze in this picture is damaged"):
        read(png.replace(chunk, chunk[:4] + body + struct.pack(">I", zlib.crc32(body))))
