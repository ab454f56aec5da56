"""With diagonals on even ground, a cheapest route need turn only at the corners of obstacles.

So a map comes down to a graph of its corners: Uras, Koenig and Hernández's simple subgoal graph.
"""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from ...arrays import Array
from ...model.maze import Maze
from ..pruning import EAST, NORTH, SOUTH, WEST, compass_offsets

DIAGONALS = np.array([1, 3, 5, 7], np.intp)
BEARINGS = 16


def octile(down: Array, across: Array) -> Array:
    """The cost of going so far on open ground."""
    down, across = abs(down), abs(across)
    return np.maximum(down, across) + (sqrt(2) - 1) * np.minimum(down, across)


@dataclass(frozen=True)
class Links:
    """From some blocks to the corners that they see: block by block, and for each clockwise."""

    blocks: Array
    """[link] -> the position of its block among those blocks."""
    corners: Array
    costs: Array
    bearings: Array
    """Twice the direction of a link that runs in one; the odd number between if it runs in two."""
    diagonal_room: Array
    """[block, diagonal] -> the moves that way before a wall, or up to a corner."""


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
        self._room = np.concatenate([self._room_towards(way) for way in (NORTH, EAST, SOUTH, WEST)])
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
        counts = self._onward_counts[arrivals]
        owners = np.arange(len(arrivals)).repeat(counts)
        skipped = self._onward_firsts[arrivals] + counts - counts.cumsum()
        return np.arange(len(owners)) + skipped[owners], owners

    def _room_towards(self, way: int) -> Array:
        """[node] -> the straight moves that it can make before a wall, or up to a corner."""

        def facing_west(values: Array) -> Array:
            table = values.reshape(self.grid.height, self.grid.width)
            table = table.T if way in (NORTH, SOUTH) else table
            return table[:, ::-1] if way in (EAST, SOUTH) else table

        can_move = self.exits & 1 << way > 0
        stops, room = facing_west(self.is_corner | ~can_move), np.zeros(self.grid.size, np.int16)
        columns = np.arange(stops.shape[1], dtype=np.int16)
        last_stop = np.maximum.accumulate(stops * columns, axis=1)
        facing_west(room)[:, 1:] = columns[1:] - last_stop[:, :-1]
        return room * can_move

    def _look(self, nodes: Array, ways: Array) -> tuple[Array, Array, Array]:
        """Along straight lines: the moves to the end of each, that end, and whether it is a corner."""
        moves = self._room[(ways >> 1) * self.grid.size + nodes]
        ends = nodes + moves * self.offsets[ways]
        return moves, ends, self.is_corner[ends] & (moves > 0)

    def links_from(self, blocks: Array) -> Links:
        """A block *sees* a corner if every shortest way there is open, and passes no other corner.

        A walker leaves each block by each diagonal, and at every step looks along the straight lines on
        either hand. It may look no farther than it could the step before.
        """
        owners, diagonals = np.arange(len(blocks)).repeat(4), np.tile(DIAGONALS, len(blocks))
        walkers, nodes = np.arange(len(owners)), blocks.repeat(4)
        hands = np.stack([diagonals - 1, (diagonals + 1) % 8])
        moves, ends, found = self._look(nodes, hands)
        links = [(owners[found[0]], ends[0][found[0]])]
        limits, diagonal_room = moves - found, np.zeros(len(walkers), np.intp)

        is_going, steps = self.exits[nodes] >> diagonals & 1 > 0, 0
        while len(going := is_going.nonzero()[0]):
            walkers, limits, diagonals = walkers[going], limits[:, going], diagonals[going]
            nodes = nodes[going] + self.offsets[diagonals]
            steps += 1
            diagonal_room[walkers] = steps
            has_arrived = self.is_corner[nodes]
            arrived = walkers[has_arrived]
            links.append((arrived >> 2, nodes[has_arrived]))

            moves, ends, found = self._look(nodes, hands[:, walkers])
            seen = found & (moves <= limits) & ~has_arrived
            links.append((walkers[seen.nonzero()[1]] >> 2, ends[seen]))
            limits = np.minimum(limits, moves - found)
            is_going = (self.exits[nodes] >> diagonals & 1 > 0) & ~has_arrived

        owners, ends = (np.concatenate(column) for column in zip(*links, strict=True))
        diagonals, slanting, ways, straight = self._legs(blocks[owners], ends)
        turn = (diagonals - ways + 1 & 7) - 1
        bearings = (2 * ways + turn * (slanting > 0) + turn * (straight == 0)) % BEARINGS
        order, costs = np.argsort(owners * BEARINGS + bearings), slanting * sqrt(2) + straight
        room = diagonal_room.reshape(-1, 4)
        return Links(owners[order], self._numbers[ends[order]], costs[order], bearings[order], room)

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

    def direct_costs(self, starts: Array, links: Links, goals: Array) -> Array:
        """The cost of each trip that needs no corner, and infinity for the rest. `links` are the starts'."""
        diagonals, slanting, ways, straight = self._legs(starts, goals)
        has_room = links.diagonal_room[np.arange(len(starts)), diagonals >> 1] >= slanting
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
