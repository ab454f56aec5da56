"""One way to read a text, and the facts by which to judge it. Each is worked out only when asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from itertools import product

import numpy as np

from ...arrays import Array
from ...errors import MazeError
from ...grids.pieces import label_pieces
from ...model.maze import Maze
from ...places import Place
from ..ends import CHOSEN, CORNERS, Rules, finish, rim
from ..legend import Symbol
from ..reading import Hints

_CORNER = 3
"""A place this many moves from a corner of the grid is in that corner."""
_LEAST_SIDE = 5
"""A smaller grid looks like a maze by chance too often for its build to say anything."""
_NEARLY_ALL = 0.9
_MOST_GAPS = 3


class Custom(IntEnum):
    """How well a reading's symbols agree with what people write."""

    UNUSUAL = 0
    USUAL = 1
    PLAIN = 2
    """Beyond doubt, or said by the file or the user."""


@dataclass(frozen=True, eq=False)
class Proposal:
    format: str
    floor: Array
    """The blocks; with `cells`, a lattice of them. Ends, route and costs are in blocks too."""
    hints: Hints
    """The user's hints, and those that would pick this reading from its rivals."""
    label: str = ""
    custom: Custom = Custom.PLAIN
    cells: bool = False
    start: Place | None = None
    goals: Sequence[Place] = ()
    route: Array | None = None
    costs: Array | None = None
    legend: tuple[Symbol, ...] = ()
    extras: Sequence[str] = ()
    """The symbols that nothing explains, and that were taken for floor."""
    counting: str = ""
    """How ends that are given in numbers were counted, if there is more than one way."""
    has_pointers: bool = False
    """Whether a label, a rare symbol or a place in a remark may be an end. A corner is then no fair guess."""
    notes: tuple[str, ...] = ()
    doubt: MazeError | None = None
    """What in the file this reading leaves unexplained."""

    @cached_property
    def finished(self) -> tuple[Maze, Rules]:
        """The maze, and the rules that gave its ends."""
        is_contest = self.format == "drawing" and self.floor.shape in ((33, 33), (65, 65)) and self.gaps == 0
        return finish(
            self.floor,
            self.hints,
            cells=self.cells,
            start=self.start,
            goals=self.goals,
            route=self.route,
            costs=self.costs,
            micromouse=is_contest,
        )

    @property
    def is_marked(self) -> bool:
        """Whether the file or the user names both ends."""
        return bool((self.start or self.hints.start) and (self.goals or self.hints.goals))

    @property
    def is_tiny(self) -> bool:
        return min(self.floor.shape) < _LEAST_SIDE

    @cached_property
    def open_edge(self) -> float:
        """The share of the edge that is floor."""
        return float(self.floor[rim(self.floor.shape)].mean())

    @cached_property
    def gaps(self) -> int | None:
        """How many gaps the outer wall has; None if there is no outer wall."""
        if min(self.floor.shape) < 3:
            return None
        ring, inner = self.floor[rim(self.floor.shape)], self.floor[1:-1, 1:-1]
        # What usually is floor, and surrounds little else, is open ground with obstacles on it.
        if self.open_edge > 0.25 or not (self.custom or (inner.mean() > 1 / 3 and not self.is_tiny)):
            return None
        return int(np.count_nonzero(ring > np.roll(ring, 1)))

    @property
    def is_enclosed(self) -> bool:
        return self.gaps is not None and self.gaps <= _MOST_GAPS + len(self.goals[:2])

    @cached_property
    def is_lattice(self) -> bool:
        """Whether a post stands at every other row and column, with passages enough to join the cells."""
        floor = self.floor
        has_posts = not self.is_tiny and any(
            not floor[top::2, left::2].any() and floor[1 - top :: 2, 1 - left :: 2].all()
            for top, left in product((0, 1), repeat=2)
        )
        # A maze's negative has posts too, but falls into pieces.
        joints = np.count_nonzero(floor[1:] & floor[:-1]) + np.count_nonzero(floor[:, 1:] & floor[:, :-1])
        return has_posts and bool(joints >= np.count_nonzero(floor) - 1)

    @cached_property
    def guessed(self) -> list[Place]:
        """The ends that nothing shows, and that were put in a corner."""
        maze, rules = self.finished
        return [end for end, rule in zip((maze.start, maze.goals[0]), rules, strict=True) if rule in CORNERS]

    @cached_property
    def has_ends(self) -> bool:
        """Whether the file shows the ends: by marks, numbers, gaps, or floor in the very corners."""
        try:
            maze = self.finished[0]
        except MazeError:
            return False
        inset = int(self.gaps in (0, 1) and not self.cells)
        corners = {(inset, inset), (maze.height - 1 - inset, maze.width - 1 - inset)}
        # The outer wall of a maze in the usual symbols joins the corners of its negative.
        is_along_wall = self.guessed and not self.custom and self.open_edge > _NEARLY_ALL
        return self.doubt is None and corners.issuperset(self.guessed) and not is_along_wall

    @property
    def needs_ends(self) -> bool:
        """Whether an end is a guess that has no route, lies outside the maze or is opposite no mark."""
        if not self.guessed:
            return False
        if self.has_pointers or (not self.cells and self.floor.sum() == 1 < self.floor.size):
            return True
        if len(self.guessed) == 1:
            return (self.open_edge == 1 and not self.cells) or not (self._is_custom_kept and self.is_joined)
        is_shut_in = self.gaps in (0, 1) and self.reach <= 1 / 2
        may_have_no_route = self.has_ends and self.costs is None and not is_shut_in
        return self.has_margin or not (may_have_no_route or self.is_joined)

    @property
    def _is_custom_kept(self) -> bool:
        """Ends in the top left and bottom right are a mere custom, which a mark or a gap elsewhere belies."""
        maze, rules = self.finished
        far = sum(self.floor.shape) - 2
        shown = (sum(maze.block_place(end)) for end in (maze.start, *maze.goals) if end not in self.guessed)
        return CHOSEN in rules or all(min(way, far - way) <= _CORNER for way in shown)

    @property
    def has_margin(self) -> bool:
        """Whether floor runs all round the outer wall of a maze."""
        if self.cells or self.open_edge < 1 or self.floor.all():
            return False
        rows, columns = (np.flatnonzero(~self.floor.all(axis=axis)) for axis in (1, 0))
        within = replace(self, floor=self.floor[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1])
        return within.gaps in (0, 2) and not within.is_tiny and bool(within.floor.any())

    @cached_property
    def _pieces(self) -> tuple[bool, float]:
        """Whether a route joins the ends, and the share of the floor that is in reach of either."""
        try:
            maze = self.finished[0]
        except MazeError:
            return False, 0
        pieces = label_pieces(maze.grid.size, *maze.grid.edges(maze.exits))
        start, *goals = pieces[[maze.start_node, *maze.goal_nodes]].tolist()
        reached = [start] if start in goals else [start, goals[0]]
        return start in goals, float(np.isin(pieces[maze.inside], reached).mean())

    @property
    def is_joined(self) -> bool:
        return self._pieces[0]

    @property
    def reach(self) -> float:
        return self._pieces[1]

    @property
    def works(self) -> bool:
        """Whether a route joins ends that the file shows."""
        return self.has_ends and self.is_joined

    @property
    def is_filled(self) -> bool:
        """Whether hardly any floor is out of reach of both ends."""
        return self.reach >= _NEARLY_ALL

    @property
    def is_whole(self) -> bool:
        return self.works and self.is_filled

    @property
    def is_maze_like(self) -> bool:
        """Whether this reading is too much like a maze to be passed over unasked."""
        if self.custom:
            return self.is_enclosed or self.is_filled
        return self.is_whole or self.gaps in (0, 2) or (self.is_enclosed and self.is_filled)
