"""Pages as SVG, and as an HTML document that prints them whatever the browser's settings."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from html import escape

import numpy as np

from ..drawing import pixels, svg
from ..drawing.pdf.font import UNITS_PER_EM, font
from ..drawing.pdf.page import Label, Page, Picture, remembering
from ..drawing.png import picture_png
from ..drawing.shapes import Fill, Stroke

_STEPS = 10
"""Paths are exact to one of this many parts of a point."""
_GREYS = np.repeat(np.arange(256, dtype=np.uint8), 3).reshape(256, 3)

# A page is one picture, which shrinks as a whole to fit any paper and margins. With no margin of the
# document's own, browsers have no room for their headers.
_CSS = """
html { color-scheme: only light }
body { margin: 0 }
section > svg { display: block; background: #fff }
@media print {
  section { height: 100vh; overflow: hidden; break-inside: avoid }
  section + section { break-before: page }
  section > svg { width: 100%; height: 100% }
}
@media screen {
  html { background: #e4e6eb }
  body { padding: 0 12px }
  section > svg { max-width: 100%; height: auto; margin: 12px auto; box-shadow: 0 1px 6px #0003 }
}
"""


def font_css() -> str:
    """The rules that a page's text needs."""
    return "".join(
        f'@font-face {{ font-family: "Clew Book"; font-weight: {"bold" if bold else "normal"}; '
        f"src: url(data:font/ttf;base64,{b64encode(font(bold).file()).decode()}) }}\n"
        for bold in (False, True)
    )


def pages_html(pages: Iterable[Page], title: str, paper: str) -> str:
    """One document with no script and nothing to fetch. `paper` is a CSS page size."""
    paint = remembering(_paths)
    body = "".join(f"<section>{page_svg(page, paint)}</section>\n" for page in pages)
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n"
        f"<style>\n@page {{ size: {paper}; margin: 0 }}{_CSS}{font_css()}</style>\n"
        f"</head>\n<body>\n{body}</body>\n</html>\n"
    )


def _paths(shape: Stroke | Fill) -> str:
    return "".join(svg.elements([shape], _STEPS))


def page_svg(page: Page, paint: Callable[[Stroke | Fill], str] = _paths) -> str:
    width, height = f"{page.width:.2f}", f"{page.height:.2f}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="0 0 {width} {height}" font-family="Clew Book, sans-serif" '
        f'text-rendering="geometricPrecision">\n{"".join(_elements(page, paint))}</svg>'
    )


def _elements(page: Page, paint: Callable[[Stroke | Fill], str]) -> Iterator[str]:
    for item in page.items:
        if isinstance(item, Stroke | Fill):
            yield paint(item)
        else:
            yield _text(item) if isinstance(item, Label) else _image(item)


def _text(label: Label) -> str:
    own = font(label.bold)
    if not own.covers(label.text):
        spacing = f' textLength="{label.width:.2f}" lengthAdjust="spacingAndGlyphs"'
    elif any(shifts := own.kerning(label.text)):
        spacing = f' dx="{" ".join(f"{shift * label.size / UNITS_PER_EM:.2g}" for shift in shifts)}"'
    else:
        spacing = ""
    weight = ' font-weight="bold"' if label.bold else ""
    return (
        f'<text x="{label.left:.2f}" y="{label.baseline:.2f}" font-size="{label.size:.2f}" '
        f'fill="{label.colour}"{weight}{spacing} xml:space="preserve">{escape(label.text)}</text>\n'
    )


def _image(picture: Picture) -> str:
    file = picture_png(pixels.Picture(picture.pixels, _GREYS if picture.pixels.ndim == 2 else None))
    place = 'x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}"'.format(*picture.box)
    title = f"<title>{escape(picture.text)}</title>" if picture.text else ""
    return f'<image {place} href="data:image/png;base64,{b64encode(file).decode()}">{title}</image>\n'
