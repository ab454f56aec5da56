"""The colour themes, and the tints that are mixed from them."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array

START_COLOUR = "#009e73"
GOAL_COLOUR = "#d55e00"

VIVID_ROUTE = "#e6004c"
"""For a photograph, and for walls or a floor in the usual route's colour."""

TERRAIN_SHARES = (0, 0.14, 0.22, 0.3, 0.38, 0.46, 0.54, 0.62)
"""[level] -> how much of the terrain's colour is mixed into the floor's."""
_TERRAIN_STEPS = (1, 2.5, 3.5, 5.5, 8.5, 15.5, 63.5)
"""The tint deepens past each of these multiples of the cost of plain ground."""


@dataclass(frozen=True)
class Theme:
    title: str
    wall: str
    floor: str
    route: str
    outside: str
    """Round a cut-out maze, and between tubes."""
    wash: tuple[str, ...]
    """From the start to the farthest place."""
    start: str = START_COLOUR
    goal: str = GOAL_COLOUR
    terrain: str = "#6f9a62"
    between_tubes: str | None = None
    """Where `outside` is too like the floor to tell a corridor from a gap."""


# fmt: off
THEMES = {
    "classic": Theme("Classic", "#1f2430", "#ffffff", "#e69f00", "#eceef2",
                     ("#fffbe0", "#c4ecd9", "#9ccdf0", "#b9a8ea"), between_tubes="#c9d2e3"),
    "ink": Theme("Black ink", "#000000", "#ffffff", "#666666", "#ffffff",
                 ("#ffffff", "#b4b4b4"), "#000000", "#000000", "#707070", "#cccccc"),
    "garden": Theme("Garden", "#24573a", "#fbf6e3", "#d9482b", "#d5e6bd",
                    ("#fffbe6", "#f3e59b", "#b5dc8c", "#6fc0a0"), "#1f6fb5", "#a3226b", "#a88a4f"),
    "candy": Theme("Candy", "#6b2a68", "#fff7fa", "#0aa5b5", "#ffdfea",
                   ("#fff6c9", "#ffcfae", "#ffa9c9", "#c8a8f5"), "#17935b", "#e0306b", "#c77fb8"),
    "blueprint": Theme("Blueprint", "#eaf3ff", "#17468c", "#ffd23f", "#0f3369",
                       ("#2f8fc9", "#1f5fae", "#263a8f", "#1b1b54"), "#6ef0b4", "#ff9770", "#061a3a"),
    "night": Theme("Night", "#c9cdf0", "#20243d", "#ffc857", "#0b0c18",
                   ("#9c3566", "#672a80", "#343080", "#0f3b4d"), "#45d3b2", "#ff7a70", "#3f7a55"),
}
# fmt: on


def rgb(colour: str) -> tuple[int, ...]:
    """The red, green and blue of #rrggbb."""
    return tuple(bytes.fromhex(colour[1:]))


def mixed(colour: str, other: str, share: float) -> str:
    """`colour` with this share of `other`."""
    channels = zip(rgb(colour), rgb(other), strict=True)
    return "#" + bytes(round(own + (added - own) * share) for own, added in channels).hex()


def are_alike(colour: str, other: str) -> bool:
    return max(abs(own - theirs) for own, theirs in zip(rgb(colour), rgb(other), strict=True)) < 64


def terrain_levels(costs: Array, inside: Array) -> Array:
    """[node] -> the level of its tint. Plain ground costs 1, or less if any of the maze does."""
    if costs.dtype == np.uint8:
        return np.searchsorted(_TERRAIN_STEPS, np.arange(256)).astype(np.uint8)[costs]
    plain = costs.min(where=inside, initial=1)
    return np.searchsorted(np.multiply(_TERRAIN_STEPS, plain), costs).astype(np.uint8)


def wash_tints(theme: Theme, count: int) -> list[str]:
    """[level] -> its colour, in even steps through the theme's wash."""
    last = len(theme.wash) - 1
    places = np.linspace(0, last, count).tolist()
    return [mixed(theme.wash[int(at)], theme.wash[min(int(at) + 1, last)], at % 1) for at in places]


def mark_colours(theme: Theme) -> dict[str, str]:
    """The colours of a replay, which differ in lightness and never only as red against green."""
    is_dark = sum(rgb(theme.floor)) < sum(rgb(theme.wall))
    return {
        "frontier": mixed(theme.floor, "#f7b32b", 0.7 if is_dark else 0.85),
        "reached": mixed(theme.floor, "#4aa3f0", 0.4),
        "retreated": mixed(theme.floor, theme.wall, 0.18),
        "current": "#ffffff" if is_dark else "#4a2fb5",
    }
