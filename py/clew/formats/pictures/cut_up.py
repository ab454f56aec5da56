"""Cut a picture into blocks along a lattice, and draw the blocks back to compare them with it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Array
from ...places import Place
from .lattice import Lines
from .regions import Box, Patches, grown, runs, some_rows, spread

Places = tuple[Place, ...]
HALF = 127
"""A pixel of greater strength is wall."""
_FEW = 0.1
"""The share of the cells or blocks that may hold a letter, an arrow or a smudge."""
MOST_LETTERS = 8
"""More than this number the cells, or are dirt."""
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

    def sampled(self, pixels: Array) -> Array:
        """[row, column] -> the pixel in the middle of the block."""
        middles = self.middle([np.arange(size) for size in self.floor.shape])
        down, across = (
            at.astype(np.intp).clip(0, size - 1) for at, size in zip(middles, pixels.shape, strict=True)
        )
        return pixels[down[:, None], across]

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


def probes(starts: Array, stops: Array, size: int, most: int = 12) -> Array:
    """[probe, span] -> pixels spread evenly over each span; its middle one if it holds none."""
    middles = np.floor((starts + stops) / 2)
    first, last = (
        np.where(stops - starts >= 1, end, middles) for end in (np.ceil(starts - 0.5), np.ceil(stops - 1.5))
    )
    count = int(min(most, max(1, (last - first).max() + 1)))
    return np.linspace(first, last, count).round().astype(np.intp).clip(0, size - 1)


def cores(starts: Array, stops: Array, size: int) -> Array:
    """Probes of each span that keep clear of its blurred ends."""
    inset = (stops - starts) / 6 + 0.4
    return probes(starts + inset, stops - inset, size)


def shares(mask: Array, rows: Array, columns: Array) -> Array:
    """[row, column] -> the share of the block's probes that are true."""
    down = sum(mask.take(row, axis=0).view(np.uint8) for row in rows)
    total = sum(np.take(down, column, axis=1).astype(np.uint16) for column in columns)
    return np.divide(total, len(rows) * len(columns), dtype=np.float32)


