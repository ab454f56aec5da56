"""One maze, typed in the many ways that people type mazes."""

import json
import re

import numpy as np
import pytest

import clew
from clew import MazeError
from clew.formats import Hints, Unclear, read

START, GOAL = (5, 1), (1, 11)


@pytest.fixture(params=["backtracker", "kruskal", "binary-tree"])
def walls(request):
    return clew.generate(6, 4, algorithm=request.param, seed=2).to_blocks()


def cells(walls, symbols, ends=(START, GOAL)):
    """Rows of symbols; `symbols` are floor and wall, and then those of the ends."""
    rows = [[symbols[int(wall)] for wall in row] for row in walls]
    for symbol, (row, column) in zip(symbols[2:], ends, strict=False):
        rows[row][column] = symbol
    return rows


def typed(walls, symbols, separator="", row="{}", ends=(START, GOAL)):
    return "".join(row.format(separator.join(line)) + "\n" for line in cells(walls, symbols, ends))


def opened(text, **hints):
    return read(text.encode(), Hints(**hints))


def assert_opens(text, walls, start=START, goal=GOAL):
    maze = opened(text).maze
    assert np.array_equal(maze.to_blocks(), walls)
    assert [maze.block_place(end) for end in (maze.start, *maze.goals)] == [start, goal]


@pytest.mark.parametrize("separator", ["", " ", ",", ", ", ";", "\t"])
@pytest.mark.parametrize(
    "symbols",
    [
        *(".#SE", " #AB", " %P.", "OXSG", "-#ST", "01SF", "0123", "01me", " █SE", " *SE", ".WsE", "_#SF"),
        *("*xse", " #OX", ".#RC", "⬜🧱🚩🏁", "1023", "02S9", " @SE", " +SE", "-*SX"),
    ],
)
def test_symbols_and_separators(walls, symbols, separator):

    assert_opens(typed(walls, symbols, separator), walls)


@pytest.mark.parametrize(
    ("symbols", "separator"),
    [
        (["0", "-1", "1", "2"], " "),
        (["", "x", "S", "G"], ","),
        (["0", "1", "200", "201"], ","),
        ([" 0", "-1", " 2", " 3"], " "),
        (["0.0", "1.0", "2.0", "3.0"], ","),
        ([f"{value:.18e}" for value in range(4)], " "),
        (['"0"', '"1"', '"S"', '"E"'], ","),
        (["FALSE", "TRUE", "S", "E"], ";"),
        (["path", "wall", "start", "goal"], ","),
        (["  ", "██", "S ", " E"], ""),
        (["  ", "##", "SS", "EE"], ""),
        (["   ", "XXX", " S ", " E "], ""),
        ("01SE", " | "),
    ],
)
def test_longer_symbols(walls, symbols, separator):
    assert_opens(typed(walls, symbols, separator), walls)


@pytest.mark.parametrize("form", [(" #SE", ""), (".#SE", ""), ("01SE", ""), ("0123", " "), ("0123", ",")])
@pytest.mark.parametrize(
    "wrap",
    [
        "Maze 1\n======\n{}",
        "Test\n{}\nDue on Friday at 10, 11 or 12.\n",
        "Level 3\n-------------\n\n{}\n\n\n",
        "# A small maze\n# by 2 of us\n{}# the end\n",
        "迷宫 1\n{}",
        "```text\n{}```\n",
        'maze = """\\\n{}"""\nprint(maze)\n',
        "9 13\n{}",
        "13,9\n{}",
        "13x9\n{}",
        "9\n13\n{}",
        "1\n9 13\n{}0 0\n",
        "rows: 9\ncolumns: 13\n{}",
        "From (5,1) to (1,11), that's all:\n{}",
    ],
)
def test_titles_headers_and_prose(walls, form, wrap):
    assert_opens(wrap.format(typed(walls, *form)), walls)


@pytest.mark.parametrize("form", [(" #SE", ""), (".#SE", ""), ("0123", " "), ("0123", ",")])
@pytest.mark.parametrize("row", ["    {}", "\t{}", "{}  ", "{}\r", "{}\n", "{}\r\r", "{}  // a row"])
def test_margins_and_line_endings(walls, form, row):
    assert_opens(typed(walls, *form, row), walls)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encodings(walls, encoding):
    assert np.array_equal(read(typed(walls, " █SE").encode(encoding)).maze.to_blocks(), walls)


