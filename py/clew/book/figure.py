"""Mazes as inline SVG for paper, with ends that are plain to see without colour."""

import numpy as np

from ..arrays import Array
from ..drawing.geometry import Opening, doorway, neighbour, openings, route_lines
from ..drawing.paths import path_data, units
from ..drawing.plan import plan
from ..drawing.style import Style
from ..drawing.svg import diamonds, dot, elements, marks, number, route_path, wall_path
from ..drawing.walls import wall_runs
from ..model.maze import Maze
from ..model.solution import Solution

_INK = "#000000"
_ARROW = np.array([(0, 0.1), (0.5, 0.1), (0.5, 0.3), (1, 0), (0.5, -0.3), (0.5, -0.1), (0, -0.1)])
"""Its corners, measured along it and across it."""

LEGEND = "".join(
    f'<span><svg viewBox="-6 -6 12 12" aria-hidden="true">{mark}</svg>{meaning}</span>'
    for mark, meaning in ((dot((0, 0), 5), "Start"), (diamonds([(0, 0)], 4.2), "Finish"))
)


class _Frame:
    """What the figures of all mazes with the same grid and ends have in common."""

    def __init__(self, maze: Maze) -> None:
        unit, longest = units(maze.grid), max(maze.grid.extent)
        # Walls of the usual thickness would be slabs when a few cells fill a page.
        self.layout = plan(maze, "svg", Style(thickness=min(max(longest / 170, 0.05), 0.14), wall=_INK))
        self.opened = openings(maze)
        arrow_length = max(longest / 24, min(0.8, longest / 12)) * unit
        margin = 1.3 * arrow_length
        width, height = (side * unit for side in maze.grid.extent)
        self.box = " ".join(map(number, (-margin, -margin, width + 2 * margin, height + 2 * margin)))
        self.surround = "".join(_arrows(maze, self.opened, arrow_length))
        if maze.unit == "block":
            line = f'stroke="{_INK}" stroke-width="{number(longest * unit / 400)}"'
            self.surround += f'<rect width="{width}" height="{height}" fill="none" {line}/>'

    def around(self, content: str) -> str:
        start = f'<svg class="maze" role="img" aria-label="Maze" viewBox="{self.box}">'
        return f"{start}\n{content}{self.surround}</svg>"


def figure(maze: Maze, solution: Solution | None) -> str:
    """An `svg` element that fills whatever box it is given."""
    frame = _Frame(maze)
    return frame.around("".join(elements(maze, solution, frame.layout)))


def puzzle_figures(solutions: list[Solution]) -> list[tuple[str, str]]:
    """Each maze's figure without and with its route. The mazes must differ only in their walls."""
    first = solutions[0].maze
    grid, frame = first.grid, _Frame(first)
    ends = marks(first, frame.layout)
    walls = path_data(grid, [np.concatenate([*wall_runs(each.maze, frame.opened)]) for each in solutions])
    routes = path_data(grid, [route_lines(grid, each.nodes) for each in solutions])
    figures = []
    for wall_data, route_data in zip(walls, routes, strict=True):
        unsolved = ends + wall_path(grid, wall_data, frame.layout)
        solved = route_path(grid, route_data, frame.layout) + unsolved
        figures.append((frame.around(unsolved), frame.around(solved)))
    return figures


def _arrows(maze: Maze, opened: list[Opening], length: float) -> list[str]:
    """An arrow into the start and out of each goal, where the margin leaves room for one."""
    arrows = []
    for index, (node, direction) in enumerate(opened):
        if neighbour(maze.grid, node, direction) is None:
            middle, outward = doorway(maze.grid, node, direction)
            near = middle * units(maze.grid) + 0.2 * length * outward
            step = length * outward
            enters = index == 0 and node == maze.start_node
            arrows.append(_arrow(near + step, -step) if enters else _arrow(near, step))
    return arrows


def _arrow(tail: Array, step: Array) -> str:
    corners = tail + _ARROW[:, :1] * step + _ARROW[:, 1:] * (-step[1], step[0])
    return f'<polygon points="{" ".join(map(number, corners.ravel().tolist()))}" fill="{_INK}"/>\n'
