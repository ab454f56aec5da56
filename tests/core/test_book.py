import re
from html.parser import HTMLParser

import numpy as np
import pytest
from clew.book.figure import figure, puzzle_figures
from hypothesis import given, settings
from hypothesis import strategies as st

import clew
from clew import MazeError, progress
from clew.book import Book, book_html, book_pages, sheet_html
from clew.book.puzzles import puzzles
from clew.grids import SHAPES
from clew.solvers.analysis import difficulty


class Document(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts.append(data)


@settings(max_examples=25)
@given(
    st.integers(1, 14),
    st.sampled_from(list(SHAPES)),
    st.sampled_from([1, 2, 4]),
    st.sampled_from([0, 4, 5, 6, 9]),
    st.sampled_from([None, (9, 8)]),
)
def test_every_puzzle_answer_and_page_is_numbered(count, shape, per_page, answers_per_page, last_size):
    book = Book(count, shape, (6, 5), last_size, per_page=per_page, answers_per_page=answers_per_page)
    document = Document(book_html(book))

    def numbers(word):
        return [int(text.split()[1]) for text in document.texts if re.fullmatch(rf"{word} \d+", text)]

    assert numbers("Puzzle") == list(range(1, count + 1))
    assert numbers("Answer") == (numbers("Puzzle") if answers_per_page else [])
    assert numbers("Page") == list(range(1, book_pages(book) + 1))
    assert document.tags.count("section") == book_pages(book)


def test_each_answer_is_its_puzzle_with_a_route():
    html = book_html(Book(9, size=(5, 5), last_size=(12, 12)))
    figures = re.findall(r'<svg class="maze".*?</svg>', html, re.DOTALL)
    route = re.compile(r'<path fill="none" stroke="#e69f00".*\n')
    assert [route.subn("", answer) for answer in figures[9:]] == [(puzzle, 1) for puzzle in figures[:9]]


@pytest.mark.parametrize("shape", SHAPES)
def test_figures_drawn_together_are_those_drawn_alone(shape):
    solutions = [puzzle.solution for puzzle in puzzles(Book(4, shape, (7, 6)))]
    assert puzzle_figures(solutions) == [
        (figure(each.maze, None), figure(each.maze, each)) for each in solutions
    ]


@pytest.mark.parametrize("last_size", [None, (24, 30)])
def test_the_difficulty_rises(last_size):
    mazes = [puzzle.solution.maze for puzzle in puzzles(Book(20, size=(8, 10), last_size=last_size))]
    scores = [difficulty(maze, clew.solve(maze)) for maze in mazes]
    assert scores == sorted(scores)
    assert scores[-1] > scores[0]
    sizes = [(maze.width, maze.height) for maze in mazes]
    assert sizes == sorted(sizes)
    assert (sizes[0], sizes[-1]) == ((8, 10), last_size or (8, 10))


def test_without_rising_the_order_is_left_to_chance():
    scores = [puzzle.score for puzzle in puzzles(Book(20, rising=False))]
    assert scores != sorted(scores)


def test_no_two_puzzles_are_alike_or_the_book_is_refused():
    # A grid of 2×3 cells has 15 spanning trees.
    chosen = puzzles(Book(15, size=(2, 3), algorithm="wilson"))
    assert len({puzzle.solution.maze.to_blocks().tobytes() for puzzle in chosen}) == 15
    with pytest.raises(MazeError, match=r"16 puzzles of 2×3 cells.* only 15 different"):
        book_html(Book(16, size=(2, 3), algorithm="wilson"))


def test_the_seed_decides_the_book():
    assert book_html(Book(seed=5)) == book_html(Book(seed=5))
    one, two = ({each.solution.maze.exits.tobytes() for each in puzzles(Book(seed=seed))} for seed in (1, 2))
    assert not one & two


def test_the_title_stays_text_and_nothing_is_fetched():
    title = '迷路 </title><script>alert("&")</script> متاهة'
    html = book_html(Book(1, title=title))
    document = Document(html)
    assert document.texts.count(title) == 3
    assert not {"script", "link", "img"} & set(document.tags)
    assert not re.search(r"url\(|href|src=", html)


def test_progress_runs_forward():
    reports = []
    with progress.listening(lambda task, share: reports.append((task, share))):
        book_html(Book(10, size=(5, 5), last_size=(9, 9)))
    assert {task for task, _ in reports} == {"Making puzzles", "Drawing pages"}
    shares = [share for task, share in reports if task == "Making puzzles"]
    assert shares == sorted(shares)
    assert 0.8 < shares[-1] <= 1


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"count": 0}, "number of puzzles .* not 0"),
        ({"size": (500, 5)}, "width of a puzzle .* not 500"),
        ({"size": 5}, r"\(width, height\), not 5"),
        ({"last_size": (5, 5)}, r"last puzzle \(5×5\)"),
        ({"paper": "a3"}, "a4, letter"),
        ({"per_page": 3}, "1, 2 or 4 puzzles, not 3"),
        ({"answers_per_page": 2}, "4 to 9 answers"),
        ({"title": "x" * 501}, "at most 500"),
        ({"shape": "hex", "algorithm": "division"}, "cannot make hex"),
    ],
)
def test_bad_settings_are_refused(setting, message):
    with pytest.raises(MazeError, match=message):
        book_html(Book(**setting))


def test_a_sheet_shows_the_route_only_if_given_and_refuses_what_cannot_print():
    maze = clew.generate(8, 8)
    assert "#e69f00" in sheet_html(maze, clew.solve(maze))
    assert "#e69f00" not in sheet_html(maze, None)
    with pytest.raises(MazeError, match="too fine to print"):
        sheet_html(clew.Maze.from_blocks(np.zeros((2, 5000))), None)
