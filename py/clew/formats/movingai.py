"""Moving AI's benchmark maps, and the scenario files that list routes on them."""

import re
from math import isclose
from typing import NamedTuple

import numpy as np

from .. import progress
from ..errors import MazeError, counted
from ..grids import BlockGrid
from ..model.maze import Maze
from ..model.solution import Solution
from ..places import Place
from .ends import finish
from .files import check_size, decode
from .reading import Hints, Reading
from .spelling import code_points, join_rows, line_at

# Ground and swamp can be walked on. Trees, out of bounds, and water (closed from land) cannot.
_PASSABLE, _IMPASSABLE = ".GS", "@OTW"
_SCENARIO = r"\s*\d+\s+(\S.*?)" + r"\s+(\d{1,9})" * 6 + r"\s+(\d+(?:\.\d*)?)\s*"
_FORM = "`bucket map width height startX startY goalX goalY length`"


def is_map(text: str) -> bool:
    """Whether the text begins as a map does, or as the scenarios for one."""
    return bool(re.search(r"(?im)^\s*(?:type\s+octile|version\s+[\d.]+\s+\d+\s+\S.*\.map\s)", text[:2000]))


def read(text: str, hints: Hints) -> Reading:
    if is_scenario(text[:2000].encode()):
        name = re.search(r"\S+\.map", text)
        raise MazeError(
            f"This scenario file lists routes, and needs its map{f', {name[0]}' if name else ''}."
        )
    header = re.search(r"(?im)^\s*map[^\S\n]*\n", text[:2000])
    fields = dict(re.findall(r"(height|width)\s+(\d{1,9})\s", text[: header.end()].lower())) if header else {}
    if not header or len(fields) < 2:
        raise MazeError(
            "A Moving AI map begins with the lines `type octile`, `height H`, `width W` and `map`."
        )
    grid = BlockGrid(int(fields["width"]), int(fields["height"]))
    lines = enumerate(text[header.end() :].split("\n", 2 * grid.height + 9), line_at(text, header.end()))
    rows = {number: row for number, line in lines if (row := line.strip())}
    for number, row in rows.items():
        if len(row) != grid.width:
            raise MazeError(
                f"Line {number} has {counted(len(row), 'column')}, but the width is {grid.width}."
            )
    if len(rows) != grid.height:
        raise MazeError(
            f"The header gives a height of {grid.height}, but the map has {counted(len(rows), 'row')}."
        )
    letters = code_points(list(rows.values()), grid.width)
    floor, walls = (
        np.logical_or.reduce([letters == ord(letter) for letter in terrain])
        for terrain in (_PASSABLE, _IMPASSABLE)
    )
    if (unknown := floor == walls).any():
        down, across = divmod(int(unknown.argmax()), grid.width)
        where, found = f"Line {list(rows)[down]}, column {across + 1}", chr(letters[down, across])
        raise MazeError(f"{where}: {found!r} is none of the terrains {_PASSABLE}{_IMPASSABLE}.")
    maze, rule = finish(floor, hints, cells=False)
    return Reading(maze, "map", rule)


def write(maze: Maze, solution: Solution | None) -> bytes:
    walls = maze.to_blocks()
    return b"type octile\nheight %d\nwidth %d\nmap\n" % walls.shape + join_rows(walls, ".@")


class Scenario(NamedTuple):
    line: int
    map_name: str
    size: tuple[int, int]
    """The map's width and height."""
    start: Place
    goal: Place
    length: float
    """The published cost of the best route with diagonals."""


class Disagreement(NamedTuple):
    scenario: Scenario
    found: str
    """What Clew found instead, in words."""

    def __str__(self) -> str:
        return f"Line {self.scenario.line}: the published length is {self.scenario.length:g}. {self.found}"


class Report(NamedTuple):
    total: int
    disagreements: list[Disagreement]

    @property
    def agreed(self) -> int:
        return self.total - len(self.disagreements)

    @property
    def summary(self) -> str:
        return f"{self.agreed:,} of {counted(self.total, 'scenario')} agree with the published lengths."


def is_scenario(data: bytes) -> bool:
    """Whether the data begin as a scenario file does."""
    return re.match(r"\s*version\s+[\d.]+\s", decode(data[:200])) is not None


def read_scenarios(data: bytes) -> list[Scenario]:
    """The scenarios of a .scen file, with their places as (row, column)."""
    check_size(len(data))
    scenarios = []
    for number, line in enumerate(decode(data).split("\n"), 1):
        if not line.strip() or line.split()[0] == "version":
            continue
        if len(line) > 500 or not (found := re.fullmatch(_SCENARIO, line)):
            raise MazeError(f"Line {number} should be {_FORM}, not {line[:60]!r}.")
        name, *numbers, length = found.groups()
        width, height, x, y, goal_x, goal_y = map(int, numbers)
        scenarios.append(Scenario(number, name, (width, height), (y, x), (goal_y, goal_x), float(length)))
    if not scenarios:
        raise MazeError("The scenario file lists no scenarios.")
    return scenarios


def run_scenarios(maze: Maze, scenarios: list[Scenario]) -> Report:
    """Solve each scenario with diagonal moves, and compare the cost with the published length."""
    from ..solvers import solve

    for scenario in scenarios:
        if maze.unit != "block" or scenario.size != (maze.width, maze.height):
            wanted = "{}, of {}×{} blocks".format(scenario.map_name, *scenario.size)
            raise MazeError(f"Line {scenario.line} is for {wanted}, but this maze has {maze.grid.label}.")
    disagreements = []
    for done, scenario in enumerate(scenarios):
        progress.report("Running scenarios", done / len(scenarios))
        try:
            with progress.listening(None):
                solution = solve(maze.with_ends(scenario.start, [scenario.goal]), diagonals=True)
        except MazeError as error:
            disagreements.append(Disagreement(scenario, str(error)))
            continue
        # Lengths are published with as few as two decimals, or six digits.
        if solution.cost is None or not isclose(solution.cost, scenario.length, rel_tol=1e-5, abs_tol=0.01):
            disagreements.append(Disagreement(scenario, solution.summary))
    return Report(len(scenarios), disagreements)
