"""How far every place is from the nearest of some sources, and which way to go."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array
from ..errors import MazeError
from ..model.maze import Maze
from ..places import Place
from .fast.bands import Bands
from .flood import Flood
from .moves import moves_of


@dataclass(frozen=True)
class FlowField:
    """Both arrays go by node, and hold -1 where there is no way."""

    distances: Array
    """Whole moves, or with terrain or diagonals the cost of going to the nearest source."""
    next_nodes: Array
    """The neighbour to move to. A source has itself."""


def flow_field(maze: Maze, sources: Sequence[int], terrain: bool = False) -> FlowField:
    """The way from every node to the nearest of the nodes `sources`."""
    grid, sources = maze.grid, list(dict.fromkeys(sources))
    if not terrain and maze.costs is not None:
        maze = replace(maze, costs=None)
    if maze.is_uniform:
        flood = Flood(grid, maze.exits, sources)
        flood.run()
        distances, came_by = flood.distances(), flood.came_by
    else:
        search = Bands(maze)
        search.begin(sources, inward=True)
        while len(search.frontier):
            search.advance()
        came_by = search.came_by[grid.size :]
        distances = np.where(came_by, search.cost[grid.size :], np.float64(-1))
    next_nodes = np.arange(grid.size, dtype=np.int32) - np.array(moves_of(grid).offset_of, np.int32)[came_by]
    next_nodes[came_by == 0] = -1
    return FlowField(distances, next_nodes)


def distance_table(
    maze: Maze, sources: Iterable[Place] | None = None, *, terrain: bool = False, diagonals: bool = False
) -> Array:
    """[place] -> the moves to the nearest of `sources`, or to the start; -1 where there is no way.

    With `terrain` or `diagonals` it holds the cost of getting there, as floats.

    >>> distance_table(Maze.from_blocks([[0, 0, 0, 0, 1]]), [(0, 0), (0, 3)]).tolist()
    [[0, 1, 1, 0, -1]]
    """
    distances = _field(maze, sources, terrain, diagonals).distances
    return _by_place(maze, distances.astype(float, copy=False) if terrain else distances)


def way_table(
    maze: Maze, sources: Iterable[Place] | None = None, *, terrain: bool = False, diagonals: bool = False
) -> Array:
    """[place] -> the next place on the way that `distance_table` measures; all -1 where there is none.

    >>> way_table(Maze.from_blocks([[0, 0, 1]])).tolist()
    [[[0, 0], [0, 0], [-1, -1]]]
    """
    next_nodes = _field(maze, sources, terrain, diagonals).next_nodes
    axes = maze.grid.places(np.maximum(next_nodes, 0))
    return np.stack([_by_place(maze, np.where(next_nodes < 0, next_nodes, axis)) for axis in axes], axis=-1)


def _field(maze: Maze, sources: Iterable[Place] | None, terrain: bool, diagonals: bool) -> FlowField:
    places = [maze.start] if sources is None else [maze.checked_place(place, "source") for place in sources]
    if not places:
        raise MazeError("There must be at least one source to measure from.")
    searched = maze.with_diagonals() if diagonals else maze
    return flow_field(searched, [maze.grid.node(place) for place in places], terrain)


def _by_place(maze: Maze, values: Array) -> Array:
    """From [node] to [row, column] or [row, column, layer]. In a polar maze, each ring is padded with -1."""
    grid, nodes = maze.grid, np.flatnonzero(maze.inside)
    shape = (grid.rows, grid.columns, grid.layers) if grid.layers > 1 else (grid.rows, grid.columns)
    table = np.full(shape, -1, values.dtype)
    table[grid.places(nodes)] = values[nodes]
    return table
