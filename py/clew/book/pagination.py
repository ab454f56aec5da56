"""Which mazes a book needs and which page each is on, settled before any is made."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice, product
from typing import Literal, NamedTuple

import numpy as np

from ..drawing.pdf.page import MILLIMETRE
from ..errors import MazeError, counted
from ..generators import GENERATORS
from ..generators.masks import fit_mask
from ..grids import make_grid
from ..model.maze import Maze
from . import attachments
from .kinds import Kind, Size, has_exact_size, kinds_in_turn, proportioned, sizes_in_turn
from .page_design import PageDesign, hint_for
from .settings import NONE, PER_PAGE, Book, Chapter, items, naming_chapter
from .trim import trim_for

PENCIL = 2 * MILLIMETRE
"""The narrowest corridor in a puzzle."""
LEGIBLE = 0.9 * MILLIMETRE
"""And in an answer, which is only read."""
_FEWER_ANSWERS = (6, 4, 2, 1)
_LETTERS_IN_A_LINE = (12, 8, 6, 5, 4, 3)
_SMALLEST_LETTERS = 0.7
_SHRINKING = (1, 0.93, 0.86, 0.8, 0.72, 0.64, 0.55, 0.45)


class Order(NamedTuple):
    """A maze to make, or else one of the user's own."""

    kind: Kind
    size: Size
    own: str = ""
    may_mirror: bool = False
    """Whether half of such mazes run from the top right to the bottom left, for variety."""

    def make(self, seed: int) -> Maze:
        recipe, (width, height) = self.kind.recipe(self.size, seed), self.size
        if self.may_mirror and seed % 2:
            recipe = replace(recipe, start=(0, width - 1), goal_places=((height - 1, 0),))
        return recipe.make()[0]

    @property
    def hides_picture(self) -> bool:
        if self.own:
            return any(name.startswith("hidden") for name in attachments.work_in(self.own).source)
        return self.kind.hidden != NONE


class Section(NamedTuple):
    """A chapter, fitted to the paper."""

    chapter: Chapter
    orders: tuple[Order, ...]
    per_page: int
    answers_per_page: int
    turned: frozenset[Order]
    """The mazes that may lie on their side."""


class Sheet(NamedTuple):
    """What one page holds."""

    role: Literal["title", "copyright", "contents", "instructions", "opener", "puzzles", "answers", "blank"]
    section: int = 0
    puzzles: range = range(0)
    """Counted from 0 through the book."""
    places: int = 0


@dataclass
class Plan:
    design: PageDesign
    sections: list[Section]
    sheets: list[Sheet] = field(default_factory=list)

    @property
    def notes(self) -> list[str]:
        """Where the book had to differ from its settings."""
        book, notes = self.design.book, []
        if (fewest := min(each.per_page for each in self.sections)) < book.per_page:
            notes.append(f"Large puzzles are {fewest} to a page, to leave room for a pencil.")
        if (fewest := min(each.answers_per_page for each in self.sections)) < book.answers_per_page:
            notes.append(f"Large answers are {fewest} to a page, so that they can be read.")
        return notes


def plan_of(book: Book) -> Plan:
    """A thicker book needs a wider inner margin, which may in turn put fewer mazes on a page."""
    trim = trim_for(book.paper, 1)
    while True:
        design = PageDesign(book, trim)
        plan = Plan(design, [])
        for number, chapter in enumerate(book.contents, 1):
            with naming_chapter(number, len(book.contents)):
                plan.sections.append(_section(design, chapter))
        _paginate(plan)
        if (trim := trim_for(book.paper, len(plan.sheets))).inner <= design.trim.inner:
            return plan


def _paginate(plan: Plan) -> None:
    book, sheets = plan.design.book, plan.sheets

    def add(sheet: Sheet, on_the_right: bool = False) -> None:
        if on_the_right and len(sheets) % 2:
            sheets.append(Sheet("blank"))
        sheets.append(sheet)

    has_openers = book.chapter_pages and len(plan.sections) > 1
    if book.title_page:
        add(Sheet("title"))
    if book.copyright:
        add(Sheet("copyright"))
    if has_openers:
        add(Sheet("contents"), book.title_page)
    if book.instructions or book.introduction:
        add(Sheet("instructions"), book.title_page and not has_openers)
    room_for_answers: list[int] = []
    for index, section in enumerate(plan.sections):
        if has_openers:
            add(Sheet("opener", index), book.blank_backs or (index == 0 and book.title_page))
        numbers = range(len(room_for_answers), len(room_for_answers) + len(section.orders))
        for first in range(0, len(numbers), section.per_page):
            sheet = Sheet("puzzles", index, numbers[first : first + section.per_page], section.per_page)
            add(sheet, book.blank_backs or (book.title_page and not has_openers and not numbers[first]))
            if book.blank_backs:
                add(Sheet("blank"))
        room_for_answers += [section.answers_per_page] * len(numbers)
    first = 0
    while book.answers_per_page and first < len(room_for_answers):
        places = min(room_for_answers[first : first + room_for_answers[first]])
        add(Sheet("answers", 0, range(first, min(first + places, len(room_for_answers))), places))
        first += places


