"""Cutting lines of text into cells. A row becomes a string with one character for each cell."""

import csv
import re
import sys
from collections.abc import Sequence
from statistics import mode

from ...errors import MazeError
from .lines import SAMPLE
from .symbols import NUMBER, shows_floor

_FIRST_STAND_IN = 0x20000
_PADDING = " \t\"'"
_SYNONYMS = {"true": "1", "false": "0", "inf": "inf", "infinity": "inf", "∞": "inf"}
_GROUPED = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_SPACED = re.compile(r"\s*(?:(?:-?\d\d?|-?\d\.\d*(?:e[-+]\d+)?|(?i:true|false|wall|path)|\S)(?:\s+|$))+")
_SPACED_NUMBERS = re.compile(rf"\s*(?:(?>{NUMBER}|inf|\S)(?:\s+|$))+")


def separator_of(lines: Sequence[str]) -> str:
    """What stands between the cells of these rows: a character, or nothing if they are packed."""
    total = sum(len(line.strip()) for line in lines)

    def are_most(some: Sequence[str]) -> bool:
        return 3 * sum(len(line.strip()) for line in some) > 2 * total

    for separator in ";,\t":
        if are_most([line for line in lines if separator in line.strip(" ").lstrip("\t")]):
            return separator
    if all(re.fullmatch(r"[01]{4}(-[01]{4})+", line.strip()) for line in lines):
        return "-"
    if all(" | " in line and "  " not in line.strip() and "+" not in line for line in lines[-3:]):
        return "|"
    numeric = [line for line in lines if _SPACED_NUMBERS.fullmatch(_opening(line))]
    width = mode([len(line.split()) for line in numeric] or [0])
    even = [line for line in numeric if len(line.split()) == width]
    if width > 1 and are_most(even) and len({*re.findall(r"\d", "".join(map(_opening, even)))}) > 1:
        return " "
    spaced = [line.strip() for line in lines if _SPACED.fullmatch(_opening(line))]
    if not are_most(spaced):
        return ""
    # Where floor is blank too, the spaces count, and the rows differ in how many symbols they show.
    wide = [line for line in spaced if 2 * len(line) > max(map(len, spaced))]
    if any("   " in line for line in wide) and len({len(line.split()) for line in wide}) > 1:
        return ""
    shown = [item for line in wide for item in _opening(line).split()]
    return " " if shows_floor(shown) and any(" " in line for line in wide) else ""


def _opening(line: str) -> str:
    return line if len(line) < SAMPLE else line[:SAMPLE].rstrip().rsplit(" ", 1)[0]


class Cutter(dict[str, str]):
    """Maps the text of a cell to its character. A longer symbol, such as -1, is given a stand-in."""

    def __init__(self, separator: str) -> None:
        super().__init__()
        self.separator = separator
        self.padding = _PADDING.replace(separator, "")
        self.stand_ins: dict[str, str] = {}
        self.names: dict[str, str] = {}
        self.longer: list[str] = []

    def __missing__(self, text: str) -> str:
        symbol = _SYNONYMS.get(text.lower(), text) or " "
        if not text.isdigit() and re.fullmatch(NUMBER, number := text.replace(",", ".")):
            symbol = repr(float(number)).removesuffix(".0")
        if len(symbol) > 1:
            if (code := _FIRST_STAND_IN + len(self.stand_ins)) > sys.maxunicode:
                raise MazeError(f"The file holds more than {len(self.stand_ins):,} different values.")
            stand_in = self.stand_ins.setdefault(symbol, chr(code))
            self.names[stand_in], symbol = symbol, stand_in
        self[text] = symbol
        if len(text) > 1:
            self.longer.append(text)
        return symbol

    def grouped(self) -> str | None:
        """A number such as 1.001 among whole ones, unless others show that its mark is a decimal point."""
        for mark in ".,":
            marked = [text for text in self if mark in text and text[-1].isdigit()]
            if marked and all(map(_GROUPED.fullmatch, marked)) and any(map(str.isdigit, self)):
                return marked[0]
        return None

    def name(self, character: str) -> str:
        """The symbol as the file spells it."""
        return self.names.get(character, character)

    def cut(self, line: str) -> str:
        """The cells of a line; an empty one is a space."""
        separator = self.separator
        if not separator:
            return line.expandtabs() if "\t" in line else line
        if separator == "," and line.count('"') > 1:
            fields = next(csv.reader([line], skipinitialspace=True))
            return "".join(self[field.strip(_PADDING)] for field in fields)
        if separator == " ":
            line = line.strip()
        else:
            for padding in self.padding:
                line = line.replace(padding, "")
        # A few replacements usually leave one character to a cell, which is much faster than splitting.
        short = line
        for text in self.longer[:4]:
            short = short.replace(text, self[text])
        cells = short[::2]
        if short[1::2] == separator * (len(short) // 2) and separator not in cells:
            return cells
        return "".join(map(self.__getitem__, line.split(separator.strip(" ") or None)))
