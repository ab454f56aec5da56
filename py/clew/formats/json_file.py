"""Clew's own file, which holds any maze whole. Version 1 must stay readable for ever."""

import json
from itertools import chain
from typing import Any

import numpy as np

from ..arrays import Array
from ..errors import MazeError, choose, whole_number
from ..grids import GRIDS, Grid
from ..model.maze import MAX_COST, Maze, checked_costs
from ..model.solution import Solution
from .ends import CHOSEN, MARKED, in_words
from .reading import Hints, Reading
from .spelling import join_places, spell

VERSION = 1


def is_json(text: str) -> bool:
    return "{" in text[:2000] and '"clew-maze"' in text


def read(text: str, hints: Hints) -> Reading:
    try:
        fields = json.loads(text)
    except json.JSONDecodeError as error:
        raise MazeError(f"Line {error.lineno}, column {error.colno}: broken JSON ({error.msg}).") from None
    except (RecursionError, ValueError):
        raise MazeError("The JSON is nested too deeply, or holds an endless number.") from None
    if not isinstance(fields, dict) or fields.get("format") != "clew-maze":
        raise MazeError('This is not Clew\'s JSON: it lacks "format": "clew-maze".')

    def field(name: str, kind: type) -> Any:
        if type(fields.get(name)) is not kind:
            words = {int: "a whole number", str: "a string", list: "a list"}[kind]
            raise MazeError(f'The JSON needs "{name}" as {words}.')
        return fields[name]

    if (version := field("version", int)) > VERSION:
        raise MazeError(f"A newer Clew made this file (version {version}). Update Clew to open it.")
    whole_number(version, "version", 1, VERSION)
    grid = choose(GRIDS, field("shape", str), "shape")(field("width", int), field("height", int))

    def table(name: str, least: int, most: int) -> Array:
        return _nodes(grid, name, field(name, list), least, most)

    if grid.unit == "block":
        inside, passages = table("walls", 0, 1) == 0, None
    else:
        passages = table("passages", 0, (1 << grid.degree) - 1)
        inside = table("inside", 0, 1) == 1 if "inside" in fields else grid.cells
        check_passages(grid, inside, passages)
    costs = checked_costs(table("costs", 1, MAX_COST)) if "costs" in fields else None
    start, goals = hints.start or field("start", list), hints.goals or field("goals", list)
    ends = in_words(CHOSEN if hints.start else MARKED, CHOSEN if hints.goals else MARKED)
    return Reading(Maze(grid, inside, passages, start, tuple(goals), costs), "json", ends)


def check_passages(grid: Grid, inside: Array, passages: Array) -> None:
    """Refuse a passage that leaves the maze, or that is open from one side only."""
    if len(stray := np.flatnonzero(passages & ~grid.links(inside))):
        raise MazeError(f"A passage of the cell {grid.place(stray[0])} leads out of the maze.")
    for direction in range(grid.degree):
        nodes = np.flatnonzero(passages & 1 << direction > 0)
        others = grid.neighbours(nodes, direction)
        if len(
            closed := np.flatnonzero(passages[others] >> grid.backs[grid.kinds[nodes], direction] & 1 == 0)
        ):
            here, there = grid.place(nodes[closed[0]]), grid.place(others[closed[0]])
            raise MazeError(f"The passage from {here} to {there} is open from one side only.")


def _row_lengths(grid: Grid) -> Array:
    return np.count_nonzero(grid.cells.reshape(grid.rows, grid.columns), axis=1)


def _nodes(grid: Grid, name: str, rows: list[Any], least: int, most: int) -> Array:
    """A table of the file as a byte for each node."""
    if len(rows) != grid.rows:
        raise MazeError(f'"{name}" has {len(rows)} rows, but the height is {grid.rows}.')
    for number, (row, length) in enumerate(zip(rows, _row_lengths(grid).tolist(), strict=True)):
        if not isinstance(row, list) or len(row) != length:
            raise MazeError(f'Row {number} of "{name}" must be a list of {length} numbers.')
    try:
        values = np.frombuffer(b"".join(map(bytes, rows)), np.uint8)
    except (TypeError, ValueError):
        values = np.array([-1])
    if values.min() < least or values.max() > most:
        # Go through the entries slowly, to name the bad one.
        for value in chain.from_iterable(rows):
            whole_number(value, f'entry in "{name}"', least, most)
    nodes = np.full(grid.size, least, np.uint8)
    nodes[grid.cells] = values
    return nodes


def _rows(grid: Grid, nodes: Array) -> bytes:
    """A byte for each node as a table of the file, a row to a line."""
    numbers = range(int(nodes.max()) + 1)
    codes = nodes[grid.cells].astype(np.uint16)
    codes[np.cumsum(_row_lengths(grid)) - 1] += len(numbers)
    rows = spell(codes, [f"{number}{ending}" for ending in (",", "\n") for number in numbers])
    return b"[\n    [" + rows[:-1].replace(b"\n", b"],\n    [") + b"]\n  ]"


def write(maze: Maze, solution: Solution | None) -> bytes:
    grid = maze.grid
    plain = {"format": "clew-maze", "version": VERSION, "shape": maze.shape}
    plain |= {"width": maze.width, "height": maze.height, "start": maze.start, "goals": maze.goals}
    fields = {name: json.dumps(value).encode() for name, value in plain.items()}
    if maze.unit == "block":
        fields["walls"] = _rows(grid, ~maze.inside)
    else:
        fields["passages"] = _rows(grid, maze.exits)
        if not maze.inside[grid.cells].all():
            fields["inside"] = _rows(grid, maze.inside)
    if maze.costs is not None:
        fields["costs"] = _rows(grid, maze.costs)
    if solution is not None and solution.solvable:
        fields["route"] = b"[" + join_places(grid.places(solution.nodes), "[", "],")[:-1] + b"]"
    return b"{\n" + b",\n".join(b'  "%s": %s' % (name.encode(), fields[name]) for name in fields) + b"\n}\n"
