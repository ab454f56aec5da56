"""The named solvers against PathFinding.js, SciPy and plain JavaScript."""

from functools import cache

import numpy as np
from scipy import ndimage
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import breadth_first_order

import clew
from clew.solvers import SOLVERS

from .lab import walls_setup
from .table import Row, with_mean
from .timing import best_of, measure

LARGE = 100_000
SMALL_SOLVERS = ("ida-star", "flood-fill")
"""These walk the same places again and again."""


def _opened(walls, share, chance):
    rows, columns = np.indices(walls.shape)
    chosen = ((rows + columns) % 2 == 1) & (chance.random(walls.shape) < share)
    chosen[[0, -1]] = chosen[:, [0, -1]] = False
    return walls & ~chosen


@cache
def families(files):
    """{name: (walls, start, goal)}"""
    chance = np.random.default_rng(1)
    mazes = {
        f"{algorithm} {side}²": clew.generate(side, side, algorithm, seed=11).to_blocks()
        for algorithm in ("division", "kruskal", "backtracker")
        for side in (400, 1000)
    }
    mazes["backtracker 1000², 2% opened"] = _opened(mazes["backtracker 1000²"], 0.02, chance)
    mazes["25% random walls 1024²"] = chance.random((1024, 1024)) < 0.25
    mazes["empty 1024²"] = np.zeros((1024, 1024), bool)
    for path in files:
        if path.suffix in (".map", ".png") and (walls := clew.load(path).to_blocks()).size > LARGE:
            mazes[path.name] = walls
    found = {}
    for name, walls in mazes.items():
        pieces = ndimage.label(~walls)[0]
        places = np.argwhere(pieces == np.bincount(pieces[~walls]).argmax())
        found[name] = walls, tuple(places[0].tolist()), tuple(places[-1].tolist())
    # Corner to corner needs few detours. Across the middle needs many.
    walls = mazes["25% random walls 1024²"].copy()
    walls[510:515, :3] = walls[510:515, -3:] = False
    return {**found, "25% random walls 1024², side to side": (walls, (512, 0), (512, 1023))}


def scipy_route(walls, start, goal):
    floor, width = ~walls, walls.shape[1]
    nodes = np.arange(walls.size, dtype=np.int32).reshape(walls.shape)
    across, down = nodes[:, :-1][floor[:, :-1] & floor[:, 1:]], nodes[:-1][floor[:-1] & floor[1:]]
    ends = np.concatenate([across, down]), np.concatenate([across + 1, down + width])
    graph = csr_matrix((np.ones(len(ends[0])), ends), shape=(walls.size, walls.size))
    parents, route = breadth_first_order(graph, nodes[start], directed=False)[1].data, [int(nodes[goal])]
    while (node := parents[route[-1]]) >= 0:
        route.append(node)
    return route[::-1]


def _search(start, goal):
    return f"clew.solve(clew.Maze.from_blocks(walls, {start}, [{goal}]), 'bfs').path"


def bfs_cpython(lab):
    def rows():
        for name, (walls, start, goal) in families(lab.files).items():
            route = eval(_search(start, goal), {"clew": clew, "walls": walls})
            assert len(route) == len(scipy_route(walls, start, goal))
            theirs = best_of(lambda job=(walls, start, goal): scipy_route(*job))
            ours = measure(_search(start, goal), walls_setup(walls))
            yield Row(f"BFS, CPython: {name}", ours, "SciPy", theirs, least=1.2)

    return with_mean("Breadth-first search, CPython", rows(), least=2)


def bfs_pyodide(lab):
    limits = []

    def rows():
        for name, (walls, start, goal) in families(lab.files).items():
            ours = lab.pyodide(_search(start, goal), walls_setup(walls))
            theirs, moves = lab.javascript("bfs", walls, [(start, goal)])
            typed, typed_moves = lab.javascript("typed", walls, [(start, goal)])
            assert moves == typed_moves == clew.solve(clew.Maze.from_blocks(walls, start, [goal])).moves
            limits.append(Row(f"BFS, Pyodide: {name}", ours, "JavaScript on typed arrays", typed))
            yield Row(f"BFS, Pyodide: {name}", ours, "PathFinding.js", theirs, least=3)

    yield from with_mean("Breadth-first search, page", rows(), least=10)
    yield from with_mean("Breadth-first search, page", limits)


def traces(lab):
    """Clew searches the cells, as the page does. PathFinding.js has only blocks, and keeps no trace."""

    def rows():
        for algorithm, loops in (("kruskal", 0.1), ("backtracker", 0.3), ("division", 0.5)):
            making = f"clew.generate(400, 400, {algorithm!r}, 5, loops={loops})"
            theirs, moves = lab.javascript(
                "astar", (maze := eval(making)).to_blocks(), [((1, 1), (799, 799))]
            )
            assert moves == 2 * clew.solve(maze, "astar").moves
            for solver in ("astar", "dijkstra"):
                ours = lab.pyodide(f"clew.solve(maze, {solver!r}).trace", f"maze = {making}")
                what = f"With its trace, Pyodide: `{solver}`, {algorithm} 400² with loops"
                yield Row(what, ours, "PathFinding.js A*", theirs, least=1)

    return with_mean("`astar` and `dijkstra` with their traces, page", rows())


def solvers(lab):
    """Each solver's route, and then its trace too."""
    for name in SOLVERS:
        side = 400 if name not in SMALL_SOLVERS else 32
        setup = f"maze = clew.generate({side}, {side}, 'kruskal', loops=0.1)"
        route, trace = (
            lab.pyodide(f"clew.solve(maze, {name!r}).{part}", setup) for part in ("nodes", "trace")
        )
        yield Row(f"{name}, Pyodide: {side}² with loops", route, "with its trace", trace, is_race=False)
