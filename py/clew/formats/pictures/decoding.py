"""Picture files to pixels, outside the browser."""

import io
import warnings

import numpy as np

from ...arrays import Array
from ...errors import MazeError
from ...grids.blocks import MAX_BLOCKS, BlockGrid

GREYS = np.array([(level, level, level, 255) for level in range(256)], np.uint8)
MAX_PIXELS = MAX_BLOCKS
MAX_SIDE = BlockGrid.max_side


def check_size(width: int, height: int) -> None:
    """Refuse a picture that is empty or too large."""
    if not 0 < width * height <= MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise MazeError(
            f"The picture is {width}×{height} pixels: the limit is {MAX_SIDE:,} on a side "
            f"and from 1 to {MAX_PIXELS:,} in all."
        )


def unpack(data: bytes) -> tuple[Array, Array]:
    """A file's RGBA pixels; or its indices and their RGBA palette, which are much quicker to read."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "BMP", "GIF", "JPEG", "WEBP"))
            check_size(*image.size)
            if image.format == "BMP" and image.mode == "1" and data[14] >= 40 and data[28] > 1:
                # Pillow takes any BMP of pure black and white to have a bit to a pixel. Tint the black.
                black = 14 + data[14]
                return unpack(data[:black] + b"\1" + data[black + 1 :])
            # As in a browser: an animation shows its first frame, and a WebP is not turned.
            if image.info.get("default_image"):
                image.seek(1)
            if image.format != "WEBP":
                ImageOps.exif_transpose(image, in_place=True)
            image.load()
    except MazeError:
        raise
    except Image.DecompressionBombError:
        raise MazeError(f"The picture is too large: the limit is {MAX_PIXELS:,} pixels.") from None
    except UnidentifiedImageError:
        raise MazeError("The picture is damaged, or is not a BMP, PNG, GIF, JPEG or WebP.") from None
    except Exception as error:  # Pillow's decoders raise errors of many types.
        raise MazeError(f"The picture is damaged or cut short: {error}.") from None
    if image.mode == "I;16":
        # Pillow's own conversion would clip the levels, not scale them.
        levels = np.asarray(image)
        opacity = 255 * (levels != image.info.get("transparency", -1))
        image = Image.fromarray(np.dstack([levels >> 8, opacity]).astype(np.uint8))
    if image.mode in ("1", "L", "P"):
        swatch = image.crop((0, 0, 256, 1))
        swatch.putdata(range(256))
        return np.asarray(image).view(np.uint8), np.asarray(swatch.convert("RGBA"))[0]
    if image.mode != "RGBA" and (image.mode != "RGB" or image.has_transparency_data):
        image = image.convert("RGBA")
    # A strip at a time, since Pillow would hold two more copies of the whole.
    pixels = np.empty((image.height, image.width, 4), np.uint8)
    for top in range(0, image.height, 32):
        strip = image.crop((0, top, image.width, min(top + 32, image.height)))
        pixels[top : top + 32].ravel()[:] = np.frombuffer(
            strip.tobytes("raw", f"{image.mode}X"[:4]), np.uint8
        )
    return pixels, GREYS


def decode(data: bytes) -> Array:
    """The pixels of a BMP, PNG, GIF, JPEG or WebP, as a browser gives them: [row, column, RGBA]."""
    pixels, palette = unpack(data)
    return pixels if pixels.ndim == 3 else palette.take(pixels, axis=0)
