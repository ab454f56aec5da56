"""What goes into a book."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from ..errors import MazeError, choose, whole_number
from ..generators import GENERATORS, MAX_SEED
from ..grids import SHAPES
from ..places import parse_size

MAX_COUNT = 500
MAX_SIDE = 100
"""Beyond this, a passage on a full page is narrower than a pencil's line."""
MAX_SIZES = 8
"""With finer steps, chance would often make a smaller maze harder than a larger one."""
MAX_TITLE = 500
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
"""Widths and heights in millimetres."""
PER_PAGE = (1, 2, 4)
ANSWERS_PER_PAGE = (0, 4, 5, 6, 7, 8, 9)

Size = tuple[int, int]


@dataclass(frozen=True)
class Book:
    """The same settings always give the same book."""

    count: int = 12
    shape: str = "square"
    size: Size = (15, 15)
    """The first puzzle's width and height. A polar maze takes the height as its number of rings."""
    last_size: Size | None = None
    """The last puzzle's, if the sizes are to grow."""
    rising: bool = True
    """Whether each puzzle is at least as hard as the one before."""
    algorithm: str = "backtracker"
    paper: str = "a4"
    per_page: int = 1
    answers_per_page: int = 6
    """0 leaves the answers out."""
    title: str = "Mazes"
    seed: int = 1

    def __post_init__(self) -> None:
        whole_number(self.count, "number of puzzles", 1, MAX_COUNT)
        whole_number(self.seed, "seed", 0, MAX_SEED)
        choose(SHAPES, self.shape, "shape")
        choose(GENERATORS, self.algorithm, "generator")
        choose(PAPERS, self.paper, "paper")
        if not isinstance(self.per_page, int) or self.per_page not in PER_PAGE:
            raise MazeError(f"A page holds 1, 2 or 4 puzzles, not {self.per_page!r}.")
        if not isinstance(self.answers_per_page, int) or self.answers_per_page not in ANSWERS_PER_PAGE:
            raise MazeError(f"A page holds 4 to 9 answers, or 0 for none, not {self.answers_per_page!r}.")
        if not isinstance(self.title, str) or len(self.title) > MAX_TITLE:
            raise MazeError(f"The title must be text of at most {MAX_TITLE} characters.")
        object.__setattr__(self, "size", self._checked(self.size))
        if self.last_size is not None:
            object.__setattr__(self, "last_size", last := self._checked(self.last_size))
            if last[0] < self.size[0] or last[1] < self.size[1]:
                raise MazeError(
                    f"The last puzzle ({last[0]}×{last[1]}) cannot be narrower or shorter than "
                    f"the first ({self.size[0]}×{self.size[1]})."
                )

    def _checked(self, size: Size) -> Size:
        if not isinstance(size, tuple | list) or len(size) != 2:
            raise MazeError(f"A puzzle's size must be a (width, height), not {size!r}.")
        height = whole_number(size[1], "height of a puzzle", 2, MAX_SIDE)
        width = height if self.shape == "polar" else whole_number(size[0], "width of a puzzle", 2, MAX_SIDE)
        return width, height

    @property
    def sizes(self) -> list[Size]:
        """The size of each puzzle. The puzzles are shared evenly among the sizes from first to last."""
        (width, height), last = self.size, self.last_size or self.size
        wider, taller = last[0] - width, last[1] - height
        steps = min(max(wider, taller) + 1, self.count, MAX_SIZES)
        shares = (number * steps // self.count / max(steps - 1, 1) for number in range(self.count))
        return [(width + round(wider * share), height + round(taller * share)) for share in shares]


def book_from(settings: Mapping[str, Any]) -> Book:
    """A book from settings as a user gives them, with sizes as "WxH". None or a blank size is the default."""
    known, given = {field.name: field for field in fields(Book)}, {}
    for name, value in settings.items():
        choose(known, name, "book setting")
        if name.endswith("size") and isinstance(value, str):
            value = parse_size(value) if value.strip() else None
        if value is not None:
            given[name] = value
    return Book(**given)
