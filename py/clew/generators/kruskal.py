"""Kruskal's algorithm: go through the walls in random order, and open each that parts two pieces."""

from .parts.carving import Carving
from .parts.site import Site
from .parts.spanning import Weigh, by_weight, preferring, random_weights
from .parts.wall_by_wall import Walls


def carve(site: Site, seed: int) -> Carving:
    """A wall that stays closed changes nothing, so the trace has a step only for each that opens."""
    maze = Walls(site.grid)
    leaders = list(range(site.grid.size))

    def find(cell: int) -> int:
        """The cell that stands for the piece that this one is in."""
        while leaders[cell] != cell:
            leaders[cell] = leaders[leaders[cell]]
            cell = leaders[cell]
        return cell

    cells, directions = by_weight(site.grid, site.links, wall_order(site, seed))
    for cell, direction in zip(cells.tolist(), directions.tolist(), strict=True):
        piece, other_piece = find(cell), find(maze.beyond(cell, direction))
        if piece != other_piece:
            leaders[piece] = other_piece
            maze.open(cell, direction)
    return maze.carving()


def wall_order(site: Site, seed: int) -> Weigh:
    """Crossings and stairs come first, and then the other walls at random."""
    return preferring(random_weights(seed), site.required)
