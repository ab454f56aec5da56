"""Directions for the generators that work row by row, on the shapes whose rows are straight."""

from ...grids import hex, square

RIGHT = square.RIGHT
"""It is the same direction on both shapes."""
UPWARD = {"square": 1 << square.UP, "hex": 1 << hex.UP_LEFT | 1 << hex.UP_RIGHT}
DOWNWARD = {"square": 1 << square.DOWN, "hex": 1 << hex.DOWN_LEFT | 1 << hex.DOWN_RIGHT}
