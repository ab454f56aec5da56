"""Measures every feature against its peer in one run, and prints one table."""

import argparse
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.append(str(Path(__file__).parent.parent))

from site_builder import chromium
from site_builder.server import SiteServer

from . import files, generating, page, scaling, solving
from .lab import Lab
from .table import HEADER

PARTS = {
    part.__name__: part
    for part in (
        *(solving.bfs_pyodide, solving.bfs_cpython, solving.diagonals, solving.solvers),
        *(generating.generators, generating.book),
        *(page.start_up, page.clicks, page.frames, page.largest),
        *(files.readers, files.bmp, files.command),
        *(scaling.scaling, scaling.small_and_large_in_pyodide),
    )
}

parser = argparse.ArgumentParser(prog="build.py bench", description=__doc__)
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
parser.add_argument("--files", type=Path, help="a folder of .map, .scen and .png mazes to solve too")
given = parser.parse_args()
if unknown := set(given.parts) - PARTS.keys():
    parser.error(f"there is no part called {unknown.pop()}")
mazes = tuple(sorted(given.files.rglob("*.*"))) if given.files else ()

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=chromium.find(), args=chromium.FLAGS)
    lab, missed = Lab(browser, SiteServer().start(), mazes), 0
    print(HEADER)
    for name in given.parts or PARTS:
        for row in PARTS[name](lab):
            print(row, flush=True)
            missed += row.is_missed
print(f"\nTargets missed: {missed}")
