"""Find the rows and columns that a picture's walls lie on, and check them against its pixels."""

from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Array
from ...places import Place
from .masks import Box, Patches, breadth, is_outer_wall, rim, runs, spread


@dataclass(frozen=True)
class Layout:
    """A picture cut into blocks."""

    floor: Array
    rows: Array
    """Where each row of blocks begins, in pixels, and where the last one ends."""
    columns: Array
    cells: bool = False
    """Whether the blocks are the posts, walls and cells of a cell maze."""
    signs: tuple[Place, ...] = ()
    """The blocks that hold a letter or a dot in the colour of the walls."""


def probes(starts: Array, stops: Array, size: int, most: int = 12) -> Array:
    """[probe, span] -> pixels spread evenly over each span; its middle one if it holds none."""
    middles = np.floor((starts + stops) / 2)
    first, last = (
        np.where(stops - starts >= 1, end, middles) for end in (np.ceil(starts - 0.5), np.ceil(stops - 1.5))
    )
    count = int(min(most, (last - first).max() + 1))
    return np.linspace(first, last, count).round().astype(np.intp).clip(0, size - 1)


def shares(mask: Array, rows: Array, columns: Array) -> Array:
    """[row, column] -> the share of the block's probes that are true."""
    down = sum(mask.take(row, axis=0).view(np.uint8) for row in rows)
    total = sum(np.take(down, column, axis=1).astype(np.uint16) for column in columns)
    return np.divide(total, len(rows) * len(columns), dtype=np.float32)


def _peaks(positions: Array, reach: float, least: float) -> Array:
    """The places where at least `least` of the positions gather, more than `reach` apart."""
    votes = np.bincount((2 * positions).clip(0).round().astype(np.intp), minlength=4)
    heights = np.convolve(votes, np.ones(3, np.intp), "same")
    span = max(2, int(2 * reach))
    taken, peaks = np.zeros(len(votes), bool), []
    for peak in np.argsort(-heights, kind="stable")[: (heights >= least).sum()].tolist():
        if not taken[peak]:
            taken[max(0, peak - span) : peak + span + 1] = True
            near = np.arange(max(0, peak - 1), min(len(votes), peak + 2))
            peaks.append((near * votes[near]).sum() / heights[peak] / 2)
    return np.sort(peaks)


