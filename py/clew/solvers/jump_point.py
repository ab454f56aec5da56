"""Jump point search: A* that leaps along straight lines, to where a route might have to turn."""

from collections.abc import Callable
from dataclasses import replace
from math import sqrt

import numpy as np

from ..arrays import Array
from ..grids import Grid
from ..grids.grid import open_directions
from ..model.maze import Maze
from .best_first import best_first
from .pruning import (
    CLOCKWISE,
    EAST,
    HEADINGS,
    NORTH,
    SOUTH,
    WEST,
    compass_exits,
    compass_offsets,
    onward_directions,
    onward_exits,
)
from .search import Search
from .tuning import Tuning

Jump = Callable[[int], int]
"""Given a node: the moves to the next jump point in one direction, or 0 if there is none."""


def jump_point(maze: Maze, tuning: Tuning) -> Search:
    """A* in which a place's successors are the jump points that lie in line with it.

    On even ground, many routes differ only in the order of their moves. Just one order is tried:
    diagonal moves first or, without diagonals, up and down first.
    """
    lines = Lines(maze)

    def successors(node: int, parent: int) -> list[tuple[int, float]]:
        jumps = []
        for direction in lines.directions_from(node, parent):
            if moves := lines.jumps[direction](node):
                jumps.append((moves * lines.offsets[direction], moves * sqrt(2) if direction % 2 else moves))
        return jumps

    search = best_first(maze, tuning, "g + h", successors)
    return replace(search, route=with_places_between(maze.grid, search.route))


def objection(maze: Maze) -> str:
    if not maze.grid.is_square_lattice:
        return "Jump point search leaps along rows and columns, so it needs a flat maze of squares."
    if maze.costs is not None:
        return "Jump point search leaps over even ground, so it cannot be used with terrain."
    return ""


class Lines:
    """Looks along a maze's rows, columns and diagonals."""

    def __init__(self, maze: Maze) -> None:
        self.height, self.width, self.goals = maze.height, maze.width, set(maze.goal_nodes)
        self.offsets = compass_offsets(maze.width)
        has_diagonals, exits = maze.grid.degree == 8, compass_exits(maze)
        self.exits, self.onward = exits.tobytes(), onward_directions(has_diagonals)
        self.first_directions = open_directions(CLOCKWISE if has_diagonals else CLOCKWISE[::2], 8)

        # A straight line stops where it cannot go on, or where it might turn, or at a goal.
        by_rows = bytearray(self.exits)
        for goal in self.goals:
            by_rows[goal] = 0
        layouts = {EAST: by_rows, WEST: by_rows}
        if has_diagonals:
            by_columns = np.frombuffer(by_rows, np.uint8).reshape(self.height, -1).T
            layouts[NORTH] = layouts[SOUTH] = bytearray(by_columns.tobytes())
        straight = {}
        for direction, layout in layouts.items():
            is_stop = onward_exits(has_diagonals)[direction] != 1 << direction
            straight[direction] = self._straight(direction, layout.translate(is_stop.tobytes()))
        self.jumps = [straight.get(way) or self._branching(way, straight) for way in CLOCKWISE]

    def directions_from(self, node: int, parent: int) -> tuple[int, ...]:
        """The directions worth trying, for a route that has come in a line from `parent`."""
        if node == parent:
            return self.first_directions[self.exits[node]]
        down, across = node // self.width - parent // self.width, node % self.width - parent % self.width
        heading = HEADINGS[(down > 0) - (down < 0), (across > 0) - (across < 0)]
        return self.onward[heading][self.exits[node]]

    def _straight(self, direction: int, stops: bytearray) -> Jump:
        """North and south are laid out column by column, so that any line is one search of the bytes."""
        exits, goals, height, width = self.exits, self.goals, self.height, self.width
        onward, offset = self.onward[direction], self.offsets[direction]
        is_level, is_forward = direction in (EAST, WEST), direction in (EAST, SOUTH)

        def jump(node: int) -> int:
            at = node if is_level else node % width * height + node // width
            moves = stops.find(1, at + 1) - at if is_forward else at - stops.rfind(1, 0, at)
            end = node + moves * offset
            return moves if onward[exits[end]] or end in goals else 0

        return jump

    def _branching(self, direction: int, straight: dict[int, Jump]) -> Jump:
        """Any other line stops where a straight line that branches off it finds a jump point."""
        exits, goals = self.exits, self.goals
        onward, offset = self.onward[direction], self.offsets[direction]

        def jump(node: int) -> int:
            moves = 0
            while True:
                node += offset
                moves += 1
                if node in goals:
                    return moves
                ways = onward[exits[node]]
                for way in ways:
                    if way != direction and straight[way](node):
                        return moves
                if direction not in ways:
                    return 0

        return jump


def with_places_between(grid: Grid, points: Array) -> Array:
    """The route through jump points, with the places that each jump passed over filled in."""
    if not len(points):
        return points
    rows, columns = grid.places(points)
    moves = np.maximum(abs(np.diff(rows)), abs(np.diff(columns)))
    return np.concatenate([points[:1], (np.diff(points) // moves).repeat(moves)]).cumsum(dtype=np.int32)
