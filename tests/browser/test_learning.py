import re

import numpy as np
from playwright.sync_api import expect

import clew
import clew.generators
from oracles import textbook_bfs
from page_driver import FIVE_BY_FIVE, link


def test_stepping_follows_the_textbook_queue_and_goes_back_exactly(app):
    walls = app.visit().open(FIVE_BY_FIVE).maze.to_blocks()
    visited = textbook_bfs(walls, (1, 1), [(5, 5)])[0]
    pictures = []
    for step in range(1, 7):
        pictures.append(app.press("Step forward").picture())
        queued = textbook_bfs(walls, (1, 1), [visited[step]])[1]
        assert (app.text("#count-reached"), app.text("#count-frontier")) == (
            str(step),
            str(len(queued) - step),
        )
    assert len({picture.tobytes() for picture in pictures}) == 6
    assert np.array_equal(app.press("Step back").picture(), pictures[4])
    app.field("Timeline").fill("2")
    assert np.array_equal(app.settle().picture(), pictures[1])
    assert "step=2" in app.fragment
    assert np.array_equal(app.reload().picture(), pictures[1])

    app.page.mouse.move(*app.spot(app.maze)(1, 2))
    expect(app.page.locator("#tip")).to_contain_text("Distance from the start: 1")
    expect(app.page.locator("#tip")).to_contain_text("Step 2: reached")
    app.choose("Solver", "A*").press("Skip to the end").page.mouse.move(*app.spot(app.maze)(3, 2))
    expect(app.page.locator("#tip")).to_contain_text("g = 3, h = 5, f = 8")
    assert int(app.choose("Solver", "Wall follower").press("Skip to the end").text("#count-retreated")) > 0


def test_no_step_is_lost_while_the_trace_is_on_its_way(app):
    assert app.visit(link(150, 150)).keys(*"........").text("#step").startswith("Step 8 of")


def test_a_new_action_stops_the_replay(app):
    app.visit(link(40, 40)).button("Play").click()
    expect(app.page.locator("#step")).to_contain_text("Step")
    app.press("Generate")
    expect(app.button("Play")).to_be_visible()
    still = app.picture()
    assert np.array_equal(app.settle().picture(), still)


def test_every_carving_replays_from_its_outset_to_the_finished_maze(new_app):
    app = new_app(reduced_motion="reduce")
    for algorithm, generator in clew.generators.GENERATORS.items():
        size, loops = (generator.usual_size, {}) if generator.usual_size else ((9, 7), {"loops": 0.3})
        finished = app.visit(link(*size, algorithm, **loops)).picture()
        app.field("Watch the carving").check()
        assert app.settle().text("#step") == "Press play to watch the carving."
        assert not np.array_equal(app.press("Step forward").picture(), finished)
        assert np.array_equal(app.press("Skip to the end").picture(), finished)


def test_solvers_are_compared_under_one_timeline(app):
    maze = app.visit(link(20, 20, "kruskal", loops=0.8, terrain=0.5)).tab("Compare").maze
    app.press("Add a solver").press("Add a solver")
    expect(app.button("Add a solver")).to_be_disabled()
    rows = [row.locator("td").all_text_contents() for row in app.page.locator("tbody tr").all()]
    best = clew.solve(maze).cost
    for row, solver in zip(rows, ["bfs", "astar", "greedy", "dfs"], strict=True):
        solution = clew.solve(maze, solver)
        assert [float(text) for text in row[1:]] == [solution.moves, solution.cost, solution.cost - best]
    assert len({app.picture(pane).tobytes() for pane in range(4)}) == 4
    before = [app.picture(pane) for pane in range(4)]
    app.press("Zoom in")
    assert not any(np.array_equal(app.picture(pane), before[pane]) for pane in range(4))
    expect(app.reload().page.locator("#stage canvas")).to_have_count(4)
    expect(app.visit(link(1, 9, mode="compare")).status).to_contain_text("search and A* tied")


def test_a_solver_meets_itself_with_other_settings(app):
    maze = app.visit(link(20, 20, "kruskal", loops=0.8, terrain=0.5, mode="compare")).maze
    app.choose("Solver 1", "A*").field("Heuristic").first.select_option("zero")
    app.settle().field("Weight").last.fill("5")
    app.keys("Tab").reload()
    assert "versus=astar~heuristic:zero,astar~weight:5" in app.fragment
    for row, tuning in zip(
        app.page.locator("tbody tr").all(), [{"heuristic": "zero"}, {"weight": 5}], strict=True
    ):
        assert float(row.locator("td").nth(2).text_content()) == clew.solve(maze, "astar", **tuning).cost
    assert app.page.locator("figcaption").all_text_contents()[1] == "A* (weight 5)"

    expect(
        app.visit(link(5, 5, "prim", shape="hex", mode="compare", versus="bfs,jump-point")).page.locator(
            "tbody"
        )
    ).to_contain_text("does not suit")
    app.tab("Solve").choose("Solver", "A*").type("Weight", "3")
    assert "weight=3" in app.press("Another like it").fragment
    assert "weight" not in app.choose("Solver", "Depth-first search").fragment


def test_play_waits_for_what_was_asked_before_and_a_link_holds_the_step(new_app):
    app = new_app(permissions=["clipboard-read", "clipboard-write"]).visit()
    app.field("Goal").fill("15,20")
    app.button("Play").click()
    expect(app.page.locator("#step")).to_contain_text("Step")
    assert app.settle().maze.goals == ((15, 20),)
    expect(app.button("Pause")).to_be_visible()

    app.press("Copy link")
    assert re.search("step=[0-9]+", app.page.evaluate("navigator.clipboard.readText()"))

    app.press("Pause").ask_for(600, 600, 2).button("Play").click()
    assert app.settle().maze.width == 600
    expect(app.button("Pause")).to_be_visible()


def test_the_heat_map_and_the_analysis(app):
    plain = app.visit(link(10, 10, loops=0.5)).picture()
    app.field("Heat map").check()
    assert (app.settle().picture() != plain).any(axis=2).mean() > 0.3
    from_the_start = app.picture()
    app.field("Arrows").check()
    assert "heat=arrows" in app.settle().fragment and not np.array_equal(app.picture(), from_the_start)
    app.unfold("Analysis")
    measures = clew.analyse(app.maze)
    expect(app.page.locator("#measures")).to_contain_text(
        f"Dead ends{measures.dead_ends}Junctions{measures.junctions}Loops{measures.loops}"
    )
