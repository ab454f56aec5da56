"""Reads a PDF back with PDFium, which shares nothing with Clew."""

import ctypes
from typing import NamedTuple

import numpy as np
import pypdfium2
from pypdfium2 import raw

INCH = 72


class Line(NamedTuple):
    """Successive paths of one pen. The points are close together, and measured from the top left."""

    points: np.ndarray
    width: float
    colour: tuple


def opened(data):
    return pypdfium2.PdfDocument(data)


def text_of(page):
    return " ".join(page.get_textpage().get_text_range().split())


def ink_of(page, zoom=1):
    return page.render(scale=zoom, grayscale=True).to_numpy().squeeze() < 235


def margins_of(page):
    """Left, top, right and bottom, in inches; None for a blank page."""
    ink = ink_of(page)
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    if not rows.size:
        return None
    width, height = page.get_size()
    return np.array([columns[0], rows[0], width - columns[-1] - 1, height - rows[-1] - 1]) / INCH


def place_of(page, words):
    """The middle of these words."""
    text = page.get_textpage()
    index, count = text.search(words, match_case=True, match_whole_word=True).get_next()
    boxes = np.array([text.get_charbox(index + each) for each in range(count)])
    return np.array([boxes[:, ::2].mean(), page.get_height() - boxes[:, 1::2].mean()])


def _strokes(page):
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        fills, is_stroked, width = ctypes.c_int(), ctypes.c_int(), ctypes.c_float()
        raw.FPDFPath_GetDrawMode(path, fills, is_stroked)
        raw.FPDFPageObj_GetStrokeWidth(path, width)
        if is_stroked.value:
            yield path, width.value * path.get_matrix().a


def line_widths(page):
    return [width for _, width in _strokes(page)]


def lines_of(page):
    lines = []
    for path, width in _strokes(page):
        colour = [ctypes.c_uint() for _ in range(4)]
        raw.FPDFPageObj_GetStrokeColor(path, *colour)
        matrix = path.get_matrix()
        points = _points_along(path) * (matrix.a, -matrix.d) + (matrix.e, page.get_height() - matrix.f)
        pen = width, tuple(each.value for each in colour[:3])
        if lines and lines[-1][1:] == pen:
            points = np.concatenate([lines.pop().points, points])
        lines.append(Line(points, *pen))
    return lines


def _points_along(path):
    shares, curves, pending = np.linspace(0, 1, 9)[:, None], [], []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(raw.FPDFPath_CountSegments(path)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        kind, point = raw.FPDFPathSegment_GetType(segment), (x.value, y.value)
        if kind == raw.FPDF_SEGMENT_LINETO:
            pending += [pending[0], point]
        pending = [point] if kind == raw.FPDF_SEGMENT_MOVETO else [*pending, point]
        if len(pending) == 4:
            curves.append(pending)
            pending = [point]
    weights = (1, 3, 3, 1) * shares ** np.arange(4) * (1 - shares) ** np.arange(3, -1, -1)
    return (weights @ np.array(curves)).reshape(-1, 2)


def text_overlaps(data, index):
    """The boxes of text and pictures on a page that touch each other or any line."""
    page = opened(data)[index]
    objects = list(page.get_objects([raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_IMAGE]))
    boxes = [box for each in objects if (box := each.get_bounds())[2] > box[0]]
    for each in objects:
        raw.FPDFPageObj_SetIsActive(each, False)
    ink, found = ink_of(page, 2)[::-1], []
    for number, (left, bottom, right, top) in enumerate(boxes):
        on_a_line = ink[round(2 * bottom) + 1 : round(2 * top), round(2 * left) : round(2 * right)].any()
        on_text = any(
            min(right, other[2]) - max(left, other[0]) > 0.3
            and min(top, other[3]) - max(bottom, other[1]) > 0.3
            for other in boxes[:number]
        )
        if on_a_line or on_text:
            found.append((left, bottom, right, top))
    return found
