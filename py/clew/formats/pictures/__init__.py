"""Read a maze from a picture: take the reading that explains it best, check it, and ask when in doubt."""

from dataclasses import replace

import numpy as np

from ...arrays import Array
from ...errors import MazeError, choose
from ...model.backdrop import Backdrop, Placement
from ...progress import report
from ..reading import BLOCKS, LATTICE, PIXELS, Hints, Reading, Unclear
from .carried import read_carried
from .checks import crosses_wall, doubt, other_mazes
from .clew_bmp import clew_bmp_draft
from .coded import Picture, apart, flattened
from .decoding import GREYS, MAX_PIXELS, check_size, decode, unpack
from .drafts import Draft
from .inks import DISTINCT, Palette, to_hex
from .placing import Placed, with_ends, with_shaded_ends
from .ranking import ranked

__all__ = ["MAX_PIXELS", "check_size", "decode", "flattened", "read_picture", "read_pixels"]

_NO_HINTS = Hints()
_FORMATS = (BLOCKS, LATTICE, PIXELS)
_MOST_TRIED = 3
_WHITE_PAPER = 240


def read_picture(data: bytes, hints: Hints = _NO_HINTS) -> Reading:
    """The maze in a BMP, PNG, GIF, JPEG or WebP file."""
    if not (reading := read_carried(data, hints)):
        return _read(*unpack(data), hints)
    return _on_backdrop(reading, *unpack(data)) if reading.placement else reading


def read_pixels(pixels: Array, hints: Hints = _NO_HINTS) -> Reading:
    """The maze in an array of bytes: [row, column] of greys, or [row, column, RGB or RGBA]."""
    if pixels.dtype != np.uint8 or pixels.ndim < 2 or pixels.shape[2:] not in ((), (3,), (4,)):
        raise MazeError(
            f"Pixels must be grey, RGB or RGBA bytes, not {pixels.dtype} of shape {pixels.shape}."
        )
    check_size(pixels.shape[1], pixels.shape[0])
    return _read(pixels, GREYS, hints)


def _on_backdrop(reading: Reading, pixels: Array, palette: Array) -> Reading:
    """The reading, with its answer to be drawn on these pixels."""
    assert reading.placement
    backdrop = Backdrop(flattened(pixels, palette), reading.placement)
    return replace(reading, maze=replace(reading.maze, backdrop=backdrop))


def _read(pixels: Array, colours: Array, hints: Hints) -> Reading:
    if hints.format:
        choose(dict.fromkeys(_FORMATS), hints.format, "picture format")
    report("Reading the picture", 0.1)
    palette = Palette(_cropped(Picture.of(pixels, colours), hints).shrunk())
    own = clew_bmp_draft(palette, hints)
    if len(palette.common) == 1 and not own:
        raise MazeError(f"The picture shows no maze: it is {to_hex(palette.ground)} all over.")
    drafts = [own] if own else ranked(palette, hints)
    report("Reading the picture", 0.8)
    draft, placed = _first_sound(drafts, hints)
    wall = to_hex(draft.tracing.ink.wall)
    others = [
        to_hex(colour)
        for colour in palette.colours[:4]
        if apart(colour, draft.tracing.ink.wall) > DISTINCT and not draft.tracing.is_photo
    ]
    if not hints.crop and len(crops := other_mazes(draft)) > 1:
        choices = {f"Maze {number}": replace(hints, crop=crop) for number, crop in enumerate(crops, 1)}
        raise Unclear(f"The picture seems to show {len(crops)} mazes. Which one is to be read?", choices)
    if not (hints.wall or draft.is_clews) and (reason := doubt(draft, placed, drafts)):
        raise Unclear(reason, {f"{name} is wall": replace(hints, wall=name) for name in (wall, *others)})
    reading = Reading(
        placed.maze,
        draft.format,
        placed.rule,
        wall=wall,
        other_walls=tuple(others),
        other_formats=tuple(name for name in _FORMATS if name != draft.format),
        needs_ends=placed.needs_ends,
        placement=_placement(draft),
    )
    is_photo = draft.tracing.tilted or (draft.tracing.is_photo and palette.ground.min() < _WHITE_PAPER)
    return _on_backdrop(reading, pixels, colours) if is_photo or draft.format == PIXELS else reading


def _cropped(picture: Picture, hints: Hints) -> Picture:
    if hints.crop is None:
        return picture
    height, width = picture.codes.shape
    top, left, bottom, right = hints.crop
    if not (0 <= top < min(bottom, height) and 0 <= left < min(right, width)):
        raise MazeError(f"The crop must be top, left, bottom and right, within {width}×{height} pixels.")
    return picture.cropped(top, left, bottom, right)


def _first_sound(drafts: list[Draft], hints: Hints) -> tuple[Draft, Placed]:
    """The best reading whose route can be walked on the picture."""
    tried = [*drafts[:_MOST_TRIED], *(each for each in drafts if each.format == PIXELS)]
    for draft in sorted(tried, key=lambda each: not each.is_plausible):
        if draft.layout.floor.any() and not draft.tracing.opposes(drafts[0].tracing):
            placed = with_ends(draft, hints)
            if placed.needs_ends and (shaded := with_shaded_ends(draft)):
                draft, placed = shaded, with_ends(shaded, hints)
            if not crosses_wall(draft, placed.maze):
                return draft, placed
    if hints.format == LATTICE:
        raise MazeError("The picture's walls do not lie on a square lattice.")
    raise Unclear("The picture's lines make no maze. Crop it to the maze, or give the walls' colour.", {})


def _placement(draft: Draft) -> Placement:
    layout = draft.layout
    rows, columns = (
        (cuts[::2] + cuts[1::2]) / 2 if layout.cells else cuts for cuts in (layout.rows, layout.columns)
    )
    matrix = tuple(map(tuple, draft.tracing.picture.matrix.tolist()))
    return Placement(tuple(rows.tolist()), tuple(columns.tolist()), matrix)
