"""Many small mazes of one site in step, as layers of one array. They need a flat square lattice."""

import numpy as np

from ...arrays import Array
from ..parts.randomness import ORDER, below, noise, random_cells
from ..parts.site import Site
from ..parts.stepping import ORDER_COUNTS, all_orders, arrangements

_STUCK = 4


def backtrack(site: Site, seeds: Array) -> Array:
    """[maze, node] -> the exits that the backtracker gives for each seed.

    Every run takes the same number of steps, a push and a pop for each cell. So one loop serves all,
    and a table says which way a cell goes, given its order of ways and which neighbours are visited.
    """
    grid, count = site.grid, len(seeds)
    orders, firsts = arrangements(site, all_orders)
    picks = firsts[site.codes] + below(
        noise(seeds[:, None], ORDER, np.arange(grid.size)), ORDER_COUNTS[site.links]
    )
    choices = np.array(
        [[_first_free(ways, visited) for visited in range(16)] for ways in orders], np.uint8
    ).ravel()

    # A margin at both ends lets every cell look at all four sides.
    margin, size = grid.width, count * grid.size
    rows_of_choices = (16 * picks).astype(np.uint16).ravel()
    padded = np.zeros(size + 2 * margin, np.uint8)
    visited = padded[margin:]
    beside = [padded[margin + offset :] for offset in grid.offsets[0].tolist()]
    moves = np.append(grid.offsets[0], 0).astype(np.intp)
    way_back = np.full(size, _STUCK, np.uint8)
    backs = np.append(grid.backs[0], 0).astype(np.uint8)

    here = np.arange(count) * grid.size + random_cells(site.inside, seeds)
    visited[here] = 15
    for _ in range(2 * site.count - 2):
        seen = (
            beside[0].take(here) & 1
            | beside[1].take(here) & 2
            | beside[2].take(here) & 4
            | beside[3].take(here) & 8
        )
        way = choices.take(rows_of_choices.take(here) + seen)
        is_stuck = way == _STUCK
        here += moves.take(np.where(is_stuck, way_back.take(here), way))
        way_back[here] = np.where(is_stuck, way_back.take(here), backs.take(way))
        visited[here] = 15

    exits = np.zeros(size + 2 * margin, np.uint8)
    for direction, offset in enumerate(grid.offsets[0].tolist()):
        leads_back = (way_back == direction).view(np.uint8)
        exits[margin:][:size] |= leads_back << direction
        exits[margin + offset :][:size] |= leads_back << int(grid.backs[0, direction])
    return exits[margin:][:size].reshape(count, grid.size)


def _first_free(ways: tuple[tuple[int, int, int], ...], visited: int) -> int:
    return next((door.bit_length() - 1 for _, door, _ in ways if not door & visited), _STUCK)
