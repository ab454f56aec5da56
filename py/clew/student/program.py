"""Runs someone else's Python in this process, and explains how it failed."""

import io
import linecache
import math
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NoReturn

from ..errors import MazeError

MAX_DEPTH = 50_000
MAX_SECONDS = 20
MAX_MEGABYTES = 1024
TICK_SECONDS = 0.05
_SHOWN_FRAMES, _SHOWN_CHARACTERS = 30, 10_000


class Overtime(BaseException):
    """Raised inside code that has had its time. `except Exception` does not catch it."""


@dataclass(frozen=True)
class Program:
    code: str
    name: str = "solver.py"
    folder: Path | None = None
    """Where the other files that it imports are."""
    shares_folder: bool = False
    """With other students' work, where one random.py must not take the library's place for all."""
    seconds: float = math.inf
    """How long it may run. This holds only in a process that has called `obey_ticks`."""
    megabytes: int = MAX_MEGABYTES
    """The limit to name if memory runs out. Whoever starts the process enforces it."""

    @property
    def time_allowed(self) -> str:
        return f"{self.seconds:g} second{'s' * (self.seconds != 1)}"

    def own_name(self, file: str) -> str | None:
        """The short name of a file of this program; None for a library's."""
        if file == self.name:
            return file
        path = Path(file)
        if not self.folder or not path.is_relative_to(self.folder):
            return None
        is_installed = "site-packages" in path.parts or any(map(path.is_relative_to, _INSTALLED))
        return None if is_installed else path.relative_to(self.folder).as_posix()


@dataclass(frozen=True)
class Failure:
    verdict: str
    traceback: str
    """Through the program's own lines only."""
    file: str | None
    line: int | None
    is_overtime: bool


class _NoInput(io.TextIOBase):
    def read(self, size: int | None = -1) -> NoReturn:
        raise EOFError("input() has no keyboard here. Put the value in your code instead.")

    readline = read


_INSTALLED = (Path(__file__).parents[1], Path(traceback.__file__).parent)
"""Clew and the standard library, which may lie somewhere below a program's folder."""
_running: Program | None = None
_deadline = math.inf


def obey_ticks(chore: Callable[[], None] = lambda: None) -> None:
    """From now on SIGINT is a clock's tick, at which code that is past its time is stopped."""

    def on_tick(number: int, frame: FrameType | None) -> None:
        chore()
        if time.monotonic() > _deadline and any(_own_frames()):
            stop(Overtime())

    signal.signal(signal.SIGINT, on_tick)
    # A tick may fall where nothing can be raised, as in `__del__`. The program is then stopped a line later.
    sys.unraisablehook = lambda lost: lost.exc_type is Overtime or sys.__unraisablehook__(lost)


def stop(error: BaseException) -> NoReturn:
    """Raise `error` in the running program, and again on its next line if a bare `except` catches it."""

    def on_event(frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            raise error
        return on_event

    for frame in _own_frames():
        frame.f_trace = on_event
    if not sys.gettrace():
        sys.settrace(_trace_no_more_frames)
    raise error


def _trace_no_more_frames(frame: FrameType, event: str, argument: object) -> None:
    """A frame's own tracer is heeded only while there is a global one."""


def _own_frames() -> Iterator[FrameType]:
    own_name = cache(_running.own_name) if _running else lambda file: None
    return (frame for frame, _ in traceback.walk_stack(sys._getframe()) if own_name(frame.f_code.co_filename))


def run(program: Program, module_name: str, then: Callable[[ModuleType], Any], stdin: Any = None) -> Any:
    """Run the program afresh as the module of that name, and give what `then` makes of the module."""
    code, name = program.code, program.name
    # Tracebacks find the lines here.
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    module = ModuleType(module_name)
    module.__file__ = str(Path(program.folder or "", name))
    with _lent_to(program, module, stdin or _NoInput()):
        exec(compile(code, name, "exec", dont_inherit=True), vars(module))
        return then(module)


class _OwnFiles:
    """Finds a program's modules ahead of any library's of the same name, as `python Main.py` would."""

    def __init__(self, program: Program) -> None:
        files = program.folder.glob("*.py") if program.folder and not program.shares_folder else ()
        self.names = {file.stem for file in files} - set(sys.builtin_module_names)
        self._folder = str(program.folder)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [self._folder]) if name in self.names else None


@contextmanager
def _lent_to(program: Program, module: ModuleType, stdin: Any) -> Iterator[None]:
    """Set the interpreter up for the program, and afterwards put it back."""
    global _running, _deadline
    own = _OwnFiles(program)
    lent = {
        "argv": [program.name],
        "stdin": stdin,
        "dont_write_bytecode": True,
        "meta_path": [own, *sys.meta_path],
        "path": [*sys.path, str(program.folder)] if program.folder else [*sys.path],
    }
    usual, depth = {name: getattr(sys, name) for name in lent}, sys.getrecursionlimit()
    vars(sys).update(lent)
    hidden = {name: sys.modules.pop(name) for name in {*own.names, module.__name__} & sys.modules.keys()}
    known = set(sys.modules)
    # Dataclasses look their module up by name.
    sys.modules[module.__name__] = module
    sys.setrecursionlimit(MAX_DEPTH + 200)
    _running, _deadline = program, time.monotonic() + program.seconds
    try:
        yield
    finally:
        _running = None
        if sys.gettrace() is _trace_no_more_frames:
            sys.settrace(None)
        sys.setrecursionlimit(depth)
        vars(sys).update(usual)
        for name in sys.modules.keys() - known:
            if program.own_name(getattr(sys.modules[name], "__file__", None) or ""):
                del sys.modules[name]
        sys.modules.update(hidden)


def explained(error: BaseException, program: Program) -> Failure:
    # The program's variables may be what filled the memory.
    traceback.clear_frames(error.__traceback__)
    steps = list(traceback.walk_tb(error.__traceback__))
    names = {file: program.own_name(file) for file in {frame.f_code.co_filename for frame, _ in steps}}
    own = (step for step in steps if names[step[0].f_code.co_filename])
    frames = traceback.StackSummary.extract(own, limit=-_SHOWN_FRAMES)
    for frame in frames:
        frame.filename = names[frame.filename] or ""

    file, line = (frames[-1].filename, frames[-1].lineno) if frames else (None, None)
    if isinstance(error, SyntaxError) and (faulty := program.own_name(error.filename or "")):
        file, line, error.filename = faulty, error.lineno, faulty
    where = f" on line {line}" * bool(line) + f" of {file}" * (file not in (None, program.name))
    is_overtime = isinstance(error, Overtime)
    verdict = f"Your code stopped with an error{where}."
    if is_overtime:
        verdict = f"Your code was stopped{where} after {program.time_allowed}. Is there an endless loop?"
    text = "".join([*traceback.format_list(frames), _last_line(error, program)])
    return Failure(verdict, text[-_SHOWN_CHARACTERS:], file, line, is_overtime)


def _last_line(error: BaseException, program: Program) -> str:
    if isinstance(error, Overtime):
        return f"Time is up: your code may run for {program.time_allowed}.\n"
    if isinstance(error, MemoryError):
        hint = "Is there an endless loop, such as a search that never marks cells as seen?"
        return f"MemoryError: your code may use up to {program.megabytes} MB. {hint}\n"
    if isinstance(error, RecursionError):
        return f"RecursionError: calls may nest {MAX_DEPTH:,} deep.\n"
    if isinstance(error, MazeError):
        return f"ValueError: {error}\n"
    return "".join(traceback.format_exception_only(error))
