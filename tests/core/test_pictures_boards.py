"""Grids of flat blocks with two marks, as programs show a search."""

import random

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw
from scipy import ndimage
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from clew.formats.pictures import read_pixels
from clew.formats.pictures.board_colours import board_answers
from clew.formats.pictures.coded import Picture
from clew.formats.pictures.inks import Palette
from clew.formats.reading import Hints, Stroke, Unclear
from clew.solvers import solve
from core.maze_pictures import answer_for, carve

THEMES = [("black", "white"), ("#282828", "#edf0fc"), ("grey", "white"), ("#8b4513", "#f5deb3")]


def search(walls, start):
    """SciPy's distance from the start to each block, and the block before each."""
    places = np.argwhere(~walls)
    graph = KDTree(places).sparse_distance_matrix(KDTree(places), 1).tocsr()
    first = places.tolist().index([*start])
    distances, before = dijkstra(graph, indices=first, return_predecessors=True)
    return [tuple(place) for place in places.tolist()], distances, before


def board(seed):
    """The pixels, the walls, the ends, the fewest moves, the side of a block, and the margin."""
    rng, shape = random.Random(seed), np.random.default_rng(seed).integers(8, 24, 2)
    walls = np.random.default_rng(seed).random(shape) < rng.choice([0.1, 0.2, 0.3])
    if rng.random() < 0.3:
        walls = np.pad(walls, 1, constant_values=True)
    pieces = ndimage.label(~walls)[0]
    start = tuple(np.argwhere(pieces == np.bincount(pieces[~walls]).argmax())[2].tolist())
    places, distances, before = search(walls, start)
    last = rng.choice(np.flatnonzero(distances == int(distances[distances < np.inf].max() * 0.7)).tolist())

    wall, floor = map(ImageColor.getrgb, rng.choice(THEMES))
    blocks = np.where(walls[..., None], wall, floor).astype(np.uint8)
    overlays = rng.randrange(3)
    if overlays > 1:
        reached = np.array(places)[distances < distances[last]]
        blocks[tuple(reached.T)] = rng.choice([(100, 200, 255), (255, 182, 193)])
    at = before[last]
    while overlays and at >= 0:
        blocks[places[at]], at = (255, 255, 0), before[at]
    blocks[start], blocks[places[last]] = rng.choice(
        [((0, 255, 0), (255, 0, 0)), ((64, 224, 208), (255, 165, 0))]
    )

    side = rng.choice([1, 7, 12, 25])
    pixels = blocks.repeat(side, 0).repeat(side, 1)
    if side > 7 and rng.random() < 0.5:
        pixels[::side] = pixels[:, ::side] = rng.choice([0, 128, 208])
    margin = rng.choice([0, 0, 9, 33]) * (side > 1)
    pixels = np.pad(pixels, ((margin, margin), (margin, margin), (0, 0)), constant_values=200)
    return pixels, walls, [start, places[last]], distances[last], side, margin


@pytest.mark.parametrize("seed", range(60))
def test_a_search_on_open_ground_is_read_block_for_block(seed):
    pixels, walls, ends, moves, side, margin = board(seed)
    reading = answer_for(pixels)
    solution = solve(reading.maze)
    route = (np.asarray(reading.placement.middles(solution.nodes, reading.maze.width)) - margin) // side
    assert [tuple(end) for end in route[[0, -1]].tolist()] == ends
    assert solution.moves == moves and not walls[tuple(route.astype(int).T)].any()


def room():
    symbols = np.array([[*row] for row in ["S..#....", "...#.##.", "...#..#.", "......#E", ".#......"]])
    colours = {"S": (0, 255, 0), "E": (255, 0, 0), "#": (0, 0, 0), ".": (255, 255, 255)}
    pixels = np.array([[colours[symbol] for symbol in row] for row in symbols], np.uint8)
    return pixels.repeat(10, 0).repeat(10, 1), symbols == "#"


