"""Pages as a PDF file, written by pydyf."""

import zlib
from collections.abc import Iterable
from io import BytesIO
from typing import Any

import numpy as np
import pydyf

from ...arrays import Array
from ..colours import rgb
from ..segments import with_controls
from ..shapes import Fill, Stroke
from .font import ASCENT, CAP_HEIGHT, DESCENT, UNITS_PER_EM, Font, font
from .page import Item, Label, Page, Picture, remembering
from .typesetting import check_settable

_STEPS = 50
"""Paths are written in whole numbers, of this many to a point."""
_CAPS = {"butt": 0, "round": 1, "square": 2}
_MITRED, _ROUNDED = 0, 1
_OPERATORS = np.array(
    [move + draw for move in ("", "%d %d m\n") for draw in ("%d %d l\n", "%d %d %d %d %d %d c\n")], object
)
"""[2 * whether the pen is lifted + whether the segment is curved]"""
_SYMBOLIC = 4
"""The flag of a font that goes beyond the standard Latin letters."""
_UNICODE_MAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{count} beginbfrange
{ranges}
endbfrange endcmap CMapName currentdict /CMap defineresource pop end end"""


def pages_pdf(pages: Iterable[Page], title: str, author: str = "") -> bytes:
    """The same pages always give the same bytes."""
    document = _Document()
    for page in pages:
        document.add_page(page)
    return document.finished(title, author)


class _Document:
    def __init__(self) -> None:
        self.pdf = pydyf.PDF()
        self.fonts, self.pictures = pydyf.Dictionary(), pydyf.Dictionary()
        self.resources = self._add(pydyf.Dictionary({"Font": self.fonts, "XObject": self.pictures}))
        self.letters: dict[Font, set[str]] = {}
        self.picture_names: dict[tuple[Any, ...], str] = {}
        self._shape = remembering(_shape)
        self.bookmarks: list[tuple[str, bytes]] = []

    def _add(self, member: Any) -> bytes:
        self.pdf.add_object(member)
        return member.reference

    def _add_stream(self, content: bytes, **entries: Any) -> bytes:
        # pydyf's own compression is at the slowest level, for a gain of one percent.
        return self._add(pydyf.Stream([zlib.compress(content, 5)], {**entries, "Filter": "/FlateDecode"}))

    def add_page(self, page: Page) -> None:
        downward = f"{1 / _STEPS} 0 0 {-1 / _STEPS} 0 {page.height:.3f} cm"
        content = "\n".join([downward, *map(self._painted, page.items)])
        box = pydyf.Array([0, 0, round(page.width, 3), round(page.height, 3)])
        entry = _dictionary(Type="/Page", Parent=self.pdf.pages.reference, MediaBox=box, TrimBox=box)
        entry.update(Resources=self.resources, Contents=self._add_stream(content.encode("ascii")))
        self.pdf.add_page(entry)
        if page.bookmark:
            self.bookmarks.append((page.bookmark, entry.reference))

    def _painted(self, item: Item) -> str:
        if isinstance(item, Stroke | Fill):
            return self._shape(item)
        return self._text(item) if isinstance(item, Label) else self._picture(item)

    def _text(self, label: Label) -> str:
        """Each letter's code in the font is its code in Unicode."""
        check_settable(label.text)
        own = font(label.bold)
        self.letters.setdefault(own, set()).update(label.text)
        shifts = own.kerning(label.text)
        codes = "".join(
            (f"> {-shift} <" if shift else "") + f"{ord(letter):04x}"
            for letter, shift in zip(label.text, shifts, strict=True)
        )
        place = f"{_STEPS} 0 0 {-_STEPS} {label.left * _STEPS:.0f} {label.baseline * _STEPS:.0f} Tm"
        return f"{_colour(label.colour)} BT /{own.weight} {label.size:.2f} Tf {place} [<{codes}>] TJ ET"

    def _picture(self, picture: Picture) -> str:
        pixels, box = picture.pixels, picture.box
        key = pixels.shape, pixels.tobytes()
        if key not in self.picture_names:
            self.picture_names[key] = f"picture{len(self.picture_names)}"
            self.pictures[self.picture_names[key]] = self._add_stream(
                key[1],
                Type="/XObject",
                Subtype="/Image",
                Width=pixels.shape[1],
                Height=pixels.shape[0],
                ColorSpace="/DeviceGray" if pixels.ndim == 2 else "/DeviceRGB",
                BitsPerComponent=8,
            )
        matrix = (box.width, 0, 0, -box.height, box.left, box.bottom)
        painted = (
            f"q {' '.join(f'{each * _STEPS:.1f}' for each in matrix)} cm /{self.picture_names[key]} Do Q"
        )
        if not picture.text:
            return painted
        return f"/Span <</ActualText {_string(picture.text)}>> BDC {painted} EMC"

    def _embed(self, own: Font, letters: set[str]) -> bytes:
        codes, file = sorted(map(ord, letters)), own.file()
        glyphs = np.zeros(codes[-1] + 1, ">u2")
        glyphs[codes] = [own.glyphs[chr(code)] for code in codes]
        descriptor = _dictionary(
            Type="/FontDescriptor",
            FontName=f"/{own.name}",
            Flags=_SYMBOLIC,
            FontBBox=pydyf.Array(own.box),
            ItalicAngle=0,
            Ascent=round(ASCENT * UNITS_PER_EM),
            Descent=-round(DESCENT * UNITS_PER_EM),
            CapHeight=round(CAP_HEIGHT * UNITS_PER_EM),
            StemV=80,
            FontFile2=self._add_stream(file, Length1=len(file)),
        )
        outlines = _dictionary(
            Type="/Font",
            Subtype="/CIDFontType2",
            BaseFont=f"/{own.name}",
            CIDSystemInfo=_dictionary(Registry="(Adobe)", Ordering="(Identity)", Supplement=0),
            FontDescriptor=self._add(descriptor),
            CIDToGIDMap=self._add_stream(glyphs.tobytes()),
            W=pydyf.Array([f"{code} [{own.advances[chr(code)]}]" for code in codes]),
        )
        # A range may not span two values of the high byte.
        ranges = [
            f"<{high:02x}00> <{high:02x}ff> <{high:02x}00>" for high in sorted({code >> 8 for code in codes})
        ]
        to_unicode = _UNICODE_MAP.format(count=len(ranges), ranges="\n".join(ranges))
        return self._add(
            _dictionary(
                Type="/Font",
                Subtype="/Type0",
                BaseFont=f"/{own.name}",
                Encoding="/Identity-H",
                DescendantFonts=pydyf.Array([self._add(outlines)]),
                ToUnicode=self._add_stream(to_unicode.encode("ascii")),
            )
        )

    def _outline(self) -> bytes:
        root = _dictionary(Type="/Outlines", Count=len(self.bookmarks))
        parent = self._add(root)
        entries = [
            _dictionary(Title=_string(title), Parent=parent, Dest=pydyf.Array([page, "/Fit"]))
            for title, page in self.bookmarks
        ]
        references = [self._add(entry) for entry in entries]
        for index in range(1, len(entries)):
            entries[index - 1]["Next"], entries[index]["Prev"] = references[index], references[index - 1]
        root.update(First=references[0], Last=references[-1])
        return parent

    def finished(self, title: str, author: str) -> bytes:
        for own, letters in self.letters.items():
            self.fonts[own.weight] = self._embed(own, letters)
        if self.bookmarks:
            self.pdf.catalog["Outlines"] = self._outline()
        self.pdf.catalog["ViewerPreferences"] = _dictionary(DisplayDocTitle="true")
        facts = {"Title": title, "Author": author, "Creator": "Clew"}
        self.pdf.info.update({name: _string(text) for name, text in facts.items() if text})
        file = BytesIO()
        self.pdf.write(file, version=b"1.5")
        return file.getvalue()


