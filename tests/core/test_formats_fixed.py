"""The formats with a fixed layout: micromouse, Moving AI, the coordinate list and Clew's JSON."""

import json
import re

import numpy as np
import pytest
import pytiled_parser
from PIL import Image

import clew
from clew import MazeError
from clew.formats import Hints, movingai, read, write

# Two by two cells, joined in the shape of an arch.
ARCH = np.array([[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 0, 1, 0, 1], [1, 0, 1, 0, 1], [1, 1, 1, 1, 1]], bool)
ARCH_MAZ = bytes([0b1110, 0b1001, 0b1110, 0b0011])
ARCH_NUM = b"0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 1 1 1\n1 1 1 1 0 0\n"
MAP = b"type octile\nheight 3\nwidth 4\nmap\n.GS.\nTW@.\nO...\n"
SCENARIOS = b"version 1\n0\tmaps/a b.map\t4\t3\t0\t0\t1\t2\t7.00\n0\ta.map\t4\t3\t3\t0\t3\t2\t2.5\n"


@pytest.mark.parametrize(("format", "data"), [("maz", ARCH_MAZ), ("num", ARCH_NUM)])
def test_micromouse_files_run_column_by_column_from_the_bottom_left(format, data):
    reading = read(data)
    assert (reading.format, reading.maze.start) == (format, (1, 0))
    assert np.array_equal(reading.maze.to_blocks(), ARCH)
    assert write(reading.maze, format) == data


def test_contest_mazes_run_from_the_bottom_left_to_the_centre():
    maze = clew.generate(16, 16, seed=1)
    maz = write(maze, "maz")
    c_array = "const uint8_t maze[256] = {" + ", ".join(f"0x{byte:02X}" for byte in maz) + "};"
    visited = bytes(byte | 0x10 * (at % 3 == 0) for at, byte in enumerate(maz))
    unmarked = re.sub(b"[SG]", b" ", write(maze, "drawing"))
    for data in (maz, c_array.encode(), visited, write(maze, "num"), unmarked):
        again = read(data).maze
        assert np.array_equal(again.to_blocks(), maze.to_blocks())
        assert (again.start, again.goals) == ((15, 0), ((7, 7), (7, 8), (8, 7), (8, 8)))


def test_a_six_wide_grid_is_not_a_num_file():
    assert read(b"0 0 1 0 0 0\n0 1 0 0 1 0\n1 0 0 0 0 0\n").format == "grid"


def test_moving_ai_letters_are_terrain():
    maze = read(MAP).maze
    assert maze.to_blocks().tolist() == [[0, 0, 0, 0], [1, 1, 1, 0], [1, 0, 0, 0]]
    assert (maze.start, maze.goals) == ((0, 0), ((2, 3),))


def test_scenarios_give_x_before_y():
    assert movingai.is_scenario(SCENARIOS)
    assert not movingai.is_scenario(MAP)
    scenarios = movingai.read_scenarios(SCENARIOS + b"0\ta.map\t4\t3\t0\t1\t3\t2\t4\n")
    assert (scenarios[0].map_name, scenarios[0].goal) == ("maps/a b.map", (2, 1))
    report = movingai.run_scenarios(read(MAP).maze, scenarios)
    assert report.summary == "1 of 3 scenarios agree with the published lengths."
    too_long, in_wall = map(str, report.disagreements)
    assert re.match("Line 3: .* 2.5.* 2 moves", too_long)
    assert "in a wall" in in_wall
    with pytest.raises(MazeError, match="of 4×3 blocks"):
        movingai.run_scenarios(read(ARCH_MAZ).maze, scenarios)


def test_the_coordinate_list():
    data = b"2\n[0,0]\n[1,1]\n[0,1]\n$\n[0,0]\n[1,0]\n[1,1]\n$\n"
    maze = read(data).maze
    assert maze.to_blocks().tolist() == [[0, 1], [0, 0]]
    assert write(maze, "coordinates", clew.solve(maze)) == data


def version_1(**changes):
    """A file as the first release wrote it. It must open for ever."""
    fields = {"format": "clew-maze", "version": 1, "shape": "square", "width": 2, "height": 2}
    fields |= {"start": [1, 0], "goals": [[1, 1]], "passages": [[6, 12], [1, 1]], "costs": [[1, 9], [1, 1]]}
    return json.dumps(fields | changes).encode()


def test_json_version_1():
    maze = read(version_1(author="anyone may add a field")).maze
    assert np.array_equal(maze.to_blocks(), ARCH)
    assert clew.solve(maze).cost == 11
    assert json.loads(write(maze, "json")) == json.loads(version_1())


