"""The legend, the kinds of text that are not a plain grid, and when Clew asks."""

import pickle
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.ndimage import label
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

import clew
from clew import MazeError
from clew.formats import Hints, Unclear, checked_legend, read
from clew.formats.legend import legend_text
from clew.formats.text.proposal import Proposal

MAZE = clew.generate(7, 5, "kruskal", seed=3)
WALLS = MAZE.to_blocks()
SIDES = {"N": WALLS[:-1:2, 1::2], "E": WALLS[1::2, 2::2], "S": WALLS[2::2, 1::2], "W": WALLS[1::2, :-1:2]}


def opened(text, **hints):
    return read(text.encode(), Hints(**hints))


def asked(text, **hints):
    with pytest.raises(Unclear) as raised:
        opened(text, **hints)
    return raised.value


def answers(text):
    """The reading that each of the question's choices gives."""
    return [read(text.encode(), hints) for hints in asked(text).choices.values()]


def roles(reading):
    return {symbol.text: symbol.role for symbol in reading.legend}


def rows(table, separator="", form="{}"):
    return "".join(form.format(separator.join(map(str, row))) + "\n" for row in table)


def symbols(walls=WALLS, floor=" ", wall="#"):
    return np.where(walls, wall, floor)


def has_walls(reading, walls=WALLS):
    return np.array_equal(reading.maze.to_blocks(), walls)


ROOM = "#######\n#S.~~.#\n#.#~~E#\n#.....#\n#######\n"


def test_the_legend_lists_every_symbol_and_any_role_can_be_changed():
    reading = opened(ROOM, legend="~=2.5")
    assert roles(reading) == {"#": "wall", ".": "floor", "~": 2.5, "S": "start", "E": "goal"}
    assert sum(symbol.occurrences for symbol in reading.legend) == 35
    assert clew.solve(reading.maze).cost == 7
    assert clew.solve(opened(ROOM, legend={"~": 1.25}).maze).cost == 5.5
    turned = opened(ROOM, legend="S=goal, E=start, ~=wall").maze
    assert (turned.start, turned.goals, clew.solve(turned).moves) == ((2, 5), ((1, 1),), 7)


def test_a_patch_of_unknown_symbols_on_the_route_is_asked_about():
    question = asked(ROOM)
    assert str(question) == "Line 2, column 4: is '~' wall or floor?"
    assert {symbol.text for symbol in question.legend} == set("#.~SE")
    assert [clew.solve(reading.maze).moves for reading in answers(ROOM)] == [5, 7]
    copy = pickle.loads(pickle.dumps(question))
    assert (str(copy), copy.choices, copy.legend) == (str(question), question.choices, question.legend)


def test_scattered_symbols_are_floor_and_the_reading_says_so():
    reading = opened("########\n#S k  m#\n# ## k #\n#m    E#\n########\n")
    assert clew.solve(reading.maze).moves == 7
    assert reading.notes == ("Taken for floor: 'k', 'm'.",)


@given(st.dictionaries(st.sampled_from([*" #=,;.", "-1", "🧱"]), st.sampled_from(["wall", "goal", 0.5, 3.0])))
def test_a_legend_survives_being_written_as_text(legend):
    assert dict(checked_legend(legend_text(legend.items()))) == legend


@pytest.mark.parametrize(
    ("legend", "message"),
    [
        ("#", "SYMBOL=ROLE"),
        ("#=lava", "role of '#'"),
        ("~=0", "above 0"),
        ("~=inf", "above 0"),
        ("q=wall", "none of"),
    ],
)
def test_a_bad_legend_is_refused(legend, message):
    with pytest.raises(MazeError, match=message):
        opened(ROOM, legend=legend)


def least_cost(costs):
    """SciPy's cheapest route between the corners; 0 is wall."""
    nodes = np.arange(costs.size).reshape(costs.shape)
    pairs = np.hstack(
        [[nodes[:, :-1].ravel(), nodes[:, 1:].ravel()], [nodes[:-1].ravel(), nodes[1:].ravel()]]
    )
    tails, heads = np.hstack([pairs, pairs[::-1]])
    graph = coo_array((costs.ravel()[heads], (tails, heads))).tocsr()
    graph.eliminate_zeros()
    return dijkstra(graph, indices=0)[-1]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("values", "separator"),
    [
        (range(1, 10), ""),
        (range(1, 10), " "),
        ([1, 5, 20, 1001], " "),
        ([0.5, 1.5, 2.25, 7], ","),
        (np.linspace(0.1, 900, 500).round(3), "\t"),
    ],
)
@pytest.mark.parametrize("wall", [None, "#", "0"])
def test_grids_of_costs(seed, values, separator, wall):
    costs = np.random.default_rng(seed).choice(values, (9, 12))
    table = costs.astype(str)
    if wall:
        costs[2:7, 4], table[2:7, 4] = 0, wall
    assert clew.solve(opened(rows(table, separator)).maze).cost == pytest.approx(least_cost(costs))


def test_costs_with_decimal_commas():
    assert clew.solve(opened("1;2,5;9\n3;0,5;1,5\n9;9;1\n").maze).cost == 5.5


