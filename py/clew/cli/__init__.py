"""The `clew` command."""

import os
import sys
from collections.abc import Sequence
from io import TextIOWrapper

from .arguments import parser

SOLVED, NO_ROUTE, BAD_INPUT, GAVE_UP = range(4)


def main(arguments: Sequence[str] | None = None) -> int:
    options = parser().parse_args(arguments)
    # Clew does no linear algebra, and NumPy starts faster without a pool of threads for it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, TextIOWrapper):
        # Not every encoding has the × of a size.
        sys.stdout.reconfigure(errors="replace")
    from ..errors import MazeError
    from . import commands

    try:
        solvable = getattr(commands, options.command)(options)
        sys.stdout.flush()
    except MazeError as error:
        print(f"clew: {error}", *commands.flags_that_settle(error), sep="\n", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        print(f"clew: Cannot use {error.filename or 'the output'}: {error.strerror}.", file=sys.stderr)
        return BAD_INPUT
    except MemoryError:
        print("clew: There is not enough memory for a maze of this size.", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return 130
    return {True: SOLVED, False: NO_ROUTE, None: GAVE_UP}[solvable]
