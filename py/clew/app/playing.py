"""What the game needs to know of a maze."""

import zlib

from ..model.maze import Maze
from ..solvers import solve
from . import session
from .scene import Reply, result


def _walked(link: str) -> Maze:
    work = session.work_at(link)
    return work.maze.with_diagonals() if work.diagonals else work.maze


def ways(link: str) -> Reply:
    """Tables for walking, and under "around" for what a walker sees beside a block.

    "name" is the same for every link to one puzzle, whatever its solver.
    """
    maze = _walked(link)
    grid = maze.grid
    puzzle = repr((sorted(session.work_at(link).source.items()), grid.degree))
    around = maze.with_diagonals().grid if maze.unit == "block" else None
    return {
        "name": f"{zlib.crc32(puzzle.encode()):08x}-{grid.size}",
        "exits": maze.exits,
        "offsets": grid.offsets.tolist(),
        "kinds": grid.kinds if len(grid.offsets) > 1 else None,
        "floorSize": grid.flat.size,
        "hasFloors": grid.floors > 1,
        "around": around and {"sides": around.links(grid.cells), "offsets": around.offsets[0].tolist()},
    }


def way_on(link: str, node: int) -> Reply:
    """The fewest moves from `node` to a goal."""
    maze = _walked(link)
    return result(solve(maze.with_ends(maze.grid.place(node)), "bfs"))
