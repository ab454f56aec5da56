"""Runs other people's code in a process of its own, with limits on time and memory.

The limits guard against mistakes. The code still has the user's files and network.
"""

import _thread
import json
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..formats import read_bytes
from ..formats.files import decode
from ..student.program import TICK_SECONDS, Program, obey_ticks

START_SECONDS = 60
GRACE_SECONDS = 3
"""Code that is past its time is first asked to stop, so that it can say where it was."""
STACK_BYTES = 100 << 20

Results = Iterable[dict[str, Any]]


class Cut(Exception):
    """The process was killed, or it died. The message is a verdict."""

    def __init__(self, verdict: str, is_overtime: bool) -> None:
        super().__init__(verdict)
        self.is_overtime = is_overtime


def program_in(file: Path, **details: Any) -> Program:
    return Program(decode(read_bytes(file)), file.name, file.parent.resolve(), **details)


def isolated(job: Callable[[Program], Results], program: Program, is_heard: bool) -> Iterator[dict[str, Any]]:
    """What `job` yields in a new process. The program has its time anew for each result.

    If it `is_heard`, what it prints goes to standard error.
    """
    # Or else a student's random.py in the present folder would be imported as the process starts.
    os.environ["PYTHONSAFEPATH"] = "1"
    context = multiprocessing.get_context("spawn")
    inbox, outbox = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(job, program, is_heard, outbox))
    process.start()
    outbox.close()

    def receive(seconds: float) -> Any:
        if not inbox.poll(seconds):
            verdict = f"Your code was stopped after {program.time_allowed}. Is there an endless loop?"
            raise Cut(verdict, is_overtime=True)
        try:
            # Not pickle, which would let the code act in this process.
            return json.loads(inbox.recv_bytes())
        except (EOFError, ValueError):
            raise Cut("Your code ended or crashed Python itself.", is_overtime=False) from None

    try:
        receive(START_SECONDS)
        while (result := receive(program.seconds + GRACE_SECONDS)) is not None:
            yield result
    finally:
        if sys.platform != "win32" and process.pid:
            # Whatever the code has started goes too.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.join()
        inbox.close()


def stop_all() -> None:
    """Kill the processes that other threads still wait for."""
    for process in multiprocessing.active_children():
        process.kill()


def _serve(job: Callable[[Program], Results], program: Program, is_heard: bool, outbox: Any) -> None:
    if sys.platform != "win32":
        os.setsid()
    if not is_heard:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    os.chdir(program.folder or ".")
    obey_ticks()
    threading.Thread(target=_tick, daemon=True).start()
    _limit_memory(program.megabytes)
    outbox.send_bytes(b"{}")
    for result in job(program):
        sys.stderr.flush()
        outbox.send_bytes(json.dumps(result).encode())
    outbox.send_bytes(b"null")


def _tick() -> None:
    parent = multiprocessing.parent_process()
    while parent and parent.is_alive():
        # Not time.sleep, which is replaced while a mouse runs.
        threading.Event().wait(TICK_SECONDS)
        if sys.platform == "win32":
            _thread.interrupt_main()
        else:
            # A real signal also wakes code that sleeps or waits.
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    # Nobody is left to stop an endless loop.
    os._exit(1)


def _limit_memory(megabytes: int) -> None:
    """On top of what Python already has. Only Linux enforces such a limit."""
    if sys.platform == "linux":
        import resource

        in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        # Recursion through generators or a cache uses the C stack.
        limits = {resource.RLIMIT_AS: in_use + (megabytes << 20), resource.RLIMIT_STACK: STACK_BYTES}
        for kind, wanted in limits.items():
            most = resource.getrlimit(kind)[1]
            limit = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
            resource.setrlimit(kind, (limit, limit))
