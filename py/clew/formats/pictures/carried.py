"""Clew's pictures carry their maze, sealed with a checksum of the picture that shows it.

They hold the walls, the ends and the costs, and neither the route nor the settings that made the maze.
"""

import json
import re
import struct
import zlib
from urllib.parse import parse_qsl

from ...errors import MazeError
from ...model.backdrop import Placement
from ...model.maze import Maze
from ...model.parameters import read_walls, write_walls
from ..ends import Rules
from ..reading import CARRIED, Hints, Reading

_PNG = b"\x89PNG\r\n\x1a\n"
_BMP = b"BM"
_BMP_PIXELS_AT, _BMP_PIXELS_LENGTH = 10, 34
"""Where a BMP's header says these."""
_CHUNK = b"clEW"
"""By its capitals, a private chunk that viewers may skip and that editors must drop."""
_SHOWN = (b"IHDR", b"PLTE", b"tRNS", b"IDAT")
_SVG = re.compile(rb"\s*(?:\xef\xbb\xbf)?(?:<[?!][^>]*>\s*)*<svg[\s>]")
_ELEMENT = re.compile(rb'<metadata id="clew-maze">([^<]*)</metadata>')


def with_maze(data: bytes, maze: Maze) -> bytes:
    """A BMP, PNG or SVG file of a maze, with the maze itself added."""
    fields = write_walls(maze)
    if not data.startswith((_PNG, _BMP)):
        end = data.rindex(b"</svg>")
        element = b'<metadata id="clew-maze">' + _sealed(fields, _svg_seal(data)) + b"</metadata>"
        return data[:end] + element + data[end:]
    if maze.backdrop:
        fields["placement"] = json.dumps(maze.backdrop.placement, separators=(",", ":"))
    if data.startswith(_BMP):
        # After the pixels, where no reader looks. The header's length of the file takes it in.
        tail = _CHUNK + _sealed(fields, str(zlib.crc32(memoryview(data)[6:])))
        return b"".join([_BMP, struct.pack("<I", len(data) + len(tail)), memoryview(data)[6:], tail])
    content = _sealed(fields, _png_parts(data)[0])
    end = data.rindex(b"IEND") - 4
    return data[:end] + struct.pack(">I4s", len(content), _CHUNK) + content + _checksum(content) + data[end:]


def _sealed(fields: dict[str, str], seal: str) -> bytes:
    return ";".join(f"{name}={value}" for name, value in {**fields, "seal": seal}.items()).encode()


def _checksum(content: bytes | memoryview) -> bytes:
    return struct.pack(">I", zlib.crc32(content, zlib.crc32(_CHUNK)))


def read_carried(data: bytes, hints: Hints) -> Reading | None:
    """The maze that a file carries; None if it is to be read from its pixels, or is no picture."""
    if data.startswith((_PNG, _BMP)):
        if hints.format not in (None, CARRIED) or hints.wall or hints.crop or hints.strokes:
            return None
        seal, text = _png_parts(data) if data.startswith(_PNG) else _bmp_parts(data)
        return _unsealed(text, seal, hints)
    if not _SVG.match(data):
        return None
    if not (element := _ELEMENT.search(data)):
        raise MazeError("An SVG file opens only if Clew made it. Save this one as a PNG, and open that.")
    if not (reading := _unsealed(element[1], _svg_seal(data.replace(element[0], b"")), hints)):
        raise MazeError("This SVG has been edited since Clew made it. Save it as a PNG, and open that.")
    return reading


def _svg_seal(data: bytes) -> str:
    """White space is left out, since line ends change on the way between systems."""
    return str(zlib.crc32(data.removeprefix(b"\xef\xbb\xbf").translate(None, b" \t\r\n")))


def _bmp_parts(data: bytes) -> tuple[str, bytes]:
    """The checksum of the picture, and what Clew added after it, if anything."""
    end = sum(int.from_bytes(data[at : at + 4], "little") for at in (_BMP_PIXELS_AT, _BMP_PIXELS_LENGTH))
    if not data.startswith(_CHUNK, end):
        return "", b""
    return str(zlib.crc32(memoryview(data)[6:end])), data[end + len(_CHUNK) :]


def _png_parts(data: bytes) -> tuple[str, bytes]:
    """The checksum of the chunks that make the picture, and the content of Clew's own."""
    seal, own, at, view = 0, b"", len(_PNG), memoryview(data)
    while at + 12 <= len(data):
        length, name = struct.unpack_from(">I4s", data, at)
        content = view[at + 8 : at + 8 + length]
        if name in _SHOWN:
            seal = zlib.crc32(content, seal)
        elif name == _CHUNK and view[at + 8 + length :][:4] == _checksum(content):
            own = bytes(content)
        at += 12 + length
    return str(seal), own


def _unsealed(text: bytes, seal: str, hints: Hints) -> Reading | None:
    fields = dict(parse_qsl(text.decode(errors="replace"), separator=";"))
    if fields.get("seal") != seal:
        return None
    try:
        maze = read_walls({"walls": ""} | fields)
        placement = Placement.from_json(json.loads(fields["placement"])) if "placement" in fields else None
    except ValueError as error:
        raise MazeError(f"The maze in this picture is damaged. {error}") from None
    ends = str(Rules.marked(hints))
    return Reading(maze.with_ends(hints.start, hints.goals), CARRIED, ends, placement=placement)
