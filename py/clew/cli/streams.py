"""The command's input and output. A file called "-" is standard input or output."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .. import progress
from ..errors import MazeError
from ..formats import files

STANDARD = Path("-")


def read(path: Path) -> bytes:
    if path != STANDARD:
        return files.read_bytes(path)
    if sys.stdin is None:
        raise MazeError("Standard input is closed.")
    data = sys.stdin.buffer.read(files.MAX_FILE_BYTES + 1)
    files.check_size(len(data))
    return data


def check_output(path: Path, *inputs: Path | None) -> None:
    """Refuse, before any long work, a path that cannot be written or that holds one of the inputs."""
    if path == STANDARD:
        return
    files.check_writable(path)
    for source in filter(None, inputs):
        if path.is_file() and _is_source(path, source):
            raise MazeError(f"The output would overwrite the input, {path}. Give the output another name.")


def _is_source(path: Path, source: Path) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(0) if source == STANDARD else source.stat())
    except OSError:
        return False


def write(path: Path, data: bytes) -> None:
    """Write all of `data`, or raise. A file keeps its old content unless it gets the whole of the new."""
    if path != STANDARD:
        return files.write_whole(path, data)
    if sys.stdout is None:
        raise MazeError("Standard output is closed.")
    try:
        rest = memoryview(data)
        while rest:
            # An unbuffered stream may take only a part.
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.flush()
    except OSError:
        # Python flushes once more as it exits, and would print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def show(*lines: str) -> None:
    """Print a result on standard output."""
    # Not every encoding has the × of a size.
    encoding = sys.stdout.encoding if sys.stdout else "utf-8"
    write(STANDARD, "".join(line + os.linesep for line in lines).encode(encoding, errors="replace"))


def remark(*lines: str | None) -> None:
    """Print those lines that are not empty on standard error."""
    for line in filter(None, lines):
        print(line, file=sys.stderr)


@contextmanager
def progress_bar(total: int, unit: str, only_on_a_terminal: bool = False) -> Iterator[None]:
    """Show the progress that the work inside reports, as a count up to `total`."""
    from tqdm import tqdm

    with (
        tqdm(total=total, unit=unit, disable=None if only_on_a_terminal else False) as bar,
        progress.listening(lambda _, share: bar.update(round(share * total) - bar.n)),
    ):
        yield
        bar.update(total - bar.n)