@pytest.mark.parametrize(
    "text",
    [
        rows(symbols(), form="// {}"),
        rows(symbols(), form="{}\\n"),
        rows(symbols(WALLS, " ", "$").repeat(3, axis=1)),
        "; level one\n;\n" + rows(symbols().repeat(3, axis=1), form=";   {}"),
        "/*\n" + rows(symbols(), form=" * {}") + " */\nint main() {}\n",
        "# The maze:\n" + rows(symbols(), form="# {}") + "print(1)\n",
        rows(symbols(), form="    {}").lstrip(),
        rows(symbols(WALLS, "０", "１")),
        rows(symbols(WALLS, "　", "＃")),
        rows(symbols(WALLS, " ", "\x1b[31m#\x1b[0m")),
        "| " * 15 + "|\n" + "|:-:" * 15 + "|\n" + rows(symbols(WALLS, " ", "#"), " | ", "| {} |"),
        rows([range(15)], "|", "|{}|")
        + "|---" * 15
        + "|\n"
        + rows(symbols(WALLS, "0", "**1**"), "|", "|{}|"),
    ],
    ids=lambda text: text[:12],
)
def test_wrappings(text):
    assert has_walls(opened(text))


def test_labels_beside_the_gaps_are_left_out():
    walls = WALLS.copy()
    walls[3, 0] = walls[7, -1] = False
    lines = [" " * 8 + "".join(row) for row in symbols(walls)]
    lines[3], lines[7] = "START-->" + lines[3][8:], lines[7] + " <--END"
    reading = opened("\n".join(lines))
    assert has_walls(reading, walls) and (reading.maze.start, reading.maze.goals) == ((3, 0), ((7, 14),))


@pytest.mark.parametrize("text", ["SFFF\nFHFH\nFFFH\nHFFG\n", 'MAP = ["SFFF", "FHFH", "FFFH", "HFFG"]'])
def test_frozen_lake(text):
    reading = opened(text)
    assert (reading.wall, reading.maze.goals, clew.solve(reading.maze).moves) == ("H", ((3, 3),), 6)


def coded(order, are_open=False):
    return sum((SIDES[side] ^ are_open) << at for at, side in enumerate(order))


def hex_digits(codes):
    return rows([[f"{code:X}" for code in row] for row in codes])


@pytest.mark.parametrize(
    "text",
    [
        hex_digits(coded("NESW")),
        hex_digits(coded("NSEW", True)).lower(),
        "5 7\n" + rows(coded("WNES"), " "),
        rows([[f"{code:04b}" for code in row] for row in coded("SEWN", True)], " "),
        rows([[f"{code:04b}" for code in row] for row in coded("NESW")], "-"),
        rows(([int(SIDES[side][cell]) for side in "NSEW"] for cell in np.ndindex(5, 7)), ","),
        rows(
            "x={} y={} l={:d} r={:d} u={:d} d={:d}".format(x, y, *(SIDES[side][y, x] for side in "WENS"))
            for y, x in np.ndindex(5, 7)
        ),
        str(coded("NESW").tolist()),
        rows(
            "{}, {}, {{'NORTH': {}, 'EAST': {}, 'SOUTH': {}, 'WEST': {}}}".format(
                x, y, *(SIDES[side][y, x] for side in "NESW")
            )
            for y, x in np.ndindex(5, 7)
        ),
        "5 7\n" + rows(SIDES["E"] * 1, " ") + "\n" + rows(SIDES["S"] * 1, " "),
        "5 7\n" + rows(SIDES["E"] * 1, " ") + rows(SIDES["S"] * 1, " "),
        "x;y;top;right;bottom;left\n"
        + rows(([x, y, *(SIDES[side][y, x] for side in "NESW")] for y, x in np.ndindex(5, 7)), ";"),
        "cell,N,S,E,W (1 = wall)\n"
        + rows(
            ([f"({y} {x})", *(SIDES[side][y, x] * 1 for side in "NSEW")] for y, x in np.ndindex(5, 7)), ","
        ),
        "  cell  ,E,W,N,S\n"
        + rows(
            (
                [f'"({y + 1}, {x + 1})"', *(1 - SIDES[side][y, x] for side in "EWNS")]
                for x, y in np.ndindex(7, 5)
            ),
            ",",
        ),
    ],
    ids=lambda text: text[:12],
)
def test_tables_of_walls(text):
    reading = opened(text)
    assert reading.format == "walls" and has_walls(reading)


@pytest.mark.parametrize("order", ["NESW", "WSEN"])
@pytest.mark.parametrize("y_of", [lambda row: row, lambda row: 4 - row])
def test_a_list_of_cells_may_count_y_down_or_up(order, y_of):
    cells = ([x, y_of(row), *(int(SIDES[side][row, x]) for side in order)] for row, x in np.ndindex(5, 7))
    assert has_walls(opened(rows([["x", "y", *order], *cells], ",")))


def test_hexadecimal_walls_give_x_before_y_unless_the_route_says_otherwise():
    digits = hex_digits(coded("NESW"))
    assert opened(digits + "\n(1, 0)\n(6, 4)\n").maze == MAZE.with_ends((0, 1), [(4, 6)])
    assert opened(digits + "\n0,1\n2,4\nSSSEE\n").maze == MAZE.with_ends((1, 0), [(4, 2)])
    assert opened(digits + "\n0,1\n2,4\nSSEEE\n").maze == MAZE.with_ends((0, 1), [(2, 4)])
    codes = coded("NESW")
    codes[1, 2] ^= 2
    with pytest.raises(MazeError, match="Line 2, column 3: this cell and its east neighbour"):
        opened(hex_digits(codes) + "\n0,0\n1,1\n")


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("is_spaced", [False, True])
def test_box_characters_that_draw_the_passages(seed, is_spaced):
    maze = clew.generate(9, 7, "kruskal", seed)
    lines = [
        "".join(" ╵╶└╷│┌├╴┘─┴┐┤┬┼"[exits] + " ─"[exits >> 1 & 1] * is_spaced for exits in row)
        for row in maze.exits.reshape(7, 9)
    ]
    reading = opened("\n".join(lines))
    assert (reading.format, reading.maze) == ("passages", maze)


