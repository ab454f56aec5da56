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
from ..generators.parts.randomness import noise
from ..model.maze import Maze
from ..model.solution import Solution
from ..solvers import solve
from ..solvers.analysis import difficulty
from . import own
from .kinds import Kind
from .plan import Order, Plan
from .settings import NONE, items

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


def puzzles_of(plan: Plan) -> list[Puzzle]:
    """The book's puzzles in order, all different. Replacing one changes no other."""
    book = plan.frame.book
    chosen = list(_chosen(book.seed, tuple((each.orders, each.chapter.rising) for each in plan.sections)))
    firsts = chosen.copy()
    times: Counter[int] = Counter()
    seen = {puzzle.solution.maze for puzzle in chosen} if book.replace else set()
    for number in map(int, items(book.replace)):
        # The book may have been made shorter since.
        if number <= len(chosen) and not (old := firsts[number - 1]).order.own:
            times[number] += 1
            seeds = (
                _seed(book.seed, _REPLACEMENT_STREAM, (times[number] << 9 | number) << 9 | n) for n in count()
            )
            if not (others := list(islice(_distinct(old.order, seeds, seen.copy()), _REPLACEMENTS))):
                raise MazeError(f"There is no other maze like puzzle {number} to put in its place.")
            chosen[number - 1] = min(others, key=lambda other: abs(other.score - old.score))
            seen.add(chosen[number - 1].solution.maze)
    return chosen


@lru_cache(1)
def _chosen(seed: int, chapters: tuple[tuple[tuple[Order, ...], bool], ...]) -> tuple[Puzzle, ...]:
    """Remembered, so that a new title or ink does not make the mazes again."""
    chooser = _Chooser(seed, sum(len(orders) for orders, _ in chapters))
    chosen: list[Puzzle] = []
    for orders, rising in chapters:
        if orders[0].own:
            chosen += [_own_puzzle(order, len(chosen) + place) for place, order in enumerate(orders, 1)]
            continue
        by_kind: dict[Kind, list[Order]] = defaultdict(list)
        for order in orders:
            by_kind[order.kind].append(order)
        made = {kind: iter(chooser.of_one_kind(alike, rising)) for kind, alike in by_kind.items()}
        chosen += [next(made[order.kind]) for order in orders]
    return tuple(chosen)


class _Chooser:
    def __init__(self, seed: int, total: int) -> None:
        self.seed, self.total = seed, total
        self.done = 0
        self.streams = count(_SEED_STREAM)
        self.seen: set[Maze] = set()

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
                progress.report("Making puzzles", (self.done + needed * len(pool) / tries) / self.total)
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
            solution = solve(maze)
        route = solution.nodes.tobytes()
        if misses < _FUSSINESS and (route in routes or _hugs_the_edge(solution)):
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
    work = own.work_in(order.own)
    # The maze may have been kept with a solver that finds a poor route, or none.
    solution = solve(work.maze, diagonals=work.diagonals)
    if solution.moves is None:
        raise MazeError(f"Your own maze for puzzle {number} has no route from its start to a goal.")
    return Puzzle(order, solution, difficulty(solution.maze, solution))


def example(kind: Kind, size: tuple[int, int], seed: int) -> Solution:
    """A solved maze to show, which is not one of the puzzles."""
    seeds = (_seed(seed, _REPLACEMENT_STREAM, attempt) for attempt in count())
    return max(islice(_distinct(Order(kind, size), seeds, set()), _CHOICES), key=_score).solution
