"""Read a maze from a picture: take the reading that explains it best, check it, and ask when in doubt."""

from dataclasses import replace

import numpy as np

from ...arrays import Array
from ...errors import MazeError, choose
from ...model.backdrop import Backdrop
from ...progress import report
from ..ends import Rules
from ..reading import BLOCKS, LATTICE, PIXELS, Hints, Reading, Unclear
from .carried import read_carried
from .checks import crosses_wall, other_mazes
from .choosing import best_look, doubt
from .clew_bmp import read_clew_bmp
from .close_ups import on_canvas
from .coded import WHITE, Picture, apart, flattened
from .decoding import GREYS, MAX_PIXELS, check_size, decode, unpack
from .inks import DISTINCT, Palette, to_hex
from .placing import Answer, with_ends

__all__ = ["MAX_PIXELS", "check_size", "decode", "flattened", "read_picture", "read_pixels"]

_NO_HINTS = Hints()
_FORMATS = (BLOCKS, LATTICE, PIXELS)
_UNCLEAR_ENDS = "not clear from the picture, so pick the start and the goal"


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
    palette = Palette(_cropped(Picture.of(pixels, colours), hints).shrunk().compact())
    if own := read_clew_bmp(palette, hints):
        return own
    if (canvas := on_canvas(palette.picture)) is not palette.picture:
        palette = Palette(canvas)
    if len(palette.common) == 1:
        raise MazeError(f"The picture shows no maze: it is {to_hex(palette.ground)} all over.")
    palette, found = best_look(palette, hints)
    if not found:
        if hints.format == LATTICE:
            raise MazeError("The picture's walls do not lie on a square lattice.")
        raise Unclear("The picture's lines make no maze. Crop it to the maze, or give the walls' colour.", {})
    report("Reading the picture", 0.8)
    draft = found[0].draft
    wall = to_hex(draft.tracing.ink.wall)
    others = [
        to_hex(colour)
        for colour in palette.colours[:4]
        if apart(colour, draft.tracing.ink.wall) > DISTINCT and not draft.tracing.is_photo
    ]
    answer = _confirmed(found, hints, (wall, *others))
    reading = Reading(
        answer.maze,
        draft.format,
        str(Rules(*answer.rules)) if answer.rules else _UNCLEAR_ENDS,
        wall=wall,
        other_walls=tuple(others),
        other_formats=tuple(name for name in _FORMATS if name != draft.format),
        needs_ends=not answer.rules,
        placement=draft.placement,
    )
    is_photo = draft.tracing.tilted or (draft.tracing.is_photo and palette.ground.min() < WHITE)
    return _on_backdrop(reading, pixels, colours) if is_photo or draft.format == PIXELS else reading


def _confirmed(found: list[Answer], hints: Hints, walls: tuple[str, ...]) -> Answer:
    """The best answer with the user's ends, unless there is a question to ask."""
    answer = found[0]
    if not hints.crop and len(crops := other_mazes(answer.draft)) > 1:
        choices = {f"Maze {number}": replace(hints, crop=crop) for number, crop in enumerate(crops, 1)}
        raise Unclear(f"The picture seems to show {len(crops)} mazes. Which one is to be read?", choices)
    choices = {f"{name} is wall": replace(hints, wall=name) for name in walls}
    if not hints.wall and (reason := doubt(*found)):
        raise Unclear(reason, choices)
    # The user's ends have no say in which reading is taken, since they may be counted in its places.
    if hints.start or hints.goals or any(stroke.role in ("start", "goal") for stroke in hints.strokes):
        answer = with_ends(answer.draft, hints)
        if not hints.format and crosses_wall(answer):
            choices = {
                "Solve it on its pixels": replace(hints, format=PIXELS, start=None, goals=None),
                "Ignore the line": replace(hints, format=answer.draft.format),
            }
            raise Unclear("The route crosses a line that was not taken for a wall.", choices)
    if not hints.wall and answer.fault:
        message = f"As the picture was read, {answer.fault}. Correct it, or confirm the walls' colour."
        raise Unclear(message, choices)
    return answer


def _cropped(picture: Picture, hints: Hints) -> Picture:
    if hints.crop is None:
        return picture
    height, width = picture.codes.shape
    top, left, bottom, right = hints.crop
    if not (0 <= top < min(bottom, height) and 0 <= left < min(right, width)):
        raise MazeError(f"The crop must be top, left, bottom and right, within {width}×{height} pixels.")
    return picture.cropped((slice(top, bottom), slice(left, right)))
