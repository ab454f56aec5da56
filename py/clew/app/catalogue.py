"""The page's lists of algorithms, options, limits and examples. The build writes them into the page."""

import numpy as np

from .. import formats, link, student
from ..formats.pictures import MAX_PIXELS
from ..generators import GENERATORS
from ..generators.outlines import OUTLINES
from ..grids import SHAPES
from ..model.maze import MAX_COST, MAX_GOALS, Maze
from ..model.trace import FRONTIER, REACHED, RETREATED
from ..settings.recipe import DIFFICULTIES, ENDS, Recipe
from ..solvers import SOLVERS
from ..work import Work
from .scene import Reply, scene

STOCK = Recipe(24, 18, "division", 7)

_FIVE_BY_FIVE = b"""5 5
0 0 0 0 0
1 0 1 0 1
0 0 1 1 1
0 1 0 0 0
0 0 0 1 0
0 0 4 4
"""


def _trap() -> Maze:
    """An open room with a cup in it, which greedy search walks straight into."""
    walls = np.zeros((25, 37), bool)
    walls[5, 12:25] = walls[19, 12:25] = walls[5:20, 24] = True
    return Maze.from_blocks(walls, (12, 3), [(12, 33)])


def _examples() -> dict[str, Work]:
    return {
        "Five by five": Work.from_maze(formats.read(_FIVE_BY_FIVE).maze, "dfs"),
        "Round labyrinth": Work.from_recipe(Recipe(14, 14, "backtracker", 3, "polar")),
        "Honeycomb heart": Work.from_recipe(
            Recipe(32, 34, "growing-tree", 2, "hex", mask="heart", ends="farthest")
        ),
        "Hills and loops": Work.from_recipe(Recipe(36, 26, "kruskal", 5, loops=0.7, terrain=0.4), "astar"),
        "A trap for greedy search": Work.from_maze(_trap(), "greedy", diagonals=True),
        "Large: 400×400": Work.from_recipe(Recipe(400, 400)),
    }


def catalogue() -> Reply:
    return {
        "generators": {
            name: {"title": g.title, "about": g.about, "shapes": g.shapes, "takesMix": g.takes_mix}
            for name, g in GENERATORS.items()
        },
        "solvers": {name: {"title": s.title, "about": s.about} for name, s in SOLVERS.items()},
        "shapes": {name: grid.max_side for name, grid in SHAPES.items()},
        "outlines": list(OUTLINES),
        "ends": list(ENDS),
        "difficulties": list(DIFFICULTIES),
        "marks": {"frontier": FRONTIER, "reached": REACHED, "retreated": RETREATED},
        "examples": {title: link.encode(work) for title, work in _examples().items()},
        "starter": student.STARTER,
        "limits": {
            "goals": MAX_GOALS,
            "cost": MAX_COST,
            "compared": link.MAX_COMPARED,
            "chatLink": link.CHAT_LIMIT,
            "fileBytes": formats.MAX_FILE_BYTES,
            "pixels": MAX_PIXELS,
            "codeSeconds": student.MAX_SECONDS,
            "codeMegabytes": student.MAX_MEGABYTES,
            "codeDepth": student.MAX_DEPTH,
        },
    }


def stock_scene() -> Reply:
    """The maze that is on screen before Python has started."""
    return scene(Work.from_recipe(STOCK))