def test_json_is_known_whatever_the_order_of_its_fields():
    maze = clew.generate(60, 60, seed=1)
    data = json.dumps(json.loads(write(maze, "json")) | {"costs": [[2] * 60] * 60}, sort_keys=True)
    assert np.array_equal(read(data.encode()).maze.passages, maze.passages)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (version_1(version=3), "newer Clew"),
        (version_1(shape="star"), "no shape called 'star'"),
        (version_1(width=10**9), "width must be"),
        (version_1(width=True), '"width" as a whole number'),
        (version_1(height=3), "2 rows, but the height is 3"),
        (version_1(passages=[[6, 12], [1]]), "Row 1"),
        (version_1(passages=[[6, 12], [1, "1"]]), "whole number from 0 to 15"),
        (version_1(passages=[[6, 12], [1, 16]]), "not 16"),
        (version_1(passages=[[7, 12], [1, 1]]), r"\(0, 0\) leads out"),
        (version_1(passages=[[6, 12], [3, 1]]), "one side only"),
        (version_1(inside=[[0, 1], [1, 1]]), "leads out"),
        (version_1(costs=[[0, 1], [1, 1]]), "above 0"),
        (version_1(goals=[]), "goals"),
        (version_1(goals=[1, 1]), "goal must be"),
        (version_1(start=[5, 5]), "outside"),
        (version_1()[:-9], "Line 1, column"),
        (ARCH_MAZ[:3] + b"\x0b", "x=0, y=1 and its east neighbour"),
        (b"".join(b"0 %d 0 1 0 1\n" % y for y in (*range(10), 9)), "listed more than once"),
        (b"".join(b"0 %d 0 1 0 1\n" % y for y in (0, 1, 2, 3, 5)), "x=0, y=4 is missing"),
        (b"".join(b"0 %d 0 1 0 1\n" % y for y in range(5)) + b"0 5 1 1\n", "Line 6"),
        (MAP.replace(b"W", b"?"), "Line 6, column 2"),
        (MAP.replace(b"W", b""), "Line 6 has 3 columns"),
        (MAP[:-5], "2 rows"),
        (MAP.replace(b"4", b"400000"), "width must be"),
        (SCENARIOS, "needs its map"),
        (b"2\n[0,0]\n[1,1]\n[0,2]\n$\n$\n", "Line 4"),
        (b"2\n[0,0]\n[1,1]\n[0,1]\n$\n$\n", r"\[1,0\] is in none"),
        (b"2\n[0,0]\n[1,1]\n[0,1]\n$\n$\n[1;0]\n", "Line 7"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(data, message):
    with pytest.raises(MazeError, match=message):
        read(data)


LAKE = b"type octile\nheight 3\nwidth 4\nmap\nWWW.\n.@W.\n....\n"


def test_moving_ai_water_is_crossed_only_from_water():
    def moves(start, goal):
        return clew.solve(read(LAKE, Hints(start=start, goals=(goal,))).maze).moves

    assert (moves((0, 0), (1, 2)), moves((0, 0), (0, 3)), moves((1, 0), (0, 3))) == (3, 3, 6)
    scenarios = movingai.read_scenarios(b"version 1\n0 a.map 4 3 0 0 2 1 3\n0 a.map 4 3 0 1 3 0 6\n")
    assert movingai.run_scenarios(read(LAKE).maze, scenarios, LAKE).agreed == 2


def test_pytiled_parser_opens_the_map_with_its_tile_set(tmp_path):
    dungeon = clew.generate(20, 15, "dungeon", seed=2, terrain=0.3)
    solution = clew.solve(dungeon)
    clew.save(dungeon, tmp_path / "level.tmj", solution)
    level = pytiled_parser.parse_map(tmp_path / "level.tmj")
    (tileset,), (ground, objects) = level.tilesets.values(), level.layers
    with Image.open(tmp_path / tileset.image) as image:
        assert image.size == (tileset.image_width, tileset.image_height)
        assert max(image.convert("RGB").getpixel((0, 0))) < 80 < min(image.convert("RGB").getpixel((16, 0)))
    properties = [[tileset.tiles[gid - tileset.firstgid].properties for gid in row] for row in ground.data]
    assert [[each["collides"] for each in row] for row in properties] == dungeon.to_blocks().tolist()
    assert sum(properties[row][column]["cost"] for row, column in solution.path[1:]) == solution.cost

    def boxes(name):
        found = [
            (*each.coordinates[::-1], *each.size[::-1]) for each in objects.tiled_objects if each.name == name
        ]
        return [tuple(length // 16 for length in box) for box in found]

    assert boxes("start") == [(*dungeon.start, 1, 1)] and boxes("goal") == [(*dungeon.goals[0], 1, 1)]
    assert dungeon.rooms and boxes("room") == list(dungeon.rooms)
    assert boxes("door") == [(*door, 1, 1) for door in dungeon.doors]


def test_a_repainted_tile_set_is_kept(tmp_path):
    (tmp_path / "clew-tiles.png").write_text("mine")
    clew.save(clew.generate(3, 3), tmp_path / "level.tmj")
    assert (tmp_path / "clew-tiles.png").read_text() == "mine"


def test_a_micromouse_drawing_marks_only_the_centres_of_cells():
    maze = clew.generate(6, 5, seed=1)
    for each in (maze, clew.Maze.from_blocks(maze.to_blocks())):
        drawing = np.array(
            [[*line] for line in write(each, "drawing", clew.solve(each)).decode().splitlines()]
        )
        assert np.array_equal(drawing[::2, 2::4] != " ", maze.to_blocks()[::2, 1::2])
        assert np.array_equal(drawing[1::2, ::4] != " ", maze.to_blocks()[1::2, ::2])
        assert (drawing[1::2, 2::4] != " ").sum() == clew.solve(maze).moves + 1


def test_json_is_version_2_only_where_version_1_would_be_misread():
    versions = [{}, {"shape": "hex", "terrain": 0.5}, {"floors": 2}, {"wrap": "torus"}, {"shape": "cairo"}]
    assert [json.loads(write(clew.generate(5, 5, **it), "json"))["version"] for it in versions] == [
        1,
        1,
        2,
        2,
        2,
    ]
    assert read(version_1(floors="oak", rooms=["hall"])).maze == read(version_1()).maze
