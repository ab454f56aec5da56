import numpy as np
import pytest
from fontTools.ttLib import TTFont
from hypothesis import given
from hypothesis import strategies as st
from PIL import features

import printed
from clew import MazeError
from clew.book import Book, book_html, book_pdf
from clew.drawing.pdf import font as embedded
from clew.drawing.pdf.page import Label, Picture
from clew.drawing.pdf.system_fonts import clusters, direction, typesetter
from clew.drawing.pdf.typesetting import Type, stencil_of_text

SYSTEM = typesetter.get()
NO_FONT_HAS = "\U00050000"


def needs(text):
    if reason := SYSTEM.obstacle(text):
        pytest.skip(reason)


@pytest.mark.parametrize("bold", [False, True])
def test_the_measures_are_those_of_the_font_file(bold, tmp_path):
    font = embedded.font(bold)
    (tmp_path / "font.ttf").write_bytes(font.file())
    file = TTFont(tmp_path / "font.ttf")
    names = {chr(code): name for code, name in file.getBestCmap().items()}
    assert font.glyphs == {letter: file.getGlyphID(names[letter]) for letter in font.glyphs}
    assert font.advances == {letter: file["hmtx"][names[letter]][0] for letter in font.glyphs}
    assert font.covers("Łódź Ærø Şişli Việt Київ €©–’")


@pytest.mark.parametrize("title", ["Λαβύρινθοι", "متاهات", "מבוכים", "迷路の本", "미로", "भूलभुलैया", "Fun 🐭"])
def test_a_title_in_any_script_is_printed(title):
    needs(title)
    data = book_pdf(Book(1, title=title, title_page=True))
    blank = book_pdf(Book(1, title="", title_page=True))
    assert printed.opened(data).get_metadata_dict()["Title"] == title
    inks = [printed.ink_of(printed.opened(each)[0])[60:150, 80:-80].sum() for each in (data, blank)]
    assert inks[0] > inks[1] + 1000
    assert printed.text_overlaps(data, 0) == []


def test_the_spare_fonts_serve_a_machine_with_none(monkeypatch):
    monkeypatch.setattr("clew.drawing.pdf.system_fonts._FOLDERS", ())
    bare = type(SYSTEM)()
    for title in "Λαβύρινθοι", "迷路の本", "미로":
        assert bare.obstacle(title) == "" and (bare.pixels(title, False, 40) < 128).sum() > 300


@pytest.mark.skipif(not features.check("raqm"), reason="Pillow has no FriBiDi")
def test_arabic_letters_join_and_run_from_the_right():
    needs("ببب ا")
    (joined,) = Type(40).line("ببب", 0, 0)
    assert (joined.pixels < 128).any(axis=0)[2:-2].all()
    # The tall alef is written first, so it stands to the right of the low beh.
    (line,) = Type(40).line("ا ب", 0, 0)
    assert np.flatnonzero(line.pixels[5] < 128).min() > line.pixels.shape[1] / 2


def test_a_wrapped_line_keeps_the_direction_of_its_paragraph():
    needs("كتاب")
    letters = Type(20)
    lines = letters.block("Labyrinthine كتاب two", letters.width("Labyrinthine") + 5).lines
    assert [direction(line) for line in lines] == ["ltr", "ltr"] and lines[1].endswith("كتاب two")
    assert letters.line(lines[1], 0, 0)[0].pixels.size


def test_only_the_words_beyond_the_font_are_pictures():
    needs("Ελλάδα")
    first, greek, last = Type(20).line("Mazes Ελλάδα 2", 0, 0)
    assert (type(first), type(greek), type(last)) == (Label, Picture, Label)
    assert first.left + first.width - 1 < greek.box.left < greek.box.right < last.left + 1


def test_a_letter_that_no_font_has_is_refused_in_a_pdf_and_left_to_the_browser_in_html():
    book = Book(1, title=f"Mazes {NO_FONT_HAS}")
    with pytest.raises(MazeError, match=r"No font on this device can draw .*U\+50000"):
        book_pdf(book)
    assert f">{NO_FONT_HAS}</text>" in book_html(book)
    with pytest.raises(MazeError, match="No font"):
        stencil_of_text(NO_FONT_HAS)


@given(st.lists(st.text("AWil.é", min_size=1, max_size=30), min_size=1, max_size=12), st.integers(20, 300))
def test_wrapping_keeps_every_letter_within_the_width(words, width):
    letters = Type(12, True)
    for block in (
        letters.block(" ".join(words), width),
        letters.fitted(" ".join(words), width, 50, spare=999),
    ):
        assert "".join(block.lines).replace(" ", "") == "".join(words)
        assert max(map(block.type.width, block.lines)) <= width


def test_a_line_is_never_broken_within_a_letter():
    assert clusters("aकि👍🏽👩‍👧") == ["a", "कि", "👍🏽", "👩‍👧"]
