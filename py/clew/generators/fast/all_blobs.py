"""Blobby division of all the regions of one depth at once. It suits any grid."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...model.trace import UNSEEN, Trace, check_size, events, joined
from ...progress import report
from ..blobby_division import BLOB_MARKS, delay
from ..parts.carving import Carving, toggles
from ..parts.randomness import FIRST_BLOB, noise
from ..parts.site import Site
from ..parts.wall_arrays import both_sides

_FREE = 2


class Divisions(NamedTuple):
    """The divisions of one depth. Regions are numbered from 0, in the plain loop's order."""

    cells: Array
    regions: Array
    blobs: Array
    walls: tuple[Array, Array]
    wall_regions: Array


def divide(site: Site, seed: int) -> Carving:
    exits, marked = site.links.copy(), 0
    for divisions in _depths(site, seed):
        marked += 2 * len(divisions.cells)
        for nodes, bits in both_sides(site.grid, *divisions.walls):
            np.subtract.at(exits, nodes, bits)

    def record() -> Trace:
        check_size(marked)
        parts, done = [events(0, [], UNSEEN, 0)], 0
        for cells, regions, blobs, walls, wall_regions in _depths(site, seed):
            parts += (
                events(done + 2 * regions + 1, cells, np.array(BLOB_MARKS)[blobs], 0),
                events(done + 2 * regions + 2, cells, UNSEEN, 0),
                toggles(site.grid, (done + 2 * wall_regions + 2).astype(np.int32), *walls, UNSEEN),
            )
            done += 2 * (int(regions.max()) + 1)
        return joined(*parts)

    return Carving(exits, record)


def _depths(site: Site, seed: int) -> Iterator[Divisions]:
    grid = site.grid
    within = site.links.copy()  # the exits that stay within a cell's region
    # A closed direction is a move of 0, to a cell that has a blob already.
    is_open = np.arange(1 << grid.degree)[:, None] >> np.arange(grid.degree) & 1
    moves = (grid.offsets[:, None] * is_open).reshape(-1, grid.degree).astype(np.intp)
    cells = np.flatnonzero(site.inside)
    regions = np.zeros(len(cells), np.intp)
    for depth in count():
        cells, regions = _with_loops(cells, regions, within)
        if not len(cells):
            return
        report("Carving", min(depth / (2 * site.count.bit_length()), 1))
        lots = np.zeros(grid.size, np.uint32)
        lots[cells] = noise(seed, FIRST_BLOB + depth, cells)
        sources = [cells[_is_least(sign * lots[cells].astype(np.int64), regions)] for sign in (1, -1)]
        codes = grid.codes(within)
        blob_of = _grow_blobs(sources, moves, codes, delay(lots.astype(np.uint8)))

        blobs = blob_of[cells]
        firsts = np.flatnonzero(blobs == 0)
        beyond = moves.take(codes[cells[firsts]], axis=0) + cells[firsts, None]
        members, directions = np.nonzero(blob_of.take(beyond))
        near, border_regions = cells[firsts[members]], regions[firsts[members]]
        for nodes, bits in both_sides(grid, near, directions):
            np.subtract.at(within, nodes, bits)
        is_wall = ~_is_least(lots[near].astype(np.int64) << 3 | directions, border_regions)
        yield Divisions(cells, regions, blobs, (near[is_wall], directions[is_wall]), border_regions[is_wall])
        regions = 2 * regions + blobs


def _with_loops(cells: Array, regions: Array, within: Array) -> tuple[Array, Array]:
    """The cells of the regions that have as many passages as cells, with those regions renumbered."""
    has_loop = np.bincount(regions, np.bitwise_count(within[cells]) - 2.0) >= 0
    kept = has_loop[regions]
    return cells[kept], (np.cumsum(has_loop) - 1)[regions[kept]]


def _is_least(values: Array, regions: Array) -> Array:
    """Whether each value is the least of its region."""
    least = np.full(regions.max() + 1, np.iinfo(np.int64).max)
    np.minimum.at(least, regions, values)
    return values == least[regions]


def _grow_blobs(sources: list[Array], moves: Array, codes: Array, delays: Array) -> Array:
    """[node] -> its blob. The cells that are due at one time spread together, and blob 0 wins a tie."""
    blob_of, claims = np.full(len(codes), _FREE, np.uint8), np.empty(len(codes), np.intp)
    for blob, cells in enumerate(sources):
        blob_of[cells] = blob
    due: dict[int, list[Array]] = defaultdict(list, {0: sources})
    while due:
        time = min(due)
        spreading = np.concatenate(due.pop(time))
        touched = (moves.take(codes[spreading], axis=0) + spreading[:, None]).ravel()
        claimed = np.flatnonzero(blob_of[touched] == _FREE)
        if not len(claimed):
            continue
        cells, blobs = touched[claimed], blob_of[spreading[claimed // moves.shape[1]]]
        blob_of[cells] = 1
        blob_of[cells[blobs == 0]] = 0
        # Of several claims to one cell, only one is left standing.
        claims[cells] = claimed
        cells = cells[claims[cells] == claimed]
        for wait in delay(0), delay(1):
            due[time + wait].append(cells[delays[cells] == wait])
    return blob_of
