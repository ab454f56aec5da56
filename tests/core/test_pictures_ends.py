"""Where a picture's ends are, and when Clew has to ask for them."""

import math
import random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

from clew import MazeError, generate, solve
from clew.drawing.png import encode_png
from clew.formats import read
from clew.formats.pictures import read_pixels
from clew.formats.reading import Hints, Unclear
from core.maze_pictures import answer_for, carve, line_drawing, painted, saved


def closed_drawing(seed=2, side=10):
    image, walls, route = line_drawing(30, seed, side)
    ImageDraw.Draw(image).rectangle((30, 30, 31 + 16 * side, 31 + 16 * side), outline="black", width=2)
    return image, walls, route


def cell_at(point):
    return (point[1] - 39) // 16, (point[0] - 39) // 16


def ends_of(reading):
    return {reading.maze.start, *reading.maze.goals}


@pytest.mark.parametrize("seed", range(6))
def test_a_dashed_red_route_is_not_a_row_of_goals(seed):
    image, _, route = closed_drawing(seed)
    pen = ImageDraw.Draw(image)
    for x, y in route[:-1]:
        pen.rectangle((x - 2, y - 2, x + 2, y + 2), "red")
    pen.circle(route[-1], 5, "green")
    maze = answer_for(image).maze
    assert (maze.start, maze.goals) == ((0, 3), ((9, 6),))


@pytest.mark.parametrize("seed", range(6))
def test_a_route_over_a_paler_search_gives_its_tips(seed):
    image, _, route = closed_drawing(seed)
    pixels = np.array(image)
    pixels[32:120, 32:190][pixels[32:120, 32:190, 0] == 255] = 173, 216, 240
    image = Image.fromarray(pixels)
    ImageDraw.Draw(image).line(route, "#ff00ff", 4)
    reading = answer_for(image)
    assert (reading.ends, ends_of(reading)) == ("the tips of the drawn route", {(0, 3), (9, 6)})


@pytest.mark.parametrize("seed", range(6))
def test_the_specks_of_a_compressed_route_mark_nothing(seed):
    image, _, route = line_drawing(10, seed, side=14)
    ImageDraw.Draw(image).line(route, "#10a07c", 8)
    reading = read(saved(image, "JPEG", quality=50))
    maze = reading.maze
    ends = reading.placement.middles(np.array([maze.start_node, *maze.goal_nodes]), maze.width)
    assert not reading.needs_ends and np.allclose(ends[:, ::-1], [route[-1], route[0]], atol=10)


@pytest.mark.parametrize("word", ["", "End"])
def test_one_gap_leads_to_the_room_in_the_middle(word):
    image, _, _ = closed_drawing(side=13)
    pen = ImageDraw.Draw(image)
    pen.rectangle((80, 30, 93, 31), "white")
    pen.rectangle((112, 112, 157, 157), "white")
    pen.text((135, 135), word, "red", ImageFont.load_default(14), anchor="mm")
    maze = answer_for(image).maze
    assert (maze.start, maze.goals) == ((0, 3), ((6, 6),))


def test_a_red_mark_is_seen_between_brown_walls():
    image, _, route = closed_drawing()
    image = Image.fromarray(painted(np.asarray(image)[..., 0] == 0, (139, 69, 19), (245, 222, 179)))
    ImageDraw.Draw(image).circle(route[-1], 5, "green")
    ImageDraw.Draw(image).circle(route[0], 5, "red")
    maze = answer_for(image).maze
    assert (maze.start, maze.goals) == ((0, 3), ((9, 6),))


def test_a_thin_frame_round_the_picture_does_not_close_the_gaps():
    image, walls, _ = line_drawing(0)
    image = image.resize((2 * image.width, 2 * image.height), Image.NEAREST)
    ImageDraw.Draw(image).rectangle((0, 0, image.width - 1, image.height - 1), outline="black")
    reading = answer_for(image)
    assert np.array_equal(reading.maze.to_blocks(), walls) and ends_of(reading) == {(0, 3), (9, 6)}


def test_one_gap_and_no_room_is_asked_about():
    image, _, _ = closed_drawing(side=13)
    ImageDraw.Draw(image).rectangle((80, 30, 93, 31), "white")
    assert read_pixels(np.asarray(image)).needs_ends


