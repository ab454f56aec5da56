"""Lines as the data of SVG paths, written a whole array at a time."""

from collections.abc import Iterable, Iterator

import numpy as np

from ..arrays import Array
from ..grids import Grid, PolarGrid, SquareGrid
from .geometry import chopped

LINES_PER_PATH = 15_000
"""Keeps a path under Illustrator's limit of 32,000 points, and is a multiple of every shape's sides."""


def units(grid: Grid) -> int:
    """How many of the SVG's units make one of the layout. Every coordinate is rounded to a whole one."""
    return 2 if isinstance(grid, SquareGrid) else 100


def paths(grid: Grid, bands: Iterable[Array]) -> Iterator[str]:
    """The data of as few paths as will hold all the lines."""
    waiting = np.empty((0, 2, 2))
    for lines in bands:
        waiting = np.concatenate([waiting, lines])
        while len(waiting) >= LINES_PER_PATH:
            yield from path_data(grid, [waiting[:LINES_PER_PATH]])
            waiting = waiting[LINES_PER_PATH:]
    if len(waiting):
        yield from path_data(grid, [waiting])


def path_data(grid: Grid, groups: list[Array]) -> list[str]:
    """For each group of lines, which must not be empty, its path. Many small ones are best done together.

    The commands are relative, with a move only where a line does not start at the end of the last.
    Each line is a column of characters with room for every part that a command may need. The parts
    that it does not need are zeros, which are dropped at the end.
    """
    polar = isinstance(grid, PolarGrid)
    if polar:
        # The ends of a long arc would not pin down its centre.
        groups = [chopped(some, abs(some[:, 1, 0] - some[:, 0, 0]) * 6 / grid.columns) for some in groups]
    lines = np.concatenate(groups)
    firsts = np.zeros(len(lines), bool)
    firsts[np.cumsum([0, *map(len, groups[:-1])])] = True
    x, y, end_x, end_y = (grid.project(lines) * units(grid)).round().reshape(-1, 4).T.astype(np.int32, "C")
    move_x, move_y = x - np.roll(end_x, 1) * ~firsts, y - np.roll(end_y, 1) * ~firsts
    across, down = end_x - x, end_y - y
    moves, draws = firsts | ((move_x | move_y) != 0), (across | down) != 0
    arcs = draws & (lines[:, 0, 1] == lines[:, 1, 1]) & polar
    level, upright = draws & ~arcs & (down == 0), draws & ~arcs & (across == 0)
    slanted = draws & ~(arcs | level | upright)

    characters = _text(firsts, "\n") + _text(moves, "m", move_x, " ", move_y)
    characters += _text(level, "h") + _text(upright, "v") + _text(slanted, "l")
    if polar:
        radii = (lines[:, 0, 1] * units(grid)).round().astype(np.int32)
        clockwise = (lines[:, 1, 0] > lines[:, 0, 0]).astype(np.int32)
        characters += _text(arcs, "a", radii, " ", radii, " 0 0 ", clockwise, " ")
    characters += _text(draws & ~upright, across) + _text(arcs | slanted, " ") + _text(draws & ~level, down)
    return np.array(characters).T.tobytes().translate(None, b"\0").decode("ascii").split("\n")[1:]


def _text(wanted: Array, *parts: str | Array) -> list[Array]:
    """Rows of character codes that spell the strings and numbers in each column where they are wanted."""
    rows: list[Array] = []
    for part in parts if wanted.any() else ():
        if isinstance(part, str):
            rows += [wanted * np.uint8(code) for code in part.encode()]
            continue
        rows.append((wanted & (part < 0)) * np.uint8(ord("-")))
        rest, shown, digits = abs(part) * wanted, wanted, []
        while shown.any():
            tens = rest // 10
            digits.append((rest - tens * 10 + ord("0")).astype(np.uint8) * shown)
            rest, shown = tens, tens > 0
        rows += reversed(digits)
    return rows
