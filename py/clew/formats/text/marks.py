"""Telling the ends and the drawn route from the other symbols of a table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...model.maze import MAX_GOALS
from ...places import Place
from ..ends import count_neighbours, with_marks
from ..reading import Hints, Unclear
from .symbols import GOALS, REPEATS, STARTS, TRAILS, shown
from .table import Table


class Marks(NamedTuple):
    start: Place | None
    goals: list[Place]
    route: Array | None
    strangers: list[str]
    """The symbols that are neither an end nor a route."""


def find_marks(table: Table, spare: list[str], hints: Hints, step: int = 1) -> Marks:
    """What the `spare` symbols mark. A place of the maze is `step` blocks across."""
    counts = {symbol: table.counts[symbol] for symbol in spare}

    def take(candidates: Sequence[str]) -> str | None:
        for symbol in candidates:
            if 0 < counts.get(symbol, 0) <= REPEATS.get(symbol, 1):
                del counts[symbol]
                return symbol
        return None

    start, goal = take(STARTS), take(GOALS)
    # Symbols that stand once, if they are just enough, are the missing ends.
    singles = [symbol for symbol in counts if counts[symbol] == 1 and symbol != " "]
    singles.sort(key=lambda symbol: int(symbol[:9]) if symbol.isdecimal() else 0)
    if len(singles) == [start, goal].count(None):
        start, goal = start or take(singles), goal or take(singles)
    starts, goals = (table.places(symbol, MAX_GOALS) if symbol else [] for symbol in (start, goal))
    if start and len(starts) > 1 and hints.start is None:
        if goal or len(starts) > 2:
            choices = {
                f"Start at {table.where(place)}": replace(hints, start=(place[0] // step, place[1] // step))
                for place in starts
            }
            where = " and ".join(table.where(place) for place in starts[:2])
            raise Unclear(f"More than one start is marked {shown(start)}: at {where}.", choices)
        goals = [starts.pop()]
    elif not starts and len(goals) == 2:
        starts = [goals.pop(0)]
    trail = [symbol for symbol in counts if symbol in TRAILS] or list(counts)
    trail = [symbol for symbol in trail if symbol != " "]
    route = table.mask(trail) if trail else None
    if route is not None and not _is_route(route, starts + goals, {*trail} <= TRAILS) and step == 1:
        route, trail = None, []
    return Marks(
        starts[0] if starts else None, goals, route, [symbol for symbol in counts if symbol not in trail]
    )


def _is_route(drawn: Array, ends: list[Place], is_usual: bool) -> bool:
    """Whether blocks form a line between the ends. One in a usual symbol may touch itself or slant."""
    rows, columns, neighbours = count_neighbours(with_marks(drawn, ends), diagonals=is_usual)
    neighbours = neighbours[drawn[rows, columns]]
    tips = np.count_nonzero(neighbours < 2)
    if is_usual:
        return bool(tips <= max(0, 2 - len(ends)))
    return bool(ends and np.all(neighbours <= 2) and tips == max(0, 2 - len(ends)))