@pytest.mark.parametrize("letters", [1, 3])
def test_the_corners_are_not_the_ends_if_letters_lie_elsewhere(letters):
    image, _, route = closed_drawing()
    assert ends_of(answer_for(image)) == {(0, 0), (9, 9)}
    for middle in route[::4][:letters]:
        ImageDraw.Draw(image).text(middle, "S", "black", anchor="mm")
    assert read_pixels(np.asarray(image)).needs_ends


@pytest.mark.parametrize("ruling", [2, 5])
@pytest.mark.parametrize("seed", range(5))
def test_ruled_blocks_with_no_outer_wall_keep_the_floor_along_their_edge(seed, ruling):
    rng = random.Random(seed)
    walls = carve(rng, set(np.ndindex(7, 11)), (0, 0), (6, 10))[0][1:-1, 1:-1]
    start, goal = (12, 2 * rng.randrange(11)), (2 * rng.randrange(4), 20)
    blocks = painted(walls, (30, 30, 30), (237, 240, 252))
    blocks[start], blocks[goal] = (0, 171, 28), (255, 0, 0)
    pixels = blocks.repeat(20, 0).repeat(20, 1)
    for side in (pixels, pixels.swapaxes(0, 1)):
        side[(np.arange(len(side)) + ruling // 2) % 20 < ruling] = 0
    maze = answer_for(pixels).maze
    assert np.array_equal(maze.to_blocks(), walls) and (maze.start, maze.goals) == (start, (goal,))


def test_marks_among_freehand_obstacles_with_no_outline_are_joined_round_them():
    image = Image.new("RGB", (300, 240), "white")
    pen = ImageDraw.Draw(image)
    pen.line([(60, 0), (90, 90), (70, 190)], "black", 9)
    pen.line([(140, 239), (170, 130), (150, 40)], "black", 9)
    pen.line([(215, 0), (240, 100), (220, 200)], "black", 9)
    pen.circle((25, 30), 7, "green")
    pen.circle((275, 30), 7, "red")
    reading = answer_for(image)
    route = reading.placement.middles(solve(reading.maze).nodes, reading.maze.width).astype(int)
    assert np.allclose(route[[0, -1]], [(30, 25), (30, 275)], atol=12)
    assert ndimage.minimum_filter(np.asarray(image).max(axis=2), 5)[tuple(route.T)].all()


def test_the_ends_that_the_user_gives_do_not_change_the_walls():
    image, walls, route = closed_drawing()
    ImageDraw.Draw(image).circle(route[0], 5, "red")
    for start in map(cell_at, route[3::7]):
        maze = read_pixels(np.asarray(image), Hints(start=start)).maze
        assert np.array_equal(maze.to_blocks(), walls) and (maze.start, maze.goals) == (start, ((9, 6),))


def test_a_line_across_the_route_between_the_users_ends_is_asked_about():
    """The line cuts a cell from corner to corner, which no wall of a lattice does."""
    image, walls, route = line_drawing(30)
    row, column = next(
        (r, c)
        for r, c in np.ndindex(10, 10)
        if (r, c) not in map(cell_at, route) and not walls[2 * r + 1, [2 * c, 2 * c + 2]].any()
    )
    x, y = 31 + 16 * column, 31 + 16 * row
    ImageDraw.Draw(image).line((x + 2, y, x + 14, y + 16), "black", 2)
    hints = Hints(wall="#000000", start=(row, column - 1), goals=((row, column + 1),))
    with pytest.raises(Unclear, match="crosses a line") as question:
        read_pixels(np.asarray(image), hints)
    assert solve(read_pixels(np.asarray(image), question.value.choices["Ignore the line"]).maze).moves == 2


@pytest.mark.parametrize("kind", [{"floors": 2}, {"floors": 3}, {"wrap": "cylinder"}, {"wrap": "torus"}])
@pytest.mark.parametrize("seed", range(2))
def test_floors_or_wrapping_are_not_taken_for_a_flat_maze(kind, seed):
    """An editor drops the maze that Clew's PNG carries."""
    maze = generate(6 + 8 * seed, 10, "kruskal", seed=seed, **kind)
    with pytest.raises(Unclear):
        read(encode_png(maze, solve(maze) if seed else None))


@pytest.mark.parametrize("format", ["picture-lattice", "picture-pixels"])
@pytest.mark.parametrize("place", [(900, 5), (-400, 0), (0, 0, 1)])
def test_an_end_that_is_no_place_of_the_maze_is_refused_by_name(format, place):
    pixels = np.asarray(line_drawing(30)[0])
    for hints, role in ((Hints(format, start=place), "start"), (Hints(format, goals=(place,)), "goal")):
        with pytest.raises(MazeError, match=role):
            read_pixels(pixels, hints)


@pytest.mark.parametrize("tint", ["#e4fae4", "#c8c8c8"])
def test_two_faintly_tinted_cells_are_the_ends_and_a_third_is_asked_about(tint):
    image, _, route = closed_drawing()
    for x, y in (route[0], route[-1]):
        ImageDraw.Draw(image).rectangle((x - 7, y - 7, x + 6, y + 6), tint)
    assert ends_of(answer_for(image)) == {(0, 3), (9, 6)}
    ImageDraw.Draw(image).rectangle((48, 112, 61, 125), tint)
    assert read_pixels(np.asarray(image)).needs_ends


@pytest.mark.parametrize("seed", range(3))
def test_a_white_route_on_a_black_floor_gives_its_tips(seed):
    image, _, route = closed_drawing(seed)
    image = Image.fromarray(painted(np.asarray(image)[..., 0] == 0, (244, 67, 54), (0, 0, 0)))
    ImageDraw.Draw(image).line(route, "white", 7)
    assert ends_of(answer_for(image)) == {(0, 3), (9, 6)}


def dotted(image, *dots):
    for middle, colour in dots:
        ImageDraw.Draw(image).circle(middle, 5, colour)
    return image


def test_a_lone_red_dot_among_green_ones_is_the_start():
    image = dotted(closed_drawing()[0], ((55, 55), "red"), ((167, 55), "lime"), ((55, 167), "lime"))
    maze = answer_for(image).maze
    assert (maze.start, {*maze.goals}) == ((1, 1), {(1, 8), (8, 1)})


def test_a_third_dot_is_not_dropped():
    image = dotted(closed_drawing()[0], ((55, 55), "lime"), ((167, 55), "red"), ((55, 167), "blue"))
    assert read_pixels(np.asarray(image)).needs_ends


def test_two_dots_among_other_items_do_not_outweigh_two_gaps():
    image = dotted(line_drawing(30)[0], ((55, 119), "lime"), ((167, 103), "red"))
    assert ends_of(answer_for(image)) == {(5, 1), (4, 8)}
    dotted(image, *(((39 + 32 * step, 151), "orange") for step in range(5)))
    assert read_pixels(np.asarray(image)).needs_ends


@pytest.mark.parametrize("seed", range(3))
def test_two_letters_in_the_colour_of_wall_blocks_are_the_ends(seed):
    walls = carve(random.Random(seed), set(np.ndindex(8, 8)), (0, 0), (7, 7))[0]
    image = Image.fromarray(painted(walls, (212,) * 3, (30,) * 3).repeat(20, 0).repeat(20, 1))
    for (row, column), letter in (((3, 5), "S"), ((11, 14 if walls[11, 14] == 0 else 13), "E")):
        font = ImageFont.load_default(20)
        ImageDraw.Draw(image).text((20 * column + 10, 20 * row + 10), letter, "#d4d4d4", font, "mm")
    maze = answer_for(image).maze
    assert np.array_equal(maze.to_blocks(), walls)
    assert (maze.start, maze.goals) == ((3, 5), ((row, column),))


@pytest.mark.parametrize("seed", range(3))
def test_blocks_that_are_open_in_many_places_run_from_corner_to_corner(seed):
    walls = carve(random.Random(seed), set(np.ndindex(15, 15)), (0, 0), (14, 14))[0]
    walls[0, 1::6] = walls[1::6, 0] = False
    assert ends_of(answer_for(painted(walls))) == {(0, 1), (29, 29)}


def test_two_gaps_in_an_outer_wall_round_open_ground_are_the_ends():
    walls = np.pad(np.random.default_rng(1).random((48, 48)) < 0.04, 1, constant_values=True)
    walls[:2, 30] = walls[-2:, 7] = False
    assert ends_of(answer_for(painted(walls))) == {(0, 30), (49, 7)}


def test_one_gap_leads_to_the_one_room_of_a_freehand_maze_wherever_it_lies():
    image = line_drawing(30, side=14)[0]
    pen = ImageDraw.Draw(image)
    pen.line((30, 254, 255, 254), "black", 2)
    pen.rectangle((48, 176, 93, 221), "white")
    reading = read_pixels(np.asarray(image), Hints("picture-pixels"))
    assert reading.ends.endswith("the goal is the one room")
    assert math.dist(reading.maze.goals[0], (198, 70)) < 16


def test_several_red_dots_are_not_goals_if_another_dot_is_left_over():
    image = closed_drawing()[0]
    pen = ImageDraw.Draw(image)
    for middle, colour in (((55, 55), "green"), ((167, 55), "red"), ((55, 167), "red")):
        pen.circle(middle, 5, colour)
    assert len(answer_for(image).maze.goals) == 2
    pen.circle((167, 167), 5, "orange")
    assert read_pixels(np.asarray(image)).needs_ends


def test_letters_one_above_the_other_are_no_word():
    image = closed_drawing()[0]
    for y in (55, 71, 183):
        ImageDraw.Draw(image).text((103, y), "E", "black", ImageFont.load_default(11), "mm")
    assert read_pixels(np.asarray(image)).needs_ends


def test_an_end_beside_a_wall_of_a_broad_freehand_corridor_stays_where_it_is():
    image = Image.new("RGB", (400, 300), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 399, 299), outline="black", width=6)
    pen.polygon([(150, 0), (230, 0), (200, 190)], "black")
    dotted(image, ((14, 14), "lime"), ((385, 20), "red"))
    maze = read_pixels(np.asarray(image), Hints("picture-pixels")).maze
    assert math.dist(maze.start, (14, 14)) < 2 > math.dist(maze.goals[0], (20, 385)) and solve(maze).solvable


def ring(gap):
    """A round maze of two rings, with a gap of this many degrees on the right."""
    image = Image.new("RGB", (460, 460), "white")
    ImageDraw.Draw(image).arc((70, 70, 390, 390), gap / 2, -gap / 2, "black", 4)
    ImageDraw.Draw(image).arc((150, 150, 310, 310), 200, 160, "black", 4)
    return image


def test_an_arrow_that_all_but_fills_a_gap_leaves_a_way_in():
    image = ring(14)
    ImageDraw.Draw(image).polygon([(388, 214), (388, 246), (364, 230)], "black")
    ImageDraw.Draw(image).line((385, 230, 425, 230), "black", 8)
    maze = answer_for(image).maze
    assert math.dist(maze.start, (230, 395)) < 50 and math.dist(maze.goals[0], (230, 230)) < 20
    assert solve(maze).solvable


def large_closed_drawing():
    image, _, route = closed_drawing()
    image = image.resize((3 * image.width, 3 * image.height), Image.NEAREST)
    return image, [(3 * x, 3 * y) for x, y in route]


@pytest.mark.parametrize("count", [2, 3])
def test_two_figures_are_the_ends_unless_a_third_is_like_them(count):
    image, route = large_closed_drawing()
    for middle, colour in zip(
        (route[0], route[-1], route[8])[:count], ("cyan", "red", "#d8d0c8"), strict=False
    ):
        ImageDraw.Draw(image).circle(middle, 13, colour, "black", 3)
    assert (answer_for(image) is not None) == (count == 2)


@pytest.mark.parametrize("items", [0, 6])
def test_dark_discs_are_no_ends_among_a_games_coloured_items(items):
    image, route = large_closed_drawing()
    for middle in (route[0], route[-1]):
        ImageDraw.Draw(image).circle(middle, 10, "black")
    for middle in route[3::2][:items]:
        ImageDraw.Draw(image).circle(middle, 8, "red")
    assert (answer_for(image) is not None) == (items == 0)
