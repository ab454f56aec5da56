"""Many trips with diagonals on one map, against PathFinding.js."""

import numpy as np
from scipy import ndimage

import clew
from clew.formats import movingai

from .lab import walls_setup
from .table import Row, with_mean

MOST_TRIPS = 2000
"""A longer file is thinned evenly to about this many."""
PEER_BLOCKS = 20_000_000
"""The peer shares nothing between trips. So it is timed on a sample, of this many trips times blocks."""


def _with_trips(walls, chance):
    pieces = ndimage.label(~walls)[0]
    places = np.argwhere(pieces == np.bincount(pieces[~walls]).argmax())
    return walls, chance.choice(places, (500, 2)).tolist()


def _maps(files):
    chance = np.random.default_rng(8)
    caves = ndimage.gaussian_filter(chance.normal(size=(300, 300)), 3) > 0.03
    yield "caves 300²", *_with_trips(caves, chance)
    yield "20% random walls 200²", *_with_trips(chance.random((200, 200)) < 0.2, chance)
    for path in files:
        if path.suffix == ".scen":
            scenarios = movingai.read_scenarios(path.read_bytes())
            walls = clew.load(path.with_name(scenarios[0].map_name.split("/")[-1])).to_blocks()
            trips = [(each.start, each.goal) for each in scenarios]
            yield path.name, walls, trips[:: -(-len(trips) // MOST_TRIPS)]


def scenarios(lab):
    def rows():
        for name, walls, trips in _maps(lab.files):
            solving = "clew.solve_trips(clew.Maze.from_blocks(walls), trips, diagonals=True)"
            ours = lab.pyodide(solving, f"{walls_setup(walls)}\ntrips = {trips}")
            sample = trips[:: len(trips) * walls.size // PEER_BLOCKS + 1]
            theirs = lab.javascript("diagonals", walls, sample)[0] * len(trips) / len(sample)
            yield Row(
                f"Diagonals, Pyodide: {name}, {len(trips):,} trips",
                ours,
                "PathFinding.js A*",
                theirs,
                least=1,
            )

    return with_mean("Many trips with diagonals, page", rows(), least=3)
