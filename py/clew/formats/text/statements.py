"""What the lines around a maze say: its size, its ends, and what its symbols mean."""

import re
from dataclasses import replace
from typing import NamedTuple

from ...errors import MazeError
from ...places import Place
from ..legend import FLOOR, GOAL, START, WALL, Role
from ..reading import Unclear
from .choosing import picking
from .lines import SAMPLE, Line, is_numbers
from .proposal import Proposal

_WORDS = {
    WALL: "walls?|blocked|obstacles?",
    FLOOR: "floor|open|free|empty|passages?",
    START: "start|begin|source|src|entrance|entry",
    GOAL: "goal|end|exit|finish|target|dest",
}
_SYMBOL = r"""['"`]?(-?\d|[^\s'"`])['"`]?"""
_MEANS = r"(?: *(?:[-=]?>|[=:-]) *|(?:'?s)? (?:is|are|for|means|marks|represents?|denotes?|indicates?) )"
_FILLER = r"(?:[\s\"':=({\[]++|row|at|is|point|pos(?:ition)?|cell|new|int|[xr]){1,12}+"
_PAIR = rf"\w*+{_FILLER}(-?\d{{1,9}})[\s,;]++(?:[\s\"':=]|[a-z_]){{0,20}}+(-?\d{{1,9}})\b"
ROWS_FIRST, X_FIRST = ORDERS = ("row and column", "x and y")


class StatedEnds(NamedTuple):
    numbers: list[int]
    """Two for the start, and then any two for the goal."""
    line: int = 0
    orders: tuple[str, ...] = ORDERS
    """The orders that the numbers may be in."""
    prefers_first: bool = False
    """Whether to take the first order if it fits, without weighing the other."""
    scale: int = 1
    """How many blocks there are to a step of the numbers."""
    offset: int = 0
    """The block at which the numbers begin."""


def stated_legend(notes: list[Line]) -> dict[str, Role]:
    """The roles that remarks such as "1 = wall", "S is the start" or "wall: X" give."""
    lines = [line[:SAMPLE] for note in notes for line in note.text.split("\n")]
    legend: dict[str, Role] = {}
    for role, words in reversed(_WORDS.items()):
        patterns = [rf"(?<!\w)(?<!\d,){_SYMBOL}{_MEANS}(?:an? |the )?(?:{words})\b"]
        if role == WALL:
            patterns.append(rf"\b(?:{words})\b\W?(?: *[=:] *| (?:is|are) ){_SYMBOL}(?!\w)")
        for line in filter(re.compile(words, re.I).search, lines):
            legend |= {symbol: role for pattern in patterns for symbol in re.findall(pattern, line, re.I)}
    return legend


def with_statements(proposal: Proposal, notes: list[Line]) -> list[Proposal]:
    """The proposal once for each way in which the stated ends fit it. A stated size must be its own."""
    hints, (height, width) = proposal.hints, proposal.floor.shape
    lines = [line for line in notes if is_numbers(line.text)]
    numbers = [int(number) for line in lines for number in re.findall(r"-?\d+", line.text)]
    size, size_in_cells, numbers = _without_size(numbers, height, width)
    # A lone number may count the mazes, or name the level. A contest's input closes with 0 0.
    is_count_and_side = proposal.is_marked and len(lines) == 2 and numbers[1:] == [height] == [width]
    if len(numbers) == 1 or is_count_and_side or (numbers == [0, 0] and not proposal.floor[0, 0]):
        numbers = []
    are_ends = len(numbers) in (2, 4) if size else len(numbers) == 4 and max(numbers) > 1

    # Walls that agree show that nothing is missing, unless they are so few as to agree by chance.
    is_drawn = proposal.cells and max(height, width) > 5
    if numbers and not (are_ends or (size and proposal.is_marked) or is_drawn or hints.format):
        line = lines[-1] if size else lines[0]
        # An outer wall with its own ends shows that nothing is missing, unless whole rows may be.
        lacks_rows = width in numbers[:2] and height < sum(numbers[:2]) - width
        is_complete = (proposal.gaps in (0, 1, 2) or proposal.is_marked) and not lacks_rows
        if is_complete and proposal.works and not proposal.guessed:
            note = f"The numbers in line {line.number} are left out: they are neither size nor ends."
            return [replace(proposal, notes=(*proposal.notes, note))]
        shape = f"but the grid has {height} rows of {width} columns"
        fault = "which is neither size nor ends" if size else shape
        choices = {"Leave those numbers out": replace(hints, format=proposal.format, wall=None)}
        doubt = Unclear(f"Line {line.number} says {line.text.strip()!r}, {fault}.", choices)
        return [replace(proposal, doubt=doubt)]
    if proposal.is_marked:
        return [proposal]
    if are_ends:
        is_in_order = len({*size}) == 2 and (size[0] < size[1]) == (height < width)
        rows_first = is_in_order or (size == [height] and height != width)
        stated = StatedEnds(numbers, lines[-1].number, prefers_first=rows_first)
    else:
        stated = _labelled(notes)
        proposal = replace(proposal, has_pointers=proposal.has_pointers or _names_places(notes))
    if proposal.cells or size_in_cells:
        stated = stated._replace(scale=2, offset=1)
    return with_ends(proposal, stated)


