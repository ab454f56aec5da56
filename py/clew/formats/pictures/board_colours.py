"""What the colours of a board mean, if two lone blocks mark its ends, as where a search is shown."""

from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...places import Place
from ..ends import count_neighbours, with_marks
from ..reading import BLOCKS, Hints
from ..text.roles import is_route
from .boards import Board, boards
from .coded import FLOOR_PAINT, WALL_PAINT, apart, vividness
from .drafts import Draft
from .inks import DISTINCT, Palette, from_hex
from .paints import PURE, paints
from .placing import Answer, with_ends
from .regions import Patches, grown, is_outer_wall
from .tracing import Tracing


class _Side(NamedTuple):
    """A board with one of its two plain colours for wall, and the facts that speak for that."""

    answer: Answer
    reach: float
    """The share of the plain floor that is joined to an end."""
    bulk: float
    """How many others a block of wall touches."""
    paint: int
    """How many blocks are neither wall nor plain floor."""
    beside_paint: int
    """How many blocks of wall touch those."""

    def merits(self, rival: "_Side") -> int:
        """In how many ways this is more like a maze than its negative is. An outer wall counts twice."""
        maze, moves, rival_moves = self.answer.maze, len(self.answer.route), len(rival.answer.route)
        ends = maze.start_node, *maze.goal_nodes
        is_searched = self.paint > 1.5 * max(moves, rival_moves, len(ends))
        merits = {
            "darker walls": not self.answer.draft.tracing.ink.is_light,
            "slimmer walls": self.bulk < rival.bulk - 1 / 2,
            "walls amid the search": is_searched and self.beside_paint > 2 * rival.beside_paint,
            "a route": moves > 0,
            "a clearly longer route": moves > 1.3 * rival_moves > 0,
            "more floor in reach": self.reach > rival.reach + 1 / 4,
            "ends in dead ends": all(int(maze.exits[end]).bit_count() == 1 for end in ends),
        }
        return sum(merits.values()) + 2 * is_outer_wall(~self.answer.draft.layout.floor)


def board_answers(palette: Palette, hints: Hints) -> list[Answer]:
    """The reading of a marked board, or two that tie; none if the picture is no such board."""
    for board in boards(palette.picture) if palette.is_plain and hints.format in (None, BLOCKS) else ():
        colours = palette.picture.colours[board.codes].astype(np.float32)
        is_mark = np.bincount(board.kinds.ravel()) == 1
        if is_mark.sum() > 2:
            # A search may leave just one block of plain floor.
            is_mark &= vividness(colours) > DISTINCT
        ends = [tuple(end) for end in np.argwhere(is_mark[board.kinds]).tolist()]
        if len(ends) != 2 or not (plain := _plain_kinds(board.kinds, colours, ends)):
            continue
        dark, light = (_side(board, palette, pair, ends) for pair in (plain, plain[::-1]))
        if hints.wall:
            wall = apart(colours, from_hex(hints.wall)).argmin()
            kept = [wall == kind for kind in plain]
        else:
            lead = dark.merits(light) - light.merits(dark)
            kept = [lead >= 0, lead <= 0]
        return [_corrected(side.answer, hints) for side in compress((dark, light), kept)]
    return []


def _plain_kinds(kinds: Array, colours: Array, ends: list[Place]) -> tuple[int, ...]:
    """The darkest colour and the greyest other, if the rest is paint that spreads from the ends."""
    marks = [kinds[end] for end in ends]
    common = [kind for kind in colours.sum(axis=1).argsort(kind="stable").tolist() if kind not in marks]
    if len(common) > 2:
        common = [kind for kind in common if not is_route(kinds == kind, ends, is_usual=False)]
    if len(common) < 2:
        return ()
    plain = common[0], min(common[1:], key=lambda kind: vividness(colours[kind]))
    paint = Patches(~np.isin(kinds, plain), diagonal=True)
    spreads_from_ends = len({*paint.at(*np.transpose(ends)).tolist()}) == paint.count
    are_specks = apart(colours[marks][:, None], colours[[*plain]]).min() <= DISTINCT / 2
    return plain if spreads_from_ends and not are_specks else ()


def _side(board: Board, palette: Palette, plain: tuple[int, ...], ends: list[Place]) -> _Side:
    """`plain` has the kinds of the wall and of the floor."""
    picture = palette.picture
    wall, floor = (board.kinds == kind for kind in plain)
    ink = palette.exact_ink(*(picture.colours[board.codes[kind]].astype(np.float32) for kind in plain))
    purities, hues = np.divmod(paints(picture, ink, is_sharp=True)[board.codes][board.kinds], PURE)
    start, goal = sorted(ends, key=lambda end: (hues[end], purities[end]))
    tracing, layout = Tracing(picture, ink, picture.edges), replace(board.layout, floor=~wall)
    draft = Draft(tracing, BLOCKS, layout, reach=1, fit=1, sense=1, ends=(start, goal))
    pieces = Patches(~wall)
    reach = np.isin(pieces.at(*np.nonzero(floor)), pieces.at(*np.transpose(ends))).mean()
    bulk, paint = count_neighbours(wall)[2].mean(), ~(wall | floor)
    return _Side(with_ends(draft), reach, bulk, int(paint.sum()), int((wall & grown(paint, 1)).sum()))


def _corrected(answer: Answer, hints: Hints) -> Answer:
    """The answer with the user's wall or floor in each block whose middle they painted, but for the ends."""
    if not hints.strokes:
        return answer
    draft, picture = answer.draft, answer.draft.tracing.picture.painted(hints.strokes)
    codes = draft.layout.sampled(picture.codes).astype(np.int32) - len(picture.colours)
    floor = draft.layout.floor & (codes != WALL_PAINT) | (codes == FLOOR_PAINT)
    return with_ends(replace(draft, layout=replace(draft.layout, floor=with_marks(floor, draft.ends))))
