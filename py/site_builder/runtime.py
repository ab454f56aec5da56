"""Makes the Python that the page runs: Pyodide, a trimmed library with NumPy, and the core."""

import gzip
import shutil
import subprocess
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import png
import webencodings

ROOT = Path(__file__).resolve().parents[2]
PYODIDE = ROOT / "node_modules/pyodide"


def numpy_wheel() -> Path:
    return next((ROOT / ".cache/wheels").glob("numpy-*.whl"))


def python_files() -> tuple[dict[str, bytes], bytes]:
    """The runtime's files, which seldom change, and the core's pack."""
    with TemporaryDirectory() as scratch:
        packages, out = Path(scratch, "packages"), Path(scratch)
        with zipfile.ZipFile(numpy_wheel()) as wheel:
            wheel.extractall(packages)
        shutil.copy(png.__file__, packages)
        shutil.copytree(Path(webencodings.__file__).parent, packages / "webencodings")
        mounts = {
            "core": ROOT / "py",
            "boot": ROOT / "web/python",
            "tools": ROOT / "py/site_builder",
            "packages": packages,
        }
        folders = [f"{name}={folder}" for name, folder in {**mounts, "out": out}.items()]
        subprocess.run(["node", ROOT / "py/site_builder/pack.mjs", *folders], check=True)
        library, core = (
            gzip.compress((out / name).read_bytes(), 9, mtime=0) for name in ("library.zip", "core.table")
        )
    pyodide = {"pyodide.asm.js": "pyodide.asm.mjs", "pyodide.asm.wasm": "pyodide.asm.wasm"}
    return {
        **{name: (PYODIDE / own).read_bytes() for name, own in pyodide.items()},
        "library.pack": library,
    }, core