def test_programs(walls):
    rows = cells(walls, [0, 1, 2, 3])
    numbered = "".join(f"{at}," + ",".join(map(str, row)) + "\n" for at, row in enumerate(rows))
    strings = ["".join(row) for row in cells(walls, " #SE")]
    for text in (
        "#include <stdio.h>\n/* it's {1, 2, 3} */\nint maze[9][13] = {\n"
        + typed(walls, "0123", ", ", "  {{{}}}, // row")
        + '};\nint dx[] = {0, 1, 0, -1}, dy[] = {1, 0, -1, 0};\nint main() { puts("Solving"); }',
        "int[][] maze = {\n" + typed(walls, "0123", ",", "new int[] {{{}}},") + "};",
        "char m[][13] = {\n" + typed(walls, ["' '", "'#'", "'S'", "'E'"], ",", "{{{}}},") + "};",
        "int flat[] = {\n" + typed(walls, "0123", ",", "  {},") + "};",
        "MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]\nmaze = " + str(rows) + "  # the maze\n",
        "maze = [\n" + typed(walls, " #SE", "", '    list("{}"),') + ']\nprint("No way out")',
        "String maze =\n" + typed(walls, " #SE", "", '"{}\\n" +'),
        'maze = """' + "\n".join(strings) + '"""',
        str(np.array(rows)),
        repr(np.array(rows, float)),
        typed(walls, "0123", ", ", "[{}]"),
        json.dumps({"name": "first", "grid": rows}, indent=2),
        json.dumps(strings),
        json.dumps({"maze": walls.tolist(), "start": START, "end": GOAL}),
        json.dumps({"maze": walls.tolist(), "start": START, "exit": GOAL}, indent=4),
        json.dumps({"start": {"x": 1, "y": 5}, "goal": {"x": 11, "y": 1}, "maze": walls.tolist()}),
        "," + ",".join(map(str, range(13))) + "\n" + numbered,
    ):
        assert_opens(text, walls)


@pytest.mark.parametrize(
    "wrap", ["9 13\n5 1\n1 11\n{}", "13 9\n1 5\n11 1\n{}", "13 9 5 1 1 11\n{}", "{}Start: 5,1\nGoal: 1,11\n"]
)
@pytest.mark.parametrize("form", [(" *", ""), ("01", " ")])
def test_ends_given_in_numbers(walls, wrap, form):
    assert_opens(wrap.format(typed(walls, *form)), walls)


def test_numbers_that_fit_two_ways_are_asked_about(walls):
    text = "13 9\n1 3\n7 5\n" + typed(walls, " #")
    with pytest.raises(Unclear, match="row and column, or x and y") as raised:
        opened(text)
    starts = [read(text.encode(), hints).maze.start for hints in raised.value.choices.values()]
    assert starts[:2] == [(1, 3), (3, 1)]


@pytest.mark.parametrize("form", [(" #SE", ""), (".#SE", ""), ("01SE", ","), (["", "x", "S", "E"], ",")])
def test_no_outer_wall(walls, form):
    inner, ends = walls[1:-1, 1:-1], [(4, 0), (0, 10)]
    assert_opens(typed(inner, *form, ends=ends), inner, *ends)


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("row", ["{}", "{} ", "    {}"])
def test_a_blank_side_of_a_maze_with_no_outer_wall_is_floor(turns, row):
    walls = [[0, 0, 0, 0, 0], [1, 1, 0, 1, 0], [0, 0, 0, 1, 0], [0, 1, 1, 1, 0], [0, 0, 0, 1, 0]]
    inner = np.rot90(walls, turns)
    assert np.array_equal(opened(typed(inner, " #", row=row)).maze.to_blocks(), inner)


def test_the_padding_round_an_open_field_is_floor():
    rows = ["     #    ", "  S  #### ", "     #    ", "  ####  E "]
    assert_opens("\n".join(rows), np.array([[mark == "#" for mark in row] for row in rows]), (1, 2), (3, 8))


def test_unmarked_ends(walls):
    assert_opens(typed(walls, " #"), walls, (1, 1), (7, 11))
    walls[0, 9] = walls[3, 12] = False
    assert_opens(re.sub(" +\n", "\n", typed(walls, " #")), walls, (0, 9), (3, 12))
    assert_opens(typed(walls, "10", ","), walls, (0, 9), (3, 12))
    assert opened(typed(walls, " #S")).maze.goals == ((0, 9), (3, 12))
    assert opened(typed(walls, " #"), start=(3, 3)).maze.goals == ((3, 12),)


def test_a_wide_gap_counts_once():
    reading = opened("#   ###\n#     #\n#     #\n#### ##\n")
    assert (reading.maze.start, reading.maze.goals) == ((0, 2), ((3, 4),))
    assert reading.ends == "the two gaps in the outer wall"