@pytest.mark.parametrize("between", ["\n", "Level 2\n", "\n\nThe second maze:\n\n"])
@pytest.mark.parametrize("format", ["text", "csv", "drawing"])
def test_several_mazes_give_a_choice(between, format):
    mazes = [MAZE, clew.generate(4, 6, seed=1), clew.generate(7, 5, seed=2)]
    text = between.join(clew.formats.write(maze, format).decode() for maze in mazes)
    readings = [opened(text), opened(text, maze=2), opened(text, maze=3)]
    assert readings[0].notes == ("The file holds 3 mazes. This is the first.",)
    assert [reading.mazes for reading in readings] == [3] * 3
    assert all(has_walls(reading, maze.to_blocks()) for reading, maze in zip(readings, mazes, strict=True))
    with pytest.raises(MazeError, match="from 1 to 3"):
        opened(text, maze=4)


def test_a_maze_and_its_solution_are_one_maze():
    text = b"Solved:\n".join(
        clew.formats.write(MAZE, "text", solution) for solution in (None, clew.solve(MAZE))
    )
    assert has_walls(read(text))


def test_a_matrix_file_that_does_not_fit_offers_the_readings_that_do():
    (floor_is_one,) = answers("3 2\n1 0 1\n1 1 1\n0 0 0 2\n")
    assert clew.solve(floor_is_one.maze).moves == 4
    (from_one,) = answers("3 2\n0 1 0\n0 0 0\n1 1 2 3\n")
    assert (from_one.maze.start, from_one.maze.goals) == ((1, 1), ((2, 3),))
    assert "(0,0) is (1,1)" in from_one.notes[0]


@settings(max_examples=150)
@given(
    seed=st.integers(0, 999),
    algorithm=st.sampled_from(["backtracker", "kruskal", "binary-tree", "division"]),
    pair=st.sampled_from(["01", "10", "*-", "-*", ".#", "#.", "ox", " $", "bX"]),
    ends=st.sampled_from(["marks", "gaps", "none"]),
    has_outer_wall=st.booleans(),
)
def test_a_maze_in_any_two_symbols_is_read_rightly_or_asked_about(
    seed, algorithm, pair, ends, has_outer_wall
):
    walls = clew.generate(8, 6, algorithm, seed).to_blocks()
    if ends == "gaps":
        walls[0, 1] = walls[-1, -2] = False
    table = symbols(walls, *pair)
    if ends == "marks":
        table[1, 1], table[-2, -2] = "SE"
    window = np.s_[:] if has_outer_wall or pair == "#." else np.s_[1:-1, 1:-1]
    try:
        assert has_walls(opened(rows(table[window])), walls[window])
    except Unclear as question:
        # Floor in a wall's symbol that runs nearly all round is just as well a maze in a margin.
        ring = label(walls[1:-1, 1:-1] & np.pad(np.zeros((9, 13), bool), 1, constant_values=True))[1]
        assert not has_outer_wall or (pair in ("10", "*-", "#.") and ring == 2)
        assert f"{pair[1]!r} is wall" in question.choices


def test_no_solution_is_said_only_of_a_reading_that_explains_the_file():
    for text in ("#####\n#S#E#\n#####\n", "11111\n1S1E1\n10101\n11111\n", "0 0 1\n0 1 0\n1 0 0\n"):
        reading = opened(text)
        assert not reading.needs_ends and clew.solve(reading.maze).solvable is False
    assert clew.solve(opened("S1111\n01001\n11101\n0010E\n").maze).moves == 7
    assert len(asked("S1110\n01010\n1011E\n10000\n01101\n").choices) == 2
    assert len(asked("0000000\n0110110\n0010100\n0110110\n0000000\n").choices) == 2
    assert opened("#######\n## #  #\n#  # ##\n#######\n").needs_ends


def test_more_odd_symbols_than_ends_are_asked_about():
    text = "#######\n#k  # #\n# #  q#\n#z# # #\n#######\n"
    assert "marks the start and the goal" in str(asked(text))
    assert len({(reading.maze.start, reading.maze.goals) for reading in answers(text)}) == 4


def test_a_slip_in_a_table_is_asked_about_and_not_taken_for_a_cost_or_floor():
    codes = coded("NESW")
    codes[1, 2] ^= 2
    assert "Line 2, column 3: this cell and its east neighbour" in str(asked(rows(codes, ",")))
    for text in ("1.5,2,7\n3,N/A,4\n9,9,1\n", "1,1,1,1\n1,0,0,1\n1,0,NaN,1\n1,0,0,1\n1,1,1,1\n"):
        assert "wall or floor?" in str(asked(text))


def test_a_stated_width_keeps_a_maze_that_looks_doubled_as_it_is():
    text = rows(symbols().repeat(2, axis=1))
    assert (opened(text).maze.width, opened("11 30\n" + text).maze.width) == (15, 30)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3 4\n0 1\n1 2\n2 3\n", "look like a list"),
        ("0 0 0 2\n2 1 1 0\n0 0 3 0\n2 0 1 1\n0 0 0 0\n", "wall"),
        ("0 0 0\n0 1 1\n0 1 0\n", "more than one way"),
    ],
)
def test_tables_that_make_no_clear_maze_are_asked_about(text, message):
    assert message in str(asked(text))


def test_a_lone_mark_is_the_end_of_its_own_half_and_a_guess_at_the_other_gets_no_verdict():
    assert opened("11111\n10001\n10101\n10021\n11111\n").maze.goals == ((3, 3),)
    assert opened(".#...\n##.E.\n.....\n").needs_ends


