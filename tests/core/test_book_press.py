"""What a press asks of a book, checked on its PDF."""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from pypdfium2 import raw
from scipy.spatial import KDTree

import clew
import printed
from clew import MazeError
from clew.book import Book, Chapter, book_pages, book_pdf, preset
from clew.book.pages import Pages
from clew.book.presets import PRESETS
from clew.drawing.pdf import encode_pdf
from clew.drawing.pdf.page import Label
from clew.drawing.pdf.painter import pages_pdf
from clew.drawing.style import Style

TRIMS = {
    "6x9": (432, 648),
    "8x10": (576, 720),
    "letter": (612, 792),
    "a4": (595.3, 841.9),
    "a5": (419.5, 595.3),
    "9x6": (648, 432),
    "110x180mm": (311.8, 510.2),
}
TALL_WIDE_AND_ROUND = (
    Chapter(1, size=(6, 34)),
    Chapter(1, size=(30, 6)),
    Chapter(1, "polar", (9, 9)),
    Chapter(2, "hex,triangle", 12),
    Chapter(1, size=12, mask="heart", corners="round"),
)
ANSWER_WALLS, BLACK = (120, 120, 120), (0, 0, 0)


def assert_fit_for_a_press(data, inner=0.375):
    for index, page in enumerate(printed.opened(data)):
        if (margins := printed.margins_of(page)) is not None:
            assert margins.min() >= 0.25, index
            assert margins[2 if index % 2 else 0] >= inner, index
            assert min(printed.line_widths(page), default=1) >= 0.7499, index
            assert printed.text_overlaps(data, index) == [], index


def assert_drawings_are_apart(book):
    """Each maze's walls, its arrows and pictures, and the page's rules, are painted alone and compared."""
    pages = Pages(book)
    for number in sorted(set(pages.puzzle_pages)):
        page, layers = pages.page(number), []
        for index, slot in pages.slots(number).items():
            figure = pages.figure(index, slot).items()
            layers += [[item for item in figure if getattr(item, "role", "") in roles] for roles in ROLES]
        rules = [item for item in page.items if getattr(item, "cap", "") == "butt" and item.role == "sign"]
        layers.append([item for item in rules if len(item.segments) == 1])
        document = printed.opened(pages_pdf([replace(page, items=layer) for layer in layers], ""))
        inks = [printed.ink_of(each, 2) for each in document]
        assert not any((one & other).any() for one, other in combinations(inks, 2)), number


ROLES = (("wall",), ("start",), ("goal",))


@pytest.mark.parametrize("paper", TRIMS)
def test_every_trim_keeps_its_margins_and_nothing_overlaps(paper):
    front = {"title_page": True, "instructions": True, "copyright": "© Somebody. " * 30, "author": "Somebody"}
    for book in (
        Book(chapters=TALL_WIDE_AND_ROUND, paper=paper, name_line=True, title="A rather long title " * 6),
        Book(
            chapters=TALL_WIDE_AND_ROUND,
            paper=paper,
            per_page=4,
            answers_per_page=9,
            pictures="mixed",
            **front,
        ),
    ):
        data = book_pdf(book)
        assert [page.get_size() for page in printed.opened(data)] == [
            pytest.approx(TRIMS[paper], abs=0.1)
        ] * book_pages(book)
        assert_fit_for_a_press(data)
        assert_drawings_are_apart(book)


def fitted_to(points, others):
    """The scale and shift that take the box of `points` to that of `others`."""
    scale = np.ptp(others, axis=0) / np.ptp(points, axis=0)
    return scale, others.min(axis=0) - scale * points.min(axis=0)


