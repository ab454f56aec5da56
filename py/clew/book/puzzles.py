"""Choosing a book's mazes."""

from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from .. import progress
from ..errors import MazeError, counted
from ..generators.randomness import noise
from ..grids import SHAPES
from ..model.solution import Solution
from ..settings.recipe import generate
from ..solvers import solve
from ..solvers.analysis import difficulty
from .settings import Book, Size

_SEED_STREAM = 200
_PATIENCE = 400
"""After this many repeats in a row, a size is taken to have no new maze to give."""
_CHOICES = 3
"""About how many mazes are tried for each place, where the difficulty has to rise from size to size."""
_MORE_CHOICES = 20
"""How many more at most, while too few are hard enough."""

_score = attrgetter("score")


class Puzzle(NamedTuple):
    solution: Solution
    score: int


def puzzles(book: Book) -> list[Puzzle]:
    """The book's puzzles in order, all different."""
    chosen: list[Puzzle] = []
    needs = Counter(book.sizes)
    for size, needed in needs.items():
        fresh = _distinct(book, size)
        pool: list[Puzzle] = []
        tries = (needed + 1) * _CHOICES if book.rising and len(needs) > 1 else needed
        for puzzle in islice(fresh, tries):
            progress.report("Making puzzles", (len(chosen) + needed * len(pool) / tries) / book.count)
            pool.append(puzzle)
        if len(pool) < needed:
            raise MazeError(
                f"The book needs {counted(needed, 'puzzle')} of {SHAPES[book.shape](*size).label}, but "
                f"{book.algorithm} gave only {counted(len(pool), 'different maze')} of that size. "
                "Choose a larger size or fewer puzzles."
            )
        chosen += (
            _next_harder(pool, fresh, needed, chosen[-1].score if chosen else 0) if book.rising else pool
        )
    return sorted(chosen, key=_score) if book.rising else chosen


def _next_harder(pool: list[Puzzle], fresh: Iterator[Puzzle], needed: int, least: int) -> list[Puzzle]:
    """The easiest puzzles that score at least `least`, which leaves the next size room to be harder.

    The easiest quarter of the spare ones are passed over in any case: their routes tend to hug the edge.
    """
    too_easy = sum(puzzle.score < least for puzzle in pool)
    more = islice(fresh, needed * _MORE_CHOICES)
    while len(pool) - too_easy < needed and (puzzle := next(more, None)):
        pool.append(puzzle)
        too_easy += puzzle.score < least
    spare = len(pool) - needed
    return sorted(pool, key=_score)[min(max(too_easy, spare // 4), spare) :][:needed]


def _distinct(book: Book, size: Size) -> Iterator[Puzzle]:
    """Different mazes of one size, for as long as they can be found."""
    seen: set[bytes] = set()
    repeats = 0
    for attempt in count():
        # Successive seeds would make book 2 a near copy of book 1.
        seed = int(noise(book.seed, _SEED_STREAM, np.array([attempt << 14 | size[0] << 7 | size[1]]))[0])
        with progress.listening(None):
            maze = generate(*size, algorithm=book.algorithm, seed=seed, shape=book.shape)
            # There is only one route, and on a small maze this is the quickest way to it.
            solution = None if maze.exits.tobytes() in seen else solve(maze, "dfs")
        if solution is not None:
            seen.add(maze.exits.tobytes())
            repeats = 0
            yield Puzzle(solution, difficulty(maze, solution))
        elif (repeats := repeats + 1) == _PATIENCE:
            return
