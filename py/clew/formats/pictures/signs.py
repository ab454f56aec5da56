"""Where the ends of a maze may be, if no dots mark them."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...arrays import Array
from ...grids import BlockGrid
from ...model.maze import Maze, corner
from ...places import Place
from ...solvers import solve
from ...solvers.distances import distance_table
from ..ends import BOTTOM_RIGHT, GAP, MARKED, TIP, TOP_LEFT, entrance_first
from ..reading import PIXELS
from .drafts import Draft
from .layout import Layout
from .marks import Marks
from .regions import Patches, bounds, grown, is_outer_wall, nearest, widened

CENTRE, ROOM = "the centre", "the one room"
_ON_ROUTE = 0.85
"""The share of a trail that must lie along one route for it to be that route."""
_LEAST_ROUTE = 4
"""In corridors' breadths. A shorter trail is a word or an arrow."""
_MOST_DOORS = 4
_SYMMETRIC = 0.93
_ROUND = 0.88
"""A shape that fills more of its box than this is a rectangle."""


def signs(draft: Draft, marks: Marks) -> Iterator[list[tuple[Place, str]]]:
    """Places and the rules that give them, a kind at a time, from the most telling to a mere custom."""
    layout = draft.layout
    # Among tiles, a line of odd ones may as well be a title as a route.
    may_be_drawn = not (marks.has_other_dots or draft.tracing.is_tiled)
    if may_be_drawn and (len(layout.doors) != 2 or layout.is_open_ground or marks.dots):
        yield from ([(tip, TIP) for tip in _tips(trail, layout)] for trail in marks.trails)
    yield [(blot, MARKED) for blot in marks.blots]
    # One letter may be an end, but one odd shade among blocks is still wall.
    may_be_ends = len(layout.doors) < 2 and len(layout.letters) in ((1, 2) if layout.cells else (2,))
    if may_be_ends and not _has_paint_elsewhere(layout.letters, layout, marks):
        yield [(letter, MARKED) for letter in layout.letters]
    # Blocks with no outer wall are open in many places, none of which is a door.
    if layout.cells or draft.format == PIXELS or len(layout.doors) <= _MOST_DOORS:
        yield [(door, GAP) for door in layout.doors]
    if marks.has_other_dots:
        return
    if len(layout.doors) == 1:
        yield [(place, rule) for place, rule in [_heart(layout)] if place]
    is_sure = draft.fit > 3 / 4 and draft.score > 1 / 2 and not draft.tracing.ink.is_any_colour
    if is_sure and draft.format != PIXELS:
        yield list(zip(_corners(layout, marks), (TOP_LEFT, BOTTOM_RIGHT), strict=False))


def _tips(trail: Array, layout: Layout) -> list[Place]:
    """The two points of a trail that lie farthest apart along it, if the way between them explains it."""
    box = widened(bounds(trail), layout.corridor, trail.shape)
    drawn = trail[box]
    way = grown(drawn, layout.corridor // 4 + 1) & layout.floor[box]
    if (main := Patches(way).largest() & drawn).sum() <= drawn.sum() / 2:
        return []
    maze = Maze.from_blocks(~way)

    def farthest_from(place: Place) -> Place:
        return maze.grid.place(int(np.where(main, distance_table(maze, [place]), -1).argmax()))

    first = farthest_from(maze.grid.place(int(main.argmax())))
    last = farthest_from(first)
    route = np.zeros_like(way)
    route.flat[solve(maze.with_ends(first, [last])).nodes] = True
    is_long = np.count_nonzero(route) * layout.room >= _LEAST_ROUTE * layout.pitch
    is_straight = min(route[bounds(route)].shape) <= layout.corridor
    if not is_long or is_straight or grown(route, layout.corridor)[drawn].mean() < _ON_ROUTE:
        return []
    return entrance_first([(row + box[0].start, column + box[1].start) for row, column in (first, last)])


def _heart(layout: Layout) -> tuple[Place | None, str]:
    """A room in the middle of a maze. A freehand one may have its one room anywhere, or none."""
    floor, corridor = layout.open_floor, layout.corridor
    area = grown(floor, corridor // 2 + 1)
    middle = np.argwhere(area).mean(axis=0).round().astype(int)
    rooms = ~grown(~floor, max(1, corridor * 3 // 4))
    places, reach = np.argwhere(rooms), max(corridor, max(floor.shape) // 8)

    def room_at(spot: Array, share: float) -> Place | None:
        if np.count_nonzero(abs(places - spot).max(axis=1) <= reach) <= share * len(places):
            return None
        return nearest(layout.places, nearest(rooms, spot, reach + 1) or spot, corridor)

    if (central := room_at(middle, 1 / 2)) or corridor == 1:
        return central, CENTRE
    if len(places) and (room := room_at(np.median(places, axis=0), 0.9)):
        return room, ROOM
    shape = area[bounds(area)]
    is_round = shape.mean() < _ROUND and (shape & shape[::-1, ::-1]).sum() > _SYMMETRIC * shape.sum()
    return nearest(layout.places, middle, corridor) if is_round else None, CENTRE


def _has_paint_elsewhere(ends: Sequence[Place], layout: Layout, marks: Marks) -> bool:
    """Whether a trail misses one of these places. It is then a game's items, or a route between others."""
    least = min(2, np.count_nonzero(layout.places) / 50)
    return any(np.count_nonzero(trail) > least and not trail[end] for trail in marks.trails for end in ends)


def _corners(layout: Layout, marks: Marks) -> list[Place]:
    """Top left and bottom right, if a route joins them and no trail, letter or tint lies elsewhere."""
    grid, places = BlockGrid(*layout.floor.shape[::-1]), layout.places.ravel()
    corners = [corner(grid, places), corner(grid, places, last=True)]
    is_borne_out = not _has_paint_elsewhere(corners, layout, marks)
    is_borne_out &= all(layout.is_near(letter, corners) for letter in (*layout.letters, *marks.blots))
    # With no outer wall, the floor must reach into the corners themselves.
    inset = sum(corners[0]) + sum(layout.floor.shape) - 2 - sum(corners[1])
    is_borne_out &= layout.cells or is_outer_wall(~layout.floor) or inset < max(layout.floor.shape) / 10
    are_joined = not layout.pieces or layout.pieces.at(*corners[0]) == layout.pieces.at(*corners[1])
    return corners if is_borne_out and are_joined else []
