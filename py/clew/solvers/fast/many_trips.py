"""A* on a map's corners, for many trips in the same rounds of NumPy calls."""

from itertools import pairwise

import numpy as np

from ...arrays import Array
from ..estimates import ROUNDING
from .corner_graph import CornerGraph, octile

ROUNDS = 6
"""How many rounds pass between sortings of the frontier."""
LEAST_DEPTH, GROWTH = 2.0, 1.5
"""A trip's band is this deep at least, and otherwise this many times what its least f last rose by."""
FROM_THE_START = -1


class ManyTrips:
    """Each trip has a copy of the corners: *node* `trip * corners + corner`.

    As in delta-stepping, all of a trip's nodes with an f near its least are visited together, and a node
    whose g then falls is visited again. A trip is over when its least f reaches the best route's cost.
    """

    def __init__(self, graph: CornerGraph, starts: Array, goals: Array) -> None:
        self.graph, self.starts, self.goals = graph, starts, goals
        self.size, trips = max(1, len(graph.corners)), np.arange(len(starts))
        self._rows, self._columns = (axis.astype(float) for axis in graph.grid.places(graph.corners))
        self._goal_rows, self._goal_columns = (axis.astype(float) for axis in graph.grid.places(goals))
        self.g = np.full(len(trips) * self.size, np.inf)
        self.parents = np.empty(len(self.g), np.int32)

        from_starts, from_goals = graph.links_from(starts), graph.links_from(goals)
        self.costs = graph.direct_costs(starts, from_starts, goals)
        """[trip] -> the cost of the best route so far."""
        self._is_direct = self.costs < np.inf
        self._last_trips = trips.repeat(from_goals.counts)
        self._last_nodes = self._last_trips * self.size + from_goals.corners
        self._last_costs = from_goals.costs

        first_trips = trips.repeat(from_starts.counts)
        first_nodes = first_trips * self.size + from_starts.corners
        self.g[first_nodes], self.parents[first_nodes] = from_starts.costs, FROM_THE_START
        self._search(first_nodes, from_starts.costs + self._h(first_trips, from_starts.corners))

    def _h(self, trips: Array, corners: Array) -> Array:
        down = self._rows[corners] - self._goal_rows[trips]
        return octile(down, self._columns[corners] - self._goal_columns[trips])

    def _search(self, frontier: Array, f: Array) -> None:
        too_dear = 2.0 * self.graph.grid.size
        least_before = np.full(len(self.costs), too_dear)
        is_waiting = np.zeros(len(self.g), bool)
        is_waiting[frontier] = True
        while len(frontier):
            np.minimum.at(self.costs, self._last_trips, self.g[self._last_nodes] + self._last_costs)
            trips, least = frontier // self.size, np.full(len(self.costs), too_dear)
            np.minimum.at(least, trips, f)
            depths = np.maximum(LEAST_DEPTH, GROWTH * (least - least_before))
            worthwhile, least_before = self.costs - ROUNDING, least
            limits = np.minimum(least + depths, worthwhile)
            in_band = f < limits[trips]
            (rest,) = (~in_band & (f < worthwhile[trips])).nonzero()

            band, later, later_f = frontier[in_band], [frontier[rest]], [f[rest]]
            for turn in range(ROUNDS):
                # An older entry is passed over if its node has been visited since.
                band = band[is_waiting[band]]
                is_waiting[band] = False
                band, trips, f = self._visit(band)
                is_waiting[band] = True
                if turn == ROUNDS - 1 or not len(band):
                    break
                in_band = f < limits[trips]
                (rest,) = np.logical_not(in_band).nonzero()
                later.append(band[rest])
                later_f.append(f[rest])
                band = band[in_band]
            frontier, f = np.concatenate([*later, band]), np.concatenate([*later_f, f])
        np.minimum.at(self.costs, self._last_trips, self.g[self._last_nodes] + self._last_costs)

    def _visit(self, nodes: Array) -> tuple[Array, Array, Array]:
        """Follow every link of `nodes`. Give the nodes whose g falls, once each, with their trips and f."""
        links, trips = self.graph.links, nodes // self.size
        firsts = trips * self.size
        followed, owners = links.out_of(nodes - firsts)
        targets = firsts[owners] + links.corners[followed]
        offers = self.g[nodes][owners] + links.costs[followed]
        (better,) = (offers + ROUNDING < self.g[targets]).nonzero()
        targets, offers, owners = targets[better], offers[better], owners[better]

        # The least offer to each target stands, and of equal ones the last.
        np.minimum.at(self.g, targets, offers)
        (least,) = (self.g[targets] == offers).nonzero()
        targets, owners = targets[least], owners[least]
        self.parents[targets] = owners
        (last,) = (self.parents[targets] == owners).nonzero()
        targets, owners = targets[last], owners[last]
        self.parents[targets] = nodes[owners]
        trips = trips[owners]
        return targets, trips, self.g[targets] + self._h(trips, targets - trips * self.size)

    def turning_points(self) -> list[Array]:
        """For each trip: its start, the corners on its route, and its goal; nothing if it has no route."""
        nodes = np.full(len(self.costs), FROM_THE_START, np.int32)
        is_best = self.g[self._last_nodes] + self._last_costs == self.costs[self._last_trips]
        nodes[self._last_trips[is_best]] = self._last_nodes[is_best]
        nodes[self._is_direct | (self.costs == np.inf)] = FROM_THE_START
        chain = [nodes]
        while (is_going := nodes >= 0).any():
            chain.append(nodes := np.where(is_going, self.parents[nodes], FROM_THE_START))

        # [trip, point], from the start. Shorter routes have gaps, which are then closed.
        table = np.array(chain[::-1]).T
        blocks = np.append(self.graph.corners, 0)[table % self.size]
        points = np.column_stack([self.starts, blocks, self.goals]).astype(np.int32)
        is_solved = self.costs < np.inf
        is_used = np.column_stack([is_solved, table >= 0, is_solved])
        points, ends = points[is_used], is_used.sum(axis=1).cumsum().tolist()
        return [points[first:end] for first, end in pairwise([0, *ends])]
