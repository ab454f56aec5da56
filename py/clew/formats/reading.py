"""What a reader is told, and what it gives back."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..errors import MazeError
from ..model.backdrop import Placement
from ..model.maze import Maze
from ..places import Place
from .legend import Legend, Symbol, checked_legend, legend_text

BLOCKS, LATTICE, PIXELS = "picture-blocks", "picture-lattice", "picture-pixels"
CARRIED = "picture-clew"
PICTURE_READERS = {
    BLOCKS: "Picture of square blocks",
    LATTICE: "Picture of square cells",
    PIXELS: "Picture solved on its pixels",
    CARRIED: "Picture made by Clew",
}
READERS = {
    "matrix": "Matrix file",
    "grid": "Grid of symbols",
    "drawing": "Line drawing",
    "passages": "Drawing of passages",
    "hex": "Hexadecimal walls",
    "walls": "Tables of walls",
    "maz": "Micromouse .maz",
    "num": "Micromouse .num",
    "map": "Moving AI map",
    "coordinates": "Coordinate list",
    "tiled": "Tiled map",
    "json": "Clew JSON",
    **PICTURE_READERS,
}
"""The name of each format, as `Hints.format` takes it, and its title."""


class Stroke(NamedTuple):
    """A correction painted on a picture, in its pixels."""

    role: str
    """wall, floor, start or goal."""
    radius: float
    points: tuple[tuple[float, float], ...]
    """The (row, column) of each point along the line."""


@dataclass(frozen=True)
class Hints:
    """The user's corrections. Each one that is given overrides what the reader would work out."""

    format: str | None = None
    wall: str | None = None
    """The symbol, or the colour as #rrggbb, that is wall."""
    start: Place | None = None
    goals: tuple[Place, ...] | None = None
    legend: Legend = ()
    """The roles of some or all of a text's symbols."""
    maze: int | None = None
    """Which of the file's mazes to take, counted from 1."""
    crop: tuple[int, int, int, int] | None = None
    """The part of a picture that holds the maze: top, left, bottom and right, in pixels."""
    strokes: tuple[Stroke, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "legend", checked_legend(self.legend))

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Hints":
        """The hints whose `vars` went through JSON, which has no tuples."""
        values = {name: _tuples(value) for name, value in fields.items() if value not in (None, [])}
        strokes = tuple(Stroke(*stroke) for stroke in values.pop("strokes", ()))
        return cls(**values, strokes=strokes)

    @property
    def flags(self) -> str:
        """These hints as options of the command, quoted for a shell."""
        given: list[tuple[str, object]] = [("format", self.format), ("maze", self.maze), ("wall", self.wall)]
        given += [("legend", legend_text(self.legend) or None), ("crop", self.crop), ("start", self.start)]
        given += [("goal", goal) for goal in self.goals or ()]
        return " ".join(f"--{name}={_word(value)}" for name, value in given if value is not None)


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


def _word(value: object) -> str:
    return shlex.quote(",".join(map(str, value)) if isinstance(value, tuple) else str(value))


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
    legend: tuple[Symbol, ...] = ()
    """Every symbol of a text, and the role that it was given."""
    mazes: int = 1
    """How many mazes the file holds."""
    notes: tuple[str, ...] = ()
    """Sentences on what else the reader assumed or left out."""
    placement: Placement | None = None
    """Where the maze lies on a picture."""


class Unclear(MazeError):
    """The file can be read in more than one way, or in none that explains it.

    `choices` maps a label to the hints that settle it. For a text, `legend` is Clew's best guess.
    """

    def __init__(self, message: str, choices: Mapping[str, Hints], legend: tuple[Symbol, ...] = ()) -> None:
        super().__init__(message)
        self.choices, self.legend = dict(choices), legend

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.choices, self.legend)
