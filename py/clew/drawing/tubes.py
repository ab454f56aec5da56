"""Corridors drawn as tubes: a broad line in the wall's colour, and a narrower one on top for the floor."""

from functools import cache

import numpy as np

from ..arrays import Array
from .layout import Layout, Pieces
from .segments import lengths, spread

TUBE_SHARE = 0.8
"""Of the layout's breadth, from outside to outside."""
STOP = 1 << 8
"""Added to a cell's exits if something stands at its centre, which the tube must then pass through."""
_HUB_LENGTH = 0.02


@cache
def tube_ways(middle: int, is_round: bool) -> list[list[tuple[int, int]]]:
    """[exits] -> the pairs of doors that a cell's tube joins. Exits from `middle` on are stairs or STOP."""
    table = []
    for exits in range(2 * STOP):
        sides = [side for side in range(middle) if exits >> side & 1]
        spokes = [(side, middle) for side in sides]
        if not is_round or len(sides) < 2 or exits >> middle:
            table.append(spokes)
        elif len(sides) == 2:
            table.append([(sides[0], sides[1])])
        else:
            table.append([*spokes, *zip(sides, [*sides[1:], sides[0]], strict=True)])
    return table


@cache
def _ways_as_arrays(middle: int, is_round: bool) -> tuple[Array, Array, Array]:
    table = tube_ways(middle, is_round)
    counts = np.array([len(ways) for ways in table])
    pairs = np.array([pair for ways in table for pair in ways])
    has_hub = np.array([not ways or ways[0][1] == middle for ways in table])
    return counts, pairs, has_hub


def tube_pieces(layout: Layout, nodes: Array, exits: Array, is_round: bool) -> Pieces:
    """The middle lines of the tubes through `nodes`, which have these exits."""
    counts, pairs, _ = _ways_as_arrays(layout.middle, is_round)
    owners, numbers = spread(counts[exits])
    entries, ways_out = pairs[(counts.cumsum() - counts)[exits[owners]] + numbers].T
    segments, ways = layout.ways(nodes[owners], entries, ways_out, is_round)
    return Pieces(segments, owners[ways])


def has_hub(layout: Layout, exits: Array, is_round: bool) -> Array:
    """Whether a tube ends or turns sharply at the cell's centre, and so needs a cap there."""
    return _ways_as_arrays(layout.middle, is_round)[2][exits]


def hubs(centres: Array) -> Array:
    """A line just long enough to take a cap at each centre."""
    return centres[:, None] + np.array([(-_HUB_LENGTH / 2, 0), (_HUB_LENGTH / 2, 0)])


def stretched(lines: Array, length: float) -> Array:
    """Straight lines made longer by this much at each end."""
    steps = lines[:, -1] - lines[:, 0]
    steps *= (length / lengths(steps))[:, None]
    return np.stack([lines[:, 0] - steps, lines[:, -1] + steps], axis=1)
