"""What people's symbols mean. Within each list, the likelier comes first."""

from ...model.maze import MAX_GOALS

WALLS = (*"#█▓▒■🧱⬛%XxWw@", "wall", "-1", *"1*+░=$&")
FLOORS = frozenset((*" .0_-oO·⬜□", "path", "open", "floor", "empty"))
STARTS = (*"Ss🚩", "start", *"APaBbMmRrI@12")
GOALS = (*"EeGgFfTt🏁", "goal", "end", "exit", *"BbDCZXx$392")
MARKS = frozenset((*STARTS, *GOALS)) - {"1", "X", "x"}
"""The symbols that seldom stand for anything but an end."""
TRAILS = frozenset("*+.·•o^v<>←↑→↓")
"""The symbols that a route is often drawn with."""
REPEATS = {"G": MAX_GOALS} | dict.fromkeys("SsgEeFfT3$", 9)
"""How often an end's symbol may occur before it is more likely terrain; once, if it is not here."""


def shows_floor(symbols: set[str]) -> bool:
    """Whether one of these must be floor. If not, the floor is blank."""
    return len(symbols - MARKS) > 1 or not FLOORS.isdisjoint(symbols)


def is_stroke(symbol: str) -> bool:
    """Whether the symbol is a piece of a drawn line."""
    return symbol in ("+", "-", "|", "=") or "─" <= symbol <= "╿"


def shown(symbol: str) -> str:
    """A symbol as a message names it."""
    return "blank" if symbol == " " else repr(symbol)
