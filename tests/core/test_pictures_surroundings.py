"""A maze in a window or a plot: what lies round it gives no ends, closes no gap and opens no way."""

import io
import math
import random
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from clew import solve
from clew.formats import Hints
from clew.formats.pictures import read_pixels
from core.maze_pictures import answer_for, carve, freehand_maze, line_drawing, painted

FONT = ImageFont.load_default(11)


def ends_of(reading):
    return [reading.maze.start, *reading.maze.goals]


def in_a_window(inner, surround, corner=(70, 50)):
    image = Image.new("RGB", (inner.width + 160, inner.height + 90), surround)
    image.paste(inner, corner)
    ImageDraw.Draw(image).text((70, image.height - 25), "Steps: 124", "grey", FONT)
    return image


@pytest.mark.parametrize("surround", ["#1e1e1e", "black", "#303a58"])
@pytest.mark.parametrize("margin", [0, 1, 4])
def test_a_dark_surround_closes_no_gap(surround, margin):
    image, walls, _ = line_drawing(margin)
    reading = answer_for(in_a_window(image, surround))
    assert np.array_equal(reading.maze.to_blocks(), walls) and ends_of(reading) == [(0, 3), (9, 6)]


def test_a_porch_closes_no_gap():
    image, _, route = line_drawing(30)
    pen, (top, _), (bottom, _) = ImageDraw.Draw(image), route[-1], route[0]
    pen.line([(top - 9, 30), (top - 9, 26), (top + 7, 26), (top + 7, 30)], "black")
    pen.line([(bottom - 9, 191), (bottom - 9, 195), (bottom + 7, 195), (bottom + 7, 191)], "black")
    assert ends_of(answer_for(image)) == [(0, 3), (9, 6)]


def test_the_places_of_a_freehand_maze_on_a_panel_are_the_files_pixels():
    data, route = freehand_maze(0, "hex")
    reading = answer_for(in_a_window(Image.open(io.BytesIO(data)).convert("RGB"), "#303a58"))
    path = np.array(solve(reading.maze).path)
    assert all(abs(path - np.add(cell, (50, 70))).max(axis=1).min() < 12 for cell in route)


def test_a_button_on_a_title_bar_is_no_mark():
    image = line_drawing(0)[0]
    ImageDraw.Draw(image).rectangle((0, 0, 161, 161), outline="black", width=2)
    window = Image.new("RGB", (170, 190), "white")
    window.paste(image, (4, 24))
    ImageDraw.Draw(window).rectangle((0, 0, 170, 18), "#c8c8c8")
    ImageDraw.Draw(window).circle((155, 9), 5, "red")
    assert ends_of(answer_for(window)) == [(0, 0), (9, 9)]


def test_a_dot_outside_a_gap_is_an_end_though_another_lies_within():
    image, _, route = line_drawing(30)
    pen = ImageDraw.Draw(image)
    pen.circle((route[-1][0], 20), 5, "green")
    pen.circle((39 + 16 * 8, 39 + 16 * 4), 5, "red")
    assert ends_of(answer_for(image)) == [(0, 3), (4, 8)]


@pytest.mark.parametrize("seed", range(5))
def test_the_keys_of_a_legend_are_not_the_ends(seed):
    walls = carve(random.Random(seed), set(np.ndindex(10, 10)), (0, 0), (9, 9))[0]
    image = Image.fromarray(painted(walls.repeat(20, 0).repeat(20, 1)))
    pen = ImageDraw.Draw(image)
    pen.rectangle((345, 4, 415, 40), "#e0e0e0")
    for word, colour, mark, top in (("Start", "green", (30, 30), 14), ("Goal", "red", (390, 390), 30)):
        pen.circle(mark, 5, colour)
        pen.circle((356, top), 5, colour)
        pen.text((374, top), word, "black", FONT, anchor="lm")
    reading = answer_for(image)
    nodes = np.array([reading.maze.start_node, *reading.maze.goal_nodes])
    assert np.allclose(reading.placement.middles(nodes, reading.maze.width), [(30, 30), (390, 390)], atol=8)


@pytest.mark.parametrize("seed", range(8))
def test_a_route_does_not_go_round_the_maze_within_a_plots_frame(seed):
    image, _, route = line_drawing(40, seed)
    pen = ImageDraw.Draw(image)
    pen.rectangle((24, 24, 217, 217), outline="black", width=2)
    for at in range(40, 200, 32):
        pen.text((at, 222), str(at), "black", FONT)
    pen.circle(route[-1], 5, "green")
    pen.circle(route[0], 5, "red")
    assert solve(answer_for(image).maze).moves == len(route) - 1


