"""The steps of the build that run inside Pyodide, since bytecode belongs to one version of Python."""

import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    # An import here would count as one that the page needs at its start.
    from collections.abc import Callable
    from typing import Any

    from .sources import Table

PORTABLE = 2
"""A version of marshal's format that every Python reads."""


def compiled(sources: "Table") -> "Table":
    """The same table, with marshalled code in place of source. The code has no docstrings."""
    return {
        name: (path, marshal.dumps(compile(content, path, "exec", dont_inherit=True, optimize=2)))
        if path.endswith(".py")
        else (path, content)
        for name, (path, content) in sources.items()
    }


def magic_number() -> bytes:
    """What this Python's .pyc files begin with."""
    from importlib.util import MAGIC_NUMBER

    return MAGIC_NUMBER


def traced(
    changed: "Table", unchanged: "Table", stages: list[list[str]]
) -> tuple["Table", list[list[str]], list[str]]:
    """The changed modules, compiled; all that is imported by the end of each stage; and what failed."""
    changed = compiled(changed)
    boot = sys.modules["sitecustomize"]
    boot.packed.add(unchanged | changed)
    boot.start()
    imported, faults = [], []
    for names in stages:
        for name in names:
            try:
                __import__(name)
            except Exception as error:
                faults.append(f"{name}: {error!r}")
        imported.append(sorted(boot.packed.imported))
    return changed, imported, faults


def run(task: "Callable[..., Any]") -> None:
    with open("/job/input", "rb") as given, open("/job/output", "wb") as result:  # noqa: PTH123
        result.write(marshal.dumps(task(*marshal.loads(given.read())), PORTABLE))
