"""Readers, the BMP encoder, the book and the command."""

import io
import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

import clew
from clew import formats
from page_driver import FIVE_BY_FIVE

from .table import Row
from .timing import best_of


def _saved(image, kind):
    image.save(file := io.BytesIO(), kind)
    return file.getvalue()


def readers(lab):
    walls = clew.generate(1000, 1000, "kruskal").to_blocks()
    np.savetxt(file := io.BytesIO(), walls, "%d")
    text = file.getvalue()
    theirs = best_of(lambda: np.loadtxt(io.BytesIO(text), np.uint8))
    yield Row("Read a 2001² 0/1 grid", best_of(lambda: formats.read(text)), "`loadtxt`", theirs, least=1)
    for kind, mode in (("PNG", "1"), ("PNG", "RGB"), ("GIF", "L"), ("BMP", "RGB")):
        data = _saved(Image.fromarray(~walls).convert(mode), kind)
        theirs = best_of(lambda data=data: np.asarray(Image.open(io.BytesIO(data))))
        ours = best_of(lambda data=data: formats.read(data))
        yield Row(f"Read a 2001² {kind}, mode {mode}", ours, "Pillow, decoding only", theirs, most=3)


def _pillow_bmp(maze, solution):
    blocks = maze.to_blocks().view(np.uint8)
    blocks.ravel()[maze.block_route(solution.nodes)] = 2
    image = Image.fromarray(blocks)
    image.putpalette(bytes.fromhex("ffffff b0b0f0 000000"))
    return _saved(image.convert("RGB"), "BMP")


def bmp(lab):
    for side in (30, 400, 2000):
        job = (maze := clew.generate(side, side)), clew.solve(maze)
        ours = best_of(lambda job=job: formats.write(job[0], "bmp", job[1]))
        yield Row(f"Write BMP: {side}²", ours, "Pillow", best_of(lambda job=job: _pillow_bmp(*job)), least=1)


def command(lab):
    def timed(*arguments):
        # An installed package has its bytecode.
        settings = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        run = partial(subprocess.run, [sys.executable, *arguments], env=settings, capture_output=True)
        return min(best_of(lambda: run(check=True)) for _ in range(3))

    with TemporaryDirectory() as folder:
        small, large = Path(folder, "small.txt"), Path(folder, "large.bmp")
        small.write_bytes(FIVE_BY_FIVE)
        jobs = {
            "`clew solve` on a small file": (["solve", small], 1.5),
            "`clew generate --solve` to BMP: 1000²": (
                ["generate", "--size=1000", "--solve", "-o", large],
                None,
            ),
            "`clew solve --json` on that BMP": (["solve", large, "--json"], None),
        }
        for what, (arguments, most) in jobs.items():
            ours, theirs = timed("-m", "clew", *arguments), timed("-c", "import numpy")
            yield Row(what, ours, "`import numpy`", theirs, most=most, is_race=bool(most))


def book(lab):
    # A new seed each time, since the library remembers the last books' mazes.
    setup = "from itertools import count\nfrom clew.book import Book, book_pdf\nseeds = count(1, 1000)"
    ours = lab.pyodide("book_pdf(Book(count=100, size=(30, 40), seed=next(seeds)))", setup)
    yield Row("Book, Pyodide: a PDF of 100 of 30×40 with answers", ours, "the limit", 5, most=1)
