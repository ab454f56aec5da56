"""Grids with a symbol for each block: 0/1 tables, # text, spreadsheets and arrays."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ...arrays import Array
from ...errors import MazeError
from ...model.maze import MAX_GOALS
from ..ends import finish, rim
from ..reading import Hints, Reading, Unclear
from ..spelling import is_closed
from .locating import find_table
from .marks import Marks, find_marks
from .notes import legend, stated_ends
from .source import Line, Source
from .symbols import FLOORS, TRAILS, WALLS, is_stroke, shown
from .table import Table


def read(source: Source, hints: Hints) -> Reading:
    table, notes = find_table(source)
    if hints.wall is not None:
        return _reading(table, notes, _hinted_walls(table, hints.wall), hints, sure=True)
    if walls := sorted(legend(notes) & {"#", "1", *table.counts}):
        return _reading(table, notes, walls, hints, sure=True)
    walls = _likely_walls(table, hints)
    floor = _main_floor(table, walls)
    if len(walls) == 1 and floor in ("0", "o", "O"):
        mask = table.mask(walls)
        # The floor of a small maze may run most of the way round its edge.
        if not (_encloses(mask) if mask.size > 400 else is_closed(mask)):
            return _either_way(table, notes, walls[0], floor, hints)
    return _reading(table, notes, walls, hints)


def _hinted_walls(table: Table, hint: str) -> list[str]:
    walls = [hint] if hint in table.counts else hint.split() if " " in hint else list(hint)
    if not walls or not table.counts.keys() >= {*walls}:
        symbols = ", ".join(map(shown, table.counts))
        raise MazeError(f"The wall cannot be {hint!r}: the grid's symbols are {symbols}.")
    return walls


def _encloses(mask: Array) -> bool:
    """Whether the mask runs round the edge, but for a few gaps."""
    ring = mask[rim(mask.shape)]
    gaps = np.count_nonzero(ring > np.roll(ring, 1))
    return bool(min(mask.shape) > 2 and ring.mean() >= 0.75 and gaps <= 3)


def _likely_walls(table: Table, hints: Hints) -> list[str]:
    """The symbols that are wall: what encloses the maze, or else what usually stands for wall."""
    counts = table.counts
    strokes = [symbol for symbol in counts if is_stroke(symbol)]
    if {*strokes} - {"-", "+", "="} and table.mask(strokes)[rim(table.characters.shape)].mean() > 0.5:
        return strokes + [symbol for symbol in ("#", "█") if symbol in counts]
    common = [symbol for symbol in counts if counts[symbol] > 2][:4]
    around = [symbol for symbol in common if symbol != " " and _encloses(table.mask([symbol]))]
    usual = [symbol for symbol in WALLS if symbol in counts]
    floors = [symbol for symbol in counts if symbol in FLOORS]
    candidates = [symbol for symbol in around if symbol not in FLOORS]
    if floors or usual[:1] in (["#"], ["█"], ["X"], ["x"]):
        candidates += [symbol for symbol in usual if counts[symbol] > 2]
        candidates += around if len({*floors} & {*common}) > 1 else []
        candidates += usual
    if candidates or (len(floors) == 1 and len(common) <= 1) or len(counts) == 1:
        return candidates[:1] or usual
    choices = {f"{shown(symbol)} is wall": replace(hints, wall=symbol) for symbol in list(counts)[:4]}
    raise Unclear(f"Which symbol is wall, in the grid at line {table.numbers[0]}?", choices)


def _main_floor(table: Table, walls: Collection[str]) -> str | None:
    others = [symbol for symbol in table.counts if symbol not in walls]
    usual = [symbol for symbol in others if symbol in FLOORS or (symbol == "1" and table.counts[symbol] > 1)]
    if " " in usual and 4 * table.counts[" "] > table.counts[usual[0]] and usual[0] in TRAILS:
        return " "
    return next(iter(usual or [symbol for symbol in others if table.counts[symbol] > 2]), None)


def _reading(table: Table, notes: list[Line], walls: list[str], hints: Hints, sure: bool = False) -> Reading:
    """The maze with these walls. Unless `sure`, a symbol that nothing explains is asked about."""
    main = _main_floor(table, walls)
    spare = [symbol for symbol in table.counts if symbol not in walls and symbol != main]
    if walls == ["%"] and table.counts.get("P") == 1 and "." in table.counts:
        # A Pacman layout: the dots are food, and G is a ghost.
        marks = Marks(table.places("P", 1)[0], table.places(".", MAX_GOALS), None, [])
    else:
        marks = find_marks(table, spare, hints)
    harmless = {".", "·"} if main in ("0", "1") else {".", "·", " "}
    if not sure and (strangers := [symbol for symbol in marks.strangers if symbol not in harmless]):
        raise _ask_about(strangers[0], table, walls, hints)
    floor = ~table.mask(walls)
    ends = stated_ends(notes, floor, bool(marks.start and marks.goals), hints)
    start, goals = marks.start or next(iter(ends), None), marks.goals or ends[1:]
    maze, rule = finish(floor, hints, cells=False, start=start, goals=goals, route=marks.route)
    others = tuple(symbol for symbol in table.counts if [symbol] != walls and table.counts[symbol] > 2)
    return Reading(maze, "grid", rule, " ".join(walls) or None, others[:4])


def _ask_about(symbol: str, table: Table, walls: list[str], hints: Hints) -> MazeError:
    where = table.where(table.places(symbol, 1)[0]).capitalize()
    if symbol == " ":
        return MazeError(f"{where} is empty, where the other cells hold a value.")
    choices = {f"{shown(symbol)} is wall": replace(hints, wall=" ".join([*walls, symbol]))}
    if walls:
        choices = {f"{shown(symbol)} is floor": replace(hints, wall=" ".join(walls)), **choices}
    return Unclear(f"{where}: is {shown(symbol)} wall or floor?", choices)


def _either_way(table: Table, notes: list[Line], wall: str, floor: str, hints: Hints) -> Reading:
    """Some people write 1 for wall and others for floor. Take the usual way unless the other fits too."""
    from ...solvers import solve

    def works(symbol: str) -> bool:
        with suppress(MazeError):
            return (solve(_reading(table, notes, [symbol], Hints(), sure=True).maze).moves or 0) > 1
        return False

    walls, floors = table.mask([wall]), table.mask([floor])
    if _encloses(floors):
        is_lattice = all(side % 2 and side > 4 for side in walls.shape)
        if is_lattice and floors[::2, ::2].all() and not floors[1::2, 1::2].any():
            # Either the ring is the outer wall, or this maze has none and few walls reach its edge.
            gaps = np.count_nonzero(~floors[rim(walls.shape)])
            if gaps in (0, 2) and works(floor):
                return _reading(table, notes, [floor], hints)
            doubtful = gaps < 2 or works(floor) or not works(wall)
        else:
            in_margin = _encloses(walls[walls.any(axis=1)][:, walls.any(axis=0)])
            doubtful = not in_margin and ((walls.size >= 100 and walls.mean() > 0.3) or works(floor))
    elif walls[0, 0] and walls[-1, -1] and len(table.counts) == 2:
        doubtful = works(floor) and not (_encloses(walls) and works(wall))
    else:
        has_ends = len(table.counts) > 2 or bool(notes)
        is_walled = _encloses(walls) and walls[[0, 0, -1, -1], [0, -1, 0, -1]].all()
        doubtful = has_ends and not is_walled and not works(wall) and works(floor)
    if doubtful:
        choices = {f"{shown(symbol)} is wall": replace(hints, wall=symbol) for symbol in (wall, floor)}
        raise Unclear(
            f"Is {shown(wall)} or {shown(floor)} the wall? The grid makes sense either way.", choices
        )
    return _reading(table, notes, [wall], hints)
