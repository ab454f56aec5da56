"""A laid-out page, which the PDF and HTML both show. Lengths are in points from its top left corner."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...arrays import Array
from ..shapes import Fill, Stroke

INCH = 72.0
MILLIMETRE = INCH / 25.4
LEAST_LINE = 0.75
"""Print-on-demand presses may lose a finer line."""
BLACK, WHITE = "#000000", "#ffffff"
_SMALL = 50
"""In segments."""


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


def bottom_of(item: Item) -> float:
    if isinstance(item, Stroke | Fill):
        return float(item.segments[:, -1, 1].max())
    return item.baseline if isinstance(item, Label) else item.box.bottom


def remembering(paint: Callable[[Stroke | Fill], str]) -> Callable[[Stroke | Fill], str]:
    """Paints each small shape only once: rules, arrows and pictures are the same on many pages."""
    painted: dict[tuple[Any, ...], str] = {}

    def paint_once(shape: Stroke | Fill) -> str:
        if len(shape.segments) > _SMALL:
            return paint(shape)
        key = tuple({**vars(shape), "segments": (shape.segments.shape, shape.segments.tobytes())}.values())
        if key not in painted:
            painted[key] = paint(shape)
        return painted[key]

    return paint_once


@dataclass
class Page:
    width: float
    height: float
    items: list[Item] = field(default_factory=list)
    """In the order of painting."""
    bookmark: str = ""
