"""The one entry point for the page's worker: JSON and flat arrays in, JSON and flat arrays out."""

import json
from importlib import import_module
from typing import Any

import numpy as np

from .. import progress
from ..arrays import Array
from ..errors import MazeError


def call(name: str, arguments: str, listener: progress.Listener | None = None, **buffers: Any) -> list[Any]:
    """Run "module.function". The result is its reply as JSON, followed by the arrays that it refers to."""
    module, _, attribute = name.rpartition(".")
    function = getattr(import_module(f".{module}", __name__), attribute)
    try:
        with progress.listening(listener):
            return serialise(function(**json.loads(arguments), **buffers))
    except MazeError as error:
        return serialise({"error": str(error)})


def warm_up() -> None:
    """Import what the first screen needs, so that the first click is as quick as the rest."""
    for module in (".making", ".recipes", "..generators.division"):
        import_module(module, __name__)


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
