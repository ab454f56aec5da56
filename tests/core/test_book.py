import csv
import io
import re
import shlex
import zipfile
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest
import resvg_py
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from scipy import ndimage

import clew
import printed
from clew import MazeError, link, progress
from clew.book import Book, Chapter, book_html, book_pages, book_pdf, book_zip, preset, sheet_html
from clew.book.pages import Pages
from clew.book.presets import PRESETS
from clew.book.settings import book_from, book_texts
from clew.book.sharing import pack_settings, unpack_settings
from clew.cli import main
from clew.grids import SHAPES
from clew.solvers.analysis import difficulty
from clew.work import Work

TRIANGLE = np.tri(60, dtype=bool)
RED_DISC = np.uint8([255, 0, 0, 255]) * (np.hypot(*np.ogrid[-40:40, -40:40]) < 38)[..., None]


class Document(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts.append(data)


def mazes_of(book):
    return [puzzle.solution.maze for puzzle in Pages(book).puzzles]


def scores_of(book):
    return [difficulty(maze, clew.solve(maze)) for maze in mazes_of(book)]


@settings(max_examples=25)
@given(
    st.integers(1, 14),
    st.sampled_from(list(SHAPES)),
    st.sampled_from([1, 2, 4]),
    st.sampled_from([0, 1, 4, 5, 6, 9]),
    st.sampled_from([None, (9, 8)]),
    st.booleans(),
)
def test_every_puzzle_answer_and_page_is_numbered(count, shape, per_page, answers, last_size, blank_backs):
    book = Book(
        count, shape, (6, 5), last_size, per_page=per_page, answers_per_page=answers, blank_backs=blank_backs
    )
    pages = [Document(page).texts for page in book_html(book).split("<section>")[1:]]

    def numbers(pattern):
        """Each number, and its page."""
        found = ((re.fullmatch(pattern, text), at) for at, texts in enumerate(pages, 1) for text in texts)
        return [(int(match[1]), at) for match, at in found if match]

    puzzles, on_pages = zip(*numbers(r"Puzzle (\d+)"), strict=True)
    assert puzzles == tuple(range(1, count + 1))
    assert tuple(number for number, _ in numbers(r"Answer (\d+)")) == (puzzles if answers else ())
    assert tuple(number for number, _ in numbers(r" · page (\d+)")) == (on_pages if answers else ())
    assert len(pages) == book_pages(book)
    blanks = [page + 1 for page in on_pages if blank_backs]
    assert numbers(r"(\d+)") == [(page, page) for page in range(1, len(pages) + 1) if page not in blanks]


@pytest.mark.parametrize("last_size", [None, (24, 30)])
def test_the_difficulty_rises(last_size):
    book = Book(20, size=(8, 10), last_size=last_size)
    scores = scores_of(book)
    assert scores == sorted(scores)
    assert scores[-1] > scores[0]
    sizes = [(maze.width, maze.height) for maze in mazes_of(book)]
    assert sizes == sorted(sizes)
    assert (sizes[0], sizes[-1]) == ((8, 10), last_size or (8, 10))


def test_without_rising_the_order_is_left_to_chance():
    scores = scores_of(Book(20, rising=False))
    assert scores != sorted(scores)


def test_no_two_puzzles_are_alike_or_the_book_is_refused():
    # A grid of 2×3 cells has 15 spanning trees.
    chapters = [Chapter(count, size=(2, 3), algorithm="wilson") for count in (9, 6)]
    assert len({maze.to_blocks().tobytes() for maze in mazes_of(Book(chapters=chapters))}) == 15
    with pytest.raises(MazeError, match=r"16 puzzles of 2×3 cells.* only 15 different"):
        book_html(Book(16, size=(2, 3), algorithm="wilson"))


def test_small_puzzles_have_different_routes():
    routes = [puzzle.solution.nodes.tobytes() for puzzle in Pages(Book(8, size=(5, 5))).puzzles]
    assert len(set(routes)) == 8


def test_the_edition_decides_the_mazes_and_the_words_and_ink_do_not():
    assert book_pdf(Book(seed=5)) == book_pdf(Book(seed=5))
    assert not set(mazes_of(Book(seed=1))) & set(mazes_of(Book(seed=2)))
    assert mazes_of(Book()) == mazes_of(Book(title="Long " * 40, ink="black", answers_per_page=0))


def test_lists_take_turns_in_every_pairing():
    mazes = mazes_of(Book(12, "square,hex,polar", mask=["none", "heart"]))
    kinds = [(maze.shape, bool((maze.grid.cells & ~maze.inside).any())) for maze in mazes]
    assert kinds[:3] == [("square", False), ("hex", True), ("polar", False)]
    assert len(set(kinds[:6])) == 6 and kinds[6:] == kinds[:6]


def test_twists_come_one_at_a_time_on_the_shapes_that_take_them():
    mazes = mazes_of(Book(7, "square,hex", 10, weave="0,0.8", floors="1,2", wrap="none,torus"))
    kinds = {
        (maze.shape, maze.grid.crossings is not None, maze.grid.floors > 1, bool(maze.grid.wrap))
        for maze in mazes
    }
    assert len(kinds) == 7 and all(sum(twists) <= 1 for _, *twists in kinds)
    assert {maze.grid.floors for maze in mazes_of(Book(2, floors=2, wrap="cylinder"))} == {2}


def test_a_hidden_name_and_an_own_outline_go_in():
    hidden, outlined = Pages(Book(chapters=[Chapter(1, hidden="text:O"), Chapter(1, mask=TRIANGLE)])).puzzles
    route = np.isin(np.arange(hidden.solution.maze.grid.size), hidden.solution.nodes)
    route = route.reshape(hidden.solution.maze.height, -1)
    assert hidden.solution.maze.inside.all() and route.mean() > 0.25
    assert not route[len(route) // 2, route.shape[1] // 2], "the O has its hole"
    inside = outlined.solution.maze.inside.reshape(outlined.solution.maze.height, -1)
    assert set(np.diff(inside.sum(axis=1)[inside.any(axis=1)])) <= {0, 1, 2}


def test_each_pupil_has_a_page_and_may_have_a_maze_of_their_name():
    names = ["Ada", "Bo Lin", "Zoë", "Maximiliana-Josephine"]
    book = preset("class", pupils="\n".join(names), mask="pupil")
    *puzzles, answers = [printed.text_of(page) for page in printed.opened(book_pdf(book))][:5]
    for number, (name, text) in enumerate(zip(names, puzzles, strict=True), 1):
        assert f"Name {name}" in text
        assert number > 2 or f"Answer {number} · {name} · page {number}" in answers
    ada = mazes_of(book)[0]
    outside = np.pad(~ada.inside.reshape(ada.height, -1), 1, constant_values=True)
    assert ndimage.label(outside)[1] >= 4, "round the name, and the holes of A, D and A"


def test_own_mazes_go_in_unchanged():
    own = [clew.generate(9, 9, loops=0.4, goals=2, terrain=0.3), clew.generate(21, 21, "dungeon")]
    book = Book(chapters=[Chapter(1), Chapter(mazes=own)], replace=[2])
    assert [maze.to_blocks().tolist() for maze in mazes_of(book)[1:]] == [
        maze.to_blocks().tolist() for maze in own
    ]
    assert "Start at the dot. Finish at the star." in book_html(book)
    with pytest.raises(MazeError, match="puzzle 1 has no route"):
        book_html(Book(mazes=clew.Maze.from_blocks([[0, 1, 0]])))


def test_replacing_a_puzzle_changes_no_other():
    chapters = [Chapter(4, "square,hex", 8, 12), Chapter(3, size=12)]
    books = [mazes_of(Book(chapters=chapters, replace=numbers)) for numbers in ("", "3", "3,6", "3,6,3,99")]
    for before, after, changed in zip(books, books[1:], (2, 5, 2), strict=False):
        assert [index for index in range(7) if before[index] != after[index]] == [changed]
        assert before[changed].grid == after[changed].grid
    assert len({book[2] for book in books}) == 3


@pytest.mark.parametrize("ink", ["colour", "black"])
def test_an_own_picture_marks_the_start(ink):
    book = Book(1, start_picture=RED_DISC, finish_picture="house", ink=ink)
    in_pdf = printed.opened(book_pdf(book))[0].render().to_pil()
    in_zip = Image.open(
        io.BytesIO(zipfile.ZipFile(io.BytesIO(book_zip(book, "png"))).read("puzzles/puzzle-001.png"))
    )
    for picture in (in_pdf, in_zip):
        is_disc = (np.asarray(picture.convert("RGB")) == ((255, 0, 0) if ink == "colour" else 76)).all(axis=2)
        assert is_disc[: len(is_disc) // 4].sum() > 2000


def test_the_zip_holds_each_puzzle_and_answer_alike_as_svg_and_png():
    book = Book(3, "square,polar", 8, paper="a5", ink="black", pictures="bee")
    drawings, pictures = (zipfile.ZipFile(io.BytesIO(book_zip(book, format))) for format in ("svg", "png"))
    names = [f"{kind}s/{kind}-00{number}" for number in (1, 2, 3) for kind in ("puzzle", "answer")]
    assert drawings.namelist() == [f"{name}.svg" for name in names] + ["puzzles.csv"]
    inks = []
    for name in names:
        picture = Image.open(pictures.open(f"{name}.png"))
        assert picture.info["dpi"] == pytest.approx((300, 300), abs=0.01)
        svg = drawings.read(f"{name}.svg").decode()
        drawn = Image.open(
            io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg, background="white", dpi=300)))
        )
        assert drawn.size == pytest.approx(picture.size, abs=1)
        ink, other = (np.asarray(each.convert("L").resize((300, 400))) < 200 for each in (picture, drawn))
        assert (ink != other).sum() < 0.1 * ink.sum()
        inks.append(ink)
    for puzzle, answer in zip(inks[::2], inks[1::2], strict=True):
        assert (puzzle & ~ndimage.binary_dilation(answer)).mean() < 0.001 < (answer & ~puzzle).mean()
    table = list(csv.DictReader(pictures.read("puzzles.csv").decode().splitlines()))
    assert [int(row["moves"]) for row in table] == [clew.solve(maze).moves for maze in mazes_of(book)]


