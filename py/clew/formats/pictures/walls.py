"""Which colour is wall, and which is floor."""

from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Array
from ...errors import MazeError
from ..reading import Hints, Unclear
from .colours import SAME, Picture, apart, blend, commonest, from_hex, to_hex
from .masks import (
    Box,
    Patches,
    bounds,
    breadth,
    drawing_box,
    is_outer_wall,
    margins,
    rim,
    sides,
    spread,
    whole,
)

OWN_WALLS = from_hex("#b0b0f0"), from_hex("#1f2430")
"""The walls of Clew's BMP and PNG. Their floor is white, even if a route hides all of it."""
WHITE = from_hex("#ffffff")


@dataclass(frozen=True)
class Scheme:
    """What the colours of a picture mean."""

    wall: Array
    floor: Array
    others: list[Array]
    """Other colours that might be wall."""
    flat: bool
    """Whether the edges are sharp, with no blur or noise."""
    own: bool = False
    """Whether these are Clew's colours, in which a block maze has no margin."""


class _Sample:
    """Some of a picture's pixels, and their commonest colours."""

    def __init__(self, picture: Picture) -> None:
        self.pixels = _pixels_in(picture, whole(picture.codes))
        self.common = commonest(self.pixels, 6)
        is_plain = np.any([apart(self.pixels, colour) <= 4 for colour in self.common], axis=0)
        self.mixed = self.pixels[~is_plain]
        self.plainness = float(is_plain.mean())

    def besides(self, *colours: Array) -> list[Array]:
        return [other for other in self.common if apart(np.array(colours), other).min() > SAME]

    def is_flat(self, wall: Array, floor: Array) -> bool:
        is_blur = abs(blend(self.mixed, floor, wall) - 0.5) < 0.46
        # One colour between the two may be a route, but more are the steps of a soft edge.
        if (abs(blend(np.array(self.common), floor, wall) - 0.5) < 0.46).sum() > 1:
            return False
        return bool((is_blur | (apart(self.mixed, floor) <= SAME)).sum() < len(self.pixels) / 500)


