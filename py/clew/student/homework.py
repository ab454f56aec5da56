"""Marks a solver on a set of mazes. The standard set has one for each mistake that students make."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from ..declared import check_settings, setting
from ..model.maze import Maze
from ..settings.recipe import generate
from . import REQUIREMENTS, attempt
from .program import MAX_MEGABYTES, Program

NOT_RUN = "not run"


@dataclass(frozen=True)
class Rules:
    require: str = setting("fewest", "Required", "What a route must be to pass.", choices=REQUIREMENTS)
    seconds: float = setting(10.0, "Seconds", "The time allowed for each maze.", range=(0.1, 3600))
    megabytes: int = setting(MAX_MEGABYTES, "Megabytes", "The memory allowed.", range=(32, 65536))

    def __post_init__(self) -> None:
        check_settings(self)


@dataclass(frozen=True)
class Mark:
    verdict: str
    fault: str
    """Empty for a pass."""
    reached: int | None = None
    error: str = ""
    is_last: bool = False
    """Whether the mazes after this one are left untried."""


UNTRIED = Mark("Not run.", NOT_RUN)


def mark(maze: Maze, program: Program, require: str) -> Mark:
    outcome = attempt(maze, program, require)
    is_overtime = outcome.failure is not None and outcome.failure.is_overtime
    return Mark(outcome.verdict, outcome.fault, outcome.reached, outcome.error, is_overtime)


def marks(mazes: Mapping[str, Maze], program: Program, require: str) -> Iterator[Mark]:
    """A mark for each maze, as far as the first on which time runs out."""
    for maze in mazes.values():
        yield (result := mark(maze, program, require))
        if result.is_last:
            return


def smallest_first(mazes: Mapping[str, Maze]) -> dict[str, Maze]:
    """In this order, the first failure is the easiest to study."""
    return dict(sorted(mazes.items(), key=lambda entry: np.count_nonzero(entry[1].inside)))


def standard_mazes() -> dict[str, Maze]:
    return smallest_first(
        {
            "Start on the goal": generate(2, 2, "kruskal").with_ends((1, 0), [(1, 0)]),
            "One corridor": _drawn("S...G"),
            # A search that does not mark cells as seen goes round for ever.
            "No route": _drawn(
                "S..#.",
                ".#.#G",
                "...#.",
            ),
            # The first goal is the farthest, and the one that looks nearest is behind a wall.
            "Several goals": _drawn(
                "G......",
                ".#####.",
                ".#..G#.",
                ".#.###.",
                "....S..",
                "####.##",
                "G....##",
            ),
            # The shortest way is the dearest, and the longest is the cheapest.
            "Terrain": _drawn(
                ".......",
                ".#####.",
                ".#####.",
                "S.999.G",
                ".#####9",
                "..2....",
            ),
            "Loops": generate(7, 7, "kruskal", 4, loops=1).with_ends((5, 5), [(1, 0)]),
            "Rooms": _drawn(
                "......#.......",
                "..###.#.......",
                "....#...####..",
                "S...#.#....#.G",
                "....#.#....#..",
                "..###.#.####..",
                "......#.......",
            ),
            "Hexagons": generate(10, 10, "kruskal", 2, shape="hex", loops=0.8),
            "Rings": generate(7, 7, "kruskal", 3, shape="polar", loops=0.8),
            "Hills": generate(20, 20, "kruskal", 5, loops=0.9, terrain=0.5),
            "Large": generate(200, 200, "kruskal", 1, loops=0.3),
        }
    )


def _drawn(*rows: str) -> Maze:
    """Blocks: # is a wall, S the start, G a goal, and a digit a cost."""
    symbols = np.array([list(row) for row in rows])
    (start,), goals = (list(map(tuple, np.argwhere(symbols == end))) for end in "SG")
    costs = [[int(symbol) if symbol.isdigit() else 1 for symbol in row] for row in rows]
    return Maze.from_blocks(symbols == "#", start, goals, costs)
