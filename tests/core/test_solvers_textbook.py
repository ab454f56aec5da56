"""Each trace is the order of a textbook version, written here."""

from itertools import count

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from clew import Maze, solve
from clew.model.trace import FRONTIER, REACHED, RETREATED
from clew.solvers import ida_star
from clew.solvers.traces import parents_of
from clew.solvers.tuning import TIES
from core.solver_mazes import random_blocks
from oracles import UP_DOWN_LEFT_RIGHT, is_floor, textbook_bfs, textbook_dfs

seeds = st.integers(0, 2**32)


def marked(maze, trace, mark):
    return maze.places(trace.nodes[trace.marks == mark])


def moves_from(maze, walls, place):
    for down, across in UP_DOWN_LEFT_RIGHT:
        if is_floor(walls, *(neighbour := (place[0] + down, place[1] + across))):
            yield neighbour, cost_of(maze, neighbour)


def cost_of(maze, place):
    return 1 if maze.costs is None else int(maze.costs[maze.grid.node(place)])


def manhattan(maze, targets, weight=1):
    cheapest = 1 if maze.costs is None else int(maze.costs[maze.inside].min())
    return lambda place: weight * cheapest * min(abs(place[0] - r) + abs(place[1] - c) for r, c in targets)


@given(seeds, st.sampled_from([8, 110]))
def test_bfs_is_the_textbook_search(seed, most):
    maze = random_blocks(np.random.default_rng(seed), most)
    visited, queued, route = textbook_bfs(maze.to_blocks(), maze.start, maze.goals)
    solution = solve(maze, "bfs")
    assert solution.path == route
    assert marked(maze, solution.trace, REACHED) == visited
    assert marked(maze, solution.trace, FRONTIER) == queued
    assert solution.trace.length == len(visited)


@given(seeds)
def test_dfs_is_the_textbook_search(seed):
    maze = random_blocks(np.random.default_rng(seed), 16)
    walk, route = textbook_dfs(maze.to_blocks(), maze.start, maze.goals)
    solution = solve(maze, "dfs")
    assert solution.path == route
    assert marked(maze, solution.trace, REACHED) == walk
    assert set(marked(maze, solution.trace, RETREATED)) == set(walk) - set(route or [maze.start])


class TextbookSearch:
    """Best-first search on a dictionary of the frontier, a visit at a time."""

    def __init__(self, maze, sources, h, f, ties="nearest", backward=False):
        self.maze, self.walls, self.h, self.f, self.ties = maze, maze.to_blocks(), h, f, ties
        self.backward, self.clock = backward, count()
        self.g, self.arrivals = dict.fromkeys(sources, 0), {source: next(self.clock) for source in sources}
        self.visited, self.added = [], [(source, 0, None) for source in sources]

    def key(self, place):
        h, arrival = self.h(place), self.arrivals[place]
        ties = {"nearest": (h, arrival), "farthest": (-h, arrival), "oldest": arrival, "newest": -arrival}
        return self.f(self.g[place], h), ties[self.ties]

    def take(self):
        self.visited.append(place := min(self.arrivals, key=self.key))
        del self.arrivals[place]
        return place

    def expand(self, place):
        for neighbour, cost in moves_from(self.maze, self.walls, place):
            g = self.g[place] + (cost_of(self.maze, place) if self.backward else cost)
            if neighbour not in self.g or (neighbour in self.arrivals and g < self.g[neighbour]):
                self.g[neighbour], self.arrivals[neighbour] = g, next(self.clock)
                self.added.append((neighbour, g, place))

    def is_told_by(self, trace, own=True):
        joins = (trace.marks == FRONTIER) & own
        parents = [None if node < 0 else self.maze.grid.place(node) for node in parents_of(trace)[joins]]
        added = list(zip(self.maze.places(trace.nodes[joins]), trace.costs[joins], parents, strict=True))
        visits = (trace.marks == REACHED) & own
        assert self.maze.places(trace.nodes[visits]) == self.visited
        assert trace.costs[visits].tolist() == [self.g[place] for place in self.visited]
        return added == self.added


