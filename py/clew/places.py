"""Places and sizes as users write them."""

import re

from .errors import MazeError

Place = tuple[int, int]
"""(row, column) from zero at the top left; (ring, position) in a polar maze."""


def _parse_pair(text: str, separators: str) -> tuple[int, int] | None:
    found = re.fullmatch(rf"[\s(\[]*(-?\d{{1,12}})\s*[{separators}]\s*(-?\d{{1,12}})[\s)\]]*", text)
    return (int(found[1]), int(found[2])) if found else None


def parse_place(text: str, what: str) -> Place:
    """The place in "3,4" or "(3, 4)"."""
    if not (place := _parse_pair(text, ",; ")):
        raise MazeError(f"The {what} must be a row and a column, such as 3,4, not {text[:40]!r}.")
    return place


def parse_size(text: str) -> tuple[int, int]:
    """The width and height in "40x30"; one number serves for both."""
    if not (size := _parse_pair(text, "xX×*,") or _parse_pair(f"{text}x{text}", "x")):
        raise MazeError(f"The size must be WIDTHxHEIGHT, such as 40x30, not {text[:40]!r}.")
    return size
