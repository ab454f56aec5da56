"""Paper sizes, and the margins that print-on-demand presses ask for. Lengths are in points."""

import re
from bisect import bisect_left
from typing import NamedTuple

from ..drawing.pdf.page import INCH, MILLIMETRE, Box
from ..errors import MazeError

PAPERS = {"a4": "A4", "a5": "A5", "letter": "8.5 × 11 in", "8x10": "8 × 10 in", "6x9": "6 × 9 in"}
_NAMED_SIZES = {"a4": "210x297mm", "a5": "148x210mm", "letter": "8.5x11"}
_UNITS = {"": INCH, "in": INCH, "mm": MILLIMETRE, "cm": 10 * MILLIMETRE}
_LEAST_SIDE, _MOST_SIDE = 3 * INCH, 48 * INCH

_THICKNESSES = (150, 300, 500, 700)
"""Past each of these numbers of pages, the binding takes another eighth of an inch."""
_LEAST_INNER = 0.375 * INCH
_INNER_SPARE = 0.25 * INCH
"""Added to what the press asks for, so that a pencil need not go into the fold."""


class Trim(NamedTuple):
    width: float
    height: float
    inner: float
    """The margin at the binding."""

    @property
    def outer(self) -> float:
        """The other three margins. Presses ask for a quarter of an inch; thumbs need more."""
        return min(max(0.07 * min(self.width, self.height), 0.32 * INCH), 0.55 * INCH)

    def area(self, number: int) -> Box:
        """What may be printed on a page. Odd pages are on the right, so are bound on their left."""
        left = self.inner if number % 2 else self.outer
        return Box(left, self.outer, self.width - self.inner - self.outer, self.height - 2 * self.outer)


def paper_size(paper: str) -> tuple[float, float]:
    """The width and height of "a4", "6x9", "170x240mm" and the like."""
    side = r"(\d{1,4}(?:\.\d+)?) *"
    found = re.fullmatch(rf"{side}(?:in|mm|cm)? *[x×] *{side}(in|mm|cm|)", _NAMED_SIZES.get(paper, paper))
    if not found:
        raise MazeError(
            f"There is no paper called {paper[:40]!r}. Choose from: {', '.join(PAPERS)}; "
            "or give a size, such as 7x10 in inches or 170x240mm."
        )
    width, height = (float(number) * _UNITS[found[3]] for number in found.group(1, 2))
    if not _LEAST_SIDE <= min(width, height) <= max(width, height) <= _MOST_SIDE:
        raise MazeError(
            f"Each side of the paper must be from 3 to 48 inches, not {paper}. "
            "For millimetres, write it like 170x240mm."
        )
    return width, height


def trim_for(paper: str, pages: int) -> Trim:
    binding = _LEAST_INNER + bisect_left(_THICKNESSES, pages) * INCH / 8
    return Trim(*paper_size(paper), binding + _INNER_SPARE)
