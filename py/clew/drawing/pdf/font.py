"""The embedded font: Nunito, for Latin and Cyrillic. tests/book_fonts.py makes its files."""

import json
import zlib
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from ...arrays import Array

UNITS_PER_EM = 1000
CAP_HEIGHT = 0.705
"""In ems, like the next two."""
ASCENT, DESCENT = 1.011, 0.353
CAPITAL_EM, CAPITAL_SIDE = 80, 112
"""In pixels: the size of the capitals that mazes are shaped like, and of the square that holds each."""

_FOLDER = Path(__file__).parent / "fonts"


class Font:
    """One weight. Its measures are in `UNITS_PER_EM`."""

    def __init__(self, weight: str) -> None:
        self.weight = weight
        measures = json.loads((_FOLDER / f"{weight}.json").read_bytes())
        self.name: str = measures["name"]
        self.box: list[int] = measures["box"]
        self.glyphs: dict[str, int] = {letter: glyph for letter, (glyph, _) in measures["glyphs"].items()}
        self.advances: dict[str, int] = {letter: width for letter, (_, width) in measures["glyphs"].items()}
        self._kerning: dict[str, int] = measures["kerning"]

    def file(self) -> bytes:
        return (_FOLDER / f"{self.weight}.ttf").read_bytes()

    def covers(self, text: str) -> bool:
        return all(letter in self.glyphs for letter in text)

    def kerning(self, text: str) -> list[int]:
        """How far each letter moves to the right, on account of the one before it."""
        return [0, *(self._kerning.get(before + letter, 0) for before, letter in pairwise(text))]

    def width(self, text: str) -> float:
        """In ems."""
        return (sum(self.advances[letter] for letter in text) + sum(self.kerning(text))) / UNITS_PER_EM


@cache
def font(bold: bool) -> Font:
    return Font("bold" if bold else "regular")


@cache
def capitals() -> dict[str, Array]:
    """Each capital and digit as a square, true for ink. The file has a line of them, then their bits."""
    letters, _, bits = zlib.decompress((_FOLDER / "capitals.bin").read_bytes()).partition(b"\n")
    squares = np.unpackbits(np.frombuffer(bits, np.uint8)).view(bool).reshape(-1, CAPITAL_SIDE, CAPITAL_SIDE)
    return dict(zip(letters.decode(), squares, strict=True))
