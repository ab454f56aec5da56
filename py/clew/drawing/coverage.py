"""How much of each pixel a stroke or a fill covers."""

from math import ceil, sqrt

import numpy as np

from ..arrays import Array
from .segments import bands, flattened, lengths, spread
from .shapes import Fill, Stroke

_TOLERANCE = 0.08
"""How far, in pixels, the straight pieces of a curve may stray from it."""
_PIXELS_AT_ONCE = 1 << 16
_LINES_IN_A_PIXEL = 4


def add_stroke(cover: Array, stroke: Stroke, shades: int) -> slice:
    """Raise `cover` to the stroke's shades, and return the rows that this may have touched."""
    height, width = cover.shape
    radius = stroke.width / 2
    reach = (radius + 0.5) * (1 if stroke.cap == "round" else sqrt(2))
    # Butt ends overlap a little, lest the pieces of a curve leave cracks on its outer side.
    has_curves = stroke.segments.shape[1] == 3 and not np.isnan(stroke.segments[:, 1]).all()
    overlap = 0.5 + has_curves * radius / 10
    top, bottom = height, 0
    for band in bands(len(stroke.segments), 8):
        # Pieces about as long as they are wide waste the fewest pixels.
        lines = flattened(stroke.segments[band], _TOLERANCE, max(stroke.width, 3))
        (x, y), margin = lines[:, 0].T, reach + max(stroke.width, 3) * 2
        lines = lines[(x > -margin) & (x < width + margin) & (y > -margin) & (y < height + margin)]
        if len(lines):
            rows = _add_lines(cover, lines, stroke, shades, reach, overlap)
            top, bottom = min(top, rows.start), max(bottom, rows.stop)
    return slice(top, bottom)


def _add_lines(
    cover: Array, lines: Array, stroke: Stroke, shades: int, reach: float, overlap: float
) -> slice:
    """Every short line gets a box of pixels of the same size, so that all the boxes are shaded in one go.

    A pixel is covered in proportion to how far its middle lies within the pen's reach of the line.
    """
    radius = stroke.width / 2
    steps = lines[:, 1] - lines[:, 0]
    lefts, box_width = _boxes(lines[:, 0, 0], steps[:, 0], reach, cover.shape[1])
    tops, box_height = _boxes(lines[:, 0, 1], steps[:, 1], reach, cover.shape[0])
    columns, rows = np.arange(box_width)[:, None], np.arange(box_height)[:, None, None]
    corners, offsets = tops * cover.shape[1] + lefts, rows * cover.shape[1] + columns
    steps[:, 0] += 1e-9
    middles, spans = (lines[:, 0] + lines[:, 1]) / 2, lengths(steps)
    measures = np.array(
        [lefts + 0.5 - middles[:, 0], tops + 0.5 - middles[:, 1], *steps.T / spans, spans / 2]
    )
    measures = measures.astype(np.float32)

    count = _PIXELS_AT_ONCE // offsets.size + 1
    for first in range(0, len(lines), count):
        x, y, across, down, half_length = measures[:, first : first + count]
        x, y = x + columns.astype(np.float32), y + rows.astype(np.float32)
        aside, beyond = x * down - y * across, abs(x * across + y * down) - half_length
        if stroke.cap == "round":
            distances = np.sqrt(aside * aside + np.maximum(beyond, 0) ** 2)
        else:
            distances = np.maximum(abs(aside), beyond + (radius - overlap) * (stroke.cap == "butt"))
        levels = ((radius + 0.5) * shades + 0.5 - distances * shades).clip(0, shades).astype(np.uint8)
        np.maximum.at(cover.ravel(), (corners[first : first + count] + offsets).ravel(), levels.ravel())
    return slice(int(tops.min()), int(tops.max()) + box_height)


def _boxes(starts: Array, steps: Array, reach: float, limit: int) -> tuple[Array, int]:
    """Along one axis: each box's first pixel, moved onto the canvas, and the size that suits them all."""
    size = min(ceil(abs(steps).max() + 2 * reach), limit)
    firsts = np.floor(starts + np.minimum(steps, 0) - reach + 0.5)
    return firsts.clip(0, limit - size).astype(np.intp), size


