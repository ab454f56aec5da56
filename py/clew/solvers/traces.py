"""From the short logs that solvers keep to the events that a replay needs."""

from array import array
from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Array
from ..model.trace import FRONTIER, REACHED, RETREATED, Trace, check_size, events


def new_log(*nodes: int) -> "array[int]":
    """A search logs `node` when it joins the frontier, and `~node` when it is visited.

    A walker logs `node` when it advances there, and `~node` when it retreats there.
    """
    return array("i", nodes)


def frontier_trace(log: "array[int]", **details: "Array | array[float] | bytearray") -> Trace:
    """A step for each visit: the nodes that it adds are marked FRONTIER, in order, and then it is REACHED.

    `details` are further fields of the trace, with a value for each entry of the log.
    """
    check_size(len(log))
    entries = np.frombuffer(log, np.int32)
    is_visit = entries < 0
    steps = is_visit.cumsum(dtype=np.int32)
    # A visit is logged before the nodes that it adds. In a trace it ends its step, and they move up.
    (visits,) = is_visit.nonzero()
    order = np.arange(len(entries))
    if len(visits):
        order[visits[0] :] += 1
        order[visits[1:] - 1], order[-1] = visits[:-1], visits[-1]
    entries = entries[order]
    marks = FRONTIER + (entries < 0).view(np.uint8) * np.uint8(REACHED - FRONTIER)
    return _with_details(events(steps, np.maximum(entries, ~entries), marks), details, order)


def walk_trace(walk: "array[int]", **details: "array[float]") -> Trace:
    """A step for each move. The place arrived at is marked REACHED, and one left by a retreat RETREATED."""
    log = np.frombuffer(walk, np.int32)
    retreats = log < 0
    places = np.where(retreats, ~log, log)
    steps = np.repeat(np.arange(len(log), dtype=np.int32), 1 + retreats.view(np.uint8))
    leaving = np.flatnonzero(steps[:-1] == steps[1:])
    entries, marks = steps.copy(), np.full(len(steps), REACHED, np.uint8)
    entries[leaving] -= 1
    marks[leaving] = RETREATED
    return _with_details(events(steps, places[entries], marks), details, entries)


def _with_details(trace: Trace, details: dict[str, Any], entries: Array) -> Trace:
    fields: dict[str, Any] = {name: np.asarray(values)[entries] for name, values in details.items()}
    return replace(trace, **fields)


def parents_of(trace: Trace) -> Array:
    """[event] -> the node from which the search got there; -1 at the outset, and for a mere visit.

    A node joins a frontier from the node that is visited in that step. A walker comes from where it
    stood the step before.
    """
    last_event = np.zeros(trace.length + 1, np.intp)
    np.maximum.at(last_event, trace.steps, np.arange(len(trace.steps)))
    standing = trace.nodes[last_event]
    if (joins := trace.marks == FRONTIER).any():
        return np.where(joins & (trace.steps > 0), standing[trace.steps], -1)
    return np.where((trace.marks == REACHED) & (trace.steps > 0), standing[trace.steps - 1], -1)
