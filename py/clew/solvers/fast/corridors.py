"""Breadth-first search's route through long corridors, without visiting them node by node."""

from heapq import heappop, heappush

import numpy as np

from ...arrays import Array
from ...model.maze import Maze
from ..search import NO_ROUTE
from .dead_ends import OneWay

SPACING = 60.618
"""One in this many nodes is made a stop. It is no whole number, so that stops do not line up."""
STRETCH = 32
"""How many moves the walkers make before those that have arrived are set aside."""


def route_by_corridors(maze: Maze, exits: Array, nodes: Array) -> Array:
    """The route along `exits`, where `nodes` are all that have any.

    Junctions, dead ends, the maze's ends and a sprinkling of other nodes are *stops*. A walker leaves
    each stop by each exit, and all walk at once until they meet the next stop. That leaves a small
    graph of *legs* between stops to search.
    """
    grid, order = maze.grid, np.array(maze.grid.breadth_order, np.uint8)
    is_stop = np.bitwise_count(exits[nodes]) != 2
    is_stop[np.arange(0, len(nodes) - 1, SPACING).astype(np.intp)] = True
    stops = np.sort(np.concatenate([nodes[is_stop], [maze.start_node, *maze.goal_nodes]]))
    stops = stops[np.diff(stops, prepend=-1) > 0]
    origins, turns = np.nonzero(exits[stops, None] >> order & 1)
    arrivals, lengths, log = _walk(OneWay(grid, exits, stops), stops[origins], order[turns])

    start, *goals = stops.searchsorted([maze.start_node, *maze.goal_nodes]).tolist()
    firsts = origins.searchsorted(np.arange(len(stops) + 1)).tolist()
    legs = _shortest_legs(firsts, stops.searchsorted(arrivals).tolist(), lengths.tolist(), start, goals)
    if legs is None:
        return NO_ROUTE

    # Each leg's nodes are copied from the log to their place in the route.
    ends = np.zeros(len(lengths), np.intp)
    ends[legs] = lengths[legs].cumsum()
    route = np.full(ends.max(initial=0) + 1, maze.start_node, np.int32)
    for number, (walkers, visited) in enumerate(log):
        (used,) = ends[walkers].nonzero()
        walkers, moves = walkers[used], number * STRETCH + np.arange(1, STRETCH + 1)[:, None]
        route[ends[walkers] - np.maximum(lengths[walkers] - moves, 0)] = visited[:, used]
    return route


def _walk(ways: OneWay, origins: Array, directions: Array) -> tuple[Array, Array, list[tuple[Array, Array]]]:
    """Where each walker arrives, its moves, and for each stretch the walkers and [move, walker] -> node."""
    grid, codes, way_out, way_in = ways.grid, ways.codes, ways.way_out, ways.way_in.astype(np.intp)
    nodes = grid.neighbours(origins, directions).astype(np.intp)
    behind = 1 << grid.backs[grid.kinds[origins], directions].astype(np.intp)
    walkers = np.arange(len(nodes))
    arrivals, lengths, log = nodes.copy(), np.ones(len(nodes), np.intp), []
    while len(walkers):
        visited = np.empty((STRETCH, len(walkers)), np.intp)
        for row in visited:
            row[:] = nodes
            # Less the way in, a corridor is a dead end. At a stop the walker stands still.
            ahead = codes[nodes] - behind
            nodes += way_out[ahead]
            behind = way_in[ahead]
        log.append((walkers, visited))
        arrivals[walkers] = nodes
        lengths[walkers] += (visited[1:] != visited[:-1]).sum(axis=0) + (is_going := behind > 0)
        walkers, nodes, behind = walkers[is_going], nodes[is_going], behind[is_going]
    return arrivals, lengths, log


def _shortest_legs(
    firsts: list[int], targets: list[int], lengths: list[int], start: int, goals: list[int]
) -> list[int] | None:
    """Measure outward from the goals, and then from the start always take the first leg that gets nearer.

    The legs out of a stop run from `firsts[stop]` up to `firsts[stop + 1]`.
    """
    remaining = [-1] * len(firsts)
    frontier = [(0, goal) for goal in sorted(goals)]
    while remaining[start] < 0:
        if not frontier:
            return None
        distance, stop = heappop(frontier)
        if remaining[stop] < 0:
            remaining[stop] = distance
            for leg in range(firsts[stop], firsts[stop + 1]):
                if remaining[targets[leg]] < 0:
                    heappush(frontier, (distance + lengths[leg], targets[leg]))
    legs, stop = [], start
    while distance := remaining[stop]:
        leg = firsts[stop]
        while not 0 <= remaining[targets[leg]] == distance - lengths[leg]:
            leg += 1
        legs.append(leg)
        stop = targets[leg]
    return legs
