"""The canvas paints from Python's tables. These tests hold what it shows to the library's own layout."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageSequence

import clew
import clew.formats
from clew.app.canvas import STAGE_ASPECT
from clew.drawing.colours import THEMES
from clew.drawing.layout import each_side
from clew.drawing.maze_drawing import MazeDrawing
from page_driver import link, pixels_of

THEME = THEMES["garden"]
WALL, FLOOR, ROUTE, START, GOAL = (
    np.array(ImageColor.getrgb(getattr(THEME, part))) for part in ("wall", "floor", "route", "start", "goal")
)


class Canvas:
    """A screenshot, placed in the maze's units by where its start and goal are marked."""

    def __init__(self, app):
        self.maze = app.maze
        self.drawing = MazeDrawing(self.maze, aspect=STAGE_ASPECT)
        self.pixels = pixels_of(app.page.locator("#stage canvas").screenshot()).astype(int)
        start, goal = (self._middle_of(colour) for colour in (START, GOAL))
        apart = self.drawing.goals[0] - self.drawing.start
        self.scale = np.hypot(*(goal - start)) / np.hypot(*apart)
        self.corner = (start + goal) / 2 - self.scale * (self.drawing.start + apart / 2)

    def _middle_of(self, colour):
        points = np.argwhere((self.pixels == colour).all(axis=-1))[:, ::-1]
        return (points.min(axis=0) + points.max(axis=0) + 1) / 2

    def nearness(self, points, colour):
        """How near the colour comes, from 0 to 1, in the nine pixels round each point."""
        x, y = (points * self.scale + self.corner).astype(int).T
        around = np.stack([self.pixels[y + down, x + across] for down in (-1, 0, 1) for across in (-1, 0, 1)])
        return 1 - abs(around - colour).max(axis=-1).min(axis=0) / abs(FLOOR - colour).max()

    def is_clear_of_ends(self, points):
        ends = np.array([self.drawing.start, *self.drawing.goals])
        return (np.hypot(*(points[:, None] - ends).T) * self.scale > 34).all(axis=0)


KINDS = [
    (12, {"shape": "hex", "wrap": "torus"}),
    (10, {"shape": "cairo", "floors": 3}),
    (12, {"shape": "triangle", "mask": "heart"}),
    (8, {"shape": "polar"}),
    # These are painted pixel by pixel.
    (56, {}),
    (56, {"mask": "ring"}),
    (50, {"shape": "octagon"}),
    (52, {"shape": "cairo"}),
    (28, {"shape": "polar"}),
]


def test_walls_are_where_the_library_draws_them_from_near_and_far(app):
    for side, settings in KINDS:
        ends = (
            {"start": f"{side - 1},0", "goal": f"{side - 1},{side * 4 // 3}"}
            if "polar" in settings.values()
            else {}
        )
        canvas = Canvas(
            app.visit(link(side, side, "kruskal", theme="garden", route="hidden", **settings, **ends))
        )
        layout, inside = canvas.drawing.layout, np.flatnonzero(canvas.maze.inside)
        nodes, sides = each_side(inside, layout.real_sides[layout.kinds(inside)], layout.middle)
        doors = layout.doors(nodes, sides)
        is_closed = canvas.drawing.closed_sides(canvas.maze.exits)[nodes] >> sides & 1 > 0
        # A line one pixel wide may be shared between two.
        is_wrong = ((canvas.nearness(doors, WALL) > 0.35) != is_closed) & canvas.is_clear_of_ends(doors)
        assert (settings, doors[is_wrong].tolist()) == (settings, [])


def test_the_route_goes_over_bridges_and_under_them(app):
    canvas = Canvas(app.visit(link(14, 14, "backtracker", 3, weave=1, theme="garden")))
    maze, layout = canvas.maze, canvas.drawing.layout
    nodes = clew.solve(maze).nodes
    crossings = np.flatnonzero(maze.grid.crossings)
    centres = layout.centres(crossings)
    is_over = np.isin(crossings, nodes)
    assert (np.isin(crossings + maze.grid.flat.size, nodes) & ~is_over).any()
    assert is_over.any()
    assert np.array_equal(canvas.nearness(centres, ROUTE) > 0.9, is_over)


@pytest.mark.parametrize(
    "settings", [{"shape": "polar"}, {"shape": "octagon"}, {"shape": "hex", "floors": 2}]
)
def test_the_pointer_finds_the_cell_that_it_is_on(app, settings):
    ends = {"start": "7,0", "goal": "7,20"} if settings["shape"] == "polar" else {}
    canvas = Canvas(app.visit(link(8, 8, "kruskal", theme="garden", **settings, **ends)))
    maze, layout, box = canvas.maze, canvas.drawing.layout, app.page.locator("#stage canvas").bounding_box()
    for node in np.flatnonzero(maze.inside)[3::17]:
        # Well towards a door, where a mistake would show.
        nodes = np.array([node])
        point = 0.25 * layout.centres(nodes)[0] + 0.75 * layout.doors(nodes, np.array([0]))[0]
        x, y = point * canvas.scale + canvas.corner
        app.page.mouse.move(box["x"] + x, box["y"] + y)
        tip = app.settle().page.locator("#tip").inner_text()
        assert tip.split()[0].strip("()") == ",".join(map(str, maze.grid.place(node)))


def saved_gif(app):
    with app.page.expect_download() as saving:
        app.button("Save GIF").click()
    data = saving.value.path().read_bytes()
    return len(data), [
        np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(Image.open(BytesIO(data)))
    ]


def test_the_pages_gif_has_the_librarys_frames(app):
    app.visit(link(30, 30, "backtracker", solver="astar", theme="candy"))
    size, frames = saved_gif(app)
    own = clew.formats.write(app.maze, "gif", clew.solve(app.maze, "astar"), clew.Style(theme="candy"))
    expected = [
        np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(Image.open(BytesIO(own)))
    ]
    assert size < 1_000_000
    assert len(frames) == len(expected)
    assert all(map(np.array_equal, frames, expected))


def test_a_comparisons_gif_has_a_titled_pane_for_each_solver(app):
    app.visit(link(10, 10, "kruskal", mode="compare", versus="bfs,dfs"))
    _, frames = saved_gif(app)
    left, right = np.split(frames[-1], 2, axis=1)
    assert left[:30].min() < 100 > right[:30].min()
    assert (left[:30] != right[:30]).any()
    assert (left[30:] != right[30:]).any()
