"""Calls for the list of saved mazes."""

from itertools import pairwise

import numpy as np

from ..errors import MazeError
from ..link import decode, split
from ..model.maze import Maze
from .scene import Reply

MOST_CHANGED_BY_A_STROKE = 0.12
"""Of the walls or blocks. Two mazes of one size that were made apart differ in a quarter or more."""


def thumbnail(link: str) -> Reply:
    from ..drawing.preview import thumbnail as draw

    return {"picture": draw(decode(link)[0].maze, side=240)}


def runs(links: list[str]) -> Reply:
    """Release 1.0 stored every stroke. For each link but the first: whether it continues the one before."""
    identities = map(_identity, links)
    return {"continues": [_is_same(earlier, later) for earlier, later in pairwise(identities)]}


def _identity(link: str) -> Maze | dict[str, str] | None:
    """A drawn maze; or, to save making it, a generated one's recipe."""
    try:
        parameters = split(link)[0]
        if "walls" in parameters:
            return decode(link)[0].maze
    except MazeError:
        return None
    return {name: text for name, text in parameters.items() if name not in ("start", "goal", "solver")}


def _is_same(earlier: Maze | dict[str, str] | None, later: Maze | dict[str, str] | None) -> bool:
    if not (isinstance(earlier, Maze) and isinstance(later, Maze)):
        return earlier is not None and earlier == later
    if earlier.grid != later.grid:
        return False
    if earlier.unit == "block":
        changed = np.mean(earlier.inside != later.inside)
    else:
        changed = np.mean(np.bitwise_count(earlier.exits ^ later.exits)) / earlier.grid.degree
    return bool(changed <= MOST_CHANGED_BY_A_STROKE)
