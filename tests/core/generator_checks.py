"""What the tests of generators share. The checks see a maze only through `edges()`."""

from collections import defaultdict

import numpy as np

from clew.generators import GENERATORS

PERFECT = [name for name, generator in GENERATORS.items() if generator.takes is None]
"""The generators whose mazes have one route between any two cells."""
BEGIN_OPEN = ("division", "blobby-division", "origin-shift")


def graph_of(maze):
    """[place] -> the places that it has a passage to."""
    graph = defaultdict(list)
    for one, other in maze.edges():
        graph[one].append(other)
        graph[other].append(one)
    return graph


def distances_from(graph, source):
    distances, queue = {source: 0}, [source]
    for place in queue:
        for other in graph[place]:
            if other not in distances:
                distances[other] = distances[place] + 1
                queue.append(other)
    return distances


def assert_connected(maze):
    graph = graph_of(maze)
    assert distances_from(graph, maze.start).keys() == set(maze.places(np.flatnonzero(maze.inside)))
    # Each passage is open from both its sides, and no other exit is.
    assert sum(map(len, graph.values())) == np.bitwise_count(maze.exits).sum(dtype=np.int64)
    return graph


def assert_spanning_tree(maze):
    assert sum(map(len, assert_connected(maze).values())) == 2 * (maze.inside.sum() - 1)
    nodes, others = maze.grid.edges(maze.exits)
    assert np.array_equal(maze.grid.passages(nodes, maze.grid.directions(nodes, others)), maze.exits)


def assert_replays(recipe, maze, carving):
    """Undone, the trace gives the generator's outset. Its steps have no gaps."""
    trace, outset = carving.record(), maze.exits.copy()
    assert np.array_equal(carving.exits, maze.exits)
    np.bitwise_xor.at(outset, trace.nodes, trace.flips)
    links = maze.grid.links(maze.inside)
    if recipe.algorithm not in BEGIN_OPEN:
        assert not outset.any()
    elif maze.grid.is_flat and recipe.algorithm != "origin-shift":
        assert np.array_equal(outset, links)
    assert not (outset & ~links).any() and not (trace.flips & ~links[trace.nodes]).any()
    assert maze.inside[trace.nodes].all()
    assert set(trace.steps.tolist()) == set(range(1, trace.length + 1))
