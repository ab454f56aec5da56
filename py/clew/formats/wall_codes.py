"""A number for each cell that adds up its walls, and the file that spells these in hexadecimal."""

import re

import numpy as np

from ..arrays import Array
from ..errors import MazeError
from ..grids import SquareGrid
from ..model.maze import Maze, cells_from_blocks
from ..model.solution import Solution
from ..places import Place
from .ends import Rules, cell_at
from .reading import Hints, Reading
from .spelling import code_points, join_rows, line_at, one_goal, route_blocks, spell

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
WALLED_IN = NORTH + EAST + SOUTH + WEST

_DIGITS = "0123456789ABCDEF"
_END = r"\s*+[(\[]?(\d{1,9}) *, *(\d{1,9})\b[)\]]?"
_HEX_FILE = re.compile(rf"((?:\s*+[0-9A-Fa-f]++[ \t]*+\n)++){_END}{_END}\s*+([NESW]*+)")
_MOVES = "NESW"


def floor_of(codes: Array) -> Array:
    """The lattice of blocks, true for floor, whose cell at [row, column] has the walls `codes`."""
    SquareGrid(codes.shape[1], codes.shape[0])
    floor = np.zeros((2 * codes.shape[0] + 1, 2 * codes.shape[1] + 1), bool)
    floor[:-1:2, 1::2], floor[-1, 1::2] = codes & NORTH == 0, codes[-1] & SOUTH == 0
    floor[1::2, :-1:2], floor[1::2, -1] = codes & WEST == 0, codes[:, -1] & EAST == 0
    # A cell that is walled in on all sides lies outside the maze's outline.
    floor[1::2, 1::2] = (codes != WALLED_IN) | (codes == WALLED_IN).all()
    return floor


def codes_of(floor: Array) -> Array:
    """[row, column] -> the walls of that cell of a lattice of blocks."""
    walls = (~floor).view(np.uint8)
    north, south, west, east = walls[:-1:2, 1::2], walls[2::2, 1::2], walls[1::2, :-1:2], walls[1::2, 2::2]
    return north * NORTH | east * EAST | south * SOUTH | west * WEST


def closed_codes(maze: Maze) -> Array:
    """The codes of a square maze, with any gaps in its outer wall shut."""
    floor = ~maze.to_blocks()
    floor[[0, -1]] = floor[:, [0, -1]] = False
    return codes_of(floor)


def dispute(codes: Array) -> tuple[Place, str] | None:
    """The first cell that comes out otherwise when the maze is drawn back, and the side that does."""
    differences = codes_of(floor_of(codes)) ^ codes
    if not differences.any():
        return None
    cell = divmod(int((differences > 0).argmax()), codes.shape[1])
    return cell, "east" if differences[cell] & EAST else "south"


def _hex_rows(text: str) -> tuple[re.Match[str], list[str]] | None:
    """The digits and the two ends, if the file has them within its first lines."""
    first = re.search(r"(?m)^[ \t]*[0-9A-Fa-f]+[ \t]*$", text[:20_000])
    found = first and _HEX_FILE.match(text, first.start())
    return (found, found[1].upper().split()) if found else None


def is_hex(text: str) -> bool:
    """A grid of 0 and 1 may be followed by its ends too, but a cell walled south and west is a letter."""
    found = _hex_rows(text)
    return found is not None and found[1][-1][0] in "CDEF"


def read_hex(text: str, hints: Hints) -> Reading:
    if not (parts := _hex_rows(text)):
        raise MazeError("The file should have rows of hexadecimal digits, then two lines of `x,y`.")
    found, rows = parts
    first_line = line_at(text, found.start())
    for at, length in enumerate(map(len, rows)):
        if length != len(rows[0]):
            raise MazeError(
                f"Line {first_line + at} has {length} cells, but the first row has {len(rows[0])}."
            )
    digits = code_points(rows, len(rows[0]))
    codes = digits - np.where(digits < ord("A"), ord("0"), ord("A") - 10).astype(np.uint8)
    if disputed := dispute(codes):
        (row, column), side = disputed
        raise MazeError(
            f"Line {first_line + row}, column {column + 1}: "
            f"this cell and its {side} neighbour disagree on the wall between them."
        )
    start, goal = _ends(found, codes.shape)
    floor, grid = floor_of(codes), SquareGrid(codes.shape[1], codes.shape[0])
    start, goals = hints.start or start, hints.goals or (goal,)
    for what, end in (("start", start), *(("goal", goal) for goal in goals)):
        grid.node(end, what)
        floor[2 * end[0] + 1, 2 * end[1] + 1] = True
    maze = Maze(*cells_from_blocks(floor), start, goals)
    return Reading(maze, "hex", str(Rules.marked(hints)))


def _ends(found: re.Match[str], shape: tuple[int, ...]) -> list[Place]:
    """The entry and the exit. Some programs write the row first, which the size or the route gives away."""
    x, y, goal_x, goal_y = map(int, found.groups()[1:5])
    north, east, south, west = map(found[6].count, _MOVES)

    def fit(ends: list[Place]) -> tuple[bool, bool]:
        (row, column), (goal_row, goal_column) = ends
        is_inside = max(row, goal_row) < shape[0] and max(column, goal_column) < shape[1]
        return is_inside, (goal_row - row, goal_column - column) == (south - north, east - west)

    orders: list[list[Place]] = [[(y, x), (goal_y, goal_x)], [(x, y), (goal_x, goal_y)]]
    return max(orders, key=fit)


def write_hex(maze: Maze, solution: Solution | None) -> bytes:
    floor = ~maze.to_blocks()
    ends = [cell_at(maze.block_place(end), floor) for end in (maze.start, one_goal(maze, solution))]
    text = join_rows(closed_codes(maze), _DIGITS) + b"\n%d,%d\n%d,%d\n" % (*ends[0][::-1], *ends[1][::-1])
    if not len(blocks := route_blocks(maze, solution)):
        return text
    rows, columns = np.divmod(blocks, floor.shape[1])
    in_cell = (rows % 2 == 1) & (columns % 2 == 1)
    rows, columns = (
        np.concatenate([[first], axis[in_cell] // 2, [last]])
        for axis, first, last in zip((rows, columns), *ends, strict=True)
    )
    down, across = np.diff(rows), np.diff(columns)
    moves = np.where(down == 0, 2 - across, 1 + down)[(down != 0) | (across != 0)]
    return text + spell(moves, _MOVES) + b"\n"
