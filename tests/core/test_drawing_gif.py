from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageSequence

import clew
from clew import MazeError, Style
from clew.drawing.colours import THEMES, mark_colours
from clew.drawing.film import UNCHANGED, film
from clew.drawing.frames import Frames, Replay
from clew.drawing.gif import encode_gif
from clew.drawing.layout import Layout
from clew.model.trace import FRONTIER, REACHED, RETREATED, UNSEEN
from clew.settings.recipe import Recipe

_COLOURS = mark_colours(THEMES["classic"])
COLOURS = {
    UNSEEN: (255, 255, 255),
    FRONTIER: ImageColor.getrgb(_COLOURS["frontier"]),
    REACHED: ImageColor.getrgb(_COLOURS["reached"]),
    RETREATED: ImageColor.getrgb(_COLOURS["retreated"]),
}
INK, ROUTE = ImageColor.getrgb("#1f2430"), ImageColor.getrgb("#e04a24")


def frames_of(data):
    return [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(Image.open(BytesIO(data)))]


def unrolled(made):
    return (made.palette[pixels] for pixels in made.frames())


def colours_at(frame, layout, points):
    """The maze is centred in the frame, at a whole number of pixels to a cell."""
    width, height = layout.extent
    zoom = max(z for z in range(1, 49) if np.ceil(width * z) + 2 * max(np.ceil(0.6 * z), 6) <= frame.shape[1])
    x, y = (points * zoom + max(np.ceil(0.6 * zoom), 6)).astype(int).T
    assert height * zoom < frame.shape[0]
    return list(map(tuple, frame[y, x].tolist()))


@pytest.mark.parametrize(
    ("solver", "settings"),
    [
        ("bfs", {}),
        ("dfs", {"shape": "cairo"}),
        ("astar", {"floors": 2}),
        ("bfs", {"weave": 1}),
        ("bfs", {"shape": "polar"}),
    ],
)
def test_each_frame_shows_the_marks_of_its_step(solver, settings):
    maze = clew.generate(*(4, 4) if "shape" in settings else (6, 6), "kruskal", 5, **settings)
    solution, layout = clew.solve(maze, solver), Layout(maze.grid)
    trace, frames = solution.trace, list(unrolled(film(maze, [Replay(solution.trace, solution.nodes)])))
    surface = np.flatnonzero(maze.inside[: maze.grid.floors * maze.grid.flat.size])
    plain = [
        n
        for n in surface
        if n not in (maze.start_node, *maze.goal_nodes) and not maze.exits[n] >> layout.middle
    ]
    assert 5 < trace.length <= 90
    for step in range(trace.length + 1):
        so_far = trace.steps <= step
        marks = dict(zip(trace.nodes[so_far].tolist(), trace.marks[so_far].tolist(), strict=True))
        seen = colours_at(frames[step], layout, layout.centres(np.array(plain)))
        assert seen == [COLOURS[marks.get(node, UNSEEN)] for node in plain]
    route_pixels = [(frame == ROUTE).all(axis=-1).sum() for frame in frames[trace.length :]]
    assert route_pixels == sorted(route_pixels)
    assert route_pixels[0] == 0 < route_pixels[-1]


def test_a_carving_begins_with_every_wall_and_ends_with_the_maze():
    maze, carving = Recipe(6, 6, "backtracker").make()
    frames, layout = frames_of(encode_gif(maze, None, carving=carving.record())), Layout(maze.grid)
    nodes = np.arange(30)
    below = layout.doors(nodes, np.full(30, 2))
    assert set(colours_at(frames[0], layout, below)) == {INK}
    assert [colour != INK for colour in colours_at(frames[-1], layout, below)] == (
        maze.exits[nodes] & 4 > 0
    ).tolist()


def test_a_cave_is_carved_out_of_rock():
    maze, carving = Recipe(25, 25, "dungeon").make()
    rock = [
        (frame == INK).all(axis=-1).mean()
        for frame in frames_of(encode_gif(maze, None, carving=carving.record()))
    ]
    assert rock[0] > 0.8 > rock[-1]


