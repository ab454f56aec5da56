"""The pages that hold no puzzle: title, copyright, contents, instructions, and each chapter's opening."""

from collections.abc import Callable
from dataclasses import replace

from ..drawing.pdf.figure import Figure
from ..drawing.pdf.page import BLACK, Box, Item, Page
from ..drawing.pdf.typesetting import CENTRE, RIGHT, Block, Type
from ..drawing.segments import polygons
from ..drawing.shapes import Stroke
from ..errors import counted
from .kinds import Kind, proportioned
from .page_design import PageDesign, rule
from .pagination import Plan
from .puzzles import example
from .settings import NONE, Chapter

_LESSONS: list[tuple[Callable[[Kind], bool], str, str, Kind, tuple[int, int]]] = [
    (
        lambda kind: True,
        "From start to finish",
        "Draw a line from the start to the finish without crossing a wall. "
        "If you meet a dead end, go back and try another way.",
        Kind(),
        (6, 5),
    ),
    (
        lambda kind: kind.shape == "polar",
        "Round mazes",
        "Go in at the edge, and find your way to the very middle.",
        Kind("polar"),
        (4, 4),
    ),
    (
        lambda kind: kind.weave != "0",
        "Bridges",
        "Paths go over and under each other. Keep straight on at a crossing: you cannot jump off a bridge.",
        Kind(weave="1"),
        (5, 5),
    ),
    (
        lambda kind: kind.floors != "1",
        "Floors",
        "A solid triangle takes you up a floor, and a hollow one down. You come out at the same spot.",
        Kind(floors="2"),
        (3, 4),
    ),
    (
        lambda kind: kind.wrap != NONE,
        "Edges that meet",
        "Leave by a gap in one edge, and you come back in at the opposite gap with the same number.",
        Kind(wrap="cylinder"),
        (6, 5),
    ),
    (
        lambda kind: kind.hidden != NONE,
        "Hidden pictures",
        "Solve the maze, then shade in every cell of your route. A picture appears.",
        Kind(hidden="heart"),
        (18, 18),
    ),
]
"""When each is needed; its heading and words; and the kind and size of its example."""


def page(plan: Plan, number: int) -> Page:
    design, sheet = plan.design, plan.sheets[number - 1]
    area = design.trim.area(number)
    match sheet.role:
        case "title":
            return design.page(_title(plan, area))
        case "copyright":
            text = design.small.fitted(design.book.copyright, area.width, area.height, is_heading=False)
            return design.page(text.at(area.left, area.bottom - text.height))
        case "contents":
            return design.page(_contents(plan, area) + design.footer(number), "Contents")
        case "instructions":
            return design.page(_instructions(plan, area) + design.footer(number), "How to play")
        case "opener":
            return design.page(_opener(plan, sheet.section, area), _name_of(plan, sheet.section))
    return design.page([])


def _name_of(plan: Plan, section: int) -> str:
    return " ".join(plan.sections[section].chapter.heading.split()) or f"Chapter {section + 1}"


def _solved(
    design: PageDesign, chapter: Chapter, kind: Kind, size: tuple[int, int], box: Box, colour: str
) -> list[Item]:
    solution = example(kind, size, design.book.seed)
    style = design.style(
        chapter,
        colour if design.in_colour and kind.hidden == NONE else design.answer_walls,
        kind.hidden != NONE,
    )
    return Figure(solution.maze, box, style, colours=design.end_colours).items(solution)


def _stacked(blocks: list[Block], x: float, top: float, gap: float) -> tuple[list[Item], float]:
    """Centred one under another, and the y at which they end."""
    items: list[Item] = []
    for block in blocks:
        if block.lines:
            items += block.at(x, top, CENTRE)
            top += block.height + gap
    return items, top - gap


