"""What tells a reader how the parts of a maze join: stairs, the floors' names, and numbers at a seam."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from .layout import SEAM_MARGIN, Layout, each_side
from .lettering import LINE_SHARE, written
from .segments import dots, polygons, together
from .shapes import Fill, Stroke

UPSTAIRS, DOWNSTAIRS, BOTH_WAYS = 1, 2, 3
_UP = np.array([(0, -0.62), (0.6, 0.42), (-0.6, 0.42)])
_SOLID = polygons(_UP)
_HOLLOW = polygons([*-_UP[[0, 1, 2, 0]], *(-_UP[[0, 2, 1, 0]] * 0.55 - (0, 0.033))])
STAIR_SIGNS = {
    UPSTAIRS: _SOLID,
    DOWNSTAIRS: _HOLLOW,
    BOTH_WAYS: together([_SOLID * 0.78 - (0, 0.42), _HOLLOW * 0.78 + (0, 0.42)]),
}
"""A solid triangle points up, and a hollow one down. Each fits a circle of radius 1."""
_NAME_LENGTH = 15
"""The most that a floor's name takes, as a multiple of its height."""
_MOST_NUMBERED = 99
_NUMBER_HEIGHT = 0.42


class Seams(NamedTuple):
    """The doors through which a passage leaves one edge, to come back at the opposite one."""

    nodes: Array
    sides: Array
    others: Array


def stairs(layout: Layout, nodes: Array, exits: Array, radius: float) -> Array:
    """The outlines of the signs in those of `nodes` that have stairs."""
    kinds = exits[nodes] >> layout.middle
    return together(
        (layout.centres(nodes[kinds == kind])[:, None, None] + sign * radius).reshape(-1, 2, 2)
        for kind, sign in STAIR_SIGNS.items()
    )


def floor_names(layout: Layout, colour: str, least_line: float) -> Iterator[Stroke | Fill]:
    """Over each floor: its number, from 1, and if there is room, where its stairs lead."""
    height, floors = layout.label_height, layout.grid.floors
    rise = 1.6 * height + SEAM_MARGIN * (layout.grid.wrap == "torus")
    # The start's doorway is usually at the top left.
    indent = float(np.clip(layout.tiling.extent[0] - _NAME_LENGTH * height, height / 8, 1.5))
    has_room = layout.tiling.extent[0] >= _NAME_LENGTH * height
    letters, triangles = [], []
    for floor, (x, y) in enumerate((layout.shifts - (0, rise)).tolist(), 1):
        name, width = written(f"Floor {floor}", height)
        x += indent
        letters.append(name + np.array([x, y]))
        x += width + 1.3 * height
        for sign, other in ((_SOLID, floor + 1), (_HOLLOW, floor - 1)):
            if has_room and 1 <= other <= floors:
                triangles.append(sign * 0.8 * height + (x + 0.4 * height, y + 0.58 * height))
                number, width = written(f"to {other}", 0.8 * height)
                letters.append(number + np.array([x + 1.15 * height, y + 0.2 * height]))
                x += width + 2.1 * height
    yield Stroke("name", colour, together(letters), max(LINE_SHARE * height, least_line))
    if triangles:
        yield Fill("name", colour, together(triangles))


def find_seams(layout: Layout, exits: Array) -> Seams:
    grid = layout.grid
    across_seam = exits.reshape(grid.layers, -1) & ~grid.flat.sides & (1 << layout.middle) - 1
    nodes = np.flatnonzero(across_seam)
    nodes, sides = each_side(nodes, across_seam.ravel()[nodes], layout.middle)
    return Seams(nodes, sides, grid.neighbours(nodes, sides))


def seam_signs(layout: Layout, seams: Seams, colour: str, least_line: float) -> Stroke:
    """Beyond both ends of each passage, the same number; or, where there are too many, three dots."""
    nodes, sides, others = seams
    doors = layout.doors(nodes, sides)
    far_sides = layout.grid.backs[layout.grid.kinds[nodes], sides]
    jumps = doors - layout.doors(others, far_sides)
    is_level = abs(jumps[:, 0]) > 1e-6
    outwards = np.sign(jumps.round(6)) * np.stack([is_level, ~is_level], axis=1)
    corners = layout.shifts[nodes // layout.grid.flat.size]
    edges = np.where(outwards, corners + (outwards > 0) * layout.tiling.extent, doors)

    # Both ends of a passage have the same keys, so they sort side by side.
    pairs = np.minimum(nodes * 8 + sides, others * 8 + far_sides)
    between = doors - jumps / 2
    along = np.where(is_level, between[:, 1], between[:, 0]).round(3)
    order = np.lexsort((pairs, along, ~is_level, nodes // layout.grid.flat.size))
    if len(nodes) > 2 * _MOST_NUMBERED:
        centres = edges[:, None] + outwards[:, None] * np.array([0.45, 0.65, 0.85])[:, None]
        return Stroke("sign", colour, dots(centres), max(0.13, least_line))
    numbers, height = [], _NUMBER_HEIGHT * layout.breadth**2
    for rank, middle in enumerate((edges + 0.68 * outwards)[order]):
        number, width = written(str(rank // 2 + 1), height)
        numbers.append(number + (middle - (width / 2, height / 2)))
    return Stroke("sign", colour, together(numbers), max(LINE_SHARE * height, least_line))
