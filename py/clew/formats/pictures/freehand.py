"""The floor of a maze that is solved on its pixels. A route keeps to the middle of its corridors."""

from functools import cache

import numpy as np

from ...arrays import Array
from ...places import Place
from .regions import Patches, bounds, grown, round_about

_ROUND = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
"""A pixel's neighbours, clockwise from above."""


def dark_dots(wall: Array, thickness: int, corridor: int) -> Array:
    """One or two discs that stand free in a corridor. They are marks, though as dark as the walls."""
    patches = Patches(wall, diagonal=True)
    least, most = patches.boxes()
    spans = most - least + 1
    lengths, fullness = spans.max(axis=1), patches.areas / spans.prod(axis=1)
    is_round = (spans.min(axis=1) > 0.8 * lengths) & (abs(fullness - np.pi / 4) < 0.08)
    is_dot = is_round & (lengths > 1.5 * thickness) & (lengths < 1.5 * corridor)
    return patches.only(is_dot & (np.count_nonzero(is_dot) <= 2))


def middles(floor: Array, ends: list[Place], corridor: int) -> Array:
    """The floor pared down to a band along the middle of each corridor, and from there to each end."""
    box = bounds(floor)
    ends = [(row - box[0].start, column - box[1].start) for row, column in ends]
    broad = _without_cracks(floor[box], ends, corridor)
    band = np.zeros_like(floor)
    band[box] = grown(_thinned(broad, ends, corridor), corridor // 14) & broad
    return band


def _without_cracks(floor: Array, ends: list[Place], corridor: int) -> Array:
    """Thicken the walls, which mends breaks in a faint line, as far as the ends stay joined."""
    for reach in (corridor // 4, corridor // 8, corridor // 16):
        broad = ~grown(np.pad(~floor, 1), reach)[1:-1, 1:-1]
        # At the last, allow for an arrow or a word that crowds an end.
        leeway = reach + 1 if reach > corridor // 16 else corridor
        for window in (round_about(end, leeway, floor.shape) for end in ends):
            broad[window] = floor[window]
        start, *goals = Patches(broad).at(*np.transpose(ends)).tolist()
        if start in goals:
            break
    return broad


@cache
def _can_go() -> Array:
    """[a bit for each neighbour] -> whether a pixel is neither a tip nor the only link between two others."""
    around = np.arange(256)[:, None] >> np.arange(8) & 1
    beside, corners = around[:, ::2], around[:, 1::2]
    groups = (beside - beside * corners * np.roll(beside, -1, axis=1)).sum(axis=1)
    return (groups == 1) & (around.sum(axis=1) > 1)


def _thinned(floor: Array, ends: list[Place], rounds: int) -> Array:
    """Peel a layer of pixels from each side in turn, but none whose loss would cut the floor."""
    page = np.pad(floor, 1)
    flat, width = page.ravel(), page.shape[1]
    steps = [down * width + across for down, across in _ROUND]
    is_loose = flat.copy()
    is_loose[[(row + 1) * width + column + 1 for row, column in ends]] = False
    for _ in range(rounds):
        peeled = 0
        for step in (-width, width, -1, 1):
            edge = np.flatnonzero(is_loose & ~np.roll(flat, -step))
            around = sum(flat[edge + near].view(np.uint8) << bit for bit, near in enumerate(steps))
            gone = edge[_can_go()[around]]
            flat[gone] = is_loose[gone] = False
            peeled += len(gone)
        if not peeled:
            break
    return page[1:-1, 1:-1]
