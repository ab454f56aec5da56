"""The shapes that every picture is made of. A painter needs to know nothing else.

*Segments* are an array of [segment, point, (x, y)], with y downward. A segment has two points, its
start and end; or three, with the control point of a quadratic curve between them, which is NaN where
the segment is straight. The pen lifts wherever a segment does not start at the end of the one before.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ..arrays import Array
from .segments import bands, rectangles

Cap = Literal["round", "square", "butt"]
Role = Literal["ground", "wall", "route", "start", "goal", "sign", "name"]


@dataclass(frozen=True, eq=False)
class Stroke:
    """Lines. Their joins are mitred if the caps are square, and otherwise round."""

    role: Role
    colour: str
    segments: Array
    width: float
    cap: Cap = "round"
    is_tile: bool = False
    """Its lines lie edge to edge, so are best not smoothed."""

    def placed(self, scale: float, x: float, y: float) -> "Stroke":
        return replace(self, segments=self.segments * scale + (x, y), width=self.width * scale)


@dataclass(frozen=True, eq=False)
class Fill:
    """Closed outlines, filled by the nonzero rule. Grounds meet edge to edge, so are best not smoothed."""

    role: Role
    colour: str
    segments: Array

    def placed(self, scale: float, x: float, y: float) -> "Fill":
        return replace(self, segments=self.segments * scale + (x, y))


@dataclass(frozen=True, eq=False)
class Mosaic:
    """Rectangles in rows and columns, which become pixels far sooner than their outlines would."""

    role: Role
    colours: list[str]
    numbers: Array
    """[row, column] -> 0 for nothing, or one more than the index of its colour."""
    across: Array
    """The x of each column's left edge, and of the last one's right edge."""
    down: Array

    def placed(self, scale: float, x: float, y: float) -> "Mosaic":
        return replace(self, across=self.across * scale + x, down=self.down * scale + y)

    def fills(self) -> Iterator[Fill]:
        """A rectangle for each unbroken stretch of one colour in a row."""
        for band in bands(*self.numbers.shape):
            padded = np.pad(self.numbers[band], ((0, 0), (1, 1)))
            rows, columns = np.nonzero(padded[:, 1:] != padded[:, :-1])
            numbers = padded[rows, columns + 1]
            for number in np.flatnonzero(np.bincount(numbers)[1:]) + 1:
                firsts = np.flatnonzero(numbers == number)
                left, right = self.across[columns[firsts]], self.across[columns[firsts + 1]]
                top, bottom = self.down[rows[firsts] + band.start], self.down[rows[firsts] + band.start + 1]
                yield Fill(self.role, self.colours[number - 1], rectangles(left, top, right, bottom))


Shape = Stroke | Fill | Mosaic


def vectors(shapes: Iterable[Shape]) -> Iterator[Stroke | Fill]:
    """The same picture in strokes and fills alone, none of them empty."""
    for shape in shapes:
        if isinstance(shape, Mosaic):
            yield from shape.fills()
        elif len(shape.segments):
            yield shape
