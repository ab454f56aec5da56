"""Least costs over terrain or with diagonals: Dijkstra's algorithm on a band of the frontier at a time."""

from collections.abc import Sequence
from heapq import heappop, heappush
from typing import Any

import numpy as np

from ...arrays import Array
from ...model.maze import Maze
from ..moves import SOURCE, moves_of
from ..search import report

WIDE = 40
"""From this many nodes in a band on, a round of NumPy calls beats a scalar loop."""
BAND_MOVES, DEEP_BAND_MOVES, CROWDED = 5, 18, 300
"""A band is as deep as so many moves cost. Deeper bands need fewer rounds but revisit more nodes, which
matters once a band is crowded."""
ROUNDS, FIRST_BATCH, BATCH = 12, 48, 2048
"""What one advance does: so many rounds, or so many nodes in the scalar loop."""


class Bands:
    """Spreads least costs outward from some nodes, inward towards others, or both at once.

    The inward search has a second copy of the nodes, numbered from `grid.size`, so that one round
    serves both. A node's `cost` leaves out its own terrain. With that added it is the node's *key*,
    which is what it offers to its neighbours.

    A wide frontier is taken by delta-stepping: all nodes with a key near the least are visited
    together, and a node whose cost then falls is visited again. A narrow one goes through a scalar
    loop. Either way, every cost up to `least_key` is final.
    """

    def __init__(self, maze: Maze) -> None:
        grid = self.grid = maze.grid
        self.moves, self.has_diagonals = moves_of(grid), max(grid.lengths) > 1
        self._excess = [length - 1 for length in self.moves.length_of]
        terrain = np.ones(grid.size, np.uint8) if maze.costs is None else maze.costs
        self.terrain = np.concatenate([terrain, terrain])
        self.follow(maze.exits)

        fits_int32 = terrain.dtype == np.uint8 and not self.has_diagonals and grid.size < 1 << 22
        self.unreached = np.iinfo(np.int32).max if fits_int32 else np.inf
        self.cost: Array = np.empty(2 * grid.size, np.int32 if fits_int32 else np.float64)
        self.came_by = np.zeros(2 * grid.size, np.uint8)
        self.frontier, self.keys = np.empty(0, np.intp), np.empty(0, self.cost.dtype)
        self.visits, self._depth, self._was_wide = 0, 0.0, True

    def follow(self, exits: Array) -> None:
        """From now on, move only along these exits."""
        codes = self.grid.codes(exits)
        self._codes = np.concatenate([codes, codes])

    def begin(self, sources: Sequence[int], inward: bool = False) -> None:
        """Start a search. A second one starts level with the first: its costs count from `least_key`."""
        first = self.grid.size * inward
        nodes = np.array(sources, np.intp) + first
        self.cost[first : first + self.grid.size] = self.unreached
        self.cost[nodes] = self.least_key if len(self.frontier) else 0
        self.came_by[nodes] = SOURCE
        self.frontier = np.concatenate([self.frontier, nodes])
        self.keys = np.concatenate([self.keys, self.cost[nodes] + self.terrain[nodes]])

    @property
    def least_key(self) -> float:
        return self.keys.item(self.keys.argmin()) if len(self.keys) else np.inf

    @property
    def is_wide(self) -> bool:
        return len(self.frontier) >= WIDE

    def advance(self) -> None:
        """Visit some more of the frontier."""
        before = self.visits
        if self.is_wide and self._was_wide:
            self._visit_bands()
            self._was_wide = self.visits - before >= ROUNDS * WIDE * 2 // 3
        else:
            self._visit_in_order(min(FIRST_BATCH + self.visits // 2, BATCH + 4 * len(self.frontier)))
            self._was_wide = True
        if self.visits >> 17 != before >> 17:
            report(self.visits, self.grid.size)

    def _visit_in_order(self, count: int) -> None:
        """Dijkstra's algorithm for about `count` nodes. Those with the same key share a bucket."""
        cost: Any = self.cost.data
        came_by, terrain, codes = self.came_by.data, self.terrain.data, self._codes.data
        moves, excess, has_diagonals = self.moves.offsets_and_numbers, self._excess, self.has_diagonals
        buckets: dict[float, list[int]] = {}
        for node, key in zip(self.frontier.tolist(), self.keys.tolist(), strict=True):
            buckets.setdefault(key, []).append(node)

        keys, visits = sorted(buckets), 0
        while keys and visits < count:
            bucket = buckets.pop(key := heappop(keys))
            visits += len(bucket)
            for node in bucket:
                for offset, move in moves[codes[node]]:
                    if key < cost[neighbour := node + offset]:
                        offer = key
                        if has_diagonals:
                            offer += excess[move] * terrain[neighbour if node < self.grid.size else node]
                            if offer >= cost[neighbour]:
                                continue
                        cost[neighbour], came_by[neighbour] = offer, move
                        if (later := offer + terrain[neighbour]) in buckets:
                            buckets[later].append(neighbour)
                        else:
                            buckets[later] = [neighbour]
                            heappush(keys, later)

        self.visits += visits
        self.frontier = np.array([node for bucket in buckets.values() for node in bucket], np.intp)
        self.keys = np.array([key for key, bucket in buckets.items() for _ in bucket], self.cost.dtype)

    def _visit_bands(self) -> None:
        """Some rounds of delta-stepping. How far they get shows what a move costs, which sets the depth."""
        cost, came_by, terrain, codes = self.cost, self.came_by, self.terrain, self._codes
        offsets, numbers, excess = self.moves.offset_table, self.moves.number_words, np.array(self._excess)
        slots = offsets.shape[1]
        slot_bits = np.array(slots.bit_length() - 1, np.intp)
        frontier, keys, first_key = self.frontier, self.keys, self.least_key
        depth = cost.dtype.type(self._depth or BAND_MOVES * float(terrain[frontier].min()))
        for _ in range(ROUNDS):
            if not len(keys):
                break
            in_band = keys <= keys[keys.argmin()] + depth
            (band,), (rest,) = in_band.nonzero(), np.logical_not(in_band).nonzero()
            nodes, offers = frontier[band], keys[band]
            self.visits += len(nodes)

            # Each node makes an offer to each neighbour. A closed direction is a move of 0, and loses.
            band_codes = codes[nodes].astype(np.intp)
            neighbours = offsets.take(band_codes, 0).ravel()
            neighbours += nodes.repeat(slots)
            known = cost[neighbours]
            (better,) = (offers.repeat(slots) < known).nonzero()
            neighbours, moves = neighbours[better], numbers[band_codes].view(np.uint8)[better]
            owners = better >> slot_bits
            offers = offers[owners]
            if self.has_diagonals:
                entered = np.where(neighbours < self.grid.size, neighbours, nodes[owners])
                offers += excess.take(moves) * terrain[entered]

            # The least offer to each neighbour stands, and of equal ones the last.
            np.minimum.at(cost, neighbours, offers)
            stands = cost[neighbours] == offers
            if self.has_diagonals:
                stands &= offers < known[better]
            (least,) = stands.nonzero()
            neighbours, moves = neighbours[least], moves[least]
            came_by[neighbours] = moves
            neighbours = neighbours[came_by[neighbours] == moves]
            frontier = np.concatenate([frontier[rest], neighbours])
            keys = np.concatenate([keys[rest], cost[neighbours] + terrain[neighbours]])

        # An entry is stale once its node has been offered less.
        is_current = keys == cost[frontier] + terrain[frontier]
        frontier, keys = self.frontier, self.keys = frontier[is_current], keys[is_current]
        if len(keys):
            moves_deep = BAND_MOVES if len(nodes) > CROWDED else DEEP_BAND_MOVES
            self._depth = moves_deep * (self.least_key - first_key) / ROUNDS

    def route_to(self, node: int) -> Array:
        """The maze's nodes from the source of a search to `node`, which is one of that search's."""
        return self.moves.retrace(node, self.came_by.data) % self.grid.size
