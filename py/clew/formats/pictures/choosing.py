"""Take the reading that explains a picture best, and say what speaks against it."""

from dataclasses import replace

import numpy as np

from ..reading import BLOCKS, PIXELS, Hints
from .board_colours import board_answers
from .checks import crosses_wall, skirts
from .close_ups import close_ups
from .coded import WHITE
from .drafts import Draft
from .inks import Palette
from .placing import Answer, with_ends
from .ranking import CLOSE, ranked
from .regions import is_outer_wall
from .tracing import ODD

_WHICH_COLOUR = "It is unclear which colour the walls are."
_MOST_TRIED = 4
_LONG_TRACK = 200
_FAR_BEHIND = 1 / 3
_SAME_ROUTE = 1.3
"""Two readings agree if neither route is more than this many times as long as the other."""


def best_look(palette: Palette, hints: Hints) -> tuple[Palette, list[Answer]]:
    """The answers for the whole picture; or, if they are poor, those for a part that is clearly a maze."""
    if found := board_answers(palette, hints):
        return palette, found
    found = _answers(ranked(palette, hints))
    if found and found[0].is_plausible and (found[0].rules or found[0].draft.is_good):
        return palette, found
    for part in map(Palette, close_ups(palette.picture)):
        drafts = ranked(part, hints) if len(part.common) > 1 else []
        if any(it.may_be_maze for it in drafts) and (closer := _answers(drafts)) and _is_clear(*closer):
            return part, closer
    return palette, found


def _is_clear(best: Answer, *others: Answer) -> bool:
    """Any part of a drawing has a route on its pixels, so that alone does not make it a maze."""
    is_maze = best.draft.is_good or (best.is_borne_out and best.draft.format != PIXELS)
    return is_maze and not doubt(best, *others)


def _answers(drafts: list[Draft]) -> list[Answer]:
    """The readings whose routes can be walked on the picture: the best, and then those that come near it."""

    def is_out(draft: Draft, is_plausible: bool) -> bool:
        return not is_plausible or draft.score < _FAR_BEHIND * drafts[0].score

    found: list[Answer] = []
    tried: list[Draft] = []
    crossing: list[Draft] = []
    for draft in sorted(drafts, key=lambda each: is_out(each, each.may_be_maze)):
        is_new = not any(np.array_equal(draft.layout.floor, other.layout.floor) for other in tried)
        if not is_new or (len(tried) >= _MOST_TRIED and not (draft.format == PIXELS or draft.is_plausible)):
            continue
        if found and not _may_matter(draft, found[0]):
            continue
        # A reading that fails its check makes way for a finer one, but not for its opposite.
        if crossing and not found and draft.tracing.opposes(crossing[0].tracing):
            continue
        tried.append(draft)
        answer = with_ends(draft)
        if crosses_wall(answer) or any(skirts(answer, other) for other in drafts if other is not draft):
            crossing.append(draft)
            continue
        found.append(replace(answer, is_second_best=bool(crossing)))
        # An answer's score takes a search, which one with no rival is spared.
        if len(found) > 1:
            found.sort(key=lambda each: (is_out(each.draft, each.is_plausible), -each.score))
    return found


def _may_matter(draft: Draft, best: Answer) -> bool:
    """Whether a reading could change the outcome. Finding its ends and its route is slow."""
    if not best.is_plausible:
        return draft.may_be_maze
    is_repeat = draft.format == PIXELS and _kind(draft) == _kind(best.draft) and best.rules and not best.fault
    return not is_repeat and draft.score >= CLOSE * best.score


def _kind(draft: Draft) -> tuple[bytes, str]:
    return draft.tracing.ink.wall.tobytes(), draft.format


def doubt(best: Answer, *others: Answer) -> str | None:
    """A question, if the best reading explains too little or has a rival."""
    if not best.is_plausible:
        return "No maze explains enough of the picture. Crop it to the maze, or give the walls' colour."
    # Dark lines that hang together make a maze too, between broad light walls.
    if best.draft.likelihood <= ODD and not best.rules:
        return _WHICH_COLOUR
    if _may_be_walls(best) or (best.draft.ends and others):
        return _WHICH_COLOUR
    for other in others:
        if other.draft.tracing.opposes(best.draft.tracing):
            if _may_be_opposite(other, best):
                return _WHICH_COLOUR
        elif _is_near(other.draft, best.draft) and _disagree(best, other):
            return "The picture can be read in two ways. Crop it to the maze, or confirm the walls' colour."
    return None


def _may_be_walls(answer: Answer) -> bool:
    """Whether the few dark blocks that were taken for floor may be obstacles on light ground."""
    draft, maze, ink = answer.draft, answer.maze, answer.draft.tracing.ink
    if draft.format != BLOCKS or not ink.is_light or maze.inside.mean() > 1 / 2:
        return False
    # A track is narrow, and either long or begins at the start.
    begins_at_start = int(maze.exits[maze.start_node]).bit_count() <= 1
    is_track = draft.layout.roomy <= 1 / 4 and (begins_at_start or draft.layout.area > _LONG_TRACK)
    is_enclosed = draft.layout.enclosed or is_outer_wall(~draft.layout.floor)
    is_on_paper = ink.wall.min() > WHITE and maze.inside.mean() < 1 / 3
    return bool(not is_track and (is_on_paper or not is_enclosed))


def _may_be_opposite(rival: Answer, best: Answer) -> bool:
    """A route between ends that are shown settles a tie, but does not make up for far worse walls."""
    if rival.fault and rival.draft.tracing.ink.is_light and best.is_borne_out:
        return False
    is_tie = rival.score > CLOSE * best.score and (rival.is_borne_out or not best.is_borne_out)
    # Any two marks on open ground are joined.
    is_tie |= best.draft.layout.roomy == 1 and rival.draft.score > CLOSE * best.draft.score
    return is_tie or CLOSE * rival.draft.score > best.draft.score


def _is_near(rival: Draft, best: Draft) -> bool:
    return rival.score > CLOSE * best.score and rival.fit > CLOSE * best.fit


def _disagree(*answers: Answer) -> bool:
    """Whether two inks give routes of quite different lengths. Two boxes in one ink are no second opinion."""
    if len({_kind(answer.draft) for answer in answers}) == 1:
        return False
    lengths = [answer.length for answer in answers if answer.rules and not answer.fault]
    return len(lengths) > 1 and max(lengths) > _SAME_ROUTE * min(lengths)
