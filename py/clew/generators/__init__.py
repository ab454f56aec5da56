"""The algorithms that make mazes. Each has a file of its own, and an entry in `registry`."""

from typing import Any

from ..errors import MazeError, choose
from .parts.carving import Carving, Level
from .parts.fitting import fitted_to_site, with_required
from .parts.randomness import MAX_SEED, floor_seeds
from .parts.site import Site
from .registry import GENERATORS, Generator

__all__ = ["GENERATORS", "MAX_SEED", "Carving", "Generator", "Level", "Site", "carve"]


def carve(site: Site, algorithm: str, seed: int, **settings: Any) -> Carving:
    """The site's maze, by a generator that suits its shape. `settings` are that generator's own.

    Unless the generator makes a `Level`, there is exactly one route between any two cells.
    """
    generator = choose(GENERATORS, algorithm, "generator")
    if generator.max_cells and site.count > generator.max_cells:
        raise MazeError(
            f"{generator.title} is slow by nature, and is limited to {generator.max_cells:,} cells; "
            f"this maze has {site.count:,}."
        )
    grid = site.grid
    run = (
        generator.short_cut
        if generator.short_cut and grid.size >= generator.short_cut_from
        else generator.carve
    )
    if generator.needs_whole_rows:
        floors = [run(grid.flat, own_seed) for own_seed in floor_seeds(seed, grid.floors)]
        return fitted_to_site(site, floors, seed)
    return with_required(site, run(site, seed, **settings), seed)
