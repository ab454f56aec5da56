import numpy as np
import pytest
from playwright.sync_api import expect

import clew
from clew.work import Work
from page_driver import FIVE_BY_FIVE, PHONE, link

ARROWS = {(-1, 0): "ArrowUp", (1, 0): "ArrowDown", (0, -1): "ArrowLeft", (0, 1): "ArrowRight"}
START, BALL = (0x0A, 0x75, 0x62), (0x4A, 0x2F, 0xB5)


def test_strokes_change_the_route_and_each_is_undone_whole(app):
    app.visit(link(8, 6)).tab("Edit").press("Blank cells")
    at = app.spot(app.maze)
    assert app.moves == 12
    app.drag(at(-0.4, 2.5), at(4.4, 2.5)).drag(at(5.4, 4.5), at(0.6, 4.5))
    assert app.moves == 22
    app.field("Erase").check()
    assert app.drag(at(5, 4), at(5, 5)).moves == 12
    assert [app.press("Undo").moves, app.press("Undo").moves, app.press("Redo").moves] == [22, 12, 22]

    app.field("Terrain").first.check()
    app.drag(at(0, 3), at(2, 3))
    assert app.maze.costs.reshape(6, 8)[:, 3].tolist() == [5, 5, 5, 1, 1, 1]
    app.field("Cut out").check()
    app.drag(at(3, 0), (5, at(3, 0)[1]))
    app.page.mouse.move(*at(3, 1))
    assert np.flatnonzero(~app.settle().maze.inside).tolist() == [24]

    edited = app.picture()
    assert np.array_equal(
        app.press("Generate").open(FIVE_BY_FIVE).press("Undo").press("Undo").picture(), edited
    )
    assert np.array_equal(app.visit("").reload().picture(), edited)


def test_a_reload_after_a_long_stroke_keeps_all_of_it(new_app):
    app = new_app(viewport={"width": 1000, "height": 500}).visit(link(20, 14, mode="edit"))
    at = app.spot(app.maze)
    app.field("Terrain").check()
    app.page.mouse.move(*at(0, 5))
    app.page.mouse.down()
    for row, column in np.ndindex(14, 20):
        app.page.mouse.move(*at(row, 19 - column if row % 2 else column))
    app.page.mouse.up()
    assert (app.await_address().reload().maze.costs == 5).all()


def test_editing_by_keyboard_and_by_touch(new_app):
    app = new_app().visit(link(3, 3)).tab("Edit").press("Blank cells")
    app.keys("m", "ArrowRight", "Shift+ArrowRight").keys("Shift+ArrowDown")
    expect(app.status).to_contain_text("No solution")
    assert app.keys("ArrowRight", "s").moves == 3

    phone = new_app(**PHONE).visit().open(FIVE_BY_FIVE).tab("Edit")
    expect(phone.page.locator("#stage")).to_be_in_viewport(ratio=1)
    phone.field("Erase").check()
    phone.page.evaluate("scrollTo(0, 0)")
    at = phone.spot(phone.maze)
    assert phone.touch([at(2, 5)], [at(2.5, 5)], [at(3, 5)]).moves == 8


def test_a_play_link_hides_the_route_and_the_thread_rewinds(app):
    maze = clew.generate(6, 5)
    keys = [ARROWS[tuple(move)] for move in np.diff(clew.solve(maze).path, axis=0).tolist()]
    hidden = app.visit(link(6, 5, mode="play")).picture()
    assert (hidden == (0xE0, 0x4A, 0x24)).all(axis=2).sum() == 0
    one_move = app.keys(keys[0]).picture()
    assert np.array_equal(app.keys(keys[1], "Backspace").picture(), one_move)
    assert not np.array_equal(app.press("Hint").picture(), one_move)
    app.keys(*keys[1:])
    expect(app.status).to_contain_text(f"You made it in {len(keys) + 2} moves")
    expect(app.status).to_contain_text(f"with 1 hint. The best is {len(keys)}.")


@pytest.mark.parametrize("shape", ["hex", "triangle", "polar"])
def test_any_shape_can_be_finished_by_ear(app, shape):
    app.visit(link(4, 3, "kruskal", shape=shape, mode="play")).page.locator("#stage").focus()
    for _ in range(clew.solve(app.maze).moves):
        expect(app.page.locator("#spoken")).to_contain_text("Open: 1 ")
        app.keys(app.keys("h").text("#spoken").removeprefix("Hint: take ")[0])
    expect(app.status).to_contain_text("Nobody could do it in fewer!")


