"""What a generator is given to work on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Array
from ...grids import Grid


@dataclass(frozen=True, eq=False)
class Site:
    """The cells that a maze is to fill. They are one connected piece."""

    grid: Grid
    inside: Array
    required: Array | None = None
    """The exits that must end up open: crossings, stairs, and some across a seam. They form no loop."""

    @cached_property
    def count(self) -> int:
        return int(np.count_nonzero(self.inside))

    @cached_property
    def links(self) -> Array:
        """The exits that may be opened. Between floors, these are only the required stairs."""
        links = self.grid.links(self.inside)
        if self.grid.floors > 1 and self.required is not None:
            on_one_floor = (1 << self.grid.flat.degree) - 1
            links &= self.required | on_one_floor
        return links

    @cached_property
    def codes(self) -> Array:
        return self.grid.codes(self.links)
