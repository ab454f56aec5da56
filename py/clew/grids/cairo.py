"""Cairo pentagons: a square grid in which every second post is drawn out into a short slanted side."""

from math import sqrt

import numpy as np

from .periodic import Pattern, PeriodicGrid

_SLANT = (3 - sqrt(3)) / 6
_PITCH = 1.1
_X = np.array([0, 1 - _SLANT, 1 + _SLANT, 1, _SLANT])
_Y = np.array([0, -_SLANT, _SLANT, 1, 1 - _SLANT])
# The four kinds are quarter turns of one pentagon.
_TURNED = np.array([(_X, _Y), (1 - _Y, _X), (1 - _X, 1 - _Y), (_Y, 1 - _X)]).transpose(0, 2, 1)


class CairoGrid(PeriodicGrid):
    name = "cairo"
    title = "Cairo"
    pattern = Pattern([[0, 1], [3, 2]], (_TURNED + _SLANT) * _PITCH, (_PITCH, _PITCH))
    breadth_order = depth_order = (0, 1, 2, 3, 4)
