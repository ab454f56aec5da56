"""Test a solver, or mark a folder of them, on a set of awkward mazes."""

import csv
import io
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from .. import formats
from ..errors import MazeError
from ..model.maze import Maze
from ..student import homework
from ..student.homework import NOT_RUN, UNTRIED, Mark, Rules
from ..student.program import Program
from . import streams
from .isolation import Cut, isolated, program_in, stop_all
from .options import add_settings, settings_given

Marks = dict[str, Mark]


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 if every maze passes, 1 if not, 2 for bad input."
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="Python with a solve(maze), or a folder of such files.",
    )
    add_settings(parser, Rules)
    parser.add_argument(
        "--maze",
        action="extend",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="Your own mazes, or a folder of them, in place of the standard set.",
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="Write the table of marks here, as CSV."
    )
    parser.add_argument("--failing", type=Path, metavar="FILE", help="Save the smallest maze that fails.")


def run(options: Namespace) -> int:
    rules = Rules(**settings_given(options, Rules))
    is_class = len(options.files) > 1 or options.files[0].is_dir()
    files = _submissions(options.files)
    own_mazes = _files_in(options.maze or [])
    for output in filter(None, (options.output, options.failing)):
        streams.check_output(output, *files.values(), *own_mazes)
    if options.failing:
        formats.format_for(options.failing)
    mazes = homework.smallest_first(_loaded(own_mazes)) if options.maze else homework.standard_mazes()

    limits = {"seconds": rules.seconds, "megabytes": rules.megabytes, "shares_folder": is_class}
    programs = [program_in(file, **limits) for file in files.values()]
    results: dict[str, Marks] = {}
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        for name, marks in zip(files, pool.map(partial(_marked, mazes, rules), programs), strict=True):
            results[name] = marks
            if is_class:
                streams.remark(_printable(f"{name}: {_passes(marks)} of {len(marks)}"))
            elif options.output != streams.STANDARD:
                streams.show(*_printable(_report(marks)).splitlines())
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        stop_all()

    if options.output and options.output != streams.STANDARD:
        # Excel takes a file for UTF-8 only if it begins with this mark.
        streams.write(options.output, _table(results).encode("utf-8-sig", "replace"))
    elif is_class or options.output:
        streams.show(*_table(results).splitlines())
    failed = [title for title in mazes if any(marks[title].fault for marks in results.values())]
    if failed and options.failing:
        formats.save(mazes[failed[0]], options.failing)
    return 1 if failed else 0


def _submissions(paths: list[Path]) -> dict[str, Path]:
    """By name. A student's own folder may hold helpers: if it has a solver.py, only that is marked."""
    found = {}
    for path in paths:
        if not path.is_dir():
            found[str(path)] = path
            continue
        for file in sorted(path.rglob("*.py")):
            parts = file.relative_to(path).parts
            is_helper = len(parts) > 1 and file.name != "solver.py" and file.with_name("solver.py").exists()
            if file.is_file() and not is_helper and not any(part.startswith((".", "__")) for part in parts):
                found[str(file) if len(paths) > 1 else "/".join(parts)] = file
    if not found:
        raise MazeError(f"There is no .py file in {paths[0]}.")
    return found


def _files_in(paths: list[Path]) -> list[Path]:
    return [file for path in paths for file in (sorted(path.glob("[!.]*")) if path.is_dir() else [path])]


def _loaded(files: list[Path]) -> dict[str, Maze]:
    if not files:
        raise MazeError("The folder of mazes is empty.")
    are_names_unique = len({file.name for file in files}) == len(files)
    mazes = {}
    for file in files:
        try:
            mazes[file.name if are_names_unique else str(file)] = formats.load(file)
        except MazeError as error:
            raise MazeError(f"{file}: {error}") from None
    return mazes


def _marked(mazes: Mapping[str, Maze], rules: Rules, program: Program) -> Marks:
    marks = []
    try:
        for result in isolated(partial(_mark_each, mazes, rules.require), program, is_heard=False):
            marks.append(Mark(**result))
    except Cut as cut:
        marks.append(Mark(str(cut), "too slow" if cut.is_overtime else "error"))
    return dict(zip(mazes, marks + [UNTRIED] * len(mazes), strict=False))


def _mark_each(mazes: Mapping[str, Maze], require: str, program: Program) -> Iterator[dict[str, Any]]:
    return map(vars, homework.marks(mazes, program, require))


def _passes(marks: Marks) -> int:
    return sum(not mark.fault for mark in marks.values())


def _first_failure(marks: Marks) -> str | None:
    return next((title for title, mark in marks.items() if mark.fault), None)


def _report(marks: Marks) -> str:
    width = max(map(len, marks))
    lines = [f"      {'Maze':{width}}  Reached  Verdict"]
    for title, mark in marks.items():
        result = "-" if mark.fault == NOT_RUN else "FAIL" if mark.fault else "pass"
        reached = "" if mark.reached is None else f"{mark.reached:,}"
        lines.append(f"{result:4}  {title:{width}}  {reached:>7}  {mark.verdict}")
    lines += ["", f"Passed {_passes(marks)} of {len(marks)}."]
    if smallest := _first_failure(marks):
        lines[-1] += f' The smallest maze that fails is "{smallest}".'
        lines += marks[smallest].error.splitlines()
    return "\n".join(lines)


def _table(results: Mapping[str, Marks]) -> str:
    titles = next(iter(results.values()))
    rows: list[list[str | int]] = [
        ["File", "Result", "Passed", "Of", "Places reached", *titles, "First failure"]
    ]
    for name, marks in results.items():
        why = ""
        if smallest := _first_failure(marks):
            why = " ".join(
                [f"{smallest}: {marks[smallest].verdict}", *marks[smallest].error.splitlines()[-1:]]
            )
        totals = [_passes(marks), len(marks), sum(mark.reached or 0 for mark in marks.values())]
        faults = [mark.fault or "pass" for mark in marks.values()]
        rows.append([name, "fail" if smallest else "pass", *totals, *faults, why])
    writer = csv.writer(table := io.StringIO(), lineterminator="\n")
    writer.writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return table.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that begins like a formula, and some part cells at semicolons."""
    parts = _printable(cell).replace("\n", " ").split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(tuple("=+-@")) else part for part in parts)


def _printable(text: str) -> str:
    """Without the control characters by which a student's text could rewrite the terminal."""
    return "".join(letter if letter.isprintable() or letter == "\n" else "?" for letter in text)
