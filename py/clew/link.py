"""What is on screen <-> the fragment of a link. docs/links.md describes the format."""

import re
import zlib
from collections.abc import Mapping
from urllib.parse import parse_qsl

from .errors import MazeError, choose
from .solvers import SOLVERS
from .work import Work

VERSION = 1
CHAT_LIMIT = 2000
"""Chat programs break links that are longer than this."""
MAX_COMPARED = 4

View = dict[str, str]
"""How the work is being looked at. A setting at its default is left out."""

_VIEW_CHOICES = {
    "mode": ("solve", "compare", "code", "edit", "play"),
    "replay": ("search", "carving"),
    "look": ("thin", "blocks"),
    "heat": ("1",),
    "route": ("hidden",),
}
_VIEW_KEYS = (*_VIEW_CHOICES, "versus", "step")


def encode(work: Work, view: Mapping[str, str] | None = None) -> str:
    """The fragment, without its "#"."""
    body = _join({**work.parameters, **_checked_view(view or {})})
    return f"v={VERSION}&check={_checksum(body)}&{body}"


def decode(fragment: str) -> tuple[Work, View]:
    """The work and view in a fragment. A damaged link is an error, never another maze."""
    try:
        given = _verified(fragment.removeprefix("#"))
        view = _checked_view({name: given.pop(name) for name in _VIEW_KEYS if name in given})
        return Work.from_parameters(given), view
    except MazeError as error:
        raise MazeError(f"This link cannot be opened. {error}") from None


def _join(parameters: Mapping[str, str]) -> str:
    return "&".join(f"{name}={value}" for name, value in parameters.items())


def _checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode(errors='replace')) & 0xFFFFFF:06x}"


def _verified(fragment: str) -> dict[str, str]:
    pairs = parse_qsl(fragment, keep_blank_values=True)
    given = dict(pairs)
    version = given.pop("v", "")
    if version != str(VERSION):
        if re.fullmatch("[1-9][0-9]*", version):
            raise MazeError("It was made by a newer version of Clew: reload the page to update.")
        raise MazeError(f"It does not begin with v={VERSION}, so it is damaged or not a Clew link.")
    if len(given) + 1 < len(pairs):
        raise MazeError("It gives a setting twice.")
    # The check comes first in a link, so that cutting the link short cannot remove it.
    if "check" in given and given.pop("check") != _checksum(_join(given)):
        raise MazeError(
            "It was cut short or changed on the way. To edit a link by hand, delete its check=… part."
        )
    return given


def _checked_view(view: Mapping[str, str]) -> View:
    for name, value in view.items():
        if name == "step":
            if not (value.isascii() and value.isdecimal() and len(value) < 10):
                raise MazeError(f"The step must be a whole number, not {value[:40]!r}.")
        elif name == "versus":
            solvers = [choose(SOLVERS, solver, "solver") for solver in value.split(",")]
            if len(solvers) > MAX_COMPARED:
                raise MazeError(f"At most {MAX_COMPARED} solvers can be compared.")
        else:
            choose(dict.fromkeys(choose(_VIEW_CHOICES, name, "view setting")), value, name)
    return dict(view)
