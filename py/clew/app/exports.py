"""Calls that give the maze on screen as a file, or as text."""

import io
from pathlib import PurePath
from typing import Any

from .. import drawing
from ..declared import from_text, to_text
from ..drawing.style import Style
from ..errors import choose
from ..formats import WRITERS, report
from ..formats.routes import route_text
from ..model.maze import Maze
from ..model.solution import Solution
from . import session
from .photos import photographed
from .scene import Reply

_SHOWN_BYTES = 6000
_SHOWN_MOVES = 20_000


def _subject(link: str, format: str, solved: bool, photo: dict[str, Any]) -> tuple[Maze, Solution | None]:
    work = session.work_at(link)
    has_route = solved or choose(WRITERS, format, "format").route_only
    return photographed(work.maze, **photo), work.solution if has_route else None


def offered(link: str) -> Reply:
    """The formats that hold this maze, and why each of the others does not."""
    maze = session.work_at(link).maze
    writers = {name: writer for name, writer in WRITERS.items() if writer.media_type != "image/gif"}
    return {
        "formats": {name: writer.title for name, writer in writers.items() if writer.suits(maze)},
        "refusals": {writer.title: held for writer in writers.values() if (held := writer.holds_only(maze))},
        "pictures": [name for name, writer in writers.items() if writer.picture],
        "routes": [name for name, writer in writers.items() if writer.route_only],
    }


def export(link: str, format: str, solved: bool, style: dict[str, str], **photo: Any) -> Reply:
    maze, solution = _subject(link, format, solved, photo)
    writer, recipe = WRITERS[format], session.work_at(link).recipe
    origin = f"-{recipe.algorithm}-{recipe.seed}" if recipe else ""
    name = f"maze-{maze.width}x{maze.height}{origin}{writer.extensions[0]}"
    content = writer.encode(maze, solution, Style(**from_text(Style, style if writer.picture else {})))
    if companions := writer.companions():
        archive = _zipped({name: content, **companions})
        return {"bytes": archive, "name": f"{PurePath(name).stem}.zip", "type": "application/zip"}
    return {"bytes": content, "name": name, "type": writer.media_type}


def _zipped(files: dict[str, bytes]) -> bytes:
    from zipfile import ZIP_DEFLATED, ZipFile

    with ZipFile(archive := io.BytesIO(), "w", ZIP_DEFLATED) as zipped:
        for name, content in files.items():
            zipped.writestr(name, content)
    return archive.getvalue()


def preview(link: str, format: str, solved: bool, style: dict[str, str], **photo: Any) -> Reply:
    """How an export will look, how large it will be, and what it leaves out."""
    maze, solution = _subject(link, format, solved, photo)
    writer = WRITERS[format]
    look = Style(**from_text(Style, style if writer.picture else {}))
    remarks = {"dropped": writer.dropped(maze, solution, look), "remark": writer.remark}
    if not writer.picture:
        content = writer.encode(maze, solution, look)
        opening = content[:_SHOWN_BYTES]
        is_binary = writer.media_type == "application/octet-stream"
        text = opening.hex(" ") if is_binary else opening.decode(errors="ignore")
        return {"text": text + "…" * (opening != content), "bytes": len(content), **remarks}
    from ..drawing.preview import preview as draw_preview

    # A sheet has the look of the SVG, at the size of its paper.
    drawn_as = "svg" if format == "pdf" else format
    return {
        "picture": draw_preview(maze, solution, drawn_as, look),
        "pixels": drawing.dimensions(maze, format, look) if format == drawn_as else None,
        "style": to_text(drawing.resolved(maze, drawn_as, look)),
        **remarks,
    }


def as_text(link: str, solved: bool) -> Reply:
    """The matrix and its route in one unit, and the route alone in the maze's own."""
    work = session.work_at(link)
    maze = work.maze
    texts = {"matrix": report.matrix_report(maze), "isMatrix": report.shows_matrix(maze)}
    if not solved:
        return texts
    if len(work.solution.nodes) > _SHOWN_MOVES:
        return {**texts, "remark": "The route is too long to show here. Export it as a file."}
    remark = report.unit_remark(maze) if work.solution.solvable else None
    in_cells = route_text(work.solution) if remark else None
    return {**texts, "route": report.route_report(work.solution), "remark": remark, "inCells": in_cells}
