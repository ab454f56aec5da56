"""Laying mazes out on pages."""

from base64 import b64encode
from bisect import bisect
from html import escape
from itertools import groupby, islice
from math import ceil

from .. import progress
from ..drawing.plan import blocks_per_unit
from ..errors import MazeError
from ..model.maze import Maze
from ..model.solution import Solution
from .figure import LEGEND, figure, puzzle_figures
from .puzzles import Puzzle, puzzles
from .settings import PAPERS, Book
from .stylesheets import BOOK_CSS, SHEET_CSS

LEVELS = ("Very easy", "Easy", "Medium", "Hard", "Very hard")
_LEVEL_SCORES = (50, 130, 280, 550)
"""The difficulty scores at which the second and later levels begin."""
MAX_SHEET_BLOCKS = 4100
"""Past this many blocks a side, walls are finer than a printer's dots."""
_BATCH = 50
_NAME, _ANSWERS = '<p class="name">Name</p>', '<p class="answers">Answers</p>'


def book_pages(book: Book) -> int:
    """How many pages the book has, without making it."""
    return sum(ceil(book.count / per_page) for per_page in (book.per_page, book.answers_per_page) if per_page)


def book_html(book: Book) -> str:
    """The whole book as one HTML document, with no script and nothing to fetch."""
    chosen = puzzles(book)
    questions, answers = [], []
    for number, (puzzle, (unsolved, solved)) in enumerate(zip(chosen, _drawn(chosen), strict=True), 1):
        level = LEVELS[bisect(_LEVEL_SCORES, puzzle.score)]
        questions.append(_captioned(unsolved, f"<b>Puzzle {number}</b> <span>{level}</span>"))
        answers.append(_captioned(solved, f"<b>Answer {number}</b>"))
    pages: list[str] = []
    for figures, places, aside in (
        (questions, book.per_page, _NAME),
        (answers, book.answers_per_page, _ANSWERS),
    ):
        for first in range(0, book.count, places) if places else ():
            pages.append(_page(book.title, aside, len(pages) + 1, figures[first : first + places], places))
    width, height = PAPERS[book.paper]
    paper = (
        f"@page {{ size: {book.paper}; margin: 0 }}\n"
        f":root {{ --width: {width}mm; --height: {100 * height / width:.2f} }}"
    )
    return _document(book.title, paper + BOOK_CSS, "".join(pages))


def sheet_html(maze: Maze, solution: Solution | None = None) -> str:
    """One maze that fills one sheet of any paper, turned sideways if the maze is wide."""
    width, height = maze.grid.extent
    if maze.backdrop is not None:
        from ..drawing.png import encode_png

        data = b64encode(encode_png(maze, solution)).decode()
        picture = f'<img class="maze" alt="Maze" src="data:image/png;base64,{data}">'
    elif max(width, height) * blocks_per_unit(maze) > MAX_SHEET_BLOCKS:
        raise MazeError(f"A maze of {maze.grid.label} is too fine to print on one sheet. Export it as SVG.")
    else:
        picture = figure(maze, solution)
    paper = f"@page {{ size: {'landscape' if width > 1.2 * height else 'portrait'}; margin: 0 }}"
    return _document("Maze", paper + SHEET_CSS, f'<main>{picture}<p class="legend">{LEGEND}</p></main>\n')


def _document(title: str, css: str, body: str) -> str:
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{css}</style>\n</head>\n<body>\n{body}</body>\n</html>\n"
    )


def _page(title: str, aside: str, number: int, figures: list[str], places: int) -> str:
    columns = 1 if places <= 2 else 2 if places <= 6 else 3
    size = "short" if len(title) <= 26 else "medium" if len(title) <= 70 else "long"
    return (
        '<section class="page"><div>\n'
        f'<header><h1 class="{size}" dir="auto" lang="">{escape(title)}</h1>{aside}</header>\n'
        f'<div class="figures" style="--columns: {columns}; --rows: {ceil(places / columns)}">\n'
        f"{''.join(figures)}</div>\n"
        f'<footer><p class="legend">{LEGEND}</p><p>Page {number}</p></footer>\n</div></section>\n'
    )


def _captioned(picture: str, caption: str) -> str:
    return f"<figure><figcaption>{caption}</figcaption>\n{picture}</figure>\n"


def _drawn(chosen: list[Puzzle]) -> list[tuple[str, str]]:
    """Each puzzle's two figures. Neighbours of one size are drawn together, which is much quicker."""
    figures: list[tuple[str, str]] = []
    for _, alike in groupby((puzzle.solution for puzzle in chosen), lambda each: each.maze.grid.label):
        while batch := list(islice(alike, _BATCH)):
            progress.report("Drawing pages", len(figures) / len(chosen))
            with progress.listening(None):
                figures += puzzle_figures(batch)
    return figures
