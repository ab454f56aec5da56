"""The kinds of maze that a chapter's lists allow, and the size of each."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import ceil, prod
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..declared import declared
from ..drawing.pdf.system_fonts import clusters
from ..drawing.pdf.typesetting import stencil_of_text
from ..errors import MazeError
from ..generators.masks import size_for_text
from ..grids import SHAPES
from ..places import parse_size
from ..settings.recipe import Recipe
from . import attachments
from .settings import NONE, PUPIL, Chapter, items

MAX_SIZES = 8
"""With finer steps, chance would often make a smaller maze harder than a larger one."""
_MAX_PAIRINGS = 5000
_TWISTS = {"weave": "0", "floors": "1", "wrap": NONE, "hidden": NONE}
"""The settings that change the rules, and the value of each that does not."""
_OUTLINE_ENLARGEMENT = 1.25
"""An outline leaves out many of its grid's cells."""
_LEAST_FOR_OUTLINES = {"heart": 11, "circle": 11, "diamond": 11}
_LEAST_FOR_OTHERS, _LEAST_FOR_HIDDEN, _LEAST_FOR_RINGS = 17, 22, 26
"""With fewer cells across, nobody would recognise the picture."""
_LETTER_ENLARGEMENT = 1.45
"""Over the least size at which a name can be read. Its letters are then well formed."""

Size = tuple[int, int]


class Kind(NamedTuple):
    """One value from each of a chapter's lists."""

    shape: str = "square"
    algorithm: str = "backtracker"
    mask: str = NONE
    difficulty: str = NONE
    weave: str = "0"
    floors: str = "1"
    wrap: str = NONE
    hidden: str = NONE

    def recipe(self, size: Size, seed: int) -> Recipe:
        options = declared(Recipe)
        given: dict[str, Any] = {
            name: options[name].parsed(text) for name, text in self._asdict().items() if text != NONE
        }
        for name in given.keys() & {"mask", "hidden"}:
            given[name] = _picture(given[name])
        return Recipe(*size, seed=seed, **given)

    def for_pupil(self, name: str) -> "Kind":
        return Kind(*(attachments.TEXT + name if text == PUPIL else text for text in self))

    def in_lines_of(self, most: int) -> "Kind":
        """With each longer word of its name broken evenly into lines."""
        lines = []
        for letters in map(clusters, self.text.replace("-", "- ").split()):
            length = ceil(len(letters) / ceil(len(letters) / most))
            lines += ["".join(letters[first : first + length]) for first in range(0, len(letters), length)]
        return Kind(
            *(
                attachments.TEXT + " ".join(lines) if text == attachments.TEXT + self.text else text
                for text in self
            )
        )

    @property
    def text(self) -> str:
        """The name that it spells, if any."""
        spelt = (each for each in (self.mask, self.hidden) if each.startswith(attachments.TEXT))
        return next(spelt, "").removeprefix(attachments.TEXT)


@lru_cache(256)
def _picture(outline: str) -> str | Array:
    if outline.startswith(attachments.TEXT):
        return stencil_of_text(outline.removeprefix(attachments.TEXT))
    return attachments.outline_in(outline) if outline.startswith(attachments.OUTLINE) else outline


def kinds_in_turn(chapter: Chapter) -> Iterator[Kind]:
    """Without end. Each pairing has its turn, and each value in a list comes up as early as it can."""
    kinds = _pairings(chapter)
    turns: Counter[Kind] = Counter()
    uses: Counter[tuple[int, str]] = Counter()
    order = []
    for _ in range(min(len(kinds), chapter.length)):
        kind = min(kinds, key=lambda kind: (turns[kind], sum(uses[value] for value in enumerate(kind))))
        turns[kind] += 1
        uses.update(enumerate(kind))
        order.append(kind)
    while True:
        yield from order


