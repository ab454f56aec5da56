"""A picture with no square lattice, as a maze of its own pixels."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ...arrays import Array
from ...errors import MazeError
from ...grids import BlockGrid
from ...model.maze import Maze
from ...places import Place
from ..ends import finish
from ..reading import Hints
from .colours import Picture, blend
from .marks import BLUE, GREEN, RED, choose_ends, paints
from .masks import Box, Patches, breadth, drawing_box, grown, main_strokes, whole
from .walls import Scheme


def read_freehand(
    picture: Picture, scheme: Scheme, page: Box | None, hints: Hints
) -> tuple[Maze, str | None]:
    """The maze, and the rule that gave its ends; None if they have yet to be picked."""
    wall = np.zeros(picture.codes.shape, bool)
    page = page or whole(wall)
    wall[page] = _strokes(picture, scheme)[page]
    box = drawing_box(wall)
    within = np.zeros_like(wall)
    within[box] = _hull(main_strokes(wall[box]))
    corridor = breadth(wall | ~within, False)
    floor = _without_scraps(within & ~wall, within, corridor)
    if not floor.any():
        raise MazeError("The picture shows no maze: its lines enclose no floor.")

    reach = 3 * corridor + max(floor.shape) // 20
    start, goals = _marks(picture, scheme, lambda place: floor[_window(place, 2 * corridor)].any())
    start, goals = hints.start or start, list(hints.goals or goals)
    start = start and _snapped(start, floor, reach, "start")
    goals = [_snapped(goal, floor, reach, "goal") for goal in goals]
    if start and goals:
        floor = _narrowed(floor, [start, *goals], corridor)
    picked = Hints(start=start if hints.start else None, goals=tuple(goals) if hints.goals else None)
    maze, rule = finish(floor, picked, cells=False, start=start, goals=goals)
    return replace(maze, backdrop=picture.backdrop()), rule if start and goals else None


def _strokes(picture: Picture, scheme: Scheme) -> Array:
    """What stands out from the paper near it, since a photograph is never evenly lit."""
    strengths = blend(picture.colours, scheme.floor, scheme.wall)
    wall = np.empty(picture.codes.shape, bool)
    tile = max(16, max(wall.shape) // 24)
    for top in range(0, picture.height, tile):
        band = strengths.take(picture.codes[top : top + tile])
        paper = np.minimum.reduceat(band.min(axis=0), np.arange(0, picture.width, tile)).clip(-0.5, 0.6)
        wall[top : top + tile] = band > (0.35 + 0.65 * paper).repeat(tile)[: picture.width]
    return wall


def _hull(strokes: Array) -> Array:
    """What lies within the convex outline, less a pixel or two so that no way is left round the outside."""
    rows = np.flatnonzero(strokes.any(axis=1))
    if len(rows) < 5:
        return np.zeros_like(strokes)
    height, width = strokes.shape
    limits = []
    for side in (strokes, strokes[:, ::-1]):
        corners: list[Place] = []
        for row, column in zip(rows.tolist(), side.argmax(axis=1)[rows].tolist(), strict=True):
            while len(corners) > 1:
                (row_a, column_a), (row_b, column_b) = corners[-2:]
                if (column_b - column_a) * (row - row_a) < (column - column_a) * (row_b - row_a):
                    break
                corners.pop()
            corners.append((row, column))
        limit = np.interp(
            np.arange(height), np.array(corners)[:, 0], np.array(corners)[:, 1], left=width, right=width
        )
        limits.append(np.ceil(limit).astype(np.int16)[:, None])
    columns = np.arange(width, dtype=np.int16)
    outside = (columns < limits[0]) | (columns[::-1] < limits[1])
    outside[[0, -1]] = outside[:, [0, -1]] = True
    return ~grown(outside, 2)


def _without_scraps(floor: Array, within: Array, corridor: int) -> Array:
    """The floor without specks, or the pockets between the outline and the outer wall."""
    patches = Patches(floor)
    is_scrap = patches.areas < corridor**2 / 4
    at_outline = np.flatnonzero(grown(~within, 1) & floor)
    is_pocket = np.zeros(patches.count, bool)
    is_pocket[patches.at(*np.divmod(at_outline, floor.shape[1]))] = True
    return patches.only(~(is_scrap | (is_pocket & (patches.areas < patches.areas.max(initial=0) / 4))))


def _marks(
    picture: Picture, scheme: Scheme, is_near: Callable[[Place], object]
) -> tuple[Place | None, list[Place]]:
    """The middles of the coloured dots in or near the maze, if there are just a few."""
    table = paints(picture, scheme)
    spots = {}
    for paint in (GREEN, BLUE, RED):
        patches = Patches(picture.where(table == paint), diagonal=True)
        least, most = patches.boxes()
        sides = (most - least + 1).max(axis=1)
        large = patches.areas > max(3, patches.areas.max(initial=0) / 4)
        is_dot = (patches.areas > sides**2.0 / 4) & (sides < max(picture.codes.shape) / 3)
        if large.sum() <= 8 and is_dot[large].all():
            middles = ((least + most)[large] // 2).tolist()
            spots[paint] = [[(row, column)] for row, column in middles if is_near((row, column))]
    return choose_ends(spots)


def _window(place: Place, reach: int) -> tuple[slice, slice]:
    row, column = place
    return slice(max(0, row - reach), row + reach + 1), slice(max(0, column - reach), column + reach + 1)


def _snapped(place: Place, floor: Array, reach: int, what: str) -> Place:
    """The nearest floor."""
    BlockGrid(floor.shape[1], floor.shape[0]).node(place, what)
    window = _window(place, reach)
    near = np.argwhere(floor[window]) + np.array([window[0].start, window[1].start])
    if not len(near):
        raise MazeError(f"The {what} ({place[0]},{place[1]}) is not in the maze, or near it.")
    row, column = near[((near - place) ** 2).sum(axis=1).argmin()].tolist()
    return row, column


def _narrowed(floor: Array, ends: list[Place], corridor: int) -> Array:
    """Thicken the walls, which keeps the route off them, as far as the ends stay joined."""
    for reach in (corridor // 4, corridor // 8):
        narrow = ~grown(~floor, reach)
        for end in ends:
            window = _window(end, 2 * reach)
            narrow[window] = floor[window]
        labels = Patches(narrow).at(*np.array(ends).T)
        if (labels == labels[0]).all():
            return narrow
    return floor
