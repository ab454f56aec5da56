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
    width, height = Layout(maze.grid).extent
    across, down = (2, 1) if maze.unit == "block" else (4, 2)
    if width * across > _MOST_TEXT_COLUMNS or height * down > _MOST_TEXT_LINES:
        return repr(maze)
    is_lattice = maze.grid.is_square_lattice or maze.unit == "block"
    lines = _characters(maze, route) if is_lattice else _dots(maze, route)
    return "\n".join("".join(line).rstrip() for line in lines.tolist())


def _characters(maze: Maze, route: Array) -> Array:
    """[row, column] of `to_blocks()` -> its text."""
    if maze.unit == "block":
        texts, marks = np.where(maze.to_blocks(), "██", "  "), ("· ", "S ", "G ")
    else:
        closed = MazeDrawing(maze, has_doorways=False).closed_sides(maze.exits).reshape(maze.height, -1)
        walls = np.zeros((2 * maze.height + 3, 2 * maze.width + 3), np.uint8)
        cells = np.argwhere(closed) * 2 + 2
        for side, step in ((UP, (-1, 0)), (RIGHT, (0, 1)), (DOWN, (1, 0)), (LEFT, (0, -1))):
            walls[tuple((cells[closed[closed > 0] >> side & 1 > 0] + step).T)] = 1
        meeting = walls[:-2, 1:-1] + 2 * walls[1:-1, 2:] + 4 * walls[2:, 1:-1] + 8 * walls[1:-1, :-2]
        texts, marks = np.full(meeting.shape, "   "), (" · ", " S ", " G ")
        texts[::2, ::2] = np.array(list(_POSTS))[meeting[::2, ::2]]
        texts[::2, 1::2] = np.where(walls[1:-1:2, 2:-1:2], "───", "   ")
        texts[1::2, ::2] = np.where(walls[2:-1:2, 1:-1:2], "│", " ")
    blocks = maze.block_route(route)
    is_narrow = np.array([len(text) == 1 for text in texts.ravel()[blocks]], bool)
    texts.ravel()[blocks] = np.where(is_narrow, "·", marks[0])
    for goal in maze.goals:
        texts[maze.block_place(goal)] = marks[2]
    texts[maze.block_place(maze.start)] = marks[1]
    return texts


def _dots(maze: Maze, route: Array) -> Array:
    """[line, column] -> a character of two dots by four, or the letter of an end."""
    zoom = _DOTS_TO_A_UNIT
    drawing = MazeDrawing(replace(maze, costs=None), Style(theme="ink", route="#000", trail="line"), 1 / zoom)
    columns, lines = (int(side * zoom / dots) + 2 for side, dots in zip(drawing.box[2:], (2, 4), strict=True))
    drawing.route_width = 1 / zoom
    # Lines one dot wide must run through the middles of dots.
    origin = np.array([1.0, 1.0]) if drawing.is_tubes else np.array([1.5, 1.5])
    shapes = (shape.placed(zoom, *origin) for shape in drawing.shapes(route, marks=False, for_pixels=False))
    picture = paint(shapes, (2 * columns, 4 * lines), "#ffffff", shades=1)
    is_inked = picture.rgb()[..., 0].reshape(lines, 4, columns, 2) < 128
    codes = (is_inked * _BRAILLE_BITS[:, None]).sum(axis=(1, 3))
    texts = np.where(codes, codes + _BRAILLE_BLANK, ord(" ")).astype(np.uint32).view("U1")
    for centres, letter in ((drawing.goals, "G"), (drawing.start[None], "S")):
        x, y = ((centres * zoom + origin) // (2, 4)).astype(np.intp).T
        texts[y, x] = letter
    return texts
