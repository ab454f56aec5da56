"""Completing a legend: once the walls are known, what the other symbols of a table are."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations, islice

import numpy as np

from ...arrays import Array
from ...errors import MazeError
from ...model.maze import MAX_GOALS
from ...places import Place
from ..ends import cell_at, count_neighbours, is_in_goals_half, with_marks
from ..legend import FLOOR, GOAL, ROUTE, START, WALL, Role, Symbol, shown
from ..reading import Hints, Unclear
from .proposal import Proposal
from .symbols import (
    FLOORS,
    GOAL_LIKE,
    GOALS,
    MARKS,
    PAIRS,
    REPEATS,
    START_LIKE,
    STARTS,
    TRAILS,
    cost_of,
    is_mark,
)
from .table import Table

MAX_SYMBOLS = 40
MAX_CHOICES = 6
_MOST_LETTERS = 10
SELDOM = 2
"""A symbol that occurs no more often than this is a mark, rather than what the maze is made of."""


class Roles:
    """The role of every symbol in a table. Those that are `given` stand, and the others are guessed."""

    def __init__(self, table: Table, given: Mapping[str, Role], hints: Hints) -> None:
        self.table, self.hints = table, hints
        known = {**given, **dict(hints.legend)}
        self.roles = {symbol: role for symbol, role in known.items() if symbol in table.counts}
        self.spare = {symbol: count for symbol, count in table.counts.items() if symbol not in self.roles}
        self.doubt: MazeError | None = None
        self.ground = self._find_ground()
        """The symbol that most of the floor is made of."""
        self._find_costs()
        if len(self.spare) > MAX_SYMBOLS:
            raise MazeError(f"The grid at line {table.numbers[0]} has too many different symbols for a maze.")
        self._find_ends()
        self._find_route()
        harmless = (".", "·") if self.ground in ("0", "1") else (".", "·", " ")
        self.extras = [symbol for symbol in self.spare if symbol not in harmless]
        """The symbols that nothing explains, and that are taken for floor."""
        self.roles |= dict.fromkeys(self.spare, FLOOR)

    def having(self, role: Role) -> list[str]:
        return [symbol for symbol in self.roles if self.roles[symbol] == role]

    @property
    def costs(self) -> dict[str, float]:
        return {symbol: role for symbol, role in self.roles.items() if not isinstance(role, str)}

    def _give(self, role: Role, *symbols: str) -> None:
        for symbol in symbols:
            self.roles[symbol] = role
            self.spare.pop(symbol, None)

    def _find_ground(self) -> str | None:
        if given := self.having(FLOOR):
            return max(given, key=self.table.counts.__getitem__)
        common = [
            symbol for symbol, count in self.spare.items() if count > SELDOM and not is_mark(symbol, count)
        ]
        usual = [symbol for symbol in common or self.spare if symbol in FLOORS]
        if " " in usual and usual[0] in TRAILS:
            usual = [" "]
        ground = next(iter(usual or common), None)
        self._give(FLOOR, *filter(None, [ground]))
        return ground

    def _find_costs(self) -> None:
        """Numbers are costs where they make up the floor, or lie in patches on it."""
        numbers = {symbol: cost for symbol in self.spare if (cost := cost_of(symbol))}
        rare = {symbol for symbol in numbers if self.spare[symbol] <= SELDOM}
        if len(rare) == 2 and rare <= {*"123"} and len(numbers) <= 3:
            # They are the ends.
            numbers = {symbol: numbers[symbol] for symbol in numbers if symbol not in rare}
        are_items = self.ground == "0" and len(numbers.keys() - self._singles()) < 3
        if sum(self.spare[symbol] for symbol in numbers) <= SELDOM:
            return
        if self.ground and self.ground not in dict(self.hints.legend) and (cost := cost_of(self.ground)):
            numbers[self.ground] = cost
        elif are_items or is_scattered(self.table.mask(numbers)):
            return
        for symbol, cost in numbers.items():
            self._give(cost, symbol)

    def _find_ends(self) -> None:
        pair = next((it for it in PAIRS if all(self.spare.get(symbol) == 1 for symbol in it)), None)
        if pair and not (self.having(START) or self.having(GOAL)):
            self._give(START, pair[0])
            self._give(GOAL, pair[1])
        # Among a whole alphabet of keys and doors, no letter is an end by custom.
        if sum(map(str.isalpha, self._singles())) <= _MOST_LETTERS:
            self._find_usual(START, STARTS)
            self._find_usual(GOAL, GOALS)
        missing = [role for role in (START, GOAL) if not self.having(role)]
        singles = self._singles()
        if len(singles) == 1 and len(missing) == 2:
            is_far = is_in_goals_half(self.table.places(singles, 1)[0], self.table.characters.shape)
            is_named = singles[0].isalpha() and singles[0] in START_LIKE
            missing = [GOAL if (is_far and not is_named) or singles[0] in GOAL_LIKE else START]
        left = [symbol for symbol in self.spare if symbol not in FLOORS]
        are_twins = [self.spare[symbol] for symbol in left] == [2] and not left[0].isdigit()
        if len(missing) == 2 and are_twins and is_scattered(self.table.mask(left)):
            self._give(START, *left)
        if len(singles) > len(missing) > 0 and not (self.hints.start and self.hints.goals):
            self.doubt = self._ask_which(missing, singles)
        for role, symbol in zip(missing, singles, strict=False):
            self._give(role, symbol)
        if self.having(START) == ["2"]:
            self._find_usual(GOAL, ["3"])

    def _find_usual(self, end: str, usual: Sequence[str]) -> None:
        found = next((it for it in usual if 0 < self.spare.get(it, 0) <= REPEATS.get(it, 1)), None)
        if found is None or self.having(end):
            return
        # A less telling symbol is passed over if lone marks that may be the ends compete with it.
        rivals = [it for it in self._singles() if it != found and (it in MARKS or self.spare[found] > 1)]
        other_end = GOAL if end == START else START
        if found.upper() in ("S", "E", "G") or len(rivals) <= (0 if self.having(other_end) else 1):
            self._give(end, found)

    def _singles(self) -> list[str]:
        """The spare symbols that occur once, with the likeliest start first and the likeliest goal last."""
        singles = [symbol for symbol, count in self.spare.items() if count == 1 and symbol not in " .·"]
        # A word such as N/A is a spreadsheet's slip.
        singles = [symbol for symbol in singles if len(symbol) == 1 or symbol.isdigit() or symbol in MARKS]
        goals = GOAL_LIKE | {*GOALS}
        return sorted(singles, key=lambda it: (cost_of(it) or 0, it not in START_LIKE, it in goals))

    def _ask_which(self, missing: list[str], singles: list[str]) -> Unclear:
        choices = {}
        for symbols in islice(combinations(singles, len(missing)), MAX_CHOICES):
            ends = tuple(zip(symbols, missing, strict=True))
            label = " and ".join(f"{shown(symbol)} is the {role}" for symbol, role in ends)
            choices[label] = replace(self.hints, legend=self.hints.legend + ends)
        floors = tuple((symbol, FLOOR) for symbol in singles)
        choices["None of them"] = replace(self.hints, legend=self.hints.legend + floors)
        listed = ", ".join(map(shown, singles))
        return Unclear(f"Which of {listed} marks the {' and the '.join(missing)}?", choices)

    def _find_route(self) -> None:
        symbols = [symbol for symbol in self.spare if symbol in TRAILS] or [*self.spare.keys() - {" "}]
        if symbols and not self.having(ROUTE):
            ends = self.table.places(self.having(START) + self.having(GOAL), MAX_GOALS)
            if is_route(self.table.mask(symbols), ends, TRAILS.issuperset(symbols)):
                self._give(ROUTE, *symbols)

    def marking(self, proposal: Proposal) -> Proposal:
        """The proposal with the ends, the route, the costs and the legend that these roles give."""
        starts, goals = (self.table.places(self.having(role), MAX_GOALS) for role in (START, GOAL))
        if len(starts) == 2 and not goals:
            goals = [starts.pop()]
        elif len(goals) == 2 and not starts:
            starts = [goals.pop(0)]
        legend = [Symbol(symbol, self.roles[symbol], count) for symbol, count in self.table.counts.items()]
        legend.sort(key=lambda symbol: 0 if isinstance(symbol.role, str) else symbol.role)
        notes = [f"Taken for floor: {', '.join(map(shown, self.extras))}."] if self.extras else []
        if any(cost_of(symbol) == cost for symbol, cost in self.costs.items()):
            notes.append("Each number is the cost of entering its place.")
        return replace(
            proposal,
            start=next(iter(starts), None),
            goals=goals,
            route=self.table.mask(self.having(ROUTE)) if self.having(ROUTE) else None,
            costs=self.table.values(self.costs, 1.0) if self.costs else None,
            legend=tuple(legend[:MAX_SYMBOLS]),
            extras=self.extras,
            has_pointers=self._has_pointers,
            notes=(*proposal.notes, *notes),
            doubt=proposal.doubt or self.doubt or self._ask_for_one(starts, proposal),
        )

    @property
    def _has_pointers(self) -> bool:
        """A lone 0 among costs is taken for wall, but may as well be the goal."""
        counts = self.table.counts
        has_lone_zero = bool(self.costs) and counts.get("0") == 1 and "0" not in dict(self.hints.legend)
        return self.table.has_labels or has_lone_zero or any(counts[it] <= SELDOM for it in self.extras)

    def _ask_for_one(self, starts: list[Place], proposal: Proposal) -> Unclear | None:
        """Marks that touch are one wide start. Others leave a choice."""
        if self.hints.start or not starts or np.ptp(starts, axis=0).sum() < len(starts):
            return None
        choices = {
            f"Start at {self.table.where(start)}": replace(
                self.hints, start=cell_at(start, proposal.floor) if proposal.cells else start
            )
            for start in starts[:MAX_CHOICES]
        }
        return Unclear("More than one start is marked. Which is it?", choices)

    @property
    def floor(self) -> Array:
        return ~self.table.mask(self.having(WALL))


def is_scattered(mask: Array) -> bool:
    """Whether most of these blocks touch none of the others."""
    return bool((count_neighbours(mask)[2] == 0).mean() >= 0.5)


def is_route(drawn: Array, ends: list[Place], is_usual: bool) -> bool:
    """Whether blocks form a line between the ends. One in a usual symbol may touch itself or slant."""
    rows, columns, neighbours = count_neighbours(with_marks(drawn, ends), diagonals=is_usual)
    neighbours = neighbours[drawn[rows, columns]]
    tips, free_tips = np.count_nonzero(neighbours < 2), max(0, 2 - len(ends))
    return bool(tips <= free_tips if is_usual else ends and tips == free_tips and neighbours.max() <= 2)
