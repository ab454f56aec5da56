"""The legend of a text maze: the role that each symbol plays."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..errors import MazeError

WALL, FLOOR, START, GOAL, ROUTE = ROLES = ("wall", "floor", "start", "goal", "route")

Role = str | float
"""One of `ROLES`, or the cost of entering floor that has this symbol."""
Legend = tuple[tuple[str, Role], ...]
LegendLike = str | Mapping[str, Role] | Iterable[tuple[str, Role]]

_ENTRY = re.compile(r"\s*(\S*?)=([\w.+-]+)(?:[,;]|\s|$)")


class Symbol(NamedTuple):
    """A line of the legend that a reading used."""

    text: str
    role: Role
    occurrences: int


def shown(symbol: str) -> str:
    """A symbol as a message names it."""
    return "blank" if symbol == " " else repr(symbol)


def checked_legend(legend: LegendLike) -> Legend:
    """A legend from a mapping, from pairs, or from text such as "#=wall blank=floor ~=2.5"."""
    entries = dict(_entries(legend) if isinstance(legend, str) else legend)
    return tuple((str(symbol), _role(str(symbol), role)) for symbol, role in entries.items())


def legend_text(legend: Legend) -> str:
    """A legend as `checked_legend` and the command take it."""
    return " ".join(f"{symbol.strip() or 'blank'}={role}".removesuffix(".0") for symbol, role in legend)


def _entries(text: str) -> list[tuple[str, Role]]:
    entries: list[tuple[str, Role]] = []
    at = 0
    while text[at:].strip():
        if not (entry := _ENTRY.match(text, at)):
            raise MazeError(
                f"A legend lists SYMBOL=ROLE, as in '#=wall blank=floor ~=5', not {text[at:][:40]!r}."
            )
        entries.append((" " if entry[1] in ("", "blank", "space") else entry[1], entry[2]))
        at = entry.end()
    return entries


def _role(symbol: str, role: Role) -> Role:
    if isinstance(role, str) and role.lower() in ROLES:
        return role.lower()
    try:
        cost = float(role)
    except (TypeError, ValueError):
        cost = math.nan
    if not 0 < cost < math.inf:
        raise MazeError(
            f"The role of {shown(symbol)} must be {', '.join(ROLES)} or a cost above 0, not {role!r}."
        )
    return cost
