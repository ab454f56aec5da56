"""Laying out a book's pages, once, for the preview, the PDF and HTML alike."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from .. import progress
from ..drawing.pdf.figure import Figure
from ..drawing.pdf.page import LEAST_LINE, Box, Item, Page, bottom_of
from ..drawing.pdf.typesetting import CENTRE, RIGHT, Type
from ..drawing.segments import circles
from ..drawing.shapes import Fill, Stroke
from ..drawing.style import Style
from . import front
from .page_design import hint_for, rule
from .pagination import Sheet, plan_of
from .puzzles import Puzzles
from .settings import Book, items

_LEVEL_SCORES = (50, 130, 280, 550)
"""The difficulty scores at which a puzzle earns its second and later dots."""


class Pages:
    """A book's pages, each drawn when it is asked for. Pages count from 1, and puzzles from 0."""

    def __init__(self, book: Book) -> None:
        self.book, self.plan = book, plan_of(book)
        self.design = self.plan.design
        self.puzzles = Puzzles(self.plan)
        self.sections = self.puzzles.sections
        self._hints: dict[tuple[Any, ...], str] = {}
        self.pupils = [
            name
            for chapter in book.contents
            for name in (items(chapter.pupils) + [""] * chapter.length)[: chapter.length]
        ]
        self.puzzle_pages, self.answer_pages = (
            [
                number
                for number, sheet in enumerate(self.plan.sheets, 1)
                if sheet.role == role
                for _ in sheet.puzzles
            ]
            for role in ("puzzles", "answers")
        )

    def __len__(self) -> int:
        return len(self.plan.sheets)

    def __iter__(self) -> Iterator[Page]:
        # The mazes are made first, so that their progress is heard.
        list(self.puzzles)
        for number in range(1, len(self) + 1):
            progress.report("Drawing pages", (number - 1) / len(self))
            with progress.listening(None):
                page = self.page(number)
            yield page

    def page(self, number: int) -> Page:
        sheet = self.plan.sheets[number - 1]
        if sheet.role == "puzzles":
            return self._puzzle_page(number, sheet)
        if sheet.role == "answers":
            return self._answer_page(number, sheet)
        return front.page(self.plan, number)

    def slots(self, number: int) -> dict[int, Box]:
        """Where each puzzle or answer on a page is."""
        sheet = self.plan.sheets[number - 1]
        if not sheet.puzzles:
            return {}
        boxes = (self.design.slots if sheet.role == "puzzles" else self.design.answer_slots)(
            number, sheet.places
        )
        return dict(zip(sheet.puzzles, boxes, strict=False))

    def _style(self, index: int) -> Style:
        section = self.sections[index]
        chapter, order = self.plan.sections[section].chapter, self.puzzles[index].order
        return self.design.style(chapter, self.design.accent(section), order.hides_picture)

    def _may_turn(self, index: int) -> bool:
        return self.puzzles[index].order in self.plan.sections[self.sections[index]].turned

    def hint(self, index: int) -> str:
        order, maze = self.puzzles[index].order, self.puzzles[index].solution.maze
        key = order, maze.start, maze.goals
        if key not in self._hints:
            self._hints[key] = hint_for(maze, order.hides_picture)
        return self._hints[key]

    def figure(self, index: int, slot: Box) -> Figure:
        maze = self.puzzles[index].solution.maze
        return self.design.puzzle(
            maze, slot, self._style(index), index + 1, self.hint(index), self._may_turn(index)
        )

    def _puzzle_page(self, number: int, sheet: Sheet) -> Page:
        design, first, heading = (
            self.design,
            sheet.puzzles[0],
            self.plan.sections[sheet.section].chapter.heading,
        )
        is_alone = sheet.places == 1
        found = design.header(number, self.pupils[first] if is_alone else "")
        for index, slot in self.slots(number).items():
            has_own_line = is_alone and self.book.name_line
            found += self._caption(index, slot, "" if has_own_line else self.pupils[index])
            drawn, hint = self.figure(index, slot).items(), design.hint(self.hint(index), slot)
            if hint.lines:
                top = min(max(map(bottom_of, drawn)) + 1.5 * design.em, slot.bottom - hint.height)
                drawn += hint.at(slot.middle[0], top, CENTRE)
            found += drawn
        title = self.book.title if self.book.title_page else ""
        running = (heading or title) if number % 2 else (title or heading)
        # A class set's answers stay with the teacher.
        has_pointer = self.answer_pages and not self.book.name_line
        aside = (
            f"{'Answer on' if is_alone else 'Answers from'} page {self.answer_pages[first]}"
            if has_pointer
            else ""
        )
        opens_chapter = first == 0 or self.sections[first - 1] != sheet.section
        is_marked = opens_chapter and not any(each.role == "opener" for each in self.plan.sheets)
        return design.page(found + design.footer(number, running, aside), heading if is_marked else "")

    def _caption(self, index: int, slot: Box, pupil: str) -> list[Item]:
        em, colour = self.design.em, self.design.accent(self.sections[index])
        if slot.width < 25 * em:
            em *= 0.75
        baseline, text, bold = slot.top + 1.3 * em, f"Puzzle {index + 1}", Type(1.5 * em, True, colour)
        found = bold.line(text, slot.left, baseline)
        left, right = slot.left + bold.width(text) + em, slot.right
        if self.book.levels:
            level = 1 + bisect(_LEVEL_SCORES, self.puzzles[index].score)
            dots = np.array([(right + (1.05 * step - 4.6) * em, baseline - 0.5 * em) for step in range(5)])
            found.append(Fill("sign", colour, circles(dots[:level], 0.33 * em)))
            found.append(Stroke("sign", colour, circles(dots, 0.33 * em), LEAST_LINE))
            right -= 6 * em
        if pupil:
            return found + Type(1.3 * em).shrunk(pupil, right - left).line(pupil, left, baseline)
        return found + ([rule(left, right, baseline - 0.5 * em, colour)] if right > left else [])

    def _answer_page(self, number: int, sheet: Sheet) -> Page:
        design, area, em = self.design, self.design.trim.area(number), self.design.em
        heading = replace(design.caption, colour=design.accent())
        found = heading.line("Answers", area.left, area.top + 1.3 * em)
        found.append(
            rule(area.left + heading.width("Answers") + em, area.right, area.top + 0.8 * em, design.accent())
        )
        for index, slot in self.slots(number).items():
            solution = self.puzzles[index].solution
            style = replace(self._style(index), wall=design.answer_walls)
            figure = design.answer(solution.maze, slot, style, self._may_turn(index))
            found += figure.items(solution) + self._answer_caption(index, slot, figure.walls.top - 0.55 * em)
        footer = design.footer(number, self.book.title)
        return design.page(found + footer, "Answers" if number == self.answer_pages[0] else "")

    def _answer_caption(self, index: int, slot: Box, baseline: float) -> list[Item]:
        name = f"Answer {index + 1}"
        where = " · ".join(filter(None, (" ", self.pupils[index], f"page {self.puzzle_pages[index]}")))[1:]
        size = Type(self.design.small.size, True).shrunk(name + where, slot.width).size
        bold, plain = Type(size, True), Type(size)
        joint = slot.middle[0] + (bold.width(name) - plain.width(where)) / 2
        return bold.line(name, joint, baseline, RIGHT) + plain.line(where, joint, baseline)
