"""The steps of a generator, explained."""

import numpy as np

from ..arrays import Array
from ..model.maze import Maze
from ..model.trace import RETREATED, UNSEEN, Trace
from .generator_scripts import GENERATOR_SCRIPTS
from .moments import Frontier, Lecture


class CarvingLecture(Lecture):
    def __init__(self, maze: Maze, trace: Trace, algorithm: str) -> None:
        super().__init__(maze, trace, GENERATOR_SCRIPTS[algorithm])

    def _kind_of(self, step: int) -> str:
        history, beats = self.history, self.script.beats
        if step == 0:
            return "start"
        if phase := next((name for first, name in reversed(self.trace.phases) if first <= step), ""):
            return phase
        events = history.during(step)
        if not history.flips[events].any():
            if step == 1 and "first" in beats:
                return "first"
            if RETREATED in history.marks[events]:
                return "retreat"
            return "erase" if UNSEEN in history.marks[events] and "erase" in beats else "walk"
        rows = history.nodes[events] // self.maze.grid.columns
        if "across" in beats and rows.min() == rows.max():
            return "across"
        was_beside = history.nodes[history.last_by(step - 1)] in history.nodes[events]
        return "jump" if "jump" in beats and not was_beside else "carve"

    def _facts(self, step: int) -> dict[str, str]:
        """{before} is the other cell whose walls changed, if there is one."""
        history = self.history
        events = history.during(step)
        others = events[(history.flips[events] > 0) & (history.nodes[events] != history.nodes[events[-1:]])]
        return super()._facts(step) | ({"before": self._name(others[0])} if len(others) else {})

    def _added(self, step: int) -> Array:
        events = super()._added(step)
        return events if self.script.frontier == "Set" else events[-1:]

    def _frontiers(self, step: int, waiting: Array) -> list[Frontier]:
        if self.script.frontier == "List":
            # Carving on from a cell marks it again, but does not move it in the list.
            waiting = waiting[np.argsort(self.history.earliest(waiting))]
        return super()._frontiers(step, waiting)
