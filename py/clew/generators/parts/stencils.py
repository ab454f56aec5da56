"""Stencils, which are true for inside, from pictures and from text."""

import unicodedata
from contextlib import suppress
from typing import Any

import numpy as np

from ...arrays import Array
from ...errors import MazeError

MAX_TEXT = 200
NO_TEXT = "The text is empty: type a name or a word."

_ALIKE = 24
"""Colours whose channels differ by less than this count as one."""
_TYPE_SIZE = 160
_BOLD_FONTS = ("DejaVuSans-Bold.ttf", "Arial Bold.ttf", "arialbd.ttf")


def stencil_from_pixels(rgba: Array) -> Array:
    """The figure in a picture of [row, column, RGBA] bytes: what is opaque, or unlike the background."""
    if rgba.ndim != 3 or rgba.shape[2] != 4 or not rgba.size or rgba.dtype != np.uint8:
        raise MazeError(f"A picture must be rows of RGBA bytes, not {rgba.dtype} with shape {rgba.shape}.")
    colours, alpha = rgba[..., :3], rgba[..., 3]
    figure = alpha > alpha.max() // 2
    # A few clear pixels, such as rounded corners, do not make a cut-out.
    if np.count_nonzero(figure) > 0.95 * figure.size:
        contrast = _contrast(colours, _background(colours))
        figure &= contrast >= max(_best_split(contrast), _ALIKE)
    if not figure.any():
        raise MazeError("The picture is all one colour, so it has no figure to use as a mask.")
    return figure


def _contrast(colours: Array, other: Array) -> Array:
    """The largest difference in any channel."""
    contrast = np.zeros(colours.shape[:-1], np.uint8)
    for channel, level in zip(np.moveaxis(colours, -1, 0), other.tolist(), strict=True):
        np.maximum(contrast, np.maximum(channel, level) - np.minimum(channel, level), out=contrast)
    return contrast


def _background(colours: Array) -> Array:
    """The colour of most of the edge; or, if the figure takes up much of the edge too, its lightest."""
    edge = np.concatenate([colours[0], colours[-1], colours[:, 0], colours[:, -1]])
    edge = edge[np.argsort(edge.sum(axis=1), kind="stable")]
    middling = edge[len(edge) // 2]
    if np.count_nonzero(_contrast(edge, middling) < 3 * _ALIKE) > 0.9 * len(edge):
        return middling
    return edge[-1]


def _best_split(levels: Array) -> int:
    """Otsu's threshold: the level that parts the low ones from the high ones most cleanly."""
    counts = np.bincount(levels.ravel(), minlength=256).astype(float)
    low, total = np.cumsum(counts), np.cumsum(counts * np.arange(256))
    spread = (total[-1] * low - total * low[-1]) ** 2 / np.maximum(low * (low[-1] - low), 1)
    return int(spread.argmax()) + 1


def checked_text(text: str) -> str:
    """The text of a mask, without stray spaces."""
    lines = unicodedata.normalize("NFC", text).strip().splitlines()
    text = "\n".join(" ".join(line.split()) for line in lines)
    if not text:
        raise MazeError(NO_TEXT)
    if len(text) > MAX_TEXT:
        raise MazeError(f"The text of a mask must have from 1 to {MAX_TEXT} characters, not {len(text)}.")
    return text


def stencil_from_text(text: str) -> Array:
    """The text in bold letters, with its lines centred."""
    from PIL import Image, ImageDraw

    text = checked_text(text)
    font, stroke = _font_for(text)
    style: dict[str, Any] = {"font": font, "stroke_width": stroke, "align": "center"}
    left, top, right, bottom = map(
        round, ImageDraw.Draw(Image.new("L", (1, 1))).textbbox((0, 0), text, **style)
    )
    picture = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(picture).text((-left, -top), text, fill=255, **style)
    return np.asarray(picture) > 127


def _font_for(text: str) -> tuple[Any, int]:
    """A bold system font or else Pillow's own, which has little beyond ASCII; and how much to thicken it."""
    from PIL import ImageFont

    font, stroke = ImageFont.load_default(_TYPE_SIZE), _TYPE_SIZE // 40
    for name in _BOLD_FONTS:
        with suppress(OSError):
            font, stroke = ImageFont.truetype(name, _TYPE_SIZE), 0
            break
    box = bytes(font.getmask("\uffff"))
    for letter in dict.fromkeys(text):
        if not letter.isspace() and bytes(font.getmask(letter)) == box:
            raise MazeError(
                f"The font cannot draw {letter!r}. Use a picture of the text as the mask instead."
            )
    return font, stroke
