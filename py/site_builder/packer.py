"""Runs inside Pyodide at build time, and compiles what the page imports into bytecode."""

import marshal
import sys
import zipfile
from collections.abc import Iterable
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import Any

NUMPY_CORE = "numpy._core._multiarray_umath"
AT_START = ("encodings", "importlib", "types", "warnings", "_py_warnings", "sitecustomize")
"""What is imported before `sitecustomize` can take over."""
OPTIONAL = ("ssl", "bz2", "lzma", "compression")
"""The standard library does without these if they are missing."""
FOR_STUDENTS = (
    "abc array bisect collections copy dataclasses decimal enum fractions functools graphlib heapq itertools "
    "json math numbers operator pprint queue random re statistics string textwrap time typing"
)
IMPORTED_LATE = (
    "_ast_unparse _colorize _py_warnings _pylong annotationlib difflib numpy.ma png webencodings "
    "encodings.ascii encodings.cp437 encodings.latin_1 encodings.utf_16_be encodings.utf_16_le "
    "encodings.utf_32 encodings.utf_32_le"
)


def _compiled(source: str | bytes, path: str) -> tuple[str, bytes]:
    """The path and the marshalled code, which has no docstrings."""
    return path, marshal.dumps(compile(source, path, "exec", dont_inherit=True, optimize=2))


def _modules_in(folder: Path) -> Iterable[Path]:
    return (
        path for path in sorted(folder.rglob("*.py")) if "cli" not in path.parts and path.stem != "__main__"
    )


def pack() -> None:
    """Reads the folders mounted at /core, /boot and /packages, and writes to /out."""
    sys.dont_write_bytecode = True
    sys.path[:0] = ["/core", "/packages"]
    core = {}
    for file in _modules_in(Path("/core/clew")):
        path = file.relative_to("/core")
        name = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
        core[name] = _compiled(file.read_bytes(), str(path))
    Path("/out/core.table").write_bytes(marshal.dumps(core))

    for name in [*core, *FOR_STUDENTS.split(), *IMPORTED_LATE.split()]:
        import_module(name)
    library = _library()
    # Pyodide starts from a zip. It is not compressed: gzip does better, and browsers inflate that.
    with zipfile.ZipFile("/out/library.zip", "w") as archive:
        for name in [name for name in library if name.partition(".")[0] in AT_START]:
            source, code = library.pop(name)
            # A .pyc header with no source to check it against.
            archive.writestr(zipfile.ZipInfo(f"{source}c"), MAGIC_NUMBER + bytes(12) + code)
        archive.writestr(zipfile.ZipInfo("library.table"), marshal.dumps(library))


def _library() -> dict[str, tuple[str, bytes]]:
    """Every module that has been imported by now, other than the core."""
    extension = Path(str(sys.modules[NUMPY_CORE].__file__))
    library = {
        NUMPY_CORE: (extension.name, extension.read_bytes()),
        "sitecustomize": _compiled(Path("/boot/sitecustomize.py").read_bytes(), "sitecustomize.py"),
    }
    specs: list[Any] = [getattr(module, "__spec__", None) for _, module in sorted(sys.modules.items())]
    for spec in specs:
        if spec and str(spec.origin).endswith(".py") and not spec.origin.startswith(("/core", "/tools")):
            ending = "/__init__.py" if spec.submodule_search_locations else ".py"
            path = spec.name.replace(".", "/") + ending
            library[spec.name] = _compiled(spec.loader.get_data(spec.origin), path)
    return {name: module for name, module in library.items() if name.partition(".")[0] not in OPTIONAL}
