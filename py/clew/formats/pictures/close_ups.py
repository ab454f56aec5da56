"""The parts of a screenshot or a photograph that may be the maze, each cut out as a picture of its own."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from .coded import SAME, Picture, apart, places_of
from .regions import Patches, bounds, breadth, grown, in_box, outside, runs, sides, some_rows, widened

_MOST_PANELS = 3
_LEAST_PANEL = 64
_SOLID = 0.9
_SOFT_RIM = 3
_LEAST_SHARE, _MOST_SHARE = 1 / 25, 0.9
"""How much of the picture a part that is worth a look takes up."""


def on_canvas(picture: Picture) -> Picture:
    """The panel that holds most of the picture's edges, without the window or the page round it.

    A panel is a rectangle that has none of the colour that surrounds it.
    """
    for _ in range(_MOST_PANELS):
        codes = picture.codes
        surround = picture.colours[np.bincount(np.concatenate([*codes[[0, -1]], *codes.T[[0, -1]]])).argmax()]
        is_other = apart(picture.colours, surround) > SAME
        # A few rows are enough to show that there is no panel, as in most pictures.
        starts, stops = runs(is_other[codes[some_rows(codes)]])
        if (stops - starts).sum() <= _LEAST_PANEL * len(starts):
            break
        panels = Patches(mask := picture.where(is_other))
        box = bounds(panels.largest())
        is_within = in_box(places_of(picture.edges), box)
        # Walls in the surround's colour would reach in through the panel's sides, whose corners may be round.
        is_whole = all(side[len(side) // 20 : -len(side) // 20].all() for side in sides(mask[box], _SOFT_RIM))
        if not (is_whole and mask[box].mean() > _SOLID and is_within.sum() > len(is_within) / 2):
            break
        picture = picture.cropped(box)
    return picture


def close_ups(picture: Picture) -> Iterator[Picture]:
    """Where to look next, if the picture as a whole is no maze."""
    for cut_out in (_card, _busiest_part) if min(picture.codes.shape) > _LEAST_PANEL else ():
        if (part := cut_out(picture)) and _LEAST_SHARE < part.codes.size / picture.codes.size < _MOST_SHARE:
            yield part


def _busiest_part(picture: Picture) -> Picture | None:
    """The largest patch that is thick with edges in both directions. A window's long lines have only one."""
    grey = picture.look_up(picture.colours.mean(axis=1).astype(np.int16))
    across, down = (abs(np.diff(grey, axis=axis, prepend=grey.take([0], axis))) > SAME for axis in (1, 0))
    reach = max(grey.shape) // 100 + 1
    box = bounds(Patches(grown(across, reach) & grown(down, reach)).largest())
    return picture.cropped(box) if in_box(places_of(picture.edges), box).mean() > 1 / 2 else None


def _card(picture: Picture) -> Picture | None:
    """The white paper on a dark table. A rim of the table is kept, since the outer wall may melt into it."""
    whiteness = picture.colours.min(axis=1)
    is_paper = whiteness > np.quantile(whiteness[picture.sample], 0.95) * 2 / 3
    pieces = Patches(picture.where(is_paper))
    floor = pieces.only(pieces.areas > pieces.areas.max(initial=0) / 10)
    lies_within = floor.any() and not any(side.any() for side in sides(floor))
    if not (lies_within and (thickness := breadth(floor[bounds(floor)], False))):
        return None
    card = grown(~outside(floor, 2 * thickness), thickness)
    paper = np.bincount(picture.codes[floor]).argmax().astype(picture.codes.dtype)
    cleared = replace(picture, codes=np.where(card, picture.codes, paper))
    return cleared.cropped(widened(bounds(card), 2 * thickness, card.shape))
