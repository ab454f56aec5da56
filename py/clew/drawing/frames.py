"""The pictures of one replay, step by step."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..model.mouse_log import MouseLog
from ..model.trace import FRONTIER, REACHED, RETREATED, UNSEEN, Trace
from .colours import mark_colours, mixed
from .coverage import owners_of_pixels
from .grounds import Grounds, tinted
from .maze_drawing import MazeDrawing
from .mouse_notes import mouse_shapes
from .pixels import Painter
from .segments import circles
from .shapes import Stroke

_LEAST_RING_PIXELS = 4
_NO_ROUTE = np.empty(0, np.int32)


class Replay(NamedTuple):
    trace: Trace
    route: Array = _NO_ROUTE
    is_carving: bool = False


class Frames:
    """Paints a maze as it stands at each step of a replay.

    A search never moves a wall. So the maze is painted just once for each mark, and a frame takes
    each pixel from the painting for the mark of the node that is there. A carving is painted again.
    """

    def __init__(self, drawing: MazeDrawing, painter: Painter, zoom: int, origin: float, ink: str) -> None:
        """`ink` is the colour of what a mouse knows."""
        self.drawing, self.painter, self.zoom, self.origin, self.ink = drawing, painter, zoom, origin, ink
        self.maze = drawing.maze
        self._by_mark: dict[int, Array] = {}
        self._nodes = self._node_at_each_pixel()

    def of(self, replay: Replay, steps: list[int], route_frames: int) -> Iterator[Array]:
        """A frame for each of `steps` up to the replay's last, then those in which the route is drawn."""
        trace, route = replay.trace, replay.route
        order = np.argsort(trace.steps, kind="stable")
        marks, exits = np.zeros(self.maze.grid.size, np.uint8), self.maze.exits.copy()
        if trace.flips is not None:
            np.bitwise_xor.at(exits, trace.nodes, trace.flips)
        done, frame = 0, np.empty(0, np.uint8)
        stops = np.searchsorted(trace.steps[order], steps, side="right").tolist()
        for step, stop in zip(steps, stops, strict=True):
            events, done = order[done:stop], stop
            marks[trace.nodes[events]] = trace.marks[events]
            if trace.flips is not None:
                np.bitwise_xor.at(exits, trace.nodes[events], trace.flips[events])
            if not replay.is_carving:
                frame = self._searched(marks)
            elif self.drawing.is_tubes and len(frame):
                frame = self._recarved(frame, marks, exits, trace.nodes[events])
            else:
                frame = self._carved(marks, exits)
            if trace.mouse:
                frame = self._with_mouse(frame, trace.mouse, step)
            if done == len(order):
                yield frame
                break
            yield frame if trace.mouse else self._with_ring(frame, trace.nodes[events[-1:]])

        grounds = self._grounds(marks)
        if replay.is_carving:
            grounds = self.drawing.grounds
            yield (frame := self._painted(grounds))
        if len(route):
            solved = self._painted(grounds, route)
            if trace.mouse:
                solved = self._with_mouse(solved, trace.mouse, trace.length)
            # A pixel changes once the route has reached its node.
            places = np.full(len(marks) + 1, len(route), np.int32)
            places[route[::-1]] = np.arange(len(route))[::-1]
            places = places[self._nodes]
            for part in range(1, route_frames):
                yield np.where(places < len(route) * part / route_frames, solved, frame)
            yield solved

    def _painted(self, grounds: Grounds, route: Array = _NO_ROUTE, **details: Any) -> Array:
        shapes = self.drawing.shapes(route, grounds=grounds, **details)
        placed = (shape.placed(self.zoom, self.origin, self.origin) for shape in shapes)
        return self.painter.paint(placed, self.drawing.paper)

    def _with_ring(self, frame: Array, nodes: Array) -> Array:
        """A ring shows where the algorithm stands."""
        drawing = self.drawing
        radius = max(0.4 * drawing.corridor, _LEAST_RING_PIXELS / self.zoom)
        colour = mark_colours(drawing.theme)["current"]
        ring = Stroke("sign", colour, circles(drawing.layout.centres(nodes), radius), radius / 2.6)
        return self.painter.paint([ring.placed(self.zoom, self.origin, self.origin)], frame)

    def _with_mouse(self, frame: Array, log: MouseLog, step: int) -> Array:
        shapes = mouse_shapes(self.drawing, log, step, self.ink, self.zoom)
        return self.painter.paint(
            (shape.placed(self.zoom, self.origin, self.origin) for shape in shapes), frame
        )

    def _grounds(self, marks: Array) -> Grounds:
        """A node with a mark takes its colour, and the others keep theirs."""
        theme, own = self.drawing.theme, self.drawing.grounds
        colours = mark_colours(theme)
        by_mark = {
            FRONTIER: colours["frontier"],
            REACHED: colours["reached"],
            RETREATED: colours["retreated"],
        }
        marked = tinted(
            self.maze, theme, np.maximum(marks, 1) - 1, [by_mark[mark] for mark in sorted(by_mark)]
        )
        # In a carving, a block that ends as rock may be floor for a while.
        numbers = np.maximum(marked.numbers, 1 + (marks - 1) * (len(marked.colours) // len(by_mark)))
        numbers = np.where(marks == UNSEEN, own.numbers, numbers + np.uint8(len(own.colours)))
        return Grounds(numbers.astype(np.uint8), own.colours + marked.colours)

    def _carved(self, marks: Array, exits: Array) -> Array:
        grounds = self._grounds(marks)
        if self.maze.unit == "block":
            grounds.numbers[marks == UNSEEN] = 0
        return self._painted(grounds, exits=exits)

    def _recarved(self, before: Array, marks: Array, exits: Array, changed: Array) -> Array:
        """Tubes are slow to paint, and each keeps to its cell, so only the cells that changed are painted."""
        grid = self.maze.grid
        is_wanted = np.zeros(grid.size, bool)
        is_wanted[changed] = True
        if grid.crossings is not None:
            # A bridge and its tunnel share a cell.
            is_wanted = np.tile(is_wanted.reshape(grid.layers, -1).any(axis=0), grid.layers)
        fresh = self._painted(self._grounds(marks), exits=exits, wanted=is_wanted)
        # Beyond the cells lie the porches and the labels, which are always painted.
        return np.where(np.append(is_wanted, np.True_).take(self._nodes), fresh, before)

    def _searched(self, marks: Array) -> Array:
        frame = self._all_marked(UNSEEN)
        at_pixels = np.append(marks, np.uint8(UNSEEN)).take(self._nodes)
        for mark in (np.flatnonzero(np.bincount(marks)[1:]) + 1).tolist():
            frame = np.where(at_pixels == mark, self._all_marked(mark), frame)
        return frame

    def _all_marked(self, mark: int) -> Array:
        if mark not in self._by_mark:
            self._by_mark[mark] = self._painted(self._grounds(self.maze.inside * np.uint8(mark)))
        return self._by_mark[mark]

    def _node_at_each_pixel(self) -> Array:
        """[row, column] -> the node, or -1."""
        layout, grid = self.drawing.layout, self.maze.grid
        surface = np.flatnonzero(self.maze.inside[: grid.floors * grid.flat.size])
        outlines, owners = layout.outlines(surface)
        nodes = owners_of_pixels(outlines * self.zoom + self.origin, surface[owners], self.painter.size)
        if grid.crossings is not None:
            # What shows of a tunnel is whatever changes when only the tunnels change colour.
            tunnels = np.flatnonzero(grid.crossings) + grid.flat.size
            theme = self.drawing.theme
            changed = self._painted(
                self.drawing.grounds.painted(tunnels, mixed(theme.floor, theme.wall, 0.5))
            )
            is_crossing = np.pad(grid.crossings, (0, 1))[nodes] > 0
            nodes[is_crossing & (changed != self._all_marked(UNSEEN))] += grid.flat.size
        return nodes