@pytest.mark.parametrize("side", [2, 3, 6])
@pytest.mark.parametrize("seed", range(6))
def test_small_mazes_open_as_printed_and_as_tables_of_cells(side, seed):
    maze = clew.generate(side, side, "backtracker", seed)
    exits = [
        (*place, *(int(maze.exits[place[0] * side + place[1]]) >> way & 1 for way in (0, 2, 3, 1)))
        for place in np.ndindex(side, side)
    ]
    assert opened(str(maze)).maze == maze
    assert opened("row,col,up,down,left,right\n" + rows(exits, ",")).maze == maze


def test_small_tables_with_numbering_or_letters():
    table = "| | 0 | 1 | 2 |\n|---|---|---|---|\n| 0 | S | . | # |\n| 1 | # | . | # |\n| 2 | # | . | E |\n"
    assert has_walls(opened(table), [[0, 0, 1], [1, 0, 1], [1, 0, 0]])
    assert opened("D3\nD6\n").format == "walls"
    assert opened("#\n#\n#\nS\n.\nG\n").maze.height == 6


@settings(max_examples=200)
@given(
    seed=st.integers(0, 9999),
    marks=st.sampled_from([" #AB", " █SG", " X23", "01AB", ".#SE"]),
    density=st.sampled_from([0.1, 0.25]),
)
def test_an_open_field_with_its_ends_in_the_corners_is_read_rightly_or_asked_about(seed, marks, density):
    random = np.random.default_rng(seed)
    walls = random.random(random.integers(5, 12, 2)) < density
    walls[2, :5], walls[0, 0], walls[-1, -1] = [0, 1, 1, 1, 0], False, False
    table = symbols(walls, *marks[:2])
    table[0, 0], table[-1, -1] = marks[2:]
    try:
        assert opened(rows(table)).maze == clew.Maze.from_blocks(walls)
    except Unclear:
        assert marks == "01AB"


def test_a_row_that_is_all_route_stays_in_a_large_maze():
    maze = clew.generate(110, 60, "binary-tree", seed=1)
    table = symbols(maze.to_blocks())
    table[1, 1:-1] = "*"
    assert has_walls(opened(rows(table)), maze.to_blocks())


def test_a_maze_whose_every_other_row_is_empty_is_not_taken_for_spaced_symbols():
    walls = np.ones((61, 40), bool)
    walls[1::2, 1:-1] = walls[2:-1:4, 1] = walls[4:-1:4, -2] = False
    text = "11 15\n" + rows(symbols()) + "61 40\n" + rows(symbols(walls))
    assert has_walls(opened(text)) and has_walls(opened(text, maze=2), walls)


def test_a_line_that_looks_like_a_row_is_not_left_out_unasked():
    text = rows(symbols(WALLS, ".")) + "\nand then\n#.#.#...#.#.#.#\n"
    assert "Line 14 looks like a row" in str(asked(text))
    assert has_walls(*answers(text))


def test_a_route_along_another_readings_outer_wall_proves_nothing():
    text = "0100000\n0111110\n0000010\n0111110\n0000000\n0211110\n0000000\n"
    assert set(asked(text).choices) == {"'0' is wall", "'1' is wall"}


def test_usual_symbols_in_an_outer_wall_win_though_one_end_is_a_guess():
    assert opened("11E11111\n10000011\n10111011\n10000011\n11111111\n").wall == "1"


def test_a_few_items_among_0_and_1_make_no_grid_of_costs():
    table = symbols(np.pad(WALLS, 3), "0", "1")
    table[4, 4], table[4, 8], table[8, 6], table[8, 10], table[10, 4], table[12, 8] = "223344"
    assert roles(asked(rows(table)))["1"] == "wall"


@pytest.mark.parametrize("pair", ["01", ".#"])
def test_ends_are_not_guessed_in_a_margin_round_the_maze(pair):
    table = symbols(np.pad(WALLS, 1), *pair)
    reading = read(rows(table).encode(), asked(rows(table)).choices[f"{pair[1]!r} is wall"])
    assert reading.needs_ends and has_walls(reading, np.pad(WALLS, 1))
    assert not opened(rows(table), wall=pair[1], start=(2, 2), goals=((10, 14),)).needs_ends


def test_a_lone_x_is_the_goal_where_another_wall_is_repeated():
    reading = opened("I01\n100\n00X\n")
    assert (reading.wall, reading.maze.start, reading.maze.goals) == ("1", (0, 0), ((2, 2),))


def test_one_start_and_several_goals_in_small_letters():
    maze = opened("1111111\ni000001\n1f101f1\n1010001\n11111f1\n").maze
    assert (maze.start, maze.goals) == ((1, 0), ((2, 1), (2, 5), (4, 5)))


def test_a_lone_letter_that_may_name_either_end_goes_by_its_half():
    assert opened("  XX XX\nX     X\nX XXX  \nXXXXXXD\n").maze.goals == ((3, 6),)
    assert opened("XDXXXXX\nX     X\nX XXX X\nXXXXXXX\n").maze.start == (0, 1)


def test_load_does_not_hand_out_placeholder_ends(tmp_path):
    (path := tmp_path / "closed.txt").write_text("#######\n## #  #\n#  # ##\n#######\n")
    with pytest.raises(Unclear, match="`start` and `goals`"):
        clew.load(path)
    assert clew.solve(clew.load(path, start=(1, 2), goals=[(2, 1)])).moves == 2