@pytest.mark.parametrize("name", PRESETS)
def test_a_book_travels_in_a_link(name):
    book = preset(name, title="a&b=c#d 迷路", replace=[2, 2], start_picture=RED_DISC, paper="7x10")
    packed = pack_settings(book_texts(book))
    _, view = link.split(link.encode(Work.from_maze(clew.generate(3, 3)), {"book": packed}))
    opened = book_from(unpack_settings(view["book"]))
    assert (opened.contents, book_texts(opened)) == (book.contents, book_texts(book))
    assert len(pack_settings(book_texts(PRESETS[name].book))) < 700


@pytest.mark.parametrize(
    "packed", ["", "é", "AAAA", pack_settings({"title": "x"})[:-9], pack_settings({"count": 3})]
)
def test_a_damaged_link_is_refused(packed):
    with pytest.raises(MazeError, match="damaged"):
        unpack_settings(packed)


def test_the_title_stays_text_and_nothing_is_fetched():
    title = '</title></text><script>alert("&")</script>'
    html = book_html(Book(1, title=title))
    document = Document(html)
    assert document.texts.count(title) == 3
    assert not {"script", "link", "img"} & set(document.tags)
    assert not re.search(r"url\((?!data:)|href|src=", re.sub("base64,[^)]*", "", html))


