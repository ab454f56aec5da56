"""Easy, medium and hard: detours that lower or raise a maze's score, for the ends in use."""

from collections.abc import Callable, Iterator
from itertools import islice
from math import isqrt
from typing import NamedTuple

import numpy as np

from .. import progress
from ..arrays import Array
from ..generators import Carving, Site
from ..generators.features.detours import Detour, Rerouting
from ..generators.parts.carving import toggle_walls, wall_names
from ..generators.parts.randomness import CANDIDATE, seeds_from
from ..generators.parts.trees import branches
from ..model.maze import Maze
from ..solvers import solve
from ..solvers.analysis import DECOY_DEPTH, DECOY_WEIGHT, difficulty
from ..solvers.fast.dead_ends import Filler

MAX_GRADED_CELLS = 1024 * 1024
MOST_DETOURS = 64
"""A link lists them, so that opening it need not look for them again."""
MOST_ROUNDS = 24
_MOST_SKIPPED = 3
_CANDIDATES = 9
_CANDIDATE_RANKS = {"easy": 0, "medium": _CANDIDATES // 2, "hard": _CANDIDATES - 1}


class Stage(NamedTuple):
    score: int
    walls: list[int]
    """All that have been opened or closed to get this far."""


def walls_to_change(site: Site, maze: Maze, level: str) -> Array:
    """The walls to open or close in a maze without loops. Medium is the geometric mean of the others."""
    stages: list[Stage] = []
    if level != "hard":
        stages += _stages(site, maze, sign=-1)
    if level != "easy":
        stages += _stages(site, maze, sign=1)
    least, most = min(stages).score, max(stages).score
    target = {"easy": least, "medium": isqrt(least * most), "hard": most}[level]
    return np.array(min(stages, key=lambda stage: abs(stage.score - target)).walls, np.int32)


def _stages(site: Site, maze: Maze, sign: int) -> Iterator[Stage]:
    """Round by round, take the detours that raise the score most, or with a `sign` of -1 lower it."""
    grid, exits, walls = site.grid, maze.exits.copy(), list[int]()
    rerouting = Rerouting(site, exits, maze.start_node, maze.goal_nodes)
    for done in range(MOST_ROUNDS + 1):
        progress.report("Shaping the route", max(done / MOST_ROUNDS, len(walls) / (2 * MOST_DETOURS)))
        worth = _worth_on_the_route(maze, exits)
        yield Stage(int(worth[rerouting.route].sum()), walls)
        detours = list(islice(rerouting.best_detours(sign * worth), MOST_DETOURS - len(walls) // 2))
        if not detours or done == MOST_ROUNDS:
            return
        can_close = rerouting.can_close()
        # Taking few at a time lets medium stop near its target, and saves the allowance for large gains.
        for detour in [detour for detour in detours[: 1 + done] if 2 * detour.gain >= detours[0].gain]:
            closed = _place_to_close(detour, can_close, leaves_two_decoys=sign > 0)
            nodes = np.array([detour.near, rerouting.route[closed]])
            directions = grid.directions(nodes, np.array([detour.far, rerouting.route[closed + 1]]))
            toggle_walls(grid, exits, nodes, directions)
            walls = [*walls, *wall_names(nodes, directions).tolist()]
            rerouting.take(detour, closed)
        rerouting.find_route()


def _worth_on_the_route(maze: Maze, exits: Array) -> Array:
    """[node] -> what it would add to the score if the route passed through it: a move, and its decoys."""
    filler = Filler(maze.grid, exits, [maze.start_node, *maze.goal_nodes])
    for _ in range(DECOY_DEPTH):
        filler.fill_round()
    decoys = np.maximum(np.bitwise_count(filler.exits), 2) - 2
    return 1 + DECOY_WEIGHT * decoys.astype(np.int32)


def _place_to_close(detour: Detour, can_close: Array, leaves_two_decoys: bool) -> int:
    """A stretch closed in its middle is two decoys. Closed at its beginning it is one, which faces away."""
    places = detour.leaves + np.flatnonzero(can_close[detour.leaves : detour.rejoins])
    return int(places[len(places) // 2 if leaves_two_decoys else 0])


def links_that_spare_the_route(site: Site, maze: Maze) -> Array:
    """The site's links, less those that would be short cuts if a loop opened them."""
    grid = site.grid
    rerouting = Rerouting(site, maze.exits, maze.start_node, maze.goal_nodes)
    places, _ = branches(rerouting.parents, rerouting.route, np.zeros(grid.size, np.int32))
    nodes, others = grid.edges(site.links)
    is_near = abs(places[nodes] - places[others]) <= _MOST_SKIPPED
    return grid.passages(nodes[is_near], grid.directions(nodes[is_near], others[is_near]))


def best_of_nine(make: Callable[[int], tuple[Maze, Carving]], seed: int, level: str) -> tuple[Maze, Carving]:
    """What `difficulty=` means in a link: the lowest, middle or highest score of nine mazes from the seed."""
    candidates = []
    for number, own_seed in enumerate(seeds_from(seed, CANDIDATE, _CANDIDATES)):
        progress.report("Comparing mazes", number / _CANDIDATES)
        with progress.listening(None):
            maze, carving = make(own_seed)
            candidates.append((difficulty(maze, solve(maze, "bfs")), number, maze, carving))
    return sorted(candidates)[_CANDIDATE_RANKS[level]][2:]
