"""The rules that a micromouse contest maze must meet."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Array
from ...errors import counted
from ...grids.pieces import label_pieces
from ...grids.square import DOWN, LEFT, RIGHT, UP
from ...model.maze import Maze, cells_from_blocks
from ...places import Place
from ..breadth_first import breadth_first
from ..tuning import DEFAULT_TUNING

SIZES = (16, 32)


@dataclass(frozen=True)
class Verdict:
    rule: str
    fault: str = ""
    """What breaks the rule; empty if it is met."""
    places: tuple[Place, ...] = ()
    """Where, in the maze's own unit."""


def check_contest_rules(maze: Maze) -> list[Verdict]:
    """A verdict for each rule. A maze of another size or shape gets only the first."""
    size_rule = "16×16 or 32×32 square cells"
    cells = _as_cells(maze)
    if cells is None or cells.width != cells.height or cells.width not in SIZES:
        shape = "" if maze.grid.flat.is_square_lattice else f"{maze.shape}, "
        return [Verdict(size_rule, f"It is {shape}{(cells or maze).grid.label}.")]
    checks = {
        "Every cell can be reached": _unreachable,
        "The start is bottom left, and open only to the north": _wrong_start,
        "The goal is a hollow 2×2 in the centre": _wrong_goal,
        "The goal has one entrance": _wrong_entrances,
        "Every post but the centre one has a wall": _bare_posts,
        "There is more than one route": _single_route,
        "A wall follower does not reach the goal": _followed_walls,
    }
    verdicts = [Verdict(size_rule)]
    for rule, check in checks.items():
        fault, nodes = check(cells) or ("", [])
        places = cells.places(np.unique(np.array(nodes, np.int32)))
        verdicts.append(
            Verdict(rule, fault, tuple(places if maze is cells else map(cells.block_place, places)))
        )
    return verdicts


Fault = tuple[str, Array | list[int]] | None
"""A sentence, and the nodes that it is about."""


def _as_cells(maze: Maze) -> Maze | None:
    """The maze itself, or the cells that its blocks stand for."""
    if not maze.grid.is_square_lattice:
        return None
    if maze.unit == "cell":
        return maze
    floor = ~maze.to_blocks()
    if not (maze.width % 2 and maze.height % 2 and min(floor.shape) > 1 and floor[1::2, 1::2].all()):
        return None
    start, *goals = (
        (min(row, maze.height - 2) // 2, min(column, maze.width - 2) // 2)
        for row, column in (maze.start, *maze.goals)
    )
    return Maze(*cells_from_blocks(floor), start, tuple(goals))


def _home(maze: Maze) -> int:
    return (maze.height - 1) * maze.width


def _centre(maze: Maze) -> list[int]:
    """Top left, top right, bottom left and bottom right."""
    first = (maze.height // 2 - 1) * (maze.width + 1)
    return [first, first + 1, first + maze.width, first + maze.width + 1]


def _unreachable(maze: Maze) -> Fault:
    pieces = label_pieces(maze.grid.size, *maze.grid.edges(maze.exits))
    cut_off = np.flatnonzero(pieces != pieces[_home(maze)])
    return (f"{counted(len(cut_off), 'cell')} cannot be reached.", cut_off) if len(cut_off) else None


def _wrong_start(maze: Maze) -> Fault:
    if maze.start_node != _home(maze):
        return "The start is elsewhere.", [maze.start_node]
    if maze.exits[_home(maze)] != 1 << UP:
        fault = "open to the east" if maze.exits[_home(maze)] & 1 << RIGHT else "walled in"
        return f"The start is {fault}.", [_home(maze)]
    return None


def _posts_without_walls(maze: Maze) -> Array:
    """For each inner post that no wall touches, the cell at its top left."""
    exits = maze.exits.reshape(maze.height, maze.width)
    onward, backward = 1 << RIGHT | 1 << DOWN, 1 << LEFT | 1 << UP
    rows, columns = np.nonzero((exits[:-1, :-1] & onward == onward) & (exits[1:, 1:] & backward == backward))
    return rows * maze.width + columns


def _wrong_goal(maze: Maze) -> Fault:
    if strays := [goal for goal in maze.goal_nodes if goal not in _centre(maze)]:
        return "A goal is outside the centre.", strays
    if _centre(maze)[0] not in _posts_without_walls(maze):
        return "There is a wall between the centre's cells.", _centre(maze)
    return None


def _wrong_entrances(maze: Maze) -> Fault:
    nodes, others = maze.grid.edges(maze.exits)
    within, others_within = np.isin(nodes, _centre(maze)), np.isin(others, _centre(maze))
    doorsteps = np.where(within, others, nodes)[within != others_within]
    if len(doorsteps) == 1:
        return None
    return f"The centre has {counted(len(doorsteps), 'entrance')}.", doorsteps if len(doorsteps) else _centre(
        maze
    )


def _bare_posts(maze: Maze) -> Fault:
    posts = _posts_without_walls(maze)
    posts = posts[posts != _centre(maze)[0]]
    around = (posts[:, None] + [0, 1, maze.width, maze.width + 1]).ravel()
    return (f"No wall touches {counted(len(posts), 'post')}.", around) if len(posts) else None


def _single_route(maze: Maze) -> Fault:
    """There is another route if two places on the shortest stay connected when its passages are shut."""
    centre = [maze.grid.place(node) for node in _centre(maze) if maze.inside[node]]
    route = breadth_first(maze.with_ends(goals=centre or None), DEFAULT_TUNING).route
    if not len(route):
        return "There is no route.", [maze.start_node]
    used = maze.grid.passages(route[:-1], maze.grid.directions(route[:-1], route[1:]))
    pieces = label_pieces(maze.grid.size, *maze.grid.edges(maze.exits & ~used))
    return ("There is only one route.", route) if len(set(pieces[route].tolist())) == len(route) else None


def _followed_walls(maze: Maze) -> Fault:
    offsets, centre = maze.grid.offsets[0].tolist(), _centre(maze)
    for hand, turns in {"left": (-1, 0, 1, 2), "right": (1, 0, -1, 2)}.items():
        node, heading = maze.start_node, UP
        seen: set[tuple[int, int]] = set()
        while maze.exits[node] and (node, heading) not in seen:
            if node in centre:
                return f"Keeping to the {hand}-hand wall leads to the goal.", [node for node, _ in seen]
            seen.add((node, heading))
            heading = next(way for turn in turns if maze.exits[node] >> (way := (heading + turn) % 4) & 1)
            node += offsets[heading]
    return None
