"""The default solver over terrain: against pyastar2d, which is C++, and against Clew's own `dijkstra`."""

import numpy as np
import pyastar2d

import clew

from .table import Row, with_mean
from .timing import best_of


def _open_ground(height, width, dearest):
    costs = np.random.default_rng(dearest).integers(1, dearest + 1, (height, width))
    return np.zeros((height, width), bool), costs, (0, 0), (height - 1, width - 1)


def _maze(algorithm, loops, side=500):
    walls = clew.generate(side, side, algorithm, seed=21, loops=loops).to_blocks()
    return (
        walls,
        np.random.default_rng(3).choice([1, 3, 9], walls.shape),
        (1, 1),
        (2 * side - 1, 2 * side - 1),
    )


def _solve(walls, costs, start, goal, algorithm=None):
    solution = clew.solve(clew.Maze.from_blocks(walls, start, [goal], costs), algorithm)
    return solution.path and solution


def terrain(lab):
    maps = {
        "kruskal 1001² with loops, costs 1, 3 and 9": _maze("kruskal", 0.2),
        "backtracker 1001² with loops, costs 1, 3 and 9": _maze("backtracker", 0.5),
        "open 1001², costs 1 to 9": _open_ground(1001, 1001, 9),
        "open 501², costs 1 to 255": _open_ground(501, 501, 255),
    }

    def rows():
        for name, job in maps.items():
            walls, costs, *ends = job
            weights = np.where(walls, np.inf, costs).astype(np.float32)
            assert _solve(*job).cost == costs[tuple(pyastar2d.astar_path(weights, *ends)[1:].T)].sum()
            theirs = best_of(lambda job=(weights, *ends): pyastar2d.astar_path(*job))
            yield Row(
                f"Terrain, CPython: {name}", best_of(lambda job=job: _solve(*job)), "pyastar2d", theirs, 0.6
            )

    return with_mean("Cheapest route over terrain, CPython", rows(), least=1)


def default_solver(lab):
    walls, costs, _, _ = _open_ground(1001, 1001, 9)
    maps = {
        "a strip of 8×4096, costs 1 to 9": _open_ground(8, 4096, 9),
        "a strip of 4096×8, costs 1 to 255": _open_ground(4096, 8, 255),
        "a strip of 1×4096, costs 1 to 9": _open_ground(1, 4096, 9),
        "open 20², costs 1 to 9": _open_ground(20, 20, 9),
        "open 60², costs 1 to 9": _open_ground(60, 60, 9),
        "open 300², costs 1 to 255": _open_ground(300, 300, 255),
        "a short trip on open 1001²": (walls, costs, (500, 500), (510, 520)),
        "backtracker 81², costs 1, 3 and 9": _maze("backtracker", 0, 40),
        "backtracker 401², costs 1, 3 and 9": _maze("backtracker", 0, 200),
    }

    def rows():
        for name, job in maps.items():
            assert _solve(*job).cost == _solve(*job, "dijkstra").cost
            ours, theirs = (best_of(lambda job=(*job, solver): _solve(*job)) for solver in (None, "dijkstra"))
            yield Row(f"Default solver, CPython: {name}", ours, "Clew's `dijkstra`", theirs, least=1)

    return with_mean("The default solver, CPython", rows())
