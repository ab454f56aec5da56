"""Bytes in and out of files. A write is whole, or leaves the old file as it was."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import webencodings

from ..errors import MazeError

MAX_FILE_BYTES = 256 << 20

FilePath = str | os.PathLike[str]


def check_size(size: int) -> None:
    """Refuse a file that is past the limit."""
    if size > MAX_FILE_BYTES:
        raise MazeError(f"The file is too large: the limit is {MAX_FILE_BYTES >> 20} MiB.")


def decode(data: bytes) -> str:
    """A file's text, with every line ended by a line feed alone."""
    text = webencodings.decode(data, "utf-8")[0]
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


@contextmanager
def _failing_to(verb: str, path: FilePath) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        # The reader at the other end has had enough, which is not bad input.
        raise
    except OSError as error:
        raise MazeError(f"Cannot {verb} {os.fspath(path)}: {error.strerror}.") from None


def read_bytes(path: FilePath) -> bytes:
    """The content of a file that is within the size limit."""
    with _failing_to("read", path), Path(path).open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        check_size(size)
        # A pipe has no size until it is read.
        return file.read(size or MAX_FILE_BYTES + 1)


def check_writable(path: FilePath) -> None:
    """Refuse a path that `write_whole` would fail on, so that no long work is done for nothing."""
    with _failing_to("write", path):
        old = _status(path)
        if old and stat.S_ISDIR(old.st_mode):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        if old and _standard_stream(old):
            return
        changed = [Path(path)] if old else []
        if not old or stat.S_ISREG(old.st_mode):
            changed.append(Path(path).resolve().parent)
        for each in changed:
            each.stat()
            if not os.access(each, os.W_OK):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))


def write_whole(path: FilePath, data: bytes) -> None:
    """Replace a file's content in one step, keeping its permissions and any link to it."""
    check_writable(path)
    with _failing_to("write", path):
        old = _status(path)
        if old and (stream := _standard_stream(old)):
            with os.fdopen(stream, "wb", closefd=False) as file:
                file.write(data)
        elif old and not stat.S_ISREG(old.st_mode):
            Path(path).write_bytes(data)
        else:
            _replace(Path(path).resolve(), data, old)


def _status(path: FilePath) -> os.stat_result | None:
    with suppress(FileNotFoundError):
        return Path(path).stat()
    return None


def _standard_stream(status: os.stat_result) -> int | None:
    """The descriptor of standard output or error, if this is it: /dev/stdout may lead to a plain file."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if status.st_ino and os.path.samestat(status, os.fstat(descriptor)):
                return descriptor
    return None


def _replace(target: Path, data: bytes, old: os.stat_result | None) -> None:
    draft = target.with_name(f".clew-{os.urandom(8).hex()}.part")
    try:
        with draft.open("xb") as file:
            if old:
                # Before the content goes in, lest a private file be readable for a moment.
                draft.chmod(stat.S_IMODE(old.st_mode))
                with suppress(AttributeError, OSError):
                    os.chown(draft, old.st_uid, old.st_gid)  # type: ignore[attr-defined, unused-ignore]
            file.write(data)
            if old:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(target)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