def _barriers(strength: Array, paint: Array, level: Lines, along: Array) -> Array:
    """[line, span] -> the strength of the weakest point of whatever lies across the way.

    Where a coloured mark hides part of a wall, the rest of the wall speaks for it, but a speck does not.
    """
    reach = level.thickness / 2 + (level.pitch - level.thickness) / 4
    band = probes(level.middles - reach, level.middles + reach, len(strength), 200)
    crossed, hidden = (np.maximum.reduce([each[row] for row in band])[:, along] for each in (strength, paint))
    weakest = np.where(hidden & (crossed <= HALF), np.uint8(255), crossed).min(axis=1)
    barriers = np.minimum(weakest, np.sort(crossed, axis=1)[:, len(along) * 3 // 4])
    # Where a straight outer wall steps back, a frame or a dark surround lies behind a gap.
    for outer, outwards in ((0, -1), (-1, 1)):
        depths = (strength[np.unique(band[:, outer])[::outwards]][:, along] > HALF).argmax(axis=0).min(axis=0)
        steps = depths - np.median(depths)
        if (steps == 0).mean() > 2 / 3:
            barriers[outer, steps >= max(2, level.thickness / 2)] = 0
    return barriers


def enlarged_blocks(wall: Array, box: Box, also: Array | None = None) -> Layout:
    """The largest squares that the wall is exactly made of, and any other mask `also`."""
    side = int(np.gcd(*wall[box].shape))
    for mask in (wall[box],) if also is None else (wall[box], also[box]):
        # A few rows are enough to show that there is a block to a pixel.
        for part in (mask[some_rows(mask)], mask, mask.T):
            if side > 1:
                edges = np.flatnonzero((part[:, 1:] != part[:, :-1]).any(axis=0)) + 1
                side = int(np.gcd.reduce(edges, initial=side))
    rows, columns = (np.arange(span.start, span.stop + 1, side) for span in box)
    return Layout(~wall[box][::side, ::side], rows, columns)


def unevenly_enlarged(layout: Layout) -> Layout:
    """Pixels that were enlarged by less than three lose their repeated rows and columns."""
    floor, kept = layout.floor, []
    for side in (floor, floor.T):
        sample = side[:, spread(side.shape[1], 400)]
        firsts = np.flatnonzero(np.append(True, (sample[1:] != sample[:-1]).any(axis=1)))
        lengths = np.diff(firsts)[1:-1]
        # Thin walls and broad corridors take turns, which chance repeats do not.
        if (
            len(lengths) < 20
            or lengths.max() > 3
            or lengths.mean() < 1.1
            or (lengths[2:] == lengths[:-2]).all()
        ):
            return layout
        kept.append(np.flatnonzero(np.append(True, (side[1:] != side[:-1]).any(axis=1))))
    rows, columns = (
        np.append(cuts[at], cuts[-1]) for cuts, at in zip((layout.rows, layout.columns), kept, strict=True)
    )
    return Layout(floor[np.ix_(*kept)], rows, columns)


def cut_blocks(strength: Array, paint: Array, rows: Lines, columns: Lines) -> Layout | None:
    """The blocks between these seams; None if many are of two minds, or walls run along the seams."""
    down, across = (
        cores(seams.middles[:-1] + seams.thickness / 2, seams.middles[1:] - seams.thickness / 2, size)
        for seams, size in zip((rows, columns), strength.shape, strict=True)
    )
    filled = shares(strength > HALF, down, across)
    floor = filled < 1 / 2
    if (abs(filled - 1 / 2) < 1 / 4).mean() > _FEW / 5 or floor.all():
        return None
    level = _barriers(strength, paint, rows, across)[1:-1][floor[1:] & floor[:-1]]
    upright = _barriers(strength.T, paint.T, columns, down)[1:-1][floor.T[1:] & floor.T[:-1]]
    is_barred = np.concatenate([level, upright]) > HALF
    is_ruled = bool(is_barred.sum() > 0.9 * len(is_barred))
    is_bare = not (rows.thickness or is_barred.any())
    return Layout(floor, rows.middles, columns.middles, is_ruled=is_ruled) if is_ruled or is_bare else None


def cut_cells(strength: Array, paint: Array, rows: Lines, columns: Lines) -> Layout | None:
    """The cells between these walls."""
    row_cuts, column_cuts = (
        (middles[:, None] + [-thickness / 2, thickness / 2]).ravel() for middles, thickness in (rows, columns)
    )
    if min(np.diff(row_cuts).min(), np.diff(column_cuts).min()) <= 0:
        return None
    down, across = (
        cores(cuts[1:-1:2], cuts[2::2], size)
        for cuts, size in zip((row_cuts, column_cuts), strength.shape, strict=True)
    )
    filled = shares(strength > HALF, down, across)
    is_solid = filled > 1 - _FEW
    is_lettered = (filled > 0.03) & ~is_solid
    is_lettered &= np.count_nonzero(is_lettered) <= MOST_LETTERS
    # Letters side by side are a word, whose strokes are no walls.
    least, most = Patches(is_lettered).boxes()
    letters = tuple(map(tuple, ((least + most) // 2 * 2 + 1).tolist()))
    level, upright = _barriers(strength, paint, rows, across), _barriers(strength.T, paint.T, columns, down).T
    floor = np.zeros((len(row_cuts) - 1, len(column_cuts) - 1), bool)
    floor[1::2, 1::2], floor[::2, 1::2], floor[1::2, ::2] = ~is_solid, level <= HALF, upright <= HALF
    floor[1::2, 2:-1:2] |= is_lettered[:, 1:] & is_lettered[:, :-1]
    # A side with no wall at all has been cropped away, if other walls run up to it.
    for side in (floor, floor[::-1], floor.T, floor.T[::-1]):
        if side[0, 1::2].all() and not side[1, ::2].all():
            side[0] = False
    return None if is_solid.all() else Layout(floor, row_cuts, column_cuts, cells=True, letters=letters)
