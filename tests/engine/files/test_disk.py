import os

import pytest

from suitewise.errors import Unreadable
from suitewise.files.base import MAX_FILE_BYTES
from suitewise.files.disk import Disk


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (os.mkfifo, "not a regular file"),
        (lambda path: path.symlink_to(os.devnull), "not a regular file"),
        (lambda path: path.symlink_to("gone"), "a broken symbolic link"),
        (lambda path: path.symlink_to(path.name), "too many levels of symbolic links"),
        (lambda path: path.write_bytes(b" " * (MAX_FILE_BYTES + 1)), "larger than 2 MB"),
    ],
)
def test_an_odd_file_is_there_and_says_why_it_cannot_be_read(tmp_path, make, reason):
    path = tmp_path / "a.ts"
    make(path)
    assert Disk().is_file(str(path))
    assert Disk().real(str(path)) == os.path.realpath(path)
    with pytest.raises(Unreadable, match=reason):
        Disk().read(str(path))


def test_a_file_at_the_limit_is_read(tmp_path):
    (tmp_path / "a").write_bytes(b"1234")
    assert Disk().read(str(tmp_path / "a"), limit=4) == b"1234"


@pytest.mark.parametrize("name", ["missing", "nul\0byte", "x" * 5000])
def test_what_cannot_exist_is_missing(tmp_path, name):
    path, disk = f"{tmp_path}/{name}", Disk()
    assert (disk.is_file(path), disk.is_folder(path), disk.names(path)) == (False, False, [])
    with pytest.raises(Unreadable):
        disk.read(path)


def test_the_stamp_changes_when_a_file_appears_changes_and_goes(tmp_path):
    path = tmp_path / "a"
    absent = Disk().stamp(str(path))
    path.write_text("one")
    first = Disk().stamp(str(path))
    path.write_text("three")
    assert len({absent, first, Disk().stamp(str(path))}) == 3
    path.unlink()
    assert Disk().stamp(str(path)) == absent
