"""Which of a grid's symbols may be its walls, and how usual each choice is."""

import numpy as np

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
    edge = table.characters[rim(table.characters.shape)]

    def run_round(*symbols: str) -> bool:
        return bool(np.isin(edge, [table.codes[symbol] for symbol in symbols]).mean() > 0.5)

    def with_inner_walls(*symbols: str) -> list[str]:
        """An outer wall in symbols of its own may hold the usual ones, if some floor is left."""
        holds_more = run_round(*symbols) and any(other in EMPTY for other in common if other not in symbols)
        inner = [other for other in "#█" if holds_more and other in common and other not in symbols]
        return [*symbols, *inner]

    strokes = [symbol for symbol in counts if is_stroke(symbol)]
    if {*strokes} - {"-", "+", "="} and (run_round(*strokes) or counts.keys() - MARKS <= {" ", *strokes}):
        return [with_inner_walls(*strokes), [" "]] if " " in counts else [with_inner_walls(*strokes)]

    # Where no wall is common, a symbol that is repeated is likelier than one that stands alone.
    usual = [symbol for symbol in WALLS if symbol in (common if len(common) > 1 else counts)]
    usual = sorted(usual, key=lambda symbol: counts[symbol] == 1)[:1]
    numbers = [symbol for symbol in counts if cost_of(symbol)]
    is_terrain = sum(counts[symbol] for symbol in numbers[1:]) > SELDOM and numbers[0] in [*counts][:2]
    if is_terrain:
        # What cannot be a cost is wall, however seldom it occurs; and 1 is a cost, but in a grid of 0 and 1.
        usual = [] if usual == ["1"] and {*common[:2]} != {"0", "1"} else usual
        usual = [symbol for symbol in _NEVER_COSTS if symbol in counts][:1] + usual
    elif not usual and len(common) <= 1 and FLOORS.issuperset(common):
        return [[]]
    commonest = [] if is_terrain else common[:2]
    around = filter(run_round, common[:3])
    possible = [with_inner_walls(it) for it in dict.fromkeys([*usual, *commonest, *around]) if it != " "]
    return [*possible, []] if (is_terrain and not usual) or not possible else possible


def custom_of(roles: Roles) -> Custom:
    """How usual it is to write walls and floor with these symbols."""
    walls, ground = roles.having(WALL), roles.ground
    if not walls or (len(walls) > 1 and is_stroke(walls[0])):
        return Custom.USUAL
    wall = walls[0]
    likeliest = next((symbol for symbol in WALLS if roles.table.counts.get(symbol, 0) > SELDOM), wall)
    if wall in SOLID and (wall == likeliest or likeliest not in SOLID):
        return Custom.PLAIN if ground in (*EMPTY, None) or roles.costs else Custom.USUAL
    if roles.costs:
        # Among 0s and 1s, a few other digits are more likely items, and then 1 is the wall.
        dearer = sum(roles.table.counts[symbol] for symbol in roles.costs if symbol != "1")
        is_usual = wall == "0" and len(roles.costs) > 2 and 10 * dearer > roles.table.counts.get("1", 0)
    elif ground == "." and wall == likeliest == "*":
        return Custom.PLAIN
    elif ground == " ":
        return Custom.PLAIN if wall == likeliest else Custom.USUAL
    else:
        is_usual = wall in WALLS if ground is None else ground in FLOORS and wall not in FLOORS
    return Custom.USUAL if is_usual else Custom.UNUSUAL
