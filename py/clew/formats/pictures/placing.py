"""Give a reading of the walls its ends, and so make it a maze."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...errors import MazeError
from ...model.maze import Maze
from ...places import Place
from ..ends import CHOSEN, GAP, MARKED, finish, in_words
from ..reading import BLOCKS, PIXELS, Hints
from .coded import SAME, apart
from .cut_up import Layout, cores, shares
from .doors import without_outside
from .drafts import Draft
from .freehand import middles
from .marks import Dot, choose_ends, find_marks, paints
from .regions import Patches, bounds, breadth, is_outer_wall, nearest, round_about, sides, spread, widened

CENTRE = "the centre"
_MOST_GAPS = 4
_WELL_EXPLAINED = 0.75
_MOST_MARKED = 4
"""A colour that fills more blocks than this marks no end."""
_MOST_SEARCHED, _SAMPLED_SIDE = 100_000, 101
"""The most blocks that are searched for a rare colour, and the rows and columns that show the floor's."""
_UNMARKED = "not marked, so pick the start and the goal"
_UNCLEAR = "not clear from the picture, so pick the start and the goal"


class Placed(NamedTuple):
    maze: Maze
    rule: str
    needs_ends: bool = False


class _Marks(NamedTuple):
    """All in blocks."""

    start: Place | None
    goals: list[Place]
    route: Array | None
    has_stray: bool
    """Whether a dot in or beside the maze has been given no meaning."""
    is_half_marked: bool = False
    """Whether one of Clew's own marks is there without the other, which is then on another floor."""
    unused: Sequence[Place] = ()
    """Where the dots lie that are in the maze, but are neither its start nor a goal."""

    def has_one_away_from(self, ends: list[Place], reach: int) -> bool:
        """Whether ends that were guessed would leave a dot without a meaning."""
        return any(abs(np.subtract(ends, place)).max(axis=1).min() > reach for place in self.unused)


def with_ends(draft: Draft, hints: Hints) -> Placed:
    """The maze, and in words the rule that gave its ends."""
    return _on_pixels(draft, hints) if draft.format == PIXELS else _on_lattice(draft, hints)


