"""Short lessons. Each is a small maze that makes one point."""

from dataclasses import dataclass

import numpy as np

from ..model.maze import Maze

SWAMP_COST = 9


@dataclass(frozen=True)
class Lesson:
    title: str
    text: str
    """What to look for, and then something to try."""
    plan: str
    """The maze: # is wall, ~ swamp, S the start and G the goal."""
    solver: str
    view: dict[str, str]
    """As in a link."""
    diagonals: bool = False

    @property
    def maze(self) -> Maze:
        symbols = np.array([list(row) for row in self.plan.split()])
        start, goal = (tuple(np.argwhere(symbols == end)[0].tolist()) for end in "SG")
        return Maze.from_blocks(symbols == "#", start, [goal], np.where(symbols == "~", SWAMP_COST, 1))


_FROM_THE_FIRST_STEP = {"think": "1", "step": "0"}


def _versus(*solvers: str) -> dict[str, str]:
    return {"mode": "compare", "versus": ",".join(solvers)}


LESSONS = {
    "queue": Lesson(
        "A queue spreads in rings",
        "Step forward and watch the queue. It never holds more than two distances, the lower in front. "
        "So the goal is first taken by a shortest route. Then try “Guess the next cell”.",
        """
        .........
        ....#....
        ..S.#.G..
        ....#....
        .........
        """,
        "bfs",
        _FROM_THE_FIRST_STEP,
    ),
    "stack": Lesson(
        "A stack can go the long way",
        "The goal is two moves away. Depth-first search tries down before right, and never looks back "
        "while it can go on. Both find a route, but only the queue finds the shortest.",
        """
        S.G......
        .#######.
        .#...#...
        .#.#.#.##
        .#.#.#...
        .#.#.###.
        ...#.....
        """,
        "dfs",
        _versus("bfs", "dfs"),
    ),
    "terrain": Lesson(
        "Fewest moves is not cheapest",
        f"Each step in the swamp costs {SWAMP_COST}. Breadth-first search counts moves, and wades straight "
        "through. Dijkstra's algorithm counts cost, and walks round.",
        """
        .............
        ....~~~~~....
        ...~~~~~~~...
        .S.~~~~~~~.G.
        ...~~~~~~~...
        ....~~~~~....
        .....~~~.....
        """,
        "dijkstra",
        _versus("bfs", "dijkstra"),
    ),
    "estimate": Lesson(
        "An estimate saves work",
        "Both find a cheapest route. Dijkstra's algorithm looks in every direction; A* adds an estimate of "
        "the rest, and looks towards the goal. Set A*'s heuristic to zero: it becomes Dijkstra's.",
        """
        .....................
        .....................
        .....................
        .....................
        .....................
        .............#.......
        .........S...#....G..
        .............#.......
        .....................
        .....................
        .....................
        .....................
        .....................
        """,
        "astar",
        _versus("dijkstra", "astar"),
    ),
    "greedy": Lesson(
        "The nearest-looking way can be a trap",
        "Greedy search heeds only how near the goal looks, so it takes the winding passage that points "
        "at it. A* also counts the cost so far, and sees that stepping away first is cheaper.",
        """
        ...................
        .#################.
        .#...#...#...#...#.
        .#.#.#.#.#.#.#.#.#.
        .S.#.#.#.#.#.#.#.#G
        ####.#.#.#.#.#.#.#.
        ####.#.#.#.#.#.#.#.
        ####...#...#...#...
        """,
        "greedy",
        _versus("greedy", "astar"),
    ),
    "weight": Lesson(
        "A high estimate is quick, and can be wrong",
        "With a weight of 10 the estimate is too high. That search reaches far fewer places, but plunges "
        "through the swamp and pays for it. How far must you lower the weight before it goes round?",
        """
        .................
        .................
        .................
        .......~~~.......
        .......~~~.......
        .S.....~~~.....G.
        .......~~~.......
        .......~~~.......
        .......~~~.......
        .................
        """,
        "astar",
        _versus("astar", "astar~weight:10"),
    ),
    "ties": Lesson(
        "Ties matter",
        "In an open room, every place between the ends has the same f. Taking the oldest first visits them "
        "all. Taking the one with the least h runs straight to the goal. The routes cost the same.",
        "S" + "." * 15 + f" {'.' * 16}" * 10 + " " + "." * 15 + "G",
        "astar",
        _versus("astar~ties:oldest", "astar"),
    ),
    "jumps": Lesson(
        "Skip what cannot matter",
        "On even ground, most routes are reorderings of each other. Jump point search leaps along straight "
        "lines, and queues only the corners where a route might turn. Its route is as cheap as A*'s.",
        """
        .......................
        .......#...............
        .......#...............
        .......#.......#.......
        .......#.......#.......
        ..S....#.......#.......
        .......#.......#....G..
        .......#.......#.......
        .......#.......#.......
        ...............#.......
        ...............#.......
        .......................
        """,
        "jump-point",
        _versus("astar", "jump-point"),
        diagonals=True,
    ),
    "island": Lesson(
        "A hand on the wall is not enough",
        "The goal is on an island: no wall joins it to the outer wall. The wall follower circles and gives "
        "up. Trémaux's method marks where it has been, and gets in.",
        """
        S..........
        .#########.
        .#.......#.
        .#.##.##.#.
        .#.#.G.#.#.
        .#.#####.#.
        .#.......#.
        .####.####.
        ...........
        """,
        "wall-follower",
        _versus("wall-follower", "tremaux"),
    ),
}
