"""What is drawn on the floor in colour: the start, the goals and a route."""

from dataclasses import replace
from math import dist
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...model.maze import MAX_GOALS
from ...places import Place
from ..reading import BLOCKS, PIXELS
from .blots import blots_in
from .coded import SAME, Picture, apart
from .cut_up import HALF
from .drafts import Draft
from .inks import DISTINCT
from .layout import Layout
from .legends import without_legend
from .paints import CLEWS, GREY, PALE, PURE, RED, paints
from .regions import Box, Patches, bounds, grown, in_box, nearest, round_about, spread, widened

_MOST_DOTS = 4
_SAMPLED_SIDE = 101
_ALL_PAINTED = 0.9
_SPECK = 16
"""A patch of pure colour with more pixels than this is seen, however broad the corridors."""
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
    are_clews: bool = False
    """Whether both ends are marked in Clew's own colours."""
    blots: tuple[Place, ...] = ()
    """Dots of grey or of a faint tint. They are looked for only if the ends are not clear."""


_UNMARKED = Marks([], [], [], False, [])


def find_marks(draft: Draft) -> Marks:
    if draft.ends:
        return _UNMARKED._replace(starts=[draft.ends[0]], goals=[draft.ends[1]])
    picture, layout = draft.tracing.picture, draft.layout
    spans = zip(
        (layout.rows, layout.columns), bounds(grown(layout.floor, 1)), picture.codes.shape, strict=True
    )
    rows, columns = (
        slice(*cuts[[span.start, span.stop]].astype(int).clip(0, size)) for cuts, span, size in spans
    )
    box = rows, columns
    floor_codes = _floor_codes(draft, box)
    table = _paints_on_floor(draft, floor_codes)
    marks = _coloured_marks(draft, table, box) if picture.where(table > 0).any() else _UNMARKED
    # Two doors or letters are better evidence than a blot, which may be a smudge or a watermark.
    has_ends = (marks.starts and marks.goals) or 2 in (len(layout.doors), len(layout.letters))
    if has_ends or not (blots := blots_in(draft, floor_codes, table == 0, box)).any():
        return marks
    if (middles := _middles(blots, GREY + PALE, layout.pitch)) is None:
        # In a freehand picture, a long grey patch is more likely a shadow than a route.
        trails = [] if draft.format == PIXELS else [_places_under(blots, box, layout)]
        return marks._replace(trails=[*marks.trails, *trails])
    blocks = (layout.block_at((row + rows.start, column + columns.start)) for row, column in middles)
    places = (nearest(layout.places, block, layout.corridor) for block in blocks)
    return marks._replace(blots=tuple(dict.fromkeys(filter(None, places))))


def _coloured_marks(draft: Draft, table: Array, box: Box) -> Marks:
    picture, layout = draft.tracing.picture, draft.layout
    painted = without_legend(picture.look_up(table), picture)
    dots, lines = _dots_and_lines(picture, painted, box, layout.pitch)
    # A dot that colours a whole block cannot mean the next one.
    reach = 0 if draft.format == BLOCKS and draft.tracing.ink.is_any_colour else layout.corridor
    placed = [
        (nearest(layout.places, layout.block_at(dot.middle), reach) or _door_at(dot, layout), dot)
        for dot in dots
    ]
    in_walls = [tuple(map(int, layout.block_at(dot.middle))) for place, dot in placed if not place]
    if len(placed) < 2:
        beside = widened(box, int(_BESIDE * layout.pitch), painted.shape)
        outer = _dots_and_lines(picture, painted, beside, layout.pitch)[0]
        outer = [dot for dot in outer if not in_box(dot.middle, box) and _is_on_paper(dot, draft)]
        placed += [(door, dot) for dot in outer if (door := _door_at(dot, layout)) or not dots]
    purest = {place: dot for place, dot in reversed(placed) if place}
    places = {dot: place for place, dot in placed if place and purest[place] is dot}
    starts, goals = ([places[dot] for dot in ends] for ends in _as_ends([*places]))
    kinds = dict.fromkeys([lines, tuple(paint for paint in lines if paint < PALE)])
    trails = [_places_under(np.isin(painted[box], kind), box, layout) for kind in kinds if kind]
    are_clews = bool(starts and goals) and all(dot.purity == CLEWS for dot in places)
    has_other_dots = not all(place for place, _ in placed)
    return Marks(starts, goals, [*places.values(), *in_walls], has_other_dots, trails, are_clews)


def _is_on_paper(dot: Dot, draft: Draft) -> bool:
    """Whether a dot lies on the ground that the maze does, and not on a window's title bar."""
    picture = draft.tracing.picture
    window = round_about(tuple(map(int, dot.middle)), int(draft.layout.pitch), picture.codes.shape)
    is_floor = apart(picture.colours, draft.tracing.ink.floor) <= 2 * SAME
    row = picture.codes[int(dot.middle[0]), window[1]]
    return bool(is_floor[row].mean() > 1 / 5)


def _door_at(dot: Dot, layout: Layout) -> Place | None:
    """Beside the maze, a dot or an arrow can only point at a door."""
    # Freehand corridors are measured where they are narrow.
    reach = _BESIDE * layout.pitch * (2 if layout.corridor > 1 else 1)
    near = (door for door in layout.doors if dist(layout.middle(door), dot.middle) < reach)
    return next(near, None)


