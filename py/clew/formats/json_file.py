"""Clew's own file, which holds any maze whole. Every version must stay readable for ever."""

import json
from itertools import chain
from typing import Any

import numpy as np

from ..arrays import Array
from ..errors import MazeError, checked_number, whole_number
from ..grids import Grid, make_grid
from ..grids.weave import UPRIGHT
from ..model.maze import Maze, Room, checked_costs
from ..model.solution import Solution
from .ends import Rules
from .reading import Hints, Reading
from .spelling import join_places, spell

VERSION = 2
_FIRST_SHAPES = ("square", "hex", "triangle", "polar", "blocks")
_KINDS = {int: "a whole number", str: "a string", list: "a list", bool: "true or false"}
_REQUIRED = object()


def is_json(text: str) -> bool:
    return "{" in text[:2000] and '"clew-maze"' in text


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise MazeError(f"Line {error.lineno}, column {error.colno}: broken JSON ({error.msg}).") from None
    except (RecursionError, ValueError):
        raise MazeError("The JSON is nested too deeply, or holds an endless number.") from None


def read(text: str, hints: Hints) -> Reading:
    fields = parse_json(text)
    if not isinstance(fields, dict) or fields.get("format") != "clew-maze":
        raise MazeError('This is not Clew\'s JSON: it lacks "format": "clew-maze".')

    def field(name: str, kind: type, default: Any = _REQUIRED) -> Any:
        if fields.get(name) is None and default is not _REQUIRED:
            return default
        if type(fields.get(name)) is not kind:
            raise MazeError(f'The JSON needs "{name}" as {_KINDS[kind]}.')
        return fields[name]

    if (version := field("version", int)) > VERSION:
        raise MazeError(f"A newer Clew made this file (version {version}). Update Clew to open it.")
    if whole_number(version, "version", 1, VERSION) == 1:
        # Version 1 let anyone add a field, so these may mean something else there.
        fields = {name: fields[name] for name in fields.keys() - {"floors", "wrap", "crossings"}}
    size = field("width", int), field("height", int)
    spec = field("shape", str), *size, field("floors", int, 1), field("wrap", str, None)
    grid = make_grid(*spec)

    def table(name: str, most: int) -> Array:
        return _bytes(grid, name, _rows(grid, name, field(name, list)), most)

    if "crossings" in fields:
        grid = make_grid(*spec, crossings=table("crossings", UPRIGHT))
    if grid.unit == "block":
        inside, passages = table("walls", 1) == 0, None
    else:
        passages = table("passages", (1 << grid.degree) - 1)
        inside = grid.cells & (table("inside", 1) == 1) if "inside" in fields else grid.cells
        check_passages(grid, inside, passages)
    costs = _costs(grid, _rows(grid, "costs", field("costs", list))) if "costs" in fields else None
    start, goals = hints.start or field("start", list), hints.goals or field("goals", list)
    maze = Maze(grid, inside, passages, start, tuple(goals), costs, **_level(grid, fields))
    ends = str(Rules.marked(hints))
    return Reading(maze, "json", ends)


def _level(grid: Grid, fields: dict[str, Any]) -> dict[str, Any]:
    """What a maze has besides its walls. It is all optional, and left out if it has another form."""

    def lists(name: str, length: int) -> list[Any]:
        entries = fields.get(name)
        if not isinstance(entries, list):
            return []
        fits = all(isinstance(each, list) and [*map(type, each)] == [int] * length for each in entries)
        return entries if fits else []

    rooms: tuple[Room, ...] = tuple(map(tuple, lists("rooms", 4)))
    doors = tuple(map(tuple, lists("doors", 2)))
    for row, column, height, width in rooms:
        grid.node((row, column), "room at")
        whole_number(height, "height of a room", 1, grid.height - row)
        whole_number(width, "width of a room", 1, grid.width - column)
    for door in doors:
        grid.node(door, "door")
    return {"rooms": rooms, "doors": doors, "has_picture": fields.get("picture") is True}


def check_passages(grid: Grid, inside: Array, passages: Array) -> None:
    """Refuse a passage that leaves the maze, or that is open from one side only."""
    if len(stray := np.flatnonzero(passages & ~grid.links(inside))):
        raise MazeError(f"A passage of the cell {grid.place(stray[0])} leads out of the maze.")
    for direction in range(grid.degree):
        nodes = np.flatnonzero(passages & 1 << direction > 0)
        others = grid.neighbours(nodes, direction)
        leads_back = passages[others] >> grid.backs[grid.kinds[nodes], direction] & 1
        if len(closed := np.flatnonzero(leads_back == 0)):
            here, there = grid.place(nodes[closed[0]]), grid.place(others[closed[0]])
            raise MazeError(f"The passage from {here} to {there} is open from one side only.")


