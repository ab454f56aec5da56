"""Guesses at which of a picture's colours are wall."""

import re
from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Array
from ...errors import MazeError
from .coded import FLOOR_PAINT, SAME, WALL_PAINT, Edges, Picture, apart, flattened, vividness
from .regions import round_about, some_rows, spread

DISTINCT = 70
"""Colours this far apart are told apart at a glance."""
_PALE = 100
"""How far from the ground a pale line is at its full strength."""
_MOST_COLOURS = 5
_PARTS = 8
_SOFTEST = 6
"""How far from its edge a line that is out of focus reaches its full strength, in pixels."""
_AMPLE = 1 / 8
"""A colour that fills this much of a picture is no mere mark or blur."""


@dataclass(frozen=True, eq=False)
class Ink:
    wall: Array
    floor: Array
    strengths: Array
    """[code] -> how much it looks like wall, from 0 to 255."""
    is_any_colour: bool = False

    @property
    def is_light(self) -> bool:
        return bool(self.wall.sum() > self.floor.sum())


def to_hex(colour: Array) -> str:
    return "#" + colour.astype(np.uint8).tobytes().hex()


def from_hex(text: str) -> Array:
    if not re.fullmatch("#?[0-9a-fA-F]{6}", text):
        raise MazeError(f"The wall of a picture must be a colour such as #000000, not {text!r}.")
    return np.array(list(bytes.fromhex(text[-6:])), np.float32)


def colour_at(pixels: Array, row: float, column: float, reach: float) -> str:
    """The colour that is pointed at. A thin line is hard to hit, so one within reach will do."""
    ground = _commonest(pixels[some_rows(pixels), ::7, :3].reshape(-1, 3), SAME)[0]
    spot = min(int(row), len(pixels) - 1), min(int(column), pixels.shape[1] - 1)
    rows, columns = round_about(spot, int(reach), pixels.shape)
    near = flattened(pixels[rows, columns]).reshape(-1, 3)
    return to_hex(near[apart(near, ground).argmax()])


def blend(colours: Array, floor: Array, wall: Array, slack: float = 1 / 7) -> tuple[Array, Array]:
    """How far each colour lies from `floor` (0) towards `wall` (1), and whether it lies on that line."""
    towards, offsets = wall - floor, colours - floor
    shares = offsets @ towards / max(1, towards @ towards)
    astray = apart(offsets, shares[..., None] * towards)
    return shares, astray <= SAME + abs(towards).max() * shares.clip(0.2, 1) * shares.clip(1, 2) * slack


