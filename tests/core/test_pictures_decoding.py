import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image
from scipy import ndimage

from clew.errors import MazeError
from clew.formats.pictures import MAX_PIXELS, check_size, decode, read_picture, read_pixels
from clew.formats.pictures.regions import Patches, grown
from clew.formats.reading import PICTURE_READERS, Hints
from core.maze_pictures import SMALL, awkward_files, painted, saved


@pytest.mark.parametrize("name", awkward_files())
def test_awkward_files_are_decoded_as_a_browser_shows_them(name):
    data, walls = awkward_files()[name]
    assert np.array_equal(read_picture(data).maze.to_blocks(), walls)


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


@given(arrays(np.uint8, array_shapes(min_dims=2, max_dims=2, max_side=24)), st.integers(0, 30))
def test_growing_is_the_maximum_filter_of_scipy(array, reach):
    assert np.array_equal(grown(array, reach), ndimage.maximum_filter(array, 2 * reach + 1, mode="constant"))
