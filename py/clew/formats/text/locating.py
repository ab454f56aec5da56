"""Finding the rows of a grid among a file's titles, headers and prose."""

import re
from collections import Counter

from ...errors import MazeError
from .cutting import SAMPLE, Cutter, separator_of, spread
from .source import Line, Source, first_to_last, has_words, is_numbers
from .symbols import FLOORS, MARKS
from .table import Table, make_table

_NO_MAZE = "No maze was found in the file: it has no grid of symbols and no line drawing."


def find_table(source: Source) -> tuple[Table, list[Line]]:
    """The grid in a file, and the lines around it. Its rows agree in width and share a few symbols."""
    lines = [Line(number, _without_remark(text)) for number, text in source.lines]
    filled = [text for _, text in lines if text.strip(' \t,;"')]
    plain = _without_rules([text for text in spread(filled) if not has_words(text)])
    if not plain:
        raise MazeError(_NO_MAZE)
    cutter = Cutter(separator_of(plain))
    rows = [cutter.cut(text) for _, text in lines]
    width, alphabet = _width_and_alphabet([cutter.cut(text).rstrip() for text in plain])

    def is_row(at: int) -> bool:
        text, row = lines[at].text, rows[at].strip()
        fits = len(rows[at].rstrip()) == width
        symbols = rows[at][: min(width, SAMPLE)].replace(" ", "") or row[:SAMPLE]
        if not symbols or cutter.counts_up(row):
            return False
        known = alphabet if is_numbers(text) or has_words(text) else alphabet | MARKS
        share = sum(symbol in known for symbol in symbols) / len(symbols)
        if is_numbers(text):
            return fits and share >= (1 if " " in row else 0.5)
        return share >= 0.5 if fits else share >= 0.75 and len(rows[at]) > 1

    span = slice(0, len(rows)) if source.code else first_to_last(len(rows), is_row)
    if not any(map(str.strip, rows[span])):
        raise MazeError(_NO_MAZE)
    span = _with_blank_rows(span, rows, width)
    for line, row in zip(lines[span], rows[span], strict=True):
        if len(row.rstrip()) != width and has_words(line.text):
            raise MazeError(f"Line {line.number} has words among the rows. Keep one maze to a file.")
    table = make_table(lines[span], rows[span], cutter)
    if len(table.characters) == 1 and not table.counts.keys() <= {*FLOORS, *"#1*SEG"}:
        raise MazeError(_NO_MAZE)
    return table, source.code or source.lines[: span.start] + source.lines[span.stop :]


def _width_and_alphabet(rows: list[str]) -> tuple[int, set[str]]:
    """The width that holds the most text, and the symbols that rows of about that width share."""
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda width: width * widths[width])
    uses = Counter(symbol for row in rows if 2 * len(row) > width for symbol in {*row[:SAMPLE]} - {" "})
    shared = {symbol for symbol in uses if uses[symbol] > 1 or len(rows) < 4 or symbol in "#.01"}
    return width, shared | {symbol.swapcase() for symbol in shared}


def _with_blank_rows(span: slice, rows: list[str], width: int) -> slice:
    """With no outer wall the first or last row may be all blank. A lattice has an odd number of rows."""
    above, below = (
        0 <= at < len(rows) and rows[at].isspace() and len(rows[at]) >= width
        for at in (span.start - 1, span.stop)
    )
    return (
        slice(span.start - above, span.stop + below) if (span.stop - span.start + above + below) % 2 else span
    )


def _without_remark(text: str) -> str:
    has_remark = "/" in text or ("#" in text and text.lstrip()[0].isdigit())
    return re.sub(r"\s//\s*\w.*|(?<=[\d,])\s+#\s*[^\W\d]{3}.*", "", text) if has_remark else text


def _without_rules(lines: list[str]) -> list[str]:
    """Leave out underlines and code fences."""
    rules = {line for line in lines if re.fullmatch(r"\s*([-=_~*`])\1{2,}\s*", line)}
    used = {symbol for line in lines if line not in rules for symbol in line[:SAMPLE]}
    return [line for line in lines if line not in rules or line.strip()[0] in used]
