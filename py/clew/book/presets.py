"""Whole books that need no thought."""

from dataclasses import fields, replace
from typing import Any, NamedTuple

from ..errors import choose, whole_number
from .settings import MAX_COUNT, Book, Chapter


class Preset(NamedTuple):
    title: str
    summary: str
    book: Book


def _bound(title: str, subtitle: str, *chapters: Chapter, **settings: Any) -> Book:
    front = {"title_page": True, "instructions": True, "chapter_pages": True}
    return Book(title=title, subtitle=subtitle, chapters=chapters, **{**front, **settings})


_YOUNGEST = _bound(
    "My First Mazes",
    "For ages 4 to 6",
    Chapter(8, "square", 5, 7, heading="First steps", corners="round"),
    Chapter(8, "polar,hex,square", 6, 8, heading="Round and round", corners="round"),
    Chapter(6, "square,hex", 7, 9, heading="Shapes", mask="heart,circle,diamond"),
    Chapter(14, "square,polar,hex", 8, 11, heading="Big adventures", corners="round"),
    pictures="mixed",
    levels=False,
    chapter_pages=False,
    answers_per_page=9,
)
_CHILDREN = _bound(
    "Amazing Mazes",
    "For ages 7 to 10",
    Chapter(10, "square,hex,polar", 11, 16, heading="Warming up", corners="round"),
    Chapter(
        12,
        "square,hex,triangle",
        15,
        20,
        heading="Hearts and stars",
        mask="heart,star,circle,moon,diamond,ring",
    ),
    Chapter(8, "square", 9, 14, heading="Over and under", weave=0.5, corners="round"),
    Chapter(6, "square,hex", 14, 18, heading="Upstairs, downstairs", floors=2),
    Chapter(4, "square", 24, heading="Secret pictures", hidden="heart,star,moon,diamond"),
    Chapter(10, "square,polar,cairo,hex,octagon", 19, 24, heading="Champions"),
    pictures="mixed",
    answers_per_page=9,
)
_TEENS = _bound(
    "Twists and Turns",
    "Mazes for sharp minds",
    Chapter(
        12, "square,hex,polar", 20, 28, algorithm="backtracker,growing-tree", heading="Finding your feet"
    ),
    Chapter(12, "cairo,triangle,octagon", 22, 30, heading="Strange tiles"),
    Chapter(10, "square,hex", 24, 30, heading="Cut-outs", mask="star,ring,heart,moon,diamond"),
    Chapter(10, "square", 15, 24, heading="Over and under", weave=0.7, corners="round", difficulty="medium"),
    Chapter(8, "square,hex", 20, 28, heading="Many floors", floors="2,4", difficulty="medium"),
    Chapter(4, "square", 32, heading="Secret pictures", hidden="star,moon,heart,ring"),
    Chapter(8, "square,polar,hex", 28, 34, heading="No mercy", difficulty="hard"),
    answers_per_page=4,
)
_ADULTS = _bound(
    "The Labyrinth Collection",
    "Mazes to get lost in",
    Chapter(
        16, "square,hex", 26, 38, algorithm="backtracker,wilson", heading="Classics", difficulty="medium"
    ),
    Chapter(12, "polar", 30, 42, heading="Circles", difficulty="hard"),
    Chapter(12, "cairo,triangle,octagon", 28, 38, heading="Mosaics", mask="none,circle,diamond"),
    Chapter(12, "square", 20, 30, heading="Weaves", weave=0.8, corners="round", difficulty="hard"),
    Chapter(8, "square,hex", 26, 36, heading="Towers", floors="2,4", difficulty="hard"),
    Chapter(8, "square", 22, 30, heading="Worlds without edges", wrap="cylinder,torus", difficulty="hard"),
    Chapter(12, "square,polar,hex", 38, 46, heading="Masterworks", difficulty="hard"),
    answers_per_page=4,
)
_CLASS = Book(
    30,
    size=14,
    rising=False,
    title="Maze challenge",
    difficulty="medium",
    name_line=True,
    levels=False,
    pictures="mixed",
    answers_per_page=9,
)

PRESETS = {
    "ages-4-6": Preset("Ages 4 to 6", "Wide paths, pictures", _YOUNGEST),
    "ages-7-10": Preset("Ages 7 to 10", "Shapes and bridges", _CHILDREN),
    "teens": Preset("Teens", "Every kind, and harder", _TEENS),
    "adults": Preset("Adults", "Large and demanding", _ADULTS),
    "class": Preset("Class set", "One for each child", _CLASS),
    "plain": Preset("Plain", "One chapter to build on", Book()),
}


def preset(name: str, **changes: Any) -> Book:
    """One of the `PRESETS`, with any settings changed."""
    return revised(choose(PRESETS, name, "preset").book, **changes)


def revised(book: Book, **changes: Any) -> Book:
    """A chapter's setting goes to every chapter, but a count is shared out among them."""
    if not book.chapters or "chapters" in changes:
        return replace(book, **changes)
    shared = {field.name: changes.pop(field.name) for field in fields(Chapter) if field.name in changes}
    whole = sum(chapter.count for chapter in book.chapters)
    wanted = whole_number(shared.pop("count", whole), "number of puzzles", 1, MAX_COUNT)
    if "size" in shared:
        shared.setdefault("last_size", "")
    chapters, before = [], 0
    for chapter in book.chapters:
        count = (before + chapter.count) * wanted // whole - before * wanted // whole
        before += chapter.count
        if count:
            chapters.append(replace(chapter, count=count, **shared))
    return replace(book, chapters=tuple(chapters), **changes)
