"""Fills in index.html, and draws the pictures that it refers to."""

import json
import os

from clew.app import serialise
from clew.app.catalogue import catalogue, stock_scene

from .cache import ROOT

SITE_ADDRESS = os.environ.get("CLEW_SITE_URL", "").rstrip("/")
"""Where the site will be served. A link's preview needs its picture's whole address."""


def pictures() -> dict[str, bytes]:
    """Files to lie beside index.html, by path."""
    return {}


def index_html(app: str, runtime: str, download_bytes: int, chunks: list[str]) -> bytes:
    text, *arrays = serialise(stock_scene())
    build = {
        "files": {
            "runtime": runtime,
            "core": f"{app}core.pack",
            "worker": f"{app}worker.js",
            "bytes": download_bytes,
        },
        "stock": {
            "json": text,
            "arrays": [{"type": str(array.dtype), "values": array.tolist()} for array in arrays],
        },
        "catalogue": catalogue(),
    }
    data = json.dumps(build, separators=(",", ":")).replace("<", "\\u003c")
    return (
        (ROOT / "web/index.html")
        .read_text(encoding="utf-8")
        .replace("%PRELOADS%", "".join(f'<link rel="modulepreload" href="%APP%{name}">' for name in chunks))
        .replace("%APP%", app)
        .replace("%SITE%", SITE_ADDRESS or ".")
        .replace("%BUILD%", data)
        .encode()
    )
