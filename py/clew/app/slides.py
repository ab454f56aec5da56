"""The frames of an animation, for the page to encode."""

from typing import Any

import numpy as np

from ..declared import from_text
from ..drawing.film import UNCHANGED, film
from ..drawing.frames import Replay
from ..drawing.style import Style
from ..errors import MazeError
from ..model.trace import events
from . import session


def frames(link: str, style: dict[str, str], panes: list[dict[str, Any]], **own: bytearray) -> dict[str, Any]:
    """Each pane names a solver, "carving" or "yours". The run of the last comes as the page's timeline."""
    replays = [_replay(link, pane, own) for pane in panes]
    made = film(session.work_at(link).maze, replays, Style(**from_text(Style, style)))
    return {**made._asdict(), "palette": made.palette.tolist(), "unchanged": UNCHANGED}


def _replay(link: str, pane: dict[str, Any], own: dict[str, bytearray]) -> Replay:
    work, route = session.work_at(link), np.array(pane["route"], np.int32)
    if pane["solver"] == "yours":
        firsts, steps = (np.frombuffer(own[name], np.int32) for name in ("first", "steps"))
        nodes = np.repeat(np.arange(len(firsts) - 1), np.diff(firsts))
        return Replay(events(steps, nodes, np.frombuffer(own["marks"], np.uint8)), route)
    if pane["solver"] != "carving":
        return Replay(session.solution_by(link, pane["solver"], pane.get("tuning")).trace, route)
    if work.carving is None:
        raise MazeError("Only a generated maze can replay how it was carved.")
    return Replay(work.carving.record(), route, is_carving=True)