def _even(peaks: list[Array], sizes: tuple[int, ...]) -> list[Array] | None:
    """Evenly spaced lines through the peaks of each axis, and out to where the drawing ends."""
    pitches = [np.sort(np.diff(axis))[(len(axis) - 1) // 8] if len(axis) > 1 else np.inf for axis in peaks]
    lines = []
    for axis, own, size in zip(peaks, pitches, sizes, strict=True):
        # Where lines are few, some may bear no wall, so square cells are the first guess.
        is_doubtful = len(axis) < (8 if own > 1.8 * min(pitches) else 5)
        fits = (_fill(axis, pitch, size) for pitch in ((min(pitches), own) if is_doubtful else (own,)))
        if (fit := next((fit for fit in fits if fit is not None), None)) is None:
            return None
        lines.append(fit)
    return lines


def _fill(peaks: Array, pitch: float, size: int) -> Array | None:
    """The peaks and the lines that are missing among them; None if they do not keep to the pitch."""
    if not len(peaks) or pitch == np.inf:
        return None
    gaps = np.diff(peaks)
    if len(single := gaps[abs(gaps - pitch) < max(1.1, pitch / 4)]):
        pitch = single.mean()
    before, after = (
        [end] if abs(end - peak) > 0.7 * pitch else [] for end, peak in ((0, peaks[0]), (size, peaks[-1]))
    )
    peaks = np.concatenate([before, peaks, after])
    steps = np.maximum(1, (np.diff(peaks) / pitch).round())
    if not len(steps) or (abs(np.diff(peaks) - steps * pitch) > min(pitch / 3, 1 + pitch / 6)).any():
        return None
    numbers = np.concatenate([[0], np.cumsum(steps)])
    return np.interp(np.arange(numbers[-1] + 1), numbers, peaks)


def _wall_lines(wall: Array, thickness: int, corridor: int, reach: float) -> Array:
    """The columns that upright walls are centred on: each short run of wall crosses one."""
    rows = spread(len(wall), 1200)
    starts, stops = runs(wall[rows])
    lengths, starts = stops - starts, starts % (wall.shape[1] + 1)
    is_short = lengths <= thickness + max(1, 0.6 * corridor)
    middles = starts + lengths / 2
    # The outer wall may be thicker than the rest. Then it is its inner face that lies in step.
    for at_edge, faces in (
        (starts <= 2, starts + lengths - thickness / 2),
        (starts + lengths >= wall.shape[1] - 2, starts + thickness / 2),
    ):
        if at_edge.any():
            is_outer = at_edge & (abs(lengths - np.sort(lengths[at_edge])[at_edge.sum() // 4]) <= 1)
            is_outer &= lengths < wall.shape[1] - 4
            middles, is_short = np.where(is_outer, faces, middles), is_short | is_outer
    least = max(1, 0.4 * corridor * len(rows) / len(wall))
    return _peaks(middles[is_short], reach, least)


def find_cells(wall: Array, ink: Array, box: Box, blur: int) -> Layout | None:
    """The cell maze that a mask of wall shows, or None if any part of it is not one.

    `ink` is whatever else is drawn. Edges may be `blur` pixels astray.
    """
    wall, ink = wall[box], wall[box] | ink[box]
    thickness, corridor = breadth(wall), breadth(wall, False)
    pitch = thickness + corridor
    # Letters and arrows line up between the walls. The second try lets the walls drown them out.
    for reach in (0.4 * pitch if corridor < 4 * thickness else 1.5 * thickness + 1, 0.7 * pitch):
        lines = _even([_wall_lines(side, thickness, corridor, reach) for side in (wall.T, wall)], wall.shape)
        if lines and corridor and (found := _cells_between(lines, wall, ink, thickness, corridor, blur)):
            return replace(found, rows=found.rows + box[0].start, columns=found.columns + box[1].start)
    return None


def _cells_between(
    lines: list[Array], wall: Array, ink: Array, thickness: int, corridor: int, blur: int
) -> Layout | None:
    room = min(np.diff(axis).min() for axis in lines) - thickness
    if room < min(thickness, corridor) / 2:
        return None
    half, slack = thickness / 2, min(room / 4, blur + room / 12)
    bands, rooms = [], []
    for axis, size in zip(lines, wall.shape, strict=True):
        starts, stops = axis - half - slack / 2, axis + half + slack / 2
        if thickness > 4:
            # The thin frame of a plot may run across the gaps in a thick outer wall.
            starts[0], stops[-1] = axis[0], axis[-1]
        bands.append(probes(starts, stops, size, 99))
        rooms.append(probes(axis[:-1] + half + slack, axis[1:] - half - slack, size, 99))
    filled = shares(wall, *rooms)
    is_solid = filled > 0.9
    # A few cells may hold a letter, a dot or the tip of an arrow.
    is_marked = (filled > 0.01) & ~is_solid
    if is_marked.sum() > min(filled.size // 12, 4 + filled.size // 200):
        return None
    is_bare = shares(ink, *rooms) < 0.5
    level = _walls_between(wall, ink, bands[0], rooms[1], is_marked, is_bare)
    upright = _walls_between(wall.T, ink.T, bands[1], rooms[0], is_marked.T, is_bare.T)
    if level is None or upright is None or is_solid.all():
        return None
    if _is_route_among_walls(level) and _is_route_among_walls(upright):
        level, upright, is_solid, is_marked = (
            each[::2, ::2] for each in (level, upright, is_solid, is_marked)
        )
        lines = [axis[::2] for axis in lines]
    # A side with no wall at all has been cropped away.
    cropped = [side for side in (level[0], level[-1], upright[0], upright[-1]) if not side.any()]
    for side in cropped:
        side[:] = True
    floor = np.zeros((2 * len(is_solid) + 1, 2 * is_solid.shape[1] + 1), bool)
    floor[1::2, 1::2], floor[::2, 1::2], floor[1::2, ::2] = ~is_solid, ~level, ~upright.T
    # With the colours the wrong way round, the outer wall is missing, or passes for a narrow corridor.
    if room < 1.3 * thickness and (
        cropped or (min(floor.shape) > 11 and is_outer_wall(rim(floor[1:-1, 1:-1])))
    ):
        return None
    rows, columns = ((axis[:, None] + [-half, half]).ravel() for axis in lines)
    signs = tuple((2 * row + 1, 2 * column + 1) for row, column in np.argwhere(is_marked).tolist())
    return Layout(floor, rows, columns, cells=True, signs=signs)


def _is_route_among_walls(is_wall: Array) -> bool:
    """A route in the colour of the walls halves the lattice: it has every other line to itself."""
    if len(is_wall) < 9 or len(is_wall) % 2 == 0 or is_wall.shape[1] % 2:
        return False
    return bool((is_wall[::2, ::2] == is_wall[::2, 1::2]).all() and 0 < is_wall[1::2].mean() < 0.35)


def _walls_between(
    wall: Array, ink: Array, bands: Array, rooms: Array, is_marked: Array, is_bare: Array
) -> Array | None:
    """[line, column] -> whether that side of a cell is wall; None if some are neither wall nor open."""
    crossings = (np.any([mask[row] for row in bands], axis=0) for mask in (wall, ink))
    covered, inked = (shares(crossed, np.arange(len(crossed))[None], rooms) for crossed in crossings)
    # A large mark may be painted over part of a wall.
    is_wall = (covered > 0.9) | ((covered > 0) & (inked > 0.9))
    is_open = ~(is_wall[1:-1] | is_marked[1:] | is_marked[:-1])
    has_half_wall = (is_open & (covered[1:-1] > 0.5)).any()
    # Faint lines across all the openings are ruling; across only some, they are walls.
    is_faint = (inked[1:-1] > 0.9)[is_open & is_bare[1:] & is_bare[:-1]]
    has_faint_walls = 0 < is_faint.sum() < 0.8 * len(is_faint)
    # The sides of small hexagons line up too, but only at every other place, like bricks.
    places = (is_wall[::2, ::2], is_wall[1::2, 1::2]), (is_wall[::2, 1::2], is_wall[1::2, ::2])
    is_brickwork = min(one.sum() + other.sum() for one, other in places) <= is_wall.sum() / 10
    # Something beside the maze may halve the pitch, and then every other line is bare.
    is_halved = len(is_wall) > 9 and not (is_wall[1:-1:2].any() and is_wall[2:-1:2].any())
    return None if has_half_wall or has_faint_walls or is_brickwork or is_halved else is_wall


def flaws(floor: Array) -> int:
    """The loops of a cell maze, and its sealed parts, which count threefold: none in a perfect one."""
    inner = floor[1:-1, 1:-1]
    cells, parts = np.count_nonzero(inner[::2, ::2]), Patches(inner).count
    loops = np.count_nonzero(inner) - 2 * cells + parts
    return int(loops + 3 * (parts - 1))


def find_blocks(wall: Array, box: Box) -> Layout | None:
    """The square blocks that a mask of wall was enlarged from, or None if any block is of two minds."""
    wall = wall[box]
    side = min(breadth(wall), breadth(wall, False))
    if side < 2:
        return None
    edges = [
        np.concatenate(runs(view[spread(len(view), 1200)])) % (view.shape[1] + 1) for view in (wall.T, wall)
    ]
    lines = _even([_peaks(axis, 0.65 * side, 0.5 * side) for axis in edges], wall.shape)
    if lines is None or min(map(len, lines)) < 4 or min(np.diff(axis).mean() for axis in lines) < 2.5:
        return None
    cores = []
    for axis, size in zip(lines, wall.shape, strict=True):
        inset = np.diff(axis) / 5 + 0.25
        cores.append(probes(axis[:-1] + inset, axis[1:] - inset, size))
    filled = shares(wall, *cores)
    if ((filled > 0.1) & (filled < 0.9)).any():
        return None
    return Layout(filled < 0.5, lines[0] + box[0].start, lines[1] + box[1].start)
