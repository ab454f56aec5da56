"""Every example and every kind of maze, in every format that is offered for it, opens as it was written."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import clew
from clew import Maze, MazeError, link
from clew.app.gallery import _examples
from clew.formats import WRITERS, read, report, write
from clew.formats.writers import COSTS, DIRECTION, ENDS, GOAL_AT_START, GOALS, ROOMS
from clew.generators.masks import OUTLINES
from clew.grids import SHAPES

NOT_READ = ("pdf", "gif")
ROOM = np.pad(np.ones((2, 2), bool), 4)
SETTINGS = {
    **{shape: {"shape": shape} for shape in SHAPES},
    **{name: {"size": (20, 30), "mask": name} for name in OUTLINES},
    **{name: {"size": (16, 16), "algorithm": name} for name in ("micromouse", "dungeon", "caves")},
    "ring, farthest": {"size": (20, 20), "mask": "ring", "ends": "farthest", "seed": 40},
    "one row": {"size": (16, 1)},
    "one column": {"size": (1, 16)},
    "one cell": {"size": (1, 1)},
    "weave": {"algorithm": "kruskal", "weave": 0.8},
    "floors": {"floors": 3},
    "round floors": {"shape": "polar", "floors": 2, "terrain": 0.3},
    "cylinder": {"wrap": "cylinder", "shape": "hex"},
    "woven torus": {"algorithm": "kruskal", "wrap": "torus", "weave": 0.5},
    "hidden": {"size": (24, 24), "hidden": "heart"},
    "terrain and goals": {"loops": 0.5, "terrain": 0.4, "goals": 3},
    "own ends": {"start": (3, 4), "goals": [(0, 7)]},
}
OTHERS = {
    "room": Maze.from_blocks(ROOM),
    "float costs": Maze.from_blocks(ROOM, costs=np.arange(100).reshape(10, 10) * 12.25 + 0.5),
    "no route": Maze.from_blocks([[0, 1, 0], [0, 1, 0]]),
}
EXAMPLES = {f"example: {title}": fragment for title, fragment in _examples().items()}


@cache
def solutions_of(name):
    """The maze's route under each option that changes it."""
    if name in EXAMPLES:
        return [link.decode(EXAMPLES[name])[0].solution]
    settings = dict(SETTINGS.get(name, {}))
    maze = OTHERS.get(name) or clew.generate(*settings.pop("size", (8, 8)), **settings)
    found = [clew.solve(maze), clew.solve(maze, "dfs")]
    return [*found, clew.solve(maze, diagonals=True)] if maze.unit == "block" else found


def assert_same(maze, again, reached, dropped):
    """Whatever the writer does not say that it leaves out has come back."""
    if not maze.grid.is_square_lattice or (again.unit == maze.unit and again.grid == maze.grid):
        assert again.grid == maze.grid and np.array_equal(again.exits, maze.exits)
        assert COSTS in dropped or np.array_equal(again.costs, maze.costs)
        assert ROOMS in dropped or (again.rooms, again.doors) == (maze.rooms, maze.doors)
        ends, found = [maze.start, *maze.goals], [again.start, *again.goals]
    else:
        added = (len(again.to_blocks()) - len(maze.to_blocks())) // 2
        assert np.array_equal(again.to_blocks(), np.pad(maze.to_blocks(), added, constant_values=True))
        if again.unit == "cell" and any(0 in np.mod(end, 2) for end in (maze.start, *maze.goals)):
            return  # An end between two cells moves into one of them.
        ends = [tuple(np.add(maze.block_place(end), added)) for end in (maze.start, *maze.goals)]
        found = [again.block_place(end) for end in (again.start, *again.goals)]
    if ENDS in dropped or GOAL_AT_START in dropped:
        return
    if DIRECTION in dropped:
        found.reverse()
    assert found[0] == ends[0]
    assert {*found[1:]} == ({ends[1 + reached]} if GOALS in dropped else {*ends[1:]})


@pytest.mark.parametrize("name", [*SETTINGS, *OTHERS, *EXAMPLES])
@pytest.mark.parametrize("format", [format for format in WRITERS if format not in NOT_READ])
def test_what_is_written_opens_again(name, format):
    writer = WRITERS[format]
    solutions = solutions_of(name)
    maze = solutions[0].maze.without_diagonals()
    if not writer.suits(maze):
        with pytest.raises(MazeError, match=r"holds only .*JSON holds any maze"):
            write(maze, format)
    elif writer.route_only:
        assert all(write(maze, format, solution) is not None for solution in solutions if solution.solvable)
    else:
        for solution in [None, *solutions]:
            reached = maze.goals.index(solution.path[-1]) if solution and solution.solvable else 0
            again = read(write(maze, format, solution)).maze
            assert_same(maze, again, reached, writer.dropped(maze, solution) or "")


@pytest.mark.parametrize("format", WRITERS)
def test_another_mazes_solution_is_refused(format):
    maze = clew.generate(6, 6, seed=1)
    for other in (clew.generate(6, 6, seed=2), maze.with_ends((2, 2))):
        with pytest.raises(MazeError, match="another maze"):
            write(maze, format, clew.solve(other))


def test_a_format_says_what_it_leaves_out():
    maze = clew.generate(8, 8, goals=3, terrain=0.3)
    assert WRITERS["json"].dropped(maze, clew.solve(maze)) is None
    assert "leaves out all goals but one, the terrain's costs, and the route." in WRITERS["matrix"].dropped(
        maze, clew.solve(maze)
    )
    assert WRITERS["matrix"].dropped(replace(maze, costs=None, goals=maze.goals[:1])) is None
    assert "the start and the goal" in WRITERS["csv"].dropped(maze)


def test_the_printed_route_runs_on_the_floor_of_the_printed_matrix():
    solution = clew.solve(clew.generate(7, 5, seed=4))
    matrix = [line.split() for line in report.matrix_report(solution.maze).splitlines()]
    route = [
        tuple(map(int, place.strip("()").split(","))) for place in report.route_report(solution).split("->")
    ]
    assert {matrix[row][column] for row, column in route} == {"0"}
    assert (np.abs(np.diff(route, axis=0)).sum(axis=1) == 1).all()
    assert (route[0], route[-1]) == ((1, 1), (9, 13))


def test_commands_take_a_diagonal_with_half_turns():
    room = Maze.from_blocks(np.zeros((3, 3)))
    assert write(room, "commands", clew.solve(room, diagonals=True)) == b"right\nright 45\nforward 2\n"
