import base64
import re
import subprocess
import sys
from threading import Event

import numpy as np
from playwright.sync_api import expect

import clew
import clew.formats
from page_driver import FIVE_BY_FIVE, PHONE, link, pixels_of
from site_builder.server import Handler

ROUTE = "(1,1)->(1,2)->(2,2)->(3,2)->(3,1)->(4,1)->(5,1)->(5,2)->(5,3)->(4,3)->(4,4)->(4,5)->(5,5)"


def test_offline_a_large_maze_is_generated_solved_replayed_and_downloaded(new_app, serve, tmp_path):
    server = serve()
    app, hosts = new_app(server, offline=True), set()
    app.context.on("request", lambda request: hosts.add(request.url.removeprefix("blob:").split("/")[2]))
    app.visit()
    expect(app.page.get_by_text("Ready for use offline")).to_be_visible()
    server.stop()

    app.reload().ask_for(400, 400, 5).settle()
    assert app.moves == clew.solve(clew.generate(400, 400, seed=5)).moves
    app.choose("Speed", "16×").button("Play").click()
    expect(app.page.locator("#step")).to_have_text(re.compile(r"Step ([\d,]+) of \1"))
    command = ["generate", "--size", "400x400", "--seed", "5", "--solve", "-o", tmp_path / "maze.bmp"]
    subprocess.run([sys.executable, "-m", "clew", *command], check=True)
    assert app.download() == (tmp_path / "maze.bmp").read_bytes()
    assert hosts == {server.url.split("/")[2]}


def test_the_browser_decodes_bmp_of_every_padding_as_pillow_does(app):
    app.visit(wait=False)
    for width in range(1, 9):
        maze = clew.Maze.from_blocks(np.eye(3, width, 1))
        data = clew.formats.write(maze, "bmp", clew.solve(maze))
        decoded = app.page.evaluate(
            """async (text) => {
              const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt());
              const picture = await createImageBitmap(new Blob([bytes]));
              const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
              context.drawImage(picture, 0, 0);
              return [...context.getImageData(0, 0, picture.width, picture.height).data];
            }""",
            base64.b64encode(data).decode(),
        )
        assert np.array_equal(np.reshape(decoded, (3, width, 4))[:, :, :3], pixels_of(data))


def test_a_maze_shows_before_python_arrives_and_early_clicks_are_kept(new_app, serve):
    arrival = Event()

    class Slow(Handler):
        def send_file(self, file):
            if file.suffix == ".wasm":
                arrival.wait(60)
            super().send_file(file)

    app = new_app(serve(handler=Slow)).visit(wait=False)
    expect(app.status).to_contain_text("moves")
    app.until(lambda: (app.picture().max(axis=2) < 80).mean() > 0.02)
    app.until(lambda: 0 < app.page.locator("#busy progress").evaluate("bar => bar.value") < 1)
    app.ask_for(9, 7, 3)
    with app.page.expect_download() as started:
        app.button("Download BMP").click()
        arrival.set()
    maze = clew.generate(9, 7, seed=3)
    assert started.value.path().read_bytes() == clew.formats.write(maze, "bmp", clew.solve(maze))


def test_the_canvas_shows_the_walls_that_python_made_from_near_and_far(app):
    for side in (12, 70):
        maze = clew.generate(side, side, "kruskal")
        picture, at = app.visit(link(side, side, "kruskal", route="hidden")).picture(), app.spot(maze)
        box = app.page.locator("#stage canvas").bounding_box()
        for row, column in np.ndindex(side - 3, side - 3):
            x, y = np.subtract(at(row + 2, column + 1.5), (box["x"], box["y"])).astype(int)
            assert (picture[y, x - 2 : x + 3].max(axis=1) < 80).any() == maze.to_blocks()[
                2 * row + 5, 2 * column + 4
            ]


def test_the_five_by_five_example_gives_its_matrix_and_route_as_text(app):
    app.visit().example("Five by five").unfold("Matrix and route as text")
    expect(app.field("Moves")).to_have_value(ROUTE)
    assert app.field("Matrix").input_value().splitlines()[2] == "1 1 0 1 0 1 1"
    assert app.moves == 12


def test_ends_are_typed_or_dragged_and_bad_ones_are_refused(app):
    app.visit().open(FIVE_BY_FIVE)
    assert app.type("Goal", "1,5").moves == 4
    expect(app.type("Goal", "2,1").alert).to_have_text("The goal (2,1) is in a wall.")
    expect(app.type("Start", "9,9").alert).to_contain_text("The start (9,9) is outside")
    assert (app.moves, app.field("Goal").input_value()) == (4, "1,5")
    at = app.spot(app.maze)
    assert app.drag(at(1, 5), at(5, 1)).maze.goals == ((5, 1),)
    expect(app.drag(at(1, 1), at(3, 3)).alert).to_contain_text("in a wall")
    assert app.type("Start", "5,1").moves == 0


def test_pan_zoom_and_fit_by_mouse_and_by_touch(new_app):
    app = new_app().visit()
    whole = app.picture()
    app.page.mouse.move(800, 400)
    app.page.mouse.wheel(0, -300)
    zoomed = app.settle().picture()
    panned = app.drag((800, 400), (850, 400)).picture()
    assert not np.array_equal(whole, zoomed)
    assert (panned[100:-100, 150:-100] == zoomed[100:-100, 100:-150]).mean() > 0.99
    assert np.array_equal(app.press("Fit").picture(), whole)

    phone = new_app(**PHONE).visit()
    whole = phone.picture()
    phone.touch([(170, 250), (220, 250)], [(140, 250), (250, 250)], [(100, 250), (290, 250)])
    assert not np.array_equal(phone.picture(), whole)
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 390
    for name in ("Generate", "Download BMP"):
        expect(phone.button(name)).to_be_in_viewport()


def test_long_work_shows_progress_and_can_be_cancelled(app):
    before = app.visit(link(8, 8, "wilson")).fragment
    app.ask_for(4000, 4000, 1)
    expect(app.page.get_by_role("progressbar")).to_be_visible()
    app.press("Cancel")
    assert app.maze.exits.tobytes() == clew.link.decode(before)[0].maze.exits.tobytes()
    assert app.ask_for(5, 5, 2).settle().moves == clew.solve(clew.generate(5, 5, "wilson", 2)).moves


def test_a_large_maze_is_drawn_before_it_is_solved(app):
    app.visit().page.evaluate(
        """() => {
          const caption = document.querySelector("#caption p");
          window.said = [];
          new MutationObserver(() => said.push(caption.innerText))
            .observe(caption, { subtree: true, characterData: true, childList: true });
        }"""
    )
    assert app.ask_for(700, 700, 3).settle().moves == clew.solve(clew.generate(700, 700, seed=3)).moves
    assert app.page.evaluate("said")[0].startswith("Solving… 700×700")
