import numpy as np
from playwright.sync_api import expect

import clew
import clew.generators
from clew import formats
from frozen_table import frozen_files, frozen_links, path_of, walls_hash
from page_driver import FIVE_BY_FIVE, link

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def test_the_frozen_links_give_the_same_mazes_in_pyodide(app):
    call = app.visit(wait=False).own_worker()
    for row in frozen_links():
        saved = call("exports.export", link=row["link"], format="json", solved=False, style={})
        maze, moves = formats.read(saved["bytes"]).maze, call("studying.solve", link=row["link"])["moves"]
        ends = [list(place) for place in (maze.start, *maze.goals)]
        assert (walls_hash(maze), ends, moves) == (row["walls"], [row["start"], *row["goals"]], row["moves"])


def test_the_frozen_links_and_files_open_in_the_page(app):
    app.visit()
    for row in frozen_links()[::16]:
        app.visit(row["link"])
        assert (app.text("#alert"), walls_hash(app.maze)) == ("", row["walls"])
        if row["moves"] is not None and "mode=" not in row["link"]:
            assert app.moves == row["moves"]
    for row in frozen_files():
        maze = app.open(path_of(row).read_bytes()).maze
        assert (walls_hash(maze), [*map(list, maze.goals)]) == (row["walls"], row["goals"])


def test_every_generator_gives_the_same_bytes_in_pyodide_at_a_size_that_tests_32_bit_integers(app):
    call = app.visit(wait=False).own_worker()
    for algorithm in clew.generators.GENERATORS:
        size, seed = (32, 32) if algorithm == "micromouse" else (260, 255), 2**64 - 1
        made = call("making.open_link", link=link(*size, algorithm, seed))["exits"]
        assert made == clew.generate(*size, algorithm, seed).exits.tobytes(), algorithm


def test_a_copied_link_restores_an_opened_file_with_its_ends_solver_and_step(new_app):
    app = (
        new_app(**CLIPBOARD)
        .visit()
        .open(FIVE_BY_FIVE)
        .type("Goal", "4,3")
        .choose("Solver", "Trémaux's method")
    )
    app.press("Step forward").press("Step forward").press("Copy link")
    expect(app.page.locator("#toast")).to_have_text("Link copied.")
    other = new_app().visit(app.page.evaluate("navigator.clipboard.readText()").partition("#")[2])
    assert other.field("Solver").input_value() == "tremaux"
    assert np.array_equal(other.picture(), app.picture())


def test_a_maze_too_large_for_a_chat_link_is_offered_as_a_file(new_app):
    maze = clew.generate(150, 150, "wilson")
    app = new_app(**CLIPBOARD).visit().open(formats.write(maze, "json")).press("Copy link")
    expect(app.alert).to_contain_text("chat programs")
    assert formats.read(app.download("Save the file")).maze.exits.tobytes() == maze.exits.tobytes()


def test_back_and_forward(app):
    pictures = [app.visit().picture(), app.press("Generate").picture(), app.open(FIVE_BY_FIVE).picture()]
    for move, expected in [("back", 1), ("back", 0), ("forward", 1), ("forward", 2)]:
        getattr(app.page, f"go_{move}")()
        assert np.array_equal(app.settle().picture(), pictures[expected])


def test_a_bad_link_says_so_and_shows_no_other_maze(app):
    good = app.visit().open(FIVE_BY_FIVE).fragment
    faults = {
        good[:-15]: "cut short",
        good.replace("goal=5,5", "goal=5,3"): "changed",
        good.replace("v=1", "v=2"): "newer version",
        link(99999, 99999): "width",
    }
    for fragment, words in faults.items():
        app.visit(fragment)
        assert "link" in app.text("#alert") and words in app.text("#alert")
        assert app.text("#status") == "" and not app.page.locator("#stage canvas").is_visible()
    assert app.reload().press("Undo").moves == 12
