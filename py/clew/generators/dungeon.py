"""A dungeon: scatter rooms, fill the space between them with a maze, add doors, and fill in dead ends."""

from dataclasses import replace
from itertools import accumulate
from math import isqrt

import numpy as np

from ..arrays import Array
from ..errors import MazeError
from ..grids import Grid, SquareGrid
from ..grids.square import DOWN, LEFT, RIGHT, UP
from ..model.maze import Maze, Room
from ..model.trace import REACHED, UNSEEN, Trace, events
from ..places import Place
from . import growing_tree
from .parts.carving import Carving, Level
from .parts.mask_pieces import join_pieces
from .parts.randomness import DEAD_END, DOOR, ROOM, Dice, in_random_order
from .parts.site import Site

LEAST_SIDE = 7
MOST_DOORS = 3
_NEWEST_CELL = 0.8
"""The backtracker's corridors would wander over the whole map between one door and the next."""
_SMALLEST_ROOM = 2
"""In cells. Cells are the blocks at odd rows and columns, and the blocks between them are walls."""


def carve(site: Site, seed: int, rooms: int | None, room_size: int, dead_ends: float) -> Level:
    grid = site.grid
    space = _cells_among(site)
    halls = _scatter_rooms(space, seed, rooms, (room_size + 1) // 2)
    for top, left, rows, columns in halls:
        space[top : top + rows, left : left + columns] = False
    between = Site(SquareGrid(*space.shape[::-1]), space.ravel())
    corridors = growing_tree.carve(between, seed, _NEWEST_CELL)

    floor = _as_blocks(grid, between, corridors.exits)
    halls = [(2 * top + 1, 2 * left + 1, 2 * rows - 1, 2 * columns - 1) for top, left, rows, columns in halls]
    dice = Dice(seed, DOOR)
    doors = [door for hall in halls for door in _doors(hall, grid, dice)]
    for top, left, rows, columns in halls:
        floor[top : top + rows, left : left + columns] = True
    floor[tuple(np.transpose(doors))] = True
    filled = _fill_dead_ends(grid, floor.reshape(-1), doors, dead_ends, seed)

    middles = sorted(((top + rows // 2, left + columns // 2) for top, left, rows, columns in halls), key=sum)
    if len(halls) == 1:
        ((top, left, rows, columns),) = halls
        middles = [(top, left), (top + rows - 1, left + columns - 1)]
    maze = Maze(grid, floor.ravel(), None, middles[0], (middles[-1],), rooms=tuple(halls), doors=tuple(doors))
    return Level(maze.exits, lambda: _record(maze, between.grid, corridors, filled), maze)


def against_size(width: int, height: int) -> str:
    if min(width, height) >= LEAST_SIDE:
        return ""
    return f"A dungeon needs at least {LEAST_SIDE}×{LEAST_SIDE} blocks, not {width}×{height}."


def _cells_among(site: Site) -> Array:
    """[row, column] -> whether that cell is inside. They are one piece."""
    cells = site.inside.reshape(site.grid.height, site.grid.width)[1:-1:2, 1:-1:2].copy()
    if cells.all() or not cells.any():
        return cells
    return join_pieces(SquareGrid(*cells.shape[::-1]), cells.ravel()).reshape(cells.shape)


def _scatter_rooms(space: Array, seed: int, wanted: int | None, longest: int) -> list[Room]:
    """Rooms in cells. If too few fit, they are tried again smaller."""
    if wanted:
        # The average room is half as long as the longest, and has only its share of the space.
        longest = max(min(longest, 2 * isqrt(space.size // wanted)), _SMALLEST_ROOM)
    while longest >= _SMALLEST_ROOM:
        rooms = _try_rooms(space, seed, wanted, longest)
        if len(rooms) >= (wanted or 1):
            return rooms
        longest = 3 * longest // 4
    if not rooms:
        raise MazeError("No room fits within this dungeon's outline. Make it larger.")
    raise MazeError(
        f"Only {len(rooms):,} of the {wanted:,} rooms fit in this dungeon. Make it larger, or ask for fewer."
    )


def _try_rooms(space: Array, seed: int, wanted: int | None, longest: int) -> list[Room]:
    """Try a room of a random size at each cell, in random order, until there are enough.

    A room keeps a ring of free cells about it, and never reaches from one edge to the other. So the
    space between the rooms stays in one piece.
    """
    height, width = space.shape
    taken = np.pad(~space, 1)
    is_taken, rolls = taken.data, Dice(seed, ROOM).rolls
    blocks_left = 4 * int(np.count_nonzero(space)) // 3
    most_rows, most_columns = min(longest, height - 1), min(longest, width - 1)
    rooms: list[Room] = []
    for corner in in_random_order(np.flatnonzero(space), seed, ROOM).tolist():
        top, left = divmod(corner, width)
        # Two corners of the smallest room's ring rule out most places cheaply.
        if is_taken[top, left] or is_taken[top + 2, left + 2]:
            continue
        rows = _SMALLEST_ROOM + next(rolls) % (most_rows - _SMALLEST_ROOM + 1)
        columns = _SMALLEST_ROOM + next(rolls) % (most_columns - _SMALLEST_ROOM + 1)
        if rows > 2 * columns or columns > 2 * rows:
            continue
        with_ring = taken[top : top + rows + 2, left : left + columns + 2]
        if with_ring.shape != (rows + 2, columns + 2) or with_ring.any():
            continue
        with_ring[1:-1, 1:-1] = True
        rooms.append((top, left, rows, columns))
        blocks_left -= (2 * rows - 1) * (2 * columns - 1)
        if len(rooms) == wanted or (wanted is None and blocks_left <= 0):
            break
    return rooms


def _as_blocks(grid: Grid, cells: Site, exits: Array) -> Array:
    """[row, column] -> whether the block is floor."""
    blocks = Maze.with_default_ends(cells.grid, cells.inside, exits).to_blocks()
    return np.pad(~blocks, [(0, grid.height - blocks.shape[0]), (0, grid.width - blocks.shape[1])])


def _doors(room: Room, grid: Grid, dice: Dice) -> list[Place]:
    """From one to three doors, each in a wall of its own that has a corridor beyond it."""
    top, left, rows, columns = room
    doors: list[Place] = []
    for down, across in (-1, 0), (1, 0), (0, -1), (0, 1):
        # A door is in line with a cell, and so is the corridor.
        any_row = top + 2 * (next(dice.rolls) % (rows // 2 + 1))
        any_column = left + 2 * (next(dice.rolls) % (columns // 2 + 1))
        row = {-1: top - 1, 0: any_row, 1: top + rows}[down]
        column = {-1: left - 1, 0: any_column, 1: left + columns}[across]
        if 0 < row + down < grid.height - 1 and 0 < column + across < grid.width - 1:
            doors.append((row, column))
    doors.sort(key=lambda _: next(dice.rolls))
    return doors[: 1 + next(dice.rolls) % MOST_DOORS]


def _fill_dead_ends(grid: Grid, floor: Array, doors: list[Place], staying: float, seed: int) -> list[int]:
    """Turn dead ends back into rock, in `floor`, and list their blocks. No door is ever filled."""
    exits = grid.links(floor)
    tips = in_random_order(np.flatnonzero(np.bitwise_count(exits) == 1), seed, DEAD_END).tolist()
    kept = round(staying * len(tips))
    spared = {*tips[:kept], *map(grid.node, doors)}
    exits_of, is_floor = exits.data, floor.data
    ways_out = {
        1 << way: (int(grid.offsets[0, way]), 1 << int(grid.backs[0, way])) for way in (UP, RIGHT, DOWN, LEFT)
    }
    filled = []
    for block in tips[kept:]:
        while block not in spared and exits_of[block] in ways_out:
            step, back = ways_out[exits_of[block]]
            filled.append(block)
            is_floor[block], exits_of[block] = False, 0
            block += step
            exits_of[block] ^= back
    return filled


def _record(maze: Maze, cells: Grid, corridors: Carving, filled: list[int]) -> Trace:
    """A step for each room, each stretch of corridor, each door, and each block that is filled in."""
    grid, carved = maze.grid, corridors.record()
    assert carved.flips is not None
    rows, columns = cells.places(np.concatenate([carved.nodes[:1], carved.nodes[carved.flips > 0]]))
    blocks = (2 * rows + 1) * grid.width + 2 * columns + 1
    # After the first, the cells come in pairs: the one carved from, and the one carved into.
    blocks[1::2] = (blocks[1::2] + blocks[2::2]) // 2

    table = np.arange(grid.size, dtype=np.int32).reshape(grid.height, grid.width)
    in_rooms = [table[top : top + tall, left : left + wide].ravel() for top, left, tall, wide in maze.rooms]
    singly = np.array([*map(grid.node, maze.doors), *filled])
    counts = [*map(len, in_rooms), 1, *[2] * (len(blocks) // 2), *[1] * len(singly)]
    nodes = np.concatenate([*in_rooms, blocks, singly])
    marks = np.where(np.arange(len(nodes)) < len(nodes) - len(filled), REACHED, UNSEEN)
    firsts = accumulate([1, len(in_rooms), 1 + len(blocks) // 2, len(maze.doors)])
    phases = tuple(zip(firsts, ("rooms", "corridors", "doors", "dead ends"), strict=True))
    return replace(events(np.arange(1, len(counts) + 1).repeat(counts), nodes, marks), phases=phases)
