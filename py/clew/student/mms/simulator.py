"""A mouse in a maze, driven by the text commands of the mms simulator."""

import re
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import NoReturn

from ...errors import MazeError, counted
from ...grids.square import DOWN, LEFT, RIGHT, UP
from ...model.maze import Maze
from ...model.mouse_log import HEADINGS, MouseLog
from ..program import stop
from .score import Score, is_whole

MAX_SIDE = 256
MAX_MOVES = 10_000
MAX_MARKS = 2_000_000
MAX_IDLE = 10_000
"""A program that asks or sleeps this often, with no move or mark between, is waiting for a person."""
MAX_TEXT = 10

_STEPS = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
"""[heading] -> down and across."""
SENSORS = ("Front", "FrontRight", "Right", "BackRight", "Back", "BackLeft", "Left", "FrontLeft")
"""Clockwise, an eighth of a turn apart."""
TURNS = {"Right": 2, "Right90": 2, "Right45": 1, "Left": -2, "Left90": -2, "Left45": -1}
_SIDES = {"n": UP, "e": RIGHT, "s": DOWN, "w": LEFT}
_COLOURS = {
    "k": "#000000",
    "w": "#ffffff",
    "a": "#b8bcc4",
    "A": "#4a4e57",
    "b": "#4f86e8",
    "B": "#1f3c88",
    "c": "#3fc5d0",
    "C": "#14686f",
    "g": "#4fc162",
    "G": "#1d6b2c",
    "o": "#f29a38",
    "O": "#8f4f10",
    "r": "#e8544a",
    "R": "#86201a",
    "y": "#f0d548",
    "Y": "#857312",
    "V": "#5b2a86",
}


class RunOver(BaseException):
    """Raised inside the program to end it. `except Exception` does not catch it."""


