"""A cheapest route over terrain or with diagonals, where the frontier is wide."""

import numpy as np

from .. import progress
from ..arrays import Array
from ..model.maze import Maze
from .jumps import onward_exits
from .search import NO_ROUTE, SOURCE, Crumbs


def route_by_waves(maze: Maze, exits: Array) -> Array:
    """Dijkstra's algorithm, many nodes at a time.

    No move costs less than 1. So the frontier nodes within 1 of the cheapest cannot improve on each
    other: they are all final, and are expanded together.
    """
    grid, goals = maze.grid, np.array(maze.goal_nodes)
    crumbs, codes = Crumbs(grid), grid.codes(exits)
    came, words, strides = crumbs.array, crumbs.packed_moves(), np.array(crumbs.strides, np.intp)
    lengths, slot_bits = np.zeros(len(strides)), words.itemsize.bit_length() - 1
    lengths[np.array(crumbs.of)] = grid.lengths[: grid.degree]
    if maze.costs is None:
        # Now by [crumb << 8 | exits]. The first two crumbs are no direction, and keep every exit.
        words = np.concatenate([words, words, words[onward_exits().ravel()]])
    best = np.full(grid.size, np.inf)
    best[maze.start_node], came[maze.start_node] = 0, SOURCE
    frontier, visited = np.array([maze.start_node], np.intp), 0

    for wave_number in range(grid.size):
        so_far = best[frontier]
        if not len(frontier):
            return NO_ROUTE
        limit = so_far[so_far.argmin()] + 1
        if best[goal := goals[best[goals].argmin()]] <= limit:
            break
        is_final = so_far < limit
        wave = frontier[is_final]
        ways = codes[wave] if maze.costs is not None else came[wave].astype(np.intp) << 8 | codes[wave]
        slots = words.take(ways).view(np.uint8)
        (used,) = slots.astype(bool).nonzero()
        left, owners = slots[used].astype(np.intp), used >> slot_bits
        neighbours = wave[owners] + strides[left]
        costs = lengths[left] if maze.costs is None else lengths[left] * maze.costs[neighbours]
        costs += so_far[is_final][owners]

        known = best[neighbours]
        np.minimum.at(best, neighbours, costs)
        (winners,) = ((costs < known) & (costs == best[neighbours])).nonzero()
        neighbours, left = neighbours[winners], left[winners].astype(np.uint8)
        is_new = came[neighbours] == 0
        came[neighbours] = left
        is_new &= came[neighbours] == left
        frontier = np.concatenate([frontier[~is_final], neighbours[is_new]])
        visited += len(wave)
        if wave_number % 512 == 511:
            progress.report("Solving", visited / grid.size)
    return crumbs.route_to(int(goal))
