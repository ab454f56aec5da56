"""The error for bad input, and the checks that raise it."""

from collections.abc import Mapping
from typing import TypeVar

import numpy as np

Option = TypeVar("Option")


class MazeError(ValueError):
    """Bad input. The message names the cause and is fit to show to a user."""


def choose(options: Mapping[str, Option], name: str, what: str) -> Option:
    """The option called `name`, or an error that lists the choices."""
    if not isinstance(name, str) or name not in options:
        raise MazeError(f"There is no {what} called {str(name)[:40]!r}. Choose from: {', '.join(options)}.")
    return options[name]


def whole_number(value: object, what: str, least: int, most: int) -> int:
    """`value` as an int, provided that it is a whole number within the limits."""
    if not isinstance(value, int | np.integer) or not least <= value <= most:
        raise MazeError(f"The {what} must be a whole number from {least} to {most}, not {_shown(value)}.")
    return int(value)


def checked_number(value: object, what: str, least: float = 0, most: float = 1) -> float:
    """`value` as a float, provided that it is a number within the limits."""
    if not isinstance(value, int | float | np.integer | np.floating) or not least <= value <= most:
        raise MazeError(f"The {what} must be a number from {least:g} to {most:g}, not {_shown(value)}.")
    return float(value)


def _shown(value: object) -> str:
    """Text is quoted, lest "5" look like the number that was asked for."""
    return repr(value[:40]) if isinstance(value, str) else str(value)[:40]


def counted(count: int, noun: str) -> str:
    """For example "1 move" or "1,200 moves"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