def test_progress_runs_forward():
    reports = []
    with progress.listening(lambda task, share: reports.append((task, share))):
        book_html(Book(10, size=(5, 5), last_size=(9, 9), seed=77))
    assert {task for task, _ in reports} == {"Making puzzles", "Drawing pages"}
    shares = [share for task, share in reports if task == "Making puzzles"]
    assert shares == sorted(shares)
    assert 0.8 < shares[-1] <= 1


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"count": 0}, "number of puzzles .* not 0"),
        ({"chapters": [Chapter(300)] * 2}, "number of puzzles .* not 600"),
        ({"seed": -1}, "The edition"),
        ({"size": (500, 5)}, "width of a puzzle .* not 500"),
        ({"size": 5.5}, r"\(width, height\), not 5.5"),
        ({"last_size": (5, 5)}, r"last puzzle \(5×5\)"),
        ({"paper": "a3"}, "a4, a5, letter"),
        ({"paper": "210x297"}, "170x240mm"),
        ({"per_page": 3}, "1, 2 or 4 puzzles, not 3"),
        ({"answers_per_page": 3}, "4 to 9 answers"),
        ({"title": "x" * 501}, "at most 500"),
        ({"shape": "hex", "algorithm": "division"}, "cannot make hex"),
        ({"shape": "square,hex", "weave": 0.5}, "only square mazes can weave"),
        ({"mask": "none,cat"}, "called 'cat'"),
        ({"copyright": "line\n" * 200}, "does not fit on its page"),
        ({"chapters": [Chapter(), Chapter(size=150)]}, "Chapter 2: A square maze .* a pencil needs"),
        ({"mask": "pupil"}, "give the pupils"),
        ({"mask": "text:" + "W" * 40, "paper": "3x4"}, "The name 'W+' would have corridors"),
        ({"start_picture": "picture:2x2:AAAA"}, "damaged"),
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


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda line: (main(["book", *shlex.split(line)]), capsys.readouterr().err)


