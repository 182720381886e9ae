import os
import subprocess
import sys

import pytest

from suitewise.errors import SuitewiseError
from suitewise.files.atomic import replace_file


@pytest.fixture
def target(tmp_path):
    (tmp_path / "a.ts").write_bytes(b"old")
    return tmp_path / "a.ts"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_mode_is_kept_and_a_link_is_followed(target):
    target.chmod(0o751)
    link = target.with_name("link.ts")
    link.symlink_to(target.name)
    replace_file(str(link), b"new")
    assert link.is_symlink() and target.stat().st_mode & 0o777 == 0o751
    assert contents(target.parent) == {"a.ts": b"new", "link.ts": b"new"}


def test_a_new_file_gets_the_usual_mode(target):
    replace_file(str(target.with_name("b.ts")), b"")
    assert target.with_name("b.ts").stat().st_mode == target.stat().st_mode


def test_a_read_only_file_is_refused(target):
    target.chmod(0o444)
    with pytest.raises(SuitewiseError, match=r"a\.ts: cannot be written: the file is read-only"):
        replace_file(str(target), b"new")
    assert contents(target.parent) == {"a.ts": b"old"}


def test_a_fifo_is_refused(tmp_path):
    os.mkfifo(tmp_path / "a.ts")
    with pytest.raises(SuitewiseError, match="not a regular file"):
        replace_file(f"{tmp_path}/a.ts", b"new")


def test_a_full_disk_leaves_the_old_file_and_nothing_else(target, monkeypatch):
    def full(descriptor):
        raise OSError(28, os.strerror(28))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SuitewiseError, match="no space left"):
        replace_file(str(target), b"newer text")
    assert contents(target.parent) == {"a.ts": b"old"}


def test_a_kill_while_writing_leaves_the_old_file(tmp_path):
    (tmp_path / "a.ts").write_bytes(b"old")
    script = """
import os
from suitewise.files.atomic import replace_file
os.fsync = lambda descriptor: os.kill(os.getpid(), 9)
replace_file("a.ts", b"new")
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == -9
    assert (tmp_path / "a.ts").read_bytes() == b"old"
