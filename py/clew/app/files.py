"""Calls that take files in and give files out."""

from dataclasses import replace
from typing import Any

import numpy as np

from .. import drawing, formats
from ..drawing.style import Style
from ..formats.reading import Hints, Reading
from ..model.maze import Maze
from ..model.solution import Solution
from ..places import Place
from ..work import Work
from . import session
from .scene import Reply, scene


def _hints(format: str | None = None, wall: str | None = None, start: Any = None, goals: Any = None) -> Hints:
    """Hints from JSON, which has no tuples."""
    places: tuple[Place, ...] | None = tuple(map(tuple, goals)) if goals else None
    return Hints(format, wall, tuple(start) if start else None, places)


def open_file(link: str, data: bytearray, hints: dict[str, Any], solver: str) -> Reply:
    """A maze; a request to have a picture decoded; or the report on scenarios for the maze at `link`."""
    from ..formats import movingai

    content = bytes(data)
    if formats.is_picture(content):
        return {"picture": True}
    if movingai.is_scenario(content):
        scenarios = movingai.read_scenarios(content)
        return {"report": movingai.run_scenarios(session.work_at(link).maze, scenarios).summary}
    return _opened(formats.read(content, _hints(**hints)), solver)


def open_picture(pixels: bytearray, across: int, hints: dict[str, Any], solver: str) -> Reply:
    from ..formats.pictures import read_pixels

    session.forget()
    return _opened(
        read_pixels(np.frombuffer(pixels, np.uint8).reshape(-1, across, 4), _hints(**hints)), solver
    )


def _opened(reading: Reading, solver: str) -> Reply:
    return {
        **scene(Work.from_maze(reading.maze, solver).kept_exact()),
        "backdrop": reading.maze.backdrop,
        "reading": {
            "format": reading.format,
            "formats": {name: formats.READERS[name] for name in (reading.format, *reading.other_formats)},
            "wall": reading.wall,
            "walls": [] if reading.wall is None else sorted({reading.wall, *reading.other_walls}),
            "ends": reading.ends,
            "needsEnds": reading.needs_ends,
        },
    }


def _subject(link: str, solved: bool, backdrop: bytearray | None) -> tuple[Maze, Solution | None]:
    work = session.work_at(link)
    maze = work.maze
    if backdrop is not None:
        maze = replace(maze, backdrop=np.frombuffer(backdrop, np.uint8).reshape(maze.height, maze.width, 3))
    return maze, work.solution if solved else None


def export(
    link: str, format: str, solved: bool, style: dict[str, Any], backdrop: bytearray | None = None
) -> Reply:
    maze, solution = _subject(link, solved, backdrop)
    writer, recipe = formats.WRITERS[format], session.work_at(link).recipe
    origin = f"-{recipe.algorithm}-{recipe.seed}" if recipe else ""
    return {
        "bytes": formats.write(maze, format, solution, Style(**style) if writer.picture else Style()),
        "name": f"maze-{maze.width}x{maze.height}{origin}{writer.extensions[0]}",
        "type": writer.media_type,
    }


def export_formats(link: str) -> Reply:
    maze = session.work_at(link).maze
    return {"formats": {name: writer.title for name, writer in formats.WRITERS.items() if writer.suits(maze)}}


def preview(
    link: str, format: str, solved: bool, style: dict[str, Any], backdrop: bytearray | None = None
) -> Reply:
    """How an export will look and how large it will be."""
    maze, solution = _subject(link, solved, backdrop)
    if not formats.WRITERS[format].picture:
        content = formats.write(maze, format, solution)
        text = content.hex(" ") if format == "maz" else content[:6000].decode(errors="ignore")
        return {"text": text, "bytes": len(content)}
    from ..drawing.preview import preview as draw_preview

    look = Style(**style)
    return {
        "picture": draw_preview(maze, solution, format, look),
        "pixels": drawing.dimensions(maze, format, look),
        "style": vars(drawing.resolved(maze, format, look)),
    }


def as_text(link: str) -> Reply:
    from ..formats.report import matrix_report, route_report

    work = session.work_at(link)
    route = route_report(work.solution) if len(work.solution.nodes) <= 20_000 else None
    return {
        "matrix": matrix_report(work.maze),
        "route": route or "Too long to show: use Export for the route.",
    }


def sheet(link: str, solved: bool, backdrop: bytearray | None = None) -> Reply:
    from ..book import sheet_html

    return {"html": sheet_html(*_subject(link, solved, backdrop))}


def book(settings: dict[str, Any]) -> Reply:
    from ..book import book_from, book_html, book_pages

    made = book_from(settings)
    return {"html": book_html(made), "pages": book_pages(made)}
