"""What a reader is told, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..errors import MazeError
from ..model.maze import Maze
from ..places import Place


@dataclass(frozen=True)
class Hints:
    """The user's corrections. Each one that is given overrides what the reader would work out."""

    format: str | None = None
    wall: str | None = None
    """The symbol, or the colour as #rrggbb, that is wall."""
    start: Place | None = None
    goals: tuple[Place, ...] | None = None


@dataclass(frozen=True)
class Reading:
    """A maze, and how its file was understood."""

    maze: Maze
    format: str
    """The format's name, as `Hints.format` takes it."""
    ends: str
    """The rule that gave the ends, to follow "Ends: ", such as "the two gaps in the outer wall"."""
    wall: str | None = None
    """The symbol or colour taken for wall, where the format leaves a choice."""
    other_walls: tuple[str, ...] = ()
    """Other values for `Hints.wall` that suit this file."""
    other_formats: tuple[str, ...] = ()
    """Other values for `Hints.format` that suit this file."""
    needs_ends: bool = False
    """The ends are mere placeholders, and the user has to pick them."""


class Unclear(MazeError):
    """The file can be read in more than one way. `choices` maps a label to the hints that settle it."""

    def __init__(self, message: str, choices: Mapping[str, Hints]) -> None:
        super().__init__(message)
        self.choices = choices
