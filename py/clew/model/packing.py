"""A maze's arrays as short text that is safe in a link."""

import binascii
import zlib
from base64 import b64decode, urlsafe_b64encode

import numpy as np

from ..arrays import Array
from ..errors import MazeError
from ..grids import Grid


def pack_bytes(values: Array) -> str:
    """Deflated, then in URL-safe base 64."""
    # Thorough compression takes seconds on a large maze, whose link is too long to send anyway.
    level = 9 if values.size < 50_000 else 1
    return urlsafe_b64encode(zlib.compress(values.tobytes(), level)).decode().rstrip("=")


def unpack_bytes(text: str, count: int, name: str) -> Array:
    """Exactly `count` bytes. No more than that is ever inflated."""
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(b64decode(text + "=" * (-len(text) % 4), "-_", validate=True), count + 1)
    except (binascii.Error, ValueError, zlib.error):
        raise MazeError(f"Its {name} are damaged.") from None
    if len(data) != count or not inflater.eof or inflater.unused_data:
        raise MazeError(f"Its {name} do not fit its size: they are cut short or too long.")
    return np.frombuffer(data, np.uint8)


def pack_bits(flags: Array) -> str:
    return pack_bytes(np.packbits(flags))


def unpack_bits(text: str, count: int, name: str) -> Array:
    return np.unpackbits(unpack_bytes(text, (count + 7) // 8, name), count=count).view(bool)


def _onward(grid: Grid) -> list[Array]:
    """[direction][node] -> whether it leads to a later node. That names each inner side once."""
    return [(grid.sides & 1 << d > 0) & (grid.offsets[:, d] > 0)[grid.kinds] for d in range(grid.degree)]


def pack_walls(grid: Grid, exits: Array) -> str:
    """A bit for each side between two cells, set for a wall: by direction, and then by node."""
    return pack_bits(np.concatenate([exits[nodes] & 1 << d == 0 for d, nodes in enumerate(_onward(grid))]))


def unpack_walls(grid: Grid, text: str) -> Array:
    """The exits that `pack_walls` stored."""
    onward = _onward(grid)
    counts = [int(np.count_nonzero(nodes)) for nodes in onward]
    is_open = ~unpack_bits(text, sum(counts), "walls")
    sides = [np.flatnonzero(nodes).astype(np.int32) for nodes in onward]
    directions = np.repeat(np.arange(grid.degree, dtype=np.uint8), counts)
    return grid.passages(np.concatenate(sides)[is_open], directions[is_open])
