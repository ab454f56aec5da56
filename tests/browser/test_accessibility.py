import pytest
from playwright.sync_api import expect

from page_driver import DESKTOP, FIVE_BY_FIVE, PHONE, ROOT, link

AXE = (ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")


@pytest.mark.parametrize(("scheme", "device"), [("light", DESKTOP), ("dark", DESKTOP), ("light", PHONE)])
def test_axe_finds_nothing_in_any_view(new_app, scheme, device):
    app = new_app(color_scheme=scheme, **device).visit()
    app.page.evaluate(f"() => {{ {AXE} }}")
    found = []

    def check(view):
        app.settle().page.mouse.move(0, 0)
        violations = app.page.evaluate("async () => (await axe.run({ iframes: false })).violations")
        found.extend((view, each["id"], node["html"]) for each in violations for node in each["nodes"])

    check("first screen")
    app.press("Gallery…")
    check("gallery")
    app.keys("Escape").unfold_all()
    app.open(FIVE_BY_FIVE).press("Step forward").type("Goal", "0,0")
    check("file, replay and error")
    for name in ("Compare", "Code", "Edit", "Play"):
        app.tab(name)
        if name == "Code":
            app.run_code("print(1 / 0)")
        check(name)
    for name in ("Export…", "Book…", "Embed…", "My mazes", "Help and shortcuts"):
        app.button(name).click()
        expect(app.page.get_by_role("dialog")).to_be_visible()
        check(name)
        app.keys("Escape")
    assert found == []


def test_the_replays_keys_work_after_a_click_and_a_tabbed_to_button_keeps_its_own(app):
    made = app.visit(link(30, 30)).press("Another like it").maze
    expect(app.keys(" ").button("Pause")).to_be_visible()
    assert app.press("Zoom in").keys("Home").text("#step").startswith("Step 0 ")
    app.field("Heat map").check()
    last = app.keys("End").text("#step")
    assert app.keys(",").text("#step") != last and app.maze == made

    app.button("Generate").focus()
    assert app.keys("Tab", " ").maze != made


def test_the_listed_shortcuts_work(app):
    first = app.visit().keys("n").fragment
    assert app.keys("n").fragment != first
    assert app.keys("Control+z").fragment == first
    assert app.keys(".").keys(".").keys(",").text("#legend").startswith("Step 1 of")
    expect(app.keys(" ").button("Pause")).to_be_visible()
    app.keys("End", "m", "ArrowDown", "ArrowDown")
    expect(app.page.locator("#board [aria-live]")).to_contain_text("(1,0). Distance from the start")
    assert app.keys("g").maze.goals == ((1, 0),)
    app.page.get_by_role("tab", name="Solve").focus()
    expect(app.keys("ArrowRight").page.get_by_role("tab", selected=True)).to_have_text("Compare")
    expect(app.keys("?").page.get_by_role("dialog")).to_contain_text("Play or pause")
