"""Propose readings of a picture, and score each by how much it explains and how like a maze it is."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from ...model.backdrop import Placement
from ..reading import BLOCKS, LATTICE, PIXELS
from .cut_up import MOST_LETTERS, cut_blocks, cut_cells, enlarged_blocks, unevenly_enlarged
from .framing import boxes, corners_of, straightening
from .freehand import dark_dots
from .inks import blend
from .lattice import OBLONG, lattices
from .layout import Layout, Places
from .outline import outlined, with_gaps, within_outline, without_furniture
from .regions import Box, Patches, bounds, breadth, is_outer_wall, sides, whole
from .tracing import ODD, UNUSUAL, Tracing

_SOME, _MOST, NEARLY_ALL = 0.4, 0.8, 0.88
_LEAST_REACH = 1 / 8
_BEYOND_CHANCE = 20
"""The area from which on a floor of corridors in one piece is no accident."""
_MARKS = 0.02
"""More of a picture than this in colour is a route."""
_WITH_LOOPS = 0.98
_EXACT, _LEAST_FIT = 0.95, 0.6
"""The share of the walls' edges that a lattice explains if it is beyond doubt, and if it is worth keeping."""
_LEAST_CURLED_FIT = 0.85
"""The same for a photograph, whose page may be too curled for straight lines."""
_MOST_SEARCHED = 100_000
"""The most blocks that are searched for an odd shade."""
_SHADE = 0.08
ICON = 64
"""A picture no larger than this has a block to a pixel."""


@dataclass(frozen=True, eq=False)
class Draft:
    """One reading of the walls."""

    tracing: Tracing
    format: str
    layout: Layout
    reach: float
    """The share of the picture's edges that lie in the maze's box."""
    fit: float
    """The share of those that the reading accounts for, when it is drawn back."""
    sense: float
    """How like a maze it is: all in one piece, enclosed, and made of corridors."""
    ends: Places = ()
    """On a marked board, the start and the goal. Such a reading accounts for every block."""

    @cached_property
    def likelihood(self) -> float:
        """Of such walls. Ruling cuts every stroke to one breadth, so ruled blocks are measured as blocks."""
        floor, tracing = self.layout.floor, self.tracing.original
        return tracing.likelihood(
            *((breadth(floor, False), breadth(floor)) if self.layout.is_ruled else tracing.breadths)
        )

    @property
    def score(self) -> float:
        """A block to a pixel can explain anything, so it counts for half."""
        score = self.reach**0.5 * self.fit * self.sense * self.likelihood
        return float(score / 2 if self.format == PIXELS else score)

    @property
    def is_plausible(self) -> bool:
        """A reading explains nearly all of the picture, or else is a maze that chance would not make."""
        layout = self.layout
        if self.sense > NEARLY_ALL and layout.area > _BEYOND_CHANCE:
            # An outline keeps only what looks like a maze, so its sense proves less.
            is_large = layout.area > 3 * _BEYOND_CHANCE
            is_telling = self.format != PIXELS and not layout.enclosed and is_large
            # Any part of a maze makes one, but it is small or has many doors.
            least_reach = _LEAST_REACH if is_large and len(layout.doors) <= 2 else 1 / 2
            return self.fit > (_SOME if is_telling else 2 / 3) and self.reach > least_reach
        return self.reach * self.fit > _MOST and self.sense > _SOME

    @property
    def fills_its_box(self) -> bool:
        """Whether a lattice explains its own box, whatever lies round that."""
        is_whole = len(self.layout.doors) <= 2 and self.layout.area > _BEYOND_CHANCE
        return self.format != PIXELS and self.fit > NEARLY_ALL and is_whole and self.reach > _LEAST_REACH

    @property
    def may_be_maze(self) -> bool:
        return self.is_plausible or self.fills_its_box

    @property
    def is_good(self) -> bool:
        """Whether there is no need to look at the picture in other ways."""
        is_usual = self.likelihood > ODD and not self.tracing.ink.is_any_colour
        return self.is_plausible and is_usual and self.fit * self.sense > _MOST

    @property
    def may_have_no_solution(self) -> bool:
        """Whether it is safe to say that the maze has no solution. A coloured route may hide a way."""
        layout, tracing = self.layout, self.tracing
        is_clean = self.format != PIXELS and not tracing.is_photo and tracing.paint.mean() < _MARKS
        return bool(is_clean and self.fit > NEARLY_ALL and not (layout.cells and layout.roomy > 1 / 10))

    @property
    def placement(self) -> Placement:
        layout = self.layout
        rows, columns = (
            (cuts[::2] + cuts[1::2]) / 2 if layout.cells else cuts for cuts in (layout.rows, layout.columns)
        )
        matrix = tuple(map(tuple, self.tracing.picture.matrix.tolist()))
        return Placement(tuple(rows.tolist()), tuple(columns.tolist()), matrix)


