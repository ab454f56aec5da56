"""Calls that open files."""

from typing import Any

from .. import formats
from ..errors import MazeError
from ..formats import Hints, Reading, Unclear, movingai
from ..formats.files import decode
from ..formats.legend import ROLES, Symbol
from ..formats.reading import PICTURE_READERS
from ..places import place_text
from ..work import Work
from . import session
from .scene import Reply, scene

_SHOWN_BYTES = 6000


def limits() -> Reply:
    return {"bytes": formats.MAX_FILE_BYTES}


def open_file(data: bytearray, hints: dict[str, Any], solver: str) -> Reply:
    """A scene with how it was read; a question; or word that the file is a picture, or lists scenarios."""
    content = bytes(data)
    if formats.is_picture(content):
        from ..formats.pictures.carried import read_carried

        # Clew's own PNG needs no decoding, unless it is a photograph with the answer on it.
        if not (carried := read_carried(content, Hints())) or carried.placement:
            return {"isPicture": True}
    if movingai.is_scenario(content):
        return {"isScenarios": True}
    try:
        reading = formats.read(content, Hints.from_json(hints))
    except Unclear as question:
        return {"error": str(question), "question": _question(question, content)}
    return {**scene(Work.from_maze(reading.maze, solver).kept_exact()), "reading": _described(reading)}


def _legend(legend: tuple[Symbol, ...]) -> Reply:
    return {"legend": [symbol._asdict() for symbol in legend], "roles": ROLES}


def _question(question: Unclear, content: bytes) -> Reply:
    return {
        "choices": {label: vars(hints) for label, hints in question.choices.items()},
        **_legend(question.legend),
        "formats": {name: title for name, title in formats.READERS.items() if name not in PICTURE_READERS},
        "text": decode(content[:_SHOWN_BYTES]),
    }


def _described(reading: Reading) -> Reply:
    maze = reading.maze
    return {
        "format": reading.format,
        "formats": {name: formats.READERS[name] for name in (reading.format, *reading.other_formats)},
        **_legend(reading.legend),
        "mazes": reading.mazes,
        "notes": reading.notes,
        "ends": reading.ends,
        "places": [place_text(place) for place in (maze.start, *maze.goals)],
        "needsEnds": reading.needs_ends,
    }


def swap_ends(link: str) -> Reply:
    """The start changes places with the first goal. Other goals stay."""
    work = session.work_at(link)
    first, *others = work.maze.goals
    return scene(work.with_ends(first, [work.maze.start, *others]))


def place_ends(link: str, start: int, goal: int) -> Reply:
    work = session.work_at(link)
    return scene(work.with_ends(work.maze.grid.place(start), [work.maze.grid.place(goal)]))


def run_scenarios(link: str, data: bytearray, map_file: bytearray | None = None) -> Reply:
    """The report on a Moving AI scenario file, for the maze on screen."""
    scenarios, maze = movingai.read_scenarios(bytes(data)), session.work_at(link).maze
    if scenarios[0].size != (maze.width, maze.height):
        raise MazeError(f"It lists routes on {scenarios[0].map_name}. Open that map first, or both together.")
    report = movingai.run_scenarios(maze, scenarios, bytes(map_file) if map_file else None)
    return {"report": " ".join([report.summary, *map(str, report.disagreements[:1])])}
