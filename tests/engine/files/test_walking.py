import os

import pytest

from suitewise.files.disk import Disk
from tests.support.project import git, init_repository, write_files

TREE = {
    ".gitignore": "*.gen.ts\r\nout/\n/top.ts\nvendor/**\n!vendor/ours.ts\n!\nbad\\\n",
    "top.ts": "",
    "vendor/ours.ts": "",
    "vendor/theirs.ts": "",
    "e2e/.gitignore": "\ufeff!kept.gen.ts\nlocal\n",
    "e2e/top.ts": "",
    "e2e/a.gen.ts": "",
    "e2e/kept.gen.ts": "",
    "e2e/local/b.ts": "",
    "e2e/out/c.ts": "",
    "e2e/out/deep/d.ts": "",
    "other/out": "",
}
KEPT = ["e2e/kept.gen.ts", "e2e/top.ts", "other/out", "vendor/ours.ts"]


def walked(folder, prune=lambda folder: False):
    paths = (os.path.relpath(path, folder) for path in Disk().walk(str(folder), prune))
    return sorted(path for path in paths if not path.endswith(".gitignore"))


@pytest.fixture(params=["with git", "without git"])
def repository(request, tmp_path, monkeypatch):
    write_files(init_repository(tmp_path), TREE)
    if request.param == "without git":
        monkeypatch.setenv("PATH", "")
    return tmp_path


def test_gitignore_holds_at_every_level(repository):
    assert walked(repository) == KEPT


def test_gitignore_holds_outside_a_repository(tmp_path):
    assert walked(write_files(tmp_path, TREE)) == KEPT


def test_the_rules_above_the_folder_hold(repository):
    write_files(repository, {".git/info/exclude": "mine.ts\n", "e2e/mine.ts": ""})
    assert walked(repository / "e2e") == ["kept.gen.ts", "top.ts"]


def test_an_ignored_folder_is_read_when_it_is_named(repository):
    assert walked(repository / "e2e/out") == ["c.ts", "deep/d.ts"]
    assert walked(repository / "e2e/out/deep") == ["d.ts"]


def test_a_tracked_file_is_not_ignored(tmp_path):
    write_files(init_repository(tmp_path), TREE)
    git(tmp_path, "add", "--force", "e2e/out/c.ts")
    assert walked(tmp_path) == sorted([*KEPT, "e2e/out/c.ts"])


def test_a_nested_repository_has_its_own_rules(tmp_path):
    write_files(init_repository(tmp_path), {".gitignore": "a.ts\n"})
    write_files(
        init_repository(tmp_path / "inner"), {".gitignore": "b.ts\n", "a.ts": "", "b.ts": ""}
    )
    assert walked(tmp_path) == ["inner/a.ts"]


def test_a_repository_reached_through_a_link_keeps_its_rules(tmp_path):
    write_files(init_repository(tmp_path / "real"), TREE)
    (tmp_path / "link").symlink_to("real")
    assert walked(tmp_path / "link") == KEPT
    assert walked(tmp_path / "link/e2e") == ["kept.gen.ts", "top.ts"]


def test_linked_folders_are_followed_once_and_loops_end(tmp_path):
    write_files(tmp_path, {"project/z/a.ts": "", "shared/b.ts": "", "unrelated.ts": ""})
    links = {
        "alias": "z",
        "z/loop": "..",
        "up": "..",
        "one": "../shared",
        "two": "../shared",
        "self": "self",
    }
    for name, target in links.items():
        (tmp_path / "project" / name).symlink_to(target)
    assert walked(tmp_path / "project") == ["one/b.ts", "self", "z/a.ts"]


def test_a_pruned_folder_is_not_entered(tmp_path):
    write_files(tmp_path, {"a/b.ts": "", "c/d.ts": ""})
    assert walked(tmp_path, lambda folder: folder.endswith("c")) == ["a/b.ts"]


def test_a_folder_that_cannot_be_listed_is_yielded(tmp_path, monkeypatch):
    write_files(tmp_path, {"closed/a.ts": "", "b.ts": ""})
    scandir = os.scandir

    def refusing(folder):
        if str(folder).endswith("closed"):
            raise PermissionError
        return scandir(folder)

    monkeypatch.setattr(os, "scandir", refusing)
    assert walked(tmp_path) == ["b.ts", "closed"]


def test_odd_names_and_fifos_are_listed(tmp_path):
    names = [os.fsdecode(b"caf\xe9.ts"), "-dash.ts", "new\nline.ts", "é [x].ts"]
    write_files(init_repository(tmp_path), dict.fromkeys(names, ""))
    write_files(tmp_path, {".gitignore": "*.log\n", os.fsdecode(b"\xff.log"): ""})
    os.mkfifo(tmp_path / "pipe.ts")
    assert walked(tmp_path) == sorted([*names, "pipe.ts"])
