"""The Book dialog and Print. A book is named by its packed settings, as in a link."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from math import ceil
from typing import Any

import numpy as np

from ..arrays import Array
from ..book import FORMATS, Book, Chapter, attachments, sheet_html
from ..book.html import font_css, page_svg
from ..book.pages import Pages
from ..book.presets import PRESETS
from ..book.settings import book_from, book_texts
from ..book.sharing import pack_settings, unpack_settings
from ..declared import describe, from_text
from ..drawing.pdf import system_fonts
from ..drawing.pdf.typesetting import check_settable
from ..drawing.style import Style
from ..errors import choose
from ..generators.masks import stencil_from_pixels
from . import session
from .photos import photographed

Reply = dict[str, Any]

_MEASURED_EM = 100
_LONGEST_NAME = 60


def catalogue() -> Reply:
    presets = {
        name: {"title": title, "summary": summary, "texts": book_texts(book)}
        for name, (title, summary, book) in PRESETS.items()
    }
    return {"book": describe(Book), "chapter": describe(Chapter), "presets": presets, "fonts": font_css()}


def pack(texts: dict[str, Any]) -> Reply:
    return {"book": pack_settings(texts)}


def unpack(book: str) -> Reply:
    return {"texts": unpack_settings(book)}


def own_picture(pixels: bytearray, across: int, is_outline: bool) -> Reply:
    """A picture as the text of a setting."""
    rgba = np.frombuffer(pixels, np.uint8).reshape(-1, across, 4)
    return {
        "text": attachments.outline_text(stencil_from_pixels(rgba))
        if is_outline
        else attachments.picture_text(rgba)
    }


def outline(book: str) -> Reply:
    """What can be said without making a maze."""
    with _browser_fonts():
        pages = _pages(book)
        check_settable(pages.book.words)
    size = pages.design.trim[:2]
    return {
        "book": book,
        "pages": len(pages),
        "puzzles": len(pages.sections),
        "size": size,
        "lengths": [len(each.orders) for each in pages.plan.sections],
        "notes": pages.plan.notes,
    }


def page(book: str, number: int) -> Reply:
    """One page, and where on it each puzzle that can be replaced is."""
    with _browser_fonts():
        pages = _pages(book)
        slots = pages.slots(number) if pages.plan.sheets[number - 1].role == "puzzles" else {}
        replaceable = {index + 1: box for index, box in slots.items() if not pages.puzzles[index].order.own}
        return {"svg": page_svg(pages.page(number)), "puzzles": replaceable}


def file(book: str, format: str) -> Reply:
    chosen, kind = _pages(book).book, choose(FORMATS, format, "book format")
    with _browser_fonts():
        content = kind.write(chosen)
    name = re.sub(r'[\s<>:"/\\|?*]+', " ", chosen.title)[:_LONGEST_NAME].strip(" .") or "Mazes"
    return {"bytes": content, "name": name + kind.ending, "type": kind.media_type}


def sheet(link: str, solved: bool, view: dict[str, str], **photo: Any) -> Reply:
    """The maze on screen, in its look but on white paper."""
    work, look = (
        session.work_at(link),
        {name: view[name] for name in view.keys() & {"look", "corners", "trail"}},
    )
    style = Style(**from_text(Style, look))
    return {"html": sheet_html(photographed(work.maze, **photo), work.solution if solved else None, style)}


@lru_cache(1)
def _pages(book: str) -> Pages:
    with _browser_fonts():
        return Pages(book_from(unpack_settings(book)))


@contextmanager
def _browser_fonts() -> Iterator[None]:
    token = system_fonts.typesetter.set(_CanvasFonts())
    try:
        yield
    finally:
        system_fonts.typesetter.reset(token)


class _CanvasFonts:
    """The browser sets what the embedded font cannot."""

    def obstacle(self, text: str) -> str:
        letters = filter(system_fonts.is_visible, text)
        missing = next((each for each in letters if _bounds(each) == _bounds(system_fonts.UNASSIGNED)), "")
        return missing and system_fonts.missing_letter(missing)

    def width(self, text: str, bold: bool) -> float:
        return _bounds(text, bold)[0] / _MEASURED_EM

    def pixels(self, text: str, bold: bool, em: int) -> Array:
        width = ceil((self.width(text, bold) + 2 * system_fonts.OVERHANG) * em)
        height = ceil((system_fonts.ABOVE + system_fonts.BELOW) * em)
        pen = _pen(width, height, text, bold, em)
        pen.fillStyle = "white"
        pen.fillRect(0, 0, width, height)
        pen.fillStyle = "black"
        pen.fillText(text, system_fonts.OVERHANG * em, system_fonts.ABOVE * em)
        rgba = np.frombuffer(pen.getImageData(0, 0, width, height).data.to_bytes(), np.uint8)
        return attachments.in_grey(rgba.reshape(height, width, 4)[..., :3])


@cache
def _bounds(text: str, bold: bool = False) -> tuple[float, ...]:
    """The text's width, and how far its ink reaches each way. Every missing letter has the same."""
    size = _pen(1, 1, text, bold, _MEASURED_EM).measureText(text)
    return size.width, *(
        getattr(size, f"actualBoundingBox{side}") for side in ("Left", "Right", "Ascent", "Descent")
    )


def _pen(width: int, height: int, text: str, bold: bool, em: int) -> Any:
    from js import OffscreenCanvas

    pen = OffscreenCanvas.new(width, height).getContext("2d")
    pen.font = f"{'bold ' * bold}{em}px sans-serif"
    pen.direction, pen.textAlign = system_fonts.direction(text), "left"
    return pen
