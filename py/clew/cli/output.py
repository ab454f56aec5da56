"""Where `generate` and `solve` send a maze, and in what form."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from .. import formats
from ..drawing.style import Style
from ..errors import choose
from ..formats.report import matrix_report, route_report, unit_remark
from ..grids import Grid
from ..model.maze import Maze
from ..model.solution import Solution
from . import streams
from .options import add_settings, settings_given

if TYPE_CHECKING:
    # `clew solve` starts sooner without the generators.
    from ..generators import Carving


def add_output(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="The extension picks the format; - is standard output.",
    )
    add("--to", metavar="FORMAT", help="Write this format, whatever the extension.")
    add_settings(parser, Style)


class Output:
    """Made before the long work, so that a bad option is refused at once."""

    def __init__(self, options: Namespace) -> None:
        self.style = Style(**settings_given(options, Style))
        self.path: Path = options.output or streams.STANDARD
        self.writer: formats.Writer | None = None
        """None stands for the matrix and the route as text."""
        if options.to is not None:
            self.writer = choose(formats.WRITERS, options.to, "format")
        elif self.path != streams.STANDARD:
            self.writer = formats.WRITERS[formats.format_for(self.path)]
        self._remarked: set[str | None] = set()

    def check(self, maze: Maze | Grid) -> None:
        if self.writer:
            self.writer.check(maze)

    def send(
        self, maze: Maze, solution: Solution | None, path: Path, carving: "Carving | None" = None
    ) -> None:
        if not self.writer:
            streams.show(matrix_report(maze).rstrip("\n"))
            if solution:
                streams.show(route_report(solution).rstrip("\n"))
                self._remark_once(unit_remark(maze) if solution.solvable else None)
        elif self.writer.route_only and solution and not solution.solvable:
            # This is a result, with an exit status of its own, and not bad input.
            self._remark_once("There is no route to write.")
        else:
            streams.write(path, self._encode(self.writer, maze, solution, carving))
            if path != streams.STANDARD:
                formats.save_companions(self.writer, path)
            self._remark_once(self.writer.dropped(maze, solution, self.style))
            self._remark_once(self.writer.remark)

    def _encode(
        self, writer: formats.Writer, maze: Maze, solution: Solution | None, carving: "Carving | None"
    ) -> bytes:
        if writer.media_type == "image/gif" and carving and not solution:
            # With no search to replay, an animation shows how the maze was made.
            from ..drawing.gif import encode_gif

            return encode_gif(maze, None, self.style, carving=carving.record())
        return writer.encode(maze, solution, self.style)

    def _remark_once(self, sentence: str | None) -> None:
        if sentence not in self._remarked:
            self._remarked.add(sentence)
            streams.remark(sentence)
