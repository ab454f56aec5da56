"""Propose readings of a picture, and score each by how much it explains and how like a maze it is."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from ...arrays import Array
from ..reading import BLOCKS, LATTICE, PIXELS
from .coded import Edges, Picture, apart
from .cut_up import HALF, Layout, cut_blocks, cut_cells, enlarged_blocks, unevenly_enlarged
from .doors import with_doors, without_furniture
from .framing import Drawing, boxes, corners_of, drawings, straightening
from .inks import DISTINCT, Ink
from .lattice import OBLONG, lattices
from .marks import paints
from .regions import Box, Patches, bounds, breadth, doors, is_outer_wall, outside, sides, whole

UNUSUAL, ODD = 0.8, 0.6
"""What is left of a score for each way in which a reading is unlike most mazes."""
_WITH_LOOPS = 0.98
_EXACT, _LEAST_FIT = 0.95, 0.6
"""The share of the walls' edges that a lattice explains if it is beyond doubt, and if it is worth keeping."""
_LEAST_CURLED_FIT = 0.85
"""The same for a photograph, whose page may be too curled for straight lines."""
ICON = 64
"""A picture no larger than this has a block to a pixel."""


@dataclass(frozen=True, eq=False)
class Tracing:
    """A picture as one ink sees it."""

    picture: Picture
    ink: Ink
    edges: Edges
    """What a reading has to explain: the edges of the picture before it was lit or painted."""
    is_photo: bool = False
    is_sharp: bool = False
    """Whether each pixel may be a block: there are few colours, and no blur."""
    tilted: "Tracing | None" = None
    """The tracing that this one was straightened from."""
    blended: Array | None = None
    """Its strengths, if it was straightened."""
    fidelity: float = 1
    """The share of the original that the picture explains, if it is a pixel for each of its tiles."""

    @cached_property
    def strength(self) -> Array:
        return self.picture.look_up(self.ink.strengths) if self.blended is None else self.blended

    @cached_property
    def wall(self) -> Array:
        return self.picture.where(self.ink.strengths > HALF) if self.blended is None else self.blended > HALF

    @cached_property
    def paint(self) -> Array:
        return self.picture.look_up(paints(self.picture, self.ink) > 0)

    @cached_property
    def drawings(self) -> list[Drawing]:
        return drawings(self.wall)

    @cached_property
    def _is_explained(self) -> Array:
        """[edge] -> whether it is an edge of the wall too."""
        is_wall = self.ink.strengths[self.picture.near_edges(self.edges)] > HALF
        return np.asarray(is_wall.any(axis=1) & ~is_wall.all(axis=1))

    def explained(self, box: Box) -> tuple[float, float]:
        """The share of the picture's edges that lie in the box, and the share of those that are wall's."""
        (rows, across), (columns, down) = self.edges
        is_within = np.ones(len(self._is_explained), bool)
        for at, span in zip((np.append(rows, down), np.append(across, columns)), box, strict=True):
            is_within &= (at >= span.start - 2) & (at <= span.stop)
        if not is_within.any():
            return 0, 0
        return float(is_within.mean()), self.fidelity * float(self._is_explained[is_within].mean())

    @property
    def is_light(self) -> bool:
        return bool(self.ink.wall.sum() > self.ink.floor.sum())

    def opposes(self, other: "Tracing") -> bool:
        """Whether the two take quite different things for wall. Evening the light changes all colours."""
        is_distinct = apart(self.ink.wall, other.ink.wall) > DISTINCT and not (
            self.is_photo or other.is_photo
        )
        return bool(is_distinct or self.is_light != other.is_light)

    @cached_property
    def likelihood(self) -> float:
        """Walls are mostly of one colour, darker than the floor and no broader."""
        is_paper = self.is_light and (self.ink.strengths[self.picture.sample] > HALF).mean() > 2 / 3
        slimness = 1.3 * breadth(self.wall, False) / max(1, breadth(self.wall))
        unusual = int(self.is_light) + int(is_paper) + int(self.ink.is_any_colour)
        return float(UNUSUAL**unusual * np.clip(slimness**0.5, ODD, 1))

    @property
    def promise(self) -> float:
        """The most that any reading in this ink could score."""
        return self.explained(whole(self.picture.codes))[1] ** 0.5 * self.likelihood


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
    is_clews: bool = False
    """Whether Clew drew the picture, so that there is nothing to doubt."""

    @property
    def is_plausible(self) -> bool:
        """The more of the picture a reading leaves out, the more like a maze it has to be."""
        return self.fit > (0.6 if self.format == PIXELS else 0.5) and self.reach * self.fit + self.sense > 1.1

    @property
    def score(self) -> float:
        """A block to a pixel can explain anything, so it counts for half."""
        return self.reach**0.5 * self.fit * self.sense / (2 if self.format == PIXELS else 1)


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
            drafts.append(Draft(seen, name, layout, reach, fit * explained, sense * tracing.likelihood))
            if fit * sense > _EXACT and reach > (1 / 3 if layout.doors is None else _EXACT):
                return drafts[-1:]
            if tracing.fidelity < 1 or (reach > _EXACT and _is_pixel_art(layout)):
                return drafts
    return drafts + _on_pixels(tracing) if format in (None, PIXELS) else drafts


