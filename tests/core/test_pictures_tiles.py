"""Pictures of tiles: textures, numbered squares, figures and typed characters."""

import random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from clew import solve
from clew.formats import Hints, Unclear
from clew.formats.pictures import read_pixels
from clew.formats.pictures.coded import Picture
from clew.formats.pictures.inks import Palette
from clew.formats.pictures.placing import with_ends
from clew.formats.pictures.ranking import ranked
from clew.formats.pictures.seams import seams_of
from clew.formats.pictures.tiles import untiled
from core.maze_pictures import answer_for, carve, line_drawing, textured


def walls_of(seed, gaps=True):
    walls = carve(random.Random(seed), set(np.ndindex(7, 9)), (0, 0), (6, 8))[0]
    walls[0, 3] = walls[-1, 9] = not gaps
    return walls


def typed(rows, size=(11, 22), ink="#cccccc", paper="#1e1e1e"):
    width, height = size
    image = Image.new("RGB", (width * (len(rows[0]) + 4), height * (len(rows) + 2)), paper)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(width * 1.4)
    for row, text in enumerate(rows, 1):
        for column, character in enumerate(text, 2):
            pen.text(((column + 0.5) * width, (row + 0.7) * height), character, ink, font, anchor="ms")
    return image


@pytest.mark.parametrize("seed", range(6))
def test_the_seams_are_found_at_a_fractional_pitch_and_behind_a_margin(seed):
    rng = random.Random(seed)
    walls, scale, margin = walls_of(seed), rng.uniform(1, 1.6), rng.randrange(16)
    image = Image.fromarray(textured(walls, seed, 16))
    image = image.resize([round(side * scale) for side in image.size], Image.BILINEAR)
    pixels = np.pad(np.asarray(image), ((margin, 0), (margin, 0), (0, 0)))
    for guesses, size, count in zip(seams_of(Picture.of(pixels)), image.size[::-1], walls.shape, strict=True):
        seams = np.linspace(margin, margin + size, count + 1)
        errors = [
            abs(guess[:, None] - seams).min(axis=0).max() for guess in guesses if len(guess) < count + 4
        ]
        assert min(errors) < 2


@pytest.mark.parametrize(("seed", "side"), [*enumerate([8, 13, 24, 40])])
def test_a_busy_texture_hides_no_tiles(seed, side):
    walls = walls_of(seed)
    maze = answer_for(textured(walls, seed, side)).maze
    assert np.array_equal(maze.to_blocks(), walls) and (maze.start, maze.goals) == ((0, 3), ((14, 9),))


def test_squares_with_a_digit_in_each_are_tiles():
    walls = walls_of(1)
    image = Image.fromarray(~walls.repeat(24, 0).repeat(24, 1)).convert("RGB")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(16)
    for (row, column), is_wall in np.ndenumerate(walls):
        middle = 24 * column + 12, 24 * row + 12
        pen.text(middle, str(int(is_wall)), "white" if is_wall else "black", font, anchor="mm")
    assert np.array_equal(answer_for(image).maze.to_blocks(), walls)


@pytest.mark.parametrize("figures", [[(3, 5), (11, 13)], [(3, 5), (11, 13), (7, 1)], [(3, 5)]])
def test_just_two_figures_on_the_tiles_are_the_ends(figures):
    image = Image.fromarray(textured(walls_of(2, gaps=False), 2, 20))
    for row, column in figures:
        ImageDraw.Draw(image).circle((20 * column + 10, 20 * row + 10), 8, "white", "black", 3)
    reading = answer_for(image)
    assert (reading and [reading.maze.start, *reading.maze.goals]) == (figures if len(figures) == 2 else None)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("colours", [("#cccccc", "#1e1e1e"), ("black", "white")])
def test_a_screenshot_of_a_typed_maze_is_read_by_its_characters(seed, colours):
    walls = walls_of(seed, gaps=False)
    rows = np.where(walls, "#", " ")
    rows[3, 5], rows[11, 13] = "OL"
    maze = answer_for(typed(["".join(row) for row in rows], (12, 18), *colours)).maze
    assert np.array_equal(maze.to_blocks(), walls) and (maze.start, maze.goals) == ((3, 5), ((11, 13),))
    assert solve(maze).solvable


