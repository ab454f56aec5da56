"""The Book dialog, and printing."""

import io
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from scipy import ndimage

import clew
import printed
from clew.book import Book, Chapter, book_html, book_pages, book_pdf, preset, sheet_html
from clew.book.pages import Pages
from clew.book.settings import book_from, book_texts
from clew.book.sharing import pack_settings, unpack_settings
from clew.link import split
from clew.model.backdrop import Backdrop, Placement
from page_driver import link

MARKUP = '<img src=x onerror="alert(1)">&'


def open_book(app, book):
    app.visit(link(6, 6, book=pack_settings(book_texts(book))))
    expect(app.page.locator("#book-summary")).to_contain_text("puzzle")
    return app.settle()


def book_in_link(app):
    return book_from(unpack_settings(split(app.await_address().fragment)[1]["book"]))


def assert_same_pages(data, other):
    """The two Pythons may round a coordinate or compress a stream differently."""
    for page, twin in zip(printed.opened(data), printed.opened(other), strict=True):
        assert printed.text_of(page) == printed.text_of(twin)
        assert (printed.ink_of(page) != printed.ink_of(twin)).mean() < 0.0005


def png_of(pixels):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "png")
    return {"name": "own.png", "mimeType": "image/png", "buffer": file.getvalue()}


def test_a_preset_becomes_the_pdf_that_the_command_writes_and_survives_a_reload(app):
    app.visit().press("Book…").press("Class set").choose("Paper", "6 × 9 in").choose("Ink", "Black")
    app.type("Title", f"Week 3: {MARKUP}").type("Pupils’ names, one to a line", "Ada\nBo\nZoë")
    app.unfold("Chapters and mazes").press("Pupil’s name").press("Replace puzzle 2")
    book = preset("class", paper="6x9", ink="black", title=f"Week 3: {MARKUP}", replace=2)
    book = replace(book, pupils="Ada,Bo,Zoë", mask="none,pupil")
    assert book_texts(book_in_link(app)) == book_texts(book)
    expect(app.page.get_by_role("img", name="Page 1", exact=True)).to_contain_text("<img src=x")

    with app.reload().page.expect_download() as started:
        app.button("Download PDF").click()
    assert started.value.suggested_filename == "Week 3 img src=x onerror= alert(1) &.pdf"
    assert_same_pages(started.value.path().read_bytes(), book_pdf(book))

    assert "book=" not in app.keys("Escape").await_address().fragment
    app.reload().press("Book…")
    expect(app.field("Title")).to_have_value(book.title)


def test_one_click_replaces_one_puzzle_and_undo_brings_it_back(app):
    pages = open_book(app, Book(3, size=8)).page.locator(".leaf svg")
    expect(pages).to_have_count(4)
    before = [page.inner_html() for page in pages.all()]
    app.press("Replace puzzle 2")
    assert [page.inner_html() != old for page, old in zip(pages.all(), before, strict=True)] == [0, 1, 0, 1]
    app.press("Undo the last change")
    assert [page.inner_html() for page in pages.all()] == before


def test_chapters_take_own_outlines_names_pictures_and_mazes(app):
    disc = np.uint8([200, 0, 0, 255]) * (np.hypot(*np.ogrid[-40:40, -40:40]) < 38)[..., None]
    open_book(app, Book(3, size=10))
    app.page.get_by_label("Picture", exact=True).set_input_files(png_of(disc))
    app.settle().press("Name").type("Names, parted by commas", "Al")
    app.press("Add a chapter").unfold("From My mazes").field("The maze on screen").check()
    app.unfold("Pages").page.get_by_label("Start picture").set_input_files(png_of(disc))
    chapters = [
        Chapter(3, size=10, mask=["none", disc[..., 3] > 0, "text:Al"]),
        Chapter(mazes=clew.generate(6, 6)),
    ]
    assert_same_pages(
        app.settle().download("Download PDF"), book_pdf(Book(chapters=chapters, start_picture=disc))
    )
    names = zipfile.ZipFile(io.BytesIO(app.unfold("Other files").download("ZIP of PNG"))).namelist()
    assert len(names) == 9 and "answers/answer-004.png" in names

    app.press("Move up")
    assert Pages(book_in_link(app)).puzzles[0].solution.maze == clew.generate(6, 6)
    assert len(book_in_link(app.press("Remove chapter")).chapters) == 1


