"""A rectangle of symbols that remembers where in the file it came from."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...errors import counted
from ...places import Place

_FEW = 8
"""Up to this many symbols, a pass for each is quicker than sorting or a look-up."""


class Slip(NamedTuple):
    """A row of the wrong length."""

    line: int
    length: int
    width: int

    def __str__(self) -> str:
        return f"Line {self.line} has {counted(self.length, 'column')}, but the other rows have {self.width}."


class Table:
    def __init__(
        self, characters: Array, numbers: Sequence[int], columns: Sequence[int], names: Mapping[str, str]
    ) -> None:
        """`numbers` are the rows' lines, and `names` spell the stand-ins for longer symbols."""
        self.characters, self.numbers, self.columns = characters, numbers, columns
        self.slips: dict[int, Slip] = {}
        """The rows that were cut or filled to the common width."""
        self.separator = ""
        self.has_labels = False
        """Whether words beside the rows were left out."""
        counts = _count(characters.ravel())
        commonest = sorted(counts, key=lambda code: -counts[code])
        self.codes = {names.get(chr(code), chr(code)): code for code in commonest}
        self.counts = {symbol: counts[code] for symbol, code in self.codes.items()}
        """How often each symbol occurs, the commonest first."""

    def mask(self, symbols: Collection[str]) -> Array:
        """Where any of these symbols stands."""
        if len(symbols) > _FEW:
            return self.values(dict.fromkeys(symbols, True), False)
        mask = np.zeros(self.characters.shape, bool)
        for symbol in self.codes.keys() & symbols:
            mask |= self.characters == self.codes[symbol]
        return mask

    def values(self, values: Mapping[str, float], otherwise: float) -> Array:
        """The value of each place's symbol, in the type of `otherwise`."""
        by_code = np.full(max(self.codes.values()) + 1, otherwise)
        for symbol in self.codes.keys() & values:
            by_code[self.codes[symbol]] = values[symbol]
        return by_code[self.characters]

    def places(self, symbols: Collection[str], most: int) -> list[Place]:
        """The first places of these symbols, in reading order."""
        found = np.flatnonzero(self.mask(symbols))[:most].tolist() if symbols else []
        return [divmod(at, self.characters.shape[1]) for at in found]

    def where(self, place: Place) -> str:
        return f"line {self.numbers[place[0]]}, column {self.columns[place[1]] + 1}"


def _count(codes: Array) -> dict[int, int]:
    counts: dict[int, int] = {}
    seen = np.zeros(codes.size, bool)
    while not seen[at := int(seen.argmin())]:
        if len(counts) == _FEW:
            others, times = np.unique(codes[~seen], return_counts=True)
            return counts | dict(zip(others.tolist(), times.tolist(), strict=True))
        seen |= codes == codes[at]
        counts[int(codes[at])] = int(np.count_nonzero(seen)) - sum(counts.values())
    return counts