@pytest.mark.parametrize("seed", range(20))
def test_the_reach_of_the_ends_agrees_with_scipy(seed):
    floor = np.random.default_rng(seed).random((9, 14)) < 0.68
    floor[0, 0] = floor[-1, -1] = True
    pieces = label(floor)[0]
    ends = pieces[0, 0], pieces[-1, -1]
    proposal = Proposal("grid", floor, Hints(), start=(0, 0), goals=[(8, 13)])
    assert proposal.is_joined == (ends[0] == ends[1])
    assert proposal.is_filled == (np.isin(pieces, ends).sum() >= 0.9 * floor.sum())


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("pair", ["10", "01", ".#", "-*"])
def test_a_maze_with_no_outer_wall_is_not_taken_for_its_negative(seed, pair):
    walls = clew.generate(5, 4, "backtracker", seed).to_blocks()[1:-1, 1:-1]
    try:
        assert has_walls(opened(rows(symbols(walls, *pair))), walls)
    except Unclear as question:
        assert f"{pair[1]!r} is wall" in question.choices


@pytest.mark.parametrize("pair", ["18", "12", "19"])
def test_a_dear_number_that_runs_round_the_grid_is_its_wall(pair):
    reading = opened(rows(symbols(WALLS, *pair), " "))
    assert has_walls(reading) and reading.maze.costs is None


@pytest.mark.parametrize(("floor", "separator"), [(" ", ""), (".", ""), ("0", ",")])
def test_a_ragged_row_gives_the_clean_files_answer_or_a_question(floor, separator):
    verdicts = set()
    for row, column, is_doubled in product(range(2, 9), range(1, 14), (False, True)):
        table = symbols(WALLS, floor).tolist()
        table[1][1], table[-2][-2] = "SE"
        clean = clew.solve(opened(rows(table, separator)).maze).moves
        table[row][column : column + 1] *= 2 * is_doubled
        fault = f"Line {row + 1} has {len(table[row])} columns, but the other rows have 15."
        try:
            reading = opened(rows(table, separator))
        except Unclear as question:
            assert str(question) == fault
            assert answers(rows(table, separator))[0].notes == (fault,)
            verdicts.add("asked")
        else:
            assert (clew.solve(reading.maze).moves, reading.notes) == (clean, (fault,))
            verdicts.add("read")
    # Between separators, a row that the route crosses is never mended unasked.
    assert verdicts == ({"asked"} if separator else {"asked", "read"})


def test_a_row_that_is_too_long_keeps_its_mark_and_opens_no_gap():
    maze = opened("######\n#S   #\n#### #\n#    E#\n######\n", format="grid").maze
    assert maze.goals == ((3, 5),) and maze.to_blocks()[:, -1].all()


def test_bars_and_underscores_may_each_be_a_block():
    table = np.where(WALLS, np.where(np.arange(15) % 3 == 2, "|", "_"), " ")
    table[1:-1, 0] = "|"
    assert has_walls(opened(rows(table)))


def test_strokes_that_lie_on_no_lattice_get_no_verdict_without_a_route():
    assert "no route joins" in str(asked("+------+\n|S |   |\n|  +-+ |\n|    |E|\n+------+\n"))


def test_a_corner_is_not_guessed_where_floor_runs_round_a_lone_mark():
    assert opened(".......\n.####..\n.#..#..\n.####$.\n.......\n").needs_ends


def test_a_mark_is_the_goal_where_numbers_give_the_start():
    maze = opened("4,5\n3,4\n2....\n####.\n.#...\n...#.\n").maze
    assert (maze.start, maze.goals) == ((3, 4), ((0, 0),))


def test_three_decimals_are_no_thousands_where_other_numbers_show_it():
    assert clew.solve(opened("1;9;9\n1.125;9;9\n0.5;1;1\n").maze).cost == 3.625
    assert clew.solve(opened("1.000 9.000 9.000\n1.125 9.000 9.000\n1.000 1.000 1.000\n").maze).cost == 4.125


def test_quoted_costs_are_the_fields_of_a_table():
    assert clew.solve(opened('"1","5","1001"\n"2.5","1.5","100"\n"200","1","1"\n').maze).cost == 6


@pytest.mark.parametrize("blank", ["", "   ", ",,,"])
@pytest.mark.parametrize("at", [1, 10])
def test_a_blank_line_that_parts_off_a_row_is_skipped(blank, at):
    lines = rows(WALLS * 1, ",").split("\n")
    assert has_walls(opened("\n".join([*lines[:at], blank, *lines[at:]])))


def test_a_corner_is_not_guessed_where_labels_point_at_the_ends():
    lines = [" " * 5 + "".join(row) for row in symbols()]
    lines[0], lines[-1] = lines[0] + "End", "Start" + lines[-1][5:]
    assert opened("\n".join(lines)).needs_ends


def test_a_less_telling_letter_is_no_end_unasked_if_another_may_be():
    text = "D....F\n.##.#.\n.##.#.\n...S..\n"
    assert {reading.maze.goals for reading in answers(text)} >= {((0, 0),), ((0, 5),)}


@pytest.mark.parametrize("wall", "#*")
def test_a_frame_round_blocks_is_not_a_drawing_of_one_cell(wall):
    text = "+-----+\n|S # E|\n| ### |\n|     |\n+-----+\n".replace("#", wall)
    assert clew.solve(opened(text).maze).moves == 8


@pytest.mark.parametrize(
    ("header", "ends"),
    [("5 7\n0 1\n4 6\n", [(1, 3), (9, 13)]), ("start: x=3, y=1\ngoal: x=5, y=9\n", [(1, 3), (9, 5)])],
)
def test_stated_ends_follow_the_unit_of_the_size_and_the_names_of_the_axes(header, ends):
    maze = opened(header + rows(symbols())).maze
    assert [maze.start, *maze.goals] == ends


def test_two_numbers_with_no_outer_wall_are_not_taken_for_costs_unasked():
    question = asked("1 2 1 1 1\n1 2 1 2 1\n1 1 1 2 1\n2 1 2 2 1\n1 1 1 2 1\n")
    assert {*question.choices} == {"nothing is wall", "'2' is wall"}


