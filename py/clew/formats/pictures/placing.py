"""Give a reading of the walls its ends, and so make it a maze."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import dist, inf, sqrt

import numpy as np

from ...arrays import Array
from ...errors import MazeError
from ...model.maze import Maze
from ...places import Place
from ...solvers import solve
from ..ends import CHOSEN, GAP, MARKED, TIP, End, finish
from ..reading import BLOCKS, LATTICE, PIXELS, Hints
from .drafts import NEARLY_ALL, Draft
from .freehand import middles
from .marks import Marks, find_marks
from .regions import Patches, bounds, is_outer_wall, nearest
from .signs import signs
from .tracing import UNUSUAL

_LEAST_AREA = 8
_LEAST_FREEHAND_ROUTE = 5
"""In corridors' breadths."""
_WALLED_IN = 0.02
"""A start with less than this share of the floor round it is walled in."""
_MOST_DOORS = {LATTICE: 8, PIXELS: 24}
"""Blocks may be open ground. With more doors than this, other walls are cropped, wrapped or porous."""
_NO_HINTS = Hints()


@dataclass(frozen=True, eq=False)
class Answer:
    draft: Draft
    maze: Maze
    rules: tuple[str, ...]
    """Those that gave the start and the goals; none if the user has to pick them."""
    is_second_best: bool = False
    """Whether a better reading had a route that could not be walked."""

    @cached_property
    def route(self) -> Array:
        return solve(self.maze).nodes

    @property
    def length(self) -> float:
        """Of the route on the picture."""
        return float(abs(np.diff(self.draft.placement.middles(self.route, self.maze.width), axis=0)).sum())

    @property
    def is_borne_out(self) -> bool:
        """Whether a route joins ends that the picture shows."""
        are_shown = self.rules and {*self.rules} <= {MARKED, TIP, GAP}
        return bool(are_shown and not self.fault and len(self.route))

    @property
    def is_plausible(self) -> bool:
        return self.draft.is_plausible or (self.draft.fills_its_box and self.is_borne_out)

    @property
    def score(self) -> float:
        """A reading gains by a route between ends that the picture shows, and most between two marks."""
        if self.is_borne_out and self.rules == (MARKED, MARKED):
            return self.draft.score
        is_sound = self.draft.fit > NEARLY_ALL or self.draft.layout.is_tree
        return self.draft.score * UNUSUAL ** (1 if self.is_borne_out and is_sound else 2)

    @cached_property
    def fault(self) -> str | None:
        """What makes this a poor maze, if anything."""
        maze, layout = self.maze, self.draft.layout
        is_pared = self.draft.format == PIXELS
        pieces = self.rules and (
            Patches(maze.inside.reshape(layout.floor.shape)) if is_pared else layout.pieces
        )
        if not pieces:
            return None
        if len(layout.doors) > _MOST_DOORS.get(self.draft.format, inf):
            return "the outer wall has many gaps, so the maze may go on beyond them"
        start, *goals = (int(pieces.at(*maze.block_place(end))) for end in (maze.start, *maze.goals))
        shares = pieces.areas / pieces.areas.sum()
        if start in goals and self._goes_round:
            return "the route goes round the outside of the maze"
        if start in goals:
            return "most of the floor is cut off" if shares[start] < 1 / 3 and not self.draft.ends else None
        for end, ends in (("start", [start]), ("goal", goals)):
            if pieces.areas[ends].max() < 2 or shares[ends].max() < _WALLED_IN:
                return f"the {end} is walled in"
        if shares[list({start, *goals})].sum() < 1 / 2:
            return "most of the floor is cut off"
        return (
            None if self.draft.may_have_no_solution and not self.is_second_best else "there is no way through"
        )

    @property
    def _goes_round(self) -> bool:
        """Whether the route leaves its ends for a ring of floor, which may be a margin or an outer wall."""
        layout = self.draft.layout
        box = bounds(layout.places)
        if self.draft.format == PIXELS or not is_outer_wall(layout.floor[box]):
            return False
        route = np.divmod(self.maze.block_route(self.route), layout.floor.shape[1])
        on_rim = np.any(
            [np.isin(at, (span.start, span.stop - 1)) for at, span in zip(route, box, strict=True)], 0
        )
        # Tiles have no edge to show where their margin begins.
        most = 0 if self.draft.tracing.is_tiled else 1 if layout.is_open_ground else 1 / 2
        return bool(on_rim.mean() > most and not on_rim[[0, -1]].any())


def with_ends(draft: Draft, hints: Hints = _NO_HINTS) -> Answer:
    layout, marks = draft.layout, find_marks(draft)
    starts, goals = _picked(draft, hints)
    first: End = (starts, CHOSEN) if starts else (marks.starts, MARKED)
    last: End = (goals, CHOSEN) if goals else (marks.goals, MARKED)
    if not (first[0] and last[0]):
        first, last = _completed(first, last, draft, marks)
    (starts, goals), rules = (list(first[0]), list(last[0])), (first[1], last[1])
    is_sure = starts and goals and (CHOSEN in rules or _accounts_for([*starts, *goals], rules, draft, marks))
    floor, start = layout.floor, next(iter(starts), None)
    if draft.format == PIXELS:
        hints = _NO_HINTS
        if is_sure:
            floor = middles(floor, [*starts, *goals], layout.corridor)
    # Ends that the user gave in the maze's own unit are checked there, and may be no blocks at all.
    start, goals = None if hints.start else start, [] if hints.goals else goals
    maze = finish(floor, hints, cells=layout.cells, start=start, goals=goals)[0]
    answer = Answer(draft, maze, rules)
    is_sure = is_sure and (CHOSEN in rules or marks.are_clews or not _is_trivial(answer))
    return answer if is_sure else replace(answer, rules=())


