"""Grids with a symbol for each block: 0/1 tables, # text, spreadsheets, arrays and grids of costs."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...arrays import Array
from ...errors import MazeError
from ...model.solution import Solution
from ...solvers import solve
from ..legend import FLOOR, GOAL, START, WALL, Role, shown
from ..reading import Hints, Reading, Unclear
from .choosing import choose
from .lines import Line
from .proposal import Custom, Proposal
from .roles import SELDOM, Roles, is_scattered
from .statements import stated_legend, with_statements
from .symbols import MARKS, PAIRS, SOLID
from .table import Table
from .wall_symbols import custom_of, possible_walls

FROZEN_LAKE: dict[str, Role] = {"S": START, "F": FLOOR, "H": WALL, "G": GOAL}
PACMAN: dict[str, Role] = {"%": WALL, "P": START, ".": GOAL, " ": FLOOR, "o": FLOOR, "G": FLOOR}
_WALLED = 0.1
"""An edge with less floor than this is an outer wall."""
_MOST_MENDED = 5000
"""The most blocks for which every mend of a ragged row is tried."""
_BOARD_SIDE, _MIRRORED = 15, 0.9
_LIST_WIDTH = 4
"""Fewer numbers to a line than this may be a list of places, or of a graph's edges."""


def read_grid(table: Table, notes: list[Line], hints: Hints) -> Reading:
    stated = stated_legend(notes)
    if (told := _told_legend(table, stated, hints)) is not None:
        candidates = [propose(Roles(table, told, hints), Custom.PLAIN)]
    else:
        ruled_out = {symbol for symbol, role in (stated | dict(hints.legend)).items() if role != WALL}
        legends = (stated | dict.fromkeys(walls, WALL) for walls in possible_walls(table, ruled_out))
        guesses = [Roles(table, legend, hints) for legend in legends]
        candidates = [propose(roles, custom_of(roles)) for roles in guesses]
        if candidates[0].gaps != 0 and _is_clews_csv(table, notes, candidates[1:]):
            candidates[0] = replace(candidates[0], custom=Custom.PLAIN)
    proposals = [way for candidate in candidates for way in with_statements(candidate, notes)]
    reading = choose(proposals)
    if not hints.format:
        _question_slips(reading, table, hints)
    height, width = table.characters.shape
    may_be_list = reading.maze.costs is not None and (
        width < min(height, _LIST_WIDTH) or width < height / _LIST_WIDTH
    )
    if may_be_list and not hints.format and told is None:
        message = f"Are the lines from line {table.numbers[0]} a grid of costs? They look like a list."
        raise Unclear(message, {"They are a grid of costs": replace(hints, format="grid")}, reading.legend)
    chosen = next(each for each in proposals if each.legend is reading.legend)
    if hints.wall is None and told is not stated:
        _question_extras(reading, table, chosen, hints)
    is_board = _is_game_board(chosen) and told is None and not (hints.start and hints.goals)
    slips = map(str, table.slips.values())
    return replace(reading, needs_ends=reading.needs_ends or is_board, notes=(*reading.notes, *slips))


def _is_game_board(proposal: Proposal) -> bool:
    """Whether the walls are their own mirror image and hold odd symbols, as Pac-Man's do. He has no goal."""
    floor, symbols = proposal.floor, {each.text for each in proposal.legend}
    has_odd_symbols = proposal.extras or proposal.costs is not None
    if not has_odd_symbols or min(floor.shape) < _BOARD_SIDE or any({*pair} <= symbols for pair in PAIRS):
        return False
    wall = ~floor
    return bool((wall & wall[:, ::-1]).sum() > _MIRRORED * wall.sum())


def _is_clews_csv(table: Table, notes: list[Line], rivals: list[Proposal]) -> bool:
    """Whether the file is just as Clew writes one, with 1 for wall, and makes no maze the other way round."""
    if table.separator != "," or table.counts.keys() != {"0", "1"} or any(text.strip() for _, text in notes):
        return False
    have_route = (it.works and (len(it.guessed) == 2 or it.open_edge < _WALLED) for it in rivals)
    return not any(have_route) and not any(it.is_maze_like or it.is_lattice for it in rivals)


