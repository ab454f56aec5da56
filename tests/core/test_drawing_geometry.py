from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from clew.app.canvas import canvas_parts
from clew.drawing import segments as segments_module
from clew.drawing.atlas import atlas
from clew.drawing.layout import Layout, each_side
from clew.drawing.maze_drawing import MazeDrawing
from clew.drawing.segments import flattened, lengths, together
from clew.drawing.templates import templates
from clew.grids import SHAPES, SquareGrid, make_grid
from clew.grids.periodic import Pattern, PeriodicGrid
from clew.grids.polar import OUT
from clew.grids.square import DOWN, LEFT, RIGHT, UP

shapes, sides, seeds = st.sampled_from(list(SHAPES)), st.integers(1, 9), st.integers(0, 999)


def openings(maze):
    return [(doorway.node, doorway.side) for doorway in MazeDrawing(maze).doorways]


def drawn(maze, role, solution=None, **style):
    shapes = MazeDrawing(maze, clew.Style(**style)).vectors(solution)
    return together(shape.segments for shape in shapes if shape.role == role)


def length_of(segments):
    return lengths(np.diff(flattened(segments, 1e-4), axis=1)).sum()


def masked(rows, start, goal):
    inside = np.array([[symbol == "#" for symbol in row] for row in rows])
    grid = SquareGrid(*inside.shape[::-1])
    return clew.Maze(grid, inside.ravel(), grid.links(inside.ravel()), start, (goal,))


@pytest.mark.parametrize(
    ("start", "goal", "directions"),
    [
        ((0, 0), (4, 4), [UP, DOWN]),
        ((4, 0), (0, 4), [LEFT, RIGHT]),
        ((4, 2), (0, 2), [DOWN, UP]),
        ((2, 2), (2, 0), [LEFT]),
        ((2, 2), (1, 1), []),
        ((0, 0), (0, 0), [UP, LEFT]),
        ((0, 2), (0, 2), [UP]),
    ],
)
def test_the_side_that_opens(start, goal, directions):
    maze = clew.generate(5, 5).with_ends(start, [goal])
    assert [direction for _, direction in openings(maze)] == directions


def test_the_outside_is_preferred_to_a_hole():
    rows = ["#####", "#...#", "#####", "#...#", "....."]
    assert openings(masked(rows, (2, 2), (0, 2))) == [(12, DOWN), (2, UP)]
    assert openings(masked(["#####", "#####", "##.##", "#####", "#####"], (3, 2), (1, 1))) == [(17, UP)]


def test_blocks_have_no_openings_and_a_polar_maze_opens_at_its_rim():
    assert openings(clew.Maze.from_blocks([[0, 0]])) == []
    maze = clew.generate(5, 5, "kruskal", shape="polar")
    assert openings(maze) == [(maze.start_node, OUT)]


def test_a_contest_maze_is_closed_all_round():
    assert openings(clew.generate(16, 16, "micromouse")) == []


def test_a_seam_is_no_way_out():
    assert openings(clew.generate(6, 6, "kruskal", wrap="torus")) == []
    cylinder = clew.generate(6, 6, "kruskal", wrap="cylinder").with_ends((0, 0), [(3, 5)])
    assert openings(cylinder) == [(0, UP)]


@given(shapes, sides, sides)
def test_neighbours_share_their_door(shape, width, height):
    grid = SHAPES[shape](width, height)
    layout, cells = Layout(grid), np.flatnonzero(grid.cells)
    nodes, directions = each_side(cells, grid.sides[cells], grid.degree)
    others, backs = grid.neighbours(nodes, directions), grid.backs[grid.kinds[nodes], directions]
    assert np.allclose(layout.doors(nodes, directions), layout.doors(others, backs))
    assert np.allclose(layout.outwards(nodes, directions), -layout.outwards(others, backs))


@given(st.integers(2, 9), sides, sides, st.sampled_from([0.4, 1, 3]))
def test_floors_lie_apart_and_within_the_extent(floors, width, height, aspect):
    layout = Layout(make_grid("hex", width, height, floors), aspect)
    assert (layout.shifts + layout.tiling.extent <= np.add(layout.extent, 1e-9)).all()
    gaps = (abs(layout.shifts[:, None] - layout.shifts) - layout.tiling.extent).max(axis=-1)
    assert (gaps[~np.eye(floors, dtype=bool)] >= 1 - 1e-9).all()


