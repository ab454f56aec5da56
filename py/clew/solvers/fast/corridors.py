"""A route through long corridors, without visiting them node by node."""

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


LONG_CORRIDORS, FEW_JUNCTIONS = 5000, 0.025
"""Walking pays where more nodes than this have exits, and a smaller share of them are junctions."""
SAMPLE = 7


def is_mostly_corridors(exits: Array) -> bool:
    ways = np.bitwise_count(exits[::SAMPLE])
    places = np.count_nonzero(ways)
    return bool(places * SAMPLE > LONG_CORRIDORS and np.count_nonzero(ways > 2) < places * FEW_JUNCTIONS)


def route_by_corridors(maze: Maze, exits: Array, costs: Array | None = None) -> Array:
    """The queue's own route along `exits` or, given whole `costs`, a cheapest one.

    Junctions, dead ends, the maze's ends and a sprinkling of other nodes are *stops*. A walker leaves
    each stop by each exit, and all walk at once until they meet the next stop. That leaves a small
    graph of *legs* between stops to search.
    """
    grid, order = maze.grid, np.array(maze.grid.breadth_order, np.uint8)
    nodes = np.flatnonzero(exits.astype(bool))
    is_stop = np.bitwise_count(exits[nodes]) != 2
    is_stop[np.arange(0, len(nodes) - 1, SPACING).astype(np.intp)] = True
    stops = np.sort(np.concatenate([nodes[is_stop], [maze.start_node, *maze.goal_nodes]]))
    stops = stops[np.diff(stops, prepend=-1) > 0]
    origins, turns = np.nonzero(exits[stops, None] >> order & 1)
    arrivals, lengths, log = _walk(OneWay(grid, exits, stops), stops[origins], order[turns])

    start, *goals = stops.searchsorted([maze.start_node, *maze.goal_nodes]).tolist()
    firsts = origins.searchsorted(np.arange(len(stops) + 1)).tolist()
    weights, at_goals = lengths, [0] * len(goals)
    if costs is not None:
        # A leg's two ends count half each, so that it weighs the same both ways. All is doubled.
        weights = 2 * _costs_walked(costs, lengths, log) + costs[stops[origins]] - costs[arrivals]
        at_goals = costs[stops[goals]].tolist()
    sources = sorted(zip(at_goals, goals, strict=True))
    legs = _shortest_legs(firsts, stops.searchsorted(arrivals).tolist(), weights.tolist(), start, sources)
    if legs is None:
        return NO_ROUTE

    # Each leg's nodes are copied from the log to their place in the route.
    ends = np.zeros(len(lengths), np.intp)
    ends[legs] = lengths[legs].cumsum()
    route = np.full(ends.max(initial=0) + 1, maze.start_node, np.int32)
    for number, (walkers, visited) in enumerate(log):
        (used,) = ends[walkers].nonzero()
        walkers, moves = walkers[used], number * STRETCH + np.arange(1, STRETCH + 1)[:, None]
        moves_left = np.maximum(lengths[walkers] - moves, 0)
        route[ends[walkers] - moves_left] = visited[:, used]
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
        is_going = behind > 0
        lengths[walkers] += (visited[1:] != visited[:-1]).sum(axis=0) + is_going
        walkers, nodes, behind = walkers[is_going], nodes[is_going], behind[is_going]
    return arrivals, lengths, log


def _costs_walked(costs: Array, lengths: Array, log: list[tuple[Array, Array]]) -> Array:
    """[walker] -> the cost of the nodes that it entered."""
    totals = np.zeros(len(lengths), np.int64)
    for number, (walkers, visited) in enumerate(log):
        moves = number * STRETCH + np.arange(1, STRETCH + 1)[:, None]
        totals[walkers] += (costs[visited] * (moves <= lengths[walkers])).sum(axis=0, dtype=np.int64)
    return totals


def _shortest_legs(
    firsts: list[int], targets: list[int], lengths: list[int], start: int, goals: list[tuple[int, int]]
) -> list[int] | None:
    """Measure outward from the goals, and then from the start always take the first leg that gets nearer.

    The legs out of a stop run from `firsts[stop]` up to `firsts[stop + 1]`. `goals` holds each
    goal's own distance and its stop, in order.
    """
    remaining = [-1] * len(firsts)
    frontier = list(goals)
    while remaining[start] < 0:
        if not frontier:
            return None
        distance, stop = heappop(frontier)
        if remaining[stop] < 0:
            remaining[stop] = distance
            for leg in range(firsts[stop], firsts[stop + 1]):
                if remaining[targets[leg]] < 0:
                    heappush(frontier, (distance + lengths[leg], targets[leg]))
    legs, stop, arrived = [], start, set(goals)
    while (distance := remaining[stop], stop) not in arrived:
        leg = firsts[stop]
        while not 0 <= remaining[targets[leg]] == distance - lengths[leg]:
            leg += 1
        legs.append(leg)
        stop = targets[leg]
    return legs
