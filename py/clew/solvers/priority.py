"""The order of a best-first frontier."""

from collections.abc import Callable
from math import frexp, ldexp
from typing import Any

from ..model.maze import Maze
from .estimates import cheapest_move
from .tuning import Tuning

Key = tuple[float, float, int]

_TIE_SIGNS = {"nearest": (1.0, 1), "farthest": (-1.0, 1), "oldest": (0.0, 1), "newest": (0.0, -1)}
"""What h and the time of arrival are multiplied by, to break a tie."""
_HIDDEN_BITS = 22


def key_function(maze: Maze, tuning: Tuning, priority: str) -> Callable[[Any, Any, Any], Key]:
    """`key(g, h, arrival)`: the frontier's place with the least key is visited next.

    `priority` is "g", "h" or "g + h". It takes numbers, or arrays of them.
    """
    by_g, by_h = float("g" in priority), float("h" in priority)
    h_sign, arrival_sign = _TIE_SIGNS[tuning.ties]
    # Adding a large number rounds off the last bits, so that sums of √2 that should tie do.
    blur = ldexp(1, frexp(cheapest_move(maze))[1] + _HIDDEN_BITS)

    def key(g: float, h: float, arrival: int) -> Key:
        return by_g * g + by_h * h + blur, h_sign * h, arrival_sign * arrival

    return key