def propose(tracing: Tracing, format: str | None) -> list[Draft]:
    """The readings in this ink, of the given format or of any. It stops at one that is beyond doubt."""
    if not tracing.wall.any() or tracing.wall.all():
        return []
    drafts = []
    for seen, box in _boxes(tracing) if format != PIXELS else ():
        reach, explained = tracing.explained(box if seen is tracing else bounds(tracing.drawings[0].body))
        for layout, fit in _layouts(seen, box, format):
            sense = _sense(layout)
            name = LATTICE if layout.cells else BLOCKS
            share = seen.explained_between(layout) if layout.is_ruled else explained
            drafts.append(Draft(seen, name, layout, reach, fit * share, sense))
            if fit * sense > _EXACT and (reach > _EXACT or _has_its_share(layout, reach, tracing)):
                return drafts[-1:]
            if reach > _EXACT and not tracing.is_tiled and _is_pixel_art(layout):
                return drafts
    drafts += [_on_pixels(tracing)] if format in (None, PIXELS) else []
    return [draft for draft in drafts if draft.layout.places.any()]


def _has_its_share(layout: Layout, reach: float, tracing: Tracing) -> bool:
    """Whether a rectangle holds most of its drawing's edges. A part that lacks a wall makes a maze too."""
    return not layout.enclosed and reach > 2 / 3 / len(tracing.drawings)


def _boxes(tracing: Tracing) -> Iterator[tuple[Tracing, Box]]:
    """Where the maze may be: in the picture as it is, or as it would be if seen square on."""
    wall = tracing.wall
    box, tried = bounds(wall | tracing.paint), []
    # Scattered obstacles have floor all round them, whereas an outer wall has a margin.
    everything = box if sum(side.mean() > 2 / 3 for side in sides(wall[box])) > 2 else whole(wall)
    if tracing.is_sharp and (min(wall.shape) <= ICON or _is_pixel_art(enlarged_blocks(wall, everything))):
        tried.append(everything)
        yield tracing, everything
    corners = None if tracing.is_tiled else corners_of(tracing.drawings[0].body)
    if corners is not None and abs(corners - np.roll(corners, 1, axis=0)).min(axis=1).max() > 2:
        matrix, size, box = straightening(corners)
        if 0 < size[0] * size[1] < 2 * wall.size:
            picture, strength = tracing.picture.projected(matrix, size, tracing.strength)
            yield Tracing(picture, tracing.ink, [], is_photo=True, tilted=tracing, blended=strength), box
    for box in chain(boxes(wall, tracing.drawings[0]), [] if tracing.is_photo else [everything]):
        # Among tiles, only an outer wall tells the maze from those round it.
        is_apart = not tracing.is_tiled or box is everything or is_outer_wall(wall[box])
        if is_apart and min(wall[box].shape) > 2 and not any(_is_like(box, other) for other in tried):
            tried.append(box)
            yield tracing, box
            if tracing.is_photo and corners is None:
                return


def _is_like(box: Box, other: Box) -> bool:
    ends = np.array([[(span.start, span.stop) for span in each] for each in (box, other)])
    return bool(np.ptp(ends, axis=0).max() <= np.ptp(ends) / 100)


def _is_pixel_art(layout: Layout) -> bool:
    return layout.is_exact and breadth(layout.floor) <= 1 >= breadth(layout.floor, False)


def _layouts(tracing: Tracing, box: Box, format: str | None) -> Iterator[tuple[Layout, float]]:
    """Ways to cut up the box, each with the share of the walls' edges that it explains.

    Any drawing can be cut into tiny blocks or cells, but then its corridors are many of them broad.
    """
    wall, is_icon = tracing.wall, max(tracing.wall.shape) <= ICON
    if format == BLOCKS or (format is None and tracing.is_sharp):
        exact = unevenly_enlarged(enlarged_blocks(wall, box))
        is_fine = breadth(exact.floor) <= 2 and breadth(exact.floor, False) <= 4
        if format or is_fine or exact.room > 1 or is_icon:
            yield _with_outline(exact, 1, tracing, box)
    least_fit = _LEAST_CURLED_FIT if tracing.is_photo else _LEAST_FIT
    if is_icon and tracing.is_sharp:
        # A pixel's slack lets almost any lattice fit so small a picture.
        least_fit = _EXACT
    for rows, columns in () if tracing.is_tiled else lattices(wall[box]):
        rows, columns = (
            lines._replace(middles=lines.middles + span.start)
            for lines, span in zip((rows, columns), box, strict=True)
        )
        layout = cut_blocks(tracing.strength, tracing.paint, rows, columns) if format != LATTICE else None
        if not layout and format != BLOCKS:
            layout = cut_cells(tracing.strength, tracing.paint, rows, columns)
        if not layout:
            continue
        fit = layout.fit(wall, box)
        if layout.cells and fit <= least_fit:
            continue
        layout, fit = _with_outline(layout, fit, tracing, box)
        is_walled = not layout.cells or is_outer_wall(~layout.floor, gaps=4)
        if not layout.is_open_ground or (fit > _EXACT and layout.room > 5 and is_walled):
            yield layout, fit
        if fit > _EXACT and layout.roomy < 1 / 4:
            return


