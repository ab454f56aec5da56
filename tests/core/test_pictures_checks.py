"""Whatever the picture, Clew asks or its answer holds on the picture itself."""

import random

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage

from clew.formats.pictures import read_pixels
from clew.formats.reading import Hints, Unclear
from clew.solvers import solve
from core.maze_pictures import answer_for, carve, line_drawing, painted


def test_a_route_crosses_nothing_that_looks_like_wall():
    """Some walls are faded, the edges are softened, and stray lines lie off the lattice."""
    answers = 0
    for seed in range(40):
        rng, (image, _, _) = random.Random(seed), line_drawing(10, seed)
        for _ in range(seed % 3):
            x, y = rng.randint(20, 150), rng.randint(20, 150)
            ImageDraw.Draw(image).line((x, y, x + rng.randint(-25, 25), y + 25), "black", 2)
        is_wall = np.asarray(image)[..., 0] == 0
        fading = np.random.default_rng(seed).choice([1, 1, 1, rng.uniform(0.45, 1)], (12, 12))
        ink = is_wall * fading.repeat(16, 0).repeat(16, 1)[: image.height, : image.width]
        reading = answer_for((255 - 255 * ndimage.gaussian_filter(ink, rng.uniform(0, 0.8))).astype(np.uint8))
        if reading and (solution := solve(reading.maze)).solvable:
            answers += 1
            # The floor within half a cell of the route must lead from one end of it to the other.
            route = reading.placement.middles(solution.nodes, reading.maze.width)
            near = Image.new("1", image.size)
            ImageDraw.Draw(near).line([(x, y) for y, x in route], 1)
            pieces = ndimage.label(ndimage.maximum_filter(np.asarray(near), 15) & ~is_wall)[0]
            first, last = (
                {*pieces[y - 4 : y + 5, x - 4 : x + 5].flat} - {0} for y, x in route[[0, -1]].astype(int)
            )
            assert first & last, seed
    assert answers >= 20


def test_the_ends_lie_in_the_maze_and_not_among_the_buttons_round_it():
    for seed in range(20):
        rng, (maze, walls, _) = random.Random(seed), line_drawing(60, seed)
        pen = ImageDraw.Draw(maze)
        pen.rectangle((0, 0, maze.width, 30), rng.choice(["#dee1e6", "#303030", "black"]))
        for colour in rng.sample(["red", "green", "blue", "orange"], rng.randint(1, 4)):
            pen.circle((rng.randint(10, 270), rng.choice([15, 270])), 6, colour)
        found = answer_for(maze).maze
        assert np.array_equal(found.to_blocks(), walls)
        assert (found.start, found.goals) == ((0, 3), ((9, 6),))


@pytest.mark.parametrize("dots", [["green"] * 3, ["green", "blue", "orange"], ["outside"]])
def test_marks_that_cannot_be_placed_are_asked_about(dots):
    image, _, route = line_drawing(30)
    pen = ImageDraw.Draw(image)
    pen.rectangle((30, 30, 191, 191), outline="black", width=2)
    for colour, middle in zip(dots, route[::5], strict=False):
        pen.circle(*(((18, 100), 5, "red") if colour == "outside" else (middle, 5, colour)))
    assert read_pixels(np.asarray(image)).needs_ends


def test_no_solution_is_said_only_if_the_ends_have_most_of_the_floor_between_them():
    verdicts = set()
    for seed in range(40):
        walls = carve(random.Random(seed), set(np.ndindex(10, 10)), (0, 0), (9, 9))[0]
        walls[0, 1] = walls[-1, -2] = False
        is_side = np.indices(walls.shape).sum(axis=0) % 2 == 1
        walls[1:-1] |= (is_side & (np.random.default_rng(seed).random(walls.shape) < seed / 400))[1:-1]
        pieces = ndimage.label(~walls)[0]
        reading = answer_for(painted(walls.repeat(5, 0).repeat(5, 1)))
        verdicts.add(reading and solve(reading.maze).solvable)
        if reading:
            assert np.array_equal(reading.maze.to_blocks(), walls)
            assert np.isin(pieces, (pieces[0, 1], pieces[-1, -2])).sum() >= (~walls).sum() / 3
    assert verdicts == {True, False, None}


def test_a_start_that_is_walled_in_is_asked_about_and_the_answer_is_taken():
    walls = carve(random.Random(1), set(np.ndindex(10, 10)), (0, 0), (9, 9))[0]
    walls[1, 2] = walls[2, 1] = True
    walls[0, 1] = walls[-1, -2] = False
    with pytest.raises(Unclear, match="the start is walled in") as question:
        read_pixels(painted(walls))
    maze = read_pixels(painted(walls), question.value.choices["#000000 is wall"]).maze
    assert np.array_equal(maze.to_blocks(), walls) and not solve(maze).solvable


@pytest.mark.parametrize("seed", range(6))
def test_a_photograph_of_something_else_is_never_solved(seed):
    clouds = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=(150, 200, 3)), (seed + 1, 6, 0))
    assert answer_for((128 + 50 * clouds / clouds.std()).clip(0, 255).astype(np.uint8)) is None


PURPLE, TEAL, YELLOW = (68, 1, 84), (32, 144, 140), (253, 231, 36)


def closed_walls():
    return carve(random.Random(4), set(np.ndindex(10, 10)), (0, 0), (9, 9))[0]


def plotted(blocks):
    """Coloured blocks on a white page."""
    return np.pad(blocks.repeat(9, 0).repeat(9, 1), ((40, 40), (40, 40), (0, 0)), constant_values=255)


