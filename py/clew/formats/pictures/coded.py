"""A picture as a code for each pixel and a table of colours, so that a test of colour is one look-up."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...arrays import Array
from ...model.backdrop import project
from ..reading import Stroke
from .decoding import GREYS
from .regions import Box, closed, some_rows, spread

Edges = list[tuple[Array, Array]]
SAME = 14
"""Colours that differ by no more than this in every channel count as one."""
WHITE = 240
"""The brightness of paper in good light."""
WALL_PAINT, FLOOR_PAINT = -2, -1
"""Where the user's two paints stand in a table of colours."""

_STRIP = 1 << 17
"""Pixels handled at once: temporary arrays stay small, and in the processor's cache."""
_WORKING_PIXELS = 2_200_000
_LEAST_CORRIDOR = 7
"""A larger picture is shrunk, for as long as its corridors keep this many pixels."""
_MOST_AVERAGED = 5


def apart(colours: Array, colour: Array) -> Array:
    """The greatest difference in any channel."""
    red, green, blue = (abs(colours[..., k].astype(np.float32) - colour[..., k]) for k in range(3))
    return np.maximum(np.maximum(red, green), blue)


def vividness(colours: Array) -> Array:
    """The greatest difference between two channels of each colour."""
    return apart(colours, colours[..., [1, 2, 0]])


def places_of(edges: Edges) -> tuple[Array, Array]:
    """The rows and the columns of some edges."""
    (rows, across), (columns, down) = edges
    return np.append(rows, down), np.append(across, columns)


