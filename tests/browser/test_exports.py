import io
import zipfile

import pytest
from playwright.sync_api import expect

import clew
from clew import formats
from page_driver import link, pixels_of


def test_every_export_has_the_bytes_that_cpython_writes(app):
    call = app.visit(wait=False).own_worker()
    for settings in ({}, {"shape": "hex", "terrain": 0.3}, {"shape": "polar"}, {"weave": 0.5}):
        fragment = link(8, 8, "kruskal", loops=0.3, **settings)
        work = clew.link.decode(fragment)[0]
        for name in call("exports.offered", link=fragment)["formats"]:
            wanted = {"link": fragment, "format": name, "solved": True, "style": {}}
            assert "error" not in call("exports.preview", **wanted)
            made, expected = (
                call("exports.export", **wanted)["bytes"],
                formats.write(work.maze, name, work.solution),
            )
            # zlib's output may differ between its builds.
            if name == "png":
                made, expected = pixels_of(made).tobytes(), pixels_of(expected).tobytes()
            elif name in ("svg", "pdf"):
                made, expected = made[:100], expected[:100]
            elif name == "tiled":
                archive = zipfile.ZipFile(io.BytesIO(made))
                level, tiles = archive.namelist()
                made = archive.read(level)
                assert tiles == "clew-tiles.png"
            assert made == expected, (settings, name)


def test_the_export_dialog_previews_what_it_saves(app):
    app.visit(link(8, 6)).press("Export…")
    app.field("Pixels to a block").fill("7")
    app.page.get_by_role("dialog").get_by_label("Wall", exact=True).fill("#123456")
    app.settle().until(lambda: app.page.get_by_alt_text("Preview").evaluate("image => image.naturalWidth"))
    picture = pixels_of(app.download("Save file"))
    assert app.text("#export-size") == f"{picture.shape[1]} × {picture.shape[0]} pixels"
    assert (picture == (0x12, 0x34, 0x56)).all(axis=2).any()

    app.field("Pixels to a block").fill("0")
    expect(app.page.locator("#export-size")).to_contain_text("must be")
    assert app.page.get_by_alt_text("Preview").count() == 0
    app.choose("Format", "0/1 CSV")
    assert app.download("Save file").decode() == app.page.locator("#export-text").input_value()
    assert "the start and the goal, and the route" in app.text("#export-dropped")

    app.field("With the solution").uncheck()
    assert app.choose("Format", "Route as commands").download("Save file").startswith((b"right", b"forward"))


def test_formats_that_cannot_hold_the_maze_are_not_offered_and_say_why(app):
    app.visit(link(6, 6, "kruskal", floors=2)).press("Export…").unfold("not offered")
    assert "0/1 CSV" not in app.field("Format").text_content()
    assert "only for flat square mazes" in app.page.get_by_role("dialog").text_content()


def test_a_route_with_diagonals_downloads(app):
    room = clew.Maze.from_blocks([[0] * 4] * 4)
    work = clew.work.Work.from_maze(room, "astar", diagonals=True)
    assert app.visit(clew.link.encode(work)).download() == formats.write(room, "bmp", work.solution)


@pytest.mark.parametrize(("shape", "first"), [("square", "matrix"), ("hex", "summary")])
def test_the_matrix_and_the_route_as_text_share_a_unit(new_app, shape, first):
    app = new_app(permissions=["clipboard-read", "clipboard-write"])
    app.visit(link(4, 3, "kruskal", shape=shape)).unfold("Matrix and route as text")
    route = app.page.locator("#route-text").input_value()
    assert route.startswith("(1,1)->" if shape == "square" else "(0,0)->")
    expect(app.press("Copy both").page.locator("#toast")).to_have_text(f"Copied the {first} and the route.")
    assert app.press("Copy route").page.evaluate("navigator.clipboard.readText()") == route + "\n"
