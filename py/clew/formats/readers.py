"""Which reader a file goes to. Readers are imported when needed, to keep start-up short."""

import re
from importlib import import_module
from typing import Any

import webencodings

from ..errors import MazeError, choose
from .reading import Hints, Reading

MAX_FILE_BYTES = 256 << 20

BLOCKS, LATTICE, PIXELS = "picture-blocks", "picture-lattice", "picture-pixels"
PICTURE_READERS = {
    BLOCKS: "Picture of square blocks",
    LATTICE: "Picture of square cells",
    PIXELS: "Picture solved on its pixels",
}
READERS = {
    "matrix": "Matrix file",
    "grid": "Grid of symbols",
    "drawing": "Line drawing",
    "maz": "Micromouse .maz",
    "num": "Micromouse .num",
    "map": "Moving AI map",
    "coordinates": "Coordinate list",
    "json": "Clew JSON",
    **PICTURE_READERS,
}
"""The name of each format, as `Hints.format` takes it, and its title."""

_PICTURE = rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM.{12}[\x0c-\x7c]\0\0\0"
# The formats that announce themselves near the top: their module, and the pattern to look for.
_SIGNED = {
    "map": ("movingai", r"(?im)^\s*(?:type\s+octile|version\s+[\d.]+\s+\d+\s+\S.*\.map\s)"),
    "coordinates": (
        "coordinates",
        r"(?m)^\s*\d+(?:\s+\[ *\d+ *, *\d+ *\]){3}|^\s*\d+\s+\[.*\]\s+\[.*\]\s+\$",
    ),
}


def is_picture(data: bytes) -> bool:
    """Whether the data begin as a BMP, PNG, GIF, JPEG or WebP file does."""
    return re.match(_PICTURE, data, re.DOTALL) is not None


def check_size(size: int) -> None:
    """Refuse a file that is past the limit."""
    if size > MAX_FILE_BYTES:
        raise MazeError(f"The file is too large: the limit is {MAX_FILE_BYTES >> 20} MiB.")


def decode(data: bytes) -> str:
    """A file's text, with every line ended by a line feed alone."""
    text = webencodings.decode(data, "utf-8")[0]
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def module(name: str) -> Any:
    """A module of this package, or with a leading dot one of its parent's."""
    return import_module(f".{name}", __package__)


def read(data: bytes, hints: Hints = Hints()) -> Reading:  # noqa: B008 (Hints are immutable)
    """The maze in a file's content, and how it was understood."""
    check_size(len(data))
    if is_picture(data):
        return module("pictures").read_picture(data, hints)
    if hints.format is not None:
        choose(READERS, hints.format, "format")
    if hints.format in PICTURE_READERS:
        raise MazeError("The file is not a BMP, PNG, GIF, JPEG or WebP picture.")

    def is_in(format: str, looks_so: object) -> bool:
        return hints.format == format if hints.format else bool(looks_so)

    from . import micromouse

    if is_in("maz", micromouse.is_maz(data)):
        return micromouse.read_maz(data, hints)
    text = decode(data)
    if not text or text.isspace():
        raise MazeError("The file is empty.")
    if "\0" in text:
        raise MazeError("The file is neither text nor a BMP, PNG, GIF, JPEG, WebP or .maz file.")
    if is_in("json", "{" in text[:2000] and '"clew-maze"' in text):
        return module("json_file").read(text, hints)
    for format, (name, signature) in _SIGNED.items():
        if is_in(format, re.search(signature, text[:2000])):
            return module(name).read(text, hints)
    if is_in("num", micromouse.is_num(text)):
        return micromouse.read_num(text, hints)

    from . import matrix
    from .source import Source

    source = Source.of(text)
    if is_in("matrix", matrix.is_matrix(source)):
        return matrix.read(source, hints)
    if is_in("drawing", not hints.wall and source.has_strokes):
        if reading := module("line_drawing").read(source, hints):
            return reading
        if hints.format:
            raise MazeError("The file is not a line drawing: it has no strokes at even distances.")
    return module("grid").read(source, hints)
