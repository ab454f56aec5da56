"""The formats that Clew writes: which mazes each can hold, and what it keeps of them."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..drawing.plan import plan
from ..drawing.style import DEFAULT, Style
from ..errors import MazeError
from ..grids import Grid
from ..model.maze import Maze, corner
from ..model.solution import Solution
from ..solvers import SOLVERS, solve
from . import coordinates, grid_files, json_file, micromouse, movingai, routes, tiled, wall_codes
from .ends import entrance_first
from .files import FilePath
from .spelling import one_goal

Encoder = Callable[[Maze, Solution | None, Style], bytes]
Need = Callable[[Grid], str | None]
"""Says what a format holds, if mazes on this grid are not among that."""

# What a format may leave out, in the words that tell the user so.
ENDS, GOALS, GOAL_AT_START = "the start and the goal", "all goals but one", "the goal that is on the start"
UNROUTED_ENDS = "the start and the goal, which only a route would show"
DIRECTION = "which tip of the route is the start"
COSTS, ROUTE, ROOMS = "the terrain's costs", "the route", "where the rooms and doors are"


def _square(grid: Grid) -> str | None:
    kind = ", ".join((grid.name, *grid.features))
    return None if grid.is_square_lattice else f"flat square mazes, and this one is {kind}"


def _one_floor_of_squares(grid: Grid) -> str | None:
    return (
        None
        if grid.flat.is_square_lattice and grid.floors == 1
        else "routes through square cells on one floor"
    )


def _equal_sides(grid: Grid) -> str | None:
    return None if grid.width == grid.height else f"mazes as wide as they are high, not {grid.label}"


def _listable(grid: Grid) -> str | None:
    """A line for each place soon makes a file too large to open again."""
    side = 2048 if grid.unit == "cell" else 4097
    return (
        None if grid.size <= side * side else f"mazes of up to {side}×{side} {grid.unit}s, not {grid.label}"
    )


def _has_cells(maze: Maze) -> bool:
    """Whether a square maze has thin walls between cells, or blocks that stand for such."""
    if maze.unit == "cell":
        return True
    walls = maze.to_blocks()
    if not (maze.width % 2 and maze.height % 2 and min(walls.shape) > 1 and walls[::2, ::2].all()):
        return False
    walled_in = walls[:-1:2, 1::2] & walls[2::2, 1::2] & walls[1::2, :-1:2] & walls[1::2, 2::2]
    return bool(walled_in[walls[1::2, 1::2]].all())


def _runs_between_corners(maze: Maze) -> bool:
    """Whether the ends are those that a file without any is given."""
    return (maze.start, maze.goals[0]) == (
        corner(maze.grid, maze.inside),
        corner(maze.grid, maze.inside, True),
    )


def _runs_backwards(maze: Maze, solution: Solution | None) -> bool:
    """Whether a reader would take the route's last tip for its first."""
    tips = [maze.block_place(end) for end in (maze.start, one_goal(maze, solution))]
    return entrance_first(tips) != tips


class Writer(NamedTuple):
    title: str
    extensions: tuple[str, ...]
    """Lower case, with the dot."""
    encoder: Encoder
    leaves_out: tuple[str, ...] = ()
    needs: tuple[Need, ...] = ()
    needs_cells: bool = False
    media_type: str = "text/plain"
    route_only: bool = False
    """The file holds a route and no maze."""
    remark: str = ""
    """What someone who looks at the file should know."""
    companions: Callable[[], dict[str, bytes]] = dict
    """The files that must lie beside it, by name."""

    @property
    def picture(self) -> bool:
        return self.media_type.startswith("image/") or self.media_type == "application/pdf"

    def holds_only(self, maze: Maze | Grid) -> str | None:
        """What the format holds, if this maze, or every maze on this grid, is not among that."""
        grid = maze.grid if isinstance(maze, Maze) else maze
        held = next(filter(None, (need(grid) for need in self.needs)), None)
        if not held and self.needs_cells and isinstance(maze, Maze) and not _has_cells(maze):
            return "mazes with thin walls between cells, and these blocks do not form such a lattice"
        return held

    def objection(self, maze: Maze | Grid) -> str | None:
        held = self.holds_only(maze)
        return held and f"The format “{self.title}” holds only {held}. JSON holds any maze."

    def suits(self, maze: Maze | Grid) -> bool:
        return self.objection(maze) is None

    def check(self, maze: Maze | Grid) -> None:
        """Refuse what the format cannot hold. A grid can be checked before its maze is made."""
        if objection := self.objection(maze):
            raise MazeError(objection)

    def dropped(self, maze: Maze, solution: Solution | None = None, style: Style = DEFAULT) -> str | None:
        """A sentence on what this maze has that its file will not, if there is anything."""
        has_route = bool(solution and solution.solvable)
        if UNROUTED_ENDS in self.leaves_out and not _is_classic(maze, style):
            return None
        has = {
            ENDS: True,
            UNROUTED_ENDS: not (has_route or _runs_between_corners(maze)),
            DIRECTION: has_route and _runs_backwards(maze, solution),
            GOALS: len(maze.goals) > 1,
            GOAL_AT_START: maze.start in maze.goals,
            ROOMS: bool(maze.rooms),
            COSTS: maze.costs is not None,
            ROUTE: has_route,
        }
        if not (lost := [part for part in self.leaves_out if has[part]]):
            return None
        listed = lost[0] if len(lost) == 1 else f"{', '.join(lost[:-1])}, and {lost[-1]}"
        return f"The format “{self.title}” leaves out {listed}. JSON keeps everything."

    def encode(self, maze: Maze, solution: Solution | None, style: Style) -> bytes:
        for given, kind in ((maze, Maze), (solution, Solution | None), (style, Style)):
            if not isinstance(given, kind):
                raise MazeError(f"A file is made of a Maze, any Solution and a Style, not of {given!r:.40}.")
        self.check(maze)
        if solution is not None and not solution.solves(maze):
            raise MazeError("The solution belongs to another maze.")
        return self.encoder(maze, solution, style)


