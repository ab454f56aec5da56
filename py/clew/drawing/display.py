"""A maze in a notebook, and on a terminal."""

from base64 import b64encode
from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..grids.square import DOWN, LEFT, RIGHT, UP
from ..model.maze import Maze
from ..model.solution import Solution
from .layout import Layout
from .maze_drawing import MazeDrawing
from .pixels import paint
from .plan import route_of
from .preview import thumbnail
from .style import Style
from .svg import document

_NOTEBOOK_PIXELS = 520
_NOTEBOOK_CELL_PIXELS = 32
_MOST_NOTEBOOK_CELLS = 120 * 120
_MOST_TEXT_COLUMNS = 400
_MOST_TEXT_LINES = 400
_POSTS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
"""By the walls that meet there: up 1, right 2, down 4, left 8."""
_STEPS = {UP: (-1, 0), RIGHT: (0, 1), DOWN: (1, 0), LEFT: (0, -1)}
_DOTS_TO_A_UNIT = 8
_BRAILLE_BITS = np.array([[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]])
_BRAILLE_BLANK = 0x2800


def notebook_svg(maze: Maze, solution: Solution | None = None) -> str:
    """A picture that suits a notebook's column. A large maze is shown as pixels, cropped if need be."""
    if maze.grid.size > _MOST_NOTEBOOK_CELLS * (4 if maze.unit == "block" else 1):
        picture = b64encode(thumbnail(maze, solution, side=_NOTEBOOK_PIXELS)).decode()
        sides = f'width="{_NOTEBOOK_PIXELS}" height="{_NOTEBOOK_PIXELS}"'
        image = f'<image {sides} href="data:image/png;base64,{picture}"/>'
        return f'<svg xmlns="http://www.w3.org/2000/svg" {sides}>{image}</svg>\n'
    drawing = MazeDrawing(maze)
    left, top, right, bottom = np.add(drawing.box, (-0.3, -0.3, 0.3, 0.3)).tolist()
    width, height = right - left, bottom - top
    zoom = min(_NOTEBOOK_PIXELS * 1.5 / width, _NOTEBOOK_PIXELS / height, _NOTEBOOK_CELL_PIXELS)
    size = max(round(width * zoom), 1), max(round(height * zoom), 1)
    return document(drawing.vectors(solution), (left, top, width, height), size, drawing.paper)


def printed_text(maze: Maze, solution: Solution | None = None) -> str:
    """Square cells in box-drawing characters, blocks as blocks, and any other maze in Braille dots."""
    route = route_of(maze, solution)
    layout = Layout(maze.grid)
    width, height = (maze.width * maze.grid.floors, maze.height) if layout.is_upright else layout.extent
    across, down = (2, 1) if maze.unit == "block" else (4, 2)
    if width * across > _MOST_TEXT_COLUMNS or height * down > _MOST_TEXT_LINES:
        return repr(maze)
    if maze.unit == "block":
        lines = _blocks(maze, route).tolist()
    else:
        lines = _squares(maze, route) if layout.is_upright else _dots(maze, route).tolist()
    return "\n".join("".join(line).rstrip() for line in lines)


def _blocks(maze: Maze, route: Array) -> Array:
    texts = np.where(maze.inside, "  ", "██")
    texts[route], texts[list(maze.goal_nodes)], texts[maze.start_node] = "· ", "G ", "S "
    return texts.reshape(maze.height, maze.width)


def _squares(maze: Maze, route: Array) -> list[list[str]]:
    """The floors side by side. A tunnel passes under the double lines of its bridge."""
    grid, surface = maze.grid, maze.grid.floors * maze.grid.flat.size
    closed = ~maze.exits[:surface] * maze.inside[:surface]
    # Each floor is a table of posts, walls and cells, with a blank border.
    walls = np.zeros((grid.floors, 2 * grid.rows + 3, 2 * grid.columns + 3), np.uint8)

    def places(nodes: Array, side: int | None = None) -> tuple[Array, ...]:
        floors, rows, columns = np.unravel_index(nodes % surface, (grid.floors, grid.rows, grid.columns))
        down, across = (0, 0) if side is None else _STEPS[side]
        return floors, 2 * rows + 2 + down, 2 * columns + 2 + across

    for side in _STEPS:
        walls[places(np.flatnonzero(closed >> side & 1), side)] = 1
    meeting = sum(np.roll(walls, np.negative(step), (1, 2)) << side for side, step in _STEPS.items())
    texts = np.where(walls, "───", "   ")
    texts[:, :, 1::2] = np.where(walls[:, :, 1::2], "│", " ")
    texts[:, 1::2, 1::2] = np.array(list(_POSTS))[np.asarray(meeting)[:, 1::2, 1::2]]

    sides = grid.directions(route[:-1], route[1:])
    texts[places(route[route < surface])] = " · "
    for side, (down, _) in _STEPS.items():
        texts[places(route[:-1][sides == side], side)] = " · " if down else "·"
        tunnels = np.flatnonzero(maze.exits[surface:] >> side & 1)
        texts[places(tunnels, side)] = "═══" if down else "║"
    stairs = maze.exits[:surface] >> len(_STEPS)
    texts[places(np.flatnonzero(stairs))] = np.array(["", " ▲ ", " ▽ ", "▲ ▽"])[stairs[stairs > 0]]
    texts[places(np.array(maze.goal_nodes))] = " G "
    texts[places(np.array([maze.start_node]))] = " S "

    lines = np.concatenate(texts[:, 1:-1, 1:], axis=1).tolist()
    names = [f"Floor {floor + 1}".ljust(4 * grid.columns + 4) for floor in range(grid.floors)]
    return [names, *lines] if grid.floors > 1 else lines


def _dots(maze: Maze, route: Array) -> Array:
    """[line, column] -> a character of two dots by four, or the letter of an end."""
    zoom = _DOTS_TO_A_UNIT
    drawing = MazeDrawing(replace(maze, costs=None), Style(theme="ink", route="#000", trail="line"), 1 / zoom)
    columns, lines = (int(side * zoom / dots) + 2 for side, dots in zip(drawing.box[2:], (2, 4), strict=True))
    drawing.route_width = 1 / zoom
    # Lines one dot wide must run through the middles of dots.
    origin = np.array([1.5, 1.5])
    shapes = (shape.placed(zoom, *origin) for shape in drawing.shapes(route, marks=False, for_pixels=False))
    picture = paint(shapes, (2 * columns, 4 * lines), "#ffffff", shades=1)
    is_inked = picture.rgb()[..., 0].reshape(lines, 4, columns, 2) < 128
    codes = (is_inked * _BRAILLE_BITS[:, None]).sum(axis=(1, 3))
    texts = np.where(codes, codes + _BRAILLE_BLANK, ord(" ")).astype(np.uint32).view("U1")
    for centres, letter in ((drawing.goals, "G"), (drawing.start[None], "S")):
        x, y = ((centres * zoom + origin) // (2, 4)).astype(np.intp).T
        texts[y, x] = letter
    return texts
