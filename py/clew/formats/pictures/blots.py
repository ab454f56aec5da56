"""Marks with no colour to tell them by: patches of grey or of a faint tint."""

import numpy as np

from ...arrays import Array
from ..reading import PIXELS
from .coded import SAME, apart, vividness
from .cut_up import HALF
from .drafts import Draft
from .inks import DISTINCT
from .regions import Box, closed

_LEAST_BREADTH = 1 / 5
"""Of a corridor's. Anything slimmer is a wall's blur or a ruled line."""


def blots_in(draft: Draft, floor_codes: Array, is_plain: Array, box: Box) -> Array:
    """[row, column] of the box -> whether the floor has such a patch there. `is_plain` is by code."""
    layout, tracing, picture = draft.layout, draft.tracing, draft.tracing.picture
    floor_code = np.bincount(floor_codes, minlength=1).argmax()
    floor = picture.colours[floor_code].astype(np.float32)
    # Uneven light makes greys, but no tints.
    is_grey = apart(picture.colours, floor) > (DISTINCT / 2 if tracing.is_photo else SAME)
    is_blot = (is_grey | (vividness(picture.colours - floor) > SAME)) & is_plain & is_plain[floor_code]
    if draft.format != PIXELS:
        # On a lattice, what is as dark as a wall is a letter.
        is_blot &= tracing.ink.strengths <= HALF
    reach = int(layout.room * layout.corridor * _LEAST_BREADTH / 2)
    if not reach or not is_blot.any():
        return np.zeros(0, bool)
    rows, columns = layout.block_at(np.arange(span.start, span.stop) + 0.5 for span in box)
    blotted = picture.cropped(box).where(is_blot) & layout.floor[rows][:, columns]
    return ~closed(~blotted, reach)
