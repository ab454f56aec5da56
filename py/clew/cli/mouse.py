"""Run a program written for the mms micromouse simulator."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from .. import formats
from ..errors import MazeError
from ..model.maze import Maze
from ..student.mms import Limits, run_mouse
from ..student.mms.simulator import as_in_mms
from ..student.program import Program
from . import streams
from .isolation import Cut, isolated, program_in
from .options import add_settings, settings_given


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 if the mouse reaches the goal, 1 if not, 2 for bad input."
    parser.add_argument("program", type=Path, help="The program's main file, such as Main.py.")
    parser.add_argument("maze", type=Path, help="A file with a maze of square cells.")
    add_settings(parser, Limits)
    parser.add_argument("--json", action="store_true", help="Print the result as one JSON object.")


def run(options: Namespace) -> int:
    limits = Limits(**settings_given(options, Limits))
    program = program_in(options.program, seconds=limits.seconds, megabytes=limits.megabytes)
    try:
        maze = formats.read(streams.read(options.maze)).maze
        as_in_mms(maze)
    except MazeError as error:
        raise MazeError(f"{options.maze}: {error}") from None
    try:
        (result,) = isolated(partial(_drive, maze, limits.moves), program, is_heard=True)
    except Cut as cut:
        result = {"reached": False, "ended": "time" if cut.is_overtime else "error", "verdict": str(cut)}

    streams.remark((result.get("error") or "").rstrip())
    if options.json:
        streams.show(json.dumps(result))
    else:
        streams.show(result["verdict"])
        for name, value in result.get("statistics", {}).items():
            streams.show(f"{name:32}{'-' if value is None else value:>9}")
    return 0 if result["reached"] else 1


def _drive(maze: Maze, moves: int, program: Program) -> Iterator[dict[str, Any]]:
    yield run_mouse(maze, program, moves).as_json()
