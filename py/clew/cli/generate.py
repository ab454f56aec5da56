"""`clew generate`: make a maze, or a batch of them."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from .. import progress
from ..errors import MazeError, whole_number
from ..generators import GENERATORS, MAX_SEED
from ..grids import make_grid
from ..places import parse_size
from ..settings.recipe import Recipe
from ..solvers import solve
from . import streams
from .options import add_settings, add_solving, ends_given, settings_given, tuning_given
from .output import Output, add_output
from .status import DONE, status_of

MAX_BATCH = 1_000_000
USUAL_SIZE = 20, 20
BLOCKS_A_CELL = 4
"""A letter of blocks needs room for walls and rooms too."""
PICTURED = ("mask", "hidden")
"""The settings that take an outline's name, a text or a picture."""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--size", metavar="WxH", help="In cells; for polar, the rings. Default: 20x20, or what a text needs.")
    add("--solve", action="store_true", help="Include the route.")
    add_settings(parser, Recipe)
    add("--mask-picture", type=Path, metavar="FILE", help="A picture for the maze to fill.")
    add("--hidden-picture", type=Path, metavar="FILE", help="A picture for the solution to fill in.")
    add = parser.add_argument_group("batch").add_argument
    add(
        "--count",
        type=int,
        metavar="N",
        help="N mazes from successive seeds: NAME-SEED.EXT, or one NAME.npz.",
    )
    add("--random-ends", action="store_true", help="In an .npz, give each maze ends at random.")
    add("--distinct", action="store_true", help="In an .npz, leave out a maze that repeats an earlier one.")
    add_solving(parser)
    add_output(parser)


def run(options: Namespace) -> int:
    settings, tuning = _settings(options), tuning_given(options)
    size = _size(options, settings)
    if options.to == "npz" or (not options.to and options.output and options.output.suffix.lower() == ".npz"):
        return _write_arrays(options, size, settings)
    if options.random_ends or options.distinct:
        raise MazeError("--random-ends and --distinct are for a batch in one file: add -o set.npz.")
    start, goals = ends_given(options)
    recipe, output = Recipe(*size, start=start, goal_places=goals, **settings), Output(options)
    output.check(make_grid(recipe.shape, *size, recipe.floors, recipe.wrap))
    is_wanted = options.solve or options.solver is not None or (output.writer and output.writer.route_only)

    def write_one(seed: int, path: Path) -> bool | None:
        maze, carving = replace(recipe, seed=seed).make()
        # Of several cheapest routes, this draws the one that the page does.
        solver = options.solver or (None if maze.is_uniform and not options.diagonals else "astar")
        solution = solve(maze, solver, options.diagonals, **tuning) if is_wanted else None
        output.send(maze, solution, path, carving)
        return solution.solvable if solution else True

    paths = (
        {recipe.seed: output.path}
        if options.count is None
        else _batch(recipe.seed, options.count, output.path)
    )
    streams.check_output(paths[recipe.seed], options.mask_picture, options.hidden_picture)
    if options.count is None:
        return status_of(write_one(recipe.seed, output.path))
    results = set()
    with streams.progress_bar(len(paths), "maze"):
        for done, (seed, path) in enumerate(paths.items()):
            progress.report("Making mazes", done / len(paths))
            with progress.listening(None):
                results.add(write_one(seed, path))
    return status_of(None if None in results else all(results))


def _settings(options: Namespace) -> dict[str, Any]:
    settings = settings_given(options, Recipe)
    if options.goal and settings.get("goals", 1) != 1:
        raise MazeError("Give either --goals, a number of goals, or --goal for each one, but not both.")
    for name in PICTURED:
        picture, text = getattr(options, f"{name}_picture"), settings.get(f"{name}_text")
        if sum(given is not None for given in (settings.get(name), text, picture)) > 1:
            raise MazeError(f"Give only one of --{name}, --{name}-text and --{name}-picture.")
        if text is not None:
            from ..generators.masks import stencil_from_text

            settings[name] = stencil_from_text(text)
        elif picture:
            from ..formats.pictures import decode
            from ..generators.masks import stencil_from_pixels

            settings[name] = stencil_from_pixels(decode(streams.read(picture)))
    return settings


def _size(options: Namespace, settings: dict[str, Any]) -> tuple[int, int]:
    if options.size is not None:
        return parse_size(options.size)
    generator = GENERATORS.get(settings.get("algorithm", ""))
    for name in PICTURED:
        if text := settings.get(f"{name}_text"):
            from ..generators.masks import size_for_text

            width, height = size_for_text(
                settings[name], text, settings.get("shape", "square"), name == "hidden"
            )
            scale = BLOCKS_A_CELL if generator and generator.makes_blocks else 1
            return scale * width, scale * height
    return (generator and generator.usual_size) or USUAL_SIZE


def _batch(first_seed: int, count: int, path: Path) -> dict[int, Path]:
    """The file for each seed."""
    if path == streams.STANDARD or not path.name:
        raise MazeError("A batch needs a file name: -o maze.png writes maze-1.png, maze-2.png, …")
    whole_number(count, "count", 1, MAX_BATCH)
    whole_number(first_seed, "first seed", 0, MAX_SEED + 1 - count)
    seeds = range(first_seed, first_seed + count)
    digits = len(str(seeds[-1]))
    return {seed: path.with_stem(f"{path.stem}-{seed:0{digits}}") for seed in seeds}


def _write_arrays(options: Namespace, size: tuple[int, int], settings: dict[str, Any]) -> int:
    from ..settings.batch import generate_many

    if options.solver or options.diagonals:
        raise MazeError("An .npz holds the default solver's routes: leave out --solver and --diagonals.")
    path, count = options.output or streams.STANDARD, 1 if options.count is None else options.count
    streams.check_output(path, options.mask_picture, options.hidden_picture)
    start, goals = ends_given(options)
    settings |= {name: value for name, value in {"start": start, "goals": goals}.items() if value}
    with streams.progress_bar(whole_number(count, "count", 1, MAX_BATCH), "maze"):
        batch = generate_many(
            count, *size, random_ends=options.random_ends, distinct=options.distinct, **settings
        )
    streams.write(path, batch.npz())
    return DONE