def _picked(draft: Draft, hints: Hints) -> tuple[list[Place], list[Place]]:
    """The start and the goals that the user gave, as blocks."""
    layout, picture = draft.layout, draft.tracing.picture
    reach = 3 * layout.corridor + (max(layout.floor.shape) // 20 if draft.format == PIXELS else 0)

    def pointed_at(point: tuple[float, ...], role: str) -> Place:
        spot = picture.from_original((point[:2],))[0]
        is_seen = len(point) == 2 and (spot >= 0).all() and (spot < picture.codes.shape).all()
        if not is_seen or not (found := nearest(layout.places, layout.block_at(spot), reach)):
            raise MazeError(f"The {role} ({','.join(f'{at:.0f}' for at in point)}) is outside the maze.")
        return found

    def blocks(given: Sequence[Place], role: str) -> list[Place]:
        if given and draft.format != PIXELS:
            return [tuple(2 * at + 1 if layout.cells else at for at in place) for place in given]
        points: Sequence[tuple[float, ...]] = given or [
            each.points[0] for each in hints.strokes if each.role == role
        ]
        return [pointed_at(point, role) for point in points]

    return blocks([hints.start] if hints.start else [], "start")[-1:], blocks(hints.goals or [], "goal")


def _completed(first: End, last: End, draft: Draft, marks: Marks) -> tuple[End, End]:
    """Each kind of sign in turn supplies the missing ends, until one offers more than are missing."""
    layout = draft.layout
    for kind in signs(draft, marks):
        free = [
            (place, rule)
            for place, rule in kind
            if nearest(layout.places, place, 1) and not layout.is_near(place, [*first[0], *last[0]])
        ]
        if len(free) == 2 and CHOSEN in (first[1], last[1]):
            # The user's end takes the place of one of the two.
            free = free[1:] if first[0] else free[:1]
        if len(free) > (not first[0]) + (not last[0]):
            break
        for place, rule in free:
            first, last = (first, ([place], rule)) if first[0] else (([place], rule), last)
        if first[0] and last[0]:
            break
    return first, last


def _accounts_for(ends: list[Place], rules: tuple[str, str], draft: Draft, marks: Marks) -> bool:
    """Whether dots mark the ends, or else they lie in a true maze and leave no dot or door unused."""
    layout = draft.layout
    # Several dots of a colour may be hazards or a legend's keys. An odd tile may be a mere blemish.
    is_tiled = draft.tracing.is_tiled
    if len(marks.goals) > 1 and (is_tiled or (marks.trails and not marks.are_clews)):
        return False
    # If both ends are figures, so may be a third.
    figures = layout.letters if {*ends} <= {*layout.letters} else ()
    uses_dots = all(layout.is_near(dot, ends) for dot in (*marks.dots, *figures))
    if marks.starts and marks.goals and not (is_tiled and len(layout.doors) == 2):
        # Dots that lie far from both doors, among other paint, may be items on the way.
        are_items = (
            len(layout.doors) == 2
            and marks.trails
            and not any(layout.is_near(it, ends) for it in layout.doors)
        )
        return (uses_dots or is_tiled) and not are_items
    has_corridors = layout.roomy < 1 if rules[0] == GAP else not layout.is_open_ground
    has_corridors |= rules == (GAP, GAP) and draft.fit > NEARLY_ALL and is_outer_wall(~layout.floor)
    # In a photograph, lines of any colour take in the table, which then passes for an outline.
    has_corridors &= not (
        draft.format == PIXELS and draft.tracing.is_photo and draft.tracing.ink.is_any_colour
    )
    is_maze = TIP in rules or (has_corridors and layout.area > _LEAST_AREA)
    doors = () if len(layout.doors) > 2 or layout.is_open_ground else layout.doors
    return is_maze and uses_dots and all(layout.is_near(door, ends) for door in doors)


def _is_trivial(answer: Answer) -> bool:
    """Whether the ends lie side by side, as the letters of a word or the parts of a drawing do."""
    maze, draft, layout = answer.maze, answer.draft, answer.draft.layout
    least = sqrt(np.count_nonzero(layout.floor)) / 4
    if draft.format == PIXELS:
        least = max(least, _LEAST_FREEHAND_ROUTE * layout.corridor)
    start, *goals = (maze.block_place(end) for end in (maze.start, *maze.goals))
    are_tiles = draft.format == BLOCKS and layout.room > 3
    are_close = not are_tiles and all(dist(start, goal) < least for goal in goals)
    return are_close and 0 < len(maze.block_route(answer.route)) < least
