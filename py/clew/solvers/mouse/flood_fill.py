"""The flood-fill mouse, which knows only the walls that it has seen."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

import numpy as np

from ...arrays import Array
from ...model.maze import Maze
from ...model.mouse_log import MouseLog
from ...model.trace import REACHED, Trace, events
from ..search import NO_ROUTE, Search, report
from ..tuning import Tuning
from .flood_numbers import CUT_OFF, FloodNumbers
from .headings import NORTH, facing, headings_of
from .quickest import quickest, timing

MAX_NODES = 72 * 72
"""Each wall that the mouse finds can change every number, so the work grows with the square of this."""
OUT, BACK, FAST_RUN = "Exploring to the goal", "Exploring back to the start", "The fast run"
_REPORT_EVERY = 256


def flood_fill(maze: Maze, tuning: Tuning) -> Search:
    """Explore to a goal and back, and then race along the quickest route that is known to be open."""
    mouse = Mouse(maze, sense=maze.exits.data.__getitem__)
    if not mouse.explore_to(maze.goal_nodes, OUT):
        return Search(NO_ROUTE, mouse.trace)
    mouse.explore_to([maze.start_node], BACK)
    route = quickest(mouse.known_maze(), tuning).route
    mouse.race(route)
    return Search(route, mouse.trace, remark=timing(maze, route, tuning))


def objection(maze: Maze) -> str:
    if (places := np.count_nonzero(maze.grid.cells)) > MAX_NODES:
        return f"The flood-fill mouse explores up to {MAX_NODES:,} places; this maze has {places:,}."
    return ""


class Mouse:
    """It learns of walls only through `sense`, which gives the exits of the place where it stands."""

    def __init__(self, maze: Maze, sense: Callable[[int], int]) -> None:
        self._maze, self._grid, self._sense = maze, maze.grid, sense
        self._headings = headings_of(self._grid)
        self._seen_open = np.zeros(self._grid.size, np.uint8)
        self._flood = FloodNumbers(self._grid)
        self._log = MouseLog(self._grid)
        self.walk: list[int] = []
        self._stand_at(maze.start_node, NORTH)

    def explore_to(self, targets: Collection[int], purpose: str) -> bool:
        """Always step to the neighbour with the lowest number, and flood again on meeting a wall.

        A place's number is its distance from the targets, if every wall not yet seen is taken as open.
        """
        self._log.caption(purpose)
        self._write_numbers(self._flood.fill_from(targets))
        while True:
            self._look_round()
            if self._node in targets:
                return True
            if self._flood.numbers[self._node] == CUT_OFF:
                return False
            self._step(min(self._flood.ways_out(self._node), key=self._lowest_then_straightest))

    def race(self, route: Array) -> None:
        self._stand_at(self._node, NORTH)
        self._log.caption(FAST_RUN)
        self._write_numbers(self._flood.fill_from(self._maze.goal_nodes))
        for direction in self._grid.directions(route[:-1], route[1:]).tolist():
            self._step(direction)

    def known_maze(self) -> Maze:
        """The maze with only those passages that the mouse has seen to be open."""
        return replace(self._maze, passages=self._seen_open.copy())

    def trace(self) -> Trace:
        return replace(events(np.arange(len(self.walk)), self.walk, REACHED), mouse=self._log)

    def _look_round(self) -> None:
        node, grid = self._node, self._grid
        exits = self._sense(node)
        self._seen_open[node] |= exits
        walls = []
        for direction in range(grid.degree):
            if exits >> direction & 1:
                self._seen_open[grid.neighbours(node, direction)] |= (
                    1 << grid.backs[grid.kinds[node], direction]
                )
            else:
                walls.append(direction)
                self._log.wall(node, direction)
        self._write_numbers(self._flood.add_walls(node, walls))

    def _lowest_then_straightest(self, direction: int) -> tuple[int, float]:
        neighbour = int(self._grid.neighbours(self._node, direction))
        return self._flood.numbers[neighbour], facing(self._heading, self._headings(self._node)[direction])[1]

    def _step(self, direction: int) -> None:
        heading, _ = facing(self._heading, self._headings(self._node)[direction])
        self._stand_at(int(self._grid.neighbours(self._node, direction)), heading)
        if not len(self.walk) % _REPORT_EVERY:
            report(len(self.walk), 3 * self._grid.size)

    def _stand_at(self, node: int, heading: int) -> None:
        self._node, self._heading = node, heading
        self.walk.append(node)
        self._log.move(*divmod(node, self._grid.columns), heading)

    def _write_numbers(self, nodes: Sequence[int]) -> None:
        for node in nodes:
            number = self._flood.numbers[node]
            self._log.text(node, "" if number == CUT_OFF else str(number))
