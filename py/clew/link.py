"""What is on screen <-> the fragment of a link. docs/links.md describes the format."""

import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from urllib.parse import parse_qsl, quote

from .declared import from_text, names_of
from .drawing.style import Style
from .errors import MazeError, choose
from .solvers import SOLVERS, Tuning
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
    "heat": ("1", "arrows"),
    "route": ("hidden",),
    "think": ("1", "guess"),
    "require": ("any", "fewest", "cheapest"),
    "embed": ("1",),
    "fog": ("1",),
}
_STYLE_KEYS = names_of(Style)
_FREE_KEYS = {"book", "lesson"}
"""Their panels check these."""
_VIEW_KEYS = {*_VIEW_CHOICES, *_STYLE_KEYS, *_FREE_KEYS, "versus", "step"}


def encode(work: Work, view: Mapping[str, str] | None = None) -> str:
    """The fragment, without its "#"."""
    return seal({**work.parameters, **_checked_view(view or {})})


def seal(parameters: Mapping[str, str]) -> str:
    """The fragment with these parameters, after its version and its check."""
    body = "&".join(f"{name}={quote(value, ',:', errors='replace')}" for name, value in parameters.items())
    return f"v={VERSION}&check={_checksum(parameters)}&{body}"


def decode(fragment: str) -> tuple[Work, View]:
    """The work and view in a fragment. A damaged link is an error, never another maze."""
    parameters, view = split(fragment)
    with _opening():
        return Work.from_parameters(parameters), view


def split(fragment: str) -> tuple[dict[str, str], View]:
    """The work's parameters and the view, without making the maze."""
    with _opening():
        given = _verified(fragment.removeprefix("#"))
        view = _checked_view({name: value for name, value in given.items() if name in _VIEW_KEYS})
    return {name: value for name, value in given.items() if name not in view}, view


def contenders(versus: str) -> list[tuple[str, dict[str, str]]]:
    """Each solver of a comparison, and its settings as text: "bfs,astar~heuristic:zero~weight:2"."""
    entries = [entry.split("~") for entry in versus.split(",", MAX_COMPARED)]
    if len(entries) > MAX_COMPARED:
        raise MazeError(f"At most {MAX_COMPARED} solvers can be compared.")
    found = []
    for solver, *pairs in entries:
        choose(SOLVERS, solver, "solver")
        settings = {name: value for name, _, value in (pair.partition(":") for pair in pairs)}
        for name in settings:
            choose(dict.fromkeys(sorted(names_of(Tuning))), name, "setting of a solver")
        Tuning(**from_text(Tuning, settings))
        found.append((solver, settings))
    return found


@contextmanager
def _opening() -> Iterator[None]:
    try:
        yield
    except MazeError as error:
        raise MazeError(f"This link cannot be opened. {error}") from None


def _checksum(parameters: Mapping[str, str]) -> str:
    """Of the values before they are percent-encoded, since browsers and chat programs re-encode them."""
    body = "&".join(f"{name}={value}" for name, value in parameters.items())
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
    if "check" in given and given.pop("check") != _checksum(given):
        raise MazeError(
            "It was cut short or changed on the way. To edit a link by hand, delete its check=… part."
        )
    return given


def _checked_view(view: Mapping[str, str]) -> View:
    Style(**from_text(Style, view))
    for name, value in view.items():
        if name == "step":
            if not (value.isascii() and value.isdecimal() and len(value) < 10):
                raise MazeError(f"The step must be a whole number, not {value[:40]!r}.")
        elif name == "versus":
            contenders(value)
        elif name not in _STYLE_KEYS | _FREE_KEYS:
            choose(dict.fromkeys(choose(_VIEW_CHOICES, name, "view setting")), value, name)
    return dict(view)