def test_the_command_takes_every_released_option(run):
    options = "--count 5 --title 迷路 --shape hex --algorithm prim --size 5x6 --last-size 8 --no-rising"
    result = run(f"-o b.html {options} --paper Letter --per-page 2 --answers-per-page 4 --seed 3")
    book = Book(5, "hex", (5, 6), (8, 8), False, "prim", "letter", 2, 4, "迷路", 3)
    assert result == (0, "Wrote b.html: 5 pages.\n")
    assert Path("b.html").read_bytes() == book_html(book).encode()
    assert run("-o b.html")[0] == 0 and Path("b.html").read_bytes() == book_html(Book()).encode()
    assert run("-o b.pdf --count 1 --title caf\udce9")[0] == 0


def test_the_command_takes_chapters_presets_links_and_files(run):
    Image.fromarray(RED_DISC).save("disc.png")
    own = clew.generate(7, 7)
    clew.save(own, "own.json")
    chapters = [Chapter(2, "hex", heading="Warm up", mask="none,text:Al"), Chapter(2, mazes=own)]
    chaptered = Book(chapters=chapters, start_picture=RED_DISC)
    fragment = link.encode(Work.from_maze(own), {"book": pack_settings(book_texts(chaptered))})
    first = 'heading="Warm up" shape=hex mask=none mask-text=Al'
    for line, book in {
        f"--count 2 --chapter '{first}' --chapter mazes=own.json --start-picture disc.png": chaptered,
        f"--link 'index.html#{fragment}'": chaptered,
        "--preset ages-4-6 --count 5 --ink black": preset("ages-4-6", count=5, ink="black"),
        "--count 1 --mask-picture disc.png": Book(1, mask=RED_DISC[..., 3] > 0),
    }.items():
        assert run(f"{line} -o b.pdf")[0] == 0
        assert Path("b.pdf").read_bytes() == book_pdf(book), line
    assert run("--count 1 -o b.zip") == (0, "Wrote b.zip: 1 puzzle with answers.\n")
    assert Path("b.zip").read_bytes() == book_zip(Book(1))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("-o b.docx", "NAME.pdf"),
        ("-o b.pdf --per-page 3", "1, 2 or 4"),
        ("-o b.pdf --size 2x2 --count 50", "different mazes"),
        ("-o nowhere/b.pdf", "nowhere/b.pdf"),
        ("-o b.pdf --chapter hex", "settings like"),
        ("-o b.pdf --chapter paper=a5", "no chapter setting called 'paper'"),
        ("-o b.pdf --preset babies", "ages-4-6"),
        ("-o b.pdf --link 'v=1&size=3x3'", "holds no book"),
        ("-o b.pdf --mazes missing.txt", "missing.txt"),
    ],
)
def test_the_command_explains_bad_input_and_writes_nothing(run, line, message):
    status, error = run(line)
    assert status == 2 and message in error
    assert not list(Path().iterdir())
