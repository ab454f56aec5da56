"""Sites with floors, bridges or seams, and the passages that make these count."""

from math import isqrt

import numpy as np

from ...arrays import Array
from ...grids import Grid, make_grid
from ...grids.weave import ACROSS, UPRIGHT
from ...model.maze import Maze, corner
from ..parts.carving import Carving
from ..parts.randomness import CROSSING, SEAM, STAIRS, TUNNEL, in_random_order, noise
from ..parts.site import Site
from ..parts.spanning import lightest_tree, preferring
from ..parts.wall_arrays import named_walls, open_walls, wall_names, walls_among
from .detours import Rerouting, rewired

_CELLS_FOR_A_STAIR = 8
"""A floor has two flights up, and one more for so many cells of its side: a choice, yet few to follow."""
_SEAM_FOR_A_PASSAGE = 5


def layered_site(grid: Grid, outline: Array, weave: float, seed: int) -> Site:
    """The site on `grid`, or on a woven copy of it, where `outline` flags the cells of each floor."""
    inside, required = np.tile(outline, grid.floors), np.zeros(grid.size, np.uint8)
    if grid.floors > 1:
        required = _stairs(grid, outline, seed)
    elif weave and (crossings := _crossings(grid, outline, weave, seed)).any():
        grid = make_grid(**{**grid.spec, "crossings": crossings})
        inside, required = np.concatenate([outline, crossings > 0]), _over_and_under(grid)
    if grid.wrap:
        required = _with_seam_passages(grid, inside, required, seed)
    return Site(grid, inside, required if required.any() else None)


def routed_through_a_seam(site: Site, carving: Carving, maze: Maze, seed: int) -> Carving:
    """If the route between the ends of `maze` crosses no seam, give it a detour that does."""
    grid, nodes = site.grid, np.arange(site.grid.size)
    rerouting = Rerouting(site, carving.exits, maze.start_node, maze.goal_nodes)
    (rows, columns), (parent_rows, parent_columns) = (
        grid.places(nodes)[:2],
        grid.places(rerouting.parents)[:2],
    )
    follows_a_seam = (abs(rows - parent_rows) > 1) | (abs(columns - parent_columns) > 1)
    if follows_a_seam[rerouting.route].any():
        return carving
    detours = rerouting.best_detours(follows_a_seam.astype(np.int32), noise(seed, SEAM, nodes), least_gain=1)
    if not (detour := next(detours, None)):
        return carving
    walls = rerouting.walls_of(detour, rerouting.place_to_close(detour, in_the_middle=True))
    return rewired(site, carving, np.array(walls), "seams")


def _stairs(grid: Grid, outline: Array, seed: int) -> Array:
    """Where there is room, no cell has two flights, and none stands on a default end."""
    flat, upward = grid.flat, grid.flat.degree
    cells = int(np.count_nonzero(outline))
    count = min(2 + isqrt(cells) // _CELLS_FOR_A_STAIR, 1 + cells // (2 * _CELLS_FOR_A_STAIR))
    ends = [flat.node(corner(flat, outline, last)) for last in (False, True)]
    exits = np.zeros(grid.size, np.uint8)
    for first in range(0, grid.size - flat.size, flat.size):
        free = outline & (exits[first : first + flat.size] == 0)
        free[ends] = False
        feet = in_random_order(first + np.flatnonzero(free if free.any() else outline), seed, STAIRS, count)
        open_walls(grid, exits, feet, np.full(len(feet), upward))
    return exits


def _crossings(grid: Grid, outline: Array, weave: float, seed: int) -> Array:
    """[node] -> how its tunnel runs, or 0. At full weave nearly a fifth of the cells have one.

    A cell qualifies if its lot beats those of the four beside it, so no two are side by side. It also
    needs all eight cells round it, so that the ground stays connected though a bridge allows no turn.
    """
    height, width = grid.height, grid.width
    inside = np.pad(outline.reshape(height, width), 1)
    across = inside[:, :-2] & inside[:, 1:-1] & inside[:, 2:]
    surrounded = across[:-2] & across[1:-1] & across[2:]
    lots = np.pad((noise(seed, CROSSING, np.arange(grid.size)) | 1).reshape(height, width) * surrounded, 1)
    rivals = np.maximum.reduce([lots[:-2, 1:-1], lots[2:, 1:-1], lots[1:-1, :-2], lots[1:-1, 2:]])
    qualified = np.flatnonzero(lots[1:-1, 1:-1] > rivals)
    chosen = in_random_order(qualified, seed, TUNNEL, max(1, round(weave * len(qualified))))

    crossings = np.zeros(grid.size, np.uint8)
    crossings[chosen] = np.where(noise(seed, TUNNEL, chosen) & 1, ACROSS, UPRIGHT)
    return _without_rings(grid, crossings)


def _without_rings(grid: Grid, crossings: Array) -> Array:
    """Drop a crossing from each ring of them: both ways through all of those would make a loop."""
    woven = make_grid(**{**grid.spec, "crossings": crossings})
    through = _over_and_under(woven)
    left_out = through ^ lightest_tree(woven, through, lambda nodes, _: nodes, "Weaving")
    return crossings * ~left_out.reshape(2, -1).any(axis=0)


def _over_and_under(grid: Grid) -> Array:
    """The exits of every bridge and tunnel, and those that lead into them."""
    assert grid.crossings is not None
    own_sides = grid.sides * np.tile(grid.crossings > 0, 2)
    exits = np.zeros(grid.size, np.uint8)
    open_walls(grid, exits, *named_walls(np.flatnonzero(np.unpackbits(own_sides, bitorder="little"))))
    return exits


def _with_seam_passages(grid: Grid, inside: Array, required: Array, seed: int) -> Array:
    """Some passages cross each seam, even if the generator works on the flat grid and cannot see it."""
    flat = grid.flat
    on_one_floor = (1 << flat.degree) - 1
    seams = grid.links(inside) & ~np.tile(flat.sides, grid.layers) & on_one_floor
    nodes, directions = walls_among(grid, seams)
    changes_row = abs(grid.neighbours(nodes, directions) - nodes) > 2 * grid.columns
    wanted = required.copy()
    for on_seam in changes_row, ~changes_row:
        names = wall_names(nodes[on_seam], directions[on_seam])
        chosen = in_random_order(names, seed, SEAM, len(names) // _SEAM_FOR_A_PASSAGE + 1)
        open_walls(grid, wanted, *named_walls(chosen))
    return lightest_tree(grid, wanted, preferring(lambda nodes, _: nodes, required), "Wrapping")
