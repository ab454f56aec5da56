import json
from pathlib import Path

import numpy as np
from playwright.sync_api import expect

import clew
from page_driver import FIVE_BY_FIVE, link

RELEASE_1 = json.loads(Path(__file__).with_name("storage_of_release_1.json").read_text(encoding="utf-8"))
"""What release 1.0 left in a browser after three generated mazes, four files and two strokes."""

PLANT = """({ localStorage: settings, entries }) => new Promise((done) => {
  Object.assign(localStorage, settings);
  const opening = indexedDB.open("clew /clew/ work");
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("entries");
    for (const { id, link, backdrop } of entries) {
      const bytes = backdrop && Uint8Array.from(atob(backdrop), (letter) => letter.charCodeAt());
      store.put({ id, link, backdrop: bytes }, id);
    }
  };
  opening.onsuccess = () => done(opening.result.close());
})"""

FILL_STORAGE = """() => {
  const { put } = IDBObjectStore.prototype;
  window.isFull = true;
  IDBObjectStore.prototype.put = function (...values) {
    if (window.isFull) throw new DOMException("Full", "QuotaExceededError");
    return put.apply(this, values);
  };
}"""


def shelves(app):
    """The names of the kept mazes, and of the recent ones."""
    if not app.page.get_by_role("dialog").count():
        app.press("My mazes")
    app.page.get_by_role("button", name="Back up all").wait_for()
    app.await_address()
    names = "inputs => inputs.map(({ value }) => value)"
    lists = [shelf.locator("input").evaluate_all(names) for shelf in app.page.locator("dialog ul").all()]
    return [*lists, []][:2]


def blank(app):
    """Opens an empty maze, and gives a function that builds a wall in its top row."""
    at = app.visit(link(8, 6, mode="edit")).press("Blank cells").spot(app.maze)

    def wall(column):
        app.page.mouse.click(*at(0, column + 0.5))
        return app.await_address().maze

    return wall


def test_strokes_are_one_maze_and_only_untouched_mazes_expire(app):
    app.visit().open(FIVE_BY_FIVE, "five.txt")
    wall = blank(app)
    drawn = [wall(column) for column in range(4)][-1]
    app.tab("Solve").ask_for(5, 5, 1).settle().type("Goal", "2,2")
    for _ in range(35):
        app.press("Another like it")
    kept, recent = shelves(app.await_address().reload())
    assert (kept, len(recent)) == (["Recursive division 5×5", "Maze 8×6", "five.txt"], 30)
    expect(app.page.locator("dialog img").first).to_have_js_property("complete", True)
    assert app.press("Open Maze 8×6").maze == drawn


def test_mazes_are_renamed_duplicated_deleted_backed_up_and_restored(new_app):
    app = new_app().visit().open(FIVE_BY_FIVE, "five.txt").press("My mazes")
    name = "<b>Ada's</b> & co"
    app.type("Name", name).press(f"Duplicate {name}")
    assert shelves(app)[0] == [f"{name}, copy", name]
    assert shelves(app.press(f"Delete {name}"))[0] == [f"{name}, copy"]
    assert len(shelves(app.press("Bring it back"))[0]) == 2
    backup = {"name": "backup.json", "mimeType": "", "buffer": app.download("Back up all")}

    other = new_app().visit().press("My mazes")
    for file, words in [
        (backup, "Restored 2 mazes"),
        (backup, "here already"),
        ({**backup, "buffer": backup["buffer"][:-9]}, "damaged"),
    ]:
        other.page.get_by_label("Restore").set_input_files(file)
        expect(other.page.locator("#notices")).to_contain_text(words)
    assert shelves(other) == shelves(app)
    assert other.press(f"Open {name}").moves == 12
    expect(other.page.locator("#reading")).to_contain_text("five.txt")


def test_undo_keeps_its_order_across_a_reload_and_back(app):
    wall = blank(app)
    empty, first = app.maze, wall(1)
    wall(3)
    app.press("Undo")
    second = wall(5)
    assert [app.reload().press("Undo").maze, app.press("Undo").maze] == [first, empty]
    assert app.reload().press("Redo").press("Redo").maze == second

    generated = app.press("Generate").maze
    app.page.go_back()
    assert [app.settle().maze, app.press("Undo").maze] == [second, first]
    assert app.press("Redo").press("Redo").maze == generated

    # Going back past the whole drawing leaves it whole in My mazes.
    for _ in range(4):
        app.press("Undo")
    assert app.press("Generate").press("My mazes").press("Open Maze 8×6").maze == second


def test_two_tabs_keep_their_own_undo_and_both_their_edits(new_app):
    first = new_app()
    wall = blank(first)
    shared = wall(1)
    second = new_app(beside=first).visit()
    assert second.maze == shared
    expect(second.button("Undo")).to_be_disabled()

    second.page.mouse.click(*second.spot(shared)(3, 3.5))
    both = {second.await_address().maze, wall(5)}
    assert len(both) == 2 and first.press("Undo").maze == shared
    first.press("Redo")
    opened = set()
    for index in range(2):
        first.press("My mazes").button("Open Maze 8×6").nth(index).click()
        opened.add(first.settle().maze)
    assert opened == both


def test_all_that_release_1_stored_comes_through(app):
    app.page.goto(f"{app.url}licences.txt")
    app.page.evaluate(PLANT, RELEASE_1)
    assert app.visit().moves == 22
    expect(app.tab("Code").field("Your Python code")).to_contain_text("# kept")
    kept, recent = shelves(app.tab("Solve").reload())
    assert kept == ["Maze 8×6", "Maze 64×64", "Maze 16×16", "Maze 16×16", "Maze 7×7", "Generated 10×7"]
    assert recent == ["Generated 8×6", "Generated 9×7"]

    paper = (0xFF, 0xF4, 0xE0)
    app.press("Open Maze 64×64").until(lambda: (app.picture() == paper).all(axis=2).mean() > 0.1)
    app.press("My mazes")
    while (unfolding := app.page.get_by_role("button", name="earlier version")).count():
        unfolding.first.click()
        app.await_address()
    backup = json.loads(app.download("Back up all"))
    assert sorted(maze["link"] for maze in backup["mazes"]) == sorted(
        entry["link"] for entry in RELEASE_1["entries"]
    )


def test_a_full_store_is_announced_for_as_long_as_it_is_full(app):
    app.visit().page.evaluate(FILL_STORAGE)
    notice = app.page.get_by_text("storage is full or switched off")
    maze = app.open(FIVE_BY_FIVE, "five.txt").maze
    expect(notice).to_be_visible()
    assert app.press("Generate").press("Undo").maze == maze
    expect(app.press("Try again").page.locator("#notices")).to_contain_text("storage is full")
    app.page.evaluate("window.isFull = false")
    app.press("Try again")
    expect(notice).to_have_count(0)
    assert shelves(app.reload())[0] == ["five.txt"]


def test_a_maze_too_large_for_the_address_comes_back(new_app):
    app = new_app().visit().open(clew.formats.write(clew.generate(500, 500, "kruskal"), "json"))
    assert app.fragment == ""
    picture = app.picture()
    assert np.array_equal(app.reload().picture(), picture)
    assert np.array_equal(new_app(beside=app).visit().picture(), picture)
