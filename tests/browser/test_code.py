import re

from playwright.sync_api import expect

import clew
from clew.student import STARTER, homework, mms
from page_driver import link

ASTAR = """import heapq, itertools, math, queue, random
from dataclasses import dataclass, field

@dataclass(order=True)
class Entry:
    f: float
    g: float
    route: list = field(compare=False)

def solve(maze):
    frontier, done = [Entry(0, 0, [maze.start])], set()
    print("root", math.isqrt(49), random.randrange(1), queue.PriorityQueue().empty())
    while frontier:
        entry = heapq.heappop(frontier)
        cell = entry.route[-1]
        if cell in maze.goals:
            return entry.route
        if cell not in done:
            done.add(cell)
            for other in maze.neighbours(cell):
                g = entry.g + maze.cost(cell, other)
                heapq.heappush(frontier, Entry(g + maze.estimate(other), g, entry.route + [other]))
"""
CHAINED = """from collections import deque

class Node:
    def __init__(self, cell, parent=None):
        self.cell, self.parent = cell, parent

def solve(maze):
    frontier, seen = deque([Node(maze.start)]), {maze.start}
    while (node := frontier.popleft()).cell not in maze.goals:
        frontier.extend(Node(cell, node) for cell in maze.neighbours(node.cell) if cell not in seen)
        seen.add(node.cell)
    route = []
    while node:
        route.append(node.cell)
        node = node.parent
    return reversed(route)
"""
RECURSIVE = """def solve(maze):
    seen = set()
    def explore(cell):
        seen.add(cell)
        if cell in maze.goals:
            return [cell]
        for other in maze.neighbours(cell):
            if other not in seen and (rest := explore(other)):
                rest.append(cell)
                return rest
    return explore(maze.start)[::-1]
"""


def run(app, code=None, button="Run"):
    """The verdict."""
    if code is not None:
        app.write_code(code)
    app.button(button).click()
    expect(app.button("Run")).to_be_visible()
    return app.text("#verdict")


def open_py(app, files):
    given = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    app.page.get_by_label("Open .py").set_input_files(given)


def test_textbook_code_runs_replays_and_joins_a_comparison(app):
    app.visit(link(15, 15, "kruskal", loops=0.8, terrain=0.5, mode="code"))
    assert re.match(r"A valid route .* more than the cheapest", run(app))
    expect(app.tab("Compare").page.locator("tbody tr")).to_have_count(3)
    rows = [row.locator("td").all_text_contents() for row in app.page.locator("tbody tr").all()]
    assert rows[0] == rows[2]

    assert run(app.tab("Code"), ASTAR).startswith("Correct")
    assert app.text("#output") == "root 7 0 True\n"
    expect(app.page.locator("#step")).to_contain_text("Step")
    assert app.download("Save .py").decode() == ASTAR
    assert "heapq" not in app.fragment
    expect(app.reload().field("Your Python code")).to_contain_text("class Entry")
    assert app.text("#verdict") == ""
    assert run(app.visit(link(6, 6, "kruskal", floors=2, mode="code"))).startswith("Correct")

    run(app, "solve = lambda maze: 1 / 0")
    expect(app.tab("Compare").page.locator("tbody tr").last).to_have_text(re.compile("Your code.*error"))


def test_deep_recursion_and_long_chains_are_safe_and_classes_are_left_alone(app):
    app.visit(link(300, 300, "backtracker", mode="code"))
    assert clew.solve(app.maze).moves > 8000
    deepest = "def dive(depth):\n    return depth and dive(depth - 1)\ndive(50_000)\n"
    assert run(app, deepest + RECURSIVE).startswith("Correct")
    chains = """assert not hasattr(Node, "__del__")
for link in Node, (lambda *pair: pair), (lambda *pair: [*pair]), (lambda _, parent: {"parent": parent}):
    last = None
    for _ in range(99_999):
        last = link(0, last)
    del last
def endless():
    endless()
try:
    endless()
except RecursionError:
    pass
"""
    assert run(app, CHAINED + chains).startswith("Correct")


def test_the_whole_standard_library_and_numpy_load_when_they_are_imported(app):
    packs = []
    app.context.on("request", lambda request: "/packs/" in request.url and packs.append(request.url))
    assert app.visit(link(9, 9, "wilson", shape="hex", loops=0.3, terrain=0.3)).moves and packs == []
    code = """import asyncio, csv, doctest, sqlite3, timeit, unittest, xml.etree.ElementTree
import numpy as np, numpy.testing
print(np.linalg.norm([3, 4]), np.roots([1, -2]), np.random.default_rng(1).permutation(1))
print(np.fft.rfft([1, 1]).real)
print(np.polynomial.Polynomial([1, 1])(1), np.median([1, 2, 9]))
print("é".encode("cp850"), len(np.ones(1).dumps()) > 0)
"""
    assert run(app.tab("Code"), code + STARTER).startswith(("Correct", "A valid"))
    assert app.text("#output") == "5.0 [2.] [0]\n[2. 0.]\n2.0 2.0\nb'\\x82' True\n"


