"""Writing a square maze as rows of symbols. `text/` reads these files, among many like them."""

from contextlib import suppress

import numpy as np

from ..arrays import Array
from ..errors import MazeError
from ..model.maze import Maze
from ..model.solution import Solution
from .ends import cell_at
from .reading import Hints
from .spelling import GOAL, START, is_closed, join_rows, marked_blocks, one_goal, spell
from .text import read_text


def write_matrix(maze: Maze, solution: Solution | None) -> bytes:
    walls = maze.to_blocks()
    # The reader adds an outer wall, so a closed one is left out.
    rim = int(is_closed(walls))
    inside = walls[1:-1, 1:-1] if rim else walls
    ends = [at - rim for end in (maze.start, one_goal(maze, solution)) for at in maze.block_place(end)]
    return b"%d %d\n" % inside.shape[::-1] + join_rows(inside, "01", " ") + b"%d %d %d %d\n" % (*ends,)


def write_csv(maze: Maze, solution: Solution | None) -> bytes:
    walls = maze.to_blocks()
    return _unmistakable(join_rows(walls, "01", ","), walls, b"# 1 is wall\n")


def write_text(maze: Maze, solution: Solution | None) -> bytes:
    # Spaces would be lost at the edge of a maze that has no outer wall.
    symbols = " #*GS" if maze.unit == "cell" else ".#*GS"
    text = join_rows(marked_blocks(maze, solution), symbols)
    return _unmistakable(text, maze.to_blocks(), b"Here # is wall\n")


def _unmistakable(text: bytes, walls: Array, note: bytes) -> bytes:
    """The text, under a note that names the wall if a reader could not otherwise tell."""
    if is_closed(walls):
        return text
    with suppress(MazeError):
        if np.array_equal(read_text(text.decode(), Hints()).maze.to_blocks(), walls):
            return text
    return note + text


def write_drawing(maze: Maze, solution: Solution | None) -> bytes:
    """The micromouse drawing. Only cells are marked, since mms takes any mark between two for a wall."""
    # For each sort of block, the text of: floor, wall, route, goal, start.
    posts = ["o"] * 5
    lids = ["   ", "---", "   ", "   ", "   "]
    sides = [" ", "|", " ", " ", " "]
    cells = ["   ", "###", " * ", " G ", " S "]
    codes = np.pad(marked_blocks(maze, solution), ((0, 0), (0, 1)))
    floor = ~maze.to_blocks()
    for end, mark in (*((goal, GOAL) for goal in maze.goals), (maze.start, START)):
        row, column = cell_at(maze.block_place(end), floor)
        codes[2 * row + 1, 2 * column + 1] = mark
    codes[::2, 1::2] += len(posts)
    codes[1::2, ::2] += len(posts + lids)
    codes[1::2, 1::2] += len(posts + lids + sides)
    codes[:, -1] = len(posts + lids + sides + cells)
    return spell(codes, [*posts, *lids, *sides, *cells, "\n"])
