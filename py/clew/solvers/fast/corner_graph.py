"""With diagonals on even ground, a cheapest route need turn only at the corners of obstacles.

So a map comes down to a graph of its corners: Uras, Koenig and Hernández's simple subgoal graph.
"""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from ...arrays import Array
from ...model.maze import Maze
from ..pruning import CLOCKWISE, EAST, NORTH, SOUTH, WEST, compass_offsets

DIAGONALS = np.array([1, 3, 5, 7], np.intp)
BEARINGS = 16


def octile(down: Array, across: Array) -> Array:
    """The cost of going so far on open ground."""
    down, across = abs(down), abs(across)
    return np.maximum(down, across) + (sqrt(2) - 1) * np.minimum(down, across)


def runs(firsts: Array, counts: Array) -> tuple[Array, Array]:
    """`counts[i]` numbers from `firsts[i]` up, for each `i` in turn; and for each number its `i`."""
    owners = np.arange(len(counts)).repeat(counts)
    return np.arange(len(owners)) + (firsts + counts - counts.cumsum(dtype=np.intp))[owners], owners


@dataclass(frozen=True)
class Links:
    """From some blocks to the corners that they see: block by block, and for each clockwise."""

    blocks: Array
    """[link] -> the position of its block among those blocks."""
    corners: Array
    costs: Array
    bearings: Array
    """Twice the direction of a link that runs in one; the odd number between if it runs in two."""


