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


class Tab:
    def __init__(self, driver, server):
        self.driver, self.server = driver, server

    def find(self, selector):
        return self.until(lambda: self.driver.find_element("css selector", selector))

    def text(self, selector):
        return self.find(selector).get_property("textContent")

    def until(self, condition):
        return WebDriverWait(self.driver, 90, 0.05).until(lambda _: condition())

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
        self.find("#open").send_keys(str(path))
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
    tab.visit()
    for name, value in {"width": 400, "height": 400, "seed": 5}.items():
        tab.find(f"#maker [name={name}]").clear()
        tab.find(f"#maker [name={name}]").send_keys(str(value))
    tab.click("#maker [type=submit]")
    solution = clew.solve(maze := clew.generate(400, 400, seed=5))
    tab.shows("#status", f" {solution.moves} moves")
    tab.click("#play")
    tab.shows("#count-reached", r"\d,\d{3}")
    assert tab.download("#download") == formats.write(maze, "bmp", solution)


def test_frozen_links(tab):
    tab.visit()
    for row in frozen_links()[::3]:
        if row["moves"] is not None and "mode=" not in row["link"]:
            tab.driver.execute_script("location.hash = arguments[0]", row["link"])
            tab.shows("#status", f" {row['moves']} move")
            assert tab.find("#start").get_property("value") == "{},{}".format(*row["start"])


def test_files_and_undo_across_a_reload(tab, tmp_path):
    tab.visit()
    tab.open(tmp_path / "five.txt", FIVE_BY_FIVE)
    maze = clew.generate(20, 15, "wilson")
    for kind in ("png", "bmp"):
        tab.open(tmp_path / f"maze.{kind}", data := formats.write(maze, kind))
        tab.shows("#status", f" {clew.solve(formats.read(data).maze).moves} moves")
    tab.settle()
    tab.visit()
    tab.click("#undo")
    tab.click("#undo")
    tab.shows("#status", " 12 moves")


def test_code_and_compare(tab):
    tab.visit(link(20, 15, "kruskal", shape="hex", loops=0.5, mode="code"))
    tab.click("#run")
    tab.shows("#verdict", "^Correct")
    tab.click("#tab-compare")
    tab.shows("tbody", "Breadth-first.*A\\*.*Your code")


def test_edit_and_play(tab):
    tab.visit(link(4, 1, mode="edit"))
    tab.find("[name=blocks]")
    tab.find("#stage").send_keys(Keys.ARROW_RIGHT, "2")
    tab.shows("#status", "No solution")
    tab.click("#undo")
    tab.click("#tab-play")
    tab.find("#hint")
    tab.find("#stage").send_keys(Keys.ARROW_RIGHT * 3)
    tab.shows("#status", "You made it in 3 moves")


def test_text_mask_export_and_book(tab):
    tab.visit(link(70, 26, "kruskal"))
    tab.click("#maker summary")
    tab.driver.execute_script(
        "arguments[0].value = 'text'; arguments[0].dispatchEvent(new Event('change', { bubbles: true }))",
        tab.find("[name=mask]"),
    )
    tab.until(lambda: "cells=" in tab.driver.current_url)
    tab.click("#export")
    tab.shows("#export-size", "pixels")
    height, width, _ = pixels_of(tab.download("dialog [type=submit]")).shape
    assert tab.text("#export-size") == f"{width} × {height} pixels"
    tab.click("#close")
    tab.click("#book")
    tab.shows("#book-pages", "14 pages")
    assert b"Puzzle 12" in tab.download("[name=save]")
