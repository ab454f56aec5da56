"""Nothing on screen is stale: it is always what a fresh load of the address shows."""

import os
import random
import re
from difflib import unified_diff

import numpy as np
import pytest
from playwright.sync_api import expect

import clew
from page_driver import FIVE_BY_FIVE, link

WALKS = range(int(os.environ.get("CLEW_FIRST_WALK", "1")), int(os.environ.get("CLEW_LAST_WALK", "2")) + 1)
OTHER_FIVE = FIVE_BY_FIVE.replace(b"1 0 1 0 1", b"0 0 1 0 1")
SEEDED_DIE = "{ let last = %d; Math.random = () => (last = (last * 48271) %% 2147483647) / 2147483647; }"
SLOW = link(1500, 1500, "wilson")


def begin_slow_work(app):
    app.field("Width").fill("2000")
    app.field("Height").fill("2000")
    app.field("Algorithm").select_option("wilson")
    expect(app.button("Cancel")).to_be_visible()
    return app


def test_the_form_follows_undo(app):
    division = app.visit().ask_for(24, 18, 123).settle().unfold_all().maze
    app.choose("Algorithm", "Kruskal").choose("Outline", "Heart").press("Another like it")
    app.press("Undo").press("Undo").press("Undo")
    shown = [app.field(name).input_value() for name in ("Algorithm", "Outline", "Seed")]
    assert (shown, app.maze) == (["division", "", "123"], division)
    app.field("Loops").fill("0.3")
    assert app.settle().maze == clew.generate(24, 18, "division", 123, loops=0.3)


def test_the_card_follows_undo_and_reload(app):
    app.visit().open(FIVE_BY_FIVE, "first").open(OTHER_FIVE, "second").press("Undo")
    expect(app.page.locator("#reading")).to_contain_text("first")
    expect(app.reload().page.locator("#reading")).to_contain_text("first")
    expect(app.press("Redo").page.locator("#reading")).to_contain_text("second")
    expect(app.press("Generate").page.locator("#reading")).to_have_count(0)


def test_cancel_leaves_no_old_table_and_back_leaves_no_wrong_address(app):
    app.visit(link(9, 9, mode="compare", versus="bfs,dijkstra,astar,greedy")).ask_for(1200, 1200, 1)
    expect(app.status).to_have_text("Comparing…")
    app.press("Cancel")
    expect(app.page.locator("tbody tr")).to_have_count(0)
    expect(app.button("Try again")).to_be_visible()

    first = app.visit(link(7, 7)).picture()
    begin_slow_work(app.press("Generate")).page.go_back()
    assert app.settle().maze == clew.generate(7, 7)
    assert np.array_equal(app.picture(), first) and app.field("Algorithm").input_value() == "division"


def test_a_file_dropped_on_a_dialog_leaves_no_old_preview(app):
    app.visit().press("Export…").page.get_by_role("dialog").evaluate(
        """(dialog, text) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], "dropped"));
          dialog.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        }""",
        FIVE_BY_FIVE.decode(),
    )
    expect(app.status).to_contain_text("12 moves")
    expect(app.page.get_by_role("dialog")).to_have_count(0)


