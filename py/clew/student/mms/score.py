"""The statistics of the mms simulator, as its manual defines them."""

from dataclasses import dataclass

NO_SCORE = 2000
RESET_PENALTY = 15
FULL_PRICE_CELLS = 2
"""In one straight move, each cell after these counts as half."""
SHARE_OF_TOTAL = 0.1


@dataclass
class Tally:
    distance: float = 0
    effective_distance: float = 0
    turns: int = 0

    @property
    def points(self) -> float:
        return self.effective_distance + self.turns


class Score:
    """A run begins when the mouse leaves the start, and is complete when it stops in a goal."""

    def __init__(self) -> None:
        self.total, self.current = Tally(), Tally()
        self.best: Tally | None = None
        self._is_running = False
        self._penalty = 0

    def begin_run(self) -> None:
        self.current = Tally(effective_distance=self._penalty)
        self.total.effective_distance += self._penalty
        self._is_running, self._penalty = True, 0

    def complete_run(self) -> None:
        if self._is_running and (self.best is None or self.current.points < self.best.points):
            self.best = self.current
        self._is_running = False

    def abandon_run(self) -> None:
        self._is_running = False

    def reset(self) -> None:
        self._is_running, self._penalty = False, RESET_PENALTY

    def add(self, cells: float = 0, turns: int = 0) -> None:
        for tally in (self.total, self.current) if self._is_running else (self.total,):
            tally.distance += cells
            tally.effective_distance += cells - max(0, cells - FULL_PRICE_CELLS) / 2
            tally.turns += turns

    def statistics(self) -> dict[str, float | None]:
        """By the names that `getStat` takes. None is for a value that does not exist yet."""
        values: dict[str, float | None] = {}
        for scope, tally in {"total": self.total, "best-run": self.best, "current-run": self.current}.items():
            for name, value in vars(tally or Tally()).items():
                values[f"{scope}-{name.replace('_', '-')}"] = _tidied(value) if tally else None
        score = self.best.points + SHARE_OF_TOTAL * self.total.points if self.best else NO_SCORE
        return {**values, "score": _tidied(score)}


def is_whole(statistic: str) -> bool:
    """Whether programs are given it as an int."""
    return statistic != "score" and "effective" not in statistic


def _tidied(value: float) -> float:
    return int(value) if value == int(value) else round(value, 3)
