"""A plot's legend, whose keys look just like the marks that they explain."""

from itertools import permutations

import numpy as np

from ...arrays import Array
from .coded import Picture, apart
from .inks import DISTINCT
from .regions import Patches

_MOST_KEYS = 60
_LINE = 1 / 20
"""The most of a picture that a line of its legend takes up."""
_WORD_EDGES = 8
"""A row of pixels through a word meets at least this many edges."""


def without_legend(painted: Array, picture: Picture) -> Array:
    """[row, column] -> paint, less the keys: marks of two paints, one above the other, each before a word."""
    patches = Patches(painted > 0, diagonal=True)
    least, most = patches.boxes()
    middles, heights = (least + most) // 2, most[:, 0] - least[:, 0] + 1
    paints = painted[tuple(middles.T)]
    line_height = max(painted.shape) * _LINE
    # A key is a dot, and repeats a paint that is used elsewhere.
    totals = np.bincount(painted[painted > 0], minlength=256)[paints]
    is_dot = (heights > np.maximum(2, patches.lengths / 2)) & (heights < line_height)
    keys = np.flatnonzero(is_dot & (totals > 1.3 * patches.areas))
    keys = keys[np.argsort(-patches.areas[keys], kind="stable")][:_MOST_KEYS]

    def is_before_word(key: int, spacing: int) -> bool:
        row, column = middles[key]
        colours = picture.colours[picture.codes[row, column + spacing * 3 // 4 : column + 3 * spacing]]
        is_ink = apart(colours, colours[:1]) > DISTINCT
        return bool(np.count_nonzero(np.diff(is_ink)) >= _WORD_EDGES)

    for upper, lower in permutations(keys.tolist(), 2):
        spacing, aside = (middles[lower] - middles[upper]).tolist()
        are_stacked = abs(aside) <= 2 and 0 < spacing < line_height
        are_keys = are_stacked and paints[upper] != paints[lower]
        if are_keys and is_before_word(upper, spacing) and is_before_word(lower, spacing):
            row, column = middles[upper]
            rows = slice(max(0, row - spacing * 3 // 2), row + spacing * 5 // 2)
            painted[rows, max(0, column - spacing) : column + spacing] = 0
            break
    return painted
