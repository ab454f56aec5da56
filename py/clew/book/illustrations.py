"""Small pictures for the start and the finish, each drawn in a square from 0 to 100."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..drawing.pdf.page import BLACK, LEAST_LINE, WHITE, Box
from ..drawing.segments import circles, polygons, polyline
from ..drawing.shapes import Fill, Role, Stroke

_GREY, _PINK, _YELLOW, _ORANGE, _RED = "#d5d9e0", "#f9b9c4", "#ffd84d", "#ff9a3c", "#f0574f"
_GREEN, _SKY, _BLUE, _BROWN, _SAND = "#7cc96b", "#cdeeff", "#6db7f2", "#c58b56", "#fbe7b5"
_PEN = 3.0


class Part(NamedTuple):
    segments: Array
    colour: str | None
    """Of its inside. None for a line."""


def _points(text: str) -> Array:
    return np.array([pair.split(",") for pair in text.split()], float)


def _curve(points: Array) -> Array:
    """From the first point to the last, bending towards those between. A repeated point is a corner."""
    joints = np.concatenate([points[:1], (points[1:-2] + points[2:-1]) / 2, points[-1:]])
    return np.array(
        [(start, pull, end) for (start, end), pull in zip(pairwise(joints), points[1:-1], strict=True)]
    )


def line(text: str) -> Part:
    points = _points(text)
    return Part(polyline(points) if len(points) == 2 else _curve(points), None)


def blob(colour: str, text: str) -> Part:
    points = _points(text)
    middle = (points[:1] + points[-1:]) / 2
    return Part(_curve(np.concatenate([middle, points, middle])), colour)


def polygon(colour: str, text: str) -> Part:
    return Part(polygons(_points(text)), colour)


def oval(colour: str, x: float, y: float, across: float, down: float = 0, degrees: float = 0) -> Part:
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    upright = circles(np.zeros(2), 1) * (across, down or across)
    return Part(upright @ [(cosine, sine), (-sine, cosine)] + (x, y), colour)


def dot(x: float, y: float) -> Part:
    return oval(BLACK, x, y, 1.9)


PICTURES: dict[str, list[Part]] = {
    "mouse": [
        oval(_GREY, 23, 31, 20),
        oval(_PINK, 24, 32, 11),
        oval(_GREY, 77, 31, 20),
        oval(_PINK, 76, 32, 11),
        blob(_GREY, "30,33 70,33 82,66 58,92 42,92 18,66"),
        dot(39, 59),
        dot(61, 59),
        oval(_PINK, 50, 74, 5.5, 4.5),
        line("33,72 10,68"),
        line("35,78 14,85"),
        line("67,72 90,68"),
        line("65,78 86,85"),
    ],
    "cheese": [
        blob(_YELLOW, "4,48 4,48 62,16 62,16 90,24 96,48 96,48"),
        polygon(_YELLOW, "4,48 96,48 96,88 4,88"),
        oval(_ORANGE, 23, 67, 8),
        oval(_ORANGE, 50, 75, 5),
        oval(_ORANGE, 75, 65, 9),
        oval(_ORANGE, 60, 35, 9, 4.5),
    ],
    "bee": [
        oval(_SKY, 33, 27, 11, 20, -25),
        oval(_SKY, 54, 25, 11, 20, 15),
        polygon(BLACK, "3,64 15,59 15,69"),
        oval(_YELLOW, 48, 64, 35, 24),
        blob(BLACK, "27,45 27,45 34,42 34,42 28,64 34,86 34,86 27,83 27,83 21,64"),
        blob(BLACK, "46,40 46,40 53,40 53,40 47,64 53,88 53,88 46,88 46,88 40,64"),
        line("76,43 75,33 79,27"),
        line("86,45 88,37 94,33"),
        dot(79, 27),
        dot(94, 33),
        oval(_YELLOW, 79, 60, 18),
        dot(84, 55),
        line("78,66 84,72 90,66"),
    ],
    "flower": [
        line("50,60 50,97"),
        blob(_GREEN, "50,93 50,93 56,74 82,73 82,73 76,93"),
        blob(_GREEN, "50,93 50,93 44,74 18,73 18,73 24,93"),
        *(
            oval(_PINK, 50 + 20 * np.sin(turn), 37 - 20 * np.cos(turn), 14)
            for turn in np.arange(5) * 0.4 * np.pi
        ),
        oval(_YELLOW, 50, 37, 12),
    ],
    "rabbit": [
        oval(WHITE, 35, 28, 10, 25, -10),
        oval(_PINK, 35, 29, 3.5, 15, -10),
        oval(WHITE, 65, 28, 10, 25, 10),
        oval(_PINK, 65, 29, 3.5, 15, 10),
        oval(WHITE, 50, 70, 31, 26),
        dot(38, 65),
        dot(62, 65),
        polygon(_PINK, "45,73 55,73 50,79"),
        line("50,79 48,88 40,84"),
        line("50,79 52,88 60,84"),
        line("28,75 9,72"),
        line("30,81 12,86"),
        line("72,75 91,72"),
        line("70,81 88,86"),
    ],
    "carrot": [
        oval(_GREEN, 65, 20, 7, 17, 5),
        oval(_GREEN, 80, 35, 7, 17, 85),
        oval(_GREEN, 78, 22, 7, 21, 45),
        blob(_ORANGE, "5,95 5,95 18,58 50,18 82,50 42,82"),
        line("38,39 47,48"),
        line("53,68 45,60"),
        line("23,62 30,69"),
    ],
    "rocket": [
        blob(_ORANGE, "40,76 40,76 60,76 60,76 61,88 50,98 50,98 39,88"),
        blob(_RED, "34,50 34,50 16,62 18,88 18,88 38,72 38,72"),
        blob(_RED, "66,50 66,50 84,62 82,88 82,88 62,72 62,72"),
        blob(WHITE, "50,2 50,2 70,20 71,54 63,76 63,76 37,76 37,76 29,54 30,20"),
        line("36,21 50,26 64,21"),
        oval(_BLUE, 50, 43, 9),
    ],
    "planet": [
        oval(_SAND, 50, 52, 48, 15, -20),
        oval(_BLUE, 50, 52, 30),
        blob(_SAND, "15,62 15,62 22,70 54,61 83,45 85,37 85,37 95,35 95,35 97,47 58,72 14,80 5,68 5,68"),
        oval(_SKY, 42, 37, 5),
        oval(_SKY, 59, 42, 3),
        dot(14, 22),
        dot(86, 82),
    ],
    "boat": [
        line("48,4 48,68"),
        polygon(_RED, "48,4 66,9 48,15"),
        blob(WHITE, "54,20 54,20 80,36 86,61 86,61 54,61 54,61"),
        polygon(_YELLOW, "42,24 42,61 14,61"),
        blob(_BROWN, "6,68 6,68 94,68 94,68 82,88 70,88 30,88 18,88"),
        line("4,95 15,89 27,100 39,89 50,100 61,89 73,100 85,89 96,95"),
    ],
    "island": [
        blob(_BROWN, "42,78 42,78 42,50 50,28 50,28 55,29 55,29 51,52 56,78 56,78"),
        blob(_GREEN, "52,27 52,27 26,18 14,46 14,46 32,34"),
        blob(_GREEN, "52,27 52,27 78,18 90,48 90,48 72,34"),
        blob(_GREEN, "52,27 52,27 46,2 20,10 20,10 36,17"),
        blob(_GREEN, "52,27 52,27 60,2 86,11 86,11 68,17"),
        blob(_SAND, "10,88 10,88 30,70 70,70 90,88 90,88"),
        line("4,95 15,89 27,100 39,89 50,100 61,89 73,100 85,89 96,95"),
    ],
    "car": [
        blob(_RED, "4,72 4,72 2,48 20,47 20,47 28,24 64,24 74,47 74,47 98,50 96,72 96,72"),
        blob(_SKY, "29,48 29,48 34,33 45,33 45,33 45,48 45,48"),
        blob(_SKY, "52,33 52,33 60,34 65,48 65,48 52,48 52,48"),
        oval(BLACK, 27, 73, 11),
        oval(WHITE, 27, 73, 6),
        oval(BLACK, 74, 73, 11),
        oval(WHITE, 74, 73, 6),
    ],
    "house": [
        polygon(_BROWN, "68,14 79,14 79,40 68,40"),
        polygon(_SAND, "16,46 84,46 84,94 16,94"),
        polygon(_RED, "4,48 50,8 96,48"),
        blob(_BROWN, "26,94 26,94 26,60 46,60 46,94 46,94"),
        polygon(_SKY, "56,59 76,59 76,79 56,79"),
        line("66,59 66,79"),
        line("56,69 76,69"),
    ],
    "key": [
        polygon(_YELLOW, "38,44 96,44 96,72 86,72 86,56 78,56 78,68 68,68 68,56 38,56"),
        oval(_YELLOW, 25, 50, 22),
        oval(WHITE, 22, 50, 8),
    ],
    "chest": [
        blob(_BROWN, "6,50 6,50 6,16 34,16 66,16 94,16 94,50 94,50"),
        polygon(_BROWN, "6,50 94,50 94,88 6,88"),
        polygon(_YELLOW, "21,16 30,16 30,88 21,88"),
        polygon(_YELLOW, "70,16 79,16 79,88 70,88"),
        line("6,50 94,50"),
        polygon(_YELLOW, "40,41 60,41 60,66 40,66"),
        dot(50, 51),
        line("50,52 50,59"),
    ],
}
PAIRS = dict(zip(list(PICTURES)[::2], list(PICTURES)[1::2], strict=True))
"""Each start, and the finish that it is after."""


def drawn(name: str, box: Box, role: Role, in_colour: bool) -> Iterator[Stroke | Fill]:
    """The picture in a square box. Without colour it is left for a child to fill in."""
    scale = box.width / 100
    for segments, colour in PICTURES[name]:
        placed = segments * scale + (box.left, box.top)
        if colour:
            yield Fill(role, colour if in_colour or colour == BLACK else WHITE, placed)
        yield Stroke(role, BLACK, placed, max(_PEN * scale, LEAST_LINE))
