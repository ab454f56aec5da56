import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image, ImageDraw
from scipy import ndimage

from clew.errors import MazeError
from clew.formats.pictures import MAX_PIXELS, check_size, decode, read_picture, read_pixels
from clew.formats.pictures.regions import Patches
from clew.formats.readers import PICTURE_READERS, READERS, read
from clew.formats.reading import Hints
from clew.solvers import solve
from core.maze_pictures import block_maze, carve, drawn_maze, freehand_maze, saved

SMALL = np.array([[c == "#" for c in row] for row in ["# #####", "#   # #", "### # #", "#     #", "##### #"]])


def painted(walls, wall=(0, 0, 0), floor=(255, 255, 255)):
    return np.where(walls[..., None], wall, floor).astype(np.uint8)


def assert_read_as_drawn(reading, drawn):
    maze, ends = reading.maze, [reading.maze.start, *reading.maze.goals]
    walls = maze.to_blocks().copy()
    if maze.unit == "block" and "pitch" in drawn.style:
        # Walls as broad as corridors are read as blocks, with their gaps and without needless posts.
        walls[[0, -1]] = walls[::2, ::2] = True
        ends = [(min(row, len(walls) - 2) // 2, column // 2) for row, column in ends]
    assert np.array_equal(walls, drawn.walls), drawn.style
    assert ends == [drawn.start, drawn.goal] or (not drawn.marked and ends == [drawn.goal, drawn.start])


@pytest.mark.parametrize(("draw", "count"), [(drawn_maze, 120), (block_maze, 40)])
def test_pictures_are_read_as_drawn_or_now_and_then_left_to_their_pixels(draw, count):
    pairs = [(read_picture(drawn.data), drawn) for drawn in map(draw, range(count))]
    cut_up = [(reading, drawn) for reading, drawn in pairs if reading.format != "picture-pixels"]
    assert len(cut_up) >= 0.95 * count
    for reading, drawn in cut_up:
        assert_read_as_drawn(reading, drawn)


@pytest.mark.parametrize("draw", [drawn_maze, block_maze])
@pytest.mark.parametrize("seed", range(12))
def test_the_noise_of_a_private_window_changes_nothing(draw, seed):
    data = draw(seed).data
    pixels = decode(data)
    noisy = (pixels + np.random.default_rng(seed).integers(-2, 3, pixels.shape)).clip(0, 255).astype(np.uint8)
    noisy[pixels[..., 3] == 0] = 0
    clean, maze = read_picture(data).maze, read_pixels(noisy).maze
    assert np.array_equal(maze.to_blocks(), clean.to_blocks())
    assert (maze.start, maze.goals) == (clean.start, clean.goals)


@pytest.mark.parametrize("kind", ["round", "hex", "triangle", "wobbly"])
@pytest.mark.parametrize(("seed", "photographed"), [(0, False), (1, False), (2, False), (3, True)])
def test_other_shapes_are_solved_on_their_pixels_without_a_short_cut(kind, seed, photographed):
    data, cells = freehand_maze(seed, kind, photographed)
    reading = read_picture(data)
    assert (reading.format, reading.needs_ends) == ("picture-pixels", True)
    assert np.array_equal(reading.maze.backdrop, decode(data)[..., :3])
    reading = read_picture(data, Hints(start=cells[0], goals=(cells[-1],)))
    path = np.array(solve(reading.maze).path)
    assert not reading.needs_ends
    assert max(np.hypot(*(path - cell).T).min() for cell in cells) < 32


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


def line_drawing(margin):
    """A maze of 16-pixel cells with two gaps: its picture, its walls and the middles of its route's cells."""
    walls, route = carve(random.Random(2), set(np.ndindex(10, 10)), (0, 3), (9, 6))
    shown = walls.copy()
    shown[0, 7] = shown[-1, 13] = False
    widths = np.resize([2, 14], 21)
    pixels = np.pad(shown.repeat(widths, 0).repeat(widths, 1), margin)
    middles = [(margin + 9 + 16 * column, margin + 9 + 16 * row) for row, column in route]
    return Image.fromarray(painted(pixels)), walls, middles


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
    assert read_pixels(pixels).needs_ends
    maze = read_pixels(pixels, Hints(start=(220, 290), goals=((220, 220),))).maze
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
    assert set(offered) == set(PICTURE_READERS) <= set(READERS)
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


@pytest.mark.parametrize(
    ("mode", "format"),
    [(mode, "PNG") for mode in ("1", "L", "LA", "P", "RGB", "RGBA", "I;16")]
    + [(mode, "BMP") for mode in ("1", "L", "P", "RGB")]
    + [("P", "GIF"), ("RGB", "WEBP"), ("CMYK", "JPEG")],
)
def test_every_kind_of_file_decodes_alike(mode, format):
    image = Image.fromarray(~SMALL).convert(mode if mode != "I;16" else "L")
    if mode == "I;16":
        image = Image.fromarray(np.where(SMALL, 300, 65535).astype(np.uint16))
    if mode == "P":
        image = Image.fromarray((~SMALL).astype(np.uint8))
        image.putpalette([0, 0, 0, 255, 255, 255])
    pixels = decode(saved(image, format, lossless=True, quality=100))
    assert abs(pixels.astype(int) - painted(SMALL, (0, 0, 0, 255), (255,) * 4)).max() <= 3


def test_a_transparent_palette_entry_and_the_exif_orientation_are_honoured():
    exif = Image.Exif()
    exif[0x0112] = 6
    image = Image.fromarray(SMALL.astype(np.uint8))
    image.putpalette([255] * 6)
    maze = read_picture(saved(image, transparency=0, exif=exif)).maze
    assert np.array_equal(maze.to_blocks(), np.rot90(SMALL, -1))


def test_blank_oversized_and_foreign_input_is_refused_by_name():
    with pytest.raises(MazeError, match="#ffffff all over"):
        read_pixels(np.full((40, 40), 255, np.uint8))
    with pytest.raises(MazeError, match="float64"):
        read_pixels(np.zeros((4, 4)))
    with pytest.raises(MazeError, match="is not a BMP"):
        read_picture(saved(Image.new("L", (4, 4)), "TIFF"))
    check_size(8193, 8193)
    header = bytearray(saved(Image.new("RGB", (4, 4)), "BMP"))
    for side in (9000, 60000):
        header[18:26] = side.to_bytes(4, "little") * 2
        with pytest.raises(MazeError, match=f"{MAX_PIXELS:,}"):
            decode(bytes(header))


def test_a_photograph_is_never_taken_for_a_solvable_maze():
    clouds = ndimage.gaussian_filter(np.random.default_rng(1).normal(size=(150, 200, 3)), (6, 6, 0))
    assert read_pixels((128 + 1200 * clouds).clip(0, 255).astype(np.uint8)).needs_ends


def maze_or_clear_error(reader, *arguments):
    try:
        reading = reader(*arguments)
    except MazeError as error:
        assert str(error).endswith(".")
    else:
        assert reading.format in PICTURE_READERS and reading.maze.inside[reading.maze.start_node]


@given(st.sampled_from(["PNG", "BMP", "GIF", "JPEG", "WEBP"]), st.data())
def test_a_damaged_file_gives_a_maze_or_a_clear_error(format, data):
    file = bytearray(saved(Image.fromarray(painted(SMALL.repeat(4, 0).repeat(4, 1))), format))
    for _ in range(data.draw(st.integers(0, 3))):
        file[data.draw(st.integers(0, len(file) - 1))] = data.draw(st.integers(0, 255))
    maze_or_clear_error(read_picture, bytes(file[: len(file) - data.draw(st.integers(0, 30))]))


@settings(max_examples=150)
@given(
    arrays(np.uint8, array_shapes(min_dims=2, max_dims=2, max_side=9), elements=st.integers(0, 3)),
    arrays(np.uint8, (4, 4), elements=st.sampled_from([0, 115, 158, 255])),
    st.integers(1, 9),
    st.sampled_from([None, *PICTURE_READERS]),
)
def test_any_pixels_give_a_maze_or_a_clear_error(indices, palette, side, format):
    maze_or_clear_error(read_pixels, palette[indices.repeat(side, 0).repeat(side, 1)], Hints(format=format))


@given(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=24), fill=st.nothing()), st.booleans())
def test_patches_are_the_components_that_scipy_finds(mask, diagonal):
    labels, count = ndimage.label(mask, np.ones((3, 3)) if diagonal else None)
    patches = Patches(mask, diagonal)
    assert patches.count == count
    assert np.array_equal(patches.at(*np.nonzero(mask)) + 1, labels[mask])
    assert np.array_equal(patches.only(np.arange(count) % 2 == 0), labels % 2 == 1)
    assert [(box[0].start, box[1].start) for box in ndimage.find_objects(labels)] == [
        tuple(least) for least in patches.boxes()[0].tolist()
    ]
