import ast
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import clew

ROOT = Path(__file__).parents[2]
SOURCE = ROOT / "py"
LAYERS = [
    {"arrays", "errors", "progress"},
    {"declared", "places"},
    {"grids"},
    {"model"},
    {"generators"},
    {"solvers"},
    {"drawing"},
    {"formats"},
    {"settings"},
    {"student", "lecture"},
    {"work"},
    {"link"},
    {"book"},
    {"app", "cli", "__init__"},
    {"__main__"},
]
"""A part of the package imports only from earlier layers."""
LIBRARIES = {
    "numpy": "numpy",
    "PIL": "pillow",
    "png": "pypng",
    "pydyf": "pydyf",
    "tqdm": "tqdm",
    "webencodings": "webencodings",
}


def imports_of(path):
    """The dotted names that a file imports, inside functions too."""
    package = ".".join(path.relative_to(SOURCE).parent.parts)
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


IMPORTS = {
    path.relative_to(SOURCE).with_suffix("").parts: set(imports_of(path))
    for path in SOURCE.glob("clew/**/*.py")
}
# A notebook asks the maze itself for its picture: the one exception, which that file explains.
IMPORTS["clew", "model", "display"] = set()
# The page's call for a book has the browser set the text that the embedded fonts lack.
IMPORTS["clew", "app", "book"].remove("js.OffscreenCanvas")


def test_imports_run_one_way():
    level = {part: number for number, layer in enumerate(LAYERS) for part in layer}
    assert {module[1] for module in IMPORTS} <= level.keys()
    upward = [
        f"{'.'.join(module)} imports {name}"
        for module, names in IMPORTS.items()
        for name in names
        if name.startswith("clew.")
        and (part := name.split(".")[1]) != module[1]
        and level[part] >= level[module[1]]
    ]
    assert upward == []


def test_no_modules_import_each_other_in_a_circle():
    needs = {
        ".".join(module): {*names, *(name.rpartition(".")[0] for name in names)}
        for module, names in IMPORTS.items()
    }
    order = list(TopologicalSorter(needs).static_order())
    assert order.index("clew.model.maze") < order.index("clew.link")


def test_the_core_imports_only_its_declared_libraries_and_never_the_browser():
    outside = {name.split(".")[0] for names in IMPORTS.values() for name in names} - {"clew"}
    assert outside.isdisjoint({"js", "pyodide", "pyodide_js"})
    assert outside - sys.stdlib_module_names == LIBRARIES.keys()
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert {requirement.split(">")[0] for requirement in declared} == set(LIBRARIES.values())


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import clew.cli", {"numpy"}),
        ("import clew.app, clew; clew.solve(clew.generate(5, 5))", {"PIL", "tqdm", "numpy.random"}),
    ],
)
def test_libraries_load_only_when_needed(code, unwanted):
    script = f"import sys; {code}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=SOURCE, text=True).split()
    assert "clew" in loaded and unwanted.isdisjoint(loaded)


def test_every_public_name_is_there():
    assert [getattr(clew, name).__name__ for name in dir(clew)] == clew.__all__
    assert not hasattr(clew, "nothing")
