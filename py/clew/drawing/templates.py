"""A grid's cells as a few templates, which the page moves and turns into place by row and by column."""

from itertools import combinations
from math import tau
from typing import Any

import numpy as np

from ..arrays import Array
from ..grids.periodic import PeriodicGrid
from .layout import Layout, Pieces, each_side
from .segments import for_canvas


def templates(layout: Layout) -> dict[str, Any]:
    """For the layout of a flat grid. A cell's template is the sum of its row's number and its column's.

    A point of the template is turned by the column's cosine and sine, then moved to the column's x and
    the row's y.
    """
    grid, tiling = layout.grid, layout.tiling
    rows, columns = np.arange(grid.rows), np.arange(grid.columns)
    if isinstance(grid, PeriodicGrid):
        height, width = np.minimum(grid.pattern.kinds.shape, (grid.rows, grid.columns))
        examples = (np.arange(height)[:, None] * grid.columns + np.arange(width)).ravel()
        row_numbers, column_numbers = rows % height * width, columns % width
        x, y, turns = columns * tiling.pitch[0], rows * tiling.pitch[1], 0.0 * columns
    else:
        examples, row_numbers, column_numbers = rows * grid.columns, rows, 0 * columns
        x, y = np.full(grid.columns, tiling.extent[0] / 2), np.full(grid.rows, tiling.extent[1] / 2)
        turns = columns * tau / grid.columns
    origins = np.stack([x[examples % grid.columns], y[examples // grid.columns]], axis=1)

    count, middle = len(examples), layout.middle
    nodes, sides = np.repeat(examples, middle + 1), np.tile(np.arange(middle + 1), count)
    real_sides = layout.real_sides[layout.kinds(examples)]
    outwards = layout.outwards(nodes, sides % middle) * (sides < middle)[:, None]
    return {
        "rowNumbers": row_numbers.astype(np.int32),
        "columnNumbers": column_numbers.astype(np.int32),
        "x": x,
        "y": y,
        "cosines": np.cos(turns),
        "sines": np.sin(turns),
        "realSides": real_sides,
        "doors": layout.doors(nodes, sides) - origins.repeat(middle + 1, axis=0),
        "outwards": outwards,
        **_pieces(layout, examples, real_sides, origins),
    }


def _pieces(layout: Layout, examples: Array, real_sides: Array, origins: Array) -> dict[str, Any]:
    """Each template's lines, in a slot for: its outline; each wall; and each way, sharp and then round."""
    middle, count = layout.middle, len(examples)
    ways = (middle + 1) ** 2
    slots = {"outline": 0, "walls": 1, "sharpWays": 1 + middle, "roundWays": 1 + middle + ways}
    slot_count = slots["roundWays"] + ways
    segments, places = [], []

    def add(pieces: Pieces, numbers: Array, slot: Array) -> None:
        segments.append(for_canvas(pieces.segments - origins[numbers[pieces.owners], None]))
        places.append((numbers * slot_count + slot)[pieces.owners])

    every = np.arange(count)
    add(layout.outlines(examples), every, 0 * every)
    numbers, sides = each_side(every, real_sides, middle)
    add(layout.sides(examples[numbers], sides), numbers, slots["walls"] + sides)
    pairs = np.array(list(combinations(range(middle + 1), 2)))
    doors = real_sides.astype(np.intp)[:, None] | 1 << middle
    numbers, pair = np.nonzero(doors >> pairs[:, 0] & doors >> pairs[:, 1] & 1)
    entries, exits = pairs[pair].T
    for name in ("sharpWays", "roundWays"):
        lines = layout.ways(examples[numbers], entries, exits, name == "roundWays")
        add(lines, numbers, slots[name] + entries * (middle + 1) + exits)

    place = np.concatenate(places)
    firsts = np.bincount(place + 1, minlength=count * slot_count + 1).cumsum()
    return {
        "slots": {**slots, "count": slot_count},
        "firsts": firsts.astype(np.int32),
        "segments": np.concatenate(segments)[np.argsort(place, kind="stable")],
    }
