"""Builds the whole static site into dist/."""

import base64
import hashlib
import json
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from .cache import ROOT, forget_unused
from .front_page import index_html, pictures
from .licences import licences
from .packs import Packs, make_packs
from .sources import PYODIDE

WEB = ROOT / "web"
ONLINE_ONLY = ("preview.jpg",)
"""Other sites fetch these; the page never does."""
Files = dict[str, bytes]


def digest(files: Files) -> str:
    whole = hashlib.sha256()
    for name, content in sorted(files.items()):
        whole.update(name.encode() + content)
    return whole.hexdigest()[:10]


def bundle() -> tuple[Files, dict[str, list[str]]]:
    """The page's scripts and styles; and the npm "packages" in them and the first screen's "chunks"."""
    with TemporaryDirectory() as folder:
        listed = subprocess.run(
            ["node", ROOT / "py/site_builder/bundle.mjs", folder],
            cwd=ROOT,
            check=True,
            stdout=subprocess.PIPE,
        )
        return {path.name: path.read_bytes() for path in Path(folder).iterdir()}, json.loads(listed.stdout)


def icon(size: int) -> bytes:
    """icon.svg as a PNG, which installing the site needs."""
    unit = 32
    picture = Image.new("RGB", (32 * unit, 32 * unit), "#c8381c")
    spiral = [
        (x * unit, y * unit)
        for x, y in [
            (16, 16),
            (20, 16),
            (20, 12),
            (12, 12),
            (12, 20),
            (24, 20),
            (24, 8),
            (8, 8),
            (8, 24),
            (24, 24),
        ]
    ]
    pen = ImageDraw.Draw(picture)
    pen.line(spiral, "white", 2 * unit)
    for corner in spiral:
        pen.circle(corner, unit - 0.5, "white")
    picture.resize((size, size)).save(file := BytesIO(), "PNG")
    return file.getvalue()


def service_worker(files: Files) -> bytes:
    hashes = {
        name: f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
        for name, content in files.items()
        if name not in ONLINE_ONLY
    }
    build = json.dumps({"name": digest(files), "hashes": hashes}, indent=2)
    return (WEB / "sw.js").read_text(encoding="utf-8").replace('JSON.parse("%BUILD%")', build).encode()


def site_files(packs: Packs) -> Files:
    """All but the service worker. Folders and packs are named by their content, so builds never mix."""
    app, contents = bundle()
    app["core.pack"] = packs.core
    runtime = {
        "library.pack": packs.library,
        "pyodide.asm.js": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
    }
    app_folder, runtime_folder = f"app-{digest(app)}/", f"runtime-{digest(runtime)}/"
    download_bytes = len(packs.core) + len(packs.library) + len(runtime["pyodide.asm.wasm"])
    return {
        **{app_folder + name: content for name, content in sorted(app.items())},
        **{runtime_folder + name: content for name, content in runtime.items()},
        **{f"packs/{name}": content for name, content in packs.on_demand.items()},
        **{name: (WEB / name).read_bytes() for name in ("icon.svg", "manifest.webmanifest")},
        **{f"icon-{size}.png": icon(size) for size in (192, 512)},
        **pictures(),
        "index.html": index_html(app_folder, runtime_folder, download_bytes, contents["chunks"]),
        "licences.txt": licences(contents["packages"]).encode(),
    }


def write_site(files: Files, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    for name, content in {**files, "sw.js": service_worker(files)}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def main() -> None:
    packs = make_packs()
    write_site(site_files(packs), ROOT / "dist")
    forget_unused()
    if packs.faults:
        sys.exit("\n".join(["Built dist/, but these imports would fail in the page:", *packs.faults]))
    print("Built dist/")


if __name__ == "__main__":
    main()