def test_the_file_holds_the_frames_and_a_search_of_30_by_30_is_small():
    solution = clew.solve(clew.generate(30, 30, "backtracker"), "astar")
    data = encode_gif(solution.maze, solution)
    assert len(data) < 1_000_000
    drawn = list(unrolled(film(solution.maze, [Replay(solution.trace, solution.nodes)])))
    decoded = frames_of(data)
    assert len(decoded) == len(drawn)
    assert all(map(np.array_equal, decoded, drawn))


def test_a_comparison_runs_on_one_clock():
    maze = clew.generate(9, 9, "kruskal", 2, loops=1)
    quick, slow = (clew.solve(maze, name) for name in ("greedy", "bfs"))
    made = film(maze, [Replay(each.trace, each.nodes) for each in (quick, slow)])
    has_route = [
        (frame == ROUTE).all(axis=-1).reshape(made.size[1], 2, -1).any(axis=(0, 2))
        for frame in unrolled(made)
    ]
    assert np.argmax(has_route, axis=0).tolist() == [quick.trace.length + 1, slow.trace.length + 1]
    assert len(made.captions) == 2


def test_many_colours_are_cut_down_to_a_palette():
    maze, carving = Recipe(10, 10, "prim", shape="hex", terrain=0.7).make()
    made = film(
        maze, [Replay(carving.record(), clew.solve(maze).nodes, True)], Style(wash=True, look="tubes")
    )
    assert len(made.palette) == UNCHANGED
    assert max(made.first.max(), *(indices.max(initial=0) for _, indices in made.changes)) < UNCHANGED


def test_a_named_search_stands_in_for_the_default_solver():
    maze = clew.generate(4, 4)
    assert (
        encode_gif(maze, None)
        == encode_gif(maze, clew.solve(maze))
        == encode_gif(maze, clew.solve(maze, "bfs"))
    )
    field = clew.Maze.from_blocks(np.zeros((4, 4)))
    default, named = (clew.solve(field, *name, diagonals=True) for name in ([], ["astar"]))
    assert encode_gif(field, default) == encode_gif(field, named) != encode_gif(field, None)


def test_too_large_a_maze_is_refused():
    with pytest.raises(MazeError, match=r"too large to animate: it would be 1,202 pixels"):
        encode_gif(clew.generate(601, 5), None)


@pytest.mark.parametrize("settings", [{"weave": 1}, {"shape": "hex", "wrap": "cylinder"}, {"floors": 2}])
def test_tubes_carved_cell_by_cell_look_as_if_painted_afresh(settings, monkeypatch):
    maze, carving = Recipe(6, 6, "kruskal", **settings).make()
    arguments = maze, [Replay(carving.record(), is_carving=True)], Style(look="tubes")
    quick = list(unrolled(film(*arguments)))
    monkeypatch.setattr(
        Frames, "_recarved", lambda self, _, marks, exits, changed: self._carved(marks, exits)
    )
    for one, other in zip(quick, unrolled(film(*arguments)), strict=True):
        assert (abs(one.astype(int) - other).max(axis=-1) > 100).mean() < 0.002


def test_a_mouse_has_in_full_ink_only_the_walls_that_it_has_seen():
    maze = clew.generate(5, 4, "kruskal", loops=0.3)
    trace, layout = clew.solve(maze, "flood-fill").trace, Layout(maze.grid)
    nodes, others = maze.grid.edges(maze.grid.sides & ~maze.exits)
    middles = (layout.centres(nodes) + layout.centres(others)) / 2
    frames = list(unrolled(film(maze, [Replay(trace)])))
    for step in 0, 3, trace.length:
        is_seen = np.isin(nodes, trace.nodes[: step + 1]) | np.isin(others, trace.nodes[: step + 1])
        assert [max(colour) < 100 for colour in colours_at(frames[step], layout, middles)] == is_seen.tolist()