class CornerGraph:
    """The corners, and the links between them.

    Each corner's links are listed twice over, so that any arc of them is one slice. An *arrival* is a
    link, or `first_arrival + corner` for a route that has only just begun.
    """

    def __init__(self, maze: Maze) -> None:
        self.grid, self.exits = maze.grid, maze.exits
        self.offsets = np.array(compass_offsets(maze.width), np.intp)
        # At a corner two straight exits are open, and the diagonal between them is not.
        exits = np.arange(256)[:, None]
        shut_between = exits >> DIAGONALS - 1 & exits >> (DIAGONALS + 1) % 8 & ~exits >> DIAGONALS & 1
        self.is_corner = shut_between.any(axis=1).take(self.exits)
        (self.corners,) = self.is_corner.nonzero()
        self.rows, self.columns = self.grid.places(self.corners)
        self._numbers = np.zeros(self.grid.size, np.intp)
        self._numbers[self.corners] = np.arange(len(self.corners))
        self._room = np.concatenate([self._room_towards(way) for way in CLOCKWISE])
        self._list_links(self.links_from(self.corners))

    def _list_links(self, links: Links) -> None:
        size = len(self.corners)
        by_bearing = np.bincount(links.blocks * BEARINGS + links.bearings, minlength=size * BEARINGS)
        before = np.concatenate([[0], by_bearing.cumsum()]).astype(np.intp)
        firsts, counts = before[:-1:BEARINGS], np.diff(before[::BEARINGS])
        places = np.arange(len(links.costs)) + firsts[links.blocks]
        listed = np.empty(2 * len(places), np.intp)
        listed[places] = listed[places + counts[links.blocks]] = np.arange(len(places))
        self.targets, self.costs = links.corners[listed], links.costs[listed]
        self.origins = np.concatenate([links.blocks[listed], np.full(size, -1, np.intp)])

        leftmost, rightmost = _taut_bearings(links.bearings, self.exits[self.corners][links.corners])
        own = links.corners * BEARINGS
        arc_first, arc_end = before[own + leftmost], before[own + rightmost + 1]
        arc_counts = arc_end - arc_first + counts[links.corners] * (rightmost < leftmost)
        self.first_arrival = len(listed)
        self._onward_firsts = np.concatenate([(arc_first + firsts[links.corners])[listed], 2 * firsts])
        self._onward_counts = np.concatenate([arc_counts[listed], counts])

    def onward(self, arrivals: Array) -> tuple[Array, Array]:
        """The links that are worth following after these, and for each the position of its arrival."""
        return runs(self._onward_firsts[arrivals], self._onward_counts[arrivals])

    def _room_towards(self, way: int) -> Array:
        """[node] -> the moves that it can make that way before a wall, or up to a corner."""
        size, offset = self.grid.size, int(self.offsets[way])
        can_move = self.exits & 1 << way > 0
        if not can_move.any():
            return np.zeros(size, np.int16)
        # Laid out in rows as long as the offset, a move is always one row up.
        in_order, length = slice(None, None, 1 if offset < 0 else -1), abs(offset)
        stops = np.ones(size + -size % length, bool)
        stops[:size] = (self.is_corner | ~can_move)[in_order]
        rows = np.arange(len(stops) // length, dtype=np.int32)[:, None]
        last_stop = np.maximum.accumulate(stops.reshape(-1, length) * rows)
        room = np.zeros(last_stop.shape, np.int16)
        room[1:] = rows[1:] - last_stop[:-1]
        return room.ravel()[:size][in_order] * can_move

    def _look(self, nodes: Array, ways: Array) -> tuple[Array, Array, Array]:
        """Along lines: the moves to the end of each, that end, and whether it is a corner."""
        moves = self._room[ways * self.grid.size + nodes]
        ends = nodes + moves * self.offsets[ways]
        return moves, ends, self.is_corner[ends] & (moves > 0)

    def links_from(self, blocks: Array) -> Links:
        """A block *sees* a corner if every shortest way there is open, and passes no other corner.

        Go along each of its diagonals, and at every step look along the straight lines on either hand,
        but never farther than was possible the step before.
        """
        origins, diagonals = blocks.repeat(4), np.tile(DIAGONALS, len(blocks))
        moves, ends, found = self._look(origins, diagonals)
        links = [(found.nonzero()[0], ends[found])]
        steps, lines = runs(np.zeros(len(moves), np.intp), moves + 1 - found)
        nodes = origins[lines] + steps * self.offsets[diagonals][lines]
        for hand in (-1, 1):
            moves, ends, found = self._look(nodes, (diagonals + hand & 7)[lines])
            # Each diagonal's numbers lie below the last one's, so that one running minimum serves all.
            below = lines * np.int64(self.grid.max_side + 1)
            limits = np.minimum.accumulate(moves - found - below)
            found[1:] &= (moves - below)[1:] <= limits[:-1]
            if hand == 1:
                # The block's own straight lines belong to two diagonals, and count once.
                found &= steps > 0
            links.append((lines[found], ends[found]))

        lines, ends = (np.concatenate(column) for column in zip(*links, strict=True))
        owners = lines >> 2
        diagonals, slanting, ways, straight = self._legs(blocks[owners], ends)
        turn = (diagonals - ways + 1 & 7) - 1
        bearings = (2 * ways + turn * (slanting > 0) + turn * (straight == 0)) % BEARINGS
        order, costs = np.argsort(owners * BEARINGS + bearings), slanting * sqrt(2) + straight
        return Links(owners[order], self._numbers[ends[order]], costs[order], bearings[order])

    def _legs(self, nodes: Array, others: Array) -> tuple[Array, Array, Array, Array]:
        """From each node to the other: a diagonal and its moves, then a straight way and its moves."""
        down, across = np.subtract(self.grid.places(others), self.grid.places(nodes))
        diagonals = np.where(across > 0, np.where(down > 0, 3, 1), np.where(down > 0, 5, 7))
        upright, level = np.where(down > 0, SOUTH, NORTH), np.where(across > 0, EAST, WEST)
        down, across = abs(down), abs(across)
        return (
            diagonals,
            np.minimum(down, across),
            np.where(down > across, upright, level),
            abs(down - across),
        )

    def direct_costs(self, starts: Array, goals: Array) -> Array:
        """The cost of each trip that needs no corner, and infinity for the rest."""
        diagonals, slanting, ways, straight = self._legs(starts, goals)
        has_room = self._look(starts, diagonals)[0] >= slanting
        has_room &= self._look(starts + slanting * self.offsets[diagonals], ways)[0] >= straight
        return np.where(has_room, slanting * sqrt(2) + straight, np.inf)

    def route_through(self, points: Array) -> Array:
        """Every block of the route through `points`, each of which sees the next."""
        diagonals, slanting, ways, straight = self._legs(points[:-1], points[1:])
        directions, moves = np.stack([diagonals, ways], 1).ravel(), np.stack([slanting, straight], 1).ravel()
        return np.concatenate([points[:1], self.offsets[directions].repeat(moves)]).cumsum(dtype=np.int32)


def _taut_bearings(bearings: Array, exits: Array) -> tuple[Array, Array]:
    """The arc of bearings by which a cheapest route can leave a corner, given how it came there.

    Any move may be followed by one that turns an eighth of a circle. A sharper bend could be cut,
    unless it is a right angle between two straight moves with an obstacle inside it.
    """

    def farthest(direction: Array, hand: int) -> Array:
        bends_round_obstacle = ~direction & ~(exits >> (direction + 3 * hand) % 8) & 1
        return 2 * (direction + hand * (1 + bends_round_obstacle)) % BEARINGS

    return farthest((bearings + 1) // 2, -1), farthest(bearings // 2, 1)
