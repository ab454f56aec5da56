"""Measures of a maze."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..grids import Grid
from ..grids.pieces import label_pieces
from ..model.maze import Maze
from ..model.solution import Solution
from . import solve
from .fast.dead_ends import Filler, has_one_exit
from .flood import Flood

DECOY_DEPTH = 3
DECOY_WEIGHT = 5


@dataclass(frozen=True)
class Analysis:
    """Counts are in the maze's own unit."""

    places: int
    moves: int | None
    """The length of a cheapest route."""
    dead_ends: int
    junctions: int
    loops: int
    """How many passages would have to close to leave no loop."""
    unreachable: int
    unreachable_parts: int
    difficulty: int


def distance_map(maze: Maze) -> Array:
    """[node] -> the moves from the start, or -1 where there is no way."""
    flood = Flood(maze.grid, maze.exits, [maze.start_node])
    flood.run()
    return flood.distances()


def farthest_node(grid: Grid, exits: Array, source: int) -> int:
    """The last node in breadth-first order. Links with the farthest ends depend on which that is."""
    flood = Flood(grid, exits, [source])
    flood.run()
    return int(flood.order()[-1])


def deep_exits(grid: Grid, exits: Array, ends: Sequence[int]) -> Array:
    """The exits that outlast `DECOY_DEPTH` rounds of filling dead ends."""
    filler = Filler(grid, exits, ends)
    for _ in range(DECOY_DEPTH):
        filler.fill_round()
    return filler.exits


def difficulty(maze: Maze, solution: Solution) -> int:
    """The route's moves, plus 5 for each decoy; 0 without a route.

    A decoy is a turning off the route that is not seen through at once: it outlasts three rounds of
    filling dead ends. Links that ask for easy or hard depend on this score, so it cannot change.
    """
    if solution.moves is None:
        return 0
    exits = deep_exits(maze.grid, maze.exits, [maze.start_node, *maze.goal_nodes])
    ways = int(np.bitwise_count(exits[solution.nodes]).sum())
    return solution.moves + DECOY_WEIGHT * (ways - 2 * solution.moves)


def analyse(maze: Maze) -> Analysis:
    """Count the maze's features, and score its difficulty."""
    # Cheapest routes can tie and yet score differently, so a named solver settles which counts.
    solution, ways = solve(maze, "bfs" if maze.is_uniform else "astar"), np.bitwise_count(maze.exits)
    places, passages = int(np.count_nonzero(maze.inside)), int(ways.sum(dtype=np.int64)) // 2
    cut_off = maze.inside & (distance_map(maze) < 0)
    parts = _count_parts(maze, cut_off)
    return Analysis(
        places=places,
        moves=solution.moves,
        dead_ends=int(np.count_nonzero(has_one_exit(maze.exits))),
        junctions=int(np.count_nonzero(ways > 2)),
        loops=passages - places + parts + 1,
        unreachable=int(np.count_nonzero(cut_off)),
        unreachable_parts=parts,
        difficulty=difficulty(maze, solution),
    )


def _count_parts(maze: Maze, among: Array) -> int:
    if not among.any():
        return 0
    labels, nodes = label_pieces(maze.grid.size, *maze.grid.edges(maze.exits * among)), np.flatnonzero(among)
    return int(np.count_nonzero(labels[nodes] == nodes))
