"""The one entry point for the page's worker: JSON and flat arrays in, JSON and flat arrays out."""

import json
from importlib import import_module
from typing import Any

import numpy as np

from .. import progress
from ..arrays import Array
from ..errors import MazeError

_CALLS = {
    "making": ("open_link", "share", "generate", "blank", "set_solver", "type_ends", "move_end", "edit"),
    "studying": ("trace", "compare", "inspect", "heat", "analyse", "way_on", "run_code"),
    "files": ("open_file", "open_picture", "export", "export_formats", "preview", "as_text", "sheet", "book"),
}
_MODULE_OF = {name: module for module, names in _CALLS.items() for name in names}


def call(name: str, arguments: str, listener: progress.Listener | None = None, **buffers: Any) -> list[Any]:
    """Run a call. The result is its reply as JSON, followed by the arrays that the reply refers to."""
    function = getattr(import_module(f".{_MODULE_OF[name]}", __name__), name)
    try:
        with progress.listening(listener):
            return serialise(function(**json.loads(arguments), **buffers))
    except MazeError as error:
        choices = {label: vars(hints) for label, hints in getattr(error, "choices", {}).items()}
        return serialise({"error": str(error), "choices": choices})


def warm_up() -> None:
    """Import what the first screen needs, so that the first click is as quick as the rest."""
    import_module(".making", __name__)
    import_module("..generators.division", __name__)


def serialise(reply: dict[str, Any]) -> list[Any]:
    """Each array or bytes value is replaced by {"$array": its position among the arrays}."""
    arrays: list[Array] = []

    def set_aside(value: Array | bytes | np.generic) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        flat = np.ascontiguousarray(
            value if isinstance(value, np.ndarray) else np.frombuffer(value, np.uint8)
        )
        arrays.append((flat.view(np.uint8) if flat.dtype == bool else flat).ravel())
        return {"$array": len(arrays) - 1}

    return [json.dumps(reply, default=set_aside), *arrays]
