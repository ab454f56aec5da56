import random

import numpy as np
import pytest

from page_driver import link

ROUNDS = """async (rounds) => {
  const buttons = [...document.querySelectorAll("button")];
  const named = (name) => buttons.find((button) => (button.ariaLabel ?? button.textContent) === name);
  for (let round = 0; round < rounds; round++) {
    // Each round ends as its download would begin.
    await new Promise((done) => {
      HTMLAnchorElement.prototype.click = function () { done(URL.revokeObjectURL(this.href)); };
      named("Another like it").click();
      named("Download BMP").click();
    });
  }
}"""

# The app's own controls, less those that leave the page or open the system's dialogs.
CLICK_ONE = """([pick, option]) => {
  const controls = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(
    "button, summary, select, input[type=checkbox], input[type=radio], input[type=range]")]
    .filter((each) => each.checkVisibility() && !each.disabled && !/Print/.test(each.textContent))
    .filter(({ id }) => id !== "widen");
  const control = controls[Math.floor(pick * controls.length)];
  if (control.matches("select")) control.selectedIndex = Math.floor(option * control.length);
  else if (control.matches("[type=range]")) control.value = option * control.max;
  else return control.click();
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}"""
KEYS = "n Space . , End Home m s g h 1 Enter Escape Control+z Control+y ArrowDown Shift+ArrowRight + -"


def test_a_thousand_rounds_leave_memory_flat(new_app):
    app = new_app(viewport={"width": 320, "height": 480})
    # The heap settles by some 1.5 MB over the first thousand rounds. A larger maze first makes that room.
    app.visit(link(400, 400)).download()
    session = app.visit(link(60, 60)).context.new_cdp_session(app.page)

    def page_memory():
        app.settle()
        session.send("HeapProfiler.collectGarbage")
        usage = session.send("Runtime.getHeapUsage")
        return usage["usedSize"] + usage["backingStorageSize"], session.send("Memory.getDOMCounters")["nodes"]

    app.page.evaluate(ROUNDS, 100)
    heap, (memory, nodes) = app.watch_heap(), page_memory()
    app.page.evaluate(ROUNDS, 1000)
    memory_after, nodes_after = page_memory()
    assert heap() == 0
    assert memory_after - memory < 1_500_000 and nodes_after - nodes < 50


@pytest.mark.parametrize("seed", [1, 2])
def test_a_storm_of_input_gives_no_error_and_no_stale_picture(new_app, seed):
    app, chance = new_app().visit(), random.Random(seed)
    for _ in range(500):
        roll = chance.random()
        if roll < 0.55:
            app.page.evaluate(CLICK_ONE, [chance.random(), chance.random()])
        elif roll < 0.8:
            app.page.keyboard.press(chance.choice(KEYS.split()))
        elif roll < 0.99:
            app.page.mouse.move(chance.uniform(600, 1400), chance.uniform(200, 700))
            chance.choice([app.page.mouse.down, app.page.mouse.up])()
        elif not app.page.get_by_role("dialog").count():
            app.page.mouse.up()
            app.field("Height").or_(app.field("Height, in rings")).fill("700")
            app.button("Generate").dispatch_event("click")
            app.page.wait_for_timeout(300)
            app.page.evaluate("document.querySelector('#busy button')?.click()")
            app.field("Height").or_(app.field("Height, in rings")).fill("12")
    app.page.mouse.up()
    # Timing decides what the storm asks for last, and a large maze with slow settings can take minutes.
    timer = app.page.evaluate("setInterval(() => document.querySelector('#busy button')?.click(), 20000)")
    app.settle().page.evaluate("(timer) => clearInterval(timer)", timer)
    app.keys("Escape").tab("Solve")
    assert "Python" not in app.text("#alert")
    if app.button("Pause").count():
        app.press("Pause")
    fresh = new_app().visit(app.press("Fit").await_address().fragment)
    assert app.text("#status") == fresh.text("#status")
    assert np.array_equal(app.picture(), fresh.picture())
