"""Cutting lines of text into cells. A row becomes a string with one character for each cell."""

import re
from collections.abc import Sequence

from ...errors import MazeError
from .symbols import shows_floor

SAMPLE = 100
"""How many lines, and how much of each, are enough for statistics."""

_FIRST_STAND_IN = 0xF0000
_MAX_STAND_INS = 60_000
_PADDING = dict.fromkeys(b" \t\"'")
_TRUTHS = {"true": "1", "false": "0"}
_ITEM = r"-?\d\d?|-?\d\.\d*(?:e[-+]\d+)?|(?i:true|false)|\S"


def spread(lines: list[str]) -> list[str]:
    """A sample of the lines, evenly spread."""
    return lines[:: len(lines) // SAMPLE + 1]


def separator_of(lines: Sequence[str]) -> str:
    """What stands between the cells of these rows: a character, or nothing if they are packed."""
    total = sum(map(len, lines))
    for separator in ";,\t":
        if 2 * sum(len(line) for line in lines if separator in line.strip(" ").lstrip("\t")) > total:
            return separator
    if all(" | " in line and "  " not in line.strip() and "+" not in line for line in lines[-3:]):
        return "|"
    items = re.compile(rf"\s*(?:(?:{_ITEM})(?:\s+|$))+")
    spaced = [line.strip() for line in lines if items.fullmatch(_opening(line))]
    if 3 * sum(map(len, spaced)) <= 2 * sum(len(line.strip()) for line in lines):
        return ""
    # Where floor is blank too, the spaces count, and the rows differ in how many symbols they show.
    wide = [line for line in spaced if 2 * len(line) > len(max(spaced, key=len))][:20]
    if any("   " in line for line in wide) and len({len(line.split()) for line in wide}) > 1:
        return ""
    shown = {item for line in wide for item in _opening(line).split()}
    return " " if shows_floor(shown) and any(" " in line for line in wide) else ""


def _opening(line: str) -> str:
    return line if len(line) < 200 else line[:200].rstrip().rsplit(" ", 1)[0]


class Cutter(dict[str, str]):
    """Maps the text of a cell to its character. A longer symbol, such as -1, is given a stand-in."""

    def __init__(self, separator: str) -> None:
        super().__init__()
        self.separator = separator
        self.padding = {code: None for code in _PADDING if chr(code) != separator}
        self.stand_ins: dict[str, str] = {}
        self.names: dict[str, str] = {}
        self.longer: list[str] = []

    def __missing__(self, text: str) -> str:
        symbol = _TRUTHS.get(text.lower(), re.sub(r"(?i)(?<=\d)(\.0*)?(e\+0+)?$", "", text)) or " "
        if len(symbol) > 1:
            if len(self.stand_ins) == _MAX_STAND_INS:
                raise MazeError("The file is not a maze: it holds thousands of different values.")
            stand_in = self.stand_ins.setdefault(symbol, chr(_FIRST_STAND_IN + len(self.stand_ins)))
            self.names[stand_in], symbol = symbol, stand_in
        self[text] = symbol
        if len(text) > 1:
            self.longer.append(text)
        return symbol

    def name(self, character: str) -> str:
        """The symbol as the file spells it."""
        return self.names.get(character, character)

    def counts_up(self, cells: str) -> bool:
        """Whether these cells number the rows or the columns."""
        names = [self.name(cell) for cell in cells[:12]]
        return len(names) > 3 and any(
            names == [str(at + base) for at in range(len(names))] for base in (0, 1)
        )

    def cut(self, line: str) -> str:
        """The cells of a line; an empty one is a space."""
        separator = self.separator
        if not separator:
            return line.expandtabs()
        line = line.strip() if separator == " " else line.translate(self.padding)
        # A few replacements usually leave one character to a cell, which is much faster than splitting.
        short = line
        for text in self.longer[:4]:
            short = short.replace(text, self[text])
        if "" in self and separator * 2 in short:
            short = f"{separator}{short}{separator}".replace(separator * 2, f"{separator} {separator}")
            short = short.replace(separator * 2, f"{separator} {separator}")[1:-1]
        cells = short[::2]
        if short[1::2] == separator * (len(short) // 2) and separator not in cells:
            return cells
        return "".join(map(self.__getitem__, line.split(separator.strip(" ") or None)))
