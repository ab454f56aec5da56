"""Each puzzle and answer as a picture of its own, for laying a book out in another program."""

import csv
import zipfile
from dataclasses import replace
from io import BytesIO, StringIO
from math import ceil

import numpy as np

from .. import progress
from ..drawing import pixels
from ..drawing.pdf.figure import Figure, Sign
from ..drawing.pdf.page import INCH, MILLIMETRE, WHITE, Box, Page, Picture
from ..drawing.png import picture_png
from ..drawing.shapes import Fill, Stroke
from ..errors import choose
from .html import page_svg
from .pages import Pages
from .settings import Book

DOTS_PER_INCH = 300
_NO_WORD = Sign(0, 0, lambda box: [])
"""Words are left to the other program and its fonts."""


def archive_of(book: Book, format: str) -> bytes:
    """A ZIP of "svg" or "png" files at their size in the book, and a table of them, puzzles.csv."""
    encode = choose({"svg": lambda page: page_svg(page).encode(), "png": _png}, format, "picture format")
    pages, file, table = Pages(book), BytesIO(), StringIO()
    rows = csv.writer(table)
    rows.writerow(["puzzle", "chapter", "shape", "width", "height", "moves", "difficulty", "hint"])
    with zipfile.ZipFile(file, "w") as archive:

        def add(name: str, content: bytes) -> None:
            # With no date of its own, so that the same book gives the same bytes.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(
                entry, content, zipfile.ZIP_STORED if name.endswith("png") else zipfile.ZIP_DEFLATED
            )

        for index, (_, solution, score) in enumerate(pages.puzzles):
            progress.report("Drawing pictures", index / len(pages.puzzles))
            maze = solution.maze
            with progress.listening(None):
                for name, route in (("puzzle", None), ("answer", solution)):
                    figure = _figure(pages, index, route is not None)
                    add(
                        f"{name}s/{name}-{index + 1:03}.{format}",
                        encode(Page(*figure.box[2:], figure.items(route))),
                    )
            facts = maze.shape, maze.width, maze.height, solution.moves, score
            rows.writerow([index + 1, pages.sections[index] + 1, *facts, pages.hint(index)])
        add("puzzles.csv", table.getvalue().encode())
    return file.getvalue()


def _figure(pages: Pages, index: int, is_answer: bool) -> Figure:
    """Upright, with its top left at (0, 0)."""
    in_book = pages.figure(index, pages.slots(pages.puzzle_pages[index])[index])
    assert in_book.signs
    start, finish = (sign if sign.is_picture else _NO_WORD for sign in in_book.signs)
    box = Box(0, 0, *in_book.box[2:][:: -1 if in_book.is_turned else 1])
    style = (
        replace(in_book.drawing.style, wall=pages.design.answer_walls) if is_answer else in_book.drawing.style
    )
    return Figure(in_book.maze, box, style, (start, finish), colours=in_book.colours)


def _png(page: Page) -> bytes:
    zoom = DOTS_PER_INCH / INCH
    shapes = (item.placed(zoom, 0, 0) for item in page.items if isinstance(item, Stroke | Fill))
    painted = pixels.paint(shapes, (ceil(page.width * zoom), ceil(page.height * zoom)), WHITE)
    for item in page.items:
        if isinstance(item, Picture):
            painted = pixels.Picture(painted.rgb(), None)
            left, top, width, height = (int(length * zoom) for length in item.box)
            rows, columns = (
                np.arange(new) * old // new
                for new, old in zip((height, width), item.pixels.shape, strict=False)
            )
            painted.pixels[top : top + height, left : left + width] = np.atleast_3d(
                item.pixels[rows][:, columns]
            )
    return picture_png(painted, dots_per_metre=round(zoom * 1000 * MILLIMETRE))
