"""The algorithms that make mazes. Each is the `carve` function of the module that has its name."""

from dataclasses import dataclass
from importlib import import_module

import numpy as np

from ..arrays import Array
from ..errors import MazeError, checked_number, choose, whole_number
from ..grids import SHAPES, Grid
from .parts.carving import Carving
from .parts.randomness import MAX_SEED

__all__ = ["GENERATORS", "MAX_SEED", "Carving", "Generator", "carve"]


@dataclass(frozen=True)
class Generator:
    title: str
    about: str
    shapes: tuple[str, ...] = tuple(SHAPES)
    why_not: str = ""
    """Why the other shapes are not offered."""
    max_cells: int | None = None
    whole_grid: bool = False
    """Whether it needs every cell. If so it takes no `inside`, and its maze is cut to the mask."""
    settings: tuple[str, ...] = ()
    """The settings that are its own."""
    takes: tuple[str, ...] | None = None
    """If it follows a plan of its own: the only general settings that it takes."""
    usual_size: tuple[int, int] | None = None
    """A size that shows it well, if not just any does."""


_ROW_SHAPES = ("square", "hex")
_NEEDS_ROWS = "it needs straight rows in which every cell touches the rows above and below"

GENERATORS: dict[str, Generator] = {
    "division": Generator(
        "Recursive division",
        "Parts an empty room by a wall with one door, then does the same to each half. "
        "Its mazes have long straight walls and look like boxes within boxes.",
        ("square",),
        "it cuts rectangles in two with straight walls",
        whole_grid=True,
    ),
    "backtracker": Generator(
        "Recursive backtracker",
        "Carves on at random for as long as it can, and backs up when it is stuck. "
        "Its mazes have long winding corridors, few dead ends and a very long route.",
    ),
    "kruskal": Generator(
        "Kruskal",
        "Goes through the walls in random order, and opens each one that parts two unconnected pieces. "
        "Its mazes have many short dead ends and no grain.",
    ),
    "prim": Generator(
        "Prim",
        "Grows outward from one cell, each time joining a random cell of the frontier to the maze. "
        "Its mazes radiate from that cell, with very many short dead ends and a direct route.",
    ),
    "wilson": Generator(
        "Wilson",
        "Walks at random from an unvisited cell, erasing its loops, until it meets the maze, and adds "
        "that walk. Every possible maze is equally likely. It starts slowly and ends fast.",
    ),
    "aldous-broder": Generator(
        "Aldous-Broder",
        "Wanders at random, and carves into each cell the first time it gets there. "
        "Every possible maze is equally likely. It starts fast, and takes very long to find the last cells.",
        max_cells=512 * 512,
    ),
    "hunt-and-kill": Generator(
        "Hunt-and-kill",
        "Carves on at random until it is stuck, then scans from the top for an unvisited cell beside the "
        "maze and goes on from there. Its mazes have long corridors and few dead ends.",
    ),
    "growing-tree": Generator(
        "Growing tree",
        "Keeps a list of active cells, and carves on from the newest or from a random one. "
        "The newest gives long corridors like the backtracker's, and a random one short ones like Prim's.",
        settings=("mix",),
    ),
    "eller": Generator(
        "Eller",
        "Makes one row at a time, joining unconnected neighbours at random and leading every piece down "
        "to the next row. Its mazes are even, but for long corridors in the bottom row.",
        _ROW_SHAPES,
        _NEEDS_ROWS,
        whole_grid=True,
    ),
    "sidewinder": Generator(
        "Sidewinder",
        "Cuts each row into runs, and opens every run upward from one of its cells. "
        "The top row is one corridor, and the way to it never leads down.",
        _ROW_SHAPES,
        _NEEDS_ROWS,
        whole_grid=True,
    ),
    "binary-tree": Generator(
        "Binary tree",
        "Tosses a coin in every cell to open it upward or to the right. "
        "Its mazes have a strong diagonal grain, and corridors along the top and the right.",
        _ROW_SHAPES,
        _NEEDS_ROWS,
        whole_grid=True,
    ),
}


def carve(grid: Grid, inside: Array, algorithm: str, seed: int, mix: float = 0.5) -> Carving:
    """A maze with exactly one route between any two cells of `inside`, which must be one connected piece.

    `mix` is the share of growing tree's picks that go to the newest cell.
    """
    generator = choose(GENERATORS, algorithm, "generator")
    seed, mix = whole_number(seed, "seed", 0, MAX_SEED), checked_number(mix, "mix")
    choose(SHAPES, grid.name, "shape")
    if grid.name not in generator.shapes:
        raise MazeError(
            f"{generator.title} cannot make {grid.name} mazes: {generator.why_not}. "
            f"It makes these shapes: {', '.join(generator.shapes)}."
        )
    cells = np.count_nonzero(inside)
    if generator.max_cells and cells > generator.max_cells:
        raise MazeError(
            f"{generator.title} is slow by nature, and is limited to {generator.max_cells:,} cells; "
            f"this maze has {cells:,}."
        )

    run = import_module(f".{algorithm.replace('-', '_')}", __name__).carve
    settings = {"mix": mix} if generator.settings else {}
    if not generator.whole_grid:
        return run(grid, inside, seed, **settings)
    whole = run(grid, seed, **settings)
    if cells == grid.size:
        return whole
    from .kruskal import cut_to_mask

    return cut_to_mask(grid, inside, whole, seed)