def _question_slips(reading: Reading, table: Table, hints: Hints) -> None:
    """A row of the wrong length may be askew. That is harmless if the answer does not depend on it."""
    if not table.slips:
        return
    maze, solution = reading.maze, solve(reading.maze)
    crossed = {row for row, _ in solution.path}
    is_checked = not table.separator and maze.grid.size <= _MOST_MENDED
    for row, slip in table.slips.items():
        mends = _mends(maze.inside.reshape(maze.height, -1), row, slip.width - slip.length)
        is_harmless = row not in crossed or (
            is_checked and all(_changes_nothing(solution, it) for it in mends)
        )
        if not (crossed and is_harmless and maze.costs is None):
            raise Unclear(str(slip), {"Take it as it stands": replace(hints, format="grid")}, reading.legend)


def _mends(floor: Array, row: int, shift: int) -> Iterator[Array]:
    """The floor with the rest of a row moved along, for each column at which the slip may be."""
    for column in range(1, floor.shape[1]):
        mended = floor.copy()
        mended[row, column:] = np.roll(floor[row], shift)[column:]
        # What is missing may be a wall.
        mended[row, column] &= shift < 0
        yield mended


def propose(roles: Roles, custom: Custom, format: str = "grid") -> Proposal:
    walls = roles.having(WALL)
    label = f"{' and '.join(map(shown, walls[:3])) or 'nothing'} is wall"
    hints = replace(roles.hints, wall=" ".join(walls))
    return roles.marking(Proposal(format, roles.floor, hints, label, custom))


def _told_legend(table: Table, stated: dict[str, Role], hints: Hints) -> dict[str, Role] | None:
    """The legend, if the user, a remark or a well-known game's symbols say what is wall."""
    counts, given = table.counts, dict(hints.legend)
    listed = ", ".join(map(shown, list(counts)[:12]))
    if given and counts.keys().isdisjoint(given):
        raise MazeError(f"The legend names none of the grid's symbols, which are {listed}.")
    if "%" in counts and counts.get("P") == 1 and "." in counts and hints.wall in (None, "%"):
        return PACMAN
    if hints.wall is not None:
        walls = [hints.wall] if hints.wall in counts else hints.wall.split()
        if not counts.keys() >= {*walls}:
            raise MazeError(f"The wall cannot be {hints.wall!r}: the grid's symbols are {listed}.")
        return dict.fromkeys(walls, WALL)
    if "F" in counts and counts.keys() <= FROZEN_LAKE.keys():
        return FROZEN_LAKE
    if WALL in given.values() or counts.keys() <= given.keys():
        return dict.fromkeys("#█", WALL)
    named = {symbol for symbol in stated if stated[symbol] == WALL} & {"#", "1", *counts}
    return stated if named else None


def _question_extras(reading: Reading, table: Table, chosen: Proposal, hints: Hints) -> None:
    """Ask about a symbol that was taken for floor, unless it is an item in a maze that is clear."""
    maze = reading.maze
    is_clear = chosen.has_ends and maze.costs is None and not maze.inside.all()
    is_clear &= chosen.is_joined or MARKS.isdisjoint(chosen.extras)
    # With no outer wall, and ends in numbers, nothing in the grid bears the legend out.
    is_clear &= chosen.is_enclosed or (bool(chosen.custom) and not chosen.counting)
    for symbol in chosen.extras:
        mask = table.mask([symbol])
        if (is_clear or chosen.is_lattice) and symbol != " " and len(symbol) == 1:
            is_item = is_scattered(mask) and (symbol not in SOLID or table.counts[symbol] <= SELDOM)
            if is_item or _changes_nothing(solve(maze), maze.inside & ~mask.ravel()):
                continue
        walls = tuple((each.text, each.role) for each in reading.legend if each.role == WALL)
        choices = {
            f"{shown(symbol)} is {role}": replace(hints, legend=(*hints.legend, *walls, (symbol, role)))
            for role in (FLOOR, WALL)
        }
        where = table.where(table.places([symbol], 1)[0]).capitalize()
        raise Unclear(f"{where}: is {shown(symbol)} wall or floor?", choices, reading.legend)


def _changes_nothing(solution: Solution, floor: Array) -> bool:
    """Whether this floor would leave the route as long as it is, or else leave none at all."""
    maze, inside = solution.maze, floor.flatten()
    inside[[maze.start_node, *maze.goal_nodes]] = True
    return solve(replace(maze, inside=inside)).cost in (None, solution.cost)
