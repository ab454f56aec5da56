"""Each generator is the algorithm that it is named for."""

import random
from collections import Counter
from itertools import groupby
from math import pi

import numpy as np
import pytest
from scipy.stats import chisquare

from clew import generators
from clew.generators import Site
from clew.generators.masks import fit_mask
from clew.generators.parts.randomness import COIN, PICK, WEIGHT, noise
from clew.grids import SHAPES, SquareGrid
from clew.model.trace import FRONTIER, REACHED, RETREATED, UNSEEN
from core.generator_checks import PERFECT


def carve(grid, inside, name, seed, mix=0.5):
    return generators.carve(
        Site(grid, inside), name, seed, **({"mix": mix} if name == "growing-tree" else {})
    )


def chance(seed, stream, position):
    return int(noise(seed, stream, np.array([position]))[0])


def steps_of(carving):
    """Each step as a list of (node, mark, flips)."""
    trace = carving.record()
    rows = zip(*(a.tolist() for a in (trace.steps, trace.nodes, trace.marks, trace.flips)), strict=True)
    return [[row[1:] for row in step] for _, step in groupby(rows, key=lambda row: row[0])]


def flipped(step):
    return [node for node, _, flips in step if flips]


def walls_in_order(carving):
    return [sorted(flipped(step)) for step in steps_of(carving) if flipped(step)]


def neighbours_of(grid, inside):
    neighbours = {node: set() for node in np.flatnonzero(inside).tolist()}
    for node, other in zip(*(side.tolist() for side in grid.edges(grid.links(inside))), strict=True):
        neighbours[node].add(other)
        neighbours[other].add(node)
    return neighbours


def dead_end_share(name, side=150, **settings):
    grid = SquareGrid(side, side)
    return (np.bitwise_count(carve(grid, grid.cells, name, 7, **settings).exits) == 1).mean()


@pytest.fixture(params=SHAPES)
def layout(request):
    grid = SHAPES[request.param](22, 12)
    inside = fit_mask(grid, "ring")
    return grid, inside, neighbours_of(grid, inside)


