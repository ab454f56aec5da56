"""Telling the rows of a grid from the titles, headers and prose around them."""

import re
from collections import Counter

from .cutting import Cutter, separator_of
from .excerpts import LEAST_SIDE, Excerpt, runs_of_rows
from .lines import SAMPLE, Line, has_words, is_numbers, spread
from .symbols import MARKS, cost_of, has_blank_floor

_REMARK = re.compile(r"\s//\s*\w.*|(?<=[\d,])\s+#\s*[^\W\d]{3}.*")
_RULE = re.compile(r"\s*([-=_~*`])\1{2,}\s*")
_HALF, _MOST = 0.5, 0.75


def find_grids(lines: list[Line]) -> list[Excerpt]:
    """The runs of lines that agree in width, more or less, and share a few symbols."""
    lines = [Line(number, _without_remark(text)) for number, text in lines]
    filled = spread([text for _, text in lines if text.strip(' \t,;"')])
    wordless = [text for text in filled if not has_words(text)]
    # An underline or a code fence is made of a symbol that no other line has.
    used = {symbol for text in wordless if not _RULE.fullmatch(text) for symbol in text[:SAMPLE]}
    if not (likely := [text for text in wordless if text.strip()[:1] in used]):
        return []
    rows = _Rows(lines, likely)
    widths = [len(row) if rows.is_row(at) else 0 for at, row in enumerate(rows.cut)]
    return runs_of_rows(lines, widths, rows.joins)


def _without_remark(text: str) -> str:
    return _REMARK.sub("", text) if "/" in text or ("#" in text and text.lstrip()[0].isdigit()) else text


class _Rows:
    """Every line cut into cells, and what the lines that are `likely` to be rows have in common."""

    def __init__(self, lines: list[Line], likely: list[str]) -> None:
        cutter = Cutter(separator_of(likely))
        self.lines, self.cut = lines, [cutter.cut(text) for _, text in lines]
        sample = [cutter.cut(text).rstrip() for text in likely]
        widths = Counter(map(len, sample))
        self.width = max(widths, key=lambda width: width * widths[width])
        wide = [row[:SAMPLE] for row in sample if len(row) > _MOST * self.width]
        self.has_blank_floor = has_blank_floor(wide)
        # If blanks pad rows of many widths to one length, each line of that length is a row.
        lengths = {len(text) for text in likely}
        self.padded_length = min(lengths) if len(lengths) == 1 < len(widths) else None

        uses = Counter(symbol for row in wide for symbol in {*row} - {" "})
        self.alphabet = {symbol for symbol in uses if uses[symbol] > 1 or symbol in "#.01"}
        costs = [symbol for symbol in uses if cost_of(cutter.name(symbol))]
        if len(costs) > 2 and sum(uses[symbol] for symbol in costs) > _HALF * uses.total():
            # Any cost belongs among costs, though it occurs only once.
            self.alphabet |= {*"123456789", *(cell for cell, name in cutter.names.items() if cost_of(name))}

    def is_row(self, at: int) -> bool:
        """Whether a line is in the rows' symbols: the less its width fits, the more of it must be."""
        text, row = self.lines[at].text, self.cut[at].rstrip()
        symbols, fits = row.lstrip()[:SAMPLE].replace(" ", ""), len(row) == self.width
        if len(text) == self.padded_length and not has_words(text):
            return True
        if not symbols:
            return self.has_blank_floor and len(self.cut[at]) >= self.width
        if fits and self.alphabet.issuperset(symbols):
            return True
        share = sum(symbol in self.alphabet for symbol in symbols) / len(symbols)
        if is_numbers(text):
            # A header looks much like a short row, but has no neighbour of its own width.
            beside = self.cut[max(at - 1, 0) : at] + self.cut[at + 1 : at + 2]
            if fits and " " not in row.lstrip():
                return share >= _HALF
            return share == 1 and len(row) >= LEAST_SIDE and len(row) in map(len, beside)
        if has_words(text):
            return share >= _MOST
        share += sum(symbol in MARKS for symbol in symbols) / len(symbols)
        has_side_walls = symbols[0] == symbols[-1] and symbols[0] in self.alphabet
        return share > 0 if fits else len(self.cut[at]) > 1 and (share >= _MOST or has_side_walls)

    def joins(self, upper: range, lower: range) -> bool:
        """Whether the lines between two runs of rows are a slip or odd rows, and do not part two mazes."""
        above, below = self.cut[upper[-1]].strip(), self.cut[lower[0]].strip()
        between = self.cut[upper.stop : lower.start]
        are_lids = _is_solid(above) and _is_solid(below)
        if any(map(str.strip, between)):
            have_walls = all(sum(cell in self.alphabet for cell in row[:SAMPLE]) > 1 for row in between)
            fit = all(len(row.strip()) == len(above) == len(below) for row in between)
            return have_walls and (fit or self.has_blank_floor) and not are_lids
        is_fragment = min(len(upper), len(lower)) < LEAST_SIDE and len(above) == len(below)
        return is_fragment or (self.has_blank_floor and not are_lids)


def _is_solid(row: str) -> bool:
    """Whether a row is one symbol but for a gap or two, as the top and the bottom of an outer wall are."""
    row = row[::2] if row[1::2].isspace() else row
    wall = max({*row[:2], *row[-2:]} - {" "}, key=row.count, default=" ")
    gaps = [gap for gap in row.split(wall) if gap]
    return len(row) >= LEAST_SIDE and len(gaps) <= 2 and row.count(wall) > _HALF * len(row)
