"""Look at a picture in several ways, and rank the readings that they give."""

from collections.abc import Iterable, Iterator

from ..reading import BLOCKS, LATTICE, Hints
from .coded import apart
from .drafts import Draft, propose
from .inks import DISTINCT, Palette, from_hex
from .tiles import ODD_COLOUR, untiled
from .tracing import UNUSUAL, Tracing

CLOSE = 0.85
"""A reading with this share of the best score is its rival."""
_BETTER = 1.01
_NEARLY_FLAT = 0.8


def ranked(palette: Palette, hints: Hints) -> list[Draft]:
    """Readings, the best first. A table's grain, tiles and typed strokes are tried only if none is good."""
    tracings = list(_tracings(palette, hints))
    drafts = _with_proposals([], tracings, hints.format)
    if not (drafts and drafts[0].is_good):
        cleared = [tracing.without_table() for tracing in tracings if tracing.is_photo]
        drafts = _with_proposals(drafts, cleared, hints.format)
    if not (drafts and drafts[0].is_good) and hints.format in (None, BLOCKS):
        drafts = _with_proposals(drafts, _tile_tracings(palette, hints), BLOCKS)
    if not (drafts and drafts[0].is_good) and hints.format in (None, LATTICE):
        typed = [it.joined_up() for it in tracings if not it.is_photo and it.wall.mean() < 1 / 6]
        drafts = _with_proposals(drafts, typed, LATTICE)
    return drafts


def _tracings(palette: Palette, hints: Hints) -> Iterator[Tracing]:
    """The picture in each ink: as it is, and evenly lit if it may be a photograph."""
    picture = palette.picture
    wall = from_hex(hints.wall) if hints.wall else None
    painted = picture.painted(hints.strokes)
    paper = max(colour.sum() for colour in palette.common)
    is_photo = not palette.is_sharp and (wall is None or wall.sum() < paper - 3 * DISTINCT)
    for ink in palette.inks(wall):
        # Under uneven light no one colour is that of all the dark lines, and a broad one is the table's.
        is_broad = palette.plainness and palette.share(ink.wall) > 1 / 4
        if palette.is_plain or not is_photo or ink.is_light or is_broad:
            yield Tracing(painted, ink, picture.edges, is_sharp=palette.is_sharp)
    if is_photo:
        # A patch as broad as a cell would be taken for a shadow, which nearly flat colours cannot have.
        lit = Palette(picture.evenly_lit(parts=8 if palette.plainness > _NEARLY_FLAT else 32), picture.edges)
        painted = lit.picture.painted(hints.strokes)
        yield from (Tracing(painted, ink, picture.edges, is_photo=True) for ink in lit.line_inks(lit.line))


def _tile_tracings(palette: Palette, hints: Hints) -> list[Tracing]:
    if not (tiles := untiled(palette.picture)):
        return []
    inks = Palette(tiles).inks(from_hex(hints.wall) if hints.wall else None)
    inks = [ink for ink in inks if apart(ink.wall, ODD_COLOUR) > DISTINCT]
    painted = tiles.painted(hints.strokes)
    return [Tracing(painted, ink, tiles.edges, is_sharp=True, tiles=palette.picture) for ink in inks]


def _with_proposals(drafts: list[Draft], tracings: Iterable[Tracing], format: str | None) -> list[Draft]:
    """An ink is passed over if it could neither beat the best reading so far nor be its rival."""
    for tracing in sorted(tracings, key=lambda each: -round(each.promise, 2)):
        if not drafts or tracing.promise > _to_beat(drafts[0], tracing):
            drafts = sorted(drafts + propose(tracing, format), key=lambda draft: -round(draft.score, 2))
    return drafts


def _to_beat(best: Draft, tracing: Tracing) -> float:
    if tracing.opposes(best.tracing):
        # The opposite may gain by its marks, but not enough to unsettle a reading that is all but perfect.
        return best.score * CLOSE * (1 if best.score > CLOSE else UNUSUAL)
    # If the best reading is a perfect maze, a like ink has to show more of the picture's lines.
    is_perfect = best.is_good and best.layout.is_tree and not best.layout.enclosed
    return (best.tracing.original.promise if is_perfect else best.score) * _BETTER
