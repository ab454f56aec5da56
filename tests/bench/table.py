"""The rows of the table, and of its summary."""

from dataclasses import dataclass
from statistics import geometric_mean


@dataclass
class Row:
    what: str
    ours: float | None
    against: str = ""
    theirs: float | None = None
    least: float | None = None
    """The target for theirs / ours."""
    most: float | None = None
    """The target for ours / theirs."""
    unit: str = "s"
    is_race: bool = True

    @property
    def ratio(self):
        return self.theirs and self.theirs / self.ours

    @property
    def is_missed(self):
        return bool((self.least and self.ratio < self.least) or (self.most and 1 / self.ratio > self.most))

    def shown(self, value):
        if value is None:
            return ""
        value, unit = (1000 * value, "ms") if self.unit == "s" else (value, self.unit)
        return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"

    def __str__(self):
        if self.most or not self.is_race:
            ratio, target = f"{1 / self.ratio:.2f}× as much", self.most and f"≤ {self.most:g}"
        else:
            ratio, target = self.ratio and f"{self.ratio:.2f}× as fast", self.least and f"≥ {self.least:g}"
        verdict = f"{target} **missed**" if self.is_missed else target
        cells = [
            self.what,
            self.shown(self.ours),
            f"{self.against} {self.shown(self.theirs)}",
            ratio,
            verdict,
        ]
        return "| " + " | ".join((cell or "").strip() for cell in cells) + " |"


@dataclass
class Mean:
    """A line of the summary: the geometric mean of some rows' ratios, and the worst of them."""

    what: str
    rows: list[Row]
    least: float | None = None

    @property
    def ratio(self):
        return geometric_mean(row.ratio for row in self.rows)

    @property
    def is_missed(self):
        return bool(self.least and self.ratio < self.least)

    def __str__(self):
        worst = min(self.rows, key=lambda row: row.ratio)
        if len(self.rows) == 1:
            return f"| {self.what} | {worst.against} | {_judged(worst.ratio, worst)} | |"
        cells = [
            self.what,
            worst.against,
            _judged(self.ratio, self),
            f"{_judged(worst.ratio, worst)}: {worst.what.split(': ', 1)[-1]}",
        ]
        return "| " + " | ".join(cells) + " |"


def _judged(ratio, row):
    shown = f"{ratio:.2f}×" if ratio < 2 else f"{ratio:.1f}×" if ratio < 20 else f"{ratio:.0f}×"
    if not row.is_missed:
        return shown
    return f"{shown} (**below the target** of {row.least or 1 / row.most:.2g})"


def with_mean(what, rows, least=None):
    """The rows as they come, and then their line for the summary."""
    races = []
    for row in rows:
        races += [row] if row.ratio else []
        yield row
    yield Mean(what, races, least)


HEADER = "| Job | Clew | Against | Ratio | Target |\n|---|--:|---|--:|---|"
SUMMARY_HEADER = "| Job | Against | Mean | Worst |\n|---|---|--:|---|"
