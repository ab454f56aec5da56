"""The last step of every reader: settle the ends, and make the maze."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..grids import BlockGrid, Grid
from ..model.maze import Maze, cells_from_blocks, checked_costs, corner
from ..places import Place
from .reading import Hints

End = tuple[Sequence[Place], str]
"""The places of the start or of the goals, and the rule that gave them."""

MARKED = "marked in the file"
CHOSEN = "chosen by you"
TIP, GAP = "a tip of the drawn route", "a gap in the outer wall"
TOP_LEFT, BOTTOM_RIGHT = "nearest the top-left corner", "nearest the bottom-right corner"
CORNERS = TOP_LEFT, BOTTOM_RIGHT
MOUSE_START, MOUSE_GOAL = "the bottom-left cell", "the centre"
_MOST_EXITS = 4
_BOTH = {
    (MARKED, MARKED): MARKED,
    (CHOSEN, CHOSEN): CHOSEN,
    (TIP, TIP): "the tips of the drawn route",
    (GAP, GAP): "the two gaps in the outer wall",
    CORNERS: "the open places nearest the top-left and bottom-right corners",
    (MOUSE_START, MOUSE_GOAL): "the bottom-left cell and the centre, as in micromouse",
}


class Rules(NamedTuple):
    """What gave the start and what gave the goals."""

    start: str
    goal: str

    @classmethod
    def marked(cls, hints: Hints) -> "Rules":
        """For a file that names both ends."""
        return cls(CHOSEN if hints.start else MARKED, CHOSEN if hints.goals else MARKED)

    def __str__(self) -> str:
        return _BOTH.get(self, f"the start is {self.start}, and the goal is {self.goal}")


def finish(
    floor: Array,
    hints: Hints,
    *,
    cells: bool,
    start: Place | None = None,
    goals: Sequence[Place] = (),
    route: Array | None = None,
    costs: Array | None = None,
    micromouse: bool = False,
) -> tuple[Maze, Rules]:
    """The maze of a 2-D `floor` array, and the rules that gave its ends.

    With `cells`, the array is the (2H+1)×(2W+1) lattice of a cell maze. `start`, `goals`, `route` and
    `costs` are what the file marks, all in blocks. The ends in `hints` are in the maze's own unit.
    """
    grid: Grid
    if cells:
        grid, inside, passages = cells_from_blocks(floor)
    else:
        grid, inside, passages = BlockGrid(floor.shape[1], floor.shape[0]), floor.ravel(), None

    def own(blocks: Sequence[Place]) -> list[Place]:
        return [cell_at(block, floor) if cells else block for block in blocks]

    first: End = (own([] if start is None else [start]), MARKED)
    last: End = (own(goals), MARKED)
    if not (first[0] and last[0]):
        marks = [*goals] if start is None else [start, *goals]
        if route is not None:
            tips = own(_tips(route, marks, floor if cells else None))
            first, last = _fill(first, last, tips, TIP)
        gaps = _gaps(floor, marks, cells)
        if len(gaps) == 1 and not (first[0] or last[0] or micromouse):
            lone: End = (own(gaps), GAP)
            first, last = (first, lone) if is_in_goals_half(gaps[0], floor.shape) else (lone, last)
        else:
            first, last = _fill(first, last, own(gaps), GAP)
        if micromouse:
            first, last = _contest_ends(first, last, inside.reshape(grid.height, grid.width))
        first, last = _corners(first, last, grid, inside)
    if hints.start is not None:
        first = ([hints.start], CHOSEN)
    if hints.goals:
        last = (hints.goals, CHOSEN)
    if costs is not None:
        costs = checked_costs(np.where(inside, (costs[1::2, 1::2] if cells else costs).ravel(), 1))
    return Maze(grid, inside, passages, first[0][0], tuple(last[0]), costs), Rules(first[1], last[1])


def is_in_goals_half(place: Place, shape: tuple[int, ...]) -> bool:
    """A lone mark or gap is the end that belongs in its half of the maze."""
    return 2 * sum(place) > sum(shape)


def cell_at(block: Place, floor: Array) -> Place:
    """The cell at a block of the lattice, or the open one beside it."""
    rows, columns = (
        [near for near in (at - 1, at, at + 1) if near % 2 and 0 < near < size]
        for at, size in zip(block, floor.shape, strict=True)
    )
    row, column = max(((row, column) for row in rows for column in columns), key=lambda at: bool(floor[at]))
    return row // 2, column // 2


def _fill(first: End, last: End, places: list[Place], rule: str) -> tuple[End, End]:
    """Supply the missing ends from `places`, if they are just enough. A marked start may use any exit."""
    if not first[0] and not last[0]:
        return (([places[0]], rule), ([places[1]], rule)) if len(places) == 2 else (first, last)
    if not first[0] and len(places) == 1:
        return (places, rule), last
    if not last[0] and (len(places) == 1 or (rule == GAP and places)):
        return first, (places, rule)
    return first, last


def entrance_first(places: Sequence[Place]) -> list[Place]:
    """Unmarked ends in the order that makes one on the top or left the start."""
    return sorted(places, key=lambda place: (0 not in place, sum(place), place))


def with_marks(route: Array, marks: Sequence[Place]) -> Array:
    """A drawn route with the marked ends as part of it."""
    line = route.copy()
    for place in marks:
        line[place] = True
    return line


def count_neighbours(line: Array, diagonals: bool = False) -> tuple[Array, Array, Array]:
    """The rows and columns of a mask's blocks, and how many of its other blocks each one touches."""
    flat, width = np.pad(line, 1).ravel().view(np.uint8), line.shape[1] + 2
    blocks = np.flatnonzero(flat.view(bool))
    steps = (1, width, width - 1, width + 1) if diagonals else (1, width)
    counts = np.sum([flat[blocks + step] + flat[blocks - step] for step in steps], axis=0)
    return blocks // width - 1, blocks % width - 1, counts