def _section(design: PageDesign, chapter: Chapter) -> Section:
    """As many to a page as were asked for, or else as many as leave room for a pencil."""
    for per_page in (count for count in reversed(PER_PAGE) if count <= design.book.per_page):
        fitter = _Fitter(design, chapter, per_page)
        orders = fitter.orders()
        tightest = min(dict.fromkeys(orders), key=fitter.corridor)
        if fitter.corridor(tightest) >= PENCIL:
            turned = frozenset(order for order in set(orders) if fitter.may_turn(order))
            return Section(chapter, orders, per_page, fitter.answers_per_page(set(orders)), turned)
    maze, width = _blank(tightest), fitter.corridor(tightest) / MILLIMETRE
    what = (
        f"The name {tightest.kind.text!r}"
        if tightest.kind.text
        else f"A {maze.shape} maze of {maze.grid.label}"
    )
    raise MazeError(
        f"{what} would have corridors {int(width * 10) / 10} mm wide on this paper, even with a page to "
        f"itself, and a pencil needs {counted(round(PENCIL / MILLIMETRE), 'millimetre')}. "
        "Choose a smaller maze or larger paper."
    )


class _Fitter:
    """Measures a chapter's mazes at one number to a page."""

    def __init__(self, design: PageDesign, chapter: Chapter, per_page: int) -> None:
        self.design, self.chapter = design, chapter
        self.slot, self.aspect = design.slots(1, per_page)[0], design.aspect(per_page)
        self.style = design.style(chapter, design.accent())
        self._corridor = lru_cache(None)(self._measure)
        self._order = lru_cache(None)(self._sized)

    def orders(self) -> tuple[Order, ...]:
        chapter = self.chapter
        if chapter.mazes:
            return tuple(Order(Kind(), (0, 0), text) for text in items(chapter.mazes))
        kinds = list(islice(kinds_in_turn(chapter), chapter.length))
        if chapter.pupils:
            kinds = [kind.for_pupil(name) for kind, name in zip(kinds, items(chapter.pupils), strict=True)]
        return tuple(map(self._order, kinds, sizes_in_turn(chapter)))

    def _sized(self, kind: Kind, size: Size) -> Order:
        if has_exact_size(self.chapter, kind):
            return Order(kind, (size[1], size[1]) if kind.shape == "polar" else size)
        if kind.algorithm == "micromouse":
            return Order(kind, GENERATORS[kind.algorithm].usual_size or size)
        across = size[0]
        if "x" in self.chapter.size + self.chapter.last_size:
            across = (size[0] * size[1] / max(self.aspect, 1 / self.aspect)) ** 0.5
        has_corners = kind.shape != "polar" and kind.mask == NONE and GENERATORS[kind.algorithm].takes is None
        wished = Order(
            kind,
            proportioned(kind, across, self.aspect),
            may_mirror=has_corners and kind.floors == "1" and kind.wrap == NONE,
        )
        if self.corridor(wished) >= PENCIL:
            return wished
        # Other kinds give way until they fit, provided that plain squares would have.
        if self.corridor(Order(Kind(), proportioned(Kind(), across, self.aspect))) < PENCIL:
            return wished
        kinds = [kind.in_lines_of(most) for most in _LETTERS_IN_A_LINE] if kind.text else [kind]
        shares = [share for share in _SHRINKING if share >= _SMALLEST_LETTERS or not kind.text]
        smaller = (
            wished._replace(kind=each, size=proportioned(each, across, self.aspect, share))
            for each, share in product(kinds, shares)
        )
        return next((order for order in smaller if self.corridor(order) >= PENCIL), wished)

    def _measure(self, order: Order, may_turn: bool) -> float:
        maze = _blank(order)
        hint = hint_for(maze, order.hides_picture)
        return self.design.puzzle(maze, self.slot, self.style, 1, hint, may_turn).corridor

    def may_turn(self, order: Order) -> bool:
        """A name is turned to fill the page; any other maze only if it must be."""
        return bool(order.kind.text) or self._corridor(order, False) < PENCIL

    def corridor(self, order: Order) -> float:
        return self._corridor(order, self.may_turn(order))

    def answers_per_page(self, orders: set[Order]) -> int:
        wished = self.design.book.answers_per_page
        for places in [wished] + [count for count in _FEWER_ANSWERS if count < wished] if wished else ():
            slot = self.design.answer_slots(1, places)[0]
            figures = (
                self.design.answer(_blank(each), slot, self.style, self.may_turn(each)) for each in orders
            )
            if places == 1 or all(figure.corridor >= LEGIBLE for figure in figures):
                return places
        return 0


@lru_cache(512)
def _blank(order: Order) -> Maze:
    """A maze that takes up the same room as the order's will, and costs nothing to make."""
    if order.own:
        return attachments.work_in(order.own).maze
    recipe = order.kind.recipe(order.size, 0)
    if GENERATORS[recipe.algorithm].takes is not None:
        return recipe.make()[0]
    flat = make_grid(recipe.shape, *order.size)
    crossings = np.zeros(flat.size, np.uint8) if recipe.weave else None
    grid = make_grid(recipe.shape, *order.size, recipe.floors, recipe.wrap, crossings)
    inside = (
        grid.cells if recipe.mask is None else grid.cells & np.tile(fit_mask(flat, recipe.mask), grid.layers)
    )
    return Maze.with_default_ends(grid, inside, np.zeros(grid.size, np.uint8))
