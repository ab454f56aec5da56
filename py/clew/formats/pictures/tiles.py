"""A picture of tiles, reduced to a pixel for each. They may be textured, ruled, or typed characters."""

from dataclasses import replace
from itertools import product

import numpy as np

from ...arrays import Array
from .coded import SAME, Picture, apart, vividness
from .cut_up import MOST_LETTERS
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
_TIE = 0.02
_SOLID, _TYPED = 0.6, 0.12
"""The least share of their variance that such tiles show in their mean colour."""
_ODD = 0.1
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
    tilings = [tiling for tiling in tilings if tiling.hangs_together]
    # Parts of tiles are as plain as the tiles, so the largest that do nearly as well are taken.
    enough = max((tiling.plainness for tiling in tilings), default=0) - _TIE
    best = min((it for it in tilings if it.plainness >= enough), key=lambda it: len(it.looks), default=None)
    return best.reduced() if best and best.is_true else None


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
        self.counts = np.bincount(self.kinds, minlength=len(self.typical))
        self.summed_errors = np.bincount(self.kinds, errors, len(self.typical))
        self.is_common = self.counts > len(self.kinds) / 30
        """[kind] -> whether it makes up the maze. A title's letters do not."""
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
    def hangs_together(self) -> bool:
        """Whether like tiles touch along both axes, as they would not with a character's margin between."""
        shades = self.typical.mean(axis=1)
        contrasts = apart(shades, shades[self.counts.argmax()]) * self.is_common
        is_ink = (contrasts > contrasts.max() / 2)[self.kinds].reshape(len(self.seams[0]) - 1, -1)
        return all((side[1:] & side[:-1]).sum() > is_ink.sum() / 8 for side in (is_ink, is_ink.T))

    @property
    def is_true(self) -> bool:
        """Whether the kinds explain the picture, far better than out of step, and are not pieces of lines."""
        drawn = self.typical[self.kinds[self.is_common[self.kinds]]]
        variances = drawn.var(axis=0).mean(axis=1).reshape(_SIDE, _SIDE)
        solidity = drawn.mean(axis=1).var(axis=0).mean() / max(1, variances.mean())
        sides = (*variances[[0, -1]], *variances.T[[0, -1]])
        # Characters keep clear of a seam, and the lines of a drawing do not.
        are_typed = min(side.mean() for side in sides) < variances.mean() / 20
        if self.explained < _ALIKE or solidity < (_TYPED if are_typed else _SOLID):
            return False
        halfway = ((seams[1:] + seams[:-1]) / 2 for seams in self.seams)
        return _Tiling(self.picture, *halfway).plainness < self.plainness - _IN_STEP

    @property
    def _usual(self) -> Array:
        """The looks of the common kinds, and of rarer ones whose tiles are all alike; the commonest first."""
        are_alike = self.summed_errors < self.counts * self.variance * _ODD
        is_usual = self.is_common | (are_alike & (self.counts > MOST_LETTERS))
        order = np.argsort(-self.counts, kind="stable")
        return self.typical[order[is_usual[order]]]

    def _misfits(self, kinds: Array, errors: Array) -> Array:
        """[tile] -> whether it differs from its kind far more than most of that kind do."""
        is_misfit = errors > self.variance * _ODD
        for kind in np.unique(kinds):
            is_misfit[kinds == kind] &= errors[kinds == kind] > 8 * np.quantile(errors[kinds == kind], 0.75)
        # The tails of a title's letters reach into the tiles below.
        is_below_one = np.roll(is_misfit, len(self.seams[1]) - 1)
        return np.asarray(is_misfit & (~is_below_one | (errors > self.variance)))

    def reduced(self) -> Picture:
        """Each tile in its kind's colour. An odd one, such as a letter or a figure, stands out as a mark."""
        usual = self._usual
        kinds, errors = self._nearest(usual)
        shades = usual.mean(axis=1)
        # A character's few strokes are faint once they are spread over its tile.
        gain = _CONTRAST / np.clip(apart(shades[:3], shades[0]).max(), SAME, _CONTRAST)
        colours = (shades[0] + (shades - shades[0]) * gain).clip(0, 255)[kinds]

        # A small dot or a thin route changes little of a tile, but adds a colour to it.
        tints = vividness(self.looks) - vividness(usual).max(axis=1)[kinds, None]
        odd = np.flatnonzero(self._misfits(kinds, errors) | (tints.max(axis=1) > DISTINCT / 2))
        own = self.looks[odd, tints[odd].argmax(axis=1)]
        is_own = (vividness(own) > DISTINCT) & (apart(own[:, None], shades).min(axis=1) > 1.5 * DISTINCT)
        colours[odd] = np.where(is_own[:, None], own, ODD_COLOUR)

        rows, columns = self.seams
        tiles = Picture.of(colours.astype(np.uint8).reshape(len(rows) - 1, -1, 3)).compact()
        matrix = [[rows[1] - rows[0], 0, rows[0]], [0, columns[1] - columns[0], columns[0]], [0, 0, 1]]
        return replace(tiles, matrix=self.picture.matrix @ matrix)
