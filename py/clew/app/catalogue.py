"""The page's lists of algorithms, options, limits and examples. The build writes them into the page."""

import numpy as np

from .. import formats, link
from ..declared import describe
from ..drawing.style import Style
from ..generators import GENERATORS
from ..model.maze import MAX_COST, MAX_GOALS, Maze
from ..model.trace import FRONTIER, REACHED, RETREATED
from ..settings.recipe import Recipe
from ..solvers import SOLVERS, Tuning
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
        "generators": {name: {"title": g.title, "about": g.about} for name, g in GENERATORS.items()},
        "solvers": {
            name: {"title": s.title, "about": s.about, "tunings": s.tunings} for name, s in SOLVERS.items()
        },
        "settings": {"recipe": describe(Recipe), "tuning": describe(Tuning), "style": describe(Style)},
        "marks": {"frontier": FRONTIER, "reached": REACHED, "retreated": RETREATED},
        "examples": {title: link.encode(work) for title, work in _examples().items()},
        "limits": {
            "goals": MAX_GOALS,
            "cost": MAX_COST,
            "compared": link.MAX_COMPARED,
            "chatLink": link.CHAT_LIMIT,
        },
    }


def stock_scene() -> Reply:
    """The maze that is on screen before Python has started."""
    return {**scene(Work.from_recipe(STOCK)), "id": "stock"}
