"""Clew's pictures that carry no maze: the classic BMP, and those of release 1.0. Their measures are exact."""

import numpy as np

from ...arrays import Array
from ...drawing.colours import START_COLOUR
from ...places import Place
from ..ends import finish
from ..reading import BLOCKS, LATTICE, Hints, Reading
from .coded import SAME, apart
from .cut_up import enlarged_blocks
from .drafts import ICON, Draft
from .inks import Palette, from_hex, to_hex
from .layout import Layout
from .marks import find_marks
from .regions import Patches, grown, whole
from .tracing import Tracing

_PLAIN_WALL = from_hex("#b0b0f0")
_EXACTLY = 4


def read_clew_bmp(palette: Palette, hints: Hints) -> Reading | None:
    """Without a start mark, such a picture is all blocks. With one, it is cells with a margin of one."""
    picture = palette.picture
    if not palette.is_sharp or hints.crop or hints.strokes:
        return None
    is_marked = picture.where(apart(picture.colours, from_hex(START_COLOUR)) <= _EXACTLY).any()
    wall, floor = _PLAIN_WALL, from_hex("#ffffff")
    if is_marked:
        floor = picture.colours[picture.codes[0, 0]].astype(np.float32)
        is_drawn = picture.look_up(apart(picture.colours, floor) > 2 * SAME)
        wall = picture.colours[picture.codes.flat[is_drawn.argmax()]].astype(np.float32)
    elif apart(np.array(palette.common), wall).min() > _EXACTLY:
        return None
    format = LATTICE if is_marked else BLOCKS
    if hints.format not in (None, format) or apart(from_hex(hints.wall or to_hex(wall)), wall) > SAME:
        return None
    tracing = Tracing(picture, palette.exact_ink(wall, floor), picture.edges)
    if not (layout := _cells(tracing) if is_marked else _blocks(tracing)):
        return None
    draft = Draft(tracing, format, layout, reach=1, fit=1, sense=1)
    marks = find_marks(draft)
    start = next(iter(marks.starts), None)
    floor = layout.floor
    if layout.cells and start and marks.goals:
        floor = _without_paper(layout, [start, *marks.goals])
    maze, rules = finish(
        floor, hints, cells=layout.cells, start=start, goals=marks.goals, route=next(iter(marks.trails), None)
    )
    return Reading(maze, format, str(rules), wall=to_hex(wall), placement=draft.placement)


def _without_paper(layout: Layout, ends: list[Place]) -> Array:
    """The floor of the cells, but not the paper beyond the gaps at the ends, or in a hole."""
    is_end = np.zeros(layout.floor.shape, bool)
    is_end[tuple(np.transpose(ends))] = True
    page = np.pad(layout.open_floor & ~is_end, 1, constant_values=True)
    pieces = Patches(page)
    is_paper = np.zeros(pieces.count, bool)
    bare_posts = 2 * np.argwhere(layout.open_floor[::2, ::2]) + 1
    is_paper[pieces.at(*bare_posts.T)] = True
    is_paper[pieces.at(*np.nonzero(page & np.pad(grown(is_end, 1), 1)))] = False
    is_paper[0] = True
    floor = layout.floor & ~pieces.only(is_paper)[1:-1, 1:-1]
    is_joined = len(set(Patches(floor).at(*np.transpose(ends)).tolist())) == 1
    return floor if is_joined else layout.floor


def _blocks(tracing: Tracing) -> Layout | None:
    route = tracing.picture.look_up(tracing.picture.colours.max(axis=1) < SAME)
    layout = enlarged_blocks(tracing.wall, whole(route), also=route)
    if np.count_nonzero(~layout.floor) <= 2 and max(route.shape) <= ICON:
        # A small room whose obstacles happen to line up is no enlargement.
        layout = Layout(~tracing.wall, np.arange(len(route) + 1), np.arange(route.shape[1] + 1))
    is_resized = layout.room == 1 and layout.roomy == 1 and layout.floor.size > 100_000
    return None if is_resized else layout


def _cells(tracing: Tracing) -> Layout | None:
    """Every wall begins at a multiple of the pitch, and ends one thickness after such a multiple."""
    wall = tracing.wall
    begins, ends = (
        np.concatenate([np.flatnonzero(test(side[1:], side[:-1]).any(axis=1)) + 1 for side in (wall, wall.T)])
        for test in (np.greater, np.less)
    )
    pitch = int(np.gcd.reduce(begins))
    thickness = wall.shape[1] % max(1, pitch) or pitch
    if thickness > pitch / 2 or (np.append(ends, len(wall)) % pitch != thickness).any():
        return None
    rows, columns = (
        (np.arange(pitch, size - pitch, pitch)[:, None] + [0, thickness]).ravel() for size in wall.shape
    )
    floor = ~wall[rows[:-1]][:, columns[:-1]]
    if min(floor.shape) < 3 or not floor[1::2, 1::2].all():
        return None
    return Layout(floor, rows, columns, cells=True)
