"""The lecture view against textbook versions of the algorithms, which work on places."""

from collections import deque
from dataclasses import replace
from itertools import count, pairwise
from math import hypot, inf, sqrt

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clew
from clew.generators import GENERATORS
from clew.lecture.generator_scripts import GENERATOR_SCRIPTS
from clew.lecture.moments import MAX_LISTED
from clew.lecture.of_generators import CarvingLecture
from clew.lecture.of_solvers import SearchLecture
from clew.lecture.solver_scripts import SOLVER_SCRIPTS
from clew.model.trace import Trace
from clew.settings.recipe import Recipe, reconciled
from clew.solvers import SOLVERS, Tuning
from core.sample_mazes import rough_mazes
from oracles import DOWN_RIGHT_UP_LEFT, UP_DOWN_LEFT_RIGHT, moves_of

squares = rough_mazes(["square", "blocks"])
DISTANCES = {
    "zero": lambda down, across: 0,
    "manhattan": lambda down, across: down + across,
    "euclidean": hypot,
    "octile": lambda down, across: max(down, across) + (sqrt(2) - 1) * min(down, across),
    "chebyshev": max,
}
tunings = st.fixed_dictionaries(
    {
        "heuristic": st.sampled_from(list(DISTANCES)),
        "weight": st.sampled_from([0.5, 1, 2]),
        "ties": st.sampled_from(["nearest", "farthest", "oldest", "newest"]),
    }
)


def lecture_on(maze, solver, diagonals=False, **tuning):
    return SearchLecture(clew.solve(maze, solver, diagonals, **tuning), Tuning(**tuning))


def assert_shows(lecture, expected):
    """`expected` has, for each step, a list of places for each frontier."""
    assert len(expected) == lecture.history.length + 1
    for step, frontiers in enumerate(expected):
        shown = lecture.at(step).frontiers
        assert [frontier.count for frontier in shown] == [len(places) for places in frontiers]
        listed = [[lecture.maze.grid.place(entry.node) for entry in frontier.entries] for frontier in shown]
        assert listed == [places[:MAX_LISTED] for places in frontiers]


def neighbours_in(maze, order=UP_DOWN_LEFT_RIGHT):
    costs = {tuple(map(maze.grid.place, move)): cost for move, cost in moves_of(maze).items()}

    def neighbours(place):
        around = [(place[0] + down, place[1] + across) for down, across in order]
        return [(other, costs[place, other]) for other in around if (place, other) in costs]

    return neighbours


def estimate(maze, targets, heuristic, weight, **_):
    cheapest = 1 if maze.costs is None else int(maze.costs[maze.inside].min())
    return lambda place: (
        weight
        * cheapest
        * min(DISTANCES[heuristic](abs(place[0] - r), abs(place[1] - c)) for r, c in targets)
    )


@given(squares)
def test_the_queue_of_breadth_first_search(maze):
    neighbours, queue, distances = neighbours_in(maze), deque([maze.start]), {maze.start: 0}
    parents, expected = {maze.start: None}, [[[maze.start]]]
    while queue:
        place = queue.popleft()
        for other, _ in [] if place in maze.goals else neighbours(place):
            if other not in distances:
                distances[other], parents[other] = distances[place] + 1, place
                queue.append(other)
        expected.append([list(queue)])
        if place in maze.goals:
            break
    assert_shows(lecture := lecture_on(maze, "bfs"), expected)
    labels = lecture.at(len(expected), np.arange(maze.grid.size)).labels
    place_of = maze.grid.place
    assert {place_of(label.node): int(label.main) for label in labels} == distances
    assert {place_of(a.node): None if a.parent < 0 else place_of(a.parent) for a in labels} == parents


@given(squares)
def test_the_stack_of_depth_first_search(maze):
    neighbours, stack, seen = neighbours_in(maze, DOWN_RIGHT_UP_LEFT), [maze.start], {maze.start}
    expected = []
    while stack:
        expected.append([stack[::-1]])
        if stack[-1] in maze.goals:
            break
        if new := [other for other, _ in neighbours(stack[-1]) if other not in seen]:
            seen.add(new[0])
            stack.append(new[0])
        else:
            stack.pop()
    assert_shows(lecture := lecture_on(maze, "dfs"), expected)
    last = expected[-1][0]
    assert [entry.detail for entry in lecture.at(len(expected)).frontiers[0].entries] == [
        str(depth) for depth in range(len(last))[::-1]
    ][:MAX_LISTED]


