"""Measures features against their peers in one run. It prints each measurement, and then a summary."""

import argparse
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.append(str(Path(__file__).parent.parent))

from site_builder import chromium
from site_builder.server import SiteServer

from . import files, generating, page, scaling, scenarios, solving, terrain
from .lab import Lab
from .table import HEADER, SUMMARY_HEADER, Mean

PEERS = [
    *(solving.bfs_pyodide, solving.bfs_cpython, solving.traces, scenarios.scenarios),
    *(terrain.terrain, terrain.default_solver),
    *(generating.generators, generating.batches),
    *(page.start_up,),
]
OTHERS = [
    *(solving.solvers, files.book),
    *(page.clicks, page.links, page.photos, page.frames, page.largest),
    *(files.readers, files.bmp, files.command),
    *(scaling.scaling, scaling.small_and_large_in_pyodide),
]
PARTS = {part.__name__: [part] for part in PEERS + OTHERS} | {"peers": PEERS, "all": PEERS + OTHERS}

parser = argparse.ArgumentParser(prog="build.py bench", description=__doc__)
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; peers by default")
parser.add_argument("--files", type=Path, help="a folder of .map, .scen and .png mazes to solve too")
given = parser.parse_args()
if unknown := set(given.parts) - PARTS.keys():
    parser.error(f"there is no part called {unknown.pop()}")
parts = [part for name in given.parts or ["peers"] for part in PARTS[name]]
mazes = tuple(sorted(given.files.rglob("*.*"))) if given.files else ()

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=chromium.find(), args=chromium.FLAGS)
    lab, means, missed = Lab(browser, SiteServer().start(), mazes), [], 0
    print(HEADER)
    for row in (row for part in parts for row in part(lab)):
        missed += row.is_missed
        if isinstance(row, Mean):
            means.append(row)
        else:
            print(row, flush=True)
if means:
    print(f"\n{SUMMARY_HEADER}", *means, sep="\n")
print(f"\nTargets missed: {missed}")
