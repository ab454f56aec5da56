"""The two ways in which a program talks to the simulator: its standard streams, and the `API` module."""

import io
from collections.abc import Callable
from types import ModuleType
from typing import Any, TextIO

from .score import is_whole
from .simulator import SENSORS, TURNS, Simulator

_LONGEST_LINE = 10_000


class Line(io.RawIOBase):
    """Takes commands as they are written, and gives their responses when read. Other lines are passed on."""

    def __init__(self, simulator: Simulator, others: TextIO) -> None:
        self._simulator, self._others = simulator, others
        self._unfinished = self._responses = b""

    def streams(self) -> tuple[TextIO, TextIO]:
        """Stand-ins for standard input and output."""
        raw: Any = self
        return io.TextIOWrapper(raw, "utf-8"), io.TextIOWrapper(
            raw, "utf-8", "replace", "\n", write_through=True
        )

    def readable(self) -> bool:
        return True

    writable = readable

    def write(self, data: Any) -> int:
        *lines, rest = (self._unfinished + bytes(data)).split(b"\n")
        self._unfinished = rest[:_LONGEST_LINE]
        for line in lines:
            text = line.decode(errors="replace").rstrip("\r")
            response = self._simulator.obey(text)
            if response is None:
                print(text, file=self._others)
            elif response:
                self._responses += f"{response}\n".encode()
        return len(data)

    def readinto(self, buffer: Any) -> int:
        if not self._responses:
            raise EOFError("the program waits for a response, but has sent no command that has one")
        taken, self._responses = self._responses[: len(buffer)], self._responses[len(buffer) :]
        buffer[: len(taken)] = taken
        return len(taken)


def api_module(simulator: Simulator) -> ModuleType:
    """`API`, for a program that brings none of its own."""

    class MouseCrashedError(Exception):
        """Programs name it, but here a crash ends the run."""

    def command(args: list[Any], return_type: Callable[[str], Any] | None = None) -> Any:
        line = " ".join(str(word) for word in args if word is not None)
        response = simulator.obey(line)
        if return_type is None:
            return None
        if response is None:
            raise ValueError(f"mms has no command {line[:60]!r}")
        return response == "true" if return_type is bool else return_type(response)

    def ask(name: str, return_type: Callable[[str], Any]) -> Callable[[], Any]:
        return lambda: command([name], return_type)

    def sense(name: str) -> Callable[..., bool]:
        return lambda half_steps_away=None: command([name, half_steps_away], bool)

    def ignore(response: str) -> None:
        """A move is waited for, but gives nothing back."""

    module = ModuleType("API")
    vars(module).update(
        {f"wall{side}": sense(f"wall{side}") for side in SENSORS},
        **{f"turn{way}": ask(f"turn{way}", ignore) for way in TURNS},
        command=command,
        MouseCrashedError=MouseCrashedError,
        mazeWidth=ask("mazeWidth", int),
        mazeHeight=ask("mazeHeight", int),
        moveForward=lambda distance=None: command(["moveForward", distance], ignore),
        moveForwardHalf=lambda num_half_steps=None: command(["moveForwardHalf", num_half_steps], ignore),
        setWall=lambda x, y, direction: command(["setWall", x, y, direction]),
        clearWall=lambda x, y, direction: command(["clearWall", x, y, direction]),
        setColor=lambda x, y, color: command(["setColor", x, y, color]),
        clearColor=lambda x, y: command(["clearColor", x, y]),
        clearAllColor=lambda: command(["clearAllColor"]),
        setText=lambda x, y, text: command(["setText", x, y, str(text)]),
        clearText=lambda x, y: command(["clearText", x, y]),
        clearAllText=lambda: command(["clearAllText"]),
        wasReset=ask("wasReset", bool),
        ackReset=ask("ackReset", ignore),
        getStat=lambda stat: command(["getStat", stat], int if is_whole(stat) else float),
    )
    return module
