"""How a maze looks, in the page and in every picture."""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ..declared import check_settings, setting
from ..errors import MazeError
from ..model.maze import Maze
from .colours import THEMES, VIVID_ROUTE, Theme, are_alike, mixed

MAX_SCALE = 200
MIN_THICKNESS, THIN, MAX_THICKNESS = 0.02, 0.125, 0.5


def _checked_thickness(share: object) -> object:
    if not (isinstance(share, int | float) and MIN_THICKNESS <= share <= MAX_THICKNESS):
        raise MazeError(
            f"The wall thickness must be a share of a cell from {MIN_THICKNESS} to {MAX_THICKNESS}, "
            f"not {share!r}."
        )
    return share


def _checked_colour(part: str, colour: object) -> str:
    if not (isinstance(colour, str) and re.fullmatch("#([0-9a-fA-F]{3}){1,2}", colour)):
        raise MazeError(f"The {part} colour must be written as #rrggbb or #rgb, not {colour!r}.")
    return (colour if len(colour) == 7 else "#" + "".join(digit * 2 for digit in colour[1:])).lower()


def _colour(part: str) -> Any:
    return setting(
        None,
        part.capitalize(),
        f"The colour of the {part}, as #rrggbb or #rgb, in place of the theme's.",
        name=f"{part}-colour",
        group="Picture",
        check=partial(_checked_colour, part),
    )


@dataclass(frozen=True)
class Style:
    """What is left as None takes the default of the theme or of the picture's format."""

    scale: int | None = setting(
        None,
        "Scale",
        "Pixels to a block. A cell is two blocks across.",
        kind=int,
        range=(1, MAX_SCALE),
        group="Picture",
    )
    thickness: float | None = setting(
        None,
        "Wall thickness",
        "The share of a cell's width that a wall takes.",
        kind=float,
        range=(MIN_THICKNESS, MAX_THICKNESS),
        group="Picture",
        check=_checked_thickness,
    )
    wall: str | None = _colour("wall")
    floor: str | None = _colour("floor")
    route: str | None = _colour("route")
    look: str = setting(
        "thin",
        "Walls",
        "Thin lines, walls as thick as the corridors, or corridors drawn as tubes. A weave is always tubes.",
        choices={"thin": "Lines", "blocks": "Blocks", "tubes": "Tubes"},
        group="Look",
    )
    corners: str = setting(
        "auto",
        "Corners",
        "Whether walls and the route turn sharply or in curves. By default only tubes are rounded.",
        choices={"auto": "Automatic", "square": "Square", "round": "Rounded"},
        group="Look",
    )
    theme: str = setting(
        "classic",
        "Colours",
        "A set of colours that go together.",
        choices={name: theme.title for name, theme in THEMES.items()},
        group="Look",
    )
    wash: bool = setting(False, "Colour wash", "Tint the floor by its distance from the start.", group="Look")
    trail: str = setting(
        "auto",
        "Route as",
        "A line, or filled cells. By default the cells are filled only to show a hidden picture.",
        choices={"auto": "Automatic", "line": "A line", "cells": "Filled cells"},
        group="Look",
    )

    def __post_init__(self) -> None:
        check_settings(self)

    def wall_share(self) -> float:
        return self.thickness or (MAX_THICKNESS if self.look == "blocks" else THIN)

    def draws_tubes(self, maze: Maze) -> bool:
        """Only tubes leave room to see one passage go under another."""
        return maze.grid.crossings is not None or (self.look == "tubes" and maze.unit == "cell")

    def is_round(self, maze: Maze) -> bool:
        return self.corners == "round" or (self.corners == "auto" and self.draws_tubes(maze))

    def fills_route(self, maze: Maze) -> bool:
        return self.trail == "cells" or (self.trail == "auto" and maze.has_picture)

    def colours(self) -> Theme:
        """The theme, with any colours that are given in its place."""
        theme = THEMES[self.theme]
        wall, floor = self.wall or theme.wall, self.floor or theme.floor
        if floor != theme.floor:
            theme = replace(theme, outside=mixed(floor, wall, 0.08), between_tubes=mixed(floor, wall, 0.2))
        route = self.route or visible_route(theme.route, wall, floor)
        return replace(theme, wall=wall, floor=floor, route=route)


def visible_route(route: str, wall: str, floor: str) -> str:
    return VIVID_ROUTE if are_alike(route, wall) or are_alike(route, floor) else route


DEFAULT = Style()