@pytest.mark.parametrize("seed", range(5))
def test_neither_a_line_drawing_nor_a_cloud_is_made_of_tiles(seed):
    cloud = Image.fromarray(np.random.default_rng(seed).integers(0, 255, (6, 8, 3), np.uint8))
    for image in (line_drawing(3 * seed, seed)[0], cloud.resize((320, 240), Image.BICUBIC)):
        assert untiled(Picture.of(np.asarray(image)).compact()) is None


@pytest.mark.parametrize("seed", range(3))
def test_a_typed_maze_is_cut_out_of_the_other_lines_of_a_terminal(seed):
    walls = walls_of(seed, gaps=False)
    rows = np.where(walls, "#", " ")
    rows[3, 5], rows[11, 13] = "OL"
    prose = [
        "Generated a maze; the SHORTEST PATH @ 51 STEPS was BFS",
        "WARNING: 4 unknown options were left out",
    ]
    lines = [*prose, "", *map("".join, rows), "", *prose[::-1]]
    image = typed([line.ljust(56) for line in lines], (12, 18), "#cccccc", "#1e1e1e")
    maze = answer_for(image).maze
    assert np.array_equal(maze.to_blocks(), walls)
    assert [maze.block_place(end) for end in (maze.start, *maze.goals)] == [(3, 5), (11, 13)]


def test_a_route_between_tiles_crosses_no_line_of_the_original():
    image = Image.fromarray(textured(walls_of(1), 1, 20))
    maze = answer_for(image).maze
    route, ends = solve(maze).path, Hints(start=maze.start, goals=maze.goals)
    (top, left), (bottom, right) = sorted(route[len(route) // 2 :][:2])
    x, y = 20 * right, 20 * bottom
    ImageDraw.Draw(image).line((x, y, x + 19 * (bottom > top), y + 19 * (right > left)), (120, 60, 50), 2)
    with pytest.raises(Unclear):
        read_pixels(np.asarray(image), ends)


def table_with_words(rows):
    image = Image.new("RGB", (700, 420), "white")
    pen = ImageDraw.Draw(image)
    for row, marks in enumerate(rows.split()):
        for column, mark in enumerate(marks):
            box = np.add((0, 0, 116, 60), (58 + 116 * column, 60 + 60 * row) * 2).tolist()
            pen.rectangle(box, "#999999" if mark == "#" else "white", "black")
            if mark.isalpha():
                pen.text((box[0] + 8, box[1] + 16), mark + "tart", "black", ImageFont.load_default(24))
    return np.asarray(image)


def test_a_table_with_no_route_gets_none_through_its_walls():
    assert answer_for(table_with_words("..### ..S.. #.### .#### ....E")) is None


def test_a_route_through_the_margin_of_tiles_is_a_fault():
    palette = Palette(Picture.of(table_with_words("..### ..S.. #.##. .#### ....E")).compact())
    tiles = [it for it in ranked(palette, Hints()) if it.tracing.is_tiled and not it.tracing.ink.is_light]
    assert with_ends(tiles[0]).fault == "the route goes round the outside of the maze"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("size", [(10, 20), (14, 30)])
def test_a_screenshot_of_a_typed_line_drawing_is_read_by_its_strokes(seed, size):
    walls = walls_of(seed)
    strokes = (("+", "+"), ("   ", "---")), ((" ", "|"), ("   ", "   "))
    rows = [
        "".join(strokes[row % 2][column % 2][int(is_wall)] for column, is_wall in enumerate(line))
        for row, line in enumerate(walls)
    ]
    maze = answer_for(typed(rows, size)).maze
    assert np.array_equal(maze.to_blocks()[1:-1, 1:-1], walls[1:-1, 1:-1])
    assert (maze.start, maze.goals) == ((0, 1), ((6, 4),))
