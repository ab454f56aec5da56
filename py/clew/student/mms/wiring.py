"""The two ways in which a program talks to the simulator: its standard streams, and the `API` module."""

import io
from collections.abc import Callable
from types import ModuleType
from typing import Any, TextIO

from .simulator import Simulator

_LONGEST_LINE = 10_000
_PARAMETERS = {
    **dict.fromkeys(["mazeWidth", "mazeHeight", "wasReset", "ackReset", "clearAllColor", "clearAllText"], ""),
    **{f"wall{side}": "half_steps_away" for side in ("Front", "Back", "Left", "Right")},
    **{f"wall{end}{side}": "half_steps_away" for end in ("Front", "Back") for side in ("Left", "Right")},
    **{f"turn{side}{angle}": "" for side in ("Left", "Right") for angle in ("", "45", "90")},
    "moveForward": "distance",
    "moveForwardHalf": "num_half_steps",
    "setWall": "x y direction",
    "clearWall": "x y direction",
    "setColor": "x y color",
    "clearColor": "x y",
    "setText": "x y text",
    "clearText": "x y",
    "getStat": "stat",
}
_OPTIONAL = {"half_steps_away", "distance", "num_half_steps"}
_VALUES = {"": None, "ack": None, "true": True, "false": False}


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

    def command(args: list[Any], return_type: Any = None) -> Any:
        line = " ".join(map(str, args))
        if (response := simulator.obey(line)) is None and not line.startswith(("set", "clear")):
            raise ValueError(f"mms has no command {line[:60]!r}")
        if response is None or response in _VALUES:
            return _VALUES.get(response or "")
        return float(response) if "." in response or "effective" in line or "score" in line else int(response)

    module = ModuleType("API")
    functions = {
        name: _function(name, parameters.split(), command) for name, parameters in _PARAMETERS.items()
    }
    vars(module).update(functions, command=command, MouseCrashedError=MouseCrashedError)
    return module


def _function(name: str, parameters: list[str], command: Callable[[list[Any]], Any]) -> Callable[..., Any]:
    def call(*arguments: Any, **keywords: Any) -> Any:
        values = [
            *arguments,
            *(keywords.pop(each) for each in parameters[len(arguments) :] if each in keywords),
        ]
        if _OPTIONAL.issuperset(parameters) and len(values) <= len(parameters) and not keywords:
            return command([name, *(value for value in values if value is not None)])
        if keywords or len(values) != len(parameters):
            raise TypeError(f"the call is API.{name}({', '.join(parameters)})")
        return command([name, *values])

    return call
