"""What each subcommand does. Each returns whether its maze was solvable, or True if it solves none."""

import shlex
import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

from .. import formats, solvers
from ..arrays import Array
from ..drawing.style import Style
from ..errors import MazeError, choose, counted, whole_number
from ..formats.reading import Hints, Unclear
from ..formats.report import matrix_report, route_report
from ..grids import SHAPES
from ..model.maze import Maze
from ..model.solution import Solution
from ..places import Place, parse_place, parse_size

MAX_BATCH = 1_000_000


def generate(options: Namespace) -> bool | None:
    from ..generators import MAX_SEED
    from ..settings.recipe import generate as make

    write, (start, goals) = _writer(options), _ends(options)
    if goals and options.goals != 1:
        raise MazeError("Give either --goals, a number of goals, or --goal for each one, but not both.")
    settings = {
        name: getattr(options, name) for name in ("shape", "loops", "mix", "terrain", "ends", "difficulty")
    }
    settings.update(mask=_mask(options), start=start, goals=goals or options.goals)

    def one(seed: int, path: Path | None) -> bool | None:
        maze = make(*parse_size(options.size), options.algorithm, seed, **settings)
        wanted = options.solve or options.solver is not None
        solution = solvers.solve(maze, options.solver) if wanted else None
        if write:
            write(maze, solution, path)
        else:
            _show(maze, solution)
        return solution.solvable if solution else True

    if options.count is None:
        return one(options.seed, options.output)
    if not options.output or not options.output.name:
        raise MazeError("A batch needs a file name: -o maze.png writes maze-1.png, maze-2.png, …")
    from tqdm import tqdm

    count = whole_number(options.count, "count", 1, MAX_BATCH)
    first = whole_number(options.seed, "first seed", 0, MAX_SEED + 1 - count)
    name, digits = options.output.stem, len(str(first + count - 1))
    with tqdm(range(first, first + count), unit="maze") as seeds:
        results = {one(seed, options.output.with_stem(f"{name}-{seed:0{digits}}")) for seed in seeds}
    return None if None in results else all(results)


def solve(options: Namespace) -> bool | None:
    from ..formats import movingai

    write = _writer(options)
    if options.json and write and not options.output:
        raise MazeError("--json and --to both write to standard output: name a file with -o.")
    data = formats.read_bytes(options.file)
    if movingai.is_scenario(data):
        return _run_scenarios(data, options)
    try:
        reading = formats.read(data, Hints(options.format, options.wall, *_ends(options)))
    except MazeError as error:
        error.args = (f"{options.file}: {error}",)
        raise
    maze = reading.maze
    if reading.needs_ends:
        raise MazeError(
            f"{options.file} has no square lattice, so it is solved on its {maze.width}×{maze.height} "
            "pixels. Give the two ends as --start ROW,COLUMN and --goal ROW,COLUMN."
        )
    solution = solvers.solve(maze, options.solver, options.diagonals)
    measures: dict[str, Any] = {}
    if options.analyse:
        from ..solvers.analysis import analyse

        measures = vars(analyse(maze))
    if write:
        write(maze, solution, options.output)
    if options.json:
        import json

        result = {
            name: getattr(solution, name) for name in ("solvable", "unit", "moves", "cost", "optimal", "path")
        }
        read_as = {"format": reading.format, "wall": reading.wall, "ends": reading.ends}
        layout = {name: getattr(maze, name) for name in ("shape", "width", "height", "start", "goals")}
        print(json.dumps({**result, **read_as, **layout, **({"analysis": measures} if measures else {})}))
        return solution.solvable

    wall = "" if reading.wall is None else f", wall {reading.wall!r}"
    notes = [
        f"{formats.READERS[reading.format]}, {maze.grid.label}{wall}. Ends: {reading.ends}.",
        solution.summary,
    ]
    notes += [f"{name.replace('_', ' ').capitalize()}: {value}" for name, value in measures.items()]
    if not write:
        _show(maze, solution)
    print(*notes, sep="\n", file=sys.stderr)
    return solution.solvable


def book(options: Namespace) -> bool:
    from ..book import Book, book_from, book_html, book_pages

    if options.output.suffix.lower() not in (".html", ".htm"):
        raise MazeError(
            "A book is an HTML file: name it FILE.html, open it in a browser, and print it to PDF."
        )
    made = book_from({field.name: getattr(options, field.name) for field in fields(Book)})
    # A title that the terminal sent in another encoding has characters that UTF-8 cannot hold.
    options.output.write_bytes(book_html(made).encode(errors="replace"))
    print(f"Wrote {options.output}: {counted(book_pages(made), 'page')}.", file=sys.stderr)
    return True


