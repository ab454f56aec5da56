"""What surrounds the mazes on a page of puzzles or answers, and the room that is left for them."""

from functools import cached_property
from math import ceil

from ..drawing.maze_drawing import MazeDrawing
from ..drawing.pdf.figure import Figure, Sign, word_sign
from ..drawing.pdf.page import BLACK, LEAST_LINE, Box, Item, Page, Picture
from ..drawing.pdf.typesetting import CENTRE, LEFT, RIGHT, Block, Type
from ..drawing.segments import polyline
from ..drawing.shapes import Role, Stroke
from ..drawing.style import Style
from ..model.maze import Maze
from .attachments import PICTURE, in_grey, picture_in
from .illustrations import PAIRS, drawn
from .settings import NONE, Book, Chapter
from .trim import Trim

_ACCENTS = ("#1d4f91", "#17694f", "#6a3091", "#a83a14", "#0d6378", "#962256")
"""One for each chapter in turn. All are dark enough to print well in grey."""
_END_COLOURS = ("#12753f", "#c2261c")
_ROUTE_COLOUR, _BLACK_FILL = "#b81418", "#2e2e2e"
_ANSWER_WALLS = {"colour": "#8f99a8", "black": "#787878"}
"""Lighter than the route, so that it stands out even when colour is printed in grey."""
_USUAL_WIDTH = 595.0


def rule(left: float, right: float, y: float, colour: str = BLACK, width: float = LEAST_LINE) -> Stroke:
    return Stroke("sign", colour, polyline([(left, y), (right, y)]), width, "butt")


def hint_for(maze: Maze, hides_picture: bool) -> str:
    """What a solver has to be told."""
    grid = maze.grid
    has_hub = maze.shape == "polar" and maze.goals[0][0] == 0
    starts_outside = {door.is_start for door in MazeDrawing(maze).doorways}
    hints = {
        "Start at the dot.": True not in starts_outside,
        "Finish at the star.": False not in starts_outside and not has_hub,
        "Paths go over and under each other.": grid.crossings is not None,
        "Solid triangles are stairs up, and hollow ones are stairs down.": grid.floors > 1,
        "Leave by a numbered gap to come back in at the same number.": grid.wrap is not None,
        "Shade in your route to find a picture.": hides_picture,
        "Any one finish will do.": len(maze.goals) > 1,
        "Shaded ground is slow: find the quickest way.": maze.costs is not None,
        "Find the way to the middle.": has_hub,
    }
    return " ".join(hint for hint, holds in hints.items() if holds)


