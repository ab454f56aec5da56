"""Installs with no network: the build backend and the dependencies are those of the test environment."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "--isolated", "--disable-pip-version-check", "--no-cache-dir"]
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def as_wheel(project):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", project.parent, project)
    (wheel,) = project.parent.glob("clew-*-py3-none-any.whl")
    return wheel


def as_git_url(project):
    git = ["git", "-C", project, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Add Clew"]:
        run(*git, *step)
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize("packaged", [as_wheel, as_git_url])
def test_it_installs_and_runs_outside_the_checkout(packaged, tmp_path, monkeypatch):
    # A git hook sets variables that would point git at the checkout.
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    project, target = tmp_path / "project", tmp_path / "installed"
    shutil.copytree(ROOT / "py", project / "py", ignore=shutil.ignore_patterns("__pycache__"))
    for name in "pyproject.toml", "README.md", "LICENSE", ".gitignore":
        shutil.copy(ROOT / name, project)
    monkeypatch.chdir(tmp_path)
    run(*PIP, "install", *OFFLINE, "--no-compile", "--target", target, packaged(project))

    monkeypatch.setenv("PYTHONPATH", str(target))
    assert Path(run(sys.executable, "-c", "import clew; print(clew.__file__)").strip()).is_relative_to(target)
    sources = {path.relative_to(project / "py") for path in (project / "py/clew").rglob("*")}
    assert [path for path in sources if not (target / path).exists()] == []
    command = target / "bin" / "clew"
    run(command, "generate", "--size", "12x9", "-o", "maze.txt")
    result = json.loads(run(command, "solve", "maze.txt", "--json", "-o", "maze.bmp"))
    with Image.open("maze.bmp") as picture:
        assert picture.size == (25, 19)
        assert {picture.getpixel((column, row)) for row, column in result["path"]} == {(0, 0, 0)}
