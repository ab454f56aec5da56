"""A picture of tiles, reduced to a pixel for each. They may be textured, ruled, or typed characters."""

from dataclasses import replace
from itertools import product

import numpy as np

from ...arrays import Array
from .coded import SAME, Picture, apart, vividness
from .inks import DISTINCT
from .seams import LEAST_TILE, seams_of

ODD_COLOUR = np.array([255, 0, 255])
"""That of a tile which is like no other, unless it has a colour of its own."""

_MOST_TILES = 20_000
_FLATTEST, _TALLEST = 0.75, 2.6
"""A tile's height over its width."""
_SIDE = 6
"""A tile's look is this many samples a side, each the mean of four pixels."""
_KINDS = 6
_ALIKE = 0.9
"""The share of the tiles' variance that their kinds must explain."""
_IN_STEP = 0.12
"""How much plainer true tiles are than those that lie halfway between."""
_SOLID, _DOTTED, _TYPED = 0.8, 0.6, 0.2
"""The least share of their variance that such tiles show in their mean colour."""
_ODD = 0.25
"""A tile is of no kind if it differs from each by this share of the variance."""
_CONTRAST = 160


def untiled(picture: Picture) -> Picture | None:
    """A pixel for each tile, in the colour of its kind."""
    if min(picture.codes.shape) <= LEAST_TILE**2:
        return None
    tilings = [
        _Tiling(picture, rows, columns)
        for rows, columns in product(*seams_of(picture))
        if len(rows) * len(columns) < _MOST_TILES
        and _FLATTEST < (rows[1] - rows[0]) / (columns[1] - columns[0]) < _TALLEST
    ]
    if not tilings:
        return None

    def largest(slack: float) -> _Tiling:
        enough = max(tiling.plainness for tiling in tilings) - slack
        return min((it for it in tilings if it.plainness >= enough), key=lambda it: len(it.looks))

    # Parts of solid tiles are as plain as the tiles, and a character's strokes and margins are plainer.
    if (best := largest(0.02)).solidity < _SOLID:
        best = largest(0.09)
    return best.reduced() if best.is_true else None


class _Tiling:
    """The tiles between these seams, sorted into a few kinds by their looks."""

    def __init__(self, picture: Picture, rows: Array, columns: Array) -> None:
        self.picture, self.seams = picture, (rows, columns)
        within = (np.arange(2 * _SIDE) + 0.5) / (2 * _SIDE)
        down, across = (
            (seams[:-1, None] + (seams[1] - seams[0]) * within).astype(np.intp).clip(0, size - 1)
            for seams, size in zip(self.seams, picture.codes.shape, strict=True)
        )
        pixels = picture.colours[picture.codes[down[:, None, :, None], across[:, None]]]
        samples = pixels.reshape(-1, _SIDE, 2, _SIDE, 2, 3).mean(axis=(2, 4), dtype=np.float32)
        self.looks = samples.reshape(len(samples), -1, 3)
        """[tile, sample, channel]"""

        self.kinds, left = np.zeros(len(samples), np.intp), []
        for count in range(1, _KINDS + 1):
            self.typical = np.array([self.looks[self.kinds == k].mean(axis=0) for k in np.unique(self.kinds)])
            self.kinds, errors = self._nearest(self.typical)
            left.append(float(errors.mean()))
            if count < _KINDS:
                # A tile that fits badly, though not worst, begins the next kind.
                order = errors.argsort(kind="stable")
                misfit = order[(errors[order].cumsum() >= errors.sum() / 2).argmax()]
                self.kinds[self._errors(self.looks[misfit]) < errors] = count
        self.variance = max(left[0], 1)
        self.explained = 1 - left[-1] / self.variance
        self.plainness = 1 - float(np.mean(left[1:])) / self.variance
        """How much a few kinds explain. Pairs of tiles, or tiles out of step, need more kinds."""

    def _errors(self, look: Array) -> Array:
        return np.asarray(((self.looks - look) ** 2).mean(axis=(1, 2)))

    def _nearest(self, typical: Array) -> tuple[Array, Array]:
        """[tile] -> the look that is most like it, and their mean square difference."""
        errors = np.array([self._errors(look) for look in typical])
        return errors.argmin(axis=0), errors.min(axis=0)

    @property
    def _common(self) -> Array:
        """The tiles of the common kinds, drawn back. A title's letters are not among them."""
        return self.typical[self.kinds[np.bincount(self.kinds)[self.kinds] > len(self.kinds) / 25]]

    @property
    def solidity(self) -> float:
        return float(self._common.mean(axis=1).var(axis=0).mean() / max(1, self._common.var(axis=0).mean()))

    @property
    def is_true(self) -> bool:
        """Whether the kinds explain the picture, far better than out of step, and are not pieces of lines."""
        variances = self._common.var(axis=0).mean(axis=1).reshape(_SIDE, _SIDE)
        sides = (*variances[[0, -1]], *variances.T[[0, -1]])
        # Characters keep clear of a seam, and the lines of a drawing do not.
        are_typed = min(side.mean() for side in sides) < variances.mean() / 20
        if self.explained < _ALIKE or self.solidity < (_TYPED if are_typed else _DOTTED):
            return False
        halfway = ((seams[1:] + seams[:-1]) / 2 for seams in self.seams)
        return _Tiling(self.picture, *halfway).plainness < self.plainness - _IN_STEP

    def reduced(self) -> Picture:
        """Each tile in its kind's colour. An odd one, such as a letter or a figure, stands out as a mark."""
        counts = np.bincount(self.kinds)
        usual = self.typical[np.argsort(-counts, kind="stable")[: max(2, np.count_nonzero(counts > 2))]]
        kinds, errors = self._nearest(usual)
        shades = usual.mean(axis=1)
        # A character's few strokes are faint once they are spread over its tile.
        gain = _CONTRAST / np.clip(apart(shades[:3], shades[0]).max(), SAME, _CONTRAST)
        colours = (shades[0] + (shades - shades[0]) * gain).clip(0, 255)[kinds]

        # A small dot or a thin route changes little of a tile, but adds a colour to it.
        tints = vividness(self.looks) - vividness(usual).max(axis=1)[kinds, None]
        is_odd = tints.max(axis=1) > DISTINCT / 2
        for kind in np.unique(kinds):
            least = max(self.variance * _ODD, 8 * np.median(errors[kinds == kind]))
            is_odd |= (kinds == kind) & (errors > least)
        odd = np.flatnonzero(is_odd)
        own = self.looks[odd, tints[odd].argmax(axis=1)]
        is_own = (vividness(own) > DISTINCT) & (apart(own[:, None], shades).min(axis=1) > 1.5 * DISTINCT)
        colours[odd] = np.where(is_own[:, None], own, ODD_COLOUR)

        rows, columns = self.seams
        tiles = Picture.of(colours.astype(np.uint8).reshape(len(rows) - 1, -1, 3)).compact()
        matrix = [[rows[1] - rows[0], 0, rows[0]], [0, columns[1] - columns[0], columns[0]], [0, 0, 1]]
        return replace(tiles, matrix=self.picture.matrix @ matrix)