def _title(plan: Plan, area: Box) -> list[Item]:
    design, book = plan.design, plan.design.book
    em, colour, x = design.em, design.accent(), area.middle[0]
    items: list[Item] = [_border(area, 1.5, 3, colour), _border(area, 7, 0.8, colour)]
    inner = area.inset(3 * em, 0.075 * area.height, 3 * em, 0.06 * area.height)
    title = Type(area.width / 8, True, colour).fitted(book.title, inner.width, 0.27 * inner.height)
    subtitle = Type(2.1 * em).fitted(book.subtitle, inner.width, 0.1 * inner.height)
    author = Type(1.9 * em, True).fitted(book.author, inner.width, 0.07 * inner.height)
    total = counted(sum(chapter.length for chapter in book.contents), "maze")
    summary = Type(1.3 * em).block(total + " with answers" * bool(book.answers_per_page), inner.width)
    heading, top = _stacked([title, subtitle], x, inner.top, 0.6 * em)
    bottom = inner.bottom - author.height - summary.height - 0.4 * em
    room = Box(inner.left + em, top, inner.width - 2 * em, bottom - top).inset(
        0, 0.05 * inner.height, 0, 0.05 * inner.height
    )
    # The emblem is about as hard as the book's middle puzzle.
    sizes = sorted(min(order.size) for section in plan.sections for order in section.orders)
    rings = min(max(sizes[len(sizes) // 2] // 2 + 1, 5), 12, max(int(room.height / 20), 2))
    emblem = _solved(design, Chapter(corners="round"), Kind("polar"), (rings, rings), room, colour)
    return items + heading + emblem + _stacked([author, summary], x, bottom, 0.4 * em)[0]


def _border(area: Box, inset: float, width: float, colour: str) -> Stroke:
    box = area.inset(inset, inset, inset, inset)
    corners = [(box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom)]
    return Stroke("sign", colour, polygons(corners), width)


def _headed(design: PageDesign, text: str, area: Box) -> tuple[list[Item], Box]:
    """A page's heading, and the room between it and the footer."""
    em = design.em
    items = Type(3 * em, True, design.accent()).line(text, area.left, area.top + 3.4 * em)
    items.append(rule(area.left, area.right, area.top + 5 * em, design.accent(), 1.5))
    return items, area.inset(top=7 * em, bottom=3 * em)


def _contents(plan: Plan, area: Box) -> list[Item]:
    design = plan.design
    items, room = _headed(design, "Contents", area)
    entries = [
        (str(sheet.section + 1), _name_of(plan, sheet.section), number, design.accent(sheet.section))
        for number, sheet in enumerate(plan.sheets, 1)
        if sheet.role == "opener"
    ]
    answers = [number for number, sheet in enumerate(plan.sheets, 1) if sheet.role == "answers"]
    entries += [("", "Answers", number, BLACK) for number in answers[:1]]
    pitch = min(room.height / len(entries), 4.6 * design.em)
    plain = Type(min(1.6 * design.em, 0.6 * pitch))
    for row, (ordinal, name, number, colour) in enumerate(entries):
        baseline, indent = room.top + (row + 0.6) * pitch, 2.2 * plain.size
        fitted = plain.shrunk(name, room.width - 3 * indent)
        items += replace(plain, bold=True, colour=colour).line(ordinal, room.left, baseline)
        items += fitted.line(name, room.left + indent, baseline)
        items += plain.line(str(number), room.right, baseline, RIGHT)
        dots = int((room.width - 2.3 * indent - fitted.width(name)) / plain.width(" ."))
        items += plain.line(" ." * dots, room.right - indent, baseline, RIGHT)
    return items


def _instructions(plan: Plan, area: Box) -> list[Item]:
    design, book, em = plan.design, plan.design.book, plan.design.em
    items, room = _headed(design, "How to play" if book.instructions else "Introduction", area)
    share = 0.4 if book.instructions else 1
    words = Type(1.25 * em).fitted(book.introduction, room.width, share * room.height, is_heading=False)
    items += words.at(room.left, room.top)
    if not book.instructions:
        return items
    room = room.inset(top=words.height + 1.5 * em * bool(words.lines))
    kinds = {order.kind for section in plan.sections for order in section.orders}
    lessons = [lesson[1:] for lesson in _LESSONS if any(map(lesson[0], kinds))]
    tips = ["Use a pencil, so that you can rub out a wrong turn. Stuck? Try working back from the finish."]
    tips += ["The dots above a maze show how hard it is, from one to five."] * book.levels
    tips += ["The answers are at the back."] * bool(book.answers_per_page)
    closing = Type(1.2 * em).fitted(" ".join(tips), room.width, room.height / 6, is_heading=False)
    pitch = min((room.height - closing.height) / len(lessons), 0.46 * room.width)
    side = min(0.84 * pitch, 0.4 * room.width)
    for row, (heading, text, kind, size) in enumerate(lessons):
        box = Box(room.left, room.top + row * pitch, 1.15 * side, side)
        items += _solved(design, Chapter(corners=book.contents[0].corners), kind, size, box, design.accent())
        left = box.right + 2 * em
        name = Type(1.5 * em, True, design.accent()).fitted(heading, room.right - left, 0.35 * side)
        body = Type(1.2 * em).fitted(text, room.right - left, side - name.height, is_heading=False)
        top = box.middle[1] - (name.height + body.height) / 2
        items += name.at(left, top) + body.at(left, top + name.height)
    return items + closing.at(room.left, room.top + len(lessons) * pitch)


def _opener(plan: Plan, index: int, area: Box) -> list[Item]:
    design, section = plan.design, plan.sections[index]
    em, colour, x = design.em, design.accent(index), area.middle[0]
    first = sum(len(each.orders) for each in plan.sections[:index]) + 1
    last = first + len(section.orders) - 1
    ordinal = Type(1.4 * em, True).block(
        f"CHAPTER {index + 1}" if section.chapter.heading else "", area.width
    )
    name = Type(4.2 * em, True, colour).fitted(_name_of(plan, index), 0.9 * area.width, 0.2 * area.height)
    span = Type(1.3 * em).block(
        f"Puzzles {first} to {last}" if last > first else f"Puzzle {first}", area.width
    )
    items, top = _stacked([ordinal, name, span], x, area.top + 0.14 * area.height, 0.7 * em)
    # A small solved maze shows how the chapter's puzzles go, without giving away a name or a picture.
    kind = section.orders[0].kind._replace(difficulty=NONE, algorithm="backtracker")
    if kind.text:
        kind = kind._replace(mask=NONE, hidden=NONE)
    elif kind.hidden != NONE:
        kind = kind._replace(hidden="text:?")
    side = min(0.56 * area.width, 0.4 * area.height)
    box = Box(x - side / 2, top + 0.06 * area.height, side, side)
    items += _solved(
        design, section.chapter, kind, proportioned(kind, 11 if kind.floors != "1" else 8, 1), box, colour
    )
    rules = " ".join(text for holds, _, text, _, _ in _LESSONS[1:] if holds(section.orders[0].kind))
    below = box.bottom + 0.05 * area.height
    return items + Type(1.3 * em).fitted(rules, 0.75 * area.width, area.bottom - below).at(x, below, CENTRE)
