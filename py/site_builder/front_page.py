"""Fills in index.html, and draws the pictures that it refers to."""

import json
import os
from io import BytesIO
from pathlib import Path

from PIL import Image

from clew import link
from clew.app import serialise
from clew.app.catalogue import catalogue, stock_scene
from clew.app.gallery import gallery
from clew.declared import from_text
from clew.drawing.preview import thumbnail
from clew.drawing.style import Style

from .cache import ROOT, cached, digest

SITE_ADDRESS = os.environ.get("CLEW_SITE_URL", "").rstrip("/")
"""Where the site will be served. A link's preview needs its picture's whole address."""
THUMBNAIL_SIDE = 192
PREVIEW_SIZE = (1200, 630)
"""Of the picture that chat programs show for a link to the site, as Open Graph advises."""


def _square_picture(fragment: str, side: int) -> Image.Image:
    """The maze of a link, on its own paper. It is drawn at twice the size, which smooths its lines."""
    work, view = link.decode(fragment)
    style = Style(**from_text(Style, view))
    solution = None if view.get("mode") == "play" else work.solution
    drawn = Image.open(BytesIO(thumbnail(work.maze, solution, style, round(1.9 * side)))).convert("RGB")
    paper = style.colours().outside if work.maze.unit == "block" else drawn.getpixel((drawn.width - 1, 0))
    square = Image.new("RGB", (2 * side, 2 * side), paper)
    square.paste(drawn, (side - drawn.width // 2, side - drawn.height // 2))
    return square.reduce(2)


def _encoded(picture: Image.Image, format: str, quality: int) -> bytes:
    picture.save(file := BytesIO(), format, quality=quality)
    return file.getvalue()


def _link_preview() -> Image.Image:
    """One maze at the full height, and four beside it."""
    width, height = PREVIEW_SIZE
    side, card = height // 2, Image.new("RGB", (2 * height, height))
    first, *others = (entry["link"] for entry in gallery()["Mazes"][:5])
    card.paste(_square_picture(first, height))
    for index, fragment in enumerate(others):
        card.paste(_square_picture(fragment, side), (height + side * (index % 2), side * (index // 2)))
    return card.resize((width, height))


def _draw_pictures() -> dict[str, bytes]:
    entries = [entry for shelf in gallery().values() for entry in shelf]
    files = {
        entry["picture"]: _encoded(_square_picture(entry["link"], THUMBNAIL_SIDE), "WEBP", 50)
        for entry in entries
    }
    return {**files, "preview.jpg": _encoded(_link_preview(), "JPEG", 75)}


def pictures() -> dict[str, bytes]:
    """Files to lie beside index.html, by path."""
    sources = [file.read_bytes() for file in sorted((ROOT / "py/clew/drawing").rglob("*.py"))]
    return cached(digest(sources, Path(__file__).read_bytes(), gallery()), _draw_pictures)


def index_html(app: str, runtime: str, download_bytes: int, chunks: list[str]) -> bytes:
    text, *arrays = serialise(stock_scene())
    build = {
        "files": {
            "runtime": runtime,
            "core": f"{app}core.pack",
            "worker": f"{app}worker.js",
            "bytes": download_bytes,
        },
        "stock": {
            "json": text,
            "arrays": [{"type": str(array.dtype), "values": array.tolist()} for array in arrays],
        },
        "catalogue": catalogue(),
        "gallery": gallery(),
    }
    data = json.dumps(build, separators=(",", ":")).replace("<", "\\u003c")
    return (
        (ROOT / "web/index.html")
        .read_text(encoding="utf-8")
        .replace("%PRELOADS%", "".join(f'<link rel="modulepreload" href="%APP%{name}">' for name in chunks))
        .replace("%APP%", app)
        .replace("%SITE%", SITE_ADDRESS or ".")
        .replace("%BUILD%", data)
        .encode()
    )
