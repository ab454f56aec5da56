"""A laid-out page, which the PDF and HTML both show. Lengths are in points from its top left corner."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ...arrays import Array
from ..shapes import Fill, Stroke

INCH = 72.0
MILLIMETRE = INCH / 25.4
LEAST_LINE = 0.75
"""Print-on-demand presses may lose a finer line."""
BLACK, WHITE = "#000000", "#ffffff"


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(self.left + left, self.top + top, self.width - left - right, self.height - top - bottom)


class Label(NamedTuple):
    """Text in the embedded font; or text that no font here can set, which HTML leaves to the browser."""

    text: str
    left: float
    baseline: float
    width: float
    size: float
    bold: bool
    colour: str


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: Array
    """Bytes by [row, column] for grey, or [row, column, RGB]."""
    box: Box
    text: str = ""
    """What it says, if it is a picture of text."""


Item = Stroke | Fill | Label | Picture


@dataclass
class Page:
    width: float
    height: float
    items: list[Item] = field(default_factory=list)
    """In the order of painting."""
    bookmark: str = ""
