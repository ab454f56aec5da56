"""Every setting of a generated maze, declared once."""

# ruff: noqa: RUF009

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ..arrays import Array
from ..declared import check_settings, declared, setting
from ..errors import MazeError, choose
from ..generators import GENERATORS, MAX_SEED
from ..generators.parts.outlines import OUTLINES
from ..generators.parts.stencils import checked_text
from ..grids import MAX_FLOORS, SHAPES, WRAPS
from ..model.maze import MAX_GOALS
from ..places import Place
from .pairings import against_algorithm, against_setting, default_algorithm

DIFFICULTIES = ("easy", "medium", "hard")


def _option(name: str, default: Any, label: str, help: str, **details: Any) -> Any:
    """A setting that only some mazes take."""
    return setting(default, label, help, applies=lambda recipe: not against_setting(name, recipe), **details)


def _outline_or_picture(value: Any) -> Any:
    if isinstance(value, str):
        choose(OUTLINES, value, "outline")
    return value


def _short_text(value: Any) -> str:
    if not isinstance(value, str):
        raise MazeError(f"The text must be a string, not {type(value).__name__}.")
    return checked_text(value)


def _titled(names: Iterable[str]) -> dict[str, str]:
    return {name: name.capitalize() for name in names}


_SHARE = (0, 1)


@dataclass(frozen=True, eq=False)
class RecipeSettings:
    """Everything that decides a generated maze. Settings that do not go together are refused."""

    width: int
    height: int
    algorithm: str = setting(
        None,
        "Algorithm",
        "The generator. By default division for square mazes, and the backtracker for other shapes.",
        choices={name: generator.title for name, generator in GENERATORS.items()},
        noun="generator",
    )
    seed: int = setting(1, "Seed", "The same seed gives the same maze everywhere.", range=(0, MAX_SEED))
    shape: str = setting(
        "square",
        "Shape",
        "The shape of the cells.",
        choices={name: grid.title for name, grid in SHAPES.items()},
    )
    _: KW_ONLY

    mix: float = _option(
        "mix",
        0.5,
        "Newest cell",
        "How often the growing tree picks its newest cell rather than a random one.",
        range=_SHARE,
    )
    rooms: int | None = _option(
        "rooms",
        None,
        "Rooms",
        "How many rooms a dungeon has, if they fit. By default they cover about a third of it.",
        kind=int,
        range=(1, 100_000),
        noun="number of rooms",
    )
    room_size: int = _option(
        "room_size", 9, "Room size", "The longest side that a room can have, in blocks.", range=(3, 99)
    )
    dead_ends: float = _option(
        "dead_ends",
        0.1,
        "Dead ends",
        "The share of a dungeon's dead ends that stay. The rest are filled in.",
        range=_SHARE,
        noun="share of dead ends",
    )
    rock: float = _option(
        "rock",
        0.48,
        "Rock",
        "The share of rock that caves begin with. More gives smaller caverns.",
        range=(0.3, 0.6),
        noun="share of rock",
    )
    smoothing: int = _option(
        "smoothing", 4, "Smoothing", "How many times the walls of caves are smoothed.", range=(0, 10)
    )

    mask: str | Array | None = _option(
        "mask",
        None,
        "Outline",
        "The outline that the maze fills.",
        choices=_titled(OUTLINES),
        check=_outline_or_picture,
        group="Outline and picture",
    )
    """An outline's name, a 2-D picture that is true inside, or a flag for each node of one floor."""
    mask_text: str | None = _option(
        "mask_text",
        None,
        "Text",
        "A name or a word for the maze to fill.",
        check=_short_text,
        group="Outline and picture",
    )
    """Beside a picture in `mask`, it only says what the picture shows."""
    hidden: str | Array | None = _option(
        "hidden",
        None,
        "Hidden picture",
        "An outline that the solution fills in. The unsolved maze looks ordinary.",
        choices=_titled(OUTLINES),
        check=_outline_or_picture,
        group="Outline and picture",
    )
    hidden_text: str | None = _option(
        "hidden_text",
        None,
        "Hidden text",
        "A name or a word for the solution to fill in.",
        check=_short_text,
        group="Outline and picture",
    )

    weave: float = _option(
        "weave",
        0.0,
        "Weave",
        "How often passages cross over and under each other.",
        range=_SHARE,
        group="Bridges and floors",
    )
    floors: int = _option(
        "floors",
        1,
        "Floors",
        "How many floors there are, joined by stairs.",
        range=(1, MAX_FLOORS),
        noun="number of floors",
        group="Bridges and floors",
    )
    wrap: str | None = _option(
        "wrap",
        None,
        "Wrap around",
        "On a cylinder the left edge meets the right. On a torus the top meets the bottom too.",
        choices=_titled(WRAPS),
        group="Bridges and floors",
    )

    difficulty: str | None = _option(
        "difficulty",
        None,
        "Difficulty",
        "Easy makes the route direct. Hard makes it long, with many wrong turnings.",
        choices=_titled(DIFFICULTIES),
        group="Challenge",
    )
    loops: float = _option(
        "loops",
        0.0,
        "Loops",
        "The share of dead ends that are opened, which gives more than one route.",
        range=_SHARE,
        group="Challenge",
    )
    terrain: float = _option(
        "terrain",
        0.0,
        "Terrain",
        "The share of cells that cost more to enter, in patches.",
        range=_SHARE,
        group="Challenge",
    )
    ends: str = _option(
        "ends",
        "corners",
        "Ends",
        "At opposite corners, from a corner to the centre, or as far apart as can be.",
        choices={"corners": "Corners", "centre": "Centre", "farthest": "Farthest"},
        noun="rule for the ends",
        group="Challenge",
    )
    goals: int = _option(
        "goals",
        1,
        "Goals",
        "How many goals there are. Those after the first are placed at random.",
        range=(1, MAX_GOALS),
        noun="number of goals",
        group="Challenge",
    )

    start: Place | None = None
    goal_places: tuple[Place, ...] | None = None
    """Ends placed by hand. A difficulty or a hidden picture shapes the route between them."""
    best_of_nine: bool = False
    """Whether the difficulty picks one of nine mazes, as links with `difficulty=` ask."""

    def __post_init__(self) -> None:
        check_settings(self)
        if self.algorithm is None:
            object.__setattr__(self, "algorithm", default_algorithm(self.shape))
        if reason := against_algorithm(self.algorithm, self.shape):
            raise MazeError(reason)
        for name in "mask", "hidden":
            if getattr(self, f"{name}_text") and isinstance(getattr(self, name), str):
                raise MazeError(f"Give either {name}, the name of an outline, or {name}-text, but not both.")
        for name in not_at_default(self):
            # Links have always been allowed a mix that their generator ignores.
            if name != "mix" and (reason := against_setting(name, self)):
                raise MazeError(reason)


def not_at_default(wishes: Any) -> list[str]:
    """The settings that are not at their defaults."""
    return [
        name
        for name, own in declared(RecipeSettings).items()
        if not isinstance(value := getattr(wishes, name), str | int | float | None) or value != own.default
    ]