def _strips(array: Array) -> Iterator[slice]:
    step = max(1, _STRIP // array.shape[1])
    return (slice(top, top + step) for top in range(0, len(array), step))


@dataclass(frozen=True, eq=False)
class Picture:
    codes: Array
    """[row, column] -> an index into `colours`."""
    colours: Array
    matrix: Array
    """Projects this picture's (row, column, 1) onto the original's."""

    @classmethod
    def of(cls, pixels: Array, palette: Array = GREYS) -> "Picture":
        """From RGB or RGBA bytes, or from indices into an RGBA `palette`."""
        paper = _paper_behind(pixels, palette)
        if pixels.ndim == 2:
            codes, colours = pixels, _opaque(palette, paper)
        else:
            codes = np.empty(pixels.shape[:2], np.uint16)
            for strip in _strips(pixels):
                codes[strip] = _rounded(pixels[strip], paper)
            every = np.arange(1 << 15)
            colours = np.stack([every >> 10, every >> 5 & 31, every & 31], axis=1) * 8 + 4
            rows = some_rows(pixels)
            colours[codes[rows]] = _opaque(pixels[rows], paper)
        paints = [(0, 0, 0), (255, 255, 255)]
        return cls(codes, np.concatenate([colours, paints]).astype(np.uint8), np.eye(3))

    def look_up(self, table: Array) -> Array:
        """[row, column] -> the table's entry for the pixel's colour."""
        found = np.empty(self.codes.shape + table.shape[1:], table.dtype)
        for strip in _strips(self.codes):
            table.take(self.codes[strip], axis=0, out=found[strip], mode="wrap")
        return found

    def where(self, is_chosen: Array) -> Array:
        """`look_up` for a table of booleans. One range of codes takes just a comparison, which is quicker."""
        chosen = np.flatnonzero(is_chosen[:WALL_PAINT]).tolist()
        if self.codes.dtype != np.uint8 or (len(chosen) and np.ptp(chosen) >= len(chosen)):
            return self.look_up(is_chosen)
        return (
            (self.codes >= chosen[0]) & (self.codes <= chosen[-1])
            if len(chosen)
            else np.zeros_like(self.codes, bool)
        )

    @cached_property
    def sample(self) -> Array:
        """The codes of a few thousand pixels."""
        codes = self.codes[some_rows(self.codes)].ravel()
        return codes[spread(len(codes), 4000)]

    @cached_property
    def _steps(self) -> list[Array]:
        """Across and then down: for some lines, the change of colour after each pixel."""
        lines = (self.colours[side[some_rows(side)]] for side in (self.codes, self.codes.T))
        return [apart(line[:, 1:], line[:, :-1]) for line in lines]

    @cached_property
    def sharpness(self) -> float:
        """The change of colour from which on a step is an edge, and not grain."""
        seen = np.sort(np.concatenate([step[step > SAME] for step in self._steps]))
        return max(SAME, float(seen[len(seen) * 9 // 10]) / 4) if len(seen) else SAME

    @cached_property
    def edges(self) -> Edges:
        """Across and then down: the line and the pixel before the steepest step of each edge."""
        found = []
        for side, steps in zip((self.codes, self.codes.T), self._steps, strict=True):
            beside = np.pad(steps, ((0, 0), (1, 1)))
            is_steepest = steps + 4 >= np.maximum(beside[:, :-2], beside[:, 2:])
            lines, at = np.nonzero(is_steepest & (steps > self.sharpness))
            found.append((some_rows(side)[lines], at))
        return found

    def near_edges(self, edges: Edges, reach: int = 2) -> Array:
        """[edge] -> the codes of `reach` pixels on either side of it."""
        return np.concatenate(
            [
                side[
                    lines[:, None], (at[:, None] + np.arange(1 - reach, 1 + reach)).clip(0, side.shape[1] - 1)
                ]
                for side, (lines, at) in zip((self.codes, self.codes.T), edges, strict=True)
            ]
        )

    def _moved(self, codes: Array, matrix: Array | list[list[int]]) -> "Picture":
        return replace(self, codes=codes, matrix=self.matrix @ matrix)

    def cropped(self, box: Box) -> "Picture":
        return self._moved(self.codes[box], [[1, 0, box[0].start], [0, 1, box[1].start], [0, 0, 1]])

    def compact(self) -> "Picture":
        """The picture with only the colours that it uses, which are mostly far fewer."""
        if self.codes.dtype == np.uint8:
            return self
        is_used = np.zeros(len(self.colours), bool)
        is_used[self.codes.ravel()] = is_used[WALL_PAINT:] = True
        numbers = (is_used.cumsum() - 1).astype(np.uint8 if is_used.sum() <= 256 else np.uint16)
        return replace(self, codes=self.look_up(numbers), colours=self.colours[is_used])

    def shrunk(self) -> "Picture":
        """The picture at a size that is quick to read, if it can spare the detail."""
        # A picture that is out of focus has no sharp edges until it is smaller.
        is_soft = self.codes.size > _WORKING_PIXELS / 4 and self.sharpness == SAME
        wanted = _WORKING_PIXELS / 8 if is_soft else _WORKING_PIXELS
        if self.codes.size <= wanted:
            return self
        edges = np.concatenate([at + 1 for _, at in self.edges])
        if (exact := int(np.gcd.reduce(edges, initial=np.gcd(*self.codes.shape)))) > 1 and len(edges):
            return self._moved(self.codes[::exact, ::exact], np.diag([exact, exact, 1]))
        # Pixels a little apart differ across a soft edge, and hardly at all in grain.
        lines = self.colours[self.codes[some_rows(self.codes)]]
        steps = apart(lines[:, 4:], lines[:, :-4])
        gaps = np.sort(np.diff(np.flatnonzero(steps > steps.max(initial=0) / 3)))
        gaps = gaps[gaps > 1] + 4
        spare = int(gaps[len(gaps) // 2]) // _LEAST_CORRIDOR if len(gaps) else 1
        factor = min(spare, int(np.ceil((self.codes.size / wanted) ** 0.5)), _MOST_AVERAGED)
        return self if factor < 2 else self.averaged(factor)

    def averaged(self, factor: int) -> "Picture":
        """A pixel for each square of side `factor`, in its mean colour."""
        height, width = (size // factor for size in self.codes.shape)
        # The five top bits of each channel lie ten bits apart, so one sum adds all three.
        lanes = (self.colours >> 3).astype(np.uint32) @ np.array([1 << 20, 1 << 10, 1], np.uint32)
        total = np.zeros((height, width), np.uint32)
        for row, column in np.ndindex(factor, factor):
            total += lanes.take(self.codes[row::factor, column::factor][:height, :width])
        levels = np.stack([total >> 20, total >> 10 & 1023, total & 1023], axis=2).astype(np.float32)
        smaller = Picture.of((levels * np.float32(255 / 31 / factor**2)).astype(np.uint8))
        return replace(smaller, matrix=self.matrix @ np.diag([factor, factor, 1]))

    def evenly_lit(self, parts: int) -> "Picture":
        """The picture without shadows: each pixel is measured against the paper within 1/`parts` of it."""
        brightness = self.look_up(self.colours.mean(axis=1).astype(np.uint8))
        reach = max(self.codes.shape) // parts + 1
        paper = closed(brightness, reach)
        gains = (WHITE / np.maximum(np.arange(256), paper.max() / 4 + 1)).astype(np.float32)
        pixels = self.look_up(self.colours)
        for strip in _strips(pixels):
            pixels[strip] = np.minimum(pixels[strip] * gains.take(paper[strip])[..., None], 255)
        return replace(Picture.of(pixels).compact(), matrix=self.matrix)

    def projected(self, matrix: Array, size: tuple[int, int], shades: Array) -> tuple["Picture", Array]:
        """A picture of this size, whose pixels come from where the matrix sends them; and so for `shades`.

        The shades are blended from four pixels, so that a slanting line does not come out ragged.
        """
        codes, blended = np.empty(size, self.codes.dtype), np.empty(size, np.uint8)
        rows, columns = (np.arange(side, dtype=np.float32) + 0.5 for side in size)
        width, flat_codes, flat_shades = shades.shape[1], self.codes.ravel(), shades.ravel()
        for strip in _strips(codes):
            (down, top), (across, left) = (
                np.modf((at - 0.5).clip(0, side - 1.01))
                for at, side in zip(project(matrix, rows[strip, None], columns), shades.shape, strict=True)
            )
            first = top.astype(np.intp) * width + left.astype(np.intp)
            upper, lower = (
                flat_shades.take(at) * (1 - across) + flat_shades.take(at + 1) * across
                for at in (first, first + width)
            )
            blended[strip] = upper + (lower - upper) * down
            codes[strip] = flat_codes.take(first + (down > 0.5) * width + (across > 0.5))
        return self._moved(codes, matrix), blended

    @property
    def inverse(self) -> Array:
        """Projects the original onto this picture."""
        first, second, third = self.matrix.T
        rows = np.array([np.cross(second, third), np.cross(third, first), np.cross(first, second)])
        return np.asarray(rows / (rows[0] @ first))

    def from_original(self, points: Array | tuple[tuple[float, ...], ...]) -> Array:
        """[point] -> its (row, column) here."""
        return np.stack(project(self.inverse, *np.array(points, float).T), axis=1)

    def painted(self, strokes: tuple[Stroke, ...]) -> "Picture":
        """The picture with the user's strokes of wall and floor on it."""
        paints = {"wall": len(self.colours) + WALL_PAINT, "floor": len(self.colours) + FLOOR_PAINT}
        if not (strokes := tuple(stroke for stroke in strokes if stroke.role in paints)):
            return self
        codes = self.codes.astype(np.uint16)
        for role, radius, points in strokes:
            line, reach = self.from_original(points), max(0.5, radius / self.matrix[0, 0])
            for start, end in zip(line, [*line[1:], line[-1]], strict=True):
                for centre in np.linspace(start, end, int(2 * abs(end - start).max() / reach) + 1):
                    (top, left), (bottom, right) = (np.round(centre + to).clip(0) for to in (-reach, reach))
                    codes[int(top) : int(bottom), int(left) : int(right)] = paints[role]
        return replace(self, codes=codes)


def flattened(pixels: Array, palette: Array = GREYS) -> Array:
    """The true colours of the pixels that `Picture.of` takes, as [row, column, RGB] bytes."""
    paper = _paper_behind(pixels, palette)
    return _opaque(palette, paper)[pixels] if pixels.ndim == 2 else _opaque(pixels, paper)


def _paper_behind(pixels: Array, palette: Array) -> int:
    """What is transparent shows as white, unless the drawing would vanish on that."""
    sample = pixels[some_rows(pixels)]
    sample = palette[sample] if pixels.ndim == 2 else sample
    if sample.shape[-1] == 3 or sample[..., 3].min() > 127:
        return 255
    drawn = sample[sample[..., 3] > sample[..., 3].max() // 2][:, :3]
    light, dark = (drawn.min(axis=1) > 190).sum(), (drawn.max(axis=1) < 140).sum()
    return 0 if light > 8 * dark else 255


def _opaque(channels: Array, paper: int) -> Array:
    if channels.shape[-1] == 3 or channels[..., 3].min() > 250:
        return channels[..., :3]
    alpha = channels[..., 3:].astype(np.uint16)
    return ((channels[..., :3] * alpha + paper * (255 - alpha)) // 255).astype(np.uint8)


def _rounded(pixels: Array, paper: int) -> Array:
    """The top five bits of red, of green and of blue, as one number."""
    # Opaque RGBA is twice as quick to read as whole words, whose top byte is the alpha.
    if (
        pixels.shape[-1] == 4
        and (words := np.ascontiguousarray(pixels).view("<u4")[..., 0]).min() >> 24 > 250
    ):
        return np.asarray(words << 7 & 0x7C00 | words >> 6 & 0x3E0 | words >> 19 & 0x1F)
    red, green, blue = (
        channel.astype(np.uint16) >> 3 for channel in np.moveaxis(_opaque(pixels, paper), -1, 0)
    )
    return red << 10 | green << 5 | blue
