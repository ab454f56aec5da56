"""Replays side by side, as the frames of an animation with one small palette."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

import numpy as np

from .. import progress
from ..arrays import Array
from ..errors import MazeError
from ..model.maze import Maze
from .colours import mixed, rgb
from .frames import Frames, Replay
from .layout import Layout
from .maze_drawing import MazeDrawing
from .pixels import Painter
from .style import DEFAULT, Style

MAX_SIDE = 1200
"""Of one pane, in pixels."""
UNCHANGED = 255
"""No colour has this index, so that an encoder may make it transparent."""
_PANE_SIDES = {1: 620, 2: 520, 3: 420, 4: 420}
_MOST_PIXELS_TO_A_CELL = 48
_SEARCH_FRAMES, _CARVING_FRAMES, _ROUTE_FRAMES = 90, 60, 12
_FRAME_MS, _SLOWEST_FRAME_MS, _FIRST_MS, _LAST_MS = 70, 250, 600, 2500
_SHADES = 3
_UNSEEN_WALL = 0.22
_CLASSIC_ROUTE = "#e04a24"
_CAPTION_HEIGHT = 30


class Film(NamedTuple):
    size: tuple[int, int]
    palette: Array
    """[index] -> red, green and blue."""
    first: Array
    """The first frame's pixels, row after row."""
    changes: list[tuple[Array, Array]]
    """For each later frame, the pixels that change and their new indices."""
    delays: list[int]
    """How long each frame stays, in milliseconds."""
    captions: list[tuple[int, int, int, int]]
    """In a comparison: the left, top, width and height of the blank strip over each pane."""
    inks: Array
    """The indices of the shades from the paper to the walls' colour, for writing in the strips."""

    def frames(self) -> Iterator[Array]:
        """Each frame in full, as [row, column] of indices."""
        pixels = self.first.copy()
        yield pixels.reshape(self.size[::-1]).copy()
        for changed, indices in self.changes:
            pixels[changed] = indices
            yield pixels.reshape(self.size[::-1]).copy()


def film(maze: Maze, replays: list[Replay], style: Style = DEFAULT) -> Film:
    """The replays run on one clock, and each draws its route when it is done."""
    count = len(replays)
    layout = Layout(maze.grid)
    zoom, margin, (width, height) = _pane_measures(maze, layout, _PANE_SIDES[count])
    drawing = MazeDrawing(maze, _for_replay(style, replays), zoom=zoom)
    ink = drawing.theme.wall
    if all(replay.trace.mouse for replay in replays) and not drawing.is_tubes:
        faint = mixed(drawing.theme.floor, ink, _UNSEEN_WALL)
        drawing = MazeDrawing(maze, replace(drawing.style, wall=faint), zoom=zoom)
    painter = Painter((width, height), _SHADES)
    origin = margin + (0 if drawing.is_tubes else round(drawing.wall_width * zoom) % 2 / 2)
    frames = Frames(drawing, painter, zoom, origin, ink)

    last = max(replay.trace.length for replay in replays)
    most = _CARVING_FRAMES if replays[0].is_carving else _SEARCH_FRAMES
    steps = np.linspace(0, last, min(last, most) + 1).round().astype(int).tolist()
    reels = [frames.of(replay, steps, _ROUTE_FRAMES) for replay in replays]
    across = 2 if count == 4 else count
    caption = _CAPTION_HEIGHT * (count > 1)
    corners = [(index % across * width, index // across * (height + caption)) for index in range(count)]
    inks = painter.indices(rgb(mixed(drawing.paper, ink, part / 4)) for part in range(5))

    screen = np.full((ceil(count / across) * (height + caption), across * width), inks[0], np.uint16)
    changes: list[tuple[Array, Array]] = []
    for panes in zip_longest(*reels):
        progress.report("Drawing the frames", min(len(changes) / (len(steps) + _ROUTE_FRAMES), 1))
        before = screen.copy()
        for pane, (left, top) in zip(panes, corners, strict=True):
            if pane is not None:
                screen[top + caption : top + caption + height, left : left + width] = pane
        if not changes:
            first = screen.ravel().copy()
        changed = np.flatnonzero(screen != before).astype(np.int32)
        changes.append((changed, screen.ravel()[changed]))

    palette, indices = _small_palette(painter.palette, [first, *(values for _, values in changes)])
    delay = min(_FRAME_MS * _SEARCH_FRAMES // len(steps) // 10 * 10, _SLOWEST_FRAME_MS)
    delays = [delay if index < len(steps) else _FRAME_MS for index in range(len(changes))]
    delays[0], delays[-1] = _FIRST_MS, _LAST_MS
    return Film(
        size=(screen.shape[1], screen.shape[0]),
        palette=palette,
        first=indices[first],
        changes=[(pixels, indices[values]) for pixels, values in changes[1:]],
        delays=delays,
        captions=[(left, top, width, caption) for left, top in corners if caption],
        inks=indices[inks],
    )


def _for_replay(style: Style, replays: list[Replay]) -> Style:
    """Neither a wash nor the route may be mistaken for the marks of a search."""
    is_searched = any(len(replay.trace.nodes) and not replay.is_carving for replay in replays)
    route = style.route or (_CLASSIC_ROUTE if style.theme == "classic" else None)
    return replace(style, wash=style.wash and not is_searched, route=route)


def _pane_measures(maze: Maze, layout: Layout, side: int) -> tuple[int, int, tuple[int, int]]:
    """The pixels to a cell, the margin, and the size of one pane."""
    least = 1 if maze.unit == "block" else 2 if maze.grid.is_square_lattice else 5
    longest = max(layout.extent)
    if longest * least > MAX_SIDE:
        raise MazeError(
            f"This maze is too large to animate: it would be {ceil(longest * least):,} pixels across, "
            f"and the limit is {MAX_SIDE:,}."
        )
    zoom = max(min(int(side / (longest + 1)), _MOST_PIXELS_TO_A_CELL), least)
    margin = max(ceil(0.6 * zoom), 6)
    width, height = (ceil(length * zoom) + 2 * margin for length in layout.extent)
    return zoom, margin, (width, height)


def _small_palette(palette: Array, used: list[Array]) -> tuple[Array, Array]:
    """The commonest colours, and for each old index the new one of the nearest colour."""
    counts = np.bincount(np.concatenate(used), minlength=len(palette))
    kept = palette[np.argsort(-counts, kind="stable")[:UNCHANGED]]
    distances = ((palette[:, None].astype(np.int32) - kept) ** 2).sum(axis=2)
    return kept, distances.argmin(axis=1).astype(np.uint8)
