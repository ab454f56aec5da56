"""Moving AI's benchmark maps, and the scenario files that list routes on them."""

import re
from collections.abc import Iterable
from dataclasses import replace
from math import isclose
from typing import NamedTuple

from ..errors import MazeError, counted
from ..grids import BlockGrid
from ..model.maze import Maze
from ..model.solution import Solution
from ..places import Place
from ..solvers import solve
from .files import check_size, decode
from .legend import FLOOR, WALL, Role
from .reading import Hints, Reading
from .spelling import code_points, join_rows, line_at
from .text.proposal import Proposal
from .text.roles import Roles
from .text.table import Table

# Ground and swamp can be walked on. Trees, out of bounds, and water cannot be entered from land.
_LAND, _WATER = ".GS", "W"
_TERRAINS: dict[str, Role] = {letter: FLOOR if letter in _LAND else WALL for letter in _LAND + "@OT" + _WATER}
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
    table = Table(code_points(list(rows.values()), grid.width), list(rows), range(grid.width), {})
    if unknown := table.counts.keys() - _TERRAINS.keys() - dict(hints.legend).keys():
        place = table.places(unknown, 1)[0]
        found = f"{table.where(place).capitalize()}: {chr(table.characters[place])!r}"
        raise MazeError(f"{found} is none of the terrains {''.join(_TERRAINS)}.")
    if hints.start and hints.start in _places_in(table, _WATER, [hints.start]):
        return _from_water(table, hints)
    return _reading(table, _TERRAINS, hints)


def _places_in(table: Table, terrain: str, places: Iterable[Place]) -> list[Place]:
    """Those of `places` that are on the map, and in this terrain."""
    height, width = table.characters.shape
    within = [
        place for place in places if len(place) == 2 and 0 <= place[0] < height and 0 <= place[1] < width
    ]
    return [place for place in within if chr(table.characters[place]) in terrain]


def _reading(table: Table, terrains: dict[str, Role], hints: Hints) -> Reading:
    roles = Roles(table, terrains, hints)
    proposal = roles.marking(Proposal("map", roles.floor, hints))
    maze, rules = proposal.finished
    return Reading(maze, "map", str(rules), legend=proposal.legend)


def _from_water(table: Table, hints: Hints) -> Reading:
    """Water can be crossed from water. A route may go ashore to its goal, but never back in."""
    goes_ashore = bool(_places_in(table, _LAND, hints.goals or ()))
    passable = _WATER + _LAND if goes_ashore else _WATER
    reading = _reading(table, {letter: FLOOR if letter in passable else WALL for letter in _TERRAINS}, hints)
    if goes_ashore:
        is_wet = table.mask(_WATER).ravel()[solve(reading.maze).nodes]
        if (is_wet[1:] > is_wet[:-1]).any():
            raise MazeError(
                "Clew has no one-way moves, and the short way from this start enters water from land."
            )
    return replace(reading, notes=("The start is in water, so water can be crossed.",))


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

    def agrees_with(self, cost: float) -> bool:
        # Lengths are published with as few as two decimals, or six digits.
        return isclose(cost, self.length, rel_tol=1e-5, abs_tol=0.01)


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


def run_scenarios(maze: Maze, scenarios: list[Scenario], map_file: bytes | None = None) -> Report:
    """Solve each scenario with diagonal moves, and compare the cost with the published length.

    Scenarios that start in water need `map_file`, the content of the map that `maze` was read from.
    """
    from ..solvers.trips import solve_trips

    for scenario in scenarios:
        if maze.unit != "block" or scenario.size != (maze.width, maze.height):
            wanted = "{}, of {}×{} blocks".format(scenario.map_name, *scenario.size)
            raise MazeError(f"Line {scenario.line} is for {wanted}, but this maze has {maze.grid.label}.")
    disagreements, on_land = [], []
    for scenario in scenarios:
        try:
            maze.checked_place(scenario.start, "start")
            maze.checked_place(scenario.goal, "goal")
            on_land.append(scenario)
        except MazeError as error:
            if found := _off_land(scenario, map_file) if map_file else str(error):
                disagreements.append(Disagreement(scenario, found))
    trips = solve_trips(maze, [(scenario.start, scenario.goal) for scenario in on_land], diagonals=True)
    for number, scenario in enumerate(on_land):
        if not scenario.agrees_with(trips.costs[number]):
            disagreements.append(Disagreement(scenario, trips[number].summary))
    return Report(len(scenarios), sorted(disagreements))


def _off_land(scenario: Scenario, map_file: bytes) -> str | None:
    """What is found for a scenario with an end in water or in a wall, unless it agrees."""
    try:
        maze = read(decode(map_file), Hints(start=scenario.start, goals=(scenario.goal,))).maze
    except MazeError as error:
        return str(error)
    solution = solve(maze, diagonals=True)
    return None if solution.cost is not None and scenario.agrees_with(solution.cost) else solution.summary
