"""From settings to a finished maze."""

# ruff: noqa: RUF009

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, replace
from types import SimpleNamespace
from typing import Any

import numpy as np

from .. import progress
from ..arrays import Array
from ..declared import check_settings, declared, setting
from ..errors import MazeError, choose
from ..generators import GENERATORS, MAX_SEED, Carving, carve
from ..generators.parts.outlines import OUTLINES
from ..generators.parts.randomness import noise
from ..grids import MAX_FLOORS, SHAPES, WRAPS
from ..model.maze import MAX_GOALS, Maze
from ..places import Place
from ..solvers import solve
from ..solvers.analysis import difficulty
from ..solvers.flood import Flood
from .pairings import against_algorithm, against_setting, default_algorithm, in_order_of_precedence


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


def _option(name: str, default: Any, label: str, help: str, **details: Any) -> Any:
    """A setting that only some mazes take."""
    return setting(default, label, help, applies=lambda recipe: not against_setting(name, recipe), **details)


def _outline_or_picture(value: Any) -> Any:
    if isinstance(value, str):
        choose(OUTLINES, value, "outline")
    return value


def _titled(names: Iterable[str]) -> dict[str, str]:
    return {name: name.capitalize() for name in names}


_SHARE = (0, 1)


@dataclass(frozen=True, eq=False)
class Recipe:
    """Everything that decides a generated maze. Settings that do not go together are refused."""

    width: int
    height: int
    algorithm: str = setting(
        None,
        "Algorithm",
        "The generator. By default division for square mazes, and the backtracker for other shapes.",
        choices={name: generator.title for name, generator in GENERATORS.items()},
        noun="generator",
    )
    seed: int = setting(1, "Seed", "The same seed gives the same maze everywhere.", range=(0, MAX_SEED))
    shape: str = setting(
        "square",
        "Shape",
        "The shape of the cells.",
        choices={name: grid.title for name, grid in SHAPES.items()},
    )
    _: KW_ONLY

    mix: float = _option(
        "mix",
        0.5,
        "Newest cell",
        "How often the growing tree picks its newest cell rather than a random one.",
        range=_SHARE,
    )
    rooms: int | None = _option(
        "rooms",
        None,
        "Rooms",
        "How many rooms a dungeon has, if they fit. By default they cover about a third of it.",
        kind=int,
        range=(1, 100_000),
        noun="number of rooms",
    )
    room_size: int = _option(
        "room_size", 9, "Room size", "The longest side that a room can have, in blocks.", range=(3, 99)
    )
    dead_ends: float = _option(
        "dead_ends",
        0.1,
        "Dead ends",
        "The share of a dungeon's dead ends that stay. The rest are filled in.",
        range=_SHARE,
        noun="share of dead ends",
    )
    rock: float = _option(
        "rock",
        0.48,
        "Rock",
        "The share of rock that caves begin with. More gives smaller caverns.",
        range=(0.3, 0.6),
        noun="share of rock",
    )
    smoothing: int = _option(
        "smoothing", 4, "Smoothing", "How many times the walls of caves are smoothed.", range=(0, 10)
    )

    mask: str | Array | None = _option(
        "mask",
        None,
        "Outline",
        "The outline that the maze fills.",
        choices=_titled(OUTLINES),
        check=_outline_or_picture,
        group="Outline and picture",
    )
    """An outline's name, a 2-D picture that is true inside, or a flag for each node of one floor."""
    mask_text: str | None = _option(
        "mask_text", None, "Text", "A name or a word for the maze to fill.", group="Outline and picture"
    )
    """Beside a picture in `mask`, it only says what the picture shows."""
    hidden: str | Array | None = _option(
        "hidden",
        None,
        "Hidden picture",
        "An outline that the solution fills in. The unsolved maze looks ordinary.",
        choices=_titled(OUTLINES),
        check=_outline_or_picture,
        group="Outline and picture",
    )
    hidden_text: str | None = _option(
        "hidden_text",
        None,
        "Hidden text",
        "A name or a word for the solution to fill in.",
        group="Outline and picture",
    )

    weave: float = _option(
        "weave",
        0.0,
        "Weave",
        "How often passages cross over and under each other.",
        range=_SHARE,
        group="Bridges and floors",
    )
    floors: int = _option(
        "floors",
        1,
        "Floors",
        "How many floors there are, joined by stairs.",
        range=(1, MAX_FLOORS),
        noun="number of floors",
        group="Bridges and floors",
    )
    wrap: str | None = _option(
        "wrap",
        None,
        "Wrap around",
        "On a cylinder the left edge meets the right. On a torus the top meets the bottom too.",
        choices=_titled(WRAPS),
        group="Bridges and floors",
    )

    difficulty: str | None = _option(
        "difficulty",
        None,
        "Difficulty",
        "Easy makes the route direct. Hard makes it long, with many wrong turnings.",
        choices=_titled(DIFFICULTIES),
        group="Challenge",
    )
    loops: float = _option(
        "loops",
        0.0,
        "Loops",
        "The share of dead ends that are opened, which gives more than one route.",
        range=_SHARE,
        group="Challenge",
    )
    terrain: float = _option(
        "terrain",
        0.0,
        "Terrain",
        "The share of cells that cost more to enter, in patches.",
        range=_SHARE,
        group="Challenge",
    )
    ends: str = _option(
        "ends",
        "corners",
        "Ends",
        "Where the start and the goal are.",
        choices={"corners": "Opposite corners", "centre": "Goal in the centre", "farthest": "Farthest apart"},
        noun="rule for the ends",
        group="Challenge",
    )
    goals: int = _option(
        "goals",
        1,
        "Goals",
        "How many goals there are. Those after the first are placed at random.",
        range=(1, MAX_GOALS),
        noun="number of goals",
        group="Challenge",
    )

    start: Place | None = None
    goal_places: tuple[Place, ...] | None = None
    """Ends placed by hand. A difficulty or a hidden picture shapes the route between them."""
    best_of_nine: bool = False
    """Whether the difficulty picks one of nine mazes, as links with `difficulty=` ask."""

    def __post_init__(self) -> None:
        check_settings(self)
        if self.algorithm is None:
            object.__setattr__(self, "algorithm", default_algorithm(self.shape))
        if reason := against_algorithm(self.algorithm, self.shape):
            raise MazeError(reason)
        for name in _given(self):
            # Links have always been allowed a mix that their generator ignores.
            if name != "mix" and (reason := against_setting(name, self)):
                raise MazeError(reason)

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
                maze, carving = replace(self, seed=high << 32 | low, start=None, goal_places=None)._make_one()
                candidates.append((difficulty(maze, solve(maze, "bfs")), number, maze, carving))
        maze, carving = sorted(candidates)[rank][2:]
        return maze.with_ends(self.start, self.goal_places), carving

    def _make_one(self) -> tuple[Maze, Carving]:
        grid = choose(SHAPES, self.shape, "shape")(self.width, self.height)
        inside, costs = grid.cells, None
        if self.mask is not None:
            from ..generators.masks import fit_mask

            inside = fit_mask(grid, self.mask)
        carving = carve(grid, inside, self.algorithm, self.seed, self.mix)
        if self.loops:
            from ..generators.features.loops import open_loops

            carving = open_loops(grid, inside, carving, self.loops, self.seed)
        if self.terrain:
            from ..generators.features.terrain import terrain

            costs = terrain(grid, inside, self.terrain, self.seed)
        maze = ENDS[self.ends](Maze.with_default_ends(grid, inside, carving.exits, costs=costs))
        return self._with_more_goals(maze).with_ends(self.start, self.goal_places), carving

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


