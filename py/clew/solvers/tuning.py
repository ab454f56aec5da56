"""The settings of a search."""

from dataclasses import dataclass

from ..declared import check_settings, setting

HEURISTICS = {
    "auto": "The grid's own",
    "zero": "Zero",
    "manhattan": "Manhattan",
    "euclidean": "Euclidean",
    "octile": "Octile",
    "chebyshev": "Chebyshev",
}
TIES = {
    "nearest": "Least h first",
    "farthest": "Greatest h first",
    "oldest": "Oldest first",
    "newest": "Newest first",
}


@dataclass(frozen=True)
class Tuning:
    """A solver heeds those that its entry lists in `tunings`, and passes over the others."""

    heuristic: str = setting(
        "auto",
        "Heuristic",
        "How h, the cost that remains, is estimated. The grid's own is never too high.",
        choices=HEURISTICS,
    )
    weight: float = setting(
        1.0,
        "Weight",
        "What h is multiplied by. Above 1 the search hurries, and may miss the cheapest route.",
        range=(0, 100),
    )
    ties: str = setting(
        "nearest",
        "Ties",
        "Which of two places with the same priority is visited first.",
        choices=TIES,
        noun="rule for ties",
    )
    straight_cost: float = setting(
        1.0, "Cost of a straight", "The time that a mouse takes to move one cell ahead.", range=(0.001, 1000)
    )
    turn_cost: float = setting(
        1.0, "Cost of a turn", "The time that a mouse takes to turn a quarter circle.", range=(0, 1000)
    )

    def __post_init__(self) -> None:
        check_settings(self)


DEFAULT_TUNING = Tuning()
