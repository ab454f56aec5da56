"""A maze fitted to a box on paper, with ends that are plain to see without colour."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...model.maze import Maze
from ...model.solution import Solution
from ..colours import THEMES
from ..layout import SEAM_MARGIN
from ..maze_drawing import MazeDrawing
from ..segments import circles, polygons, rectangles
from ..shapes import Fill, Role, Stroke
from ..style import Style
from .font import CAP_HEIGHT
from .page import LEAST_LINE, Box, Item, Label
from .typesetting import Type

_ARROW = np.array([(0, 0.13), (0.48, 0.13), (0.48, 0.36), (1, 0), (0.48, -0.36), (0.48, -0.13), (0, -0.13)])
"""Its corners, measured along it and across it."""
_STAR = np.array([(np.sin(turn), -np.cos(turn)) for turn in np.arange(10) * np.pi / 5]) * ([[1], [0.45]] * 5)
_UPRIGHT, _TURNED = np.eye(2), np.array([(0.0, -1), (1, 0)])
_WORTH_TURNING = 1.25
_OUTLINE_BOLDNESS = 2.2
_GAP = 3.0
"""Between a wall, an arrow and a sign."""
_LEAST_PICTURE = 20.0
_CELL_REACH = 0.95
"""No wall of a cell is farther than this from its middle."""
_SPOTS = np.stack(np.meshgrid(*[np.linspace(-1.5, 1.5, 13)] * 2), axis=-1).reshape(-1, 2)
"""Where a sign may stand, from the middle of its arrow, in steps that just clear the arrow."""


class Sign(NamedTuple):
    """What names an end: a word or a picture."""

    width: float
    height: float
    draw: Callable[[Box], list[Item]]
    is_picture: bool = False


class _Door(NamedTuple):
    end: int
    """0 for the start, and then each goal."""
    mouth: Array
    outward: Array


def word_sign(word: str, size: float, colour: str) -> Sign:
    letters = Type(size, True, colour)
    return Sign(letters.width(word), CAP_HEIGHT * size, lambda box: letters.line(word, box.left, box.bottom))


class Figure:
    """Making one only measures the maze; `items` draws it."""

    def __init__(
        self,
        maze: Maze,
        box: Box,
        style: Style,
        signs: tuple[Sign, Sign] | None = None,
        may_turn: bool = False,
        colours: tuple[str, str] | None = None,
    ) -> None:
        """`signs` and `colours` are for the start and the finish. Without signs there are no arrows."""
        self.maze, self.box, self.signs = maze, box, signs
        self.colours = colours or (THEMES[style.theme].start, THEMES[style.theme].goal)
        self.drawing = MazeDrawing(maze, style, aspect=box.width / box.height)
        width, height = np.ptp(self._corners(), axis=0).tolist()
        upright, turned = (
            min(box.width / width, box.height / height),
            min(box.height / width, box.width / height),
        )
        self.is_turned = may_turn and maze.grid.floors == 1 and turned > _WORTH_TURNING * upright
        self.turn: Array = _TURNED if self.is_turned else _UPRIGHT
        cell = turned if self.is_turned else upright
        self.arrow = min(max(0.8 * cell, 0.026 * min(box.width, box.height), 8), 30)
        # Walls of one share of a cell would be slabs when a few cells fill a page.
        wall = max(min(0.115 * cell, 0.36 * cell**0.6) * (0.7 if self.drawing.is_tubes else 1), LEAST_LINE)
        wall_width = wall / cell if style.thickness is None and style.look != "blocks" else None
        self.drawing = MazeDrawing(maze, style, wall_width, LEAST_LINE / cell, aspect=box.width / box.height)
        self._doors = list(self._clear_doors((self.arrow + 2 * _GAP) / cell)) if signs else []
        self.scale, self.shift = self._fit()

    @property
    def corridor(self) -> float:
        """The narrowest clear width, in points."""
        return self.drawing.corridor * self.scale

    @property
    def walls(self) -> Box:
        """The box round them."""
        corners = self._placed(self._corners())
        return Box(*corners.min(axis=0).tolist(), *np.ptp(corners, axis=0).tolist())

    @cached_property
    def _cells(self) -> Array:
        """The middle of each, in the drawing's units."""
        return self.drawing.layout.centres(np.flatnonzero(self.maze.inside))

    @cached_property
    def _is_cut_out(self) -> bool:
        """Whether its outline alone bounds it, with no names of floors or numbers of seams round it."""
        grid = self.maze.grid
        return self.drawing.is_cut_out and grid.floors == 1 and not grid.wrap

    def _corners(self) -> Array:
        """The top left and bottom right of the walls, in the drawing's units."""
        corners = np.reshape(self.drawing.box, (2, 2))
        if not self._is_cut_out:
            return corners
        cells = self._cells
        return np.array([cells.min(axis=0) - _CELL_REACH, cells.max(axis=0) + _CELL_REACH]).clip(*corners)

    def _clear_doors(self, length: float) -> Iterator["_Door"]:
        """The gaps outside which an arrow of this length meets no cell."""
        goals = list(self.maze.goal_nodes)
        for door in self.drawing.doorways:
            if self.drawing.is_cut_out or self.maze.grid.floors > 1:
                away = self._cells - door.middle
                ahead, aside = away @ door.outward, abs(away @ (door.outward @ _TURNED))
                if ((ahead > 0.6) & (ahead < length + 0.5) & (aside < 0.45 + 0.2 * length)).any():
                    continue
            # A tube runs on a little beyond its cell.
            mouth = door.middle - door.outward * self.drawing.box[0]
            end = 0 if door.is_start else 1 + goals.index(door.node)
            yield _Door(end, mouth @ self.turn, door.outward @ self.turn)

    def _fit(self) -> tuple[float, Array]:
        """The largest scale that leaves room outside each door, and the shift that centres it all."""
        corners = self._corners() @ self.turn
        room = np.array([self.box.width, self.box.height])
        points, beyond = [*corners], [np.zeros(2)] * 2
        for end, middle, outward in self._doors:
            assert self.signs
            # Beside an upright arrow, a sign needs its own height; above a level one, its own width.
            sign = self.signs[min(end, 1)]
            axis = int(abs(outward[1]) > 0.49)
            points += [middle] * 2
            beyond += [
                outward * (self.arrow + _GAP) + side * self.arrow * outward @ _TURNED for side in (-0.4, 0.4)
            ]
            # The cells beside a door may stand out farther than it does.
            ahead = _UPRIGHT[axis] * np.sign(outward[axis])
            points.append((middle + _CELL_REACH * ahead).clip(corners.min(axis=0), corners.max(axis=0)))
            beyond.append(ahead * (sign[:2][axis] + _GAP))
        # Every two points must fit between the box's sides, with what stands beyond each.
        spans, extras = (np.array(each)[:, None] - each for each in (points, beyond))
        scale = float(np.divide(room - extras, spans, np.full(spans.shape, np.inf), where=spans > 1e-9).min())
        scale = max(scale, 1e-6)
        placed = np.array(points) * scale + beyond
        return scale, self.box.middle - (placed.min(axis=0) + placed.max(axis=0)) / 2

    def _placed(self, points: Array) -> Array:
        return (points @ self.turn if self.is_turned else points) * self.scale + self.shift

    def items(self, solution: Solution | None = None) -> list[Item]:
        items: list[Item] = []
        for shape in chain(self.drawing.vectors(solution, marks=False), self._outline()):
            if shape.role == "name":
                continue
            shape = replace(shape, segments=self._placed(shape.segments))
            if isinstance(shape, Stroke):
                width = shape.width * self.scale
                if shape.role == "route":
                    # Bolder than on a screen where the corridors are fine, and less so where they are wide.
                    width = min(0.52 * self.corridor, 0.9 * self.corridor**0.65)
                shape = replace(shape, width=max(width, LEAST_LINE))
            items.append(shape)
        if self.maze.unit == "block":
            # The edge is a wall too, though the maze may have no blocks there.
            edge = rectangles(*self._placed(self._corners() + np.array([[0.1], [-0.1]])).reshape(4, 1))
            items.append(
                Stroke("wall", self.drawing.theme.wall, edge, max(0.2 * self.scale, LEAST_LINE), "square")
            )
        names = self._floor_names()
        return [*items, *names, *self._ends(names)]

    def _outline(self) -> Iterator[Stroke | Fill]:
        """A bolder outer wall, by which a heart or a name is seen at a glance."""
        drawing, maze = self.drawing, self.maze
        if self._is_cut_out and drawing.style.look == "thin" and not (drawing.is_tubes or drawing.is_round):
            empty = replace(maze, passages=maze.grid.links(maze.inside))
            width = min(_OUTLINE_BOLDNESS * drawing.wall_width, drawing.wall_width + 0.2 * drawing.corridor)
            shapes = MazeDrawing(empty, drawing.style, width).vectors(marks=False)
            yield from (shape for shape in shapes if shape.role == "wall")

    def _floor_names(self) -> list[Label]:
        """Over the middle of each floor, or as near to it as an arrow at the first cell allows."""
        layout, grid, names = self.drawing.layout, self.maze.grid, []
        width = layout.tiling.extent[0] * self.scale
        rise = 0.45 * layout.label_height + self.drawing.wall_width / 2 + SEAM_MARGIN * (grid.wrap == "torus")
        indent = min(0.7 * self.scale + 0.5 * self.arrow, 0.6 * width) if self._doors else 0
        usual = Type(min(1.4 * layout.label_height * self.scale, 14), True, self.drawing.theme.wall)
        for floor in range(grid.floors) if grid.floors > 1 else ():
            text = f"Floor {floor + 1}"
            # A round maze's door is at the top, and its corners are free.
            letters = usual.shrunk(text, 0.35 * width if layout.is_curved else width - indent)
            left, baseline = self._placed(layout.shifts[floor] - (0, rise)).tolist()
            left += 0 if layout.is_curved else max((width - letters.width(text)) / 2, indent)
            names += [item for item in letters.line(text, left, baseline) if isinstance(item, Label)]
        return names

    def _ends(self, names: list[Label]) -> list[Item]:
        items: list[Item] = []
        taken: list[tuple[Array, Array]] = []
        for end, middle, outward in self._doors:
            near = middle * self.scale + self.shift + _GAP * outward
            tail, step = (
                (near, self.arrow * outward) if end else (near + self.arrow * outward, -self.arrow * outward)
            )
            corners = tail + _ARROW[:, :1] * step + _ARROW[:, 1:] * (step @ _TURNED)
            items.append(Fill(_role(end), self.colours[min(end, 1)], polygons(corners)))
            taken.append(((corners.max(axis=0) + corners.min(axis=0)) / 2, np.ptp(corners, axis=0) / 2))
        for name in names:
            half = np.array([name.width, name.size]) / 2
            taken.append((np.array([name.left, name.baseline]) + half * (1, -0.7), half))
        unnamed = set(range(1 + len(self.maze.goals))) - {door.end for door in self._doors}
        for index, (end, _, _) in enumerate(self._doors):
            assert self.signs
            sign = self.signs[min(end, 1)]
            if box := self._spot_for(sign, taken[index], taken):
                items += sign.draw(box)
                taken.append((np.array(box.middle), np.array([box.width, box.height]) / 2))
            else:
                unnamed.add(end)
        return items + [item for end in sorted(unnamed) for item in self._mark(end)]

    def _spot_for(
        self, sign: Sign, arrow: tuple[Array, Array], taken: list[tuple[Array, Array]]
    ) -> Box | None:
        """The nearest clear place to an arrow. Rectangles are a middle and a half of the size."""
        for shrink in (1, 0.8, 0.6) if sign.is_picture else (1,):
            half = shrink * np.array([sign.width, sign.height]) / 2
            lowest = np.add(self.box[:2], half)
            highest = np.subtract((self.box.right, self.box.bottom), half)
            spots = (arrow[0] + _SPOTS * (half + arrow[1] + _GAP)).clip(lowest, highest)
            is_clear = np.full(len(spots), (lowest <= highest).all())
            for middle, other in taken:
                is_clear &= (abs(spots - middle) > half + other + _GAP / 2).any(axis=1)
            spots = spots[is_clear]
            spots = spots[self._is_off_maze(spots, half + _GAP / 2)]
            if len(spots):
                away = (
                    np.maximum(abs(spots - arrow[0]) - half, 0).sum(axis=1)
                    + abs(spots - arrow[0]).sum(axis=1) / 4
                )
                return Box(*(spots[away.argmin()] - half).tolist(), *(2 * half).tolist())
        return None

    def _is_off_maze(self, spots: Array, half: Array) -> Array:
        corners = self._placed(self._corners())
        is_off = (abs(spots - corners.mean(axis=0)) > half + np.ptp(corners, axis=0) / 2).any(axis=1)
        if (
            not len(spots)
            or self.maze.grid.wrap
            or not (self._is_cut_out or self.maze.shape == "polar" or self.maze.grid.floors > 1)
        ):
            return is_off
        cells, reach = self._placed(self._cells), half + _CELL_REACH * self.scale
        cells = cells[((cells > spots.min(axis=0) - reach) & (cells < spots.max(axis=0) + reach)).all(axis=1)]
        return is_off | (abs(spots[:, None] - cells) > reach).any(axis=2).all(axis=1)

    @property
    def _mark_radius(self) -> float:
        in_any_cell = self.drawing.layout.room - self.drawing.wall_width / 2
        return 0.92 * min(self.corridor / 2, in_any_cell * self.scale)

    def _mark(self, end: int) -> list[Item]:
        """In the end's own cell: a dot or a star. The hub of a round maze has room for a picture."""
        centre = self._placed(np.asarray([self.drawing.start, *self.drawing.goals][end], float))
        is_hub = self.maze.shape == "polar" and [self.maze.start, *self.maze.goals][end][0] == 0
        radius = 0.8 * (1 - self.drawing.wall_width / 2) * self.scale if is_hub else self._mark_radius
        sign = self.signs and self.signs[min(end, 1)]
        if is_hub and sign and sign.is_picture and (side := 1.7 * radius) >= _LEAST_PICTURE:
            width, height = side * np.array(sign[:2]) / max(sign[:2])
            return sign.draw(Box(centre[0] - width / 2, centre[1] - height / 2, width, height))
        outline = polygons(centre + _STAR * radius) if end else circles(centre, 0.75 * radius)
        return [Fill(_role(end), self.colours[min(end, 1)], outline)]


def _role(end: int) -> Role:
    return "goal" if end else "start"