@pytest.mark.parametrize(("width", "height"), [(2, 2), (31, 17), (6, 40)])
def test_division(width, height):
    walls, built = [], 0

    def divide(cells):
        nonlocal built
        if min(cells.shape) > 1:
            bits = chance(9, PICK, built)
            level = cells.shape[0] + bits % 2 > cells.shape[1]
            lines = cells if level else cells.T
            cut = 1 + (bits % 2**16 // 2) * (lines.shape[0] - 1) // 2**15
            door = (bits // 2**16) * lines.shape[1] // 2**16
            walls.append(sorted(np.delete(lines[cut - 1 : cut + 1], door, axis=1).ravel().tolist()))
            built += lines.shape[1] - 1
            for half in lines[:cut], lines[cut:]:
                divide(half if level else half.T)

    grid = SquareGrid(width, height)
    divide(np.arange(grid.size).reshape(height, width))
    assert walls_in_order(carve(grid, grid.cells, "division", 9)) == walls


@pytest.mark.parametrize(("shape", "size"), [*((shape, (14, 9)) for shape in SHAPES), ("square", (1100, 62))])
def test_kruskal(shape, size):
    grid = SHAPES[shape](*size)
    nodes, others = grid.edges(grid.sides)
    order = np.argsort(noise(4, WEIGHT, 8 * nodes + grid.directions(nodes, others)))
    leaders, opened = list(range(grid.size)), []

    def leader(node):
        while leaders[node] != node:
            leaders[node] = node = leaders[leaders[node]]
        return node

    for node, other in zip(nodes[order].tolist(), others[order].tolist(), strict=True):
        if leader(node) != leader(other):
            leaders[leader(node)] = leader(other)
            opened.append([node, other])
    assert walls_in_order(carve(grid, grid.cells, "kruskal", 4)) == opened


def test_binary_tree():
    grid, opened = SquareGrid(13, 9), []
    for node in range(grid.size):
        options = [node - 13] * (node >= 13) + [node + 1] * (node % 13 < 12)
        if options:
            opened.append(sorted([node, options[(chance(2, COIN, node) * 60 >> 32) % len(options)]]))
    assert walls_in_order(carve(grid, grid.cells, "binary-tree", 2)) == opened


def test_sidewinder():
    grid, opened, run = SquareGrid(13, 9), [], []
    for node in range(grid.size):
        run.append(node)
        if node % 13 < 12 and (node < 13 or chance(2, COIN, node) >> 31):
            opened.append([node, node + 1])
            continue
        chosen = run[-1 - (chance(2, PICK, node) * len(run) >> 32)]
        opened += [[chosen - 13, chosen]] * (node >= 13)
        run = []
    assert walls_in_order(carve(grid, grid.cells, "sidewinder", 2)) == opened


def test_eller():
    grid, opened, sets = SquareGrid(13, 20), [], list(range(13 * 20))
    for row in np.arange(grid.size).reshape(20, 13).tolist():
        last = row[0] == 13 * 19
        for node in row[:-1]:
            if sets[node] != sets[node + 1] and (last or not chance(2, COIN, node) >> 31):
                sets = [sets[node] if label == sets[node + 1] else label for label in sets]
                opened.append([node, node + 1])
        lots = {node: chance(2, PICK, node) for node in row}
        for node in [] if last else row:
            if lots[node] >> 31 or lots[node] == max(lots[n] for n in row if sets[n] == sets[node]):
                sets[node + 13] = sets[node]
                opened.append([node, node + 13])
    assert walls_in_order(carve(grid, grid.cells, "eller", 2)) == opened


@pytest.mark.parametrize(("name", "mix"), [("backtracker", 1), ("growing-tree", 0.7), ("growing-tree", 0)])
def test_backtracker_and_growing_tree(layout, name, mix):
    grid, inside, neighbours = layout
    first, *steps = steps_of(carve(grid, inside, name, 1, mix=mix))
    active, visited, newest = [first[0][0]], {first[0][0]}, []
    for step in steps:
        here, (there, mark, _) = step[0][0], step[-1]
        newest.append((here == active[-1]) - (1 - mix) / len(active))
        if mark == RETREATED:
            assert neighbours[here] <= visited
            active.remove(here)
        else:
            assert mark == FRONTIER and here in active and there in neighbours[here] - visited
            active.append(there)
            visited.add(there)
    assert not active
    assert np.mean(newest) == pytest.approx(mix, abs=0.12 * (mix < 1))


def test_prim(layout):
    grid, inside, neighbours = layout
    maze, marks = set(), {}
    for step in steps_of(carve(grid, inside, "prim", 1)):
        here = step[-1][0]
        if maze:
            assert marks[here] == FRONTIER and flipped(step)[0] in maze
        maze.add(here)
        marks.update((node, mark) for node, mark, _ in step)
        frontier = set().union(*(neighbours[node] for node in maze)) - maze
        assert marks == dict.fromkeys(maze, REACHED) | dict.fromkeys(frontier, FRONTIER)


def test_hunt_and_kill(layout):
    grid, inside, neighbours = layout
    first, *steps = steps_of(carve(grid, inside, "hunt-and-kill", 1))
    visited = {here := first[0][0]}
    for step in steps:
        source, there = flipped(step)
        if neighbours[here] - visited:
            assert source == here and there not in visited
        else:
            assert there == min(n for n in neighbours if n not in visited and neighbours[n] & visited)
        visited.add(here := there)


def test_aldous_broder(layout):
    grid, inside, neighbours = layout
    first, *steps = steps_of(carve(grid, inside, "aldous-broder", 1))
    visited = {here := first[0][0]}
    for step in steps:
        there = step[-1][0]
        assert there in neighbours[here]
        assert flipped(step) == ([] if there in visited else [here, there])
        visited.add(here := there)


def test_wilson(layout):
    grid, inside, neighbours = layout
    first, *steps = steps_of(carve(grid, inside, "wilson", 1))
    maze, walk, erased = {first[0][0]}, [], 0
    for step in steps:
        here = step[-1][0]
        if flipped(step):
            maze.add(source := walk.pop(0))
            assert flipped(step)[0] == source and (here == walk[0] if walk else here in maze)
            continue
        assert here not in maze and (not walk or here in neighbours[walk[-1]])
        loop = walk.index(here) if here in walk else len(walk)
        assert {node for node, mark, _ in step if mark == UNSEEN} == set(walk[loop + 1 :])
        erased += len(walk[loop:])
        walk[loop:] = [here]
    assert erased and not walk


def passages_of(grid, exits):
    return set(zip(*(side.tolist() for side in grid.edges(exits)), strict=True))


def reach(passages, source):
    """[cell] -> the cell before it on a way from `source`."""
    parents, queue = {source: None}, [source]
    for cell in queue:
        for other in (sum(pair) - cell for pair in passages if cell in pair):
            if other not in parents:
                parents[other] = cell
                queue.append(other)
    return parents


@pytest.mark.parametrize("shape", SHAPES)
def test_origin_shift(shape):
    grid = SHAPES[shape](5, 4)
    carving = carve(grid, grid.cells, "origin-shift", 1)
    first, *steps = steps_of(carving)
    exits = carving.exits.copy()
    np.bitwise_xor.at(exits, carving.record().nodes, carving.record().flips)
    arrows = reach(passages_of(grid, exits), origin := first[0][0])
    origins = {origin}
    for step in steps:
        arrows[origin], origin = step[-1][0], step[-1][0]
        arrows[origin] = None
        origins.add(origin)
        for node, _, flips in step:
            exits[node] ^= flips
        assert passages_of(grid, exits) == {
            tuple(sorted(pair)) for pair in arrows.items() if pair[1] is not None
        }
    assert len(origins) == len(arrows) == grid.cells.sum()


@pytest.mark.parametrize("shape", SHAPES)
def test_blobby_division(shape):
    grid = SHAPES[shape](9, 6)
    steps, passages = steps_of(carve(grid, grid.cells, "blobby-division", 1)), passages_of(grid, grid.sides)
    regions = [set(np.flatnonzero(grid.cells).tolist())]
    for marking, building in zip(steps[::2], steps[1::2], strict=True):
        blobs = [{node for node, mark, _ in marking if mark == own} for own in (FRONTIER, REACHED)]
        regions.remove(blobs[0] | blobs[1])
        regions += blobs
        for blob in blobs:
            assert reach({pair for pair in passages if set(pair) <= blob}, min(blob)).keys() == blob
        border = {pair for pair in passages if all(blob.intersection(pair) for blob in blobs)}
        built = {tuple(sorted(pair)) for pair in np.reshape(flipped(building), (-1, 2)).tolist()}
        assert built < border and len(border - built) == 1
        passages -= built


@pytest.mark.parametrize(
    ("name", "uniform"), [("wilson", True), ("aldous-broder", True), ("origin-shift", True), ("prim", False)]
)
def test_the_192_mazes_of_three_by_three_are_equally_likely(name, uniform):
    grid = SquareGrid(3, 3)
    counts = list(
        Counter(carve(grid, grid.cells, name, seed).exits.tobytes() for seed in range(3840)).values()
    )
    assert len(counts) <= 192
    assert (chisquare(counts + [0] * (192 - len(counts))).pvalue > 0.01) == uniform


UNIFORM_TREE = 8 / pi**2 * (1 - 2 / pi)
DEAD_ENDS = {
    # Exact on an endless grid.
    "wilson": UNIFORM_TREE,
    "aldous-broder": UNIFORM_TREE,
    "origin-shift": UNIFORM_TREE,
    "binary-tree": 1 / 4,
    # The usual measured figures. Eller's depends on the odds of its coins, so it is only a guide.
    "backtracker": 0.10,
    "hunt-and-kill": 0.10,
    "sidewinder": 0.27,
    "kruskal": 0.30,
    "prim": 0.36,
    "eller": 0.28,
}


@pytest.mark.parametrize("name", DEAD_ENDS)
def test_the_share_of_dead_ends_is_the_known_one(name):
    assert dead_end_share(name) == pytest.approx(DEAD_ENDS[name], abs=0.025 if name == "eller" else 0.0125)


def test_divisions_share_of_dead_ends_is_that_of_the_textbook():
    rng, exits = random.Random(1), np.bitwise_count(SquareGrid(150, 150).sides).reshape(150, 150)
    chambers = [exits]
    while chambers:
        room = chambers.pop()
        if min(room.shape) > 1:
            room = room if room.shape[0] + rng.random() > room.shape[1] + 0.5 else room.T
            cut = rng.randrange(1, len(room))
            room[cut - 1 : cut + 1, np.arange(room.shape[1]) != rng.randrange(room.shape[1])] -= 1
            chambers += room[:cut], room[cut:]
    assert dead_end_share("division") == pytest.approx((exits == 1).mean(), abs=0.01)


@pytest.mark.parametrize("mix", [0, 0.5, 1])
def test_growing_trees_share_of_dead_ends_is_that_of_the_textbook(mix):
    grid, rng = SquareGrid(120, 120), random.Random(1)
    neighbours, active, exits = neighbours_of(grid, grid.cells), [7000], {7000: 0}
    while active:
        index = -1 if rng.random() < mix else rng.randrange(len(active))
        if options := [node for node in neighbours[active[index]] if node not in exits]:
            exits[active[index]] += 1
            active.append(rng.choice(options))
            exits[active[-1]] = 1
        else:
            del active[index]
    expected = list(exits.values()).count(1) / grid.size
    assert dead_end_share("growing-tree", 120, mix=mix) == pytest.approx(expected, abs=0.0125)


@pytest.mark.parametrize("name", PERFECT)
def test_neighbouring_seeds_give_unrelated_mazes(name):
    grid = SquareGrid(40, 40)
    first, *others = (carve(grid, grid.cells, name, seed).exits for seed in (0, 1, 2, 2**32, 2**63))
    by_chance = ((np.bincount(first) / grid.size) ** 2).sum()
    for other in others:
        assert (first == other).mean() < by_chance + 0.06


def test_noise_is_distinct_even_and_unrelated():
    positions = np.arange(2**17)
    values = noise(1, 0, positions)
    assert values.dtype == np.uint32
    assert len(np.unique(values)) == len(values)
    for other in (
        noise(2, 0, positions),
        noise(1, 1, positions),
        *(noise(1, 0, positions + n) for n in (1, 400)),
    ):
        for shift in 0, 14, 28:
            pairs = (values >> shift & 15) * 16 + (other >> shift & 15)
            assert chisquare(np.bincount(pairs, minlength=256)).pvalue > 0.001
