"""Maps for the Tiled editor, in its JSON format, which game engines import."""

import io
import json
from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Array
from ..errors import MazeError
from ..grids import BlockGrid
from ..model.maze import MAX_COST, Maze, Room
from ..model.solution import Solution
from ..places import Place
from .ends import finish
from .json_file import parse_json
from .reading import Hints, Reading
from .spelling import join_rows, route_blocks

TILE_SET = "clew-tiles.png"
TILE = 16
"""The side of a tile in pixels."""

# Tile 0 is wall, tile 1 is floor, and each later one is dearer terrain. A map counts them from 1.
_TILES, _COLUMNS, _FIRST_GID = MAX_COST + 1, 16, 1
_WALL, _FLOOR, _DEAREST = (0x1F, 0x24, 0x30), (0xFF, 0xFF, 0xFF), (0x6B, 0x4A, 0x1E)
_WITHOUT_FLIPS = 0x0FFFFFFF


def tile_set() -> dict[str, bytes]:
    """The picture of the tiles. It is the same for every map, so that a folder of maps can share it."""
    import png

    shades = np.log(np.arange(1, _TILES)) / np.log(_TILES)
    floors = np.rint(_FLOOR + shades[:, None] * np.subtract(_DEAREST, _FLOOR)).astype(int)
    pixels = np.arange(_TILES, dtype=np.uint8).reshape(-1, _COLUMNS).repeat(TILE, 0).repeat(TILE, 1)
    file = io.BytesIO()
    png.Writer(*pixels.shape[::-1], palette=[_WALL, *map(tuple, floors.tolist())]).write(file, pixels)
    return {TILE_SET: file.getvalue()}


def _tiles(maze: Maze) -> tuple[Array, dict[int, float]]:
    """The tile of each block, and the cost of each tile of floor that is used."""
    walls = maze.to_blocks()
    if maze.costs is None:
        return (~walls).view(np.uint8), {1: 1}
    costs = maze.costs.reshape(maze.height, maze.width)
    if maze.unit == "cell":
        # The block between two cells is like the cheaper of them.
        doubled = np.pad(costs.repeat(2, 0).repeat(2, 1), 1, "edge")
        costs = np.minimum(doubled[:-1, :-1], doubled[1:, 1:])
    used = np.unique(costs[~walls])
    if len(used) >= _TILES:
        raise MazeError(f"The tile set holds {_TILES - 1} different costs, and this maze has {len(used):,}.")
    tiles = used if costs.dtype == np.uint8 else np.arange(1, len(used) + 1, dtype=np.uint8)
    chosen = tiles.take(np.searchsorted(used, costs), mode="clip")
    return np.where(walls, 0, chosen), dict(zip(tiles.tolist(), used.tolist(), strict=True))


