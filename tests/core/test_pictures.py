import io
import random

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw
from scipy import ndimage

from clew.errors import MazeError
from clew.formats import read, write
from clew.formats.pictures import decode, read_picture, read_pixels
from clew.formats.reading import BLOCKS, LATTICE, PIXELS, READERS, Hints, Stroke, Unclear
from clew.solvers import solve
from core.maze_pictures import (
    SMALL,
    block_maze,
    carve,
    drawn_maze,
    freehand_maze,
    line_drawing,
    painted,
    photograph,
    saved,
)


def assert_read_as_drawn(reading, drawn):
    maze, ends = reading.maze, [reading.maze.start, *reading.maze.goals]
    walls = maze.to_blocks().copy()
    if maze.unit == "block" and "pitch" in drawn.style:
        # Walls as broad as corridors are read as blocks, with their gaps and without needless posts.
        walls[[0, -1]] = walls[::2, ::2] = True
        ends = [(min(row, len(walls) - 2) // 2, column // 2) for row, column in ends]
    assert np.array_equal(walls, drawn.walls), drawn.style
    assert ends == [drawn.start, drawn.goal] or (not drawn.marked and ends == [drawn.goal, drawn.start])


def answered(reader, source, wall):
    """The reading, with the walls' colour given if Clew asks for it."""
    try:
        return reader(source)
    except Unclear:
        return reader(source, Hints(wall="#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(wall))))


def test_line_drawings_are_read_as_drawn_or_now_and_then_asked_about():
    unread = 0
    for drawn in map(drawn_maze, range(120)):
        try:
            assert_read_as_drawn(read_picture(drawn.data), drawn)
        except Unclear:
            unread += 1
    assert unread <= 3


def test_blocks_that_follow_no_lattice_are_read_as_drawn():
    """Many of these leave most of their floor out of reach, and so are asked about first."""
    for drawn in map(block_maze, range(40)):
        assert_read_as_drawn(answered(read_picture, drawn.data, drawn.style["colours"][0]), drawn)


@pytest.mark.parametrize("draw", [drawn_maze, block_maze])
@pytest.mark.parametrize("seed", range(12))
def test_the_noise_of_a_private_window_changes_nothing(draw, seed):
    drawn = draw(seed)
    pixels = decode(drawn.data)
    noisy = (pixels + np.random.default_rng(seed).integers(-2, 3, pixels.shape)).clip(0, 255).astype(np.uint8)
    noisy[pixels[..., 3] == 0] = 0
    clean, maze = (answered(read_pixels, each, drawn.style["colours"][0]).maze for each in (pixels, noisy))
    assert maze == clean


def route_on_picture(reading):
    """The (row, column) in pixels of each place on the route."""
    return reading.placement.middles(solve(reading.maze).nodes, reading.maze.width)


@pytest.mark.parametrize("kind", ["round", "hex", "triangle", "wobbly"])
@pytest.mark.parametrize(("seed", "photographed"), [(0, False), (1, False), (2, False), (3, True)])
def test_other_shapes_are_solved_between_their_gaps_down_the_middle(kind, seed, photographed):
    data, cells = freehand_maze(seed, kind, photographed)
    reading = read_picture(data)
    route = route_on_picture(reading)
    assert not reading.needs_ends and (reading.format == PIXELS or kind == "wobbly")
    # A cell is 18 to 30 pixels across. The ends lie in the gaps, and not in their cells' middles.
    assert max(np.hypot(*(route - cell).T).min() for cell in cells[1:-1]) < 22
    if reading.format == PIXELS:
        pixels = decode(data)[..., :3]
        assert np.array_equal(reading.maze.backdrop.pixels, pixels)
        shades = pixels.mean(axis=2)
        clearance = ndimage.distance_transform_edt(abs(shades - ndimage.median_filter(shades, 11)) < 40)
        middle = np.linspace(cells[:-1], cells[1:], 10).reshape(-1, 2)
        on_route, in_middle = (np.median(clearance[tuple(at.astype(int).T)]) for at in (route, middle))
        assert on_route > 0.7 * in_middle


@pytest.mark.parametrize("seed", range(12))
def test_a_photograph_of_a_page_is_read_as_cells_and_answered_on_the_photograph(seed):
    image, walls, middles = line_drawing(0, seed, side=8 + seed)
    data, place = photograph(seed, image.resize((3 * image.width, 3 * image.height), Image.NEAREST))
    reading = read_picture(data)
    assert np.array_equal(reading.maze.to_blocks(), walls)
    expected = np.array([place(3 * x, 3 * y) for x, y in middles[::-1]])[:, ::-1]
    assert abs(route_on_picture(reading) - expected).max() < 4

    answer = decode(write(reading.maze, "bmp", solve(reading.maze)))[..., :3]
    assert all(
        tuple(answer[row, column]) == (0xE6, 0, 0x4C)
        for row, column in route_on_picture(reading)[1:-1].astype(int)
    )
    assert (answer == decode(data)[..., :3]).all(axis=2).mean() > 0.95


def test_a_dark_table_that_fills_most_of_a_photograph_is_not_its_paper():
    image, walls, _ = line_drawing()
    data, _ = photograph(1, image.resize((3 * image.width, 3 * image.height), Image.NEAREST))
    pixels = np.pad(decode(data)[..., :3], ((0, 0), (900, 0), (0, 0)), constant_values=4)
    for hints in (Hints(), Hints(wall="#303030")):
        assert np.array_equal(read_pixels(pixels, hints).maze.to_blocks(), walls)


@pytest.mark.parametrize("table", [(140, 95, 55), (50, 50, 58), (90, 110, 140)])
def test_the_grain_of_a_table_is_no_part_of_the_maze(table):
    image, walls, _ = line_drawing(40)
    page = image.resize((3 * image.width, 3 * image.height), Image.BILINEAR).rotate(4, Image.BILINEAR, True)
    rng = np.random.default_rng(1)
    grain = 1 + 0.2 * ndimage.zoom(rng.normal(size=(150, 12)), (8, 90), order=1)
    pixels = table * grain[..., None]
    is_page = ndimage.binary_fill_holes(np.asarray(page)[..., 0] > 250)
    pixels[200:, 150:][: page.height, : page.width][is_page] = np.asarray(page)[is_page] * 0.75 + 30
    pixels = pixels * np.linspace(1, 0.7, 1080)[:, None] + rng.normal(0, 3, (1200, 1080, 1))
    assert np.array_equal(read_pixels(pixels.clip(0, 255).astype(np.uint8)).maze.to_blocks(), walls)


def test_soft_edges_that_were_enlarged_into_steps_are_the_edges_of_walls():
    image, walls, _ = line_drawing(2)
    soft = image.resize((200, 200), Image.BICUBIC).resize((1000, 1000), Image.NEAREST)
    assert np.array_equal(read_pixels(np.asarray(soft)).maze.to_blocks(), walls)


def test_the_table_under_a_round_maze_is_not_its_wall():
    data, cells = freehand_maze(7, "round")
    drawing = np.asarray(Image.open(io.BytesIO(data)).convert("L"), int)
    image = Image.fromarray(abs(drawing - drawing[0, 0]) < 40).convert("RGB")
    data, place = photograph(7, image.resize((3 * image.width, 3 * image.height), Image.BILINEAR))
    route = route_on_picture(read_picture(data))[:, ::-1]
    assert max(np.hypot(*(route - place(3 * column, 3 * row)).T).min() for row, column in cells[1:-1]) < 35


def test_a_large_photograph_is_read_at_a_smaller_size_and_placed_at_its_own():
    image, walls, middles = line_drawing()
    data, place = photograph(
        1, image.resize((6 * image.width, 6 * image.height), Image.NEAREST), (2400, 1800)
    )
    reading = read_picture(data)
    assert np.array_equal(reading.maze.to_blocks(), walls)
    assert abs(route_on_picture(reading)[0, ::-1] - place(*6 * np.array(middles[-1]))).max() < 8


def tiled(walls, ruled):
    """Bricks and water, or flat tiles with a line round each and a search drawn in."""
    grain = np.random.default_rng(1).integers(-25, 26, (2, 14, 14, 3)) * (not ruled)
    tiles = (
        grain
        + np.array([(237, 240, 252), (40, 40, 40)] if ruled else [(70, 135, 180), (135, 115, 90)])[
            :, None, None
        ]
    )
    tiles[int(not ruled) :, 0] = tiles[int(not ruled) :, :, 0] = tiles[1, 7 * (not ruled)] = 10
    return tiles[walls.astype(int)].swapaxes(1, 2).reshape(14 * len(walls), -1, 3).astype(np.uint8)


def test_textured_tiles_are_read_by_their_tiles():
    walls = carve(random.Random(3), set(np.ndindex(9, 11)), (0, 0), (8, 10))[0]
    walls[0, 3] = walls[-1, 9] = False
    maze = read_pixels(tiled(walls, ruled=False)).maze
    assert np.array_equal(maze.to_blocks(), walls)
    assert (maze.start, maze.goals) == ((0, 3), ((18, 9),))


def test_pure_marks_are_the_ends_among_the_paler_colours_of_a_search():
    walls = carve(random.Random(3), set(np.ndindex(6, 6)), (0, 0), (5, 5))[0]
    pixels = tiled(walls, ruled=True)
    for (row, column), colour in {(3, 3): (0, 171, 28), (9, 7): (255, 0, 0), (5, 5): (212, 97, 85)}.items():
        pixels[14 * row + 1 : 14 * row + 14, 14 * column + 1 : 14 * column + 14] = colour
    maze = read_pixels(pixels).maze
    assert np.array_equal(maze.to_blocks(), walls)
    assert (maze.start, maze.goals) == ((3, 3), ((9, 7),))


def rings():
    """Two rings, whose doors lie on opposite sides."""
    image = Image.new("RGB", (200, 200), "white")
    pen = ImageDraw.Draw(image)
    pen.arc((20, 20, 180, 180), 10, 350, "black", 2)
    pen.arc((60, 60, 140, 140), 200, 160, "black", 2)
    return image


def test_an_end_outside_the_entrance_snaps_to_it_and_the_route_keeps_off_the_walls():
    pixels = np.asarray(rings())
    maze = read_pixels(pixels, Hints(start=(100, 190), goals=((100, 100),))).maze
    rows, columns = np.array(solve(maze).path).T
    assert abs(maze.start[0] - 100) < 5 and 170 < maze.start[1] < 181 and columns.min() < 62
    assert ndimage.distance_transform_edt(pixels[..., 0])[rows, columns][40:].min() > 3
    with pytest.raises(MazeError, match=r"start \(500,1\) is outside"):
        read_pixels(pixels, Hints(start=(500, 1)))


def test_one_gap_and_the_centre_are_the_ends_of_a_round_maze():
    reading = read_pixels(np.asarray(rings()))
    assert reading.ends == "the start is a gap in the outer wall, and the goal is the centre"
    assert np.allclose([reading.maze.start, *reading.maze.goals], [(100, 177), (100, 100)], atol=6)


def test_dots_give_the_ends_of_a_maze_with_no_lattice():
    image = rings()
    ImageDraw.Draw(image).circle((160, 100), 5, "green")
    ImageDraw.Draw(image).circle((100, 100), 5, "red")
    reading = read_pixels(np.asarray(image))
    assert (reading.maze.start, reading.maze.goals, reading.needs_ends) == ((100, 160), ((100, 100),), False)


@pytest.mark.parametrize("oddity", ["cropped", "black route", "on a page", "blue within"])
def test_line_drawings_with_an_oddity(oddity):
    walls, route = carve(random.Random(1), set(np.ndindex(8, 9)), (0, 0), (7, 8))
    image = Image.new("RGB", (240, 220), "#3366aa" if oddity == "on a page" else "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((10, 15, 225, 200), "white")
    for row, column in np.argwhere(walls).tolist():
        if (row + column) % 2:
            is_blue = oddity == "blue within" and row % 16 and column % 18
            ends = [30 + 20 * (at // 2) for at in (column, row, column + 1, row + 1)]
            pen.line(ends, "blue" if is_blue else "black", 2)
    if oddity == "black route":
        pen.line([(40 + 20 * column, 40 + 20 * row) for row, column in route], "black")
    image = image.crop((30, 30, 210, 190)) if oddity == "cropped" else image
    assert np.array_equal(read_pixels(np.asarray(image)).maze.to_blocks(), walls)


def in_a_window(inner, background):
    image = Image.new("RGB", (inner.width + 240, inner.height + 240), background)
    image.paste(inner, (120, 120))
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, image.width, 50), "#dee1e6")
    pen.circle((20, 20), 6, "red")
    pen.circle((60, 20), 6, "green")
    return image


@pytest.mark.parametrize("setting", ["axes", "rule", "arrow", "route to the edge", "dark window"])
def test_what_surrounds_a_maze_is_no_part_of_it(setting):
    image, walls, route = line_drawing({"route to the edge": 1, "dark window": 10}.get(setting, 50))
    pen = ImageDraw.Draw(image)
    if setting == "axes":
        pen.rectangle((42, 42, 219, 219), outline="black")
        for at in range(50, 220, 32):
            pen.line((38, at, 42, at), "black")
    elif setting == "rule":
        pen.line((0, 20, 261, 20), "black", 2)
    elif setting == "arrow":
        x, y = route[-1]
        pen.line((x, y - 35, x, y), "black", 2)
        pen.polygon([(x - 4, y - 6), (x + 4, y - 6), (x, y + 2)], "black")
    elif setting == "route to the edge":
        pen.line([(route[0][0], 163), *route, (route[-1][0], 0)], "red", 2)
    else:
        image = in_a_window(image, "#202124")
    maze = read_pixels(np.asarray(image)).maze
    assert np.array_equal(maze.to_blocks(), walls)
    assert (maze.start, maze.goals) == ((0, 3), ((9, 6),))


def test_two_letters_are_the_ends_of_a_closed_maze():
    image, _, route = line_drawing(0)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 161, 161), outline="black", width=2)
    for letter, middle in (("S", route[-1]), ("E", route[0])):
        pen.text(middle, letter, "black", anchor="mm")
    maze = read_pixels(np.asarray(image)).maze
    assert (maze.unit, maze.start, maze.goals) == ("cell", (0, 3), ((9, 6),))


@pytest.mark.parametrize("background", ["white", "#3c6ea5"])
def test_a_round_maze_in_a_window_is_solved_within_its_own_outline(background):
    pixels = np.asarray(in_a_window(rings(), background))
    maze = read_pixels(pixels).maze
    assert np.allclose([maze.start, *maze.goals], [(220, 297), (220, 220)], atol=6)
    assert np.array(solve(maze).path)[:, 1].min() < 182
    assert maze.to_blocks()[:140].all()


@pytest.mark.parametrize("route", [None, (0, 0, 0)])
def test_scattered_obstacles_are_wall_though_the_floor_goes_all_round(route):
    walls = np.pad(np.random.default_rng(1).random((18, 18)) < 0.15, 1)
    walls[0, 5] = walls[-1, 9] = True
    pixels = painted(walls, (200, 200, 200))
    if route:
        pixels[:, 0] = pixels[-1, :4] = route
    assert np.array_equal(read_pixels(pixels).maze.to_blocks(), walls)


def test_the_gaps_are_found_when_one_side_has_been_cropped_away():
    walls = np.ones((21, 20), bool)
    walls[1::2, :-1] = walls[1:-1, 0] = walls[0, 12] = walls[-1, 7] = False
    reading = read_pixels(painted(walls))
    assert (reading.maze.start, reading.maze.goals) == ((0, 12), ((20, 7),))
    assert reading.ends == "the two gaps in the outer wall"


def test_every_format_on_offer_has_a_title_and_can_be_asked_for():
    data = saved(Image.fromarray(painted(SMALL.repeat(6, 0).repeat(6, 1))))
    reading = read(data)
    offered = [reading.format, *reading.other_formats]
    assert set(offered) == {BLOCKS, LATTICE, PIXELS} <= set(READERS)
    assert [read(data, Hints(format=name)).format for name in offered] == offered
    with pytest.raises(MazeError, match="not a BMP"):
        read(b"1 0\n0 0\n", Hints(format=reading.format))


def test_hints_correct_the_wall_the_format_and_the_ends():
    pixels = painted(SMALL, (200, 0, 0))
    reading = read_pixels(pixels)
    assert (reading.wall, reading.other_walls) == ("#c80000", ("#ffffff",))
    assert np.array_equal(read_pixels(pixels, Hints(wall="#f0f0f0")).maze.to_blocks(), ~SMALL)
    assert "picture-lattice" in reading.other_formats
    maze = read_pixels(pixels, Hints(format="picture-lattice", start=(1, 0))).maze
    assert (maze.unit, maze.width, maze.height, maze.start) == ("cell", 3, 2, (1, 0))
    with pytest.raises(MazeError, match="colour such as"):
        read_pixels(pixels, Hints(wall="#"))
    with pytest.raises(MazeError, match="square lattice"):
        read_pixels(np.asarray(rings()), Hints(format="picture-lattice"))


def test_two_mazes_that_nearly_touch_are_two():
    with pytest.raises(Unclear, match="2 mazes"):
        read_pixels(np.hstack([line_drawing(6, seed)[0] for seed in (2, 3)]))


def test_a_crop_chooses_between_two_mazes_and_is_offered():
    (first, _, _), (second, walls, _) = (line_drawing(40, seed) for seed in (2, 3))
    pixels = np.hstack([first, second])
    with pytest.raises(Unclear, match="2 mazes") as question:
        read_pixels(pixels)
    reading = read_pixels(pixels, question.value.choices["Maze 2"])
    assert np.array_equal(reading.maze.to_blocks(), walls)
    assert np.allclose(route_on_picture(reading)[0], (49, 242 + 49 + 48), atol=1)
    with pytest.raises(MazeError, match="within 484×242"):
        read_pixels(pixels, Hints(crop=(0, 500, 10, 600)))


def test_strokes_close_a_gap_rub_out_a_smudge_and_place_the_ends():
    image, walls, route = line_drawing(20)
    (x, y), (next_x, next_y) = route[len(route) // 2 :][:2]
    row, column, down, across = (y + next_y) / 2, (x + next_x) / 2, abs(next_x - x) / 2, abs(next_y - y) / 2
    barrier = ((row - down, column - across), (row + down, column + across))
    blocked = read_pixels(
        np.asarray(image), Hints(wall="#000000", strokes=(Stroke("wall", 1.5, barrier),))
    ).maze
    assert (blocked.to_blocks() != walls).sum() == 1 and not solve(blocked).solvable

    ImageDraw.Draw(image).line([point[::-1] for point in barrier], "black", 2)
    ends = [Stroke(role, 1, (route[at][::-1],)) for role, at in (("start", 1), ("goal", -2))]
    reading = read_pixels(
        np.asarray(image), Hints(strokes=(Stroke("floor", 4, ((y, x), (next_y, next_x))), *ends))
    )
    assert np.array_equal(reading.maze.to_blocks(), walls)
    assert (reading.ends, solve(reading.maze).moves) == ("chosen by you", len(route) - 3)
