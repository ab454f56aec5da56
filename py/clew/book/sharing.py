"""A book's settings as the value of `book` in a link."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from typing import Any

from ..errors import MazeError

_MOST_BYTES = 20_000_000


def pack_settings(texts: Mapping[str, Any]) -> str:
    """`texts` are as `book_from` takes them. They need not be valid, so that a draft survives a reload."""
    content = json.dumps(texts, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    return urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


def unpack_settings(packed: str) -> dict[str, Any]:
    try:
        texts = json.loads(zlib.decompressobj().decompress(urlsafe_b64decode(packed + "=="), _MOST_BYTES))
        chapters = texts.pop("chapters", [])
        if all(isinstance(text, str) for each in (texts, *chapters) for text in each.values()):
            return {**texts, "chapters": list(chapters)}
    except (ValueError, TypeError, AttributeError, RecursionError, zlib.error):
        pass
    raise MazeError("The link's book is damaged or cut short.")