def _floor_codes(draft: Draft, box: Box) -> Array:
    """A sample of the floor's pixels."""
    layout, tracing = draft.layout, draft.tracing
    rows, columns = np.ix_(*(span.start + spread(span.stop - span.start, _SAMPLED_SIDE) for span in box))
    codes = tracing.picture.codes[rows, columns][layout.places[layout.block_at((rows, columns))]]
    return np.asarray(codes[tracing.ink.strengths[codes] <= HALF])


def _paints_on_floor(draft: Draft, floor_codes: Array) -> Array:
    """[code] -> its paint. A floor in another colour than the page, as in a plot, is plain too."""
    picture, ink, layout = draft.tracing.picture, draft.tracing.ink, draft.layout
    is_sharp = layout.is_exact and layout.corridor == 1 and not layout.cells
    table = paints(picture, ink, is_sharp)
    if len(floor_codes) and (table[floor_codes] > 0).mean() > _ALL_PAINTED:
        floor = picture.colours[np.bincount(floor_codes).argmax()].astype(np.float32)
        table *= paints(picture, replace(ink, floor=floor), is_sharp) > 0
    return table


def _dots_and_lines(
    picture: Picture, painted: Array, box: Box, pitch: float
) -> tuple[list[Dot], tuple[int, ...]]:
    """The dots in a box of [row, column] -> paint, and the paints that are drawn out into lines."""
    part, found, colours = painted[box], {}, {}
    for paint in np.flatnonzero(np.bincount(part[part > 0])).tolist():
        mask = part == paint
        found[paint] = _middles(mask, paint, pitch)
        codes = picture.codes[box][mask]
        colours[paint] = picture.colours[codes[spread(len(codes), 1000)]].mean(axis=0)
    lines = tuple(paint for paint in found if found[paint] is None)

    def is_crumb_of(line: int, paint: int) -> bool:
        """Blur makes a line paler at its rim, and compression shifts its hue here and there."""
        is_alike = paint == line + PALE - PURE or apart(colours[paint], colours[line]) < DISTINCT
        return bool(paint > PURE and is_alike)

    dots: list[Dot] = []
    for paint in (paint for paint in found if not any(is_crumb_of(line, paint) for line in lines)):
        for row, column in found[paint] or ():
            dot = Dot(paint % PURE, paint - paint % PURE, (row + box[0].start, column + box[1].start))
            if all(dist(dot.middle, other.middle) > pitch * 2 / 3 for other in dots):
                dots.append(dot)
    for purity in (CLEWS, PURE):
        if all(_as_ends(purest := [dot for dot in dots if dot.purity <= purity])):
            return purest, lines
    return dots, lines


def _middles(mask: Array, paint: int, pitch: float) -> list[list[float]] | None:
    """The middles of one paint's dots; None if it is drawn out into lines, or dotted along one."""
    patches = Patches(mask, diagonal=True)
    least, most = patches.boxes()
    areas, lengths = patches.areas, patches.lengths
    speck = pitch**2 / 50 if paint > PALE else min(_SPECK, pitch**2 / 50)
    is_seen = (areas > areas.max() / 4) & (areas > speck)
    fullness = np.where(lengths < 3 * pitch, 0.4, 0.7)
    is_round = (areas > fullness * lengths**2.0) & (lengths < max(mask.shape) / 3)
    is_line = is_seen & (lengths > 2 * pitch) & ~is_round
    if is_line.any() or is_seen.sum() > (MAX_GOALS if paint == RED + CLEWS else _MOST_DOTS):
        return None
    middles = (least + most + 1)[is_seen & (areas > lengths**2.0 / 8)] / 2
    is_word = (
        paint > PURE
        and len(middles) > 1
        and np.ptp(middles, axis=0).max() < min(3 * pitch, 5 * lengths.max())
    )
    return list((middles.mean(axis=0, keepdims=True) if is_word else middles).tolist())


def _as_ends(dots: list[Dot]) -> tuple[list[Dot], list[Dot]]:
    """Green or blue is the start and red the goals; but a lone dot among those of one other hue is the start.

    Several red dots with no start, or paler than it, are arrows, a search or a kind of ground.
    """
    dots = sorted(dots, key=lambda dot: dot.hue)
    if len(dots) == 2 or (len(dots) == 1 and dots[0].hue != RED):
        return dots[:1], dots[1:]
    starts = [dot for dot in dots if dot.hue == dots[0].hue < GREY]
    goals = [dot for dot in dots if dot.hue == RED]
    is_lone_red = len(goals) == 1 and len(starts) == len(dots) - 1
    if is_lone_red and len(starts) > 1:
        return goals, starts
    starts = starts if len(starts) == 1 else []
    if len(goals) > 1:
        goals = [dot for start in starts for dot in goals if dot.purity < PALE or start.purity == PALE]
    return starts, goals


def _places_under(paint: Array, box: Box, layout: Layout) -> Array:
    """The floor that has a fair share of the paint in a box, and not just a fringe along its walls."""
    pixels = np.divmod(np.flatnonzero(paint), paint.shape[1])
    points = [at + (span.start + 0.5) for at, span in zip(pixels, box, strict=True)]
    rows, columns = layout.block_at(points)
    is_central = abs(np.subtract(points, layout.middle((rows, columns)))).max(axis=0) < 1 + layout.room / 4
    blocks, counts = np.unique((rows * layout.floor.shape[1] + columns)[is_central], return_counts=True)
    is_place = layout.places.ravel()[blocks]
    blocks, counts = blocks[is_place], counts[is_place]
    under = np.zeros_like(layout.floor)
    if len(blocks):
        under.flat[blocks[counts > np.sort(counts)[len(counts) * 3 // 4] / 4]] = True
    return under
