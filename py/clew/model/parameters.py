"""A maze, wall by wall, as the parameters of a link. docs/links.md describes them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..errors import MazeError
from ..grids import Grid, WeaveGrid, make_grid
from ..places import Place, parse_place, parse_size, place_text
from .maze import Maze, checked_costs
from .packing import pack_bits, pack_bytes, pack_walls, unpack_bits, unpack_bytes, unpack_walls

WALL_KEYS = {
    *("size", "shape", "floors", "wrap", "crossings"),
    *("walls", "cells", "costs", "real-costs"),
    *("start", "goal", "rooms", "doors", "picture"),
}
_REAL = np.dtype("<f8")


def write_ends(maze: Maze) -> dict[str, str]:
    return {"start": place_text(maze.start), "goal": _joined(maze.goals)}


def read_ends(given: Mapping[str, str]) -> tuple[Place | None, list[Place] | None]:
    start = parse_place(given["start"], "start") if "start" in given else None
    return start, [
        parse_place(goal, "goal") for goal in given["goal"].split("_")
    ] if "goal" in given else None


def write_walls(maze: Maze) -> dict[str, str]:
    grid = maze.grid
    parameters = {"size": f"{maze.width}x{maze.height}", "shape": maze.shape, **write_ends(maze)}
    if maze.passages is None:
        parameters["walls"] = pack_bits(~maze.inside)
    else:
        parameters["walls"] = pack_walls(grid, maze.passages)
        if not np.array_equal(maze.inside, grid.cells):
            parameters["cells"] = pack_bits(maze.inside)
    if maze.costs is not None and maze.costs.dtype == np.uint8:
        parameters["costs"] = pack_bytes(maze.costs)
    elif maze.costs is not None:
        parameters["real-costs"] = pack_bytes(maze.costs.astype(_REAL))
    extras = {
        "floors": str(grid.floors) if grid.floors > 1 else "",
        "wrap": grid.wrap,
        "crossings": "" if grid.crossings is None else pack_bytes(grid.crossings),
        "rooms": _joined(maze.rooms),
        "doors": _joined(maze.doors),
        "picture": "1" if maze.has_picture else "",
    }
    return parameters | {name: text for name, text in extras.items() if text}


def read_walls(given: Mapping[str, str]) -> Maze:
    """The inverse of `write_walls`."""
    for name in ("size", "start", "goal"):
        if name not in given:
            raise MazeError(f"It gives no {name}, so it may have been cut short.")
    grid = _read_grid(given)
    if grid.unit == "block":
        inside, passages = ~unpack_bits(given["walls"], grid.size, "walls"), None
    else:
        inside, passages = grid.cells, unpack_walls(grid, given["walls"])
        if "cells" in given:
            inside = unpack_bits(given["cells"], grid.size, "cells") & grid.cells
            if passages[~inside].any():
                raise MazeError("It has passages that lead outside its outline.")
    maze = Maze.with_default_ends(grid, inside, passages, *read_ends(given), _read_costs(given, grid.size))
    rooms = tuple((top, left, height, width) for top, left, height, width in _split(given, "rooms", 4))
    return replace(maze, rooms=rooms, doors=_split(given, "doors", 2), has_picture="picture" in given)


def _read_grid(given: Mapping[str, str]) -> Grid:
    floors = given.get("floors", "1")
    if not re.fullmatch("[0-9]{1,9}", floors):
        raise MazeError(f"The number of floors must be a whole number, not {floors[:40]!r}.")
    grid = make_grid(given.get("shape", "square"), *parse_size(given["size"]), int(floors), given.get("wrap"))
    if "crossings" not in given:
        return grid
    return WeaveGrid(grid, unpack_bytes(given["crossings"], grid.flat.size, "crossings").tobytes())


def _read_costs(given: Mapping[str, str], size: int) -> Array | None:
    if "real-costs" in given:
        return checked_costs(unpack_bytes(given["real-costs"], size * _REAL.itemsize, "costs").view(_REAL))
    return checked_costs(unpack_bytes(given["costs"], size, "costs")) if "costs" in given else None


def _joined(groups: Iterable[tuple[int, ...]]) -> str:
    return "_".join(map(place_text, groups))


def _split(given: Mapping[str, str], name: str, length: int) -> tuple[tuple[int, ...], ...]:
    """The inverse of `_joined`, for groups of `length` numbers."""
    groups = given[name].split("_") if name in given else []
    if not all(re.fullmatch(",".join(["[0-9]{1,9}"] * length), group) for group in groups):
        raise MazeError(f"Its {name} are damaged.")
    return tuple(tuple(map(int, group.split(","))) for group in groups)
