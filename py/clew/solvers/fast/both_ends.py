"""Breadth-first search's route among loops, by spreading from both ends in the same rounds."""

from bisect import bisect_right
from itertools import accumulate

import numpy as np

from ...arrays import Array
from ...model.maze import Maze
from ..moves import moves_of
from ..search import NO_ROUTE, report

ROUNDS = 8
"""How many rounds pass between looks for a meeting."""
NARROW, TRIAL_ROUNDS = 12, 64
"""Past the trial, it gives way to a scalar loop if its rounds have held fewer nodes than this."""


def route_from_both_ends(maze: Maze, exits: Array) -> Array | None:
    """The route along `exits`; None if the frontiers are too narrow for NumPy.

    The search from the goals has a second copy of the nodes, numbered from `size`. A level holds the
    next nodes of both searches, in the queue's order. To keep rounds cheap, no parent is noted, and a
    node may stand in a level twice until repeats are next weeded out.
    """
    size, offsets = maze.grid.size, moves_of(maze.grid).offset_table
    codes, slots = np.tile(maze.grid.codes(exits), 2), offsets.shape[1]
    level = np.array([maze.start_node, *(goal + size for goal in maze.goal_nodes)], np.intp)
    levels, count = [level], 0
    is_new, ranks = np.ones(2 * size, bool), np.empty(2 * size, np.int32)
    is_new[level] = False

    while True:
        most = 0
        for _ in range(ROUNDS):
            # A closed direction is a move of 0, which leads to a node that is not new.
            neighbours = offsets.take(codes[level], 0).ravel()
            neighbours += level.repeat(slots)
            level = neighbours[is_new[neighbours].nonzero()[0]]
            is_new[level] = False
            if len(level) > most:
                level = level[_rank(level, ranks) == ranks[level]]
                most = len(level) * 5 // 4 + NARROW
            levels.append(level)

        # Less `size`, a node of either copy is an index for its twin in the other.
        latest = np.concatenate(levels[-1 - ROUNDS :])
        if not is_new[latest - size].all():
            return _retrace(maze, codes, levels, is_new, ranks)
        if not len(level) or level[0] >= size or level[-1] < size:
            return NO_ROUTE
        count += len(latest)
        if count < NARROW * (len(levels) - TRIAL_ROUNDS):
            return None
        if len(levels) % (32 * ROUNDS) == 1:
            report(count, size)


def _rank(nodes: Array, ranks: Array) -> Array:
    """Note in `ranks` where each node first stands in `nodes`, and give all the positions."""
    positions = np.arange(len(nodes), dtype=np.int32)
    # Backwards, so that of two writes to one node the earlier stands.
    ranks[nodes[::-1]] = positions[::-1]
    return positions


def _retrace(maze: Maze, codes: Array, levels: list[Array], is_new: Array, ranks: Array) -> Array:
    """Of the shortest routes, the one that comes first in the order of directions, as the queue's does."""
    size, offsets, order = maze.grid.size, moves_of(maze.grid).offsets, np.concatenate(levels)
    _rank(order, ranks)
    firsts = [0, *accumulate(map(len, levels))]
    latest = order[firsts[-2 - ROUNDS] :]
    met = latest[~is_new[latest - size]] % size
    depths = np.searchsorted(firsts, ranks[[met, met + size],], "right")
    # The shortest routes all cross one level, in which the first that the queue took is the one wanted.
    meeting = int(met[np.lexsort((ranks[met], depths.sum(axis=0)))[0]])

    rank_of, code_of, is_unreached = ranks.data, codes.data, is_new.data
    node, route = meeting, [meeting]
    while rank := rank_of[node]:
        # A node's parent is the neighbour that the queue took first.
        parent = node
        for offset in offsets[code_of[node]]:
            if not is_unreached[neighbour := node + offset] and rank_of[neighbour] < rank:
                parent, rank = neighbour, rank_of[neighbour]
        route.append(node := parent)
    route.reverse()

    node = meeting + size
    for first in firsts[bisect_right(firsts, rank_of[node]) - 1 : 0 : -1]:
        for offset in offsets[code_of[node]]:
            if rank_of[node + offset] < first and not is_unreached[node + offset]:
                node += offset
                break
        route.append(node - size)
    return np.array(route, np.int32)
