import random

import numpy as np
import pytest

import clew
from clew.app import making, my_mazes, recipes, session
from clew.declared import describe
from clew.link import encode
from clew.settings.recipe import Recipe
from clew.work import Work

SETTINGS = describe(Recipe)
STRIPE = np.full((20, 60, 4), 255, np.uint8)
STRIPE[5:15, 5:55, :3] = 0


def offered_change(form, chance):
    """A setting that the form shows, and one of the values that it offers."""
    name = chance.choice(
        [name for name in SETTINGS if name not in form["hidden"] and not name.endswith("-text")]
    )
    own = SETTINGS[name]
    if own["choices"]:
        suited = [choice for choice in own["choices"] if choice not in form["unsuited"].get(name, [])]
        own_pictures = ["", "text", "picture"] if name in ("mask", "hidden") else []
        return name, chance.choice([*suited, *own_pictures])
    least, most = own["range"]
    return name, str(
        round(chance.uniform(least, most), 2) if own["kind"] == "float" else least + chance.randrange(3)
    )


@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_form_offers_gives_a_maze_whose_link_gives_the_same_form(seed):
    chance, scene = random.Random(seed), making.open_link("v=1&size=24x18&algorithm=division&seed=1")
    pictures = {
        "mask_pixels": STRIPE.tobytes(),
        "mask_across": 60,
        "hidden_pixels": STRIPE.tobytes(),
        "hidden_across": 60,
    }
    own_size = None
    for _ in range(40):
        name, text = offered_change(scene["recipe"], chance)
        settings = {"mask-text": "Ada", "hidden-text": "Bo", **scene["recipe"]["values"], name: text}
        scene = recipes.generate(scene["link"], settings, [name], "bfs", False, own_size, **pictures)
        own_size = scene["ownSize"]
        assert scene["result"]["solvable"], settings
        maze = session.work_at(scene["link"]).maze
        reopened = making.open_link(scene["link"])
        assert (reopened["recipe"], reopened["link"]) == (scene["recipe"], scene["link"]), settings
        assert session.work_at(scene["link"]).maze == maze, settings
        if chance.random() < 0.2:
            scene = making.move_end(scene["link"], 0, int(chance.choice(np.flatnonzero(maze.inside))))


@pytest.mark.parametrize("as_blocks", [False, True])
def test_mazes_of_one_size_are_not_taken_for_strokes_of_one_drawing(as_blocks):
    mazes = [clew.generate(9, 9, "wilson", seed) for seed in range(20)]
    if as_blocks:
        mazes = [clew.Maze.from_blocks(maze.to_blocks()) for maze in mazes]
    links = [encode(Work.from_maze(maze)) for maze in mazes]
    edited = making.edit(links[-1], "erase", [20, 21, 40, 41, 42], [1, 2, 1, 2, 1], "1", "bfs")["link"]
    assert edited != links[-1]
    assert my_mazes.runs([*links, edited, "damaged"])["continues"] == [False] * 19 + [True, False]
