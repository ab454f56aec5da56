"""Which of a grid's symbols may be its walls, and how usual each choice is."""

from collections.abc import Collection

from ..ends import rim
from ..legend import WALL
from .proposal import Custom
from .roles import SELDOM, Roles
from .symbols import EMPTY, FLOORS, MARKS, SOLID, WALLS, cost_of, is_stroke
from .table import Table

_NEVER_COSTS = ("#", "-1", "inf", "0")


def possible_walls(table: Table, ruled_out: set[str]) -> list[list[str]]:
    """The sets of symbols that may be the walls, the most usual first. An empty set is open ground."""
    counts = {symbol: count for symbol, count in table.counts.items() if symbol not in ruled_out}
    common = [symbol for symbol in counts if counts[symbol] > SELDOM]

    strokes = [symbol for symbol in counts if is_stroke(symbol)]
    if "|" in counts and {" ", "_"} <= {*common}:
        strokes.append("_")
    if {*strokes} - {"-", "+", "="} and (_frame(table, strokes) or counts.keys() - MARKS <= {" ", *strokes}):
        return [_with_inner_walls(table, strokes)]

    numbers = [symbol for symbol in counts if cost_of(symbol)]
    is_terrain = sum(counts[symbol] for symbol in numbers[1:]) > SELDOM and numbers[0] in [*counts][:2]
    # A number that runs round cheaper ones is their outer wall.
    if is_terrain and not any(_frame(table, [it]) for it in numbers[:2] if it != min(numbers, key=float)):
        # What cannot be a cost is wall, however seldom it occurs.
        walls = [symbol for symbol in (*_NEVER_COSTS, *SOLID, "*") if symbol in counts][:1]
        are_marks = walls == ["0"] and counts["0"] == 1 and [*counts.values()].count(1) == 2
        if (not walls or are_marks) and len(common) == 2 and all(map(str.isdigit, numbers)):
            # Two numbers may as well stand for wall and floor.
            return [[], *([it] for it in common)]
        return [walls, ["1"]] if {*common[:2]} == {"0", "1"} else [walls]

    usual = likeliest_wall(table, ruled_out)
    if usual is None and len(common) <= 1 and FLOORS.issuperset(common):
        return [[]]
    candidates = dict.fromkeys([usual, *common[:2]])
    return [_with_inner_walls(table, [it]) for it in candidates if it and it != " "] or [[]]


def likeliest_wall(table: Table, ruled_out: Collection[str] = ()) -> str | None:
    """The most usual wall symbol among the common ones; in an open field, among the rare."""
    counts = {symbol: count for symbol, count in table.counts.items() if symbol not in ruled_out}
    common = [symbol for symbol in counts if counts[symbol] > SELDOM]
    usual = [symbol for symbol in WALLS if symbol in (common if len(common) > 1 else counts)]
    # Round bare floor, the outer wall's symbol is the wall, and others are items.
    if len(usual) > 1 and not EMPTY.isdisjoint(common[:2]):
        usual = [symbol for symbol in usual if _frame(table, [symbol])] or usual
    return min(usual, key=lambda symbol: counts[symbol] == 1, default=None)


def _frame(table: Table, symbols: list[str]) -> bool:
    """Whether these symbols make up most of the grid's edge."""
    return bool(table.mask(symbols)[rim(table.characters.shape)].mean() > 0.5)


def _with_inner_walls(table: Table, outer: list[str]) -> list[str]:
    """An outer wall in symbols of its own may hold the usual ones, if some floor is left."""
    others = [symbol for symbol, count in table.counts.items() if count > SELDOM and symbol not in outer]
    inner = [symbol for symbol in others if symbol in ("#█*X" if is_stroke(outer[0]) else "#█")]
    return outer + inner if inner and not EMPTY.isdisjoint(others) and _frame(table, outer) else outer


def custom_of(roles: Roles) -> Custom:
    """How usual it is to write walls and floor with these symbols."""
    walls, ground, counts = roles.having(WALL), roles.ground, roles.table.counts
    if len(walls) != 1:
        # Strokes that lie on no lattice may be a drawing with a slip in it.
        return Custom.UNUSUAL if walls and is_stroke(walls[0]) else Custom.USUAL
    (wall,) = walls
    if roles.costs and wall not in SOLID:
        # Among 0s and 1s, a few other digits are more likely items, and then 1 is the wall.
        dearer = sum(counts[symbol] for symbol in roles.costs if symbol != "1")
        is_usual = wall == "0" and len(roles.costs) > 2 and 10 * dearer > counts.get("1", 0)
        return Custom.USUAL if is_usual else Custom.UNUSUAL
    is_bare = ground in (*EMPTY, "*", None) if wall in SOLID else ground in (" ", ".")
    if wall == likeliest_wall(roles.table) and (is_bare or roles.costs):
        return Custom.PLAIN
    is_usual = wall in SOLID or ground == " " or (ground in FLOORS and wall not in FLOORS)
    return Custom.USUAL if is_usual else Custom.UNUSUAL
