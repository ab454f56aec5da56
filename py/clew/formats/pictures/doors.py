"""The gaps in an outer wall that is not a whole rectangle."""

from dataclasses import replace

import numpy as np

from ...places import Place
from .cut_up import Layout
from .regions import Patches, bounds, doors, grown, is_outer_wall, outside, sides

_LEAST_SHAPED = 7
"""Fewer blocks to a side than this make no shape."""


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


def with_doors(layout: Layout) -> Layout:
    """The layout with its doors, if it has the shape of something or a side has been cropped away."""
    wall = ~layout.open_floor
    if is_outer_wall(wall) or min(wall.shape) < _LEAST_SHAPED:
        return layout
    is_whole = [side.mean() > 0.8 for side in sides(wall)]
    if sum(is_whole) == 3 and not layout.cells and wall[[0, 0, -1, -1], [0, -1, 0, -1]].all():
        closed = ~wall
        (closed[0], closed[:, -1], closed[-1], closed[:, 0])[is_whole.index(False)].fill(False)
        if len(gaps := doors(closed, np.zeros_like(wall), 0)) == 2:
            return replace(layout, doors=tuple(gaps))
    return _without_paper(layout) if layout.pieces else layout


def without_outside(layout: Layout, ends: list[Place]) -> Layout:
    """Cells without the paper that lies beyond the marked ends, or in a hole, so that no route goes round."""
    is_end = np.zeros(layout.floor.shape, bool)
    is_end[tuple(np.transpose(ends))] = True
    page = np.pad(layout.open_floor & ~is_end, 1, constant_values=True)
    pieces = Patches(page)
    is_paper = np.arange(pieces.count) == 0
    bare_posts = 2 * np.argwhere(layout.open_floor[::2, ::2]) + 1
    is_paper[pieces.at(*bare_posts.T)] = True
    is_paper[pieces.at(*np.nonzero(page & np.pad(grown(is_end, 1), 1)))] = False
    is_paper[0] = True
    floor = layout.floor & ~pieces.only(is_paper)[1:-1, 1:-1]
    is_joined = len(set(Patches(floor).at(*np.transpose(ends)).tolist())) == 1
    return replace(layout, floor=floor) if is_joined else layout


def _without_paper(layout: Layout) -> Layout:
    """A maze in the shape of something, with the paper round it and in its holes walled off."""
    floor = layout.open_floor
    paper = outside(~floor, 1)
    pieces = Patches(floor & ~paper)
    if not paper[1:-1, 1:-1].any() or pieces.areas.max(initial=0) <= (~floor).sum() / 3:
        return layout
    within = pieces.only(pieces.areas > pieces.areas.max() / 2)
    gaps = doors(within, paper, 1)
    # Nearly every wall of a maze borders its floor.
    if len(gaps) > 2 or (grown(within, 1) & ~floor).sum() < 0.85 * (~floor).sum():
        return layout
    shaped = replace(layout, floor=layout.floor & within, doors=tuple(gaps))
    box = bounds(grown(within, 1) & ~paper)
    if layout.cells:
        rows, columns = (slice(span.start // 2 * 2, span.stop // 2 * 2 + 1) for span in box)
        box = rows, columns
    return shaped.part(box) if shaped.roomy < 1 / 2 else layout
