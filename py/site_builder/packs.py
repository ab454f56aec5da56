"""Compiles the page's Python, and parts it into what every visit needs and what loads on first use."""

import gzip
import marshal
import subprocess
import zipfile
from collections import defaultdict
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .cache import cached, digest, keep, recall
from .in_pyodide import PORTABLE
from .sources import PYODIDE, Table, boot_source, core_sources, libraries_imported, library_sources

FIRST_SCREEN = ("clew.grids", "clew.model", "clew.generators", "clew.solvers", "clew.settings")
"""Any link may need any module of these, so they come with the first download."""
BEFORE_BOOT = ("encodings", "encodings.aliases", "encodings.utf_8", "sitecustomize")
"""What Python imports before `sitecustomize` can take over."""
OFTEN_NEEDED = (
    "_ast_unparse _colorize _pylong annotationlib array bisect copy decimal difflib fractions graphlib heapq "
    "pprint queue random statistics string textwrap encodings.ascii encodings.cp437 encodings.cp1252 "
    "encodings.latin_1 encodings.utf_8_sig encodings.utf_16 encodings.utf_16_be encodings.utf_16_le "
    "encodings.utf_32 encodings.utf_32_le"
)
"""The standard library imports these late, or students do. Any other module brings all the rest with it."""
OWN_PACKS = ("numpy.fft", "numpy.linalg", "numpy.ma", "numpy.random", "numpy", "png", "pydyf", "webencodings")

_RUNNER = Path(__file__).with_name("in_pyodide.mjs")


@dataclass(frozen=True)
class Packs:
    library: bytes
    """The libraries that every visit needs. They seldom change."""
    core: bytes
    on_demand: dict[str, bytes]
    """By file name."""
    faults: list[str]
    """The imports in the core that fail in Pyodide."""


def make_packs() -> Packs:
    tools = [PYODIDE / "package.json", _RUNNER, _RUNNER.with_suffix(".py")]
    compiler = digest([tool.read_bytes() for tool in tools])
    library = _compiled(compiler, library_sources()) | _compiled(compiler, boot_source())
    core, (at_start, by_the_core), faults = _compile_and_trace(compiler, library, core_sources())

    tables: dict[str, Table] = defaultdict(dict)
    for name, entry in library.items():
        is_needed = name in at_start or name in BEFORE_BOOT
        tables["library" if is_needed else _library_pack(name, by_the_core)][name] = entry
    for name, entry in core.items():
        package = _package_of(entry[0], core)
        is_needed = (name if entry[0].endswith(".py") else package) in at_start
        tables["core" if is_needed else package][name] = entry

    first_library, first_core = tables.pop("library"), tables.pop("core")
    on_demand, contents = {}, {}
    for title, table in sorted(tables.items()):
        pack = _gzipped(marshal.dumps(table, PORTABLE))
        file = f"{title}-{digest(pack)[:10]}.pack"
        on_demand[file], contents[file] = pack, list(table)
    return Packs(
        _gzipped(_boot_zip(first_library)),
        _gzipped(marshal.dumps((first_core, contents), PORTABLE)),
        on_demand,
        faults,
    )


def _compiled(compiler: str, sources: Table) -> Table:
    return cached(digest(compiler, sources), lambda: _in_pyodide("compiled", (sources,)))


def _compile_and_trace(
    compiler: str, library: Table, sources: Table
) -> tuple[Table, list[set[str]], list[str]]:
    """Pyodide compiles the modules that have changed, and then imports all that the core names."""
    keys = {name: digest(compiler, entry) for name, entry in sources.items()}
    unchanged = {name: entry for name, key in keys.items() if (entry := recall(key))}
    changed = {name: entry for name, entry in sources.items() if name not in unchanged}
    modules = [name for name, (path, _) in sources.items() if path.endswith(".py")]
    late = {name for module in modules for name in _libraries_imported(sources[module][1])}
    stages = [
        [name for name in modules if name.startswith(FIRST_SCREEN)],
        [*modules, *sorted(late), *OFTEN_NEEDED.split()],
    ]
    trace_key = digest(library, keys, stages)
    if changed or (trace := recall(trace_key)) is None:
        changed, *trace = _in_pyodide("traced", (changed, unchanged, stages), _boot_zip(library))
        for name, entry in changed.items():
            keep(keys[name], entry)
        keep(trace_key, trace)
    imported, faults = trace
    return dict(sorted((unchanged | changed).items())), list(map(set, imported)), faults


def _libraries_imported(source: bytes) -> list[str]:
    rules = Path(__file__).with_name("sources.py").read_bytes()
    return cached(digest(rules, source), lambda: libraries_imported(source))


def _library_pack(name: str, by_the_core: set[str]) -> str:
    own = (package for package in OWN_PACKS if f"{name}.".startswith(f"{package}."))
    if (pack := next(own, "stdlib")) in ("stdlib", "numpy") and name in by_the_core:
        return "often-needed"
    return pack


def _package_of(path: str, core: Table) -> str:
    name = path.rpartition("/")[0].replace("/", ".")
    while name not in core:
        name = name.rpartition(".")[0]
    return name


def _boot_zip(table: Table) -> bytes:
    """Pyodide starts from a zip. It is not compressed: gzip does better, and browsers inflate that."""
    magic = cached(digest((PYODIDE / "package.json").read_bytes()), lambda: _in_pyodide("magic_number", ()))
    rest = dict(table)
    with zipfile.ZipFile(file := BytesIO(), "w") as archive:
        for name in table:
            if name in BEFORE_BOOT:
                path, code = rest.pop(name)
                # A .pyc header with no source to check it against.
                archive.writestr(zipfile.ZipInfo(f"{path}c"), magic + bytes(12) + code)
        archive.writestr(zipfile.ZipInfo("library.table"), marshal.dumps(rest, PORTABLE))
    return file.getvalue()


def _gzipped(content: bytes) -> bytes:
    return cached(digest("gzip", content), lambda: gzip.compress(content, 9, mtime=0))


def _in_pyodide(task: str, arguments: tuple[Any, ...], boot_zip: bytes | None = None) -> Any:
    with TemporaryDirectory() as folder:
        Path(folder, "input").write_bytes(marshal.dumps(arguments, PORTABLE))
        if boot_zip:
            Path(folder, "library.zip").write_bytes(boot_zip)
        subprocess.run(["node", _RUNNER, task, folder], check=True)
        return marshal.loads(Path(folder, "output").read_bytes())
