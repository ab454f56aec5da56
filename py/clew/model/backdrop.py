"""The picture that a maze was read from, and where the maze lies on it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..errors import MazeError

Matrix = tuple[tuple[float, ...], ...]
"""A 3×3 projection of (row, column, 1)."""
UNMOVED: Matrix = ((1, 0, 0), (0, 1, 0), (0, 0, 1))


def project(matrix: Matrix | Array, rows: Array, columns: Array) -> tuple[Array, Array]:
    """The points as the matrix moves them."""
    down, across, depth = (float(a) * rows + (float(b) * columns + float(c)) for a, b, c in matrix)
    return down / depth, across / depth


class Placement(NamedTuple):
    """The lines between a maze's places on the straightened picture, and the way back to the original."""

    rows: tuple[float, ...]
    columns: tuple[float, ...]
    matrix: Matrix = UNMOVED

    @classmethod
    def from_json(cls, parts: Any) -> "Placement":
        """The placement that went through JSON as three lists."""
        try:
            rows, columns, matrix = (np.array(part, float) for part in parts)
            lines = (tuple(each.reshape(-1).tolist()) for each in (rows, columns))
            return cls(next(lines), next(lines), tuple(map(tuple, matrix.reshape(3, 3).tolist())))
        except (TypeError, ValueError):
            raise MazeError("Its place on the picture is damaged.") from None

    @property
    def is_tilted(self) -> bool:
        (_, skew, _), (other_skew, _, _), _ = self.matrix
        return bool(skew or other_skew)

    def middles(self, nodes: Array, width: int) -> Array:
        """[node] -> the (row, column) of its middle on the original, for a maze of this width."""
        rows, columns = np.divmod(nodes, width)
        return np.stack(self.on_picture(rows + 0.5, columns + 0.5), axis=1)

    def on_picture(self, rows: Array, columns: Array) -> tuple[Array, Array]:
        """Points of the maze, in which a place spans one unit, as pixels of the original."""
        return project(self.matrix, _along(self.rows, rows), _along(self.columns, columns))


def _along(lines: tuple[float, ...], at: Array) -> Array:
    """Points between the lines, or beyond the outermost ones at the same pace."""
    before = np.floor(at).astype(np.intp).clip(0, len(lines) - 2)
    return np.take(lines, before) + (at - before) * np.diff(lines)[before]


@dataclass(frozen=True, eq=False)
class Backdrop:
    """A photograph or freehand drawing, on which the answer is drawn in place of Clew's own walls."""

    pixels: Array
    """[row, column, RGB] bytes."""
    placement: Placement
