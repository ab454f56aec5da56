"""Rough mazes of every kind and any size, and SciPy's answers for them."""

from itertools import pairwise
from math import sqrt

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from clew import Maze
from clew.grids import SHAPES, make_grid
from clew.model.maze import checked_costs

KINDS = {
    **{shape: {"shape": shape} for shape in SHAPES},
    "floors": {"shape": "square", "floors": 3},
    "hex floors": {"shape": "hex", "floors": 2},
    "polar floors": {"shape": "polar", "floors": 2},
    "cylinder": {"shape": "square", "wrap": "cylinder"},
    "torus": {"shape": "square", "wrap": "torus"},
    "octagon torus": {"shape": "octagon", "wrap": "torus"},
    "triangle cylinder floors": {"shape": "triangle", "wrap": "cylinder", "floors": 2},
    "weave": {"shape": "square", "crossings": True},
    "weave torus": {"shape": "square", "wrap": "torus", "crossings": True},
}
TERRAINS = {
    "plain": lambda rng, size: np.ones(size),
    "hills": lambda rng, size: rng.choice([1, 1, 3, 9], size),
    "bytes": lambda rng, size: rng.integers(2, 256, size),
    "floats": lambda rng, size: rng.uniform(0.05, 3, size),
    "tiny": lambda rng, size: rng.integers(1, 10, size) * 1e-12,
    "wild": lambda rng, size: 10 ** rng.uniform(-3, 5, size),
}


def with_random_ends(rng, grid, inside, passages, terrain="plain"):
    inside[0] |= not inside.any()
    ends = [grid.place(node) for node in rng.choice(np.flatnonzero(inside), rng.choice([2, 2, 4]))]
    costs = checked_costs(np.where(inside, TERRAINS[terrain](rng, grid.size), 1))
    return Maze(grid, inside, passages, ends[0], ends[1:], costs)


def random_blocks(rng, most, terrain="plain"):
    """Rooms and rubble, or a lattice with posts at any parity and gaps in its edge."""
    shape = rng.integers(1, most, 2) if rng.random() < 0.3 else rng.integers(most * 3 // 4, most, 2)
    walls = rng.random(shape) < rng.choice([0, 0.1, 0.25, 0.35])
    if rng.random() < 0.5:
        top, left = rng.integers(0, 2, 2)
        walls[1 - top :: 2, 1 - left :: 2] = rng.random(walls[1 - top :: 2, 1 - left :: 2].shape) < 0.02
        walls[top::2, left::2] = True
    walls[0, 0] = walls[0, 0] and not walls.all()
    maze = Maze.from_blocks(walls)
    return with_random_ends(rng, maze.grid, maze.inside.copy(), None, terrain)


def grid_of_kind(rng, kind, width, height):
    spec = dict(KINDS[kind])
    if "wrap" in spec:
        width, height = (max(4, side + side % 2) for side in (width, height))
    if spec["shape"] == "polar":
        height = height // 2 + 1
    if "crossings" in spec:
        spec["crossings"] = np.zeros((height, width), np.uint8)
        bridges = spec["crossings"][1:-1:2, 1:-1:2]
        bridges[:] = rng.integers(0, 3, bridges.shape)
    return make_grid(width=width, height=height, **spec)


def random_cells(rng, kind, most, terrain="plain", least=1):
    grid = grid_of_kind(rng, kind, *rng.integers(least, most, 2).tolist())
    nodes, others = grid.edges(grid.sides)
    # Some two to four exits a cell: from many pieces, through dead ends and loops, to open ground.
    kept = rng.random(len(nodes)) < rng.choice([0.9, 1.15, 1.5, 4]) * grid.cells.sum() / max(1, len(nodes))
    exits = grid.passages(nodes[kept], grid.directions(nodes[kept], others[kept]))
    return with_random_ends(rng, grid, grid.cells.copy(), exits, terrain)


def graph_of(maze, diagonals=False):
    """[node, neighbour] -> the cost of that move, from `maze.edges()` and, for diagonals, the walls."""
    pairs = np.array([[maze.grid.node(place) for place in edge] for edge in maze.edges()], int).reshape(-1, 2)
    lengths = np.ones(len(pairs))
    if diagonals:
        floor, width = ~maze.to_blocks(), maze.width
        rows, columns = np.nonzero(floor[1:, 1:] & floor[1:, :-1] & floor[:-1, 1:] & floor[:-1, :-1])
        corners = (rows * width + columns)[:, None]
        pairs = np.concatenate([pairs, corners + np.array([0, width + 1]), corners + np.array([1, width])])
        lengths = np.concatenate([lengths, np.full(2 * len(corners), sqrt(2))])
    left, entered = np.concatenate([pairs, pairs[:, ::-1]]).T
    costs = np.tile(lengths, 2) * (1 if maze.costs is None else maze.costs[entered])
    return csr_matrix((costs, (left, entered)), shape=(maze.grid.size,) * 2)


def least_cost(maze, graph):
    return dijkstra(graph, indices=maze.start_node)[list(maze.goal_nodes)].min()


def checked_cost(maze, graph, route):
    """The cost of a route, which must be a real one that visits no node twice; infinite if it is empty."""
    if not len(route):
        return np.inf
    assert route[0] == maze.start_node and route[-1] in maze.goal_nodes
    assert len(set(route.tolist())) == len(route)
    costs = np.asarray(graph[route[:-1], route[1:]]) if len(route) > 1 else np.zeros(0)
    assert (costs > 0).all(), list(pairwise(route))
    return costs.sum()


def about(cost):
    return pytest.approx(cost, rel=1e-8, abs=0)