def test_an_outer_wall_with_floor_cut_off_does_not_beat_a_whole_maze():
    assert len(asked("101111\n110101\n011001\n1011S1\n100001\n111E01\n100111\n").choices) == 2


def grid(text, separator=""):
    """The text and the 1s of rows that are parted by spaces."""
    return rows(text.split(), separator), np.array([[*row] for row in text.split()]) == "1"


@pytest.mark.parametrize(
    "ones",
    [
        "10100000 01000000 10001000 01010010 01011011 10100011 00000010 10001110",
        "001100000010 010001100100 100010100000 010110011001",
        "0001 0010 0001",
    ],
)
def test_a_bare_csv_keeps_1_as_wall_as_clew_writes_it(ones):
    text, walls = grid(ones, ",")
    assert has_walls(opened(text), walls)
    assert clew.formats.write(clew.Maze.from_blocks(walls), "csv").decode() == text


@pytest.mark.parametrize("ones", ["1000 1101 0100 1111", "01000 01110 00010 01110 01000"])
def test_a_bare_csv_has_1_for_floor_if_that_makes_a_maze(ones):
    text, floor = grid(ones, ",")
    assert has_walls(opened(text), ~floor)


@pytest.mark.parametrize(
    "ones",
    [
        "01110000 10100101 01111010 00010100",
        "01101100 11011101 01011101 01101110 00111E00 S1100010",
        "S01111 101100 111011 100111 001101 11110E",
    ],
    ids=["gaps in no outer wall", "only the negative has a route", "ends cut off from the usual floor"],
)
def test_a_grid_that_is_no_clear_maze_either_way_is_asked_about(ones):
    assert set(asked(grid(ones)[0]).choices) == {"'0' is wall", "'1' is wall"}


def test_no_verdict_is_given_where_the_walls_leave_no_floor_but_the_marks():
    assert "no route joins" in str(asked("S++++\n+++++\n++++G\n"))


@pytest.mark.parametrize(
    "ones",
    [
        "1111111 100000E 1011111 1000011 1111001 S000000",
        "111S111111 1110000001 1111111101 1000000001 1011111111 1000001001 11111E1111",
    ],
    ids=["whole, in most of a wall", "a room cut off"],
)
def test_a_route_in_usual_symbols_beats_one_along_their_outer_wall(ones):
    text, walls = grid(ones)
    assert has_walls(opened(text), walls)


def test_a_large_maze_that_fills_its_outer_wall_may_have_no_solution():
    walls = clew.generate(8, 8, "backtracker", seed=1).to_blocks().repeat(2, axis=0)
    table = symbols(walls, "1", "0")
    table[:2, 1], table[-3, -2] = "1", "E"
    table[-4, -2] = table[-3, -3] = "0"
    reading = opened(rows(table))
    assert reading.wall == "0" and clew.solve(reading.maze).solvable is False


def test_stray_numbers_are_left_out_only_if_the_maze_is_complete():
    reading = opened("4 9\n#####\n#S.E#\n#####\n")
    assert clew.solve(reading.maze).moves == 2
    assert reading.notes == ("The numbers in line 1 are left out: they are neither size nor ends.",)
    assert "Line 1 says '4 9'" in str(asked("4 9\n#####\n#...#\n#####\n"))


def test_ends_in_an_outer_wall_are_counted_from_1_if_only_that_fits():
    reading = opened("11 15\n2 2\n10 14\n" + rows(WALLS * 1, " "))
    assert has_walls(reading) and (reading.maze.start, reading.maze.goals) == ((1, 1), ((9, 13),))
    assert reading.notes == ("The ends in line 3 fit only when counted from 1.",)


def test_unknown_symbols_are_asked_about_with_neither_outer_wall_nor_marked_ends():
    assert "is '7' wall or floor?" in str(asked("3 4\n0 0\n2 3\n_7__\n_*_*\n*__7\n"))


@pytest.mark.parametrize("seed", range(10))
def test_a_marked_maze_in_a_margin_is_not_taken_for_its_negative(seed):
    walls = clew.generate(8, 8, "kruskal", seed).to_blocks()
    walls[0, 1] = walls[-1, -2] = False
    table = symbols(np.pad(walls.repeat(2, axis=0), 1), "0", "1")
    table[3, 2], table[-4, -3] = "SE"
    assert set(asked(rows(table)).choices) == {"'0' is wall", "'1' is wall"}


@pytest.mark.parametrize(
    ("mark", "place", "needs_ends"),
    [("S", (1, 1), False), ("G", (5, 9), False), ("S", (3, 5), True), ("G", (5, 1), True)],
)
def test_a_lone_mark_takes_the_opposite_corner_only_if_it_lies_in_one(mark, place, needs_ends):
    rows = [[*row] for row in ["#" * 11, *["#         #", "# ####### #"] * 2, "#         #", "#" * 11]]
    rows[place[0]][place[1]] = mark
    reading = read("\n".join(map("".join, rows)).encode())
    assert reading.needs_ends == needs_ends and place in (reading.maze.start, *reading.maze.goals)


def test_a_size_in_brackets_above_bracketed_rows_is_no_row():
    maze = read(b"(3,4)\n[2, 0, 1, 1]\n[1, 0, 0, 1]\n[1, 1, 0, 3]\n").maze
    assert (maze.height, maze.width, maze.start, maze.goals) == (3, 4, (0, 0), ((2, 3),))


@pytest.mark.parametrize(("before", "remark", "after"), [("", "  # one row", ""), ("1\n4 5\n", "", "\n0 0")])
def test_remarks_after_rows_and_the_frame_of_a_contest_change_nothing(before, remark, after):
    rows = ["1 1 1 1 1", "0 0 0 1 1", "1 1 0 0 0", "1 1 1 1 1"]
    maze = read((before + "\n".join(row + remark for row in rows) + after).encode()).maze
    assert (maze.height, maze.width, maze.start, maze.goals) == (4, 5, (1, 0), ((2, 4),))


