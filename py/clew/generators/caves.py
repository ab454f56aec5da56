"""Caves by a cellular automaton: scatter rock, smooth it by majority vote, and join the caverns."""

from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..grids import SquareGrid
from ..grids.pieces import label_pieces
from ..model.maze import Maze
from ..model.trace import REACHED, UNSEEN, Trace, events
from .parts.carving import Level, closed_up
from .parts.mask_pieces import join_pieces
from .parts.randomness import ROCK, is_within, noise
from .parts.site import Site

LEAST_SIDE = 5
_MAJORITY = 5
_LEAST_CAVERN = 8


def carve(site: Site, seed: int, rock: float, smoothing: int) -> Level:
    """The outermost blocks stay rock, so `space` and the stages leave them out."""
    grid = site.grid
    space = site.inside.reshape(grid.height, grid.width)[1:-1, 1:-1]
    floor = space & ~is_within(noise(seed, ROCK, np.arange(space.size)), rock).reshape(space.shape)
    stages = [floor]
    for _ in range(smoothing):
        stages.append(floor := space & (_floor_about(floor) >= _MAJORITY))
    stages.append(floor := _without_pockets(floor, space))
    stages.append(floor := _with_tunnels(floor, space))

    maze = Maze.with_default_ends(grid, np.pad(floor, 1).ravel(), None)
    return Level(maze.exits, lambda: _record(stages), maze)


def against_size(width: int, height: int) -> str:
    if min(width, height) >= LEAST_SIDE:
        return ""
    return f"Caves need at least {LEAST_SIDE}×{LEAST_SIDE} blocks, not {width}×{height}."


def _floor_about(floor: Array) -> Array:
    """How many of each block and the eight round it are floor."""
    padded = np.pad(floor, 1).view(np.uint8)
    across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
    return across[:-2] + across[1:-1] + across[2:]


def _without_pockets(floor: Array, space: Array) -> Array:
    """Fill the caverns too small to be worth a tunnel. If that left none, all the space is one cavern."""
    grid = SquareGrid(*floor.shape[::-1])
    caverns = label_pieces(grid.size, *grid.edges(grid.links(floor.ravel())))
    kept = (np.bincount(caverns)[caverns] >= _LEAST_CAVERN).reshape(floor.shape)
    return next(choice for choice in (kept, space, np.ones_like(space)) if choice.any())


def _with_tunnels(floor: Array, space: Array) -> Array:
    """Join the caverns by the shortest tunnels, two blocks wide where there is space."""
    joined = join_pieces(SquareGrid(*floor.shape[::-1]), floor.ravel()).reshape(floor.shape)
    tunnels, widened = joined & ~floor, joined.copy()
    widened[1:] |= tunnels[:-1] & space[1:]
    widened[:, 1:] |= tunnels[:, :-1] & space[:, 1:]
    return widened


def _record(stages: list[Array]) -> Trace:
    """Each stage sweeps down the map, with a step for each row that it changes."""
    floors = np.pad(stages, [(1, 0), (1, 1), (1, 1)])
    _, height, width = floors.shape
    stage, rows, columns = np.nonzero(floors[1:] != floors[:-1])
    marks = np.where(floors[stage + 1, rows, columns], REACHED, UNSEEN)
    trace = events(closed_up(stage * height + rows), rows * width + columns, marks)
    names = ["scatter", *["smooth"] * (len(stages) - 3), "pockets", "join"]
    firsts = np.flatnonzero(np.diff(stage, prepend=-1))
    return replace(trace, phases=tuple((int(trace.steps[first]), names[stage[first]]) for first in firsts))
