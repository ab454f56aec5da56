import re
import struct
from dataclasses import replace
from io import BytesIO
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageColor

import clew
from clew import Maze, MazeError, Style
from clew.drawing import dimensions, resolved
from clew.drawing.bmp import encode_bmp
from clew.drawing.colours import TERRAIN_SHARES, THEMES, mixed, terrain_levels
from clew.drawing.layout import each_side
from clew.drawing.maze_drawing import MazeDrawing
from clew.drawing.plan import MAX_PIXELS, plan
from clew.drawing.png import encode_png
from clew.drawing.preview import preview, thumbnail
from clew.drawing.svg import encode_svg
from clew.grids import GRIDS, SHAPES
from clew.model.backdrop import Backdrop, Placement
from core.sample_mazes import rough_layered_mazes, rough_mazes

ENCODERS = {"bmp": encode_bmp, "png": encode_png, "svg": encode_svg}
WHITE, BLACK, LAVENDER = (255, 255, 255), (0, 0, 0), (0xB0, 0xB0, 0xF0)
INK, AMBER, GREEN, VERMILION = map(ImageColor.getrgb, ("#1f2430", "#e69f00", "#009e73", "#d55e00"))
OUTSIDE, BETWEEN_TUBES = map(ImageColor.getrgb, ("#eceef2", "#c9d2e3"))
DISC = np.hypot(*np.mgrid[-1:1:40j, -1:1:40j]) < 0.9

shapes, seeds = st.sampled_from(list(SHAPES)), st.integers(0, 999)


def decoded(data):
    if data.startswith(b"<svg"):
        data = bytes(resvg_py.svg_to_bytes(svg_string=data.decode()))
    return np.asarray(Image.open(BytesIO(data)).convert("RGB")).astype(int)


def has(pixels, colour):
    return (pixels == colour).all(axis=-1)


def colours_at(pixels, layout, points):
    x, y = (np.reshape(points, (-1, 2)) * layout.zoom + layout.origin).astype(int).T
    return list(map(tuple, pixels[y, x].tolist()))


def scattered(width, height, seed, costly=False):
    random = np.random.default_rng(seed)
    walls = random.random((height, width)) < 0.25
    walls[0, 0] = False
    return Maze.from_blocks(walls, costs=random.choice([1, 3, 200], walls.shape) if costly else None)


@st.composite
def mazes(draw):
    if draw(st.integers(0, 4)) == 0:
        return scattered(draw(st.integers(1, 12)), draw(st.integers(1, 12)), draw(seeds), draw(st.booleans()))
    fancy = draw(st.booleans())
    width, height = (draw(st.integers(5 if fancy else 1, 8)) for _ in range(2))
    extras = {"mask": DISC, "terrain": 0.4, "loops": 0.4, "goals": 3} if fancy else {}
    return clew.generate(width, height, "kruskal", draw(seeds), shape=draw(shapes), **extras)


def solved(maze):
    return clew.solve(maze, diagonals=maze.unit == "block")