def _without_size(numbers: list[int], height: int, width: int) -> tuple[list[int], bool, list[int]]:
    """The size, whether it counts a lattice's cells, and the other numbers."""
    # A size may also leave out the outer wall. It comes first, or after a count of mazes or the ends.
    for sides in ((height, width), ((height - 1) / 2, (width - 1) / 2), (height - 2, width - 2)):
        in_cells = isinstance(sides[0], float)
        may_follow_ends = sides == (height, width) and numbers[:2] != [1, 1]
        for at in (0, 1, 4, 2) if may_follow_ends else (0, 1):
            if sorted(numbers[at : at + 2]) == sorted(sides):
                return numbers[at : at + 2], in_cells, numbers[at % 2 : at] + numbers[at + 2 :]
        if len(numbers) % 2 and numbers[0] in sides:
            return numbers[:1], in_cells, numbers[1:]
    return [], False, numbers


def _names_places(notes: list[Line]) -> bool:
    """Whether a remark names places such as (3, 4), and none in the top-left corner, as a route would."""
    remarks = (text[:SAMPLE] for _, text in notes if "\n" not in text and not is_numbers(text))
    places = {place for remark in remarks for place in re.findall(r"\((\d+), ?(\d+)\)", remark)}
    return bool(places) and places.isdisjoint({("0", "0"), ("1", "1")})


def _labelled(notes: list[Line]) -> StatedEnds:
    """Ends given as in "start = (1, 1)": both or none."""
    numbers: list[int] = []
    for role in (START, GOAL):
        pattern = re.compile(rf"(?i)\b(?:{_WORDS[role]})({_PAIR})")
        hits = ((number, match) for number, text in notes if (match := pattern.search(text)))
        if (hit := next(hits, None)) is None:
            return StatedEnds([])
        number, found = hit
        numbers += [int(found[2]), int(found[3])]
    # The names of the numbers, if they have any, settle their order.
    names = found[1].lower()
    orders = (X_FIRST,) if "x" in names else (ROWS_FIRST,) if "row" in names else ORDERS
    return StatedEnds(numbers, number + found.string.count("\n", 0, found.start()), orders)


def with_ends(proposal: Proposal, stated: StatedEnds) -> list[Proposal]:
    """The proposal for each way of counting that puts the stated ends on its floor."""
    pairs = list(zip(stated.numbers[::2], stated.numbers[1::2], strict=True))
    hints, (height, width) = proposal.hints, proposal.floor.shape

    def blocks(order: str, first: int) -> list[Place]:
        places = [pair[::-1] if order == X_FIRST else pair for pair in pairs]
        return [tuple((at - first) * stated.scale + stated.offset for at in place) for place in places]

    def fault(ends: list[Place]) -> str | None:
        for what, (row, column), chosen in zip((START, GOAL), ends, (hints.start, hints.goals), strict=False):
            is_inside = min(row, column, height - 1 - row, width - 1 - column) >= stated.offset
            if not chosen and not (is_inside and proposal.floor[row, column]):
                return f"the {what} is {'in a wall' if is_inside else 'outside the maze'}"
        return None

    def fitting(first: int) -> list[Proposal]:
        ways = {tuple(blocks(order, first)): order for order in reversed(stated.orders)}
        # If numbers give the start alone, a mark elsewhere is the goal.
        marks = proposal.goals or [*filter(None, [proposal.start])]
        return [
            replace(
                proposal,
                start=None if hints.start else start,
                goals=[] if hints.goals else goals or [mark for mark in marks if mark != start],
                counting=f"{order} from {first}",
            )
            for (start, *goals), order in reversed(ways.items())
            if not fault([start, *goals])
        ]

    if not pairs or (hints.start and hints.goals):
        return [proposal]
    if from_zero := fitting(0):
        return from_zero[:1] if stated.prefers_first or hints.start or hints.goals else from_zero
    if proposal.format != "matrix" and proposal.is_enclosed:
        note = f"The ends in line {stated.line} fit only when counted from 1."
        if from_one := [replace(way, notes=(*way.notes, note)) for way in fitting(1) if way.is_joined]:
            return from_one
    given = " and ".join(f"{first},{second}" for first, second in pairs)
    message = f"Line {stated.line}: of the ends {given}, {fault(blocks(stated.orders[0], 0))}."
    choices = {f"The ends are {way.counting}": picking(way) for way in fitting(1)}
    return [replace(proposal, doubt=Unclear(message, choices) if choices else MazeError(message))]
