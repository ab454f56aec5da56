"""Animated GIF files, written by Pillow. The page gives the same frames to a JavaScript library."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

from ..model.maze import Maze
from ..model.solution import Solution
from ..model.trace import UNSEEN, Trace, events
from .film import film
from .frames import Replay
from .plan import route_of
from .style import DEFAULT, Style


def encode_gif(
    maze: Maze, solution: Solution | None, style: Style = DEFAULT, carving: Trace | None = None
) -> bytes:
    """The solution's search or, if it is given, the maze's carving. With neither, a still picture."""
    from PIL import Image

    route = route_of(maze, solution)
    if carving is not None:
        replay = Replay(carving, route, is_carving=True)
    else:
        replay = Replay(solution.trace if solution else events(0, [], UNSEEN), route)
    made = film(maze, [replay], style)

    def pictures() -> Iterator[Any]:
        pixels = made.first.copy()
        for changed, indices in [(slice(0), 0), *made.changes]:
            pixels[changed] = indices
            picture = Image.frombytes("P", made.size, pixels.tobytes())
            picture.putpalette(made.palette.tobytes())
            yield picture

    file, frames = BytesIO(), pictures()
    next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=made.delays, loop=0)
    return file.getvalue()