def test_faulty_code_is_explained_or_stopped_and_spoils_nothing(app):
    app.visit(link(5, 5, mode="code"))
    assert "jumps between cells" in run(app, "solve = lambda _: [(0, 0), (4, 4)]")
    assert "line 3" in run(app, "def solve(maze):\n    print('<b>hi</b>\\n' * 99)\n    return maze.begin\n")
    assert re.match(r'<b>hi</b>\n.*"solver.py", line 3.*AttributeError', app.text("#output"), re.DOTALL)
    assert (
        app.page.locator("#output").evaluate("box => box.scrollHeight - box.scrollTop - box.clientHeight") < 2
    )
    for code, said in {
        "def solve(maze):\n    return solve(maze)\n": "RecursionError",
        "hoard = []\nwhile True:\n    hoard.append(bytearray(10**7))\n": "MemoryError",
        "import clew.solvers\nclew.solvers.SOLVERS.clear()\ninput()\n": "no keyboard",
    }.items():
        assert "error on line" in run(app, code) and said in app.text("#output")

    app.write_code("print('begun', end='')\nwhile True:\n    pass\n")
    app.button("Run").click()
    expect(app.page.locator("#output")).to_have_text("begun")
    expect(app.press("Stop").page.locator("#verdict")).to_have_text("Stopped.")
    hurried = "import clew.student.program as clock\nclock._deadline -= 19.9\nwhile True:\n    pass\n"
    assert re.match("Your code was stopped on line [34] after", run(app, hurried))
    assert app.tab("Solve").choose("Solver", "A*").moves == clew.solve(app.maze).moves


def test_a_result_goes_with_the_code_and_the_maze_that_gave_it(new_app):
    app = new_app(reduced_motion="reduce").visit(link(7, 7, mode="code"))
    bare = app.picture()
    assert run(app).startswith("Correct") and (app.settle().picture() != bare).any()
    app.write_code("print('begun')\nwhile True:\n    pass\n")
    assert app.text("#verdict") == "" and (app.settle().picture() == bare).all()
    assert "Correct" not in app.status.text_content()
    expect(app.tab("Compare").page.locator("tbody tr")).to_have_count(2)

    app.tab("Code").button("Run").click()
    expect(app.page.locator("#output")).to_have_text("begun")
    expect(app.ask_for(8, 8, 2).settle().button("Run")).to_be_visible()
    assert (app.text("#verdict"), app.text("#output")) == ("", "")


def test_code_survives_starting_over_a_second_tab_and_the_upgrade(new_app):
    app = new_app()
    app.context.add_init_script("localStorage['clew /clew/ code'] ??= 'path = 1  # from 1.0'")
    editor = app.visit(link(5, 5, mode="code")).field("Your Python code")
    other = new_app(beside=app).visit(link(5, 5, mode="code"))
    expect(editor).to_have_text("path = 1  # from 1.0")

    editor.click()
    app.keys("ControlOrMeta+End", "Enter").page.keyboard.type("pathway = path")
    expect(app.page.get_by_role("listbox")).to_be_visible()
    app.page.wait_for_timeout(150)
    app.page.keyboard.type("\n# the quick brown fox jumps over the lazy dog")
    written = "path = 1  # from 1.0\npathway = path\n# the quick brown fox jumps over the lazy dog"
    expect(other.field("Your Python code")).to_contain_text("lazy dog")
    assert app.download("Save .py").decode() == other.download("Save .py").decode() == written

    other.press("Start over")
    expect(editor).to_contain_text("came_from")
    app.reload().press("Versions").page.locator("article", has_text="lazy dog").get_by_text("Restore").click()
    expect(other.field("Your Python code")).to_contain_text("lazy dog")


def test_homework_is_marked_and_the_smallest_failure_opens(app):
    mazes, summary = homework.standard_mazes(), app.page.locator("#marks .verdict")
    app.visit(link(5, 5, mode="code"))
    open_py(app, {"mine.py": STARTER.replace("popleft", "pop").replace("\n", "\r\n").encode("utf-16")})
    expect(app.field("Your Python code")).to_contain_text("frontier.pop()")
    run(app, button="Test my solver")
    expect(summary).to_contain_text(f"Passed 4 of {len(mazes)}.")
    app.press("Open the smallest failing maze")
    expect(app.page.locator("#verdict")).to_contain_text("the fewest moves are required: 6")
    assert app.await_address().maze == mazes["Several goals"]
    expect(summary).to_be_visible()

    expect(app.unfold("Homework").choose("Required", "Any route").page.locator("#marks")).to_be_hidden()
    assert "require=any" in app.await_address().fragment
    file = {"name": "mine.txt", "mimeType": "", "buffer": b"#####\n#S.G#\n#####\n"}
    app.press("Add this maze").page.get_by_label("Add maze files").set_input_files(file)
    expect(app.button("Remove mine.txt")).to_be_visible()
    run(app, button="Test my solver")
    expect(summary).to_have_text("Passed 2 of 2.")
    expect(app.page.locator("#marks tbody th").first).to_have_text("mine.txt")


def test_a_mouse_of_several_files_runs_and_replays(app):
    app.visit(link(5, 5, "wilson", shape="hex", mode="code")).unfold("Micromouse programs")
    files = {
        "API.py": b"def ask(command):\n    print(command)\n    return input()\n",
        "Main.py": b"from API import ask\nprint('off we go')\nask('moveForward 99')\n",
    }
    open_py(app, files)
    expect(app.field("Your Python code")).to_contain_text("off we go")
    assert "A mouse needs" in run(app)
    assert "crashed into a wall" in run(app.press("Use a contest maze"))
    assert app.text("#output").startswith("off we go\n")

    expect(app.press("Try an example mouse").field("Your Python code")).to_contain_text("CENTRE")
    expected = mms.run_mouse(app.settle().maze, mms.STARTER)
    assert expected.reached and run(app) == expected.verdict
    expect(app.page.locator("#step")).to_contain_text(f"of {expected.trace.length}")
