"""Mazes as people type them.

The text is cut into excerpts that each hold one maze. For the excerpt that is wanted, each kind of reader
proposes what it could be, and `choosing` takes the proposal that explains it, or asks.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ...arrays import Array
from ...errors import MazeError, whole_number
from ...places import Place
from ...solvers import solve
from ..ends import MARKED
from ..reading import Hints, Reading, Unclear
from ..spelling import is_closed
from . import wall_tables
from .choosing import choose
from .excerpts import Excerpt, arrays_in, stray_row
from .grid_rows import find_grids
from .line_drawing import find_drawings, propose_drawings
from .lines import Line, is_numbers, plain_text, split_lines
from .matrix import is_matrix, read_matrix
from .proposal import Proposal
from .rectangle import table_of
from .statements import with_statements
from .symbol_grid import read_grid
from .symbols import FLOORS

_NO_MAZE = "No maze was found in the file: it has no grid of symbols and no line drawing."
_MAZES_LISTED = 12


def read_text(text: str, hints: Hints) -> Reading:
    def may_be(*formats: str) -> bool:
        return hints.format in formats if hints.format else not hints.wall

    text = plain_text(text)
    lines = split_lines(text)
    if may_be("walls") and (floor := wall_tables.listed_cells(lines)) is not None:
        return _read_walls(floor, [], hints)
    arrays = arrays_in(text)
    if hints.format == "matrix" if hints.format else not arrays and is_matrix(lines):
        return read_matrix(lines, hints)
    if may_be("drawing", "passages"):
        drawings = [each for each in arrays if find_drawings(each.rows)] or find_drawings(lines)
        with suppress(_OffLattice):
            if drawings:
                return _one_of(drawings, _read_drawing, hints)
        if hints.format:
            raise MazeError("The file is not a line drawing: it has no strokes at even distances.")
    if not (grids := arrays or find_grids(lines)):
        raise MazeError(_NO_MAZE)
    if may_be("walls") and (floor := _two_tables(grids, hints)) is not None:
        return _read_walls(floor, [line for grid in grids for line in grid.notes], hints)
    return _one_of(grids, _read_table, hints)


class _OffLattice(Exception):
    """The strokes are not a line drawing, and so are blocks."""


def _read_drawing(excerpt: Excerpt, hints: Hints) -> Reading:
    if not (proposals := propose_drawings(excerpt.rows, hints)):
        raise _OffLattice
    reading = choose([way for proposal in proposals for way in with_statements(proposal, excerpt.notes)])
    return replace(reading, other_formats=(*reading.other_formats, "grid"))


def _read_table(excerpt: Excerpt, hints: Hints) -> Reading:
    table = table_of(*excerpt)
    if min(table.characters.shape) == 1 and not table.counts.keys() <= {*FLOORS, *"#1*SEG"}:
        raise MazeError(_NO_MAZE)
    if not hints.format and (stray := stray_row(excerpt)):
        choices = {"Leave it out": replace(hints, format="grid")}
        raise Unclear(f"Line {stray.number} looks like a row of the maze, but does not fit it.", choices)
    may_be_walls = hints.format != "grid" and not hints.wall and not table.slips
    if may_be_walls and (floor := wall_tables.walls_of(table, hints)) is not None:
        cells = [table.places([symbol], 1)[0] for symbol in wall_tables.flagged_ends(table)]
        ends = [(2 * row + 1, 2 * column + 1) for row, column in cells]
        return _read_walls(floor, excerpt.notes, hints, *ends)
    if hints.format == "walls":
        raise MazeError("The file is not a table of walls: its neighbouring cells do not agree on them.")
    return read_grid(table, excerpt.notes, hints)


def _read_walls(floor: Array, notes: list[Line], hints: Hints, *ends: Place) -> Reading:
    label = "the table gives the walls"
    proposal = Proposal(
        "walls", floor, hints, label, cells=True, start=next(iter(ends), None), goals=ends[1:]
    )
    return replace(choose(with_statements(proposal, notes)), other_formats=("grid",))


def _two_tables(grids: list[Excerpt], hints: Hints) -> Array | None:
    """The floor of right and bottom walls, in two tables or in one that a header says is twice too high."""
    rows = [line for grid in grids for line in grid.rows if line.text.strip()]
    half = len(rows) // 2
    sizes = [text.split() for _, text in grids[0].notes if is_numbers(text) and len(text.split()) <= 2]
    is_halved = any(str(half) in size for size in sizes[:1])
    if len(grids) > 2 or hints.maze or len(rows) % 2 or not (len(grids) == 2 or is_halved or hints.format):
        return None
    with suppress(MazeError):
        tables = table_of(rows[:half]), table_of(rows[half:])
        if all(table.counts.keys() <= {"0", "1"} and not table.slips for table in tables):
            right, bottom = (table.mask(["1"]) for table in tables)
            return wall_tables.right_and_bottom(right, bottom, bool(hints.format))
    return None


def _one_of(excerpts: list[Excerpt], read: Callable[[Excerpt, Hints], Reading], hints: Hints) -> Reading:
    """The maze that the user picked; or else the first, if it is complete or the others copy it."""
    if hints.maze is not None or len(excerpts) == 1:
        number = whole_number(1 if hints.maze is None else hints.maze, "number of the maze", 1, len(excerpts))
        return replace(read(excerpts[number - 1], hints), mazes=len(excerpts))
    with suppress(MazeError):
        first = read(excerpts[0], hints)
        others = (read(other, hints).maze.exits for other in excerpts[1:_MAZES_LISTED])
        are_copies = (np.array_equal(exits, first.maze.exits) for exits in others)
        if _is_complete(first, excerpts[1]) or all(are_copies):
            note = f"The file holds {len(excerpts):,} mazes. This is the first."
            return replace(first, mazes=len(excerpts), notes=(*first.notes, note))
    choices = {
        f"Maze {number}, lines {rows[0].number} to {rows[-1].number}": replace(hints, maze=number)
        for number, (rows, _) in enumerate(excerpts[:_MAZES_LISTED], 1)
    }
    raise Unclear(f"The file holds {len(excerpts):,} mazes. Which one do you want?", choices)


def _is_complete(first: Reading, second: Excerpt) -> bool:
    """Whether the first maze has a route, and is neither a fragment nor one of several floors."""
    is_set_apart = is_closed(first.maze.to_blocks()) or any(text.strip() for _, text in second.notes)
    has_ends = "corner" not in first.ends or (is_set_apart and MARKED not in first.ends)
    has_header = any(is_numbers(text) for _, text in second.notes)
    return has_ends and bool(solve(first.maze).solvable or (has_header and first.ends == MARKED))