@given(squares)
def test_the_two_queues_of_bidirectional_search(maze):
    neighbours, queues = neighbours_in(maze), [deque([maze.start]), deque(maze.goals)]
    seen, side, expected = [set(queue) for queue in queues], 1, [[list(queue) for queue in queues]]
    while not seen[0] & seen[1] and queues[side]:
        side = 1 - side if len(queues[1 - side]) <= len(queues[side]) else side
        for _ in range(len(queues[side])):
            new = [other for other, _ in neighbours(queues[side].popleft()) if other not in seen[side]]
            seen[side].update(new)
            queues[side].extend(new)
            expected.append([list(queue) for queue in queues])
    assert_shows(lecture_on(maze, "bidirectional"), expected)


class Heap:
    """A frontier that is sorted anew whenever it is looked at."""

    def __init__(self, sources, h, ties, by_g=1):
        self.h, self.ties, self.by_g, self.clock = h, ties, by_g, count()
        self.g, self.arrivals, self.visited = {}, {}, set()
        for source in sources:
            self.offer(source, 0)

    def offer(self, place, g):
        if place not in self.visited and g < self.g.get(place, inf) - 1e-9:
            self.g[place], self.arrivals[place] = g, next(self.clock)

    def ordered(self):
        def key(place):
            h, arrival = self.h(place), self.arrivals[place]
            ties = {
                "nearest": (h, arrival),
                "farthest": (-h, arrival),
                "oldest": (arrival,),
                "newest": (-arrival,),
            }
            return round(self.by_g * self.g[place] + h, 7), ties[self.ties]

        return sorted(self.g.keys() - self.visited, key=key)


def best_first_frontiers(maze, heap, successors):
    expected = [[heap.ordered()]]
    while expected[-1][0] and not heap.visited & set(maze.goals):
        heap.visited.add(place := expected[-1][0][0])
        for other, cost in [] if place in maze.goals else successors(place):
            heap.offer(other, heap.g[place] + cost)
        expected.append([heap.ordered()])
    return expected


@given(squares, st.sampled_from(["dijkstra", "astar", "greedy"]), tunings)
def test_the_heap_of_best_first_search(maze, solver, tuning):
    heeded = tuning | {"dijkstra": {"heuristic": "zero", "ties": "oldest"}, "greedy": {"weight": 1}}.get(
        solver, {}
    )
    heap = Heap([maze.start], estimate(maze, maze.goals, **heeded), heeded["ties"], by_g=solver != "greedy")
    assert_shows(lecture_on(maze, solver, **tuning), best_first_frontiers(maze, heap, neighbours_in(maze)))


@given(squares, tunings)
def test_the_two_heaps_of_bidirectional_astar(maze, tuning):
    neighbours, ends = neighbours_in(maze), ([maze.start], maze.goals)
    heaps = [Heap(ends[side], estimate(maze, ends[1 - side], **tuning), tuning["ties"]) for side in (0, 1)]
    expected, side = [[heap.ordered() for heap in heaps]], 0
    while expected[-1][side]:
        own, place = heaps[side], expected[-1][side][0]
        best = min((g + heaps[1].g.get(other, inf) for other, g in heaps[0].g.items()), default=inf)
        if own.g[place] + own.h(place) >= best - 1e-9:
            break
        own.visited.add(place)
        for other, cost in neighbours(place):
            own.offer(other, own.g[place] + (dict(neighbours(other))[place] if side else cost))
        expected.append([heap.ordered() for heap in heaps])
        side = 1 - side
    assert_shows(lecture_on(maze, "bidirectional-astar", **tuning), expected)


@pytest.mark.parametrize("seed", range(6))
def test_the_stack_of_ida_star(seed):
    maze = clew.generate(4, 4, "kruskal", seed, loops=0.5)
    neighbours, h, expected = neighbours_in(maze), estimate(maze, maze.goals, "manhattan", 1), []

    def search(route, bound):
        """None on reaching a goal, or else the least f that was refused."""
        expected.append([route[::-1]])
        if route[-1] in maze.goals:
            return None
        least = inf
        for other in [other for other, _ in neighbours(route[-1]) if other not in route]:
            if (f := len(route) + h(other)) <= bound:
                if (f := search([*route, other], bound)) is None:
                    return None
                expected.append([route[::-1]])
            least = min(least, f)
        return least

    bound = h(maze.start)
    while bound := search([maze.start], bound):
        pass
    assert_shows(lecture_on(maze, "ida-star"), expected)


