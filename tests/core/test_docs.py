"""The manual's examples run, and its links lead somewhere."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from urllib.parse import unquote

import pytest

from clew import link
from clew.cli import SUBCOMMANDS, main
from clew.declared import names_of
from clew.drawing.style import Style
from clew.generators import GENERATORS
from clew.generators.masks import OUTLINES
from clew.grids import GRIDS
from clew.model.parameters import WALL_KEYS
from clew.settings.in_links import RECIPE_KEYS
from clew.settings.recipe import Recipe
from clew.solvers import SOLVERS, Tuning, analysis

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return page.read_text(encoding="utf-8")


@every_page
def test_the_examples_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "py"), prepend=os.pathsep)
    text, names = text_of(page), {"__name__": "__main__"}
    for block in FENCE.finditer(text):
        language, code = block[2], re.sub(f"(?m)^{block[1]}", "", block[3])
        above = text.count("\n", 0, block.start(3))
        if language in ("python", "pycon") and code.startswith(">>>"):
            example = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), above)
            assert not doctest.DocTestRunner(verbose=False).run(example, clear_globs=False).failed
            names = example.globs
        elif language == "python":
            exec(compile("\n" * above + code, page, "exec"), names)
        elif language == "sh":
            for line in re.findall(r"(?m)^clew .*", code.replace("\\\n", "")):
                command = re.sub(
                    r"(^|\| )clew ", lambda at: f"{at[1]}{shlex.quote(sys.executable)} -m clew ", line
                )
                done = subprocess.run(command, shell=True, capture_output=True)
                assert done.returncode == 0, f"{line}\n{done.stderr.decode()}"


@every_page
def test_relative_links_resolve(page):
    found = re.findall(r"""\]\(<?([^)\s>]+)|(?:src|srcset|href)="([^"]+)""", FENCE.sub("", text_of(page)))
    for address in (unquote("".join(parts)) for parts in found):
        if not re.match("[a-z]+:", address):
            name, _, anchor = address.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), address
            if anchor and target.suffix == ".md":
                headings = re.findall(r"(?m)^#+ (.*)", FENCE.sub("", text_of(target)).lower())
                assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings], (
                    address
                )


def test_the_docstring_examples_run():
    paths = [path for path in (ROOT / "py/clew").rglob("*.py") if ">>> " in text_of(path)]
    for path in paths:
        name = ".".join(path.relative_to(ROOT / "py").with_suffix("").parts).removesuffix(".__init__")
        assert not doctest.testmod(import_module(name), verbose=False).failed
    assert paths


MANUAL = "".join(map(text_of, PAGES))


def undocumented(names, text=MANUAL):
    """A setting is written with hyphens in the command and in links, and with underscores in Python."""
    return sorted(name for name in names if not re.search(f"(`|--){name.replace('-', '[-_]')}\\b", text))


def test_the_manual_and_the_command_have_the_same_options(capsys):
    for command in SUBCOMMANDS:
        with pytest.raises(SystemExit):
            main([command, "--help"])
    options = set(re.findall(r"(?m)^  (?:-\w[^,\n]*, )?--([a-z-]+)", capsys.readouterr().out))
    assert undocumented(options) == []
    shown = re.findall(r"--([a-z][a-z-]+)", text_of(ROOT / "docs/library.md"))
    assert set(shown) <= options


def test_every_algorithm_setting_and_limit_is_documented():
    settings = [name for holder in (Recipe, Tuning, Style) for name in names_of(holder)]
    assert undocumented([*GENERATORS, *SOLVERS, *GRIDS, *OUTLINES, *settings]) == []
    assert undocumented(analysis.Analysis.__annotations__) == []
    limits = [grid.max_side for grid in GRIDS.values()]
    limits += [generator.max_cells for generator in GENERATORS.values() if generator.max_cells]
    assert set(limits) <= set(map(int, re.findall(r"\d+", MANUAL.replace(",", ""))))


def test_every_part_of_a_link_is_documented():
    own_keys = {*RECIPE_KEYS, *WALL_KEYS, *link._VIEW_KEYS} - names_of(Recipe) - names_of(Style)
    assert undocumented(own_keys, text_of(ROOT / "docs/links.md")) == []
