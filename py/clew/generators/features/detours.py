"""Changing the route of a maze without loops, by opening one wall and closing another.

Open a wall between two branches that leave the route at different places, and there is a second way
between those places: a *detour*. Close a passage of the stretch that it bypasses, and the maze has one
route again, which takes the detour. Nothing else changes, so the maze keeps its generator's look.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...errors import MazeError
from ..parts.carving import Carving, followed_by
from ..parts.site import Site
from ..parts.trees import branches, climb, parents_towards, way_from_root
from ..parts.wall_arrays import named_walls, toggle_walls, wall_names


class Detour(NamedTuple):
    gain: int
    leaves: int
    """The place along the route at which it leaves."""
    rejoins: int
    near: int
    """The cell before the wall to open, on the way from the start."""
    far: int


class Rerouting:
    """A maze whose route, from the start to the nearest goal, is being changed."""

    def __init__(self, site: Site, exits: Array, start: int, goals: tuple[int, ...]) -> None:
        self.site, self.goals = site, np.array(goals)
        self.parents = parents_towards(site.grid, exits, start)
        self._neighbours = site.grid.edges(site.links)
        self.find_route()

    def find_route(self) -> None:
        goal = self.goals[0]
        if len(self.goals) > 1:
            _, distances = climb(self.parents, np.ones(len(self.parents), np.int32))
            goal = self.goals[distances[self.goals].argmin()]
        self.route = way_from_root(self.parents, int(goal))
        may_close = np.ones(len(self.route) - 1, bool)
        if self.site.required is not None:
            directions = self.site.grid.directions(self.route[:-1], self.route[1:])
            may_close = self.site.required[self.route[:-1]] >> directions & 1 == 0
        self._closable = np.flatnonzero(may_close)
        self._closable_before = np.concatenate([[0], np.cumsum(may_close)])

    def best_detours(
        self, worth: Array, lots: Array, least_gain: int, bypassed_worth: Sequence[int] = (0,)
    ) -> Iterator[Detour]:
        """Detours that do not overlap, best first. Any of them can be taken before `find_route`.

        The gain is the `worth` of the nodes won, less that of those lost, plus `bypassed_worth[n]` for
        leaving n nodes behind as dead ends. Its last entry serves for any more. `lots[node]` settle ties.
        """
        places, won = branches(self.parents, self.route, worth)
        ones, others = self._neighbours
        apart = np.flatnonzero(places.take(ones) != places.take(others))
        ones, others = ones[apart], others[apart]
        is_forward = places[ones] < places[others]
        near, far = np.where(is_forward, ones, others), np.where(is_forward, others, ones)
        leaves, rejoins = places[near], places[far]
        along = np.cumsum(worth[self.route], dtype=np.int32)
        gains = won[near] + won[far] - (along[rejoins - 1] - along[leaves])
        gains += np.array(bypassed_worth, np.int32).take(rejoins - leaves - 1, mode="clip")
        can_be_cut = self._closable_before[rejoins] > self._closable_before[leaves]
        is_wall = self.parents[far] != near
        useful = np.flatnonzero((gains >= least_gain) & is_wall & can_be_cut)

        merits = gains[useful].astype(np.int64) << 8 | lots[near[useful]] & 255
        best_from = np.full(len(self.route), np.iinfo(np.int64).min)
        np.maximum.at(best_from, leaves[useful], merits)
        is_best = merits == best_from[leaves[useful]]
        chosen = useful[is_best][np.argsort(-merits[is_best], kind="stable")]

        bypassed = bytearray(len(self.route))
        columns = (values[chosen].tolist() for values in (gains, leaves, rejoins, near, far))
        for detour in map(Detour._make, zip(*columns, strict=True)):
            if bypassed.find(True, detour.leaves, detour.rejoins + 1) < 0:
                bypassed[detour.leaves : detour.rejoins + 1] = b"\1" * (detour.rejoins + 1 - detour.leaves)
                yield detour

    def place_to_close(self, detour: Detour, in_the_middle: bool) -> int:
        """A place of the bypassed stretch whose onward passage may be closed: its first, or a middle one."""
        first, past_last = self._closable_before[detour.leaves], self._closable_before[detour.rejoins]
        return int(self._closable[(first + past_last) // 2 if in_the_middle else first])

    def walls_of(self, detour: Detour, closed: int) -> list[int]:
        """The names of the wall that `take` opens and of the one that it closes."""
        nodes = np.array([detour.near, self.route[closed]])
        directions = self.site.grid.directions(nodes, np.array([detour.far, self.route[closed + 1]]))
        return wall_names(nodes, directions).tolist()

    def take(self, detour: Detour, closed: int) -> None:
        """Open the detour's wall, and close the passage that follows the place `closed`."""
        parents, cut_off = self.parents.data, self.route[closed + 1]
        # What hung from the closed passage now hangs from the opened wall.
        parent, node = detour.near, detour.far
        while parent != cut_off:
            parents[node], parent, node = parent, node, parents[node]

    def keep_closed(self, node: int, other: int) -> None:
        """Let no later detour open the wall between these neighbours."""
        lower, higher = self._neighbours
        wall = (lower == min(node, other)) & (higher == max(node, other))
        higher[wall] = lower[wall]

    def exits(self) -> Array:
        grid = self.site.grid
        children = np.flatnonzero(self.parents != np.arange(grid.size))
        return grid.passages(children, grid.directions(children, self.parents[children]))


@dataclass(frozen=True)
class Rewired(Carving):
    """A carving, after which some walls were opened or closed."""

    walls: Array
    """Those walls in order, as `wall_names` gives them."""


def rewired(site: Site, carving: Carving, walls: Array, phase: str) -> Rewired:
    """Open the first of `walls`, close the second, and so on. They may come from a link, so are checked."""
    grid, exits = site.grid, carving.exits.copy()
    nodes, directions = named_walls(walls)
    changeable = site.links if site.required is None else site.links & ~site.required
    for number, (node, direction) in enumerate(zip(nodes.tolist(), directions.tolist(), strict=True)):
        if not (
            node < grid.size
            and changeable[node] >> direction & 1
            and exits[node] >> direction & 1 == number % 2
        ):
            raise MazeError(
                "Its rewired walls belong to another maze. Delete rewired=… to have them found anew."
            )
        toggle_walls(grid, exits, nodes[number : number + 1], directions[number : number + 1])
    return Rewired(exits, lambda: followed_by(grid, carving.record(), nodes, directions, phase), walls)
