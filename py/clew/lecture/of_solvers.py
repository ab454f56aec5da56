"""The steps of a search, explained."""

import numpy as np

from ..arrays import Array
from ..model.mouse_log import TEXT
from ..model.solution import Solution
from ..model.trace import FRONTIER, REACHED, RETREATED
from ..solvers import SOLVERS, Tuning
from .moments import Frontier, Label, Lecture
from .solver_scripts import SOLVER_SCRIPTS

_SIDES = ("from the start", "from the goal")
_ARROWS = "↑↗→↘↓↙←↖"
_MOUSE_BEATS = ("out", "back", "race")
"""For each of the mouse's captions in turn."""
_LABELS = {"g + h": "f, with g + h above", "g": "g", "h": "h", "": "its distance"}
_TIE = 1e-9


def _number(value: float) -> str:
    return f"{round(value, 1 if value >= 10 else 2):.9g}"


class SearchLecture(Lecture):
    def __init__(self, solution: Solution, tuning: Tuning) -> None:
        super().__init__(solution.maze, solution.trace, SOLVER_SCRIPTS[solution.algorithm])
        self.solution, self.tuning, self.solver = solution, tuning, SOLVERS[solution.algorithm]
        self._has_stack = self.script.frontier == "Stack"
        self._has_waiting_places = self.script.frontier in ("Queue", "Heap")
        # A search with a stack marks what is on it as reached, and what has left it as retreated.
        self.waiting_mark = REACHED if self._has_stack else FRONTIER
        self.legend = f"Each cell shows {_LABELS[self.solver.priority]}, and points to its parent."

    def next_places(self, step: int) -> list[int]:
        """The node of the next step, followed by any that tie with it; empty at the end."""
        history = self.history
        if step >= history.length:
            return []
        event = history.last_by(step + 1)
        rivals = np.array([event])
        if self._has_waiting_places:
            latest = history.latest(step)
            is_rival = (history.marks[latest] == FRONTIER) & (history.sides[latest] == history.sides[event])
            rivals = np.concatenate([rivals, latest[is_rival]])
            priorities = self._values(rivals)[2]
            rivals = rivals[abs(priorities - priorities[0]) <= _TIE * priorities[0]]
        return list(dict.fromkeys(history.nodes[rivals].tolist()))

    def _kind_of(self, step: int) -> str:
        history = self.history
        if step == 0:
            return "start"
        if step == history.length:
            return {True: "goal", False: "stuck", None: "gave up"}[self.solution.solvable]
        if self._has_waiting_places:
            return "add" if len(self._added(step)) else "take"
        if self.trace.mouse:
            return _MOUSE_BEATS[sum(since < step for since, _ in self.trace.mouse.captions[1:])]
        here, before = history.last_by(step), history.last_by(step - 1)
        if history.marks[here] == RETREATED:
            return "fill"
        if len(history.during(step)) > 1:
            return "retreat"
        if history.bounds[here] > history.bounds[before]:
            return "again"
        is_back = step > 1 and history.nodes[here] == history.nodes[history.last_by(step - 2)]
        return "turn" if is_back and "turn" in self.script.beats else "advance"

    def _facts(self, step: int) -> dict[str, str]:
        facts, event = super()._facts(step), self.history.last_by(step)
        if event < 0:
            return facts
        if self.trace.mouse:
            log = self.trace.mouse.as_arrays()
            steps, whats, nodes, values = log["changes"].T
            own = (steps <= step) & (whats == TEXT) & (nodes == self.history.nodes[event])
            return facts | {"number": log["words"][values[own][-1]] if own.any() else ""}
        if self.script.frontier:
            g, h, f = (_number(values[0]) for values in self._values(np.array([event])))
            facts |= {"g": g, "h": h, "f": f, "bound": _number(float(self.history.bounds[event]))}
        return facts | {"side": _SIDES[self.history.sides[event]]}

    def _added(self, step: int) -> Array:
        events = self.history.during(step)
        return events[: len(events) == 1] if self._has_stack else super()._added(step)

    def _values(self, events: Array) -> tuple[Array, Array, Array]:
        """The g, the h and the priority at each event. Without costs, g and the priority are the depth."""
        history = self.history
        g = (history.costs if self.solver.priority else history.depths)[events].astype(float)
        h, priorities = np.zeros_like(g), g.copy()
        if "h" in self.solver.priority:
            for side in range(len(_SIDES)):
                if (own := history.sides[events] == side).any():
                    h[own], priorities[own], _ = self._ranked(events[own], side)
        return g, h, priorities

    def _ranked(self, events: Array, side: int) -> tuple[Array, Array, Array]:
        nodes, costs = self.history.nodes[events], self.history.costs[events]
        return self.solver.priorities(self.maze, self.tuning, nodes, costs, events, backward=side == 1)

    def _frontiers(self, step: int, waiting: Array) -> list[Frontier]:
        if not self._has_waiting_places:
            return super()._frontiers(step, waiting)
        frontiers, is_two_sided = [], self.trace.sides is not None
        for side, whence in enumerate(_SIDES[: 1 + is_two_sided]):
            own = waiting[self.history.sides[waiting] == side]
            if self.script.frontier == "Heap":
                own = own[self._ranked(own, side)[2]]
            title = f"{self.script.frontier} {whence}" if is_two_sided else self.script.frontier
            frontiers.append(self._frontier(title, step, own))
        return frontiers

    def _details(self, events: Array) -> list[str]:
        form = {"g + h": "{g} + {h} = {f}", "h": "h = {h}", "g": "g = {g}", "": "{g}"}[self.solver.priority]
        return [
            form.format(g=_number(g), h=_number(h), f=_number(f))
            for g, h, f in zip(*(values.tolist() for values in self._values(events)), strict=True)
        ]

    def _labels(self, latest: Array, nodes: Array) -> list[Label]:
        history = self.history
        if not self.script.frontier:
            return []
        is_wanted = np.zeros(self.maze.grid.size, bool)
        is_wanted[nodes] = True
        events = latest[is_wanted[history.nodes[latest]]]
        if self._has_stack:
            events = events[history.marks[events] == REACHED]
        # A cell is painted by the latest mark of any of its states.
        marks = dict(zip(history.nodes[events].tolist(), history.marks[events].tolist(), strict=True))
        labels, waiting = {}, {node for node, mark in marks.items() if mark == FRONTIER}
        values = zip(*(column.tolist() for column in self._values(events)), strict=True)
        # Where a place has several states, it shows the one with the least priority.
        for event, (g, h, f) in sorted(zip(events.tolist(), values, strict=True), key=lambda row: -row[1][2]):
            node, parent = int(history.nodes[event]), int(history.nodes[history.causes[event]])
            small = f"{_number(g)}+{_number(h)}" if self.solver.priority == "g + h" else ""
            labels[node] = Label(node, -1 if parent == node else parent, _number(f), small, node in waiting)
        return list(labels.values())

    def _name(self, event: int) -> str:
        arrow = "" if self.trace.headings is None else _ARROWS[self.history.headings[event]]
        return super()._name(event) + arrow
