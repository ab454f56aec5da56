"""What each generator is called, what it needs, and which function runs it."""

from collections.abc import Callable
from dataclasses import dataclass

from ..grids import SHAPES
from . import (
    aldous_broder,
    backtracker,
    binary_tree,
    blobby_division,
    caves,
    division,
    dungeon,
    eller,
    growing_tree,
    hunt_and_kill,
    kruskal,
    micromouse,
    origin_shift,
    prim,
    sidewinder,
    wilson,
)
from .fast import all_blobs, all_chambers, all_pieces, all_rows
from .parts.carving import Carving


@dataclass(frozen=True)
class Generator:
    carve: Callable[..., Carving]
    """The plain algorithm. It takes a `Site`, a seed and its own settings."""
    title: str
    about: str
    shapes: tuple[str, ...] = tuple(SHAPES)
    why_not: str = ""
    """Why the other shapes are not offered."""
    short_cut: Callable[..., Carving] | None = None
    """A faster way to the same maze and the same replay."""
    short_cut_from: int = 32
    """With fewer nodes, the plain loop is done before NumPy has got going."""
    needs_whole_rows: bool = False
    """If so it takes a flat grid in place of a site, and its maze is then fitted to the site."""
    max_cells: int | None = None
    settings: tuple[str, ...] = ()
    """The settings that are its own."""
    takes: tuple[str, ...] | None = None
    """If it follows a plan of its own, and so makes a `Level`: the only general settings that it takes."""
    makes_blocks: bool = False
    usual_size: tuple[int, int] | None = None
    """A size that shows it well, if not just any does."""
    against_size: Callable[[int, int], str] = lambda width, height: ""
    """Why it cannot have this width and height; "" if it can."""


_ROW_SHAPES = ("square", "hex")
_NEEDS_ROWS = "it needs straight rows in which every cell touches the rows above and below"
_NEEDS_BLOCKS = "it is made of square blocks"
_FOR_LEVELS = ("mask", "terrain", "ends", "goals")

GENERATORS: dict[str, Generator] = {
    "division": Generator(
        division.carve,
        "Recursive division",
        "Parts an empty room by a wall with one door, then does the same to each half. "
        "Its mazes have long straight walls and look like boxes within boxes.",
        ("square",),
        "it cuts rectangles in two with straight walls",
        needs_whole_rows=True,
        short_cut=all_chambers.divide,
        short_cut_from=700,
    ),
    "backtracker": Generator(
        backtracker.carve,
        "Recursive backtracker",
        "Carves on at random for as long as it can, and backs up when it is stuck. "
        "Its mazes have long winding corridors, few dead ends and a very long route.",
    ),
    "kruskal": Generator(
        kruskal.carve,
        "Kruskal",
        "Goes through the walls in random order, and opens each one that parts two unconnected pieces. "
        "Its mazes have many short dead ends and no grain.",
        short_cut=all_pieces.join,
        short_cut_from=100,
    ),
    "prim": Generator(
        prim.carve,
        "Prim",
        "Grows outward from one cell, each time joining a random cell of the frontier to the maze. "
        "Its mazes radiate from that cell, with very many short dead ends and a direct route.",
    ),
    "wilson": Generator(
        wilson.carve,
        "Wilson",
        "Walks at random from an unvisited cell, erasing its loops, until it meets the maze, and adds "
        "that walk. Every possible maze is equally likely. It starts slowly and ends fast.",
    ),
    "aldous-broder": Generator(
        aldous_broder.carve,
        "Aldous-Broder",
        "Wanders at random, and carves into each cell the first time it gets there. "
        "Every possible maze is equally likely. It starts fast, and takes very long to find the last cells.",
        max_cells=512 * 512,
    ),
    "hunt-and-kill": Generator(
        hunt_and_kill.carve,
        "Hunt-and-kill",
        "Carves on at random until it is stuck, then scans from the top for an unvisited cell beside the "
        "maze and goes on from there. Its mazes have long corridors and few dead ends.",
    ),
    "growing-tree": Generator(
        growing_tree.carve,
        "Growing tree",
        "Keeps a list of active cells, and carves on from the newest or from a random one. "
        "The newest gives long corridors like the backtracker's, and a random one short ones like Prim's.",
        settings=("mix",),
    ),
    "eller": Generator(
        eller.carve,
        "Eller",
        "Makes one row at a time, joining unconnected neighbours at random and leading every piece down "
        "to the next row. Its mazes are even, but for long corridors in the bottom row.",
        _ROW_SHAPES,
        _NEEDS_ROWS,
        needs_whole_rows=True,
    ),
    "sidewinder": Generator(
        sidewinder.carve,
        "Sidewinder",
        "Cuts each row into runs, and opens every run upward from one of its cells. "
        "The top row is one corridor, and the way to it never leads down.",
        _ROW_SHAPES,
        _NEEDS_ROWS,
        needs_whole_rows=True,
        short_cut=all_rows.sidewinder,
    ),
    "binary-tree": Generator(
        binary_tree.carve,
        "Binary tree",
        "Tosses a coin in every cell to open it upward or to the right. "
        "Its mazes have a strong diagonal grain, and corridors along the top and the right.",
        _ROW_SHAPES,
        _NEEDS_ROWS,
        needs_whole_rows=True,
        short_cut=all_rows.binary_tree,
    ),
    "blobby-division": Generator(
        blobby_division.carve,
        "Blobby division",
        "Grows two blobs until they fill the room, walls them apart but for one door, and does the same "
        "within each. Its mazes have long wandering walls, in any shape or outline.",
        short_cut=all_blobs.divide,
        short_cut_from=200,
        max_cells=1024 * 1024,
    ),
    "origin-shift": Generator(
        origin_shift.carve,
        "Origin shift",
        "Begins with a plain maze in which every cell points towards an origin, and lets the origin wander. "
        "It is a whole maze after every step, and in the end every possible maze is equally likely.",
        max_cells=512 * 512,
    ),
    "micromouse": Generator(
        micromouse.carve,
        "Micromouse contest",
        "A maze by the contest's rules: the start in a corner, a goal of four cells in the centre, "
        "several routes, and no win for a wall follower.",
        ("square",),
        "the contest has square cells",
        takes=(),
        usual_size=(16, 16),
        against_size=micromouse.against_size,
    ),
    "dungeon": Generator(
        dungeon.carve,
        "Dungeon",
        "Scatters rooms, fills the space between them with a maze, gives each room doors, "
        "and fills in most dead ends. It is made of blocks, as a game's levels are.",
        ("square",),
        _NEEDS_BLOCKS,
        settings=("rooms", "room_size", "dead_ends"),
        takes=_FOR_LEVELS,
        makes_blocks=True,
        usual_size=(61, 45),
        against_size=dungeon.against_size,
    ),
    "caves": Generator(
        caves.carve,
        "Caves",
        "Scatters rock at random, smooths it into caverns by majority vote, and digs tunnels between them. "
        "It is made of blocks, as a game's levels are.",
        ("square",),
        _NEEDS_BLOCKS,
        settings=("rock", "smoothing"),
        takes=_FOR_LEVELS,
        makes_blocks=True,
        usual_size=(80, 60),
        against_size=caves.against_size,
    ),
}
