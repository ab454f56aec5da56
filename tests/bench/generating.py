"""Generators against mazelib, and batches against maze-dataset."""

from functools import partial
from importlib import import_module

import clew

from .table import Row, with_mean
from .timing import best_of

# mazelib's class, and the largest side that it finishes within seconds. Its Eller crashes.
PEERS = {
    "division": ("Division", 400),
    "backtracker": ("BacktrackingGenerator", 400),
    "kruskal": ("Kruskal", 40),
    "prim": ("Prims", 400),
    "wilson": ("Wilsons", 400),
    "aldous-broder": ("AldousBroder", 100),
    "hunt-and-kill": ("HuntAndKill", 400),
    "growing-tree": ("GrowingTree", 100),
    "eller": (None, 400),
    "sidewinder": ("Sidewinder", 400),
    "binary-tree": ("BinaryTree", 400),
}


def _mazelib(name, side):
    generator = getattr(import_module(f"mazelib.generate.{name}"), name)
    return best_of(lambda: generator(side, side).generate())


def generators(lab):
    def rows():
        for algorithm, (peer, side) in PEERS.items():
            what = f"Generator, Pyodide: {algorithm} {side}²"
            ours = lab.pyodide(f"clew.generate({side}, {side}, {algorithm!r}, 3).to_blocks()")
            least = 5 if algorithm == "division" else 3
            yield Row(what, ours, "mazelib", _mazelib(peer, side), least) if peer else Row(what, ours)

    return with_mean("Generators", rows(), least=10)


def batches(lab):
    from maze_dataset import MazeDataset, MazeDatasetConfig
    from maze_dataset.generation import LatticeMazeGenerators

    peers = {"backtracker": LatticeMazeGenerators.gen_dfs, "wilson": LatticeMazeGenerators.gen_wilson}
    our_count, their_count = 2000, 20

    def rows():
        for algorithm, peer in peers.items():
            for side in 8, 12, 16:
                ours = best_of(
                    partial(clew.generate_many, our_count, side, side, algorithm, random_ends=True)
                )
                config = MazeDatasetConfig(name="bench", grid_n=side, n_mazes=their_count, maze_ctor=peer)
                theirs = best_of(partial(MazeDataset.generate, config))
                what = f"One maze of a batch, with its route: {algorithm} {side}²"
                yield Row(what, ours / our_count, "maze-dataset", theirs / their_count, least=50)

    return with_mean("Many small mazes with routes, CPython", rows(), least=100)
