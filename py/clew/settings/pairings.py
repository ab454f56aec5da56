"""Which settings go together, and why the others do not.

Of two that clash, the later gives way: the shape comes first, then the algorithm, and then `GENERAL`.
`wishes` is anything with `Recipe`'s fields.
"""

from typing import Any

from ..generators import GENERATORS
from ..grids import SHAPES
from ..grids.periodic import PeriodicGrid
from ..grids.wrapped import MIN_AROUND

GENERAL = {
    "floors": "floors",
    "wrap": "wrap-around",
    "weave": "weave",
    "mask": "outline",
    "mask_text": "outline",
    "hidden": "hidden picture",
    "hidden_text": "hidden picture",
    "difficulty": "difficulty",
    "loops": "loops",
    "terrain": "terrain",
    "ends": "rule for the ends",
    "goals": "further goals",
}
"""The settings that most generators take, and what a sentence calls each."""

_SPOIL_A_PICTURE = {
    "difficulty": "A hidden picture decides the route, so it leaves no difficulty to choose.",
    "loops": "Loops would be short cuts through a hidden picture.",
    "goals": "A further goal would end the route before it had drawn the hidden picture.",
}


def default_algorithm(shape: str) -> str:
    return "division" if shape == "square" else "backtracker"


def in_order_of_precedence(names: list[str]) -> list[str]:
    return [name for name in GENERAL if name in names] + [name for name in names if name not in GENERAL]


def against_algorithm(algorithm: str, shape: str) -> str:
    """Why a generator cannot make this shape; "" if it can."""
    generator = GENERATORS[algorithm]
    if shape in generator.shapes:
        return ""
    return (
        f"{generator.title} cannot make {shape} mazes: {generator.why_not}. "
        f"It makes these shapes: {', '.join(generator.shapes)}."
    )


def against_setting(name: str, wishes: Any) -> str:
    """Why the setting `name` can be nothing but its default, given the others; "" if it can."""
    generator = GENERATORS[wishes.algorithm]
    if name not in GENERAL:
        owners = [other.title for other in GENERATORS.values() if name in other.settings]
        if owners and name not in generator.settings:
            return f"The setting {name!r} is for {' and '.join(owners)}, not for {generator.title}."
        return ""
    if generator.takes is not None and name.removesuffix("_text") not in generator.takes:
        return f"The {wishes.algorithm} generator follows a plan of its own, and takes no {GENERAL[name]}."
    return _against_layout(name, wishes) or _against_route(name, wishes)


def _against_layout(name: str, wishes: Any) -> str:
    if name == "floors" and wishes.shape == "octagon":
        return "An octagon has eight ways out already, which leaves none for stairs."
    if name == "wrap" and wishes.shape == "polar":
        return "A round maze has no opposite edges to join."
    if name == "weave" and wishes.shape != "square":
        return "Passages cross at right angles, so only square mazes can weave."
    if name == "weave" and wishes.floors > 1:
        return "A maze can have floors or weave, but not both: a tunnel would run through the floor below."
    return ""


def _against_route(name: str, wishes: Any) -> str:
    if name in ("hidden", "hidden_text"):
        if wishes.floors > 1:
            return "A hidden picture needs one floor to be drawn on."
        if wishes.weave:
            return "A route that tunnels under other passages would leave gaps in a hidden picture."
    elif wishes.hidden is not None or wishes.hidden_text:
        return _SPOIL_A_PICTURE.get(name, "")
    return ""


def suitable_size(width: int, height: int, wishes: Any) -> tuple[tuple[int, int], str]:
    """This size if it suits, or else one that does, and why."""
    if not (isinstance(width, int) and isinstance(height, int)):
        return (width, height), ""
    generator = GENERATORS[wishes.algorithm]
    if generator.usual_size and (reason := generator.against_size(width, height)):
        return generator.usual_size, reason
    if not wishes.wrap:
        return (width, height), ""
    flat = SHAPES[wishes.shape](width, height)
    assert isinstance(flat, PeriodicGrid)
    down, across = flat.pattern.kinds.shape
    size = _rounded_up(width, across), _rounded_up(height, down) if wishes.wrap == "torus" else height
    return size, "" if size == (width, height) else "The edges meet at {}×{}.".format(*size)


def _rounded_up(cells: int, period: int) -> int:
    return -(-max(cells, MIN_AROUND) // period) * period
