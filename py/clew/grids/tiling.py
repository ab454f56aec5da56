"""Where the cells of a flat grid lie. Drawings and outlines need this; searches do not."""

from dataclasses import dataclass
from math import tau

import numpy as np

from ..arrays import Array


@dataclass(frozen=True, eq=False)
class Tiling:
    """Nodes of one kind share an outline, measured from an origin that the row and column give."""

    columns: int
    kinds: Array
    """[node] -> its kind."""
    outlines: Array
    """[kind, corner] -> (x, y). Side `d` runs from corner `d` to `d + 1`, and has no length if unused."""
    middles: Array
    """[kind] -> the (x, y) of the cell's centre."""
    extent: tuple[float, float]
    """The width and height of the whole, whose top left is (0, 0)."""
    pitch: tuple[float, float] = (1.0, 1.0)
    """The distance from one column to the next, and from one row to the next."""

    def origins(self, nodes: Array) -> Array:
        """The (x, y) that each node's outline is measured from."""
        rows, columns = np.divmod(nodes, self.columns)
        return np.stack([columns * self.pitch[0], rows * self.pitch[1]], axis=-1)

    def project(self, points: Array) -> Array:
        """Where points of the outlines are drawn. Only rings bend them."""
        return points

    def unproject(self, points: Array) -> Array:
        """The inverse of `project`."""
        return points

    def centres(self, nodes: Array) -> Array:
        """The (x, y) of each cell's centre in the drawing."""
        return self.project(self.origins(nodes) + self.middles[self.kinds[nodes]])


class RingTiling(Tiling):
    """Before it is projected, x counts columns clockwise from the top, and y is the radius."""

    def project(self, points: Array) -> Array:
        angle, radius = points[..., 0] * (tau / self.columns), points[..., 1]
        middle = self.extent[0] / 2
        return np.stack([middle + radius * np.sin(angle), middle - radius * np.cos(angle)], axis=-1)

    def unproject(self, points: Array) -> Array:
        middle = self.extent[0] / 2
        right, up = points[..., 0] - middle, middle - points[..., 1]
        return np.stack([np.arctan2(right, up) % tau * (self.columns / tau), np.hypot(right, up)], axis=-1)
