import csv
import io
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

import clew
from clew.cli import main
from clew.student import STARTER, homework
from clew.student.program import Program
from core.test_student import ASTAR

MAZES = homework.standard_mazes()
SMALL = {title: maze for title, maze in MAZES.items() if title != "Large"}
DEPTH_FIRST = STARTER.replace("popleft", "pop")
ENDLESS = "def solve(maze):\n    while True:\n        pass\n"
only_on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits")


def failures(code, require):
    marks = homework.marks(SMALL, Program(code), require)
    return [title for title, mark in zip(SMALL, marks, strict=True) if mark.fault]


@pytest.mark.parametrize(
    ("code", "require", "smallest"),
    [
        (STARTER, "fewest", None),
        (STARTER, "cheapest", "Terrain"),
        (ASTAR, "cheapest", None),
        (ASTAR, "fewest", "Terrain"),
        (DEPTH_FIRST, "any", None),
        (DEPTH_FIRST, "fewest", "Several goals"),
        (STARTER.replace("cell in maze.goals", "cell == maze.goals[0]"), "fewest", "Several goals"),
        (STARTER.replace("while frontier", "while True"), "any", "No route"),
        (STARTER.replace("if cell in", "if cell != maze.start and cell in"), "any", "Start on the goal"),
        (
            STARTER.replace("if neighbour not", "if sum(neighbour) - sum(cell) in (1, -1) and neighbour not"),
            "any",
            "Hexagons",
        ),
    ],
    ids=range(10),
)
def test_each_usual_mistake_fails_first_on_the_maze_that_is_meant_for_it(code, require, smallest):
    assert next(iter(failures(code, require)), None) == smallest


def test_variables_at_the_top_of_a_file_start_afresh_for_each_maze():
    assert (
        failures(
            "runs = []\n"
            + STARTER.replace("    came_from =", "    assert not runs; runs.append(1)\n    came_from ="),
            "any",
        )
        == []
    )


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    clew.save(SMALL["Loops"], "loops.json")

    def run(files, *arguments):
        for name, code in files.items():
            Path(name).parent.mkdir(exist_ok=True, parents=True)
            Path(name).write_bytes(code if isinstance(code, bytes) else code.encode())
        return main(["check", *arguments]), "".join(capsys.readouterr()[:1])

    return run


def test_a_right_solver_passes_however_its_file_was_saved_and_whatever_it_prints(check):
    code = "print('null'); import os; os.write(1, b'x')\n" + STARTER + "if __name__ == '__main__': input()"
    status, report = check({"solver.py": code.replace("\n", "\r\n").encode("utf-16")}, "solver.py")
    assert status == 0 and report.count("\npass") == len(MAZES) and "null" not in report


def test_the_report_names_the_smallest_failure_and_can_save_it(check):
    status, report = check(
        {"s.py": STARTER.replace("while frontier", "while True")}, "s.py", "--failing", "f.json"
    )
    assert status == 1 and 'fails is "No route"' in report and "IndexError" in report
    assert clew.load("f.json") == MAZES["No route"]


@pytest.mark.parametrize(
    ("code", "said"),
    [
        (ENDLESS, "stopped on line 2 after 0.3 seconds"),
        ("import time\ntime.sleep(99)", "after 0.3 seconds"),
        ("sum(range(10**15))", "stopped after 0.3 seconds"),
        ("import os\nos._exit(0)", "ended or crashed Python"),
    ],
)
def test_a_file_is_stopped_at_its_first_time_out(check, monkeypatch, code, said):
    monkeypatch.setattr("clew.cli.isolation.GRACE_SECONDS", 1)
    status, report = check({"s.py": code}, "s.py", "--seconds", "0.3")
    assert status == 1 and said in report and report.count("Not run.") == len(MAZES) - 1


@only_on_linux
def test_memory_is_limited(check):
    code = "hoard = bytearray(100 << 20)\n" + STARTER
    status, report = check({"s.py": code}, "s.py", "--megabytes", "64", "--maze", "loops.json")
    assert status == 1 and "may use up to 64 MB" in report
    assert check({}, "s.py", "--maze", "loops.json")[0] == 0


def is_alive(pid):
    status = Path(f"/proc/{pid}/stat")
    return status.exists() and ") Z" not in status.read_text()


def await_that(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@only_on_linux
def test_no_process_outlives_the_command(check):
    starter = "import subprocess\nopen('pid', 'w').write(str(subprocess.Popen(['sleep', '60']).pid))\n"
    assert check({"s.py": starter + STARTER}, "s.py", "--maze", "loops.json")[0] == 0
    await_that(lambda: not is_alive(Path("pid").read_text()))

    Path("s.py").write_text("import os\nopen('own', 'w').write(str(os.getpid()))\n" + ENDLESS)
    environment = {**os.environ, "PYTHONPATH": str(Path(clew.__file__).parents[1])}
    with subprocess.Popen([sys.executable, "-m", "clew", "check", "s.py"], env=environment) as command:
        await_that(lambda: Path("own").exists() and Path("own").read_text())
        command.kill()
    await_that(lambda: not is_alive(Path("own").read_text()))


def test_a_file_named_like_a_library_spoils_no_other(check):
    files = dict.fromkeys(("pickle.py", "signal.py", "random.py"), "raise SystemExit")
    _, table = check({**files, "good.py": "import random\n" + STARTER}, ".", "--maze", "loops.json")
    assert "good.py,pass" in table


def test_a_folder_gives_a_table_in_which_text_stays_text(check):
    files = {
        "class/=1+1.py": "raise SystemExit('a;=2+2,\\x1b[2J\\r\\n@x')",
        "class/collections.py": DEPTH_FIRST,
        "class/zoë/solver.py": "from helper import solve",
        "class/zoë/helper.py": STARTER,
        "class/__MACOSX/._zoë.py": b"\0",
    }
    status, printed = check(files, "class", "--maze", "loops.json")
    assert check({}, "class", "--maze", "loops.json", "-o", "marks.csv") == (1, "") and status == 1
    assert Path("marks.csv").read_text(encoding="utf-8-sig").splitlines() == printed.splitlines()
    rows = list(csv.DictReader(io.StringIO(printed)))
    assert [(row["File"], row["Result"], row["loops.json"]) for row in rows] == [
        ("'=1+1.py", "fail", "error"),
        ("collections.py", "fail", "too long"),
        ("zoë/solver.py", "pass", "pass"),
    ]
    assert "\x1b" not in printed and ";=" not in printed


@pytest.mark.parametrize(
    "arguments",
    [
        ["missing.py"],
        ["s.py", "--require", "best"],
        ["s.py", "-o", "s.py"],
        ["s.py", "--maze", "missing.txt"],
        ["s.py", "--failing", "maze.what"],
    ],
)
def test_bad_input_is_refused_before_anything_runs(check, arguments):
    code = "open('ran', 'w')"
    assert check({"s.py": code}, *arguments) == (2, "")
    assert Path("s.py").read_text() == code and not Path("ran").exists()
