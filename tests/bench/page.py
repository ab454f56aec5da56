"""The built page, as a user meets it."""

import gzip
import shutil
import time
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect

import clew
from core.maze_pictures import freehand_maze, line_drawing, photograph
from page_driver import link
from site_builder.server import Handler, SiteServer
from site_builder.sources import PYODIDE, numpy_wheel

from .table import Row, with_mean

STOCK_PAGE = """<script>
new Worker("w.js", { type: "module" }).onmessage = () => performance.mark("python-ready");
</script>"""
STOCK_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide({ packages: [new URL("%s", location).href] });
pyodide.pyimport("numpy");
postMessage(0);"""
READY = """() => new Promise((done) => {
  const observer = new PerformanceObserver((marks) => done(marks.getEntries()[0].startTime));
  observer.observe({ type: "mark", buffered: true });
})"""

# From the event to the end of the frame that draws Python's answer.
ANSWER = """() => {
  const stage = document.getElementById("stage");
  window.delays = {};
  let begin;
  addEventListener("pointerup", (event) => { begin = event.timeStamp; }, true);
  const note = () => { delays[begin] = performance.now() - begin; };
  new MutationObserver(() => stage.ariaBusy === "false" && requestAnimationFrame(() => setTimeout(note)))
    .observe(stage, { attributeFilter: ["aria-busy"] });
}"""
# The main thread's time in each frame: from its first callback until the next task can run.
FRAMES = """async (scrubs) => {
  const [costs, scrub, channel] = [[], document.getElementById("scrub"), new MessageChannel()];
  const request = requestAnimationFrame;
  let begin = 0;
  channel.port1.onmessage = () => { costs.push(performance.now() - begin); begin = 0; };
  window.requestAnimationFrame = (callback) => request((time) => {
    if (!begin) { begin = performance.now(); channel.port2.postMessage(0); }
    callback(time);
  });
  if (!scrubs) document.getElementById("play").click();
  for (let frame = 0; frame < 150; frame++) {
    if (scrubs) {
      scrub.value = ((frame * 0.618) % 1) * scrub.max;
      scrub.dispatchEvent(new Event("input"));
    }
    await new Promise(requestAnimationFrame);
  }
  window.requestAnimationFrame = request;
  return costs;
}"""


class Counting(Handler):
    def send_file(self, file):
        self.server.sent.add(file)
        super().send_file(file)


def _start(lab, server):
    """The seconds to Python being ready, in a fresh profile, and the files fetched."""
    server.sent = set()
    with lab.app(server.url) as app:
        return app.visit(wait=False).page.evaluate(READY) / 1000, server.sent


def _gzipped(files):
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


def start_up(lab):
    with TemporaryDirectory() as folder:
        shutil.copytree(PYODIDE, folder, dirs_exist_ok=True)
        shutil.copy(numpy_wheel(), folder)
        Path(folder, "index.html").write_text(STOCK_PAGE)
        Path(folder, "w.js").write_text(STOCK_WORKER % numpy_wheel().name)
        servers = [SiteServer(handler=Counting).start(), SiteServer(Path(folder), handler=Counting).start()]
        runs = zip(*([_start(lab, server) for server in servers] for _ in range(5)), strict=True)
        (ours, own_files), (theirs, stock_files) = (sorted(each, key=lambda run: run[0])[2] for each in runs)
        sizes = [_gzipped(files) / 1e6 for files in (own_files, stock_files)]
    ready = Row("Page open to Python ready", ours, "stock Pyodide and NumPy", theirs, most=0.35)
    yield from with_mean(ready.what, [ready])
    yield Row("… its download, gzipped", sizes[0], "the limit", 6.5, most=1, unit="MB")
    yield Row("… the same", sizes[0], "stock", sizes[1], unit="MB", is_race=False)
    python = ("runtime-", "core.pack", "worker.js")
    first = _gzipped(file for file in own_files if not any(name in str(file) for name in python))
    yield Row("First maze on screen, gzipped", first / 1e3, "the limit", 100, most=1, unit="KB")


def _median_delay(app, act, count):
    app.page.evaluate(ANSWER)
    for number in range(count):
        # A person's clicks are at least this far apart.
        app.page.wait_for_timeout(400)
        act(number)
        app.settle()
    return median(app.page.evaluate("Object.values(delays)")) / 1000


def clicks(lab):
    for side, limit in ((30, 0.05), (400, None)):
        with lab.app() as app:
            app.visit(link(side, side))
            delay = _median_delay(app, lambda _, app=app: app.button("Generate").click(), 9)
        yield Row(
            f"Generate, click to drawn: {side}²", delay, "the limit" * bool(limit), limit, most=limit and 1
        )
    with lab.app() as app:
        at = app.visit(link(100, 100, "kruskal", mode="edit")).spot(app.maze)
        app.field("Erase").check()
        walls = [(row, 50.5) for row in range(100) if app.maze.to_blocks()[2 * row + 1, 102]]
        delay = _median_delay(app, lambda number: app.page.mouse.click(*at(*walls[number])), 15)
    yield Row("Edit, click to new route drawn: 100²", delay, "two frames", 2 / 60, most=1)


def _open_link(lab, fragment):
    """The seconds from following a link, with Python ready, until its maze is solved and drawn."""
    with lab.app() as app:
        app.visit(link(5, 5))
        begin = time.perf_counter()
        app.page.evaluate("(fragment) => { location.hash = fragment; }", fragment)
        expect(app.page.locator("#stage")).to_have_attribute("aria-busy", "true")
        app.settle()
        assert "moves" in app.status.inner_text()
        return time.perf_counter() - begin


def links(lab):
    rough = _open_link(lab, link(1000, 1000, "kruskal", loops=0.3, terrain=0.3))
    yield Row("A link to 1000² with loops and terrain, until it is solved", rough)
    plain = _open_link(lab, link(500, 500, "backtracker"))
    with lab.app() as app:
        shared = app.visit(link(500, 500, "backtracker", challenge="hard")).await_address().fragment
    hard = _open_link(lab, shared)
    yield Row("A link to a hard 500² maze", hard, "a plain one", plain, is_race=False)


def photos(lab):
    square = line_drawing(side=25)[0].resize((2412, 2412), Image.NEAREST)
    rings = Image.open(BytesIO(freehand_maze(7, "round")[0])).convert("L")
    paper = rings.getpixel((0, 0))
    rings = rings.point(lambda level: 255 * (abs(level - paper) < 40)).resize((2400, 2400), Image.BILINEAR)
    for shape, drawing in (("square", square), ("round", rings)):
        data = photograph(7, drawing.convert("RGB"), (4000, 3000))[0]
        took = median(_open_photo(lab, data) for _ in range(3))
        yield Row(f"A 12-megapixel photograph of a {shape} maze", took, "the limit", 3, most=1)


def _open_photo(lab, data):
    """The seconds from choosing a file, with Python ready and no picture read yet, until it is solved."""
    with lab.app() as app, TemporaryDirectory() as folder:
        app.visit(link(5, 5))
        (path := Path(folder, "photo.jpg")).write_bytes(data)
        begin = time.perf_counter()
        app.page.get_by_label("Open file").set_input_files(path)
        expect(app.page.locator("#reading")).to_be_visible()
        app.settle()
        assert "Solved" in app.status.inner_text()
        return time.perf_counter() - begin


def frames(lab):
    for what, scrubs in (("Replay", False), ("Scrubbing", True)):
        costs = []
        for side in (100, 1000):
            with lab.app() as app:
                costs.append(app.visit(link(side, side, "kruskal", step=1)).page.evaluate(FRAMES, scrubs))
        yield Row(f"{what}, a frame: 1000²", median(costs[1]) / 1000, "100²", median(costs[0]) / 1000, most=2)
        yield Row("… the longest frame of either", max(map(max, costs)) / 1000, "the limit", 0.05, most=1)


def largest(lab):
    def timed(what, act):
        begin = time.perf_counter()
        act()
        app.settle()
        assert app.text("#alert") == ""
        return Row(what, time.perf_counter() - begin)

    def generate():
        expect(app.ask_for(4096, 4096, 1).page.get_by_role("progressbar")).to_be_visible()

    with lab.app() as app:
        heap = app.visit().watch_heap()
        yield timed("Page, 4096² division: generate and solve", generate)
        yield timed("… load the replay", lambda: app.press("Step forward"))
        yield timed("… download the BMP", app.download)
        yield Row("… the WebAssembly heap", heap() / 1e6, "the limit", 1500, most=1, unit="MB")
    with lab.app() as app:
        Image.fromarray(~clew.generate(4096, 4096).to_blocks()).save(picture := BytesIO(), "PNG")
        app.visit()
        yield timed("Page: open and solve an 8193² PNG", lambda: app.open(picture.getvalue()))