def _block_codes(draft: Draft, rows: Array, columns: Array) -> Array:
    """[row, column] -> the code of the pixel in the middle of each of these blocks."""
    codes, layout = draft.tracing.picture.codes, draft.layout
    down, across = (
        ((cuts[at] + cuts[at + 1]) // 2).astype(np.intp).clip(0, size - 1)
        for cuts, at, size in zip((layout.rows, layout.columns), (rows, columns), codes.shape, strict=True)
    )
    return codes[down[:, None], across]


def _paints_on_floor(draft: Draft) -> Array:
    """[code] -> its paint. A floor in another colour than the page, as in a plot, is plain too."""
    picture, ink, layout = draft.tracing.picture, draft.tracing.ink, draft.layout
    is_sharp = draft.format != PIXELS and not layout.cells and layout.is_exact
    table = paints(picture, ink, is_sharp)
    rows, columns = (spread(size, _SAMPLED_SIDE) for size in layout.floor.shape)
    codes = _block_codes(draft, rows, columns)[layout.places[np.ix_(rows, columns)]]
    if len(codes) and table[codes].all():
        floor = picture.colours[np.bincount(codes).argmax()].astype(np.float32)
        table *= paints(picture, replace(ink, floor=floor), is_sharp) > 0
    return table


def _find_marks(draft: Draft, pitch: float, reach: int) -> _Marks:
    """Dots count if floor lies within `reach` blocks. Those beside the maze yield to those in it."""
    picture, layout = draft.tracing.picture, draft.layout
    table = _paints_on_floor(draft)
    if not picture.where(table > 0).any():
        return _Marks(None, [], None, False)
    painted = picture.look_up(table)
    rows, columns = (slice(max(0, int(cuts[0])), int(cuts[-1])) for cuts in (layout.rows, layout.columns))
    box = bounds(layout.floor) if draft.format == PIXELS else (rows, columns)
    dots, lines = find_marks(painted, box, pitch)
    floor, within = layout.places, dots
    if not dots and lines is None:
        # Beside the maze, a dot or an arrow can only point at a gap.
        dots = find_marks(painted, widened(box, int(2 * pitch), painted.shape), pitch)[0]
        if draft.format != PIXELS and not layout.doors:
            floor = layout.floor.copy()
            floor[1:-1, 1:-1] = False

    def place(dot: Dot | None) -> Place | None:
        return dot and nearest(floor, layout.blocks_at(*np.array(dot.middle)), reach)

    start, goals = choose_ends([dot for dot in dots if place(dot)])
    route = None
    if lines is not None and draft.format != PIXELS:
        route = _blocks_under(lines, layout) & layout.floor
    has_stray = len(dots) > bool(start) + len(goals)
    is_half = len({dot.hue for dot in dots if not dot.purity}) == 1
    has_gap = layout.doors or any(side.any() for side in sides(layout.floor))
    if (
        layout.cells
        and has_gap
        and start
        and start.purity
        and goals
        and dist(start.middle, goals[0].middle) < 2.5 * pitch
    ):
        # Side by side in a maze that has a way in, they are more likely parts of one drawing.
        return _Marks(None, [], route, has_stray=True)
    unused = [found for dot in within if dot not in (start, *goals) and (found := place(dot))]
    goal_places = [found for found in map(place, goals) if found]
    return _Marks(place(start), goal_places, route, has_stray, is_half, unused)


def _blocks_under(mask: Array, layout: Layout) -> Array:
    if layout.is_exact and np.ptp(layout.rows) + np.ptp(layout.columns) == sum(layout.floor.shape):
        return mask[layout.rows[0] : layout.rows[-1], layout.columns[0] : layout.columns[-1]]
    down, across = (
        cores(cuts[:-1], cuts[1:], size)
        for cuts, size in zip((layout.rows, layout.columns), mask.shape, strict=True)
    )
    return shares(mask, down, across) > (0 if layout.cells else 1 / 20)


def _picked(draft: Draft, hints: Hints, reach: int) -> Hints:
    """The hints, with the ends that the user pointed at as blocks of floor."""

    def block(point: tuple[float, ...], what: str) -> Place:
        row, column = draft.tracing.picture.from_original((point,))[0]
        layout = draft.layout
        is_seen = (
            min(row, column) >= 0 and row < len(draft.tracing.wall) and column < draft.tracing.wall.shape[1]
        )
        if not is_seen or not (found := nearest(layout.places, layout.blocks_at(row, column), reach)):
            raise MazeError(f"The {what} ({point[0]:.0f},{point[1]:.0f}) is outside the maze.")
        return found

    given: dict[str, list[tuple[float, ...]]] = {
        role: [each.points[0] for each in hints.strokes if each.role == role] for role in ("start", "goal")
    }
    if draft.format == PIXELS:
        given = {
            "start": [hints.start] if hints.start else given["start"],
            "goal": [*(hints.goals or given["goal"])],
        }
    starts, goals = ([block(point, role) for point in points] for role, points in given.items())
    return Hints(start=starts[-1] if starts else None, goals=tuple(goals) or None)


def _on_lattice(draft: Draft, hints: Hints) -> Placed:
    layout = draft.layout
    pitch = float(layout.rows[1 + layout.cells] - layout.rows[0])
    marks = _find_marks(draft, pitch, reach=1)
    start, goals, route = marks.start, marks.goals, marks.route
    is_closed = not any(side.any() for side in sides(layout.floor)) and not layout.doors
    if len(layout.signs) == 2 and (is_closed or not layout.cells) and not (start or goals) and route is None:
        start, goals = layout.signs[0], [layout.signs[1]]
    picked = _picked(draft, hints, reach=3)
    rules = [CHOSEN if picked.start else MARKED, CHOSEN if picked.goals else MARKED]
    start, goals = picked.start or start, list(picked.goals or goals)
    start, goals, rules = _at_doors(start, goals, rules, list(layout.doors or ()), 2)
    if layout.cells and start and goals and (layout.is_exact or not is_outer_wall(~layout.floor)):
        layout = without_outside(layout, [start, *goals])
    maze, rule = finish(layout.floor, hints, cells=layout.cells, start=start, goals=goals, route=route)
    is_guessed = GAP in rules or not (start and goals)
    is_chosen = CHOSEN in rules or hints.start or hints.goals
    ends = [maze.block_place(end) for end in (maze.start, *maze.goals)]
    if is_guessed and not (is_chosen or draft.is_clews) and marks.has_one_away_from(ends, 2):
        return Placed(maze, _UNCLEAR, needs_ends=True)
    if start and goals:
        return Placed(
            maze, in_words(CHOSEN if hints.start else rules[0], CHOSEN if hints.goals else rules[1])
        )
    if marks.is_half_marked and not (hints.start or hints.goals):
        return Placed(maze, _UNCLEAR, needs_ends=True)
    if "corner" not in rule or draft.is_clews:
        return Placed(maze, rule)
    marked = [start] if start else goals
    is_in_doubt = marks.has_stray or _speaks_against_corners(draft, maze, marked, route)
    return Placed(maze, _UNCLEAR, needs_ends=True) if is_in_doubt else Placed(maze, rule)


def _speaks_against_corners(draft: Draft, maze: Maze, marked: list[Place], route: Array | None) -> bool:
    """Ends in the corners are a mere custom, which anything else in the picture outweighs."""
    layout, ends = draft.layout, [maze.block_place(end) for end in (maze.start, *maze.goals)]
    if draft.reach * draft.fit < _WELL_EXPLAINED or draft.tracing.ink.is_any_colour:
        return True
    if is_outer_wall(~layout.floor, gaps=_MOST_GAPS):
        if _has_unused_gap(layout.floor, ends):
            return True
    elif layout.cells and layout.doors is None:
        return True
    is_marked_elsewhere = not all(_is_in_a_corner(mark, layout.floor.shape) for mark in marked)
    is_routed_elsewhere = route is not None and route.any() and not all(route[end] for end in ends)
    are_apart = layout.pieces and len({int(layout.pieces.at(*end)) for end in ends}) > 1
    has_shades = not (layout.cells or marked) and _odd_blocks(draft)
    return bool(is_marked_elsewhere or is_routed_elsewhere or are_apart or has_shades or ends[0] in ends[1:])


def _is_in_a_corner(place: Place, shape: tuple[int, ...]) -> bool:
    return all(min(at, size - 1 - at) <= 2 for at, size in zip(place, shape, strict=True))


def _has_unused_gap(floor: Array, ends: list[Place]) -> bool:
    unused = floor.copy()
    for end in ends:
        unused[round_about(end, 2, floor.shape)] = False
    return any(side.any() for side in sides(unused))


def _odd_blocks(draft: Draft) -> list[Place]:
    """The blocks that are unlike all the others in colour, if they are few enough to mark the ends."""
    picture, ink, floor = draft.tracing.picture, draft.tracing.ink, draft.layout.floor
    if floor.size > _MOST_SEARCHED:
        return []
    blocks = _block_codes(draft, *map(np.arange, floor.shape))
    codes, counts = np.unique(blocks, return_counts=True)
    rare = codes[counts <= _MOST_MARKED]
    for usual in (ink.wall, ink.floor, *picture.colours[codes[counts > _MOST_MARKED]]):
        rare = rare[apart(picture.colours[rare], usual) > 3 * SAME]
    odd = np.argwhere(np.isin(blocks, rare))
    return [(row, column) for row, column in odd.tolist()] if len(odd) <= _MOST_MARKED else []


def with_shaded_ends(draft: Draft) -> Draft | None:
    """The reading with two lone blocks of flat colour as its signs, though they be dark enough for wall."""
    layout, tracing = draft.layout, draft.tracing
    if draft.format != BLOCKS or not tracing.is_sharp or tracing.fidelity < 1:
        return None
    if len(odd := _odd_blocks(draft)) != 2 or dist(*odd) <= 2:
        return None
    floor = layout.floor.copy()
    floor[tuple(np.transpose(odd))] = True
    if len(set(Patches(floor).at(*np.transpose(odd)).tolist())) > 1:
        return None
    return replace(
        draft, layout=replace(layout, floor=floor, signs=tuple((row, column) for row, column in odd))
    )


def _at_doors(
    start: Place | None, goals: list[Place], rules: list[str], doors: Sequence[Place], reach: int
) -> tuple[Place | None, list[Place], list[str]]:
    """Missing ends go to the gaps in the outline that no end is near, if they are just enough."""
    ends = [start, *goals] if start else goals
    free = [door for door in doors if all(abs(np.subtract(door, end)).max() > reach for end in ends)]
    if len(free) != (not start) + (not goals):
        return start, goals, rules
    return start or free[0], goals or free[-1:], [rules[0] if start else GAP, rules[1] if goals else GAP]


def _on_pixels(draft: Draft, hints: Hints) -> Placed:
    floor, doors = draft.layout.floor, list(draft.layout.doors or ())
    box = bounds(floor)
    corridor = max(1, breadth(floor[box]))
    marks = _find_marks(draft, corridor, reach=2 * corridor)
    picked = _picked(draft, hints, reach=3 * corridor + max(floor.shape) // 20)
    rules = [CHOSEN if picked.start else MARKED, CHOSEN if picked.goals else MARKED]
    start, goals = picked.start or marks.start, list(picked.goals or marks.goals)
    start, goals, rules = _at_doors(start, goals, rules, doors, 2 * corridor)
    if len(doors) == 1 and not goals and not marks.has_stray:
        centre = nearest(floor, [(span.start + span.stop) / 2 for span in box], corridor)
        if centre and (not start or abs(np.subtract(start, doors[0])).max() <= 2 * corridor):
            start, goals, rules = start or doors[0], [centre], [rules[0] if start else GAP, CENTRE]
    is_guessed = GAP in rules and CHOSEN not in rules
    if not (start and goals) or (is_guessed and marks.has_one_away_from([start, *goals], 2 * corridor)):
        maze = finish(floor, Hints(), cells=False, start=start, goals=goals)[0]
        return Placed(maze, _UNCLEAR if marks.has_stray else _UNMARKED, True)
    floor, (start, *goals) = middles(floor, [start, *goals], corridor)
    return Placed(Maze.from_blocks(~floor, start, goals), in_words(*rules))
