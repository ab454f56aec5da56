"""A text file as numbered lines, with the rows of a program's array taken out of their brackets."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ...errors import MazeError

MAX_LINES = 50_000

_INVISIBLE = {0xFE0F: None, 0xFEFF: None, 0x200B: None, 0xA0: " ", 0x3000: " "}
_BLOCK_WORDS = {"true", "false", "wall", "path", "open", "floor", "empty"}
_NUMBERS = re.compile(r"[\s,;\"(\[]*+(?:-?\d{1,9}(?:[\s,;\"x×()\[\]]++|$)){1,7}")
_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_COMMENT = r"/\*[^*]*+(?:\*(?!/)[^*]*+)*+(?:\*/)?|//.*|#.*"
_BRACKETS = r"[\[{(]([^\[\]{}()]{3,}+)[\]})]"
_QUOTES = r"""(?<!")"([^"\n]{3,}+)"|(?<!')'([^'\n]{3,}+)'|"[^"\n]*"|'[^'\n]*'"""


class Line(NamedTuple):
    number: int
    text: str


class Source(NamedTuple):
    lines: list[Line]
    """The lines among which the maze is to be found."""
    code: list[Line]
    """If those were the rows of an array: the program, as one piece."""

    @classmethod
    def of(cls, text: str) -> "Source":
        if text.count("\n") > MAX_LINES:
            raise MazeError(f"The file has too many lines: the limit for a grid is {MAX_LINES:,}.")
        if not text.isascii() and any(chr(code) in text for code in _INVISIBLE):
            text = text.translate(_INVISIBLE)
        lines = [Line(*line) for line in enumerate(text.rstrip("\n\x1a").split("\n"), 1)]
        if rows := _array_rows(text):
            clipped = (line if len(line) < 400 else f"{line[:200]} … {line[-200:]}" for _, line in lines)
            return cls(rows, [Line(1, "\n".join(clipped) + "\n")])
        if any(quote in text and quote * 3 in text for quote in "\"'"):
            lines = [
                Line(at, part) for at, line in lines for part in re.split("\"{3}|'{3}", line, maxsplit=2)
            ]
        filled = [line for line in lines if line.text]
        double_spaced = len(filled) > 2 and len({line.number % 2 for line in filled}) == 1
        return cls(filled if double_spaced else lines, [])

    @property
    def has_strokes(self) -> bool:
        """Whether there are lines enough with upright and with level strokes for a line drawing."""
        starts = [line.text[:200] for line in self.lines[:300]]
        upright = [text for text in starts if "|" in text or not text.isascii()]
        if sum(re.search("[─-╿]", text) is not None for text in upright) > 1:
            return True
        return any("|" in text for text in upright) and any(set("-_=") & set(text) for text in starts)


def has_words(text: str) -> bool:
    """Whether the text has a run of letters as varied as a word, and not one that names a block."""
    runs = {*re.findall(r"[^\W\d_]{3,}", text[:200].lower())} - _BLOCK_WORDS
    return any(len({*run} - {"x"}) > 2 and len({*run}) * 3 > len(run) for run in runs)


def is_numbers(text: str) -> bool:
    """Whether a line holds a few whole numbers and nothing else, as a header does."""
    return _NUMBERS.fullmatch(text) is not None and "\n" not in text


def first_to_last(count: int, test: Callable[[int], object]) -> slice:
    """The indices from the first to the last that pass a test, which those between are spared."""
    first = next(filter(test, range(count)), count)
    return slice(first, next(filter(test, reversed(range(first, count))), first) + 1)


def several_mazes(line: int) -> MazeError:
    return MazeError(
        f"The file seems to hold more than one maze, parted before line {line}. Keep one, unbroken."
    )


def _array_rows(text: str) -> list[Line]:
    """The rows of the largest array of arrays, or list of strings, in a program or JSON file."""
    if not any(opening in text for opening in "[{(\"'"):
        return []
    if "#" in text or "/" in text:
        text = re.sub(f"{_STRING}|{_COMMENT}", _without_comment, text)
    text = re.sub(r"new \w+ ?\[\]", "", text)
    lists = _runs(text, _BRACKETS)
    tables = [(run, _width(run[0].text)) for run in lists]
    if not any(len(run) > 1 and width > 2 for run, width in tables):
        tables += [(run, len(run[0].text)) for run in _runs(text, _QUOTES) if _drawn(run[0].text)]
    rows, width = max(tables, key=lambda table: (table[1] > 2, len(table[0]) * table[1]), default=([], 0))
    # A few pairs in brackets are coordinates beside a maze, unless there is little else.
    if len(rows) < 2 or (width < 3 and sum(len(row.text) + 4 for row in rows) < len("".join(text.split()))):
        return []
    for run, other_width in tables:
        if run is not rows and (
            (other_width == width > (2 if run[1:] else 4)) or min(len(run), other_width) > 3
        ):
            raise several_mazes(max(run[0].number, rows[0].number))
    return rows


def _without_comment(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n") if found[0][0] in "#/" else found[0]


def _width(row: str) -> int:
    """How many short items a bracket holds; 0 if they are not short."""
    items = row.rstrip(", ").count(",") + 1 if "," in row else len(row.split())
    is_plain = re.search(r"""[^\s,'"]{6}|["'][^,"']{3,}["']|\w [^\W\d]\w""", row[:200]) is None
    return items if is_plain else 0


def _drawn(string: str) -> bool:
    """Whether a string repeats itself as a row of a maze does, and a message does not."""
    return len(set(string[:200])) <= min(6, len(string) - 1) and not re.fullmatch(r"[A-Za-z][a-z]+", string)


def _runs(text: str, pattern: str) -> list[list[Line]]:
    """What `pattern` captures, grouped into the runs that follow each other as an array's rows do."""
    runs: list[list[Line]] = []
    number, counted_to, end = 1, 0, 0
    for count, found in enumerate(re.finditer(pattern, text)):
        if count > MAX_LINES:
            return []
        if found.lastindex is None:
            continue
        number += text.count("\n", counted_to, found.start())
        between = "".join(text[end : found.start()].split())
        if not runs or not re.fullmatch(r"[^=:>\[\]{}]{0,20}|\],\[", between):
            runs.append([])
        row = found[found.lastindex].replace("\n", " ").removesuffix("\\n")
        runs[-1].append(Line(number, row))
        counted_to, end = found.span()
    return runs
