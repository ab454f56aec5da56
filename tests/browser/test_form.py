import numpy as np
import pytest
from playwright.sync_api import expect

import clew
from clew.generators import GENERATORS
from page_driver import link


def slide(app, name, value):
    app.field(name).fill(str(value))
    return app.settle()


def test_the_form_reaches_the_settings_and_offers_only_what_suits(app):
    app.visit().unfold_all().field("Rings").check()
    assert "Sidewinder" not in app.settle().field("Algorithm").text_content()
    assert app.maze.shape == "polar"
    for name in ("Weave", "Wrap around", "Rooms", "Newest cell"):
        expect(app.field(name)).to_have_count(0)

    app.field("Hex").check()
    app.settle().ask_for(24, 18, 7).settle().choose("Algorithm", "Growing tree").choose("Outline", "Star")
    app.choose("Difficulty", "Hard").choose("Ends", "Centre").field("How many goals").fill("3")
    for name in ("Loops", "Terrain", "Newest cell"):
        slide(app, name, 0.25)
    shares = dict.fromkeys(["loops", "terrain", "mix"], 0.25)
    settings = {"shape": "hex", "mask": "star", "difficulty": "hard", "ends": "centre", "goals": 3, **shares}
    assert app.maze == clew.generate(24, 18, "growing-tree", 7, **settings)
    expect(app.ask_for(0, 5, 1).alert).to_contain_text("The width must be")
    assert app.field("Width").input_value() == "0"

    app.visit(link(9, 9, "kruskal")).unfold_all()
    assert slide(app, "Weave", 0.8).choose("Wrap around", "Torus").maze == clew.generate(
        9, 9, "kruskal", weave=0.8, wrap="torus"
    )
    assert app.choose("Algorithm", GENERATORS["micromouse"].title).maze == clew.generate(16, 16, "micromouse")


def test_a_choice_that_gave_way_comes_back(app):
    plain = app.visit(link(12, 9)).unfold_all().maze
    app.field("Hex").check()
    expect(app.settle().page.locator("#toast")).to_contain_text("division")
    app.reload().unfold_all().field("Square").check()
    assert app.settle().maze == plain

    assert slide(app, "Terrain", 0.5).field("Solver").input_value() == "astar"
    assert "A* stands in" in app.text("#toast")
    assert slide(app, "Terrain", 0).field("Solver").input_value() == "bfs"
    slide(app, "Terrain", 0.5).choose("Solver", "Breadth-first search")
    assert app.press("Another like it").field("Solver").input_value() == "bfs"

    app.type("Start", "3,3").type("Goal", "5,5; 7,1")
    looped = slide(app, "Loops", 0.5).maze
    assert (looped.start, looped.goals) == ((3, 3), ((5, 5), (7, 1)))


@pytest.mark.parametrize(("field", "text_field"), [("Outline", "Text"), ("Hidden picture", "Hidden text")])
def test_a_name_sizes_its_maze_and_comes_back_with_it(app, field, text_field):
    app.visit().unfold_all().choose(field, "Your text").field(text_field).fill("Ada & Bo")
    named = app.press("Generate").maze
    assert named.width >= 70 and named.width > 2 * named.height
    assert app.reload().unfold_all().field(text_field).input_value() == "Ada & Bo"
    assert app.choose(field, "Heart").maze.grid.label == "24×18 cells"
    assert app.press("Undo").field(text_field).input_value() == "Ada & Bo"

    app.field(text_field).fill(" ")
    assert "picture" not in app.press("Generate").text("#alert") != ""
    assert app.maze == named


def test_the_users_picture_is_an_outline_or_is_hidden(new_app):
    app = new_app().visit(link(40, 30)).unfold_all()
    disc = clew.Maze.from_blocks(np.hypot(*np.ogrid[-30:31, -30:31]) < 25)
    picture = {"name": "disc.bmp", "mimeType": "", "buffer": clew.formats.write(disc, "bmp")}
    app.choose("Outline", "Your picture").page.get_by_label("Choose a picture").set_input_files(picture)
    inside = app.settle().maze.inside.reshape(30, 40)
    assert inside[15, 20] and not inside[:, :4].any()

    # A link has the outline but not the file.
    other = new_app().visit(app.fragment).press("Another like it")
    assert np.array_equal(other.maze.inside, inside.ravel()) and other.maze != app.maze

    app.choose("Outline", "None").choose("Hidden picture", "Your picture")
    app.page.get_by_label("Choose a picture").set_input_files(picture)
    route = np.array(clew.solve(app.settle().maze).path)
    assert app.maze.inside.all() and (np.hypot(*(route - (14.5, 19.5)).T) < 14).mean() > 0.8

    app.page.get_by_label("Choose a picture").set_input_files({**picture, "buffer": b"no picture"})
    expect(app.alert).to_contain_text("not a picture")


def test_painted_terrain_changes_the_solver_only_while_it_lasts(app):
    at = app.visit(link(6, 6, mode="edit")).spot(app.maze)
    app.field("Terrain").check()
    assert "solver=astar" in app.drag(at(2, 2), at(2, 3)).fragment
    app.field("Terrain cost").fill("1")
    assert "solver=bfs" in app.drag(at(2, 2), at(2, 3)).fragment


def test_a_look_travels_in_the_link_and_stays_for_the_next_maze(new_app):
    app = new_app().visit(link(8, 8)).unfold("Look")
    pictures = [app.picture()]
    for name, label in {"Corners": "Rounded", "Walls": "Tubes", "Colours": "Night"}.items():
        pictures.append(app.choose(name, label).picture())
    app.field("Colour wash").check()
    pictures.append(app.settle().picture())
    assert len({picture.tobytes() for picture in pictures}) == 5
    assert np.array_equal(new_app().visit(app.fragment).picture(), pictures[-1])
    assert "theme=night" in app.press("Another like it").fragment
