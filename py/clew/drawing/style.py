"""How an export looks."""

import re
from dataclasses import dataclass

from ..errors import MazeError, whole_number

MAX_SCALE = 200
MIN_THICKNESS, MAX_THICKNESS = 0.02, 0.5

START_COLOUR = "#009e73"
GOAL_COLOUR = "#d55e00"


@dataclass(frozen=True)
class Style:
    """What is left as None takes the format's default. Colours are #rrggbb or #rgb."""

    scale: int | None = None
    """Pixels to a block. A cell is two blocks across."""
    thickness: float | None = None
    """The share of a cell's width that a wall takes: 0.5 gives the look of blocks."""
    wall: str | None = None
    floor: str | None = None
    route: str | None = None

    def __post_init__(self) -> None:
        if self.scale is not None:
            object.__setattr__(self, "scale", whole_number(self.scale, "scale", 1, MAX_SCALE))
        if self.thickness is not None and not (
            isinstance(self.thickness, int | float) and MIN_THICKNESS <= self.thickness <= MAX_THICKNESS
        ):
            raise MazeError(
                f"The wall thickness must be a share of a cell from {MIN_THICKNESS} to {MAX_THICKNESS}, "
                f"not {self.thickness!r}."
            )
        for part in ("wall", "floor", "route"):
            if (colour := getattr(self, part)) is not None:
                object.__setattr__(self, part, _checked_colour(colour, part))


def _checked_colour(colour: object, part: str) -> str:
    if not (isinstance(colour, str) and re.fullmatch("#([0-9a-fA-F]{3}){1,2}", colour)):
        raise MazeError(f"The {part} colour must be written as #rrggbb or #rgb, not {colour!r}.")
    return (colour if len(colour) == 7 else "#" + "".join(digit * 2 for digit in colour[1:])).lower()


DEFAULT = Style()


def rgb(colour: str) -> tuple[int, ...]:
    """The red, green and blue of #rrggbb."""
    return tuple(bytes.fromhex(colour[1:]))