def _boxes(tracing: Tracing) -> Iterator[tuple[Tracing, Box]]:
    """Where the maze may be: in the picture as it is, or as it would be if seen square on."""
    wall = tracing.wall
    box, tried = bounds(wall), []
    # Scattered obstacles have floor all round them, whereas an outer wall has a margin.
    everything = box if sum(side.mean() > 2 / 3 for side in sides(wall[box])) > 2 else whole(wall)
    if tracing.is_sharp and (min(wall.shape) <= ICON or _is_pixel_art(enlarged_blocks(wall, everything))):
        tried.append(everything)
        yield tracing, everything
    corners = corners_of(tracing.drawings[0].body)
    if corners is not None and abs(corners - np.roll(corners, 1, axis=0)).min(axis=1).max() > 2:
        matrix, size, box = straightening(corners)
        if 0 < size[0] * size[1] < 2 * wall.size:
            picture, strength = tracing.picture.projected(matrix, size, tracing.strength)
            yield Tracing(picture, tracing.ink, [], is_photo=True, tilted=tracing, blended=strength), box
    for box in chain(boxes(wall, tracing.drawings[0]), [everything] * tracing.is_sharp):
        if min(wall[box].shape) > 2 and not any(_is_like(box, other) for other in tried):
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
    wall = tracing.wall
    if format == BLOCKS or (format is None and tracing.is_sharp):
        exact = unevenly_enlarged(enlarged_blocks(wall, box))
        is_fine = breadth(exact.floor) <= 2 and breadth(exact.floor, False) <= 4
        if format or is_fine or exact.room > 1 or max(wall.shape) <= ICON:
            yield with_doors(exact), 1
    for rows, columns in lattices(wall[box]):
        rows, columns = (
            lines._replace(middles=lines.middles + span.start)
            for lines, span in zip((rows, columns), box, strict=True)
        )
        cut, name = (cut_cells, LATTICE) if rows.thickness else (cut_blocks, BLOCKS)
        if format in (None, name) and (layout := cut(tracing.strength, tracing.paint, rows, columns)):
            fit = layout.fit(wall, box)
            if fit > (_LEAST_CURLED_FIT if tracing.is_photo else _LEAST_FIT) or not layout.cells:
                layout = with_doors(without_furniture(layout))
                if layout.roomy < 1 / 2 or (fit > _EXACT and layout.room > 5):
                    yield layout, fit
                if fit > _EXACT and layout.roomy < 1 / 4:
                    return


def _sense(layout: Layout) -> float:
    floor = layout.floor
    if not floor.any():
        return 0
    # With the colours the wrong way round, the outer wall passes for a corridor all round.
    is_enclosed = layout.doors is not None or is_outer_wall(~floor, gaps=4)
    pieces = layout.pieces
    main = pieces.only(pieces.areas > pieces.areas.max() / 4) if pieces else floor
    inner = main[bounds(main)]
    rings = 0
    if min(inner.shape) > (9 if layout.cells else 3) and is_outer_wall(inner):
        # At the picture's very edge it counts twice, unless it is just open ground round some obstacles.
        is_narrow = np.concatenate(sides(inner[1:-1, 1:-1])).mean() < 1 / 2
        rings = 1 if is_enclosed else 2 * int(is_narrow)
    height, width = (np.diff(cuts).mean() for cuts in (layout.rows, layout.columns))
    unusual = int(not is_enclosed) + int(max(height / width, width / height) > OBLONG)
    joined = pieces.joined * (1 if layout.is_tree else _WITH_LOOPS) if pieces else 1
    return float(joined * UNUSUAL**unusual * ODD ** (rings + layout.roomy))


def _on_pixels(tracing: Tracing) -> list[Draft]:
    """A block to a pixel, within the outline of the main drawing. It explains anything, so it counts less."""
    wall, strokes = tracing.wall, tracing.drawings[0].strokes
    box = bounds(strokes)
    corridor = max(1, breadth(strokes[box], False))
    paper = outside(strokes[box], corridor + corridor // 4)
    pieces = Patches(~(wall[box] | paper))
    if not pieces.count:
        return []
    floor = np.zeros_like(wall)
    floor[box] = pieces.only(pieces.areas > pieces.areas.max() / 4)
    gaps = [(r + box[0].start, c + box[1].start) for r, c in doors(floor[box], paper, corridor // 2)]
    layout = Layout(floor, np.arange(len(wall) + 1), np.arange(wall.shape[1] + 1), doors=tuple(gaps))
    sense = pieces.joined * (1 if len(gaps) <= 2 else UNUSUAL) * tracing.likelihood
    reach, explained = tracing.explained(box)
    # The far side of the outer wall is accounted for, but strokes that enclose no floor are not.
    fit = min(1, layout.fit(wall, box) + float(np.mean(floor[box])) / 2)
    return [Draft(tracing, PIXELS, layout, reach, explained * fit, sense)]
