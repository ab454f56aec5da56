"""Choose how a picture is cut up: into blocks, into cells, or not at all."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...errors import MazeError, choose
from ..readers import BLOCKS, LATTICE, PICTURE_READERS, PIXELS
from ..reading import Hints, Unclear
from .colours import SAME, Picture, apart, blend, from_hex
from .lattice import Layout, find_blocks, find_cells, flaws
from .masks import Box, bounds, breadth, drawing_box, is_outer_wall, is_walled, main_strokes, rim, whole
from .own import read_own
from .walls import Scheme, find_scheme


class View(NamedTuple):
    """A picture as it is understood. Without a layout, it is left to be solved on its pixels."""

    picture: Picture
    scheme: Scheme
    layout: Layout | None
    page: Box | None = None
    """The part to be solved on its pixels, if not the whole."""


def interpret(picture: Picture, hints: Hints) -> View:
    """The view that the hints ask for, or else the most likely one."""
    if hints.format:
        choose(PICTURE_READERS, hints.format, "picture format")
    own = read_own(picture) if hints.format in (None, LATTICE) else None
    if own and (not hints.wall or apart(from_hex(hints.wall), own[0].wall) <= SAME):
        return View(picture, *own)
    try:
        view = _likeliest(picture, find_scheme(picture, hints), hints)
    except Unclear:
        if not (closer := _closer_look(picture, hints)):
            raise
        view = closer
    else:
        view = view if view.layout else _closer_look(picture, hints) or view
    if hints.format in (None, PIXELS):
        return view
    picture, scheme, layout, _ = view
    if hints.format == LATTICE and not (layout and layout.cells):
        if not (layout := _best_cells(picture, scheme)[0]):
            raise MazeError("The picture's walls do not lie on a square lattice.")
    elif hints.format == BLOCKS and (layout is None or layout.cells):
        layout = _blurred_blocks(picture, scheme) or _exact_blocks(picture, scheme)[0]
    return View(picture, scheme, layout)


def _closer_look(picture: Picture, hints: Hints) -> View | None:
    """A maze that is only part of a screenshot, a worksheet or a plot. Its edges show where it is."""
    edges = picture.edges()
    box = bounds(main_strokes(edges))
    # Ticks and clip art stick out beyond the long lines of an outer wall.
    lines = [np.flatnonzero(edges[box].mean(axis=axis) > 0.7) for axis in (1, 0)]
    if all(len(at) and np.ptp(at) > 0.6 * size for at, size in zip(lines, edges[box].shape, strict=True)):
        rows, columns = (
            slice(axis.start + at[0], axis.start + at[-1] + 1) for axis, at in zip(box, lines, strict=True)
        )
        # The outermost line is the maze's own, or else the frame of a plot.
        for margin in (3, -2):
            with suppress(MazeError):
                part = picture.part(_widened((rows, columns), margin))
                view = _likeliest(part, find_scheme(part, hints), hints)
                if (layout := view.layout) and is_outer_wall(~rim(layout.floor)):
                    is_whole = margin > 0 or layout.rows[1] - layout.rows[0] > 4
                    if is_whole if layout.cells else _is_blocky(layout):
                        return view
    with suppress(MazeError):
        part = picture.part(page := _widened(box, 5))
        scheme = find_scheme(part, hints)
        if rim(part.where(apart(part.colours, scheme.floor) > 40)).mean() < 0.01:
            return View(picture, scheme, None, page)
    return None


def _widened(box: Box, margin: int) -> Box:
    """A box of edges with a margin. An edge is marked on the pixel before it."""
    rows, columns = (slice(max(0, axis.start + 1 - margin), axis.stop + margin) for axis in box)
    return rows, columns


def _likeliest(picture: Picture, scheme: Scheme, hints: Hints) -> View:
    """Blocks, if walls and corridors are one block broad; else cells; else blocks of any kind."""
    if hints.format == PIXELS:
        return View(picture, scheme, None)
    exact = None
    if scheme.flat:
        exact, is_adrift = _exact_blocks(picture, scheme)
        is_coarse = exact.rows[1] - exact.rows[0] > 1 or max(exact.floor.shape) <= 64
        if scheme.own and (is_coarse or not is_adrift):
            return View(picture, scheme, exact)
        corridor = breadth(exact.floor)
        if not is_adrift and corridor == 1 >= breadth(exact.floor, False):
            return View(picture, scheme, exact)
        if not (is_coarse or scheme.own or corridor <= 2):
            exact = None
    cells, faults = _best_cells(picture, scheme)
    if faults > 0.4 and (tiles := _without_ruling(picture, scheme)):
        scheme = find_scheme(tiles, hints)
        return View(tiles, scheme, _exact_blocks(tiles, scheme)[0])
    # A mere frame is a lattice too, and a few blocks in an open room may happen to line up.
    if cells and cells.floor.size > 15 and faults < 0.8:
        is_convincing = cells.floor.size > 400 or (faults < 0.4 and cells.floor[1::2, 1::2].all())
        if is_convincing or not exact:
            return View(picture, scheme, cells)
    if exact is None and (blurred := _blurred_blocks(picture, scheme)):
        # Floor all round is the outer wall of a plot, whose frame has been taken for the wall.
        exact = blurred if _is_blocky(blurred) and not is_outer_wall(rim(blurred.floor)) else None
    return View(picture, scheme, exact)


def _is_blocky(layout: Layout) -> bool:
    """Any line drawing can be cut into tiny blocks, but then its corridors are many blocks broad."""
    return max(breadth(layout.floor), breadth(layout.floor, False)) <= 3


def _wall(picture: Picture, scheme: Scheme, exactly: bool) -> Array:
    colours = picture.colours
    return picture.where(
        apart(colours, scheme.wall) <= SAME if exactly else blend(colours, scheme.floor, scheme.wall) > 0.5
    )


def _exact_blocks(picture: Picture, scheme: Scheme) -> tuple[Layout, bool]:
    """The largest squares that the wall is made of, and whether they lie in a margin with no outer wall."""
    wall = _wall(picture, scheme, exactly=scheme.flat)
    box = whole(wall) if scheme.own else drawing_box(wall)
    if not (walled := is_walled(wall[box])):
        box = whole(wall)
    wall, is_adrift = wall[box], not (walled or rim(wall).any())
    side = int(np.gcd(*wall.shape))
    # A few rows are enough to show that there is a block to a pixel.
    for part in (wall[:: len(wall) // 8 + 1], wall, wall.T):
        if side > 1:
            edges = np.flatnonzero((part[:, 1:] != part[:, :-1]).any(axis=0)) + 1
            side = int(np.gcd.reduce(edges, initial=side))
    rows, columns = (np.arange(axis.start, axis.stop + 1, side) for axis in box)
    return Layout(~wall[::side, ::side], rows, columns), is_adrift


def _blurred_blocks(picture: Picture, scheme: Scheme) -> Layout | None:
    """Blocks that are no whole number of pixels across, or have soft edges."""
    wall = _wall(picture, scheme, exactly=False)
    box = drawing_box(wall)
    return (None if is_walled(wall[box]) else find_blocks(wall, whole(wall))) or find_blocks(wall, box)


def _without_ruling(picture: Picture, scheme: Scheme) -> Picture | None:
    """Blocks with a line ruled round each are a lattice of closed cells. This is a pixel from each."""
    share = blend(picture.colours, scheme.floor, scheme.wall)
    for is_ruling, is_light in ((share > 0.1, False), (share < 0.9, True)):
        ruling = picture.where(is_ruling)
        # Light lines run on into a light margin, so the box is that of the wall.
        found = find_cells(ruling, ruling, drawing_box(~ruling if is_light else ruling), blur=1)
        if (
            found
            and min(found.floor.shape) > 7
            and found.floor[2:-2:2].mean() + found.floor[:, 2:-2:2].mean() < 0.03
        ):
            rows, columns = (
                ((cuts[1:-1:2] + cuts[2::2]) / 2).astype(np.intp) for cuts in (found.rows, found.columns)
            )
            return Picture(picture.rgb(rows[:, None], columns))
    return None


def _best_cells(picture: Picture, scheme: Scheme) -> tuple[Layout | None, float]:
    """Faint lines may be walls or mere ruling, so try several cut-offs, and keep what has fewest flaws."""
    share = blend(picture.colours, scheme.floor, scheme.wall)
    is_ink = apart(picture.colours, scheme.floor) > 70
    ink = picture.where(is_ink | (share > 0.2))
    best, fewest, tried = None, np.inf, set()
    for is_wall in (share > 0.5, share > 0.2, share > 0.75, is_ink):
        wall = picture.where(is_wall)
        if (count := np.count_nonzero(wall)) in tried:
            continue
        tried.add(count)
        if found := find_cells(wall, ink, drawing_box(wall), blur=0 if scheme.flat else 1):
            cells = np.count_nonzero(found.floor[1::2, 1::2])
            # Where any colour counts as wall, a filled cell is a mark.
            if is_wall is is_ink and cells < found.floor[1::2, 1::2].size:
                break
            # Perfection counts for little in a few cells. A slight gain may be a mark taken for wall.
            if (faults := (flaws(found.floor) + 1) / cells) < 0.6 * fewest:
                best, fewest = found, faults
            if faults == 1 / cells < 1 / 30:
                break
    return best, fewest
