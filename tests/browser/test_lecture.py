"""Explain, its guessing game, the lessons, the mouse and the contest rules."""

import numpy as np

import clew
from clew.app.lecture import lesson_links
from clew.lecture.lessons import LESSONS
from clew.lecture.of_solvers import SearchLecture
from clew.solvers import Tuning
from page_driver import link

HILLS = {"loops": 0.8, "terrain": 0.3}


def listed(app):
    return app.page.locator(".waiting li b").all_text_contents()


def test_the_panel_follows_the_step_both_ways_and_through_a_reload(app):
    lecture = SearchLecture(clew.solve(clew.generate(12, 9, "kruskal", 5, **HILLS), "astar"), Tuning())
    app.visit(link(12, 9, "kruskal", 5, solver="astar", step=9, **HILLS))
    assert app.page.locator("#lecture").count() == 0
    app.press("Explain")
    for action, step in (app.settle, 9), (lambda: app.keys(".", "."), 11), (lambda: app.keys(","), 10):
        action()
        moment = lecture.at(step)
        assert app.text("#why") == moment.sentence
        assert listed(app) == [entry.place for entry in moment.frontiers[0].entries]
        lit = app.page.locator("#pseudocode [aria-current]").all_text_contents()
        assert lit == [lecture.script.lines[line - 1].strip() for line in moment.lit]
    assert app.await_address().reload().text("#why") == lecture.at(10).sentence

    before = app.picture()
    app.page.locator(".waiting li").first.hover()
    assert 0 < (app.settle().picture() != before).any(axis=2).mean() < 0.02


def test_it_explains_a_carving_and_never_another_maze(app):
    app.visit(link(6, 5, "backtracker", replay="carving", think=1, step=4))
    assert "picked at random" in app.text("#why") and len(listed(app)) == 4
    app.ask_for(7, 5, 2).settle()
    assert listed(app) == [] and app.text("#why").startswith("Press play")


def test_a_guess_is_scored_once(app):
    maze = clew.generate(6, 5, "prim", 3)
    lecture = SearchLecture(clew.solve(maze, "bfs"), Tuning())
    at = app.visit(link(6, 5, "prim", 3, think="guess", step=1)).spot(maze)
    assert listed(app) == []

    def guess(place):
        app.page.mouse.click(*at(*place))
        return app.settle().text("#score")

    assert guess(maze.grid.place(lecture.next_places(1)[0])) == "1 of 1 right"
    assert guess(maze.goals[0]) == "1 of 2 right" and "Not that one" in app.text("#guessing")
    app.press("Step back")
    assert guess(maze.grid.place(lecture.next_places(2)[0])) == "1 of 2 right"
    assert app.await_address().maze == maze


def test_the_lessons_lead_on_to_each_other_and_go_with_their_mazes(app):
    app.visit(next(iter(lesson_links().values())))
    for number, lesson in enumerate(LESSONS.values()):
        if number:
            app.press("Next lesson")
        assert app.text("#lesson h2") == lesson.title and app.await_address().maze == lesson.maze
    assert app.button("Next lesson").is_disabled()
    assert app.ask_for(8, 8, 1).settle().page.locator("#lesson").count() == 0


def test_the_mouse_shows_only_the_walls_that_it_knows_in_full_ink(app):
    ink = []
    for step, doing in (2, "Exploring to the goal"), (80, "Exploring"):
        app.visit(link(16, 16, "micromouse", 5, solver="flood-fill", step=step))
        assert app.status.text_content().startswith(doing)
        ink.append(np.count_nonzero(app.picture().max(axis=2) < 80))
    assert ink[1] > 1.2 * ink[0]


def test_a_broken_contest_rule_is_shown_on_the_maze(app):
    app.visit(link(16, 16, "micromouse")).unfold("Analysis").unfold("Micromouse contest rules")
    assert (app.page.locator("#rules .met").count(), app.page.locator("#rules .broken").count()) == (8, 0)
    before = app.type("Start", "3,3").picture()
    assert app.text("#rules .broken [aria-pressed=true]") == "The start is elsewhere."
    assert (app.unfold("Micromouse contest rules").picture() != before).any()
