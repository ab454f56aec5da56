"""Arrays to text and back, at array speed."""

import re
from collections.abc import Sequence

import numpy as np

from ..arrays import Array
from ..errors import MazeError
from ..model.maze import Maze
from ..model.solution import Solution
from ..places import Place

FLOOR, WALL, ROUTE, GOAL, START = range(5)


def spell(codes: Array, words: Sequence[str]) -> bytes:
    """The word for each code, run together."""
    table = np.array([word.encode() for word in words])
    text = table[codes].tobytes()
    # NumPy pads the shorter words with zero bytes.
    return text if len(set(map(len, words))) == 1 else text.translate(None, b"\0")


def join_rows(codes: Array, symbols: Sequence[str], separator: str = "") -> bytes:
    """A line for each row of a 2-D array of indices into `symbols`."""
    codes = codes.astype(np.min_scalar_type(2 * len(symbols)))
    codes[:, -1] += len(symbols)
    return spell(codes, [symbol + ending for ending in (separator, "\n") for symbol in symbols])


def join_places(axes: Sequence[Array], before: str, after: str) -> bytes:
    """Each place as "row,column", or with its layer too, between `before` and `after`."""
    numbers = range(max(int(axis.max(initial=0)) for axis in axes) + 1)
    forms = [before + "{},", *["{},"] * (len(axes) - 2), "{}" + after]
    codes = np.stack([axis + at * len(numbers) for at, axis in enumerate(axes)], axis=1)
    return spell(codes, [form.format(number) for form in forms for number in numbers])


def matrix_text(maze: Maze) -> str:
    """A square maze's blocks as rows of 0 for floor and 1 for wall, with no final line feed."""
    return join_rows(maze.to_blocks(), "01", " ")[:-1].decode()


def route_blocks(maze: Maze, solution: Solution | None) -> Array:
    """The route, if there is one, as flat indices into `to_blocks()`."""
    return np.empty(0, np.int32) if solution is None else maze.block_route(solution.nodes)


def marked_blocks(maze: Maze, solution: Solution | None) -> Array:
    """`to_blocks()` with each block as FLOOR, WALL, ROUTE, GOAL or START."""
    blocks = maze.to_blocks().astype(np.uint8)
    blocks.put(route_blocks(maze, solution), ROUTE)
    for goal in maze.goals:
        blocks[maze.block_place(goal)] = GOAL
    blocks[maze.block_place(maze.start)] = START
    return blocks


def is_closed(walls: Array) -> bool:
    """Whether an unbroken wall runs round the edge."""
    return bool(walls[[0, -1]].all() and walls[:, [0, -1]].all())


def one_goal(maze: Maze, solution: Solution | None) -> Place:
    """For formats with a single goal: the one that the route reaches, or else the first."""
    return maze.grid.place(solution.nodes[-1]) if solution and solution.solvable else maze.goals[0]


def code_points(rows: Sequence[str], width: int) -> Array:
    """The rows' characters as a 2-D array, padded with spaces."""
    text = "".join([row.ljust(width) for row in rows])
    encoding, dtype = ("ascii", "u1") if text.isascii() else ("utf-32-le", "<u4")
    return np.frombuffer(text.encode(encoding), dtype).reshape(len(rows), width)


def line_at(text: str, offset: int) -> int:
    """The number of the line that holds `text[offset]`."""
    return text.count("\n", 0, offset) + 1


def numbers_in(text: str, span: tuple[int, int], pattern: str, form: str) -> Array:
    """The whole numbers in a span of text, each line of which must be blank or match `pattern`."""
    valid = re.compile(rf"(?:\s*+{pattern}[^\S\n]*+$)*+\s*+", re.MULTILINE | re.ASCII).match(text, *span)
    if valid and valid.end() < span[1]:
        found = text[valid.end() :][:40].partition("\n")[0]
        raise MazeError(f"Line {line_at(text, valid.end())} should be {form}, not {found!r}.")
    digits = text[slice(*span)].translate(dict.fromkeys(b"[],;", " ")).strip()
    return np.fromstring(digits, np.int32, sep=" ")
