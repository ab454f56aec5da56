"""A text as numbered lines, without the wrapping that comments, strings and Markdown put round a maze."""

import re
from itertools import groupby
from typing import NamedTuple

from ...errors import MazeError

MAX_LINES = 50_000
SAMPLE = 200
"""How much of a line is enough to judge by."""
_SAMPLED_LINES = 50

_FULL_WIDTH = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_PLAIN_FORMS = str.maketrans("\xa0\u3000", "  ", "\ufe0f\ufeff\u200b") | _FULL_WIDTH
_COMMENT_MARK = re.compile(r"\s*(;+|//+|--|[#*%>])(?:\s|$)")
_TABLE_RULE = re.compile(r"\s*\|?(?: *:?-+:? *\|)+ *(?::?-+:?)?\s*")
_NUMBERS = re.compile(r"[\s,;\"(\[]*+(?:-?\d{1,9}(?:[\s,;\"x×()\[\]]++|$)){1,7}")
_NOT_WORDS = re.compile(r"true|false|wall|path|open|floor|empty|inf|[a-f]+|[^aeiouy\x80-\U0010ffff]+")


class Line(NamedTuple):
    number: int
    text: str


def plain_text(text: str) -> str:
    """The text without invisible characters and a terminal's colours, and with full-width forms narrowed."""
    if text.count("\n") > MAX_LINES:
        raise MazeError(f"The file has too many lines: the limit for a grid is {MAX_LINES:,}.")
    if not text.isascii() and re.search(f"[{''.join(map(chr, _PLAIN_FORMS))}]", text):
        text = text.translate(_PLAIN_FORMS)
    # Rows that were copied from a program may still end in a spelled line feed.
    text = text.replace("\\n\n", "\n")
    return (re.sub(r"\x1b\[[\d;]*m", "", text) if "\x1b" in text else text).rstrip("\n\x1a")


def split_lines(text: str) -> list[Line]:
    lines = [Line(*line) for line in enumerate(text.split("\n"), 1)]
    if any(quote in text and quote * 3 in text for quote in "\"'"):
        lines = [Line(at, part) for at, line in lines for part in re.split("\"{3}|'{3}", line, maxsplit=2)]
    paragraphs = groupby(lines, key=lambda line: bool(line.text.strip()))
    return [line for _, paragraph in paragraphs for line in _from_markdown(_uncommented(list(paragraph)))]


def _uncommented(paragraph: list[Line]) -> list[Line]:
    """Take off a comment's marks, unless they may be a side wall or the first of spaced symbols."""
    marks = {line: found for line in paragraph if (found := _COMMENT_MARK.match(line.text))}
    if len(marks) < 3:
        return paragraph
    mark = next(iter(marks.values()))[1]
    marked = [line for line in paragraph if line.text.lstrip().startswith(mark) and line.text.strip() != "*/"]
    rest = "\n".join(line.text[found.end() :][:SAMPLE] for line, found in marks.items())
    is_block = len({line.text.index(mark) for line in marked}) == 1
    if marked != list(marks) or not is_block or not rest.strip() or (mark in rest and mark * 2 not in rest):
        return paragraph
    return [
        Line(line.number, line.text[marks[line].end() :]) if line in marks else line for line in paragraph
    ]


def _from_markdown(paragraph: list[Line]) -> list[Line]:
    """Turn a Markdown table into comma-separated values. Its one rule stands under its first row."""
    table = [line for line in paragraph if "|" in line.text]
    rules = [line for line in table if _TABLE_RULE.fullmatch(line.text)]
    if len(table) < 3 or rules != table[1:2] or len({line.text.count("|") for line in table}) > 1:
        return paragraph
    cells = {line: re.sub(r"\*\*|`|\\|^\s*\||\|\s*$", "", line.text).replace("|", ",") for line in table}
    return [Line(line.number, cells.get(line, line.text)) for line in paragraph if line not in rules]


def has_words(text: str) -> bool:
    """Whether a run of letters is as varied as a word, and neither names a block nor is a number."""
    letters = {*re.findall(r"[^\W\d_]{3,}", text[:SAMPLE].lower())}
    runs = [run for run in letters if not _NOT_WORDS.fullmatch(run)]
    return " is " in text or any(len({*run} - {"x"}) > 2 and len({*run}) * 3 > len(run) for run in runs)


def is_numbers(text: str) -> bool:
    """Whether a line holds a few whole numbers and nothing else, as a header does."""
    return _NUMBERS.fullmatch(text) is not None and "\n" not in text


def spread(lines: list[str]) -> list[str]:
    """A sample of the lines. The step is odd, so that it meets a lattice's walls and its corridors too."""
    return lines[:: (len(lines) // _SAMPLED_LINES + 1) | 1]
