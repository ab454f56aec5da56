"""Animated GIF files, written by Pillow. The page gives the same frames to a JavaScript library."""

from io import BytesIO

from ..arrays import Array
from ..model.maze import Maze
from ..model.solution import Solution
from ..model.trace import Trace
from ..solvers import SOLVERS, solve
from .film import film
from .frames import Replay
from .plan import route_of
from .style import DEFAULT, Style


def encode_gif(
    maze: Maze, solution: Solution | None, style: Style = DEFAULT, carving: Trace | None = None
) -> bytes:
    """The maze's carving if it is given, and otherwise the solution's search."""
    from PIL import Image

    route = route_of(maze, solution)
    replay = _search(maze, solution) if carving is None else Replay(carving, route, is_carving=True)
    made = film(maze, [replay], style)

    def picture(pixels: Array) -> Image.Image:
        result = Image.fromarray(pixels)
        result.putpalette(made.palette.tobytes())
        return result

    file, pictures = BytesIO(), map(picture, made.frames())
    next(pictures).save(file, "GIF", save_all=True, append_images=pictures, duration=made.delays, loop=0)
    return file.getvalue()


def _search(maze: Maze, solution: Solution | None) -> Replay:
    """The default solver has no steps to show, so a named one that is as good takes its place."""
    if solution is None or solution.algorithm not in SOLVERS:
        searched = solution.maze if solution else maze
        solution = solve(searched, "bfs" if searched.is_uniform else "astar")
    return Replay(solution.trace, solution.nodes)
