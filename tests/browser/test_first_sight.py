import re
from itertools import combinations

import numpy as np
from playwright.sync_api import expect

from clew.app.gallery import gallery
from page_driver import FIVE_BY_FIVE, PHONE, link, pixels_of

SMALL_FRAME = {"viewport": {"width": 400, "height": 300}}


def overlap(one, other):
    return all(
        one[edge] < other[edge] + other[size] and other[edge] < one[edge] + one[size]
        for edge, size in [("x", "width"), ("y", "height")]
    )


def test_the_search_plays_once_but_not_under_reduced_motion(new_app):
    calm = new_app(reduced_motion="reduce").visit(wait=False)
    expect(calm.status).to_contain_text("moves")
    assert calm.button("Pause").count() == 0

    app = new_app().visit(wait=False)
    expect(app.button("Pause")).to_be_visible()
    expect(app.page.locator("#step")).to_contain_text("Step")
    expect(app.button("Play")).to_be_visible()
    assert np.array_equal(app.settle().picture(), calm.settle().picture()) and app.fragment == ""


def test_every_example_has_a_picture_and_opens(app):
    app.visit()
    for entry in (entry for shelf in gallery().values() for entry in shelf):
        assert pixels_of(app.context.request.get(app.url + entry["picture"]).body()).std() > 5
        assert app.example(entry["title"]).await_address().fragment == entry["link"]
        assert app.text("#alert") == ""
    expect(app.press("My mazes").page.get_by_role("dialog")).to_contain_text("Nothing is here yet")

    preview = app.page.locator("meta[property='og:image']").get_attribute("content")
    assert pixels_of(app.context.request.get(app.url + preview.rpartition("/")[2]).body()).shape == (
        630,
        1200,
        3,
    )


def test_an_example_comes_into_sight_and_leaves_an_opened_file_alone(new_app):
    phone = new_app(**PHONE).visit().press("Gallery…").press("Contest maze")
    expect(phone.page.locator("#stage")).to_be_in_viewport(ratio=1)
    assert "flood-fill" in phone.press("Another like it").fragment
    assert phone.open(FIVE_BY_FIVE).fragment.endswith("solver=bfs")
    assert phone.example("In the dark").open(FIVE_BY_FIVE).fragment.endswith("solver=bfs")


def test_an_embedded_maze_fits_a_small_frame_and_stores_nothing(new_app):
    app = new_app().visit(link(6, 1, theme="night")).press("Embed…")
    replay = app.field("HTML").input_value()
    app.field("The game").check()
    game = app.settle().field("HTML").input_value()

    for markup, keys, words in [(replay, ["."], "Solved in 5 moves"), (game, ["d"] * 5, "You made it")]:
        fragment = re.search('<iframe src="[^"#]*#([^"]*)"', markup)[1].replace("&amp;", "&")
        framed = (
            new_app(offline=True, **SMALL_FRAME)
            .visit(f"{re.sub('check=[^&]*&', '', fragment)}&think=1")
            .keys("n", *keys)
        )
        expect(framed.status).to_contain_text(words)
        assert "theme=night" in framed.fragment and "seed=1&" in framed.fragment
        for control in framed.page.locator("button:visible, input:visible, select:visible").all():
            expect(control).to_be_in_viewport(ratio=1)
        assert framed.page.locator("#stage").bounding_box()["height"] > 190
        assert framed.button("Generate").count() == 0
        traces = framed.reload().page.evaluate(
            """async () => [localStorage.length, sessionStorage.length, (await indexedDB.databases()).length,
              (await caches.keys()).length, (await navigator.serviceWorker.getRegistrations()).length]"""
        )
        assert traces == [0] * 5


def test_the_header_fits_at_every_width(app):
    app.visit(wait=False).button("Download BMP").wait_for()
    for width in (320, 376, 390, 700, 901, 1024, 1101, 1301, 1366, 1440):
        app.page.set_viewport_size({"width": width, "height": 800})
        boxes = [
            each.bounding_box()
            for each in app.page.locator("h1 img, header button, #actions > :visible").all()
        ]
        assert not any(overlap(*pair) for pair in combinations(boxes, 2)), width
        assert app.page.evaluate("document.documentElement.scrollWidth") == width
        expect(app.button("Download BMP")).to_be_in_viewport(ratio=1)


def test_on_a_phone_messages_are_in_sight_and_off_the_maze(new_app):
    phone = new_app(permissions=["clipboard-read", "clipboard-write"], **PHONE).visit(link(9, 9))
    assert phone.field("Timeline").bounding_box()["width"] > 250
    for message in (phone.type("Goal", "99,99").alert, phone.press("Copy link").page.locator("#toast")):
        for top in (9999, 0):
            phone.page.evaluate(f"scrollTo(0, {top})")
            expect(message).to_be_in_viewport(ratio=1)
            assert not overlap(message.bounding_box(), phone.page.locator("#stage").bounding_box())
    crowded = phone.page.evaluate(
        """(selector) => [...document.querySelectorAll(selector)].filter((button) => {
          const label = document.createRange();
          label.selectNodeContents(button.firstChild ?? button);
          return button.innerText && button.clientWidth - label.getBoundingClientRect().width < 12;
        }).map(({ innerText }) => innerText)""",
        "button:not(.tile, .quiet, .note *), .button",
    )
    assert crowded == []
