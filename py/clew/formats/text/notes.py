"""What the lines around a grid say: its size, its ends, and which symbol is wall."""

import re
from dataclasses import replace

from ...arrays import Array
from ...errors import MazeError
from ...places import Place
from ..reading import Hints, Unclear
from .source import Line, is_numbers

_FILLER = r"(?:[\s\"':=({\[]++|row|at|is|point|pos(?:ition)?|cell|new|int|[xr]){1,12}+"
_PAIR = rf"\w*+{_FILLER}(-?\d{{1,9}})[\s,;]++(?:[\s\"':=]|[a-z_]){{0,20}}+(-?\d{{1,9}})\b"
_LABELS = ("start|begin|source|src|entrance|entry", "goal|end|exit|finish|target|dest")
_WALL = r"(?:walls?|blocked|obstacles?)\b"
_SYMBOL = r"""['"`]?(-?\d|[^\s'"`])['"`]?"""
_MEANS = r"(?: *(?:[-=]?>|[=:-]) *|(?:'?s)? (?:is|are|for|means|marks|represents?|denotes?|indicates?) )"
_LEGENDS = (
    rf"(?<!\w){_SYMBOL}{_MEANS}(?:an? |the )?{_WALL}",
    rf"\b{_WALL}\W?(?: *[=:] *| (?:is|are) ){_SYMBOL}(?!\w)",
)


def legend(notes: list[Line]) -> set[str]:
    """The symbols that a remark such as "1 = wall" names."""
    lines = "\n".join(text for _, text in notes).split("\n")
    lines = [line for line in lines if any(word in line.lower() for word in ("wall", "block", "obst"))]
    return {found for line in lines for pattern in _LEGENDS for found in re.findall(pattern, line, re.I)}


def stated_ends(notes: list[Line], floor: Array, marked: bool, hints: Hints) -> list[Place]:
    """The start, and the goal, that the notes give in numbers. A stated size must be the grid's."""
    height, width = floor.shape
    lines = [line for line in notes if is_numbers(line.text)]
    numbers = [int(number) for line in lines for number in re.findall(r"-?\d+", line.text)]
    size, numbers = _without_size(numbers, floor.shape)
    is_count = len(numbers) == 1 and numbers[0] < 2
    are_ends = len(numbers) == 4 and max(numbers) > 1 and not marked
    if lines and not (size or is_count or are_ends):
        found = f"Line {lines[0].number} says {lines[0].text.strip()!r}"
        raise MazeError(f"{found}, but the grid has {height} rows of {width} columns.")
    if marked or (hints.start and hints.goals):
        return []
    # A contest's input often closes with 0 0.
    if len(numbers) < 2 or (numbers == [0, 0] and not floor[0, 0]):
        return _labelled(notes, floor, hints)
    if len(numbers) not in (2, 4):
        raise MazeError(f"Line {lines[-1].number}: after the size there should be a start and a goal.")
    return _placed(numbers, floor, size == [height, width] != [width, height], lines[-1].number, hints)


def _without_size(numbers: list[int], shape: tuple[int, ...]) -> tuple[list[int], list[int]]:
    """The size, if it comes first or after a count of mazes, and the other numbers."""
    # A size may also count the cells of a lattice, or leave out the outer wall.
    sizes = [
        sorted(shape),
        sorted(side // 2 for side in shape if side % 2),
        sorted(side - 2 for side in shape),
    ]
    for size in sizes:
        for at in (0, 1, 4):
            if len(size) == 2 and sorted(numbers[at : at + 2]) == size:
                return numbers[at : at + 2], numbers[: at if at == 4 else 0] + numbers[at + 2 :]
        if len(numbers) % 2 and size == numbers[:1] * 2:
            return size, numbers[1:]
    return [], numbers


def _labelled(notes: list[Line], floor: Array, hints: Hints) -> list[Place]:
    """Ends given as in "start = (1, 1)": both or none."""
    numbers: list[int] = []
    for label in _LABELS:
        pattern = re.compile(rf"(?i)\b(?:{label}){_PAIR}")
        hits = ((number, match) for number, text in notes if (match := pattern.search(text)))
        if (hit := next(hits, None)) is None:
            return []
        number, found = hit
        # The names of the numbers, if they have any, settle their order.
        names = found.string[found.start() : found.start(1)].lower().removeprefix("exit")
        numbers += map(int, found.groups()[:: -1 if "x" in names else 1])
    line = number + found.string.count("\n", 0, found.start())
    return _placed(numbers, floor, "x" in names or "row" in names, line, hints)


def _placed(numbers: list[int], floor: Array, rows_first: bool, line: int, hints: Hints) -> list[Place]:
    """Pairs of numbers as places, in the one way of counting that puts them all on floor."""
    pairs = list(zip(numbers[::2], numbers[1::2], strict=True))
    ways = {
        f"{order}, from {base}": [(pair[down] - base, pair[1 - down] - base) for pair in pairs]
        for base in (0, 1)
        for down, order in enumerate(("Row and column", "x and y"))
    }
    chosen = (hints.start, hints.goals)
    fitting = {
        label: ends
        for label, ends in ways.items()
        if all(
            overridden or (0 <= row < floor.shape[0] and 0 <= column < floor.shape[1] and floor[row, column])
            for (row, column), overridden in zip(ends, chosen, strict=False)
        )
    }
    given = " and ".join(f"{first},{second}" for first, second in pairs)
    if not fitting:
        raise MazeError(f"Line {line}: of the ends {given}, one is in a wall or outside the maze.")
    from_zero = [ends for label, ends in fitting.items() if label.endswith("0")]
    if from_zero and (rows_first or from_zero[0] == from_zero[-1] or any(chosen)):
        return from_zero[0]
    choices = {
        label: replace(hints, start=hints.start or ends[0], goals=hints.goals or tuple(ends[1:]) or None)
        for label, ends in fitting.items()
    }
    doubt = "may be row and column, or x and y" if from_zero else "lie on floor only if counted from 1"
    raise Unclear(f"Line {line}: the ends {given} {doubt}.", choices)
