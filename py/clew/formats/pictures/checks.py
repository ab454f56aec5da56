"""What must hold of any reading before its answer is given."""

import numpy as np

from ...arrays import Array
from ...model.backdrop import project
from .coded import FLOOR_PAINT, WALL_PAINT, Picture
from .cut_up import HALF
from .drafts import Draft
from .inks import blend
from .placing import Answer
from .regions import Patches, is_outer_wall, widened

_LEAST_ROOM, _TRACKS = 3, 7
_FAINT_LINE = 0.3
"""The share of a wall's contrast from which on a line looks like one."""
_RULED = 0.8
_CROP_MARGIN = 3


def crosses_wall(answer: Answer) -> bool:
    """Whether the route cannot be walked on the picture itself. One on pixels or a board always can."""
    draft = answer.draft
    needs_no_check = draft.ends or (draft.layout.room < _LEAST_ROOM and not draft.tracing.is_tiled)
    if needs_no_check or len(answer.route) < 2:
        return False
    route = answer.maze.block_route(answer.route)
    return _crosses_faint_line(draft, route) or (draft.layout.cells and _is_cut_within_a_cell(draft, route))


def skirts(answer: Answer, inner: Draft) -> bool:
    """Whether the route runs round another reading's outer wall, as it can within the frame of a plot."""
    layout, is_near = inner.layout, inner.reach > answer.draft.reach * 2 / 3
    if not (is_near and inner.fills_its_box and len(answer.route) and is_outer_wall(~layout.floor)):
        return False
    route = inner.tracing.picture.from_original(
        answer.draft.placement.middles(answer.route, answer.maze.width)
    )
    first, last = ((layout.rows[end], layout.columns[end]) for end in (0, -1))
    return bool(((route < first) | (route > last)).any(axis=1).mean() > 1 / 2)


def _is_cut_within_a_cell(draft: Draft, route: Array) -> bool:
    """Whether a stroke that lies off the lattice parts the floor of the route's cells."""
    layout, strength = draft.layout, draft.tracing.strength
    blocks = np.zeros(layout.floor.shape, np.uint8)
    blocks.flat[route], blocks.flat[route[0]], blocks.flat[route[-1]] = 1, 2, 3
    rows, columns = layout.block_at(np.arange(size) + 0.5 for size in strength.shape)
    drawn = blocks[rows][:, columns] * (strength <= HALF)
    pieces = Patches(drawn > 0)
    first, last = (set(pieces.at(*np.nonzero(drawn == end)).tolist()) for end in (2, 3))
    return first.isdisjoint(last)


def _crosses_faint_line(draft: Draft, route: Array) -> bool:
    """Each move is followed along a few tracks side by side. One must meet no line of any strength."""
    layout, ink = draft.layout, draft.tracing.ink
    picture = draft.tracing.tiles or draft.tracing.picture
    codes = _tracks(draft, route, picture)
    shares, is_like_wall = blend(picture.colours, ink.floor, ink.wall)
    shares[[WALL_PAINT, FLOOR_PAINT]], is_like_wall[[WALL_PAINT, FLOOR_PAINT]] = (1, 0), True
    strengths = (shares * is_like_wall)[codes]
    barriers = strengths.max(axis=2).min(axis=1)
    grounds = shares[codes[:, :, [0, -1]]].min(axis=1).max(axis=1)
    # Where ruling bars every move, a wall shows only in the middle of its block.
    if layout.is_ruled and strengths[1:, _TRACKS // 2, 0].max(initial=0) > 1 / 2:
        return True
    if draft.tracing.is_tiled or layout.is_ruled:
        # A texture or a seam bars every move alike.
        barriers, grounds = barriers.clip(0, 1), np.median(barriers)
    is_barred = barriers > np.maximum(grounds, 0) + _FAINT_LINE
    if draft.tracing.is_tiled or layout.is_ruled or layout.letters:
        # The ends may be figures, or hide the ruling.
        is_barred = is_barred[1:-1]
    # A line across every move is ruling.
    return bool(0 < is_barred.sum() < _RULED * len(is_barred))


def _tracks(draft: Draft, route: Array, picture: Picture) -> Array:
    """[move, track, step] -> the code of a pixel of the picture, which may be larger than the one read."""
    layout = draft.layout
    matrix = picture.inverse @ draft.tracing.picture.matrix
    middles = np.stack(layout.middle(np.divmod(route[:: 1 + layout.cells], layout.floor.shape[1])))
    moves = np.diff(middles)[..., None, None]
    along = np.linspace(0.1, 0.9, int(abs(moves).max() * matrix.diagonal().max()) + 2)
    aside = (moves[::-1] != 0) * layout.room * np.linspace(-0.4, 0.4, _TRACKS)[:, None]
    points = project(matrix, *(middles[:, :-1, None, None] + moves * along + aside))
    rows, columns = (
        at.astype(np.intp).clip(0, size - 1) for at, size in zip(points, picture.codes.shape, strict=True)
    )
    return np.asarray(picture.codes[rows, columns])


def other_mazes(draft: Draft) -> list[tuple[int, int, int, int]]:
    """A crop round each of the picture's mazes, in reading order; none if one maze fills most of it."""
    tracing = draft.tracing.original
    if draft.reach > 2 / 3 or tracing.is_tiled:
        return []
    crops = []
    for drawing in (tracing.without_table() if tracing.is_photo else tracing).drawings:
        rows, columns = widened(drawing.core, _CROP_MARGIN, tracing.wall.shape)
        corners = project(
            tracing.picture.matrix, np.array([rows.start, rows.stop]), np.array([columns.start, columns.stop])
        )
        (top, bottom), (left, right) = np.array(corners, int).tolist()
        crops.append((top, left, bottom, right))
    return sorted(crops, key=lambda crop: (round(crop[0] / (crops[0][2] - crops[0][0])), crop[1]))