def _with_outline(layout: Layout, fit: float, tracing: Tracing, box: Box) -> tuple[Layout, float]:
    """The layout within the outline of its shape, unless it has none, or half of the drawing lies outside."""
    layout = without_furniture(layout)
    if (shaped := outlined(layout)) and (shaped_fit := shaped.fit(tracing.wall, box)) > fit / 2:
        return _with_shades(shaped, tracing), shaped_fit
    return _with_shades(with_gaps(layout), tracing), fit


def _with_shades(layout: Layout, tracing: Tracing) -> Layout:
    """A few blocks in a flat shade between wall and floor are like letters, if no doors give the ends."""
    if (
        layout.cells
        or layout.letters
        or len(layout.doors) > 1
        or tracing.is_photo
        or layout.floor.size > _MOST_SEARCHED
    ):
        return layout
    picture, ink = tracing.picture, tracing.ink
    shares, is_shade = blend(picture.colours, ink.floor, ink.wall)
    shaded = np.argwhere(
        (is_shade & (shares > _SHADE) & (shares < 1 - _SHADE))[layout.sampled(picture.codes)]
    )
    if tracing.is_tiled and len(shaded) > MOST_LETTERS:
        return layout
    floor = layout.floor.copy()
    floor[tuple(shaded.T)] |= len(shaded) == 2
    return replace(layout, floor=floor, letters=tuple(map(tuple, shaded[: MOST_LETTERS + 1].tolist())))


def _sense(layout: Layout) -> float:
    floor = layout.floor
    if not floor.any():
        return 0
    # With the colours the wrong way round, the outer wall passes for a corridor all round.
    is_enclosed = bool(layout.enclosed) or is_outer_wall(~floor, gaps=4)
    pieces = layout.pieces
    main = pieces.only(pieces.areas > pieces.areas.max() / 4) if pieces else floor
    inner = main[bounds(main)]
    rings = 0
    if min(inner.shape) > (9 if layout.cells else 3) and is_outer_wall(inner):
        # At the picture's very edge it counts twice, unless it is just open ground round some obstacles.
        is_narrow = np.concatenate(sides(inner[1:-1, 1:-1])).mean() < 1 / 2
        rings = 1 if is_enclosed else 2 * int(is_narrow)
    height, width = (np.diff(cuts).mean() for cuts in (layout.rows, layout.columns))
    joined = pieces.joined * (1 if layout.is_tree else _WITH_LOOPS) if pieces else 1
    # Cells may be oblong if they make a perfect maze, as typed ones do.
    unusual = int(not is_enclosed) + int(max(height / width, width / height) > OBLONG and joined < 1)
    return float(joined * (layout.enclosed or 1) * UNUSUAL**unusual * ODD ** (rings + layout.roomy))


def _on_pixels(tracing: Tracing) -> Draft:
    """A block to a pixel, within the outline of the main drawing if it has one."""
    wall, strokes = tracing.wall, tracing.drawings[0].strokes
    box = bounds(strokes)
    corridor = max(2, breadth(strokes[box], False))
    floor = ~wall | dark_dots(wall, breadth(strokes[box]), corridor)
    page = Layout(floor, np.arange(len(wall) + 1), np.arange(wall.shape[1] + 1), corridor=corridor)
    if not (layout := within_outline(page, strokes)):
        layout, box = page, whole(wall)
    joined = (layout.enclosed or ODD) * (layout.pieces.joined if layout.pieces else 1)
    sense = joined * UNUSUAL**layout.roomy * (1 if len(layout.doors) <= 2 else UNUSUAL)
    reach, explained = tracing.explained(box)
    # The far side of the outer wall is accounted for, but strokes that enclose no floor are not.
    fit = min(1, layout.fit(wall, box) + float(np.mean(layout.floor[box])) / 2)
    if not layout.enclosed:
        # With no outline, nothing tells the obstacles from the letters round them but their size.
        pieces = Patches(wall, diagonal=True)
        fit *= float((pieces.lengths > max(wall.shape) / 20)[pieces.labels].mean())
    # The places of such a maze are the file's pixels, though the picture be cropped.
    matrix = tracing.picture.matrix
    layout = layout.padded(*(round(matrix[axis, 2] / matrix[axis, axis]) for axis in (0, 1)))
    return Draft(tracing, PIXELS, layout, reach, explained * fit, sense)
