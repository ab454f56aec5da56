"""A picture as one ink sees it, and how much of the picture that explains."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...arrays import Array
from .coded import SAME, WALL_PAINT, Edges, Picture, apart, places_of
from .cut_up import HALF
from .framing import Drawing, drawings
from .inks import Ink
from .layout import Layout
from .paints import paints
from .regions import Box, Patches, breadth, closed, grown, in_box, whole

UNUSUAL, ODD = 0.8, 0.6
"""What is left of a score for each way in which a reading is unlike most mazes."""
_TILES_EXPLAIN = 0.9
"""The share of the original that a pixel for each of its tiles is taken to explain."""
_LEAST_STROKES = 30
_ORNAMENT = 1 / 3
"""How much an edge of paint or of the walls' texture counts against a reading, beside any other."""


@dataclass(frozen=True, eq=False)
class Tracing:
    picture: Picture
    ink: Ink
    edges: Edges
    """What a reading has to explain: the edges of the picture before it was lit or painted."""
    is_photo: bool = False
    is_sharp: bool = False
    """Whether each pixel may be a block: there are few colours, and no blur."""
    tiles: Picture | None = None
    """The picture of tiles, if this one has a pixel for each."""
    tilted: "Tracing | None" = None
    """The tracing that this one was straightened from."""
    blended: Array | None = None
    """Its strengths, if they are not just those of its colours."""

    @property
    def original(self) -> "Tracing":
        return self.tilted or self

    @property
    def is_tiled(self) -> bool:
        return self.tiles is not None

    @cached_property
    def strength(self) -> Array:
        return self.picture.look_up(self.ink.strengths) if self.blended is None else self.blended

    @cached_property
    def wall(self) -> Array:
        return self.picture.where(self.ink.strengths > HALF) if self.blended is None else self.blended > HALF

    @cached_property
    def _is_paint(self) -> Array:
        return paints(self.picture, self.ink) > 0

    @cached_property
    def paint(self) -> Array:
        return self.picture.where(self._is_paint)

    @cached_property
    def drawings(self) -> list[Drawing]:
        return drawings(self.wall)

    @cached_property
    def breadths(self) -> tuple[int, int]:
        """Of the walls and of the corridors, in pixels."""
        return breadth(self.wall), breadth(self.wall, False)

    @cached_property
    def _credits(self) -> tuple[Array, Array]:
        """[edge] -> whether it is an edge of the wall too, soft or ragged as that may be; and its weight."""
        reach = min(max(self.breadths) // 5, max(self.wall.shape) // 100)
        near = self.picture.near_edges(self.edges, max(2, reach)).T.copy()
        is_wall = (self.ink.strengths > HALF).take(near)
        is_in_wall = is_wall.all(axis=0)
        is_explained = np.asarray(is_wall.any(axis=0) & ~is_in_wall)
        is_ornament = self._is_paint.take(near).any(axis=0) | is_in_wall
        return is_explained, np.where(is_ornament & ~is_explained, _ORNAMENT, 1)

    def explained(self, box: Box) -> tuple[float, float]:
        """The share of the picture's edges that lie in the box, and the share of those that are wall's."""
        is_explained, weights = self._credits
        # An edge is placed at the pixel before it, and a soft one may lie a pixel off.
        blur = int(not self.is_tiled)
        rows, columns = (slice(span.start - 1 - blur, span.stop + blur) for span in box)
        is_within = in_box(places_of(self.edges), (rows, columns))
        if not is_within.any():
            return 0, 0
        share = is_explained[is_within].sum() / weights[is_within].sum()
        return float(is_within.mean()), float(share) * (_TILES_EXPLAIN if self.is_tiled else 1)

    def explained_between(self, layout: Layout) -> float:
        """The same share for ruled blocks, whose edges count only where their colours differ."""
        codes = layout.sampled(self.picture.codes)
        colours, is_paint = self.picture.colours[codes], self._is_paint[codes]
        explained = total = 0.0
        for one, other in (np.s_[1:, :], np.s_[:-1, :]), (np.s_[:, 1:], np.s_[:, :-1]):
            is_explained = layout.floor[one] != layout.floor[other]
            weights = np.where(is_paint[one] | is_paint[other], _ORNAMENT, 1)
            explained += is_explained.sum()
            total += np.where(is_explained, 1, weights * (apart(colours[one], colours[other]) > SAME)).sum()
        return explained / max(1, total)

    def without_table(self) -> "Tracing":
        """The tracing without the strokes that run off the picture, as the grain of a table does."""
        strokes = Patches(grown(self.wall, max(self.wall.shape) // 300), diagonal=True)
        least, most = strokes.boxes()
        is_whole = ((least > 0) & (most < np.subtract(self.wall.shape, 1))).all(axis=1)
        return replace(self, blended=self.strength * ~strokes.only(~is_whole))

    def joined_up(self) -> "Tracing":
        """The tracing without the breaks between typed strokes, as in +--+. They are shorter than a bar."""
        least, most = Patches(self.wall, diagonal=True).boxes()
        bar = int(np.quantile((most - least)[:, 0] + 1, 0.9)) if len(least) > _LEAST_STROKES else 0
        reaches = enumerate((bar // 2, bar // 3))
        down, across = (closed(self.strength, by, [axis]) for axis, by in reaches)
        return replace(self, blended=np.maximum(down, across), is_sharp=False)

    def opposes(self, other: "Tracing") -> bool:
        """Whether the two take quite different things for wall."""
        return not (self._is_wall(other.ink.wall) or other._is_wall(self.ink.wall))

    def _is_wall(self, colour: Array) -> bool:
        return bool(self.ink.strengths[apart(self.picture.colours[:WALL_PAINT], colour).argmin()] > HALF)

    def likelihood(self, thickness: int, corridor: int) -> float:
        """Walls are mostly of one flat colour, darker than the floor and no broader."""
        slimness = 1.3 * corridor / max(1, thickness)
        unusual = self.ink.is_light + self.ink.is_any_colour + self.is_tiled
        return float(UNUSUAL**unusual * np.clip(slimness**0.5, ODD, 1))

    @cached_property
    def promise(self) -> float:
        """The most that any reading in this ink could score."""
        return self.explained(whole(self.picture.codes))[1] ** 0.5 * self.likelihood(*self.breadths)
