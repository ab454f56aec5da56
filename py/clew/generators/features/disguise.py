"""Makes the walls round a hidden picture look like those within it.

A route that fills a picture leaves few dead ends there, and an unbroken wall along its edge. So dead-end
corridors outside are hung from their other ends, which joins some end to end and leads others through
that wall. The route never changes.
"""

from array import array

import numpy as np

from ...arrays import Array
from ...grids import Grid
from ...model.trace import REACHED, Trace, events, in_phase, joined
from ..parts.carving import Carving
from ..parts.randomness import DISGUISE, Dice
from ..parts.site import Site
from ..parts.stepping import Way, paced, plain_ways

_TRIES_A_SIDE = 2
_DEAD_END_WEIGHT, _GAP_WEIGHT = 8, 6
_GAPS_IN_FIVE = 4
"""The picture's edge is to be four fifths as open as any other line. Each gap costs a dead end."""
_SLIP, _SLIP_ODDS = 2, 4
"""One time in so many, a move may make matters a little worse, so that corridors keep shifting."""

Move = tuple[int, Way, int, Way]
"""A dead end and the way that it opens; a cell of its corridor and the way that this closes."""


def disguised(site: Site, carving: Carving, route: Array, picture: Array, seed: int) -> Carving:
    """Try moves at random, and keep those that leave the outside no less like the inside."""
    disguise, rolls = _Disguise(site, carving.exits, route, picture), Dice(seed, DISGUISE).rolls
    exits, ways = disguise.exits, disguise.ways
    movable = site.inside & ~picture
    movable[route] = False
    tips = np.flatnonzero(movable & (np.bitwise_count(carving.exits) == 1)).tolist()
    tries = _TRIES_A_SIDE * site.grid.degree * int(np.count_nonzero(movable))
    for _ in paced(tries, "Disguising the picture"):
        if not tips:
            break
        tip = tips[index := next(rolls) % len(tips)]
        if exits[tip].bit_count() != 1:
            tips[index] = tips[-1]
            tips.pop()
            continue
        way = ways[tip][next(rolls) % len(ways[tip])]
        if way[1] != exits[tip]:  # not the way that it has already
            move = disguise.move_from(tip, way)
            if disguise.try_move(move, allowance=0 if next(rolls) % _SLIP_ODDS else _SLIP):
                tips[index] = move[2]  # the corridor's other end

    nodes, flips = np.frombuffer(disguise.nodes, np.int32), np.frombuffer(disguise.flips, np.uint8)

    def record() -> Trace:
        before = carving.record()
        steps = before.length + 1 + np.arange(len(nodes)) // 4
        return joined(before, in_phase("disguise", events(steps, nodes, REACHED, flips)))

    return Carving(np.frombuffer(exits, np.uint8), record)


class _Disguise:
    """The maze, with the outside's surplus of dead ends and straight cells, and the edge's of gaps."""

    def __init__(self, site: Site, exits: Array, route: Array, picture: Array) -> None:
        grid, outside = site.grid, site.inside & ~picture
        self.exits, self.ways = bytearray(exits.tobytes()), plain_ways(site)
        self.nodes, self.flips = array("i"), bytearray()
        self._on_route, self._is_outside = set(route.tolist()), outside.tobytes()
        straightness = _straightness(grid)
        by_kind = straightness.tolist()
        self._straightness = [by_kind[kind] for kind in grid.kinds.tolist()]

        def surplus(values: Array) -> int:
            due = int(values[picture].sum()) * int(outside.sum()) // int(picture.sum())
            return int(values[outside].sum()) - due

        def on_edge_and_in_all(ways: Array) -> tuple[int, int]:
            ones, others = grid.edges(ways)
            return int(np.count_nonzero(picture[ones] != picture[others])), len(ones)

        (gaps, passages), (edge, sides) = on_edge_and_in_all(exits), on_edge_and_in_all(site.links)
        self._dead_ends = surplus(np.bitwise_count(exits) == 1)
        self._straights = surplus(straightness[grid.kinds, exits])
        self._gaps = gaps - _GAPS_IN_FIVE * edge * passages // max(5 * sides, 1)

    def move_from(self, tip: int, way: Way) -> Move:
        """Follow the corridor back to its junction, or to the cell that `way` opens into."""
        exits, there = self.exits, tip + way[0]
        cell, came_by = tip, 0
        while True:
            door = exits[cell] ^ came_by
            for onward in self.ways[cell]:
                if onward[1] == door:
                    break
            beyond = cell + onward[0]
            if beyond == there or exits[beyond].bit_count() != 2 or beyond in self._on_route:
                return tip, way, cell, onward
            cell, came_by = beyond, onward[2]

    def try_move(self, move: Move, allowance: int) -> bool:
        """Make the move, unless it adds more than `allowance` to the difference."""
        tip, (step, door, back), cell, (closed_step, closed_door, closed_back) = move
        nodes = tip, tip + step, cell, cell + closed_step
        flips = door, back, closed_door, closed_back
        exits, is_outside = self.exits, self._is_outside
        dead_ends, straights = self._dead_ends, self._straights
        for node, flip in zip(nodes, flips, strict=True):
            before = exits[node]
            exits[node] = after = before ^ flip
            if is_outside[node]:
                dead_ends += (after.bit_count() == 1) - (before.bit_count() == 1)
                straights += self._straightness[node][after] - self._straightness[node][before]
        opens_gap = is_outside[tip] != is_outside[tip + step]
        closes_gap = is_outside[cell] != is_outside[cell + closed_step]
        gaps = self._gaps + opens_gap - closes_gap

        tolerated = _difference(self._dead_ends, self._straights, self._gaps) + allowance
        if _difference(dead_ends, straights, gaps) > tolerated:
            for node, flip in zip(nodes, flips, strict=True):
                exits[node] ^= flip
            return False
        self._dead_ends, self._straights, self._gaps = dead_ends, straights, gaps
        self.nodes.extend(nodes)
        self.flips.extend(flips)
        return True


def _difference(dead_ends: int, straights: int, gaps: int) -> int:
    return _DEAD_END_WEIGHT * abs(dead_ends) + abs(straights) + _GAP_WEIGHT * abs(gaps)


def _straightness(grid: Grid) -> Array:
    """[kind, exits] -> 1 for a corridor that runs straight through, -1 for one that turns, and else 0."""
    is_corridor = np.bitwise_count(np.arange(1 << grid.degree)) == 2
    table = np.tile(-is_corridor.astype(np.int8), (len(grid.backs), 1))
    straight_through = 1 << np.arange(grid.degree) | 1 << grid.backs.astype(np.intp)
    np.put_along_axis(table, straight_through, 1, axis=1)
    return table * is_corridor