@pytest.mark.parametrize("algorithm", ["dijkstra", "astar", "greedy"])
@given(
    seeds,
    st.sampled_from([10, 30]),
    st.sampled_from(["plain", "hills", "bytes"]),
    st.just(("nearest", 1)) | st.tuples(st.sampled_from(list(TIES)), st.sampled_from([0.5, 1, 2])),
)
@example(seed=4, most=30, terrain="plain", tuning=("oldest", 1))
def test_best_first_is_the_textbook_search(algorithm, seed, most, terrain, tuning):
    maze, (ties, weight) = random_blocks(np.random.default_rng(seed), most, terrain), tuning
    trace = solve(maze, algorithm, ties=ties, weight=weight).trace
    if algorithm == "dijkstra":
        ties, weight = "oldest", 0
    f = (lambda g, h: h) if algorithm == "greedy" else (lambda g, h: g + h)
    search = TextbookSearch(maze, [maze.start], manhattan(maze, maze.goals, weight), f, ties)
    while search.arrivals and (place := search.take()) not in maze.goals:
        search.expand(place)
    assert search.is_told_by(trace)


@given(seeds, st.sampled_from(["plain", "hills"]))
def test_bidirectional_astar_is_two_textbook_searches_in_turn(seed, terrain):
    maze = random_blocks(np.random.default_rng(seed), 14, terrain)
    forward = TextbookSearch(maze, [maze.start], manhattan(maze, maze.goals), lambda g, h: g + h)
    backward = TextbookSearch(maze, maze.goals, manhattan(maze, [maze.start]), forward.f, backward=True)
    own, other = forward, backward
    while own.arrivals:
        best = min((g + other.g[place] for place, g in own.g.items() if place in other.g), default=np.inf)
        if min(map(own.key, own.arrivals))[0] >= best:
            break
        own.expand(own.take())
        own, other = other, own
    trace = solve(maze, "bidirectional-astar").trace
    assert forward.is_told_by(trace, trace.sides == 0) and backward.is_told_by(trace, trace.sides == 1)


@given(seeds, st.sampled_from(["plain", "hills"]))
def test_ida_star_is_the_textbook_recursion(seed, terrain):
    maze = random_blocks(np.random.default_rng(seed), 5, terrain)
    walls, h, walk = maze.to_blocks(), manhattan(maze, maze.goals), []

    def deepen(route, g, bound):
        """None on finding a goal; otherwise the least f that was refused."""
        if g + h(route[-1]) > bound:
            return g + h(route[-1])
        walk.append((route[-1], g, bound))
        if route[-1] in maze.goals:
            return None
        refused = np.inf
        for neighbour, cost in moves_from(maze, walls, route[-1]):
            if neighbour not in route:
                steps = len(walk)
                if (f := deepen([*route, neighbour], g + cost, bound)) is None:
                    return None
                refused = min(refused, f)
                walk.extend([(route[-1], g, bound)] * (len(walk) > steps))
        return refused

    bound = h(maze.start)
    while bound not in (None, np.inf):
        bound = deepen([maze.start], 0, bound)
    solution = solve(maze, "ida-star")
    trace, stands = solution.trace, solution.trace.marks == REACHED
    assert len(walk) < ida_star.MAX_STEPS and solution.solvable == (bound is None)
    assert (
        list(zip(marked(maze, trace, REACHED), trace.costs[stands], trace.bounds[stands], strict=True))
        == walk
    )


def textbook_jump(walls, goals, row, column, down, across):
    """The next jump point, by Harabor and Grastien's rules where no corner may be cut."""
    while all(is_floor(walls, row + r, column + c) for r, c in [(down, across), (down, 0), (0, across)]):
        row, column = row + down, column + across
        if (row, column) in goals:
            return row, column
        if down and across:
            if any(textbook_jump(walls, goals, row, column, *way) for way in [(down, 0), (0, across)]):
                return row, column
        elif any(
            is_floor(walls, row + r, column + c) and not is_floor(walls, row + r - down, column + c - across)
            for r, c in [(across, down), (-across, -down)]
        ):
            return row, column
    return None


@given(seeds)
def test_jump_point_search_adds_the_textbook_jump_points(seed):
    maze = random_blocks(np.random.default_rng(seed), 20)
    walls, trace = maze.to_blocks(), solve(maze, "jump-point", diagonals=True).trace
    joins = (trace.marks == FRONTIER) & (trace.steps > 0)
    for place, parent in zip(
        maze.places(trace.nodes[joins]), maze.places(parents_of(trace)[joins]), strict=True
    ):
        assert place == textbook_jump(walls, maze.goals, *parent, *np.sign(np.subtract(place, parent)))


@pytest.mark.parametrize("diagonals", [False, True])
def test_jump_point_search_crosses_an_empty_room_in_two_jumps(diagonals):
    solution = solve(Maze.from_blocks(np.zeros((30, 50))), "jump-point", diagonals)
    assert solution.trace.length == 3 and solution.moves == (49 if diagonals else 78)