@pytest.mark.parametrize("symbol", "*.o")
def test_the_tips_of_a_drawn_route_are_the_ends(walls, symbol):
    path = clew.solve(clew.Maze.from_blocks(walls, START, [GOAL])).path
    assert_opens(typed(walls, " #" + symbol * len(path), ends=path), walls)


def test_pacman_eats_the_nearest_dot_and_ignores_ghosts():
    maze = opened("%%%%%%%\n%P G..%\n%o%%%G%\n%%%%%%%\n").maze
    assert (maze.start, maze.goals) == ((1, 1), ((1, 4), (1, 5)))
    assert maze.inside.sum() == 7


RAT = "1 0 0 0\n1 1 0 1\n0 1 0 0\n1 1 1 1\n"


def test_one_may_be_floor():
    assert opened("1 0 0\n1 1 0\n0 1 1\n").wall == "0"
    for reading in (opened(RAT), opened("// 1 = open, 0 = blocked\n" + RAT)):
        assert (reading.wall, clew.solve(reading.maze).moves) == ("0", 6)
    larger = opened("1 0 0 1 1\n1 1 1 1 1\n0 0 0 1 0\n1 1 1 1 0\n1 0 0 1 1\n")
    assert (larger.wall, larger.other_walls) == ("0", ("1",))


def test_floor_that_runs_round_a_small_maze_is_not_taken_for_its_wall():
    with pytest.raises(Unclear, match="more than one way"):
        opened("11011\n10011\n11111\n10101\n11101\n")


def test_a_grid_four_wide_is_not_a_matrix_file():
    for text in ("3 4\n0 0 1 0\n0 1 0 0\n0 0 0 0\n", "4 4\n1 1 1 1\n1 0 0 1\n1 0 1 1\n1 S E 1\n"):
        assert opened(text).maze.width == 4


def test_floor_round_the_edge_of_a_maze_is_not_its_outer_wall():
    text = "0 0 0 0 0\n0 1 0 1 1\n0 1 0 0 0\n0 1 1 1 1\n0 0 0 0 0\n"
    assert opened(text).wall == "1"


def test_obstacles_in_an_open_room_are_walls():
    walls = np.zeros((8, 8), bool)
    walls[2, 2] = walls[5, 3:6] = True
    assert_opens(typed(walls, "01", " "), walls, (0, 0), (7, 7))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("Dear all,\nthe maze is late.\n", "No maze"),
        ("name,age,town\nAda,36,London\nBo,41,Oslo\n", "No maze|not a maze"),
        ("Page one\n\x0c\nPage two\n", "No maze"),
        ("%PDF-1.7\n", "cannot read a PDF"),
        ("PK\3\4\0", "ZIP"),
        ("%PDF\0\1\2binary", "neither text"),
        ("#####\n#S..#\n#.#.\n#E..#\n#####\n", "Line 3 has 4 columns"),
        ("#####\n#S  #\n####\n#  E#\n#####\n", "Line 3 has 4 columns"),
        ("1,1,1,1,1\n1,0,0,0,1\n1,0,,0,1\n1,1,1,1,1\n", "Line 3, column 3"),
        ("1,1,1,1,1\n1,0,0,0,1\n1,0,1,0\n1,1,1,1,1\n", "Line 3"),
        ("5 5\n#####\n#S.E#\n#####\n", "Line 1 says '5 5'.* 3 rows"),
        ("#####\n#S#E#\n#####\n\n#####\n#E S#\n#####\n", "holds 2 mazes"),
        ("#####\n#S  #\n#####\n\n#####\n# #E#\n#####\n", "holds 2 mazes"),
        ('1,5,20,"1,001"\n5,1.5,1,20\n7,"1,200",2,1\n', "Line 1: is 1,001 a thousand"),
        ("1;5;20\n5;1.001;1\n20;1,5;5\n", "Line 2: is 1.001 a thousand"),
        ("1;5;20\n5;1.001;1\n20;1;5\n", "Line 2: is 1.001 a thousand"),
        ("1\t5\t20\n5\t1\t1\n20\t12,500\t5\n", "Line 3: is 12,500 a thousand"),
        ("#####\n#S..#\n#.#.#\n#...#\n#####E\n", "Line 5 has 6 columns"),
        ("[[1,1,1,1],\n[1,0,0,1],\n[1,0,1],\n[1,1,1,1]]", "Line 3 has 3 columns"),
        ("#####\n#S.S#\n#.E.#\n#####\n", "More than one start"),
        ("###\n###\n###\n", "no floor"),
        ("3 3\n0 0 0\n0 7 0\n0 0 0\n0 0 2 2\n", "Line 3, column 2: '7'"),
        ("3 2\n0 0 0\n0 1\n0 0 1 2\n", "Line 3 has 2 values"),
        ("3 3\n0 0 0\n0 1 0\n0 0 2 2\n", "height of 3.* 2 rows"),
        ("3 2\n0 0 0\n0 1 0\n0 0 1 1\n", "Line 4: .*the goal is in a wall"),
        ("3 2\n0 0 0\n0 1 0\n-1 0 0 1\n", "Line 4: .*the start is outside"),
        ("90000 90000\n0 0\n0 0 1 1\n", "Line 1: The width"),
        ("0 1\n" * 60_000, "too many lines"),
        ("+--+--+\n|     |\n+- +  +\n|     |\n+--+--+\n", "Line 3, column 2: this wall"),
        ("+---+---+\n| a | b |\n+---+---+\n| 1 | 2 |\n+---+---+\n", "a table"),
        ("(1,1)->(1,2)->(2,2)->(3,2)\n", "No maze"),
    ],
    ids=lambda value: value[:24],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(MazeError, match=message):
        opened(text)


