"""Calls that read a picture, show the reading over it, and draw the answer on it."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Array
from ..formats import READERS, Hints, Reading, Unclear, pictures
from ..formats.pictures.carried import read_carried
from ..formats.pictures.inks import colour_at
from ..formats.pictures.regions import runs
from ..formats.reading import PIXELS, Stroke
from ..model.backdrop import Placement
from ..model.maze import Maze
from ..places import place_text
from ..work import Work
from . import session
from .scene import Reply, scene

_MOST_WALLS = 60_000
"""With more pieces of wall than this, the overlay would be too slow to draw and too fine to see."""
_WALL_REACH = 0.07
"""How far a wall between cells is drawn to either side of its line, in cells."""
_STRAIGHTENED_SIDE = 1400


def check_size(width: int, height: int) -> Reply:
    """Refuse a picture before its pixels are copied."""
    pictures.check_size(width, height)
    return {}


def read(
    pixels: bytearray,
    across: int,
    data: bytearray,
    hints: dict[str, Any],
    solver: str,
    moved: dict[str, Any] | None = None,
    pointer: list[float] | None = None,
) -> Reply:
    """A scene and how it was read, or a question. Both come with the hints, completed.

    `moved` gives ends that were placed on an earlier reading, and `pointer` a spot in the walls' colour.
    """
    picture = np.frombuffer(pixels, np.uint8).reshape(-1, across, 4)
    given = Hints.from_json(hints)
    if moved:
        lines = tuple(stroke for stroke in given.strokes if stroke.role not in ("start", "goal"))
        given = replace(given, strokes=lines + _end_strokes(**moved))
    if pointer:
        given = replace(given, wall=colour_at(picture, *pointer))
    session.forget()
    try:
        reading = read_carried(bytes(data), given) or pictures.read_pixels(picture, given)
    except Unclear as question:
        choices = {label: vars(choice) for label, choice in question.choices.items()}
        return {"error": str(question), "choices": choices, "hints": vars(given)}
    maze = replace(reading.maze, backdrop=None)
    return {
        **scene(Work.from_maze(maze, solver).kept_exact()),
        "reading": _described(reading),
        "underlay": _underlay(picture, maze, reading.placement),
        "hints": vars(given),
    }


def _end_strokes(link: str, placement: Any, nodes: list[int]) -> tuple[Stroke, ...]:
    points = (
        Placement.from_json(placement).middles(np.array(nodes), session.work_at(link).maze.width).tolist()
    )
    return tuple(Stroke("goal" if k else "start", 1, (tuple(point),)) for k, point in enumerate(points))


def _described(reading: Reading) -> Reply:
    maze = reading.maze
    return {
        "format": reading.format,
        "formats": {name: READERS[name] for name in (reading.format, *reading.other_formats)},
        "walls": [wall for wall in (reading.wall, *reading.other_walls) if wall],
        "ends": reading.ends,
        "places": [place_text(place) for place in (maze.start, *maze.goals)],
        "needsEnds": reading.needs_ends,
        "placement": reading.placement,
        "isPhoto": maze.backdrop is not None or not reading.wall,
        "isFreehand": reading.format == PIXELS,
    }


def _underlay(picture: Array, maze: Maze, placement: Placement | None) -> Reply:
    """The picture's box in the maze's places. A tilted one comes straightened, as RGBA."""
    assert placement
    size = np.array([maze.height, maze.width])
    if not placement.is_tilted:
        first, last = np.transpose(placement.on_picture(*np.array([(0, 0), size]).T))
        (top, left), (bottom, right) = (
            (np.array([(0, 0), picture.shape[:2]]) - first) * size / (last - first)
        ).tolist()
        return {"box": [left, top, right, bottom]}
    margin = float(size.max()) / 12
    step = np.float32((size.max() + 2 * margin) / _STRAIGHTENED_SIDE)
    rows, columns = (np.arange(-margin, side + margin, step, dtype=np.float32) + step / 2 for side in size)
    down, across = (
        at.astype(np.intp).clip(0, side - 1)
        for at, side in zip(placement.on_picture(rows[:, None], columns), picture.shape, strict=False)
    )
    box = [-margin, -margin, len(columns) * float(step) - margin, len(rows) * float(step) - margin]
    pixels = picture.view("<u4")[down, across].view(np.uint8)
    # The page keeps this as a JPEG, in which what is transparent would turn black.
    pixels[..., :3], pixels[..., 3] = pictures.flattened(pixels), 255
    return {"box": box, "pixels": pixels.ravel(), "across": len(columns)}


def overlay(link: str, placement: Any, is_freehand: bool, has_ends: bool) -> Reply:
    """The maze on its picture, as SVG paths: the walls, or the floor of a freehand maze; and the route."""
    work, placed = session.work_at(link), Placement.from_json(placement)
    maze = work.maze
    blocks = maze.to_blocks() ^ is_freehand
    starts, stops = runs(blocks)
    rows, firsts = np.divmod(starts, blocks.shape[1] + 1)
    lasts = firsts + stops - starts
    corners = [
        np.stack(at, axis=1) for at in ((rows, rows, rows + 1, rows + 1), (firsts, lasts, lasts, firsts))
    ]
    if maze.unit == "cell":
        corners = [at // 2 + np.where(at % 2, _WALL_REACH, -_WALL_REACH) for at in corners]
    quads = np.stack(placed.on_picture(*corners), axis=2)
    ends = np.array([maze.start_node, *maze.goal_nodes] if has_ends else [], np.int32)
    return {
        "walls": "".join(f"{_path(quad)}z" for quad in quads) if len(quads) <= _MOST_WALLS else "",
        "route": _path(placed.middles(work.solution.nodes, maze.width)) if has_ends else "",
        "ends": placed.middles(ends, maze.width).tolist(),
    }


def _path(points: Array) -> str:
    return "M" + " ".join(f"{column:.1f},{row:.1f}" for row, column in points.tolist()) if len(points) else ""