def _given(wishes: Any) -> list[str]:
    """The settings that are not at their defaults."""
    return [
        name
        for name, own in declared(Recipe).items()
        if not isinstance(value := getattr(wishes, name), str | int | float | None) or value != own.default
    ]


def reconciled(width: int, height: int, **settings: Any) -> tuple[Recipe, dict[str, str]]:
    """The recipe nearest to these wishes, and for each wish that had to give way, why.

    A form keeps the wishes, so that what gave way comes back when it suits again.
    """
    options = declared(Recipe)
    checked = {name: own.checked(settings.get(name, own.default)) for name, own in options.items()}
    wishes, reasons = SimpleNamespace(**{**settings, **checked}), {}
    if wishes.algorithm and (reason := against_algorithm(wishes.algorithm, wishes.shape)):
        wishes.algorithm, reasons["algorithm"] = None, reason
    wishes.algorithm = wishes.algorithm or default_algorithm(wishes.shape)
    for name in in_order_of_precedence(_given(wishes)):
        if reason := against_setting(name, wishes):
            setattr(wishes, name, options[name].default)
            reasons[options[name].name] = reason
    return Recipe(width, height, **vars(wishes)), reasons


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
    count, places = (1, tuple(goals)) if isinstance(goals, Iterable) else (goals, None)
    recipe = Recipe(width, height, algorithm, seed, goals=count, start=start, goal_places=places, **settings)
    return recipe.make()[0]
