"""The gallery's mazes. The build writes their links into the page, and draws their thumbnails."""

from functools import cache
from typing import Any

import numpy as np

from .. import formats, link
from ..model.maze import Maze
from ..settings.recipe import Recipe
from ..work import Work
from .lecture import lesson_links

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


def _made(recipe: Recipe, solver: str = "bfs", **view: str) -> str:
    return link.encode(Work.from_recipe(recipe, solver), view)


def _examples() -> dict[str, str]:
    """Links, by title. The first few stand beside the maze."""
    return {
        "Bridges": _made(Recipe(10, 10, "kruskal", 4, weave=0.9), theme="garden"),
        "Hidden heart": _made(Recipe(30, 30, "backtracker", 1, hidden="heart"), theme="garden"),
        "Labyrinth": _made(Recipe(9, 9, "backtracker", 3, "polar"), theme="night", wash="1", corners="round"),
        "Honeycomb": _made(
            Recipe(17, 19, "growing-tree", 2, "hex", mask="heart", ends="farthest"), theme="candy", wash="1"
        ),
        "Four floors": _made(Recipe(6, 6, "backtracker", 2, floors=4), theme="blueprint"),
        "Dungeon": _made(Recipe(35, 35, "dungeon", 3)),
        "Your name": _made(Recipe(40, 18, "backtracker", 5, mask_text="Ada"), wash="1"),
        "Cairo tiles": _made(Recipe(18, 14, "wilson", 2, "cairo"), wash="1"),
        "Octagons": _made(Recipe(15, 13, "backtracker", 1, "octagon"), look="tubes", theme="candy"),
        "Triangle star": _made(
            Recipe(55, 30, "backtracker", 6, "triangle", mask="star"), theme="night", wash="1"
        ),
        "On a torus": _made(Recipe(14, 12, "backtracker", 8, wrap="torus"), corners="round"),
        "Caves": _made(Recipe(80, 60, "caves", 2), heat="1"),
        "Contest maze": _made(Recipe(16, 16, "micromouse", 1), "flood-fill"),
        "In the dark": _made(Recipe(14, 12, "wilson", 3), mode="play", fog="1", theme="night"),
        "A trap for greedy search": link.encode(Work.from_maze(_trap(), "greedy", diagonals=True)),
        "Five by five": link.encode(Work.from_maze(formats.read(_FIVE_BY_FIVE).maze, "dfs")),
        "Large: 400×400": _made(Recipe(400, 400)),
    }


@cache
def gallery() -> dict[str, list[dict[str, Any]]]:
    """By heading: each maze's title and link, and the path of its thumbnail."""
    shelves = {"Mazes": _examples(), "Lessons": lesson_links()}
    return {
        heading: [
            {"title": title, "link": fragment, "picture": f"gallery/{heading.lower()}-{number}.webp"}
            for number, (title, fragment) in enumerate(links.items(), 1)
        ]
        for heading, links in shelves.items()
    }
