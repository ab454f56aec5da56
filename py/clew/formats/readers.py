"""Which reader a file goes to. The reader of pictures is imported only when it is needed."""

import re

from ..errors import MazeError, choose
from . import coordinates, json_file, micromouse, movingai, tiled, wall_codes
from .files import check_size, decode
from .reading import PICTURE_READERS, READERS, Hints, Reading
from .text import read_text

_PICTURE = rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM.{12}[\x0c-\x7c]\0\0\0"
_NOT_READ = {
    b"%PDF-": "Clew cannot read a PDF. Open a screenshot of the maze instead.",
    b"PK\3\4": "The file is a ZIP archive or a workbook. Unpack it, or save the sheet as CSV, and open that.",
}
_EXACT = {
    "json": (json_file.is_json, json_file.read),
    "tiled": (tiled.is_tiled, tiled.read),
    "hex": (wall_codes.is_hex, wall_codes.read_hex),
    "map": (movingai.is_map, movingai.read),
    "coordinates": (coordinates.is_list, coordinates.read),
    "num": (micromouse.is_num, micromouse.read_num),
}
"""The text formats with one fixed layout: how to tell each, and how to read it."""


def is_picture(data: bytes) -> bool:
    """Whether the data begin as a BMP, PNG, GIF, JPEG or WebP file does."""
    return re.match(_PICTURE, data, re.DOTALL) is not None


def read(data: bytes, hints: Hints = Hints()) -> Reading:  # noqa: B008 (Hints are immutable)
    """The maze in a file's content, and how it was understood."""
    check_size(len(data))
    if is_picture(data):
        from .pictures import read_picture

        return read_picture(data, hints)
    if b"<svg" in data[:1000]:
        from .pictures.carried import read_carried

        if reading := read_carried(data, hints):
            return reading
    for signature, advice in _NOT_READ.items():
        if data.startswith(signature):
            raise MazeError(advice)
    if hints.format is not None:
        choose(READERS, hints.format, "format")
    if hints.format in PICTURE_READERS:
        raise MazeError("The file is not a BMP, PNG, GIF, JPEG or WebP picture.")
    if hints.format == "maz" if hints.format else micromouse.is_maz(data):
        return micromouse.read_maz(data, hints)

    text = decode(data)
    if not text or text.isspace():
        raise MazeError("The file is empty.")
    if "\0" in text:
        raise MazeError("The file is neither text nor a BMP, PNG, SVG, GIF, JPEG, WebP or .maz file.")
    for format, (recognise, read_exact) in _EXACT.items():
        if hints.format == format if hints.format else recognise(text):
            return read_exact(text, hints)
    return read_text(text, hints)
