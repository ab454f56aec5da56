"""The coordinate list: the side, the start, the goal, then the walls, the route and the other floor."""

import re

import numpy as np

from ..arrays import Array
from ..errors import MazeError
from ..grids import BlockGrid
from ..model.maze import Maze
from ..model.solution import Solution
from .ends import finish
from .reading import Hints, Reading
from .spelling import join_places, line_at, numbers_in, one_goal, route_blocks

_OPENING = r"(?m)^\s*\d+(?:\s+\[ *\d+ *, *\d+ *\]){3}|^\s*\d+\s+\[.*\]\s+\[.*\]\s+\$"
_PLACE = r"\[ *+\d{1,9}+ *+, *+\d{1,9}+ *+\]"


def is_list(text: str) -> bool:
    return re.search(_OPENING, text[:2000]) is not None


def read(text: str, hints: Hints) -> Reading:
    head = re.search(r"(?m)^[ \t]*(\d{1,9})[ \t]*$", text[:2000])
    if head is None or text.count("$", head.end()) != 2:
        raise MazeError("A coordinate list begins with its side, and two lines of `$` part its three lists.")
    grid = BlockGrid(int(head[1]), int(head[1]))
    first, second = text.index("$", head.end()), text.rindex("$")
    spans = ((head.end(), first), (first + 1, second), (second + 1, len(text)))
    opening, route, others = (_blocks(text, span, grid.width) for span in spans)
    if len(opening) < 2:
        raise MazeError(f"The start and the goal should follow line {line_at(text, head.start())}.")

    walls, floor = np.zeros((2, grid.size), bool)
    walls[opening[2:]] = floor[route] = floor[others] = True
    floor[opening[:2]] |= ~walls[opening[:2]]
    if (unsure := walls == floor).any():
        block = int(unsure.argmax())
        fault = "is listed both as wall and as floor" if walls[block] else "is in none of the lists"
        raise MazeError("The block [{},{}] {}.".format(*grid.place(block), fault))
    start, goal = grid.place(opening[0]), grid.place(opening[1])
    maze, rules = finish(floor.reshape(grid.height, -1), hints, cells=False, start=start, goals=[goal])
    return Reading(maze, "coordinates", str(rules))


def _blocks(text: str, span: tuple[int, int], side: int) -> Array:
    """The places in a span of the text, as flat indices."""
    places = numbers_in(text, span, _PLACE, "`[row,column]`").reshape(-1, 2)
    if places.max(initial=0) >= side:
        row, column = places[(places >= side).any(axis=1)][0]
        found = re.compile(rf"\[ *0*{row} *, *0*{column} *\]").search(text, *span)
        line = line_at(text, found.start() if found else span[0])
        raise MazeError(f"Line {line}: [{row},{column}] is outside a maze whose side is {side}.")
    return places[:, 0] * side + places[:, 1]


def write(maze: Maze, solution: Solution | None) -> bytes:
    walls, route = maze.to_blocks(), route_blocks(maze, solution)
    others = ~walls.ravel()
    others[route] = False
    side = len(walls)
    ends = np.array([maze.block_place(end) for end in (maze.start, one_goal(maze, solution))])
    opening = np.append(ends[:, 0] * side + ends[:, 1], np.flatnonzero(walls))
    lists = (join_places(divmod(at, side), "[", "]\n") for at in (opening, route, np.flatnonzero(others)))
    return b"%d\n" % side + b"$\n".join(lists)
