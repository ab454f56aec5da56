"""Places and sizes as users write them."""

import re

from .errors import MazeError

Place = tuple[int, ...]
"""(row, column) from zero at the top left, or (ring, position); with floors or bridges, a layer follows."""


def place_text(place: Place) -> str:
    return ",".join(map(str, place))


def _numbers(text: str, separators: str) -> tuple[int, ...]:
    """The whole numbers in `text`, or none if it holds anything else."""
    parts = re.split(rf"\s*[{separators}]\s*", text.strip().strip("([]) "), maxsplit=3)
    return tuple(map(int, parts)) if all(re.fullmatch(r"-?\d{1,12}", part) for part in parts) else ()


def parse_place(text: str, what: str) -> Place:
    """The place in "3,4", "(3, 4)" or "3,4,1"."""
    if len(place := _numbers(text[:200], ",; ")) not in (2, 3):
        raise MazeError(f"The {what} must be a row and a column, such as 3,4, not {text[:40]!r}.")
    return place


def parse_size(text: str) -> tuple[int, int]:
    """The width and height in "40x30"; one number serves for both."""
    if len(size := _numbers(text[:200], "xX×*,")) not in (1, 2):
        raise MazeError(f"The size must be WIDTHxHEIGHT, such as 40x30, not {text[:40]!r}.")
    return size[0], size[-1]
