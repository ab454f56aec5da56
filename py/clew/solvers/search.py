"""What a search gives back, and how it finds its way back."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from .. import progress
from ..arrays import Array
from ..grids import Grid
from ..model.trace import Trace

NO_ROUTE = np.empty(0, np.int32)
UNREACHED = -1
REPORT_EVERY = 1 << 16
"""How many scalar steps a solver takes between reports of its progress."""


@dataclass(frozen=True)
class Search:
    route: Array
    """The nodes from the start to a goal; empty if none was found."""
    record: Callable[[], Trace]
    note: str = ""
    """If the solver gave up: why, in a sentence or two."""
    remark: str = ""
    """What else the solver has to say of its result."""


def new_parents(grid: Grid, *sources: int) -> "array[int]":
    """[node] -> the node that it was reached from, or UNREACHED. A source is its own parent."""
    parents = array("i", [UNREACHED]) * grid.size
    for source in sources:
        parents[source] = source
    return parents


def route_to(node: int, parents: Sequence[int]) -> Array:
    """The nodes from the source to `node`."""
    route = [node]
    while (parent := parents[node]) != node:
        route.append(node := parent)
    return np.array(route[::-1], np.int32)


def report(done: int, most: int) -> None:
    progress.report("Solving", min(1, done / most))