@given(rough_mazes(["blocks"]), st.booleans())
def test_the_heap_of_jump_point_search(maze, diagonals):
    """It is A*'s heap over the jumps that the search reports, each a straight, open line."""
    maze = replace(maze, costs=None)
    lecture, moves = lecture_on(maze, "jump-point", diagonals), moves_of(maze, diagonals)
    history, jumps = lecture.history, {}
    for step in range(1, history.length + 1):
        *landings, origin = maze.places(history.nodes[history.during(step)])
        for landing in landings:
            apart = np.subtract(landing, origin)
            line = [maze.grid.node(tuple(origin + np.sign(apart) * n)) for n in range(abs(apart).max() + 1)]
            assert line[-1] == maze.grid.node(landing)
            jumps.setdefault(origin, []).append((landing, sum(map(moves.get, pairwise(line)))))
    h = estimate(maze, maze.goals, "octile" if diagonals else "manhattan", 1)
    heap = Heap([maze.start], h, "nearest")
    assert_shows(lecture, best_first_frontiers(maze, heap, lambda place: jumps.get(place, [])))


def test_the_sentence_gives_the_reason():
    room = clew.Maze.from_blocks(np.zeros((3, 6)), (1, 0), [(1, 5)])
    moment = lecture_on(room, "astar").at(3, np.array([8]))
    assert moment.sentence == "(1,2) has the least f: 2 + 3 = 5. It adds (0,2), (2,2) and (1,3)."
    assert [SOLVER_SCRIPTS["astar"].lines[line - 1].split()[0] for line in moment.lit] == [
        "take",
        "for",
        "if",
    ]
    assert moment.taken.place == "(1,2)"
    assert [entry.place for entry in moment.frontiers[0].entries if entry.is_new] == [
        "(1,3)",
        "(0,2)",
        "(2,2)",
    ]
    assert [(label.parent, label.main, label.small) for label in moment.labels] == [(7, "5", "2+3")]


def test_a_guess_may_be_any_place_that_ties():
    room = clew.Maze.from_blocks(np.zeros((3, 3)), (1, 1), [(2, 2)])
    lecture = lecture_on(room, "astar")
    assert room.places(np.array(lecture.next_places(1))) == [(2, 1), (1, 2)]
    assert lecture.next_places(lecture.history.length) == []


def assert_every_step_is_explained(lecture):
    everywhere = np.arange(lecture.maze.grid.size)
    for step in range(min(lecture.history.length + 2, 400)):
        moment = lecture.at(step, everywhere)
        assert moment.sentence.endswith(".") and "{" not in moment.sentence and " ." not in moment.sentence
        assert all(1 <= line <= len(lecture.script.lines) for line in moment.lit)


@pytest.mark.parametrize("solver", SOLVERS)
@settings(max_examples=12)
@given(maze=rough_mazes())
def test_every_step_of_every_solver_is_explained(solver, maze):
    if solver == "ida-star":
        maze = clew.generate(3, 3, "kruskal", maze.start_node, loops=0.5)
    if not SOLVERS[solver].objection(maze):
        assert_every_step_is_explained(lecture_on(maze, solver))


KINDS = [
    {},
    {"shape": "hex", "mask": "heart", "loops": 0.5},
    {"weave": 0.8},
    {"floors": 2, "wrap": "torus"},
    {"hidden": "heart"},
    {"difficulty": "hard"},
]


@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.parametrize("algorithm", GENERATORS)
def test_every_step_of_every_generator_is_explained(algorithm, kind):
    recipe, _ = reconciled(*(GENERATORS[algorithm].usual_size or (8, 8)), algorithm=algorithm, **kind)
    maze, carving = recipe.make()
    lecture = CarvingLecture(maze, trace := carving.record(), recipe.algorithm)
    assert_every_step_is_explained(lecture)
    assert all(lecture.at(step).sentence for step in (*dict(trace.phases), trace.length))


def test_the_backtrackers_stack_is_the_way_back_to_its_first_cell():
    maze, carving = Recipe(6, 5, "backtracker").make()
    lecture = CarvingLecture(maze, carving.record(), "backtracker")
    for step in range(1, lecture.history.length):
        stack = [maze.grid.place(entry.node) for entry in lecture.at(step).frontiers[0].entries]
        assert stack == clew.solve(maze.with_ends(stack[0], stack[-1:])).path


def test_every_algorithm_has_a_script():
    assert (SOLVER_SCRIPTS.keys(), GENERATOR_SCRIPTS.keys()) == (SOLVERS.keys(), GENERATORS.keys())


def test_too_long_a_run_is_refused():
    events = np.zeros(3_000_000, np.int32)
    with pytest.raises(clew.MazeError, match="too long to explain"):
        CarvingLecture(clew.generate(2, 2), Trace(events, events, events), "prim")
