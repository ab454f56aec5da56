"""Drives the built page, for the browser tests and the benchmark."""

import base64
import io
import os
import re
import time
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import expect

import clew.link

ROOT = Path(__file__).resolve().parent.parent
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}
PATIENCE_MS = int(os.environ.get("CLEW_PATIENCE_MS", "60000"))
expect.set_options(timeout=PATIENCE_MS)

FIVE_BY_FIVE = b"5 5\n0 0 0 0 0\n1 0 1 0 1\n0 0 1 1 1\n0 1 0 0 0\n0 0 0 1 0\n0 0 4 4\n"

_SETTLE = """async (patience) => {
  const deadline = performance.now() + patience;
  for (let calm = 0; calm < 4; ) {
    await new Promise(requestAnimationFrame);
    calm = document.getElementById("stage")?.ariaBusy === "false" ? calm + 1 : 0;
    if (performance.now() > deadline) throw new Error("The page stayed busy.");
  }
}"""

# A second copy of the site's worker, which the test talks to as the page would.
_START_WORKER = """async (studentMegabytes) => {
  const { files } = JSON.parse(document.getElementById("build").textContent);
  const worker = new Worker(files.worker, { type: "module" });
  window.callWorker = (name, values) => new Promise((resolve, reject) => {
    let output = "";
    worker.onmessage = ({ data }) => {
      output += data.output ?? "";
      if (data.reply) resolve({ ...data.reply, output });
      if (data.crash) reject(new Error(data.crash));
    };
    worker.postMessage({ name, values });
  });
  for (const name of ["runtime", "core"]) files[name] = new URL(files[name], location).href;
  await callWorker("start", { files, studentMegabytes });
}"""
_CALL_WORKER = """async ([name, values]) => JSON.parse(JSON.stringify(await callWorker(name, values),
  (_, value) => (value instanceof Uint8Array ? { base64: btoa(Array.from(value, (byte) =>
    String.fromCharCode(byte)).join("")) } : ArrayBuffer.isView(value) ? Array.from(value) : value)))"""

_WATCH_HEAP = """() => {
  const { grow } = WebAssembly.Memory.prototype;
  self.heapBytes = 0;
  WebAssembly.Memory.prototype.grow = function (pages) {
    const before = grow.call(this, pages);
    self.heapBytes = this.buffer.byteLength;
    return before;
  };
}"""


def link(width, height, algorithm="division", seed=1, **more):
    settings = {"size": f"{width}x{height}", "algorithm": algorithm, "seed": seed, **more}
    return "v=1&" + "&".join(f"{name}={value}" for name, value in settings.items())


