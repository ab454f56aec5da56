"""What is drawn on the floor: the start, the goals and a route."""

from dataclasses import dataclass, field

import numpy as np

from ...arrays import Array
from ...drawing.style import GOAL_COLOUR, START_COLOUR
from ...model.maze import MAX_GOALS
from ...places import Place
from .colours import SAME, Picture, apart, blend, from_hex, hues
from .lattice import Layout, probes, shares
from .masks import Patches
from .walls import Scheme

PLAIN, GREEN, BLUE, OTHER, RED = range(5)
"""Paints, in the order in which they claim the start."""
_HUE_LIMITS = (0, 33, 75, 185, 265, 335)
_PAINTS = np.array([OTHER, RED, OTHER, GREEN, BLUE, OTHER, RED], np.uint8)
"""The paint of greys, then from each of those hues onward."""


@dataclass(frozen=True)
class Marks:
    """All in blocks."""

    start: Place | None = None
    goals: list[Place] = field(default_factory=list)
    route: Array | None = None


def paints(picture: Picture, scheme: Scheme) -> Array:
    """[code] -> its paint. Wall, floor, their mixtures and faint tints are plain."""
    colours = picture.colours
    hue = hues(colours)
    is_paint = (apart(colours, scheme.floor) > 70) & (apart(colours, scheme.wall) > SAME)
    if not scheme.flat:
        is_paint &= (hue >= 0) & (blend(colours, scheme.floor, scheme.wall) == 0)
        for known in hues(np.array([scheme.wall, scheme.floor]), least=40):
            is_paint &= (known < 0) | (abs((hue - known + 180) % 360 - 180) > 25)
    return _PAINTS[np.searchsorted(_HUE_LIMITS, hue, "right")] * is_paint


def find_marks(picture: Picture, scheme: Scheme, layout: Layout) -> Marks:
    """A paint that is drawn out into a line is a route. Otherwise, each of its patches is a mark."""
    table = paints(picture, scheme)
    if not table.any():
        return Marks()
    painted = np.flatnonzero(picture.where(table > 0))
    codes = picture.codes.ravel()[painted]

    def amounts_of(chosen: Array) -> Array:
        mask = np.zeros(picture.codes.shape, bool)
        mask.ravel()[painted[chosen]] = True
        return _amounts(mask, layout) * layout.floor

    own = [(apart(picture.colours, from_hex(colour)) <= 6)[codes] for colour in (START_COLOUR, GOAL_COLOUR)]
    if scheme.flat and own[0].any():
        # Clew's own marks are ends whatever the colour of the route, and however close together.
        starts, goals = (_fullest(amounts_of(mark), layout.cells) for mark in own)
        if len(starts) == 1 and len(goals) <= MAX_GOALS:
            return Marks(starts[0], goals)
    found = table[codes]
    speck = np.diff(layout.rows)[int(layout.cells)] ** 2 / 25
    layers = {paint: amounts_of(found == paint) for paint in np.flatnonzero(np.bincount(found)).tolist()}
    spots: dict[int, list[list[Place]]] = {}
    route = None
    for paint, amounts in layers.items():
        blocks = amounts > 0
        if layout.cells:
            blocks[1::2, 1::2] = amounts[1::2, 1::2] > amounts.max() / 10
        # The blurred rim of one paint passes for another.
        for other in layers.keys() - {paint}:
            blocks &= amounts > layers[other] / 2
        patches = Patches(blocks, diagonal=not layout.cells)
        if _has_line(patches, layout.cells) or patches.count > (MAX_GOALS if paint == RED and spots else 4):
            route = blocks if route is None else blocks | route
        elif patches.count and amounts.max() > (0 if scheme.flat else speck):
            spots[paint] = _hearts(patches, amounts, blocks)
    return Marks(*choose_ends(spots), route)


def _has_line(patches: Patches, cells: bool) -> bool:
    """Whether any patch is too slender for a dot. A dot in a cell may spill into its four doorways."""
    least, most = patches.boxes()
    lengths = (most - least + 1).max(axis=1)
    is_long = (lengths > 3) | (patches.areas > (5 if cells else 2))
    return bool((is_long & (patches.areas < 0.7 * lengths**2.0 + 1)).any())


def _amounts(mask: Array, layout: Layout) -> Array:
    """[row, column] -> how many of the block's pixels are true."""
    rows, columns = layout.rows, layout.columns
    if not layout.cells and rows[-1] - rows[0] == len(rows) - 1:
        return mask[int(rows[0]) : int(rows[-1]), int(columns[0]) : int(columns[-1])]
    spans = (
        probes(cuts[:-1], cuts[1:], size) for cuts, size in zip((rows, columns), mask.shape, strict=True)
    )
    return (
        shares(mask, *spans) * np.diff(rows).astype(np.float32)[:, None] * np.diff(columns).astype(np.float32)
    )


def _fullest(amounts: Array, cells: bool) -> list[Place]:
    """The blocks, or the cells' blocks, that hold a whole mark."""
    if cells:
        amounts[::2] = amounts[:, ::2] = 0
    places = np.flatnonzero(amounts > 0.6 * amounts.max())
    return [divmod(place, amounts.shape[1]) for place in places.tolist()]


def _hearts(patches: Patches, amounts: Array, blocks: Array) -> list[list[Place]]:
    """For each patch, the blocks that hold the most of it."""
    rows, columns = np.divmod(np.flatnonzero(blocks), blocks.shape[1])
    labels, weights = patches.at(rows, columns), amounts[rows, columns].astype(float)
    hearts = []
    for label in range(patches.count):
        own = weights * (labels == label)
        if own.max() > weights.max() / 4:
            best = np.flatnonzero(own >= 0.7 * own.max())
            hearts.append(list(zip(rows[best].tolist(), columns[best].tolist(), strict=True)))
    return hearts


def choose_ends(spots: dict[int, list[list[Place]]]) -> tuple[Place | None, list[Place]]:
    """Green or blue is the start and red the goals; but any two lone marks are the two ends."""
    marks = [(paint, spot) for paint in sorted(spots) for spot in spots[paint]]
    starts = [spot for paint, spot in marks if paint == marks[0][0] and paint in (GREEN, BLUE)]
    goals = [spot for paint, spot in marks if paint == RED]
    if len(marks) == 2:
        starts, goals = [marks[0][1]], [marks[1][1]]
    start = starts[0][len(starts[0]) // 2] if len(starts) == 1 else None
    return start, [place for spot in goals for place in spot][:MAX_GOALS]