def _pairings(chapter: Chapter) -> list[Kind]:
    """A value that suits none of the others is refused, with the reason."""
    lists = {name: list(dict.fromkeys(items(getattr(chapter, name)))) for name in Kind._fields}
    if prod(map(len, lists.values())) > _MAX_PAIRINGS:
        raise MazeError(
            f"A chapter's lists can be paired in at most {_MAX_PAIRINGS:,} ways. Choose fewer values."
        )
    optional = {name: plain for name, plain in _TWISTS.items() if plain in lists[name]}
    kinds: list[Kind] = []
    refusals: dict[tuple[int, str], MazeError] = {}
    for kind in map(Kind._make, product(*lists.values())):
        # Twists that are merely allowed come one at a time.
        if sum(getattr(kind, name) != plain for name, plain in optional.items()) > 1:
            continue
        # Any outline suits what any other does, so the user's own need not be drawn yet.
        outlines = {name: "heart" for name in ("mask", "hidden") if getattr(kind, name) != NONE}
        try:
            kind._replace(**outlines).recipe((16, 16), 0)
        except MazeError as error:
            for value in enumerate(kind):
                refusals.setdefault(value, error)
        else:
            kinds.append(kind)
    used = {value for kind in kinds for value in enumerate(kind)}
    for value, refusal in refusals.items():
        if value not in used:
            raise refusal
    return kinds


def sizes_in_turn(chapter: Chapter) -> list[Size]:
    """For each puzzle. They are shared evenly among the sizes from the first to the last."""
    (width, height), last = parse_size(chapter.size), parse_size(chapter.last_size or chapter.size)
    wider, taller, count = last[0] - width, last[1] - height, chapter.length
    steps = min(max(wider, taller) + 1, count, MAX_SIZES)
    shares = (number * steps // count / max(steps - 1, 1) for number in range(count))
    return [(width + round(wider * share), height + round(taller * share)) for share in shares]


def has_exact_size(chapter: Chapter, kind: Kind) -> bool:
    """WxH counts the cells of one shape: the chapter's only one, or else squares."""
    is_counted = kind.shape == "square" or len(set(items(chapter.shape))) == 1
    return "x" in chapter.size + chapter.last_size and is_counted and not kind.text


def proportioned(kind: Kind, across: float, aspect: float, share: float = 1) -> Size:
    """The size that fills a space `aspect` times as tall as wide, as finely as `across` squares would.

    A `share` below 1 makes it coarser, but not so coarse that an outline or a hidden picture is lost.
    """
    if kind.text:
        lettering = kind.mask if kind.mask.startswith(attachments.TEXT) else kind.hidden
        stencil = np.asarray(_picture(lettering))
        least = size_for_text(stencil, "\n".join(kind.text.split()), kind.shape, lettering != kind.mask)
        if lettering == kind.mask:
            growth = max(across * max(aspect, 1 / aspect) / max(least), _LETTER_ENLARGEMENT) * share
            return round(least[0] * growth), round(least[1] * growth)
        # A hidden name lies across an ordinary maze, which fills its space.
        extent = SHAPES[kind.shape](*least).tiling.extent
        across = max(min(extent), max(extent) / max(aspect, 1 / aspect)) * share
        aspect = min(aspect, 1 / aspect) if extent[0] > extent[1] else max(aspect, 1 / aspect)
    else:
        across *= share
    if kind.mask != NONE:
        smallest = (
            _LEAST_FOR_RINGS
            if kind.shape == "polar"
            else _LEAST_FOR_OUTLINES.get(kind.mask, _LEAST_FOR_OTHERS)
        )
        across = max(across * _OUTLINE_ENLARGEMENT, smallest)
    if kind.hidden != NONE:
        across = max(across, _LEAST_FOR_HIDDEN)
    width, height = across * max(1 / aspect, 1), across * max(aspect, 1)
    if (floors := int(kind.floors)) > 1:
        shares = [
            (width / columns - 1, height / ceil(floors / columns) - 2) for columns in range(1, floors + 1)
        ]
        width, height = (max(side, 2) for side in max(shares, key=min))
    if kind.shape == "polar":
        rings = max(round(min(width, height) / 2 + 0.9), 2)
        return rings, rings
    small, large = (np.array(SHAPES[kind.shape](side, side).tiling.extent) for side in (2, 4))
    pitch = (large - small) / 2
    # As many cells as squares would give, whatever their area.
    width, height = np.array([width, height]) * pitch.prod() ** 0.5
    # Wrapping needs even sides in most tilings.
    step = 2 if kind.wrap != NONE else 1
    fewer = np.maximum((2 + ((width, height) - small) / pitch) // step, 2)
    sizes = step * (fewer + np.array([(0, 0), (0, 1), (1, 0), (1, 1)]))
    misses = np.log((small + (sizes - 2) * pitch) / (width, height))
    # The right proportions matter more than the right fineness.
    columns, rows = sizes[(4 * abs(misses[:, 0] - misses[:, 1]) + abs(misses.sum(axis=1))).argmin()]
    return int(columns), int(rows)
