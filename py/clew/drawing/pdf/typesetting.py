"""Measuring, wrapping and placing text. Sizes and places are in points."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

import numpy as np

from ...arrays import Array
from ...errors import MazeError
from ..colours import rgb
from .font import CAPITAL_EM, capitals, font
from .page import BLACK, Box, Item, Label, Picture
from .system_fonts import ABOVE, OVERHANG, clusters, direction, directions, typesetter

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_SMALLEST = 5.0
_DIRECTION_MARKS = {"ltr": "\u200e", "rtl": "\u200f"}
_DOTS_PER_POINT = 600 / 72
_LARGEST_EM = 320
"""In pixels. That is still 300 to the inch for letters an inch high."""


def cleaned(text: str) -> str:
    """With accents composed, single spaces, and no control characters but line breaks."""
    text = unicodedata.normalize("NFC", text.encode(errors="replace").decode())
    lines = (" ".join(line.split()) for line in text.strip().splitlines())
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "", "\n".join(lines))


def check_settable(text: str) -> None:
    """Refuse what would print as empty boxes."""
    for run in text.split():
        if not font(False).covers(run) and (reason := typesetter.get().obstacle(run)):
            raise MazeError(reason)


@dataclass(frozen=True)
class Type:
    """A size, weight and colour of text."""

    size: float
    bold: bool = False
    colour: str = BLACK

    def width(self, text: str) -> float:
        return self.size * sum(_ems(run, self.bold) for run in _runs(text))

    def shrunk(self, text: str, width: float) -> "Type":
        """Smaller, if that is what it takes for one line to fit."""
        return replace(self, size=self.size * min(width / max(self.width(text), 1), 1))

    def leading(self, text: str) -> float:
        """From one baseline to the next. Other scripts reach higher and lower."""
        if not font(self.bold).covers(text.replace("\n", "")):
            return 1.55 * self.size
        return self.size * (1.15 if self.size > 20 else 1.4)

    def line(self, text: str, x: float, baseline: float, align: float = LEFT) -> list[Item]:
        """One line, whose left end, middle or right end is at `x`."""
        items: list[Item] = []
        x -= align * self.width(text)
        for run in _runs(text):
            width = self.size * _ems(run, self.bold)
            if font(self.bold).covers(run) or typesetter.get().obstacle(run):
                items.append(Label(run, x, baseline, width, self.size, self.bold, self.colour))
            else:
                items += self._picture(run, x, baseline)
            x += width
        return items

    def _picture(self, text: str, x: float, baseline: float) -> list[Picture]:
        em = min(round(self.size * _DOTS_PER_POINT), _LARGEST_EM)
        pixels, top, left = _inked(text, self.bold, em)
        dot = self.size / em
        corner = x - OVERHANG * self.size + left * dot, baseline - ABOVE * self.size + top * dot
        box = Box(*corner, pixels.shape[1] * dot, pixels.shape[0] * dot)
        if self.colour != BLACK:
            tints = np.linspace(rgb(self.colour), 255, 256).round().astype(np.uint8)
            pixels = tints[pixels]
        return [Picture(pixels, box, text)] if pixels.size else []

    def _wrapped(self, paragraph: str, width: float) -> list[str]:
        """Its lines. A word is broken only if it cannot have a line to itself."""
        lines = [""]
        for word in paragraph.split(" "):
            pieces = [word] if self.width(word) <= width else clusters(word)
            for index, piece in enumerate(pieces):
                longer = lines[-1] + (" " if lines[-1] and index == 0 else "") + piece
                if lines[-1] and self.width(longer) > width:
                    lines.append(piece)
                else:
                    lines[-1] = longer
        # A line that begins with a foreign word still runs the way that its paragraph does.
        mark = _DIRECTION_MARKS[direction(paragraph)]
        return [mark + line if row and "rtl" in directions(line) else line for row, line in enumerate(lines)]

    def block(self, text: str, width: float) -> "Block":
        lines = [line for paragraph in text.splitlines() for line in self._wrapped(paragraph, width)]
        return Block(self, lines, self.leading(text))

    def fitted(
        self, text: str, width: float, height: float, is_heading: bool = True, spare: float = 0
    ) -> "Block":
        """As large as fits. The smallest type may take the `spare` height too; beyond that it is refused.

        A heading has whole words if it can, in lines of about equal length.
        """
        smaller = self
        # A word of a script without spaces may be a whole sentence.
        words = [word for word in text.split() if is_heading and font(self.bold).covers(word)]
        while smaller.size > _SMALLEST and (
            max(map(smaller.width, words), default=0) > width or smaller.block(text, width).height > height
        ):
            smaller = replace(smaller, size=max(0.92 * smaller.size, _SMALLEST))
        block, widest_word = smaller.block(text, width), max(map(smaller.width, text.split()), default=0)
        if block.height > height + spare:
            raise MazeError(
                f"The text that begins {text[:30]!r} does not fit on its page. "
                "Shorten it, or choose larger paper."
            )
        while (
            is_heading and len(block.lines) > len(text.splitlines()) and (width := 0.94 * width) > widest_word
        ):
            if len((narrower := smaller.block(text, width)).lines) > len(block.lines):
                break
            block = narrower
        return block


@dataclass(frozen=True)
class Block:
    """Lines of text, ready to be placed."""

    type: Type
    lines: list[str]
    leading: float

    @property
    def height(self) -> float:
        return len(self.lines) * self.leading

    def at(self, x: float, top: float, align: float = LEFT) -> list[Item]:
        # Small letters sit in the middle of their line.
        first = top + self.leading / 2 + 0.33 * self.type.size
        placed = (
            self.type.line(line, x, first + row * self.leading, align) for row, line in enumerate(self.lines)
        )
        return [item for line in placed for item in line]


def _runs(text: str) -> list[str]:
    """Stretches that the embedded font sets, and those that the system does, from left to right."""
    if font(False).covers(text) or "rtl" in directions(text):
        return [text] if text else []
    words = re.findall("[^ ]+| ", text)
    return ["".join(alike) for _, alike in groupby(words, font(False).covers)]


def _ems(run: str, bold: bool) -> float:
    if font(bold).covers(run):
        return font(bold).width(run)
    if typesetter.get().obstacle(run):
        # Only HTML can show this: the browser that opens it fits the text to the width given here.
        return sum(1 if unicodedata.east_asian_width(each[0]) in "WF" else 0.6 for each in clusters(run))
    return typesetter.get().width(run, bold)


@lru_cache(64)
def _inked(text: str, bold: bool, em: int) -> tuple[Array, int, int]:
    """The system's picture of the text, cropped to its ink, and the rows and columns cut from before it."""
    pixels = typesetter.get().pixels(text, bold, em)
    # Private windows add faint noise to a canvas.
    pixels = np.where(pixels > 247, np.uint8(255), pixels)
    rows, columns = (np.flatnonzero((pixels < 255).any(axis=axis)) for axis in (1, 0))
    if not rows.size:
        return pixels[:0], 0, 0
    return pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1], int(rows[0]), int(columns[0])


def stencil_of_text(text: str) -> Array:
    """Heavy capitals, true for ink, with each word on a line of its own.

    They are the same on every system, unless they are beyond the embedded font.
    """
    lines = [_word_stencil(word) for word in text.upper().split()]
    width = max(line.shape[1] for line in lines)
    spare = [width - line.shape[1] for line in lines]
    between = CAPITAL_EM // 12
    return np.concatenate(
        [
            np.pad(line, ((0, between), (gap // 2, gap - gap // 2)))
            for line, gap in zip(lines, spare, strict=True)
        ]
    )


def _word_stencil(word: str) -> Array:
    known = capitals()
    if all(letter in known for letter in word):
        letters = [known[letter][:, known[letter].any(axis=0)] for letter in word]
        stencil = np.hstack([np.pad(letter, ((0, 0), (0, CAPITAL_EM // 16))) for letter in letters])
        rows = np.flatnonzero(stencil.any(axis=1))
        return stencil[rows[0] : rows[-1] + 1]
    if reason := typesetter.get().obstacle(word):
        raise MazeError(reason)
    return _inked(word, True, CAPITAL_EM)[0] < 200
