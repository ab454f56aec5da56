"""A maze whose solution fills in a picture."""

from ...arrays import Array
from ...model.maze import Maze
from ..parts.carving import Carving
from ..parts.site import Site


def with_hidden_picture(site: Site, carving: Carving, maze: Maze, picture: Array, seed: int) -> Carving:
    return carving
