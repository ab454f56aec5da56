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


def octile(down: Array, across: Array) -> Array:
    """The cost of going so far on open ground."""
    down, across = abs(down), abs(across)
    return np.maximum(down, across) + (sqrt(2) - 1) * np.minimum(down, across)


@dataclass(frozen=True)
class Links:
    """From each of some blocks to the corners that it sees. Those of block `i` begin at `firsts[i]`."""

    firsts: Array
    counts: Array
    corners: Array
    costs: Array
    diagonal_room: Array
    """[block, diagonal] -> the moves that way before a wall, or up to a corner."""

    def out_of(self, blocks: Array) -> tuple[Array, Array]:
        """The numbers of all these blocks' links, and for each the position of its block in `blocks`."""
        counts = self.counts[blocks]
        owners = np.arange(len(blocks)).repeat(counts)
        skipped = self.firsts[blocks] + counts - counts.cumsum()
        return np.arange(len(owners)) + skipped[owners], owners


class CornerGraph:
    def __init__(self, maze: Maze) -> None:
        self.grid, self.exits = maze.grid, maze.exits
        self.offsets = np.array(compass_offsets(maze.width), np.intp)
        # At a corner two straight exits are open, and the diagonal between them is not.
        exits = np.arange(256)[:, None]
        shut_between = exits >> DIAGONALS - 1 & exits >> (DIAGONALS + 1) % 8 & ~exits >> DIAGONALS & 1
        self.is_corner = shut_between.any(axis=1).take(self.exits)
        (self.corners,) = self.is_corner.nonzero()
        self._numbers = np.zeros(self.grid.size, np.intp)
        self._numbers[self.corners] = np.arange(len(self.corners))
        self._room = np.concatenate([self._room_towards(way) for way in (NORTH, EAST, SOUTH, WEST)])
        self.links = self.links_from(self.corners)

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
        links = [(owners[found[0]], ends[0][found[0]], moves[0][found[0]].astype(float))]
        limits, diagonal_room = moves - found, np.zeros(len(walkers), np.intp)

        is_going, steps = self.exits[nodes] >> diagonals & 1 > 0, 0
        while len(going := is_going.nonzero()[0]):
            walkers, limits, diagonals = walkers[going], limits[:, going], diagonals[going]
            nodes = nodes[going] + self.offsets[diagonals]
            steps += 1
            diagonal_room[walkers] = steps
            has_arrived = self.is_corner[nodes]
            arrived = walkers[has_arrived]
            links.append((arrived >> 2, nodes[has_arrived], np.full(len(arrived), steps * sqrt(2))))

            moves, ends, found = self._look(nodes, hands[:, walkers])
            seen = found & (moves <= limits) & ~has_arrived
            links.append((walkers[seen.nonzero()[1]] >> 2, ends[seen], steps * sqrt(2) + moves[seen]))
            limits = np.minimum(limits, moves - found)
            is_going = (self.exits[nodes] >> diagonals & 1 > 0) & ~has_arrived

        owners, ends, costs = (np.concatenate(column) for column in zip(*links, strict=True))
        order, counts = np.argsort(owners, kind="stable"), np.bincount(owners, minlength=len(blocks))
        firsts = counts.cumsum() - counts
        return Links(firsts, counts, self._numbers[ends[order]], costs[order], diagonal_room.reshape(-1, 4))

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
