"""Grids with a symbol for each block: 0/1 tables, # text, spreadsheets, arrays and grids of costs."""

from dataclasses import replace

import numpy as np

from ...errors import MazeError
from ...solvers import solve
from ..ends import rim
from ..legend import FLOOR, GOAL, START, WALL, Role, shown
from ..reading import Hints, Reading, Unclear
from .choosing import choose
from .lines import Line
from .proposal import Custom, Proposal
from .roles import SELDOM, Roles, is_scattered
from .statements import stated_legend, with_statements
from .symbols import EMPTY, FLOORS, MARKS, SOLID, WALLS, cost_of, is_stroke
from .table import Table

FROZEN_LAKE: dict[str, Role] = {"S": START, "F": FLOOR, "H": WALL, "G": GOAL}
PACMAN: dict[str, Role] = {"%": WALL, "P": START, ".": GOAL, " ": FLOOR, "o": FLOOR, "G": FLOOR}


def read_grid(table: Table, notes: list[Line], hints: Hints) -> Reading:
    stated = {
        symbol: role
        for symbol, role in stated_legend(notes).items()
        if symbol in table.counts or role == WALL
    }
    if told := _told_legend(table, stated, hints):
        candidates = [propose(Roles(table, told, hints), Custom.PLAIN)]
    else:
        floors = {symbol for symbol, role in (stated | dict(hints.legend)).items() if role != WALL}
        legends = [stated | dict.fromkeys(walls, WALL) for walls in _possible_walls(table, floors)]
        candidates = [propose(roles, _custom(roles)) for roles in (Roles(table, it, hints) for it in legends)]
    reading = choose([way for candidate in candidates for way in with_statements(candidate, notes)])
    if not hints.wall:
        chosen = next(each for each in candidates if each.legend is reading.legend)
        _question_extras(reading, table, chosen, hints)
    return reading


def propose(roles: Roles, custom: Custom, format: str = "grid") -> Proposal:
    walls = roles.having(WALL)
    label = f"{' and '.join(map(shown, walls[:3])) or 'nothing'} is wall"
    hints = replace(roles.hints, wall=" ".join(walls)) if walls else replace(roles.hints, wall="")
    return roles.marking(Proposal(format, roles.floor, hints, label, custom))


def _told_legend(table: Table, stated: dict[str, Role], hints: Hints) -> dict[str, Role] | None:
    """The legend, if the user, a remark or a well-known game's symbols say what is wall."""
    counts, given = table.counts, dict(hints.legend)
    if given and counts.keys().isdisjoint(given):
        raise MazeError(f"The legend names none of the grid's symbols, which are {_listed(table)}.")
    if "%" in counts and counts.get("P") == 1 and "." in counts and hints.wall in (None, "%"):
        return PACMAN
    if hints.wall is not None:
        walls = (
            [hints.wall]
            if hints.wall in counts
            else hints.wall.split()
            if " " in hints.wall
            else [*hints.wall]
        )
        if not counts.keys() >= {*walls}:
            raise MazeError(f"The wall cannot be {hints.wall!r}: the grid's symbols are {_listed(table)}.")
        # The blank is a wall that no table has, so that the legend is told even if nothing is wall.
        return {"": WALL} | dict.fromkeys(walls, WALL)
    if "F" in counts and counts.keys() <= FROZEN_LAKE.keys():
        return FROZEN_LAKE
    if WALL in given.values() or counts.keys() <= given.keys():
        return {"#": WALL, "█": WALL}
    named = {symbol for symbol in stated if stated[symbol] == WALL} & {"#", "1", *counts}
    return stated if named else None


def _listed(table: Table) -> str:
    return ", ".join(map(shown, list(table.counts)[:12]))