def _tips(route: Array, marks: list[Place], lattice: Array | None) -> list[Place]:
    """The unmarked ends of a drawn route; none unless it has exactly two ends."""
    line = with_marks(route, marks)
    if lattice is not None and not (route[1::2, 2::2].any() or route[2::2, 1::2].any()):
        # Only cells are dotted, so join them through the passages.
        for dots, is_open in ((line, lattice), (line.T, lattice.T)):
            dots[2:-1:2, 1::2] |= dots[1:-2:2, 1::2] & dots[3::2, 1::2] & is_open[2:-1:2, 1::2]
    for diagonals in (False, True):
        rows, columns, neighbours = count_neighbours(line, diagonals)
        tips = [0, 0] if len(rows) == 1 and not marks else np.flatnonzero(neighbours <= 1)
        if len(tips) == 2:
            break
    if len(tips) != 2:
        return []
    places = [(int(rows[tip]), int(columns[tip])) for tip in tips]
    return entrance_first([place for place in places if place not in marks])


def rim(shape: tuple[int, ...]) -> tuple[Array, Array]:
    """The rows and the columns of an array's edge, clockwise from the top left."""
    bottom, right = shape[0] - 1, shape[1] - 1
    across, down = np.arange(max(right, 1)), np.arange(bottom)
    rows = np.concatenate([0 * across, down, 0 * across + bottom, bottom - down])
    return rows, np.concatenate([across, 0 * down + right, right - across, 0 * down])


def _gaps(floor: Array, marks: list[Place], cells: bool) -> list[Place]:
    """A block from each gap in the outer wall that has no mark in it or just inside it, if they are few."""
    height, width = floor.shape
    if min(height, width) < 3:
        return []
    rows, columns = rim(floor.shape)
    is_open = floor[rows, columns]
    if is_open.mean() > 0.4:
        return []
    # Start on a wall, so that no gap is cut in two.
    rows, columns, is_open = (np.roll(ring, -int(is_open.argmin())) for ring in (rows, columns, is_open))
    inner_rows, inner_columns = rows.clip(1, height - 2), columns.clip(1, width - 2)
    at_corner = (rows != inner_rows) & (columns != inner_columns)
    leads_in = floor[inner_rows, inner_columns] & ~at_corner
    if cells:
        leads_in &= (rows + columns) % 2 == 1
    bounds = np.flatnonzero(np.diff(is_open, append=False)).reshape(-1, 2) + 1
    gaps = []
    for gap in (np.arange(*bound) for bound in bounds.tolist()):
        blocks = list(zip(rows[gap].tolist(), columns[gap].tolist(), strict=True))
        within = zip(inner_rows[gap].tolist(), inner_columns[gap].tolist(), strict=True)
        doors = np.flatnonzero(leads_in[gap]).tolist()
        if doors and {*blocks, *within}.isdisjoint(marks):
            corners = [] if cells else np.flatnonzero(at_corner[gap]).tolist()
            gaps.append(blocks[corners[0] if corners else doors[(len(doors) - 1) // 2]])
        if len(gaps) > _MOST_EXITS:
            return []
    return entrance_first(gaps)


def _contest_ends(first: End, last: End, inside: Array) -> tuple[End, End]:
    rows, columns = (sorted({(side - 1) // 2, side // 2}) for side in inside.shape)
    if not first[0] and inside[-1, 0]:
        first = ([(len(inside) - 1, 0)], MOUSE_START)
    if not last[0]:
        last = ([(row, column) for row in rows for column in columns if inside[row, column]], MOUSE_GOAL)
    return first, last


def _corners(first: End, last: End, grid: Grid, inside: Array) -> tuple[End, End]:
    """Missing ends go to the corners. Beside a mark, that is the corner that lies farther from it."""
    if first[0] and last[0]:
        return first, last
    near: End = ([corner(grid, inside)], TOP_LEFT)
    far: End = ([corner(grid, inside, last=True)], BOTTOM_RIGHT)
    marks = [*first[0], *last[0]]
    is_far = bool(marks) and dist(marks[0], far[0][0]) < dist(marks[0], near[0][0])
    if marks and is_far == bool(first[0]):
        near, far = far, near
    return first if first[0] else near, last if last[0] else far
