"""The `clew` command. Each subcommand is a module with `add_arguments(parser)` and `run(options)`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from .status import BAD_INPUT, INTERRUPTED, PIPE_CLOSED

SUBCOMMANDS = {
    "generate": "make a maze, or a batch of them",
    "solve": "solve a maze file, or run a Moving AI scenario file",
    "book": "make a puzzle book",
    "check": "test a solver written in Python, or mark a folder of them",
    "mouse": "run a program written for the mms micromouse simulator",
    "list": "list the generators, solvers, shapes, outlines and formats",
}


def _parse(arguments: Sequence[str]) -> Namespace:
    top = ArgumentParser(
        prog="clew",
        description="Generate, solve and print mazes.",
        epilog="Exit status: 0 solved, 1 no route, 2 bad input, 3 the solver gave up.",
    )
    subcommands = top.add_subparsers(dest="command", required=True)
    for name, about in SUBCOMMANDS.items():
        parser = subcommands.add_parser(name, help=about, description=f"{about[0].upper()}{about[1:]}.")
        # Only the subcommand in use is imported, which keeps each quick to start.
        if name in arguments[:1]:
            module = import_module(f".{name}", __name__)
            module.add_arguments(parser)
            parser.set_defaults(run=module.run)
    return top.parse_args(arguments)


def main(arguments: Sequence[str] | None = None) -> int:
    # Clew does little linear algebra, and NumPy starts faster without a pool of threads for it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # With standard error closed, `print` would send remarks to standard output.
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115
    options = _parse(sys.argv[1:] if arguments is None else arguments)
    from ..errors import MazeError

    try:
        return options.run(options)
    except MazeError as error:
        return _fail(str(error))
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants.
        return PIPE_CLOSED
    except OSError as error:
        return _fail(f"Cannot use {error.filename or 'the output'}: {error.strerror}.")
    except MemoryError:
        return _fail("There is not enough memory for a maze of this size.")
    except KeyboardInterrupt:
        return INTERRUPTED


def _fail(message: str) -> int:
    print(f"clew: {message}", file=sys.stderr)
    return BAD_INPUT
