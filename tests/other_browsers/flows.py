"""The main flows in Firefox and WebKitGTK, through Selenium. `python3 build.py browsers` runs them."""

import base64
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

import clew
from clew import formats
from clew.places import place_text
from clew.student import STARTER
from frozen_table import frozen_links
from page_driver import FIVE_BY_FIVE, ROOT, link, pixels_of
from site_builder.server import SiteServer

SCREENSHOTS = ROOT / ".cache/screenshots"

# Drivers differ over downloads and dialogs, so the page's files are caught on their way out.
LISTEN = """window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
const { createObjectURL } = URL;
const blobs = {};
URL.createObjectURL = (blob) => { const url = createObjectURL(blob); blobs[url] = blob; return url; };
HTMLAnchorElement.prototype.click = function () {
  const reader = new FileReader();
  reader.onload = () => { window.saved = reader.result; };
  reader.readAsDataURL(blobs[this.href]);
};"""


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.fail(f"This needs {names[0]} on the PATH: see docs/deployment.md.", pytrace=False)


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request):
    if request.param == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = program("firefox", "firefox-esr")
        options.add_argument("--headless")
        with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as firefox:
            yield firefox
        return
    service_path = program("WebKitWebDriver")
    with subprocess.Popen(
        [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1500x1000x24"],
        stdout=subprocess.PIPE,
        text=True,
    ) as screen:
        try:
            settings = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(service_path, env=settings)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as webkit:
                yield webkit
        finally:
            screen.terminate()


def button(name):
    return f"//button[normalize-space()='{name}' or @aria-label='{name}'][not(@disabled)]"


def field(name):
    return f"//label[normalize-space(text())='{name}' or span='{name}']/*[self::input or self::select]"


class Tab:
    def __init__(self, driver, server):
        self.driver, self.server = driver, server

    def find(self, selector):
        kind = "xpath" if selector.startswith("/") else "css selector"
        return self.until(lambda: self.driver.find_element(kind, selector))

    def text(self, selector):
        return self.find(selector).get_property("textContent")

    def until(self, condition):
        return WebDriverWait(self.driver, 60, 0.05).until(lambda _: condition())

    def shows(self, selector, pattern):
        self.until(lambda: re.search(pattern, self.text(selector)))

    def settle(self):
        self.until(lambda: self.find("#stage").get_dom_attribute("aria-busy") == "false")
        self.driver.execute_async_script("setTimeout(arguments[0], 100)")

    def visit(self, fragment=""):
        self.driver.get("about:blank")
        self.driver.get(f"{self.server.url}#{fragment}")
        self.driver.execute_script(LISTEN)
        self.settle()

    def click(self, selector):
        self.find(selector).click()
        self.settle()

    def open(self, path, data):
        path.write_bytes(data)
        self.find(field("Open file")).send_keys(str(path))
        self.shows("#reading-name", path.name)

    def download(self, selector):
        self.driver.execute_script("window.saved = null")
        self.click(selector)
        return base64.b64decode(
            self.until(lambda: self.driver.execute_script("return saved")).partition(",")[2]
        )


@pytest.fixture
def tab(driver, request):
    driver.set_window_size(1440, 960)
    server = SiteServer().start()
    yield Tab(driver, server)
    SCREENSHOTS.mkdir(parents=True, exist_ok=True)
    driver.save_screenshot(Path(SCREENSHOTS, f"{request.node.name}.png"))
    server.stop()
    assert driver.execute_script("return [faults, document.getElementById('alert').textContent]") == [[], ""]


def test_the_main_job_offline(tab):
    tab.visit()
    tab.shows("#offline", "Ready")
    tab.server.stop()
    tab.visit(link(9, 9))
    for name, value in {"Width": 400, "Height": 400, "Seed": 5}.items():
        tab.find(field(name)).send_keys(Keys.END, Keys.BACKSPACE, str(value))
    tab.click(button("Generate"))
    solution = clew.solve(maze := clew.generate(400, 400, seed=5))
    tab.shows("#status", f" {solution.moves} moves")
    tab.click("#play")
    tab.shows("#count-reached", r"\d,\d{3}")
    assert tab.download(button("Download BMP")) == formats.write(maze, "bmp", solution)


def test_frozen_links(tab):
    tab.visit()
    for row in frozen_links()[::3]:
        if row["moves"] is not None and "mode=" not in row["link"]:
            tab.driver.execute_script("location.hash = arguments[0]", row["link"])
            tab.shows("#status", f" {row['moves']} move")
            assert tab.find(field("Start")).get_property("value") == place_text(row["start"])


def test_files_and_undo_across_a_reload(tab, tmp_path):
    tab.visit()
    tab.open(tmp_path / "five.txt", FIVE_BY_FIVE)
    maze = clew.generate(20, 15, "wilson")
    for kind in ("png", "bmp"):
        tab.open(tmp_path / f"maze.{kind}", data := formats.write(maze, kind))
        tab.shows("#status", f" {clew.solve(formats.read(data).maze).moves} moves")
    tab.settle()
    tab.driver.refresh()
    tab.driver.execute_script(LISTEN)
    tab.settle()
    tab.click(button("Undo"))
    tab.click(button("Undo"))
    tab.shows("#status", " 12 moves")


def test_code_offline_and_compare(tab, tmp_path):
    tab.visit(link(20, 15, "kruskal", shape="hex", loops=0.5, mode="code"))
    tab.shows("#offline", "Ready")
    tab.server.stop()
    chain = "import csv, numpy.random\nlink = None\nfor n in range(99_999): link = n, link\ndel link\n"
    (tmp_path / "solver.py").write_text(chain + STARTER)
    tab.find(field("Open .py")).send_keys(str(tmp_path / "solver.py"))
    tab.shows("#editor", "import csv")
    tab.click(button("Run"))
    tab.shows("#verdict", "^Correct")
    tab.click(button("Test my solver"))
    tab.shows("#marks", "Passed 11 of 11")
    tab.click("#tab-compare")
    tab.shows("tbody", "Breadth-first.*A\\*.*Your code")


def test_edit_and_play(tab):
    tab.visit(link(4, 1, mode="edit"))
    tab.find("#editing")
    tab.find("#stage").send_keys(Keys.ARROW_RIGHT, "2")
    tab.shows("#status", "No solution")
    tab.click(button("Undo"))
    tab.click("#tab-play")
    tab.find(button("Hint"))
    tab.find("#stage").send_keys(Keys.ARROW_RIGHT * 3)
    tab.shows("#status", "You made it in 3 moves")


def test_text_mask_export_and_book(tab):
    tab.visit(link(70, 26, "kruskal"))
    tab.click("//summary[contains(., 'Outline')]")
    tab.driver.execute_script(
        "arguments[0].value = 'text'; arguments[0].dispatchEvent(new Event('change', { bubbles: true }))",
        tab.find(field("Outline")),
    )
    tab.until(lambda: "mask-text=" in tab.driver.current_url)
    tab.click(button("Export…"))
    tab.shows("#export-size", "pixels")
    height, width, _ = pixels_of(tab.download(button("Save file"))).shape
    assert f"{width} × {height} pixels" in tab.text("#export-size").replace(",", "")
    tab.click(button("Close"))
    tab.click(button("Book…"))
    assert tab.download(button("Download PDF")).startswith(b"%PDF")
