"""Text beyond the embedded font is set by the system, which knows each script's shaping and direction.

Here Pillow does it, with the installed fonts and then its own spare ones. The page puts the browser's
canvas in its place.
"""

import os
import unicodedata
from contextlib import suppress
from contextvars import ContextVar
from functools import cache, cached_property
from itertools import groupby
from math import ceil
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from ...arrays import Array
from ...errors import MazeError

ABOVE, BELOW = 1.25, 0.5
"""How many ems a line's picture reaches above and below its baseline."""
OVERHANG = 0.25
"""And to either side, for letters that lean out."""
UNASSIGNED = "\u0378"
"""No font has this, so it shows what a missing letter looks like."""

_FOLDERS = (
    "~/.local/share/fonts",
    "~/.fonts",
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/Library/Fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "$WINDIR/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
)
_SPARE_FONTS = Path(__file__).parent / "spare_fonts"
"""For a machine, such as a server, that has few fonts."""
_TRIAL_SIZES = (100, 109, 160)
"""Colour emoji come only in fixed sizes: 109 pixels in Noto, and 160 in Apple's font."""


class Typesetter(Protocol):
    def obstacle(self, text: str) -> str:
        """Why the text cannot be set, or "" if it can."""

    def width(self, text: str, bold: bool) -> float:
        """In ems."""

    def pixels(self, text: str, bold: bool, em: int) -> Array:
        """The text in black on white, as rows of grey bytes, with `ABOVE`, `BELOW` and `OVERHANG`."""


def clusters(text: str) -> list[str]:
    """The text cut wherever that harms no letter: marks and joined emoji stay with what they follow."""
    found: list[str] = []
    for letter in text:
        is_skin_tone = "\U0001f3fb" <= letter <= "\U0001f3ff"
        attaches = unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf") or is_skin_tone
        if found and (attaches or found[-1].endswith("\u200d")):
            found[-1] += letter
        else:
            found.append(letter)
    return found


def is_visible(letter: str) -> bool:
    """False for spaces, joiners and variation selectors, which need no glyph."""
    return unicodedata.category(letter) not in ("Zs", "Cf") and not "\ufe00" <= letter <= "\ufe0f"


def directions(text: str) -> list[str]:
    """ "ltr" or "rtl" for each letter that has a direction of its own."""
    kinds = map(unicodedata.bidirectional, text)
    return ["ltr" if kind == "L" else "rtl" for kind in kinds if kind in ("L", "R", "AL")]


def direction(text: str, otherwise: str = "ltr") -> str:
    return next(iter(directions(text)), otherwise)


class _Face:
    """One installed font."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.has = cache(self._has)

    @cached_property
    def trial(self) -> Any:
        from PIL import ImageFont

        for size in _TRIAL_SIZES:
            with suppress(OSError):
                return ImageFont.truetype(self.path, size)
        return None

    def _has(self, letter: str) -> bool:
        if self.trial is None:
            return False
        own, missing = (self.trial.getmask(each, "L") for each in (letter, UNASSIGNED))
        return own.size[1] > 0 and (own.size, bytes(own)) != (missing.size, bytes(missing))

    def covers(self, text: str) -> bool:
        return all(map(self.has, filter(is_visible, text)))


class InstalledFonts:
    """Pillow sets one font at a time, so a line is cut into runs that each have a font."""

    @cache  # noqa: B019 (the one instance lives as long as the program)
    def _faces(self, bold: bool) -> list[_Face]:
        def unsuitability(path: Path) -> tuple[Any, ...]:
            name = path.stem.lower()
            is_fancy = any(
                word in name for word in ("italic", "oblique", "mono", "condensed", "light", "thin")
            )
            return "lastresort" in name, is_fancy, "sans" not in name, ("bold" in name) != bold, name

        folders = (Path(os.path.expandvars(folder)).expanduser() for folder in _FOLDERS)
        files = (path for folder in folders for path in folder.rglob("*.[ot]t[fc]"))
        installed = [path for path in sorted(files, key=unsuitability) if not unsuitability(path)[0]]
        return [_Face(path) for path in installed + sorted(_SPARE_FONTS.glob("*.woff2"))]

    def obstacle(self, text: str) -> str:
        from PIL import features

        for cluster in dict.fromkeys(clusters(text)):
            if not self._face_for(cluster, False):
                return missing_letter(cluster)
        if not features.check("raqm") and ("rtl" in directions(text) or len(clusters(text)) < len(text)):
            return f"Pillow needs the FriBiDi library to set {text[:40]!r}. Install it, or use Clew's page."
        return ""

    def _face_for(self, text: str, bold: bool) -> _Face | None:
        return next((face for face in self._faces(bold) if face.covers(text)), None)

    def _runs(self, text: str, bold: bool) -> list[tuple[_Face, str]]:
        """From left to right."""
        if face := self._face_for(text, bold):
            return [(face, text)]
        runs: list[tuple[_Face, str]] = []
        for cluster in clusters(text):
            # One font for as long as can be, since letters join only within a run.
            if runs and (face := self._face_for(runs[-1][1] + cluster, bold)):
                runs[-1] = face, runs[-1][1] + cluster
            elif face := self._face_for(cluster, bold):
                runs.append((face, cluster))
            else:
                raise MazeError(missing_letter(cluster))
        base = direction(text)
        ordered: list[tuple[_Face, str]] = []
        for own, alike in groupby(runs, lambda run: direction(run[1], base)):
            ordered += list(alike)[:: 1 if own == base else -1]
        return ordered if base == "ltr" else ordered[::-1]

    def _options(self, text: str) -> dict[str, Any]:
        from PIL import features

        return {"direction": direction(text)} if features.check("raqm") else {}

    def width(self, text: str, bold: bool) -> float:
        options = self._options(text)
        return sum(
            face.trial.getlength(run, **options) / face.trial.size for face, run in self._runs(text, bold)
        )

    def pixels(self, text: str, bold: bool, em: int) -> Array:
        from PIL import Image, ImageChops, ImageDraw

        def blank(width: float, size: float) -> Image.Image:
            return Image.new(
                "RGB", (ceil((width + 2 * OVERHANG) * size), ceil((ABOVE + BELOW) * size)), "white"
            )

        options, line, left = self._options(text), blank(self.width(text, bold), em), 0.0
        for face, run in self._runs(text, bold):
            font = face.trial.font_variant(size=em) if face.trial.size == _TRIAL_SIZES[0] else face.trial
            width = face.trial.getlength(run, **options) / face.trial.size
            piece, origin = blank(width, font.size), (OVERHANG * font.size, ABOVE * font.size)
            ImageDraw.Draw(piece).text(origin, run, "black", font, "ls", embedded_color=True, **options)
            layer = Image.new("RGB", line.size, "white")
            layer.paste(piece.resize(blank(width, em).size), (round(left * em), 0))
            line, left = ImageChops.darker(line, layer), left + width
        return np.asarray(line.convert("L"))


def missing_letter(letter: str) -> str:
    return (
        f"No font on this device can draw {letter!r} (U+{ord(letter[0]):04X}). "
        "Install a font that has it, such as one of the Noto fonts, or leave it out."
    )


typesetter: ContextVar[Typesetter] = ContextVar("typesetter", default=InstalledFonts())  # noqa: B039
