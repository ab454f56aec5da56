"""The parts of a text that each hold one maze."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .lines import MAX_LINES, SAMPLE, Line, has_words, is_numbers, spread

LEAST_SIDE = 3
"""Rows that are fewer or shorter than this are a header or a rule, if the text has anything larger."""

_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_COMMENT = r"/\*[^*]*+(?:\*(?!/)[^*]*+)*+(?:\*/)?|//.*|#(?![,}\]]).*"
_BRACKETS = r"[\[{(]([^\[\]{}()]{3,}+)[\]})]"
_QUOTES = r"""(?<!")"([^"\n]{3,}+)"|(?<!')'([^'\n]{3,}+)'|""" + _STRING
_BETWEEN_ROWS = r"[^=:>\[\]{}]{0,20}|\],\["
_FIELDS = r'"[,;\t] *[^\s/#]|[,;]"'
_LONG_ITEM = r"""[^\s,'"\d.]{6}|["'][^,"']{3,}["']|\w [^\W\d]\w"""


class Excerpt(NamedTuple):
    rows: list[Line]
    notes: list[Line]
    """The lines around the rows, which may give the size, the ends or the legend."""


def runs_of_rows(
    lines: list[Line], widths: Sequence[int], joins: Callable[[range, range], bool]
) -> list[Excerpt]:
    """The runs of lines whose width is not 0. Two runs are one maze, with all between, if `joins` says so."""
    runs: list[range] = []
    for at, width in enumerate(widths):
        if width:
            runs.append(range(runs.pop().start if runs and runs[-1].stop == at else at, at + 1))
    spans = runs[:1]
    for run in runs[1:]:
        spans.append(range(spans.pop().start, run.stop) if joins(spans[-1], run) else run)
    spans = [spans[at] for at in _large_enough([(len(span), widths[span[0]]) for span in spans])]
    limits = [0, *(at for span in spans for at in (span.start, span.stop)), len(lines)]
    head, *between = (lines[start:stop] for start, stop in zip(limits[::2], limits[1::2], strict=True))
    # Numbers between two mazes are shared out as those above the first and below the last are.
    header, footer = len(_numbered(head)), len(_numbered(between[-1])) if between else 0
    excerpts = []
    for span, after in zip(spans, between, strict=True):
        cut = len(after)
        if span is not spans[-1]:
            numbered = _numbered(after)
            cut = numbered[footer - 1] + 1 if footer and len(numbered) == header + footer else 0
        excerpts.append(Excerpt(lines[span.start : span.stop], head + after[:cut]))
        head = after[cut:]
    return excerpts


def _numbered(lines: list[Line]) -> list[int]:
    return [at for at, line in enumerate(lines) if is_numbers(line.text)]


def stray_row(excerpt: Excerpt) -> Line | None:
    """A line that was left out though it is in the rows' own symbols: one as wide, or one of as many."""
    rows = spread([text.rstrip() for _, text in excerpt.rows])
    symbols, widths = {*"".join(row[:SAMPLE] for row in rows)}, {*map(len, rows)}
    strays = [
        line
        for line in excerpt.notes
        if len({*line.text[:SAMPLE].strip()} & symbols) > 1
        and len({*line.text[:SAMPLE]} - symbols) <= 2
        and not (is_numbers(line.text) or has_words(line.text) or "\n" in line.text)
    ]
    if len(strays) < len(excerpt.rows):
        strays = [line for line in strays if {len(line.text.rstrip())} == widths]
    return next(iter(strays), None)


def _large_enough(shapes: list[tuple[int, int]]) -> list[int]:
    """The indices of those that may be mazes, or else of the largest."""
    largest = max((height * width for height, width in shapes), default=0)
    mazes = [at for at, shape in enumerate(shapes) if min(shape) >= LEAST_SIDE]
    equals = [at for at, (height, width) in enumerate(shapes) if height * width == largest]
    # Single lines that look alike are no collection of mazes.
    return mazes or [at for at in equals if shapes[at][0] > 1 or len(equals) == 1]


def arrays_in(program: str) -> list[Excerpt]:
    """The arrays of arrays, or else the lists of strings, in a program or a JSON file."""
    # With no bracket, quotes hold the rows only if they are not the fields of a table.
    has_brackets = any(opening in program for opening in "[{(")
    if not has_brackets and not (('"' in program or "'" in program) and not re.search(_FIELDS, program)):
        return []
    has_comments = "#" in program or "/" in program
    code = re.sub(f"{_STRING}|{_COMMENT}", _without_comment, program) if has_comments else program
    code = re.sub(r"new \w+ ?\[\]", "", code)
    runs = map(_without_size, _captured(code, _BRACKETS))
    tables = [(run, _items(run[0].text)) for run in runs]
    if not any(len(run) > 1 and width >= LEAST_SIDE for run, width in tables):
        tables += [(run, len(run[0].text)) for run in _captured(code, _QUOTES) if _is_drawn(run[0].text)]
    # A few pairs in brackets are coordinates beside a maze, unless there is little else.
    tables = [
        (run, width)
        for run, width in tables
        if len(run) > 1
        and (width >= LEAST_SIDE or sum(len(row.text) + 4 for row in run) >= len(code) - code.count(" "))
    ]
    clipped = (
        f"{line[:SAMPLE]} … {line[-SAMPLE:]}" if line[2 * SAMPLE :] else line for line in program.split("\n")
    )
    notes = [Line(1, "\n".join(clipped) + "\n")] if tables else []
    shapes = [(len(run), width) for run, width in tables]
    return [Excerpt(tables[at][0], notes) for at in _large_enough(shapes)]


def _without_size(run: list[Line]) -> list[Line]:
    """A pair above longer rows is their size."""
    return run[1:] if _items(run[0].text) == 2 and _items(run[-1].text) > 2 else run


def _without_comment(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n") if found[0][0] in "#/" else found[0]


def _items(row: str) -> int:
    """How many items a bracket holds; 0 if they are too long to be a maze's symbols."""
    items = row.rstrip(", ").count(",") + 1 if "," in row else len(row.split())
    return 0 if re.search(_LONG_ITEM, row[:SAMPLE]) else items


def _is_drawn(string: str) -> bool:
    """Whether a string repeats itself as a row of a maze does, and a message does not."""
    return len({*string[:SAMPLE]}) <= min(6, len(string) - 1) and not re.fullmatch(r"[A-Za-z][a-z]+", string)


def _captured(code: str, pattern: str) -> list[list[Line]]:
    """What `pattern` captures, grouped into the runs that follow each other as an array's rows do."""
    runs: list[list[Line]] = []
    number, counted_to, end = 1, 0, 0
    for count, found in enumerate(re.finditer(pattern, code)):
        if count > MAX_LINES:
            return []
        if found.lastindex is None:
            continue
        number += code.count("\n", counted_to, found.start())
        if not runs or not re.fullmatch(_BETWEEN_ROWS, "".join(code[end : found.start()].split())):
            runs.append([])
        runs[-1].append(Line(number, found[found.lastindex].replace("\n", " ").removesuffix("\\n")))
        counted_to, end = found.span()
    return runs
