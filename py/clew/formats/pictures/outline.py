"""Where a maze stops and the paper round it begins, and the doors between the two."""

from dataclasses import replace

import numpy as np

from ...arrays import Array
from ...places import Place
from ..ends import entrance_first
from .layout import Layout
from .regions import Patches, bounds, grown, is_outer_wall, outside, runs, sides

_OPEN = 1 / 4
"""An outline that is more floor than this is no outer wall."""
_LEAST_PAPER = 0.04
"""The share of its box that a maze in the shape of something leaves blank."""
_MOST_DOORS = 50


def outlined(layout: Layout) -> Layout | None:
    """A lattice with the paper walled off, if it has the shape of something."""
    wall = ~layout.open_floor
    if is_outer_wall(wall) or (~grown(wall, 1)).mean() <= _LEAST_PAPER:
        return None
    # Clip art and letters lie on the paper.
    pieces = Patches(wall, diagonal=True)
    shaped = within_outline(layout, pieces.only(pieces.lengths > max(wall.shape) / 3))
    if not shaped or len(shaped.doors) > 2 or shaped.is_open_ground:
        return None
    return shaped.part(bounds(grown(shaped.places, 1)))


def with_gaps(layout: Layout) -> Layout:
    """A lattice that fills its box, with its doors."""
    return replace(layout, doors=_gaps(layout.open_floor))


def within_outline(layout: Layout, strokes: Array) -> Layout | None:
    """The floor that these strokes enclose, if they do, without its crumbs."""
    paper = outside(strokes, layout.corridor + layout.corridor // 4)
    pieces = Patches(layout.open_floor & ~paper)
    if not pieces.count:
        return None
    within = pieces.only(pieces.areas > pieces.areas.max() / 4)
    page = np.pad(paper, 1, constant_values=True)
    outline = (page[:-2, 1:-1] | page[2:, 1:-1] | page[1:-1, :-2] | page[1:-1, 2:]) & ~paper
    if within[outline].mean() > _OPEN:
        return None
    doors = _doors(within & outline, layout.corridor // 2)
    kept = float(within.sum() / pieces.areas.sum())
    return replace(layout, floor=layout.floor & within, doors=doors, enclosed=kept)


def _gaps(floor: Array) -> tuple[Place, ...]:
    """The middle of each gap that leads inside, or its corner. A side with no wall has been cropped away."""
    places = np.broadcast_arrays(*np.indices(floor.shape, sparse=True))
    found = set()
    for turns in range(4 if min(floor.shape) > 2 else 0):
        side, inner = np.rot90(floor, turns)[:2]
        if side.mean() < 1 / 2:
            for start, stop in np.transpose(runs((side & inner)[None, 1:-1]))[:_MOST_DOORS].tolist():
                corners = [at for at in (start, stop + 1) if at in (0, len(side) - 1) and side[at]]
                at = corners[0] if corners else (start + stop + 1) // 2
                found.add(tuple(int(np.rot90(axis, turns)[0, at]) for axis in places))
    # Among scattered obstacles, a gap or two in a side that happens to be mostly wall are no doors.
    is_walled = sum(side.mean() < 1 / 2 for side in sides(floor)) > 2
    return tuple(entrance_first([*found])) if is_walled or len(found) > 2 else ()


def _doors(thresholds: Array, reach: int) -> tuple[Place, ...]:
    """The middle of each gap. Gaps within `reach` are one, and a mere break in a faint line is none."""
    gaps = Patches(grown(thresholds, reach), diagonal=True)
    places = np.argwhere(thresholds)
    labels = gaps.at(*places.T)
    widths, found = np.bincount(labels), []
    for label in np.flatnonzero(widths > (widths.max(initial=0) / 5 if reach else 0))[:_MOST_DOORS]:
        gap = places[labels == label]
        found.append(tuple(gap[((gap - gap.mean(axis=0)) ** 2).sum(axis=1).argmin()].tolist()))
    return tuple(entrance_first(found))


def without_furniture(layout: Layout) -> Layout:
    """Cells without the strips beyond their outer wall, such as a title bar, in which no post stands."""
    if not layout.cells:
        return layout
    kept = []
    for floor, open_floor in ((layout.floor, layout.open_floor), (layout.floor.T, layout.open_floor.T)):
        is_long, is_bare = floor[::2, 1::2].mean(axis=1) < 1 / 4, open_floor[::2, ::2].mean(axis=1) > 2 / 3
        ends = []
        for order in (1, -1):
            bare = np.flatnonzero(is_bare[::order][: len(is_bare) // 4])
            ends.append(2 * (bare[-1] + 1) if len(bare) and is_long[::order][bare[-1] + 1] else 0)
        kept.append((ends[0], len(floor) - ends[1]))
    return layout.part((slice(*kept[0]), slice(*kept[1])))
