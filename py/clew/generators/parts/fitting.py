"""Makes a finished maze meet what its site asks, with as few changes as Kruskal's algorithm needs."""

import numpy as np

from ...model.trace import Trace, joined
from .carving import Carving, closed_up, followed_by
from .site import Site
from .spanning import by_weight, lightest_tree, preferring, random_weights


def with_required(site: Site, carving: Carving, seed: int) -> Carving:
    """Open any required passages that are closed, and close a passage of each loop that this makes."""
    if site.required is None or not (site.required & ~carving.exits).any():
        return carving
    return _made_a_tree(site, carving, seed)


def fitted_to_site(site: Site, floors: list[Carving], seed: int) -> Carving:
    """Mazes of the whole flat grid, one for each floor, cut to the site and joined up again."""
    grid = site.grid
    if grid.is_flat and site.count == grid.size:
        return floors[0]
    # A passage into a bridge's side would now lead into its tunnel, so required ones are opened afresh.
    usable = site.links if site.required is None else site.links & ~site.required
    exits = np.zeros(grid.size, np.uint8)
    exits[: len(floors) * grid.flat.size] = np.concatenate([floor.exits for floor in floors])

    def record() -> Trace:
        trace = _floor_after_floor(floors, grid.flat.size)
        assert trace.flips is not None
        shown = site.inside[trace.nodes]
        nodes = trace.nodes[shown]
        return Trace(
            closed_up(trace.steps[shown]), nodes, trace.marks[shown], trace.flips[shown] & usable[nodes]
        )

    return _made_a_tree(site, Carving(exits & usable, record), seed)


def _floor_after_floor(floors: list[Carving], floor_size: int) -> Trace:
    traces: list[Trace] = []
    steps_before = 0
    for number, floor in enumerate(floors):
        own = floor.record()
        traces.append(Trace(own.steps + steps_before, own.nodes + number * floor_size, own.marks, own.flips))
        steps_before += own.length
    return joined(*traces)


def _made_a_tree(site: Site, carving: Carving, seed: int) -> Carving:
    """The spanning tree that has all the required passages, and then as many of the carved as it can."""
    grid, weigh = site.grid, random_weights(seed)
    exits = lightest_tree(grid, site.links, preferring(weigh, site.required, carving.exits))

    def record() -> Trace:
        trace, opened, closed = carving.record(), exits & ~carving.exits, carving.exits & ~exits
        if site.required is not None:
            phase = "bridges" if grid.crossings is not None else "stairs" if grid.floors > 1 else "seams"
            trace = followed_by(grid, trace, *by_weight(grid, opened & site.required, weigh), phase)
            opened &= ~site.required
        trace = followed_by(grid, trace, *by_weight(grid, opened, weigh), "rejoin")
        return followed_by(grid, trace, *by_weight(grid, closed, weigh), "unloop")

    return Carving(exits, record)