def _commonest(colours: Array, spacing: float) -> list[Array]:
    """A few colours of a list that lie this far apart, the commonest first."""
    found: list[Array] = []
    while len(colours) and len(found) < _MOST_COLOURS:
        coarse = (colours // 16).astype(np.int32) @ np.array([256, 16, 1], np.int32)
        alike = colours[coarse == np.bincount(coarse).argmax()]
        found.append(np.sort(alike, axis=0)[len(alike) // 2].astype(np.float32))
        colours = colours[apart(colours, found[-1]) > spacing]
    return found


def _is_shaded(picture: Picture) -> bool:
    """Whether the paper, the brightest thing in each part of the picture, fades from shade to shade."""
    if min(picture.codes.shape) < 16 * _PARTS:
        return False
    rows, columns = (spread(size, 16 * _PARTS) for size in picture.codes.shape)
    brightness = picture.colours[picture.codes[rows[:, None], columns]].max(axis=2)
    papers = brightness.reshape(_PARTS, 16, _PARTS, 16).max(axis=(1, 3))
    is_used = np.bincount(papers.ravel() >> 3) > 1
    return bool(np.count_nonzero(is_used[1:] & is_used[:-1]) > 2)


class Palette:
    """A picture's main colours."""

    def __init__(self, picture: Picture, edges: Edges | None = None) -> None:
        """`edges` are given for an evenly lit picture, whose ground is its paper however dark the table."""
        self.picture, self.pixels = picture, picture.colours[picture.sample]
        common, flat = (_commonest(self.pixels, spacing) for spacing in (2 * SAME, SAME))
        self.plainness = max(
            float(np.any([apart(self.pixels, each) <= noise for each in colours], axis=0).mean())
            for colours, noise in ((common, SAME), (flat, 4))
        )
        """The share of the picture that is in a few flat colours."""
        if _is_shaded(picture):
            self.plainness = 0
        self.ground = max(common[:2], key=np.sum) if edges else common[0]
        # A soft line has no one colour, so take a middling one from the heart of each.
        hearts = picture.colours[picture.near_edges(edges or picture.edges, _SOFTEST if edges else 2)].astype(
            np.float32
        )
        contrasts = apart(hearts, self.ground)
        hearts = hearts[np.arange(len(hearts)), contrasts.argmax(axis=1)]
        order = np.argsort(contrasts.max(axis=1), kind="stable")
        middling = np.sort(hearts[order[len(order) // 2 : len(order) * 5 // 6 + 1]], axis=0)
        self.line = middling[len(middling) // 2] if len(order) else common[-1]
        self.common = common + [self.line] * bool(apart(np.array(common), self.line).min() > 2 * SAME)
        self.colours = [each for each in self.common if not self._is_blur(each)]

    @property
    def is_plain(self) -> bool:
        """Whether the picture is drawn in a few flat colours, as a photograph is not."""
        return self.plainness > 0.9

    @property
    def is_sharp(self) -> bool:
        """Whether it has hardly any blur either."""
        return self.plainness > 0.97

    def exact_ink(self, wall: Array, floor: Array) -> Ink:
        return _ink(wall, floor, (apart(self.picture.colours, wall) <= SAME).astype(np.float32))

    def share(self, colour: Array) -> float:
        return float((apart(self.pixels, colour) <= SAME).mean())

    def _is_blur(self, colour: Array) -> bool:
        is_tinted_line = apart(colour, self.line) <= 2 * SAME and np.ptp(colour) > 3 * SAME
        if colour is self.ground or is_tinted_line or (self.is_plain and self.share(colour) > _AMPLE):
            return False
        others = [other for other in self.common if other is not colour]
        blends = (blend(colour, one, other, 1 / 16) for k, one in enumerate(others) for other in others[:k])
        return any(0 < share < 1 and on_line for share, on_line in blends)

    def inks(self, wall: Array | None = None) -> list[Ink]:
        """Each main colour as wall, or just the one given, and the lines that are drawn on the ground."""
        walls = self.colours[:4]
        if wall is not None:
            distances = apart(np.array(self.colours), wall)
            walls = [self.colours[distances.argmin()] if distances.min() < DISTINCT else wall]
        inks = [ink for each in walls for ink in self._inks_of(each)]
        for line in [each for each in walls if each is not self.ground][:1]:
            inks += self.line_inks(line)
        distinct = {(ink.strengths[self.picture.sample] > 127).tobytes(): ink for ink in reversed(inks)}
        return [self._noting_colours(ink) for ink in inks if ink in distinct.values()]

    def _noting_colours(self, ink: Ink) -> Ink:
        """Grey walls may take in black too, which is then more likely a route."""
        shares, on_line = blend(np.array(self.colours), ink.floor, ink.wall)
        codes = self.picture.sample[apart(self.pixels, ink.wall) > 2 * DISTINCT]
        has_darker = (on_line & (shares > 2)).any() and (ink.strengths[codes] == 255).any()
        return replace(ink, is_any_colour=True) if has_darker else ink

    def line_inks(self, line: Array) -> list[Ink]:
        """Lines of this colour, pale ones too, and lines of any colour."""
        colours, contrast = self.picture.colours, max(1.0, float(apart(line, self.ground)))
        shares, on_line = blend(colours, self.ground, line)
        if not self.is_plain:
            # Light has a colour of its own, so in a photograph only vivid colours are told from the line's.
            on_line |= vividness(colours - self.ground) < DISTINCT
        pale = min(_PALE, 0.6 * contrast)
        return [
            _ink(line, self.ground, shares * on_line),
            _ink(line, self.ground, shares * on_line * contrast / pale),
            _ink(line, self.ground, apart(colours, self.ground) / pale, is_any_colour=True),
        ]

    def _inks_of(self, wall: Array) -> list[Ink]:
        """Wall is what lies nearer this colour than the floor's; or, strictly, than any other main colour."""
        if not (others := [each for each in self.common if apart(each, wall) > SAME]):
            return []
        ample = [each for each in others if self.share(each) > _AMPLE / 2] or others[:1]
        floor = max(ample, key=lambda each: (np.ptp(each) < DISTINCT, abs(each - wall).sum()))
        shares, on_line = blend(self.picture.colours, floor, wall)
        rivals = [blend(self.picture.colours, other, wall)[0] for other in others if self.is_plain]
        return [_ink(wall, floor, each * on_line) for each in (shares, np.min([shares, *rivals], axis=0))]


def _ink(wall: Array, floor: Array, shares: Array, is_any_colour: bool = False) -> Ink:
    strengths = (255 * shares.clip(0, 1)).astype(np.uint8)
    strengths[[WALL_PAINT, FLOOR_PAINT]] = 255, 0
    return Ink(wall, floor, strengths, is_any_colour)