def as_in_mms(maze: Maze) -> Maze:
    """The maze with ends that a program can count on.

    Programs take the start to be the bottom-left cell. If it is not, the maze was not made for a mouse, and
    gets the ends that mms would give it: that cell, and the centre.
    """
    if not maze.grid.is_square_lattice or maze.unit != "cell":
        raise MazeError(
            f"A mouse needs a flat maze of square cells with thin walls; this one is {_kind(maze)}."
        )
    if max(maze.width, maze.height) > MAX_SIDE:
        raise MazeError(f"A mouse takes up to {MAX_SIDE} cells a side; this maze has {maze.grid.label}.")
    if maze.start == (corner := (maze.height - 1, 0)):
        return maze
    middle = product(*({(side - 1) // 2, side // 2} for side in (maze.height, maze.width)))
    goals = sorted(place for place in middle if maze.inside[maze.grid.node(place)])
    if not goals or not maze.inside[maze.grid.node(corner)]:
        raise MazeError("A mouse goes from the bottom-left cell to the centre, but this outline lacks one.")
    return maze.with_ends(corner, goals)


def _kind(maze: Maze) -> str:
    return "made of blocks" if maze.unit == "block" else maze.kind


class Simulator:
    """The mouse stands on the blocks of `Maze.to_blocks`, so that a half step is one block."""

    def __init__(self, maze: Maze, max_moves: int = MAX_MOVES) -> None:
        self.maze, self.max_moves = maze, max_moves
        self.log, self.score = MouseLog(maze.grid), Score()
        self.moves = 0
        self.reached = maze.start in maze.goals
        self.ending: tuple[str, str] | None = None
        """Why the run was cut short: in a word, and in a sentence."""
        self.visits: list[int] = []
        """[step] -> the cell that the mouse is in."""
        self._walls = maze.to_blocks().tolist()
        self._idle = 0
        self._marked: dict[str, set[int]] = {"colour": set(), "text": set()}
        self._commands = self._command_table()
        self._row = self._column = self._heading = self._cell = 0
        self._go_home()

    def _command_table(self) -> dict[str, tuple[re.Pattern[str], Callable[..., object]]]:
        """The form of each command's arguments, and what carries it out."""
        number = r" +([-+]?\d{1,9})"
        count, cell = f"(?:{number})?", 2 * number
        table: dict[str, tuple[str, Callable[..., object]]] = {
            "mazeWidth": ("", lambda: self.maze.width),
            "mazeHeight": ("", lambda: self.maze.height),
            **{f"wall{side}": (count, partial(self._sense, turn)) for turn, side in enumerate(SENSORS)},
            "moveForward": (count, lambda cells: self._advance(2 * int(cells or 1))),
            "moveForwardHalf": (count, lambda halves: self._advance(int(halves or 1))),
            **{f"turn{way}": ("", partial(self._turn, turn)) for way, turn in TURNS.items()},
            "setWall": (f"{cell} +([nesw])", partial(self._mark_wall, True)),
            "clearWall": (f"{cell} +([nesw])", partial(self._mark_wall, False)),
            "setColor": (f"{cell} +([{''.join(_COLOURS)}])", self._set_colour),
            "clearColor": (cell, partial(self._mark, "colour", "")),
            "clearAllColor": ("", partial(self._clear_all, "colour")),
            "setText": (f"{cell}(?: (.*))?", self._set_text),
            "clearText": (cell, partial(self._mark, "text", "")),
            "clearAllText": ("", partial(self._clear_all, "text")),
            "wasReset": ("", lambda: "false"),
            "ackReset": ("", self._reset),
            "getStat": (r" +([a-z-]+)", self._statistic),
        }
        return {name: (re.compile(f"{form} *", re.S), action) for name, (form, action) in table.items()}

    def obey(self, line: str) -> str | None:
        """The response to a command, which is empty for a mark; None if the line is no command."""
        name = line.partition(" ")[0]
        if name not in self._commands:
            return None
        form, action = self._commands[name]
        if not (match := form.fullmatch(line, len(name))):
            return None
        self.wait()
        response = action(*match.groups())
        return "" if response is None else str(response)

    def wait(self) -> None:
        """Count a moment in which nothing may have happened."""
        if self.ending:
            stop(RunOver())
        self._idle += 1
        if self._idle > MAX_IDLE:
            self._end("idle", "The program went on waiting without moving, so the run was ended.")

    def _end(self, reason: str, sentence: str) -> NoReturn:
        self.ending = reason, sentence
        stop(RunOver())

    def _clear_steps(self, heading: int, wanted: int) -> int:
        """How many of the `wanted` half steps the mouse could go, before a wall or a post."""
        down, across = _STEPS[heading % HEADINGS]
        for step in range(1, wanted + 1):
            row, column = self._row + step * down, self._column + step * across
            if self._walls[row][column]:
                return step - 1
        return wanted

    def _sense(self, turn: int, half_steps: str | None) -> str:
        reach = max(1, int(half_steps or 1))
        return "true" if self._clear_steps(self._heading + turn, reach) < reach else "false"

    def _advance(self, half_steps: int) -> str:
        self._count_move()
        clear = max(0, self._clear_steps(self._heading, half_steps))
        if clear and self._cell == self.maze.start_node:
            self.score.begin_run()
        self.score.add(cells=clear / 2)
        down, across = _STEPS[self._heading]
        for step in range(1, clear + 1):
            self._row, self._column = self._row + down, self._column + across
            self._enter(down, across)
            # A step of the replay for each cell, and one for where the move ends.
            if step == clear or self._row % 2 == self._column % 2 == 1:
                self._record()
        if clear < half_steps or half_steps < 1:
            row, x = self.maze.grid.place(self._cell)
            cause = "into a wall" if half_steps > 0 else "by moving less than one step"
            self._end("crash", f"The mouse crashed {cause} at x {x}, y {self.maze.height - 1 - row}.")
        return "ack"

    def _enter(self, down: int, across: int) -> None:
        """On the line between two cells, the mouse counts as being in the one that it heads into."""
        row = self._row + (0 if self._row % 2 else down)
        column = self._column + (0 if self._column % 2 else across)
        self._cell = row // 2 * self.maze.width + column // 2
        if self._cell in self.maze.goal_nodes:
            self.reached = True

    def _turn(self, eighths: int) -> str:
        self._count_move()
        self._heading = (self._heading + eighths) % HEADINGS
        self.score.add(turns=1)
        self._record()
        return "ack"

    def _reset(self) -> str:
        self._count_move()
        self.score.reset()
        self._go_home()
        return "ack"

    def _go_home(self) -> None:
        self._row, self._column = self.maze.block_place(self.maze.start)
        self._cell, self._heading = self.maze.start_node, 0
        self._record()

    def _count_move(self) -> None:
        if self.moves == self.max_moves:
            self._end("limit", f"The run was ended at the limit of {counted(self.max_moves, 'move')}.")
        self.moves += 1
        self._idle = 0

    def _record(self) -> None:
        self.log.move((self._row - 1) / 2, (self._column - 1) / 2, self._heading)
        self.visits.append(self._cell)
        if self._cell in self.maze.goal_nodes:
            self.score.complete_run()
        elif self._cell == self.maze.start_node and self._row % 2 == self._column % 2 == 1:
            self.score.abandon_run()

    def _statistic(self, name: str) -> float:
        value = self.score.statistics().get(name)
        return -1 if value is None else int(value) if is_whole(name) else value

    def _node(self, x: str, y: str) -> int | None:
        """None for a cell outside the maze, which mms passes over, or when the replay is full."""
        self._idle = 0
        column, row = int(x), self.maze.height - 1 - int(y)
        is_inside = 0 <= column < self.maze.width and 0 <= row < self.maze.height
        return row * self.maze.width + column if is_inside and len(self.log) < MAX_MARKS else None

    def _mark_wall(self, is_known: bool, x: str, y: str, side: str) -> None:
        if (node := self._node(x, y)) is not None:
            self.log.wall(node, _SIDES[side], is_known)

    def _set_colour(self, x: str, y: str, letter: str) -> None:
        self._mark("colour", _COLOURS[letter], x, y)

    def _set_text(self, x: str, y: str, text: str | None) -> None:
        self._mark("text", re.sub("[^ -~]", "?", (text or "")[:MAX_TEXT]), x, y)

    def _mark(self, what: str, value: str, x: str, y: str) -> None:
        if (node := self._node(x, y)) is not None:
            getattr(self.log, what)(node, value)
            self._marked[what].add(node)

    def _clear_all(self, what: str) -> None:
        while self._marked[what]:
            getattr(self.log, what)(self._marked[what].pop(), "")