def test_the_browser_sets_other_scripts_and_no_empty_box_is_printed(app):
    title = "Λαβύρινθοι متاهات"
    open_book(app, Book(1, title=title, title_page=True))
    document = printed.opened(data := app.download("Download PDF"))
    assert document.get_metadata_dict()["Title"] == title
    assert printed.ink_of(document[0])[70:260, 80:-80].mean() > 0.05
    assert printed.text_overlaps(data, 0) == []
    expect(app.type("Title", "Mazes \U00050000").page.locator("#book-summary")).to_contain_text("No font")
    expect(app.button("Download PDF")).to_be_disabled()


def test_mistakes_progress_and_cancel_show_in_the_dialog(new_app):
    app = open_book(
        new_app(viewport={"width": 1280, "height": 800}), Book(500, size=(50, 70), title_page=True)
    )
    summary, main = app.page.locator("#book-summary"), app.button("Download PDF")
    assert main.evaluate("(button) => button.scrollWidth <= button.clientWidth")
    expect(main).to_be_in_viewport(ratio=1)
    main.click()
    dialog = app.page.get_by_role("dialog")
    expect(dialog.get_by_role("progressbar")).to_be_in_viewport(ratio=1)
    dialog.get_by_role("button", name="Cancel").click()
    app.settle().unfold("Pages").type("Edition", "-1")
    expect(summary).to_contain_text("The edition")
    app.type("Puzzles", "2").type("Edition", "2").type("First size", "90x120")
    expect(summary).to_contain_text("a pencil needs")
    app.type("First size", "9")
    assert len(printed.opened(app.download("Download PDF"))) == 5


def test_a_damaged_book_in_a_link_is_reported_and_the_dialog_still_works(app):
    app.visit(link(6, 6, book="damaged"))
    expect(app.alert).to_contain_text("damaged")
    expect(app.press("Class set").page.locator("#book-summary")).to_contain_text("30 puzzles")


def test_print_shows_the_sheet_or_the_book(app):
    app.visit(link(9, 7)).press("Print")
    frame, maze = app.page.locator("#printout"), clew.generate(9, 7)
    assert frame.get_attribute("srcdoc") == sheet_html(maze, clew.solve(maze))
    open_book(app, Book(2, size=5)).page.get_by_role("dialog").get_by_role("button", name="Print").click()
    expect(frame.content_frame.locator("section")).to_have_count(3)


def from_browser(browser, html, **options):
    page = browser.new_page()
    try:
        page.set_content(html)
        return page.pdf(**options)
    finally:
        page.close()


@pytest.mark.parametrize(
    "book",
    [
        Book(2, size=(24, 31), paper="letter", name_line=True),
        preset("ages-7-10", count=6, paper="6x9", title="AVATAR’s Way"),
        Book(5, "polar", (6, 6), per_page=2, answers_per_page=4, title="متاهات " * 70),
    ],
)
def test_the_html_book_prints_as_the_pdf_does(browser, book):
    pages = printed.opened(from_browser(browser, book_html(book), prefer_css_page_size=True))
    for page, own in zip(pages, printed.opened(book_pdf(book)), strict=True):
        assert page.get_size() == pytest.approx(own.get_size(), abs=1)
        height, width = int(own.get_height()) - 2, int(own.get_width()) - 2
        ink, other = (printed.ink_of(each)[:height, :width] for each in (page, own))
        for one, near in ((ink, other), (other, ink)):
            assert (one & ~ndimage.binary_dilation(near, iterations=2)).sum() <= 0.002 * one.sum()


@pytest.mark.parametrize(
    "options", [{"format": "a5"}, {"format": "letter", "landscape": True}, {"scale": 1.6}]
)
def test_no_print_setting_spills_a_page(browser, options):
    book = Book(2, size=(24, 31), paper="letter")
    pages = printed.opened(from_browser(browser, book_html(book), **options))
    assert len(pages) == book_pages(book)
    assert all(printed.margins_of(page).min() > 0.2 for page in pages)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_any_maze_prints_on_one_sheet(browser, paper):
    blocks = clew.Maze.from_blocks(clew.generate(20, 30).to_blocks())
    placement = Placement(tuple(range(62)), tuple(range(42)))
    photo = replace(blocks, backdrop=Backdrop(np.full((61, 41, 3), 90, np.uint8), placement))
    for maze in (clew.generate(60, 10), clew.generate(10, 60), blocks, photo):
        (page,) = printed.opened(from_browser(browser, sheet_html(maze, clew.solve(maze)), format=paper))
        assert printed.ink_of(page).mean() > 0.005
        assert printed.margins_of(page).min() >= 0.25
