"""The browser, the served site and the Pyodide that the measurements share."""

import base64
import subprocess
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import numpy as np

from page_driver import DESKTOP, ROOT, App, link

TIMING = Path(__file__).with_name("timing.py").read_text()


def bits_of(walls):
    return base64.b64encode(np.packbits(walls)).decode()


def walls_setup(walls):
    """Code that defines `walls`."""
    unpacked = f"np.unpackbits(np.frombuffer(base64.b64decode({bits_of(walls)!r}), np.uint8))"
    return f"import base64\nwalls = {unpacked}[:{walls.size}].reshape({walls.shape}).astype(bool)"


class Lab:
    def __init__(self, browser, server, files):
        self.browser, self.server, self.files = browser, server, files

    @contextmanager
    def app(self, url=None, **options):
        with self.browser.new_context(**{**DESKTOP, "service_workers": "block", **options}) as context:
            yield App(context, url or self.server.url)

    @cached_property
    def _call(self):
        context = self.browser.new_context(service_workers="block")
        return App(context, self.server.url).visit().own_worker(student_megabytes=4000)

    def pyodide(self, statement, setup=""):
        """`timing.measure` in the built site's own worker."""
        code = f"{TIMING}\nprint(measure({statement!r}, {setup!r}))\nsolve = lambda maze: None"
        reply = self._call("code.run", link=link(1, 1), files=[["solver.py", code]])
        assert not reply["traceback"], reply["traceback"]
        return float(reply["output"].splitlines()[-1])

    @cached_property
    def _peers(self):
        bundling = ["npx", "esbuild", "--bundle", "--log-level=error", Path(__file__).with_name("peers.js")]
        page = self.browser.new_page()
        page.add_script_tag(content=subprocess.check_output(bundling, cwd=ROOT, text=True))
        return page

    def javascript(self, peer, walls, trips):
        """The seconds for all the (start, goal) trips, and the moves of the first."""
        height, width = walls.shape
        job = {"peer": peer, "bits": bits_of(walls), "width": width, "height": height, "trips": trips}
        result = self._peers.evaluate("(job) => timePeer(job)", job)
        return result["seconds"], result["moves"]
