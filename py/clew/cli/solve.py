"""`clew solve`: read a maze file and find its route."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from .. import formats
from ..errors import MazeError
from ..formats import Hints, Reading, Unclear, movingai
from ..formats.legend import Symbol, legend_text
from ..model.maze import Maze
from ..model.solution import Solution
from ..solvers import solve
from . import streams
from .options import add_solving, ends_given, tuning_given
from .output import Output, add_output
from .status import status_of


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, help="Any maze file or picture, recognised by its content; - is standard input.")
    add("--json", action="store_true", help="Print the result as one JSON object.")
    add("--analyse", action="store_true", help="Also count dead ends, junctions and loops, and score it.")
    add_solving(parser)
    add = parser.add_argument_group("correcting the reading").add_argument
    add("--format", metavar="NAME", help="Read the file as this format.")
    add("--wall", help="The symbol or #rrggbb colour that is wall.")
    add("--legend", default="", help="The roles of symbols, as in '#=wall blank=floor S=start E=goal ~=2.5'.")
    add("--maze", type=int, metavar="N", help="Which of the file's mazes, from 1.")
    add("--crop", metavar="T,L,B,R", help="The part of a picture that holds the maze, in pixels.")
    add("--map", type=Path, metavar="FILE", help="The map of a scenario file, if it is not beside it.")
    add_output(parser)


def run(options: Namespace) -> int:
    output, tuning, hints = Output(options), tuning_given(options), _hints(options)
    if options.json and output.writer and output.path == streams.STANDARD:
        raise MazeError("--json and --to both write to standard output: name a file with -o.")
    streams.check_output(output.path, options.file)
    data = streams.read(options.file)
    if movingai.is_scenario(data):
        return _run_scenarios(data, options)
    reading = _read(data, hints, options.file)
    maze = reading.maze
    output.check(maze)
    solution = solve(maze, options.solver, options.diagonals, **tuning)
    measures = _analysis(maze) if options.analyse else {}
    if output.writer or not options.json:
        output.send(maze, solution, output.path)
    streams.remark(*reading.notes)
    if options.json:
        streams.show(json.dumps(_result(reading, solution) | ({"analysis": measures} if measures else {})))
    else:
        wall = "" if reading.wall is None else f", wall {reading.wall!r}"
        streams.remark(
            f"{formats.READERS[reading.format]}, {maze.grid.label}{wall}. Ends: {reading.ends}.",
            _legend_line(reading.legend),
            solution.summary,
            *(f"{name.replace('_', ' ').capitalize()}: {value}" for name, value in measures.items()),
        )
    return status_of(solution.solvable)


def _analysis(maze: Maze) -> dict[str, Any]:
    from ..solvers.analysis import analyse
    from ..solvers.mouse.contest import check_contest_rules

    measures = dict(vars(analyse(maze)))
    size, *verdicts = check_contest_rules(maze)
    if not size.fault:
        faults = " ".join(verdict.fault for verdict in verdicts if verdict.fault)
        measures["contest_rules"] = faults or "All are met."
    return measures


def _hints(options: Namespace) -> Hints:
    crop = None
    if options.crop is not None:
        try:
            top, left, bottom, right = map(int, options.crop.split(","))
        except ValueError:
            raise MazeError(f"The crop must be TOP,LEFT,BOTTOM,RIGHT, not {options.crop[:40]!r}.") from None
        crop = top, left, bottom, right
    legend = formats.checked_legend(options.legend)
    return Hints(options.format, options.wall, *ends_given(options), legend, options.maze, crop)


def _read(data: bytes, hints: Hints, path: Path) -> Reading:
    """The reading, or an error that names the file and the options that would settle it."""
    name = "Standard input" if path == streams.STANDARD else path
    try:
        reading = formats.read(data, hints)
    except Unclear as error:
        lines = [f"{name}: {error}", _legend_line(error.legend)]
        lines += [f"  {label}: {choice.flags}" for label, choice in error.choices.items()]
        raise MazeError("\n".join(filter(None, lines))) from None
    except MazeError as error:
        raise MazeError(f"{name}: {error}") from None
    if reading.needs_ends:
        raise MazeError(
            f"{name} was read as {reading.maze.grid.label}, but its ends cannot be told. "
            "Give them as --start ROW,COLUMN and --goal ROW,COLUMN."
        )
    return reading


def _legend_line(legend: tuple[Symbol, ...]) -> str:
    return f"Legend: {legend_text(tuple((own.text, own.role) for own in legend))}" if legend else ""


def _result(reading: Reading, solution: Solution) -> dict[str, Any]:
    parts = [
        (solution, ("solvable", "unit", "moves", "cost", "optimal", "path")),
        (reading, ("format", "wall", "ends")),
        (reading.maze, ("shape", "width", "height", "start", "goals")),
    ]
    return {name: getattr(part, name) for part, names in parts for name in names}


def _run_scenarios(data: bytes, options: Namespace) -> int:
    for name in ("solver", "start", "goal", "analyse", "output", "to"):
        if getattr(options, name):
            raise MazeError(f"--{name} is for a maze, but {options.file} lists scenarios.")
    scenarios = movingai.read_scenarios(data)
    path = options.map or options.file.parent / Path(scenarios[0].map_name).name
    if not options.map and not path.exists():
        raise MazeError(f"The scenarios are for {path.name}: put it beside them, or name it with --map.")
    map_data = streams.read(path)
    maze = formats.read(map_data).maze
    with streams.progress_bar(len(scenarios), "scenario", only_on_a_terminal=True):
        report = movingai.run_scenarios(maze, scenarios, map_data)
    counts = {"scenarios": report.total, "agreed": report.agreed}
    streams.show(json.dumps(counts) if options.json else report.summary)
    streams.remark(*map(str, report.disagreements))
    return status_of(report.agreed == report.total)
