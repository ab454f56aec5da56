"""A maze for a micromouse contest: a backtracker's maze round the goal, with a few more walls taken out."""

from dataclasses import replace
from itertools import islice
from operator import itemgetter

import numpy as np

from ..arrays import Array
from ..grids import Grid
from ..grids.square import DOWN, LEFT, RIGHT, UP
from ..model.maze import Maze
from ..model.trace import Trace, joined
from . import growing_tree
from .parts.carving import Level
from .parts.randomness import CANDIDATE, LOOP_ORDER, noise, seeds_from
from .parts.site import Site
from .parts.trees import branches, climb, parents_towards, way_from_root
from .parts.wall_arrays import wall_names, walls_among
from .parts.wall_by_wall import Wall, Walls

SIDES = range(6, 65, 2)
_NEWEST_CELL = 0.95
"""Mostly long corridors, as contests have, but with junctions enough to get lost at."""
_LEAST_ROUTE = 3
"""In sides."""
_MOST_DESIGNS = 16
_CELLS_A_LOOP = 32
_CENTRE_STEPS = 6
"""The start's opening, the four within the goal, and its entrance."""


def carve(site: Site, seed: int) -> Level:
    """Every design is legal. Take the first whose route is long enough for a contest, or else the longest."""
    designs = []
    for own_seed in seeds_from(seed, CANDIDATE, _MOST_DESIGNS):
        design = _design(site, own_seed)
        parents = parents_towards(site.grid, design.exits, design.maze.start_node)
        designs.append((min(len(way_from_root(parents, goal)) for goal in design.maze.goal_nodes), design))
        if designs[-1][0] > _LEAST_ROUTE * site.grid.width:
            break
    return max(designs, key=itemgetter(0))[1]


def _design(site: Site, seed: int) -> Level:
    grid = site.grid
    side, middle = grid.width, grid.width // 2
    start = grid.node((side - 1, 0))
    goals = [grid.node((row, column)) for row in (middle - 1, middle) for column in (middle - 1, middle)]
    between = site.inside.copy()
    between[[start, *goals]] = False
    field = Site(grid, between)

    corridors = growing_tree.carve(field, seed, _NEWEST_CELL)
    parents = parents_towards(grid, corridors.exits, start - side)
    entrance, last = _farthest_entrance(grid, parents, goals)
    maze = Walls(grid, corridors.exits)
    maze.open(start, UP)
    for cell, direction in (goals[0], RIGHT), (goals[1], DOWN), (goals[3], LEFT), (goals[2], UP):
        maze.open(cell, direction)
    maze.open(*entrance)
    walls = _walls_for_loops(field, corridors.exits, parents, last, seed)
    allowed = (wall for wall in walls if _leaves_no_bare_post(maze, *wall))
    for wall in islice(allowed, 2 + grid.size // _CELLS_A_LOOP):
        maze.open(*wall)

    rest = maze.carving()

    def record() -> Trace:
        first, then = corridors.record(), rest.record()
        phases = (
            (1, "carve"),
            (first.length + 1, "centre"),
            (first.length + _CENTRE_STEPS + 1, "loops"),
        )
        return replace(joined(first, replace(then, steps=then.steps + first.length)), phases=phases)

    finished = Maze(grid, site.inside, rest.exits, grid.place(start), tuple(map(grid.place, goals)))
    return Level(rest.exits, record, finished)


def against_size(width: int, height: int) -> str:
    if width == height and width in SIDES:
        return ""
    return (
        f"A micromouse maze is a square with an even side from {SIDES[0]} to {SIDES[-1]}, "
        f"not {width}×{height}. Contests use 16×16 and 32×32."
    )


def _farthest_entrance(grid: Grid, parents: Array, goals: list[int]) -> tuple[Wall, int]:
    """The wall of the goal that is the longest walk from the start, and the cell outside it."""
    _, distances = climb(parents, np.ones(grid.size, np.int32))
    beyond = {(cell, way): int(grid.neighbours(cell, way)) for cell in goals for way in range(grid.degree)}
    return max(beyond.items(), key=lambda wall_and_cell: distances[wall_and_cell[1]])


def _walls_for_loops(field: Site, exits: Array, parents: Array, last: int, seed: int) -> list[Wall]:
    """The walls to take out, best first. `last` is the cell before the goal.

    The first makes a loop round the goal. That parts the goal's walls from the outer wall, which a wall
    follower never lets go of. The others each give another route, and those that shorten it least lead.
    """
    grid = field.grid
    cells, directions = walls_among(grid, field.links & ~exits)
    others = grid.neighbours(cells, directions)
    places, depths = branches(parents, way_from_root(parents, last), np.ones(grid.size, np.int32))
    skipped = abs(places[cells] - places[others])
    moves_saved = np.maximum(skipped - (depths[cells] + depths[others] + 1), 0)
    lots = noise(seed, LOOP_ORDER, wall_names(cells, directions))
    order = np.lexsort((lots, moves_saved, skipped == 0))

    # A loop goes round the goal if it crosses the line from the centre to the top an odd number of times.
    _, crossed = climb(parents, _crosses_the_line(grid, np.arange(grid.size), parents))
    goes_round = (crossed[cells] + crossed[others] + _crosses_the_line(grid, cells, others)) % 2 == 1
    first = order[goes_round[order]][0]
    return [(int(cells[wall]), int(directions[wall])) for wall in (first, *order[order != first])]


def _crosses_the_line(grid: Grid, cells: Array, others: Array) -> Array:
    middle = grid.width // 2
    return (cells // grid.width < middle) & ((cells % grid.width < middle) != (others % grid.width < middle))


def _leaves_no_bare_post(maze: Walls, cell: int, direction: int) -> bool:
    """A post would be bare if one could already walk round it from `cell` to the cell beyond this wall."""
    other = maze.beyond(cell, direction)
    return not any(
        maze.exits[cell] & maze.exits[other] & 1 << aside
        and maze.exits[maze.beyond(cell, aside)] & 1 << direction
        for aside in ((direction + 1) % 4, (direction + 3) % 4)
    )