def _unstyled(write: Callable[[Maze, Solution | None], bytes]) -> Encoder:
    return lambda maze, solution, style: write(maze, solution)


# Each painter is imported when it is first used, to keep start-up short.
def _bmp(maze: Maze, solution: Solution | None, style: Style) -> bytes:
    from ..drawing.bmp import encode_bmp

    data = encode_bmp(maze, solution, style)
    if _is_classic(maze, style):
        return data
    from .pictures.carried import with_maze

    return with_maze(data, maze)


def _is_classic(maze: Maze, style: Style) -> bool:
    """Whether a BMP holds just the blocks, in its own colours. Any other carries its maze, as a PNG does."""
    drawn = plan(maze, "bmp", style)
    return drawn.plain and drawn.colours == plan(maze, "bmp", DEFAULT).colours


def _png(maze: Maze, solution: Solution | None, style: Style) -> bytes:
    from ..drawing.png import encode_png
    from .pictures.carried import with_maze

    return with_maze(encode_png(maze, solution, style), maze)


def _svg(maze: Maze, solution: Solution | None, style: Style) -> bytes:
    from ..drawing.svg import encode_svg
    from .pictures.carried import with_maze

    return with_maze(encode_svg(maze, solution, style), maze)


def _gif(maze: Maze, solution: Solution | None, style: Style) -> bytes:
    from ..drawing.gif import encode_gif

    if solution and solution.algorithm not in SOLVERS:
        # Only a named solver has a search to replay. These find a route that is as cheap.
        solution = solve(solution.maze, "bfs" if solution.maze.is_uniform else "astar")
    return encode_gif(maze, solution, style)


def _pdf(maze: Maze, solution: Solution | None, style: Style) -> bytes:
    from ..drawing.pdf import encode_pdf

    return encode_pdf(maze, solution, style)


_WALLS_ONLY, _DRAWN = (ENDS, COSTS, ROOMS, ROUTE), (GOAL_AT_START, COSTS, ROOMS)
WRITERS = {
    "bmp": Writer(
        "BMP picture",
        (".bmp",),
        _bmp,
        (UNROUTED_ENDS, DIRECTION, GOALS, COSTS, ROOMS),
        media_type="image/bmp",
    ),
    "png": Writer("PNG picture", (".png",), _png, media_type="image/png"),
    "svg": Writer("SVG drawing", (".svg",), _svg, media_type="image/svg+xml"),
    "pdf": Writer("PDF sheet", (".pdf",), _pdf, (COSTS,), media_type="application/pdf"),
    "gif": Writer("Animated GIF", (".gif",), _gif, media_type="image/gif"),
    "json": Writer("Clew JSON", (".json",), _unstyled(json_file.write), media_type="application/json"),
    "matrix": Writer(
        "Matrix file",
        (".txt",),
        _unstyled(grid_files.write_matrix),
        (GOALS, COSTS, ROOMS, ROUTE),
        (_square,),
        remark="The file leaves out the outer wall, so its (0,0) is block (1,1) of the whole maze.",
    ),
    "csv": Writer(
        "0/1 CSV", (".csv",), _unstyled(grid_files.write_csv), _WALLS_ONLY, (_square,), media_type="text/csv"
    ),
    "text": Writer("# text", (".text",), _unstyled(grid_files.write_text), _DRAWN, (_square,)),
    "drawing": Writer(
        "Micromouse drawing", (".maze",), _unstyled(grid_files.write_drawing), _DRAWN, (_square,), True
    ),
    "maz": Writer(
        "Micromouse .maz",
        (".maz",),
        _unstyled(micromouse.write_maz),
        _WALLS_ONLY,
        (_square, _equal_sides),
        needs_cells=True,
        media_type="application/octet-stream",
    ),
    "num": Writer(
        "Micromouse .num", (".num",), _unstyled(micromouse.write_num), _WALLS_ONLY, (_square, _listable), True
    ),
    "hex": Writer(
        "Hexadecimal walls",
        (".hex",),
        _unstyled(wall_codes.write_hex),
        (GOALS, COSTS, ROOMS),
        (_square,),
        True,
    ),
    "tiled": Writer(
        "Tiled map",
        (".tmj",),
        _unstyled(tiled.write),
        needs=(_square,),
        media_type="application/json",
        remark=f"The map's tiles are in {tiled.TILE_SET}, which must lie beside it.",
        companions=tiled.tile_set,
    ),
    "map": Writer("Moving AI map", (".map",), _unstyled(movingai.write), _WALLS_ONLY, (_square,)),
    "coordinates": Writer(
        "Coordinate list",
        (".coords",),
        _unstyled(coordinates.write),
        (GOALS, COSTS, ROOMS),
        (_square, _equal_sides, _listable),
    ),
    "route": Writer("Route as coordinates", (".route",), _unstyled(routes.write_places), route_only=True),
    "commands": Writer(
        "Route as commands",
        (".moves",),
        _unstyled(routes.write_commands),
        needs=(_one_floor_of_squares,),
        route_only=True,
    ),
}


def format_for(path: FilePath) -> str:
    """The name of the format that a file's extension stands for."""
    formats = {extension: name for name, writer in WRITERS.items() for extension in writer.extensions}
    if (extension := Path(path).suffix.lower()) not in formats:
        raise MazeError(f"Cannot tell a format from the name {Path(path).name!r}. Use {', '.join(formats)}.")
    return formats[extension]