@pytest.mark.parametrize("paper", ["6x9", "8x10", "letter", "a4", "a5"])
def test_each_answer_is_the_puzzle_on_the_page_that_it_names(paper):
    chapters = (*TALL_WIDE_AND_ROUND, Chapter(3, size=(10, 12)))
    document = printed.opened(book_pdf(Book(chapters=chapters, paper=paper, ink="black", title_page=True)))
    answered = []
    for answer_page, page in enumerate(document, 1):
        named = re.findall(r"Answer (\d+) · page (\d+)", printed.text_of(page))
        lines = printed.lines_of(page) if named else []
        for number, where in named:
            puzzle = document[int(where) - 1]
            assert f"Puzzle {number} " in printed.text_of(puzzle)
            assert f"Answer on page {answer_page}" in printed.text_of(puzzle)
            walls = max(printed.lines_of(puzzle), key=lambda line: np.ptp(line.points, axis=0).prod())

            caption = printed.place_of(page, f"Answer {number}")
            under = min(
                (index for index, line in enumerate(lines) if line.colour == ANSWER_WALLS),
                key=lambda at: np.hypot(
                    *(lines[at].points[:, 0].mean(), lines[at].points[:, 1].min()) - caption
                ),
            )
            route, small = lines[under - 1], lines[under]
            scale, shift = fitted_to(small.points, walls.points)
            assert small.points * scale + shift == pytest.approx(walls.points, abs=0.5)

            # On the puzzle, the route is a pencil's half-width from every wall, from the start to the finish.
            way = route.points * scale + shift
            assert route.colour == BLACK
            assert KDTree(walls.points).query(way)[0].min() - walls.width / 2 > 72 / 25.4
            is_round = "middle" in printed.text_of(puzzle)
            middle = (walls.points.min(axis=0) + walls.points.max(axis=0)) / 2
            ends = (
                printed.place_of(puzzle, "START"),
                middle if is_round else printed.place_of(puzzle, "FINISH"),
            )
            assert np.hypot(*(way[[0, -1]] - ends).T).max() < 0.14 * np.ptp(walls.points, axis=0).max()
            answered.append(int(number))
    assert answered == list(range(1, 10))


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_is_fit_for_a_press_in_black_ink(name):
    book = preset(name, count=max(2 * len(PRESETS[name].book.chapters), 3), paper="a5", ink="black")
    data = book_pdf(book)
    assert_fit_for_a_press(data)
    assert_drawings_are_apart(book)
    for page in printed.opened(data):
        assert not np.ptp(page.render(scale=0.7, optimize_mode=None).to_numpy()[..., :3], axis=2).any()


@settings(max_examples=20, phases=[Phase.generate])
@given(
    shape=st.sampled_from(["square", "hex", "triangle", "polar", "octagon", "cairo"]),
    twist=st.sampled_from(
        [{"mask": "star,ring,moon"}, {"floors": "1,3"}, {"wrap": "none,torus"}, {"look": "tubes"}]
    ),
    size=st.integers(3, 16),
    width=st.integers(5, 12),
    height=st.integers(5, 12),
    per_page=st.sampled_from([1, 2, 4]),
    pictures=st.sampled_from(["none", "mixed"]),
)
def test_any_kind_on_any_paper_is_fit_for_a_press(shape, twist, size, width, height, per_page, pictures):
    paper = {"paper": f"{width}x{height}", "per_page": per_page, "pictures": pictures}
    book = Book(4, f"{shape},square", size, **twist, **paper)
    assert_fit_for_a_press(book_pdf(book))
    assert_drawings_are_apart(book)


