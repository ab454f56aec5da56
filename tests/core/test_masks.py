import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from scipy import ndimage
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from clew.errors import MazeError
from clew.generators.masks import OUTLINES, fit_mask, stencil_from_pixels, stencil_from_text, stencil_of
from clew.grids import SHAPES, SquareGrid


def pieces(grid, inside):
    nodes, others = grid.edges(grid.links(inside))
    graph = coo_matrix((np.ones(len(nodes)), (nodes, others)), (grid.size, grid.size))
    return len(set(connected_components(graph, directed=False)[1][inside]))


def fitted(width, height, mask):
    return fit_mask(SquareGrid(width, height), mask).reshape(height, width)


def picture(paper, ink):
    image = Image.new("RGBA", (60, 40), paper)
    ImageDraw.Draw(image).ellipse((10, 5, 45, 35), ink)
    return np.array(image)


FIGURE = picture("black", "white")[..., 0] > 0


@given(
    st.sampled_from(list(SHAPES)), st.integers(1, 25), st.integers(1, 15), st.integers(0, 99), st.floats(0, 1)
)
def test_scattered_cells_are_kept_and_joined(shape, width, height, seed, density):
    grid = SHAPES[shape](width, height)
    cells = (np.random.default_rng(seed).random(grid.size) < density) & grid.cells
    cells[0] = True
    inside = fit_mask(grid, cells)
    assert pieces(grid, inside) == 1
    assert (inside >= cells).all() and (inside <= grid.cells).all()
    assert np.array_equal(fit_mask(grid, inside), inside)


def test_corridors_take_the_shortest_gaps():
    cells = np.zeros((20, 30), bool)
    cells[2:8, 2:8] = cells[2:8, 11:20] = cells[12:18, 14:28] = True
    assert fitted(30, 20, cells.ravel()).sum() == cells.sum() + 3 + 4


def test_a_stencil_is_cropped_scaled_and_centred():
    stencil = np.array([[1, 1, 1], [1, 0, 0]], bool)
    assert np.array_equal(fitted(3, 2, stencil), stencil)
    expected = np.pad(np.kron(stencil, np.ones((4, 4), bool)), ((3, 3), (0, 0)))
    assert np.array_equal(fitted(12, 14, np.pad(stencil, ((9, 1), (0, 30)))), expected)
    assert np.array_equal(fitted(12, 14, np.kron(stencil, np.ones((100, 100)))), expected)


def test_a_figure_in_thin_lines_is_not_lost():
    cross = np.zeros((601, 601), bool)
    cross[300] = cross[:, 300] = True
    inside = fitted(21, 21, cross)
    assert inside[10].all() and inside[:, 10].all() and inside.sum() == 41


@pytest.mark.parametrize("shape", SHAPES)
def test_the_aspect_is_kept_and_nothing_is_cut_off(shape):
    grid = SHAPES[shape](90, 40)
    across, down = (
        np.ptp(grid.tiling.centres(np.flatnonzero(fit_mask(grid, np.ones((10, 30), bool)))), axis=0) + 1
    )
    assert across / down == pytest.approx(3, rel=0.07)
    assert across > 0.93 * grid.tiling.extent[0]


@pytest.mark.parametrize(("name", "area"), [("circle", np.pi / 4), ("diamond", 0.5), ("ring", 0.626)])
def test_outlines_have_their_area(name, area):
    assert fitted(200, 200, name).mean() == pytest.approx(area, abs=0.01)


@pytest.mark.parametrize("name", sorted(OUTLINES.keys() - {"moon"}))
@pytest.mark.parametrize("size", [(30, 30), (41, 33)])
def test_outlines_are_symmetrical(name, size):
    inside = fitted(*size, name)
    assert np.array_equal(inside, inside[:, ::-1])


@pytest.mark.parametrize("source", SHAPES)
@pytest.mark.parametrize("target", SHAPES)
def test_cells_can_be_refitted_to_another_grid(source, target):
    old, new = SHAPES[source](50, 40), SHAPES[target](70, 45)
    refitted, direct = fit_mask(new, stencil_of(old, fit_mask(old, "heart"))), fit_mask(new, "heart")
    assert (refitted & direct).sum() > 0.9 * (refitted | direct).sum()


@pytest.mark.parametrize(
    ("mask", "message"),
    [
        ("blob", "no outline called 'blob'. Choose from: heart"),
        (np.zeros((4, 4), bool), "empty"),
        (np.zeros(25, bool), "empty"),
        (np.ones(7, bool), r"shape \(7,\)"),
        (np.ones((2, 2, 3), bool), r"shape \(2, 2, 3\)"),
        ([[1, 1], [1]], "differ in length"),
    ],
)
def test_bad_masks_are_refused(mask, message):
    with pytest.raises(MazeError, match=message):
        fitted(5, 5, mask)


@pytest.mark.parametrize(
    ("paper", "ink"),
    [
        ("white", "black"),
        ("black", "white"),
        ("white", "yellow"),
        ("#008000", "#fb0000"),
        ("#999", "#666"),
        ("#00000000", "black"),
        ("#ffffff00", "white"),
        ("#00000000", "#00000060"),
    ],
)
def test_the_figure_is_told_from_its_background(paper, ink):
    pixels = picture(paper, ink)
    assert np.array_equal(stencil_from_pixels(pixels), FIGURE)
    grain = np.random.default_rng(1).integers(-8, 9, (40, 60, 3))
    pixels[..., :3] = (pixels[..., :3] + grain).clip(0, 255)
    assert np.array_equal(stencil_from_pixels(pixels), FIGURE)


def test_clear_corners_are_not_a_cut_out():
    pixels = picture("white", "black")
    pixels[:3, :3] = pixels[-3:, -3:] = 0
    assert np.array_equal(stencil_from_pixels(pixels), FIGURE)


def test_a_dark_figure_may_take_up_most_of_the_edge():
    pixels = np.full((30, 30, 4), (0, 0, 0, 255), np.uint8)
    pixels[:10, 10:20] = pixels[20:, 10:20] = 255
    assert np.array_equal(stencil_from_pixels(pixels), pixels[..., 0] == 0)


@pytest.mark.parametrize("colour", ["white", "black", "#00000000"])
def test_a_blank_picture_is_refused(colour):
    with pytest.raises(MazeError, match="no figure"):
        stencil_from_pixels(picture(colour, colour))


@pytest.mark.parametrize("system_fonts", [True, False])
def test_letters_stay_apart_and_keep_their_holes_until_they_are_joined(system_fonts, monkeypatch):
    if not system_fonts:
        monkeypatch.setattr("clew.generators.parts.stencils._BOLD_FONTS", ["no-such-font.ttf"])
    with pytest.raises(MazeError, match="cannot draw '𓀀'"):
        stencil_from_text("A𓀀")
    stencil = stencil_from_text("Bill")
    assert ndimage.label(stencil)[1] == 5
    assert ndimage.label(ndimage.binary_fill_holes(stencil) & ~stencil)[1] == 2
    assert ndimage.label(fitted(60, 30, stencil))[1] == 1


def test_text_is_taken_as_people_type_it():
    assert np.array_equal(stencil_from_text(" A \t B\r\nC\n"), stencil_from_text("A B\nC"))
    assert stencil_from_text("A\nB").shape[0] > 2 * stencil_from_text("AB").shape[0]


@pytest.mark.parametrize(("text", "message"), [(" \n", "empty: type a name"), ("x" * 201, "not 201")])
def test_text_that_cannot_be_drawn_is_refused(text, message):
    with pytest.raises(MazeError, match=message):
        stencil_from_text(text)
