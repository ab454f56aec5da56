"""Hypothesis strategies for mazes of every kind."""

from dataclasses import replace

import numpy as np
from hypothesis import strategies as st

import clew
from clew.grids import GRIDS, make_grid

sides, seeds = st.integers(1, 9), st.integers(0, 2**32)


@st.composite
def rough_mazes(draw, shapes=tuple(GRIDS)):
    """Random walls, holes, costs and ends: there may be loops, rooms and parts that are cut off."""
    shape, width, height = draw(st.sampled_from(shapes)), draw(sides), draw(sides)
    random = np.random.default_rng(draw(seeds))
    return _rough_on(GRIDS[shape](width, height), draw, random)


@st.composite
def rough_layered_mazes(draw):
    """As `rough_mazes`, with floors, bridges or wrapping, and at times costs that are not whole."""
    random = np.random.default_rng(draw(seeds))
    width, height = (2 * draw(st.integers(2, 4)) for _ in range(2))
    crossings = np.zeros((height, width), np.uint8)
    crossings[1:-1:2, 1:-1:2] = random.integers(3, size=(height // 2 - 1, width // 2 - 1))
    kinds = [
        {"shape": "square", "crossings": crossings},
        {"shape": "square", "crossings": crossings, "wrap": "torus"},
        {"shape": "cairo", "floors": 2, "wrap": "cylinder"},
        {"shape": "polar", "floors": 3},
        {"shape": "hex", "floors": 2},
        {"shape": "octagon", "wrap": "torus"},
        {"shape": "triangle", "wrap": "cylinder"},
    ]
    maze = _rough_on(make_grid(width=width, height=height, **draw(st.sampled_from(kinds))), draw, random)
    if maze.costs is not None and draw(st.booleans()):
        return replace(maze, costs=np.where(maze.inside, maze.costs * 0.3, 1))
    return maze


def _rough_on(grid, draw, random):
    inside = grid.cells & (random.random(grid.size) >= draw(st.sampled_from([0, 0.1, 0.35])))
    inside[0] = True
    passages = None
    if grid.unit == "cell":
        nodes, others = grid.edges(grid.links(inside))
        kept = random.random(len(nodes)) < draw(st.sampled_from([0.4, 0.7, 1]))
        passages = grid.passages(nodes[kept], grid.directions(nodes[kept], others[kept]))
    costs = None
    if draw(st.booleans()):
        costs = np.where(inside, random.choice([1, 1, 2, 7, 255], grid.size), 1).astype(np.uint8)
        costs[0] = 3
    start, *goals = map(grid.place, random.choice(np.flatnonzero(inside), draw(st.integers(2, 4))))
    return clew.Maze(grid, inside, passages, start, tuple(goals), costs)
