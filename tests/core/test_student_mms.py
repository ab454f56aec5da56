import json
import sys
import time
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from clew.cli import main
from clew.grids import make_grid
from clew.model.mouse_log import COLOUR, TEXT, WALLS
from clew.student import STARTER as SOLVER
from clew.student.mms import STARTER, is_for_mms, run_mouse
from clew.student.program import Program


def hall(side, goal=(0, 0)):
    """No inner walls, but a post at every corner."""
    grid = make_grid("square", side, side)
    return clew.Maze(grid, grid.cells, grid.links(grid.cells), (side - 1, 0), (goal,))


def drive(calls, maze=None, **options):
    return run_mouse(maze or hall(8), f"from API import *\n{calls}", **options)


OWN_API = """import sys
def ask(command):
    sys.stdout.write(command + "\\n")
    sys.stdout.flush()
    return sys.stdin.readline().strip()
"""
FOLLOWER = """from API import ask
while True:
    if ask("wallLeft") == "false":
        ask("turnLeft")
    while ask("wallFront") == "true":
        ask("turnRight")
    ask("moveForward")
"""


@given(st.integers(2, 9), st.integers(2, 9), st.integers(0, 999), st.sampled_from([0, 0.5]))
def test_the_example_reaches_the_centre_through_open_passages_and_marks_only_true_walls(
    width, height, seed, loops
):
    maze = clew.generate(width, height, "kruskal", seed, loops=loops)
    run = run_mouse(maze, STARTER)
    assert run.reached and run.ended == "finished" and "As in mms" in run.verdict
    cells = maze.places(run.trace.nodes)
    moves = [{a, b} for a, b in pairwise(cells) if a != b]
    assert cells[0] == (height - 1, 0) and cells[-1] in run.maze.goals
    assert all(move in list(map(set, maze.edges())) for move in moves)
    assert run.statistics["total-distance"] == len(moves)
    changes = run.trace.mouse.as_arrays()["changes"]
    _, _, nodes, bits = changes[changes[:, 1] == WALLS].T
    assert not (maze.exits[nodes] & bits).any()


def test_sensors_see_as_far_as_they_are_asked(capsys):
    drive("""print(mazeWidth(), wallFront(), wallRight(), wallBack(), wallLeft(), wallFrontRight())
print(wallFront(14), wallFront(half_steps_away=15), wasReset())
moveForwardHalf()
print(wallLeft(), wallRight(), wallFrontRight(), wallFrontLeft(), wallBackRight(), end=' ')
print(wallBack(), wallBack(2))""")
    assert capsys.readouterr().out.splitlines() == [
        "8 False False True True True",
        "False True False",
        "True True False True False False True",
    ]


def test_half_steps_cut_corners():
    run = drive(
        "moveForwardHalf(); turnRight45(); moveForwardHalf(4); turnLeft45(); moveForwardHalf()",
        hall(8, (4, 2)),
    )
    assert run.trace.mouse.poses[-4:] == [(6.5, 0, 1), (4.5, 2, 1), (4.5, 2, 0), (4, 2, 0)]
    assert run.reached and (run.statistics["total-distance"], run.statistics["total-turns"]) == (3, 2)


def test_statistics_follow_the_manual(capsys):
    run = drive(
        """print(getStat("best-run-distance"), getStat("score"))
moveForward(5)
print(getStat("total-distance"), getStat("current-run-effective-distance"))
turnRight(); moveForward(2)
ackReset()
moveForward(5); turnRight(); moveForward(2)
print(getStat("current-run-effective-distance"))""",
        hall(8, (2, 2)),
    )
    assert capsys.readouterr().out.splitlines() == ["-1 2000.0", "5 3.5", "20.5"]
    best = [run.statistics[f"best-run-{name}"] for name in ("distance", "effective-distance", "turns")]
    assert best == [7, 5.5, 1] and run.statistics["score"] == pytest.approx(6.5 + 0.1 * (2 + 26))


def test_marks_belong_to_their_step_and_bad_ones_are_passed_over():
    run = drive("""setText(0, 0, "a b\\té67890123"); setColor(1, 0, color="r")
setColor(0, 0, "red"); setText(8, 0, 1)
moveForward()
clearAllColor(); clearText(0, 0)""")
    log = run.trace.mouse.as_arrays()
    changes = [(step, what, node, log["words"][word]) for step, what, node, word in log["changes"].tolist()]
    assert changes == [
        (0, TEXT, 56, "a b??67890"),
        (0, COLOUR, 57, "#e8544a"),
        (1, COLOUR, 57, ""),
        (1, TEXT, 56, ""),
    ]
    assert run.ended == "finished"


