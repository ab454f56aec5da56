"""Ten times the cells, for every job, in time and in memory."""

import tracemalloc

from clew.formats import WRITERS
from clew.generators import GENERATORS
from clew.solvers import SOLVERS

from .solving import SMALL_SOLVERS
from .table import Row
from .timing import measure, names_after

LEFT_OUT = ("wilson", "aldous-broder", "micromouse")
"""Two are random walks, whose work depends on luck, and contest mazes are small."""
MAZE = "maze = clew.generate(n, n, 'kruskal', 2, loops=0.05)\nsolution = clew.solve(maze)"


def _jobs():
    """(name, statement, setup), all in terms of the side `n`."""
    for algorithm in GENERATORS:
        if algorithm not in LEFT_OUT:
            yield algorithm, f"clew.generate(n, n, {algorithm!r})", ""
    for shape in ("hex", "triangle", "polar"):
        # Rings hold about pi n² cells.
        side = "round(n / 1.77)" if shape == "polar" else "n"
        yield f"{shape}, made and solved", f"clew.solve(clew.generate({side}, {side}, shape={shape!r}))", ""
    yield "heart outline", "clew.generate(n, n, 'kruskal', mask='heart')", ""
    # With the goal walled in, a solver's work does not depend on its luck. From both ends it would be none.
    shut = "\nfrom clew.model.editing import *\n"
    shut += "maze = set_walls(maze, np.full(4, n * n - 1), np.arange(4), True)"
    for solver in [name for name in SOLVERS if name not in SMALL_SOLVERS]:
        yield (
            f"{solver}, with its trace",
            f"clew.solve(maze, {solver!r}).trace",
            MAZE + shut * ("bidirectional" not in solver),
        )
    yield "analysis", "clew.analyse(maze)", MAZE
    yield "link, both ways", "clew.link.decode(clew.link.encode(clew.work.Work.from_maze(maze)))", MAZE
    for name, writer in WRITERS.items():
        if not writer.route_only:
            writing = f"clew.formats.write(maze, {name!r}, solution, clew.Style(scale={1 + (name == 'png')}))"
            yield f"write {name}", writing, MAZE
            if name not in ("svg", "pdf", "gif"):
                yield f"read {name}", "clew.formats.read(data)", f"{MAZE}\ndata = {writing}"


def _peak_megabytes(statement, setup):
    names = names_after(setup)
    tracemalloc.start()
    exec(statement, names)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def scaling(lab):
    for name, statement, setup in _jobs():
        setups = [f"n = {side}\n{setup}" for side in (316, 1000)]
        small, large = (measure(statement, each) for each in setups)
        yield Row(f"{name}, CPython: 1000²", large, "316²", small, most=13)
        small, large = (_peak_megabytes(statement, each) for each in setups)
        yield Row("… its memory", large, "316²", small, most=11, unit="MB")


def small_and_large_in_pyodide(lab):
    for name, statement, setup in _jobs():
        if name not in ("read bmp", "read png"):
            small, large = (lab.pyodide(statement, f"n = {side}\n{setup}") for side in (30, 316))
            yield Row(f"{name}, Pyodide: 316²", large, "30²", small, is_race=False)