@pytest.mark.parametrize(("pages", "inner"), [(150, 0.375), (152, 0.5), (302, 0.625), (502, 0.75)])
def test_margins_mirror_and_the_inner_one_grows_with_the_book(pages, inner):
    book = Pages(Book(pages // 2, size=(5, 8), paper="6x9", blank_backs=True, answers_per_page=0))
    thinner = Pages(Book(1, paper="6x9"))
    assert len(book) == pages
    right, left = (
        printed.margins_of(page) for page in printed.opened(pages_pdf([book.page(1), thinner.page(2)], ""))
    )
    assert right[0] == pytest.approx(inner + 0.25, abs=0.03)
    assert left[2] > left[0] == pytest.approx(right[2], abs=0.03)
    assert book.page(2).items == []


def test_fewer_go_on_a_page_before_a_book_is_refused():
    pages = Pages(Book(4, size=(40, 56), paper="a5", per_page=4, answers_per_page=9))
    assert [len(sheet.puzzles) for sheet in pages.plan.sheets] == [1, 1, 1, 1, 4]
    assert len(pages.plan.notes) == 2
    with pytest.raises(MazeError, match=r"80×100 cells would have corridors 1\.\d mm wide.*larger paper"):
        book_pages(Book(size=(80, 100), paper="a5"))


@pytest.mark.parametrize("shape", ["square", "hex", "triangle", "octagon", "cairo"])
@pytest.mark.parametrize(("paper", "per_page"), [("6x9", 1), ("a4", 2)])
def test_a_maze_is_proportioned_to_fill_its_space(shape, paper, per_page):
    pages = Pages(Book(1, shape, 20, paper=paper, per_page=per_page))
    figure = pages.figure(0, pages.slots(1)[0])
    assert figure.walls.width * figure.walls.height > 0.75 * figure.box.width * figure.box.height


def test_the_pdf_is_vector_art_with_its_fonts_title_and_bookmarks():
    book = preset("ages-7-10", count=6, title="Лабиринты (1) \\ Łódź", author="Zoë")
    data = book_pdf(book)
    document = printed.opened(data)
    facts = document.get_metadata_dict()
    assert (facts["Title"], facts["Author"]) == (book.title, "Zoë")
    assert printed.text_of(document[0]).startswith(book.title)
    for page in document:
        assert not list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
            assert raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(text)) == 1
    marks = {mark.get_title(): mark.get_dest().get_index() for mark in document.get_toc()}
    for name, index in marks.items():
        assert name in printed.text_of(document[index])
        assert index < 4 or re.search(rf"{name}[ .]+{index + 1}\b", printed.text_of(document[2]))
    assert len(marks) == len(book.chapters) + 3


def test_a_hundred_large_puzzles_make_a_small_file():
    assert len(book_pdf(Book(100, size=(30, 40)))) < 2_000_000


@pytest.mark.parametrize(
    "maze",
    [
        clew.generate(60, 10),
        clew.generate(400, 400),
        clew.generate(12, 12, "kruskal", weave=0.6),
        clew.generate(6, 6, "kruskal", floors=3, shape="hex"),
        clew.Maze.from_blocks(clew.generate(20, 30).to_blocks()),
        clew.Maze.from_blocks(np.zeros((1, 1))),
    ],
    ids=repr,
)
def test_one_maze_makes_one_page_with_its_route_if_given(maze):
    solved, plain = (encode_pdf(maze, route, Style(route="#ff0000")) for route in (clew.solve(maze), None))
    assert_fit_for_a_press(solved)
    for data, has_route in ((solved, maze.start not in maze.goals), (plain, False)):
        (page,) = printed.opened(data)
        blue, green, red = np.moveaxis(page.render(scale=1.5).to_numpy()[..., :3].astype(int), 2, 0)
        assert ((red > 240) & (green < 160) & (abs(green - blue) < 5)).any() == has_route


def test_the_words_of_a_page_are_as_wide_as_they_were_measured():
    page = Pages(Book(1, title="AVATAR: Today’s Way, Tyre")).page(1)
    drawn = printed.opened(pages_pdf([page], ""))[0]
    labels = [item for item in page.items if isinstance(item, Label)]
    for label, text in zip(labels, drawn.get_objects([raw.FPDF_PAGEOBJ_TEXT]), strict=True):
        assert text.get_bounds()[::2] == pytest.approx(
            (label.left, label.left + label.width), abs=0.1 * label.size
        )
