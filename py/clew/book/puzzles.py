"""Choosing a book's mazes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, islice
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from .. import progress
from ..drawing.layout import Layout
from ..errors import MazeError, counted
from ..generators import GENERATORS
from ..generators.parts.randomness import noise
from ..model.maze import Maze
from ..model.solution import Solution
from ..solvers import solve
from ..solvers.analysis import difficulty
from . import attachments
from .kinds import Kind, Size
from .pagination import Order, Plan
from .settings import MAX_CHAPTERS, MAX_COUNT, NONE, items

_SEED_STREAM, _REPLACEMENT_STREAM = 200, 199
_PATIENCE = 400
"""After this many repeats in a row, a size is taken to have no new maze to give."""
_FUSSINESS = 8
"""After this many dull mazes in a row, the next is taken anyway."""
_MOST_ON_EDGE = 0.35
_CHOICES = 3
"""About how many mazes are tried for each place, where the difficulty has to rise from size to size."""
_MORE_CHOICES = 20
"""How many more at most, while too few are hard enough."""
_REPLACEMENTS = 5
"""Of this many, the one nearest in difficulty takes a puzzle's place."""

_score = attrgetter("score")


class Puzzle(NamedTuple):
    order: Order
    solution: Solution
    score: int


_Wanted = tuple[tuple[tuple[Order, ...], bool], ...]
"""Each chapter's orders, and whether its difficulty rises."""


class Puzzles:
    """A book's puzzles in order, all different. A chapter's are made when one is first asked for."""

    def __init__(self, plan: Plan) -> None:
        self._seed = plan.design.book.seed
        self._wanted: _Wanted = tuple((each.orders, each.chapter.rising) for each in plan.sections)
        self._sizes = [order.size for each in plan.sections for order in each.orders]
        self.sections = [index for index, each in enumerate(plan.sections) for _ in each.orders]
        """[puzzle] -> its section."""
        # The book may have been made shorter since they were replaced.
        self._replaced = [int(each) - 1 for each in items(plan.design.book.replace) if int(each) <= len(self)]
        self._replacements: dict[int, Puzzle] = {}
        self._made: tuple[Puzzle, ...] = ()

    def __len__(self) -> int:
        return len(self.sections)

    def __iter__(self) -> Iterator[Puzzle]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> Puzzle:
        first = self._up_to(index)[index]
        if index not in self._replaced or first.order.own:
            return first
        if index not in self._replacements:
            self._replace_all(first.order.size)
        return self._replacements[index]

    def _up_to(self, index: int) -> tuple[Puzzle, ...]:
        """The puzzles before any was replaced, to at least the end of this one's chapter."""
        if index >= len(self._made):
            self._made = _chosen(self._seed, self._wanted[: self.sections[index] + 1])
        return self._made

    def _replace_all(self, size: Size) -> None:
        """Only mazes of one size can be alike. Replacing one changes no other, and keeps its difficulty."""
        firsts = self._up_to(max(index for index, each in enumerate(self._sizes) if each == size))
        # Sorting by difficulty moves a puzzle only within its chapter, so all of this size are here.
        seen = {puzzle.solution.maze for puzzle in firsts}
        times: Counter[int] = Counter()
        for index in self._replaced:
            if index < len(firsts) and (old := firsts[index]).order.size == size:
                times[index] += 1
                turn = (times[index] << 9 | index + 1) << 9
                seeds = (_seed(self._seed, _REPLACEMENT_STREAM, turn + attempt) for attempt in count())
                if not (others := list(islice(_distinct(old.order, seeds, seen.copy()), _REPLACEMENTS))):
                    raise MazeError(f"There is no other maze like puzzle {index + 1} to put in its place.")
                self._replacements[index] = min(others, key=lambda other: abs(other.score - old.score))
                seen.add(self._replacements[index].solution.maze)


@lru_cache(MAX_CHAPTERS)
def _chosen(seed: int, chapters: _Wanted) -> tuple[Puzzle, ...]:
    """Remembered, so that a new title or a further chapter does not make these mazes again."""
    before = _chosen(seed, chapters[:-1]) if chapters[1:] else ()
    orders, rising = chapters[-1]
    if orders[0].own:
        return *before, *(_own_puzzle(order, number) for number, order in enumerate(orders, len(before) + 1))
    by_kind: dict[Kind, list[Order]] = defaultdict(list)
    for order in orders:
        by_kind[order.kind].append(order)
    chooser = _Chooser(seed, len(chapters) - 1, len(orders), {puzzle.solution.maze for puzzle in before})
    made = {kind: iter(chooser.of_one_kind(alike, rising)) for kind, alike in by_kind.items()}
    return *before, *(next(made[order.kind]) for order in orders)


