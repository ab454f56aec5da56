"""A* on a map's corners, for many trips in the same rounds of NumPy calls."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ...arrays import Array
from ..estimates import ROUNDING
from .corner_graph import CornerGraph, octile

BATCH_NODES, BATCH_TRIPS = 1 << 22, 400
"""A batch holds up to this many trips times corners, and this many trips."""
ROUNDS = 6
"""How many rounds pass between sortings of the whole frontier."""
LEAST_DEPTH, GROWTH = 0.3, 1.5
"""A trip's band is this deep at least, and otherwise this many times what its least f last rose by."""
ROOMY = 2000
"""A frontier of fewer nodes than this has bands deeper than one move, to save rounds."""
NO_CORNER = -1


def in_batches(graph: CornerGraph, starts: Array, goals: Array) -> Iterator[tuple[Array, "Batch"]]:
    """The numbers of some trips, and their search. Trips of like length go together, to finish together."""
    order = np.argsort(octile(*np.subtract(graph.grid.places(starts), graph.grid.places(goals))))
    count = min(BATCH_TRIPS, BATCH_NODES // (len(graph.corners) + 1) + 1)
    for first in range(0, len(order), count):
        numbers = order[first : first + count]
        yield numbers, Batch(graph, starts[numbers], goals[numbers])


class Batch:
    """Each trip has a copy of the corners: *node* `trip * corners + corner`.

    As in delta-stepping, all of a trip's nodes with an f near its least are visited together, and a node
    whose g then falls is visited again. A trip is over when its least f reaches its best route's cost.
    """

    def __init__(self, graph: CornerGraph, starts: Array, goals: Array) -> None:
        self._graph, self._starts, self._goals, self._size = graph, starts, goals, len(graph.corners)
        self._goal_rows, self._goal_columns = graph.grid.places(goals)
        self.costs = graph.direct_costs(starts, goals)
        """[trip] -> the cost of its best route so far."""
        (searched,) = (self.costs == np.inf).nonzero()
        first, last = graph.links_from(starts[searched]), graph.links_from(goals[searched])
        first, self._last = (replace(links, blocks=searched[links.blocks]) for links in (first, last))
        self._last_nodes = self._last.blocks * self._size + self._last.corners

        self._g = np.full(len(starts) * self._size, np.inf)
        self._arrivals = np.empty(len(self._g), np.intp)
        nodes = first.blocks * self._size + first.corners
        self._g[nodes], self._arrivals[nodes] = first.costs, graph.first_arrival + first.corners
        self._search(nodes, first.costs + self._h(first.blocks, first.corners))

    def _h(self, trips: Array, corners: Array) -> Array:
        down = self._graph.rows[corners] - self._goal_rows[trips]
        return octile(down, self._graph.columns[corners] - self._goal_columns[trips])

    def _costs_by_last_link(self) -> Array:
        return self._g[self._last_nodes] + self._last.costs

    def _search(self, nodes: Array, f: Array) -> None:
        too_dear = 4.0 * self._graph.grid.size
        least_before = np.full(len(self.costs), too_dear)
        while True:
            np.minimum.at(self.costs, self._last.blocks, self._costs_by_last_link())
            trips, least = nodes // self._size, np.full(len(self.costs), too_dear)
            np.minimum.at(least, trips, f)
            worthwhile = np.minimum(self.costs - ROUNDING, too_dear)
            if (least >= worthwhile).all():
                return
            if (least[least >= worthwhile] < too_dear).any():
                (kept,) = (f < worthwhile[trips]).nonzero()
                nodes, trips, f = nodes[kept], trips[kept], f[kept]

            depths = np.maximum(max(LEAST_DEPTH, ROOMY / len(nodes)), GROWTH * (least - least_before))
            limits, least_before = np.minimum(least + depths, worthwhile), least
            later, later_f = [], []
            for _ in range(ROUNDS):
                in_band = f < limits[trips]
                (band,), (rest,) = in_band.nonzero(), np.logical_not(in_band).nonzero()
                later.append(nodes[rest])
                later_f.append(f[rest])
                nodes, trips, f = self._visit(nodes[band], trips[band])
                if not len(nodes):
                    break
            nodes, f = np.concatenate([*later, nodes]), np.concatenate([*later_f, f])

    def _visit(self, nodes: Array, trips: Array) -> tuple[Array, Array, Array]:
        """Follow the links onward from `nodes`. Give the nodes whose g falls, once each, with trips and f."""
        graph, g, arrivals = self._graph, self._g, self._arrivals
        links, owners = graph.onward(arrivals[nodes])
        targets = (trips * self._size)[owners] + graph.targets[links]
        offers = g[nodes][owners] + graph.costs[links]
        (better,) = (offers + ROUNDING < g[targets]).nonzero()
        targets, offers = targets[better], offers[better]

        # The least offer to each target stands, and of equal ones the last.
        np.minimum.at(g, targets, offers)
        is_least = g[targets] == offers
        arrivals[targets[is_least]] = better[is_least]
        (standing,) = ((arrivals[targets] == better) & is_least).nonzero()
        targets, better = targets[standing], better[standing]
        arrivals[targets], trips = links[better], trips[owners[better]]
        return targets, trips, offers[standing] + self._h(trips, targets - trips * self._size)

    def turning_points(self) -> list[Array]:
        """For each trip: its start, the corners on its route, and its goal; nothing if it has no route."""
        trips, is_solved = self._last.blocks, self.costs < np.inf
        is_best = (self._costs_by_last_link() == self.costs[trips]) & is_solved[trips]
        corners = np.full(len(self.costs), NO_CORNER, np.intp)
        corners[trips[is_best]] = self._last.corners[is_best]
        chain = [corners]
        while len(going := (corners != NO_CORNER).nonzero()[0]):
            corners = corners.copy()
            corners[going] = self._graph.origins[self._arrivals[going * self._size + corners[going]]]
            chain.append(corners)

        # [trip, turn]. Routes with fewer turns have gaps, which are then closed.
        table = np.array(chain[::-1]).T
        blocks = np.concatenate([self._graph.corners, [NO_CORNER]])[table]
        points = np.column_stack([self._starts, blocks, self._goals])
        is_used = np.column_stack([is_solved, table != NO_CORNER, is_solved])
        points, ends = points[is_used].astype(np.int32), is_used.sum(axis=1).cumsum().tolist()
        return [points[first:end] for first, end in pairwise([0, *ends])]
