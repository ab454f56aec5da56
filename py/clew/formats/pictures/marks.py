"""What is drawn on the floor in colour: the start, the goals and a route."""

from dataclasses import replace
from math import dist
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...model.maze import MAX_GOALS
from ...places import Place
from .cut_up import HALF, Layout
from .drafts import Draft
from .paints import CLEWS, GREY, PALE, PURE, RED, paints
from .regions import Box, Patches, bounds, grown, nearest, spread, widened

_MOST_DOTS = 4
_SAMPLED_SIDE = 101
_ALL_PAINTED = 0.97
_SPECK = 16
"""A patch of pure colour with more pixels than this is a mark, however broad the corridors."""
_BESIDE = 2
"""How far from a door an arrow may lie, in corridors."""


class Dot(NamedTuple):
    hue: int
    purity: int
    middle: tuple[float, float]


class Marks(NamedTuple):
    """All in blocks."""

    starts: list[Place]
    goals: list[Place]
    dots: list[Place]
    """Every dot on the floor or at a door, whether it has a meaning or not."""
    has_other_dots: bool
    trails: list[Array]
    """Where paint is drawn out into lines, as a route or a search is: all of it, and then the pure paint."""


def find_marks(draft: Draft) -> Marks:
    picture, layout = draft.tracing.picture, draft.layout
    spans = zip(
        (layout.rows, layout.columns), bounds(grown(layout.floor, 1)), picture.codes.shape, strict=True
    )
    rows, columns = (
        slice(*cuts[[span.start, span.stop]].astype(int).clip(0, size)) for cuts, span, size in spans
    )
    table = _paints_on_floor(draft, (rows, columns))
    if not picture.where(table > 0).any():
        return Marks([], [], [], False, [])
    painted = picture.look_up(table)
    dots, lines = _dots_and_lines(painted, (rows, columns), layout.pitch)
    placed = [(nearest(layout.places, layout.block_at(dot.middle), 2 * layout.corridor), dot) for dot in dots]
    if not any(place for place, _ in placed):
        # Beside the maze, a dot or an arrow can only point at a door.
        margin = int(_BESIDE * layout.pitch)
        dots = _dots_and_lines(painted, widened((rows, columns), margin, painted.shape), layout.pitch)[0]
        placed = [
            (
                next((door for door in layout.doors if dist(layout.middle(door), dot.middle) < margin), None),
                dot,
            )
            for dot in dots
        ]
    purest = {place: dot for place, dot in reversed(placed) if place}
    places = {dot: place for place, dot in placed if place and purest[place] is dot}
    starts, goals = ([places[dot] for dot in ends] for ends in _as_ends([*places]))
    kinds = dict.fromkeys([lines, tuple(paint for paint in lines if paint < PALE)])
    trails = [_places_under(painted, kind, (rows, columns), layout) for kind in kinds if kind]
    return Marks(starts, goals, [*places.values()], not all(place for place, _ in placed), trails)


def _paints_on_floor(draft: Draft, box: Box) -> Array:
    """[code] -> its paint. A floor in another colour than the page, as in a plot, is plain too."""
    picture, ink, layout = draft.tracing.picture, draft.tracing.ink, draft.layout
    is_sharp = layout.is_exact and layout.corridor == 1 and not layout.cells
    table = paints(picture, ink, is_sharp)
    rows, columns = (span.start + spread(span.stop - span.start, _SAMPLED_SIDE) for span in box)
    codes = picture.codes[rows[:, None], columns][layout.places[layout.block_at((rows[:, None], columns))]]
    codes = codes[ink.strengths[codes] <= HALF]
    if len(codes) and (table[codes] > 0).mean() > _ALL_PAINTED:
        floor = picture.colours[np.bincount(codes).argmax()].astype(np.float32)
        table *= paints(picture, replace(ink, floor=floor), is_sharp) > 0
    return table


def _dots_and_lines(painted: Array, box: Box, pitch: float) -> tuple[list[Dot], tuple[int, ...]]:
    """The dots in a box of [row, column] -> paint, and the paints that are drawn out into lines."""
    dots: list[Dot] = []
    drawn_out = []
    part = painted[box]
    for paint in np.flatnonzero(np.bincount(part[part > 0])).tolist():
        patches, hue = Patches(part == paint, diagonal=True), paint % PURE
        least, most = patches.boxes()
        areas, lengths = patches.areas, (most - least + 1).max(axis=1)
        # The blurred rim of one paint passes for specks and threads of another.
        is_seen = (areas > areas.max() / 4) & (
            areas > (min(_SPECK, pitch**2 / 50) if paint < PALE else pitch**2 / 50)
        )
        fullness = np.where(lengths < 3 * pitch, 0.4, 0.7)
        is_round = (areas > fullness * lengths**2.0) & (lengths < max(part.shape) / 3)
        is_line = is_seen & (lengths > 2 * pitch) & ~is_round
        if is_line.any() or is_seen.sum() > (MAX_GOALS if paint == RED + CLEWS else _MOST_DOTS):
            drawn_out.append(paint)
            continue
        if paint >= PALE and drawn_out:
            # Pale crumbs break off a route or a wash.
            is_seen &= (areas > pitch**2 / 4) & (hue not in np.remainder(drawn_out, PURE))
        middles = (least + most + 1)[is_seen & (areas > lengths**2.0 / 8)] / 2 + (box[0].start, box[1].start)
        word = min(3 * pitch, 5 * lengths.max()) * (paint > PURE)
        for middle in middles.tolist():
            # The letters of a word make one mark.
            if all(dist(dot.middle, middle) > max(pitch * 2 / 3, word * (dot.hue == hue)) for dot in dots):
                dots.append(Dot(hue, paint - hue, tuple(middle)))
    for purity in (CLEWS, PURE):
        if all(_as_ends(purest := [dot for dot in dots if dot.purity <= purity])):
            return purest, tuple(drawn_out)
    return dots, tuple(drawn_out)


def _as_ends(dots: list[Dot]) -> tuple[list[Dot], list[Dot]]:
    """Green or blue is the start and red the goals; but any two lone dots are the two ends.

    Several red dots that are paler than the start are a search or a kind of ground.
    """
    dots = sorted(dots, key=lambda dot: dot.hue)
    if len(dots) == 2 or (len(dots) == 1 and dots[0].hue != RED):
        return dots[:1], dots[1:]
    starts = [dot for dot in dots if dot.hue == dots[0].hue < GREY]
    starts, goals = starts * (len(starts) == 1), [dot for dot in dots if dot.hue == RED]
    if starts and starts[0].purity < PALE and len(goals) > 1:
        goals = [dot for dot in goals if dot.purity < PALE]
    return starts, goals


def _places_under(painted: Array, kinds: tuple[int, ...], box: Box, layout: Layout) -> Array:
    """The floor that has a fair share of paint, and not just some that has bled over from its neighbour."""
    part = painted[box]
    pixels = np.divmod(np.flatnonzero(np.any([part == kind for kind in kinds], axis=0)), part.shape[1])
    rows, columns = layout.block_at(at + (span.start + 0.5) for at, span in zip(pixels, box, strict=True))
    blocks, counts = np.unique(rows * layout.floor.shape[1] + columns, return_counts=True)
    is_place = layout.places.ravel()[blocks]
    blocks, counts = blocks[is_place], counts[is_place]
    under = np.zeros_like(layout.floor)
    if len(blocks):
        under.flat[blocks[counts > np.sort(counts)[len(counts) * 3 // 4] / 4]] = True
    return under
