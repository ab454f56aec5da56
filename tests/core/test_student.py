import gc
import sys
import weakref
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given

import clew
from clew.model.trace import FRONTIER, REACHED
from clew.student import STARTER, attempt, student_maze
from clew.student.chains import BATCH, Pins
from clew.student.program import MAX_DEPTH, Program
from clew.student.student_maze import StudentMaze
from core.sample_mazes import rough_mazes
from oracles import least_cost, moves_of, textbook_bfs

ASTAR = """
import heapq, itertools, math, queue, random
from dataclasses import dataclass, field

@dataclass(order=True)
class Entry:
    f: "float"
    g: float
    route: list = field(compare=False)

def solve(maze):
    frontier, best = [Entry(0, 0, [maze.start])], {maze.start: 0}
    while frontier:
        entry = heapq.heappop(frontier)
        cell = entry.route[-1]
        if cell in maze.goals:
            return entry.route
        for other in maze.neighbours(cell):
            g = entry.g + maze.cost(cell, other)
            if g < best.get(other, math.inf):
                best[other] = g
                heapq.heappush(frontier, Entry(g + maze.estimate(other), g, entry.route + [other]))
"""
DFS = """
def solve(maze):
    seen, route = set(), []
    def explore(cell):
        seen.add(cell)
        route.append(cell)
        if cell in maze.goals:
            return True
        for other in maze.neighbors(cell):
            if other not in seen and explore(other):
                return True
        route.pop()
    explore(maze.start)
    return route
"""
ROOM = clew.Maze.from_blocks([[0, 0, 0], [0, 1, 0], [0, 0, 0]], (0, 0), [(0, 2)])


def returning(answer, maze=ROOM):
    return attempt(maze, f"def solve(maze):\n    return {answer}")


@given(rough_mazes())
def test_textbook_searches_work_on_every_kind_of_maze(maze):
    moves = moves_of(maze)
    least, fewest = least_cost(maze, moves), least_cost(maze, dict.fromkeys(moves, 1))
    bfs, astar, dfs = outcomes = [attempt(maze, code) for code in (STARTER, ASTAR, DFS)]
    assert all(outcome.correct and not outcome.error for outcome in outcomes)
    if np.isinf(least):
        assert {outcome.verdict for outcome in outcomes} == {"Correct: this maze has no route."}
    else:
        assert bfs.solution.moves == fewest <= dfs.solution.moves
        assert astar.solution.cost == least and astar.verdict.endswith("no route is cheaper.")


@given(rough_mazes(["blocks"]))
def test_astar_takes_diagonals(maze):
    cost = attempt(maze.with_diagonals(), ASTAR).solution.cost
    assert (np.inf if cost is None else cost) == pytest.approx(
        least_cost(maze, moves_of(maze, diagonals=True))
    )


@given(rough_mazes())
def test_the_interface_tells_the_truth(maze):
    shown, grid = StudentMaze(maze), maze.grid
    told = {
        (node, grid.node(other)): shown.cost(grid.place(node), other)
        for node in np.flatnonzero(maze.inside).tolist()
        for other in shown.neighbours(grid.place(node))
    }
    assert told == moves_of(maze)
    assert 0 <= shown.estimate(shown.start) <= least_cost(maze, told)


@given(rough_mazes(["blocks"]))
def test_the_replay_is_the_order_of_the_calls(maze):
    visited, queued, _ = textbook_bfs(maze.to_blocks(), maze.start, maze.goals)
    trace = attempt(maze, STARTER).solution.trace
    reached, offered = (
        list(map(maze.grid.place, trace.nodes[trace.marks == m])) for m in (REACHED, FRONTIER)
    )
    assert reached == visited and offered == queued[1:]
    assert trace.length == len(reached)


@pytest.mark.parametrize(
    "kind",
    [{"floors": 3}, {"weave": 0.8}, {"wrap": "torus"}, {"shape": "octagon"}, {"shape": "cairo"}],
    ids=str,
)
def test_textbook_searches_work_on_floors_bridges_and_wrapped_mazes(kind):
    maze = clew.generate(9, 8, "kruskal", 3, loops=0.4, terrain=0.4, **kind)
    bfs, astar = attempt(maze, STARTER, "fewest"), attempt(maze, ASTAR, "cheapest")
    assert bfs.correct and astar.correct and astar.solution.cost == least_cost(maze, moves_of(maze))
    passages = set(map(frozenset, maze.edges()))
    assert all(frozenset(move) in passages for move in pairwise(bfs.solution.path))


def test_a_cell_without_its_layer_is_refused_not_put_on_the_ground_floor():
    outcome = returning("[cell[:2] for cell in [maze.start]]", clew.generate(4, 4, "kruskal", floors=2))
    assert "a cell is a (row, column, layer) tuple" in outcome.verdict


