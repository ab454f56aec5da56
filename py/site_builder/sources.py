"""Gathers the Python that the page can import: the standard library, NumPy, small packages and the core."""

import ast
import zipfile
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path, PurePosixPath

from .cache import ROOT

Table = dict[str, tuple[str, bytes]]
"""The path and content of each module, by its name; and of each data file, by its path."""

PYODIDE = ROOT / "node_modules/pyodide"
PURE_PACKAGES = ("pydyf", "pypng", "webencodings")
NATIVE_ONLY = ("PIL", "tqdm", "resource")
"""The core may import these inside functions that the page never calls."""
_BUILD_TOOLS = {"tests", "f2py", "_pyinstaller", "conftest.py"}


def numpy_wheel() -> Path:
    return next((ROOT / ".cache/wheels").glob("numpy-*.whl"))


def is_module(path: str) -> bool:
    return path.endswith((".py", ".so"))


def _table(files: Iterable[tuple[str, bytes]]) -> Table:
    def name(path: str) -> str:
        return path.partition(".")[0].replace("/", ".").removesuffix(".__init__") if is_module(path) else path

    return {name(path): (path, content) for path, content in sorted(files)}


def library_sources() -> Table:
    files = []
    for archive in map(zipfile.ZipFile, (PYODIDE / "python_stdlib.zip", numpy_wheel())):
        with archive:
            paths = filter(is_module, archive.namelist())
            files += [(path, archive.read(path)) for path in paths if _is_for_users(path)]
    for package in PURE_PACKAGES:
        own = distribution(package).files or ()
        files += [(file.as_posix(), file.read_binary()) for file in own if file.suffix == ".py"]
    return _table(files)


def _is_for_users(path: str) -> bool:
    return _BUILD_TOOLS.isdisjoint(path.split("/")) and "_tests.cpython" not in path


def boot_source() -> Table:
    return _table([("sitecustomize.py", (ROOT / "web/python/sitecustomize.py").read_bytes())])


def core_sources() -> Table:
    """Every file of the package, fonts too, but for the command and the fonts that only it needs."""
    left_out = {"cli", "spare_fonts", "__main__.py", "__pycache__", "py.typed"}
    paths = (PurePosixPath(*file.relative_to(ROOT / "py").parts) for file in (ROOT / "py/clew").rglob("*"))
    return _table(
        (str(path), file.read_bytes())
        for path in paths
        if (file := ROOT / "py" / path).is_file() and left_out.isdisjoint(path.parts)
    )


def libraries_imported(source: bytes) -> list[str]:
    """What a module of the core imports from outside it, inside functions too."""
    names: set[str] = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.add(node.module)
    return sorted(name for name in names if name.partition(".")[0] not in NATIVE_ONLY)