def _listed(grid: Grid) -> Array:
    """[row of any layer, column] -> whether a table has an entry for that node."""
    return np.tile(grid.flat.cells, grid.layers).reshape(-1, grid.columns)


def _rows(grid: Grid, name: str, table: list[Any]) -> list[list[Any]]:
    """The rows of a table, layer after layer."""
    layers = table if grid.layers > 1 else [table]
    if len(layers) != grid.layers or not all(isinstance(layer, list) for layer in layers):
        raise MazeError(f'"{name}" must be a list of {grid.layers} tables, one for each layer.')
    for layer in layers:
        if len(layer) != grid.rows:
            raise MazeError(f'"{name}" has {len(layer)} rows, but the height is {grid.rows}.')
    rows = list(chain.from_iterable(layers))
    for number, (row, length) in enumerate(zip(rows, _listed(grid).sum(axis=1).tolist(), strict=True)):
        if not isinstance(row, list) or len(row) != length:
            raise MazeError(f'Row {number % grid.rows} of "{name}" must be a list of {length} numbers.')
    return rows


def _bytes(grid: Grid, name: str, rows: list[list[Any]], most: int) -> Array:
    """A table's entries as a byte for each node."""
    try:
        values = np.frombuffer(b"".join(map(bytes, rows)), np.uint8)
    except (TypeError, ValueError):
        values = np.array([most + 1])
    if values.max() > most:
        # Go through the entries slowly, to name the bad one.
        for value in chain.from_iterable(rows):
            whole_number(value, f'entry in "{name}"', 0, most)
    nodes = np.zeros(grid.size, np.uint8)
    nodes[_listed(grid).ravel()] = values
    return nodes


def _costs(grid: Grid, rows: list[list[Any]]) -> Array | None:
    entries = list(chain.from_iterable(rows))
    if not {*map(type, entries)} <= {int, float} or not 0 <= min(entries) <= max(entries) < 1e300:
        for entry in entries:
            checked_number(entry, 'entry in "costs"', 0, 1e300)
    costs = np.ones(grid.size)
    costs[_listed(grid).ravel()] = entries
    return checked_costs(costs)


def _table(grid: Grid, nodes: Array) -> bytes:
    """A number for each node as a table of the file, a row to a line."""
    listed = _listed(grid)
    values = nodes[listed.ravel()]
    if values.dtype.kind == "f":
        distinct, codes = np.unique(values, return_inverse=True)
        numbers = [repr(number).removesuffix(".0") for number in distinct.tolist()]
    else:
        codes, numbers = values.astype(np.uint16), list(map(str, range(int(values.max()) + 1)))
    codes[np.cumsum(listed.sum(axis=1)) - 1] += len(numbers)
    rows = spell(codes, [number + ending for ending in (",", "\n") for number in numbers]).splitlines()
    layers = [
        b"[\n    [" + b"],\n    [".join(rows[first : first + grid.rows]) + b"]\n  ]"
        for first in range(0, len(rows), grid.rows)
    ]
    return b"[" + b", ".join(layers) + b"]" if grid.layers > 1 else layers[0]


def _version(maze: Maze) -> int:
    """The oldest version that holds the maze, so that as many Clews as can will open it."""
    has_byte_costs = maze.costs is None or maze.costs.dtype == np.uint8
    return 1 if maze.grid.is_flat and maze.shape in _FIRST_SHAPES and has_byte_costs else 2


def write(maze: Maze, solution: Solution | None) -> bytes:
    grid = maze.grid
    plain = {
        "format": "clew-maze",
        "version": _version(maze),
        "shape": maze.shape,
        "width": maze.width,
        "height": maze.height,
        "floors": grid.floors > 1 and grid.floors,
        "wrap": grid.wrap,
        "start": maze.start,
        "goals": maze.goals,
        "rooms": maze.rooms,
        "doors": maze.doors,
        "picture": maze.has_picture,
    }
    fields = {name: json.dumps(value).encode() for name, value in plain.items() if value}
    if grid.crossings is not None:
        fields["crossings"] = _table(grid.flat, grid.crossings)
    if maze.unit == "block":
        fields["walls"] = _table(grid, ~maze.inside)
    else:
        fields["passages"] = _table(grid, maze.exits)
        if not maze.inside[grid.cells].all():
            fields["inside"] = _table(grid, maze.inside)
    if maze.costs is not None:
        fields["costs"] = _table(grid, maze.costs)
    if solution is not None and solution.solvable:
        fields["route"] = b"[" + join_places(grid.places(solution.nodes), "[", "],")[:-1] + b"]"
    return b"{\n" + b",\n".join(b'  "%s": %s' % (name.encode(), fields[name]) for name in fields) + b"\n}\n"