def test_costs_need_not_be_whole():
    maze = clew.Maze.from_blocks(np.zeros((2, 3)), (0, 0), [(0, 2)], [[1, 1.5, 1], [0.25, 0.25, 0.25]])
    assert attempt(maze, ASTAR, "cheapest").solution.cost == 1.75


@given(rough_mazes())
def test_a_students_search_reaches_as_many_places_as_the_same_one_built_in(maze):
    trace = clew.solve(maze, "bfs").trace
    assert attempt(maze, STARTER).reached == len(set(trace.nodes[trace.marks >= REACHED].tolist()))


def test_a_fault_has_a_name_for_tables():
    faults = [returning(answer).fault for answer in ("1 / 0", "[(0, 0), (2, 2)]", "None")]
    assert faults == ["error", "wrong route", "missed the route"]


def test_a_program_imports_its_own_files_afresh_and_errors_name_them(tmp_path):
    (tmp_path / "queue.py").write_text(
        "calls = []\ndef first():\n    calls.append(1)\n    return calls[len(calls)]"
    )
    program = Program("import queue\ndef solve(maze):\n    print(queue.first())", folder=tmp_path)
    library = __import__("queue")
    for _ in range(2):
        outcome = attempt(ROOM, program)
        assert outcome.verdict == "Your code stopped with an error on line 4 of queue.py."
        assert 'File "queue.py", line 4' in outcome.error and str(tmp_path) not in outcome.error
    assert sys.modules["queue"] is library and [file.name for file in tmp_path.iterdir()] == ["queue.py"]


@pytest.mark.parametrize("is_forward", [False, True])
def test_pins_break_up_a_chain_and_let_it_go_once_it_is_dropped(is_forward):
    class Node:
        link = None

    pins, usual = Pins(), gc.get_threshold()
    gc.set_threshold(BATCH)
    gc.callbacks.append(pins._on_collection)
    try:
        nodes = [Node() for _ in range(50_000)]
    finally:
        gc.callbacks.pop()
        gc.unfreeze()
        gc.set_threshold(*usual)
    pinned = set(map(id, pins.held))
    places = [-1, *(number for number, node in enumerate(nodes) if id(node) in pinned), len(nodes)]
    assert np.diff(places).max() < 1000 and len(places) < len(nodes) / 20

    for older, newer in pairwise(nodes if is_forward else nodes[::-1]):
        older.link = newer
    middle = weakref.ref(nodes[25_000])
    del nodes, older, newer
    assert middle() is not None
    pins.sweep()
    assert middle() is None


