import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clew.drawing.bmp import encode_bmp
from clew.drawing.png import encode_png
from clew.drawing.style import Style
from clew.formats.pictures import read_picture
from clew.formats.reading import Hints
from clew.model.maze import Maze
from clew.settings.recipe import generate
from clew.solvers import solve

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
encoders = st.sampled_from([encode_bmp, encode_png])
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


def assert_opens_again(maze, encode, solved, style, wall=None):
    solution = solve(maze) if solved else None
    again = read_picture(encode(maze, solution, style), Hints(wall=wall)).maze
    assert np.array_equal(again.to_blocks(), maze.to_blocks())
    ends, found = ([each.block_place(end) for end in (each.start, *each.goals)] for each in (maze, again))
    if encode is encode_png:
        assert (found[0], set(found[1:])) == (ends[0], set(ends[1:]))
    elif solved and solution.solvable and not style.wall:
        assert {maze.block_place(tuple(solution.path[end])) for end in (0, -1)} <= set(found)


@settings(max_examples=120)
@given(cell_mazes(), encoders, st.booleans(), scales, st.sampled_from([None, 0.02, 0.25, 0.5]))
def test_a_cell_maze_opens_again(maze, encode, solved, scale, thickness):
    assert_opens_again(maze, encode, solved, Style(scale, thickness))


@given(block_mazes(), encoders, st.booleans(), scales)
def test_a_block_maze_opens_again(maze, encode, solved, scale):
    assert_opens_again(maze, encode, solved, Style(scale))


@given(cell_mazes(), encoders, st.booleans(), scales, st.sampled_from(COLOURS))
def test_chosen_colours_open_again_though_light_blocks_need_naming(maze, encode, solved, scale, colours):
    is_ambiguous = encode is encode_bmp and colours["wall"] == "#ffffff"
    assert_opens_again(maze, encode, solved, Style(scale, **colours), "#ffffff" if is_ambiguous else None)


@pytest.mark.parametrize("shape", ["hex", "triangle", "polar"])
@pytest.mark.parametrize("encode", [encode_bmp, encode_png])
def test_other_shapes_open_as_pixels_between_their_marks(shape, encode):
    reading = read_picture(encode(generate(7, 6, algorithm="kruskal", shape=shape), None, Style(scale=8)))
    assert (reading.format, reading.needs_ends) == ("picture-pixels", False)
    assert solve(reading.maze).solvable
