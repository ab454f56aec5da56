"""Many small mazes of one site in step, as layers of one array. They need a flat square lattice."""

import numpy as np

from ...arrays import Array
from ..parts.randomness import ORDER, below, noise, random_cells
from ..parts.site import Site
from ..parts.stepping import ORDER_COUNTS, Ways, all_orders, arrangements

_STUCK = 4
"""In place of a direction."""
_ALL_SIDES = 0b1111


def backtrack(site: Site, seeds: Array) -> Array:
    """[maze, node] -> the exits that the backtracker gives for each seed.

    Every run takes the same number of steps, a push and a pop for each cell, so one loop serves all.
    No stack is needed: each cell remembers its way back.
    """
    grid, count = site.grid, len(seeds)
    choices, rows = _choices(site, seeds)
    moves, backs = np.append(grid.offsets[0], 0).astype(np.intp), np.append(grid.backs[0], 0).astype(np.uint8)
    # A margin at both ends lets every cell look to all four sides.
    margin, size = grid.width, count * grid.size
    padded = np.zeros(size + 2 * margin, np.uint8)
    visited = padded[margin:]
    up, right, down, left = (padded[margin + offset :] for offset in grid.offsets[0].tolist())
    way_back = np.full(size, _STUCK, np.uint8)

    here = np.arange(count) * grid.size + random_cells(site.inside, seeds)
    visited[here] = _ALL_SIDES
    for _ in range(2 * site.count - 2):
        visited_sides = up.take(here) & 1 | right.take(here) & 2 | down.take(here) & 4 | left.take(here) & 8
        way = choices.take(rows.take(here) + visited_sides)
        is_stuck = way == _STUCK
        here += moves.take(np.where(is_stuck, way_back.take(here), way))
        way_back[here] = np.where(is_stuck, way_back.take(here), backs.take(way))
        visited[here] = _ALL_SIDES

    exits = np.zeros_like(padded)
    for direction, offset in enumerate(grid.offsets[0].tolist()):
        leads_back = (way_back == direction).view(np.uint8)
        exits[margin:][:size] |= leads_back << direction
        exits[margin + offset :][:size] |= leads_back << int(backs[direction])
    return exits[margin:][:size].reshape(count, grid.size)


def _choices(site: Site, seeds: Array) -> tuple[Array, Array]:
    """Two tables: a cell goes on in the direction `choices[rows[cell] + its visited sides]`."""
    orders, firsts = arrangements(site, all_orders)
    chances = noise(seeds[:, None], ORDER, np.arange(site.grid.size))
    picks = firsts[site.codes] + below(chances, ORDER_COUNTS[site.links])
    choices = [_first_free(ways, visited) for ways in orders for visited in range(_ALL_SIDES + 1)]
    return np.array(choices, np.uint8), (picks * (_ALL_SIDES + 1)).astype(np.uint16).ravel()


def _first_free(ways: Ways, visited_sides: int) -> int:
    return next((door.bit_length() - 1 for _, door, _ in ways if not door & visited_sides), _STUCK)
