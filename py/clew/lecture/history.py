"""Looking things up in a trace."""

from functools import cached_property

import numpy as np

from ..arrays import Array
from ..model.trace import FRONTIER, Trace


class History:
    """A trace in order of time. Events are named by their position in that order.

    A *state* is what a frontier holds: a node, or a node with a side of the search or with a heading.
    """

    def __init__(self, trace: Trace, size: int) -> None:
        order = np.argsort(trace.steps, kind="stable")

        def in_order(values: Array | None) -> Array:
            return np.zeros(len(order), np.uint8) if values is None else values[order]

        self.length = trace.length
        self.steps, self.nodes, self.marks = trace.steps[order], trace.nodes[order], trace.marks[order]
        self.flips, self.sides, self.headings = map(in_order, (trace.flips, trace.sides, trace.headings))
        self.costs, self.bounds = in_order(trace.costs), in_order(trace.bounds)
        variants = self.sides + self.headings
        self._states = variants.astype(np.int32) * size + self.nodes
        self._state_count = (int(variants.max(initial=0)) + 1) * size
        self._firsts = np.searchsorted(self.steps, np.arange(self.length + 2, dtype=np.int32))

    def during(self, step: int) -> Array:
        return np.arange(self._firsts[step], self._firsts[step + 1])

    def last_by(self, step: int) -> int:
        """The event at which the algorithm stands after `step`, or -1 before it has done anything."""
        return int(self._firsts[step + 1]) - 1

    def latest(self, step: int) -> Array:
        """The latest event of each state that has had one by `step`, in order of time."""
        count = self._firsts[step + 1]
        latest = np.full(self._state_count, -1, np.int32)
        np.maximum.at(latest, self._states[:count], np.arange(count, dtype=np.int32))
        return np.sort(latest[latest >= 0])

    def earliest(self, events: Array) -> Array:
        """The first event of each event's state."""
        return self._earliest[self._states[events]]

    @cached_property
    def _earliest(self) -> Array:
        earliest = np.full(self._state_count, len(self.steps), np.int32)
        np.minimum.at(earliest, self._states, np.arange(len(self.steps), dtype=np.int32))
        return earliest

    @cached_property
    def causes(self) -> Array:
        """[event] -> the event at which the search stood when it last found a way to that state.

        A source is its own cause. A walker, which has no frontier, comes from where it stood before.
        """
        events = np.arange(len(self.steps), dtype=np.int32)
        standing = (self._firsts[1:] - 1).astype(np.int32)
        if (arrives := self.marks == FRONTIER).any():
            direct = standing[self.steps]
        else:
            arrives = np.diff(self._firsts)[self.steps] == 1
            direct = standing[np.maximum(self.steps - 1, 0)]
        direct = np.where(self.steps > 0, direct, events)
        # Sorted by state, an event comes after its latest arrival.
        by_state = np.argsort(self._states, kind="stable")
        arrival = np.maximum.accumulate(np.where(arrives[by_state], events, 0))
        causes = np.empty_like(events)
        causes[by_state] = direct[by_state[arrival]]
        return causes

    @cached_property
    def depths(self) -> Array:
        """[event] -> the moves back to a source, found by pointer jumping."""
        ancestors = self.causes
        depths = (self.nodes[ancestors] != self.nodes).astype(np.int32)
        while (further := depths[ancestors]).any():
            depths, ancestors = depths + further, ancestors[ancestors]
        return depths