def find_scheme(picture: Picture, hints: Hints) -> Scheme:
    """Clew's own colours; or dark lines on unevenly lit paper; or else what the layout suggests."""
    sample = _Sample(picture)
    for own in OWN_WALLS:
        is_used = apart(np.array(sample.common), own).min() <= 4
        is_sharp = is_used and (abs(blend(sample.pixels, WHITE, own) - 0.65) < 0.25).mean() < 0.001
        if is_sharp and (not hints.wall or apart(from_hex(hints.wall), own) <= SAME):
            return Scheme(own, WHITE, sample.besides(own)[:4], flat=True, own=True)

    ends = np.array([0, -1])
    edge = np.concatenate([picture.rgb(ends), picture.rgb(slice(None), ends)], axis=None).reshape(-1, 3)
    ground = commonest(edge)[0]
    if (
        _share(edge, ground) < 0.8
        and sample.plainness < 0.8
        and _share(sample.pixels, sample.common[0]) < 0.6
    ):
        by_light = sample.pixels[np.argsort(sample.pixels.sum(axis=1), kind="stable")].astype(np.float32)
        colours = [by_light[len(by_light) // 100], by_light[len(by_light) * 3 // 4]]
        wall = colours.pop(_nearest(colours, hints.wall) if hints.wall else 0)
        return Scheme(wall, colours[0], colours, flat=False)
    return _scheme_on(_unblurred(ground, sample), picture, sample, hints)


def _scheme_on(ground: Array, picture: Picture, sample: _Sample, hints: Hints) -> Scheme:
    """The ground, which is the colour round the edge, is either the wall or what the walls are drawn on."""
    distances = apart(picture.colours, ground)
    # Faint lines and blur fall on the side of the ground.
    strength = _quantile(distances[picture.codes[picture.rows]].max(axis=1), 0.25)
    ink = picture.where(distances > max(SAME, min(strength / 2, 80)))
    if not ink.any():
        raise MazeError(f"The picture shows no maze: it is {to_hex(ground)} all over.")
    edge = ~rim(ink)
    is_enclosed = is_outer_wall(edge) and not edge.all()
    if is_enclosed and (depth := breadth(ink, False) // 2) >= breadth(ink):
        # Round an outer wall of thin ink, the ground is a mere margin, which a route or a rule crosses.
        is_enclosed = rim(ink, depth + 1).mean() < 0.7 and not is_outer_wall(rim(ink[drawing_box(ink)], 2))
    box = whole(ink) if is_enclosed else drawing_box(ink)
    inside = _pixels_in(picture, box)

    drawn, inks = _outer_ink(picture, ink, box, distances), sample.besides(ground)
    ample = [colour for colour in inks if _share(inside, colour) > 0.2]
    if len(ample) == 2 and max(_share(inside, drawn), _share(inside, ground)) < 0.03:
        # What was met first is only the frame of a plot.
        plot = picture.where(np.minimum(*(apart(picture.colours, colour) for colour in ample)) <= SAME)
        drawn = _outer_ink(picture, plot, box, 0 * distances)
    elif sample.plainness == 1 and (busier := _busier_ink(picture, drawn, sample.besides(ground, drawn))):
        drawn = busier[0]
        ink = picture.where(distances > min(apart(drawn, ground) / 2, 80))
        box = box if is_enclosed else drawing_box(ink)
    colours = [drawn, ground]
    colours += [c for c in sample.besides(*colours) if sample.plainness == 1 or not blend(c, ground, drawn)]

    if hints.wall:
        wall = colours.pop(_nearest(colours, hints.wall))
    elif _share(sample.pixels, ground) > 0.62 and _is_scattered(picture, drawn, ink):
        wall = colours.pop(0)
    elif is_enclosed:
        wall = colours.pop(1)
    else:
        lines = picture.where(blend(picture.colours, ground, drawn) > 0.5) if colours[2:] else ink
        if not (evidence := _ground_is_wall(ink, lines, box, is_darker=bool(ground.sum() < drawn.sum()))):
            names = to_hex(drawn), to_hex(ground)
            choices = {f"{name} is wall": replace(hints, wall=name) for name in names}
            raise Unclear("It is unclear whether the walls are {} or {}.".format(*names), choices)
        wall = colours.pop(int(evidence > 0))
    floor = _floor_colour(inside, wall, colours)
    return Scheme(wall, floor, colours[:4], sample.is_flat(wall, floor))


def _pixels_in(picture: Picture, box: Box) -> Array:
    rows, columns = (np.arange(axis.start, axis.stop) for axis in box)
    pixels = picture.rgb(rows[spread(len(rows), 48), None], columns[spread(len(columns), 400)]).reshape(-1, 3)
    return pixels[spread(len(pixels), 3000)]


def _nearest(colours: list[Array], name: str) -> int:
    return int(apart(np.array(colours), from_hex(name)).argmin())


def _quantile(distances: Array, share: float) -> float:
    """The distance that this share of the noticeable ones fall below."""
    ordered = np.sort(distances[distances > SAME])
    return float(ordered[int(share * len(ordered))]) if len(ordered) else 0


def _unblurred(ground: Array, sample: _Sample) -> Array:
    """A narrow margin blurs into the outer wall. The mixture counts as the nearer of the two."""
    main = sample.common[0]
    if sample.plainness > 0.99 or apart(ground, main) <= SAME:
        return ground
    distances = apart(sample.pixels, main)
    ink = commonest(sample.pixels[distances >= _quantile(distances, 0.9)])[0]
    share = blend(ground, main, ink)
    return main if 0 < share < 0.5 else ink if 0 < share < 1 else ground


def _outer_ink(picture: Picture, ink: Array, box: Box, distances: Array) -> Array:
    """The colour of the first stroke that is met from the left and from the right, at its strongest."""
    rows = box[0].start + np.flatnonzero(ink[box].any(axis=1))
    rows, across = rows[spread(len(rows), 64)], np.arange(picture.width)[box[1]]
    found = []
    for columns in (across, across[::-1]):
        first = ink[rows][:, columns].argmax(axis=1)
        ahead = columns[np.minimum(first[:, None] + np.arange(8), len(columns) - 1)]
        # Climb the blurred edge for as long as it grows stronger.
        climbing = np.logical_and.accumulate(np.diff(distances[picture.codes[rows[:, None], ahead]]) > 0, 1)
        found.append(picture.rgb(rows, ahead[np.arange(len(rows)), climbing.sum(axis=1)]))
    return commonest(np.concatenate(found))[0]


def _busier_ink(picture: Picture, drawn: Array, inks: list[Array]) -> list[Array]:
    """The inks that come and go more often than the one met first, which is then a route or a mark."""
    if not inks:
        return []
    first = picture.where(apart(picture.colours, drawn) <= SAME)
    if min(side.mean() for side in sides(first[bounds(first)])) > 0.7 and first[bounds(first)].mean() < 0.6:
        return []
    masks = (picture.where(apart(picture.colours, colour) <= SAME) for colour in inks)
    return [
        colour
        for colour, mask in zip(inks, masks, strict=True)
        if breadth(mask) >= breadth(first) / 2
        and mask.sum() > first.sum() / 3
        and _corners(mask) > _corners(first)
    ]


def _corners(mask: Array) -> int:
    steps = mask[1:] ^ mask[:-1]
    return int(np.count_nonzero(steps[:, 1:] ^ steps[:, :-1]))


def _is_scattered(picture: Picture, drawn: Array, ink: Array) -> bool:
    """Whether the ink lies in many small pieces, as obstacles do. Floor would hang together."""
    areas = Patches(picture.where(apart(picture.colours, drawn) <= SAME)).areas
    is_in_pieces = areas.max(initial=0) < areas.sum() / 3 and Patches(ink).count > 3
    return is_in_pieces and breadth(ink, False) >= breadth(ink)


def _share(colours: Array, colour: Array) -> float:
    return np.count_nonzero(apart(colours, colour) <= SAME) / max(1, len(colours))


def _floor_colour(inside: Array, wall: Array, others: list[Array]) -> Array:
    """Of the colours that fill much of the maze: white, or else the one least like the wall."""
    inside = inside[apart(inside, wall) > apart(others[0], wall) / 2]
    ample = [colour for colour in (*others, *commonest(inside)) if _share(inside, colour) > 1 / 8]
    return max(ample or others[:1], key=lambda c: (bool(apart(c, WHITE) <= SAME), abs(c - wall).sum() // 50))


def _ground_is_wall(ink: Array, lines: Array, box: Box, is_darker: bool) -> float:
    """The weight of evidence that the ground is wall: negative if the ink is, and zero if it is even.

    `ink` is all that is not ground, and `lines` is that without any route or marks.
    """
    edge = ~rim(ink)
    evidence = 0.5 if is_darker else -0.5
    ink_breadth = breadth(ink[box])
    ground_breadth = max(breadth(ink[box], False), min(ink_breadth, breadth(lines[box], False)))
    # Thin lines are walls. But where both colours reach the edge, blocks may well be broader than the floor.
    if 1.6 * ink_breadth <= ground_breadth:
        evidence -= 3 if 3.5 * ink_breadth > ground_breadth else 5
    elif ground_breadth * (2 if edge.mean() > 0.9 else 3.5) <= ink_breadth and edge.mean() > 0.7:
        evidence += 3 if 3.5 * ground_breadth > ink_breadth else 4.5

    outline = rim(ink[box], 1 + min(ink_breadth, ground_breadth) // 3)
    is_intricate = len(outline) > 20 * (ink_breadth + ground_breadth)
    room = margins(box, ink.shape)
    # An outer wall of the ground's colour is as broad as the walls within, or a dark one round a room.
    is_like_a_wall = (abs(room - (ground_breadth or room[0])) <= ground_breadth // 4).all() or (
        is_darker and not is_intricate and 0 < room.min() == room.max() < ground_breadth
    )
    if is_outer_wall(outline):
        return evidence - (5 if not is_like_a_wall else 4 if is_intricate else 0)
    if is_like_a_wall:
        return evidence + (4 if outline.mean() > 0.6 else 1)
    if abs(evidence) < 1 and edge.all():
        # Floor is all of a piece, whereas a way through cuts the wall in two.
        areas = Patches(ink[box]).areas
        evidence -= (areas > areas.sum() / 20).sum() > 1
    return evidence
