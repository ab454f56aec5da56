"""A picture as a code for each pixel and a table of colours, so that a test of colour is one look-up."""

import re
from functools import cache

import numpy as np

from ...arrays import Array
from ...errors import MazeError
from .decoding import check_size
from .masks import Box, spread

SAME = 14
"""Colours that differ by no more than this in every channel count as one."""
STRIP = 1 << 17
"""Pixels handled at once: temporary arrays stay small, and in the processor's cache."""

_GREYS = np.array([(level, level, level, 255) for level in range(256)], np.uint8)


class Picture:
    """`pixels` are RGB or RGBA bytes, or indices into an RGBA `palette`, which defaults to greys."""

    def __init__(self, pixels: Array, palette: Array = _GREYS) -> None:
        self.pixels, self.palette = pixels, palette
        self.height, self.width = pixels.shape[:2]
        self.rows = spread(self.height, max(24, 40_000 // self.width))
        """Some rows that stand for the whole."""
        self.paper = 255
        sample = self._channels(pixels[self.rows][:, spread(self.width, 200)])
        if sample.shape[-1] == 4 and (sample[..., 3] < 128).any():
            # What is transparent shows as white, unless the drawing would vanish on it.
            drawn = sample[sample[..., 3] > sample[..., 3].max() // 2][:, :3]
            light, dark = (drawn.min(axis=1) > 190).sum(), (drawn.max(axis=1) < 140).sum()
            self.paper = 0 if light > len(drawn) / 5 and dark < len(drawn) / 40 else 255
        if pixels.ndim == 2:
            self.codes, self.colours = pixels, self._opaque(palette).astype(np.float32)
        else:
            self.codes, self.colours = self._rounded(), _rounded_colours()

    def _channels(self, pixels: Array) -> Array:
        return self.palette.take(pixels, axis=0) if self.pixels.ndim == 2 else pixels

    def _opaque(self, channels: Array) -> Array:
        if channels.shape[-1] == 3 or channels[..., 3].min(initial=255) > 250:
            return channels[..., :3]
        alpha = channels[..., 3:].astype(np.uint16)
        return ((channels[..., :3] * alpha + self.paper * (255 - alpha)) // 255).astype(np.uint8)

    def _strips(self) -> list[slice]:
        step = max(1, STRIP // self.width)
        return [slice(top, top + step) for top in range(0, self.height, step)]

    def _rounded(self) -> Array:
        """[row, column] -> the top five bits of red, of green and of blue."""
        codes = np.empty((self.height, self.width), np.uint16)
        for strip in self._strips():
            part = np.ascontiguousarray(self.pixels[strip])
            if part.shape[2] == 3 or part.view("<u4").min() < 251 << 24:
                part = np.dstack([self._opaque(part), part[..., 0]])
            words = part.view("<u4")[..., 0]
            # One product moves red to bits 22 to 26 and blue to 27 to 31; green then goes below them.
            codes[strip] = ((words & 0xF800F8) * 0x80100 >> 17) & 0x7FE0 | words >> 11 & 31
        return codes

    def rgb(self, *index: Array | slice) -> Array:
        """The true colours of some pixels."""
        return self._opaque(self._channels(self.pixels[index]))

    def backdrop(self) -> Array:
        """The whole picture as RGB."""
        backdrop = np.empty((self.height, self.width, 3), np.uint8)
        for strip in self._strips():
            backdrop[strip] = self.rgb(strip)
        return backdrop

    def part(self, box: Box) -> "Picture":
        check_size(*self.codes[box].shape)
        return Picture(self.pixels[box], self.palette)

    def edges(self) -> Array:
        """[row, column] -> whether the brightness changes sharply below the pixel or to its right."""
        levels = (self.colours.mean(axis=1) / 2).astype(np.int8)[self.codes]
        edges = np.zeros(levels.shape, bool)
        for side, marks in ((levels, edges), (levels.T, edges.T)):
            marks[:-1] |= abs(side[1:] - side[:-1]) > SAME
        return edges

    def where(self, chosen: Array) -> Array:
        """[row, column] -> whether the pixel's colour is `chosen` in the table."""
        ranges = np.flatnonzero(np.diff(chosen, prepend=False, append=False)).reshape(-1, 2).tolist()
        mask = np.zeros(self.codes.shape, bool)
        for strip in self._strips():
            if len(ranges) > 4:
                chosen.take(self.codes[strip], out=mask[strip], mode="wrap")
                continue
            # A few comparisons are quicker than a look-up. Codes below a range wrap round to above it.
            for first, stop in ranges:
                mask[strip] |= self.codes[strip] - first <= stop - first - 1
        return mask


@cache
def _rounded_colours() -> Array:
    codes = np.arange(1 << 15)
    return np.stack([codes >> 5 & 31, codes & 31, codes >> 10], axis=1).astype(np.float32) * 8 + 3.5


def apart(colours: Array, colour: Array) -> Array:
    """The greatest difference in any channel."""
    red, green, blue = (abs(colours[..., channel] - np.float32(colour[channel])) for channel in range(3))
    return np.maximum(np.maximum(red, green), blue)


def commonest(colours: Array, most: int = 1) -> list[Array]:
    """Up to `most` distinct colours of a list, the commonest first."""
    found: list[Array] = []
    colours = colours[spread(len(colours), 3000)]
    while len(colours) and len(found) < most:
        coarse = (colours // 16).astype(np.int32) @ np.array([256, 16, 1], np.int32)
        alike = colours[apart(colours, colours[(coarse == np.bincount(coarse).argmax()).argmax()]) <= SAME]
        found.append(np.sort(alike, axis=0)[len(alike) // 2].astype(np.float32))
        colours = colours[apart(colours, found[-1]) > SAME]
    return found


def blend(colours: Array, floor: Array, wall: Array) -> Array:
    """How far each colour lies from `floor` (0) towards `wall` (1); zero if it is no mixture of them."""
    towards, offsets = wall - floor, colours - floor
    shares = (offsets * towards).sum(axis=-1) / max(1, (towards * towards).sum())
    astray = apart(offsets - shares[..., None] * towards, np.zeros(3))
    return np.where(
        (astray <= SAME + abs(towards).max() * shares.clip(0.2, 1) / 4) & (shares < 2.6), shares, 0
    )


def hues(colours: Array, least: int = 90) -> Array:
    """Degrees round the colour wheel from red; -1 where the channels differ by less than `least`."""
    red, green, blue = colours.T
    degrees = np.degrees(np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue)) % 360
    return np.where(apart(colours - colours[:, [1, 2, 0]], np.zeros(3)) >= least, degrees, -1)


def to_hex(colour: Array) -> str:
    return "#" + colour.astype(np.uint8).tobytes().hex()


def from_hex(text: str) -> Array:
    if not re.fullmatch("#?[0-9a-fA-F]{6}", text):
        raise MazeError(f"The wall of a picture must be a colour such as #000000, not {text!r}.")
    return np.array(list(bytes.fromhex(text[-6:])), np.float32)
