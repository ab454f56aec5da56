"""Builds the whole static site into dist/."""

import base64
import hashlib
import json
import shutil
import subprocess
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from clew.app import serialise
from clew.app.catalogue import catalogue, stock_scene

from .licences import licences
from .runtime import ROOT, python_files

WEB = ROOT / "web"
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


def page(app: str, runtime: str, download_bytes: int, chunks: list[str]) -> bytes:
    text, *arrays = serialise(stock_scene())
    build = {
        "files": {
            "runtime": runtime,
            "core": f"{app}core.pack",
            "worker": f"{app}worker.js",
            "bytes": download_bytes,
        },
        "stock": {
            "json": text,
            "arrays": [{"type": str(array.dtype), "values": array.tolist()} for array in arrays],
        },
        "catalogue": catalogue(),
    }
    data = json.dumps(build, separators=(",", ":")).replace("<", "\\u003c")
    return (
        (WEB / "index.html")
        .read_text(encoding="utf-8")
        .replace("%PRELOADS%", "".join(f'<link rel="modulepreload" href="%APP%{name}">' for name in chunks))
        .replace("%APP%", app)
        .replace("%BUILD%", data)
        .encode()
    )


def service_worker(files: Files) -> bytes:
    hashes = {
        name: f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
        for name, content in files.items()
    }
    build = json.dumps({"name": digest(files), "hashes": hashes}, indent=2)
    return (WEB / "sw.js").read_text(encoding="utf-8").replace('JSON.parse("%BUILD%")', build).encode()


def site_files() -> Files:
    """Everything but the service worker. Folders are named by their content, so builds never mix."""
    runtime, core = python_files()
    app, contents = bundle()
    app["core.pack"] = core
    app_folder, runtime_folder = f"app-{digest(app)}/", f"runtime-{digest(runtime)}/"
    download_bytes = len(core) + len(runtime["library.pack"]) + len(runtime["pyodide.asm.wasm"])
    return {
        **{app_folder + name: content for name, content in sorted(app.items())},
        **{runtime_folder + name: content for name, content in runtime.items()},
        **{name: (WEB / name).read_bytes() for name in ("icon.svg", "manifest.webmanifest")},
        **{f"icon-{size}.png": icon(size) for size in (192, 512)},
        "index.html": page(app_folder, runtime_folder, download_bytes, contents["chunks"]),
        "licences.txt": licences(contents["packages"]).encode(),
    }


def write_site(files: Files, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    for name, content in {**files, "sw.js": service_worker(files)}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


if __name__ == "__main__":
    write_site(site_files(), ROOT / "dist")
    print("Built dist/")