@pytest.mark.parametrize(
    ("calls", "ended", "distance", "said"),
    [
        ("moveForward(99)", "crash", 7, "crashed into a wall at x 0, y 7"),
        ("moveForward(0)", "crash", 0, "less than one step"),
        ("turnRight45(); moveForwardHalf()", "crash", 0, "crashed into a wall"),
        ("try: moveForward(8)\nexcept MouseCrashedError: turnRight(); moveForward()", "crash", 7, "crashed"),
        ("while True: turnLeft()", "limit", 0, "limit of 50 moves"),
        ("moveForward(7)\nwhile not wasReset(): pass", "idle", 7, "waiting"),
        ("from time import sleep\nwhile True: sleep(60)", "idle", 0, "waiting"),
        ("moveForward(); 1 / 0", "error", 1, "error on line 2"),
        ("moveForward(); raise SystemExit", "finished", 1, "finished"),
        ("setColor(1, 2)", "error", 0, "error on line 2"),
        ("moveForward(1.5)", "error", 0, "error on line 2"),
        ("input()", "error", 0, "error on line 2"),
    ],
)
def test_every_way_in_which_a_run_ends(calls, ended, distance, said):
    usual = sys.stdin, sys.stdout, time.sleep, sys.modules["__main__"]
    run = drive(calls, max_moves=50)
    assert (run.ended, run.statistics["total-distance"]) == (ended, distance) and said in run.verdict
    assert run.reached == (distance == 7) and run.trace.length == len(run.trace.mouse.poses) - 1
    assert usual == (sys.stdin, sys.stdout, time.sleep, sys.modules["__main__"]) and "API" not in sys.modules


def test_a_crash_points_at_the_line_that_caused_it():
    failure = drive("turnLeft()\nmoveForward()").failure
    assert failure.line == 3 and failure.traceback.endswith("crashed into a wall at x 0, y 0.\n")


def test_a_program_may_speak_the_protocol_itself(tmp_path, capsys):
    (tmp_path / "API.py").write_text(OWN_API)
    code = "print('hello')\nprint('setText 0 0 hi')\nprint('mazeWidth')\nassert input() == '6'\n" + FOLLOWER
    run = run_mouse(clew.generate(6, 6, "wilson"), Program(code, "Main.py", tmp_path), 500)
    assert run.reached and run.ended == "limit" and len(np.unique(run.trace.nodes)) == 36
    assert capsys.readouterr().out == "hello\n" and "hi" in run.trace.mouse.as_arrays()["words"]


def test_a_mouse_is_told_from_a_solver():
    assert (
        is_for_mms(STARTER) and is_for_mms("import sys, API") and is_for_mms("import mouse", ["moveForward"])
    )
    assert not is_for_mms(SOLVER + "# moveForward, import API") and not is_for_mms("def slove(maze): ...")


@pytest.mark.parametrize(
    "maze",
    [clew.generate(4, 4, "kruskal", **kind) for kind in ({"shape": "hex"}, {"floors": 2}, {"wrap": "torus"})]
    + [clew.Maze.from_blocks([[0, 0]]), clew.generate(20, 20, "kruskal", mask="heart")],
)
def test_a_maze_that_no_mouse_could_run_is_refused(maze):
    with pytest.raises(clew.MazeError, match="A mouse"):
        run_mouse(maze, STARTER)


def test_the_command_prints_one_object_however_the_program_behaves(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    clew.save(hall(4), "hall.json")
    Path("mouse").mkdir()
    Path("mouse/steps.txt").write_text("3")

    def result(code, *options):
        Path("mouse/Main.py").write_text(f"import API\nprint('chatter')\n{code}")
        status = main(["mouse", "mouse/Main.py", "hall.json", "--json", *options])
        printed, remarks = capfd.readouterr()
        assert "chatter" in remarks
        return status, *map(json.loads(printed).get, ("reached", "ended", "distance"))

    assert result("API.moveForward(int(open('steps.txt').read()))") == (0, True, "finished", 3)
    assert result("API.moveForward(3)\nwhile True: pass", "--seconds", "0.3") == (0, True, "time", 3)
    stubborn = "while True:\n    try: API.turnLeft()\n    except: pass"
    assert result(stubborn, "--moves", "9") == (1, False, "limit", 0)
