"""The painter of pixels. Shapes come to it already placed, so that their unit is a pixel."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from .colours import rgb
from .coverage import add_fill, add_stroke, spans
from .segments import bands, spread
from .shapes import Fill, Mosaic, Shape, Stroke

SMOOTH = 15
"""How many shades an edge has, up to solid."""
_PIXELS_AT_ONCE = 1 << 20


class Picture(NamedTuple):
    pixels: Array
    """[row, column] -> an index into the palette; or, without one, its red, green and blue."""
    palette: Array | None

    def rgb(self) -> Array:
        return self.pixels if self.palette is None else self.palette.take(self.pixels, axis=0)


def paint(shapes: Iterable[Shape], size: tuple[int, int], background: str, shades: int = SMOOTH) -> Picture:
    painter = Painter(size, shades)
    pixels = painter.paint(shapes, background)
    return Picture(pixels, painter.palette)


class Painter:
    """Paints pictures that share a palette, which grows as colours are laid over one another."""

    def __init__(self, size: tuple[int, int], shades: int = SMOOTH) -> None:
        self.size, self.shades = size, shades
        self._indices: dict[tuple[int, ...], int] = {}
        self._cover = np.zeros(size[::-1], np.uint8)
        """How much of each pixel the present shape covers, in shades."""

    @property
    def palette(self) -> Array:
        return np.array(list(self._indices), np.uint8)

    def paint(self, shapes: Iterable[Shape], background: str | Array) -> Array:
        """A new picture's pixels, as indices into the palette, on a colour or on an earlier picture."""
        self._pixels = np.zeros(self._cover.shape, np.uint8)
        if not isinstance(background, str):
            self._pixels = background.copy()
        elif paper := self._indexed([rgb(background)])[0]:
            self._pixels[:] = paper
        for shape in shapes:
            if isinstance(shape, Mosaic):
                self._lay(shape)
            elif isinstance(shape, Stroke):
                self._blend(shape.colour, add_stroke(self._cover, shape, self.shades))
            elif shape.role == "ground":
                self._fill_unsmoothed(shape)
            else:
                self._blend(shape.colour, add_fill(self._cover, shape, self.shades))
        return self._pixels

    def indices(self, colours: Iterable[Iterable[int]]) -> list[int]:
        """The colours' places in the palette, to which any new ones are added."""
        return [self._indices.setdefault(tuple(colour), len(self._indices)) for colour in colours]

    def _indexed(self, colours: Iterable[Iterable[int]]) -> Array:
        """Likewise as pixels. Those of the picture are widened if they could not hold them."""
        indices = self.indices(colours)
        self._pixels = self._pixels.astype(np.min_scalar_type(len(self._indices) - 1), copy=False)
        return np.array(indices, self._pixels.dtype)

    def _blend(self, colour: str, rows: slice) -> None:
        """Lay the colour on as `_cover` says, and clear that."""
        for band in bands(len(self._cover[rows]), self.size[0], _PIXELS_AT_ONCE):
            cover = self._cover[rows][band].ravel()
            touched = np.flatnonzero(cover > 0)
            # Each mixture of a colour beneath and a shade is worked out only once.
            mixtures = (
                self._pixels[rows][band].ravel()[touched].astype(np.int32) * (SMOOTH + 1) + cover[touched]
            )
            cover[touched] = 0
            present = np.flatnonzero(counts := np.bincount(mixtures))
            under, shades = np.divmod(present, SMOOTH + 1)
            beneath, shares = self.palette[under], (shades / self.shades)[:, None]
            blends = beneath * (1 - shares) + shares * rgb(colour)
            indices = self._indexed(blends.round().astype(np.uint8).tolist())
            table = np.zeros(len(counts), indices.dtype)
            table[present] = indices
            self._pixels[rows][band].ravel()[touched] = table[mixtures]

    def _fill_unsmoothed(self, fill: Fill) -> None:
        index = self._indexed([rgb(fill.colour)])[0]
        width = self.size[0]
        rows, lefts, rights = spans(fill.segments, self.size, 1)
        firsts, stops = (np.ceil(edges - 0.5).astype(np.intp) for edges in (lefts, rights))
        for band in bands(len(rows), int((stops - firsts).max(initial=1)) + 1, _PIXELS_AT_ONCE):
            owners, numbers = spread(stops[band] - firsts[band])
            self._pixels.ravel()[(rows[band] * width + firsts[band])[owners] + numbers] = index

    def _lay(self, mosaic: Mosaic) -> None:
        """Each pixel takes the colour of the rectangle that its middle is in."""
        width, height = self.size
        top, rows = _rectangles_along(mosaic.down, height)
        left, columns = _rectangles_along(mosaic.across, width)
        indices = np.append(np.uint8(0), self._indexed(map(rgb, mosaic.colours)))
        area = self._pixels[top : top + len(rows), left : left + len(columns)]
        for band in bands(len(rows), len(columns) + 1, _PIXELS_AT_ONCE):
            first = rows[band.start]
            numbers = mosaic.numbers[first : rows[band.stop - 1] + 1].take(columns, axis=1)
            numbers = numbers.take(rows[band] - first, axis=0)
            # Arithmetic is several times as quick as a masked copy.
            area[band] *= numbers == 0
            area[band] += numbers * indices[1] if len(indices) == 2 else indices.take(numbers)


def _rectangles_along(edges: Array, pixels: int) -> tuple[int, Array]:
    """The first pixel that lies between the edges, and the rectangle of that and each later one."""
    firsts = np.ceil(edges.round(6) - 0.5).clip(0, pixels).astype(np.intp)
    return int(firsts[0]), np.repeat(np.arange(len(edges) - 1), np.diff(firsts))