def _crossings(lines: Array, size: tuple[int, int], lines_in_a_row: int) -> tuple[Array, Array, Array]:
    """Where straight lines cross level scan lines: the scan line, the x, and the index of the line."""
    # Outlines that share a corner must agree on which side of a scan line it falls.
    lines = (lines[..., :2] * (256, 256 * lines_in_a_row)).round() / 256
    (x, y), (across, down) = lines[:, 0].T, (lines[:, 1] - lines[:, 0]).T
    firsts, lasts = np.ceil(lines[..., 1].T - 0.5).clip(0, size[1] * lines_in_a_row).astype(np.intp)
    owners, numbers = spread(abs(lasts - firsts))
    scan_lines = np.minimum(firsts, lasts)[owners] + numbers
    places = x[owners] + (scan_lines + 0.5 - y[owners]) * across[owners] / down[owners]
    return scan_lines, places.clip(0, size[0]), owners


def _windings(lines: Array) -> Array:
    """1 for a line that enters a clockwise outline from the left, and -1 for one that leaves it."""
    return np.where(lines[:, 1, 1] < lines[:, 0, 1], 1, -1).astype(np.int32)


def spans(segments: Array, size: tuple[int, int], lines_in_a_row: int) -> tuple[Array, Array, Array]:
    """Where scan lines run inside the outlines: each span's line, its left and its right.

    The crossings are sorted, and a span follows each at which the running sum of windings is not zero.
    """
    lines = flattened(segments, _TOLERANCE)
    scan_lines, places, owners = _crossings(lines, size, lines_in_a_row)
    order = np.argsort(scan_lines * (size[0] + 1.0) + places)
    inside = np.flatnonzero(_windings(lines)[owners[order]].cumsum())
    return scan_lines[order[inside]], places[order[inside]], places[order[inside + 1]]


def owners_of_pixels(outlines: Array, owners: Array, size: tuple[int, int]) -> Array:
    """[row, column] -> the owner of the clockwise outline that the pixel is in, or -1."""
    # As a third coordinate, a segment's owner passes to each piece that it is cut into.
    labels = np.broadcast_to(owners[:, None, None] + 1, (*outlines.shape[:2], 1))
    lines = flattened(np.concatenate([outlines, labels], axis=2), _TOLERANCE)
    rows, places, crossers = _crossings(lines, size, 1)
    changes = np.zeros((size[1], size[0] + 1), np.int32)
    values = _windings(lines) * lines[:, 0, 2].round().astype(np.int32)
    np.add.at(changes, (rows, np.ceil(places - 0.5).astype(np.intp)), values[crossers])
    return changes.cumsum(axis=1, dtype=np.int32)[:, :-1] - 1


def add_fill(cover: Array, fill: Fill, shades: int) -> slice:
    """Set `cover` to the share of each pixel that the spans of a few scan lines take, in shades."""
    height, width = cover.shape
    scan_lines, lefts, rights = spans(fill.segments, (width, height), _LINES_IN_A_PIXEL)
    rows = scan_lines // _LINES_IN_A_PIXEL
    if not len(rows):
        return slice(0, 0)
    top, bottom = int(rows[0]), int(rows[-1]) + 1
    left, right = int(lefts.min()), min(int(rights.max()) + 1, width)
    for band in bands(bottom - top, right - left + 1):
        some = slice(*np.searchsorted(rows, (top + band.start, top + band.stop)))
        if some.start == some.stop:
            continue
        # Note where the cover rises and falls, shared between two pixels, and sum along each row.
        changes = np.zeros((band.stop - band.start, right - left + 2), np.float32)
        for edges, sign in ((lefts[some], 1), (rights[some], -1)):
            columns = edges.astype(np.intp)
            places = (rows[some] - top - band.start) * changes.shape[1] + columns - left
            share = (edges - columns).astype(np.float32)
            np.add.at(changes.ravel(), places, sign * (1 - share))
            np.add.at(changes.ravel(), places + 1, sign * share)
        shares = changes.cumsum(axis=1)[:, :-2] / _LINES_IN_A_PIXEL
        cover[top + band.start : top + band.stop, left:right] = (shares * shades + 0.5).clip(0, shades)
    return slice(top, bottom)
