import numpy as np
from playwright.sync_api import expect

import clew
from clew import formats
from page_driver import FIVE_BY_FIVE, link

MAZE = clew.generate(16, 16, "wilson", 4)
ROOM = b"#######\n#S.~~.#\n#.#~~E#\n#.....#\n#######\n"
MAP = "type octile\nheight 2\nwidth 3\nmap\n...\n.@.\n"
SCENARIOS = "version 1\n0\ta.map\t3\t2\t0\t1\t2\t1\t4\n0\ta.map\t3\t2\t0\t0\t2\t0\t9\n"
SEND = """([kind, text, files]) => {
  const data = new DataTransfer();
  if (text) data.setData("text/plain", text);
  for (const [name, content] of Object.entries(files)) data.items.add(new File([content], name));
  const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  document.body.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options));
}"""


def send(app, kind, text="", files=None):
    app.page.evaluate(SEND, [kind, text, files or {}])
    return app.settle()


def test_each_text_format_opens_as_it_does_in_cpython(app):
    names = [name for name, writer in formats.WRITERS.items() if not writer.route_only and not writer.picture]
    files = {name: formats.write(MAZE, name) for name in [*names, "svg"]}
    files["utf-16"] = files["csv"].decode().replace(",", ";").encode("utf-16")
    files["costs"] = b"1.5 2 1001\n3 0.25 4\n9 9 1\n"
    app.visit()
    for name, data in files.items():
        app.open(data, name).await_address()
        assert (app.text("#alert"), app.text("#reading-name")) == ("", name)
        assert app.maze == formats.read(data).maze
    expect(app.page.locator("#reading")).to_be_in_viewport()


def test_a_failed_import_names_the_line_and_leaves_the_maze(app):
    before = app.visit(link(6, 6)).picture()
    markup = "<img src=x onerror=alert(1)>.txt"
    app.open(FIVE_BY_FIVE.replace(b"0 0 1 1 1", b"0 0 1 1"), markup)
    assert markup in app.text("#alert") and "Line 4" in app.text("#alert")
    assert np.array_equal(app.picture(), before)


def test_an_unclear_file_is_a_question_and_its_legend_can_be_changed_at_every_stage(app):
    app.visit().open(ROOM, "room.txt")
    assert app.text("#alert") == "" and "wall or floor?" in app.text("#question")
    assert app.choose("Role of ~", "Wall").press("Open with this legend").moves == 7
    assert app.choose("Role of ~", "Cost").type("Cost of ~", "1.25").moves == 5
    assert "cost 5.5" in app.status.text_content()

    # A correction that fails leaves the card telling of the maze that is on screen.
    app.type("Cost of ~", "0")
    assert "above 0" in app.text("#alert") and app.field("Cost of ~").input_value() == "1.25"
    app.press("Undo").press("Undo").reload()
    assert (app.field("Role of ~").input_value(), app.moves) == ("wall", 7)


def test_a_matrix_file_with_1_for_floor_opens_by_a_choice(app):
    app.visit().open(b"3 2\n1 0 1\n1 1 1\n0 0 0 2\n")
    app.page.get_by_role("button", name="'0' is wall").click()
    assert app.settle().moves == 4 and "(0,0) is (1,1)" in app.text("#reading")


def test_one_of_several_mazes_is_chosen(app):
    app.visit().open(b"#####\n#S.E#\n#####\n\n######\n#S..E#\n######\n")
    assert app.moves == 2
    assert app.type("Maze, of 2", "2").moves == 3


def test_the_card_follows_undo_swapping_picking_and_edits(app):
    first, second = (
        b"#######\n#S...G#\n#.###.#\n#....G#\n#######\n",
        b"#######\n#S...E#\n#.....#\n#.....#\n#######\n",
    )
    app.visit().open(first, "first").open(second, "second").press("Undo")
    assert app.text("#reading-name") == "first"
    assert "Start (1,5), goals (1,1), (3,5): chosen by you" in app.press("Swap the ends").text(
        "#reading-ends"
    )
    assert "Start (1,1), goals (1,5), (3,5): marked in the file" in app.press("Undo").text("#reading-ends")

    spot = app.press("Pick the ends").await_address().spot(app.maze)
    app.drag(spot(3, 1)).drag(spot(3, 4))
    assert "Start (3,1), goal (3,4): chosen by you" in app.text("#reading-ends")

    # An edited maze is no longer the file's, so no correction can discard the edit.
    app.drag(app.tab("Edit").spot(app.maze)(1, 3))
    assert app.maze.to_blocks()[1, 3] and app.page.locator("#reading").count() == 0
    assert app.press("Undo").text("#reading-name") == "first"


def test_guessed_ends_that_are_not_joined_are_picked_and_get_no_verdict(app):
    app.visit().open(b"#######\n## #  #\n#  # ##\n#######\n").await_address()
    assert "Click the start" in app.status.text_content()
    spot = app.spot(app.maze)
    assert app.drag(spot(2, 1)).drag(spot(1, 2)).moves == 2


def test_text_and_files_can_be_pasted_and_dropped(app):
    assert (
        send(app.visit(), "paste", FIVE_BY_FIVE.decode(), {"image.png": "a spreadsheet's picture"}).moves
        == 12
    )
    files = {"a.maze": formats.write(MAZE, "drawing").decode()}
    assert send(app, "drop", files=files).moves == clew.solve(MAZE).moves

    expect(send(app, "drop", files={"a.scen": SCENARIOS}).alert).to_contain_text("Open that map first")
    send(app, "drop", files={"a.map.scen": SCENARIOS, "a.map": MAP})
    expect(app.page.locator("#toast")).to_contain_text("1 of 2")
    assert app.text("#reading-name") == "a.map"