@given(st.integers(1, 19), st.integers(1, 9), seeds, st.sampled_from([None, 2, 3]), st.integers(0, 2))
def test_the_default_bmp_is_exactly_the_blocks(width, height, seed, scale, kind):
    if kind == 0:
        maze = scattered(width, height, seed, costly=True)
    else:
        maze = clew.generate(width, height, "kruskal", seed, mask=DISC if kind == 1 and height > 2 else None)
    solution = solved(maze)
    expected = np.where(maze.to_blocks()[..., None], LAVENDER, WHITE)
    for drawn in (None, solution):
        if drawn:
            path = [maze.block_place(place) for place in solution.path]
            between = pairwise(path) if maze.unit == "cell" else []
            for place in path + [((a + c) // 2, (b + d) // 2) for (a, b), (c, d) in between]:
                expected[place] = BLACK
        data = encode_bmp(maze, drawn, Style(scale))
        assert np.array_equal(decoded(data), expected.repeat(scale or 1, 0).repeat(scale or 1, 1))
        assert struct.unpack_from("<I", data, 2)[0] == len(data)
        assert struct.unpack_from("<HI", data, 28) == (24, 0)


every_kind = st.one_of(mazes(), rough_mazes(), rough_layered_mazes())
looks = st.fixed_dictionaries(
    {
        "look": st.sampled_from(["thin", "blocks", "tubes"]),
        "corners": st.sampled_from(["square", "round"]),
        "theme": st.sampled_from(list(THEMES)),
        "wash": st.booleans(),
    }
)


@settings(max_examples=50)
@given(every_kind, st.sampled_from(["png", "svg"]), st.sampled_from(["thin", "tubes"]))
def test_walls_route_marks_and_terrain_are_where_the_grid_says(maze, format, look):
    solution, style = solved(maze), Style(20, look=look, corners="square")
    sheet, drawing = plan(maze, format, style), MazeDrawing(maze, style)
    grid, layout = maze.grid, drawing.layout
    pixels = decoded(ENCODERS[format](maze, solution, style))
    ends = {node % (grid.floors * grid.flat.size): VERMILION for node in maze.goal_nodes}
    ends[maze.start_node % (grid.floors * grid.flat.size)] = GREEN
    levels = np.zeros(grid.size, int) if maze.costs is None else terrain_levels(maze.costs, maze.inside)
    nodes = np.flatnonzero(grid.cells[: grid.floors * grid.flat.size])
    for node, colour in zip(nodes, colours_at(pixels, sheet, layout.centres(nodes)), strict=True):
        is_crossing = grid.crossings is not None and grid.crossings[node]
        has_stairs = maze.unit == "cell" and maze.exits[node] >> layout.middle
        if node in ends:
            assert colour == ends[node]
        elif has_stairs or (is_crossing and not (maze.inside[node] and maze.exits[node])):
            continue
        elif not maze.inside[node]:
            assert colour == (INK if maze.unit == "block" else OUTSIDE)
        elif node in solution.nodes:
            # A polar route may turn off before it reaches the cell's middle.
            assert colour == AMBER or maze.shape == "polar"
        else:
            assert colour == ImageColor.getrgb(mixed("#ffffff", "#6f9a62", TERRAIN_SHARES[levels[node]]))
    if maze.unit == "cell":
        inside = np.flatnonzero(maze.inside)
        nodes, sides = each_side(inside, layout.real_sides[layout.kinds(inside)], layout.middle)
        is_open = drawing.open_sides(maze.exits)[nodes] >> sides & 1 > 0
        colours = np.array(colours_at(pixels, sheet, layout.doors(nodes, sides)))
        if not drawing.is_tubes:
            assert np.array_equal(has(colours, INK), ~is_open)
        elif grid.crossings is None:
            assert not (has(colours, INK) | has(colours, BETWEEN_TUBES))[is_open].any()
            assert not (has(colours, WHITE) & (grid.flat.sides[nodes % grid.flat.size] >> sides & 1 > 0))[
                ~is_open
            ].any()


@settings(max_examples=50)
@given(every_kind, st.sampled_from([None, 0.25, 0.5]), looks)
def test_another_renderer_makes_the_svg_look_like_the_png(maze, thickness, look):
    arguments = (maze, solved(maze), Style(16, thickness, **look))
    difference = abs(decoded(encode_svg(*arguments)) - decoded(encode_png(*arguments))).max(axis=-1)
    assert (difference > 170).mean() < (0.012 if MazeDrawing(maze, arguments[2]).is_tubes else 0.002)
    assert difference.mean() < 10


@given(
    every_kind,
    st.sampled_from(list(ENCODERS)),
    st.integers(1, 5),
    st.sampled_from([None, 0.02, 0.3, 0.5]),
    st.just({}) | looks,
)
def test_the_size_is_known_beforehand(maze, format, scale, thickness, look):
    style = Style(scale, thickness, **look)
    data = ENCODERS[format](maze, solved(maze), style)
    assert decoded(data).shape[1::-1] == dimensions(maze, format, style)
    assert data == ENCODERS[format](maze, solved(maze), resolved(maze, format, style))


@given(mazes(), st.integers(1, 9))
def test_nothing_covers_a_wall_and_square_walls_are_crisp(maze, scale):
    bare, with_route = (decoded(encode_png(maze, each, Style(scale))) for each in (None, solved(maze)))
    assert np.array_equal(has(bare, INK), has(with_route, INK))
    if maze.shape in ("square", "blocks") and maze.costs is None:
        greyish = bare.max(axis=-1) - bare.min(axis=-1) < 20
        assert (has(bare, INK) | (bare.min(axis=-1) > 200))[greyish].all()


@pytest.mark.parametrize("shape", ["hex", "triangle", "polar"])
def test_slanted_walls_are_smooth_and_bmp_matches_png(shape):
    maze = clew.generate(6, 6, "kruskal", shape=shape, ends="centre").with_ends(start=(2, 2))
    style = resolved(maze, "png")
    pixels = decoded(encode_png(maze, solved(maze), style))
    assert len(np.unique(pixels.reshape(-1, 3), axis=0)) > 20
    assert np.array_equal(decoded(encode_bmp(maze, solved(maze), style)), pixels)


@pytest.mark.parametrize("format", ENCODERS)
def test_without_a_route_only_the_maze_is_drawn(format):
    maze = Maze.from_blocks([[0, 1, 0]])
    assert ENCODERS[format](maze, clew.solve(maze)) == ENCODERS[format](maze, None)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_large_svg_is_a_few_plain_paths_that_match_the_png(shape):
    maze = clew.generate(*(80, 80) if shape == "polar" else (190, 190), "kruskal", shape=shape)
    style = Style(3, 0.33)
    data = encode_svg(maze, solved(maze), style)
    root = ElementTree.fromstring(data)
    assert {element.tag.split("}")[1] for element in root} == {"rect", "path"}
    assert len(root) < 12
    assert not re.search(rb"style|class|marker|transform", data)
    assert (abs(decoded(data) - decoded(encode_png(maze, solved(maze), style))) > 200).mean() < 0.001


@pytest.mark.parametrize("encode", [encode_bmp, encode_png])
def test_a_backdrop_is_kept_with_the_route_over_it(encode):
    walls = np.zeros((60, 81), bool)
    walls[:45, 40] = True
    photo = np.random.default_rng(1).integers(200, 256, (60, 81, 3), np.uint8)
    photo[walls] //= 4
    backdrop = Backdrop(photo, Placement(tuple(range(61)), tuple(range(82))))
    maze = replace(Maze.from_blocks(walls, (5, 5), [(5, 70)]), backdrop=backdrop)
    solution = clew.solve(maze)
    pixels = decoded(encode(maze, solution, Style(route="#123456")))
    changed = (pixels != photo).any(axis=-1)
    assert changed.mean() < 0.25
    assert all(changed[place] for place in solution.path)
    assert has(pixels, (0x12, 0x34, 0x56)).sum() > solution.moves / 2
    assert decoded(encode(maze, None, Style(2)))[100, 20].tolist() == photo[50, 10].tolist()
    assert np.array_equal(decoded(preview(maze, solution, "png", Style(route="#123456"))), pixels)


@pytest.mark.parametrize("format", ["bmp", "png"])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_preview_of_a_big_maze_is_a_part_of_the_export(shape, format):
    maze = clew.generate(*(105, 105) if shape == "polar" else (140, 130), "kruskal", shape=shape, terrain=0.3)
    solution, style = clew.solve(maze, "bfs"), Style(4)
    whole, part = (
        decoded(ENCODERS[format](maze, solution, style)),
        decoded(preview(maze, solution, format, style)),
    )
    first = (len(whole) - 800) // 2 if shape == "polar" else 0
    difference = abs(whole[first : first + 800, first : first + 800] - part).max(axis=-1)
    assert (difference > 100).mean() < 0.0005


@pytest.mark.parametrize("format", ENCODERS)
def test_the_preview_of_a_small_maze_shows_all_of_it(format):
    maze = clew.generate(25, 20, "kruskal", shape="hex")
    pixels = decoded(preview(maze, None, format, Style(100)))
    assert max(pixels.shape) <= 800
    assert has(pixels, GREEN).any()
    assert has(pixels, VERMILION).any()


@pytest.mark.parametrize("grid", GRIDS.values())
def test_the_largest_maze_fits_by_default_and_a_larger_scale_is_refused(grid):
    grid = grid(*[min(grid.max_side, 8200)] * 2)
    everywhere = np.broadcast_to(True, grid.size)
    maze = Maze(
        grid, everywhere, None if grid.unit == "block" else everywhere.view(np.uint8), (0, 0), ((0, 0),)
    )
    for format in ("bmp", "png"):
        width, height = dimensions(maze, format)
        assert width * height <= MAX_PIXELS
        with pytest.raises(MazeError, match=r"At scale 9 .* 120,000,000"):
            ENCODERS[format](maze, None, Style(9))


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"scale": 0}, "scale .* not 0"),
        ({"scale": 1.5}, "scale .* not 1.5"),
        ({"thickness": 0}, "thickness .* not 0"),
        ({"thickness": float("nan")}, "thickness .* not nan"),
        ({"thickness": "thin"}, "thickness .* not 'thin'"),
        ({"wall": "red"}, "wall colour .* not 'red'"),
        ({"floor": "#12345"}, "floor colour"),
        ({"route": '#123456"/>'}, "route colour"),
        ({"route": "#123456\n"}, "route colour"),
    ],
)
def test_a_bad_style_is_refused(setting, message):
    with pytest.raises(MazeError, match=message):
        Style(**setting)


