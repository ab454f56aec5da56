"""How an algorithm is put into words."""

from dataclasses import dataclass
from typing import NamedTuple


class Beat(NamedTuple):
    """What to show for one kind of step."""

    lines: tuple[int, ...]
    """The lines of pseudocode that it runs, counted from 1."""
    sentence: str
    """It may name {here}, {before}, {added}, {g}, {h}, {f}, {bound}, {number} and {side}."""


@dataclass(frozen=True)
class Script:
    pseudocode: str
    beats: dict[str, Beat]
    """By the kind of step, as `Lecture` tells them apart, or by the name of a carving's phase."""
    frontier: str = ""
    """What the algorithm keeps its places in: "Queue", "Stack", "Heap", "Set", "List", "Walk" or nothing."""

    @property
    def lines(self) -> list[str]:
        return self.pseudocode.split("\n")
