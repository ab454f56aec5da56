"""Making and reshaping arrays of segments, as `shapes` describes them."""

from collections.abc import Iterable, Iterator
from math import cos, pi

import numpy as np

from .. import progress
from ..arrays import Array, ArrayLike

_BAND_ITEMS = 1 << 17
_CIRCLE_PARTS = 8


def bands(rows: int, columns: int, items: int = _BAND_ITEMS) -> Iterator[slice]:
    """A few rows at a time, which keeps the working arrays to about so many items."""
    step = items // columns + 1
    for top in range(0, rows, step):
        if top:
            progress.report("Drawing", top / rows)
        yield slice(top, min(top + step, rows))


def spread(counts: Array) -> tuple[Array, Array]:
    """For groups of these sizes laid end to end: each member's group, and its number within it."""
    groups = np.repeat(np.arange(len(counts)), counts)
    return groups, np.arange(len(groups)) - (np.cumsum(counts) - counts)[groups]


def lengths(steps: Array) -> Array:
    """The length of each [..., (x, y)]."""
    return np.sqrt(steps[..., 0] ** 2 + steps[..., 1] ** 2)


def polyline(points: ArrayLike) -> Array:
    """Straight segments through [..., point, (x, y)]."""
    points = np.asarray(points, float)
    return np.stack([points[..., :-1, :], points[..., 1:, :]], axis=-2).reshape(-1, 2, 2)


def polygons(corners: ArrayLike) -> Array:
    """The closed outlines through [..., corner, (x, y)]."""
    corners = np.asarray(corners, float)
    return polyline(np.concatenate([corners, corners[..., :1, :]], axis=-2))


def rectangles(left: Array, top: Array, right: Array, bottom: Array) -> Array:
    return polygons(np.stack([left, top, right, top, right, bottom, left, bottom], axis=-1).reshape(-1, 4, 2))


def circles(centres: Array, radius: float) -> Array:
    """Clockwise outlines, each of eight curves that stray from the circle by a third of a percent."""
    angles = np.arange(2 * _CIRCLE_PARTS) * pi / _CIRCLE_PARTS
    points = np.stack([np.cos(angles), np.sin(angles)], axis=1) * radius
    starts, controls = points[::2], points[1::2] / cos(pi / _CIRCLE_PARTS)
    one = np.stack([starts, controls, np.roll(starts, -1, axis=0)], axis=1)
    return (np.reshape(centres, (-1, 1, 1, 2)) + one).reshape(-1, 3, 2)


def with_controls(segments: Array) -> Array:
    """The same segments with three points each."""
    if segments.shape[-2] == 3:
        return segments
    return np.insert(segments.astype(float), 1, np.nan, axis=-2)


def for_canvas(segments: Array) -> Array:
    """Three points each, in plain numbers: a straight segment's control point is its start."""
    segments = with_controls(segments)
    return np.where(np.isnan(segments), segments[:, :1], segments).astype(np.float32)


def together(parts: Iterable[Array]) -> Array:
    """Several arrays of segments as one."""
    parts = [part for part in parts if len(part)]
    if any(part.shape[1] == 3 for part in parts):
        parts = [with_controls(part) for part in parts]
    return np.concatenate(parts) if parts else np.empty((0, 2, 2))


def flattened(segments: Array, tolerance: float, longest: float = np.inf) -> Array:
    """Straight segments that stray at most `tolerance` from these, and are about `longest` at most."""
    starts, ends = segments[:, 0], segments[:, -1]
    counts = lengths(ends - starts) / longest
    if has_curves := segments.shape[1] == 3:
        # A curve leaves its chord by half of this pull, and that falls with the square of the parts.
        pulls = np.nan_to_num(segments[:, 1] - (starts + ends) / 2)
        counts = np.maximum(counts, np.sqrt(lengths(pulls) / 2 / tolerance))
    counts = np.maximum(np.ceil(counts), 1).astype(np.intp)
    if counts.max(initial=1) == 1:
        return np.stack([starts, ends], axis=1)
    owners, numbers = spread(counts)
    shares = (np.stack([numbers, numbers + 1], axis=1) / counts[owners, None])[..., None]
    points = starts.take(owners, axis=0)[:, None] * (1 - shares) + ends.take(owners, axis=0)[:, None] * shares
    if has_curves:
        points += pulls.take(owners, axis=0)[:, None] * (2 * shares * (1 - shares))
    return points


def merged(segments: Array) -> Array:
    """The same line, with each straight stretch as one segment."""
    if len(segments) < 2:
        return segments
    starts, ends = segments[:, 0], segments[:, -1]
    across, down = (ends - starts).T
    gaps = abs(starts[1:] - ends[:-1])
    goes_on = gaps[:, 0] + gaps[:, 1] < 1e-6
    goes_on &= abs(across[1:] * down[:-1] - down[1:] * across[:-1]) < 1e-7
    goes_on &= across[1:] * across[:-1] + down[1:] * down[:-1] > 0
    if segments.shape[1] == 3:
        is_straight = np.isnan(segments[:, 1, 0])
        goes_on &= is_straight[1:] & is_straight[:-1]
    breaks = np.flatnonzero(np.concatenate([[True], ~goes_on, [True]]))
    result = segments.take(breaks[:-1], axis=0)
    result[:, -1] = ends.take(breaks[1:] - 1, axis=0)
    return result


def joined(segments: Array) -> Array:
    """Merge straight segments that continue one another, in whatever order they come.

    Sorted by the endless line that each lies on and then by its place along it, they become neighbours.
    """
    if segments.shape[1] == 3:
        is_straight = np.isnan(segments[:, 1, 0])
        return together([segments[~is_straight], joined(segments[is_straight, ::2])])
    steps = segments[:, 1] - segments[:, 0]
    is_backwards = steps[:, 0] + steps[:, 1] / 1000 < 0
    segments = np.where(is_backwards[:, None, None], segments[:, ::-1], segments)
    (x, y), (across, down) = segments[:, 0].T, steps.T / np.where(is_backwards, -1, 1) / lengths(steps)
    slope, offset, along = down.round(3), (x * down - y * across).round(3), x * across + y * down
    return merged(segments.take(np.lexsort((along, offset, slope)), axis=0))


def stretched(segments: Array, length: float) -> Array:
    """Straight segments made longer by this much at each end."""
    starts, ends = segments[:, 0], segments[:, -1]
    steps = (ends - starts) * (length / lengths(ends - starts))[:, None]
    return np.stack([starts - steps, ends + steps], axis=1)


def dots(centres: Array) -> Array:
    """A segment at each centre, just long enough for every painter to give it caps."""
    return centres.reshape(-1, 1, 2) + np.array([(-0.01, 0), (0.01, 0)])
