"""Kruskal's algorithm on all pieces at once. It suits any grid.

Kruskal's maze is the minimum spanning tree for random weights. Borůvka's algorithm finds that same
tree in a few whole-array rounds, and sorting its passages by weight gives back Kruskal's order.
"""

from ..kruskal import wall_order
from ..parts.carving import Carving, openings
from ..parts.site import Site
from ..parts.spanning import by_weight, lightest_tree


def join(site: Site, seed: int) -> Carving:
    grid, weigh = site.grid, wall_order(site, seed)
    exits = lightest_tree(grid, site.links, weigh)
    return Carving(exits, lambda: openings(grid, *by_weight(grid, exits, weigh)))