def names(options: Namespace) -> bool:
    from ..generators import GENERATORS
    from ..generators.masks import OUTLINES

    tables = {
        "Generators (--algorithm)": {name: ", ".join(entry.shapes) for name, entry in GENERATORS.items()},
        "Solvers (--solver)": {name: entry.title for name, entry in solvers.SOLVERS.items()},
        "Shapes (--shape)": {
            name: f"up to {grid(grid.max_side, grid.max_side).label}" for name, grid in SHAPES.items()
        },
        "Outlines (--mask)": dict.fromkeys(OUTLINES, ""),
        "Formats read (--format)": formats.READERS,
        "Formats written (--to)": {
            name: f"{entry.title}: {' '.join(entry.extensions)}" for name, entry in formats.WRITERS.items()
        },
    }
    for heading, table in tables.items():
        print(heading, *(f"  {name:<18}{text}".rstrip() for name, text in table.items()), sep="\n")
    return True


def flags_that_settle(error: MazeError) -> tuple[str, ...]:
    """A line for each way to read an unclear file."""

    def flags(hints: Hints) -> str:
        given = [("format", hints.format), ("wall", hints.wall)]
        given += [("start", "{},{}".format(*hints.start))] if hints.start else []
        given += [("goal", "{},{}".format(*goal)) for goal in hints.goals or ()]
        return " ".join(f"--{name}={shlex.quote(value)}" for name, value in given if value is not None)

    choices = error.choices if isinstance(error, Unclear) else {}
    return tuple(f"  {label}: {flags(hints)}" for label, hints in choices.items())


def _ends(options: Namespace) -> tuple[Place | None, tuple[Place, ...] | None]:
    start = None if options.start is None else parse_place(options.start, "start")
    return start, tuple(parse_place(goal, "goal") for goal in options.goal) if options.goal else None


def _mask(options: Namespace) -> str | Array | None:
    if options.mask_text is not None:
        from ..generators.masks import stencil_from_text

        return stencil_from_text(options.mask_text)
    if options.mask_picture:
        from ..formats.pictures import decode
        from ..generators.masks import stencil_from_pixels

        return stencil_from_pixels(decode(formats.read_bytes(options.mask_picture)))
    return options.mask


def _show(maze: Maze, solution: Solution | None) -> None:
    print(matrix_report(maze))
    if solution:
        print(route_report(solution))


def _writer(options: Namespace) -> Callable[[Maze, Solution | None, Path | None], None] | None:
    """What writes the output, if any is asked for. Bad options are refused before the long work."""
    style = Style(
        options.scale, options.thickness, options.wall_colour, options.floor_colour, options.route_colour
    )
    if options.to is None and options.output is None:
        return None
    format = formats.format_for(options.output) if options.to is None else options.to
    route_only = choose(formats.WRITERS, format, "format").route_only

    def write(maze: Maze, solution: Solution | None, path: Path | None) -> None:
        if route_only and solution and not solution.solvable:
            # This is a result, with an exit status of its own, and not bad input.
            print("There is no route to write.", file=sys.stderr)
        elif path:
            formats.save(maze, path, solution, format=format, style=style)
        else:
            sys.stdout.buffer.write(formats.write(maze, format, solution, style))

    return write


def _run_scenarios(data: bytes, options: Namespace) -> bool:
    import json

    from tqdm import tqdm

    from .. import progress
    from ..formats import movingai

    for name in ("solver", "start", "goal", "analyse", "output", "to"):
        if getattr(options, name):
            raise MazeError(f"--{name} is for a maze, but {options.file} lists scenarios.")
    scenarios = movingai.read_scenarios(data)
    path = options.map or options.file.parent / Path(scenarios[0].map_name).name
    if not options.map and not path.exists():
        raise MazeError(f"The scenarios are for {path.name}: put it beside them, or name it with --map.")
    maze = formats.load(path)
    with (
        tqdm(total=len(scenarios), unit="scenario", disable=None) as bar,
        progress.listening(lambda _, share: bar.update(round(share * len(scenarios)) - bar.n)),
    ):
        report = movingai.run_scenarios(maze, scenarios)
    print(
        json.dumps({"scenarios": report.total, "agreed": report.agreed}) if options.json else report.summary
    )
    for disagreement in report.disagreements:
        print(disagreement, file=sys.stderr)
    return report.agreed == report.total
