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
from ..generators.parts.randomness import CANDIDATE, DETOUR, noise, seeds_from
from ..generators.parts.trees import branches
from ..generators.parts.wall_arrays import named_walls, toggle_walls
from ..model.maze import Maze
from ..solvers import solve
from ..solvers.analysis import DECOY_DEPTH, DECOY_WEIGHT, deep_exits, difficulty

MAX_GRADED_CELLS = 1024 * 1024
MOST_DETOURS = 64
"""A link lists them, so that opening it need not look for them again."""
_ROUNDS, _ROUNDS_IF_SMALL, _SMALL = 16, 32, 600
"""A maze of few cells offers few detours, and needs more rounds to get out of a rut."""
_MEDIUM_ROUNDS = 7
"""Medium needs the extremes only roughly, and the first rounds gain the most."""
_LONG_ROUTE = 0.55
"""As a share of the cells."""
_HARD_DECOY_WEIGHT = 2 * DECOY_WEIGHT
_TWO_DECOYS = 2 * (DECOY_DEPTH + 1)
_LEAST_HARD_GAIN = 8
_MOST_SKIPPED = 3
_CANDIDATES = 9
_CANDIDATE_RANKS = {"easy": 0, "medium": _CANDIDATES // 2, "hard": _CANDIDATES - 1}


class Stage(NamedTuple):
    score: int
    walls: list[int]
    """All that have been opened or closed to get this far."""


def walls_to_change(site: Site, maze: Maze, level: str, seed: int) -> Array:
    """The walls to open or close in a maze without loops. Medium lies between the others, by ratio."""
    stages: list[Stage] = []
    rounds = _MEDIUM_ROUNDS if level == "medium" else _ROUNDS if site.count > _SMALL else _ROUNDS_IF_SMALL
    if level != "hard":
        stages += _stages(site, maze, seed, rounds, harder=False)
    if level != "easy":
        stages += _stages(site, maze, seed, rounds, harder=True)
    least, most = min(stages).score, max(stages).score
    target = {"easy": least, "medium": isqrt(least * most), "hard": most}[level]
    return np.array(min(stages, key=lambda stage: abs(stage.score - target)).walls, np.int32)


def _stages(site: Site, maze: Maze, seed: int, rounds: int, harder: bool) -> Iterator[Stage]:
    """The maze as it is, and after each round of detours that are to raise, or else to lower, its score."""
    grid, exits, walls = site.grid, maze.exits.copy(), list[int]()
    rerouting = Rerouting(site, exits, maze.start_node, maze.goal_nodes)
    for done in range(rounds + 1):
        progress.report("Shaping the route", max(done / rounds, len(walls) / (2 * MOST_DETOURS)))
        route, deep = rerouting.route, deep_exits(grid, exits, [maze.start_node, *maze.goal_nodes])
        moves = len(route) - 1
        decoys = int(np.bitwise_count(deep[route]).sum()) - 2 * moves
        yield Stage(moves + DECOY_WEIGHT * decoys, walls)
        if done == rounds:
            return

        # Few at a time lets medium stop near its target, and saves the allowance for large gains.
        allowed = min(1 + done, MOST_DETOURS - len(walls) // 2)
        lots = noise(seed, DETOUR, np.arange(grid.size) + done * grid.size)
        detours = _next_detours(rerouting, deep, lots, harder, allowed)
        if not detours:
            return
        for detour in detours:
            # A stretch closed in its middle is two decoys. Closed at its beginning it is one, facing away.
            closed = rerouting.place_to_close(detour, in_the_middle=harder)
            rerouting.take(detour, closed)
            # Gains are estimates, so two detours might otherwise undo each other for ever.
            rerouting.keep_closed(route[closed], route[closed + 1])
            walls = [*walls, *rerouting.walls_of(detour, closed)]
        toggle_walls(grid, exits, *named_walls(np.array(walls[-2 * len(detours) :])))
        rerouting.find_route()


def _next_detours(rerouting: Rerouting, deep: Array, lots: Array, harder: bool, most: int) -> list[Detour]:
    """The best detours. If none gains much, the one that reaches farthest, for a fresh start."""
    if harder:
        # A route that took up the whole maze would be no puzzle, so a long one seeks only decoys.
        for_move = int(len(rerouting.route) < _LONG_ROUTE * rerouting.site.count)
        for_decoy = _HARD_DECOY_WEIGHT
    else:
        for_move, for_decoy = -1, -DECOY_WEIGHT
    worth = for_move + for_decoy * _decoys_gained(rerouting, deep)
    left_behind = [
        for_decoy * min(nodes // (DECOY_DEPTH + 1), 1 + harder) for nodes in range(_TWO_DECOYS + 1)
    ]
    least_gain = _LEAST_HARD_GAIN if harder else 1
    detours = list(islice(rerouting.best_detours(worth, lots, least_gain, left_behind), most))
    if detours:
        return [detour for detour in detours if 2 * detour.gain >= detours[0].gain]
    off_route = np.ones(len(deep), np.int32)
    off_route[rerouting.route] = 0
    return list(islice(rerouting.best_detours(off_route, lots, least_gain=1), min(most, 1)))


def _decoys_gained(rerouting: Rerouting, deep: Array) -> Array:
    """[node] -> the decoys that the route gains by passing through it. Entering by a decoy uses that up."""
    on_route = np.zeros(len(deep), bool)
    on_route[rerouting.route] = True
    is_mouth = on_route[rerouting.parents] & ~on_route & (deep > 0)
    return np.maximum(np.bitwise_count(deep), 2).astype(np.int32) - 2 - is_mouth


def links_for_loops(site: Site, maze: Maze, level: str) -> Array:
    """The links that a loop may open: no short cut, and in an easy maze none that adds a decoy."""
    grid = site.grid
    rerouting = Rerouting(site, maze.exits, maze.start_node, maze.goal_nodes)
    places, depths = branches(rerouting.parents, rerouting.route, np.ones(grid.size, np.int32))
    nodes, others = grid.edges(site.links)
    skipped = abs(places[nodes] - places[others])
    if level == "easy":
        allowed = (skipped == 0) & (np.minimum(depths[nodes], depths[others]) > DECOY_DEPTH)
    else:
        allowed = skipped <= _MOST_SKIPPED
    return grid.passages(nodes[allowed], grid.directions(nodes[allowed], others[allowed]))


def best_of_nine(make: Callable[[int], tuple[Maze, Carving]], seed: int, level: str) -> tuple[Maze, Carving]:
    """What `difficulty=` means in a link: the lowest, middle or highest score of nine mazes from the seed."""
    candidates = []
    for number, own_seed in enumerate(seeds_from(seed, CANDIDATE, _CANDIDATES)):
        progress.report("Comparing mazes", number / _CANDIDATES)
        with progress.listening(None):
            maze, carving = make(own_seed)
            candidates.append((difficulty(maze, solve(maze, "bfs")), number, maze, carving))
    return sorted(candidates)[_CANDIDATE_RANKS[level]][2:]