def pixels_of(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB"))


class App:
    """One tab of Clew. It notes every error that the page logs or throws."""

    def __init__(self, context, url):
        self.context, self.url, self.errors = context, url, []
        self.page = page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.status, self.alert = page.get_by_role("status"), page.get_by_role("alert")

    def visit(self, fragment="", wait=True):
        self.page.goto(self.url + (fragment and f"#{fragment}"))
        if wait:
            # Any key ends the replay that greets a new visitor.
            self.settle().keys("Shift")
        return self

    def reload(self):
        self.page.reload()
        return self.settle().keys("Shift")

    def settle(self):
        """Wait until Python has started and has nothing left to do, and the result is drawn."""
        if len(self.context.pages) > 1:
            # A tab behind another gets only one frame a second.
            self.page.bring_to_front()
        self.page.evaluate(_SETTLE, PATIENCE_MS)
        return self

    def await_address(self):
        """After a burst of changes, the address bar follows a moment late."""
        self.settle().page.evaluate("new Promise((done) => setTimeout(done, 200))")
        return self.settle()

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not condition():
            assert time.monotonic() < deadline, "waited in vain"
            self.page.wait_for_timeout(30)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, name):
        roles = ("textbox", "spinbutton", "combobox", "checkbox", "radio", "slider")
        found = self.page.get_by_role(roles[0], name=name, exact=True)
        for role in roles[1:]:
            found = found.or_(self.page.get_by_role(role, name=name, exact=True))
        return found

    def press(self, name):
        self.button(name).click()
        return self.settle()

    def choose(self, name, label):
        self.field(name).select_option(label=label)
        return self.settle()

    def type(self, name, text):
        self.field(name).fill(text)
        self.field(name).press("Tab")
        return self.settle()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self.settle()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        return self.settle()

    def unfold(self, title):
        self.page.locator("summary", has_text=title).click()
        return self.settle()

    def unfold_all(self):
        while (closed := self.page.locator("#panel details:not([open])")).count():
            closed.evaluate_all("folds => folds.forEach((fold) => { fold.open = true; })")
            self.settle()
        return self

    def example(self, title):
        self.press("Gallery").page.get_by_role("dialog").get_by_role("button", name=title, exact=True).click()
        return self.settle()

    def ask_for(self, width, height, seed):
        for name, value in {"Width": width, "Height": height, "Seed": seed}.items():
            self.field(name).fill(str(value))
        self.button("Generate").click()
        return self

    def open(self, data, name="maze"):
        self.page.get_by_label("Open file").set_input_files({"name": name, "mimeType": "", "buffer": data})
        return self.settle()

    def download(self, button="Download BMP"):
        with self.page.expect_download() as started:
            self.button(button).click()
        return Path(started.value.path()).read_bytes()

    def write_code(self, code):
        self.field("Your Python code").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def run_code(self, code=None):
        """The verdict."""
        if code is not None:
            self.write_code(code)
        self.button("Run").click()
        expect(self.button("Stop")).to_be_hidden()
        return self.text("#verdict")

    def text(self, selector):
        return self.page.locator(selector).text_content()

    @property
    def fragment(self):
        return self.page.evaluate("location.hash.slice(1)")

    @property
    def maze(self):
        """The maze that the address bar names, as CPython opens it."""
        return clew.link.decode(self.fragment)[0].maze

    @property
    def moves(self):
        return int(re.search(r"(\d+) moves?\b", self.status.text_content())[1])

    def picture(self, pane=0):
        address = self.page.locator("#stage canvas").nth(pane).evaluate("canvas => canvas.toDataURL()")
        return pixels_of(base64.b64decode(address.partition(",")[2]))

    def spot(self, maze):
        """A function from (row, column) of a square maze to the page's (x, y), found from its outer wall."""
        picture, box = self.picture(), self.page.locator("#stage canvas").first.bounding_box()
        rows, columns = np.nonzero(picture.max(axis=2) < 80)
        density = picture.shape[1] / box["width"]

        def at(row, column):
            x = np.interp(column + 0.5, (0, maze.width), (columns.min() + 1, columns.max()))
            y = np.interp(row + 0.5, (0, maze.height), (rows.min() + 1, rows.max()))
            return box["x"] + float(x) / density, box["y"] + float(y) / density

        return at

    def drag(self, *points):
        self.page.mouse.move(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(*point, steps=6)
        self.page.mouse.up()
        return self.await_address()

    def touch(self, *moments):
        """Each moment lists where the fingers are."""
        session = self.context.new_cdp_session(self.page)
        for kind, fingers in [("Start", moments[0]), *(("Move", each) for each in moments[1:]), ("End", [])]:
            points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(fingers)]
            session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        return self.await_address()

    def watch_heap(self):
        """A function that gives the size that Python's heap has grown to since now, or 0."""
        worker = self.page.workers[0]
        worker.evaluate(_WATCH_HEAP)
        return lambda: worker.evaluate("heapBytes")

    def own_worker(self, student_megabytes=None):
        """A function that makes one of `clew.app`'s calls in the site's Pyodide."""
        self.page.evaluate(_START_WORKER, student_megabytes)

        def call(name, **values):
            reply = self.page.evaluate(_CALL_WORKER, [name, values])
            return {
                key: base64.b64decode(value["base64"])
                if isinstance(value, dict) and "base64" in value
                else value
                for key, value in reply.items()
            }

        return call
