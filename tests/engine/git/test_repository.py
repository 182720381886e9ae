import os
from datetime import UTC, datetime

import pytest

from suitewise.errors import SuitewiseError
from suitewise.git.blame import line_dates
from suitewise.git.changes import staged_changes, working_changes
from suitewise.git.repository import Repository
from tests.support.commits import Repo


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "shop")


def test_finds_the_top_from_a_subfolder_a_file_or_a_link(repo, tmp_path):
    repo.write({"a/b/c.ts": ""})
    (tmp_path / "link").symlink_to(repo.root / "a")
    for place in (repo.root, repo.root / "a/b", repo.root / "a/b/c.ts", tmp_path / "link"):
        assert Repository.find(place).top == str(repo.root)
    assert Repository.find(repo.root).relative(tmp_path / "link/b/c.ts") == "a/b/c.ts"


def test_only_a_work_tree_is_found(repo, tmp_path):
    assert Repository.find(tmp_path) is None
    assert Repository.find(repo.root / ".git") is None


def test_missing_git_is_one_line(repo, monkeypatch):
    monkeypatch.setenv("PATH", str(repo.root))
    with pytest.raises(SuitewiseError, match=r"^git is not installed, or is not on PATH$"):
        Repository.find(repo.root)


def test_a_repository_of_another_owner_is_one_line_with_the_remedy(repo, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    with pytest.raises(SuitewiseError, match=r"^git .*dubious ownership.*safe\.directory .*shop$"):
        Repository.find(repo.root)


def test_git_dir_does_not_make_a_subfolder_the_top(repo, monkeypatch):
    repo.write({"web/a.ts": ""})
    monkeypatch.chdir(repo.root / "web")
    for value in (str(repo.root / ".git"), ".git"):
        monkeypatch.setenv("GIT_DIR", value)
        assert Repository.find(".").top == str(repo.root)


def test_a_git_folder_that_lies_elsewhere(repo, tmp_path, monkeypatch):
    repo.commit({"a.ts": ""})
    (repo.root / ".git").rename(tmp_path / "store")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_DIR", "store")
    monkeypatch.setenv("GIT_WORK_TREE", "shop")
    assert Repository.find(repo.root).run("ls-files") == b"a.ts\n"


def test_another_repositorys_variables_are_not_applied(repo, tmp_path, monkeypatch):
    other = Repo(tmp_path / "other")
    other.commit({"theirs.ts": ""})
    repo.commit({"ours.ts": ""})
    monkeypatch.setenv("GIT_DIR", str(other.root / ".git"))
    monkeypatch.setenv("GIT_INDEX_FILE", str(other.root / ".git/index"))
    assert Repository.find(repo.root).run("ls-files") == b"ours.ts\n"


def test_names_are_never_options_or_patterns(repo):
    names = ["-n.ts", "[ab].ts", "a.ts", "*.ts", ":(top)x.ts", "é è.ts", "two\nlines.ts"]
    repo.stage(dict.fromkeys(names, "x"))
    repository = Repository.find(repo.root)
    for name in names:
        assert repository.run("ls-files", "-z", "--", name) == os.fsencode(name) + b"\0"
    changes = staged_changes(repository, repository.empty_tree).files
    assert {new for _, new in changes} == {str(repo.root / name) for name in names}


def test_the_users_settings_change_nothing(repo):
    repo.commit({"é.ts": "one\ntwo\nthree\n", "b.ts": "b\n"})
    repo.git("mv", "é.ts", "è.ts")
    repo.stage({"b.ts": "c\n"})

    def answers():
        repository = Repository.find(repo.root)
        return repository.run("diff", "--cached"), staged_changes(repository, "HEAD").files

    plain = answers()
    for setting in (
        *("diff.renames=false", "diff.renameLimit=1", "diff.relative=true", "diff.noprefix=true"),
        *("diff.external=false", "core.quotepath=true", "color.ui=always", "color.diff=always"),
    ):
        repo.git("config", *setting.split("="))
    assert answers() == plain
    assert (str(repo.root / "é.ts"), str(repo.root / "è.ts")) in plain[1]


def test_working_changes_include_untracked_files_but_not_ignored_ones(repo):
    repo.commit({".gitignore": "made.ts\n", "gone.ts": "1", "kept.ts": "2"})
    repo.write({"new.ts": "3", "made.ts": "4"})
    (repo.root / "gone.ts").unlink()
    repo.git("rm", "--cached", "kept.ts")
    gone, kept, new = (str(repo.root / f"{name}.ts") for name in ("gone", "kept", "new"))
    changes = working_changes(Repository.find(repo.root), "HEAD")
    assert changes == [(gone, None), (kept, kept), (None, new)]


def test_bad_refs_are_named(repo):
    assert not Repository.find(repo.root).has_commits
    repo.commit()
    repository = Repository.find(repo.root)
    assert repository.has_commits
    with pytest.raises(SuitewiseError, match="--all: a git revision cannot start with a dash"):
        repository.merge_base("--all")
    with pytest.raises(SuitewiseError, match="mian: no such branch, tag or commit"):
        repository.merge_base("mian")


def test_a_shallow_clone_without_the_merge_base_says_what_to_run(repo, tmp_path):
    repo.commit({"a": "1"})
    repo.git("branch", "side")
    repo.commit({"a": "2"})
    repo.git("clone", "--depth=1", "--no-single-branch", repo.root.as_uri(), tmp_path / "clone")
    clone = Repository.find(tmp_path / "clone")
    assert clone.is_shallow
    with pytest.raises(SuitewiseError, match="shallow clone; run `git fetch --unshallow`"):
        clone.merge_base("origin/side")


def test_lines_are_dated_by_their_last_real_change(repo, monkeypatch):
    for year, text in ((2020, "a\nb\n"), (2022, "  a\nB\n")):
        monkeypatch.setenv("GIT_AUTHOR_DATE", f"{year}-01-01T00:00:00Z")
        repo.commit({"-x.ts": text})
    repo.git("config", "blame.ignoreRevsFile", "not-there")
    repo.write({"-x.ts": "new\n  a\nB\n", "untracked.ts": "a\n"})
    repository = Repository.find(repo.root)
    assert line_dates(repository, str(repo.root / "-x.ts"), [1, 2, 3, 99]) == {
        2: datetime(2020, 1, 1, tzinfo=UTC),
        3: datetime(2022, 1, 1, tzinfo=UTC),
    }
    assert line_dates(repository, str(repo.root / "untracked.ts"), [1]) == {}


@pytest.mark.parametrize("data", [b"a\rb\rc\r", b"a\r\nb\r\nc", "a\r\nb\r\nc\r\n".encode("utf-16")])
def test_every_line_is_dated_whatever_its_ending(repo, data):
    repo.commit({"a.ts": data})
    dates = line_dates(Repository.find(repo.root), str(repo.root / "a.ts"), [1, 2, 3])
    assert sorted(dates) == [1, 2, 3]