def test_defaults_are_filled_in():
    maze = clew.generate(10, 10)
    assert resolved(maze, "bmp", Style(wall="#AbC")) == Style(1, 0.5, "#aabbcc", "#ffffff", "#000000")
    assert resolved(maze, "svg") == Style(24, 0.125, "#1f2430", "#ffffff", "#e69f00")
    with pytest.raises(MazeError, match="bmp, png, svg"):
        resolved(maze, "gif")


def test_the_default_route_shows_against_walls_of_its_own_colour():
    maze = clew.generate(4, 4)
    picture = Image.open(BytesIO(encode_bmp(maze, clew.solve(maze), Style(wall="#000"))))
    assert len(picture.getcolors()) == 3


@pytest.mark.parametrize("encode", ENCODERS.values())
def test_a_solution_with_diagonals_is_drawn_and_another_mazes_is_refused(encode):
    maze = Maze.from_blocks(np.zeros((4, 4)))
    diagonal = clew.solve(maze, diagonals=True)
    assert diagonal.moves == 3
    assert encode(maze, diagonal) not in (encode(maze, None), encode(maze, clew.solve(maze)))
    with pytest.raises(MazeError, match="belongs to another maze"):
        encode(clew.generate(5, 5, seed=1), clew.solve(clew.generate(5, 5, seed=2)))


