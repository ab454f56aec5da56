import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import clew
from clew.formats import read, write
from core.maze_pictures import awkward_files, freehand_maze, line_drawing, photograph, saved, textured
from page_driver import PHONE, link, pixels_of


def opened(app, data):
    app.open(data, "picture")
    expect(app.page.locator("#reading, dialog.corrections").first).to_be_visible()
    return app.await_address()


def spots(app, *points):
    """Where pixels (x, y) of the picture are in the dialog."""
    sheet = app.page.get_by_role("img", name="The picture, with the reading over it")
    box, width = sheet.bounding_box(), float(sheet.get_attribute("viewBox").split()[2])
    return [(box["x"] + x * box["width"] / width, box["y"] + y * box["width"] / width) for x, y in points]


def test_a_photograph_is_solved_and_exported_as_the_command_does_and_survives_a_reload(app):
    image, walls, _ = line_drawing()
    data, _ = photograph(3, image.resize((3 * image.width, 3 * image.height), Image.NEAREST))
    maze = read(data).maze
    opened(app.visit(link(5, 5)), data)
    assert app.maze == maze and np.array_equal(maze.to_blocks(), walls)

    app.reload()
    expect(app.field("Fade from the reading to the picture")).to_be_visible()
    with_photo = app.settle().picture()
    app.field("Fade from the reading to the picture").fill("0")
    assert (app.settle().picture() != with_photo).any(axis=2).mean() > 0.3
    exported, expected = pixels_of(app.download()), pixels_of(write(maze, "bmp", clew.solve(maze)))
    assert abs(exported.astype(int) - expected).mean() < 2


def test_a_crop_answers_a_question_and_a_smudge_is_rubbed_out_and_undone(app):
    (other, _, _), (image, walls, _) = line_drawing(40, seed=3), line_drawing(40)
    shortest = clew.solve(read(saved(image)).maze).moves
    side = next((row, column) for row, column in np.argwhere(walls[1:-1:2, 2:-1:2]) if row == 5)
    x, y = 242 + 41 + 16 * (side[1] + 1), 49 + 16 * side[0]
    opened(app.visit(link(5, 5)), saved(Image.fromarray(np.hstack([other, image]))))
    assert "2 mazes" in app.text("#question") and app.maze.width == 5

    app.drag(*spots(app, (250, 10), (475, 230)))
    assert np.array_equal(app.maze.to_blocks(), walls) and app.moves == shortest
    app.page.get_by_text("Erase").click()
    app.drag(*spots(app, (x, y - 4), (x, y + 4)))
    assert (app.maze.to_blocks() != walls).sum() == 1

    app.press("Done").reload().press("Undo").await_address()
    assert np.array_equal(app.maze.to_blocks(), walls)
    expect(app.button("Correct the reading…")).to_be_visible()


def test_pointing_at_the_floor_makes_it_wall(app):
    blocks = Image.fromarray(~line_drawing()[1]).resize((210, 210), Image.NEAREST)
    opened(app.visit(link(5, 5)), saved(blocks)).press("Correct the reading…")
    app.page.get_by_text("Wall colour").click()
    app.drag(*spots(app, (15, 15)))
    expect(app.page.get_by_title("#ffffff is wall")).to_have_attribute("aria-pressed", "true")


def test_there_is_no_route_until_the_ends_are_picked(new_app):
    app = new_app(**PHONE).visit(link(5, 5))
    assert app.page.get_by_label("Take a photo").get_attribute("capture") == "environment"
    image = Image.new("RGB", (200, 200), "white")
    ImageDraw.Draw(image).circle((100, 100), 80, outline="black", width=2)
    ImageDraw.Draw(image).arc((60, 60, 140, 140), 200, 160, "black", 2)
    opened(app, saved(image))
    assert "Solved" not in app.status.text_content()

    app.press("Correct the reading…")
    for spot in spots(app, (160, 100), (100, 100)):
        app.touch([spot])
    expect(app.page.locator("#verdict-on-picture")).to_contain_text("chosen by you. Solved")
    assert np.allclose([app.await_address().maze.start, *app.maze.goals], [(100, 160), (100, 100)], atol=4)


def test_the_page_and_the_command_agree_on_awkward_files(app):
    app.visit(link(5, 5))
    own = write(clew.generate(6, 5, "kruskal", shape="hex", floors=2), "png")
    tiles = saved(Image.fromarray(textured(line_drawing()[1], 1, 16)))
    for data in (*(data for data, _ in awkward_files().values()), own, freehand_maze(1, "round")[0], tiles):
        expected = read(data).maze
        app.ask_for(3, 3, 1).settle()
        assert opened(app, data).maze == expected


def test_a_tilted_drawing_on_a_transparent_ground_lies_on_white(app):
    drawing = line_drawing(40)[0].convert("L").resize((726, 726)).rotate(3, Image.BILINEAR, fillcolor=255)
    image = Image.new("RGBA", drawing.size)
    image.putalpha(drawing.point(lambda level: 255 - level))
    opened(app.visit(link(5, 5)), saved(image))
    app.field("Fade from the reading to the picture").fill("100")
    assert np.median(app.settle().picture()) > 200
