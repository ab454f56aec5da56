"""Each lesson makes the point that its text claims."""

import numpy as np
import pytest

import clew
from clew.declared import from_text
from clew.lecture.lessons import LESSONS
from clew.lecture.of_solvers import SearchLecture
from clew.link import contenders
from clew.model.trace import REACHED
from clew.solvers import Tuning


def compared(name):
    lesson = LESSONS[name]
    return [
        clew.solve(lesson.maze, solver, lesson.diagonals, **from_text(Tuning, settings))
        for solver, settings in contenders(lesson.view["versus"])
    ]


def reached(solution):
    return len(np.unique(solution.trace.nodes[solution.trace.marks >= REACHED]))


def test_the_queue_never_holds_more_than_two_distances():
    lecture = SearchLecture(clew.solve(LESSONS["queue"].maze, "bfs"), Tuning())
    for step in range(lecture.history.length):
        distances = [int(entry.detail) for entry in lecture.at(step).frontiers[0].entries]
        assert distances == sorted(distances) and distances[-1] - distances[0] <= 1


def test_the_stack_goes_the_long_way():
    queue, stack = compared("stack")
    assert queue.moves == 2 and stack.moves == 38


def test_fewest_moves_costs_far_more():
    fewest, cheapest = compared("terrain")
    assert fewest.moves < cheapest.moves and fewest.cost > 3 * cheapest.cost


def test_greedy_search_pays_dearly():
    greedy, astar = compared("greedy")
    assert greedy.cost > 2 * astar.cost


def test_a_high_weight_is_quicker_and_dearer():
    exact, hurried = compared("weight")
    assert 3 * reached(hurried) < reached(exact) and hurried.cost > 1.5 * exact.cost
    assert exact.optimal and not hurried.optimal


@pytest.mark.parametrize("name", ["estimate", "ties", "jumps"])
def test_the_second_finds_as_cheap_a_route_with_a_fifth_of_the_work(name):
    first, second = compared(name)
    assert first.cost == pytest.approx(second.cost) and 5 * reached(second) < reached(first)


def test_the_wall_follower_misses_the_island():
    assert [solution.solvable for solution in compared("island")] == [None, True]
