"""Tell the cells of a shaped maze from the blank paper round it and in its holes."""

import numpy as np

from ...arrays import Array
from ...places import Place
from .masks import Patches, grown, runs


def without_outside(floor: Array, ends: list[Place]) -> tuple[Array, list[Place]]:
    """A lattice of blocks with the paper walled off, and the cells whose doors open on to that paper.

    Paper is told by its lack of posts: it spreads from the edge through open rooms, but not through a
    door. Of what is left, any small part with no wall inside it is a notch or a hole.
    """
    page = np.pad(floor, 2, constant_values=True)
    # The ends are in the maze for certain, and stop the paper at their doors.
    is_end = np.zeros(page.shape, bool)
    for row, column in ends:
        is_end[row + 2, column + 2] = row % 2 and column % 2
    shut = page & ~grown(is_end, 1)
    shut[2:-2:2, 2:-2:2] = False
    no_post = np.zeros(page.shape, bool)
    no_post[2:-2:2, 2:-2:2] = (
        shut[1:-3:2, 2:-2:2] & shut[3:-1:2, 2:-2:2] & shut[2:-2:2, 1:-3:2] & shut[2:-2:2, 3:-1:2]
    )
    rooms = grown(no_post, 1)
    rooms[:2] = rooms[-2:] = rooms[:, :2] = rooms[:, -2:] = True
    spaces = Patches(rooms)
    paper = spaces.only(np.arange(spaces.count) == 0)[1::2, 1::2]

    rest = shut & ~grown(_as_blocks(paper, page.shape), 1)
    parts = Patches(rest)
    labels = np.full(paper.shape, -1, np.int32)
    labels[rest[1::2, 1::2]] = parts.at(*(2 * axis + 1 for axis in np.nonzero(rest[1::2, 1::2])))
    is_maze, has_door, meets_end = (np.zeros(parts.count + 1, bool) for _ in range(3))
    for one, other, is_open in _sides(page):
        is_maze[labels[one][(labels[one] == labels[other]) & ~is_open]] = True
        has_door[labels[one][paper[other] & is_open]] = True
        meets_end[labels[one][is_end[1::2, 1::2][other] & is_open]] = True
    is_maze |= meets_end & ~has_door
    is_maze[-1] = True
    if not ends and parts.count:
        is_maze[parts.areas.argmax()] = True
    paper = paper | ~is_maze[labels]

    inside = page[1::2, 1::2] & ~paper
    has_way_out = np.zeros(paper.shape, bool)
    for one, other, is_open in _sides(page):
        has_way_out[one] |= inside[one] & paper[other] & is_open
    doors = [(2 * row - 1, 2 * column - 1) for row, column in np.argwhere(has_way_out).tolist()]
    doors = [door for door in doors if door not in ends]
    # Wide gaps, or the lack of an outer wall, let paper into a maze that has no shape at all.
    if paper[1:-1, 1:-1].sum() < (4 * len(doors) if len(doors) > 2 else 0 if ends else 2) or not inside.any():
        return floor, []
    return floor & ~grown(_as_blocks(paper[1:-1, 1:-1], floor.shape), 1), doors if paper[
        1:-1, 1:-1
    ].any() else []


def doors_despite_a_cut(floor: Array) -> list[Place]:
    """The gaps in three sides of a block maze's outer wall, if the fourth has been cropped away."""
    last_row, last_column = len(floor) - 1, floor.shape[1] - 1
    sides = [floor[0], floor[:, 0], floor[:, -1], floor[-1]]
    is_whole = [side.mean() < 0.2 for side in sides]
    if sum(is_whole) != 3 or max(side.mean() for side in sides) < 0.45:
        return []
    doors = []
    for number in np.flatnonzero(is_whole).tolist():
        starts, stops = runs(sides[number][None])
        for at in ((starts + stops) // 2).tolist():
            doors.append([(0, at), (at, 0), (at, last_column), (last_row, at)][number])
    return doors


def _as_blocks(cells: Array, shape: tuple[int, ...]) -> Array:
    blocks = np.zeros(shape, bool)
    blocks[1::2, 1::2] = cells
    return blocks


def _sides(page: Array) -> list[tuple[tuple[slice, slice], tuple[slice, slice], Array]]:
    """For each direction: the cells, their neighbours, and whether the way between them is open."""
    every, early, late = slice(None), slice(-1), slice(1, None)
    down, across = page[2:-1:2, 1::2], page[1::2, 2:-1:2]
    pairs = [((early, every), (late, every), down), ((every, early), (every, late), across)]
    return pairs + [(other, one, is_open) for one, other, is_open in pairs]
