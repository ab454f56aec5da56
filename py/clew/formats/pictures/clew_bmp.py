"""Clew's pictures that carry no maze: the classic BMP, and those of release 1.0. Their measures are exact."""

import numpy as np

from ...drawing.colours import START_COLOUR
from ..reading import BLOCKS, LATTICE, Hints
from .coded import SAME, apart
from .cut_up import Layout, enlarged_blocks
from .drafts import ICON, Draft, Tracing
from .inks import Palette, from_hex, to_hex
from .regions import whole

_PLAIN_WALL = from_hex("#b0b0f0")
_EXACTLY = 4


def clew_bmp_draft(palette: Palette, hints: Hints) -> Draft | None:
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
    layout = _cells(tracing) if is_marked else _blocks(tracing)
    return Draft(tracing, format, layout, reach=1, fit=1, sense=1, is_clews=True) if layout else None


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
