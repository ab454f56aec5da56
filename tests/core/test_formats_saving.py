"""A file is written whole, or not at all."""

import os
import stat
import subprocess
import sys

import pytest

from clew import MazeError
from clew.formats import check_writable, write_whole

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions, links and limits")


def run(code, **options):
    script = f"from clew.formats import write_whole; {code}"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.run([sys.executable, "-c", script], env=environment, stderr=subprocess.PIPE, **options)


@posix_only
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (path := tmp_path / "maze.txt").write_text("precious")
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))"
    assert b"Cannot write" in run(f"{limit}; write_whole({str(path)!r}, bytes(100_000))").stderr
    assert path.read_text() == "precious" and [*tmp_path.iterdir()] == [path]


@posix_only
def test_permissions_and_links_are_kept(tmp_path):
    (target := tmp_path / "private").write_text("old")
    target.chmod(0o640)
    (link := tmp_path / "link").symlink_to(target)
    write_whole(link, b"new")
    assert link.is_symlink() and target.read_text() == "new" and stat.S_IMODE(target.stat().st_mode) == 0o640


@posix_only
def test_standard_output_is_added_to_and_not_replaced(tmp_path):
    (log := tmp_path / "log").write_text("before ")
    with log.open("ab") as file:
        run("write_whole('/dev/stdout', b'maze')", stdout=file, check=True)
    assert log.read_text() == "before maze"


@posix_only
def test_a_named_pipe_stays_one(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_whole(pipe, b"maze")
        assert reader.read() == b"maze" and pipe.is_fifo()


def test_a_path_that_cannot_be_written_is_refused_early(tmp_path):
    for path in (tmp_path, tmp_path / "absent" / "maze.txt"):
        with pytest.raises(MazeError, match="Cannot write"):
            check_writable(path)
