"""From settings to a finished maze."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .. import progress
from ..arrays import Array
from ..errors import MazeError, checked_number, choose, whole_number
from ..generators import MAX_SEED, Carving, carve
from ..generators.randomness import noise
from ..grids import SHAPES
from ..model.maze import MAX_GOALS, Maze
from ..places import Place
from ..solvers import solve
from ..solvers.analysis import difficulty
from ..solvers.flood import Flood

CANDIDATES = 9
DIFFICULTIES = {"easy": 0, "medium": CANDIDATES // 2, "hard": CANDIDATES - 1}
"""Which of the candidates each level takes, in order of their scores."""
MAX_GRADED_CELLS = 1024 * 1024
GOAL_STREAM, CANDIDATE_STREAM = 100, 101


def _at_corners(maze: Maze) -> Maze:
    return maze


def _to_centre(maze: Maze) -> Maze:
    """The goal moves to the cell nearest the middle, where a polar maze has it already."""
    if maze.shape == "polar":
        return maze
    rows, columns = (
        (2 * np.arange(count, dtype=np.int32) + 1 - count) ** 2 for count in (maze.height, maze.width)
    )
    off_centre = np.where(maze.inside, (rows[:, None] + columns).ravel(), np.iinfo(np.int32).max)
    return maze.with_ends(goals=[maze.grid.place(int(off_centre.argmin()))])


def _farthest_apart(maze: Maze) -> Maze:
    """Go as far as possible, and from there as far as possible again: exact if there are no loops."""
    ends = [maze.start_node]
    for _ in range(2):
        flood = Flood(maze.grid, maze.exits, ends[-1:])
        flood.run()
        ends.append(int(flood.visited[-1][-1]))
    start, goal = map(maze.grid.place, sorted(ends[1:]))
    return maze.with_ends(start, [goal])


ENDS: dict[str, Callable[[Maze], Maze]] = {
    "corners": _at_corners,
    "centre": _to_centre,
    "farthest": _farthest_apart,
}


@dataclass(frozen=True, eq=False)
class Recipe:
    """Everything that decides a generated maze."""

    width: int
    height: int
    algorithm: str = "division"
    seed: int = 1
    shape: str = "square"
    loops: float = 0
    """The share of dead ends that are opened."""
    mix: float = 0.5
    """How often the growing tree picks its newest cell rather than a random one."""
    mask: str | Array | None = None
    """An outline's name, a 2-D picture that is true inside, or a flag for each node."""
    ends: str = "corners"
    goals: int = 1
    """How many goals there are. Those after the first are placed at random."""
    terrain: float = 0
    """The share of the cells that cost more to cross."""
    difficulty: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "seed", whole_number(self.seed, "seed", 0, MAX_SEED))
        object.__setattr__(self, "goals", whole_number(self.goals, "number of goals", 1, MAX_GOALS))
        choose(ENDS, self.ends, "rule for the ends")
        for name in ("loops", "mix", "terrain"):
            object.__setattr__(self, name, checked_number(getattr(self, name), name))

    def make(self) -> tuple[Maze, Carving]:
        """The maze, and the carving that can replay how it was made."""
        if self.difficulty is None:
            return self._make_one()
        rank = choose(DIFFICULTIES, self.difficulty, "difficulty")
        if choose(SHAPES, self.shape, "shape")(self.width, self.height).size > MAX_GRADED_CELLS:
            raise MazeError(f"A difficulty can be chosen for up to {MAX_GRADED_CELLS:,} cells.")
        halves = noise(self.seed, CANDIDATE_STREAM, np.arange(2 * CANDIDATES)).reshape(-1, 2).tolist()
        candidates = []
        for number, (high, low) in enumerate(halves):
            progress.report("Comparing mazes", number / CANDIDATES)
            with progress.listening(None):
                maze, carving = replace(self, seed=high << 32 | low)._make_one()
                candidates.append((difficulty(maze, solve(maze, "bfs")), number, maze, carving))
        return sorted(candidates)[rank][2:]

    def _make_one(self) -> tuple[Maze, Carving]:
        grid = choose(SHAPES, self.shape, "shape")(self.width, self.height)
        inside, costs = grid.cells, None
        if self.mask is not None:
            from ..generators.masks import fit_mask

            inside = fit_mask(grid, self.mask)
        carving = carve(grid, inside, self.algorithm, self.seed, self.mix)
        if self.loops:
            from ..generators.loops import open_loops

            carving = open_loops(grid, inside, carving, self.loops, self.seed)
        if self.terrain:
            from ..generators.terrain import terrain

            costs = terrain(grid, inside, self.terrain, self.seed)
        maze = ENDS[self.ends](Maze.with_default_ends(grid, inside, carving.exits, costs=costs))
        return self._with_more_goals(maze), carving

    def _with_more_goals(self, maze: Maze) -> Maze:
        if self.goals == 1:
            return maze
        free = maze.inside.copy()
        free[[maze.start_node, *maze.goal_nodes]] = False
        nodes = np.flatnonzero(free)
        if len(nodes) < self.goals - 1:
            raise MazeError(f"This maze has no room for {self.goals} goals.")
        lots = noise(self.seed, GOAL_STREAM, nodes).astype(np.int64) << 31 | nodes
        drawn = np.sort(np.partition(lots, self.goals - 2)[: self.goals - 1]) & (1 << 31) - 1
        return maze.with_ends(goals=[*maze.goals, *map(maze.grid.place, drawn.tolist())])


def generate(
    width: int,
    height: int,
    algorithm: str | None = None,
    seed: int = 1,
    *,
    start: Place | None = None,
    goals: int | Iterable[Place] = 1,
    **settings: Any,
) -> Maze:
    """A new maze. `goals` is a number of goals or their places; the other settings are `Recipe`'s.

    The algorithm defaults to division for square mazes, and to the backtracker for other shapes.

    >>> generate(4, 3, "kruskal", seed=7).to_blocks().shape
    (7, 9)
    """
    if algorithm is None:
        algorithm = "division" if settings.get("shape", "square") == "square" else "backtracker"
    count, places = (1, goals) if isinstance(goals, Iterable) else (goals, None)
    maze, _ = Recipe(width, height, algorithm, seed, goals=count, **settings).make()
    return maze if start is None and places is None else maze.with_ends(start, places)