@given(shapes, sides, sides, seeds)
def test_walls_cover_each_closed_side_once(shape, width, height, seed):
    maze = clew.generate(width, height, "kruskal", seed, shape=shape, loops=0.3)
    grid, tiling, opened = maze.grid, maze.grid.tiling, openings(maze)
    expected, shares = 0, np.linspace(0, 1, 50)[:, None]
    for node in np.flatnonzero(maze.inside).tolist():
        for d in range(grid.degree):
            if not maze.exits[node] >> d & 1 and (node, d) not in opened:
                start, end = tiling.origins(np.array(node)) + tiling.outlines[tiling.kinds[node], d : d + 2]
                length = lengths(np.diff(tiling.project(start + shares * (end - start)), axis=0)).sum()
                expected += length / (2 if grid.sides[node] >> d & 1 else 1)
    lines = drawn(maze, "wall")
    assert length_of(lines) == pytest.approx(expected, rel=1e-3)

    if shape != "polar":
        # No run could have been joined to the next.
        steps = (lines[:, 1] - lines[:, 0]) / lengths(lines[:, 1] - lines[:, 0])[:, None]
        pairs = zip(lines, steps, strict=True)
        assert (
            max(Counter((*end.round(3), *step.round(3)) for line, step in pairs for end in line).values())
            == 1
        )


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("look", ["thin", "tubes"])
def test_drawing_in_bands_changes_nothing(shape, look, monkeypatch):
    maze = clew.generate(9, 9, "backtracker", shape=shape)

    def measures():
        style = {"look": look, "corners": "round"}
        return [length_of(drawn(maze, role, clew.solve(maze), **style)) for role in ("wall", "route")]

    whole = measures()
    monkeypatch.setattr(segments_module.bands, "__defaults__", (12,))
    assert measures() == pytest.approx(whole, rel=0.02 if look == "tubes" else 1e-6)


@given(shapes, sides, sides, seeds, st.sampled_from(["square", "round"]))
def test_the_route_is_one_line_through_every_door(shape, width, height, seed, corners):
    maze = clew.generate(width, height, "backtracker", seed, shape=shape)
    solution, layout = clew.solve(maze), Layout(maze.grid)
    nodes, lines = solution.nodes, drawn(maze, "route", solution, corners=corners)
    if len(nodes) == 1:
        assert len(lines) == 0
        return
    assert np.allclose(lines[1:, 0], lines[:-1, -1])
    assert np.allclose(lines[[0, -1], [0, -1]], layout.centres(nodes[[0, -1]]))
    samples = flattened(lines, 0.001, 0.05)[:, 0]
    for door in layout.doors(nodes[:-1], maze.grid.directions(nodes[:-1], nodes[1:])):
        assert lengths(samples - door).min() < 0.04


def looked_up(tables, grid, point):
    """The atlas's contract, as plainly as it can be written."""
    spots = 1 << tables["bits"]
    patches = tables["patches"]
    patch = patches[((patches[:, :2] <= point) & (point < patches[:, 2:4])).all(axis=1)][0]
    x, y = point - patch[:2]
    column, band = patch[4:6] + x * patch[6:8] + y * patch[8:]
    repeat, tile = tables["bandColumns"][int(band // 1) + 1], tables["bandTiles"][int(band // 1) + 1]
    spot = 0, tile, int(band % 1 * spots), int(column / repeat % 1 * spots)
    row = int(band // 1) * tables["bandRows"] + int(tables["rows"][spot])
    return row * grid.columns + int(column // repeat) * repeat + int(tables["columns"][spot])


@given(shapes, sides, sides, st.booleans())
def test_the_pages_tables_agree_with_the_layout(shape, width, height, is_fine):
    grid = SHAPES[shape](width, height)
    layout, tables = Layout(grid), atlas(grid, is_fine)
    made, cells = templates(layout), np.flatnonzero(grid.cells)[::3]
    nodes, directions = each_side(cells, layout.real_sides[layout.kinds(cells)], layout.middle)
    doors = layout.doors(nodes, directions)

    rows, columns = np.divmod(nodes, grid.columns)
    numbers = made["rowNumbers"][rows] + made["columnNumbers"][columns]
    x, y = made["doors"][numbers * (layout.middle + 1) + directions].T
    placed = (
        (x + 1j * y) * (made["cosines"] + 1j * made["sines"])[columns]
        + made["x"][columns]
        + 1j * made["y"][rows]
    )
    assert np.allclose(placed, doors @ (1, 1j))

    just_inside = doors - 0.12 * layout.outwards(nodes, directions)
    assert [looked_up(tables, grid, point) for point in just_inside] == nodes.tolist()


def test_a_new_tiling_needs_no_drawing_code():
    class Rhombuses(PeriodicGrid):
        name = title = "rhombus"
        pattern = Pattern(
            [[0], [1]], [[(0, 0), (1, 0), (1.4, 1), (0.4, 1)], [(0.4, 0), (1.4, 0), (1, 1), (0, 1)]]
        )

    grid = Rhombuses(5, 4)
    inside = np.ones(grid.size, bool)
    maze = clew.Maze(grid, inside, np.zeros(grid.size, np.uint8), (0, 0), ((3, 4),))
    level, slanted = 5 * 5 - 2, 6 * 4 * np.hypot(0.4, 1)
    assert length_of(drawn(maze, "wall")) == pytest.approx(level + slanted)
    tables = canvas_parts(maze)["grid"]["atlas"]
    assert [looked_up(tables, grid, centre) for centre in Layout(grid).centres(np.arange(20))] == [*range(20)]
