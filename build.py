#!/usr/bin/env python3
"""Set up, build, serve and test Clew. It needs only Python 3.11 or later and Node 20 or later."""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PIP = (PYTHON, "-m", "pip", "--quiet", "--disable-pip-version-check")
CACHE = ROOT / ".cache"
# The slow browser tests stand together, so an idle process takes some over.
TESTS = ("pytest", "-n", "auto", "--maxprocesses", "4", "--dist", "worksteal")


def run(*command: str | Path) -> None:
    program = shutil.which(command[0]) or sys.exit(f"build.py needs {command[0]} on the PATH.")
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "py")}
    if status := subprocess.run([program, *command[1:]], cwd=ROOT, env=environment).returncode:
        sys.exit(status)


def once_for(lock: str, folder: Path, install: Callable[[], None]) -> None:
    """Install into `folder`, unless it already holds what this lock file lists."""
    stamp, digest = (
        folder / f".{Path(lock).stem}.stamp",
        hashlib.sha256((ROOT / lock).read_bytes()).hexdigest(),
    )
    if not stamp.exists() or stamp.read_text() != digest:
        print(f"Installing {lock} …", flush=True)
        install()
        stamp.write_text(digest)


def download_numpy() -> None:
    shutil.rmtree(CACHE / "wheels", ignore_errors=True)
    target = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14", "--only-binary=:all:")
    run(
        *PIP,
        "download",
        "--no-deps",
        *target,
        "-r",
        "py/site_builder/requirements/browser.txt",
        "-d",
        CACHE / "wheels",
    )


def set_up(group: str) -> None:
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    lock = f"py/site_builder/requirements/{group}.txt"
    once_for(lock, VENV, lambda: run(*PIP, "install", "--no-deps", "--require-hashes", "-r", lock))
    once_for("package-lock.json", ROOT / "node_modules", lambda: run("npm", "ci", "--no-audit", "--no-fund"))
    once_for("py/site_builder/requirements/browser.txt", CACHE / "wheels", download_numpy)


def check() -> None:
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    for platform in ("linux", "win32"):
        run(PYTHON, "-m", "mypy", "--platform", platform, "--cache-dir", f".mypy_cache/{platform}")
    run("npm", "run", "--silent", "check")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "command",
        nargs="?",
        default="build",
        choices=["build", "serve", "test", "bench", "browsers"],
        help="build dist/ (the default); serve it; run every check; benchmark; or try Firefox and WebKit",
    )
    parser.add_argument(
        "options", nargs=argparse.REMAINDER, help="a port for serve; pytest's or bench's options"
    )
    given = parser.parse_args()
    set_up({"build": "build", "serve": "build", "bench": "bench"}.get(given.command, "test"))
    if given.command == "test":
        check()
    run(PYTHON, "-m", "site_builder.site")
    if given.command == "serve":
        run(PYTHON, "-m", "site_builder.server", *given.options)
    elif given.command == "browsers":
        run(PYTHON, "-m", "pytest", "tests/other_browsers/flows.py", *given.options)
    elif given.command != "build":
        run(PYTHON, "-m", "site_builder.chromium")
        tool = TESTS if given.command == "test" else ("tests.bench",)
        run(PYTHON, "-m", *tool, *given.options)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("build.py needs Python 3.11 or later.")
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
