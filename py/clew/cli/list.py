"""`clew list`: the names that the other subcommands take."""

from argparse import ArgumentParser, Namespace

from ..formats import READERS, WRITERS
from ..generators import GENERATORS
from ..generators.masks import OUTLINES
from ..grids import SHAPES
from ..solvers import SOLVERS
from .status import DONE
from .streams import show


def add_arguments(parser: ArgumentParser) -> None:
    """It has none."""


def run(options: Namespace) -> int:
    tables = {
        "Generators (--algorithm)": {name: ", ".join(entry.shapes) for name, entry in GENERATORS.items()},
        "Solvers (--solver)": {name: entry.title for name, entry in SOLVERS.items()},
        "Shapes (--shape)": {
            name: f"up to {grid(grid.max_side, grid.max_side).label}" for name, grid in SHAPES.items()
        },
        "Outlines (--mask, --hidden)": dict.fromkeys(OUTLINES, ""),
        "Formats read (--format)": READERS,
        "Formats written (--to)": {
            name: f"{entry.title}: {' '.join(entry.extensions)}" for name, entry in WRITERS.items()
        },
    }
    for heading, table in tables.items():
        show(heading, *(f"  {name:<21}{text}".rstrip() for name, text in table.items()))
    return DONE