@pytest.mark.parametrize(
    "kind", [{"shape": "octagon"}, {"shape": "cairo"}, {"floors": 3}, {"weave": 1}, {"wrap": "torus"}]
)
def test_every_new_kind_can_be_played_and_edited(app, kind):
    maze = app.visit(link(5, 4, "kruskal", 2, mode="play", **kind)).maze
    for _ in range(fewest := clew.solve(maze).moves):
        app.keys(app.keys("h").text("#spoken").removeprefix("Hint: take ")[0])
    expect(app.status).to_contain_text(f"You made it in {fewest} move")

    app.tab("Edit").keys("m", "ArrowRight", "Enter")
    walled_in = app.maze
    assert walled_in.grid == maze.grid and set(walled_in.edges()) < set(maze.edges())
    assert all(maze.start in edge for edge in set(maze.edges()) - set(walled_in.edges()))


def test_stairs_and_bridges_are_edited(app):
    app.visit(link(3, 3, floors=2, mode="edit")).field("Stairs").check()
    before = set(app.maze.edges())
    assert set(app.keys("m", "ArrowRight", "Enter").maze.edges()) ^ before == {((0, 0, 0), (0, 0, 1))}

    app.visit(link(3, 3, mode="edit")).press("Blank cells")
    app.keys("m", "ArrowRight", "ArrowRight", "ArrowDown", "Shift+ArrowUp").keys("Shift+ArrowDown")
    app.field("Bridge").check()
    app.keys("m", "ArrowRight", "ArrowRight", "ArrowDown", "Enter")
    assert ((0, 1, 0), (1, 1, 1)) in app.maze.edges()


def test_a_game_survives_a_reload_a_stray_n_and_another_maze(app):
    app.visit(link(9, 1, mode="play")).keys("d", "d", "n")
    assert (app.maze.width, "seed=1&" in app.fragment, app.text("#moves")) == (9, True, "2")
    assert app.reload().keys("d").text("#moves") == "3"
    assert app.press("Another like it").text("#moves") == "0"
    assert app.press("Undo").text("#moves") == "3"


def test_keys_walk_whatever_was_clicked_last(app):
    app.visit(link(2, 1, "kruskal", shape="hex", mode="play")).field("Square").click()
    square = app.settle().maze
    app.keys("ArrowRight")
    assert app.maze == square
    expect(app.status).to_contain_text("You made it in 1 move (cells)")
    expect(app.page.get_by_role("img", name="3 stars of 3")).to_be_visible()


def test_the_game_takes_diagonals_and_can_hide_the_unseen(app):
    room = clew.link.encode(
        Work.from_maze(clew.Maze.from_blocks(np.zeros((4, 4))), "astar", True), {"mode": "play"}
    )
    expect(app.visit(room).keys("c", "c", "c").status).to_contain_text("3 moves (blocks)")
    expect(app.status).to_contain_text("Nobody could do it in fewer")

    def far_half(seed):
        picture = app.visit(link(12, 9, seed=seed, mode="play", fog=1)).picture()
        return picture[:, picture.shape[1] // 2 :]

    assert np.array_equal(far_half(1), far_half(2))


def test_the_ball_stops_under_a_still_finger_and_the_view_follows_it_upstairs(new_app):
    phone = new_app(**PHONE).visit(link(200, 1, mode="play"))
    rows, columns = np.nonzero((phone.picture() == START).all(axis=2))
    box = phone.page.locator("#stage canvas").bounding_box()
    x, y = box["x"] + columns.mean() / 2, box["y"] + rows.mean() / 2
    trembling = ([(x + 300 + wobble % 2, y)] for wobble in range(20))
    assert int(phone.touch([(x, y)], [(x + 150, y)], *trembling).text("#moves")) in (11, 12)

    maze = phone.visit(link(14, 14, "kruskal", floors=4, mode="play")).maze
    for place in clew.solve(maze).path[1:]:
        phone.keys(phone.keys("h").text("#spoken").removeprefix("Hint: take ")[0])
        if place[2] == 1:
            break
    assert (phone.picture() == BALL).all(axis=2).any()


def test_swiping_and_dragging_walk_and_the_view_follows(new_app):
    phone = new_app(**PHONE).visit(link(200, 1, mode="play"))
    expect(phone.page.locator("#moves")).to_have_text("0")
    for _ in range(3):
        phone.touch(*([(x, 150)] for x in range(40, 341, 30)))
    assert phone.text("#moves") == "30"
    assert (phone.picture() == BALL).all(axis=2).any()

    app = new_app().visit(link(6, 1, mode="play"))
    at = app.spot(app.maze)
    expect(app.drag(at(0, 0), at(0, 5)).status).to_contain_text("You made it in 5 moves")