@pytest.mark.parametrize("format", ["png", "svg"])
@pytest.mark.parametrize("corners", ["square", "round"])
def test_a_route_goes_over_bridges_and_is_hidden_in_tunnels(format, corners):
    maze, style = clew.generate(14, 14, "backtracker", 3, weave=1), Style(20, corners=corners)
    nodes, size = clew.solve(maze).nodes, maze.grid.flat.size
    pixels, layout = decoded(ENCODERS[format](maze, clew.solve(maze), style)), MazeDrawing(maze).layout
    over = {node for node in nodes[nodes < size] if maze.grid.crossings[node]}
    under = set(nodes[nodes >= size] - size) - over
    assert over
    assert under

    def seen(points):
        return set(colours_at(pixels, plan(maze, format, style), points))

    assert seen(layout.centres(np.array([*over]))) == {AMBER}
    assert seen(layout.centres(np.array([*under]))) == {WHITE}
    # On its way in and out, it meets the wall of the bridge.
    tunnels = np.array([*under]) + size
    mouths, sides = each_side(tunnels, maze.exits[tunnels], 4)
    assert seen(layout.doors(mouths, sides)) == {AMBER}
    assert seen(layout.centres(mouths) + 0.305 * layout.outwards(mouths, sides)) == {INK}


def test_no_line_is_drawn_across_a_seam_or_between_floors():
    maze = clew.generate(8, 8, "backtracker", 2, wrap="torus", floors=3)
    solution = clew.solve(maze.with_ends((0, 0, 0), [(7, 7, 2)]))
    routes = [
        shape.segments for shape in MazeDrawing(solution.maze).vectors(solution) if shape.role == "route"
    ]
    steps = np.diff(np.array(solution.path), axis=0)
    assert (abs(steps[:, :2]) == 7).any()
    assert np.hypot(*np.diff(np.concatenate(routes), axis=1).T).sum() == pytest.approx(
        (steps[:, 2] == 0).sum()
    )


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("shape", ["square", "hex"])
def test_a_hole_never_looks_like_floor(theme, shape):
    maze, style = clew.generate(20, 20, "kruskal", shape=shape, mask="ring"), Style(8, theme=theme)
    nodes = np.array([maze.grid.node((10, 10)), np.flatnonzero(maze.inside)[40]])
    centres = maze.grid.tiling.centres(nodes)
    hole, floor = colours_at(decoded(encode_png(maze, None, style)), plan(maze, "png", style), centres)
    assert floor == ImageColor.getrgb(THEMES[theme].floor)
    assert abs(np.subtract(hole, floor)).max() >= 15


