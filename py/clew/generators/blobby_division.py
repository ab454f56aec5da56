"""Blobby division: grow two blobs until they fill a region, wall them apart but for one door, and recur."""

from collections import deque
from functools import cache
from heapq import heappop, heappush
from typing import Any

from ..model.trace import FRONTIER, REACHED, UNSEEN
from .parts.carving import Carving
from .parts.randomness import FIRST_BLOB, noise_list
from .parts.site import Site
from .parts.wall_by_wall import Walls

BLOB_MARKS = FRONTIER, REACHED


def carve(site: Site, seed: int) -> Carving:
    """Regions are divided in the order in which they arose. One without a loop is finished.

    Each division takes two steps of the trace: the first marks the blobs, and the second builds the wall.
    """
    maze = Walls(site.grid, site.links)
    lots_at = cache(lambda depth: noise_list(seed, FIRST_BLOB + depth, site.grid.size))
    regions = deque([(0, site.inside.nonzero()[0].tolist())])
    while regions:
        depth, region = regions.popleft()
        lots, ways = lots_at(depth), _ways_within(maze, region)
        passages = sum(map(len, ways.values())) // 2
        if passages < len(region):
            continue
        blob_of = _grow_blobs(ways, lots)
        border = [
            (cell, direction)
            for cell in region
            for direction, other in ways[cell].items()
            if blob_of[cell] < blob_of[other]
        ]
        door = min(border, key=lambda wall: lots[wall[0]])
        border.remove(door)

        for cell in region:
            maze.log.mark(cell, BLOB_MARKS[blob_of[cell]])
        maze.log.end_step()
        for cell in region:
            maze.log.mark(cell, UNSEEN)
        maze.build(border)
        regions += [(depth + 1, [cell for cell in region if blob_of[cell] == blob]) for blob in (0, 1)]
    return maze.carving()


def _ways_within(maze: Walls, region: list[int]) -> dict[int, dict[int, int]]:
    """[cell][direction] -> the cell of the region that it is open to."""
    members = set(region)
    return {cell: {way: other for way, other in maze.passages(cell) if other in members} for cell in region}


def _grow_blobs(ways: dict[int, dict[int, int]], lots: list[int]) -> dict[int, int]:
    """[cell] -> 0 or 1. The blobs begin at the cells with the lowest and the highest lot."""
    blob_of = {min(ways, key=lots.__getitem__): 0, max(ways, key=lots.__getitem__): 1}
    frontier = [(0, blob, cell) for cell, blob in blob_of.items()]
    while frontier:
        time, blob, cell = heappop(frontier)
        for other in ways[cell].values():
            if other not in blob_of:
                blob_of[other] = blob
                heappush(frontier, (time + delay(lots[other]), blob, other))
    return blob_of


def delay(lot: Any) -> Any:
    """How long a cell waits before it passes its blob on: 1 or 4. Uneven growth makes the walls wander."""
    return 1 + 3 * (lot & 1)
