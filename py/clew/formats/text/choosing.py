"""Choosing among the readings of a text. If none explains it, or two do, Clew asks."""

from collections.abc import Callable
from dataclasses import replace

from ...errors import MazeError
from ..legend import WALL
from ..reading import Hints, Reading, Unclear
from .proposal import Custom, Proposal

GROUNDS: dict[str, Callable[[Proposal], object]] = {
    "usual symbols, walled in": lambda it: it.custom and (it.gaps == 0 or it.is_walled_lattice),
    "a generator's maze in other symbols": lambda it: not it.custom and it.is_walled_lattice and it.is_whole,
    "plain symbols": lambda it: it.custom == Custom.PLAIN,
    "a whole maze within a wall": lambda it: it.fills_its_wall and it.is_joined,
    "a whole maze on a lattice": lambda it: it.is_lattice and it.is_whole,
    "usual symbols, and a route": lambda it: it.custom and it.works and not it.is_mostly_cut_off,
    "a route": lambda it: it.works,
    "usual symbols": lambda it: it.custom,
}
"""The grounds for believing a reading, strongest first. Each rules out those that lack it, if any has it."""


def choose(proposals: list[Proposal]) -> Reading:
    left = proposals
    for ground in GROUNDS.values():
        if len(left) > 1:
            left = list(filter(ground, left)) or left
    best = left[0]
    rivals = [other for other in proposals if other.label != best.label]
    if best.doubt and all(other.doubt for other in left):
        raise _with_legend(best.doubt, best)
    if len(left) > 1 or not _explains(best, rivals):
        raise _question(left if not rivals or len(left) > 1 else [best, *rivals])
    try:
        maze, rule = best.finished
    except MazeError as error:
        raise _with_legend(error, best) from None
    return Reading(
        maze,
        best.format,
        rule,
        wall=" ".join(symbol.text for symbol in best.legend if symbol.role == WALL and not best.cells)
        or None,
        other_walls=tuple({other.hints.wall: 0 for other in rivals if other.hints.wall}),
        other_formats=tuple({other.format: 0 for other in rivals if other.format != best.format}),
        needs_ends=best.needs_ends,
        legend=best.legend,
        notes=best.notes,
    )


def _explains(best: Proposal, rivals: list[Proposal]) -> bool:
    """Whether the reading accounts for the file, and no rival does as well."""
    if best.custom == Custom.PLAIN or (best.custom and best.gaps == 0):
        return True
    # The walls of a maze in a margin make a maze too.
    if any(other.custom > best.custom and other.has_margin for other in rivals):
        return False
    if best.custom and best.is_walled_lattice and not best.cells:
        return True
    if best.works and (best.is_enclosed or best.is_lattice) and (best.custom or best.is_whole):
        return True
    if best.custom and best.fills_its_wall and best.is_joined:
        return True
    # A route along another reading's outer wall, or past most of the floor, proves nothing.
    if not best.is_enclosed and any(other.fills_its_wall for other in rivals):
        return False
    if best.is_mostly_cut_off and not (best.start and best.goals):
        return False
    if best.is_whole and best.custom and best.is_narrow:
        return True
    if best.works and (best.custom or not (best.is_tiny and any(other.custom for other in rivals))):
        # A maze in the usual symbols may just have no solution.
        return not any(other.is_whole or (other.custom > best.custom and other.has_ends) for other in rivals)
    if not best.custom or any(other.works for other in rivals):
        return False
    if best.has_ends and best.start and best.goals:
        return True
    return best.has_ends or not any(other.has_ends for other in rivals)


def _with_legend(error: MazeError, guess: Proposal) -> MazeError:
    """The error with the legend that led to it, so that the user can correct that."""
    return Unclear(str(error), getattr(error, "choices", {}), guess.legend) if guess.legend else error


def _question(proposals: list[Proposal]) -> Unclear:
    labels = list(dict.fromkeys(proposal.label for proposal in proposals))
    if len(proposals) == 1:
        message = "This makes a poor maze: most of its floor is cut off, or it has no clear ends."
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
