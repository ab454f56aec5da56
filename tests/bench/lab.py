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


def _measure_by(call, statement, setup):
    code = f"{TIMING}\nprint(measure({statement!r}, {setup!r}))\nsolve = lambda maze: None"
    reply = call("code.run", link=link(1, 1), files=[["solver.py", code]])
    assert not reply["traceback"], reply["traceback"]
    return float(reply["output"].splitlines()[-1])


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
        call = App(context, self.server.url).visit(link(1, 1)).own_worker(student_megabytes=4000)
        # The browser goes on optimising Python's WebAssembly for some seconds after it starts.
        for _ in range(4):
            _measure_by(call, "clew.solve(clew.generate(300, 300, 'kruskal', loops=0.1)).path", "")
        return call

    def pyodide(self, statement, setup=""):
        """`timing.measure` in the built site's own worker."""
        return _measure_by(self._call, statement, setup)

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
