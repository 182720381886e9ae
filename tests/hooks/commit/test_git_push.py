"""Real `git push` runs to a bare repository, through a plain git hook and through pre-commit."""

import subprocess
import sys

import pytest

from suitewise_hooks.installing.config import CONFIG_NAME, with_hook
from tests.support.commits import LONG_SLEEP, SLEEP, SPEC, spec, suite

OLD = "tests/old.spec.ts"
THEIRS = "tests/theirs.spec.ts"
NEW_SLEEP = [f"WAIT-001 {SPEC}:4"]
NO_REASON = "// suitewise-disable-next-line WAIT-001"
only_plain = pytest.mark.parametrize("unpublished", ["plain"], indirect=True)


def add_remote(repo, name):
    repo.git("init", "--bare", repo.root.parent / name)
    repo.git("remote", "add", name, repo.root.parent / name)


@pytest.fixture(params=["plain", "pre-commit"])
def unpublished(request, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "cache"))
    repo = suite(tmp_path / "shop", {SPEC: spec(), CONFIG_NAME: with_hook("", "\n")})
    if request.param == "plain":
        repo.add_hook('suitewise hook --pre-push "$@"', name="pre-push")
    else:
        install = [sys.executable, "-m", "pre_commit", "install", "--hook-type", "pre-push"]
        subprocess.run(install, cwd=repo.root, check=True, capture_output=True)
    add_remote(repo, "origin")
    return repo


@pytest.fixture
def repo(unpublished):
    publish(unpublished, {OLD: spec(SLEEP)})
    return unpublished


def publish(repo, files, branch="main", remote="origin"):
    repo.commit(files)
    repo.git("push", "--no-verify", remote, branch)


def refused(repo, *args, remote="origin"):
    outcome = repo.attempt("push", remote, *args)
    assert bool(outcome.code) == bool(outcome.shown), outcome.text
    return outcome.shown


def test_what_is_staged_or_on_the_disk_does_not_count(repo):
    repo.commit({OLD: spec(SLEEP, "// touched"), SPEC: spec("// touched")})
    repo.stage({SPEC: spec(SLEEP)})
    repo.write({OLD: spec(SLEEP, LONG_SLEEP)})
    assert refused(repo, "main") == []
    repo.commit()
    repo.stage({SPEC: spec()})
    assert refused(repo, "main") == NEW_SLEEP
    assert "blocks the push to main." in repo.attempt("push", "origin", "HEAD").text
    repo.commit()
    assert refused(repo, "main") == []


def test_a_new_branch_that_is_not_checked_out(repo):
    repo.git("checkout", "-b", "work")
    repo.commit({OLD: spec(SLEEP, "// touched"), "tests/new.spec.ts": spec(LONG_SLEEP)})
    repo.git("checkout", "main")
    assert refused(repo, "work") == ["WAIT-001 tests/new.spec.ts:4"]


@pytest.mark.parametrize("how", ["rebase", "merge"])
@pytest.mark.parametrize("remote", ["origin", "upstream"])
def test_what_others_published_is_not_ours(repo, how, remote):
    add_remote(repo, "upstream")
    repo.git("checkout", "-b", "work")
    publish(repo, {"tests/ours.spec.ts": spec(SLEEP)}, "work")
    repo.git("checkout", "main")
    publish(repo, {THEIRS: spec(NO_REASON, LONG_SLEEP)}, remote=remote)
    repo.git("checkout", "work")
    repo.git(how, "main")
    repo.commit({SPEC: spec(SLEEP.replace("500", "700"))})
    assert refused(repo, "--force", "work") == NEW_SLEEP
    repo.commit({SPEC: spec()})
    assert refused(repo, "--force", "work") == []


def test_an_amended_commit_is_blamed_only_for_what_it_adds(repo):
    repo.stage({SPEC: spec(LONG_SLEEP)})
    repo.git("commit", "--amend", "--no-verify", "--no-edit")
    assert refused(repo, "--force", "main") == NEW_SLEEP


def test_a_deleted_ref_a_rewind_and_a_published_tag_send_nothing(repo):
    repo.git("push", "--no-verify", "origin", "main:gone")
    repo.git("tag", "--annotate", "--message=first", "v1")
    repo.stage({SPEC: spec(SLEEP)})
    for args in ([":gone"], ["v1"], ["main"], ["--force", "main~1:main"]):
        assert refused(repo, *args) == []


def test_an_empty_remote_gets_the_commits_judged_and_not_the_index(unpublished):
    repo = unpublished
    repo.commit({SPEC: spec(SLEEP)})
    repo.stage({SPEC: spec()})
    outcome = repo.attempt("push", "origin", "main")
    assert outcome.shown == NEW_SLEEP
    assert "no remote has any of this history" in outcome.text
    repo.commit()
    repo.stage({SPEC: spec(SLEEP), THEIRS: spec(SLEEP)})
    assert refused(repo, "main") == []


def test_a_second_remote_is_not_refused_what_the_first_has(repo):
    add_remote(repo, "mirror")
    repo.commit({SPEC: spec("// touched")})
    assert refused(repo, "main", remote="mirror") == []


def test_history_that_is_replaced_by_an_unrelated_one(repo):
    repo.git("checkout", "--orphan", "fresh")
    repo.commit({SPEC: spec(LONG_SLEEP)})
    assert refused(repo, "--force", "fresh:main") == NEW_SLEEP


@only_plain
def test_each_of_several_refs_is_judged(repo):
    repo.git("push", "--no-verify", "origin", "main:gone")
    repo.commit({"README.md": "x"})
    repo.git("checkout", "-b", "work")
    repo.commit({SPEC: spec(SLEEP)})
    repo.git("tag", "--annotate", "--message=first", "v1")
    repo.git("tag", "key", f"HEAD:{SPEC}")
    assert refused(repo, ":gone", "main", "work", "v1", "key") == NEW_SLEEP


@only_plain
def test_other_input_is_one_line(repo):
    command = ["suitewise", "hook", "--pre-push"]
    done = subprocess.run(command, cwd=repo.root, input="main\n", capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "line 1 is not one" in done.stderr
