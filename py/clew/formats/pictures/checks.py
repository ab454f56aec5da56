"""What must hold of any reading before its answer is given."""

import numpy as np

from ...arrays import Array
from ...model.backdrop import project
from ...model.maze import Maze
from ...solvers import solve
from ..reading import PIXELS
from .coded import FLOOR_PAINT, WALL_PAINT
from .cut_up import HALF
from .drafts import Draft
from .inks import blend
from .placing import Placed
from .ranking import CLOSE
from .regions import Patches, bounds, sides, widened

_LEAST_ROOM, _TRACKS = 3, 7
_FAINT_LINE = 0.3
"""The share of a wall's contrast from which on a line looks like one."""
_MOST_GAPS = 8
_MARKS = 0.02
"""More of a picture than this in colour is a route, which may be what blocks the way."""
_CROP_MARGIN = 3
_WALLED_IN = 0.02
"""A start with less than this share of the floor round it is walled in."""
_EXPLAINED = 0.85
"""The share of its edges that a maze must explain before it is said to have no solution."""


def crosses_wall(draft: Draft, maze: Maze) -> bool:
    """Whether the route cannot be walked on the picture itself. One that follows pixels always can."""
    if draft.layout.room < _LEAST_ROOM or len(nodes := solve(maze).nodes) < 2:
        return False
    route = maze.block_route(nodes)
    return _crosses_faint_line(draft, route) or (draft.layout.cells and _is_cut_within_a_cell(draft, route))


def _is_cut_within_a_cell(draft: Draft, route: Array) -> bool:
    """Whether a stroke that lies off the lattice parts the floor of the route's cells."""
    layout, strength = draft.layout, draft.tracing.strength
    blocks = np.zeros(layout.floor.shape, np.uint8)
    blocks.flat[route], blocks.flat[route[0]], blocks.flat[route[-1]] = 1, 2, 3
    rows, columns = layout.blocks_at(*(np.arange(size) + 0.5 for size in strength.shape))
    drawn = blocks[rows][:, columns] * (strength <= HALF)
    pieces = Patches(drawn > 0)
    first, last = (set(pieces.at(*np.nonzero(drawn == end)).tolist()) for end in (2, 3))
    return first.isdisjoint(last)


def _crosses_faint_line(draft: Draft, route: Array) -> bool:
    """Each move is followed along a few tracks side by side. One must meet no line of any strength."""
    layout, picture, ink = draft.layout, draft.tracing.picture, draft.tracing.ink
    blocks = np.divmod(route[:: 1 + layout.cells], layout.floor.shape[1])
    middles = np.stack(
        [
            (cuts[at] + cuts[at + 1]) / 2
            for cuts, at in zip((layout.rows, layout.columns), blocks, strict=True)
        ]
    )
    moves = np.diff(middles)[..., None, None]
    along = np.linspace(0.1, 0.9, int(abs(moves).max()) + 2)
    aside = (moves[::-1] != 0) * layout.room * np.linspace(-0.4, 0.4, _TRACKS)[:, None]
    rows, columns = (
        at.astype(np.intp).clip(0, size - 1)
        for at, size in zip(
            middles[:, :-1, None, None] + moves * along + aside, picture.codes.shape, strict=True
        )
    )
    shares, is_like_wall = blend(picture.colours, ink.floor, ink.wall)
    shares[[WALL_PAINT, FLOOR_PAINT]], is_like_wall[[WALL_PAINT, FLOOR_PAINT]] = (1, 0), True
    codes = picture.codes[rows, columns]
    ground = shares[codes[:, :, [0, -1]]].min(axis=1).max(axis=1)
    is_barred = (shares * is_like_wall)[codes].max(axis=2).min(axis=1) > np.maximum(ground, 0) + _FAINT_LINE
    # A line across every move is ruling.
    return bool(0 < is_barred.mean() < 0.8)


def other_mazes(draft: Draft) -> list[tuple[int, int, int, int]]:
    """A crop round each of the picture's mazes, in reading order; none if one maze fills most of it."""
    tracing = draft.tracing.tilted or draft.tracing
    if draft.reach > 2 / 3 or tracing.fidelity < 1:
        return []
    crops = []
    for drawing in tracing.drawings:
        rows, columns = widened(bounds(drawing.strokes), _CROP_MARGIN, tracing.wall.shape)
        corners = project(
            tracing.picture.matrix, np.array([rows.start, rows.stop]), np.array([columns.start, columns.stop])
        )
        (top, bottom), (left, right) = np.array(corners, int).tolist()
        crops.append((top, left, bottom, right))
    return sorted(crops, key=lambda crop: (round(crop[0] / (crops[0][2] - crops[0][0])), crop[1]))


def doubt(draft: Draft, placed: Placed, drafts: list[Draft]) -> str | None:
    """A question, if this reading explains too little, has a rival, or cuts most of its floor off."""
    if not draft.is_plausible:
        return "No maze explains enough of the picture. Crop it to the maze, or give the walls' colour."
    for other in drafts:
        is_rival = (
            other.is_plausible and other.tracing.opposes(draft.tracing) and other.score > draft.score - CLOSE
        )
        if is_rival and not np.array_equal(other.layout.floor, draft.layout.floor):
            return "It is unclear which colour the walls are."
    maze, layout = placed.maze, draft.layout
    pieces = Patches(maze.inside.reshape(layout.floor.shape)) if draft.format == PIXELS else layout.pieces
    if placed.needs_ends or not pieces:
        return None
    if layout.cells and maze.inside.all() and np.concatenate(sides(layout.floor)).sum() > _MOST_GAPS:
        return "The outer wall has many gaps, so the maze may go on beyond them. Is it all in the picture?"
    start, *goals = (int(pieces.at(*maze.block_place(end))) for end in (maze.start, *maze.goals))
    if start in goals:
        fault = "most of the floor is cut off" if pieces.areas[start] < pieces.areas.sum() / 3 else None
    elif pieces.areas[start] < max(2, pieces.areas.sum() * _WALLED_IN):
        fault = "the start is walled in"
    elif pieces.areas[list({start, *goals})].sum() < pieces.areas.sum() / 2:
        fault = "most of the floor is cut off"
    else:
        is_exact = draft.format != PIXELS and draft.fit > _EXPLAINED and not draft.tracing.is_photo
        is_exact &= not layout.cells or layout.roomy < 1 / 10
        is_exact &= bool(draft.tracing.paint.mean() < _MARKS)
        fault = None if is_exact else "there is no way through"
    return fault and f"As the picture was read, {fault}. Correct it, or confirm the walls' colour."
