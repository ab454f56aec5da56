"""PNG files, written by pypng."""

from io import BytesIO

import numpy as np
import png

from ..model.maze import Maze
from ..model.solution import Solution
from .pixels import Picture
from .plan import raster_plan
from .raster import draw
from .style import DEFAULT, Style

_MOST_IN_A_PALETTE = 256
_LARGE = 4_000_000
"""Past this many bytes of pixels, zlib's usual effort takes far longer for little gain."""


def encode_png(maze: Maze, solution: Solution | None = None, style: Style = DEFAULT) -> bytes:
    """The maze as a PNG file."""
    return picture_png(draw(maze, solution, raster_plan(maze, "png", style)))


def picture_png(picture: Picture, dots_per_metre: int | None = None) -> bytes:
    """Any picture as a PNG file."""
    pixels, palette = picture
    if palette is not None and len(palette) > _MOST_IN_A_PALETTE:
        pixels, palette = picture.rgb(), None
    height, width = pixels.shape[:2]
    rows, depth = pixels.reshape(height, -1), 8
    if palette is not None and len(palette) <= 16:
        rows, depth = pixels[:, ::2] * np.uint8(16), 4
        rows[:, : width // 2] |= pixels[:, 1::2]
    writer = png.Writer(
        width,
        height,
        greyscale=False,
        bitdepth=depth,
        palette=None if palette is None else palette.tolist(),
        x_pixels_per_unit=dots_per_metre,
        y_pixels_per_unit=dots_per_metre,
        unit_is_meter=True,
        compression=3 if rows.size > _LARGE else 6,
    )
    file = BytesIO()
    writer.write_packed(file, (row.tobytes() for row in rows))
    return file.getvalue()