class _Chooser:
    """Chooses one chapter's puzzles."""

    def __init__(self, seed: int, chapter: int, total: int, seen: set[Maze]) -> None:
        self.seed, self.total, self.seen = seed, total, seen
        self.task = f"Making chapter {chapter + 1}" if chapter else "Making puzzles"
        self.done = 0
        self.streams = count(_SEED_STREAM + chapter * MAX_COUNT)

    def of_one_kind(self, orders: list[Order], rising: bool) -> list[Puzzle]:
        chosen: list[Puzzle] = []
        needs, stream = Counter(orders), next(self.streams)
        for order, needed in needs.items():
            width, height = order.size
            # Successive seeds would make book 2 a near copy of book 1.
            seeds = (_seed(self.seed, stream, attempt << 14 | width << 7 | height) for attempt in count())
            fresh = _distinct(order, seeds, self.seen.copy())
            # A difficulty or a hidden picture leaves little to chance, and is slow to make.
            is_choosy = rising and len(needs) > 1 and order.kind.difficulty == order.kind.hidden == NONE
            tries = (needed + 1) * _CHOICES if is_choosy else needed
            pool: list[Puzzle] = []
            for puzzle in islice(fresh, tries):
                pool.append(puzzle)
                progress.report(self.task, (self.done + needed * len(pool) / tries) / self.total)
            if len(pool) < needed:
                raise MazeError(
                    f"The book needs {counted(needed, 'puzzle')} of {width}×{height} cells, but "
                    f"{order.kind.algorithm} gave only {counted(len(pool), 'different maze')} of that size. "
                    "Choose a larger size or fewer puzzles."
                )
            chosen += (
                _next_harder(pool, fresh, needed, chosen[-1].score if chosen else 0) if is_choosy else pool
            )
            self.seen.update(puzzle.solution.maze for puzzle in chosen[-needed:])
            self.done += needed
        return sorted(chosen, key=_score) if rising else chosen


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


def _seed(edition: int, stream: int, position: int) -> int:
    return int(noise(edition, stream, np.array([position & 0x7FFFFFFF]))[0])


def _distinct(order: Order, seeds: Iterator[int], seen: set[Maze]) -> Iterator[Puzzle]:
    """Mazes that have not been seen, for as long as they can be found. Dull ones are a last resort."""
    routes: set[bytes] = set()
    misses = 0
    while misses < _PATIENCE:
        misses += 1
        with progress.listening(None):
            maze = order.make(next(seeds))
            if maze in seen:
                continue
            # Most generators leave only one route, and on a small maze this is the quickest way to it.
            solution = solve(maze, "dfs" if GENERATORS[order.kind.algorithm].takes is None else None)
        route = solution.nodes.tobytes()
        # No route between opposite corners is as short as this, but one to the middle may be.
        is_short = len(solution.nodes) + 1 < 2 * maze.inside.sum() ** 0.5 and order.kind.difficulty != "easy"
        if misses < _FUSSINESS and (route in routes or is_short or _hugs_the_edge(solution)):
            continue
        misses = 0
        seen.add(maze)
        routes.add(route)
        yield Puzzle(order, solution, difficulty(maze, solution))


def _hugs_the_edge(solution: Solution) -> bool:
    """Whether more of the route lies along the outer wall than chance would put there."""
    flat = solution.maze.grid.flat
    inside = solution.maze.inside[: flat.size]
    is_on_edge = flat.links(inside) != Layout(flat).real_sides[flat.tiling.kinds]
    return bool(is_on_edge[solution.nodes % flat.size].mean() > max(is_on_edge[inside].mean(), _MOST_ON_EDGE))


def _own_puzzle(order: Order, number: int) -> Puzzle:
    work = attachments.work_in(order.own)
    # The maze may have been kept with a solver that finds a poor route, or none.
    solution = solve(work.maze, diagonals=work.diagonals)
    if solution.moves is None:
        raise MazeError(f"Your own maze for puzzle {number} has no route from its start to a goal.")
    return Puzzle(order, solution, difficulty(solution.maze, solution))


def example(kind: Kind, size: Size, seed: int) -> Solution:
    """A solved maze to show, which is not one of the puzzles."""
    seeds = (_seed(seed, _REPLACEMENT_STREAM, attempt) for attempt in count())
    return max(islice(_distinct(Order(kind, size), seeds, set()), _CHOICES), key=_score).solution