def _objects(maze: Maze, solution: Solution | None, width: int) -> list[dict[str, Any]]:
    def box(kind: str, first: Place, last: Place) -> dict[str, Any]:
        (top, left), (bottom, right) = maze.block_place(first), maze.block_place(last)
        sides = {"x": left, "y": top, "width": right - left + 1, "height": bottom - top + 1}
        return {"name": kind, "type": kind, **{name: TILE * sides[name] for name in sides}}

    objects = [box("start", maze.start, maze.start), *(box("goal", goal, goal) for goal in maze.goals)]
    objects += [box("room", (y, x), (y + high - 1, x + wide - 1)) for y, x, high, wide in maze.rooms]
    objects += [box("door", door, door) for door in maze.doors]
    if len(blocks := route_blocks(maze, solution)) > 1:
        turns = blocks[np.concatenate([[True], np.diff(blocks, 2) != 0, [True]])].tolist()
        line = [{"x": at % width * TILE + TILE // 2, "y": at // width * TILE + TILE // 2} for at in turns]
        objects.append(
            {"name": "route", "type": "route", "x": 0, "y": 0, "width": 0, "height": 0, "polyline": line}
        )
    return [{"id": at, "rotation": 0, "visible": True, **each} for at, each in enumerate(objects, 1)]


def _tile(tile: int, cost: float | None) -> dict[str, Any]:
    kind = "wall" if cost is None else "floor" if cost == 1 else "terrain"
    properties = [{"name": "collides", "type": "bool", "value": cost is None}]
    if cost is not None:
        properties.append({"name": "cost", "type": "float", "value": cost})
    return {"id": tile, "type": kind, "properties": properties}


def write(maze: Maze, solution: Solution | None) -> bytes:
    tiles, costs = _tiles(maze)
    size = {"width": tiles.shape[1], "height": tiles.shape[0]}
    tile_size = {"tilewidth": TILE, "tileheight": TILE}
    layer = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    objects = _objects(maze, solution, tiles.shape[1])
    tileset = {
        "firstgid": _FIRST_GID,
        "name": "clew",
        "image": TILE_SET,
        "imagewidth": _COLUMNS * TILE,
        "imageheight": _TILES // _COLUMNS * TILE,
        "columns": _COLUMNS,
        "tilecount": _TILES,
        "margin": 0,
        "spacing": 0,
        **tile_size,
        "tiles": [_tile(0, None), *(_tile(tile, cost) for tile, cost in costs.items())],
    }
    level = {
        "type": "map",
        "version": "1.10",
        "tiledversion": "1.10.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        **size,
        **tile_size,
        "nextlayerid": 3,
        "nextobjectid": len(objects) + 1,
        "tilesets": [tileset],
        "layers": [
            {"id": 1, "name": "ground", "type": "tilelayer", **layer, **size, "data": "TILES"},
            {
                "id": 2,
                "name": "objects",
                "type": "objectgroup",
                **layer,
                "draworder": "index",
                "objects": objects,
            },
        ],
    }
    rows = join_rows(tiles, [str(_FIRST_GID + tile) for tile in range(max(costs) + 1)], ",")
    data = b"[\n" + rows[:-1].replace(b"\n", b",\n") + b"]"
    return json.dumps(level).encode().replace(b'"TILES"', data) + b"\n"


def is_tiled(text: str) -> bool:
    return text[:2000].lstrip().startswith("{") and '"tilelayer"' in text and '"tilesets"' in text


def read(text: str, hints: Hints) -> Reading:
    """A map that Clew wrote, also after it was edited in Tiled."""
    level = parse_json(text)
    try:
        return _reading(level, hints)
    except MazeError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError, ArithmeticError):
        raise MazeError(
            "Of Tiled's maps, Clew opens those with one layer of tiles in CSV form, and a tile set within "
            "the map whose walls have the property `collides`."
        ) from None


def _reading(level: Any, hints: Hints) -> Reading:
    (ground,) = (layer for layer in level["layers"] if layer["type"] == "tilelayer")
    grid = BlockGrid(ground["width"], ground["height"])
    tiles = np.array(ground["data"], np.uint32).reshape(grid.height, grid.width) & _WITHOUT_FLIPS
    properties = {
        tileset["firstgid"] + tile["id"]: {each["name"]: each["value"] for each in tile.get("properties", ())}
        for tileset in level["tilesets"]
        for tile in tileset["tiles"]
    }
    if not any("collides" in each for each in properties.values()):
        raise LookupError
    floor, costs = tiles > 0, np.ones(tiles.shape)
    for gid, each in properties.items():
        if each.get("collides"):
            floor &= tiles != gid
        elif each.get("cost", 1) != 1:
            costs[tiles == gid] = each["cost"]

    def boxes(kind: str) -> list[Room]:
        high, wide = level["tileheight"], level["tilewidth"]
        return [
            (
                round(box["y"] / high),
                round(box["x"] / wide),
                round(box["height"] / high),
                round(box["width"] / wide),
            )
            for layer in level["layers"]
            for box in layer.get("objects", ())
            if kind in (box.get("type"), box.get("class"))
        ]

    starts, goals, doors = ([box[:2] for box in boxes(kind)] for kind in ("start", "goal", "door"))
    maze, rules = finish(floor, hints, cells=False, start=next(iter(starts), None), goals=goals, costs=costs)
    return Reading(replace(maze, rooms=tuple(boxes("room")), doors=tuple(doors)), "tiled", str(rules))
