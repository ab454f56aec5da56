"""Times a statement. This file also runs in Pyodide, so it imports only what the page has."""

import gc
from time import perf_counter

LEAST_SECONDS = 0.01
"""Browsers blur their clocks, so a quick job is repeated until it has taken this long."""


def best_of(job):
    """Seconds: the best run. Runs go on for a third of a second, and for up to 1.2 seconds to make five."""
    times, first = [], perf_counter()
    while perf_counter() - first < (1.2 if len(times) < 5 else 0.33):
        gc.collect()
        begin, count = perf_counter(), 0
        while (spent := perf_counter() - begin) < LEAST_SECONDS or not count:
            job()
            count += 1
        times.append(spent / count)
    return min(times)


def names_after(setup):
    names = {}
    exec(f"import numpy as np, clew, clew.formats, clew.link, clew.work\n{setup}", names)
    return names


def measure(statement, setup=""):
    names, code = names_after(setup), compile(statement, "job", "exec")
    return best_of(lambda: exec(code, names))
