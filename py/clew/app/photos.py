"""The photograph that an export draws its answer on. The page keeps it, since no link could."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..model.backdrop import Backdrop, Placement
from ..model.maze import Maze


def photographed(maze: Maze, pixels: bytearray | None = None, across: int = 0, placement: Any = None) -> Maze:
    """The maze with these RGBA pixels as its backdrop. Without a placement, they are RGB, one to a block."""
    if pixels is None:
        return maze
    from ..formats.pictures import flattened

    picture = np.frombuffer(pixels, np.uint8).reshape(-1, across, 4 if placement else 3)
    lines = placement or (range(maze.height + 1), range(maze.width + 1), np.eye(3))
    return replace(maze, backdrop=Backdrop(flattened(picture), Placement.from_json(lines)))