def _dictionary(**entries: Any) -> Any:
    return pydyf.Dictionary(entries)


def _string(text: str) -> str:
    return f"<feff{text.encode('utf-16-be', 'replace').hex()}>"


def _colour(colour: str) -> str:
    """For filling; in capitals, for stroking. Grey stays grey, so that a press uses only black ink."""
    red, green, blue = (channel / 255 for channel in rgb(colour))
    return f"{red:.3g} g" if red == green == blue else f"{red:.3g} {green:.3g} {blue:.3g} rg"


def _shape(shape: Stroke | Fill) -> str:
    if isinstance(shape, Fill):
        return f"{_colour(shape.colour)}\n{_path(shape.segments)}f"
    join = _MITRED if shape.cap == "square" else _ROUNDED
    pen = f"{_colour(shape.colour).upper()} {shape.width * _STEPS:.2f} w {_CAPS[shape.cap]} J {join} j"
    return f"{pen}\n{_path(shape.segments)}S"


def _path(segments: Array) -> str:
    """PDF has only cubic curves, whose controls lie two thirds of the way to a quadratic's."""
    starts, controls, ends = np.moveaxis(with_controls(segments) * _STEPS, 1, 0)
    is_curved = ~np.isnan(controls[:, 0])
    pull = 2 * np.nan_to_num(controls)
    points = np.rint(np.stack([starts, (starts + pull) / 3, (ends + pull) / 3, ends], axis=1)).astype(
        np.int32
    )
    is_lifted = np.ones(len(points), bool)
    is_lifted[1:] = (abs(starts[1:] - ends[:-1]) > 0.01).any(axis=1)
    written = np.stack([is_lifted, is_curved, is_curved, np.ones_like(is_lifted)], axis=1)
    return "".join(_OPERATORS[2 * is_lifted + is_curved].tolist()) % tuple(points[written].ravel().tolist())