def test_the_users_wall_colour_strokes_and_ends_correct_a_board():
    pixels, walls = room()
    assert np.array_equal(read_pixels(pixels).maze.to_blocks(), walls)
    negative = ~walls
    negative[0, 0] = negative[3, 7] = False
    assert np.array_equal(read_pixels(pixels, Hints(wall="#ffffff")).maze.to_blocks(), negative)
    strokes = Stroke("wall", 4, ((45, 45),)), Stroke("floor", 4, ((5, 35),)), Stroke("goal", 4, ((5, 75),))
    maze = read_pixels(pixels, Hints(strokes=strokes)).maze
    walls[4, 4], walls[0, 3] = True, False
    assert np.array_equal(maze.to_blocks(), walls) and solve(maze).moves == 7


def test_a_mark_beyond_the_walls_box_is_in_the_maze():
    walls = np.pad(carve(random.Random(3), set(np.ndindex(8, 8)), (0, 0), (7, 7))[0], ((0, 0), (1, 0)))
    walls[1, 1] = False
    pixels = np.where(walls[..., None], 0, [255] * 3).astype(np.uint8)
    pixels[15, 0], pixels[15, 16] = (0, 255, 0), (255, 0, 0)
    maze = answer_for(pixels).maze
    assert (maze.start, maze.goals) == ((15, 0), ((15, 16),))


@pytest.mark.parametrize("seed", range(5))
def test_painted_cells_between_thin_walls_are_no_board(seed):
    walls, route = carve(random.Random(seed), set(np.ndindex(9, 9)), (0, 0), (8, 8))
    image = Image.new("RGB", (182, 182), "white")
    for (row, column), colour in zip(route, ["red", *["#64c8ff"] * (len(route) - 2), "lime"], strict=True):
        ImageDraw.Draw(image).rectangle((20 * column, 20 * row, 20 * column + 20, 20 * row + 20), colour)
    widths = np.resize([2, 18], 19)
    image.paste("black", mask=Image.fromarray(walls.repeat(widths, 0).repeat(widths, 1)))
    maze = answer_for(image).maze
    assert np.array_equal(maze.to_blocks(), walls) and solve(maze).moves == len(route) - 1


def test_the_one_block_that_a_search_left_plain_is_no_end():
    pixels, walls = room()
    pixels[(pixels == 255).all(axis=2)] = (212, 97, 85)
    pixels[40:, :10] = (237, 240, 252)
    maze = answer_for(pixels).maze
    assert np.array_equal(maze.to_blocks(), walls) and (maze.start, maze.goals) == ((0, 0), ((3, 7),))


@pytest.mark.parametrize("seed", range(40))
def test_a_few_pixels_are_not_taken_for_coarser_blocks(seed):
    rng = np.random.default_rng(seed)
    walls = np.zeros(rng.integers(5, 13, 2), bool)
    walls.flat[rng.choice(np.arange(1, walls.size - 1), 3, replace=False)] = True
    pixels = np.where(walls[..., None], 0, [255] * 3).astype(np.uint8)
    pixels[0, 0], pixels[-1, -1] = (0, 255, 0), (255, 0, 0)
    reading = answer_for(pixels)
    assert reading is None or np.array_equal(reading.maze.to_blocks(), walls)


def test_two_faint_specks_are_no_marks():
    pixels = room()[0][::10, ::10].copy()
    pixels[0, 0], pixels[3, 7] = (235, 235, 255), (255, 235, 235)
    reading = answer_for(pixels)
    assert reading is None or reading.ends != "marked in the file"


def test_a_board_that_is_as_good_either_way_round_is_asked_about():
    """The route runs through solid rock, or over open ground between three light bars."""
    pixels = np.zeros((9, 12, 3), np.uint8)
    pixels[:3, 3] = pixels[:3, 8] = pixels[6:, 5] = 255
    pixels[4, 1:11] = [(0, 255, 0), *[(255, 255, 0)] * 8, (255, 0, 0)]
    with pytest.raises(Unclear, match="which colour") as question:
        read_pixels(pixels)
    maze = read_pixels(pixels, question.value.choices["#ffffff is wall"]).maze
    assert np.array_equal(maze.to_blocks(), (pixels == 255).all(axis=2))


def test_blocks_of_a_colour_that_nothing_explains_make_no_marked_board():
    pixels = room()[0]
    pixels[40:, 30:40] = pixels[:10, 50:60] = (0, 0, 255)
    assert board_answers(Palette(Picture.of(pixels).compact()), Hints()) == []
    assert len(board_answers(Palette(Picture.of(room()[0]).compact()), Hints())) == 1
