"""Choosing among the readings of a text. If none explains it, or two do, Clew asks."""

from collections.abc import Callable
from dataclasses import replace

from ...errors import MazeError
from ..ends import GAP
from ..reading import Hints, Reading, Unclear
from .proposal import Custom, Proposal

_SOME, _HALF, _MOST = 0.4, 0.5, 0.75
_LARGE_SIDE = 15
GROUNDS: dict[str, Callable[[Proposal], object]] = {
    "usual symbols in a closed wall": lambda it: it.custom and it.gaps == 0,
    "a lattice in an outer wall": lambda it: it.gaps in (0, 2) and it.is_lattice,
    "plain symbols": lambda it: it.custom == Custom.PLAIN,
    "a lattice": lambda it: it.is_lattice and (it.open_edge < 1 or it.is_marked),
    "a whole maze in an outer wall": lambda it: it.is_enclosed and it.is_whole,
    "usual, with guessed ends": lambda it: it.custom and it.is_enclosed and it.is_filled and it.is_joined,
    "usual, with a route": lambda it: it.custom and it.gaps in (1, 2) and it.works and it.reach > _MOST,
    "usual, and whole": lambda it: it.custom and it.open_edge < _HALF and it.is_whole and not it.is_tiny,
    "a large maze": lambda it: it.gaps in (1, 2) and min(it.floor.shape) >= _LARGE_SIDE and it.is_filled,
}
"""What is seldom true of a wrong reading, strongest first."""


def _believable(proposals: list[Proposal]) -> list[Proposal]:
    """The readings that the file bears out. It is clear if there is just one."""
    # The walls of a maze in a margin make a maze too. Only a lattice or plain symbols place marks for sure.
    in_margin = next((it for it in proposals if it.custom and it.has_margin), None)
    are_sure = (it.is_marked and (it.is_lattice or it.custom == Custom.PLAIN) for it in proposals)
    if len(proposals) == 1 or (in_margin and not any(are_sure)):
        return proposals
    for ground in GROUNDS.values():
        if found := list(filter(ground, proposals)):
            return found if len(found) == 1 else [it for it in found if it.works] or found
    # The negative of a maze has a route too, along its outer wall.
    walled = [
        it for it in proposals if it.is_marked and it.works and it.open_edge < _SOME and it.reach > _MOST
    ]
    if walled and not any(it.custom and it.works for it in proposals if it not in walled):
        return walled
    most_usual = [it for it in proposals if it.custom] or proposals
    strong = [it for it in proposals if it.is_maze_like or (it.works and it in most_usual)]
    if len(strong) == 1 and strong[0].is_maze_like and strong[0].works and _stands_alone(strong[0]):
        return strong
    # A maze in the usual symbols may just have no solution.
    possible = [it for it in proposals if it in strong or it.works or (it.custom and it.is_marked)]
    return possible if len(possible) > 1 or any(map(_stands_alone, possible)) else proposals


def _stands_alone(it: Proposal) -> bool:
    """Whether a reading that has no rival explains the file well enough to be taken."""
    if it.custom:
        return it.is_maze_like or (it.works and (it.reach > _HALF or bool(it.guessed)))
    # Any grid has a few open places on its edge. They are ends only in an outer wall.
    return it.works and (GAP not in it.finished[1] or (it.gaps in (1, 2) and it.reach > _MOST))


def choose(proposals: list[Proposal]) -> Reading:
    best, *others = left = _believable(sorted(proposals, key=lambda it: -it.custom))
    rivals = [other for other in proposals if other.label != best.label]
    if best.doubt and all(other.doubt for other in others):
        raise _with_legend(best.doubt, best)
    if others or not (rivals or best.custom or best.is_joined):
        raise _question(left)
    try:
        maze, rules = best.finished
    except MazeError as error:
        raise _with_legend(error, best) from None
    return Reading(
        maze,
        best.format,
        str(rules),
        wall=None if best.cells else best.hints.wall or None,
        other_walls=tuple({other.hints.wall: 0 for other in rivals if other.hints.wall}),
        other_formats=tuple({other.format: 0 for other in rivals if other.format != best.format}),
        needs_ends=best.needs_ends,
        legend=best.legend,
        notes=best.notes,
    )


def _with_legend(error: MazeError, guess: Proposal) -> MazeError:
    """The error with the legend that led to it, so that the user can correct that."""
    return Unclear(str(error), getattr(error, "choices", {}), guess.legend) if guess.legend else error


def _question(proposals: list[Proposal]) -> Unclear:
    labels = list(dict.fromkeys(proposal.label for proposal in proposals))
    if len(proposals) == 1:
        message = f"If {labels[0]}, no route joins the ends. Is that how to read the file?"
    elif len(labels) == 1:
        message = "The ends may be row and column, or x and y. Which are they?"
    else:
        message = f"The file can be read in more than one way: {', or '.join(labels)}. Which is right?"
    choices = {}
    for proposal in proposals:
        has_twin = sum(other.label == proposal.label for other in proposals) > 1
        label = f"{proposal.label}, and the ends are {proposal.counting}" if has_twin else proposal.label
        choices[label] = picking(proposal) if has_twin else proposal.hints
    return Unclear(message, choices, proposals[0].legend)


def picking(proposal: Proposal) -> Hints:
    """The hints that pick this reading, with its ends."""
    maze = proposal.finished[0]
    return replace(proposal.hints, start=maze.start, goals=maze.goals)
