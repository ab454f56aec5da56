import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
from PIL import Image

import clew
from clew import formats
from clew.cli import SUBCOMMANDS, main
from clew.generators import GENERATORS
from clew.generators.masks import OUTLINES, stencil_from_text
from clew.grids import SHAPES
from clew.link import decode
from clew.solvers import SOLVERS
from frozen_table import walls_hash
from oracles import least_cost, moves_of

COMMAND = [sys.executable, "-m", "clew"]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(Path(clew.__file__).parents[1])}
FILES = {
    "five.txt": "5 5\n0 0 0 0 0\n1 0 1 0 1\n0 0 1 1 1\n0 1 0 0 0\n0 0 0 1 0\n0 0 4 4\n",
    "shut.txt": "3 1\n0 1 0\n0 0 0 2\n",
    "room.txt": "5 5\n" + "0 0 0 0 0\n" * 5 + "0 0 2 2\n",
    "short-row.txt": "3 3\n0 0 0\n0 1\n0 0 0\n0 0 2 2\n",
    "letter.txt": "3 3\n0 0 0\n0 1 0\n0 x 0\n0 0 2 2\n",
    "unclear.txt": "11011\n10011\n11111\n10101\n11101\n",
    "empty.txt": "",
    "broken.json": '{"format": "clew-maze",\n"version": }',
    "open.map": "type octile\nheight 2\nwidth 3\nmap\n...\n...\n",
    "good.scen": "version 1\n0 maps/open.map 3 2 0 0 2 1 2.41421356\n",
    "wrong.scen": "version 1\n0 open.map 3 2 0 0 2 0 2\n0 open.map 3 2 0 0 2 1 9\n",
    "lost.scen": "version 1\n0 lost.map 3 2 0 0 2 0 2\n",
    "nameless.scen": "version 1\n0 / 3 2 0 0 2 0 2\n",
}
FIVE_BY_FIVE = """\
1 1 1 1 1 1 1
1 0 0 0 0 0 1
1 1 0 1 0 1 1
1 0 0 1 1 1 1
1 0 1 0 0 0 1
1 0 0 0 1 0 1
1 1 1 1 1 1 1
(1,1)->(1,2)->(2,2)->(3,2)->(3,1)->(4,1)->(5,1)->(5,2)->(5,3)->(4,3)->(4,4)->(4,5)->(5,5)
"""


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(tmp_path, monkeypatch, capsysbinary):
    """Runs a command line in a folder that holds `FILES`. Any traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    for name, text in FILES.items():
        Path(name).write_text(text)

    def run(line):
        try:
            status = main(shlex.split(line))
        except SystemExit as stop:
            status = stop.code
        return Result(status, *(stream.decode(errors="replace") for stream in capsysbinary.readouterr()))

    return run


def identity(maze):
    return maze.shape, walls_hash(maze), maze.start, maze.goals


@pytest.mark.parametrize(
    ("line", "status", "ending"),
    [
        ("solve five.txt --solver dfs", 0, FIVE_BY_FIVE),
        ("solve shut.txt", 1, "\nNo solution\n"),
        ("solve missing.txt", 2, ""),
        ("solve room.txt --solver wall-follower", 3, "There may still be a route.\n"),
    ],
)
def test_the_process_exits_with_the_documented_status(run, line, status, ending):
    done = subprocess.run([*COMMAND, *line.split()], capture_output=True, text=True, env=ENVIRONMENT)
    assert done.returncode == status and done.stdout.endswith(ending) and "Traceback" not in done.stderr


def test_a_reader_that_stops_early_causes_no_noise():
    line = [*COMMAND, "generate", "--size", "400", "--to", "csv"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=ENVIRONMENT) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_output_that_can_only_be_ascii_still_works():
    ascii_only = {**ENVIRONMENT, "PYTHONIOENCODING": "ascii"}
    assert subprocess.check_output([*COMMAND, "generate", "--size", "99"], env=ascii_only).startswith(
        b"A maze of 99?99"
    )


def test_the_five_by_five_maze(run):
    status, out, err = run("solve five.txt --solver dfs")
    assert (status, out) == (0, FIVE_BY_FIVE)
    assert "Matrix file, 7×7 blocks" in err and "Solved in 12 moves (blocks)." in err


def test_past_130_blocks_a_summary_stands_for_the_matrix(run):
    for side, lines in (130, 131), (131, 2):
        clew.save(clew.Maze.from_blocks(np.zeros((side, 3))), "tall.json")
        out = run("solve tall.json").out.splitlines()
        assert len(out) == lines and out[-1].endswith(f"->({side - 1},2)")
    assert out[0] == "A maze of 3×131 blocks: start (0,0), goal (130,2)."


@pytest.mark.parametrize(
    ("line", "status", "expected"),
    [
        ("five.txt", 0, {"solvable": True, "unit": "block", "moves": 12, "cost": 12, "optimal": True}),
        ("shut.txt", 1, {"solvable": False, "moves": None, "cost": None, "path": []}),
        ("room.txt --solver wall-follower", 3, {"solvable": None, "moves": None, "path": []}),
        ("room.txt --solver dfs", 0, {"optimal": False}),
        ("room.txt --diagonals", 0, {"path": [[1, 1], [2, 2], [3, 3]], "cost": pytest.approx(8**0.5)}),
        ("five.txt --start 1,5 --goal 5,5 --goal '(2, 4)'", 0, {"path": [[1, 5], [1, 4], [2, 4]]}),
        ("five.txt --goal 1,1", 0, {"moves": 0, "path": [[1, 1]]}),
        ("unclear.txt --wall 0 --format grid", 0, {"moves": 8, "wall": "0", "format": "grid"}),
        ("five.txt -o five.png", 0, {"moves": 12}),
    ],
)
def test_json_is_one_object(run, line, status, expected):
    result = run(f"solve {line} --json")
    found = json.loads(result.out)
    assert result.status == status and {name: found[name] for name in expected} == expected


@pytest.mark.parametrize("shape", SHAPES)
def test_without_a_solver_the_route_is_a_cheapest_one(run, shape):
    run(f"generate --size 12 --shape {shape} --loops 1 --terrain 0.5 --goals 2 -o m.json")
    maze, found = clew.load("m.json"), json.loads(run("solve m.json --json").out)
    assert (found["unit"], found["cost"]) == ("cell", least_cost(maze, moves_of(maze)))


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_can_be_named(run, solver):
    assert run(f"solve five.txt --solver {solver}").out == FIVE_BY_FIVE


def test_the_analysis_is_shown(run):
    assert "Dead ends: 4\n" in run("solve five.txt --analyse").err
    assert json.loads(run("solve five.txt --analyse --json").out)["analysis"]["junctions"] == 2


def test_the_analysis_of_a_maze_of_contest_size_checks_the_rules(run):
    run("generate --algorithm micromouse -o legal.json")
    run("generate --size 16 -o plain.json")
    assert "Contest rules: All are met." in run("solve legal.json --analyse").err
    assert "There is only one route." in run("solve plain.json --analyse").err


def test_the_flags_offered_for_an_unclear_file_settle_it(run):
    status, _, err = run("solve unclear.txt")
    offers = [line.rpartition(": ")[2] for line in err.splitlines() if line.startswith("  ")]
    assert status == 2 and len(offers) == 2
    assert {run(f"solve unclear.txt {flags}").status for flags in offers} <= {0, 1}


def test_scenarios_are_run_and_disagreements_listed(run):
    assert run("solve good.scen")[:2] == (0, "1 of 1 scenario agree with the published lengths.\n")
    assert run("solve lost.scen --map open.map").status == 0
    status, out, err = run("solve wrong.scen --json")
    assert (status, json.loads(out)) == (1, {"scenarios": 2, "agreed": 1})
    assert err.startswith("Line 3: the published length is 9.")


@pytest.mark.parametrize(
    ("options", "settings"),
    [
        ("", {}),
        ("--algorithm growing-tree --mix 0.9 --seed 5", {"algorithm": "growing-tree", "mix": 0.9, "seed": 5}),
        ("--shape hex --loops 0.3 --terrain 0.2", {"shape": "hex", "loops": 0.3, "terrain": 0.2}),
        ("--ends farthest --goals 3", {"ends": "farthest", "goals": 3}),
        ("--mask heart --difficulty hard", {"mask": "heart", "difficulty": "hard"}),
        ("--mask-text Hi", {"mask": stencil_from_text("Hi")}),
        ("--mask-picture eye.png", {"mask": np.eye(8)}),
        ("--start 2,3 --goal 0,0 --goal 4,4", {"start": (2, 3), "goals": [(0, 0), (4, 4)]}),
    ],
)
def test_generate_makes_the_librarys_maze(run, options, settings):
    Image.fromarray(~np.eye(8, dtype=bool)).save("eye.png")
    assert run(f"generate --size 18x12 {options} -o m.json") == (0, "", "")
    assert identity(clew.load("m.json")) == identity(clew.generate(18, 12, **settings))


def test_generate_prints_without_a_file(run):
    assert np.array_equal(np.loadtxt(run("generate").out.splitlines()), clew.generate(20, 20).to_blocks())
    assert run("generate --size 2x1 --solve").out == "1 1 1 1 1\n1 0 0 0 1\n1 1 1 1 1\n(1,1)->(1,2)->(1,3)\n"
    assert run("generate --size 5 --shape polar").out == "A polar maze of 5 rings: start (4,0), goal (0,0).\n"


def test_over_terrain_the_bmp_has_the_route_that_the_page_has(run):
    run("generate --size 16x13 --seed 22 --mask heart --loops 0.3 --terrain 0.4 --solve -o m.bmp")
    work, _ = decode("v=1&size=16x13&algorithm=division&seed=22&mask=heart&loops=0.3&terrain=0.4")
    assert Path("m.bmp").read_bytes() == formats.write(work.maze, "bmp", work.solution)


@pytest.mark.parametrize("files", ["five.txt room.txt", "five.txt --mazes room.txt", "five.txt,room.txt"])
def test_a_book_takes_every_maze_file_given(run, files):
    assert run(f"book -o b.zip --mazes {files}").err == "Wrote b.zip: 2 puzzles with answers.\n"


@pytest.mark.parametrize(
    "line", ["generate --algorithm dungeon --mask-text Ada", "book --count 1 --paper 6x9 --hidden-text Ada"]
)
def test_a_short_name_fits_at_the_size_that_clew_chooses(run, line):
    assert run(f"{line} -o m.pdf").status == 0


def test_the_bmp_shows_the_maze_and_its_route_as_the_page_does(run):
    assert run("generate --size 30x20 --algorithm division --seed 1 --loops 0.2 --solve -o m.bmp").status == 0
    work, _ = decode("v=1&size=30x20&algorithm=division&seed=1&loops=0.2")
    assert Path("m.bmp").read_bytes() == formats.write(work.maze, "bmp", work.solution)
    pixels = np.asarray(Image.open("m.bmp"))
    assert np.array_equal((pixels == (0xB0, 0xB0, 0xF0)).all(axis=2), work.maze.to_blocks())
    assert (pixels == 0).all(axis=2).sum() == 2 * work.solution.moves + 1


def test_the_style_options_reach_the_picture(run):
    colours = "--wall-colour '#f00' --floor-colour '#00ff00' --route-colour '#0000ff'"
    run(f"solve five.txt --scale 3 {colours} -o m.bmp")
    picture = Image.open("m.bmp")
    assert picture.size == (21, 21)
    assert [picture.getpixel(at) for at in [(0, 0), (16, 4), (7, 7)]] == [
        (255, 0, 0),
        (0, 255, 0),
        (0, 0, 255),
    ]
    thin, thick = (run(f"generate --to svg --thickness {share}").out for share in (0.1, 0.3))
    assert "<svg" in thin and thin != thick


@pytest.mark.parametrize("name", formats.WRITERS)
def test_every_format_is_written_by_extension_or_by_name(run, name):
    maze, path = clew.generate(4, 4), f"m{formats.WRITERS[name].extensions[0].upper()}"
    expected = formats.write(maze, name, clew.solve(maze))
    for options, written in (f"-o {path}", path), (f"--to {name} -o other.bmp", "other.bmp"):
        assert run(f"generate --size 4 --solve {options}").status == 0
        assert Path(written).read_bytes() == expected
    assert run(f"generate --size 4 --solve --to {name}").out == expected.decode(errors="replace")


def test_asking_for_the_route_alone_solves_the_maze(run):
    assert run("generate --size 2x1 --to route").out == "(0,0)->(0,1)\n"


def test_no_route_to_write_is_a_result_and_not_bad_input(run):
    assert run("solve shut.txt -o m.route").status == 1 and not Path("m.route").exists()
    assert run("solve shut.txt -o m.png").status == 1 and Path("m.png").exists()


def test_ends_that_cannot_be_told_are_asked_for(run):
    Path("apart.txt").write_text("#######\n## #  #\n#  # ##\n#######\n")
    status, _, err = run("solve apart.txt")
    assert status == 2 and "--start" in err
    assert run("solve apart.txt --start 1,2 --goal 2,1").status == 0


def test_a_batch_takes_successive_seeds(run):
    status, out, err = run("generate --size 6 --seed 9 --count 3 -o maze.json")
    assert (status, out) == (0, "") and "3/3" in err
    made = {path.name: identity(clew.load(path)) for path in Path().glob("maze*")}
    assert made == {f"maze-{seed:02}.json": identity(clew.generate(6, 6, seed=seed)) for seed in (9, 10, 11)}


def test_a_batch_says_if_a_solver_gave_up(run):
    line = (
        "generate --size 9 --algorithm prim --loops 1 --ends centre --solver wall-follower --count 6 -o m.txt"
    )
    assert run(line).status == 3 and len(list(Path().glob("m-*"))) == 6


def test_a_dash_is_standard_input_or_output(run):
    line = [*COMMAND, "solve", "-", "-o", "-", "--to", "route"]
    done = subprocess.run(line, input=FILES["five.txt"], capture_output=True, text=True, env=ENVIRONMENT)
    assert done.stdout == FIVE_BY_FIVE.splitlines(keepends=True)[-1] and not Path("-").exists()


@pytest.mark.parametrize("output", ["five.txt", "./five.txt", "link.txt"])
def test_the_input_is_never_overwritten(run, output):
    Path("link.txt").hardlink_to("five.txt")
    status, _, err = run(f"solve five.txt -o {output}")
    assert status == 2 and "overwrite the input" in err and Path("five.txt").read_text() == FILES["five.txt"]


def in_shell(line, **environment):
    script = line.replace("clew", shlex.join(COMMAND))
    return subprocess.run(["sh", "-c", script], capture_output=True, text=True, env=ENVIRONMENT | environment)


with_a_shell = pytest.mark.skipif(os.name != "posix", reason="needs sh")


@with_a_shell
def test_a_failed_write_keeps_the_old_file(run):
    done = in_shell("ulimit -f 8; clew generate --size 200 --to csv -o five.txt")
    assert done.returncode == 2 and "Cannot write five.txt" in done.stderr
    assert Path("five.txt").read_text() == FILES["five.txt"]
    assert {path.name for path in Path().iterdir()} == FILES.keys()


@with_a_shell
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("options", ["--size 200 --to csv", "--size 60"])
def test_a_short_write_to_standard_output_is_an_error(run, options, unbuffered):
    done = in_shell(f"ulimit -f 8; clew generate {options} > out", PYTHONUNBUFFERED=unbuffered)
    assert done.returncode == 2 and done.stderr.startswith("clew: ") and done.stderr.count("\n") == 1


@with_a_shell
def test_closed_streams_give_no_traceback(run):
    done = in_shell("clew solve five.txt >&-")
    assert (done.returncode, done.stderr) == (2, "clew: Standard output is closed.\n")
    assert in_shell("clew solve five.txt -o five.png >&-").returncode == 0
    assert in_shell("clew solve five.txt 2>&-").stdout == FIVE_BY_FIVE


def test_it_says_what_a_format_leaves_out(run):
    err = run("generate --size 6 --goals 3 --terrain 0.5 --solve -o m.txt").err
    assert all(part in err for part in ("all goals but one", "costs", "the route"))


def test_the_printed_route_keeps_to_the_printed_floor(run):
    *rows, route = run("generate --size 7x5 --solve").out.splitlines()
    places = np.array([place.strip("()").split(",") for place in route.split("->")], int)
    assert (
        not np.loadtxt(rows)[tuple(places.T)].any() and (abs(np.diff(places, axis=0)).sum(axis=1) == 1).all()
    )


@pytest.mark.parametrize("extension", ["bmp", "png", "svg", "json", "route"])
def test_a_route_with_diagonals_is_written(run, extension):
    assert run(f"solve room.txt --diagonals -o m.{extension}").status == 0 and Path(f"m.{extension}").exists()


def test_a_solvers_settings_reach_it(run):
    run("generate --size 15 --algorithm kruskal --loops 1 --terrain 0.5 -o m.json")
    found = json.loads(run("solve m.json --solver astar --heuristic euclidean --weight 9 --json").out)
    hurried = clew.solve(clew.load("m.json"), "astar", heuristic="euclidean", weight=9)
    assert (found["cost"], found["optimal"]) == (hurried.cost, False)


def test_a_batch_can_be_one_file_of_arrays(run):
    assert run("generate --size 5x4 --algorithm wilson --seed 3 --count 6 -o set.npz").status == 0
    mazes = [clew.generate(5, 4, "wilson", seed) for seed in range(3, 9)]
    assert np.array_equal(np.load("set.npz")["walls"], [maze.to_blocks() for maze in mazes])


@pytest.mark.parametrize("solver", ["", "--solver astar"])
def test_a_gif_replays_the_search_or_else_the_carving(run, solver):
    assert run(f"generate --size 6 --algorithm prim {solver} -o m.gif").status == 0
    assert Image.open("m.gif").n_frames > 10


def test_a_name_sets_the_size_unless_one_is_given(run):
    run("generate --mask-text Clew -o m.json")
    assert 40 <= clew.load("m.json").width <= 56


def test_list_and_help_name_everything(run):
    listed = {line.split()[0] for line in run("list").out.splitlines()}
    assert listed >= {*GENERATORS, *SOLVERS, *SHAPES, *OUTLINES, *formats.READERS, *formats.WRITERS}
    for command in "", *SUBCOMMANDS:
        status, out, _ = run(f"{command} --help")
        assert status == 0 and out.startswith(f"usage: clew {command}")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "required"),
        ("dance", "invalid choice"),
        ("solve missing.txt", "Cannot read missing.txt"),
        ("solve .", "Cannot read ."),
        ("solve empty.txt", "empty.txt: The file is empty"),
        ("solve short-row.txt", "short-row.txt: Line 3"),
        ("solve letter.txt", "letter.txt: Line 4"),
        ("solve broken.json", "broken.json: Line 2"),
        ("solve five.txt --start 0,0", "start (0,0) is in a wall"),
        ("solve five.txt --goal 7,1", "goal (7,1) is outside"),
        ("solve five.txt --goal here", "goal must be a row and a column"),
        ("solve five.txt --solver magic", "no solver called 'magic'"),
        ("solve five.txt --format magic", "no format called 'magic'"),
        ("solve five.txt --json --to csv", "both write to standard output"),
        ("solve lost.scen", "are for lost.map"),
        ("solve nameless.scen", "Cannot read"),
        ("solve good.scen --map missing.map", "Cannot read missing.map"),
        ("solve good.scen --solver dfs", "--solver is for a maze"),
        ("generate --size big", "size must be WIDTHxHEIGHT"),
        ("generate --size 4097x1", "from 1 to 4096"),
        ("generate --seed x", "seed must be"),
        ("generate --shape polar --algorithm eller", "cannot make polar mazes"),
        ("generate --size 600 --algorithm aldous-broder", "limited to 262,144 cells"),
        ("generate --goals 2 --goal 1,1", "not both"),
        ("generate --mask star --mask-text A", "only one of"),
        ("generate --mask-picture five.txt", "picture"),
        ("generate --size 9999 -o m.doc", "Cannot tell a format from the name 'm.doc'"),
        ("generate --shape hex -o m.txt", "holds only"),
        ("generate --size 4096 --algorithm wilson -o nowhere/m.bmp", "Cannot write"),
        ("generate --size 4096 --algorithm wilson --solver magic", "no solver"),
        ("generate --distinct", "set.npz"),
        ("generate --solver bfs --weight 3", "--weight needs one of these"),
        ("generate --weave 1 --start 0,0,1", "no tunnel is there"),
        ("book -o b.pdf --count 3 --replace 9", "no puzzle 9"),
        ("generate -o nowhere/m.bmp", "Cannot write nowhere/m.bmp"),
        ("generate -o m.bmp --scale 0", "scale must be"),
        ("generate -o m.bmp --wall-colour red", "wall colour must be"),
        ("generate --count 2", "needs a file name"),
        ("generate --count 2 --to csv -o .", "needs a file name"),
        ("generate --count 0 -o m.bmp", "count must be"),
        (f"generate --count 2 --seed {2**64 - 1} -o m.bmp", "first seed must be"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(run, line, message):
    status, out, err = run(line)
    assert (status, out) == (2, "") and message in err
    assert {path.name for path in Path().iterdir()} == FILES.keys()


@pytest.mark.parametrize("line", ["generate --size 3 -o m.png", "solve five.txt -o m.png"])
def test_no_value_of_any_option_gives_a_traceback(run, line):
    words = run(f"{line.split()[0]} --help").out.replace(",", " ").split()
    options = sorted({word for word in words if word.startswith("--") and word.replace("-", "").isalpha()})
    assert len(options) > 10
    for option in options:
        for odd in "", ".", "-1", "0", "nan", "9" * 400, "-5,1", "²":
            status, _, err = run(f"{line} {option}={odd}")
            assert status in (0, 1) or (status == 2 and err.strip())


def test_damaged_files_give_no_traceback(run):
    maze, random, statuses = clew.generate(4, 4), np.random.default_rng(1), set()
    for name in formats.WRITERS:
        data = formats.write(maze, name, clew.solve(maze))
        for at in random.integers(len(data), size=8):
            for damaged in data[:at], data[:at] + random.bytes(1) + data[at + 1 :]:
                Path("damaged").write_bytes(damaged)
                statuses.add(run("solve damaged").status)
    assert {0, 2} <= statuses <= {0, 1, 2}