@given(every_kind, looks)
def test_black_ink_has_no_colour(maze, look):
    pixels = decoded(encode_png(maze, solved(maze), Style(4, **{**look, "theme": "ink"})))
    assert (pixels == pixels[..., :1]).all()


@pytest.mark.parametrize("look", ["thin", "tubes"])
def test_the_wash_deepens_with_the_distance_from_the_start(look):
    maze, style = (
        clew.generate(12, 12, "backtracker"),
        Style(10, theme="ink", wash=True, look=look, corners="square"),
    )
    centres = maze.grid.tiling.centres(clew.solve(maze).nodes[1:-1])
    greys = np.array(colours_at(decoded(encode_png(maze, None, style)), plan(maze, "png", style), centres))[
        :, 0
    ]
    assert (np.diff(greys) <= 0).all()
    assert greys[0] - greys[-1] > 20


def test_costs_below_one_are_terrain_too():
    maze, style = Maze.from_blocks([[0] * 5], costs=[[0.25, 0.25, 0.5, 4, 0.25]]), Style(10)
    reds = decoded(encode_png(maze, None, style))[5, 15:45:10, 0]
    assert 255 == reds[0] > reds[1] > reds[2]


@pytest.mark.parametrize("format", ["png", "svg"])
def test_a_hidden_picture_is_filled_in_only_by_its_route(format):
    maze, style = clew.generate(24, 24, "kruskal", hidden="heart"), Style(8)
    solution = clew.solve(maze)
    corners = maze.grid.tiling.centres(solution.nodes[1:-1]) + 0.3
    filled, as_line = (
        set(colours_at(decoded(ENCODERS[format](maze, solution, each)), plan(maze, format, each), corners))
        for each in (style, replace(style, trail="line"))
    )
    assert (filled, as_line) == ({AMBER}, {WHITE})
    assert ENCODERS[format](maze, None) == ENCODERS[format](replace(maze, has_picture=False), None)


def test_a_picture_with_more_colours_than_a_palette_holds():
    maze = clew.generate(14, 14, "kruskal", shape="hex", terrain=0.6)
    arguments = (maze, clew.solve(maze), Style(12, 0.2, "#102", "#fff", "#f00", wash=True))
    pixels = decoded(encode_png(*arguments))
    assert len(np.unique(pixels.reshape(-1, 3), axis=0)) > 256
    assert abs(pixels - decoded(encode_svg(*arguments))).mean() < 4


@given(every_kind, looks)
def test_a_thumbnail_fits_and_is_not_blank(maze, look):
    pixels = decoded(thumbnail(maze, solved(maze), Style(**look), 96))
    assert max(pixels.shape[:2]) <= 96
    assert pixels.std() > 1


@pytest.mark.parametrize("side", [3, 400])
def test_a_notebook_shows_a_picture_of_bounded_size(side):
    solution = clew.solve(clew.generate(side, side))
    assert len(solution._repr_svg_()) < 200_000
    with_route, without = (decoded(each._repr_svg_().encode()) for each in (solution, solution.maze))
    assert max(with_route.shape) <= 800
    assert (with_route != without).any()


def test_print_draws_the_maze():
    cells = clew.generate(2, 2, "binary-tree", 1).with_ends((0, 0), [(0, 1)])
    assert str(clew.solve(cells)).splitlines()[:2] == ["┌───────┐", "│ S · G │"]
    assert str(clew.solve(Maze.from_blocks([[0, 0], [1, 0]]))) == "S ·\n██G"
    assert str(huge := clew.generate(500, 500)) == repr(huge)


@given(every_kind)
def test_every_kind_prints(maze):
    assert "S" in str(solved(maze))


def test_too_many_curves_for_an_svg_are_refused():
    with pytest.raises(MazeError, match="up to 1,000,000 cells, and this maze has 1,001,000"):
        encode_svg(clew.generate(1001, 1000), None, Style(look="tubes"))