MATRIX = "3 2\n0 1 0\n0 0 0\n0 0 0 2\n"


@pytest.mark.parametrize(
    "text",
    [
        MATRIX,
        MATRIX.replace("3 2", "2 3"),
        MATRIX.replace(" ", "\t").replace("\n", "\r\n"),
        "Maze 7\n\n" + MATRIX.replace(" ", ", ") + "\nGood luck\n",
        "3;2;;\n0;1;0;\n0;0;0;\n0;0;0;2\n;;;\n",
        "3 2 # size\n\n010\n000\n\n0 0 0 2 # ends",
    ],
)
def test_the_matrix_file_gains_an_outer_wall(text):
    walls = np.pad([[0, 1, 0], [0, 0, 0]], 1, constant_values=1)
    assert_opens(text, walls, (1, 1), (1, 3))


def test_a_bad_goal_can_be_overridden():
    reading = opened(MATRIX.replace("0 0 0 2", "0 0 9 9"), goals=((2, 2),))
    assert reading.maze.goals == ((2, 2),)
    assert reading.ends == "the start is marked in the file, and the goal is chosen by you"


def drawn(walls, post, lid, rows_per_cell=1):
    lines = []
    for at, row in enumerate(cells(walls, [0, 1, "S", "E"])):
        odd, even = (" " * len(lid), "|") if at % 2 else (lid, post)
        line = "".join(
            (odd if block == 1 else str(block or "").center(len(lid)))
            if column % 2
            else (even if block else " ")
            for column, block in enumerate(row)
        )
        lines += [line] + [re.sub("[SE]", " ", line)] * (rows_per_cell - 1) * (at % 2)
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("wrap", ["{}", "My maze\n-------\n{}\nGo left - or right | not.\n", "4 6\n{}"])
@pytest.mark.parametrize(
    "style",
    [("+", "-"), ("+", "--"), ("o", "---"), (".", "---"), (" ", "-"), ("+", " - "), ("+", "=====", 2)],
)
def test_line_drawings(walls, style, wrap):
    assert_opens(wrap.format(drawn(walls, *style)), walls)


def boxed(walls):
    padded = np.pad(walls, 1).astype(int)
    arms = (padded[:-2, 1:-1] + 2 * padded[1:-1, 2:] + 4 * padded[2:, 1:-1] + 8 * padded[1:-1, :-2]) * walls
    return np.array(list(" ╵╶└╷│┌├╴┘─┴┐┤┬┼"))[arms]


@pytest.mark.parametrize("window", [np.s_[:, :], np.s_[::2, :], np.s_[::2, ::2]])
def test_box_drawings(walls, window):
    assert_opens("\n".join(map("".join, boxed(walls)[window])), walls, (1, 1), (7, 11))


def test_underscore_drawings(walls):
    text = " _" * 6 + "\n"
    for sides, feet in zip(walls[1::2, 2::2], walls[2::2, 1::2], strict=True):
        text += "|" + "".join(
            " _"[int(foot)] + " |"[int(side)] for foot, side in zip(feet, sides, strict=True)
        )
        text += "\n"
    assert_opens(text, walls, (1, 1), (7, 11))


def test_strokes_off_the_lattice_are_blocks():
    reading = opened("+------+\n|S |   |\n|  +-+ |\n|     E|\n+------+\n")
    assert (reading.format, clew.solve(reading.maze).moves) == ("grid", 7)


def test_a_route_drawn_with_strokes_is_not_wall():
    maze = opened("+---+---+\n| S---+ |\n+---+ | +\n| E---+ |\n+---+---+\n").maze
    assert clew.solve(maze).path == [(0, 0), (0, 1), (1, 1), (1, 0)]