def _possible_walls(table: Table, floors: set[str]) -> list[list[str]]:
    """The sets of symbols that may be the walls, the most usual first."""
    counts = {symbol: count for symbol, count in table.counts.items() if symbol not in floors}
    common = [symbol for symbol in counts if counts[symbol] > SELDOM]
    edge = table.characters[rim(table.characters.shape)]

    def run_round(*symbols: str) -> bool:
        return bool(np.isin(edge, [table.codes[symbol] for symbol in symbols]).mean() > 0.5)

    solid = [symbol for symbol in "#█" if symbol in common]
    strokes = [symbol for symbol in counts if is_stroke(symbol)]
    if {*strokes} - {"-", "+", "="} and (run_round(*strokes) or counts.keys() - MARKS <= {" ", *strokes}):
        return [strokes + solid, [" "]] if " " in counts else [strokes + solid]

    usual = [symbol for symbol in WALLS if symbol in (common if common[1:] else counts)][:1]
    numbers = [symbol for symbol in counts if cost_of(symbol)]
    if is_terrain := sum(counts[symbol] for symbol in numbers[1:]) > SELDOM and numbers[0] in [*counts][:2]:
        # Among costs, what cannot be a cost is wall, however seldom it occurs.
        never_costs = [symbol for symbol in ("#", "-1", "inf", "0") if symbol in counts]
        usual = never_costs[:1] + [symbol for symbol in usual if symbol != "1" or {*common[:2]} == {"0", "1"}]
    elif not usual and len(common) <= 1 and FLOORS.issuperset(common):
        return [[]]
    others = [
        symbol for symbol in common[:3] if run_round(symbol) or (symbol in common[:2] and not is_terrain)
    ]
    possible = []
    for symbol in dict.fromkeys(usual + others):
        # An outer wall in a symbol of its own may hold the usual ones.
        holds_solid = run_round(symbol) and any(other in EMPTY and other != symbol for other in common)
        possible += [list(dict.fromkeys([symbol, *solid])) if holds_solid else [symbol]] * (symbol != " ")
    has_only_costs = is_terrain and not usual
    return [*possible, []] if has_only_costs or not possible else possible


def _custom(roles: Roles) -> Custom:
    """How usual it is to write walls and floor with these symbols."""
    counts, ground = roles.table.counts, roles.ground
    wall = next(iter(roles.having(WALL)), None)
    if wall is None or (is_stroke(wall) and len(roles.having(WALL)) > 1):
        return Custom.USUAL
    likeliest = next((symbol for symbol in WALLS if counts.get(symbol, 0) > SELDOM), wall)
    if wall in SOLID and (likeliest == wall or likeliest not in SOLID):
        return Custom.PLAIN if ground in EMPTY or ground is None or roles.costs else Custom.USUAL
    if roles.costs:
        return Custom(wall == "0" and len(roles.costs) > 2)
    if ground == " " and wall == likeliest:
        return Custom.PLAIN
    return Custom(
        ground == " " or (wall not in FLOORS and (ground in FLOORS or (ground is None and wall in WALLS)))
    )


def _question_extras(reading: Reading, table: Table, chosen: Proposal, hints: Hints) -> None:
    """Ask about a symbol that was taken for floor, if it may be a slip, or a wall that changes the route."""
    maze = reading.maze
    for symbol in chosen.extras:
        mask = table.mask([symbol])
        if symbol != " " and len(symbol) == 1 and reading.wall and maze.costs is None:
            is_item = is_scattered(mask) and (symbol not in SOLID or table.counts[symbol] <= SELDOM)
            inside = maze.inside & ~mask.ravel()
            inside[[maze.start_node, *maze.goal_nodes]] = True
            if (
                chosen.is_lattice
                or is_item
                or solve(replace(maze, inside=inside)).cost in (None, solve(maze).cost)
            ):
                continue
        walls = tuple((each.text, each.role) for each in reading.legend if each.role == WALL)
        choices = {
            f"{shown(symbol)} is {role}": replace(hints, legend=(*hints.legend, *walls, (symbol, role)))
            for role in (FLOOR, WALL)
        }
        where = table.where(table.places([symbol], 1)[0]).capitalize()
        raise Unclear(f"{where}: is {shown(symbol)} wall or floor?", choices, reading.legend)