class PageDesign:
    def __init__(self, book: Book, trim: Trim) -> None:
        self.book, self.trim = book, trim
        self.in_colour = book.ink == "colour"
        self.em = 10 * (min(trim.width, trim.height) / _USUAL_WIDTH) ** 0.5
        """The size of ordinary text, which every other measure follows."""
        self.small = Type(max(0.85 * self.em, 7))
        self.caption = Type(1.5 * self.em, True)
        self.answer_walls = _ANSWER_WALLS[book.ink]
        self.end_colours = _END_COLOURS if self.in_colour else (BLACK, BLACK)

    def accent(self, chapter: int = 0) -> str:
        return _ACCENTS[chapter % len(_ACCENTS)] if self.in_colour else BLACK

    def style(self, chapter: Chapter, colour: str, hides_picture: bool = False) -> Style:
        return Style(
            wall=colour,
            route=_ROUTE_COLOUR if self.in_colour else _BLACK_FILL if hides_picture else BLACK,
            look=chapter.look,
            corners=chapter.corners,
            theme="ink",
            trail="cells" if hides_picture else "line",
        )

    @cached_property
    def _title(self) -> Block:
        """It heads each page of a book that has no title page."""
        width = self.trim.area(1).width * (0.56 if self.book.name_line else 1)
        text = "" if self.book.title_page else self.book.title
        return Type(1.9 * self.em, True, self.accent()).fitted(
            text, width, 3 * self.em, spare=self.trim.height / 6
        )

    @property
    def _header_height(self) -> float:
        has_header = self.book.name_line or self._title.lines
        return max(self._title.height, 3 * self.em) + 1.4 * self.em if has_header else 0

    def header(self, number: int, pupil: str | None = None) -> list[Item]:
        """With a line for a name unless `pupil` is None."""
        area, height = self.trim.area(number), self._header_height
        if not height:
            return []
        bottom = area.top + height - 1.4 * self.em
        items = self._title.at(area.left, bottom - self._title.height)
        if pupil is not None and self.book.name_line:
            label, left, baseline = Type(self.em), area.left + 0.6 * area.width, bottom - 0.9 * self.em
            start = left + label.width("Name ")
            items += [*label.line("Name", left, baseline), rule(start, area.right, baseline + 0.4 * self.em)]
            name = Type(1.4 * self.em, True).shrunk(pupil, area.right - start)
            items += name.line(pupil, (start + area.right) / 2, baseline - 0.2 * self.em, CENTRE)
        return items

    def footer(self, number: int, running: str = "", aside: str = "") -> list[Item]:
        """From the outer edge: the page's number, the running title if it fits, and then `aside`."""
        area, bold = self.trim.area(number), Type(self.em, True)
        baseline = area.bottom - 0.5 * self.em
        outer, inner, inward = (area.right, area.left, -1) if number % 2 else (area.left, area.right, 1)
        outward, other = (RIGHT, LEFT) if number % 2 else (LEFT, RIGHT)
        items = bold.line(str(number), outer, baseline, outward) + self.small.line(
            aside, inner, baseline, other
        )
        indent, running = bold.width(str(number)) + self.em, " ".join(running.split())
        if indent + self.small.width(running) + 2 * self.em + self.small.width(aside) < area.width:
            items += self.small.line(running, outer + inward * indent, baseline, outward)
        return items

    def page(self, items: list[Item], bookmark: str = "") -> Page:
        return Page(self.trim.width, self.trim.height, items, bookmark)

    def slots(self, number: int, places: int, above: float | None = None) -> list[Box]:
        """Room for a maze and its caption, in reading order. `above` stands in for the header's height."""
        body = self.trim.area(number).inset(
            top=self._header_height if above is None else above, bottom=2.6 * self.em
        )
        columns = 1 if places <= 2 else 2 if places <= 6 else 3
        rows = ceil(places / columns)
        if body.width > body.height:
            columns, rows = rows, columns
        gap = 2.2 * self.em
        width, height = (body.width + gap) / columns, (body.height + gap) / rows
        corners = (
            (body.left + at % columns * width, body.top + at // columns * height) for at in range(places)
        )
        return [Box(left, top, width - gap, height - gap) for left, top in corners]

    def aspect(self, places: int) -> float:
        """How many times as tall as wide a maze should be. The title has no say, lest it change the mazes."""
        has_header = self.book.name_line or not self.book.title_page
        room = self._under_caption(self.slots(1, places, 4.4 * self.em * has_header)[0])
        start, finish = self.signs(1, room)
        return max(room.height - max(start.height, 15) - max(finish.height, 15) - 14, 1) / room.width

    def signs(self, number: int, room: Box) -> tuple[Sign, Sign]:
        """What names the start and the finish of a puzzle."""
        book, side = self.book, min(0.125 * min(room.width, room.height), 72)
        start = list(PAIRS)[(number - 1) % len(PAIRS)] if book.pictures == "mixed" else book.pictures
        return (
            self._sign(book.start_picture or start, "start", side),
            self._sign(book.finish_picture or PAIRS.get(start, NONE), "goal", side),
        )

    def _sign(self, picture: str, role: Role, side: float) -> Sign:
        if picture == NONE:
            word, colour = (
                ("START", self.end_colours[0]) if role == "start" else ("FINISH", self.end_colours[1])
            )
            return word_sign(word, min(max(side / 5, 7), self.em), colour)
        if not picture.startswith(PICTURE):
            return Sign(side, side, lambda box: [*drawn(picture, box, role, self.in_colour)], True)
        pixels = picture_in(picture) if self.in_colour else in_grey(picture_in(picture))
        height, width = (side * length / max(pixels.shape[:2]) for length in pixels.shape[:2])
        return Sign(width, height, lambda box: [Picture(pixels, box)], True)

    def _under_caption(self, slot: Box) -> Box:
        return slot.inset(top=2.6 * self.em)

    def hint(self, text: str, slot: Box) -> Block:
        return Type(max(self.em * (1 if slot.width > 300 else 0.8), 7)).block(text, slot.width)

    def puzzle(self, maze: Maze, slot: Box, style: Style, number: int, hint: str, may_turn: bool) -> Figure:
        room = self._under_caption(slot).inset(
            bottom=self.hint(hint, slot).height + 0.6 * self.em * bool(hint)
        )
        room = room._replace(height=max(room.height, 1))
        signs = self.signs(number, room)
        return Figure(maze, room, style, signs, may_turn, self.end_colours)

    def answer_slots(self, number: int, places: int) -> list[Box]:
        return self.slots(number, places, 3.2 * self.em)

    def answer(self, maze: Maze, slot: Box, style: Style, may_turn: bool) -> Figure:
        return Figure(maze, slot.inset(top=1.6 * self.em), style, None, may_turn, self.end_colours)