def test_two_words_in_the_walls_colour_are_the_ends():
    image = line_drawing(30, side=14)[0]
    pen = ImageDraw.Draw(image)
    pen.rectangle((30, 30, 255, 255), outline="black", width=2)
    for word, left, top in (("BEGIN", 32, 240), ("FINISH", 208, 32)):
        pen.rectangle((left, top, left + 45, top + 13), "white")
        pen.text((left + 23, top + 7), word, "black", FONT, anchor="mm")
    assert ends_of(answer_for(image)) == [(0, 12), (13, 1)]


def test_open_places_on_the_edge_of_scattered_obstacles_are_no_doors():
    rows = ["### #", "    #", " ##  ", " ## #", "    #"]
    walls = np.array([[block == "#" for block in row] for row in rows])
    assert answer_for(painted(walls.repeat(30, 0).repeat(30, 1))) is None


def card_on_a_table(seed, closed):
    """A card whose outer wall melts into the table: the picture, its walls and the middles of its route."""
    card, walls, route = line_drawing(0, seed, 7)
    if closed:
        ImageDraw.Draw(card).rectangle((0, 0, 113, 113), outline="black", width=2)
    card = card.resize((342, 342), Image.NEAREST)
    image = Image.new("RGB", (800, 540), "#101018")
    pen = ImageDraw.Draw(image)
    for left, top in product((-10, 600), (-20, 300)):
        pen.rectangle((left, top, left + 130, top + 230), "#865a2b")
        for grain in range(top, top + 230, 9):
            pen.line((left, grain, left + 130, grain + 5), "#402810", 2)
    pen.text((220, 470), "Camera zone", "white", ImageFont.load_default(36))
    image.paste(card, (160, 100))
    return image, walls, [(160 + 3 * x, 100 + 3 * y) for x, y in route]


def in_dim_light(image):
    light = np.linspace(0.75, 1, image.width)[:, None]
    grain = np.random.default_rng(0).normal(0, 3, (image.height, image.width, 1))
    return (
        (np.asarray(image.filter(ImageFilter.GaussianBlur(1))) * light + grain).clip(0, 255).astype(np.uint8)
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_card_whose_outer_wall_melts_into_a_dark_table_is_cut_out(seed):
    image, walls, _ = card_on_a_table(seed, closed=False)
    reading = answer_for(in_dim_light(image))
    assert np.array_equal(reading.maze.to_blocks()[1:-1, 1:-1], walls[1:-1, 1:-1])
    assert ends_of(reading) == [(0, 3), (6, 6)]


@pytest.mark.parametrize("seed", range(3))
def test_a_dot_as_dark_as_the_walls_of_a_freehand_maze_is_an_end(seed):
    image, _, route = card_on_a_table(seed, closed=True)
    for middle, colour in ((route[0], "#142819"), (route[-1], "red")):
        ImageDraw.Draw(image).circle(middle, 12, colour)
    maze = read_pixels(in_dim_light(image), Hints("picture-pixels")).maze
    assert math.dist(maze.start, route[0][::-1]) < 12 > math.dist(maze.goals[0], route[-1][::-1])


def test_a_title_bar_is_no_row_of_a_ruled_grid():
    walls = np.random.default_rng(3).random((16, 20)) < 0.2
    walls[8, 3] = walls[5, 15] = False
    pixels = painted(walls)
    pixels[8, 3], pixels[5, 15] = (10, 17, 114), (88, 139, 174)
    pixels = pixels.repeat(24, 0).repeat(24, 1)
    pixels[::24] = pixels[1::24] = pixels[:, ::24] = pixels[:, 1::24] = 0
    image = Image.fromarray(np.pad(pixels, ((24, 0), (0, 0), (0, 0)), constant_values=255))
    ImageDraw.Draw(image).circle((12, 12), 8, "red")
    assert ends_of(answer_for(image)) == [(8, 3), (5, 15)]


def test_a_picture_in_pure_colours_has_no_card_to_cut_out():
    colours = np.array([(255, 0, 0), (0, 0, 255), (0, 128, 0), (0, 0, 0)], np.uint8)
    pixels = colours[np.random.default_rng(0).integers(0, 4, (20, 20))].repeat(5, 0).repeat(5, 1)
    assert answer_for(pixels) is None
