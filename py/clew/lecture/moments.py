"""One step of a replay, explained."""

from dataclasses import dataclass, field

import numpy as np

from ..arrays import Array
from ..errors import MazeError
from ..model.maze import Maze
from ..model.trace import FRONTIER, REACHED, Trace
from ..places import place_text
from .history import History
from .script import Script

MAX_EVENTS = 2_500_000
"""Each step reads the trace so far, so a longer one would lag behind the replay."""
MAX_LISTED = 60
MAX_NAMED = 4
"""The most places that a sentence names."""


@dataclass(frozen=True)
class Entry:
    node: int
    place: str
    detail: str
    is_new: bool


@dataclass(frozen=True)
class Frontier:
    title: str
    count: int
    entries: list[Entry]
    """The first MAX_LISTED, with the next to be taken first."""
    order: str
    """How to read the list."""


@dataclass(frozen=True)
class Label:
    """What to write in a cell."""

    node: int
    parent: int
    """-1 for none."""
    main: str
    small: str
    is_waiting: bool
    """Whether the cell is marked as frontier."""


@dataclass(frozen=True)
class Moment:
    sentence: str
    lit: tuple[int, ...]
    """The lines of pseudocode that the step ran, counted from 1."""
    frontiers: list[Frontier]
    taken: Entry | None
    labels: list[Label] = field(default_factory=list)


_ORDERS = {
    "Queue": "front first",
    "Stack": "top first",
    "Heap": "least first",
    "Set": "oldest first; any may be next",
    "List": "newest first",
    "Walk": "latest first",
}


class Lecture:
    """What searches and carvings share. Each tells the kinds of its own steps apart."""

    waiting_mark = FRONTIER
    """The mark of a place that is in the frontier."""
    legend = ""
    """What the labels in the cells mean."""

    def __init__(self, maze: Maze, trace: Trace, script: Script) -> None:
        if len(trace.nodes) > MAX_EVENTS:
            raise MazeError(f"This run is too long to explain: it has more than {MAX_EVENTS:,} events.")
        self.maze, self.trace, self.script = maze, trace, script
        self.history = History(trace, maze.grid.size)

    def at(self, step: int, labelled: Array | None = None) -> Moment:
        """`labelled` are the nodes to write in. A step past the end stands for the last."""
        history, step = self.history, min(step, self.history.length)
        kind = self._kind_of(step)
        beat, latest = self.script.beats[kind], history.latest(step)
        return Moment(
            beat.sentence.format_map(self._facts(step)),
            beat.lines,
            self._frontiers(step, latest[history.marks[latest] == self.waiting_mark]),
            self._taken(step),
            [] if labelled is None else self._labels(latest, labelled),
        )

    def _kind_of(self, step: int) -> str:
        """The key of the script's beat."""
        raise NotImplementedError

    def _facts(self, step: int) -> dict[str, str]:
        """What a beat's sentence may name."""
        added = [self._name(event) for event in self._added(step)]
        if len(added) > MAX_NAMED:
            added = [*added[: MAX_NAMED - 1], f"{len(added) - MAX_NAMED + 1} more"]
        return {
            "here": self._name(self.history.last_by(step)),
            "before": self._name(self.history.last_by(max(0, step - 1))),
            "added": " and ".join(filter(None, [", ".join(added[:-1]), *added[-1:]])),
        }

    def _added(self, step: int) -> Array:
        """The events by which places joined the frontier in this step."""
        events = self.history.during(step)
        return events[self.history.marks[events] == FRONTIER]

    def _taken(self, step: int) -> Entry | None:
        """What left the frontier in this step."""
        history = self.history
        left = [
            event
            for event in history.during(step)
            if history.marks[event] >= max(REACHED, self.waiting_mark + 1)
        ]
        return self._entries(np.array(left[-1:]), [])[0] if left and self.script.frontier else None

    def _frontiers(self, step: int, waiting: Array) -> list[Frontier]:
        if not (title := self.script.frontier):
            return []
        return [self._frontier(title, step, waiting if title in ("Queue", "Set") else waiting[::-1])]

    def _frontier(self, title: str, step: int, events: Array) -> Frontier:
        entries = self._entries(events[:MAX_LISTED], self._added(step).tolist())
        return Frontier(title, len(events), entries, _ORDERS[self.script.frontier])

    def _entries(self, events: Array, added: list[int]) -> list[Entry]:
        return [
            Entry(int(self.history.nodes[event]), self._name(event), detail, event in added)
            for event, detail in zip(events.tolist(), self._details(events), strict=True)
        ]

    def _details(self, events: Array) -> list[str]:
        return [""] * len(events)

    def _labels(self, latest: Array, nodes: Array) -> list[Label]:
        return []

    def _name(self, event: int) -> str:
        node = self.history.nodes[event] if event >= 0 else self.maze.start_node
        return f"({place_text(self.maze.grid.place(node))})"