@pytest.mark.parametrize("header", ["1 0 2 4\n4 5\n", "4 5\n1 0\n2 4\n", "1\n4 5\n"])
def test_the_size_may_stand_before_or_after_the_ends(header):
    maze = opened(header + "1 1 1 1 1\n0 0 0 1 1\n1 1 0 0 0\n1 1 1 1 1\n").maze
    assert (maze.height, maze.width, maze.start, maze.goals) == (4, 5, (1, 0), ((2, 4),))


@pytest.mark.parametrize(("pair", "item"), [(" *", "@"), ("01", "x")])
def test_items_in_a_more_usual_symbol_than_the_outer_walls_are_not_the_walls(pair, item):
    table = symbols(WALLS, *pair)
    table[1, 5] = table[5, 5] = table[7, 9] = table[3, 11] = item
    assert has_walls(opened(rows(table)))


@pytest.mark.parametrize(("ends", "others"), [("pg", "Et"), ("SX", "aA"), ("OX", "@$")])
def test_a_customary_pair_marks_the_ends_among_other_letters(ends, others):
    table = symbols()
    table[3, 3], table[9, 7], table[1, 9], table[5, 1] = ends + others
    assert opened(rows(table)).maze == clew.Maze.from_blocks(WALLS, (3, 3), [(9, 7)])


def test_a_route_between_marks_in_an_edge_of_zeros_makes_0_the_wall():
    text = "2 1 1 1 3 0 0\n0 0 1 0 1 0 0\n0 0 1 1 1 1 0\n0 1 1 0 0 1 0\n0 0 1 0 0 0 0\n"
    assert opened(text).wall == "0"


@pytest.mark.parametrize(("gap", "needs_ends"), [((10, 13), False), ((10, 5), True), ((5, 14), True)])
def test_a_lone_gap_is_not_passed_over_for_a_corner(gap, needs_ends):
    walls = WALLS.copy()
    walls[gap] = False
    assert opened(rows(symbols(walls))).needs_ends == needs_ends


def test_corners_that_reach_little_of_a_closed_grid_get_no_verdict():
    assert opened("1111111\n1010001\n1101011\n1000101\n1111111\n").needs_ends


def test_a_2_and_a_3_among_few_costs_are_the_ends():
    maze = opened("0 0 0 0 0 0\n0 1 2 4 1 0\n0 1 0 0 1 0\n0 4 3 4 4 0\n0 1 1 0 1 0\n0 0 0 0 0 0\n").maze
    assert (maze.start, maze.goals) == ((1, 2), ((3, 2),))


def test_stars_among_numbered_places_are_wall():
    table = np.where(WALLS, "*", np.arange(1, WALLS.size + 1).reshape(WALLS.shape).astype(str))
    assert has_walls(opened(rows(table[1:-1, 1:-1], " ")), WALLS[1:-1, 1:-1])


def test_each_of_several_mazes_keeps_the_numbers_under_it():
    text = "3\n0,0,1,2\n1,0,0,0\n0,0,1,1\n2\n1\n-\n3\n0,0,0,0\n0,1,1,0\n2,1,0,0\n2\n3\n-\n"
    assert [opened(text, maze=number, wall="1").maze.start for number in (1, 2)] == [(2, 1), (2, 3)]


def test_the_first_case_of_a_contest_may_have_no_solution():
    reading = opened("2\n3\n#S#\n###\n#E#\n4\n#S.#\n##.#\n#..#\n#E##\n")
    assert reading.mazes == 2 and clew.solve(reading.maze).solvable is False


def test_16_and_32_added_to_a_cells_walls_mark_the_ends():
    codes = coded("WNES", True)
    codes[3, 1] += 16
    codes[0, 5] += 32
    assert opened("5 7\n" + rows(codes, " ")).maze == MAZE.with_ends((3, 1), [(0, 5)])


def test_a_symbol_that_stands_twice_marks_both_ends():
    table = symbols(WALLS, "0", "■")
    table[3, 3] = table[9, 7] = "x"
    assert opened(rows(table, " ")).maze == clew.Maze.from_blocks(WALLS, (3, 3), [(9, 7)])


def test_a_lone_0_and_a_lone_3_among_two_numbers_make_no_grid_of_costs():
    assert "'2' is wall" in asked("111111\n222212\n111111\n322211\n111111\n111011\n").choices


@pytest.mark.parametrize("height", [9, 12, 16, 20])
def test_a_corridor_four_blocks_wide_is_no_list_of_cells(height):
    walls = np.tile([1, 0, 0, 1], (height, 1))
    assert has_walls(opened(rows(walls, " ")), walls)


def test_a_corner_is_no_guess_for_an_end_that_a_rare_symbol_may_mark():
    rows = ["#########", "#S......#", "#.#####.#", "#?#...#.#", "###.#...#", "#?..#...#", "#########"]
    assert read("\n".join(rows).encode()).needs_ends
    assert not read("\n".join(rows).replace("?", ".").encode()).needs_ends


@pytest.mark.parametrize(("player", "other", "is_board"), [("P", "G", True), ("S", "E", False)])
def test_a_mirrored_game_board_has_no_goal(player, other, is_board):
    half = np.where(clew.generate(7, 7, seed=4).to_blocks()[:, :-1], "#", ".")
    board = np.hstack([half, half[:, ::-1]])
    board[1, 1], board[13, 13], board[7, 7], board[7, 20] = player, other, "-", "-"
    assert read("\n".join(map("".join, board)).encode()).needs_ends == is_board


