"""Measurements of a 2-D array of booleans: its runs, its connected patches and its outline."""

import numpy as np

from ...arrays import Array
from ...grids.pieces import label_pieces

Box = tuple[slice, slice]


def spread(length: int, most: int) -> Array:
    """Up to `most` indices in order. The steps are uneven, so that they never keep time with a lattice."""
    if length <= most:
        return np.arange(length)
    return np.sort((np.arange(most) * 0.6180339887 % 1 * length).astype(np.intp))


def runs(mask: Array) -> tuple[Array, Array]:
    """Where each run of true along a row starts and stops, as row * (width + 1) + column."""
    flat = np.zeros(len(mask) * (mask.shape[1] + 1) + 1, bool)
    flat[1:].reshape(len(mask), -1)[:, :-1] = mask
    changes = np.flatnonzero(flat[1:] != flat[:-1]).astype(np.int32)
    return changes[::2], changes[1::2]


def breadth(mask: Array, value: bool = True) -> int:
    """How broad the strokes of `value` are: the lower quartile of their runs, across and down."""
    found = []
    for side in (mask, mask.T):
        starts, stops = runs(side[spread(len(side), 32 if min(side.shape) > 1000 else 128)] == value)
        if not value:
            # A gap at the edge is cut short.
            stride = side.shape[1] + 1
            is_whole = (starts % stride > 0) & (stops % stride < stride - 1)
            starts, stops = starts[is_whole], stops[is_whole]
        found.append(stops - starts)
    lengths = np.sort(np.concatenate(found))
    return int(lengths[len(lengths) // 4]) if len(lengths) else 0


def whole(mask: Array) -> Box:
    return slice(0, mask.shape[0]), slice(0, mask.shape[1])


def bounds(mask: Array) -> Box:
    """The smallest box that holds all that is true; the whole array if nothing is."""
    rows, columns = (np.flatnonzero(mask.any(axis=axis)).tolist() for axis in (1, 0))
    return (slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)) if rows else whole(mask)


def sides(mask: Array, depth: int = 1) -> list[Array]:
    """Clockwise along each side from the top: whether anything within `depth` of it is true."""
    strips = (mask[:depth], mask[:, -depth:].T, mask[-depth:, ::-1], mask[::-1, :depth].T)
    return [np.logical_or.reduce(strip) for strip in strips]


def rim(mask: Array, depth: int = 1) -> Array:
    """The four sides as one ring."""
    return np.concatenate(sides(mask, depth))


def grown(mask: Array, reach: int) -> Array:
    """The mask with every true widened to a square of side 2 * reach + 1."""
    mask = mask.copy()
    for side in (mask, mask.T):
        for _ in range(reach):
            side[1:] |= side[:-1]
            side[:-1] |= side[1:]
    return mask


class Patches:
    """The connected parts of a mask, numbered from zero. With `diagonal`, corners join them too."""

    def __init__(self, mask: Array, diagonal: bool = False) -> None:
        self.height, self.stride = len(mask), mask.shape[1] + 1
        self.starts, self.stops = runs(mask)
        roots = self._join(int(diagonal))
        is_root = roots == np.arange(len(roots))
        self.count = int(is_root.sum())
        self.labels = (np.cumsum(is_root, dtype=np.int32) - 1)[roots]
        self.areas = np.bincount(self.labels, self.stops - self.starts, self.count)

    def _join(self, slack: int) -> Array:
        """[run] -> the first run of its patch."""
        # Of two runs that touch, one is the first that the other meets in the row above or below.
        pairs = []
        starts = np.append(self.starts, np.int32(2**31 - 1))
        for shift in (-self.stride, self.stride):
            met = np.searchsorted(self.stops, self.starts + (shift - slack), "right")
            touching = np.flatnonzero(starts[met] < self.stops + (shift + slack))
            pairs.append(np.array([touching, met[touching]], np.int32))
        return label_pieces(len(self.starts), *np.concatenate(pairs, axis=1))

    def at(self, rows: Array | int, columns: Array | int) -> Array:
        """The patch at each of these places, which must be true in the mask."""
        return self.labels[np.searchsorted(self.stops, rows * self.stride + columns, "right")]

    def boxes(self) -> tuple[Array, Array]:
        """[patch] -> its least (row, column), and its greatest."""
        rows = self.starts // self.stride
        least, most = np.full((2, self.count), 2**30, np.int32), np.zeros((2, self.count), np.int32)
        for axis, first, last in (
            (0, rows, rows),
            (1, self.starts % self.stride, self.stops % self.stride - 1),
        ):
            np.minimum.at(least[axis], self.labels, first)
            np.maximum.at(most[axis], self.labels, last)
        return least.T, most.T

    def only(self, chosen: Array) -> Array:
        """The mask of the patches for which `chosen` is true."""
        kept = chosen[self.labels]
        changes = np.stack([self.starts[kept], self.stops[kept]], axis=1).ravel()
        lengths = np.diff(changes, prepend=0, append=self.height * self.stride)
        return np.repeat(np.arange(len(lengths)) % 2 == 1, lengths).reshape(self.height, -1)[:, :-1]


def main_strokes(ink: Array, bridge: int = 0) -> Array:
    """The ink without letters, arrows and specks, or any frame or rule that stands apart from the maze."""
    patches = Patches(grown(ink, bridge), diagonal=True)
    if not patches.count:
        return ink
    least, most = patches.boxes()
    sizes = (most - least + 1).sum(axis=1)
    # A maze fills its box, whereas a frame keeps to the edge of its own.
    inset = (most - least) // 10 + 3
    places = np.stack(np.divmod(patches.starts, patches.stride), axis=1)
    is_deep = (places > (least + inset)[patches.labels]) & (places < (most - inset)[patches.labels])
    fillings = np.bincount(patches.labels[is_deep.all(axis=1)], minlength=patches.count)
    is_large = sizes >= sizes[fillings >= fillings.max() / 2].max() / 4
    is_core = is_large & (fillings >= fillings.max() / 5)
    first, last = least[is_core].min(axis=0), most[is_core].max(axis=0)
    is_near = ((least <= last + 3) & (most >= first - 3)).all(axis=1)
    is_frame = ((least < first) & (most > last)).all(axis=1) & (fillings == 0)
    main = patches.only(is_large & is_near & ~is_frame) & ink
    if (
        not bridge
        and np.count_nonzero(ink[bounds(main)]) > 1.4 * np.count_nonzero(main)
        and patches.count > 20
    ):
        # Walls without posts are mere dashes.
        return main_strokes(ink, min(8, breadth(ink)))
    return main


def is_walled(ink: Array) -> bool:
    """Whether nearly all of the edge is drawn, and most of every side."""
    drawn = sides(ink, 1 + (min(ink.shape) > 60))
    return bool(np.concatenate(drawn).mean() > 0.85 and min(side.mean() for side in drawn) > 0.5)


def is_outer_wall(ring: Array) -> bool:
    """Whether a rim is whole but for a way in and a way out."""
    return bool(ring.mean() > 0.7 and (ring & ~np.roll(ring, 1)).sum() <= 2)


def margins(box: Box, shape: tuple[int, ...]) -> Array:
    """The room on each of the four sides of a box."""
    return np.array([(axis.start, size - axis.stop) for axis, size in zip(box, shape, strict=True)]).ravel()


def drawing_box(ink: Array) -> Box:
    """The box round the maze, without any title, arrows or frame round the page."""
    box = _without_captions(ink)
    framed = ink[box]
    if min(framed.shape) < 20 or not rim(framed, 2).all():
        return box
    # A frame touches nothing. Nor may an outer wall, but that is just a corridor away from the rest.
    depth = int(framed.diagonal()[1:].argmin()) + 3
    page = framed[depth:-depth, depth:-depth]
    if not page.size or rim(page).any():
        return box
    inner = _without_captions(page)
    corridor = breadth(page[inner], False)
    is_corridor = abs(margins(inner, page.shape) + depth - 2 - corridor) <= 1 + corridor / 4
    if is_corridor.all() or not (
        is_walled(page[inner]) or (page[inner].size > page.size / 12 and not is_corridor.any())
    ):
        return box
    rows, columns = (
        slice(outer.start + depth + axis.start, outer.start + depth + axis.stop)
        for outer, axis in zip(box, inner, strict=True)
    )
    return (rows, columns) if page.any() else box


def _without_captions(ink: Array) -> Box:
    if all(side.any() for side in sides(ink)):
        return whole(ink)
    box = bounds(ink)
    # A caption or an arrow would leave most of its side of the box blank.
    if min(side.mean() for side in sides(ink[box], 2)) > 0.45:
        return box
    return bounds(main_strokes(ink))