class Walker:
    """Each of its `do_` methods is one thing that a user does. One that is not on offer does nothing."""

    def __init__(self, app, seed):
        self.app, self.page, self.chance = app, app.page, random.Random(seed)

    def any_of(self, locator):
        offered = locator.and_(self.page.locator(":visible:enabled"))
        return offered.nth(self.chance.randrange(count)) if (count := offered.count()) else None

    def press(self, *names):
        if button := self.any_of(self.page.get_by_role("button", name=re.compile(f"^({'|'.join(names)})$"))):
            button.click()

    def do_choose(self):
        select = self.any_of(self.page.locator("#panel select"))
        values = select.evaluate("select => [...select.options].map(({ value }) => value)")
        select.select_option(self.chance.choice([value for value in values if value != "picture"]))

    do_choose_again = do_choose

    def do_tick(self):
        self.any_of(self.page.locator("#panel :is([type=checkbox], [type=radio]):not(.tools *)")).click()

    def do_slide(self):
        if slider := self.any_of(self.page.locator("#maker [type=range][min='0'], #scrub")):
            slider.fill(self.chance.choice(["0", "1"] if slider.get_attribute("id") else ["0", "0.4"]))

    def do_generate(self):
        self.press("Generate", "Another like it")

    def do_travel(self):
        self.press("Undo", "Redo")

    def do_undo(self):
        self.press("Undo")

    def do_change_mode(self):
        self.any_of(self.page.get_by_role("tab")).click()

    def do_solve(self):
        self.app.tab("Solve")

    def do_press_in_the_mode(self):
        self.press(
            "Step forward", "Skip to the end", "Explain", "Add a solver", "Blank blocks", "[1-8] ?[a-z-]+"
        )

    def do_replay(self):
        self.press("Play")

    def do_type_an_end(self):
        if field := self.any_of(self.app.field("Start").or_(self.app.field("Goal"))):
            field.fill(self.chance.choice(["1,1", "2,1", "99,99"]))
            field.press("Tab")

    def do_draw(self):
        self.app.tab("Edit")
        box = self.page.locator("#stage").bounding_box()
        self.app.drag(
            *(
                (
                    box["x"] + box["width"] * self.chance.uniform(0.3, 0.7),
                    box["y"] + box["height"] * self.chance.uniform(0.3, 0.7),
                )
                for _ in range(2)
            )
        )

    def do_open_a_file(self):
        self.app.open(*self.chance.choice([(FIVE_BY_FIVE, "first"), (OTHER_FIVE, "second")]))

    def do_take_from_a_shelf(self):
        self.press("Gallery…", "My mazes")
        self.app.settle()
        if tile := self.any_of(self.page.locator("dialog .tile")):
            tile.click()
        self.app.keys("Escape")

    def do_go_back(self):
        if self.page.evaluate("navigation.canGoBack"):
            self.page.go_back()

    def do_reload(self):
        self.app.reload()

    def do_give_up_on_slow_work(self):
        before = self.app.fragment
        self.page.evaluate("link => { location.hash = link; }", SLOW)
        expect(self.app.button("Cancel")).to_be_visible()
        if self.chance.random() < 0.5:
            self.app.press("Cancel")
        self.page.go_back()
        assert self.app.await_address().fragment == before

    def do_cancel_slow_work(self):
        if self.app.field("Width").count():
            begin_slow_work(self.app).press("Cancel")

    def step(self):
        self.app.settle()
        action = self.chance.choice([name for name in dir(self) if name.startswith("do_")])
        getattr(self, action)()
        return action


def on_screen(app):
    """All that a link should bring back: not the camera, the game's clock, or which folds are open."""
    app.await_address()
    if app.button("Pause").count():
        app.press("Pause")
    app.unfold_all().press("Fit").page.mouse.move(0, 0)
    app.await_address().page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    words = "\n".join(app.page.locator(part).aria_snapshot() for part in ("#tabs", "#scene", "#panel"))
    pictures = [app.picture(pane) for pane in range(app.page.locator("#stage canvas").count())]
    return re.sub(r"\d+:\d\d", "TIME", words).splitlines(), pictures


@pytest.mark.parametrize("seed", WALKS)
def test_after_every_step_of_a_random_walk_the_screen_equals_a_fresh_load(new_app, seed):
    app = new_app(reduced_motion="reduce")
    app.page.add_init_script(SEEDED_DIE % seed)
    app.visit(link(10, 8)).unfold_all()
    walker, fresh, taken = Walker(app, seed), new_app(beside=app), []
    for _ in range(20):
        taken.append(walker.step())
        words, pictures = on_screen(app)
        fresh.page.goto("about:blank")
        fresh_words, fresh_pictures = on_screen(fresh.visit(app.fragment))
        assert words == fresh_words, (taken, "\n".join(unified_diff(words, fresh_words, lineterm="")))
        assert all(map(np.array_equal, pictures, fresh_pictures)), (taken, app.fragment)