def test_a_header_that_counts_too_few_rows_loses_none_but_one_that_counts_too_many_is_asked_about():
    grid = b"########\n#S#....#\n#.#.##.#\n#...#E.#\n########\n"
    assert clew.solve(read(b"4 8\n" + grid).maze).moves == 12
    with pytest.raises(Unclear, match="5 rows"):
        read(b"6 8\n" + grid)


def test_two_pairs_of_numbers_among_others_are_no_table_of_walls():
    with pytest.raises(Unclear, match="Line 1 says '10'"):
        read(b"10\n10\n4,7\n2,9\n6\n2,10\n")


@pytest.mark.parametrize(
    "header",
    [
        "row,col,N,S,E,W (1 = wall)",
        "Level 3\n\nrow,col,N (1 = wall),S,E,W",
        "row,col,up,down,right,left  # 1 is a wall",
    ],
)
def test_a_table_of_six_numbers_with_a_remark_in_its_header_is_no_micromouse_file(header):
    walls = clew.generate(5, 4, seed=2).to_blocks()
    walls[[0, -1]] = walls[:, [0, -1]] = True
    sides = ((-1, 0), (1, 0), (0, 1), (0, -1))
    lines = [
        ",".join(
            map(str, [row, column, *(int(walls[2 * row + 1 + r, 2 * column + 1 + c]) for r, c in sides)])
        )
        for row, column in np.ndindex(4, 5)
    ]
    assert np.array_equal(
        read("\n".join([header, *lines]).encode()).maze.to_blocks()[1:-1, 1:-1], walls[1:-1, 1:-1]
    )


def test_strokes_between_blocks_of_wall_are_floor():
    walls = clew.generate(9, 7, seed=3).to_blocks()
    walls[[0, -1]] = walls[:, [0, -1]] = True
    symbols = np.where(walls, "X", np.tile([["", "|"], ["-", "O"]], (8, 10))[:15, :19])
    assert np.array_equal(read("\n".join(map("".join, symbols)).encode()).maze.to_blocks(), walls)


def test_the_corner_that_is_guessed_lies_far_from_a_lone_mark():
    maze = read(b"#######\n# b # #\n# ### #\n#     #\n#######\n").maze
    assert (maze.start, maze.goals) == ((3, 5), ((1, 2),))


@pytest.mark.parametrize(("gap", "ends"), [((10, 13), [(1, 1), (10, 13)]), ((1, 0), [(1, 0), (9, 13)])])
def test_a_lone_gap_in_a_corner_is_that_end(gap, ends):
    walls = WALLS.copy()
    walls[gap] = False
    maze = opened(rows(symbols(walls))).maze
    assert [maze.start, *maze.goals] == ends


@pytest.mark.parametrize("drawn", [rows(symbols()), "+--+--+\n|     |\n+  +--+\n|     |\n+--+--+\n"])
def test_no_corner_is_guessed_where_a_remark_names_other_places(drawn):
    assert opened(drawn + "\nrobots = [(3, 1), (5, 7)]\npickup_point = (1, 9)\n").needs_ends
    assert not opened(drawn + "\nRoute found: (1, 1) -> (2, 1) -> (3, 1)\n").needs_ends


def test_a_wall_symbol_in_braces_begins_no_comment():
    maze = opened("{S, ., #, .},\n{#, ., #, .},\n{#, ., ., G}  # the last row\n").maze
    assert (maze.width, maze.height, clew.solve(maze).moves) == (4, 3, 5)


def test_stairs_up_and_down_are_the_ends_among_keys_and_doors():
    table = symbols(WALLS, ".")
    table[1, 1], table[9, 13], table[3, 3], table[5, 5], table[7, 7] = "<>akq"
    assert opened(rows(table)).maze == clew.Maze.from_blocks(WALLS, (1, 1), [(9, 13)])


def test_a_game_board_in_digits_need_not_be_mirrored_exactly():
    half = clew.generate(7, 7, seed=4).to_blocks()[:, :-1] * 1
    board = np.hstack([half, half[:, ::-1]])
    board[1, 1], board[13, 13], board[7, 7], board[7, 20] = 2, 3, 4, 4
    board[1, 3] = board[9, 9] = board[5, 22] = 1
    assert opened(rows(board, " ")).needs_ends


def test_costs_whose_guessed_corners_are_apart_get_no_verdict():
    assert opened("5 4 0 4\n7 1 0 6\n6 3 0 2\n5 4 0 7\n").needs_ends


def test_the_outer_wall_of_a_maze_with_many_gaps_is_no_route_between_corners():
    walls = np.tile(np.pad(clew.generate(5, 5, seed=1).to_blocks(), (0, 1), constant_values=True), (2, 2))
    walls[:2, [3, 7, 15, 19]] = walls[-3:, [3, 7, 15, 19]] = False
    walls[[1, 1, 2, 5, 6, 7], [2, 4, 1, 2, 2, 2]] = walls[2, 2] = False
    reading = opened(rows(walls * 1, ","))
    assert reading.wall == "1" and has_walls(reading, walls)


def test_a_long_list_of_wall_segments_is_no_grid_of_costs_unasked():
    segments = np.random.default_rng(1).integers(1, 12, (30, 4)) * 50
    assert "look like a list" in str(asked(rows(segments, ", ")))


def test_a_lone_0_among_costs_may_be_the_goal():
    text = "1,3,2,2,1\n1,3,2,9,2\n3,1,1,9,0\n1,9,9,9,1\n2,9,3,2,2\n"
    assert opened(text).needs_ends and not opened(text, legend="0=wall").needs_ends
    assert opened(text, legend="0=goal", start=(0, 0)).maze.goals == ((2, 4),)
