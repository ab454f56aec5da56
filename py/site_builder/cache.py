"""Keeps the results of the build's slow steps, under a hash of what went into them."""

import hashlib
import marshal
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from .in_pyodide import PORTABLE

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / ".cache/build"
UNUSED_SECONDS = 7 * 24 * 3600

Result = TypeVar("Result")


def digest(*values: Any) -> str:
    return hashlib.sha256(marshal.dumps(values, PORTABLE)).hexdigest()[:16]


def recall(key: str) -> Any:
    """None if nothing is kept under the key."""
    if not (file := FOLDER / key).exists():
        return None
    file.touch()
    return marshal.loads(file.read_bytes())


def keep(key: str, result: Any) -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    # Another build may be reading it.
    draft = FOLDER / f"{key}.{os.getpid()}"
    draft.write_bytes(marshal.dumps(result, PORTABLE))
    draft.replace(FOLDER / key)


def cached(key: str, make: Callable[[], Result]) -> Result:
    if (result := recall(key)) is None:
        keep(key, result := make())
    return result


def forget_unused() -> None:
    for file in FOLDER.glob("?" * len(digest())):
        if file.stat().st_mtime < time.time() - UNUSED_SECONDS:
            file.unlink(missing_ok=True)