def test_a_lone_mark_on_a_coloured_floor_is_asked_about():
    walls = closed_walls()
    blocks = painted(walls, TEAL, PURPLE)
    assert np.array_equal(answer_for(plotted(blocks)).maze.to_blocks(), walls)
    blocks[5, 9] = YELLOW
    assert read_pixels(plotted(blocks)).needs_ends


def test_two_marks_on_a_coloured_floor_are_the_ends():
    blocks = painted(closed_walls(), TEAL, PURPLE)
    blocks[5, 9], blocks[15, 3] = YELLOW, (255, 0, 0)
    maze = answer_for(plotted(blocks)).maze
    assert (maze.start, maze.goals) == ((5, 9), ((15, 3),))


def test_two_gaps_do_not_outweigh_a_lone_mark_unless_it_lies_at_one_or_the_user_chooses():
    for step, is_asked in ((0, False), (12, True)):
        image, _, route = line_drawing(30)
        ImageDraw.Draw(image).circle(route[step], 5, "#ff00ff")
        assert read_pixels(np.asarray(image)).needs_ends == is_asked
    assert not read_pixels(np.asarray(image), Hints(start=(0, 3))).needs_ends


@pytest.mark.parametrize(("colour", "goals"), [("red", 3), ("#bc8383", None)])
def test_several_marks_that_are_paler_than_the_start_are_not_goals(colour, goals):
    image, _, route = line_drawing(30)
    pen = ImageDraw.Draw(image)
    pen.circle(route[-1], 5, "lime")
    for middle in route[:15:5]:
        pen.circle(middle, 5, colour)
    reading = answer_for(image)
    assert (reading and len(reading.maze.goals)) == goals


@pytest.mark.parametrize("ends", [[(5, 9), (15, 3)], [(5, 9), (20, 3)], [(5, 9)], [(5, 9), (9, 9), (15, 3)]])
def test_just_two_grey_blocks_are_the_ends_however_dark(ends):
    walls = closed_walls()
    blocks = painted(walls)
    for end, grey in zip(ends, (64, 128, 128), strict=False):
        blocks[end], walls[end] = grey, False
    reading = answer_for(Image.fromarray(blocks).resize((256, 256), Image.NEAREST))
    assert (reading is not None) == (len(ends) == 2)
    if reading:
        assert np.array_equal(reading.maze.to_blocks(), walls)
        assert [reading.maze.start, *reading.maze.goals] == ends


def test_a_route_does_not_slip_along_the_outlines_of_tiles():
    walls = closed_walls()
    image = Image.new("RGB", (290, 290), "white")
    pen = ImageDraw.Draw(image)
    for row, column in np.argwhere(walls).tolist():
        x, y = (int(4 + 13.4 * at) for at in (column, row))
        pen.rectangle((x, y, x + 11, y + 11), "#ff611d", "black")
    pen.circle((24, 24), 4, "blue")
    pen.circle((265, 265), 4, "lime")
    reading = answer_for(image)
    assert reading is None or np.array_equal(reading.maze.to_blocks(), walls)


def test_dark_lines_on_white_paper_are_a_track_only_if_it_begins_at_the_start():
    track, walls = np.zeros((6, 6), bool), np.zeros((20, 20), bool)
    track[1:5, 1] = track[4, 1:5] = track[2, 2] = True
    walls[:, 3] = walls[:18, 5] = walls[17, 5:13] = walls[19, 3:13] = True
    track, corridor = painted(track), painted(walls)
    track[1, 1] = corridor[0, 4] = (0, 255, 0)
    track[4, 4] = corridor[18, 12] = (255, 0, 0)
    assert solve(answer_for(track).maze).moves == 6
    with pytest.raises(Unclear, match="which colour"):
        read_pixels(corridor)


def ruled(pixels, side, colour):
    pixels = pixels.repeat(side, 0).repeat(side, 1)
    pixels[::side] = pixels[:, ::side] = colour
    return pixels


def test_ruled_blocks_under_a_search_never_give_a_route_through_a_wall():
    solved = 0
    for seed in range(40):
        rng = np.random.default_rng(seed)
        walls = np.zeros((12, 18), bool)
        for row, column, length in rng.integers(2, (10, 15, 8), (4, 3)):
            walls[row, column : column + length] = walls[row : row + length // 2, column] = True
        pixels = painted(walls)
        pixels[~walls & (np.add(*np.indices(walls.shape)) < 22)] = rng.choice(
            [(212, 97, 85), (255, 182, 193)]
        )
        pixels[1, 1], pixels[11, 9] = (255, 0, 0), (0, 171, 28)
        if reading := answer_for(ruled(pixels, 12, rng.choice([0, 128, 208]))):
            maze = reading.maze
            middles = np.asarray(reading.placement.middles(solve(maze).nodes, maze.width)) // 12
            assert not walls[tuple(middles.astype(int)[1:-1].T)].any(), seed
            solved += 1
    assert solved > 25


def test_small_pixel_art_is_read_by_its_pixels():
    rows = ["####G#####", "#..#.....#", "#..#.....#", "#..#.....#", "#..####..#", "R........#", "#........#"]
    rows += ["#.##.....#", "#..#.....#", "##########"]
    symbols = np.array([[*row] for row in rows])
    pixels = painted(symbols == "#")
    pixels[symbols == "G"], pixels[symbols == "R"] = (0, 255, 0), (255, 0, 0)
    maze = answer_for(pixels).maze
    assert np.array_equal(maze.to_blocks(), symbols == "#") and solve(maze).moves == 15
