"""A maze whose solution fills in a picture."""

import numpy as np

from ...arrays import Array
from ...errors import MazeError
from ...model.maze import Maze
from ...model.trace import REACHED, Trace, in_phase, joined
from ...progress import report
from ..parts.carving import Carving, closed_up, toggles
from ..parts.directions import any_direction
from ..parts.mask_pieces import join_pieces
from ..parts.randomness import DETOUR, SPECK, is_within, noise
from ..parts.site import Site
from ..parts.trees import branches
from .detours import Rerouting
from .disguise import disguised

MAX_CELLS = 512 * 512
_ROUNDS, _ROUNDS_WITH_LANES = 48, 36
_IN_PICTURE, _SPENT_LANE, _BESIDE_PICTURE, _ELSEWHERE = 3, -1, -3, -12
"""What a cell is worth to the route. Straying far costs most, since a stray line spoils the picture."""
_SPECKS, _SPECKS_IF_MANY_SIDED = 0.015, 0.045
"""The share of the picture that the route is to miss, so that the picture has dead ends too.

Among squares and triangles it misses some anyway.
"""
_OUTSIDE_STRIDE = 4

Changes = list[tuple[Array, Array]]
"""For each step, the cells on either side of the walls that it opens or closes."""


def with_hidden_picture(site: Site, carving: Carving, maze: Maze, picture: Array, seed: int) -> Carving:
    """Reroute the maze until its route fills the picture, and then make the rest look the same."""
    if site.count > MAX_CELLS:
        raise MazeError(
            f"A picture can be hidden in up to {MAX_CELLS:,} cells; this maze has {site.count:,}."
        )
    if len(maze.goals) > 1:
        raise MazeError(f"A hidden picture is drawn by the route to one goal, not to {len(maze.goals)}.")
    rerouting = Rerouting(site, carving.exits, maze.start_node, maze.goal_nodes)
    changes = _fill(rerouting, picture, seed)

    def record() -> Trace:
        before = carving.record()
        steps = np.arange(len(changes)).repeat([len(cells) for cells, _ in changes])
        cells, others = (np.concatenate(side) for side in zip(*changes, strict=True))
        directions = site.grid.directions(cells, others)
        filling = toggles(site.grid, before.length + closed_up(steps), cells, directions, REACHED)
        return joined(before, in_phase("picture", filling))

    return disguised(site, Carving(rerouting.exits(), record), rerouting.route, picture, seed)


def _fill(rerouting: Rerouting, picture: Array, seed: int) -> Changes:
    """Take the detours that win cells of the picture or shed cells outside it.

    Detours that gain nothing are taken too, and the branches are shuffled, so that new ones come up.
    """
    nodes = np.arange(len(picture))
    worth, lanes = _worth(rerouting.site, picture, seed), _lanes(rerouting.site, picture)
    changes: Changes = []
    for done in range(_ROUNDS):
        report("Hiding the picture", done / _ROUNDS)
        worth[lanes] = _IN_PICTURE if done < _ROUNDS_WITH_LANES else _SPENT_LANE
        lots, route = noise(seed, DETOUR, nodes + done * len(nodes)), rerouting.route
        for detour in list(rerouting.best_detours(worth, lots, least_gain=0)):
            closed = rerouting.place_to_close(detour, in_the_middle=True)
            rerouting.take(detour, closed)
            changes.append(
                (np.array([detour.near, route[closed]]), np.array([detour.far, route[closed + 1]]))
            )
        rerouting.find_route()
        changes.append(_shuffle_branches(rerouting, worth > _ELSEWHERE, lots))
    return changes


def _worth(site: Site, picture: Array, seed: int) -> Array:
    share = _SPECKS if site.grid.degree <= 4 else _SPECKS_IF_MANY_SIDED
    at_the_edge = _spread(site, site.inside & ~picture)
    specks = is_within(noise(seed, SPECK, np.arange(len(picture))), share) & ~at_the_edge
    worth = np.full(len(picture), _ELSEWHERE, np.int32)
    worth[_spread(site, picture)] = _BESIDE_PICTURE
    worth[picture & ~specks] = _IN_PICTURE
    return worth


def _lanes(site: Site, picture: Array) -> Array:
    """Lanes that lure the route to every piece of the picture. What it can spare of them is shed later."""
    return _spread(site, join_pieces(site.grid, picture) & site.inside & ~picture) & ~picture


def _spread(site: Site, cells: Array) -> Array:
    """These cells and their neighbours."""
    return cells | (site.grid.links(site.inside & ~cells) != site.links)


def _shuffle_branches(rerouting: Rerouting, area: Array, lots: Array) -> tuple[Array, Array]:
    """Hang each missed cell in or beside the picture from any neighbour that is nearer to the route.

    Nearer, by strides of random length, rules out a loop.
    """
    site, parents = rerouting.site, rerouting.parents
    strides = (1 + (lots >> 8 & 7).astype(np.int32)) * np.where(area, 1, _OUTSIDE_STRIDE)
    _, distances = branches(parents, rerouting.route, strides)
    cells = np.flatnonzero(area & (distances > 0))
    options = np.zeros(len(cells), np.uint8)
    for direction in range(site.grid.degree):
        linked = np.flatnonzero(site.links[cells] >> direction & 1)
        is_nearer = distances[site.grid.neighbours(cells[linked], direction)] < distances[cells[linked]]
        options[linked[is_nearer]] |= 1 << direction
    chosen = site.grid.neighbours(cells, any_direction(site.grid, options, lots[cells]))
    cells, chosen = cells[chosen != parents[cells]], chosen[chosen != parents[cells]]
    change = np.tile(cells, 2), np.concatenate([parents[cells], chosen])
    parents[cells] = chosen
    return change
