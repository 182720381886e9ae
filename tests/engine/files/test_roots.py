import pytest

from suitewise.files.disk import Disk
from suitewise.files.roots import folders_to_root, repository_root
from tests.support.project import write_files


@pytest.mark.parametrize(
    ("marks", "repository", "last"),
    [
        (["a/.git/HEAD", "package.json", "a/b/package.json"], "a", "a"),
        ([".git/HEAD", "a/b/.git"], "a/b", "a/b"),
        (["a/package.json", "a/b/package.json"], None, "a"),
        ([], None, "a/b/c"),
    ],
)
def test_the_repository_comes_before_the_outermost_package(tmp_path, marks, repository, last):
    write_files(tmp_path, dict.fromkeys(marks, ""))
    folder = str(tmp_path / "a/b/c")
    assert repository_root(Disk(), folder) == (repository and str(tmp_path / repository))
    folders = folders_to_root(Disk(), folder)
    assert (folders[0], folders[-1]) == (folder, str(tmp_path / last))
