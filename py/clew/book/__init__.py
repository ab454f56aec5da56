"""Puzzle books, as PDF, as HTML, or as a ZIP of pictures."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..drawing.pdf.sheet import sheet
from ..drawing.pdf.typesetting import check_settable
from ..drawing.style import DEFAULT, Style
from ..model.maze import Maze
from ..model.solution import Solution
from .html import pages_html
from .pages import Pages
from .presets import preset
from .settings import Book, Chapter

__all__ = ["Book", "Chapter", "book_html", "book_pages", "book_pdf", "book_zip", "preset", "sheet_html"]


def book_pages(book: Book) -> int:
    """How many pages the book has, without making its mazes."""
    return len(Pages(book))


def book_pdf(book: Book) -> bytes:
    """The whole book, ready for a printer."""
    from ..drawing.pdf.painter import pages_pdf

    check_settable(book.words)
    return pages_pdf(Pages(book), " ".join(book.title.split()), book.author)


def book_html(book: Book) -> str:
    """The same pages as one HTML document, with no script and nothing to fetch."""
    pages = Pages(book)
    return pages_html(pages, book.title, "{:.2f}pt {:.2f}pt".format(*pages.design.trim))


def book_zip(book: Book, format: str = "svg") -> bytes:
    """Each puzzle and each answer as "svg", or as "png" at 300 dots to the inch."""
    from .archive import archive_of

    return archive_of(book, format)


class Format(NamedTuple):
    write: Callable[[Book], bytes]
    ending: str
    media_type: str


FORMATS = {
    "pdf": Format(book_pdf, ".pdf", "application/pdf"),
    "html": Format(lambda book: book_html(book).encode(), ".html", "text/html"),
    "svg": Format(partial(book_zip, format="svg"), ".zip", "application/zip"),
    "png": Format(partial(book_zip, format="png"), ".zip", "application/zip"),
}


def sheet_html(maze: Maze, solution: Solution | None = None, style: Style = DEFAULT) -> str:
    """One maze that fills one sheet of any paper, turned sideways if the maze is wide."""
    page = sheet(maze, solution, style)
    return pages_html([page], "Maze", "landscape" if page.width > page.height else "portrait")
