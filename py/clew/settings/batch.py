"""Many mazes at once, as arrays."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from io import BytesIO
from typing import Any

import numpy as np

from .. import progress
from ..arrays import Array
from ..errors import MazeError, whole_number
from ..generators import GENERATORS, MAX_SEED, Site, carve
from ..generators.fast.many_mazes import backtrack
from ..generators.parts.randomness import ENDS, below, noise
from ..grids import Grid
from ..grids.square import DOWN, RIGHT
from ..model.maze import Maze
from ..solvers import solve
from .recipe import Recipe, recipe_for

MAX_BLOCKS = 10**9
"""In all the mazes together. Walls and routes take a byte each."""
MOST_REPEATS = 20_000
"""After so many repeats in a row, there are taken to be no more mazes."""
_NODES_AT_A_TIME = 2**19
_MOST_AT_A_TIME = 4096
_LEAST_IN_STEP = 48
"""Fewer mazes are quicker one by one."""
_ONE_BY_ONE = 16


@dataclass(frozen=True, eq=False, repr=False)
class Batch:
    """Mazes in blocks, as `Maze.to_blocks` gives them. The first axis of each array counts the mazes."""

    walls: Array
    """[maze, row, column] -> whether it is a wall."""
    routes: Array
    """[maze, row, column] -> whether a cheapest route passes there."""
    starts: Array
    """[maze] -> (row, column)."""
    goals: Array
    """[maze, goal] -> (row, column)."""
    seeds: Array
    costs: Array | None = None
    """With terrain: [maze, row, column] -> the cost of entering it. Between cells it is 0."""

    def __len__(self) -> int:
        return len(self.walls)

    def __repr__(self) -> str:
        count, height, width = self.walls.shape
        return f"<Batch: {count:,} of {width}×{height} blocks>"

    def npz(self) -> bytes:
        """A file for `numpy.load`, with each array under its name."""
        arrays: dict[str, Any] = self._arrays()
        np.savez_compressed(file := BytesIO(), **arrays)
        return file.getvalue()

    def _arrays(self) -> dict[str, Array]:
        return {
            field.name: array for field in fields(self) if (array := getattr(self, field.name)) is not None
        }


def generate_many(
    count: int,
    width: int,
    height: int,
    algorithm: str | None = None,
    seed: int = 1,
    *,
    random_ends: bool = False,
    distinct: bool = False,
    **settings: Any,
) -> Batch:
    """`count` flat square mazes with their routes. Maze i is what `generate` gives for `seed` + i.

    `random_ends` draws a start and a goal for each. `distinct` passes over each seed whose walls and
    ends have come before. The other settings are `generate`'s.

    >>> generate_many(100, 4, 3, "wilson").walls.shape
    (100, 7, 9)
    """
    recipe = recipe_for(width, height, algorithm, seed, **settings)
    count = whole_number(count, "count", 1, MAX_BLOCKS)
    _check(recipe, count, random_ends)
    whole: dict[str, Array] = {}
    done = 0
    for part in (
        _without_repeats(_parts(recipe, random_ends)) if distinct else _parts(recipe, random_ends, count)
    ):
        taken = min(len(part), count - done)
        for name, array in part._arrays().items():
            if name not in whole:
                whole[name] = np.empty((count, *array.shape[1:]), array.dtype)
            whole[name][done : done + taken] = array[:taken]
        done += taken
        progress.report("Making mazes", done / count)
        if done == count:
            return Batch(**whole)
    raise MazeError(f"These settings gave only {done:,} different mazes, not {count:,}.")


def _check(recipe: Recipe, count: int, random_ends: bool) -> None:
    grid = recipe.grid
    if recipe.weave or not grid.is_square_lattice:
        raise MazeError(
            "A batch holds arrays of blocks, so its mazes must be square, flat and without weave."
        )
    blocks = grid.size if grid.unit == "block" else (2 * grid.width + 1) * (2 * grid.height + 1)
    if count * blocks > MAX_BLOCKS:
        most = MAX_BLOCKS // blocks
        raise MazeError(f"A batch holds up to {MAX_BLOCKS:,} blocks, which is {most:,} mazes of this size.")
    whole_number(recipe.seed, "first seed", 0, MAX_SEED + 1 - count)
    if random_ends and (recipe.start or recipe.goal_places or recipe.ends != "corners" or recipe.goals > 1):
        raise MazeError("Random ends take the place of any other start, goals or rule for the ends.")
    if random_ends and recipe.algorithm == "micromouse":
        raise MazeError("The contest's rules fix the ends of a micromouse maze.")


def _parts(recipe: Recipe, random_ends: bool, count: int = MAX_SEED) -> Iterator[Batch]:
    """The mazes from the recipe's seed on, some at a time."""
    most = min(_MOST_AT_A_TIME, _NODES_AT_A_TIME // recipe.grid.size)
    in_step = min(most, count) >= _LEAST_IN_STEP and _only_walls_vary(recipe)
    make, at_a_time = (_in_step, most) if in_step else (_one_by_one, max(1, min(most, _ONE_BY_ONE)))
    past_last = min(recipe.seed + count, MAX_SEED + 1)
    for first in range(recipe.seed, past_last, at_a_time):
        with progress.listening(None):
            part = make(
                recipe, np.array(range(first, min(first + at_a_time, past_last)), np.uint64), random_ends
            )
        yield part


def _without_repeats(parts: Iterator[Batch]) -> Iterator[Batch]:
    seen: set[bytes] = set()
    repeats = 0
    for part in parts:
        kept = []
        walls = np.packbits(part.walls.reshape(len(part), -1), axis=1)
        for number, own in enumerate(zip(walls, part.starts, part.goals, strict=True)):
            key = b"".join(array.tobytes() for array in own)
            repeats = repeats + 1 if key in seen else 0
            if not repeats:
                seen.add(key)
                kept.append(number)
        yield Batch(**{name: array[kept] for name, array in part._arrays().items()})
        if repeats >= MOST_REPEATS:
            return


def _only_walls_vary(recipe: Recipe) -> bool:
    """Whether each maze is its generator's tree, unchanged, with one goal that does not depend on it."""
    return (
        GENERATORS[recipe.algorithm].takes is None
        and not (recipe.loops or recipe.terrain or recipe.difficulty or recipe.ends == "farthest")
        and recipe.hidden_cells is None
        and recipe.goals == len(recipe.goal_places or [0]) == 1
    )


def _random_ends(inside: Array, seeds: Array) -> Array:
    """[maze] -> a start and a goal, which differ if there are two cells."""
    cells, chances = np.flatnonzero(inside), noise(seeds[:, None], ENDS, np.arange(2))
    starts = below(chances[:, 0], len(cells))
    goals = (starts + 1 + below(chances[:, 1], len(cells) - 1)) % len(cells)
    return cells[np.stack([starts, goals], axis=1)]


def _one_by_one(recipe: Recipe, seeds: Array, random_ends: bool) -> Batch:
    rows = []
    for seed in seeds[:, None]:
        maze = _maze(replace(recipe, seed=int(seed[0])), seed if random_ends else None)
        walls = maze.to_blocks()
        route = np.zeros_like(walls)
        route.flat[maze.block_route(solve(maze).nodes)] = True
        row = [walls, route, maze.block_place(maze.start), [*map(maze.block_place, maze.goals)], seed[0]]
        rows.append([*row, _block_costs(maze, walls)] if recipe.terrain else row)
    walls, routes, starts, goals, *others = map(np.array, zip(*rows, strict=True))
    return Batch(walls, routes, starts.astype(np.int32), goals.astype(np.int32), *others)


def _maze(recipe: Recipe, seed_for_ends: Array | None) -> Maze:
    if seed_for_ends is None:
        return recipe.make()[0]
    # Which blocks are floor is known only afterwards, but a route is shaped for ends known before.
    level = recipe.make()[0] if GENERATORS[recipe.algorithm].makes_blocks else None
    start, goal = map(
        recipe.grid.place, _random_ends(level.inside if level else recipe.outline, seed_for_ends)[0]
    )
    return (
        level.with_ends(start, [goal])
        if level
        else replace(recipe, start=start, goal_places=(goal,)).make()[0]
    )


def _block_costs(maze: Maze, walls: Array) -> Array:
    costs = np.zeros(walls.shape, np.uint8)
    own = maze.inside if maze.costs is None else maze.costs * maze.inside
    costs[np.s_[:, :] if maze.unit == "block" else np.s_[1::2, 1::2]] = own.reshape(maze.height, maze.width)
    return costs


def _in_step(recipe: Recipe, seeds: Array, random_ends: bool) -> Batch:
    """All share one site and its tables, and are solved and turned into blocks together."""
    grid, site = recipe.grid, Site(recipe.grid, recipe.outline)
    if recipe.algorithm == "backtracker":
        exits = backtrack(site, seeds)
    else:
        own = recipe.generator_settings
        exits = np.array([carve(site, recipe.algorithm, seed, **own).exits for seed in seeds.tolist()])
    if random_ends:
        ends = _random_ends(site.inside, seeds)
    else:
        first, _ = recipe.make()
        ends = np.tile([first.start_node, *first.goal_nodes], (len(seeds), 1))
    places = 2 * np.stack(grid.places(ends), axis=-1).astype(np.int32) + 1
    on_route, route_exits = _routes(grid, exits, ends)
    walls = ~_as_blocks(grid, site.inside, exits)
    return Batch(walls, _as_blocks(grid, on_route, route_exits), places[:, 0], places[:, 1:], seeds)


def _routes(grid: Grid, exits: Array, ends: Array) -> tuple[Array, Array]:
    """The cells and the exits of each tree's one route: what is left when its dead ends are filled."""
    way_out, way_in = np.zeros(32, np.intp), np.zeros(32, np.uint8)
    way_out[1 << np.arange(4)], way_in[1 << np.arange(4)] = grid.offsets[0], 1 << grid.backs[0]
    left, speakers = exits.flatten(), np.empty(exits.size, np.uint8)
    # A fifth bit keeps an end from ever counting as a dead end.
    left[(ends + np.arange(len(ends))[:, None] * grid.size).ravel()] |= 16
    dead_ends = np.flatnonzero(way_in.take(left))
    while len(dead_ends):
        doors = left.take(dead_ends)
        mouths, closed = dead_ends + way_out.take(doors), way_in.take(doors)
        left[dead_ends] = 0
        np.subtract.at(left, mouths, closed)
        # Dead ends that share a mouth close different bits of it; the last one speaks for them all.
        speakers[mouths] = closed
        dead_ends = mouths[(way_in.take(left.take(mouths)) > 0) & (speakers.take(mouths) == closed)]
    return left > 0, left


def _as_blocks(grid: Grid, cells: Array, exits: Array) -> Array:
    """[maze, row, column] -> whether the block is one of these cells, or one of their exits."""
    exits = exits.reshape(-1, grid.height, grid.width)
    blocks = np.zeros((len(exits), 2 * grid.height + 1, 2 * grid.width + 1), bool)
    blocks[:, 1::2, 1::2] = cells.reshape(-1, grid.height, grid.width)
    blocks[:, 1::2, 2::2] = exits & 1 << RIGHT > 0
    blocks[:, 2::2, 1::2] = exits & 1 << DOWN > 0
    return blocks
