"""A picture cut into blocks of floor and wall, and how well they match it when they are drawn back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Array
from ...places import Place
from .regions import Box, Patches, grown, runs, some_rows, spread

Places = tuple[Place, ...]
_MOST_MEASURED = 4_500_000
"""Finding the pieces of more blocks than this would take longer than solving them."""


@dataclass(frozen=True, eq=False)
class Layout:
    floor: Array
    rows: Array
    """Where each row of blocks begins, in pixels, and where the last one ends."""
    columns: Array
    cells: bool = False
    """Whether the blocks are the posts, walls and cells of a cell maze."""
    is_ruled: bool = False
    """Whether a line runs along every seam between the blocks."""
    corridor: int = 1
    """How many blocks broad a corridor is."""
    letters: Places = ()
    """The cells that hold a letter or a dot in the colour of the walls."""
    doors: Places = ()
    """The gaps in the outer wall."""
    enclosed: float = 0
    """For a maze that does not fill its box, the share of the floor within its outline that it keeps."""

    @cached_property
    def pieces(self) -> Patches | None:
        is_sound = self.floor.size > _MOST_MEASURED / 10 and self.is_tree
        return (
            None
            if self.corridor == 1 and (self.floor.size > _MOST_MEASURED or is_sound)
            else Patches(self.floor)
        )

    @property
    def pitch(self) -> float:
        """From one corridor to the next, or across a block, in pixels."""
        return float(self.rows[1 + self.cells] - self.rows[0]) * self.corridor

    @property
    def room(self) -> float:
        """The breadth of a block of floor, in pixels."""
        return float(min(np.diff(cuts)[int(self.cells)] for cuts in (self.rows, self.columns)))

    @property
    def area(self) -> float:
        """Of the floor, in blocks if it were drawn in them: two to a cell."""
        return np.count_nonzero(self.floor) / (self.corridor**2 / 2 if self.corridor > 1 else 1)

    @property
    def is_exact(self) -> bool:
        """Whether each block is a whole number of pixels, all alike."""
        return self.rows.dtype.kind == "i"

    @cached_property
    def open_floor(self) -> Array:
        """The floor, with those posts of a cell maze that no wall touches."""
        if not self.cells:
            return self.floor
        page, floor = np.pad(self.floor, 1, constant_values=True), self.floor.copy()
        floor[::2, ::2] = page[:-2:2, 1::2] & page[2::2, 1::2] & page[1::2, :-2:2] & page[1::2, 2::2]
        return floor

    @cached_property
    def places(self) -> Array:
        """The floor on which an end can stand."""
        if not self.cells:
            return self.floor
        places = np.zeros_like(self.floor)
        places[1::2, 1::2] = self.floor[1::2, 1::2]
        return places

    @cached_property
    def is_tree(self) -> bool:
        """Whether there is one way between any two places, as in most mazes."""
        floor = self.floor
        links = np.count_nonzero(floor[1:] & floor[:-1]) + np.count_nonzero(floor[:, 1:] & floor[:, :-1])
        return bool(np.count_nonzero(floor) == links + 1)

    @cached_property
    def roomy(self) -> float:
        """The share of the floor that is far broader than a corridor."""
        step = 1 if self.corridor == 1 else max(1, self.corridor // 2)
        part = self.open_floor[::step, ::step][:500, :500]
        if self.corridor > 1:
            squares = ~grown(~part, 3)
        else:
            squares = part[1:, 1:] & part[:-1, 1:] & part[1:, :-1] & part[:-1, :-1]
        return float(min(1, 2 * squares.sum() / max(1, part.sum())))

    @property
    def is_open_ground(self) -> bool:
        return self.roomy >= 1 / 2

    def is_near(self, block: Place, others: Iterable[Place]) -> bool:
        """Whether one of the others lies in the same cell or corridor, or in the next."""
        distances = (max(abs(a - b) for a, b in zip(block, other, strict=False)) for other in others)
        return any(distance <= 1 + 1.5 * self.corridor for distance in distances)

    def part(self, box: Box) -> "Layout":
        floor, (top, left) = self.floor[box], (span.start for span in box)

        def moved(places: Places) -> Places:
            shifted = ((row - top, column - left) for row, column in places)
            return tuple((r, c) for r, c in shifted if 0 <= r < len(floor) and 0 <= c < floor.shape[1])

        rows, columns = self.rows[top : box[0].stop + 1], self.columns[left : box[1].stop + 1]
        letters, doors = moved(self.letters), moved(self.doors)
        return replace(self, floor=floor, rows=rows, columns=columns, letters=letters, doors=doors)

    def padded(self, top: int, left: int) -> "Layout":
        """A block to a pixel, with wall added above and to the left."""
        rows, columns = np.arange(-top, len(self.rows)), np.arange(-left, len(self.columns))
        doors = tuple((row + top, column + left) for row, column in self.doors)
        return replace(
            self, floor=np.pad(self.floor, ((top, 0), (left, 0))), rows=rows, columns=columns, doors=doors
        )

    def middle(self, block: Sequence[Any]) -> list[Any]:
        """The pixel in the middle of a block, or those of arrays of rows and of columns."""
        return [
            (cuts[at] + cuts[at + 1]) / 2 for cuts, at in zip((self.rows, self.columns), block, strict=True)
        ]

    def middle_pixels(self, shape: tuple[int, ...]) -> list[Array]:
        """The rows and the columns, in a picture of this shape, that run through the blocks' middles."""
        middles = self.middle([np.arange(size) for size in self.floor.shape])
        return [at.astype(np.intp).clip(0, size - 1) for at, size in zip(middles, shape, strict=True)]

    def sampled(self, pixels: Array) -> Array:
        """[row, column] -> the pixel in the middle of the block."""
        return pixels[np.ix_(*self.middle_pixels(pixels.shape))]

    def block_at(self, pixel: Iterable[Any]) -> tuple[Array, Array]:
        """The block at a pixel or nearest to it, or those for arrays of rows and of columns."""
        down, across = (
            np.searchsorted(cuts[1:-1], at, "right")
            for cuts, at in zip((self.rows, self.columns), pixel, strict=True)
        )
        return down, across

    def fit(self, wall: Array, box: Box) -> float:
        """The share of the wall's edges in the box that lie at an edge of the blocks when drawn back."""
        slack = max(1, round(min(self.room / 4, 2 + self.room / 12)))
        offsets = np.arange(-slack, slack) + 0.5
        matched = []
        for turned in (False, True):
            side = wall[box].T if turned else wall[box]
            rows = some_rows(side)
            lines, at = np.divmod(np.concatenate(runs(side[rows])), side.shape[1] + 1)
            chosen = np.flatnonzero((at > 1) & (at < side.shape[1] - 1))
            chosen = chosen[spread(len(chosen), 2000)]
            points = [rows[lines[chosen], None] + 0.5, at[chosen, None] + offsets][:: -1 if turned else 1]
            blocks = self.block_at((points[0] + box[0].start, points[1] + box[1].start))
            near = blocks[not turned] if self.is_ruled else self.floor[blocks]
            matched.append((near != near[:, :1]).any(axis=1))
        found = np.concatenate(matched)
        return float(found.mean()) if len(found) else 1
