"""What people's symbols usually mean. Within each list, the likelier comes first."""

import math
import re
from collections import Counter
from collections.abc import Iterable

from ...model.maze import MAX_GOALS
from .lines import SAMPLE

SOLID = (*"#█▓▒■🧱⬛%XxWw", "wall", "-1", "inf")
"""Where one of these is common, it is hardly ever anything but wall."""
WALLS = (*SOLID, *"@1*+░=$&")
EMPTY = frozenset((*" .0_-·⬜□", "path", "open", "floor", "empty"))
"""Beside a solid symbol, one of these is plainly floor."""
FLOORS = EMPTY | {"o", "O"}
STARTS = (*"Ss🚩", "start", *"AP@")
GOALS = (*"EGeg🏁", "goal", "end", "exit", *"FfBTX$")
PAIRS = ("SE", "SG", "se", "sg", "pg", "SX", "OX", "<>")
"""A start and a goal that go together, whatever other letters there are."""
START_LIKE, GOAL_LIKE = frozenset("aMmRrIip2<"), frozenset("tbCZx39>")
"""These mark an end only where the usual symbols are missing."""
MARKS = frozenset((*STARTS, *GOALS, *START_LIKE, *GOAL_LIKE, "D")) - {"X", "x"}
TRAILS = frozenset("*+.·•o^v<>←↑→↓")
"""The symbols that a route is often drawn with."""
_FEW_ENDS = 9
REPEATS = {"G": MAX_GOALS} | dict.fromkeys("SsgEeFfT3$", _FEW_ENDS)
"""How often an end's symbol may occur before it is more likely terrain; once, if it is not here."""

NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_COST = re.compile(rf"(?!0\d){NUMBER}", re.ASCII)


def cost_of(symbol: str) -> float | None:
    """The symbol's value, if it is a number that could be a cost."""
    return float(symbol) if _COST.fullmatch(symbol) and 0 < float(symbol) < math.inf else None


def shows_floor(cells: Iterable[str]) -> bool:
    """Whether some of these must be floor. If not, the floor is blank."""
    counts = Counter(cells)
    del counts[" "]
    return sum(not is_mark(*each) for each in counts.items()) > 1 or not FLOORS.isdisjoint(counts)


def has_blank_floor(rows: list[str]) -> bool:
    """Whether blanks are floor in these rows of cells."""
    openings = [row.strip()[:SAMPLE] for row in rows]
    return any(" " in row for row in openings) or not shows_floor("".join(openings))


def is_mark(symbol: str, count: int) -> bool:
    """Whether a symbol that occurs so often may mark an end."""
    return symbol in MARKS and count <= _FEW_ENDS


def is_stroke(symbol: str) -> bool:
    """Whether the symbol is a piece of a drawn line."""
    return symbol in ("+", "-", "|", "=") or "─" <= symbol <= "╿"
