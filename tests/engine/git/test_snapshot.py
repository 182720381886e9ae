import os
from contextlib import ExitStack

import pytest

from suitewise.errors import Unreadable
from suitewise.files.disk import Disk
from suitewise.git.repository import Repository
from suitewise.git.snapshot import index_files, revision_files
from tests.support.commits import Repo
from tests.support.project import write_files


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "shop")


@pytest.fixture
def at(repo):
    return lambda name: os.path.normpath(repo.root / name)


@pytest.fixture
def view(repo):
    with ExitStack() as stack:

        def opened(commit=None):
            repository = Repository.find(repo.root)
            files = revision_files(repository, commit) if commit else index_files(repository)
            return stack.enter_context(files)

        yield opened


def test_both_views_agree_with_a_clean_checkout(repo, at, view):
    # Around "/" in byte order, where a search of the sorted listing could go wrong.
    names = ["a.ts", "a/b.ts", "a/c/d.ts", "a-b/e.ts", "a0", "a b/é\t\n.ts", "-x", "empty"]
    repo.write({name: name * (name != "empty") for name in names})
    for link, target in {"to-file": "a/b.ts", "to-folder": "a", "a/up": "../to-file"}.items():
        os.symlink(target, at(link))
    os.symlink("nowhere", at("broken"))
    repo.git("add", "--all")
    commit, disk = repo.commit(), Disk()
    asked = [*names, ".", "a", "a/c", "a/no", "a.ts/no", "no/no", "a/up", "to-folder/c/d.ts"]
    for files in (view(), view(commit)):
        for path in map(at, [*asked, "to-folder", "broken"]):
            for question in ("is_file", "is_folder", "real", "names"):
                assert getattr(files, question)(path) == getattr(disk, question)(path), path
            if os.path.isfile(path):
                assert files.read(path) == disk.read(path)
        for prune in (lambda _: False, at("a/c").__eq__):
            assert sorted(files.walk(at("."), prune)) == sorted(disk.walk(at("."), prune))


def test_unstaged_changes_are_not_seen(repo, at, view):
    first = repo.commit({"edited.ts": "first", "removed.ts": "kept"})
    repo.stage({"edited.ts": "staged"})
    repo.write({"edited.ts": "unstaged", "untracked.ts": "x", "intended.ts": "x"})
    repo.git("add", "--intent-to-add", "intended.ts")
    os.unlink(at("removed.ts"))
    files = view()
    assert (files.read(at("edited.ts")), files.read(at("removed.ts"))) == (b"staged", b"kept")
    assert files.names(at(".")) == [".git", "edited.ts", "removed.ts"]
    assert not files.is_file(at("untracked.ts"))
    assert not files.is_file(at("intended.ts"))
    assert view(first).read(at("edited.ts")) == b"first"


def test_what_no_commit_can_hold_comes_from_the_disk(repo, at, view, tmp_path):
    first = repo.commit({".gitignore": "*.gen.ts\n!wanted.gen.ts\n"})
    repo.stage({"forced.gen.ts": "staged"})
    repo.write({"api/client.gen.ts": "made", "wanted.gen.ts": "unstaged"})
    write_files(tmp_path, {"suitewise.config.json": "{}"})
    files = view(first)
    assert files.read(at("api/client.gen.ts")) == b"made"
    assert files.read(at("../suitewise.config.json")) == b"{}"
    assert not files.is_file(at("wanted.gen.ts"))
    assert not files.is_file(at("forced.gen.ts"))
    assert list(files.walk(at("."), lambda _: False)) == [at(".gitignore")]


def test_a_workspace_link_leads_back_to_what_is_staged(repo, at, view):
    repo.stage({"packages/pages/index.ts": "staged"})
    repo.write({"packages/pages/index.ts": "unstaged"})
    os.makedirs(at("node_modules/@shop"))
    os.symlink("../../packages/pages", at("node_modules/@shop/pages"))
    assert view().read(at("node_modules/@shop/pages/index.ts")) == b"staged"


def test_what_cannot_be_read_says_why_and_harms_no_later_read(repo, at, view):
    os.symlink("loop", at("loop"))
    repo.git("add", "loop")
    pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"
    repo.stage({"big.ts": "x" * 3_000_000, "a.jsonl": pointer, "small.ts": "y"})
    files = view()
    causes = {"big.ts": "larger than 2 MB", "loop": "loop", "a.jsonl": "LFS", "no": "no such file"}
    for name, cause in causes.items():
        with pytest.raises(Unreadable, match=cause):
            files.read(at(name))
        assert files.read(at("small.ts")) == b"y"


def test_a_conflict_is_listed_once_and_not_read(repo, at, view):
    repo.commit({"a.ts": "base"})
    repo.git("checkout", "-b", "side")
    repo.commit({"a.ts": "side"})
    repo.git("checkout", "main")
    repo.commit({"a.ts": "main"})
    repo.git("merge", "side", check=False)
    files = view()
    assert list(files.walk(at("."), lambda _: False)) == [at("a.ts")]
    with pytest.raises(Unreadable, match="merge conflict"):
        files.read(at("a.ts"))


def test_a_sparse_checkout_still_has_every_file(repo, at, view):
    repo.commit({"in/a.ts": "a", "out/b.ts": "b"})
    repo.git("sparse-checkout", "set", "--sparse-index", "in")
    assert not os.path.exists(at("out"))
    assert view().read(at("out/b.ts")) == b"b"


def test_a_submodule_is_read_at_its_recorded_commit(repo, at, view):
    inner = Repo(repo.root / "shared")
    inner.commit({"pages/login.ts": "recorded"})
    repo.git("add", "shared")
    inner.commit({"pages/login.ts": "later"})
    files = view()
    assert files.is_folder(at("shared/pages"))
    assert files.read(at("shared/pages/login.ts")) == b"recorded"
    assert list(files.walk(at("."), lambda _: False)) == [at("shared/pages/login.ts")]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_worker_gets_its_own_answers(repo, at, view):
    contents = {f"{number}.ts": str(number) * 5000 for number in range(200)}
    repo.stage(contents)
    files = view().wait()

    def all_right():
        return all(files.read(at(name)) == text.encode() for name, text in contents.items())

    assert all_right()
    if not (child := os.fork()):
        try:
            os._exit(0 if all_right() else 1)
        finally:
            os._exit(2)
    assert all_right()
    assert os.waitpid(child, 0)[1] == 0


def test_a_search_finds_whole_words_with_any_signs_in_them(repo, view, at):
    repo.commit(
        {"a.ts": "$wait", "b.ts": "from './[id].c++'", "c.ts": "LONG_WAIT", "d.ts": "LONGER"}
    )
    for files in (view(), view("HEAD")):
        found = files.holding({"$wait", "[id].c++", "LONG", "LONG_WAIT"})
        assert found == [at("a.ts"), at("b.ts"), at("c.ts")]
