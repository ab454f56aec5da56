"""The record of an algorithm's run, in the one format that the page replays."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Array, ArrayLike
from ..errors import MazeError

if TYPE_CHECKING:
    from .mouse_log import MouseLog

UNSEEN, FRONTIER, REACHED, RETREATED = range(4)

MAX_EVENTS = 36_000_000
"""Enough for breadth-first search to queue and visit every cell of the largest maze."""


@dataclass(frozen=True)
class Trace:
    """Events in flat arrays: at `steps[i]`, node `nodes[i]` takes the mark `marks[i]`.

    Step 0 is the state before the first move. The events of one node are in order of time; those
    of different nodes may come in any order, except that the last event of a step is where the
    algorithm then stands.

    `flips[i]` holds the bits of the node's exits that the event toggles: a passage carved or a wall
    added. Undoing all flips on the finished maze gives the maze at the outset. `costs[i]` is the
    cost of the best route then known to the node.
    """

    steps: Array  # int32
    nodes: Array  # int32
    marks: Array  # uint8
    flips: Array | None = None  # uint8
    costs: Array | None = None  # float64
    sides: Array | None = None  # uint8
    """In a search from both ends: 0 for an event of the start's half, and 1 for one of the goals'."""
    bounds: Array | None = None  # float64
    """In IDA*: the limit on f at each event."""
    headings: Array | None = None  # uint8
    """In a search over places and headings: the heading of each event's state."""
    phases: tuple[tuple[int, str], ...] = ()
    """In a carving: the first step and the name of each phase that is not the algorithm's main loop."""
    mouse: "MouseLog | None" = None
    """For a robot mouse: its heading and its notes, under the same step numbers."""

    @property
    def length(self) -> int:
        """The number of the last step."""
        return int(self.steps.max(initial=0))


def check_size(events: int) -> None:
    """Refuse a trace that is too long to hold."""
    if events > MAX_EVENTS:
        raise MazeError(f"This run is too long to replay: it has more than {MAX_EVENTS:,} events.")


def events(steps: ArrayLike, nodes: ArrayLike, marks: ArrayLike, flips: ArrayLike | None = None) -> Trace:
    """A trace with an event for each of `nodes`; the other arguments may be single values."""
    check_size(np.size(nodes))
    nodes = np.asarray(nodes, np.int32)

    def spread(values: ArrayLike, dtype: type) -> Array:
        return np.broadcast_to(np.asarray(values, dtype), np.shape(nodes))

    toggled = None if flips is None else spread(flips, np.uint8)
    return Trace(spread(steps, np.int32), nodes, spread(marks, np.uint8), toggled)


def in_phase(name: str, trace: Trace) -> Trace:
    """`trace` with its steps named, for the lecture view. A name of "" returns to the main loop."""
    return replace(trace, phases=((int(trace.steps.min()), name),)) if len(trace.steps) else trace


def joined(*parts: Trace) -> Trace:
    """The events of all the parts, one part after another, with their step numbers unchanged."""
    check_size(sum(len(part.nodes) for part in parts))
    flips = None
    if any(part.flips is not None for part in parts):
        flips = np.concatenate([np.zeros_like(p.marks) if p.flips is None else p.flips for p in parts])
    return Trace(
        np.concatenate([part.steps for part in parts]),
        np.concatenate([part.nodes for part in parts]),
        np.concatenate([part.marks for part in parts]),
        flips,
        phases=tuple(phase for part in parts for phase in part.phases),
    )