def test_recursion_goes_to_the_stated_depth_and_the_limit_is_put_back():
    limit = sys.getrecursionlimit()
    corridor = clew.Maze.from_blocks(np.zeros((250, MAX_DEPTH // 250)))
    snake = DFS.replace("in maze.neighbors(cell)", "in sorted(maze.neighbors(cell))")
    assert attempt(corridor.with_ends(goals=[(249, 0)]), snake).solution.moves == MAX_DEPTH - 1
    assert sys.getrecursionlimit() == limit


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("None", "Your code found no route, but one of 2 moves exists."),
        ("[]", "Your code found no route"),
        ("[(0, 1), (0, 2)]", "it begins at (0, 1), but the start is (0, 0)."),
        ("[(0, 2), (0, 1), (0, 0)]", "it seems to be backwards."),
        ("[(0, 0), (0, 1)]", "it ends at (0, 1), which is not a goal."),
        (
            "[(0, 0), (0, 1), (1, 1), (1, 2), (0, 2)]",
            "at step 2, the move from (0, 1) to (1, 1) crosses a wall.",
        ),
        (
            "[(0, 0), (0, 2)]",
            "at step 1, the move from (0, 0) to (0, 2) jumps between cells that do not touch.",
        ),
        ("[(0, 0), (1, 0), (0, 2)]", "at step 2, the move from (1, 0) to (0, 2) jumps"),
        (
            "[(0, 0), (0, 0), (0, 1), (0, 2)]",
            "at step 1, the move from (0, 0) to (0, 0) stays in the same cell.",
        ),
        ("[(0, 0), (-1, 0)]", "at step 1, the cell (-1,0) is outside the maze"),
        ("[(0, 0), (0, 1.0)]", "at step 1, (0, 1.0) is not a cell"),
        ("['right', 'right']", "at step 0, 'right' is not a cell"),
        ("[(0, 0), (0, 1), (0, 2)], 2", "is not a cell"),
        ("{(0, 0), (0, 1), (0, 2)}", "must return a list of cells or None, not set."),
        ("True", "not bool."),
        ("0", "not int."),
        ("__import__('numpy').int32(3)", "not int32."),
        ("[(0, 0), {0, 1}, (0, 2)]", "at step 1, {0, 1} is not a cell"),
        ("[(1 / 0 for _ in 'ab')]", "is not a cell"),
    ],
)
def test_a_wrong_route_is_explained(answer, verdict):
    outcome = returning(answer)
    assert verdict in outcome.verdict and not outcome.correct and outcome.solution.moves is None


def test_thin_walls_and_corners_cannot_be_crossed():
    maze = clew.generate(2, 2, "binary-tree")
    assert (
        sum("crosses a wall" in returning([(0, 0), via, (1, 1)], maze).verdict for via in [(0, 1), (1, 0)])
        == 1
    )
    assert "crosses a wall" in returning([(0, 0), (0, 1), (1, 2), (0, 2)], ROOM.with_diagonals()).verdict


def test_a_detour_is_valid_and_measured():
    outcome = returning([(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2)])
    assert outcome.correct
    assert outcome.verdict == "A valid route of 6 moves, but it costs 6, which is 4 more than the cheapest."
    assert returning([(0, 0), (0, 1)], ROOM.with_ends(goals=[(0, 1)])).verdict.startswith("Correct: 1 move,")


@pytest.mark.parametrize(
    "answer",
    [
        "((0, c) for c in range(3))",
        "[[0, 0], [0, 1], [0, 2]]",
        "__import__('numpy').array([(0, 0), (0, 1), (0, 2)])",
    ],
)
def test_any_sequence_of_pairs_will_do(answer):
    assert returning(answer).verdict == "Correct: 2 moves, and no route is cheaper."


def test_an_endless_route_and_an_endless_replay_are_cut_off(monkeypatch):
    monkeypatch.setattr(student_maze, "MAX_ROUTE", 100)
    monkeypatch.setattr(student_maze, "MAX_RECORDED", 10)
    outcome = returning("iter(lambda: maze.neighbours(maze.start)[0], None)")
    assert "more than 100 cells" in outcome.verdict and len(outcome.solution.trace.nodes) == 10


def test_changing_the_maze_does_not_fool_the_check():
    outcome = attempt(ROOM, "def solve(maze):\n    maze.goals.append(maze.start)\n    return [maze.start]")
    assert "not a goal" in outcome.verdict and ROOM.goals == ((0, 2),)


@pytest.mark.parametrize(
    ("code", "line", "message"),
    [
        ("def solve(maze):\n    x = 1\n    return x / 0", 3, "ZeroDivisionError"),
        ("def solve(maze):\n\n    return [", 3, "SyntaxError"),
        ("def solve(maze):\nreturn 1", 2, "IndentationError"),
        ("\nimport nothing_of_the_kind", 2, "ModuleNotFoundError"),
        ("def solve(maze):\n    maze.neighbours(5)", 2, "ValueError: 5 is not a cell"),
        ("def solve(maze):\n    maze.estimate((3, 0))", 2, "(3,0) is outside the maze"),
        ("def solve(maze):\n    maze.cost((0, 1), (1, 1))", 2, "crosses a wall"),
        ("import heapq\ndef solve(maze):\n    heapq.heappop([])", 3, "IndexError"),
        ("def solve(maze):\n    yield maze.start\n    yield oops", 3, "NameError"),
        ("def solve(maze):\n    raise SystemExit(4)", 2, "SystemExit"),
        ("def solve(maze):\n    return solve(maze)", 2, "calls may nest 50,000 deep"),
        ("def solve(maze):\n    raise MemoryError", 2, "up to 1024 MB. Is there an endless loop"),
        ("size = input()", 1, "input() has no keyboard here"),
        ("import copy\nx = (i for i in [])\nfor _ in range(40): x = [x]\ncopy.deepcopy(x)", 4, "TypeError"),
        ("def search(maze): pass", None, "there is no function solve(maze)"),
        ("def solve(): pass", None, "takes 0 positional arguments"),
    ],
)
def test_errors_point_at_the_students_own_line(code, line, message):
    outcome = attempt(ROOM, code)
    assert outcome.line == line and message in outcome.error and not outcome.correct
    assert outcome.verdict == f"Your code stopped with an error{f' on line {line}' if line else ''}."
    assert all('"solver.py"' in text for text in outcome.error.splitlines() if "File " in text)
    assert line is None or code.splitlines()[line - 1].strip() in outcome.error


def test_printing_works_and_the_search_up_to_an_error_is_kept(capsys):
    outcome = attempt(ROOM, "def solve(maze):\n    print(maze.neighbours(maze.start))\n    1 / 0")
    assert capsys.readouterr().out == "[(1, 0), (0, 1)]\n" and outcome.solution.trace.length == 1
